"""`ask: choice`: one option or several, each with its reason."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Literal

from pydantic import Field

from grader.errors import AuthorError
from grader.formula.values import Q
from grader.questions.chosen import ChosenPart
from grader.questions.part import Entry, Part, Setting, WrongAnswer
from grader.questions.spec import Keys, PartSpec, Wording, text_of
from grader.questions.verdict import FULL, NOTHING, Status, Verdict
from grader.text import Message, Text, join, paragraphs


class Option(Keys):
    text: Wording = Field(description="The option.")
    correct: bool = Field(False, description="Whether it is to be chosen.")
    reason: Wording = Field("", description="Why it is right or wrong.")


class Spec(PartSpec):
    """A choice of one option or of several."""

    ask: Literal["choice"]
    options: list[Option] = Field(min_length=2, max_length=len(ascii_uppercase))
    multiple: bool = Field(False, description="Allow several choices, even if one is right.")

    def build(self, setting: Setting) -> Part[Any]:
        return ChoicePart(self, setting)


class ChoicePart(ChosenPart[Spec]):
    @cached_property
    def _options(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.spec.options, strict=False))

    @cached_property
    def _right(self) -> frozenset[str]:
        right = frozenset(label for label, option in self._options.items() if option.correct)
        if not right:
            raise AuthorError(Message("parts.no-right-option"), ("options",))
        return right

    @property
    def _several(self) -> bool:
        return self.spec.multiple or len(self._right) > 1

    @cached_property
    def entry(self) -> Entry:
        options = tuple((label, text_of(option.text)) for label, option in self._options.items())
        return Entry("choices" if self._several else "choice", options=options)

    @property
    def question(self) -> Text:
        return Message("parts.ask.choices" if self._several else "parts.ask.choice")

    @property
    def rule(self) -> Text:
        return Message("parts.rule.choices" if self._several else "parts.rule.choice")

    @property
    def key_text(self) -> str:
        return ", ".join(sorted(self._right))

    @property
    def key(self) -> Text:
        return paragraphs(
            *(
                join([f"{label}.", text])
                for label, text in self.entry.options
                if label in self._right
            )
        )

    @property
    def working(self) -> Text:
        return paragraphs(*map(self._reason, self._options))

    def _reason(self, label: str) -> Text:
        reason = text_of(self._options[label].reason)
        return reason and join([f"{label}:", reason])

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        chosen = self.reader.read(text)
        if chosen == self._right:
            return Verdict(Status.CORRECT, FULL, feedback=join(map(self._reason, sorted(chosen))))
        wrong = sorted(chosen - self._right)
        # Choosing every option earns nothing.
        missed = len(self._right - chosen)
        others = len(self._options) - len(self._right)
        credit = max(FULL - Q(missed, len(self._right)) - Q(len(wrong), others or 1), NOTHING)
        status = Status.PARTIAL if credit else Status.WRONG
        if not wrong:
            return Verdict(status, credit, "incomplete", Message("feedback.more-options"))
        feedback = self._reason(wrong[0])
        return Verdict(status, credit, f"option-{wrong[0].lower()}", feedback, bool(feedback))

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        for label in sorted(self._options.keys() - self._right):
            yield WrongAnswer(f"option-{label.lower()}", (label,), self._reason(label))
