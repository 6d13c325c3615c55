"""The syntax tree of a formula. Nodes are never changed once built."""

from collections.abc import Callable, Iterator, Mapping

from flint import arb

from grader.formula.exact import OPERATIONS
from grader.formula.values import Q


class Node:
    """`exact` is the value where that is known to be rational, else None."""

    __slots__ = ("exact",)
    exact: Q | None
    operator: str = ""
    operands: tuple["Node", ...] = ()

    def _identity(self) -> object:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._identity()!r})"


class Number(Node):
    __slots__ = ()
    exact: Q

    def __init__(self, value: Q) -> None:
        self.exact = value

    def _identity(self) -> object:
        return self.exact


class Numeral(Number):
    """An unsigned number as typed: `text` keeps the digits that the rounding rule counts."""

    __slots__ = ("text",)

    def __init__(self, value: Q, text: str) -> None:
        self.exact = value
        self.text = text


class Name(Node):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.exact = None
        self.name = name

    def _identity(self) -> object:
        return self.name


class Enclosure(Node):
    """A number with no closed form: `ball(bits)` contains it, and narrows as `bits` grows."""

    __slots__ = ("ball",)

    def __init__(self, ball: Callable[[int], arb]) -> None:
        self.exact = None
        self.ball = ball

    def _identity(self) -> object:
        return self.ball


class Apply(Node):
    """An operator, a function or a constant: one of the keys of `balls.OPERATIONS`.

    Building one raises `ReadError` where rational operands make it undefined or too large.
    """

    __slots__ = ("operands", "operator")

    def __init__(self, operator: str, *operands: Node) -> None:
        self.operator = operator
        self.operands = operands
        self.exact = None
        values = []
        for operand in operands:
            if operand.exact is None:
                return
            values.append(operand.exact)
        if operator in OPERATIONS:
            self.exact = OPERATIONS[operator](*values)

    def _identity(self) -> object:
        return (self.operator, self.operands)


PI = Apply("pi")
E = Apply("e")


def integer(value: int) -> Number:
    return Number(Q(value))


def combine(operator: str, operands: list[Node]) -> Node:
    """The sum or product of one operand or more."""
    return operands[0] if len(operands) == 1 else Apply(operator, *operands)


def walk(node: Node) -> Iterator[Node]:
    """The node and everything under it."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += node.operands


def names_in(node: Node) -> frozenset[str]:
    return frozenset(each.name for each in walk(node) if isinstance(each, Name))


def has_no_closed_form(node: Node) -> bool:
    return any(isinstance(each, Enclosure) for each in walk(node))


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """The tree with nodes in place of names. Raises `ReadError` if that divides by zero."""
    if isinstance(node, Name):
        return values.get(node.name, node)
    if node.exact is not None or not node.operands:
        return node
    return Apply(node.operator, *(substitute(operand, values) for operand in node.operands))


def height(node: Node) -> int:
    """The number of levels in the tree."""
    levels = 0
    level = [node]
    while level:
        levels += 1
        level = [operand for each in level for operand in each.operands]
    return levels
