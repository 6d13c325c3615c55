"""Text that has no language until it reaches a person.

A template or an author's text may hold `$inline$` and `$$displayed$$` LaTeX. A plain `str` never
does, so whatever a learner typed stays text wherever it is put.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from grader.messages import DEFAULT_LANGUAGE, template


@dataclass(frozen=True, slots=True)
class Tex:
    """Mathematics, in the line or displayed on lines of its own."""

    latex: str
    display: bool = False


class Message:
    """A catalogue code with the arguments for its `%{name}` slots."""

    __slots__ = ("arguments", "code")

    def __init__(self, code: str, /, **arguments: "Text | int") -> None:
        self.code = code
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (
            (self.code, self.arguments) == (other.code, other.arguments)
        )

    def __hash__(self) -> int:
        return hash((self.code, *self.arguments.values()))

    def __repr__(self) -> str:
        return f"Message({self.code!r}, {self.arguments})"


@dataclass(frozen=True, slots=True)
class Authored:
    """An author's text, as (language, wording) pairs."""

    wordings: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, source: str | Mapping[str, str]) -> "Authored":
        if isinstance(source, str):
            return cls(((DEFAULT_LANGUAGE, source),))
        return cls(tuple(source.items()))

    def wording(self, language: str) -> str:
        by_language = dict(self.wordings)
        return by_language.get(language) or by_language.get(DEFAULT_LANGUAGE, self.wordings[0][1])


@dataclass(frozen=True, slots=True)
class Joined:
    pieces: tuple["Text", ...]
    separator: str


Text: TypeAlias = str | Tex | Message | Authored | Joined
Span: TypeAlias = str | Tex

# As in Pandoc, "$5 and $6" is money: inline mathematics has no space just inside its dollars.
_MATHEMATICS = re.compile(
    r"\\\$|\$\$(?P<display>.+?)\$\$|\$(?=\S)(?P<inline>(?:\\.|[^$\\])+?)(?<=\S)\$(?!\d)", re.DOTALL
)
_SLOT = re.compile(r"%\{(\w+)\}")


def join(pieces: Iterable[Text | None], separator: str = " ") -> Joined:
    """The pieces that are not empty, with the separator between them."""
    return Joined(tuple(piece for piece in pieces if piece), separator)


def paragraphs(*pieces: Text | None) -> Joined:
    return join(pieces, "\n\n")


def spans(text: Text | int, language: str) -> list[Span]:
    """The text in one language, as runs of plain words and of mathematics."""
    if isinstance(text, Message):
        return _fill(text, language)
    if isinstance(text, str | Tex):
        return [text]
    if isinstance(text, Authored):
        return list(split_mathematics(text.wording(language).strip()))
    if isinstance(text, Joined):
        found: list[Span] = []
        for piece in text.pieces:
            found += [text.separator, *spans(piece, language)]
        return found[1:]
    return [str(text)]


def source(text: Text, language: str) -> str:
    """The text with its mathematics left as `$LaTeX$`, as an author would write it."""
    return "".join(_source(span) for span in spans(text, language))


def _source(span: Span) -> str:
    if isinstance(span, str):
        return span.replace("$", r"\$")
    return f"$${span.latex}$$" if span.display else f"${span.latex}$"


@lru_cache(maxsize=4096)
def split_mathematics(wording: str) -> tuple[Span, ...]:
    found: list[Span] = []
    position = 0
    for match in _MATHEMATICS.finditer(wording):
        latex = match["display"] or match["inline"]
        found.append(wording[position : match.start()])
        found.append(Tex(latex.strip(), bool(match["display"])) if latex else "$")
        position = match.end()
    found.append(wording[position:])
    return tuple(span for span in found if span)


@cache
def _compiled(code: str, language: str) -> tuple[tuple[Span, list[str]], ...]:
    """Each span of a template, cut into words (even places) and slot names (odd places)."""
    return tuple(
        (span, _SLOT.split(span if isinstance(span, str) else span.latex))
        for span in split_mathematics(template(code, language).strip())
    )


def _fill(message: Message, language: str) -> list[Span]:
    found: list[Span] = []
    for span, cuts in _compiled(message.code, language):
        filled: list[Span] = [cuts[0]]
        for place in range(1, len(cuts), 2):
            filled += spans(message.arguments[cuts[place]], language)
            filled.append(cuts[place + 1])
        if isinstance(span, str):
            found += filled
        else:
            latex = "".join(piece if isinstance(piece, str) else piece.latex for piece in filled)
            found.append(Tex(latex, span.display))
    return found
