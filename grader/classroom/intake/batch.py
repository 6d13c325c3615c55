"""The answers of one table or one submission, column by column."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.catalog.submission import Submission
from grader.classroom.intake.headers import Role
from grader.classroom.intake.sources import Upload
from grader.classroom.intake.times import Clock
from grader.errors import Notice, place_text
from grader.questions.verdict import Status, Verdict
from grader.text import Text


def review(reason: str, feedback: Text) -> Verdict:
    return Verdict(Status.REVIEW, reason=reason, feedback=feedback)


class Held(str):
    """An answer whose verdict is known before marking, mostly that a person must look at it."""

    verdict: Verdict

    def __new__(cls, text: str, verdict: Verdict) -> "Held":
        held = super().__new__(cls, text)
        held.verdict = verdict
        return held


@dataclass(eq=False)
class Batch:
    file: str
    # An entry for each answer. The part "" stands for the whole exercise.
    rows: Sequence[int]
    exercises: Sequence[str]
    parts: Sequence[str]
    texts: list[str]
    # An entry for each row. `signs` are the ways in which the rows say whose they are, best first.
    lines: Sequence[int | None]
    signs: Sequence[tuple[Role, Sequence[str]]]
    attempts: Sequence[str] = ()
    times: Sequence[str] = ()
    upload: Upload = field(default=Upload(""))
    submission: Submission | None = None
    # Rows whose student is known by name alone, which two people may share.
    named_only: set[int] = field(default_factory=set)
    # The lines of rows that may be only the text of someone else's answer.
    recovered: frozenset[int] = frozenset()

    @classmethod
    def of_one(cls, file: str, line: int | None) -> "Batch":
        """A place for an answer that no student's file holds."""
        return cls(file, (), (), (), [], [line], ())

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.times)

    def notice(self, row: int, message: Text) -> Notice:
        return Notice(message, self.file, self.lines[row])

    def place(self, row: int) -> str:
        return place_text(self.file, self.lines[row])

    def hold(self, rows: dict[int, Verdict]) -> None:
        for index, row in enumerate(self.rows if rows else ()):
            if row in rows:
                self.texts[index] = Held(self.texts[index], rows[row])

    def answers(self, students: Sequence[str]) -> Iterable[tuple[str, str, str, str, int]]:
        """Student, exercise, part, text and row, given the student of each row."""
        owners = map(students.__getitem__, self.rows)
        return zip(owners, self.exercises, self.parts, self.texts, self.rows, strict=True)
