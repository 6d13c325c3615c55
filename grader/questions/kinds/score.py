"""`ask: score`: the derivative of the log-likelihood, as a formula or at a point."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from sympy import Abs, Mul, S, Symbol

from grader.derive.solution import Estimate, Stage
from grader.errors import AuthorError, ReadError
from grader.formula.compare import Comparison, Match
from grader.formula.reader import Reading
from grader.formula.values import Shape, Value, map_entries, reshape
from grader.models.base import Parameter, Problem
from grader.questions.answer import Answer
from grader.questions.curve import CurvePart, CurveSpec
from grader.questions.hints import Scope
from grader.questions.part import Part, Setting
from grader.questions.target import Target, TargetSpec, symbols, whole_numbers
from grader.questions.typed import Key
from grader.questions.working import Working
from grader.text import Message, Tex, Text

_SET_TO_ZERO = re.compile(r"\s*[=＝]\s*[0０]\s*$")


class Spec(CurveSpec, TargetSpec):
    """The derivative of the log-likelihood."""

    ask: Literal["score"]

    def suits(self, problem: Problem, parameter: Parameter) -> bool:
        return len(parameter.shape) < 2 and parameter.name not in whole_numbers(problem)

    def build(self, setting: Setting) -> Part[Any]:
        return ScorePart(self, setting)


class ScorePart(CurvePart[Spec]):
    @cached_property
    def target(self) -> Target:
        target = Target(self.problem, self.spec.of or "")
        whole = target.parameter and self.spec.suits(self.problem, target.parameter)
        if not (whole or (target.function and target.coordinate)):
            raise AuthorError(Message("parts.no-derivative"), ("of",))
        return target

    @property
    def _symbols_moved(self) -> tuple[Symbol, ...]:
        if self.target.parameter:
            return self.target.parameter.symbols
        return (symbols(self.problem)[str(self.target.coordinate)],)

    @property
    def shape(self) -> Shape:
        return self.target.shape

    @property
    def subject(self) -> Text:
        return Message("parts.subject.score", target=Tex(self.target.latex))

    @cached_property
    def curve(self) -> Value:
        slopes = [self.problem.log_likelihood.diff(each) for each in self._symbols_moved]
        return reshape(slopes, self.shape)

    @property
    def symbol(self) -> str:
        return rf"\frac{{\partial \ell}}{{\partial {self.target.latex}}}"

    @property
    def scope(self) -> Scope:
        secret = () if self.point else (Stage.SCORE,)
        return Scope(Stage.SCORE, self.target.parameters, worked_secret=secret)

    @property
    def _is_stationary(self) -> bool:
        """A numerical root is known to make it 0, which no precision could show."""
        solution = self.problem.solution
        return self.spec.at == "mle" and not (
            solution.exact or solution.on_boundary or self.problem.log_likelihood.has(Abs)
        )

    def at_point(self, curve: Value, point: Estimate) -> Value:
        if self._is_stationary and point is self.point and curve is self.curve:
            return map_entries(lambda _: S.Zero, curve)
        return super().at_point(curve, point)

    def compare_with_key(self, reading: Reading) -> Comparison | None:
        """With a coordinate that the others fix, it may be eliminated before differentiating."""
        comparison = super().compare_with_key(reading)
        if comparison and comparison.match is Match.DIFFERENT and self._eliminated:
            other = self._eliminated.compare(reading)
            return other if other.match is Match.SAME else comparison
        return comparison

    @cached_property
    def _eliminated(self) -> Key | None:
        named, tied = symbols(self.problem), self.problem.tied
        if not tied or self.target.coordinate in (None, *tied):
            return None
        curve = self.problem.log_likelihood.xreplace({named[name]: tied[name] for name in tied})
        return self.key_for(Answer.of(self.at_point(curve.diff(*self._symbols_moved), self.point)))

    def parse(self, text: str) -> Reading:
        """The score may come as the score equation."""
        if not self.is_number and (ending := _SET_TO_ZERO.search(text)):
            with suppress(ReadError):
                return self.reader.read(text[: ending.start()])
        return super().parse(text)

    def wrong_curves(self) -> Iterator[tuple[str, Value, Text, str]]:
        if self._is_stationary:
            return
        step = f"score:{self.target.parameters[0]}"
        yield from self.model_mistakes(step)
        flipped = map_entries(lambda slope: -slope, self.curve)
        yield "sign-flipped", flipped, Message("feedback.negative-score"), step
        likelihood = self.problem.likelihood
        unlogged = map_entries(lambda slope: Mul(likelihood, slope, evaluate=False), self.curve)
        yield "derivative-of-likelihood", unlogged, Message("feedback.slope-of-likelihood"), step
        feedback = Message("feedback.not-differentiated")
        yield "not-differentiated", self.problem.log_likelihood, feedback, step

    def carry(self, reading: Reading, working: Working) -> None:
        for symbol, entry in zip(self._symbols_moved, reading.entries, strict=True):
            if (formula := self.own_formula(entry)) is not None:
                working.scores[symbol.name] = formula

    def own_curve(self, working: Working) -> "Value | None":
        slopes = [
            working.scores.get(each.name, working.slope(each)) for each in self._symbols_moved
        ]
        return None if None in slopes else reshape(slopes, self.shape)
