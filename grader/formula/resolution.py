"""How finely a formula must be evaluated before agreement means anything.

Two balls overlap whenever a difference is smaller than their radii, so no fixed precision tells
`x` from `x + 10^-300`. The formula itself shows how fine its finest detail is: the smallest term of
a sum against the largest, the length of a constant, the smallness of an argument.
"""

from collections.abc import Mapping
from typing import NamedTuple

from flint import arb, ctx

from grader.formula.balls import balls, magnitude, operate
from grader.formula.limits import MAX_PRECISION
from grader.formula.tree import Enclosure, Node, walk

# Agreement must hold this many bits beyond the square of the finest detail.
MARGIN = 128
_ZERO = arb(0)
_PLAIN_BITS = 64
_WORK_LIMIT = 1 << 20
_SLOW_OPERATORS = frozenset({"factorial", "binomial", "gamma", "loggamma", "polygamma", "erf"})
_PROPORTIONAL = frozenset({"neg", "mul", "div", "percent", "sqrt", "abs", "max", "min"})


class Resolution(NamedTuple):
    value: arb
    # In bits: the size of the value or of what cancelled in it, and how far below lies its detail.
    size: int
    depth: int
    # Certainly undefined, where a ball that is not finite may only be too wide.
    is_undefined: bool = False

    @property
    def bits(self) -> int:
        """Twice the depth, since details can cancel to first order: (1 + h)(1 - h)."""
        return MARGIN + 2 * self.depth

    def sees(self, value: arb) -> bool:
        """Whether the ball is narrow enough to show the finest detail."""
        return value.is_exact() or magnitude(value.rad()) <= self.size - self.bits


def precision_limit(node: Node) -> int:
    """The most bits worth spending: fewer on a long formula, so that none takes long."""
    work = sum(_work(each) for each in walk(node) if each.exact is None)
    return max(1024, min(MAX_PRECISION, _WORK_LIMIT // max(work, 1)))


def _work(node: Node) -> int:
    if isinstance(node, Enclosure):
        return 400
    return 100 if node.operator in _SLOW_OPERATORS else 1


def resolution(node: Node, point: Mapping[str, arb], bits: int) -> Resolution:
    with ctx.workprec(bits):
        return _resolve(node, {name: [value] for name, value in point.items()})


def _resolve(node: Node, columns: Mapping[str, list[arb]]) -> Resolution:
    if not node.operands:
        value = balls(node, columns, 1)[0]
        length = 0 if node.exact is None else min(node.exact.height_bits(), MAX_PRECISION // 4)
        return Resolution(value, magnitude(value) if value.is_finite() else 0, length)
    parts = [_resolve(operand, columns) for operand in node.operands]
    if node.exact is None:
        value = operate(node.operator, [part.value for part in parts])
    else:
        value = arb(node.exact)
    if not value.is_finite():
        is_undefined = any(part.is_undefined for part in parts) or (
            value.is_nan() and _are_plain(node.operator, parts)
        )
        return Resolution(value, 0, max([part.depth for part in parts]), is_undefined)
    if node.operator == "add":
        return summed(value, parts)
    depth = max([part.depth for part in parts]) + _flattening(node.operator, parts[-1].size)
    if not value.contains(_ZERO):
        return Resolution(value, magnitude(value), depth)
    return Resolution(value, _cancelled_size(node.operator, parts), depth)


def _are_plain(operator: str, parts: list[Resolution]) -> bool:
    """Whether the operands are too sharp and too modest to be the cause of a NaN."""
    return all(
        part.value.rel_accuracy_bits() > _PLAIN_BITS
        and (part.size < _PLAIN_BITS or operator in ("log", "sqrt", "div"))
        for part in parts
    )


def summed(value: arb, parts: list[Resolution]) -> Resolution:
    """The resolution of a sum or a difference of these parts."""
    terms = [part for part in parts if not part.value.is_zero()] or parts
    size = max([term.size for term in terms])
    return Resolution(value, size, max([size - term.size + term.depth for term in terms]))


def _flattening(operator: str, size: int) -> int:
    """The bits by which a function shrinks a change in its last operand, of this size."""
    if operator in _PROPORTIONAL:
        return 0
    if operator == "log":
        return abs(size).bit_length()
    if operator in ("erf", "tanh") and size > 0:
        return 2 << min(2 * size, 64)
    return abs(size) if operator == "atan" else max(0, -size)


def _cancelled_size(operator: str, parts: list[Resolution]) -> int:
    """The size that a result which may be zero would have had, had nothing cancelled."""
    if operator == "div":
        return parts[0].size - parts[1].size
    if operator == "sqrt":
        return parts[0].size // 2
    return sum(part.size for part in parts) if operator in _PROPORTIONAL else 0
