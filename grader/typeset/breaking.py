"""A displayed formula cut into lines that fit, at the places where a person would cut it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rich.cells import chop_cells

from grader.typeset import linear, stacked
from grader.typeset.boxes import Box, beside, blank, text_box
from grader.typeset.linear import parenthesised
from grader.typeset.symbols import SPACE, SYMBOLS
from grader.typeset.tree import (
    Fenced,
    Fraction,
    Kind,
    Node,
    Root,
    Row,
    Scripts,
    Symbol,
    Table,
    is_bracketed,
    kind_of,
)

# What it costs to start a new line before a piece.
_STATEMENT, _RELATION, _TERM, _FACTOR, _NEVER = 1, 4, 12, 40, 1000
_BRACKET_DEPTH = 10
_INDENT = 2
_FACTORS = {Kind.LETTER, Kind.NUMBER, Kind.POSTFIX}


class _Piece(NamedTuple):
    box: Box
    spaces: int
    cost: int
    # The sign that a line starting here needs: a product's, which is otherwise left unwritten.
    sign: str = ""


def broken(row: Row, width: int, ascii: bool, indent: int = 0) -> list[Box]:
    whole = stacked.row_box(row, ascii)
    if indent + whole.width <= width:
        return [beside((blank(indent), whole))]
    hang = indent or relation_column(row, width, ascii)
    pieces = list(_pieces(row, max(width - hang - 2 * _INDENT, 2), ascii, 0))
    indents = [indent] + [
        {_STATEMENT: 0, _RELATION: hang}.get(piece.cost, hang + _INDENT) for piece in pieces[1:]
    ]
    # For each piece: the least cost of the lines from it on, and where its line ends.
    best = [(0, len(pieces))] * (len(pieces) + 1)
    for start in reversed(range(len(pieces))):
        used = indents[start] + len(pieces[start].sign) - pieces[start].spaces
        choices: list[tuple[int, int]] = []
        for end in range(start, len(pieces)):
            used += pieces[end].spaces + pieces[end].box.width
            if used > width and choices:
                break
            cost = pieces[end + 1].cost if end + 1 < len(pieces) else 0
            choices.append((cost + best[end + 1][0], end + 1))
            # A term that carries on from the line above ends before the next relation.
            if 0 < cost <= _RELATION < pieces[start].cost and start:
                break
        best[start] = min(reversed(choices), key=lambda choice: choice[0])
    lines, start = [], 0
    while start < len(pieces):
        boxes = [blank(indents[start]), text_box(pieces[start].sign), pieces[start].box]
        for piece in pieces[start + 1 : best[start][1]]:
            boxes += (blank(piece.spaces), piece.box)
        lines.append(beside(boxes))
        start = best[start][1]
    return lines


def relation_column(row: Row, width: int, ascii: bool) -> int:
    """Where later lines' `=` stand: under the first, unless that would waste the width."""
    for place, node in enumerate(row):
        if kind_of(node) is Kind.RELATION:
            column = stacked.row_box(row[:place], ascii).width + 1
            return column if column <= width // 6 else _INDENT
    return 0


def _pieces(row: Row, room: int, ascii: bool, depth: int) -> Iterator[_Piece]:
    previous: Node | None = None
    related = False
    row = linear.slash_safe(row, lambda node: stacked.node_box(node, ascii).width > room)
    for spaces, node in stacked.spaced(row, ascii):
        cost = _cost(previous, spaces, node)
        if cost == _RELATION and not related:
            cost = _TERM + 1
        related = kind_of(node) is Kind.RELATION or (related and cost != _STATEMENT)
        is_factor = cost == _FACTOR and previous is not None and kind_of(previous) in _FACTORS
        sign = ("* " if ascii else "· ") * (is_factor and kind_of(node) is not Kind.BAR)
        cost += depth * _BRACKET_DEPTH
        inner = depth and is_bracketed(node)
        box = stacked.inner_box((node,), ascii) if inner else stacked.node_box(node, ascii)
        if box.width <= room:
            yield _Piece(box, spaces, cost, sign)
        else:
            first, *rest = _opened(node, room, ascii, depth)
            yield from (_Piece(first.box, spaces, cost, sign), *rest)
        previous = node


def _cost(previous: Node | None, spaces: int, node: Node) -> int:
    if previous is None:
        return _NEVER
    before, kind = kind_of(previous), kind_of(node)
    if kind in (Kind.COMMA, Kind.POSTFIX, Kind.CLOSE) or before is Kind.OPEN:
        return _NEVER
    if before in (Kind.RELATION, Kind.OPERATOR, Kind.PREFIX, Kind.FUNCTION, Kind.SLASH):
        return _NEVER // 4
    if spaces > 1 or (isinstance(node, Symbol) and node.glyph in ("⇒", "⇔")):
        return _STATEMENT
    if kind is Kind.RELATION:
        return _RELATION
    between_words = spaces and Kind.WORDS in (kind, before)
    if kind in (Kind.OPERATOR, Kind.SLASH) or before is Kind.COMMA or between_words:
        return _TERM
    applied = before is Kind.LARGE or (is_bracketed(node) and not is_bracketed(previous))
    return _FACTOR * (2 if applied else 1)


def _opened(node: Node, room: int, ascii: bool, depth: int) -> list[_Piece]:
    """The pieces of a node that is too wide for any line."""
    if isinstance(node, Scripts) and isinstance(node.base, Fenced) and not node.limits:
        *rest, last = _opened(node.base, room, ascii, depth)
        box = stacked.scripted(last.box, node, ascii)
        if box.width <= room:
            return [*rest, last._replace(box=box)]
    if row := _unstacked(node, room, ascii):
        return list(_pieces(row, room, ascii, depth + 1)) or [_Piece(blank(0), 0, _NEVER)]
    chopped = chop_cells(linear.node_text(node, ascii), room) or [""]
    return [_Piece(text_box(text), 0, _FACTOR) for text in chopped]


def _unstacked(node: Node, room: int, ascii: bool) -> Row:
    """The same mathematics as a row that can be cut. Empty if there is none."""
    match node:
        case Fenced(left, body, right):
            closing = replace(right, kind=Kind.CLOSE)
            return (replace(left, kind=Kind.OPEN), *body, closing)
        case Fraction(_, bottom):
            return linear.unstacked(node, stacked.row_box(bottom, ascii).width + 4 <= room // 2)
        case Root(body, ()):
            return (Symbol(Kind.FUNCTION, "√", "sqrt"), parenthesised(body))
        case Scripts(base, below, above) if above:
            lowered = Scripts(base, below) if below else base
            inner = parenthesised((lowered,)) if linear.needs_brackets(lowered) else lowered
            return (inner, Symbol(Kind.SLASH, "^", "^"), parenthesised(above))
        case Table(rows, cases=True):
            cases = [_listed(row, (SYMBOLS[","],)) for row in rows]
            return (Fenced(SYMBOLS["{"], _listed(tuple(cases), (SYMBOLS[";"],)), SYMBOLS["}"]),)
        case Table(rows, left, right):
            lists = tuple((_square(_listed(row, (SYMBOLS[","],))),) for row in rows)
            whole = lists[0][0] if len(lists) == 1 else _square(_listed(lists, (SYMBOLS[","],)))
            return (Fenced(left, (whole,), right),) if left.kind is Kind.BAR else (whole,)
        case Symbol(kind=Kind.WORDS) if len(words := node.glyph.split()) > 1:
            spelt = zip(words, node.ascii.split(), strict=False)
            return _listed(tuple((Symbol(Kind.WORDS, *word),) for word in spelt), (SPACE,))
    return ()


def _square(row: Row) -> Node:
    return Fenced(SYMBOLS["["], row, SYMBOLS["]"])


def _listed(rows: tuple[Row, ...], separator: Row) -> Row:
    found: list[Node] = []
    for row in filter(None, rows):
        if found and kind_of(found[-1]) is Kind.COMMA:
            found.pop()
        found += (*(separator if found else ()), *row)
    return tuple(found)
