"""`ask: wrong-line`: the first line of a derivation that does not follow."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from grader.errors import AuthorError
from grader.questions.chosen import ChosenPart
from grader.questions.part import Entry, Part, Setting
from grader.questions.spec import PartSpec, Wording, text_of
from grader.questions.verdict import FULL, Status, Verdict
from grader.text import Message, Text


class Spec(PartSpec):
    """Find the first wrong line of a derivation."""

    ask: Literal["wrong-line"]
    lines: list[Wording] = Field(min_length=2, max_length=30, description="Text with `$LaTeX$`.")
    wrong: int = Field(ge=1, description="The number of the first wrong line, from 1.")
    reason: Wording = Field("", description="What is wrong with it.")

    def build(self, setting: Setting) -> Part[Any]:
        return WrongLinePart(self, setting)


class WrongLinePart(ChosenPart[Spec]):
    @cached_property
    def entry(self) -> Entry:
        lines = enumerate(self.spec.lines, 1)
        return Entry("choice", options=tuple((str(at), text_of(line)) for at, line in lines))

    @property
    def question(self) -> Text:
        return Message("parts.ask.wrong-line")

    @property
    def rule(self) -> Text:
        return Message("parts.rule.wrong-line")

    @property
    def key_text(self) -> str:
        if self.spec.wrong > len(self.spec.lines):
            raise AuthorError(Message("parts.no-such-line", count=len(self.spec.lines)), ("wrong",))
        return str(self.spec.wrong)

    @property
    def key(self) -> Text:
        return Message("parts.key-line", line=self.key_text)

    @property
    def working(self) -> Text:
        return text_of(self.spec.reason)

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        (line,) = self.reader.read(text)
        if line == self.key_text:
            return Verdict(Status.CORRECT, FULL, feedback=self.working)
        return Verdict(
            Status.WRONG, reason="different", feedback=Message("feedback.line", line=line)
        )
