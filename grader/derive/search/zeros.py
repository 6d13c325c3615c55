"""Every zero of a function of one variable in an interval: exactly, or else by enclosure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from flint import arb, ctx, fmpq_poly
from sympy import Expr, S, Symbol

from grader.derive.certified import root_between
from grader.derive.search import intervals
from grader.derive.search.algebra import (
    Factor,
    Formula,
    closed_roots,
    derivative,
    factorise,
    invert,
)
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.intervals import Bounds, Interval, halves, strict_sign
from grader.derive.search.numbers import (
    BITS,
    SAME_BITS,
    ball_of,
    between,
    in_order,
    likely_rational,
    near,
    order,
    sign_at,
    sign_of,
    value_at,
)
from grader.derive.search.region import Limit, Region
from grader.derive.search.tails import Approach
from grader.formula.evaluate import midpoint
from grader.formula.values import Q
from grader.text import Message

_MOST_DEGREE = 80
_NARROWEST = arb(2) ** (32 - BITS)


def open_range(symbol: Symbol, low: Expr, high: Expr) -> Region:
    slacks = [symbol - low] * (low is not S.NegativeInfinity)
    slacks += [high - symbol] * (high is not S.Infinity)
    return Region((symbol,), tuple(Limit(slack, closed=False) for slack in slacks))


def strictly_between(numbers: Sequence[Expr], low: Expr, high: Expr) -> list[Expr]:
    return in_order(n for n in numbers if order(low, n) < 0 < order(high, n))


def algebraic_zeros(expr: Expr, symbol: Symbol, low: Expr, high: Expr) -> list[Expr] | None:
    """The zeros that algebra finds, in the interval or not. None if it may miss one in it."""
    factored = factorise(expr, symbol)
    if factored is None:
        return None
    found: list[Expr] = []
    for factor in factored.factors:
        formulas = _factor_roots(factor, symbol) if factor.power > 0 else []
        if formulas is None and not open_range(symbol, low, high).sign(factor.expr):
            return None
        found += (formula.value for formula in formulas or () if _is_real(formula))
    return found


def _is_real(formula: Formula) -> bool:
    signs = (sign_of(ball_of(condition, SAME_BITS)) for condition in formula.positive)
    return all(sign >= 0 for sign in signs) and bool(ball_of(formula.value, SAME_BITS).is_finite())


def _factor_roots(factor: Factor, symbol: Symbol) -> list[Formula] | None:
    formulas = closed_roots(factor, symbol)
    kernels = factor.kernels_in(symbol)
    if formulas is not None or len(kernels) != 1:
        return formulas
    polynomial = factor.over_rationals(kernels[0])
    if polynomial is None or polynomial.degree() > _MOST_DEGREE:
        return None
    roots = [invert(kernels[0], symbol, Formula(root)) for root in _isolated_roots(polynomial)]
    return None if None in roots else [root for root in roots if root]


def _isolated_roots(polynomial: fmpq_poly) -> Iterator[Expr]:
    """The real roots of an irreducible polynomial."""
    with ctx.workprec(BITS):
        found: list[Any] = polynomial.complex_roots()
    roots = sorted(midpoint(root.real) for root, _ in found if root.imag.is_zero())
    cuts = (
        [(a + b) / 2 for a, b in pairwise([roots[0] - 1, *roots, roots[-1] + 1])] if roots else []
    )
    slope = polynomial.derivative()
    for (low, high), start in zip(pairwise(cuts), roots, strict=True):
        root = root_between(
            lambda x: _horner(polynomial, x), lambda x: _horner(slope, x), low, high, start
        )
        if root is None:
            raise Unproved(Message("search.unclear-root"))
        yield root.values[0]


def _horner(polynomial: fmpq_poly, point: arb) -> arb:
    total = arb(0)
    for coefficient in reversed(polynomial.coeffs()):
        total = total * point + coefficient
    return total


def zeros(expr: Expr, symbol: Symbol, low: Expr, high: Expr, budget: Budget) -> list[Expr]:
    """The zeros strictly between the ends, in order. The function is smooth there."""
    found = algebraic_zeros(expr, symbol, low, high)
    if found is None:
        found = enclosed_zeros(expr, symbol, low, high, budget)
    return strictly_between(found, low, high)


def enclosed_zeros(expr: Expr, symbol: Symbol, low: Expr, high: Expr, budget: Budget) -> list[Expr]:
    """Settle the sign near each end, then halve the rest until each piece has one zero or none."""
    if open_range(symbol, low, high).sign(expr):
        return []
    middle = near(between(low, high))
    first = Approach(symbol, low, -1, middle).settled_from(expr, budget)
    last = Approach(symbol, high, 1, middle).settled_from(expr, budget)
    with ctx.workprec(BITS):
        brackets = list(_brackets(expr, symbol, intervals.outward(arb(first), arb(last)), budget))
    return [_refined(expr, symbol, *map(midpoint, bracket)) for bracket in brackets]


def _brackets(expr: Expr, symbol: Symbol, whole: Interval, budget: Budget) -> Iterator[Interval]:
    values, slopes = Bounds([expr], [symbol]), Bounds([derivative(expr, symbol)], [symbol])

    def at(point: arb) -> Interval:
        budget.spend(values.cost)
        return values([(point, point)])[0]

    pending = [whole]
    while pending:
        low, high = piece = pending.pop()
        budget.spend(values.cost + slopes.cost)
        if strict_sign(values([piece])[0]):
            continue
        slope = slopes([piece])[0]
        if strict_sign(slope):
            product = strict_sign(at(low)) * strict_sign(at(high))
            if product < 0:
                yield piece
            if product:
                continue
        centre = ((low + high) / 2).mid()
        change = intervals.multiply(slope, intervals.outward(low - centre, high - centre))
        if not strict_sign(intervals.add(at(centre), change)):
            if high - low < _NARROWEST * (abs(centre) + _NARROWEST):
                raise Unproved(Message("search.unclear-root"))
            pending += halves(piece)


def _refined(expr: Expr, symbol: Symbol, low: Q, high: Q) -> Expr:
    slope = derivative(expr, symbol)
    root = root_between(
        lambda x: value_at(expr, {symbol: x}), lambda x: value_at(slope, {symbol: x}), low, high
    )
    if root is None:
        raise Unproved(Message("search.unclear-root"))
    return recognised([expr], {symbol: root.values[0]})[symbol]


def recognised(equations: Sequence[Expr], root: dict[Symbol, Expr]) -> dict[Symbol, Expr]:
    """An enclosed root, with each coordinate that is really a fraction written as one."""
    guesses = {symbol: likely_rational(value) for symbol, value in root.items()}
    guessed = {symbol: root[symbol] if g is None else g for symbol, g in guesses.items()}
    solves = guessed != root and all(sign_at(equation, guessed) == 0 for equation in equations)
    return guessed if solves else root
