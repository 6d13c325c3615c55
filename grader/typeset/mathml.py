"""A formula as MathML Core, in pieces: browsers never break a line inside one `math` element."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import wrap

from markupsafe import escape

from grader.typeset import linear
from grader.typeset.latex import parse
from grader.typeset.tree import (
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

_OPERATOR = '<mo stretchy="false">'
_THIN = '<mspace width="0.17em"/>'
_SPACES = {Kind.SPACE: '<mspace width="0.22em"/>', Kind.GAP: '<mspace width="1.2em"/>'}
_SPACED = {Kind.OPERATOR, Kind.RELATION, Kind.COMMA, Kind.GAP}
_APPLIED = (Kind.FUNCTION, Kind.LARGE)
_OPERANDS = (Kind.LETTER, Kind.NUMBER, Kind.SIGN, Kind.POSTFIX, Kind.WORDS, *_APPLIED)
# Characters of a formula that still fit the line of a phone, and of a sheet of paper.
_PHONE, _SHEET = 26, 60


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool) -> str:
    lines = [_statements(row, display) for row in parse(latex).lines]
    if display:
        return "".join(f'<div class="formula">{line}</div>' for line in lines)
    return "; ".join(lines)


def _statements(row: Row, display: bool) -> str:
    """Sides of relations, each kept on one line unless it is too long for any."""
    style = ' displaystyle="true"' if display else ""
    pieces = []
    sides = _cut(row, Kind.RELATION) if _length(row) > _PHONE else [row]
    if len(sides) > 1 and _length(sides[0]) < _PHONE:
        sides[:2] = [sides[0] + sides[1]]
    for side in sides:
        terms = _cut(_opened(side), Kind.OPERATOR) if _length(side) > _PHONE else [side]
        runs = (run for term in terms for run in _factors(term))
        shown = "<wbr/>".join(f"<math{style}>{_infix(run)}</math>" for run in runs)
        pieces.append(f'<span class="side">{shown}</span>' if display else shown)
    return "<wbr/>".join(pieces)


def _factors(term: Row) -> list[Row]:
    """A product too long for a sheet of paper, in runs of factors."""
    if _length(term) <= _SHEET:
        return [term]
    runs: list[Row] = [()]
    for node in term:
        if _length(runs[-1]) > _PHONE and kind_of(runs[-1][-1]) in (Kind.LETTER, Kind.NUMBER):
            runs.append(())
        runs[-1] += (node,)
    return runs


def _length(row: Row) -> int:
    """Roughly how many characters wide the row is set."""
    length = 0
    for node in row:
        if isinstance(node, Symbol):
            length += len(node.glyph) + (node.kind in _SPACED)
        elif isinstance(node, Scripts):
            length += _length((node.base,)) + max(len(node.below), len(node.above))
        elif isinstance(node, Fraction | Binomial):
            length += max(_length(node.top), _length(node.bottom))
        elif isinstance(node, Table):
            length += max(sum(_length(cell) + 2 for cell in cells) for cells in node.rows)
        else:
            length += _length(node.body) + 1
    return length


def _opened(row: Row) -> Row:
    """The row with very long brackets and fractions laid flat, so that they can be cut."""
    nodes: list[Node] = []
    for node in linear.slash_safe(row, _is_wide):
        if isinstance(node, Fraction) and _is_wide(node):
            nodes += _opened(linear.unstacked(node, _length(node.bottom) <= _PHONE))
        elif isinstance(node, Fenced) and _length(node.body) > (
            _SHEET if _is_tall(node.body) else _PHONE
        ):
            nodes += (node.left, *_opened(node.body), node.right)
        elif isinstance(node, Symbol) and node.kind is Kind.NUMBER and len(node.glyph) > _SHEET:
            nodes += (Symbol(node.kind, digits, digits) for digits in wrap(node.glyph, _PHONE + 1))
        else:
            nodes.append(node)
    return tuple(nodes)


def _is_wide(fraction: Fraction) -> bool:
    return max(_length(fraction.top), _length(fraction.bottom)) > _SHEET


def _cut(row: Row, before: Kind) -> list[Row]:
    pieces: list[list[Node]] = [[]]
    for node in row:
        last = kind_of(pieces[-1][-1]) if pieces[-1] else None
        listed = last is Kind.COMMA and before is Kind.OPERATOR
        if last is Kind.GAP or listed or (last and kind_of(node) is before):
            pieces.append([])
        pieces[-1].append(node)
    return [tuple(piece) for piece in pieces]


def _infix(row: Row) -> str:
    # An operator at either end of an element would otherwise lose its spacing.
    return f"<mi></mi>{''.join(_elements(row))}<mi></mi>"


def _row(row: Row) -> str:
    return f"<mrow>{''.join(_elements(row))}</mrow>"


def _script(row: Row) -> str:
    # Browsers space operators in a script as widely as on the line.
    return _row(row).replace(_OPERATOR, '<mo stretchy="false" lspace="0" rspace="0">')


def _elements(row: Row) -> Iterator[str]:
    previous: Node | None = None
    for node in row:
        if previous is not None and kind_of(previous) in _OPERANDS and kind_of(node) in _OPERANDS:
            applied = kind_of(previous) is Kind.FUNCTION and not is_bracketed(node)
            if applied or kind_of(node) is Kind.FUNCTION:
                yield _THIN
        yield _element(node)
        previous = node


def _is_tall(row: Row) -> bool:
    for node in row:
        while isinstance(node, Scripts) and not node.limits:
            node = node.base
        if isinstance(node, Fenced | Root) and _is_tall(node.body):
            return True
        if isinstance(node, Fraction | Binomial | Table | Scripts):
            return True
    return False


def _element(node: Node) -> str:
    match node:
        case Symbol():
            return _symbol(node)
        case Fraction(top, bottom):
            return f"<mfrac>{_row(top)}{_row(bottom)}</mfrac>"
        case Binomial(top, bottom):
            body = f'<mfrac linethickness="0">{_row(top)}{_row(bottom)}</mfrac>'
            return f"<mrow><mo>(</mo>{body}<mo>)</mo></mrow>"
        case Root(body, index):
            tag = "mroot" if index else "msqrt"
            return f"<{tag}>{_row(body)}{_row(index) if index else ''}</{tag}>"
        case Scripts(base, below, above, limits):
            tags = ("munder", "mover", "munderover") if limits else ("msub", "msup", "msubsup")
            tag = ("mrow", *tags)[bool(below) + 2 * bool(above)]
            scripts = "".join(_script(script) for script in (below, above) if script)
            return f"<{tag}>{_element(base)}{scripts}</{tag}>"
        case Accent(body, _, spacing, _):
            mark = f'<mo stretchy="{"true" if len(body) > 1 else "false"}">{spacing}</mo>'
            # As a true accent, Chromium sets the mark so low that it touches the letter.
            return f'<mover accent="false" class="marked">{_row(body)}{mark}</mover>'
        case Fenced(left, body, right):
            return _between(left, _row(body), right, _is_tall(body))
        case Table(rows, left, right, cases):
            cells = ("".join(f"<mtd>{_row(cell)}</mtd>" for cell in row) for row in rows)
            table = "".join(f"<mtr>{row}</mtr>" for row in cells)
            opening = '<mtable class="cases">' if cases else "<mtable>"
            return _between(left, f"{opening}{table}</mtable>", right, True)


def _between(left: Symbol, body: str, right: Symbol, tall: bool) -> str:
    return f"<mrow>{_bracket(left, tall)}{body}{_bracket(right, tall)}</mrow>"


def _bracket(symbol: Symbol, tall: bool) -> str:
    stretch = 'stretchy="true" symmetric="true"' if tall else 'stretchy="false"'
    return f'<mo {stretch} lspace="0" rspace="0">{escape(symbol.glyph)}</mo>' * bool(symbol.glyph)


def _symbol(symbol: Symbol) -> str:
    glyph, bold = escape(symbol.glyph), ' class="bold"' * symbol.bold
    match symbol.kind:
        case Kind.LETTER:
            return f"<mi{bold}>{glyph}</mi>"
        case Kind.NUMBER:
            return f"<mn{bold}>{glyph}</mn>"
        case Kind.SIGN | Kind.FUNCTION | Kind.POSTFIX:
            return f'<mi mathvariant="normal"{bold}>{glyph}</mi>'
        case Kind.WORDS:
            return f"<mtext>{str(glyph).replace(' ', '&#160;')}</mtext>"
        case Kind.SPACE | Kind.GAP:
            return _SPACES[symbol.kind]
        case Kind.OPEN | Kind.CLOSE | Kind.BAR | Kind.SLASH | Kind.PREFIX:
            return _bracket(symbol, tall=False)
        case Kind.LARGE if symbol.glyph[:1].isalpha():
            return f'<mo movablelimits="true" lspace="0.1em" rspace="0.17em">{glyph}</mo>'
    return f"{_OPERATOR}{glyph}</mo>"
