"""`ask: work`: the learner writes the derivation, and is told the first line that is astray."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import Field
from sympy import Abs

from grader.derive.solution import Outcome, Stage
from grader.errors import AuthorError, ReadError
from grader.formula.limits import MAX_LENGTH, too_long
from grader.formula.printing import to_latex
from grader.formula.reader import is_blank
from grader.formula.symbolic import typed
from grader.formula.values import Q
from grader.questions.hints import Scope
from grader.questions.kinds.mle import MlePart
from grader.questions.kinds.mle import Spec as MleSpec
from grader.questions.lines import Line, LineJudge, Role
from grader.questions.outline import is_differentiated
from grader.questions.part import Entry, Part, Setting
from grader.questions.spec import PartSpec, Typed
from grader.questions.target import Target, symbols
from grader.questions.typed import RIGHT, UNDECIDED
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Tex, Text, join, paragraphs

MAX_LINES = 40
_BREAK = re.compile(r"\r\n|[\n\r]|\\\\|(?<!\\);(?![^()]*\))")
_ARROW = re.compile(r"<=>|=>|->|[⇒⇔→⟹∴]|\\(?:Rightarrow|implies|iff|therefore)\b")
_NUMBERING = re.compile(
    r"^\s*(?:\(?\d{1,2}[.)]\s+(?=[^\s*/+^=-])|(?:so|then|hence|thus|따라서)\s)", re.I
)
# `N = 10, N1 = 8` is two steps; the comma of `L(mu, sigma2) =` is inside brackets.
_ASSIGNMENTS = re.compile(r"(?<=[\d)])(?:,| and) +(?=[^\W\d][\w²̂]* ?=)")
_PROSE = re.compile(r"[^\W\d]+(?:(?:,? |['-])[^\W\d]+)+[.:]?|[가-힣]+[.:]?|[A-Z][a-z]{3,}[.:]?")
_NO_STAGE = Verdict(Status.WRONG, reason="line-astray", feedback=Message("feedback.work.no-stage"))


class Spec(PartSpec):
    """Show your work: the derivation, one step a line."""

    ask: Literal["work"]
    of: Typed | None = Field(None, description="Default: every unknown parameter.")

    def build(self, setting: Setting) -> Part[Any]:
        return WorkPart(self, setting)


class WorkPart(Part[Spec]):
    @cached_property
    def _estimates(self) -> dict[str, MlePart]:
        """An `mle` part for each parameter marks the line that estimates it."""
        problem = self.problem
        if problem.solution.outcome is Outcome.NONE or any(
            each.shape for each in problem.parameters
        ):
            raise AuthorError(Message("parts.scalars-only"), ("ask",))
        return {
            each.name: MlePart(MleSpec.model_construct(ask="mle", of=each.name), self.setting)
            for each in problem.parameters
        }

    @cached_property
    def _wanted(self) -> tuple[str, ...]:
        names = tuple(self._estimates)
        return Target(self.problem, self.spec.of).parameters if self.spec.of else names

    @cached_property
    def _scored(self) -> list[str]:
        if self.problem.solution.on_boundary or self.problem.solution.outcome is not Outcome.UNIQUE:
            return []
        smooth = not self.problem.log_likelihood.has(Abs)
        return [name for name in self._wanted if smooth and is_differentiated(self.problem, name)]

    @cached_property
    def _judge(self) -> LineJudge:
        return LineJudge(self.problem)

    @property
    def entry(self) -> Entry:
        return Entry("lines")

    @property
    def question(self) -> Text:
        targets = [Tex(self._estimates[name].target.latex) for name in self._wanted]
        return Message("parts.ask.work", targets=join(targets, ", "))

    @property
    def rule(self) -> Text:
        how = Message("parts.rule.work", names=", ".join(self._estimates))
        return join([how, Message("parts.rule.default")])

    @property
    def scope(self) -> Scope:
        return Scope(Stage.SOLVE, self._wanted, estimate_secret=self._wanted)

    @cached_property
    def key_text(self) -> str:
        curve, named = self.problem.log_likelihood, symbols(self.problem)
        lines = [f"L = {typed(self.problem.likelihood)}", f"l = {typed(curve)}"]
        lines += [f"{typed(curve.diff(named[name]))} = 0" for name in self._scored]
        lines += [f"{name} = {self._estimates[name].key_text}" for name in self._wanted]
        return "\n".join(lines)

    @property
    def key(self) -> Text:
        return paragraphs(*(self._estimates[name].key for name in self._wanted))

    def preview(self, text: str) -> Text:
        return self._last_line(_lines(text, self._judge))

    def _last_line(self, lines: list[tuple[int, str]]) -> Text:
        """The line being written. The others are only checked for being readable."""
        shown: Text = ""
        for number, line in lines:
            try:
                shown = Tex(" = ".join(map(to_latex, self._judge.sides(line))))
            except ReadError as error:
                raise _on_line(error, number) from None
        return shown

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        lines = _lines(text, self._judge)
        if not self._last_line(lines):
            raise ReadError("unreadable", Message("formula.formula-expected"))
        reached: set[Role | str] = set()
        for number, written in lines:
            try:
                line = self._judge.judge(written)
                verdict = self._check(line)
            except ReadError as error:
                raise _on_line(error, number) from None
            if verdict is UNDECIDED:
                return verdict
            if verdict is not RIGHT:
                where = Message("feedback.work.astray", line=number)
                return self._short(
                    reached, verdict._replace(feedback=join([where, verdict.feedback]))
                )
            reached.add(self._parameter(line) if line.role is Role.ESTIMATE else line.role)
        for stage, advice in self._stages.items():
            if stage not in reached:
                return self._short(
                    reached, Verdict(Status.WRONG, reason="incomplete", feedback=advice)
                )
        return RIGHT

    @cached_property
    def _stages(self) -> dict[Role | str, Text]:
        stages: dict[Role | str, Text] = {
            Role.LIKELIHOOD: Message("feedback.work.needs-likelihood")
        }
        if self._scored:
            stages[Role.SCORE] = Message("feedback.work.needs-score")
        for name in self._wanted:
            stages[name] = Message("feedback.work.needs-estimate", name=name)
        return stages

    def _short(self, reached: set[Role | str], verdict: Verdict) -> Verdict:
        """Each stage reached earns its share, but a derivation with a fault never earns all."""
        share = Q(min(len(self._stages.keys() & reached), len(self._stages) - 1), len(self._stages))
        return verdict._replace(status=Status.PARTIAL if share else Status.WRONG, credit=share)

    def _parameter(self, line: Line) -> str:
        if line.parameter is None and len(self._wanted) > 1:
            raise ReadError("ambiguous", Message("feedback.work.which", name=self._wanted[0]))
        return line.parameter or self._wanted[0]

    def _check(self, line: Line) -> Verdict:
        if line.role is Role.ESTIMATE:
            part = self._estimates[self._parameter(line)]
            return part.judge_reading(self._judge.read_value(line.value), {})
        return {Role.FALSE: _NO_STAGE, Role.UNDECIDED: UNDECIDED}.get(line.role, RIGHT)


def _lines(text: str, judge: LineJudge) -> list[tuple[int, str]]:
    """Each step with the number of the line that it is on. Words alone are passed over."""
    if len(text) > MAX_LENGTH:
        raise too_long()
    lines = [
        (number, step)
        for number, line in enumerate(_BREAK.split(text, MAX_LINES * 4), 1)
        for clause in _ARROW.split(_NUMBERING.sub("", line), MAX_LINES)
        for step in map(judge.without_condition, _ASSIGNMENTS.split(clause, MAX_LINES))
        if not is_blank(step) and not (_PROSE.fullmatch(step.strip()) and not judge.can_read(step))
    ]
    if len(lines) > MAX_LINES:
        raise ReadError("too-large", Message("feedback.work.too-long", limit=MAX_LINES))
    return lines


def _on_line(error: ReadError, number: int) -> ReadError:
    message = Message("feedback.work.unreadable", line=number, cause=error.message)
    return ReadError(error.reason, message)
