"""Text for a terminal of a given width: prose wrapped, displayed mathematics stacked."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from rich.cells import cell_len, chop_cells

from grader.text import Text
from grader.typeset.breaking import broken, relation_column
from grader.typeset.latex import parse
from grader.typeset.linear import one_line
from grader.typeset.prose import Block, Style, blocks
from grader.typeset.tree import Kind, kind_of

StyledLine: TypeAlias = list[tuple[str, Style]]

_NARROWEST = 12
_DISPLAY_INDENT = 2
# Holds a short formula together while its line is wrapped. `harmless` text never has one.
_TIE = "\0"
_LOOSE_SPACE = re.compile(r"(?<=,) | (?=[-+−=≈<>≤≥⇒])")


def lines(text: Text, language: str, width: int, ascii: bool = False) -> list[str]:
    return ["".join(w for w, _ in line) for line in styled_lines(text, language, width, ascii)]


def styled_lines(text: Text, language: str, width: int, ascii: bool = False) -> list[StyledLine]:
    """The same lines as runs of words, each `bold`, `code` or neither."""
    width = max(width, _NARROWEST)
    found: list[StyledLine] = []
    after_tall = False
    for part in blocks(text, language):
        new: list[StyledLine]
        if formula := part.displayed:
            # A formula that stands alone, such as a preview, has nothing to be set in from.
            indent = 0 if formula == text else _DISPLAY_INDENT
            shown = block(formula.latex, width - indent, ascii)
            new = [[(" " * indent + line, "")] if line else [] for line in shown]
        else:
            new = list(_wrapped(part, width, ascii))
        tall = bool(formula) and len(new) > 1
        if found and (part.apart or tall or after_tall):
            found.append([])
        found += new
        after_tall = tall
    return found


def block(latex: str, width: int, ascii: bool = False) -> list[str]:
    return list(_block(latex, width, ascii))


@lru_cache(maxsize=512)
def _block(latex: str, width: int, ascii: bool) -> tuple[str, ...]:
    found: list[str] = []
    after_tall = False
    column = 0
    for row in parse(latex).lines:
        continues = kind_of(row[0]) is Kind.RELATION
        column = column if continues else relation_column(row, width, ascii)
        for box in broken(row, width, ascii, column if continues else 0):
            if found and (after_tall or box.height > 1):
                found.append("")
            found += (line.rstrip() for line in box.lines)
            after_tall = box.height > 1
    return tuple(found)


def _words(part: Block, room: int, ascii: bool) -> Iterator[StyledLine]:
    """What may not be cut, each with the spaces that follow it. Korean breaks only at spaces."""
    word: StyledLine = []
    for content, style in part.runs:
        if isinstance(content, str):
            shown = content
        else:
            shown = one_line(content.latex, ascii)
            terms = [shown] if cell_len(shown) <= room // 2 else _LOOSE_SPACE.split(shown)
            shown = " ".join(
                term.replace(" ", _TIE) if cell_len(term) <= room // 2 else term for term in terms
            )
        for piece in re.findall(r"[^ ]+ *| +", shown):
            word.append((piece.replace(_TIE, " "), style))
            if piece.endswith(" "):
                yield word
                word = []
    if word:
        yield word


def _wrapped(part: Block, width: int, ascii: bool) -> Iterator[StyledLine]:
    marker = "•" if part.marker == "-" and not ascii else part.marker
    lead = f"{marker} " if marker else ""
    room = width - len(lead)
    line: StyledLine = []
    used = 0
    for word in _words(part, room, ascii):
        needed = cell_len("".join(piece for piece, _ in word).rstrip())
        cuts = [word] if needed <= room else _chopped(word, room)
        for cut in cuts:
            joined = "".join(piece for piece, _ in cut)
            if line and used + cell_len(joined.rstrip()) > room:
                yield _finished(lead, line)
                lead, line, used = " " * len(lead), [], 0
            line += cut
            used += cell_len(joined)
    yield _finished(lead, line)


def _chopped(word: StyledLine, room: int) -> list[StyledLine]:
    return [[(cut, style)] for piece, style in word for cut in chop_cells(piece, room)]


def _finished(lead: str, line: StyledLine) -> StyledLine:
    while line and not line[-1][0].strip():
        line.pop()
    if line:
        line[-1] = (line[-1][0].rstrip(), line[-1][1])
    return [(lead, ""), *line] if lead else line
