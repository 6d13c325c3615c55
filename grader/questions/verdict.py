"""The result of marking one part."""

from enum import StrEnum
from typing import NamedTuple

from grader.formula.values import Q
from grader.text import Message, Text

FULL = Q(1)
NOTHING = Q(0)


class Status(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    PARTIAL = "partial"
    WRONG = "wrong"
    INVALID = "invalid"
    BLANK = "blank"
    REVIEW = "review"

    @property
    def label(self) -> Text:
        return Message(f"common.status.{self.value}")


class Verdict(NamedTuple):
    status: Status
    # The share of the part's points, from 0 to 1. It means nothing while the status is `review`.
    credit: Q = NOTHING
    reason: str = ""
    # It adds to the status's label, and never gives the key away.
    feedback: Text = ""
    # Set when `reason` names a known mistake.
    diagnosed: bool = False
    # The id of the step that mends the mistake.
    step: str = ""
    # Where unreadable text goes wrong, counted from 0.
    column: int | None = None

    @property
    def costs_attempt(self) -> bool:
        """Unreadable and nearly rounded answers are asked for again at no cost."""
        return self.status not in (Status.INVALID, Status.BLANK) and self.reason != "rounding"
