"""A matrix as typed text, and as the texts of a grid's cells. The grader alone reads them."""

import re

_ROW_BREAK = re.compile(r"\]\s*,?\s*\[|[;\n]")
_WHOLE = re.compile(r"^\s*\[|[,;]|\\begin")


def joined(cells: list[str], columns: int) -> str:
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def split(text: str, rows: int, columns: int) -> list[str] | None:
    """The cells of `[[a, b], [c, d]]`, `a b; c d` or a spreadsheet's copy, if it has this shape."""
    cells: list[str] = []
    lines = [line for line in _ROW_BREAK.split(text.strip()) if line.strip("[] \r")]
    for line in lines:
        bare = line.strip("[] \r")
        separator = next((mark for mark in "\t," if mark in bare), None)
        row = [cell.strip() for cell in bare.split(separator)]
        if len(row) != columns or not all(map(_is_entry, row)):
            return None
        cells += row
    return cells if len(lines) == rows else None


def _is_entry(text: str) -> bool:
    return not re.search(r"[][,]", text) and text.count("(") == text.count(")")


def is_whole(text: str) -> bool:
    """Whether what is in one cell is more than one entry."""
    return bool(_WHOLE.search(text))
