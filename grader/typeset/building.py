"""Shapes what the parser reads: pairs brackets, tells a sign from a subtraction, styles letters."""

from dataclasses import replace

from grader.typeset.symbols import ACCENTS, ALPHABETS, SYMBOLS, alphabet_letter
from grader.typeset.tree import (
    NOTHING,
    Accent,
    Fenced,
    Kind,
    Node,
    Row,
    Scripts,
    Symbol,
    Table,
    kind_of,
)

_BY_CONTEXT = {Kind.OPEN, Kind.CLOSE, Kind.BAR, Kind.OPERATOR, Kind.RELATION, Kind.LARGE}
_STARTS = {Kind.OPERATOR, Kind.PREFIX, Kind.SLASH, Kind.RELATION, Kind.COMMA, Kind.OPEN, Kind.GAP}


def place(symbol: Symbol, nodes: list[Node], opened: list[tuple[int, Symbol]]) -> None:
    """Adds a symbol to a row, closing a bracket or marking a sign as a prefix where it is one."""
    if symbol.kind not in _BY_CONTEXT:
        nodes.append(symbol)
        return
    previous = next((n for n in reversed(nodes) if kind_of(n) is not Kind.SPACE), None)
    starts = previous is None or kind_of(previous) in _STARTS
    starts = starts or bool(opened and opened[-1][1] is previous)
    if symbol.kind is Kind.CLOSE:
        # A bar still open here was the bar of a condition, as in p(x|μ).
        while opened and opened[-1][1].kind is Kind.BAR:
            opened.pop()
    closes_bar = symbol.kind is Kind.BAR and not starts and opened and opened[-1][1] == symbol
    if opened and (symbol.kind is Kind.CLOSE or closes_bar):
        start, left = opened.pop()
        nodes[start:] = [fence(left, tuple(nodes[start + 1 :]), symbol)]
        return
    if symbol.kind in (Kind.OPEN, Kind.BAR):
        opened.append((len(nodes), symbol))
    elif symbol.kind is Kind.OPERATOR and (
        starts or (previous is not None and kind_of(previous) in (Kind.LARGE, Kind.FUNCTION))
    ):
        symbol = replace(symbol, kind=Kind.PREFIX)
    elif isinstance(previous, Symbol) and previous is nodes[-1]:
        if symbol.glyph == "=" and previous.glyph == ":":
            symbol = SYMBOLS["≔"]
            nodes.pop()
        elif symbol.kind is Kind.LARGE and previous.glyph == "arg":
            symbol = Symbol(Kind.LARGE, f"arg {symbol.glyph}", f"arg {symbol.ascii}")
            nodes.pop()
    nodes.append(symbol)


def fence(left: Symbol, body: Row, right: Symbol) -> Node:
    if len(body) == 1 and isinstance(table := body[0], Table) and table.left is NOTHING:
        return replace(table, left=left, right=right, cases=right is NOTHING)
    return Fenced(left, body, right)


def accented(body: Row, command: str) -> Node:
    # The hat of \hat{\sigma^2} belongs on the letter.
    if len(body) == 1 and isinstance(inner := body[0], Scripts) and command.endswith("hat"):
        return replace(inner, base=Accent((inner.base,), *ACCENTS[command]))
    return Accent(body, *ACCENTS[command])


def upright(nodes: Row) -> Row:
    """Letters side by side become one upright name."""
    found: list[Node] = []
    for node in nodes:
        if isinstance(node, Symbol) and node.kind is Kind.LETTER:
            last = found[-1] if found else None
            if isinstance(last, Symbol) and last.kind in (Kind.SIGN, Kind.FUNCTION):
                found[-1] = Symbol(Kind.FUNCTION, last.glyph + node.glyph, last.ascii + node.ascii)
                continue
            node = replace(node, kind=Kind.SIGN)
        found.append(node)
    # A name that is not applied to anything is a word, such as SE or a variable called rate.
    return tuple(
        replace(node, kind=Kind.WORDS)
        if isinstance(node, Symbol) and node.kind is Kind.FUNCTION
        else node
        for node in found
    )


def styled(node: Node, command: str) -> Node:
    if isinstance(node, Accent):
        return replace(node, body=tuple(styled(inner, command) for inner in node.body))
    if isinstance(node, Scripts):
        return replace(node, base=styled(node.base, command))
    if not isinstance(node, Symbol):
        return node
    if command not in ALPHABETS:
        return replace(node, bold=True)
    return replace(node, glyph=alphabet_letter(node.glyph, ALPHABETS[command]))
