"""`ask: likelihood`: the likelihood of the data, as a formula or at a point."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from sympy import S

from grader.derive.solution import Estimate, Stage
from grader.errors import ReadError
from grader.formula.compare import FormulaKey, Match
from grader.formula.reader import Reading
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply
from grader.formula.values import Value
from grader.questions.curve import CurvePart, CurveSpec
from grader.questions.hints import Scope
from grader.questions.part import Part, Setting
from grader.questions.typed import WRONG
from grader.questions.verdict import Status, Verdict
from grader.questions.working import Working
from grader.text import Message, Text, join

_SCALED = Verdict(
    Status.WRONG,
    reason="constant-factor",
    feedback=Message("feedback.constant-factor"),
    diagnosed=True,
    step="likelihood",
)


class Spec(CurveSpec):
    """The likelihood, as a formula in the parameters or at a point."""

    ask: Literal["likelihood"]

    def build(self, setting: Setting) -> Part[Any]:
        return LikelihoodPart(self, setting)


class LikelihoodPart(CurvePart[Spec]):
    holds_everywhere = True

    @property
    def subject(self) -> Text:
        return Message("parts.subject.likelihood")

    @property
    def curve(self) -> Value:
        return self.problem.likelihood

    @property
    def symbol(self) -> str:
        return f"L({self.arguments})"

    @property
    def names(self) -> tuple[str, ...]:
        return ("L",)

    @property
    def rule(self) -> Text:
        return join([super().rule, Message("parts.rule.factors") if self.variables else None])

    @property
    def scope(self) -> Scope:
        return Scope(Stage.LIKELIHOOD, worked_secret=() if self.point else (Stage.LIKELIHOOD,))

    def at_point(self, curve: Value, point: Estimate) -> Value:
        # The formula holds only where the data is possible.
        if curve is self.curve and self.is_impossible(point):
            return S.Zero
        return super().at_point(curve, point)

    def wrong_curves(self) -> Iterator[tuple[str, Value, Text, str]]:
        yield from self.model_mistakes("likelihood")
        feedback = Message("feedback.log-for-likelihood")
        yield "log-for-likelihood", self.problem.log_likelihood, feedback, "likelihood"

    @cached_property
    def _logarithm(self) -> FormulaKey:
        entries = self.resolved((from_sympy(self.problem.log_likelihood),))
        return FormulaKey(entries, self.variables, up_to_constant=True)

    def advise(self, reading: Reading) -> Verdict:
        if self.point:
            return WRONG
        try:
            logarithm = self._logarithm.compare_nodes([Apply("log", reading.entries[0])])
            return _SCALED if logarithm.match is Match.SAME else WRONG
        except ReadError:
            return WRONG

    def carry(self, reading: Reading, working: Working) -> None:
        if not self.point:
            working.likelihood = self.own_formula(reading.entries[0])

    def own_curve(self, working: Working) -> "Value | None":
        return working.likelihood
