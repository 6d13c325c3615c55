"""A table of text, whatever kind of file it came from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from grader.errors import InputError, Notice
from grader.text import Message

# A table is a full rectangle, so one stray cell far away could otherwise take all memory.
MAX_CELLS = 20_000_000
_GUARDED = re.compile(r"'\s*[=+\-@\d][^']*$")


class NumberCell(str):
    """A cell that a workbook stores as a number, so zeros at either end of it may be lost."""

    __slots__ = ()


class Pieces(str):
    """A cell whose file already says where one piece ends: by part, or blank after blank."""

    pieces: Mapping[str, str] | tuple[str, ...]

    def __new__(cls, text: str, pieces: Mapping[str, str] | tuple[str, ...]) -> "Pieces":
        cell = super().__new__(cls, text)
        cell.pieces = pieces
        return cell

    @classmethod
    def of_parts(cls, parts: Mapping[str, str]) -> "Pieces":
        return cls(", ".join(f"{part}={text}" for part, text in parts.items() if text), parts)


@dataclass(frozen=True)
class Table:
    file: str
    # Empty rows are left out, and rows may differ in length.
    rows: Sequence[Sequence[str]]
    # The line, or the row of the sheet, on which each row starts.
    lines: Sequence[int]
    # What parts the cells of a text file. Only there can an answer spill into the next cell.
    delimiter: str = ""
    notices: Sequence[Notice] = ()
    # The lines of rows that were found inside another row's quotation.
    recovered: frozenset[int] = frozenset()

    def column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]

    def body(self, start: int) -> "Table":
        """The rows from `start` on, less any copy of the header that stands just above them."""
        rows, lines = self.rows[start:], self.lines[start:]
        if start and (header := self.rows[start - 1]) in rows:
            kept = [row != header for row in rows]
            rows, lines = list(compress(rows, kept)), list(compress(lines, kept))
        return replace(self, rows=rows, lines=lines, notices=())


def check_size(rows: int, columns: int, file: str) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(Notice(Message("intake.too-many-cells", limit=f"{MAX_CELLS:,}"), file))


def unguarded(cell: str) -> str:
    """The cell without the `'` or `="..."` that keeps a spreadsheet from working it out."""
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if _GUARDED.match(cell) else cell
