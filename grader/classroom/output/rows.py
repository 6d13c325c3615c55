"""The per-part rows, as CSV and as JSON. What equal marks share is put into words once."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import Any

from grader.classroom.output.changes import Change
from grader.classroom.output.spreadsheet import MARK, cell
from grader.classroom.results import Mark, Results, Total
from grader.errors import Notice
from grader.formula.values import Q
from grader.points import points_number, points_text
from grader.typeset.plain import plain

FIELDS = "student,exercise,part,answer,status,points,max_points,reason,feedback".split(",")  # noqa: SIM905
# Enough that thirds and sevenths still add up to a whole number of points.
_DECIMALS = 10
_ROWS_A_PIECE = 2000


def csv_rows(results: Results, language: str, for_excel: bool = False) -> Iterator[str]:
    ending = "\r\n" if for_excel else "\n"
    word = cache(cell)

    def around(mark: Mark) -> tuple[str, str]:
        verdict = mark.verdict
        points = f"{points_text(mark.points, _DECIMALS)},{points_text(mark.max_points, _DECIMALS)}"
        feedback = word(plain(mark.feedback, language))
        return (
            f",{word(mark.task.exercise.id)},{word(mark.part)},",
            f",{verdict.status},{points},{word(verdict.reason)},{feedback}{ending}",
        )

    yield MARK * for_excel + ",".join(FIELDS) + ending
    yield from laid_out(results, cell, partial(cell, for_excel=True) if for_excel else cell, around)


def laid_out(
    results: Results,
    student: Callable[[str], str],
    answer: Callable[[str], str],
    around: Callable[[Mark], tuple[str, str]],
) -> Iterator[str]:
    """The rows, many to a piece. `around` gives what stands before an answer, and what after."""
    students = {id: student(id) for id in results.students}
    marks = {mark: around(mark) for mark in results.marks}
    for start in range(0, len(results.rows), _ROWS_A_PIECE):
        yield "".join(
            [
                f"{students[id]}{(sides := marks[mark])[0]}{answer(text)}{sides[1]}"
                for id, text, mark, _, _ in results.rows[start : start + _ROWS_A_PIECE]
            ]
        )


def json_rows(
    results: Results, language: str, changes: Sequence[Change] | None = None
) -> Iterator[str]:
    def around(mark: Mark) -> tuple[str, str]:
        before = {"exercise": mark.task.exercise.id, "part": mark.part}
        after = {
            "status": mark.verdict.status,
            "points": _number(mark.points),
            "max_points": _number(mark.max_points),
            "reason": mark.verdict.reason,
            "feedback": plain(mark.feedback, language),
        }
        return f', {_json(before)[1:-1]}, "answer": ', f", {_json(after)[1:]}"

    pieces = laid_out(results, lambda id: f',\n  {{"student": {_string(id)}', _string, around)
    yield '{"results": [' + next(pieces, "")[1:]
    yield from pieces
    lists = {
        "totals": [_total(total) for total in results.totals.values()],
        "notices": [_notice(notice, language) for notice in results.notices],
    }
    if changes is not None:
        lists["changes"] = [_change(change, language) for change in changes]
    for name, items in lists.items():
        yield f'\n], "{name}": [' + ",".join(f"\n  {_json(item)}" for item in items)
    yield "\n]}\n"


def _string(text: str) -> str:
    """Control characters are escaped, so that they are kept and yet cannot steer a terminal."""
    return encode_basestring(text) if text.isprintable() else encode_basestring_ascii(text)


def _json(value: dict[str, Any]) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _number(points: Q | None) -> float | None:
    return None if points is None else points_number(points)


def _total(total: Total) -> dict[str, Any]:
    return {
        "student": total.student.id,
        "name": total.student.name,
        "status": total.state,
        "points": _number(total.points if total.complete else None),
        "settled_points": _number(total.points),
        "max_points": _number(total.max_points),
        "held": total.held,
    }


def _notice(notice: Notice, language: str) -> dict[str, Any]:
    return {"file": notice.file, "line": notice.line, "message": plain(notice.message, language)}


def _change(change: Change, language: str) -> dict[str, Any]:
    sides = {
        name: side
        and {"answer": side.answer, "status": side.status, "points": _number(side.points)}
        for name, side in (("before", change.before), ("after", change.after))
    }
    key = dict(zip(FIELDS, change.key, strict=False))
    return key | sides | {"why": plain(change.why, language)}
