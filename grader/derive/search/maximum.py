"""The global maximum over several parameters, taken one at a time where that is justified."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

import sympy
from flint import arb
from sympy import Expr, Symbol

from grader.derive.numbers import is_defined
from grader.derive.search.algebra import simplified
from grader.derive.search.boxes import inner_summits
from grader.derive.search.climb import Point, Surface
from grader.derive.search.curvature import Concavity, concavity
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.line import Line, maximise_line, supremum
from grader.derive.search.numbers import between, height, highest, order
from grader.derive.search.profiles import Profile, always_matters, own_part, profiles
from grader.derive.search.region import End, Limit, Region
from grader.text import Message

_ROUGH = (sympy.Abs, sympy.Max, sympy.Min, sympy.sign, sympy.floor, sympy.ceiling, sympy.tan)


@dataclass(frozen=True)
class Joint:
    """Several parameters at once. Without `concavity` or `single_peak`, boxes were searched."""

    function: Expr
    region: Region
    concavity: Concavity | None = None
    single_peak: bool = False
    # Summits that are lower.
    rivals: tuple[Point, ...] = ()


Move: TypeAlias = Line | Profile | Joint


@dataclass(frozen=True)
class Maximum:
    # Every maximiser, or one for each flat top. Empty when there is none.
    points: tuple[Point, ...]
    moves: tuple[Move, ...] = ()
    # The ranges over which parameters can move without lowering the likelihood.
    flats: dict[Symbol, tuple[End, End]] = field(default_factory=dict)


def maximise(function: Expr, region: Region, single_peak: bool = False) -> Maximum:
    """Raises `Unproved`. `single_peak` says that a root of the score is the global maximum."""
    return _Maximiser(Budget(), single_peak).over(function, region)


def _from_line(line: Line) -> Maximum:
    if not line.flat:
        return Maximum(tuple({line.symbol: top.value} for top in line.tops), (line,))
    low, high = (End(top.value, top.attained) for top in line.tops)
    point = {line.symbol: between(low.value, high.value)}
    return Maximum((point,), (line,), {line.symbol: (low, high)})


@dataclass(frozen=True)
class _Maximiser:
    budget: Budget
    single_peak: bool = False

    def over(self, function: Expr, region: Region) -> Maximum:
        if len(region.symbols) == 1:
            return _from_line(maximise_line(function, region, self.budget, self.single_peak))
        for symbol in region.symbols:
            if (alone := own_part(function, symbol, region)) is not None:
                limits = tuple(each for each in region.limits if each.slack.has_free(symbol))
                first = _Maximiser(self.budget).over(alone, Region((symbol,), limits, region.whole))
                if first.points:
                    return self._apart(function, region, symbol, first)
                if always_matters(function, symbol, region):
                    return first
        for profile in profiles(function, region):
            try:
                return self._profiled(function, region, profile)
            except Unproved:
                self.budget.spend(0)
        return self._jointly(function, region)

    def _apart(self, function: Expr, region: Region, symbol: Symbol, first: Maximum) -> Maximum:
        # The others see only the height of this symbol's part, which is the same at every top.
        start = first.points[0]
        rest = _Maximiser(self.budget).over(function.xreplace(start), region.given(start))
        points = tuple({**a, **b} for a in first.points for b in rest.points)
        found = Maximum(points, (*first.moves, *rest.moves), {**first.flats, **rest.flats})
        return self._edge_checked(function, region, symbol, found)

    def _profiled(self, function: Expr, region: Region, profile: Profile) -> Maximum:
        symbol, formula = profile.symbol, profile.formula
        if formula is None:
            return Maximum((), (profile,))
        others = region.without(symbol)
        narrower = replace(self, single_peak=self.single_peak and not profile.slope)
        rest = narrower.over(profile.reduced, others)
        if formula.free_symbols & set(rest.flats):
            raise Unproved(Message("search.too-many-maxima"))
        if not rest.points:
            return self._escaped(function, region, profile, rest)
        points = tuple(
            {**point, symbol: simplified(formula.xreplace(point))} for point in rest.points
        )
        found = Maximum(points, (profile, *rest.moves), rest.flats)
        return self._edge_checked(function, region, symbol, found)

    def _escaped(self, function: Expr, region: Region, profile: Profile, rest: Maximum) -> Maximum:
        """A profile may be undefined at a closed end where the likelihood itself is not."""
        moves, last = (profile, *rest.moves), rest.moves[-1]
        if not isinstance(last, Line) or End(last.escape, True) not in region.ends(last.symbol):
            return Maximum((), moves)
        level = supremum(last, self.budget)
        if not level.is_finite():
            return Maximum((), moves)
        end = {last.symbol: last.escape}
        if rest.moves[1:] or not is_defined(section := function.xreplace(end)):
            raise Unproved(Message("search.unclear-end"))
        again = _Maximiser(self.budget).over(section, region.given(end))
        if not again.points or height(section, again.points[0]) < level:
            return Maximum((), moves)
        points = tuple({**end, **top} for top in again.points)
        return Maximum(points, (Joint(function, region),), again.flats)

    def _edge_checked(
        self, function: Expr, region: Region, symbol: Symbol, found: Maximum
    ) -> Maximum:
        """Signs were proved for the others inside their ranges. On an edge, look again."""
        others = region.without(symbol)
        for point in found.points:
            rest = {s: value for s, value in point.items() if s != symbol}
            if others.contains(rest, inside=True):
                continue
            section = function.xreplace(rest)
            if not is_defined(section) or region.given(rest).is_empty:
                raise Unproved(Message("search.unclear-end"))
            again = _Maximiser(self.budget).over(section, region.given(rest))
            if len(found.points) == 1:
                points = tuple({**rest, **top} for top in again.points)
                return Maximum(points, found.moves, {**found.flats, **again.flats})
            if again.flats or not again.points:
                raise Unproved(Message("search.too-many-maxima"))
        return found

    def _jointly(self, function: Expr, region: Region) -> Maximum:
        rough = any(each.free_symbols for each in function.atoms(*_ROUGH))
        if rough or region.whole & set(region.symbols):
            raise Unproved(Message("search.rough"))
        surface = Surface(function, region, self.budget)
        shape = None if self.single_peak else concavity(function, region)
        if (shape or self.single_peak) and (summit := surface.summit(surface.best_start())):
            return Maximum((summit,), (Joint(function, region, shape, self.single_peak),))
        sections = {limit: (place, function.xreplace(place)) for limit, place in region.faces()}
        searched = {limit: face for limit, face in sections.items() if is_defined(face[1])}
        edges = [self._edge(section, region, place) for place, section in searched.values()]
        # Only a face that has been searched excuses the boxes that rise towards it.
        limits = tuple(Limit(limit.slack, limit in searched) for limit in region.limits)
        surface = Surface(function, Region(region.symbols, limits), self.budget)
        rims = (height(function, point).lower() for edge in edges for point in edge.points)
        summits = inner_summits(surface, max(rims, default=arb.neg_inf()), self.budget)
        points = _distinct([*summits, *(point for edge in edges for point in edge.points)])
        tops = highest(points, partial(height, function))
        if not tops or any(edge.flats and edge.points[0] in tops for edge in edges):
            raise Unproved(Message("search.too-many-maxima"))
        rivals = tuple(summit for summit in summits if summit not in tops)
        return Maximum(tuple(tops), (Joint(function, region, rivals=rivals),))

    def _edge(self, section: Expr, region: Region, place: Point) -> Maximum:
        found = _Maximiser(self.budget).over(section, region.given(place))
        if not found.points:
            raise Unproved(Message("search.unclear-end"))
        points = (
            {**p, **{s: value.xreplace(p) for s, value in place.items()}} for p in found.points
        )
        return replace(found, points=tuple(points))


def _distinct(points: Sequence[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        if all(any(order(point[s], other[s]) for s in point) for other in kept):
            kept.append(point)
    return kept
