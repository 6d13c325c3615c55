"""A course's index, as records and as lines of text."""

from typing import Any

from grader.catalog.course import Course
from grader.text import Message, Text, source
from grader.typeset.plain import plain


def listing_records(course: Course, language: str) -> list[dict[str, Any]]:
    return [
        {
            "id": entry.id,
            "title": source(entry.title, language),
            "model": entry.model,
            "chapter": entry.chapter,
            "topics": entry.topics,
            "personal": entry.personal,
        }
        for entry in course.entries
    ]


def listing_lines(course: Course, language: str) -> list[str]:
    """Under each chapter's title, a line for each exercise and quiz: id, model and title."""
    from rich.cells import cell_len, set_cell_size

    def one_line(text: Text) -> str:
        return " ".join(plain(text, language).split())

    def row(name: str, kind: Text, title: Text) -> tuple[str, str, str]:
        return one_line(name), one_line(kind), "" if title == name else one_line(title)

    tables = [
        [row(entry.id, entry.model or "-", entry.title) for entry in chapter.entries]
        + [row(quiz.id, Message("catalog.list.quiz"), quiz.title) for quiz in chapter.quizzes]
        for chapter in course.chapters
    ]
    id_width, kind_width = (
        max((cell_len(cells[column]) for rows in tables for cells in rows), default=0)
        for column in (0, 1)
    )
    lines = []
    for chapter, rows in zip(course.chapters, tables, strict=True):
        lines += ["", one_line(chapter.title)] if rows else []
        for name, kind, title in rows:
            cells = set_cell_size(name, id_width), set_cell_size(kind, kind_width), title
            lines.append("  ".join(("", *cells)).rstrip())
    return lines[1:]
