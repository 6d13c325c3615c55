"""Rows whose cells are not where their header says: spilled answers and unclosed quotations."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from grader.classroom.intake.batch import Held, review
from grader.classroom.intake.headers import Role, roles_of
from grader.classroom.intake.table import Table
from grader.errors import Notice
from grader.text import Message

_SPILLED = review("spilled-row", Message("intake.held.spilled"))
STRAY_QUOTE = review("stray-quote", Message("intake.held.stray-quote"))
_OPENER = re.compile(r"[(\[{]")
_TAIL = re.compile(r"\s*(?:[^\s=]{1,12} ?= ?)?[-−]?[\d./]*\d\s*")


def unswallowed(table: Table, answers: Sequence[int], is_row: Callable[[list[str]], bool]) -> Table:
    """Two stray quotation marks make one cell of all the rows between them. This parts them."""
    if not table.delimiter or table.lines[-1] - table.lines[0] + 1 == len(table.rows) > 1:
        # Only the last row can span lines, as no line is missing before it.
        first = len(table.rows) - 1 if table.delimiter else len(table.rows)
    else:
        first = 0
    rows, lines, notices = list(table.rows[:first]), list(table.lines[:first]), list(table.notices)
    recovered: set[int] = set()
    for row, line in zip(table.rows[first:], table.lines[first:], strict=True):
        text = table.delimiter.join(row)
        cut = [piece.split(table.delimiter) for piece in text.splitlines()] if "\n" in text else []
        if not any(map(is_row, cut[1:])):
            rows.append(row)
            lines.append(line)
            continue
        notices.append(Notice(Message("intake.swallowed"), table.file, line))
        opened = next(index for index, cell in enumerate(row) if "\n" in cell)
        if opened <= max(answers):
            cut[0] += [""] * (max(answers) + 1 - len(cut[0]))
        for index in answers:
            # If the quotation was meant, the answers after it now stand in another row.
            if index == opened or (index > opened and not cut[0][index]):
                cut[0][index] = Held(cut[0][index], STRAY_QUOTE)
        recovered.update(range(line + 1, line + len(cut)))
        for offset, cells in enumerate(cut):
            if "".join(cells).strip():
                rows.append(cells)
                lines.append(line + offset)
    return replace(table, rows=rows, lines=lines, notices=notices, recovered=frozenset(recovered))


def unspilled(table: Table, headers: Sequence[str], answers: Sequence[int]) -> Table:
    """Joins what an unquoted delimiter cut apart, and holds every answer that it may have moved."""
    suspects: set[int] = set()
    tails: dict[int, int] = {}
    if table.delimiter:
        suspects = _overlong(table, headers, answers)
        tails = {
            place: index
            for place, index in _tails(table, headers, answers)
            if place not in suspects
        }
    for index in answers:
        cells = table.column(index)
        if _OPENER.search("".join(cells)):
            unclosed = {cell for cell in set(cells) if open_brackets(cell) > 0}
            suspects |= {
                place
                for place, cell in enumerate(cells if unclosed else ())
                if cell in unclosed and _closing(table.rows[place], index)
            }
    if not (suspects or tails):
        return table
    rows, notices = list(table.rows), list(table.notices)
    delimiter = table.delimiter or ","
    for place in sorted({*suspects, *tails}):
        row = list(rows[place])
        if place not in suspects:
            cut = slice(tails[place] - 1, tails[place] + 1)
            row[cut] = [delimiter.join(row[cut])]
        rows[place] = _mended(row, headers, answers, delimiter)
        message = Message("intake.spilled", delimiter=delimiter)
        notices.append(Notice(message, table.file, table.lines[place]))
    return replace(table, rows=rows, notices=notices)


def _headed(headers: Sequence[str]) -> int:
    return max(index for index, header in enumerate(headers, 1) if header.strip())


def _overlong(table: Table, headers: Sequence[str], answers: Sequence[int]) -> set[int]:
    width = _headed(headers)
    lengths = set(map(len, table.rows))
    if max(lengths) <= width:
        return set()
    # An empty cell too many may be a last answer left blank, unless every row ends with one.
    usual = max(len(headers), min(lengths))
    can_shift = min(answers) < width - 1
    return {
        place
        for place, row in enumerate(table.rows)
        if "".join(row[width:]).strip() or (can_shift and len(row) > usual)
    }


def _tails(
    table: Table, headers: Sequence[str], answers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """By row and column, the ends of answers that spilled into cells which were left empty."""
    # A program writes every cell of every row. Only a typist leaves the last ones out.
    is_typed = len({len(headers), *map(len, table.rows)}) > 1
    remarks = roles_of(headers).get(Role.NOTE, [])
    for index in (answer + 1 for answer in answers):
        if index in remarks or (is_typed and index in answers):
            pairs = zip(table.column(index - 1), table.column(index), strict=True)
            for place, (before, cell) in enumerate(pairs):
                is_spaced = cell[:1] == " " != cell[-1:] and before[:1] != " "
                if (is_spaced or index in remarks) and before.strip() and _TAIL.fullmatch(cell):
                    yield place, index


def open_brackets(cell: str) -> int:
    count = cell.count
    return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")


def _closing(row: Sequence[str], start: int) -> int:
    """The later cell that closes the brackets which this one leaves open, or 0."""
    if open_brackets(row[start]) <= 0:
        return 0
    depths = enumerate(accumulate(map(open_brackets, row[start:])), start)
    return next((index for index, depth in depths if depth <= 0), 0)


def _mended(
    row: list[str], headers: Sequence[str], answers: Sequence[int], delimiter: str
) -> list[str]:
    joined = []
    for index in sorted(answers):
        if index < len(row) and (end := _closing(row, index)):
            row[index : end + 1] = [delimiter.join(row[index : end + 1])]
            joined.append(index)
    width = _headed(headers)
    in_place = len(row) == len(headers) and not "".join(row[width:]).strip()
    if len(row) > width:
        # The surplus is shown with the last answer, so that whoever reviews it sees everything.
        last = max(answers)
        end = last + len(row) - width + 1
        row[last:end] = [delimiter.join(row[last:end]).rstrip(delimiter)]
    row += [""] * (width - len(row))
    for index in joined if in_place else answers:
        row[index] = Held(row[index], _SPILLED)
    return row
