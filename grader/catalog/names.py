"""Names as people type them: in another case, or nearly right."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from grader.text import Message, Text

# So alike that one name is surely a slip for the other.
NEARLY = 0.8

_SEPARATORS = re.compile(r"[\s_-]+")
_LONGEST_QUOTATION = 60
_LONGEST_LIST = 24


def fold(name: str) -> str:
    """`Data File`, `data-file` and `data_file` are one name, in full-width letters too."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())


def match(typed: str, names: Iterable[str]) -> str | None:
    """The valid name that was meant, when only case and separators differ."""
    valid = list(names)
    if typed in valid:
        return typed
    alike = [name for name in valid if fold(name) == fold(typed)]
    return alike[0] if len(alike) == 1 else None


def nearest(typed: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    by_fold = {fold(name): name for name in names}
    close = get_close_matches(fold(excerpt(typed)), by_fold, 1, likeness)
    return by_fold[close[0]] if close else None


def suggestion(typed: str, names: Iterable[str]) -> Text:
    """A sentence that gives the nearest valid name, else all of them if they are few."""
    valid = list(names)
    if close := nearest(typed, valid):
        return Message("catalog.did-you-mean", name=close)
    if 0 < len(valid) <= _LONGEST_LIST:
        return Message("catalog.choose-from", names=", ".join(valid))
    return ""


def excerpt(typed: str) -> str:
    """Typed text, short enough to quote in a one-line message."""
    line = " ".join(typed[: 4 * _LONGEST_QUOTATION].split())
    return line if len(line) <= _LONGEST_QUOTATION else line[: _LONGEST_QUOTATION - 1] + "…"
