"""A table of text, whatever kind of file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.errors import Notice

# A table is a full rectangle, so one stray cell far away could otherwise take all memory.
MAX_CELLS = 20_000_000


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

    def column(self, index: int, start: int) -> list[str]:
        """The cells of one column from row `start` on."""
        return [row[index] if index < len(row) else "" for row in self.rows[start:]]
