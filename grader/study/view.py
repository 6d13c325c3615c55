"""What a learner may see of a round. It is plain data: whatever a quiz withholds is not in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from grader.text import Text

if TYPE_CHECKING:
    from grader.formula.values import Q
    from grader.questions.hints import Hint
    from grader.questions.part import Entry


class Mark(Enum):
    """Where a part, or an attempt at it, stands."""

    OPEN = auto()
    RIGHT = auto()
    FOLLOWS = auto()
    PARTLY = auto()
    WRONG = auto()
    UNREADABLE = auto()
    SHOWN = auto()
    # Stored, with no verdict to show: a quiz withholds it, or a person must decide.
    SAVED = auto()


@dataclass(frozen=True)
class Reply:
    """The verdict on one answer, as far as it may be shown."""

    text: str
    mark: Mark
    label: Text
    feedback: Text = ""
    column: int | None = None


@dataclass(frozen=True)
class PartView:
    id: str
    prompt: Text
    rule: Text
    label: Text
    entry: "Entry"
    mark: Mark
    # The verdict on the answer that counts, given the other parts' answers as they are now.
    reply: Reply | None
    # That answer as it was read.
    reading: Text
    explanation: Text
    attempts: tuple[tuple[str, Mark], ...]
    draft: str
    hints: tuple["Hint", ...]
    attempts_left: int | None
    # It takes no more answers.
    locked: bool
    takes_hints: bool
    points: "Q"
    # None while it is withheld or waits for a person.
    earned: "Q | None"

    @property
    def done(self) -> bool:
        return self.locked or self.mark in (Mark.RIGHT, Mark.FOLLOWS, Mark.SHOWN, Mark.SAVED)


@dataclass(frozen=True)
class Picture:
    """What a plot may draw: the learner's estimates as typed, and whether to mark the maximum."""

    guess: Mapping[str, str]
    solved: bool


@dataclass(frozen=True)
class Given:
    """The known values in short, and the data as the statement ends with it."""

    known: Text
    data: Text


@dataclass(frozen=True)
class RoundView:
    title: Text
    statement: Text
    given: Given | None
    parts: tuple[PartView, ...]
    picture: Picture | None
    # Another round would have other numbers.
    drawn: bool

    @property
    def done(self) -> bool:
        return all(part.done for part in self.parts)

    def next_open(self, after: int = -1) -> int | None:
        """The next part that still wants an answer, going round from the one given."""
        count = len(self.parts)
        places = ((after + step) % count for step in range(1, count + 1))
        return next((place for place in places if not self.parts[place].done), None)
