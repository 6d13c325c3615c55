"""The maximum over one parameter: cut the range where the score can change sign, then compare."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

import sympy
from flint import arb
from sympy import Expr, Integer, S, Symbol

from grader.derive.search.algebra import derivative, linear_parts
from grader.derive.search.climb import Surface
from grader.derive.search.curvature import Concavity, concavity, is_concave
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.numbers import (
    BITS,
    between,
    height,
    highest,
    in_order,
    near,
    order,
    sign_at,
)
from grader.derive.search.region import End, Region
from grader.derive.search.tails import Approach
from grader.derive.search.zeros import (
    algebraic_zeros,
    enclosed_zeros,
    open_range,
    strictly_between,
    zeros,
)
from grader.text import Message

_MOST_TIES = 1000
_KINKS = (sympy.Abs, sympy.Max, sympy.Min)
_JUMPS = (sympy.sign, sympy.floor, sympy.ceiling, sympy.tan)


class Kind(Enum):
    STATIONARY = auto()
    KINK = auto()
    END = auto()


@dataclass(frozen=True)
class Spot:
    value: Expr
    kind: Kind
    # False at an open end and at a pole, which can only be approached.
    attained: bool = True


@dataclass(frozen=True)
class Chart:
    """The spots in order, ends included, and the sign of the score between each two."""

    spots: tuple[Spot, ...]
    signs: tuple[int, ...]
    # Roots of the score that lie outside the range.
    strays: tuple[Expr, ...] = ()
    concavity: Concavity | None = None

    def turns(self, way: int) -> list[Spot]:
        """The local maxima for `way` 1, and the local minima for -1."""
        sides = pairwise((0, *self.signs, 0))
        return [s for s, (a, b) in zip(self.spots, sides, strict=True) if a * way >= 0 >= b * way]


@dataclass(frozen=True)
class Line:
    """The maximum of `function` over one symbol."""

    symbol: Symbol
    function: Expr
    chart: Chart
    # Every maximiser; on a flat top, its ends. Empty when the supremum is not attained.
    tops: tuple[Spot, ...]
    flat: bool = False
    # Where the supremum is approached, if it is not attained.
    escape: Expr | None = None
    # Local maxima that are lower.
    rivals: tuple[Spot, ...] = ()
    whole: bool = False


def maximise_line(
    function: Expr, region: Region, budget: Budget, single_peak: bool = False
) -> Line:
    """With `single_peak`, a root of the score is already known to be the global maximum."""
    symbol = region.symbols[0]
    low, high = region.ends(symbol)
    if any(jump.has_free(symbol) for jump in function.atoms(*_JUMPS)):
        raise Unproved(Message("search.jumps"))
    if not order(low.value, high.value):
        only = Spot(low.value, Kind.END)
        return Line(symbol, function, Chart((only,), ()), (only,))
    chart = _Surveyor(function, region, budget, single_peak).chart(low, high)
    line = Line(symbol, function, chart, ())
    if symbol in region.whole:
        return _best(replace(line, whole=True), list(_whole_candidates(chart)), budget)
    line = _best(line, list(_candidates(chart)), budget)
    return _with_plateau(line) if 0 in chart.signs else line


class _Surveyor:
    def __init__(self, function: Expr, region: Region, budget: Budget, single_peak: bool) -> None:
        self._function, self._budget, self._single_peak = function, budget, single_peak
        self._symbol = region.symbols[0]
        self._strays: list[Expr] = []
        self._concavity: Concavity | None = None

    def _spot(self, end: End, kind: Kind) -> Spot:
        attained = end.closed and height(self._function, {self._symbol: end.value}).is_finite()
        return Spot(end.value, kind, attained)

    def chart(self, low: End, high: End) -> Chart:
        spots, signs = [self._spot(low, Kind.END)], []
        for spot, sign in self._stretch(self._function, low.value, high.value):
            spots.append(spot)
            signs.append(sign)
        spots[-1] = self._spot(high, Kind.END)
        outside = (r for r in self._strays if order(r, low.value) < 0 or order(r, high.value) > 0)
        return Chart(tuple(spots), tuple(signs), tuple(in_order(outside)), self._concavity)

    def _stretch(self, function: Expr, low: Expr, high: Expr) -> Iterator[tuple[Spot, int]]:
        """Each spot after `low`, with the sign of the score on the way to it."""
        breaks = self._breaks(function, low, high)
        if not breaks and (smooth := self._unkinked(function, between(low, high))) != function:
            yield from self._stretch(smooth, low, high)
        elif not breaks:
            yield from self._smooth_stretch(function, low, high)
        else:
            cuts = [low, *breaks, high]
            first, last = self._near_top(function, cuts)
            if first:
                yield Spot(cuts[first], Kind.KINK), 1
            for start, stop in pairwise(cuts[first : last + 1]):
                yield from self._stretch(function, start, stop)
            if last < len(cuts) - 1:
                yield self._spot(End(high, closed=high.is_finite), Kind.KINK), -1

    def _near_top(self, function: Expr, cuts: Sequence[Expr]) -> tuple[int, int]:
        """A concave function rises up to the first of these cuts, and falls from the second."""
        last = len(cuts) - 1
        if not is_concave(function, open_range(self._symbol, cuts[0], cuts[-1])):
            return 0, last
        score = derivative(function, self._symbol)

        def fall(place: int) -> int:
            return -(sign_at(score, {self._symbol: between(cuts[place], cuts[place + 1])}) or 0)

        rising, level = (bisect_left(range(last), sign, key=fall) for sign in (0, 1))
        return max(rising - 1, 0), min(level + 1, last)

    def _breaks(self, function: Expr, low: Expr, high: Expr) -> list[Expr]:
        """The kinks between the ends or, once they are dealt with, the poles."""
        symbol = self._symbol
        kinks = self._inner_kinks(function)
        critical = {kink.args[0] for kink in kinks if isinstance(kink, sympy.Abs)}
        for kink in kinks:
            critical.update(a - b for at, a in enumerate(kink.args) for b in kink.args[:at])
        if not kinks:
            region = open_range(symbol, low, high)
            critical = {f.args[0] for f in function.atoms(sympy.log, sympy.loggamma, sympy.gamma)}
            powers = function.atoms(sympy.Pow)
            critical.update(p.base for p in powers if not (p.exp.is_Integer and p.exp > 0))
            critical = {e for e in critical if e.has_free(symbol) and not region.sign(e)}
        found = []
        for expr in sorted(critical, key=sympy.default_sort_key):
            slope, intercept = linear_parts(expr, symbol) or (S.Zero, S.Zero)
            found += [-intercept / slope] if slope else zeros(expr, symbol, low, high, self._budget)
        return strictly_between(found, low, high)

    def _inner_kinks(self, function: Expr) -> set[Expr]:
        kinks = {kink for kink in function.atoms(*_KINKS) if kink.has_free(self._symbol)}
        return {kink for kink in kinks if not any(a.atoms(*_KINKS) & kinks for a in kink.args)}

    def _unkinked(self, function: Expr, inside: Expr) -> Expr:
        """With each innermost kink replaced by the branch that holds at a point."""
        self._budget.spend(50 * len(kinks := self._inner_kinks(function)))
        branches = {}
        for kink in kinks:
            options = (kink.args[0], -kink.args[0]) if isinstance(kink, sympy.Abs) else kink.args
            branch, way = options[0], -1 if isinstance(kink, sympy.Min) else 1
            for option in options[1:]:
                branch = (
                    option if sign_at(option - branch, {self._symbol: inside}) == way else branch
                )
            branches[kink] = branch
        return function.xreplace(branches)

    def _smooth_stretch(self, function: Expr, low: Expr, high: Expr) -> Iterator[tuple[Spot, int]]:
        symbol = self._symbol
        if not height(function, {symbol: between(low, high)}).is_finite():
            raise Unproved(Message("search.undefined"))
        score = derivative(function, symbol)
        roots = algebraic_zeros(score, symbol, low, high)
        if roots is None:
            roots = self._only_summit(function, low, high)
        if roots is None:
            roots = enclosed_zeros(score, symbol, low, high, self._budget)
        if function == self._function:
            self._strays += roots
        cuts = [low, *strictly_between(roots, low, high), high]
        for start, stop in pairwise(cuts):
            sign = sign_at(score, {symbol: between(start, stop)})
            if sign is None:
                raise Unproved(Message("search.undefined"))
            last = End(stop, closed=stop.is_finite)
            yield self._spot(last, Kind.KINK) if stop is high else Spot(stop, Kind.STATIONARY), sign

    def _only_summit(self, function: Expr, low: Expr, high: Expr) -> list[Expr] | None:
        """Where the score has at most one root, finding one is enough."""
        region = open_range(self._symbol, low, high)
        shape = concavity(function, region)
        if region.sign(derivative(function, self._symbol)) or not (shape or self._single_peak):
            return None
        surface = Surface(function, region, self._budget)
        summit = surface.summit(surface.best_start())
        self._concavity = shape if function == self._function else None
        return [summit[self._symbol]] if summit else None


# A spot, and the direction in which it is approached if it is not attained.
_Candidate = tuple[Spot, int]


def _candidates(chart: Chart) -> Iterator[_Candidate]:
    tops = chart.turns(1)
    for place, spot in enumerate(chart.spots):
        if spot.attained and spot in tops:
            yield spot, 0
        if not spot.attained and place and chart.signs[place - 1] >= 0:
            yield spot, 1
        if not spot.attained and place < len(chart.signs) and chart.signs[place] <= 0:
            yield spot, -1


def _whole_candidates(chart: Chart) -> Iterator[_Candidate]:
    """A whole number beats its neighbours only if a local maximum lies within 1 of it."""
    values: set[int] = set()
    low, high = chart.spots[0].value, chart.spots[-1].value
    for (start, stop), sign in zip(pairwise(chart.spots), chart.signs, strict=True):
        if not sign and not order(stop.value - start.value, S(_MOST_TIES)) < 0:
            raise Unproved(Message("search.too-many-maxima"))
        if not sign:
            values.update(range(int(near(start.value).ceil()), int(near(stop.value).floor()) + 1))
    for spot, direction in _candidates(chart):
        if not spot.attained and spot.value in (low, high):
            yield spot, direction
        if spot.value.is_finite:
            centre = near(spot.value)
            values.update((int(centre.floor()), int(centre.ceil())))
            values.update([int(centre.floor()) - direction] * (not spot.attained))
    for value in map(Integer, sorted(values)):
        if order(low, value) <= 0 <= order(high, value):
            yield Spot(value, Kind.END if value in (low, high) else Kind.KINK), 0


def _best(line: Line, candidates: list[_Candidate], budget: Budget) -> Line:
    winners = highest(candidates, lambda candidate, bits: _level(line, candidate, bits, budget))
    tops = tuple(spot for spot, _ in winners if spot.attained)
    if tops and len(tops) < len(winners) and 0 not in line.chart.signs:
        raise Unproved(Message("search.too-close"))
    rivals = tuple(spot for spot, way in candidates if spot.attained and (spot, way) not in winners)
    if 0 in line.chart.signs and not line.whole:
        return replace(line, tops=tuple(dict.fromkeys(spot for spot, _ in winners)), rivals=rivals)
    return replace(line, tops=tops, rivals=rivals, escape=None if tops else winners[0][0].value)


def supremum(line: Line, budget: Budget) -> arb:
    """The height that the function approaches where it escapes."""
    escapes = (each for each in _candidates(line.chart) if each[0].value == line.escape)
    return max(_level(line, candidate, BITS, budget) for candidate in escapes)


def _level(line: Line, candidate: _Candidate, bits: int, budget: Budget) -> arb:
    spot, direction = candidate
    if spot.attained:
        value = height(line.function, {line.symbol: spot.value}, bits)
        return value if value.is_finite() else arb.neg_inf()
    spots = line.chart.spots
    ends = in_order([spot.value, spots[spots.index(spot) - direction].value])
    inside = between(*ends)
    if not line.chart.signs[spots.index(spot) - (direction > 0)]:
        return height(line.function, {line.symbol: inside}, bits)
    return Approach(line.symbol, spot.value, direction, near(inside)).limit(line.function, budget)


def _with_plateau(line: Line) -> Line:
    """Winners that are joined by a zero score are the ends of one flat top."""
    places = sorted(line.chart.spots.index(top) for top in line.tops)
    level = [at for at in places[:-1] if not line.chart.signs[at] and at + 1 in places]
    if not level:
        tops = tuple(top for top in line.tops if top.attained)
        return replace(line, tops=tops, escape=None if tops else line.tops[0].value)
    if level != list(range(places[0], places[-1])):
        raise Unproved(Message("search.too-many-maxima"))
    spots = line.chart.spots
    return replace(line, tops=(spots[places[0]], spots[places[-1]]), flat=True)
