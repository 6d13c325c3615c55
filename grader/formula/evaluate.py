"""The value of a tree at one point."""

from collections.abc import Mapping

from flint import arb, ctx

from grader.errors import ReadError
from grader.formula.balls import balls, magnitude
from grader.formula.limits import MAX_MAGNITUDE, too_large, undefined
from grader.formula.resolution import precision_limit, resolution
from grader.formula.tree import Node, names_in
from grader.formula.values import Q

_TEN = Q(10)


def ball(node: Node, point: Mapping[str, arb | Q], bits: int) -> arb:
    """An enclosure of the value, which is not finite where the formula is undefined."""
    with ctx.workprec(bits):
        return balls(node, {name: [arb(value)] for name, value in point.items()}, 1)[0]


def approximate(node: Node, digits: int = 40) -> Q:
    """The value of a constant: exact if it is known to be rational, else rounded to `digits`."""
    if node.exact is not None:
        return node.exact
    if names_in(node):
        raise undefined()
    wanted = 4 * digits + 16
    bits = wanted + 32
    value = ball(node, {}, bits)
    while value.rel_accuracy_bits() < wanted and bits < precision_limit(node):
        bits *= 4
        value = ball(node, {}, bits)
        if value.is_finite() and value.contains(0) and resolution(node, {}, bits).sees(value):
            return Q(0)
    if not value.is_finite():
        raise why_not_finite(node, {})
    if abs(magnitude(value)) > MAX_MAGNITUDE:
        raise too_large()
    if value.contains(0):
        return Q(0)
    coefficient, place = round_to_digits(midpoint(value), digits)
    return coefficient * _TEN**place


def why_not_finite(node: Node, point: Mapping[str, arb]) -> ReadError:
    """The error for a formula whose ball stays infinite: it overflows, or it is undefined."""
    for operand in node.operands:
        value = ball(operand, point, 64)
        if not value.is_finite():
            return why_not_finite(operand, point)
        if magnitude(value) > 64 and node.operator not in ("log", "div"):
            return too_large()
    return undefined()


def midpoint(value: arb) -> Q:
    """The centre of a finite ball, exactly."""
    mantissa, exponent = value.mid().man_exp()
    return mantissa * Q(2) ** int(exponent)


def leading_place(value: Q) -> int:
    """The power of ten of a non-zero value's first digit."""
    place = (int(value.p.bit_length()) - int(value.q.bit_length()) - 1) * 30103 // 100000 - 1
    scaled = abs(value) / _TEN**place
    return place + len(str(scaled.floor())) - 1


def round_to_digits(value: Q, digits: int) -> tuple[Q, int]:
    """A whole coefficient and the power of ten that it counts. Halves round away from zero."""
    place = leading_place(value) - digits + 1
    coefficient = Q((abs(value) / _TEN**place + Q(1, 2)).floor())
    return (coefficient if value > 0 else -coefficient), place
