"""One student's marks as Gradescope's results.json."""

import json
from collections.abc import Sequence
from typing import Any

from grader.classroom.results import Results, Row, Total
from grader.errors import InputError, Notice
from grader.points import points_number
from grader.questions.verdict import Status
from grader.text import Message, Text, join
from grader.typeset.plain import plain

# Marks shown at once, with uploads unlimited, would let a student try answers until one passed.
DEFAULT_VISIBILITY = "after_published"


def results_json(
    results: Results,
    language: str,
    visibility: str = DEFAULT_VISIBILITY,
    unread: Sequence[Notice] = (),
) -> str:
    """`unread` are the lines of the upload that were left out, which the student can mend."""
    totals = [total for total in results.totals.values() if not total.missing]
    if len(totals) != 1:
        raise InputError(Notice(Message("gradescope.one-student", count=len(totals))))
    (total,) = totals
    tests = [
        _test(row, language) | {"number": str(number), "visibility": visibility}
        for number, row in enumerate(total.rows, 1)
    ]
    if results.notices:
        # They may quote an exercise file, so only the instructor sees them.
        name = plain(Message("pages.report.notices"), language)
        notes = plain(join((notice.message for notice in results.notices), "\n"), language)
        tests.append({"name": name, "output": notes, "visibility": "hidden"})
    receipt = join((_receipt(total), *(notice.text for notice in unread)), "\n")
    return _document(points_number(total.points), receipt, tests, language)


def refusal_json(reason: Text, language: str) -> str:
    """The results of an upload that cannot be marked. The student sees why at once."""
    return _document(0, join((Message("gradescope.not-marked"), reason), "\n"), [], language)


def _document(score: float, output: Text, tests: Sequence[dict[str, Any]], language: str) -> str:
    document = {
        "score": score,
        "output": plain(output, language),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(document, indent=1) + "\n"


def _receipt(total: Total) -> Text:
    """What a student sees at once. It says what was read, and nothing of what is right."""
    answered = sum(row.verdict.status is not Status.BLANK for row in total.rows)
    lines: list[Text] = [Message("gradescope.received", count=answered, all=len(total.rows))]
    lines += (
        Message("gradescope.unreadable", part=_place(row), cause=row.verdict.feedback)
        for row in total.rows
        if row.verdict.status is Status.INVALID
    )
    if not total.complete:
        lines.append(Message("gradescope.incomplete", count=total.held + total.ungraded))
    return join(lines, "\n")


def _place(row: Row) -> str:
    return f"{row.exercise}:{row.part}" if len(row.task.parts) > 1 else row.exercise


def _test(row: Row, language: str) -> dict[str, Any]:
    typed = Message("gradescope.typed", answer=row.answer) if row.answer else ""
    title = plain(row.task.exercise.title, language)
    test: dict[str, Any] = {
        "name": _place(row) if title == row.exercise else f"{title} ({_place(row)})",
        "max_score": points_number(row.max_points),
        "output": plain(join((row.verdict.status.label, typed, row.mark.feedback), "\n"), language),
        "output_format": "text",
    }
    # A held part has no score, which is not a score of zero.
    if row.points is not None:
        test["score"] = points_number(row.points)
        test["status"] = "passed" if row.points == row.max_points else "failed"
    return test
