"""The numbers of a spreadsheet, whose decimal mark and thousands separator depend on its locale."""

import re
from collections.abc import Iterable
from itertools import islice

from grader.catalog.arrays import why_not_a_number
from grader.catalog.names import excerpt
from grader.errors import ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.text import Message, Text

_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DOTTED_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_SPACED_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:[ \xa0\u202f'’]\d{3})+(?:[.,]\d+)?")
_GROUP_MARK = re.compile("[ \xa0\u202f'’]")
_LOCAL_MARKS = ", \xa0\u202f'’"


def read_cells(
    cells: list[str], delimiter: str, most_faults: int
) -> tuple[list[Q], list[tuple[int, Text]]]:
    """The numbers, or else the places of the first cells that are none, each with the cause."""
    distinct = dict.fromkeys(cells)
    numerals: Iterable[str] = distinct
    faults: dict[str, Text] = {}
    everything = "".join(distinct)
    if any(mark in everything for mark in _LOCAL_MARKS):
        readings = {cell: _readings(cell) for cell in distinct}
        mark = _decimal_mark(readings, delimiter, faults)
        numerals = (each.get(mark) or next(iter(each.values())) for each in readings.values())
    numbers: dict[str, Q] = {}
    for cell, numeral in zip(distinct, numerals, strict=True):
        try:
            numbers[cell] = read_number(numeral)
        except ReadError as error:
            blank = Message("catalog.file.blank-cell")
            faults[cell] = why_not_a_number(cell, error) if numeral.strip() else blank
            if len(faults) >= most_faults:
                break
    if faults:
        found = ((place, faults[cell]) for place, cell in enumerate(cells) if cell in faults)
        return [], list(islice(found, most_faults))
    return list(
        numbers.values() if len(numbers) == len(cells) else map(numbers.__getitem__, cells)
    ), []


def _readings(cell: str) -> dict[str, str]:
    """The plain numeral that a cell stands for, by the decimal mark that makes it one."""
    text = cell.strip()
    if _SPACED_THOUSANDS.fullmatch(text):
        text = _GROUP_MARK.sub("", text)
    readings = {}
    if _THOUSANDS.fullmatch(text) or ("," not in text and text.count(".") == 1):
        readings["."] = text.replace(",", "")
    if _DOTTED_THOUSANDS.fullmatch(text) or ("." not in text and text.count(",") == 1):
        readings[","] = text.replace(".", "").replace(",", ".")
    return readings or {"": text}


def _decimal_mark(
    readings: dict[str, dict[str, str]], delimiter: str, faults: dict[str, Text]
) -> str:
    """The cells that can be read only one way say how to read the likes of 1,200."""
    witnesses: dict[str, str] = {}
    for cell, by_mark in readings.items():
        if len(by_mark) == 1 and "" not in by_mark:
            witnesses.setdefault(next(iter(by_mark)), cell)
    if len(witnesses) > 1:
        first, second = witnesses.values()
        faults[second] = Message(
            "catalog.file.two-marks", text=excerpt(second), other=excerpt(first)
        )
    if witnesses:
        return next(iter(witnesses))
    doubtful = next((cell for cell in readings if len(readings[cell]) > 1 and "," in cell), None)
    if doubtful and delimiter != ";":
        faults[doubtful] = Message("catalog.data.comma", text=excerpt(doubtful))
    return "," if doubtful else "."
