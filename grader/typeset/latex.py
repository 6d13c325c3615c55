"""LaTeX to a layout tree. It never fails: it does its best, and lists what was wrong."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grader.text import Message
from grader.typeset import building, symbols
from grader.typeset.controls import harmless
from grader.typeset.symbols import ACCENTS, ALPHABETS, ENVIRONMENTS, SYMBOLS
from grader.typeset.tree import (
    NOTHING,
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
)

MAX_DEPTH = 80

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|[0-9]+(?:(?:\.|\{,\})[0-9]+)*|\.[0-9]+|.|$)")
_FRACTIONS = {"\\frac", "\\dfrac", "\\tfrac", "\\cfrac"}
_BINOMIALS = {"\\binom", "\\dbinom", "\\tbinom"}
_WORDS = {"\\text", "\\textrm", "\\textit", "\\textbf", "\\texttt", "\\textsf", "\\mbox"}
_UPRIGHT = {"\\mathrm", "\\mathsf", "\\mathtt"}
_BOLD = {"\\mathbf", "\\boldsymbol", "\\bm"}
_TRANSPARENT = {"\\mathit", "\\mathop", "\\mathrel", "\\mathbin", "\\boxed", "\\underline"}
_BRACES = {"\\underbrace", "\\overbrace"}
_STACKS = {"\\overset", "\\stackrel", "\\underset"}
_IGNORED = {
    *("\\!", "\\displaystyle", "\\textstyle", "\\limits", "\\nolimits", "\\middle", "\\hline"),
    *(f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")),
}
_LINE_ENVIRONMENTS = {"aligned", "align", "align*", "gathered", "split"}
_ENDS = {"", "}", "&", "\\\\", "\\right", "\\end"}
COMMANDS = frozenset().union(
    *(_FRACTIONS, _BINOMIALS, _WORDS, _UPRIGHT, _BOLD, ALPHABETS, _STACKS, ACCENTS, SYMBOLS),
    ("\\sqrt", "\\left", "\\right", "\\operatorname", "\\begin", "\\end"),
)


class Formula(NamedTuple):
    lines: tuple[Row, ...]
    faults: tuple[Message, ...]


class _TooDeepError(Exception):
    pass


@lru_cache(maxsize=2048)
def parse(latex: str) -> Formula:
    parser = _Parser(symbols.with_plain_scripts(harmless(latex).replace("\n", " ")))
    try:
        lines = parser.lines()
    except _TooDeepError:
        return Formula(((SYMBOLS["…"],),), (Message("typeset.too-deep", limit=MAX_DEPTH),))
    return Formula(lines, tuple(dict.fromkeys(parser.faults)))


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.move_to(0)
        self.depth = 0
        self.faults: list[Message] = []

    def move_to(self, position: int) -> None:
        match = _TOKEN.match(self.source, position)
        assert match  # The pattern takes any character, and the end.
        self.position = position
        self.ahead, self.ahead_start = match[1], match.start(1)

    def take(self, length: int | None = None) -> str:
        token = self.ahead[:length]
        self.move_to(self.ahead_start + len(token))
        return token

    def accept(self, token: str) -> bool:
        return self.ahead == token and bool(self.take())

    def descend(self, levels: int = 1) -> None:
        self.depth += levels
        if self.depth > MAX_DEPTH:
            raise _TooDeepError

    def lines(self) -> tuple[Row, ...]:
        lines: list[list[Node]] = [[]]
        aligned = 0
        while self.ahead:
            lines[-1] += self.row(top=True)
            token = self.take()
            if token == "\\\\":
                lines.append([])
            elif token == "\\begin" or (token == "\\end" and aligned):
                aligned += 1 if token == "\\begin" else -1
                self.raw_argument(token)
            elif token and not (token == "&" and aligned):
                self.faults.append(Message("typeset.stray", token=token))
        return tuple(tuple(line) for line in lines if line)

    def at_line_environment(self) -> bool:
        ahead = self.source[self.position : self.position + 40].replace(" ", "")
        return ahead.startswith(tuple(f"\\begin{{{name}}}" for name in _LINE_ENVIRONMENTS))

    def row(self, top: bool = False, until: str = "") -> Row:
        """Nodes up to the end of the group. Brackets that pair up become `Fenced`."""
        depth = self.depth
        self.descend()
        nodes: list[Node] = []
        opened: list[tuple[int, Symbol]] = []
        while (token := self.ahead) not in _ENDS and token != until:
            if top and token == "\\begin" and self.at_line_environment():
                break
            if token in ("^", "_"):
                self.script(nodes)
                continue
            found = self.atom()
            if len(found) == 1 and isinstance(found[0], Symbol):
                before = len(opened)
                building.place(found[0], nodes, opened)
                self.descend(len(opened) - before)
            else:
                nodes += found
        self.depth = depth
        return tuple(nodes)

    def script(self, nodes: list[Node]) -> None:
        mark = self.take()
        script = self.argument(mark)
        base = nodes.pop() if nodes else NOTHING
        if not isinstance(base, Scripts):
            limits = (
                isinstance(base, Symbol) and base.kind is Kind.LARGE and base.glyph not in "∫∬∮"
            )
            base = Scripts(base, limits=limits)
        elif base.above if mark == "^" else base.below:
            self.descend()
            base = Scripts(base)
        nodes.append(replace(base, above=script) if mark == "^" else replace(base, below=script))

    def group(self) -> Row:
        nodes = self.row()
        if not self.accept("}"):
            self.faults.append(Message("typeset.unclosed", opening="{", closing="}"))
        return nodes

    def argument(self, command: str) -> Row:
        token = self.ahead
        if token in _ENDS or token in ("^", "_"):
            self.faults.append(Message("typeset.no-argument", command=command))
            return ()
        if self.accept("{"):
            return self.group()
        if token[0].isdigit():
            digit = self.take(1)
            return (Symbol(Kind.NUMBER, digit, digit),)
        self.descend()
        nodes = self.atom()
        self.depth -= 1
        return nodes

    def raw_argument(self, command: str) -> str:
        if not self.accept("{"):
            self.faults.append(Message("typeset.no-argument", command=command))
            return ""
        start, level = self.position, 1
        while level and (token := self.take()):
            level += (token == "{") - (token == "}")
        if level:
            self.faults.append(Message("typeset.unclosed", opening="{", closing="}"))
        return self.source[start : self.position - (not level)]

    def words(self, command: str) -> str:
        def spelt(match: re.Match[str]) -> str:
            if match[0] in ("{", "}", "$"):
                return ""
            if match[0] not in SYMBOLS:
                self.faults.append(_unknown(match[0]))
            return SYMBOLS[match[0]].glyph if match[0] in SYMBOLS else match[0][1:]

        return re.sub(r"\\[a-zA-Z]+|\\.|[{}$~]", spelt, self.raw_argument(command))

    def atom(self) -> Row:
        token = self.take()
        if token == "{":
            nodes = self.group()
            scripted = len(nodes) != 1 and self.ahead in ("^", "_")
            return (Fenced(NOTHING, nodes, NOTHING),) if scripted else nodes
        if token[-1] in "0123456789" and token[0] != "\\":
            digits = token.replace("{,}", ",")
            return (Symbol(Kind.NUMBER, digits, digits),)
        if token in SYMBOLS or len(token) == 1:
            return (symbols.character_symbol(token),)
        return () if token in _IGNORED else self.lettering(token) or self.structure(token)

    def lettering(self, command: str) -> Row:
        if command in _WORDS:
            words = self.words(command)
            return (Symbol(Kind.WORDS, words, symbols.ascii_words(words)),)
        if command == "\\operatorname":
            limits = self.accept("*")
            name = self.words(command)
            limits = limits or name.replace(" ", "") in symbols.LIMIT_NAMES
            return (Symbol(Kind.LARGE if limits else Kind.FUNCTION, name, name),)
        if command in _UPRIGHT:
            return building.upright(self.argument(command))
        if command in _BOLD or command in ALPHABETS:
            return tuple(building.styled(node, command) for node in self.argument(command))
        return ()

    def structure(self, command: str) -> Row:
        if command in _FRACTIONS:
            return (Fraction(self.argument(command), self.argument(command)),)
        if command in _BINOMIALS:
            return (Binomial(self.argument(command), self.argument(command)),)
        if command in ACCENTS:
            return (building.accented(self.argument(command), command),)
        if command in _TRANSPARENT:
            return self.argument(command)
        if command in _BRACES:
            return (Scripts(Fenced(NOTHING, self.argument(command), NOTHING), limits=True),)
        if command in _STACKS:
            script, body = self.argument(command), self.argument(command)
            base = body[0] if len(body) == 1 else Fenced(NOTHING, body, NOTHING)
            below, above = (script, ()) if command == "\\underset" else ((), script)
            return (Scripts(base, below, above, limits=True),)
        match command:
            case "\\sqrt":
                index = self.row(until="]") if self.accept("[") else ()
                self.accept("]")
                return (Root(self.argument(command), index),)
            case "\\left":
                return (self.fenced(),)
            case "\\begin":
                return (self.table(),)
            case "\\not" if self.ahead in ("=", "\\in"):
                return (SYMBOLS["≠" if self.take() == "=" else "∉"],)
        if command in COMMANDS:
            return ()
        self.faults.append(_unknown(command))
        return (Symbol(Kind.FUNCTION, command[1:], command[1:]),)

    def delimiter(self, command: str) -> Symbol:
        if self.accept("."):
            return NOTHING
        symbol = SYMBOLS.get(self.ahead)
        if symbol is None or symbol.kind not in (Kind.OPEN, Kind.CLOSE, Kind.BAR):
            self.faults.append(Message("typeset.no-bracket", command=command))
            return NOTHING
        self.take()
        return symbol

    def fenced(self) -> Node:
        left, body = self.delimiter("\\left"), self.row()
        if self.accept("\\right"):
            return building.fence(left, body, self.delimiter("\\right"))
        self.faults.append(Message("typeset.unclosed", opening="\\left", closing="\\right"))
        return building.fence(left, body, NOTHING)

    def table(self) -> Table:
        name = self.raw_argument("\\begin")
        if name not in ENVIRONMENTS and name not in _LINE_ENVIRONMENTS:
            self.faults.append(Message("typeset.unknown-environment", name=name))
        if name == "array":
            self.raw_argument("\\begin{array}")
        rows: list[list[Row]] = [[self.row()]]
        while self.ahead in ("&", "\\\\"):
            if self.take() == "\\\\":
                rows.append([])
            rows[-1].append(self.row())
        if not (self.accept("\\end") and self.raw_argument("\\end") == name):
            opening, closing = f"\\begin{{{name}}}", f"\\end{{{name}}}"
            self.faults.append(Message("typeset.unclosed", opening=opening, closing=closing))
        if len(rows) > 1 and rows[-1] == [()]:
            rows.pop()
        columns = max(map(len, rows))
        cells = tuple((*row, *[()] * (columns - len(row))) for row in rows)
        return Table(cells, *ENVIRONMENTS.get(name, (NOTHING, NOTHING)), cases=name == "cases")


def _unknown(command: str) -> Message:
    from difflib import get_close_matches

    if nearest := get_close_matches(command, sorted(COMMANDS), n=1, cutoff=0.75):
        return Message("typeset.misspelt-command", command=command, nearest=nearest[0])
    return Message("typeset.unknown-command", command=command)
