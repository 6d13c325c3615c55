"""`ask: value`: a number, vector or matrix that the author gives."""

from typing import Any, Literal

from grader.questions.authored import AuthoredPart, AuthoredSpec
from grader.questions.part import Part, Setting
from grader.text import Message, Text


class Spec(AuthoredSpec):
    """A number, vector or matrix that the author gives."""

    ask: Literal["value"]

    def build(self, setting: Setting) -> Part[Any]:
        return ValuePart(self, setting)


class ValuePart(AuthoredPart[Spec]):
    @property
    def question(self) -> Text:
        return Message("parts.ask.value")
