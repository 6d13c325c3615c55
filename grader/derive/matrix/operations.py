"""What the operators of a printed formula do, on balls and on matrices of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import mul

from flint import arb, arb_mat, ctx

from grader.derive.matrix.scope import NotationError, Quantity, as_matrix, collapsed
from grader.derive.reference import agree
from grader.derive.stream import Stream

# A decimal after ≈ has six significant digits.
_ROUNDING = 6e-6
_NOISE = 1e-20


def add(left: Quantity, right: Quantity) -> Quantity:
    if isinstance(left, arb_mat) != isinstance(right, arb_mat):
        raise NotationError("a number added to a matrix")
    return left + right


def multiply(factors: Iterable[Quantity]) -> Quantity:
    return reduce(lambda left, right: collapsed(mul(left, right)), factors)


def power(base: Quantity, exponent: arb) -> Quantity:
    if exponent == -1:
        return collapsed(as_matrix(base).inv())
    if exponent == 2:
        return base * base
    return arb(1) if exponent == 0 else base**exponent


def transpose(value: Quantity) -> Quantity:
    return value.transpose() if isinstance(value, arb_mat) else value


def difference_quotient(function: Callable[[arb], Quantity], size: arb) -> Quantity:
    """The derivative at 0. The step is so small that rounding outweighs the method's own error."""
    step = (size.mid() if size > 0 else arb(1)) * arb(2) ** -(ctx.prec // 2)
    slope = (function(step) - function(-step)) / (2 * step)
    return slope * arb(1, arb(2) ** -(ctx.prec // 2))


@dataclass(frozen=True)
class Gradient:
    """A derivative by a vector or matrix, which is tested in one generic direction."""

    function: Callable[[arb_mat], Quantity]
    point: arb_mat

    def equals(self, claimed: arb_mat) -> bool:
        rows, columns, stream = self.point.nrows(), self.point.ncols(), Stream("direction")
        direction = arb_mat(rows, columns, [stream.uniform() for _ in range(rows * columns)])
        size = max(abs(entry).mid() for entry in self.point.entries())
        slope = difference_quotient(lambda by: self.function(self.point + direction * by), size)
        if isinstance(slope, arb_mat):
            return equal(slope, claimed * direction)
        return equal(slope, (claimed.transpose() * direction).trace())


def _pairs(left: Quantity, right: Quantity) -> Iterable[tuple[arb, arb]]:
    first, second = as_matrix(left), as_matrix(right)
    if isinstance(right, arb) and right == 0:
        second = first * 0
    if (first.nrows(), first.ncols()) != (second.nrows(), second.ncols()):
        raise NotationError("the shapes differ")
    return zip(first.entries(), second.entries(), strict=True)


def equal(left: Quantity, right: Quantity) -> bool:
    if isinstance(left, Gradient):
        return left.equals(right)
    if isinstance(right, Gradient):
        return right.equals(left)
    return all(agree(*pair) for pair in _pairs(left, right))


def rounds_to(left: Quantity, right: Quantity) -> bool:
    return all(
        abs(a - b) < (_NOISE if b == 0 else abs(b) * _ROUNDING) for a, b in _pairs(left, right)
    )


RELATIONS: dict[str, Callable[[Quantity, Quantity], bool]] = {
    "=": equal,
    r"\approx": rounds_to,
    "<": lambda left, right: bool(left < right),
    ">": lambda left, right: bool(left > right),
    r"\le": lambda left, right: bool(left < right) or agree(left, right),
    r"\ge": lambda left, right: bool(left > right) or agree(left, right),
}

FUNCTIONS: dict[str, Callable[[Quantity], Quantity]] = {
    r"\log": lambda value: value.log(),
    r"\exp": lambda value: value.exp(),
    r"\sqrt": lambda value: value.sqrt(),
    r"\operatorname{tr}": lambda value: as_matrix(value).trace(),
}
