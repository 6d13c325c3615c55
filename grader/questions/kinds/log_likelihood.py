"""`ask: log-likelihood`: a formula, up to an added constant, or its value at a point."""

from collections.abc import Iterator
from typing import Any, Literal

from sympy import log

from grader.derive.solution import Stage
from grader.formula.reader import Reading
from grader.formula.values import Value
from grader.questions.curve import CurvePart, CurveSpec
from grader.questions.hints import Scope
from grader.questions.part import Part, Setting
from grader.questions.working import Working
from grader.text import Message, Text, join

_STEP = "log-likelihood"


class Spec(CurveSpec):
    """The log-likelihood, as a formula up to an added constant or at a point."""

    ask: Literal["log-likelihood"]

    def build(self, setting: Setting) -> Part[Any]:
        return LogLikelihoodPart(self, setting)


class LogLikelihoodPart(CurvePart[Spec]):
    up_to_constant = True

    @property
    def subject(self) -> Text:
        return Message("parts.subject.log-likelihood")

    @property
    def curve(self) -> Value:
        return self.problem.log_likelihood

    @property
    def symbol(self) -> str:
        return rf"\ell({self.arguments})"

    @property
    def names(self) -> tuple[str, ...]:
        return ("l",)

    @property
    def rule(self) -> Text:
        return join([super().rule, Message("parts.rule.terms") if self.is_number else None])

    @property
    def scope(self) -> Scope:
        stage = Stage.LOG_LIKELIHOOD
        return Scope(stage, worked_secret=() if self.point else (stage,))

    def wrong_curves(self) -> Iterator[tuple[str, Value, Text, str]]:
        curve, sample = self.problem.log_likelihood, self.problem.sample
        yield from self.model_mistakes("log-likelihood")
        yield "sign-flipped", -curve, Message("feedback.negative-log-likelihood"), _STEP
        yield "log10", curve / log(10), Message("feedback.log-base-10"), _STEP
        yield "likelihood-for-log", self.problem.likelihood, Message("feedback.no-log"), _STEP
        if sample.size > 1:
            yield "averaged", curve / sample.size, Message("feedback.averaged"), _STEP

    def carry(self, reading: Reading, working: Working) -> None:
        if not self.point:
            working.log_likelihood = self.own_formula(reading.entries[0])

    def own_curve(self, working: Working) -> "Value | None":
        if working.log_likelihood is not None:
            return working.log_likelihood
        return None if working.likelihood is None else log(working.likelihood, evaluate=False)
