"""Branch and bound: show that no point inside a region is higher than the summits found."""

import heapq
from collections.abc import Sequence
from itertools import count
from typing import TypeAlias

from flint import arb, ctx
from sympy import Expr

from grader.derive.search import intervals
from grader.derive.search.algebra import derivative
from grader.derive.search.climb import Point, Surface, is_positive_definite
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.intervals import ONE, ZERO, Bounds, Interval, is_bounded, strict_sign
from grader.derive.search.numbers import BITS, ball_of, height
from grader.text import Message

Box: TypeAlias = tuple[Interval, ...]

_FIRST_CLIMB = 16
_MOST_BOXES = 20_000


def inner_summits(surface: Surface, floor: arb, budget: Budget) -> list[Point]:
    """Summits such that every other inner point is below one of them, `floor`, or a closed edge."""
    with ctx.workprec(BITS):
        return _Search(surface, floor, budget).run()


class _Search:
    def __init__(self, surface: Surface, floor: arb, budget: Budget) -> None:
        self._surface, self._floor, self._budget = surface, floor, budget
        symbols = surface.symbols
        self._limits = [limit for limit in surface.region.limits if limit.slack.free_symbols]
        self._height = Bounds([surface.function], symbols)
        self._bounds = Bounds([surface.function, *surface.gradient], symbols)
        self._slacks = Bounds([limit.slack for limit in self._limits], symbols)
        self._leanings = [
            [_leaning(derivative(limit.slack, symbol)) for limit in self._limits]
            for symbol in symbols
        ]
        self._summits: list[Point] = []
        # Round each summit, a box in which the function is strictly concave.
        self._caps: list[Box] = []

    def run(self) -> list[Point]:
        self._climb(self._surface.best_start())
        serials = count()
        pending: list[tuple[arb, int, Box]] = [(ZERO, next(serials), self._surface.region.box)]
        next_climb = _FIRST_CLIMB
        for opened in range(_MOST_BOXES):
            if not pending:
                return self._summits
            box = heapq.heappop(pending)[2]
            verdict = self._examine(box)
            if verdict is None:
                continue
            ceiling, side = verdict
            if opened >= next_climb and all(map(is_bounded, box)):
                self._climb(_centre(box))
                next_climb = opened * 3 // 2
            for half in intervals.halves(box[side]):
                heapq.heappush(
                    pending, (-ceiling, next(serials), (*box[:side], half, *box[side + 1 :]))
                )
        raise Unproved(Message("search.too-much-work"))

    def _climb(self, start: Sequence[arb]) -> None:
        summit = self._surface.summit(start)
        if summit is None:
            return
        centre = [ball_of(summit[symbol]) for symbol in self._surface.symbols]
        if self._is_capped(tuple(map(intervals.around, centre))):
            return
        bends = self._surface.shape([intervals.around(x) for x in centre])[1]
        for shrinking in range(40):
            radii = (1 / abs(row[at]).sqrt() / 2**shrinking for at, row in enumerate(bends))
            cap = tuple(intervals.outward(x - r, x + r) for x, r in zip(centre, radii, strict=True))
            if is_positive_definite(self._surface.shape(cap)[1]):
                self._summits.append(summit)
                self._caps.append(cap)
                self._floor = max(self._floor, height(self._surface.function, summit).lower())
                return

    def _is_capped(self, box: Box) -> bool:
        return any(
            all(a >= c and b <= d for (a, b), (c, d) in zip(box, cap, strict=True))
            for cap in self._caps
        )

    def _examine(self, box: Box) -> tuple[arb, int] | None:
        """None if the box can be dropped. Else a bound on it, and the side to cut."""
        slacks = self._slacks(box)
        if self._is_capped(box) or any(high < ZERO for _, high in slacks):
            return None
        self._budget.spend(self._bounds.cost + self._height.cost)
        (_, ceiling), *slopes = self._bounds(box)
        if ceiling < self._floor or any(
            self._leads_out(box[side], strict_sign(slope), self._leanings[side], slacks)
            for side, slope in enumerate(slopes)
        ):
            return None
        if all(map(is_bounded, box)) and all(map(is_bounded, slopes)):
            centre = _centre(box)
            changes = [
                intervals.multiply(slope, intervals.outward(low - x, high - x))
                for slope, (low, high), x in zip(slopes, box, centre, strict=True)
            ]
            level = self._height([(x, x) for x in centre])[0]
            ceiling = min(ceiling, intervals.add(level, *changes)[1])
            widest = max(range(len(box)), key=lambda side: changes[side][1])
            return None if ceiling < self._floor else (ceiling, widest)
        return ceiling, max(range(len(box)), key=lambda side: _breadth(box[side]))

    def _leads_out(
        self, side: Interval, way: int, leanings: Sequence[int], slacks: Sequence[Interval]
    ) -> bool:
        """Whether going uphill leaves the box for another, or for a closed edge."""
        if not way or not side[way > 0].is_finite():
            return False
        return all(
            limit.closed or leaning * way >= 0 or slack[0] > ZERO
            for limit, leaning, slack in zip(self._limits, leanings, slacks, strict=True)
        )


def _leaning(slope: Expr) -> int:
    if not slope.is_number:
        raise Unproved(Message("search.curved-range"))
    return strict_sign(intervals.around(ball_of(slope)))


def _centre(box: Box) -> list[arb]:
    return [((low + high) / 2).mid() for low, high in box]


def _breadth(side: Interval) -> arb:
    """The width once the real line is squeezed into a finite one."""
    low, high = (
        end.sgn() * (ONE - ONE / (ONE + (ONE + abs(end)).log()) if end.is_finite() else ONE)
        for end in side
    )
    return (high - low).mid()
