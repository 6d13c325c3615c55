"""What a function does at an end of its range, where intervals give only infinity minus infinity.

The end is moved to t = infinity. There the function is a short sum of terms of different growth,
plus an error with an explicit bound that holds for every t past a threshold.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cmp_to_key, reduce
from typing import TypeAlias

import sympy
from flint import arb, arb_series, ctx
from sympy import Expr, S, Symbol

from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.numbers import ball_of, near, sign_of
from grader.formula.values import Q
from grader.text import Message

# A coefficient that is zero to this many bits is taken to have cancelled.
_BITS = 384
_LENGTHS = (2, 7)
_THRESHOLD_BITS = (2, 4, 6, 8, 10, 13, 16, 24, 40, 64)
_COST = 12

# (a, b, c, d) stands for exp(a t^2 + b t) t^c log(t)^d.
Growth: TypeAlias = tuple[arb, ...]
Term: TypeAlias = tuple[Growth, arb]
Analytic: TypeAlias = Callable[[arb_series], arb_series]


def _growth(c: int, d: int = 0) -> Growth:
    return arb(0), arb(0), arb(c), arb(d)


_LEVEL = _growth(0)
# The terms whose exponentials are again growths.
_EXPONENTS = (_growth(2), _growth(1), _growth(0, 1))
_ANALYTIC: dict[type, Analytic] = {
    sympy.erf: arb_series.erf,
    sympy.atan: arb_series.atan,
    sympy.sin: arb_series.sin,
    sympy.cos: arb_series.cos,
}


def _compare(left: Growth, right: Growth) -> int:
    for first, second in zip(left, right, strict=True):
        if not first.overlaps(second):
            return 1 if first > second else -1
    return 0


def _faster_first(left: Term, right: Term) -> int:
    return _compare(right[0], left[0])


_by_growth = cmp_to_key(_faster_first)


def _times(left: Term, right: Term) -> Term:
    return tuple(a + b for a, b in zip(left[0], right[0], strict=True)), left[1] * right[1]


class _TooNear(Exception):
    """The bounds need a later threshold."""


class _Unclear(Exception):
    """More terms are needed, or the function is of a kind that has no such expansion."""


@dataclass(frozen=True)
class _Series:
    """The terms, fastest growth first. The function is within `error`, if any, of their sum."""

    terms: Sequence[Term]
    error: Sequence[Term] = ()

    @property
    def lead(self) -> Term:
        if not self.terms:
            raise _Unclear
        return self.terms[0]

    @property
    def rest(self) -> "_Series":
        return _Series(self.terms[1:], self.error)

    def scaled(self, term: Term) -> "_Series":
        return _Series([_times(t, term) for t in self.terms], [_times(e, term) for e in self.error])

    def parted(self) -> tuple[list[Term], arb, "_Series"]:
        """The terms that grow, the constant, and the part that does not grow."""
        ranks = [(_compare(term[0], _LEVEL), term) for term in self.terms]
        constant = sum((term[1] for rank, term in ranks if rank == 0), arb(0))
        small = _Series([term for rank, term in ranks if rank < 0], self.error)
        return [term for rank, term in ranks if rank > 0], constant, small


def _constant(value: arb | Q | int) -> _Series:
    return _Series([(_LEVEL, arb(value))])


class _Expander:
    def __init__(self, known: dict[Expr, _Series], start: arb, length: int, budget: Budget) -> None:
        self._known, self._length, self._budget = known, length, budget
        self._logs = (start * start, start, start.log(), start.log().log())
        self._slopes = (2 * start, arb(1), 1 / start, 1 / (start * start.log()))

    def _largest(self, growth: Growth, against: Growth) -> arb:
        """The largest ratio of a growth to one that is no slower, from the threshold on."""
        gaps = [a - b for a, b in zip(growth, against, strict=True)]
        first = next((place for place, gap in enumerate(gaps) if not gap.contains(0)), None)
        if first is None:
            return arb(1)
        if gaps[first] > 0:
            raise _Unclear
        slopes = [gap * slope for gap, slope in zip(gaps, self._slopes, strict=True)]
        if not slopes[first] + sum(slope.max(0) for slope in slopes[first + 1 :]) < 0:
            raise _TooNear
        return sum((gaps[at] * self._logs[at] for at in range(first, len(gaps))), arb(0)).exp()

    def bound(self, terms: Sequence[Term], against: Growth = _LEVEL) -> arb:
        return sum((abs(c) * self._largest(growth, against) for growth, c in terms), arb(0)).upper()

    def _gathered(self, terms: Sequence[Term], errors: Sequence[Term]) -> _Series:
        self._budget.spend(_COST * (len(terms) + len(errors)))
        merged: list[Term] = []
        for growth, coefficient in sorted(terms, key=_by_growth):
            if merged and not _compare(growth, merged[-1][0]):
                coefficient += merged.pop()[1]
            merged.append((growth, coefficient))
        merged = [term for term in merged if not term[1].contains(0)]
        worst = min(errors, key=_by_growth, default=None)
        kept = [t for t in merged[: self._length] if not worst or _compare(t[0], worst[0]) > 0]
        lost = [*merged[len(kept) :], *errors]
        if not lost:
            return _Series(kept)
        growth = min(lost, key=_by_growth)[0]
        return _Series(kept, [(growth, self.bound(lost, growth))])

    def add(self, *parts: _Series) -> _Series:
        return self._gathered(
            [t for p in parts for t in p.terms], [e for p in parts for e in p.error]
        )

    def multiply(self, left: _Series, right: _Series) -> _Series:
        errors = [_times(e, t) for e in left.error for t in (*right.terms, *right.error)]
        errors += [_times(e, t) for e in right.error for t in left.terms]
        return self._gathered([_times(a, b) for a in left.terms for b in right.terms], errors)

    def _taylor(self, function: Analytic, centre: arb, small: _Series) -> _Series:
        """Taylor's formula with Lagrange's remainder."""
        degree = self._length if small.terms or small.error else 0
        reach = centre + arb(0, self.bound([*small.terms, *small.error]))
        try:
            at_centre, nearby = (
                [*function(arb_series([point, 1], prec=degree + 3)).coeffs(), *[arb(0)] * 10]
                for point in (centre, reach)
            )
        except (ValueError, ZeroDivisionError):
            raise _TooNear from None
        if not all(value.is_finite() for value in nearby):
            raise _TooNear
        total = _Series([], [(_LEVEL, nearby[degree + 1].abs_upper())])
        for coefficient in reversed(at_centre[: degree + 1]):
            total = self.add(self.multiply(total, small), _constant(coefficient))
        return total

    def _relative(self, series: _Series) -> _Series:
        """The series is its leading term times one plus this, which is below a half in size."""
        growth, coefficient = series.lead
        small = series.rest.scaled((tuple(-entry for entry in growth), 1 / coefficient))
        if not self.bound([*small.terms, *small.error]) < 0.5:
            raise _TooNear
        return small

    def sign(self, series: _Series) -> int:
        self._relative(series)
        return sign_of(series.lead[1])

    def power(self, series: _Series, exponent: arb) -> _Series:
        if exponent.is_integer() and 0 < exponent < 5:
            return reduce(self.multiply, [series] * int(exponent.fmpz()))
        growth, coefficient = series.lead
        if not (coefficient > 0 or exponent.is_integer()):
            raise _Unclear
        factor = self._taylor(lambda u: (u.log() * exponent).exp(), arb(1), self._relative(series))
        return factor.scaled((tuple(entry * exponent for entry in growth), coefficient**exponent))

    def log(self, series: _Series) -> _Series:
        growth, coefficient = series.lead
        if not (coefficient > 0 and growth[3].contains(0)):
            raise _Unclear
        lead = _Series([*zip(_EXPONENTS, growth, strict=False), (_LEVEL, coefficient.log())])
        return self.add(lead, self._taylor(arb_series.log, arb(1), self._relative(series)))

    def exp(self, series: _Series) -> _Series:
        growing, constant, small = series.parted()
        if any(all(_compare(growth, kind) for kind in _EXPONENTS) for growth, _ in growing):
            return self._vanishing(series)
        rates = (sum((c for g, c in growing if not _compare(g, k)), arb(0)) for k in _EXPONENTS)
        return self._taylor(arb_series.exp, constant, small).scaled(((*rates, arb(0)), arb(1)))

    def _vanishing(self, exponent: _Series) -> _Series:
        """An exponential that falls faster than any growth here is nothing but error."""
        growth, coefficient = exponent.lead
        slower = [place for place, kind in enumerate(_EXPONENTS) if _compare(growth, kind) >= 0]
        if self.sign(exponent) > 0 or not slower:
            raise _Unclear
        rate = coefficient / 2 / self._largest(_EXPONENTS[slower[0]], growth)
        return _Series([], [(tuple(rate * int(at == slower[0]) for at in range(4)), arb(1))])

    def _polynomial(self, variable: _Series, coefficients: Sequence[Q]) -> _Series:
        """The last coefficient only bounds the error."""
        total = _Series([], [(_LEVEL, arb(coefficients[-1]))])
        for coefficient in reversed(coefficients[:-1]):
            total = self.add(self.multiply(total, variable), _constant(coefficient))
        return total

    def gamma(self, z: _Series, digamma: bool) -> _Series:
        """log-gamma, or its derivative. Stirling's series is off by less than its next term."""
        growing, constant, small = z.parted()
        minus, zero = (_LEVEL, arb(-1)), Q(0)
        if self.sign(z) < 0:
            raise _Unclear
        if not growing and constant > 0:
            function = (lambda u: u.lgamma().derivative()) if digamma else arb_series.lgamma
            return self._taylor(function, constant, small)
        inverse, log = self.power(z, arb(-1)), self.log(z)
        if not growing:
            step = inverse if digamma else log
            return self.add(self.gamma(self.add(z, _constant(1)), digamma), step.scaled(minus))
        if digamma:
            series = (zero, Q(-1, 2), Q(-1, 12), zero, Q(1, 120), zero, Q(1, 252))
            return self.add(log, self._polynomial(inverse, series))
        return self.add(
            self.multiply(self.add(z, _constant(Q(-1, 2))), log),
            z.scaled(minus),
            _constant((2 * arb.pi()).log() / 2),
            self._polynomial(inverse, (zero, Q(1, 12), zero, Q(1, 360))),
        )

    def expand(self, expr: Expr) -> _Series:
        if expr not in self._known:
            self._known[expr] = self._expanded(expr)
        return self._known[expr]

    def _expanded(self, expr: Expr) -> _Series:
        if expr.is_number:
            return self.add(_constant(ball_of(expr, _BITS)))
        if isinstance(expr, sympy.tanh | sympy.sinh | sympy.cosh):
            return self.expand(expr.rewrite(sympy.exp, deep=False))
        parts = [self.expand(argument) for argument in expr.args]
        if expr.is_Add:
            return self.add(*parts)
        if expr.is_Mul:
            return reduce(self.multiply, parts)
        if expr.is_Pow and expr.exp.is_number:
            return self.power(parts[0], ball_of(expr.exp, _BITS))
        if expr.is_Pow:
            return self.exp(self.multiply(parts[1], self.log(parts[0])))
        if isinstance(expr, sympy.exp | sympy.log):
            return self.exp(parts[0]) if isinstance(expr, sympy.exp) else self.log(parts[0])
        if isinstance(expr, sympy.gamma):
            return self.exp(self.gamma(parts[0], digamma=False))
        if isinstance(expr, sympy.loggamma) or (
            isinstance(expr, sympy.polygamma) and expr.args[0] == 0
        ):
            return self.gamma(parts[-1], digamma=len(parts) == 2)
        growing, constant, small = parts[0].parted()
        if type(expr) in _ANALYTIC and not growing:
            return self._taylor(_ANALYTIC[type(expr)], constant, small)
        if isinstance(expr, sympy.atan):
            side = _constant(self.sign(parts[0]) * arb.pi() / 2)
            return self.add(side, self.expand(-sympy.atan(1 / expr.args[0])))
        raise _Unclear


@dataclass(frozen=True)
class Approach:
    """The way to one end of a range: up from a lower value if `direction` is 1, else down."""

    symbol: Symbol
    end: Expr
    direction: int
    # Nothing is said about the far side of this point.
    start: Q

    def _attempts(self, length: int, budget: Budget) -> Iterator[tuple[_Expander, Q]]:
        """For each threshold, an expander and a point from which on its bounds hold."""
        for bits in _THRESHOLD_BITS:
            threshold = Q(2) ** bits
            if self.end is S.Infinity or self.end is S.NegativeInfinity:
                threshold += abs(self.start)
                path, point = [(_growth(1), arb(self.direction))], self.direction * threshold
            else:
                gap = self.start - near(self.end)
                path = [(_LEVEL, ball_of(self.end, _BITS)), (_growth(-1), arb(gap))]
                point = near(self.end) + gap / threshold * Q(1019, 1021)
            known = {self.symbol: _Series([term for term in path if not term[1].is_zero()])}
            yield _Expander(known, arb(threshold), length, budget), point

    def _settle(
        self, expr: Expr, budget: Budget, read: Callable[[_Expander, _Series], arb]
    ) -> tuple[arb, Q]:
        with ctx.workprec(_BITS):
            for length in _LENGTHS:
                for expander, point in self._attempts(length, budget):
                    try:
                        return read(expander, expander.expand(expr)), point
                    except _TooNear:
                        continue
                    except _Unclear:
                        break
        raise Unproved(Message("search.unclear-end"))

    def settled_from(self, expr: Expr, budget: Budget) -> Q:
        """A point from which on, all the way to the end, the expression is never zero."""
        return self._settle(expr, budget, lambda expander, series: arb(expander.sign(series)))[1]

    def limit(self, expr: Expr, budget: Budget) -> arb:
        return self._settle(expr, budget, _limit)[0]


def _limit(expander: _Expander, series: _Series) -> arb:
    growing, constant, _ = series.parted()
    if growing:
        return arb.pos_inf() if growing[0][1] > 0 else arb.neg_inf()
    if any(_compare(growth, _LEVEL) >= 0 for growth, _ in series.error):
        raise _Unclear
    return constant
