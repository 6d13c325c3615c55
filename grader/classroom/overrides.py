"""An instructor's decisions: what a held cell really said, or the points that an answer gets."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.catalog.names import excerpt
from grader.classroom.intake.formats import read_tables
from grader.classroom.intake.headers import Role, roles_of
from grader.classroom.intake.people import HEADER_DEPTH, identities
from grader.classroom.intake.ragged import unspilled
from grader.classroom.intake.table import Table, unguarded
from grader.classroom.results import Mark
from grader.errors import InputError, Notice, ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.points import points_text
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Text, join

_FIELDS = (Role.EXERCISE, Role.PART, Role.ANSWER, Role.POINTS, Role.NOTE)


class Override(NamedTuple):
    student: str
    exercise: str
    part: str
    answer: str
    points: str
    note: str
    file: str
    line: int

    def notice(self, cause: Text) -> Notice:
        return Notice(Message("grading.override.unused", cause=cause), self.file, self.line)

    def applied(self, mark: Mark, replaced: str | None) -> Mark:
        """`replaced` is the answer that this one took the place of. Raises `ReadError`."""
        verdict, points, notes = mark.verdict, mark.points, [mark.note]
        if replaced is not None:
            notes.append(Message("grading.override.read-as", answer=excerpt(replaced) or "—"))
        if self.points:
            points = self._points(mark.max_points)
            if mark.points is None or points_text(points, 6) != points_text(mark.points, 6):
                verdict = _verdict(points, mark.max_points)
                notes = [Message("grading.override.points")]
            else:
                points = mark.points
        if verdict is mark.verdict and replaced is None and not self.note:
            return mark
        note = join((*notes, self.note))
        return replace(mark, verdict=verdict, points=points, note=note, overridden=True)

    def _points(self, max_points: Q) -> Q:
        typed = self.points.replace(",", ".")
        try:
            points = read_number(typed.removesuffix("%"))
        except ReadError:
            points = Q(-1)
        if typed.endswith("%"):
            points *= max_points / 100
        # Full marks of 2/3 are written 0.67, or with more digits.
        decimals = len(typed.partition(".")[2])
        if decimals >= 2 and typed == points_text(max_points, decimals):
            return max_points
        if not 0 <= points <= max_points:
            limit = points_text(max_points)
            message = Message(
                "grading.override.bad-points", typed=excerpt(self.points), limit=limit
            )
            raise ReadError("bad-points", message)
        return points


def _verdict(points: Q, max_points: Q) -> Verdict:
    if points == max_points:
        return Verdict(Status.CORRECT, Q(1), "override")
    return Verdict(Status.PARTIAL if points else Status.WRONG, points / max_points, "override")


def read_overrides(path: Path) -> list[Override]:
    """The rows that decide something. A row left open, as in a list of held rows, does not."""
    for table in read_tables(path):
        for place, headers in enumerate(table.rows[:HEADER_DEPTH]):
            roles, ways = roles_of(headers), identities(headers)
            if ways and Role.EXERCISE in roles and (Role.ANSWER in roles or Role.POINTS in roles):
                body = table.body(place + 1)
                if body.rows and Role.ANSWER in roles:
                    body = unspilled(body, headers, roles[Role.ANSWER][:1])
                return _overrides(body, ways[0].cells(body), roles)
    raise InputError(Notice(Message("grading.override.columns"), str(path)))


def _overrides(table: Table, students: list[str], roles: dict[Role, list[int]]) -> list[Override]:
    empty = [""] * len(students)
    columns = [table.column(roles[role][0]) if role in roles else empty for role in _FIELDS]
    found = []
    for student, line, *cells in zip(students, table.lines, *columns, strict=True):
        exercise, part, answer, points, note = cells
        answer = unguarded(answer) if answer.strip() else ""
        if answer or points.strip() or note.strip():
            decision = (answer, points.strip(), unguarded(note.strip()))
            found.append(Override(student, exercise, part.strip(), *decision, table.file, line))
    return found
