"""Expected values in closed form, where a short table of integrals or the score gives them.

Each is checked against the density by quadrature before it is used.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import sympy
from sympy import Add, Expr, Matrix, Mul, S, Symbol, gamma

from grader.derive.numbers import exact, is_defined
from grader.derive.search.algebra import derivative, simplified
from grader.derive.search.climb import inner_points
from grader.derive.search.numbers import BITS, near, value_at
from grader.errors import ReadError
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node
from grader.formula.values import Q
from grader.models.custom.distribution import Distribution
from grader.models.custom.sums import Sums

_MOST_SUMMED = 30
_MOST_TERMS = 40
_TOLERANCE = Q(1, 500)
_Y = Symbol("y'", positive=True)


@lru_cache(maxsize=128)
def mean(sums: Sums) -> Expr | None:
    return _expectation(sums, sums.x)


@lru_cache(maxsize=128)
def unit_information(sums: Sums) -> tuple[tuple[Expr, ...], ...] | None:
    """One observation's Fisher information. None if it is not regular, or not found."""
    distribution = sums.distribution
    symbols = distribution.region.symbols
    if distribution.moving_support or distribution.region.whole & set(symbols) or sums.has_kinks:
        return None
    entries = {}
    for at, row in enumerate(symbols):
        for column in symbols[at:]:
            if distribution.table:
                terms = (p for p in distribution.table.values() if p != 0)
                entry = Add(*(derivative(p, row) * derivative(p, column) / p for p in terms))
            else:
                bend = derivative(derivative(distribution.log_density, row), column)
                entry = _expectation(sums, -bend)
            if entry is None:
                return None
            entries[row, column] = entries[column, row] = distribution.region.oriented(entry)
    return tuple(tuple(entries[row, column] for column in symbols) for row in symbols)


def _expectation(sums: Sums, expr: Expr) -> Expr | None:
    distribution = sums.distribution
    if distribution.table:
        values = distribution.table.items()
        return simplified(Add(*(p * expr.xreplace({sums.x: exact(v)}) for v, p in values)))
    total = []
    for piece in sums.pieces(expr):
        weight, core = piece.as_independent(sums.x, as_Add=False)
        found = S.One if core == 1 else _checked_moment(sums, core)
        if found is None:
            return None
        total.append(weight * found)
    return simplified(Add(*total))


@lru_cache(maxsize=256)
def _checked_moment(sums: Sums, term: Expr) -> Expr | None:
    distribution = sums.distribution
    point = next(inner_points(distribution.region, (Q(7, 9),)))
    rationals = {symbol: near(value) for symbol, value in point.items()}
    mass = distribution.mass({symbol.name: value for symbol, value in rationals.items()})
    for candidate in _candidates(sums, term):
        with suppress(ReadError):
            claimed, true = value_at(candidate, rationals, BITS), mass.total(from_sympy(term))
            if abs(claimed - true) < _TOLERANCE * (abs(true) + _TOLERANCE):
                return simplified(sympy.expand_func(candidate))
    return None


def _candidates(sums: Sums, term: Expr) -> Iterator[Expr]:
    distribution = sums.distribution
    if (by_score := _by_score(sums).get(term)) is not None:
        yield by_score
    support, x = distribution.support, sums.x
    low, high = (
        None if b is None else distribution.expr(b) if isinstance(b, Node) else exact(b)
        for b in (support.low, support.high)
    )
    integrand = term * distribution.expr(distribution.density)
    if distribution.discrete:
        found = _sum(integrand, x, low, high, distribution)
    elif low is None and high is None:
        found = _normal_moment(term, distribution)
    else:
        found = _integral(integrand, x, low, high)
    if found is not None and is_defined(found):
        yield found


@lru_cache(maxsize=128)
def _by_score(sums: Sums) -> dict[Expr, Expr]:
    """The score has mean zero, which gives as many statistics' means as there are parameters."""
    symbols, statistics = sums.distribution.region.symbols, list(sums.sufficient.values())
    if not sums.is_exponential:
        return {}
    scores = [derivative(sums.kernel, symbol).xreplace({sums.size: S.One}) for symbol in symbols]
    slopes = Matrix([[derivative(score, each) for each in statistics] for score in scores])
    # A statistic that is not sufficient may still stand in terms that cancel.
    zeros = dict.fromkeys(sums.statistics.values(), S.Zero)
    rest = Matrix([-score.xreplace(zeros) for score in scores])
    solved = slopes.adjugate(method="berkowitz") * rest / slopes.det(method="berkowitz")
    return dict(zip(sums.sufficient, solved, strict=True))


def _sum(
    summand: Expr, x: Symbol, low: Expr | None, high: Expr | None, distribution: Distribution
) -> Expr | None:
    if low is None or high is None:
        return None
    first = low + int(not distribution.support.low_closed)
    last = high - int(not distribution.support.high_closed)
    if first.is_Integer and last.is_Integer and last - first < _MOST_SUMMED:
        return Add(*(summand.xreplace({x: S(value)}) for value in range(first, last + 1)))
    if not summand.is_polynomial(x):
        return None
    powers = sympy.Poly(summand, x).terms()
    return Add(
        *(
            c * (sympy.bernoulli(k + 1, last + 1) - sympy.bernoulli(k + 1, first)) / (k + 1)
            for (k,), c in powers
        )
    )


def _normal_moment(term: Expr, distribution: Distribution) -> Expr | None:
    x = distribution.x
    slope = derivative(distribution.log_density, x)
    bend = derivative(slope, x)
    if bend.has_free(x) or bend == 0:
        return None
    centre = simplified(-slope.xreplace({x: S.Zero}) / bend)
    return {x: centre, x**2: centre**2 - 1 / bend}.get(term)


def _integral(integrand: Expr, x: Symbol, low: Expr | None, high: Expr | None) -> Expr | None:
    """Term by term: powers of x, or else of the distance from an end, times exp(-r y^k)."""
    origins = [(S.Zero, 1), *((end, way) for end, way in ((low, 1), (high, -1)) if end is not None)]
    for origin, way in origins:
        shifted = integrand.xreplace({x: origin + way * _Y})
        terms = Add.make_args(sympy.expand(shifted, log=False, multinomial=_is_small(shifted)))
        start, stop = (None if e is None else way * (e - origin) for e in (low, high)[::way])
        if start is not None and len(terms) <= _MOST_TERMS:
            parts = [_term_integral(term, start, stop) for term in terms]
            if None not in parts:
                return Add(*parts)
    return None


def _is_small(expr: Expr) -> bool:
    return all(abs(power.exp) < 8 for power in expr.atoms(sympy.Pow) if power.exp.is_Rational)


def _term_integral(term: Expr, start: Expr, stop: Expr | None) -> Expr | None:
    weight, core = sympy.factor_terms(term).as_independent(_Y, as_Add=False)
    decay = Add(*(f.exp for f in Mul.make_args(core) if isinstance(f, sympy.exp)))
    power = _exponent(Mul(*(f for f in Mul.make_args(core) if not isinstance(f, sympy.exp))))
    if power is None:
        return None
    if decay == 0:
        ends = (S.Zero if end is None or end == 0 else end ** (power + 1) for end in (stop, start))
        return weight * (next(ends) - next(ends)) / (power + 1)
    rate, shape = sympy.factor_terms(-decay).as_independent(_Y, as_Add=False)
    degree = _exponent(shape)
    if degree is None or start != 0 or stop is not None:
        return None
    order = (power + 1) / degree
    return weight * gamma(order) / (abs(degree) * rate**order)


def _exponent(product: Expr) -> Expr | None:
    """k, if the product is y^k."""
    powers = [factor.as_base_exp() for factor in Mul.make_args(product) if factor != 1]
    plain = all(base == _Y and not exponent.has_free(_Y) for base, exponent in powers)
    return Add(*(exponent for _, exponent in powers)) if plain else None
