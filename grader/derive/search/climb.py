"""Walk uphill to a summit, and prove that the score vanishes there."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from flint import arb, arb_mat, ctx
from sympy import Expr, Symbol

from grader.derive.certified import Root, find_root
from grader.derive.numbers import exact
from grader.derive.search.algebra import derivative
from grader.derive.search.effort import Budget
from grader.derive.search.intervals import Bounds, as_ball
from grader.derive.search.numbers import BITS, near, significant, value_at
from grader.derive.search.region import Region
from grader.derive.search.zeros import recognised
from grader.formula.evaluate import midpoint
from grader.formula.values import Q

_MOST_STEPS = 150
_MOST_DAMPINGS = 60
_SETTLED = arb(2) ** -40

Point = dict[Symbol, Expr]


def inner_value(region: Region, symbol: Symbol, share: Q) -> Expr:
    """A value that share of the way along the symbol's range, squeezed if that is infinite."""
    low, high = region.ends(symbol)
    odds = share / (1 - share)
    if low.infinite and high.infinite:
        value = odds - 1 / odds
    elif low.infinite or high.infinite:
        value = near(high.value) - 1 / odds if low.infinite else near(low.value) + odds
    else:
        value = near(low.value) + share * (near(high.value) - near(low.value))
    return exact(Q(value.ceil()) if symbol in region.whole else value)


def inner_points(region: Region, shares: Sequence[Q]) -> Iterator[Point]:
    """Points of the interior: each symbol in turn at each share of the range that is left to it."""
    for choice in product(shares, repeat=len(region.symbols)):
        point: Point = {}
        for symbol, share in zip(region.symbols, choice, strict=True):
            point[symbol] = inner_value(region.given(point), symbol, share)
        yield point


def is_positive_definite(rows: Sequence[Sequence[arb]]) -> bool:
    """By elimination on balls, so it holds for every matrix that they contain."""
    while rows:
        (pivot, *first), *rest = rows
        if not pivot > 0:
            return False
        rows = [
            [e - row[0] * f / pivot for e, f in zip(row[1:], first, strict=True)] for row in rest
        ]
    return True


class Surface:
    """A smooth function on a region, with its first two derivatives."""

    def __init__(self, function: Expr, region: Region, budget: Budget) -> None:
        self.function, self.region, self._budget = function, region, budget
        self.symbols = region.symbols
        self.gradient = [derivative(function, symbol) for symbol in self.symbols]
        self.hessian = [[derivative(slope, s) for s in self.symbols] for slope in self.gradient]

    @cached_property
    def _level(self) -> Bounds:
        return Bounds(
            [
                self.function,
                *(limit.slack for limit in self.region.limits if limit.slack.free_symbols),
            ],
            self.symbols,
        )

    @cached_property
    def _shape(self) -> Bounds:
        bends = (-entry for row in self.hessian for entry in row)
        return Bounds([*self.gradient, *bends], self.symbols)

    def shape(self, box: Sequence[tuple[arb, arb]]) -> tuple[list[arb], list[list[arb]]]:
        """The gradient and minus the Hessian over a box."""
        self._budget.spend(self._shape.cost)
        balls, size = list(map(as_ball, self._shape(box))), len(self.symbols)
        return balls[:size], [balls[at : at + size] for at in range(size, len(balls), size)]

    def _height(self, point: Sequence[arb]) -> arb:
        self._budget.spend(self._level.cost)
        value, *slacks = map(as_ball, self._level([(x, x) for x in point]))
        inside = value.is_finite() and all(slack > 0 for slack in slacks)
        return value.mid() if inside else arb.neg_inf()

    def best_start(self) -> list[arb]:
        shares = (
            (Q(1, 2), Q(1, 10), Q(9, 10), Q(999, 1000)) if len(self.symbols) < 3 else (Q(1, 3),)
        )
        points = islice(inner_points(self.region, shares), 16)
        with ctx.workprec(BITS):
            starts = [[arb(near(point[s])).mid() for s in self.symbols] for point in points]
            return max(starts, key=self._height)

    def _ascend(self, point: list[arb]) -> list[arb] | None:
        """Newton's method, damped towards the gradient wherever a full step would not rise."""
        level = self._height(point)
        for _ in range(_MOST_STEPS):
            slopes, bends = self.shape([(x, x) for x in point])
            if not all(entry.is_finite() for row in (slopes, *bends) for entry in row):
                return None
            for damping in range(_MOST_DAMPINGS):
                rows = [list(row) for row in bends]
                for at, row in enumerate(rows if damping else ()):
                    scale = abs(row[at]) + abs(slopes[at]) / (abs(point[at]) + 1) + _SETTLED**2
                    row[at] += scale * 3**damping / 30
                if not is_positive_definite(rows):
                    continue
                step = arb_mat(rows).solve(arb_mat([[s] for s in slopes]), nonstop=True).entries()
                pairs = list(zip(point, step, strict=True))
                if not damping and all(abs(s) < _SETTLED * (abs(x) + _SETTLED) for x, s in pairs):
                    return point
                moved = [(x + s).mid() for x, s in pairs]
                if (reached := self._height(moved)) > level:
                    point, level = moved, reached
                    break
            else:
                return None
        return None

    def newton(self, start: Sequence[Q]) -> Root | None:
        def at(expressions: Sequence[Expr], point: Sequence[arb]) -> list[arb]:
            return [value_at(e, dict(zip(self.symbols, point, strict=True))) for e in expressions]

        return find_root(
            lambda point: at(self.gradient, point),
            lambda point: [at(row, point) for row in self.hessian],
            start,
        )

    def summit(self, start: Sequence[arb]) -> Point | None:
        """A proved root of the score inside the region, if climbing from `start` reaches one."""
        with ctx.workprec(BITS):
            top = self._ascend(list(start))
        root = self.newton([midpoint(x) for x in top]) if top else None
        if root is None:
            return None
        point = recognised(self.gradient, dict(zip(self.symbols, root.values, strict=True)))
        return point if self.region.contains(point, inside=True) else None

    def iterations(self, summit: Point) -> tuple[tuple[Q, ...], ...]:
        """Newton's iterates from the roundest start that leads to the summit."""
        target = [near(summit[symbol]) for symbol in self.symbols]
        for digits in (1, 2, 4, 8, 16):
            start = [significant(value, digits) for value in target]
            shown = root.shown_iterates() if (root := self.newton(start)) else ()
            if shown and all(
                abs(a - b) <= abs(b) / 10**6 for a, b in zip(shown[-1], target, strict=True)
            ):
                return shown
        return ()
