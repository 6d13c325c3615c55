"""`ask: mle`: the maximum likelihood estimate of a parameter, or of a function of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from sympy import Expr

from grader.derive.law import within
from grader.derive.solution import Estimate, Outcome, Stage
from grader.errors import AuthorError, ReadError
from grader.formula.compare import Comparison, Match
from grader.formula.evaluate import approximate
from grader.formula.printing import name_latex
from grader.formula.reader import Reading
from grader.formula.rounding import Rule
from grader.formula.symbolic import from_sympy
from grader.formula.values import Q, Shape, Value, flatten, reshape
from grader.questions.answer import Answer, Slip
from grader.questions.hints import Hint, Scope
from grader.questions.part import Part, Setting
from grader.questions.ratio import appraise
from grader.questions.roots import root_near
from grader.questions.target import (
    Target,
    TargetSpec,
    coordinates,
    evaluate,
    rationals,
    symbols,
    values_text,
    whole_numbers,
)
from grader.questions.typed import WRONG, TypedPart
from grader.questions.verdict import Verdict
from grader.questions.working import Working, is_workable
from grader.text import Message, Tex, Text, join

_FAR = 10**6
_OUTSIDE = "outside-parameter-space"


class Spec(TargetSpec):
    """The estimate of a parameter, or of a function of the parameters."""

    ask: Literal["mle"]

    def build(self, setting: Setting) -> Part[Any]:
        return MlePart(self, setting)


class MlePart(TypedPart[Spec]):
    @cached_property
    def target(self) -> Target:
        return Target(self.problem, self.spec.of or "")

    @property
    def question(self) -> Text:
        return Message("parts.ask.mle", target=Tex(self.target.latex))

    @property
    def rule(self) -> Text:
        whole = self.target.name in whole_numbers(self.problem)
        how = Message("parts.rule.whole") if whole and self.rounding == Rule() else super().rule
        return join([how, Message("parts.rule.none")])

    @property
    def symbol(self) -> str:
        return self.target.hat

    @property
    def names(self) -> tuple[str, ...]:
        return (self.target.name or str(self.spec.of),)

    @property
    def other_names(self) -> list[str]:
        entries = [] if self.target.parameter else list(symbols(self.problem))
        return [each.name for each in self.problem.parameters] + entries

    @property
    def shape(self) -> Shape:
        return self.target.shape

    @property
    def estimates(self) -> tuple[str, ...]:
        return self.target.parameters if self.target.parameter else ()

    @cached_property
    def answer(self) -> Answer | None:
        solution = self.problem.solution
        if solution.outcome is Outcome.NONE:
            return None
        try:
            answer = Answer.of(self.target.at(solution.estimate))
        except ReadError:
            return None  # As with the odds when every trial succeeds.
        if self.spec.exact and not solution.exact:
            raise AuthorError(Message("parts.no-closed-form"), ("exact",))
        if not self.target.parameter and any(
            rationals(self.target.at(other)) != rationals(answer.value)
            for other in self._far_maximisers()
        ):
            raise AuthorError(Message("parts.function-not-unique"), ("of",))
        return answer

    def _far_maximisers(self) -> Iterator[Estimate]:
        """The ends of a flat top, in the direction of each coordinate."""
        solution = self.problem.solution
        for parameter in self.problem.parameters if solution.nearest else ():
            entries = flatten(solution.estimate[parameter.name])
            for place in range(len(entries)):
                for shift in (_FAR, -_FAR):
                    moved = [each + shift * (at == place) for at, each in enumerate(entries)]
                    assert solution.nearest
                    end = solution.nearest(parameter.name, reshape(moved, parameter.shape))
                    yield {**solution.estimate, parameter.name: end}

    def _value(self, reading: Reading) -> Value:
        return reshape([self.expression(entry) for entry in reading.entries], self.shape)

    def compare_with_key(self, reading: Reading) -> Comparison | None:
        best = super().compare_with_key(reading)
        if best is None or best.match is Match.SAME or not self._has_rivals:
            return best
        solution = self.problem.solution
        others = [self.target.at(tie) for tie in solution.ties]
        if solution.nearest and (parameter := self.target.parameter):
            guess = self._value(reading)
            others += solution.meant_by(parameter.name, guess, reading.figures, self.rounding)
        comparisons = [self.key_for(Answer.of(other)).compare(reading) for other in others]
        return max([best, *comparisons], key=_merit)

    @cached_property
    def _has_rivals(self) -> bool:
        return self.problem.solution.outcome is Outcome.NOT_UNIQUE

    def slips(self) -> Iterator[Slip]:
        target, estimate = self.target, self.problem.solution.estimate
        if target.function and estimate and not target.coordinate:
            for name in target.parameters:
                if not isinstance(estimate[name], tuple):
                    yield Slip(
                        "untransformed",
                        Answer.of(estimate[name]),
                        Message("feedback.untransformed"),
                    )
        for mistake in self.problem.mistakes:
            if mistake.target in target.parameters and (estimate or target.parameter):
                try:
                    answer = Answer.of(target.at({**estimate, mistake.target: mistake.value}))
                except ReadError:
                    continue
                feedback = mistake.feedback
                if not target.parameter:
                    symbol = Tex(name_latex(mistake.target))
                    feedback = join([Message("feedback.through", name=symbol), feedback])
                if answer.shape == self.shape:
                    yield Slip(mistake.code, answer, feedback, mistake.step)

    def advise(self, reading: Reading) -> Verdict:
        parameter = self.target.parameter
        values = [approximate(entry) for entry in reading.entries]
        if parameter:
            return appraise(self.problem, parameter.name, reshape(values, parameter.shape))
        if self._is_outside(values[0]):
            feedback = Message("feedback.entry-outside", name=Tex(self.target.latex))
            return WRONG._replace(reason=_OUTSIDE, feedback=feedback)
        return WRONG

    def _is_outside(self, value: Any) -> bool:
        """Whether a parameter, or one entry of it, cannot have this value at all."""
        if parameter := self.target.parameter:
            violation = self.problem.violation(parameter.name, value)
            return violation is not None and violation.code == _OUTSIDE
        ranges = (each for each in self.problem.variables if each.name == self.target.coordinate)
        closed = (replace(each, low_closed=True, high_closed=True) for each in ranges)
        return not all(within(each, value, {}) for each in closed)

    def carry(self, reading: Reading, working: Working) -> None:
        if self.target.parameter:
            working.estimate[self.target.parameter.name] = self._value(reading)
        elif self.target.coordinate:
            name = self.target.parameters[0]
            working.estimate[name] = self._with_entry(working.estimate, reading)

    def _with_entry(self, own: Estimate, reading: Reading) -> Value:
        """The vector or matrix that holds the coordinate, with this answer in its place."""
        values = coordinates(self.problem, {**self.problem.solution.estimate, **own})
        values[str(self.target.coordinate)] = self._value(reading)
        (whole,) = (each for each in self.problem.parameters if each.name in self.target.parameters)
        return reshape([values[symbol.name] for symbol in whole.symbols], whole.shape)

    def follow(self, working: Working, reading: Reading) -> Iterable[Answer]:
        problem, target = self.problem, self.target
        if not problem.solution.estimate:
            return
        own = {**problem.solution.estimate, **working.estimated, **working.estimate}
        name = target.parameters[0]
        if target.function or name in working.estimated:
            yield Answer.of(target.at(own if target.function else working.estimated))
        if not target.name:
            return
        others = {other: value for other, value in working.estimate.items() if other != name}
        if others and (profile := problem.given(others)) and name in profile:
            yield Answer.of(target.at(profile))
        # An entry can follow from the other entries; a whole parameter only from other parameters.
        basis = working.estimate if target.function else others
        for shortcut in problem.shortcuts(basis) if basis else ():
            if name in shortcut and not self._is_outside(rationals(target.at(shortcut))):
                yield Answer.of(target.at(shortcut))
        if (
            target.parameter
            and target.coordinate
            and is_workable(reading)
            and (score := self._own_score(working, name)) is not None
        ):
            del own[name]
            equation = from_sympy(evaluate(from_sympy(score), coordinates(problem, own)))
            if root := root_near(equation, name, reading.entries[0]):
                yield Answer((root,))

    def _own_score(self, working: Working, name: str) -> Expr | None:
        if name in working.scores:
            return working.scores[name]
        return working.slope(coordinates(self.problem, {})[name])

    @property
    def scope(self) -> Scope:
        target = self.target
        return Scope(
            Stage.SOLVE,
            target.parameters,
            estimate_secret=target.parameters if target.name else (),
            ending_secret=self.problem.solution.outcome is Outcome.NONE,
        )

    @property
    def further_hints(self) -> tuple[Hint, ...]:
        if self.target.name:
            return ()
        body = Message("hints.invariance", target=Tex(self.target.latex))
        return (Hint(Message("hints.invariance-title"), body),)

    @property
    def working(self) -> Text:
        solution = self.problem.solution
        if self.target.name or not solution.estimate:
            return Message("parts.any-maximiser") if self._has_rivals else ""
        used = {name: solution.estimate[name] for name in self.target.parameters}
        values = values_text(self.problem, used)
        return Message("parts.put-in", values=values, target=Tex(self.target.latex))


def _merit(comparison: Comparison) -> tuple[bool, Q]:
    return comparison.match in (Match.SAME, Match.ROUNDING), comparison.credit
