"""Ball arithmetic on a tree, at many points in one pass. An undefined value is NaN."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import TypeAlias

from flint import acb, arb, ctx

from grader.formula.tree import Enclosure, Name, Node

# Each name's value at every point.
Columns: TypeAlias = Mapping[str, list[arb]]

_NAN = arb.nan()
_ZERO = arb(0)
_MAX_POLYGAMMA_ORDER = 100


def _power(base: arb, exponent: arb) -> arb:
    if not (base.is_finite() and exponent.is_finite()):
        return _NAN
    result = base**exponent
    if result.is_nan() and exponent > 0 and base.contains(_ZERO):
        # FLINT gives up on a base that may be zero, as that of an identity is.
        return _ZERO.union(base.abs_upper() ** exponent) * arb(0, 1)
    return result


def _sqrt(value: arb) -> arb:
    root = value.sqrt()
    if root.is_nan() and value.is_finite() and value.contains(_ZERO):
        return value.nonnegative_part().sqrt()
    return root


def _binomial(total: arb, chosen: arb) -> arb:
    if total < 0 and chosen.is_integer() and chosen >= 0:
        return (total - chosen + 1).rising(chosen) * (chosen + 1).rgamma()
    return (total + 1).gamma() * (chosen + 1).rgamma() * (total - chosen + 1).rgamma()


def _polygamma(order: arb, value: arb) -> arb:
    # Far to the left FLINT would sum one term for each unit of distance.
    if not (order.is_integer() and 0 <= order <= _MAX_POLYGAMMA_ORDER and value > -1000):
        return _NAN
    return value.digamma() if order.is_zero() else acb(value).polygamma(acb(order)).real


def _strict(function: Callable[[arb], arb]) -> Callable[[arb], arb]:
    """FLINT bounds some functions even of NaN, which would hide an undefined argument."""
    return lambda value: function(value) if value.is_finite() else _NAN


OPERATIONS: dict[str, Callable[..., arb]] = {
    "pi": arb.pi,
    "e": arb.const_e,
    "add": operator.add,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": _power,
    "percent": lambda value: value / 100,
    "sqrt": _sqrt,
    "log": arb.log,
    "exp": arb.exp,
    "abs": abs,
    "sign": _strict(arb.sgn),
    "floor": arb.floor,
    "ceil": arb.ceil,
    "max": arb.max,
    "min": arb.min,
    "factorial": lambda value: (value + 1).gamma(),
    "binomial": _binomial,
    "gamma": arb.gamma,
    "loggamma": arb.lgamma,
    "polygamma": _polygamma,
    "erf": _strict(arb.erf),
    "sin": _strict(arb.sin),
    "cos": _strict(arb.cos),
    "tan": arb.tan,
    "asin": arb.asin,
    "acos": arb.acos,
    "atan": _strict(arb.atan),
    "sinh": arb.sinh,
    "cosh": arb.cosh,
    "tanh": _strict(arb.tanh),
    "asinh": arb.asinh,
    "acosh": arb.acosh,
    "atanh": arb.atanh,
}


def balls(node: Node, columns: Columns, count: int) -> list[arb]:
    """The node's value at each of `count` points, at FLINT's current precision."""
    if node.exact is not None:
        return [arb(node.exact)] * count
    if isinstance(node, Name):
        return columns[node.name]
    if isinstance(node, Enclosure):
        return [node.ball(ctx.prec)] * count
    operation = OPERATIONS[node.operator]
    if not node.operands:
        return [operation()] * count
    values = balls(node.operands[0], columns, count)
    if len(node.operands) == 1:
        return list(map(operation, values))
    for operand in node.operands[1:]:
        values = list(map(operation, values, balls(operand, columns, count)))
    return values


def operate(name: str, operands: list[arb]) -> arb:
    """One operation at one point."""
    operation = OPERATIONS[name]
    return reduce(operation, operands) if len(operands) > 1 else operation(*operands)


def magnitude(value: arb) -> int:
    """The number of bits before the point in a finite ball's largest value."""
    mantissa, exponent = value.abs_upper().man_exp()
    return int(exponent) + int(mantissa.bit_length())
