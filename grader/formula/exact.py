"""Rational arithmetic that checks the size of a result before it computes one."""

from collections.abc import Callable
from math import log2

from flint import fmpz

from grader.formula.limits import (
    MAX_EXACT_BITS,
    MAX_EXPONENT,
    MAX_FACTORIAL,
    MAX_MAGNITUDE,
    division_by_zero,
    too_large,
    undefined,
)
from grader.formula.values import Q

_HALF = Q(1, 2)


def _add(total: Q, *terms: Q) -> Q | None:
    for term in terms:
        if total.height_bits() > MAX_EXACT_BITS:
            return None
        total += term
    return total


def _multiply(product: Q, *factors: Q) -> Q | None:
    for factor in factors:
        if product.height_bits() > MAX_EXACT_BITS:
            return None
        product *= factor
    return product


def _divide(numerator: Q, denominator: Q) -> Q | None:
    if not denominator:
        raise division_by_zero()
    return numerator / denominator if numerator.height_bits() <= MAX_EXACT_BITS else None


def _power(base: Q, exponent: Q) -> Q | None:
    size = abs(exponent)
    if size > MAX_EXPONENT:
        raise too_large()
    if not base:
        if exponent < 0:
            raise division_by_zero()
        return Q(0 if exponent else 1)
    if base < 0 and exponent.q != 1:
        raise undefined()
    if abs(log2(abs(int(base.p))) - log2(int(base.q))) * int(size.floor()) > MAX_MAGNITUDE:
        raise too_large()
    if (base.height_bits() - 1) * size > MAX_EXACT_BITS or exponent.q > MAX_EXACT_BITS:
        return None
    if exponent.q != 1:
        degree = int(exponent.q)
        root = Q(base.p.root(degree), base.q.root(degree))
        if root**degree != base:
            return None
        base = root
    return base ** int(exponent.p)


def _factorial(value: Q) -> Q | None:
    if value > MAX_FACTORIAL:
        raise too_large()
    if value.q != 1:
        return None
    if value < 0:
        raise undefined()
    count = int(value.p)
    return Q(fmpz(1).rising(count)) if count * count.bit_length() <= MAX_EXACT_BITS else None


def _binomial(total: Q, chosen: Q) -> Q | None:
    if total.q != 1 or chosen.q != 1:
        return None
    if chosen < 0 or 0 <= total < chosen:
        return Q(0)
    if total < 0:
        return None
    fewer = int(min(chosen, total - chosen).p)
    if fewer > MAX_FACTORIAL:
        raise too_large()
    if fewer * total.height_bits() > MAX_EXACT_BITS:
        return None
    return Q((total.p - fewer + 1).rising(fewer), fmpz(1).rising(fewer))


def _log(value: Q) -> Q | None:
    if value <= 0:
        raise undefined()
    return Q(0) if value == 1 else None


def _exp(value: Q) -> Q | None:
    if abs(value) > MAX_MAGNITUDE:
        raise too_large()
    return None if value else Q(1)


# Each gives None where the result is irrational or too long to be worth holding.
OPERATIONS: dict[str, Callable[..., Q | None]] = {
    "add": _add,
    "neg": Q.__neg__,
    "mul": _multiply,
    "div": _divide,
    "pow": _power,
    "percent": lambda value: value / 100,
    "sqrt": lambda value: _power(value, _HALF),
    "log": _log,
    "exp": _exp,
    "abs": abs,
    "sign": lambda value: Q((value > 0) - (value < 0)),
    "floor": lambda value: Q(value.floor()),
    "ceil": lambda value: Q(value.ceil()),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "factorial": _factorial,
    "gamma": lambda value: _factorial(value - 1),
    "binomial": _binomial,
}
