"""A formula in two dimensions: fractions over their bars, limits on sums, matrices in rows."""

from grader.typeset import linear
from grader.typeset.boxes import Box, beside, blank, bracket, pile, text_box, widened
from grader.typeset.symbols import LOWERED, RAISED, SYMBOLS
from grader.typeset.tree import (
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
    kind_of,
)

_LOOSE = {Kind.LETTER, Kind.NUMBER, Kind.SIGN, Kind.WORDS, Kind.FUNCTION, Kind.LARGE, Kind.PREFIX}
_COLUMN_GAP = 2
# Between brackets or in another fraction, a fraction this short reads better with a slash.
_SHORT_FRACTION = 7


def spaced(row: Row, ascii: bool) -> list[tuple[int, Node]]:
    """As on one line, but a fraction's bar never touches a neighbour, least of all a minus."""
    nodes = linear.spaced(row, ascii)
    for place in range(1, len(nodes)):
        (spaces, right), left = nodes[place], nodes[place - 1][1]
        has_bar = isinstance(left, Fraction) or isinstance(right, Fraction)
        # Without a space, mu^x(1 - mu) would seem to be all exponent.
        open_ended = ascii and isinstance(left, Scripts) and _attached(left.above, "^", ascii)
        if (has_bar or open_ended) and {kind_of(left), kind_of(right)} <= _LOOSE:
            nodes[place] = (spaces or 1, right)
    return nodes


def row_box(row: Row, ascii: bool) -> Box:
    return beside(
        [
            box
            for spaces, node in spaced(row, ascii)
            for box in (blank(spaces), node_box(node, ascii))
        ]
    )


def inner_box(row: Row, ascii: bool) -> Box:
    """A row inside a fraction or a matrix: on one line if its fractions are all short."""
    return text_box(linear.row_text(row, ascii)) if _is_low(row) else row_box(row, ascii)


def _is_low(row: Row) -> bool:
    for node in row:
        match node:
            case Fraction(top, bottom):
                numeric = all(kind_of(n) in (Kind.NUMBER, Kind.PREFIX) for n in (*top, *bottom))
                short = len(top) == len(bottom) == 1 and (
                    len(linear.node_text(node, False)) <= _SHORT_FRACTION
                )
                if not (numeric or short):
                    return False
            case Fenced(body=body) | Scripts(base=Fenced(body=body)) if not _is_low(body):
                return False
            case Root(body=body) if not _is_low(body):
                return False
            case Table() | Binomial() | Scripts(base=Table()) | Scripts(limits=True, above=(_, *_)):
                return False
    return True


def node_box(node: Node, ascii: bool) -> Box:
    match node:
        case Fraction(top, bottom):
            above, below = inner_box(top, ascii), inner_box(bottom, ascii)
            nested = above.height > 1 or below.height > 1
            width = max(above.width, below.width, 3 if ascii else 1) + 2 * nested
            return pile((above, text_box(("-" if ascii else "─") * width), below), above.height)
        case Binomial(top, bottom):
            above, below = inner_box(top, ascii), inner_box(bottom, ascii)
            body = pile((above, blank(0), below), above.height)
            return fenced(SYMBOLS["("], body, SYMBOLS[")"], ascii)
        case Root(body=inner, index=()) if (body := row_box(inner, ascii)).height > 1:
            return _root_box(body, ascii)
        case Scripts():
            return _scripts_box(node, ascii)
        case Fenced(left, inner, right):
            return fenced(left, row_box(inner, ascii), right, ascii)
        case Table():
            return _table_box(node, ascii)
    return text_box(linear.node_text(node, ascii))


def fenced(left: Symbol, body: Box, right: Symbol, ascii: bool) -> Box:
    # Brackets need not reach up to an exponent or down to a subscript.
    around = body if 0 < body.baseline < body.height - 1 else blank(0)
    padding = blank(ascii and around.height > 1)
    ends = [bracket(end.glyph, end.ascii, around, ascii) for end in (left, right)]
    return beside((ends[0], padding, body, padding, ends[1]))


def _root_box(body: Box, ascii: bool) -> Box:
    if ascii:
        return beside((text_box("sqrt"), fenced(SYMBOLS["("], body, SYMBOLS[")"], ascii)))
    *upper, last = body.lines
    lines = (" ┌" + "─" * (body.width + 1), *(f" │ {line}" for line in upper), f"╲│ {last}")
    return Box(lines, body.baseline + 1, body.width + 3)


def _attached(script: Row, mark: str, ascii: bool) -> str | None:
    """A script that can stay on its base's line."""
    text = linear.row_text(script, ascii, tight=True)
    if not ascii:
        return linear.small(text, RAISED if mark == "^" else LOWERED) if text else ""
    simple = text.isalnum() or (len(script) == 1 and isinstance(script[0], Symbol | Fenced))
    return mark + text if simple else None if text else ""


def _scripts_box(node: Scripts, ascii: bool) -> Box:
    base = node_box(node.base, ascii)
    if linear.needs_brackets(node.base) and not isinstance(node.base, Table) and not node.limits:
        base = fenced(SYMBOLS["("], base, SYMBOLS[")"], ascii)
    return scripted(base, node, ascii)


def scripted(base: Box, node: Scripts, ascii: bool) -> Box:
    below, above = (linear.row_text(row, ascii, tight=True) for row in (node.below, node.above))
    low, high = _attached(node.below, "_", ascii), _attached(node.above, "^", ascii)
    # A lone index stays beside a name, as in maxᵢ.
    if node.limits and not (low and not above and base.lines[0].isalpha()):
        upper, lower = ([text_box(text)] if text else [] for text in (above, below))
        return pile((*upper, base, *lower), base.baseline + len(upper))
    if base.height == 1:
        base = beside((base, text_box((low or "") + (high or ""))))
        upper = [text_box(above)] if high is None else []
        lower = [text_box(below)] if low is None else []
        return beside((base, pile((*upper, blank(0), *lower), len(upper), "<")))
    corners = [blank(0)] * base.height
    corners[0] = text_box(high if high and not ascii else above)
    corners[-1] = text_box(below)
    return beside((base, pile(corners, base.baseline, "<")))


def _table_box(table: Table, ascii: bool) -> Box:
    cells = [[inner_box(cell, ascii) for cell in row] for row in table.rows]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    align = "<" if table.cases else ">"
    rows = []
    for row in cells:
        boxes = [widened(cell, width, align) for cell, width in zip(row, widths, strict=True)]
        rows.append(beside([part for box in boxes for part in (blank(_COLUMN_GAP), box)][1:]))
    # A blank line between two rows gives the matrix a middle to stand on.
    if len(rows) == 2 or any(row.height > 1 for row in rows):
        rows = [part for row in rows for part in (blank(0), row)][1:]
    body = pile(rows, (sum(row.height for row in rows) - 1) // 2)
    if body.height > 1:
        body = beside((blank(1), body, blank(1)))
    left, right = (bracket(end.glyph, end.ascii, body, ascii) for end in (table.left, table.right))
    return beside((left, body, right))
