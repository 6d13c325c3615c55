"""An exercise's `data_file`: a CSV as people save it, with a row for each observation."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path, PureWindowsPath
from typing import Any

from grader.catalog.arrays import why_not_a_number
from grader.catalog.delimited import Row, split_rows
from grader.catalog.names import excerpt, nearest
from grader.catalog.yamltext import MEGABYTE, read_text
from grader.errors import InputError, Notice, ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.text import Message, Text, join

MAX_BYTES = 100 * MEGABYTE
MAX_FAULTS = 10

_REMEMBERED = 50_000
_NUMERIC = re.compile(r"\s*[-−+]?[\d.,][\d.,/\s'’]*(?:[eE][-−+]?\d+)?\s*")
_MISSING = re.compile(r"\s*(?:n/?a|nan|null|none|-+|\?|\.|#\S+|[-−+<>]?[\d.]\S*)\s*", re.IGNORECASE)
_SPOILED = re.compile(r"\s*[-−]?\d+(?:[.,]\d\S*)?\s*")
_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DOTTED_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_SPACED_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:[ \xa0\u202f'’]\d{3})+(?:[.,]\d+)?")
_GROUP_MARK = re.compile("[ \xa0\u202f'’]")


@dataclass
class DataFile:
    name: str
    values: list[Any] = field(default_factory=list)
    lines: "array[int]" = field(default_factory=lambda: array("L"))
    warnings: list[Notice] = field(default_factory=list)


def locate(name: str, folder: Path, root: Path) -> Path:
    """The file's path, which no `..` or symbolic link may lead out of the course folder."""
    typed = PureWindowsPath(name)
    path = folder.joinpath(*typed.parts)
    try:
        inside = not typed.anchor and path.resolve().is_relative_to(root.resolve())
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
    table = split_rows(read_text(path, MAX_BYTES))
    found = DataFile(str(path))
    rows = (row for row in table.rows if not row[1][0].startswith("# "))
    above, first = _top(rows, found)
    header = above[-1][1] if above else []
    rows = chain([first], rows)
    delimiter = table.delimiter
    if delimiter == "," and len(header) == 1 and not takes_rows:
        # Under one heading, a comma can only be part of the number.
        rows = ((line, [",".join(cells).rstrip(", ")]) for line, cells in rows)
    elif takes_rows and len(first[1]) == 1:
        rows, header = ((line, " ".join(cells).split()) for line, cells in rows), []
    first = next(rows)
    if not above:
        _doubt_header(first, found)
    _Columns(found, _kept_columns(header, first[1]), delimiter).read(chain([first], rows))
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
        has_number = any(map(_NUMERIC.fullmatch, cells))
        return has_number and len(previous[1]) == len(row[1]) and len(headings) >= len(cells) - 1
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


class _Columns:
    def __init__(self, found: DataFile, kept: list[bool], delimiter: str) -> None:
        self.found = found
        self.kept = kept
        self.places = [place for place, keep in enumerate(kept) if keep]
        self.delimiter = delimiter
        self.faults: list[Notice] = []
        self.numbers: dict[str, Q] = {}
        # For "." and ",", the first cell in which it can only be the decimal mark.
        self.marks: dict[str, tuple[int, str]] = {}
        # The places of values with a cell such as 1,234, which waits for the rest of the file.
        self.doubtful: list[tuple[int, list[str]]] = []

    def read(self, rows: Iterator[Row]) -> None:
        values, lines, width, plain = (
            self.found.values,
            self.found.lines,
            len(self.kept),
            all(self.kept),
        )
        for line, cells in rows:
            try:
                if not plain or len(cells) != width:
                    cells = self._trimmed(cells)
                if len(cells) == 1:
                    values.append(self._number(cells[0], line, cells))
                else:
                    values.append(tuple(self._number(cell, line, cells) for cell in cells))
                lines.append(line)
            except ReadError as error:
                self._fault(error.message, line)
        self._settle()
        if self.faults:
            raise InputError(self.faults)

    def _fault(self, message: Text, line: int) -> None:
        self.faults.append(Notice(message, self.found.name, line))
        if len(self.faults) == MAX_FAULTS:
            raise InputError(self.faults)

    def _trimmed(self, cells: list[str]) -> list[str]:
        if len(cells) <= self.places[-1] or _filled(cells[self.places[-1] + 1 :]):
            count = len(_filled(cells[self.places[0] :]))
            message = Message("catalog.data.ragged", count=count, expected=len(self.places))
            raise ReadError("ragged", message)
        return [cells[place] for place in self.places]

    def _number(self, cell: str, line: int, cells: list[str]) -> Q:
        value = self.numbers.get(cell)
        if value is not None:
            return value
        text = cell.strip()
        if "," in text or text[-4:-3] in ". \xa0\u202f'’":
            if _SPACED_THOUSANDS.fullmatch(text):
                text = _GROUP_MARK.sub("", text)
            readings = _readings(text)
            if len(readings) > 1:
                # In a file with commas between its cells, a point is a decimal point.
                if "," in text or self.delimiter != ",":
                    if not self.doubtful or self.doubtful[-1][1] is not cells:
                        self.doubtful.append((len(self.found.values), cells))
                    return _read(readings["."], cell)
                readings = {"": readings["."]}
            ((mark, text),) = readings.items()
            self.marks.setdefault(mark, (line, cell))
        elif "." in text and "." not in self.marks:
            self.marks["."] = line, cell
        value = _read(text, cell)
        if len(self.numbers) < _REMEMBERED:
            self.numbers[cell] = value
        return value

    def _settle(self) -> None:
        """The cells that can be read only one way say how to read the others."""
        marks = {mark: seen for mark, seen in self.marks.items() if mark}
        if len(marks) > 1:
            (_, other), (line, cell) = sorted(marks.values())
            message = Message("catalog.file.two-marks", text=excerpt(cell), other=excerpt(other))
            self._fault(message, line)
        if self.faults or "." in marks:
            return
        for place, cells in self.doubtful if not marks else ():
            if cell := next((cell for cell in cells if "," in cell), ""):
                if self.delimiter == ";":
                    marks[","] = 0, cell
                    break
                message = Message("catalog.data.comma", text=excerpt(cell))
                raise InputError(Notice(message, self.found.name, self.found.lines[place]))
        for place, cells in self.doubtful if "," in marks else ():
            texts = [_GROUP_MARK.sub("", cell.strip()) for cell in cells]
            row = tuple(_read(_readings(text).get(",", text), text) for text in texts)
            self.found.values[place] = row if len(row) > 1 else row[0]


def _readings(text: str) -> dict[str, str]:
    """The plain numeral that a cell stands for, by the decimal mark that makes it one."""
    if "," not in text and "." not in text:
        return {"": text}
    readings = {}
    if _THOUSANDS.fullmatch(text) or ("," not in text and text.count(".") == 1):
        readings["."] = text.replace(",", "")
    if _DOTTED_THOUSANDS.fullmatch(text) or ("." not in text and text.count(",") == 1):
        readings[","] = text.replace(".", "").replace(",", ".")
    return readings or {"": text}


def _read(text: str, cell: str) -> Q:
    try:
        return read_number(text)
    except ReadError as error:
        if not text:
            raise ReadError("blank", Message("catalog.file.blank-cell")) from error
        raise ReadError(error.reason, why_not_a_number(cell, error)) from error
