"""What a typed part asks for, and how that is shown: its label, rule, preview and key."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

from grader.formula import printing
from grader.formula.ranges import Variable
from grader.formula.reader import Reader, Reading
from grader.formula.tree import Node, has_no_closed_form
from grader.formula.values import Shape
from grader.questions.answer import Answer
from grader.questions.part import Entry, Part
from grader.questions.rules import TypedSpec
from grader.text import Message, Tex, Text, join

_SpecT = TypeVar("_SpecT", bound=TypedSpec)


class PromptedPart(Part[_SpecT]):
    """A kind of question gives `answer`, and overrides what else it knows."""

    up_to_constant = False

    @property
    @abstractmethod
    def answer(self) -> Answer | None:
        """The key. None when the right answer is `none`."""

    @property
    def shape(self) -> Shape:
        return self.answer.shape if self.answer else ()

    @property
    def variables(self) -> tuple[Variable, ...]:
        """The formula's variables. Without any, the answer is a number."""
        return ()

    @cached_property
    def aliases(self) -> dict[str, Node]:
        """Further names that an answer may use, each with its meaning in the variables."""
        return {}

    @property
    def vocabulary(self) -> tuple[str, ...]:
        """The names that an answer may use."""
        return (*(variable.name for variable in self.variables), *self.aliases)

    @property
    def symbol(self) -> str:
        """The LaTeX for what is asked."""
        return ""

    @property
    def other_names(self) -> Sequence[str]:
        """Labels that would show an answer to be about something else."""
        return ()

    @property
    def entry(self) -> Entry:
        return Entry(shape=self.shape)

    @property
    def label(self) -> Text:
        return Tex(f"{self.symbol} =") if self.symbol else ""

    @property
    def rule(self) -> Text:
        pieces: list[Text] = []
        if len(self.shape) == 1:
            pieces.append(Message("parts.rule.vector", size=self.shape[0]))
        elif self.shape:
            pieces.append(Message("parts.rule.matrix", rows=self.shape[0], columns=self.shape[1]))
        if not self.variables:
            return join([*pieces, self.spec.rounding_text()])
        pieces.append(Message("parts.rule.formula", names=", ".join(self.offered_names)))
        if self.answer and any(map(has_no_closed_form, self.answer.entries)):
            pieces.append(Message("parts.rule.long-constant"))
        return join(pieces + [Message("parts.rule.constant")] * self.up_to_constant)

    @property
    def offered_names(self) -> Sequence[str]:
        return [variable.name for variable in self.variables]

    @cached_property
    def key_text(self) -> str:
        return self.answer.text if self.answer else "none"

    @property
    def key(self) -> Text:
        if self.answer is None:
            return Message("parts.key-none")
        shown = self.answer.latex
        first = self.answer.entries[0]
        if not self.variables and not self.shape:
            short, long = (printing.decimal(first, digits) for digits in (6, 40))
            if has_no_closed_form(first) and short != long:
                return Tex(
                    rf"{self.symbol} \approx {shown if 'e' in short else short}", display=True
                )
            if has_no_closed_form(first) and "e" not in short:
                shown = short
            if short != shown and "e" not in short:
                shown += f" = {short}" if short == long else rf" \approx {short}"
        return Tex(f"{self.symbol} = {shown}" if self.symbol else shown, display=True)

    def preview(self, text: str) -> Text:
        reading = self.parse(text)
        return Message("parts.key-none") if reading.is_none else Tex(reading.latex)

    def public_spec(self) -> dict[str, Any]:
        names = {"names": list(self.vocabulary)} if self.authored and self.vocabulary else {}
        return super().public_spec() | names

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.vocabulary, self.shape, self.names, self.other_names)

    def parse(self, text: str) -> Reading:
        return self.reader.read(text)
