"""`ask: information`: the Fisher information about one parameter."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from pydantic import Field
from sympy import Expr

from grader.derive.solution import Stage
from grader.errors import AuthorError
from grader.formula.reader import Reading
from grader.formula.symbolic import latex
from grader.formula.tree import Node, integer
from grader.formula.values import Value
from grader.models.base import Parameter, Problem
from grader.questions.curve import CurvePart, CurveSpec
from grader.questions.hints import Hint, Scope
from grader.questions.part import Part, Setting
from grader.questions.target import Target, TargetSpec, symbols
from grader.questions.working import Working
from grader.text import Message, Tex, Text


class Spec(CurveSpec, TargetSpec):
    """The Fisher information about one parameter."""

    ask: Literal["information"]
    per_observation: bool = Field(False, description="For one observation, not the whole sample.")

    def suits(self, problem: Problem, parameter: Parameter) -> bool:
        return not parameter.shape

    def build(self, setting: Setting) -> Part[Any]:
        return InformationPart(self, setting)


class InformationPart(CurvePart[Spec]):
    @cached_property
    def target(self) -> Target:
        target = Target(self.problem, self.spec.of or "")
        if not target.coordinate or self.problem.tied:
            raise AuthorError(Message("parts.one-coordinate"), ("of",))
        return target

    @property
    def _share(self) -> int:
        return self._units if self.spec.per_observation else 1

    @property
    def _units(self) -> int:
        """A censored time is an observation too."""
        return self.problem.sample.size + len(self.problem.sample.censored)

    @cached_property
    def curve(self) -> Expr:
        matrix = self.problem.information
        if matrix is None:
            raise AuthorError(Message("parts.not-regular"), ("ask",))
        place = list(symbols(self.problem)).index(str(self.target.coordinate))
        return matrix[place][place] / self._share

    @cached_property
    def aliases(self) -> dict[str, Node]:
        """Information is usually written with the sample size as a letter."""
        taken = {*symbols(self.problem), *self.problem.known}
        sizes = () if self.is_number else sorted({"N", "n"} - taken)
        return super().aliases | dict.fromkeys(sizes, integer(self.problem.sample.size))

    @property
    def subject(self) -> Text:
        target = Tex(self.target.latex)
        if self.spec.per_observation:
            return Message("parts.subject.information-one", target=target)
        return Message("parts.subject.information", target=target)

    @property
    def symbol(self) -> str:
        return f"{'I_1' if self.spec.per_observation else 'I'}({self.arguments})"

    @property
    def names(self) -> tuple[str, ...]:
        return ("I",)

    @property
    def scope(self) -> Scope:
        return Scope(Stage.SCORE, self.target.parameters)

    @property
    def further_hints(self) -> tuple[Hint, ...]:
        body = Message("hints.information", target=Tex(self.target.latex))
        return (Hint(Message("hints.information-title"), body),)

    @property
    def working(self) -> Text:
        return Message("parts.evaluate", formula=Tex(latex(self.curve))) if self.point else ""

    def wrong_curves(self) -> Iterator[tuple[str, Value, Text, str]]:
        size, curve = self._units, self.curve
        yield "sign-flipped", -curve, Message("feedback.negative-information"), ""
        yield "reciprocal", 1 / curve, Message("feedback.variance-for-information"), ""
        if size > 1 and self.spec.per_observation:
            yield "whole-sample", curve * size, Message("feedback.whole-sample"), ""
        elif size > 1:
            yield "one-observation", curve / size, Message("feedback.one-observation"), ""

    def carry(self, reading: Reading, working: Working) -> None:
        if not self.point or self.spec.at == "mle":
            own = self.expression(reading.entries[0])
            working.information[str(self.target.coordinate)] = own * self._share

    def own_curve(self, working: Working) -> "Value | None":
        own = working.information.get(str(self.target.coordinate))
        return None if own is None or own.is_number else own / self._share
