"""Whose marks have moved since an earlier run, and why."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from grader.catalog.names import excerpt
from grader.classroom.intake.formats import read_tables
from grader.classroom.intake.table import unguarded
from grader.classroom.results import Mark, Results
from grader.errors import InputError, Notice, ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.points import points_text
from grader.questions.verdict import Status
from grader.text import Message, Text, join
from grader.typeset.plain import harmless

_NEEDED = ("student", "exercise", "part", "answer", "status", "points", "max_points", "reason")
# Files hold points as decimals, so a third is never read back as exactly a third.
_COMPARED_DECIMALS = 6


class Outcome(NamedTuple):
    answer: str
    status: str
    points: Q | None
    max_points: Q | None
    reason: str

    @property
    def figures(self) -> tuple[str, str, str]:
        points, most = self.points, self.max_points
        decimals = _COMPARED_DECIMALS
        return self.status, points_text(points, decimals), points_text(most, decimals)


class Change(NamedTuple):
    # Student, exercise and part.
    key: tuple[str, ...]
    before: Outcome | None
    after: Outcome | None
    why: Text


def read_earlier(path: Path) -> dict[tuple[str, ...], Outcome]:
    """The rows of an earlier run, saved as CSV or JSON."""
    table = next((t for t in read_tables(path) if t.rows and set(_NEEDED) <= set(t.rows[0])), None)
    if table is None:
        raise InputError(Notice(Message("grading.changes.not-results"), str(path)))
    body = table.body(1)
    columns = [body.column(table.rows[0].index(name)) for name in _NEEDED]
    numbers: dict[str, Q | None] = {"": None}
    earlier = {}
    for line, *key, answer, status, points, most, reason in zip(body.lines, *columns, strict=True):
        try:
            for typed in {points, most} - numbers.keys():
                numbers[typed] = read_number(typed)
        except ReadError as error:
            raise InputError(Notice(error.message, table.file, line)) from error
        outcome = Outcome(unguarded(answer), status, numbers[points], numbers[most], reason)
        earlier[tuple(map(unguarded, key))] = outcome
    return earlier


def changes_since(earlier: dict[tuple[str, ...], Outcome], results: Results) -> list[Change]:
    """In the order of the students."""
    changes, gone = [], dict(earlier)
    for student, answer, mark, _, _ in results.rows:
        key = (student, mark.task.exercise.id, mark.part)
        verdict = mark.verdict
        after = Outcome(answer, verdict.status, mark.points, mark.max_points, verdict.reason)
        before = gone.pop(key, None) or gone.pop(tuple(map(harmless, key)), None)
        if before is None or (before[1:4] != after[1:4] and before.figures != after.figures):
            changes.append(Change(key, before, after, _why(before, after, mark)))
    changes += [
        Change(key, was, None, Message("grading.changes.gone")) for key, was in gone.items()
    ]
    rank = {student: place for place, student in enumerate(results.students)}
    return sorted(changes, key=lambda change: (rank.get(change.key[0], len(rank)), change.key[0]))


def _why(before: Outcome | None, after: Outcome, mark: Mark) -> Text:
    if mark.overridden:
        return Message("grading.changes.overridden", note=mark.note)
    if before is None:
        return Message("grading.changes.new")
    if before.reason == "override":
        return Message("grading.changes.override-gone")
    if harmless(before.answer) != harmless(after.answer):
        old, new = excerpt(before.answer), excerpt(after.answer)
        return Message("grading.changes.other-answer", old=old, new=new)
    if before.figures[2] != after.figures[2]:
        return Message("grading.changes.reweighted")
    return join((Message("grading.changes.remarked"), mark.feedback), ": ")


def change_lines(changes: Sequence[Change], results: Results) -> Iterator[Text]:
    students = {change.key[0] for change in changes}
    yield Message("grading.changes.count", rows=len(changes), students=len(students))
    for student, group in groupby(changes, lambda change: change.key[0]):
        own = list(group)
        moved = sum((_points(change.after) - _points(change.before) for change in own), Q(0))
        label = results.students[student].label if student in results.students else student
        yield f"{label}: {'-' if moved < 0 else '+'}{points_text(abs(moved))}"
        for (_, exercise, part), before, after, why in own:
            sides = {"before": _shown(before), "after": _shown(after)}
            yield Message("grading.changes.row", part=f"{exercise}:{part}", why=why, **sides)


def _points(outcome: Outcome | None) -> Q:
    return outcome.points if outcome and outcome.points else Q(0)


def _shown(outcome: Outcome | None) -> str:
    if outcome is None:
        return "—"
    if outcome.status == Status.REVIEW:
        return outcome.status
    return f"{outcome.status} {points_text(outcome.points)}/{points_text(outcome.max_points)}"
