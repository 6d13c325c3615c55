"""Numbers, vectors and rows, in whatever brackets and separators the author typed them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grader.catalog.names import excerpt
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child
from grader.errors import AuthorError, KeyPath, ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.text import Message, Text, join

# How many bad values are reported before the rest are passed over.
MAX_FAULTS = 10

_CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">", "⟨": "⟩"}
_BRACKETS = {*_CLOSERS, *_CLOSERS.values()}
_TOKEN = re.compile(r"[\[\](){}<>⟨⟩,;\n]|[^\s\[\](){}<>⟨⟩,;]+")
_LOOSE_JOINT = re.compile(r" ?(/|\.\.+) ?")
_SPACES = re.compile(r"[^\S\n]+")
_LOOSE_SIGN = re.compile(r"(?:^|(?<=[\[({<,;]))( ?[-−+]) (?=[\d.])")
_INNER_COMMA = re.compile(r"\d,\d")
_GROUPED_DIGITS = re.compile(r"(?<![\d.,/])[1-9]\d{0,2},\d{3}(?![\d,/]\d|\d)")
_DECIMAL_COMMAS = re.compile(r"[\[({<]? ?(?:[-−]?\d+,\d+(?:,? |,?\n))+[-−]?\d+,\d+ ?[\])}>]?")
_DEEPEST = 3


def number(text: str, path: KeyPath) -> Q:
    try:
        return read_number(text)
    except ReadError as error:
        raise AuthorError(why_not_a_number(text, error), path) from error


def why_not_a_number(text: str, error: ReadError) -> Text:
    if error.reason == "unreadable":
        return Message("catalog.data.not-a-number", text=excerpt(text))
    return join((excerpt(text), error.message), ": ")


def whole_number(text: str, path: KeyPath, low: int, high: int) -> int:
    value = number(text, path)
    if value.q != 1 or not low <= value <= high:
        message = Message("catalog.data.not-whole", text=excerpt(text), low=low, high=f"{high:,}")
        raise AuthorError(message, path)
    return int(value.p)


def texts_of(document: Document, node: Node, path: KeyPath, lines_are_rows: bool = True) -> Any:
    """The text of one entry, or lists of them."""
    if isinstance(node.value, list) and not node.style:
        return [texts_of(document, item, (*path, place)) for place, item in enumerate(node.value)]
    typed = document.raw(node, "\n") if node.style in ("[", "{") else document.raw_lines(node)
    return parse(typed, path, lines_are_rows)


def line_in_values(document: Document, path: KeyPath, lines_are_rows: bool) -> int | None:
    """The line of the value at (key, place), even where YAML sees them all as one text."""
    node = child(document.root, path[0])
    if node and isinstance(node.value, str) and len(path) > 1:
        lines = document.text[node.start : node.end].split("\n")
        first = document.text.count("\n", 0, node.start) + 1
        count = 0
        for line, typed in list(enumerate(lines, first))[node.style in ("|", ">") :]:
            words = re.split(";" if lines_are_rows else r"[\s,;]", typed)
            count += sum(bool(word.strip(" '\"")) for word in words)
            if count > int(path[1]):
                return line
    return document.line_of(path)


def convert(texts: Any, read: Callable[[str, KeyPath], Any], path: KeyPath) -> Any:
    """Each entry read, in tuples."""
    if isinstance(texts, str):
        return read(texts, path)
    return tuple(convert(item, read, (*path, place)) for place, item in enumerate(texts))


@dataclass
class _Group:
    """What stands between a pair of brackets: rows, of fields between commas, of words."""

    closer: str = ""
    rows: list[list[list[Any]]] = field(default_factory=lambda: [[[]]])
    has_semicolon: bool = False

    def value(self, lines_are_rows: bool) -> list[Any]:
        rows = [row for row in map(_row, self.rows) if row]
        if len(rows) == 1 or not (lines_are_rows or self.has_semicolon):
            return [item for row in rows for item in row]
        found: list[Any] = []
        for row in rows:
            found += row if len(row) == 1 or isinstance(row[0], list) else [row]
        return found


def _row(fields: list[list[Any]]) -> list[Any]:
    """`1 2` and `1, 2` are two values. `1 2, 3 4` is two rows."""
    filled = [words for words in fields if words]
    if len(filled) == 1:
        return filled[0]
    return [words[0] if len(words) == 1 else words for words in filled]


def parse(typed: str, path: KeyPath, lines_are_rows: bool = True) -> Any:
    text = _SPACES.sub(" ", typed).strip()
    text = _LOOSE_SIGN.sub(r"\1", _LOOSE_JOINT.sub(r"\1", text))
    _refuse_commas_in_numbers(text.replace("\n ", "\n"), path, lines_are_rows)
    groups = [_Group()]
    previous = ","
    for token in _TOKEN.findall(text):
        group = groups[-1]
        if token in _CLOSERS and len(groups) <= _DEEPEST:
            groups.append(_Group(_CLOSERS[token]))
        elif token == group.closer:
            groups.pop()
            groups[-1].rows[-1][-1].append(group.value(lines_are_rows))
        elif token in _BRACKETS:
            raise AuthorError(Message("catalog.data.brackets", text=excerpt(typed)), path)
        elif token == ",":
            if previous == "," or previous in _CLOSERS:
                raise AuthorError(Message("catalog.data.gap"), path)
            group.rows[-1].append([])
        elif token in ";\n":
            group.has_semicolon |= token == ";"
            # Inside brackets, a line that ends with a comma goes on.
            if not (group.closer and previous == ","):
                group.rows.append([[]])
        else:
            group.rows[-1][-1].append(token)
        previous = token
    if len(groups) > 1:
        raise AuthorError(Message("catalog.data.brackets", text=excerpt(typed)), path)
    found = groups[0].value(lines_are_rows)
    return found[0] if len(found) == 1 else found


def _refuse_commas_in_numbers(text: str, path: KeyPath, lines_are_rows: bool) -> None:
    """`[950, 1,200]` and `1,5 2,5` have one value fewer than YAML would count, or two."""
    if not _INNER_COMMA.search(text):
        return
    grouped = (
        ", " in text and not re.search(r"[\])], ?[\[(]", text) and _GROUPED_DIGITS.search(text)
    )
    in_pairs = not (lines_are_rows and "\n" in text) and _DECIMAL_COMMAS.fullmatch(text)
    if grouped or in_pairs:
        example = re.search(r"\d+,\d+", grouped[0] if grouped else text)
        message = Message("catalog.data.comma", text=excerpt(example[0] if example else text))
        raise AuthorError(message, path)


def typed_form(value: Any) -> str:
    """Text that `parse` reads back as the same numbers."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(typed_form, value))}]"
    return str(value)
