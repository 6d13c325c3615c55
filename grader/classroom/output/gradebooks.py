"""A row a student: in a plain gradebook, and in the shapes that Canvas and Moodle import."""

import re
from itertools import compress

from grader.classroom.intake.headers import folded
from grader.classroom.output.spreadsheet import csv_file
from grader.classroom.results import Results, Row, Total
from grader.points import points_text
from grader.questions.verdict import NOTHING, Status
from grader.text import Message
from grader.typeset.plain import plain

_DECIMALS = 4
_CANVAS_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def gradebook(results: Results) -> bytes:
    exercises = list(dict.fromkeys(exercise for exercise, _ in results.parts))
    headers = ["student", "name", "email", *(f"{exercise} points" for exercise in exercises)]
    rows = [[*headers, "total", "max_points", "status"]]
    for total in results.totals.values():
        by_exercise: dict[str, list[Row]] = {}
        for row in total.rows:
            by_exercise.setdefault(row.exercise, []).append(row)
        points = [_subtotal(by_exercise.get(exercise, [])) for exercise in exercises]
        grade = _grade(total) or ("" if total.missing else total.state)
        most = points_text(total.max_points, _DECIMALS)
        rows.append([*total.student[:3], *points, grade, most, total.state])
    return csv_file(rows)


def _subtotal(rows: list[Row]) -> str:
    settled = [row.points for row in rows if row.points is not None]
    if len(settled) < len(rows):
        return Status.REVIEW
    return points_text(sum(settled, NOTHING), _DECIMALS) if rows else ""


def _grade(total: Total) -> str:
    """Both systems take an empty cell for no grade yet. Any word could be taken for a zero."""
    return points_text(total.points, _DECIMALS) if total.complete else ""


def _enrolled(results: Results) -> list[Total]:
    """One unknown student cancels an import."""
    return [total for total in results.totals.values() if total.student.enrolled]


def canvas_gradebook(results: Results, assignment: str) -> bytes:
    """With Canvas's own gradebook for a roster, its identity columns and assignment are reused."""
    exported = results.roster.cells if results.roster else {}
    for header in next(iter(exported.values()), {}):
        if existing := re.fullmatch(re.escape(folded(assignment)) + r"( \(\d+\))", header):
            assignment += existing[1]
            break
    most = max(total.max_points for total in results.totals.values())
    rows = [
        [*_CANVAS_IDENTITY, assignment],
        ["    Points Possible", "", "", "", "", points_text(most, _DECIMALS)],
    ]
    for total in _enrolled(results):
        id, name, email, _ = total.student
        cells = exported.get(id, {})
        if "sis user id" in cells or "sis login id" in cells:
            identity = [cells.get(folded(header), "") for header in _CANVAS_IDENTITY]
        else:
            number = "" if id in (name, email) else id
            identity = [name or id, "", number, "" if number else email, ""]
        rows.append([*identity, _grade(total)])
    return csv_file(rows)


def moodle_gradebook(results: Results, assignment: str, language: str) -> bytes:
    rows = [["ID number", "Email address", "Full name", assignment, f"{assignment} feedback"]]
    for total in _enrolled(results):
        id, name, email, _ = total.student
        number = "" if id in (name, email) else id
        rows.append([number, email, name, _grade(total), _comment(total, language)])
    kept = [index > 2 or any(row[index] for row in rows[1:]) for index in range(len(rows[0]))]
    return csv_file(compress(row, kept) for row in rows)


def _comment(total: Total, language: str) -> str:
    remarks = [
        f"{row.exercise} ({row.part}): "
        + plain(row.mark.for_student or row.verdict.status.label, language)
        for row in total.rows
        if row.points is None or row.points < row.max_points
    ]
    if not total.complete and not total.missing:
        remarks.insert(0, plain(Message("grading.gradebook.incomplete"), language))
    return " ".join(" | ".join(remarks).split())
