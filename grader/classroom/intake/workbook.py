"""The sheets of a workbook as tables of text."""

import datetime
import html
import io
import posixpath
import re
import zipfile
from bisect import bisect
from collections.abc import Iterator
from typing import Any, TypeAlias

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from grader.classroom.intake.archive import MAX_UNPACKED_BYTES, ZIP_FAULTS, open_zip
from grader.classroom.intake.headers import roles_of
from grader.classroom.intake.table import NumberCell, Table, check_size
from grader.errors import InputError, Notice
from grader.files import too_large
from grader.text import Message

# The first and the last cell of a range, each as row and column from 0.
_Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]

_FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
# A formula that no spreadsheet has yet worked out reads as an empty cell.
_UNWORKED = re.compile(_FILLED.pattern + rb"<f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>")


def read_workbook(data: bytes, file: str) -> list[Table]:
    try:
        formulas = dict(_unworked_formulas(data, file))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = []
        for sheet in book.sheets_metadata:
            name = file if len(book.sheet_names) == 1 else f"{file}[{sheet.name}]"
            if sheet.visible != SheetVisibleEnum.Visible:
                hidden = Notice(Message("intake.hidden-sheet"), name)
                tables.append(Table(name, (), (), notices=(hidden,)))
                continue
            tables.append(_table(name, *_sheet(book, sheet.name), formulas.get(sheet.name, {})))
    except (CalamineError, KeyError, *ZIP_FAULTS) as error:
        raise InputError(Notice(Message("intake.bad-workbook", cause=str(error)), file)) from error
    return tables


def _sheet(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[_Range]]:
    """With its merged cells, which an ods file does not give."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _table(
    name: str, sheet: CalamineSheet, merged: list[_Range], formulas: dict[tuple[int, int], str]
) -> Table:
    cells: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {
        line: [cell if type(cell) is str else _text(cell) for cell in row]
        for line, row in enumerate(cells, 1)
    }
    for (line, column), formula in formulas.items():
        row = rows.setdefault(line, [])
        row += [""] * (column - len(row))
        row[column - 1] = row[column - 1] or formula
    lines = sorted(line for line, row in rows.items() if "".join(row).strip())
    for (top, column), (bottom, _) in merged:
        shown = rows.get(top + 1, [])[column : column + 1]
        # A cell speaks for each row that it spans, unless it is a header two rows high.
        if shown and not roles_of(shown):
            for line in lines[bisect(lines, top + 1) : bisect(lines, bottom + 1)]:
                rows[line] += [""] * (column + 1 - len(rows[line]))
                rows[line][column] = shown[0]
    return Table(name, [rows[line] for line in lines], lines)


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        # A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
        return NumberCell(int(cell) if cell % 1 == 0 and abs(cell) < 2**53 else f"{cell:.15g}")
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


def _unworked_formulas(data: bytes, file: str) -> Iterator[tuple[str, dict[tuple[int, int], str]]]:
    """By sheet, then by row and column. On the way, refuses a workbook that is too large."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    archive = open_zip(data, file)
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large(file, MAX_UNPACKED_BYTES)
    if "xl/workbook.xml" not in archive.namelist():
        return
    links = _attributes(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {link["Id"]: posixpath.join("/xl", link["Target"]) for link in links}
    for sheet in _attributes(archive.read("xl/workbook.xml"), "sheet"):
        xml = archive.read(posixpath.normpath(targets[sheet["id"]])[1:])
        columns, last_row = set(), b"0"
        for cell in _FILLED.finditer(xml):
            columns.add(cell[1])
            last_row = cell[2]
        check_size(int(last_row), max(map(_column_number, columns), default=0), file)
        found = _UNWORKED.findall(xml) if b"<f>" in xml else []
        formulas = {
            (int(row), _column_number(column)): "=" + html.unescape(text.decode(errors="replace"))
            for column, row, text in found
        }
        yield sheet["name"], formulas


def _attributes(xml: bytes, tag: str) -> list[dict[str, str]]:
    elements = re.findall(rf"<(?:\w+:)?{tag}\s([^>]*)>", xml.decode(errors="replace"))
    pairs = (re.findall(r"""(\w+)=(["'])(.*?)\2""", element) for element in elements)
    return [{name: html.unescape(value) for name, _, value in found} for found in pairs]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
