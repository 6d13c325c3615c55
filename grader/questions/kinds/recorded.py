"""`ask: recorded`: what a handout holds in place of a part whose answer the author wrote."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from grader.formula.reader import Reader
from grader.questions.chosen import ChosenPart
from grader.questions.hints import Hint
from grader.questions.part import Entry, EntryKind, Part, Setting
from grader.questions.spec import PartSpec, Wording, text_of
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Tex, Text

_RECORDED = Verdict(Status.REVIEW, reason="recorded", feedback=Message("feedback.recorded"))


class Spec(PartSpec):
    """An answer that is only recorded, to be marked with the instructor's copy."""

    ask: Literal["recorded"]
    rule: Wording = ""
    entry: EntryKind = "line"
    shape: list[int] = Field([])
    names: list[str] = Field([])
    options: dict[str, Wording] = Field({})

    def build(self, setting: Setting) -> Part[Any]:
        return RecordedPart(self, setting)


class RecordedPart(ChosenPart[Spec]):
    recorded = True

    @cached_property
    def entry(self) -> Entry:
        options = tuple((label, text_of(text)) for label, text in self.spec.options.items())
        return Entry(self.spec.entry, tuple(self.spec.shape), options)

    @property
    def question(self) -> Text:
        return Message("parts.ask.value")

    @property
    def rule(self) -> Text:
        return text_of(self.spec.rule)

    @property
    def key_text(self) -> str:
        return ""

    @property
    def key(self) -> Text:
        return ""

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        return ()

    def preview(self, text: str) -> Text:
        if self.entry.options:
            return super().preview(text)
        if self.entry.kind == "lines":
            return ""
        reading = Reader(self.spec.names, self.entry.shape).read(text)
        return Message("parts.key-none") if reading.is_none else Tex(reading.latex)

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        self.preview(text)
        return _RECORDED

    def public_spec(self) -> dict[str, Any]:
        return {**super().public_spec(), "names": self.spec.names}
