"""Exact real numbers as SymPy expressions: their balls, their order, and rationals near them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cmp_to_key, lru_cache
from typing import TypeVar

from flint import arb, ctx
from sympy import Expr, Rational, S, Symbol

from grader.derive.numbers import exact
from grader.errors import ReadError
from grader.formula.evaluate import ball, midpoint, round_to_digits
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node
from grader.formula.values import Q

T = TypeVar("T")

BITS = 128
# Two numbers that agree to this many bits, some 300 digits, are taken to be the same.
SAME_BITS = 1024


@lru_cache(maxsize=512)
def _node(expr: Expr) -> Node:
    return from_sympy(expr)


def value_at(expr: Expr, point: Mapping[Symbol, arb | Q], bits: int | None = None) -> arb:
    """A ball round the value, at the ambient precision by default. Not finite where undefined."""
    named = {symbol.name: value for symbol, value in point.items()}
    return ball(_node(expr), named, bits or ctx.prec)


def ball_of(number: Expr, bits: int = BITS) -> arb:
    if number.is_Rational:
        with ctx.workprec(bits):
            return arb(Q(number.p, number.q))
    if number is S.Infinity or number is S.NegativeInfinity:
        return arb.pos_inf() if number is S.Infinity else arb.neg_inf()
    try:
        return value_at(number, {}, bits)
    except ReadError:
        return arb.nan()


def height(expr: Expr, point: Mapping[Symbol, Expr], bits: int = BITS) -> arb:
    """The value at an exact point."""
    return value_at(expr, {symbol: ball_of(value, bits) for symbol, value in point.items()}, bits)


def sign_of(value: arb) -> int:
    """0 when the ball does not tell."""
    return 1 if value > 0 else -1 if value < 0 else 0


def sign_at(expr: Expr, point: Mapping[Symbol, Expr]) -> int | None:
    """The sign at an exact point. None where the expression is undefined."""
    if sign := sign_of(height(expr, point)):
        return sign
    value = height(expr, point, SAME_BITS)
    return sign_of(value) if value.is_finite() else None


def order(left: Expr, right: Expr) -> int:
    """-1, 0 or 1, as the first number is below, at or above the second. Either may be infinite."""
    if left == right:
        return 0
    if left.is_Rational and right.is_Rational:
        return 1 if left.p * right.q > right.p * left.q else -1
    for bits in (BITS, SAME_BITS):
        first, second = ball_of(left, bits), ball_of(right, bits)
        if first > second or first < second:
            return 1 if first > second else -1
    return 0


def in_order(numbers: Iterable[Expr]) -> list[Expr]:
    """Ascending, each number once."""
    ranked = sorted(dict.fromkeys(numbers), key=cmp_to_key(order))
    return [n for place, n in enumerate(ranked) if not place or order(ranked[place - 1], n)]


def highest(options: Sequence[T], level: Callable[[T, int], arb]) -> list[T]:
    """Those whose level, at a number of bits, is not below another's."""
    for bits in (BITS, SAME_BITS):
        if options[1:]:
            levels = [(option, level(option, bits)) for option in options]
            options = [one for one, own in levels if not any(each > own for _, each in levels)]
    return list(options)


def near(number: Expr) -> Q:
    """The number itself if it is rational, and otherwise a rational very close to it."""
    return Q(number.p, number.q) if number.is_Rational else midpoint(ball_of(number))


def between(low: Expr, high: Expr) -> Rational:
    """A rational well inside the interval, whose ends may be infinite."""
    if low is S.NegativeInfinity:
        return S.Zero if high is S.Infinity else exact(near(high) - 1)
    return exact(near(low) + 1 if high is S.Infinity else (near(low) + near(high)) / 2)


def significant(value: Q, digits: int) -> Q:
    """Rounded to that many significant digits."""
    if not value:
        return value
    coefficient, place = round_to_digits(value, digits)
    return coefficient * Q(10) ** place


def likely_rational(number: Expr) -> Rational | None:
    """The short fraction that the number appears to be, which the caller has yet to prove."""
    target = midpoint(ball_of(number, 2 * BITS))
    rest, (above, below), (last_above, last_below) = target, (1, 0), (0, 1)
    while below < 2 ** (BITS // 2):
        whole = int(rest.floor())
        above, last_above = whole * above + last_above, above
        below, last_below = whole * below + last_below, below
        if abs(target - Q(above, below)) < Q(1, 2 ** (3 * BITS // 2)):
            return Rational(above, below)
        rest = 1 / (rest - whole)
    return None
