"""A graded class: a row for each answered or blank part, and what the rows add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.classroom.student import Student
from grader.errors import Notice, place_text
from grader.formula.values import Q
from grader.questions.verdict import NOTHING, Verdict
from grader.text import Message, Text, join

if TYPE_CHECKING:
    from grader.classroom.roster import Roster
    from grader.questions.task import Task


@dataclass(eq=False, slots=True)
class Mark:
    """What an answer earned. Rows with the same outcome share one, so work can be done a mark."""

    task: "Task"
    part: str
    verdict: Verdict
    # None while the row is held for review. The cost of hints is already taken off.
    points: Q | None
    max_points: Q
    # Why the points are not simply the verdict's: hints, a revealed answer, an override.
    note: Text = ""
    overridden: bool = False

    @property
    def feedback(self) -> Text:
        return join((self.verdict.feedback, self.note)) if self.note else self.verdict.feedback

    @property
    def for_student(self) -> Text:
        """Why a row is held is for the instructor: it may quote the key, or a classmate."""
        if self.points is None:
            return join((Message("grading.held.for-student"), self.note))
        return self.feedback


class Row(NamedTuple):
    student: str
    answer: str
    mark: Mark
    # Where the answer was read. A part that no file mentions has neither.
    file: str = ""
    line: int | None = None

    @property
    def task(self) -> "Task":
        return self.mark.task

    @property
    def exercise(self) -> str:
        return self.mark.task.exercise.id

    @property
    def part(self) -> str:
        return self.mark.part

    @property
    def verdict(self) -> Verdict:
        return self.mark.verdict

    @property
    def points(self) -> Q | None:
        return self.mark.points

    @property
    def max_points(self) -> Q:
        return self.mark.max_points

    @property
    def place(self) -> str:
        return place_text(self.file, self.line)


@dataclass(frozen=True, slots=True)
class Total:
    student: Student
    rows: Sequence[Row]
    # The points settled so far. They are the student's mark only when `complete`.
    points: Q
    max_points: Q
    # Rows held for review.
    held: int
    # Answers that have no row and may be worth points, such as those to a broken exercise.
    ungraded: int

    @property
    def missing(self) -> bool:
        """Nothing was handed in."""
        return not self.rows and not self.ungraded

    @property
    def complete(self) -> bool:
        return bool(self.rows) and not self.held and not self.ungraded

    @property
    def state(self) -> str:
        return "complete" if self.complete else "missing" if self.missing else "incomplete"


@dataclass(frozen=True)
class Results:
    rows: Sequence[Row]
    # The roster in its own order, then everyone else who handed something in.
    students: Mapping[str, Student]
    # Problems in the input: repeats, unknown exercises and students, unreadable files.
    notices: Sequence[Notice] = ()
    # What was done with each table's columns.
    remarks: Sequence[Notice] = ()
    # The quiz's title, if there is one.
    title: Text = ""
    # What a student's own paper is worth. Anyone else is marked out of all `parts`.
    paper_points: Mapping[str, Q] = field(default_factory=dict)
    # By student: answers to an exercise that could not be set.
    unmarkable: Mapping[str, int] = field(default_factory=dict)
    # By student: answers that name an unknown exercise or part, or that could not be read.
    strays: Mapping[str, int] = field(default_factory=dict)
    roster: "Roster | None" = None
    # The files that were read, none of which may be written over.
    inputs: Sequence[Path] = ()

    @cached_property
    def marks(self) -> Counter[Mark]:
        """How many rows have each mark."""
        return Counter([row.mark for row in self.rows])

    @cached_property
    def parts(self) -> dict[tuple[str, str], Q]:
        """The points of each (exercise, part) that anyone was marked on, in the order met."""
        return {(mark.task.exercise.id, mark.part): mark.max_points for mark in self.marks}

    @cached_property
    def totals(self) -> dict[str, Total]:
        """By student id, in the order of `students`."""
        rows: dict[str, list[Row]] = {student: [] for student in self.students}
        for row in self.rows:
            rows[row.student].append(row)
        everything = sum(self.parts.values(), NOTHING)
        if self.paper_points and not any(rows[id] for id in rows.keys() - self.paper_points):
            everything = max(self.paper_points.values())
        return {
            id: self._total(student, rows[id], self.paper_points.get(id, everything))
            for id, student in self.students.items()
        }

    def _total(self, student: Student, rows: list[Row], max_points: Q) -> Total:
        settled = [points for row in rows if (points := row.mark.points) is not None]
        ungraded = self.unmarkable.get(student.id, 0)
        if student.id in self.strays:
            # On a known paper, a stray answer matters only if some part of the paper is left open.
            is_open = any(not row.answer and not row.mark.overridden for row in rows)
            if is_open or student.id not in self.paper_points:
                ungraded += self.strays[student.id]
        held = len(rows) - len(settled)
        return Total(student, rows, sum(settled, NOTHING), max_points, held, ungraded)
