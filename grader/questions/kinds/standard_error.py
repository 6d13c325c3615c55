"""`ask: standard-error`: the large-sample standard error of an estimate."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from sympy import Expr, Rational, sqrt

from grader.derive.solution import Estimate, Outcome
from grader.errors import AuthorError
from grader.formula.reader import Reading
from grader.formula.symbolic import from_sympy, latex
from grader.formula.tree import Name
from grader.models.base import Parameter, Problem
from grader.questions.answer import Answer, Slip
from grader.questions.hints import Hint
from grader.questions.part import Part, Setting
from grader.questions.target import (
    Target,
    TargetSpec,
    coordinates,
    evaluate,
    rationals,
    values_text,
)
from grader.questions.typed import TypedPart
from grader.questions.working import Working
from grader.text import Message, Tex, Text


class Spec(TargetSpec):
    """The large-sample standard error of an estimate, or of a function of the estimates."""

    ask: Literal["standard-error"]

    def suits(self, problem: Problem, parameter: Parameter) -> bool:
        return not parameter.shape

    def build(self, setting: Setting) -> Part[Any]:
        return StandardErrorPart(self, setting)


class StandardErrorPart(TypedPart[Spec]):
    @cached_property
    def target(self) -> Target:
        target = Target(self.problem, self.spec.of or "")
        if target.shape:
            raise AuthorError(Message("parts.one-coordinate"), ("of",))
        return target

    @property
    def question(self) -> Text:
        return Message("parts.ask.standard-error", target=Tex(self.target.latex))

    @property
    def symbol(self) -> str:
        return rf"\mathrm{{SE}}({self.target.hat})" if self.target.hat else r"\mathrm{SE}"

    @property
    def names(self) -> tuple[str, ...]:
        return ("SE", "se")

    def _error_at(self, estimate: Estimate) -> Expr | None:
        function = self.target.function or Name(self.target.parameters[0])
        return self.problem.standard_error(self.expression(function), estimate)

    @cached_property
    def _error(self) -> Expr:
        solution = self.problem.solution
        regular = solution.outcome is Outcome.UNIQUE and not solution.on_boundary
        error = self._error_at(solution.estimate) if regular else None
        if error is None:
            raise AuthorError(Message("parts.not-regular"), ("ask",))
        return error

    @cached_property
    def answer(self) -> Answer:
        return Answer.of(self._error)

    def slips(self) -> Iterator[Slip]:
        error, size = self._error, self.problem.sample.size
        yield Slip("variance-for-sd", Answer.of(error**2), Message("feedback.no-root"))
        yield Slip("reciprocal", Answer.of(1 / error), Message("feedback.root-of-information"))
        if size > 1:
            spread = Answer.of(error * sqrt(size))
            yield Slip("one-observation", spread, Message("feedback.spread-for-error"))
            unbiased = Answer.of(error * sqrt(Rational(size, size - 1)))
            yield Slip("divided-by-n-minus-1", unbiased, Message("feedback.error-n-minus-1"))
        for mistake in self.problem.mistakes:
            if mistake.code == "divided-by-n-minus-p":
                own = {**self.problem.solution.estimate, mistake.target: mistake.value}
                if (usual := self._error_at(own)) is not None:
                    yield Slip(mistake.code, Answer.of(usual), Message("feedback.error-unbiased"))

    def follow(self, working: Working, reading: Reading) -> Iterator[Answer]:
        own = {**self.problem.solution.estimate, **working.estimate}
        if (information := working.information.get(str(self.target.coordinate))) is not None:
            at_estimate = evaluate(from_sympy(information), coordinates(self.problem, own))
            yield Answer.of(1 / sqrt(at_estimate))
        possible = not any(
            self.problem.violation(name, rationals(value))
            for name, value in working.estimate.items()
        )
        if working.estimate and possible and (error := self._error_at(own)) is not None:
            yield Answer.of(error)

    @property
    def further_hints(self) -> tuple[Hint, ...]:
        title = Message("hints.standard-error-title")
        if self.target.function and not self.target.coordinate:
            return (Hint(title, Message("hints.delta-method")),)
        if len(coordinates(self.problem, {})) > 1:
            return (Hint(title, Message("hints.standard-error-several")),)
        return (
            Hint(title, Message("hints.standard-error", hat=Tex(self.target.hat))),
            Hint(
                Message("hints.information-title"),
                Message("hints.information", target=Tex(self.target.latex)),
            ),
        )

    @property
    def working(self) -> Text:
        problem = self.problem
        if len(coordinates(problem, {})) > 1 or problem.information is None:
            return ""
        parameter = problem.parameters[0]
        formula = Tex(f"I({parameter.latex}) = {latex(problem.information[0][0])}")
        value = values_text(problem, problem.solution.estimate)
        return Message("parts.put-in", values=value, target=formula)
