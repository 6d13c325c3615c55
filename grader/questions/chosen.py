"""A part that is answered by choosing among options."""

from functools import cached_property
from typing import TypeVar

from grader.questions.options import OptionReader
from grader.questions.part import Part
from grader.questions.spec import PartSpec
from grader.text import Text

_SpecT = TypeVar("_SpecT", bound=PartSpec)


class ChosenPart(Part[_SpecT]):
    @property
    def authored(self) -> bool:
        return True

    @cached_property
    def reader(self) -> OptionReader:
        return OptionReader(self.entry.options, self.entry.kind == "choices")

    def preview(self, text: str) -> Text:
        chosen = self.reader.read(text)
        return ", ".join(label for label, _ in self.entry.options if label in chosen)
