"""The keys of a part whose answer is typed, and the rounding rule that they set."""

from pydantic import Field

from grader.errors import AuthorError
from grader.formula.numerals import read_number
from grader.formula.rounding import Rule
from grader.questions.spec import Amount, Keys, PartSpec, Typed, Wording
from grader.text import Message, Text

MAX_DIGITS = 50


class OwnMistake(Keys):
    answer: Typed = Field(description="The wrong answer, written like `answer`.")
    feedback: Wording = Field(description="What the learner is told.")
    reason: str = Field("known-mistake", description="Its code in grade rows and reports.")


class TypedSpec(PartSpec):
    mistakes: list[OwnMistake] = Field([], description="Wrong answers with their own feedback.")
    harmless: list[str] = Field([], description="Mistakes that may equal the key with no warning.")
    digits: int | None = Field(None, ge=1, le=MAX_DIGITS, description="Significant digits needed.")
    decimals: int | None = Field(None, ge=0, le=MAX_DIGITS, description="Decimal places needed.")
    tolerance: Amount | None = Field(None, description="The largest absolute error allowed.")
    exact: bool = Field(False, description="Accept no rounded decimal.")

    def rounding(self) -> Rule:
        chosen = [
            key for key in ("digits", "decimals", "tolerance") if getattr(self, key) is not None
        ]
        chosen += ["exact"] * self.exact
        if len(chosen) > 1:
            message = Message("parts.two-rules", first=chosen[0], second=chosen[1])
            raise AuthorError(message, (chosen[1],))
        tolerance = None if self.tolerance is None else read_number(self.tolerance)
        return Rule(self.digits, self.decimals, tolerance, self.exact)

    def rounding_text(self) -> Text:
        if self.exact:
            return Message("parts.rule.exact")
        if self.tolerance is not None:
            return Message("parts.rule.tolerance", tolerance=self.tolerance)
        if self.decimals is not None:
            return Message("parts.rule.decimals", decimals=self.decimals)
        if self.digits is not None:
            return Message("parts.rule.digits", digits=self.digits)
        return Message("parts.rule.default")
