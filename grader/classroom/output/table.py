"""The rows and totals as aligned text, and a summary of the run."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from rich.cells import cell_len, set_cell_size

from grader.classroom.output.rows import laid_out
from grader.classroom.results import Mark, Results, Total
from grader.points import points_text
from grader.questions.verdict import Status
from grader.text import Message, Text, join
from grader.typeset.plain import harmless, plain

_WIDEST_CELL = 32
_GAP = "  "
_INDENT = "    "


def table_rows(
    results: Results,
    language: str,
    width: int | None = None,
    paint: Callable[[str, Status], str] = lambda text, status: text,
) -> Iterator[str]:
    """Given a width, feedback that does not fit beside its row goes under it."""
    heads = plain(Message("grading.table.rows"), language).split(", ")
    words = {status: plain(status_word(status), language) for status in Status}
    points = {mark: _out_of(points_text(mark.points), mark) for mark in results.marks}
    columns = (
        results.students,
        (exercise for exercise, _ in results.parts),
        (part for _, part in results.parts),
        (row.answer for row in results.rows),
        (words[mark.verdict.status] for mark in results.marks),
        points.values(),
    )
    sizes = [_size([head, *cells]) for head, cells in zip(heads, columns, strict=False)]
    # An id or a number is never cut short.
    sizes[3] = min(sizes[3], _WIDEST_CELL)
    used = sum(sizes) + len(_GAP) * len(sizes)

    @cache
    def placed(feedback: str) -> str:
        line = " ".join(feedback.split())
        if width is None or used + cell_len(line) <= width:
            return line
        # Wrapping counts letters, and a Korean letter takes two cells.
        letters = max(20, (width - len(_INDENT)) * len(line) // max(cell_len(line), 1) - 2)
        return "".join(f"\n{_INDENT}{piece}" for piece in textwrap.wrap(line, letters))

    def around(mark: Mark) -> tuple[str, str]:
        status = mark.verdict.status
        before = _fitted(mark.task.exercise.id, sizes[1]) + _fitted(mark.part, sizes[2])
        after = paint(_fitted(words[status], sizes[4]), status) + _fitted(points[mark], sizes[5])
        feedback = placed(plain(mark.feedback, language))
        return before, (after if feedback[:1].strip() else after.rstrip()) + feedback + "\n"

    yield "".join(map(_fitted, heads, sizes)) + placed(heads[-1]) + "\n"
    yield from laid_out(
        results, lambda id: _fitted(id, sizes[0]), lambda text: _fitted(text, sizes[3]), around
    )
    yield "\n" + "".join(_totals(results, language))


def status_word(status: Status) -> Text:
    return Message(f"grading.status.{status.value}")


def _totals(results: Results, language: str) -> Iterator[str]:
    rows = [plain(Message("grading.table.totals"), language).split(", ")]
    rows += [
        [total.student.label, plain(_total(total), language)] for total in results.totals.values()
    ]
    size = _size(row[0] for row in rows)
    return (f"{_fitted(student, size)}{total}\n" for student, total in rows)


def _total(total: Total) -> Text:
    points = f"{points_text(total.points)}/{points_text(total.max_points)}"
    if total.missing:
        return Message("grading.table.missing")
    if total.complete:
        return points
    return Message("grading.table.incomplete", points=points, open=total.held + total.ungraded)


def _out_of(points: str, mark: Mark) -> str:
    return f"{points or '?'}/{points_text(mark.max_points)}"


def _one_line(text: str) -> str:
    return text if text.isprintable() else harmless(text).replace("\n", " ⏎ ")


def _size(cells: Iterable[str]) -> int:
    return max(len(cell) if cell.isascii() else cell_len(cell) for cell in map(_one_line, cells))


def _fitted(text: str, size: int) -> str:
    text = _one_line(text)
    cells = len(text) if text.isascii() else cell_len(text)
    if cells > size:
        return set_cell_size(text[:size], size - 1) + "…" + _GAP
    return text + " " * (size - cells) + _GAP


def summary(results: Results) -> Iterator[Text]:
    counts: Counter[Status] = Counter()
    for mark, rows in results.marks.items():
        counts[mark.verdict.status] += rows
    tally = (
        Message("grading.summary.tally", status=status_word(status), count=f"{counts[status]:,}")
        for status in Status
        if counts[status]
    )
    students = len({row.student for row in results.rows})
    yield Message(
        "grading.summary.graded",
        rows=f"{len(results.rows):,}",
        students=f"{students:,}",
        tally=join(tally, ", "),
    )
    if counts[Status.REVIEW]:
        yield Message("grading.summary.held")
