"""A page for each student: their marks, what went wrong, and the worked solution on their data."""

from pathlib import Path

from grader.classroom.pages.folder import file_stems, is_foreign, write_all
from grader.classroom.pages.render import render
from grader.classroom.results import Results, Row, Total
from grader.errors import InputError, Notice
from grader.questions.task import Task
from grader.text import Message, Text


def write_feedback(results: Results, folder: Path, language: str) -> list[Path]:
    """Earlier feedback pages are brought up to date. No other file is replaced."""
    stems = file_stems(results.students)
    pages = {
        folder / f"{stems[id]}.html": total for id, total in results.totals.items() if total.rows
    }
    if taken := [path for path in pages if is_foreign(path, "feedback")]:
        raise InputError(Notice(Message("pages.not-ours"), str(path)) for path in taken)
    write_all((path, _page(total, results.title, language)) for path, total in pages.items())
    return list(pages)


def _page(total: Total, title: Text, language: str) -> bytes:
    by_task: dict[Task, list[Row]] = {}
    for row in total.rows:
        by_task.setdefault(row.task, []).append(row)
    return render("feedback", language, total=total, title=title, by_task=by_task).encode()
