"""Where the parameters may lie, and the signs that expressions take there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import sympy
from sympy import Add, Expr, Mul, S, Symbol, log

from grader.derive.search.algebra import factorise, is_affine, linear_parts, size
from grader.derive.search.effort import Unproved
from grader.derive.search.intervals import ZERO, Bounds, Interval, outward, strict_sign
from grader.derive.search.numbers import ball_of, near, order, sign_at
from grader.text import Message

_MOST_LIMITS = 200
# Any other function is strictly monotone, so it takes no extreme value inside an open box.
_TURNING = (
    *(sympy.Abs, sympy.Max, sympy.Min, sympy.sign),
    *(sympy.sin, sympy.cos, sympy.cosh, sympy.gamma, sympy.loggamma),
)


@dataclass(frozen=True)
class Limit:
    """`slack > 0`, or `slack >= 0` when closed."""

    slack: Expr
    closed: bool


@dataclass(frozen=True)
class End:
    value: Expr
    closed: bool = False

    @property
    def infinite(self) -> bool:
        return self.value is S.Infinity or self.value is S.NegativeInfinity


@dataclass(frozen=True)
class Region:
    """The points that meet every limit. Symbols in `whole` take whole values only."""

    symbols: tuple[Symbol, ...]
    limits: tuple[Limit, ...]
    whole: frozenset[Symbol] = frozenset()

    def bounds(self, symbol: Symbol) -> tuple[list[End], list[End]]:
        """The lower and the upper bounds on a symbol, which may hold the other symbols."""
        sides: tuple[list[End], list[End]] = ([], [])
        for limit in self.limits:
            if limit.slack.has_free(symbol):
                slope, intercept = linear_parts(limit.slack, symbol) or (S.Zero, S.Zero)
                rising = order(slope, S.Zero) if slope.is_number else self.straight.sign(slope)
                if not rising:
                    raise Unproved(Message("search.curved-range"))
                sides[rising < 0].append(End(-intercept / slope, limit.closed))
        return self._tightest(sides[0], symbol, 1), self._tightest(sides[1], symbol, -1)

    def _tightest(self, ends: list[End], symbol: Symbol, inward: int) -> list[End]:
        """Of the bounds that are numbers, only one can bind."""
        best = None
        for end in ends:
            if end.value.is_number:
                end = _whole_end(end, inward) if symbol in self.whole else end
                gain = order(end.value, best.value) * inward if best else 1
                best = end if gain > 0 or (gain == 0 and not end.closed) else best
        return [*filter(None, [best]), *(end for end in ends if not end.value.is_number)]

    def binding(self, symbol: Symbol, inward: int) -> list[End]:
        """The lower bounds (`inward` 1) or the upper ones (-1) that no other is always within."""
        ends, others = self.bounds(symbol)[inward < 0], self.without(symbol)
        return [e for e in ends if all(others.sign(o.value - e.value) != inward for o in ends)]

    def without(self, symbol: Symbol) -> "Region":
        """The shadow on the other symbols: their values for which this one has any value."""
        lows, highs = self.bounds(symbol)
        limits = [limit for limit in self.limits if not limit.slack.has_free(symbol)]
        limits += (Limit(b.value - a.value, a.closed and b.closed) for a in lows for b in highs)
        if len(limits) > _MOST_LIMITS:
            raise Unproved(Message("search.too-much-work"))
        return Region(tuple(s for s in self.symbols if s != symbol), tuple(limits), self.whole)

    def given(self, values: Mapping[Symbol, Expr]) -> "Region":
        limits = (Limit(limit.slack.xreplace(values), limit.closed) for limit in self.limits)
        return Region(tuple(s for s in self.symbols if s not in values), tuple(limits), self.whole)

    def faces(self) -> Iterator[tuple[Limit, dict[Symbol, Expr]]]:
        """Each closed limit that can be met exactly, with the substitution that meets it."""
        for limit in self.limits:
            if limit.closed and limit.slack.free_symbols:
                symbol = next(each for each in self.symbols if limit.slack.has_free(each))
                slope, intercept = linear_parts(limit.slack, symbol) or (S.Zero, S.Zero)
                if not slope.is_number or slope == 0:
                    raise Unproved(Message("search.curved-range"))
                if not self.given(place := {symbol: -intercept / slope}).is_empty:
                    yield limit, place

    def with_positive(self, *symbols: Symbol) -> "Region":
        limits = (Limit(symbol, closed=False) for symbol in symbols)
        return Region((*self.symbols, *symbols), (*self.limits, *limits), self.whole)

    @property
    def closure(self) -> "Region":
        limits = (Limit(limit.slack, closed=True) for limit in self.limits)
        return Region(self.symbols, tuple(limits), self.whole)

    def _shadow(self, symbol: Symbol | None) -> "Region":
        region = self
        for other in self.symbols:
            if other != symbol and (symbol is None or region.is_coupled(other)):
                region = region.without(other)
        return region

    def is_coupled(self, symbol: Symbol) -> bool:
        return any(limit.slack.free_symbols > {symbol} for limit in self.limits)

    @lru_cache(maxsize=256)  # noqa: B019
    def ends(self, symbol: Symbol) -> tuple[End, End]:
        """The whole range that a symbol covers."""
        lows, highs = self._shadow(symbol).bounds(symbol)
        return lows[0] if lows else End(-S.Infinity), highs[0] if highs else End(S.Infinity)

    @cached_property
    def is_empty(self) -> bool:
        return not self._shadow(None).contains({})

    def contains(self, point: Mapping[Symbol, Expr], inside: bool = False) -> bool:
        """With `inside`, a point on the edge does not count."""
        if any(s in self.whole and not value.is_Integer for s, value in point.items()):
            return False
        for limit in self.limits:
            sign = sign_at(limit.slack, point)
            may_touch = limit.closed and not (inside and limit.slack.free_symbols)
            if not (sign == 1 or (sign == 0 and may_touch)):
                return False
        return True

    @cached_property
    def straight(self) -> "Region":
        """Without the limits that are not linear, which only makes it larger."""
        limits = tuple(limit for limit in self.limits if is_affine(limit.slack))
        return self if limits == self.limits else Region(self.symbols, limits, self.whole)

    @cached_property
    def box(self) -> tuple[Interval, ...]:
        ends = map(self.straight.ends, self.symbols)
        return tuple(outward(ball_of(low.value), ball_of(high.value)) for low, high in ends)

    @lru_cache(maxsize=4096)  # noqa: B019
    def sign(self, expr: Expr) -> int:
        """1 or -1 if the expression has that sign all over the interior. 0 if it is not known."""
        if expr.is_number:
            return sign_at(expr, {}) or 0
        if expr.is_Mul:
            return _product(map(self.sign, expr.args))
        if expr.is_Pow:
            base = self.sign(expr.base)
            return base if base > 0 or expr.exp.is_odd else abs(base) * bool(expr.exp.is_even)
        if isinstance(expr, sympy.exp | sympy.cosh):
            return 1
        if isinstance(expr, log):
            return self.sign(expr.args[0] - 1)
        if isinstance(expr, sympy.gamma):
            return max(self.sign(expr.args[0]), 0)
        if isinstance(expr, sympy.Abs):
            return abs(self.sign(expr.args[0]))
        if is_affine(expr):
            return self._affine_sign(expr)
        return self._bounded_sign(expr) or (self._sum_sign(expr) if expr.is_Add else 0)

    def oriented(self, expr: Expr) -> Expr:
        """Factored, with each factor the way round in which it is positive: 1 - p, not p - 1."""
        factored = None if expr.is_Atom else factorise(expr)
        if factored is None:
            return expr
        constant = factored.constant
        signed = [(f.expr, f.power, self.sign(f.expr)) for f in factored.factors]
        constant *= _product((-1) ** (power % 2) for _, power, sign in signed if sign < 0)
        factors = []
        for base, power, sign in signed:
            if not sign and power % 2 and base.is_Add and constant < 0:
                sign, constant = -1, -constant
            factors.append((-base if sign < 0 else base) ** power)
        product = Mul(constant, *factors)
        return product if size(product) <= size(expr) + 4 else expr

    def _affine_sign(self, expr: Expr) -> int:
        if sign := self._bounded_sign(expr):
            return sign
        for sign in (1, -1):
            if Region(self.symbols, (*self.straight.limits, Limit(-sign * expr, False))).is_empty:
                return sign
        return self._limit_sign(expr)

    def _limit_sign(self, expr: Expr) -> int:
        slacks = {limit.slack for limit in self.limits}
        return (expr in slacks) - (-expr in slacks)

    def _bounded_sign(self, expr: Expr) -> int:
        (low, high), *_ = Bounds([expr], self.symbols)(self.box)
        if sign := strict_sign((low, high)):
            return sign
        if low < ZERO < high or expr.has(*_TURNING):
            return 0
        turning = (p.base for p in expr.atoms(sympy.Pow) if p.exp.is_even)
        return (low >= ZERO) - (high <= ZERO) if all(map(self.sign, turning)) else 0

    def _sum_sign(self, expr: Expr) -> int:
        signs = set(map(self.sign, expr.args))
        if signs in ({1}, {-1}):
            return signs.pop()
        factored = factorise(expr)
        if factored is None:
            return self._limit_sign(expr)
        if [factor.power for factor in factored.factors] == [1]:
            multiple = order(factored.constant, S.Zero)
            only = factored.factors[0].expr
            known = self._limit_sign(expr) or multiple * self._limit_sign(only)
            if known or only in (expr, -expr) or len(Add.make_args(only)) == len(expr.args):
                return known or multiple * self._bounded_sign(only)
        powers = (self.sign(factor.expr) ** abs(factor.power) for factor in factored.factors)
        return order(factored.constant, S.Zero) * _product(powers)


def _product(signs: Iterable[int]) -> int:
    product = 1
    for sign in signs:
        if not (product := product * sign):
            break
    return product


def _whole_end(end: End, inward: int) -> End:
    value = near(end.value * inward)
    return End(S(inward * int(value.ceil() if end.closed else value.floor() + 1)), closed=True)
