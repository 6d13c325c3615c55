"""The keys that every part may have. Scalars arrive as the text that the author typed."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema

from grader.errors import ReadError
from grader.formula.numerals import read_number
from grader.messages import LANGUAGES
from grader.questions.verdict import Status
from grader.text import Authored, Message, Text

if TYPE_CHECKING:
    from grader.models.base import Problem
    from grader.questions.part import Part, Setting

MAX_AMOUNT = 10**9


class SpecError(ValueError):
    """Raised in a validator; pydantic hands it back as the error's `ctx["error"]`."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


def _wording(value: Any) -> str | dict[str, str]:
    if isinstance(value, str):
        return value
    if isinstance(value, dict) and value and all(isinstance(v, str) for v in value.values()):
        for language in value.keys() - LANGUAGES:
            known = ", ".join(LANGUAGES)
            raise SpecError(Message("parts.language", language=language, known=known))
        return value
    raise SpecError(Message("parts.wording"))


def _typed(value: Any) -> str:
    """YAML reads `[1/4, 3/4]` as a list; a learner would have typed the same characters."""
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    if not isinstance(value, str):
        raise SpecError(Message("parts.typed"))
    return value


def _amount(value: Any) -> str:
    text = _typed(value)
    try:
        sensible = 0 <= read_number(text) <= MAX_AMOUNT
    except ReadError as error:
        raise SpecError(error.message) from error
    if not sensible:
        raise SpecError(Message("parts.amount", limit=f"{MAX_AMOUNT:,}"))
    return text


_SCALAR = ["string", "number"]
_WORDING_SCHEMA = {
    "type": [*_SCALAR, "object"],
    "properties": {language: {"type": _SCALAR} for language in LANGUAGES},
    "additionalProperties": False,
}
Wording = Annotated[Any, PlainValidator(_wording), WithJsonSchema(_WORDING_SCHEMA)]
Typed = Annotated[str, PlainValidator(_typed), WithJsonSchema({"type": [*_SCALAR, "array"]})]
Amount = Annotated[str, PlainValidator(_amount), WithJsonSchema({"type": _SCALAR})]
Name = Annotated[str, Field(min_length=1), WithJsonSchema({"type": _SCALAR})]


def text_of(wording: Wording) -> Text:
    return Authored.of(wording) if wording else ""


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ExpectedVerdict(Keys):
    answer: Typed = Field(description="An answer, as a learner would type it.")
    status: Status = Field(description="The status that it must get.")
    reason: str | None = Field(None, description="The reason that it must get.")


class PartSpec(Keys):
    ask: str
    id: Name | None = Field(None, description="Default: its parameter's name, else the ask.")
    points: Amount = Field("1", description="What the part is worth.")
    prompt: Wording = Field("", description="The question, in place of the standard one.")
    hints: list[Wording] = Field([], description="Hints shown before the derivation's own.")
    explanation: Wording = Field("", description="Shown with the answer.")
    tests: list[ExpectedVerdict] = Field([], description="Answers for `mlequiz check` to mark.")

    def expand(self, problem: "Problem | None") -> list["PartSpec"]:
        """The parts that this entry stands for: one, or one for each parameter."""
        return [self]

    def default_ids(self, problem: "Problem | None") -> list[str]:
        """Ids to try in turn when the author gives none."""
        return [self.ask]

    def build(self, setting: "Setting") -> "Part[Any]":
        raise NotImplementedError
