"""The little markup that wording may hold: paragraphs, bullets, bold and code.

Only templates and authors' text hold markup. A plain `str` is whatever someone typed, so
`mu**2 * x**2` and `- 3` stay as they are.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from grader.text import Authored, Joined, Message, Span, Tex, Text, spans
from grader.typeset.controls import harmless

Style: TypeAlias = Literal["", "bold", "code"]

# Stands for mathematics or typed text while markup is read. `harmless` text never holds it.
_HELD = "\0"
_DISPLAYED = "\1"
_STYLED = re.compile(
    r"`(?P<code>[^`\n]+)`|(?<![\w*)])\*\*(?=\S)(?P<bold>[^\n]+?)(?<=\S)\*\*(?![0-9])"
)
_ITEM = re.compile(r" *(-|\d{1,2}\.) +")
_SOFT_BREAK = re.compile(r"(?<=\S)[ \t]*\n(?![ \t]*(?:\n|- |\d{1,2}\. ))[ \t]*")


class Run(NamedTuple):
    content: Span
    style: Style = ""


class Block(NamedTuple):
    """A line of prose before it is wrapped, or one displayed formula."""

    runs: tuple[Run, ...]
    # `-` or `1.` for an item of a list.
    marker: str
    # A blank line stands before it.
    apart: bool

    @property
    def displayed(self) -> Tex | None:
        content = self.runs[0].content
        return content if isinstance(content, Tex) and content.display else None


class _Typed(str):
    __slots__ = ()


def _marked(text: Text, language: str) -> Text:
    """The same text, with typed strings told apart and authors' wrapped lines joined."""
    if isinstance(text, str):
        return _Typed(text)
    if isinstance(text, Authored):
        return Authored.of(_SOFT_BREAK.sub(" ", text.wording(language).replace("\r\n", "\n")))
    if isinstance(text, Joined):
        return Joined(tuple(_marked(piece, language) for piece in text.pieces), text.separator)
    if isinstance(text, Message):
        arguments = {
            name: value if isinstance(value, int) else _marked(value, language)
            for name, value in text.arguments.items()
        }
        return Message(text.code, **arguments)
    return text


def blocks(text: Text, language: str) -> list[Block]:
    held: list[Span] = []
    wording = ""
    for span in spans(_marked(text, language), language):
        if isinstance(span, Tex):
            held.append(span)
            wording += _DISPLAYED if span.display else _HELD
        elif isinstance(span, _Typed):
            lines = harmless(span).split("\n")
            held += filter(None, lines)
            wording += "\n".join(_HELD if line else "" for line in lines)
        else:
            wording += harmless(span)
    return list(_blocks(wording, iter(held)))


def _blocks(wording: str, held: Iterator[Span]) -> Iterator[Block]:
    apart = started = False
    for line in wording.split("\n"):
        apart = apart or (started and not line.strip())
        item = _ITEM.match(line)
        marker = item[1] if item else ""
        for piece in re.split(f"({_DISPLAYED})[.,]?", line[item.end() :] if item else line):
            if piece.strip():
                yield Block(tuple(_runs(piece.strip(), held)), marker, apart)
                marker, apart, started = "", False, True


def _runs(wording: str, held: Iterator[Span]) -> Iterator[Run]:
    position = 0
    for match in _STYLED.finditer(wording):
        style: Style = "code" if match["code"] else "bold"
        yield from _filled(wording[position : match.start()], "", held)
        yield from _filled(match[style], style, held)
        position = match.end()
    yield from _filled(wording[position:], "", held)


def _filled(wording: str, style: Style, held: Iterator[Span]) -> Iterator[Run]:
    for place, piece in enumerate(re.split(f"[{_HELD}{_DISPLAYED}]", wording)):
        if place:
            yield Run(next(held), style)
        if piece:
            yield Run(piece, style)
