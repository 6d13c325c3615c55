"""Delimited text, as people and spreadsheets save it, cut into rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import TypeAlias

# The line on which a row starts, counted from 1, and its cells as typed.
Row: TypeAlias = tuple[int, list[str]]

# A tie goes to the earlier one: commas are the likeliest to stand inside a cell.
DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Delimited:
    delimiter: str
    # Read lazily, once. Rows whose cells are all blank are left out.
    rows: Iterator[Row]


def split_rows(text: str) -> Delimited:
    """Finds the delimiter and cuts the text. A stray quotation mark spoils only its own line."""
    # Files that were joined end to end each bring their byte order mark.
    text = text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
    lines = io.StringIO(text, newline="").readlines()
    if lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0])):
        return Delimited(declared[1], _rows(lines, declared[1], 1))
    fits = {candidate: _fit(lines[: 5 * _SAMPLE_ROWS], candidate) for candidate in DELIMITERS}
    delimiter = max(fits, key=fits.__getitem__) if any(fits.values()) else ","
    return Delimited(delimiter, _rows(lines, delimiter, 0))


def _fit(lines: list[str], delimiter: str) -> int:
    """The true delimiter cuts the header and the rows under it, in one long unbroken run."""
    rows = islice(_rows(lines, delimiter, 0), _SAMPLE_ROWS)
    is_cut = (len(cells) > 1 and not _cuts_a_quotation(cells) for _, cells in rows)
    return sum(len(list(run)) ** 2 for cut, run in groupby(is_cut) if cut)


def _cuts_a_quotation(cells: list[str]) -> bool:
    return sum(cell.count('"') % 2 for cell in cells) > 1


def _rows(lines: list[str], delimiter: str, start: int) -> Iterator[Row]:
    padded = any(f'{delimiter} "' in line for line in lines[:_SAMPLE_ROWS])
    while start < len(lines):
        first = start
        rest = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=padded, strict=True)
        try:
            for cells in reader:
                if "".join(cells).strip():
                    yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            line = lines[start].rstrip("\r\n")
            start += 1
            unclosed = line.count('"') % 2
            yield start, line.split(delimiter) if unclosed else _loosely(line, delimiter)


def _loosely(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter))
