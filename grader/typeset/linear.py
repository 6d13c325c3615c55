"""A formula on one line, with the brackets that it needs to have one reading."""

from collections.abc import Callable
from functools import lru_cache

from grader.typeset.latex import parse
from grader.typeset.symbols import LOWERED, RAISED, SPACE, SYMBOLS
from grader.typeset.tree import (
    NOTHING,
    Accent,
    Binomial,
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

_SEPARATORS = {Kind.OPERATOR, Kind.RELATION, Kind.COMMA, Kind.GAP, Kind.BAR}
_APPLIED = {Kind.FUNCTION, Kind.LARGE}
_OPERANDS = {Kind.LETTER, Kind.NUMBER, Kind.SIGN}
_GAP_WIDTH = 3


@lru_cache(maxsize=8192)
def one_line(latex: str, ascii: bool = False) -> str:
    text = ""
    for row in parse(latex).lines:
        if text:
            continues = kind_of(row[0]) in _SEPARATORS or text.endswith((",", ";"))
            text += " " if continues else ";  "
        text += row_text(row, ascii)
    return text


def spaced(row: Row, ascii: bool, tight: bool = False) -> list[tuple[int, Node]]:
    """The row's visible nodes, each with the number of spaces before it."""
    found: list[tuple[int, Node]] = []
    asked = 0
    for node in row:
        kind = kind_of(node)
        if kind is Kind.SPACE or kind is Kind.GAP:
            asked = max(asked, 1 if kind is Kind.SPACE else _GAP_WIDTH)
            continue
        if isinstance(node, Symbol) and kind is Kind.WORDS:
            asked = max(asked, node.glyph.startswith(" "))
            trailing = int(node.glyph.endswith(" "))
            node = Symbol(kind, node.glyph.strip(), node.ascii.strip())
        else:
            trailing = 0
        found.append((max(asked, _space(found[-1][1], node, ascii, tight)) if found else 0, node))
        asked = trailing
    return found


def _space(left: Node, right: Node, ascii: bool, tight: bool) -> bool:
    before, after = kind_of(left), kind_of(right)
    if after in (Kind.COMMA, Kind.POSTFIX, Kind.CLOSE) or before in (Kind.PREFIX, Kind.OPEN):
        return False
    if before is Kind.COMMA or {before, after} & {Kind.OPERATOR, Kind.RELATION}:
        sign = left if before in _SEPARATORS else right
        return not tight or (isinstance(sign, Symbol) and sign.shown(ascii).isalpha())
    if {before, after} & {Kind.SLASH, Kind.BAR}:
        return False
    if before in _APPLIED:
        return not is_bracketed(right) or (before is Kind.LARGE and isinstance(left, Scripts))
    # Indices run together, as in xᵢ₁.
    is_index = tight and before is Kind.LETTER and isinstance(left, Symbol)
    if after in _APPLIED or (after is Kind.NUMBER and not is_index):
        return True
    if is_bracketed(right) or is_bracketed(left):
        return False
    if isinstance(left, Symbol) and left.glyph == "∂":
        return False
    if before is after is Kind.WORDS:
        return any(isinstance(node, Symbol) and len(node.glyph) > 1 for node in (left, right))
    return before is Kind.POSTFIX or _is_long(left, ascii) or _is_long(right, ascii)


def _is_long(node: Node, ascii: bool) -> bool:
    """Whether the node is spelt as a word, which would run into a neighbour."""
    if isinstance(node, Symbol):
        text = node.shown(ascii)
        return len(text) > 1 and text[0].isalpha()
    if isinstance(node, Scripts):
        return ascii or _is_long(node.base, ascii)
    return isinstance(node, Binomial) or (ascii and isinstance(node, Accent | Root))


def row_text(row: Row, ascii: bool, tight: bool = False) -> str:
    text = ""
    open_ended = False
    for spaces, node in spaced(slash_safe(row), ascii, tight):
        shown = node_text(node, ascii, tight)
        # Without a space, x^α y and √2 y would seem to take in the y.
        if open_ended and kind_of(node) in _OPERANDS:
            spaces = spaces or 1
        open_ended = isinstance(node, Root) or (
            isinstance(node, Scripts | Table) and ("^" in shown or "_" in shown)
        )
        text += " " * spaces + shown
    return text


def slash_safe(row: Row, loses_bar: Callable[[Fraction], bool] = bool) -> Row:
    """The row with brackets round each fraction that a neighbour would otherwise join."""
    places = [place for place, node in enumerate(row) if kind_of(node) is not Kind.SPACE]
    nodes = list(row)
    for order, place in enumerate(places):
        node = row[place]
        neighbours = (*places[max(order - 1, 0) : order], *places[order + 1 : order + 2])
        if (
            isinstance(node, Fraction)
            and any(_binds(row[n]) for n in neighbours)
            and loses_bar(node)
        ):
            nodes[place] = parenthesised((node,))
    return tuple(nodes)


def parenthesised(row: Row) -> Node:
    return Fenced(SYMBOLS["("], row, SYMBOLS[")"])


def unstacked(fraction: Fraction, short_bottom: bool) -> Row:
    """A fraction too wide for its bar, as a row that can be cut."""
    top, bottom = fraction.top, fraction.bottom
    if short_bottom:
        return (Fraction((Symbol(Kind.NUMBER, "1", "1"),), bottom), parenthesised(top))
    above = top if is_product(top) else (parenthesised(top),)
    below = bottom if is_unit(bottom) else (parenthesised(bottom),)
    return (*above, SPACE, SYMBOLS["/"], SPACE, *below)


def _binds(neighbour: Node) -> bool:
    if isinstance(neighbour, Symbol):
        if neighbour.kind is Kind.WORDS:
            return neighbour.glyph == neighbour.glyph.strip()
        if neighbour.glyph in ("÷", "!"):
            return True
    return kind_of(neighbour) in {*_OPERANDS, *_APPLIED, Kind.SLASH}


def node_text(node: Node, ascii: bool, tight: bool = False) -> str:
    match node:
        case Symbol():
            return "|" if node.glyph == "∣" else node.shown(ascii)
        case Fraction(top, bottom):
            above, below = row_text(top, ascii, tight), row_text(bottom, ascii, tight)
            above = above if is_product(top) else f"({above})"
            bare = is_unit(bottom) or _is_derivative(node)
            return f"{above}/{below}" if bare else f"{above}/({below})"
        case Binomial(top, bottom):
            return f"C({row_text(top, ascii, tight)}, {row_text(bottom, ascii, tight)})"
        case Root():
            return _root_text(node, ascii, tight)
        case Scripts():
            return _scripts_text(node, ascii, tight)
        case Accent(body, combining, _, ending):
            text = row_text(body, ascii, tight)
            if ascii:
                return text + ending if len(body) == 1 else f"{ending.lstrip('_')}({text})"
            if text.isalpha() or len(text) == 1:
                return "".join(letter + combining for letter in text)
            return f"{ending.lstrip('_')}({text})"
        case Fenced(left, body, right):
            return left.shown(ascii) + row_text(body, ascii, tight) + right.shown(ascii)
        case Table():
            return _table_text(node, ascii)


def is_product(row: Row) -> bool:
    """Whether the row can stand before a slash with no brackets."""
    for place, node in enumerate(row):
        kind = kind_of(node)
        if isinstance(node, Fraction) or kind in (*_SEPARATORS, Kind.SLASH, Kind.LARGE):
            return False
        if kind is Kind.FUNCTION and not (row[place + 1 :] and is_bracketed(row[place + 1])):
            return False
    return True


def is_unit(row: Row) -> bool:
    """Whether the row can stand after a slash with no brackets."""
    if len(row) == 2:
        first, second = row
        if kind_of(first) is Kind.FUNCTION:
            return is_bracketed(second)
        return kind_of(second) is Kind.POSTFIX and is_unit((first,))
    return len(row) == 1 and not isinstance(row[0], Fraction)


def _is_derivative(fraction: Fraction) -> bool:
    if not fraction.top or len(fraction.bottom) != 2:
        return False
    first, (sign, variable) = fraction.top[0], fraction.bottom
    differential = isinstance(sign, Symbol) and sign.glyph in ("∂", "d")
    alike = sign == (first.base if isinstance(first, Scripts) else first)
    return differential and alike and is_unit((variable,))


def _root_text(root: Root, ascii: bool, tight: bool) -> str:
    body = row_text(root.body, ascii, tight)
    if root.index:
        index = row_text(root.index, ascii, tight=True)
        return f"({body})^(1/{index if is_unit(root.index) else f'({index})'})"
    if ascii:
        return f"sqrt({body})"
    bare = len(root.body) == 1 and isinstance(root.body[0], Symbol | Accent)
    return f"√{body}" if bare else f"√({body})"


def small(text: str, alphabet: dict[str, str]) -> str | None:
    """The text in raised or lowered characters, if there is one for each."""
    return "".join(map(alphabet.__getitem__, text)) if alphabet.keys() >= set(text) else None


def needs_brackets(base: Node) -> bool:
    """Whether a script on this base would seem to belong to its last part only."""
    if isinstance(base, Fenced):
        return base.left is NOTHING and base.right is NOTHING and len(base.body) > 1
    if isinstance(base, Table):
        return len(base.rows[0]) == 1
    return isinstance(base, Fraction | Root) or (isinstance(base, Scripts) and bool(base.above))


def _scripts_text(node: Scripts, ascii: bool, tight: bool) -> str:
    text = node_text(node.base, ascii, tight)
    if needs_brackets(node.base):
        text = f"({text})"
    for script, mark, alphabet in ((node.below, "_", LOWERED), (node.above, "^", RAISED)):
        if not script:
            continue
        shown = row_text(script, ascii, tight=True)
        if not ascii and (shrunk := small(shown, alphabet)):
            text += shrunk
        elif (len(script) == 1 and isinstance(script[0], Symbol | Accent | Fenced)) or (
            mark == "_" and shown.isalnum()
        ):
            text += mark + shown
        else:
            text += f"{mark}({shown})"
    return text


def _table_text(table: Table, ascii: bool) -> str:
    rows = [[row_text(cell, ascii) for cell in row] for row in table.rows]
    if table.cases:
        cases = (", ".join(cell.rstrip(",") for cell in row if cell) for row in rows)
        return "{" + "; ".join(case.rstrip(",;.") for case in cases) + "}"
    if len(rows) == 1:
        text = f"({', '.join(rows[0])})"
    elif len(rows[0]) == 1:
        text = f"({', '.join(row[0] for row in rows)})" + ("^T" if ascii else "ᵀ")
    else:
        text = "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"
    bar = table.left.shown(ascii) if table.left.kind is Kind.BAR else ""
    return bar + text + bar
