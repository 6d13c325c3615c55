"""The numbers of a spreadsheet, whose decimal mark and thousands separator depend on its locale."""

import re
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
_SAMPLE = 100_000
_LOCAL_MARKS = ", \xa0\u202f'’"


def read_cells(
    cells: list[str], delimiter: str, most_faults: int
) -> tuple[list[Q], list[tuple[int, Text]]]:
    """The numbers, or else the places of the first cells that are none, each with the cause."""
    # Looking a cell up costs a third of reading it, which pays only where cells repeat.
    repeats = 2 * len(set(cells[:_SAMPLE])) < len(cells[:_SAMPLE])
    distinct = numerals = list(dict.fromkeys(cells)) if repeats else cells
    faults: dict[str, Text] = {}
    everything = "".join(distinct)
    if any(mark in everything for mark in _LOCAL_MARKS):
        mark = _decimal_mark(distinct, delimiter, faults)
        numerals = [
            each.get(mark) or next(iter(each.values())) for each in map(_readings, distinct)
        ]
    numbers: list[Q] = []
    for numeral in numerals:
        try:
            numbers.append(read_number(numeral))
        except ReadError as error:
            cell, blank = distinct[len(numbers)], Message("catalog.file.blank-cell")
            faults[cell] = why_not_a_number(cell, error) if numeral.strip() else blank
            numbers.append(Q(0))
            if len(faults) >= most_faults:
                break
    if faults:
        found = ((place, faults[cell]) for place, cell in enumerate(cells) if cell in faults)
        return [], list(islice(found, most_faults))
    if repeats:
        numbers = list(map(dict(zip(distinct, numbers, strict=True)).__getitem__, cells))
    return numbers, []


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


def _decimal_mark(cells: list[str], delimiter: str, faults: dict[str, Text]) -> str:
    """The cells that can be read only one way say how to read the likes of 1,200."""
    witnesses: dict[str, str] = {}
    doubtful = ""
    for cell in cells:
        mark, *others = _readings(cell)
        if others and "," in cell:
            doubtful = doubtful or cell
        elif mark and not others:
            witnesses.setdefault(mark, cell)
    if len(witnesses) > 1:
        first, second = witnesses.values()
        faults[second] = Message(
            "catalog.file.two-marks", text=excerpt(second), other=excerpt(first)
        )
    if witnesses:
        return next(iter(witnesses))
    if doubtful and delimiter != ";":
        faults[doubtful] = Message("catalog.data.comma", text=excerpt(doubtful))
    return "," if doubtful else "."
