"""A formula as it is laid out. Every renderer works from this one tree."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TypeAlias


class Kind(IntEnum):
    LETTER = auto()
    NUMBER = auto()
    # Upright signs that behave as operands, such as ∞ and ∂.
    SIGN = auto()
    POSTFIX = auto()
    WORDS = auto()
    FUNCTION = auto()
    # ∑, ∫, max: what follows them is their operand, and they may carry limits.
    LARGE = auto()
    OPERATOR = auto()
    # A plus or minus with nothing to its left.
    PREFIX = auto()
    SLASH = auto()
    RELATION = auto()
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    SPACE = auto()
    # \quad, which sets statements apart.
    GAP = auto()


@dataclass(frozen=True, slots=True)
class Symbol:
    kind: Kind
    glyph: str
    ascii: str
    bold: bool = False

    def shown(self, ascii: bool) -> str:
        return self.ascii if ascii else self.glyph


@dataclass(frozen=True, slots=True)
class Fraction:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True, slots=True)
class Binomial:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True, slots=True)
class Root:
    body: "Row"
    index: "Row"


@dataclass(frozen=True, slots=True)
class Scripts:
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()
    # The scripts stand under and over the base, not to its right.
    limits: bool = False


@dataclass(frozen=True, slots=True)
class Accent:
    body: "Row"
    combining: str
    spacing: str
    ascii: str


@dataclass(frozen=True, slots=True)
class Fenced:
    """Between brackets. With none on either side it is a plain group."""

    left: Symbol
    body: "Row"
    right: Symbol


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple["Row", ...], ...]
    left: Symbol
    right: Symbol
    # Cases are set flush left, and are not a matrix.
    cases: bool = False


Node: TypeAlias = Symbol | Fraction | Binomial | Root | Scripts | Accent | Fenced | Table
Row: TypeAlias = tuple[Node, ...]

NOTHING = Symbol(Kind.SIGN, "", "")


def kind_of(node: Node) -> Kind:
    """How the node behaves towards its neighbours. Compound nodes behave as letters do."""
    while isinstance(node, Scripts):
        node = node.base
    return node.kind if isinstance(node, Symbol) else Kind.LETTER


def is_bracketed(node: Node) -> bool:
    while isinstance(node, Scripts):
        node = node.base
    return isinstance(node, Fenced | Table) and node.left.kind is Kind.OPEN
