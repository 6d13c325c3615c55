"""An exercise's `data_file`: a CSV as people save it, with a row for each observation."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path, PureWindowsPath
from typing import Any

from grader.catalog.arrays import MAX_FAULTS
from grader.catalog.delimited import Row, split_rows
from grader.catalog.folders import within
from grader.catalog.marks import read_cells
from grader.catalog.names import excerpt, nearest
from grader.errors import InputError, Notice
from grader.files import MEGABYTE, read_text
from grader.text import Message, join

MAX_BYTES = 100 * MEGABYTE

_NUMERIC = re.compile(r"\s*[-−+]?[\d.,][\d.,/\s'’]*(?:[eE][-−+]?\d+)?\s*")
_MISSING = re.compile(r"\s*(?:n/?a|nan|null|none|-+|\?|\.|#\S+|[-−+<>]?[\d.]\S*)\s*", re.IGNORECASE)
_SPOILED = re.compile(r"\s*[-−]?\d+(?:[.,]\d\S*)?\s*")


@dataclass
class DataFile:
    name: str
    values: list[Any] = field(default_factory=list)
    lines: "array[int]" = field(default_factory=lambda: array("L"))
    warnings: list[Notice] = field(default_factory=list)


def locate(name: str, folder: Path, root: Path) -> Path:
    """The file's path, which no `..` or symbolic link may lead out of the course folder."""
    path = within(folder, name)
    try:
        inside = not PureWindowsPath(name).anchor and path.resolve().is_relative_to(root.resolve())
        exists = inside and path.exists()
    except (OSError, RuntimeError, ValueError):
        inside, exists = True, False
    if not inside:
        raise InputError(Notice(Message("catalog.file.outside", name=excerpt(name))))
    if not exists:
        close = nearest(name, (other.name for other in folder.iterdir() if other.suffix != ".yaml"))
        advice = close and Message("catalog.did-you-mean", name=close)
        missing = Message("catalog.file.missing", name=excerpt(name))
        raise InputError(Notice(join((missing, advice), "; ")))
    return path


def read_data_file(path: Path, takes_rows: bool) -> DataFile:
    """`takes_rows` says whether the model's observations are usually rows of several numbers."""
    text = read_text(path, MAX_BYTES)
    table = split_rows(text)
    found = DataFile(str(path))
    rows = table.rows
    if "# " in text:
        rows = (row for row in rows if not row[1][0].startswith("# "))
    above, first = _top(rows, found)
    header = above[-1][1] if above else []
    rows = chain([first], rows)
    if table.delimiter == "," and len(header) == 1 and not takes_rows and "," in text:
        # Under one heading, a comma can only be part of the number.
        rows = ((line, [",".join(cells).rstrip(", ")]) for line, cells in rows)
    elif takes_rows and len(first[1]) == 1:
        rows, header = ((line, " ".join(cells).split()) for line, cells in rows), []
    first = next(rows)
    if not above:
        _doubt_header(first, found)
    kept = _kept_columns(header, first[1])
    cells, faults = _cells(chain([first], rows), kept, found)
    headings = [name.strip() for name, keep in zip(header, kept, strict=False) if keep]
    width = sum(kept)
    if width > 1 and len(headings) == width:
        columns = [cells[place::width] for place in range(width)]
        columns = _data_columns(headings, columns, takes_rows, Notice("", found.name, above[-1][0]))
        cells, width = list(chain.from_iterable(zip(*columns, strict=True))), len(columns)
    numbers, unread = read_cells(cells, table.delimiter, MAX_FAULTS)
    faults += [Notice(why, found.name, found.lines[place // width]) for place, why in unread]
    if faults:
        raise InputError(sorted(faults, key=lambda fault: fault.line or 0)[:MAX_FAULTS])
    found.values = numbers if width == 1 else list(zip(*[iter(numbers)] * width, strict=True))
    return found


def _top(rows: Iterator[Row], found: DataFile) -> tuple[list[Row], Row]:
    """The titles and the header, and the first observation. A mistyped one is not a heading."""
    above: list[Row] = []
    for row in rows:
        cells = _filled(row[1])
        if all(map(_NUMERIC.fullmatch, cells)):
            return above, row
        if above and _continues_a_table(above[-1], row):
            return above, row
        if all(_MISSING.fullmatch(cell) for cell in cells) and (above or len(cells) > 1):
            return above, row
        if not above and _SPOILED.fullmatch(cells[0]):
            return above, row
        above.append(row)
    raise InputError(Notice(Message("catalog.file.empty"), found.name))


def _continues_a_table(previous: Row, row: Row) -> bool:
    """Whether the row before this one was already the header."""
    headings, cells = _filled(previous[1]), _filled(row[1])
    if len(cells) > 1:
        has_value = any(_NUMERIC.fullmatch(cell) or _MISSING.fullmatch(cell) for cell in cells)
        unnamed = not previous[1][0].strip()
        return has_value and len(headings) + unnamed >= len(cells)
    is_one_word = len(headings) == 1 and len(headings[0].split()) == 1
    return is_one_word and previous[0] + 1 == row[0]


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _doubt_header(first: Row, found: DataFile) -> None:
    line, cells = first
    numbers = [cell.strip() for cell in _filled(cells)]
    # pandas heads unnamed columns 0, 1, 2.
    if len(numbers) > 1 and numbers == [str(place) for place in range(len(numbers))]:
        raise InputError(Notice(Message("catalog.file.numbered-header"), found.name, line))
    found.warnings.append(Notice(Message("catalog.file.no-header"), found.name, line))


def _kept_columns(header: list[str], first: list[str]) -> list[bool]:
    """Not empty margins, nor the unnamed row numbers that R and pandas write first."""
    has_row_numbers = len(header) == len(first) == 2 and not header[0].strip()
    if len(_filled(header)) <= 1 < len(_filled(first)) - has_row_numbers or not header:
        # What stands above the numbers is at most a title.
        header = first
    kept = [bool(heading.strip()) for heading in header]
    for place, cell in enumerate(first[: len(kept)]):
        kept[place] |= bool(cell.strip()) and not (place == 0 and cell.strip() in ("0", "1"))
    return kept


def _data_columns(
    headings: list[str], columns: list[list[str]], takes_rows: bool, header: Notice
) -> list[list[str]]:
    """Names and notes beside a single column of numbers are left out. In a row, any may matter."""
    filled = [pair for pair in zip(headings, columns, strict=True) if any(map(str.strip, pair[1]))]
    numeric = [pair for pair in filled if any(map(_NUMERIC.fullmatch, pair[1]))]
    if len(numeric) < len(filled) and (takes_rows or len(numeric) != 1):
        name = next(pair[0] for pair in filled if pair not in numeric)
        message = Message("catalog.file.text-column", name=excerpt(name))
        raise InputError(replace(header, message=message))
    names = [name.casefold() for name, _ in numeric]
    if "y" in names[:-1] and "z" not in names:
        raise InputError(replace(header, message=Message("catalog.file.y-last")))
    return [column for _, column in numeric] or columns


def _cells(
    rows: Iterator[Row], kept: list[bool], found: DataFile
) -> tuple[list[str], list[Notice]]:
    """The cells of the kept columns, row after row, and the rows that do not fit them."""
    places = [place for place, keep in enumerate(kept) if keep]
    whole_width = len(kept) if all(kept) else None
    flat: list[str] = []
    faults = []
    for line, cells in rows:
        if len(cells) != whole_width:
            if len(cells) <= places[-1] or _filled(cells[places[-1] + 1 :]):
                count = len(_filled(cells[places[0] :]))
                message = Message("catalog.data.ragged", count=count, expected=len(places))
                faults.append(Notice(message, found.name, line))
                if len(faults) == MAX_FAULTS:
                    break
                continue
            cells = [cells[place] for place in places]
        flat += cells
        found.lines.append(line)
    return flat, faults
