"""CSV in which whatever someone typed stays text."""

import re
from collections.abc import Iterable

from grader.typeset.plain import harmless

# Korean Excel reads UTF-8 only after a byte order mark.
MARK = "\ufeff"
# A negative number is the one thing with such a start that no spreadsheet works out.
_FORMULA = r"\s*[=+\-@＝＋－＠](?<!^-)|-(?!\d+(\.\d+)?$)"
_WORKED_OUT = re.compile(_FORMULA)
# Opened in a spreadsheet, these would become dates or times.
_CONVERTED = re.compile(_FORMULA + r"|\s*\d+ ?[-/:] ?\d+([-/:]\d+)?\s*$")


def cell(text: str, for_excel: bool = False) -> str:
    text = harmless(text)
    if (_CONVERTED if for_excel else _WORKED_OUT).match(text):
        text = "'" + text
    if "," in text or '"' in text or "\n" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    return (MARK + "".join(",".join(map(cell, row)) + "\r\n" for row in rows)).encode()
