"""The density summed over the raw data: what every step of a derivation is checked against.

Derivatives are finite differences in ball arithmetic, so no symbolic result is taken on trust.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from flint import arb, ctx

from grader.derive.summary import Summary
from grader.formula.values import Q

# A value for each coordinate, by name.
Point: TypeAlias = Mapping[str, Q]

BITS = 256
_TOLERANCE = Q(1, 2**60)
_NEAR, _FAR = Q(1, 2**40), Q(1, 3)
_MOST_PROBED = 6


def agree(first: arb, second: arb) -> bool:
    """Whether two numbers are finite and equal to some eighteen digits."""
    gap = first - second
    if not gap.is_finite():
        return False
    size = abs(first) + abs(second)
    return bool(abs(gap) < size * _TOLERANCE or (gap.contains(0) and gap.rad() < _TOLERANCE))


def moved(point: Point, name: str, by: Q) -> Point:
    return {**point, name: point[name] + by}


class Reference:
    """Use it under `ctx.workprec(BITS)`.

    `log_likelihood` gives None outside the parameter space, and where the data is impossible.
    `points` lie inside it, `estimate` is empty when there is none, `values` holds the statistics
    and the known parameters, and `data` is what sums in formulas run over.
    """

    def __init__(
        self,
        log_likelihood: Callable[[Point], arb | None],
        points: Sequence[Point],
        estimate: Point,
        values: Mapping[str, Q | arb] | None = None,
        data: Summary | None = None,
    ) -> None:
        self._compute = log_likelihood
        self._seen: dict[tuple[Any, ...], arb | None] = {}
        self.points = points
        self.estimate = estimate
        self.values = values or {}
        self.data = data

    def possible(self, point: Point) -> arb | None:
        key = tuple((name, value.p, value.q) for name, value in point.items())
        if key not in self._seen:
            self._seen[key] = self._compute(point)
        return self._seen[key]

    def log_likelihood(self, point: Point) -> arb:
        """Not a number where the point is impossible, so that nothing agrees with it."""
        value = self.possible(point)
        return arb.nan() if value is None else value

    def step(self, point: Point, name: str) -> Q:
        # Small enough for the truncation error, and large enough for the rounding error.
        return (abs(point[name]) or Q(1)) * Q(1, 1 << (ctx.prec * 7 // 32))

    def slope(self, point: Point, name: str) -> arb:
        step = self.step(point, name)
        above, below = moved(point, name, step), moved(point, name, -step)
        return (self.log_likelihood(above) - self.log_likelihood(below)) / (2 * step)

    def curvature(self, point: Point, first: str, second: str) -> arb:
        step = self.step(point, second)
        above, below = moved(point, second, step), moved(point, second, -step)
        if first != second:
            return (self.slope(above, first) - self.slope(below, first)) / (2 * step)
        around = self.log_likelihood(above) + self.log_likelihood(below)
        return (around - 2 * self.log_likelihood(point)) / step**2

    def is_maximum(self, point: Point) -> bool:
        """Whether the data is possible there, and no point nearby or far off does better."""
        top = self.log_likelihood(point)
        if not top.is_finite():
            return False
        # A few coordinates from end to end stand for those of a large matrix.
        names = list(point)[:: len(point) // _MOST_PROBED + 1]
        nearby = [
            moved(point, name, sign * shift)
            for name in names
            for shift in (_NEAR * (abs(point[name]) or 1), (abs(point[name]) or 1) * _FAR, Q(1))
            for sign in (1, -1)
        ]
        heights = map(self.possible, (*nearby, *self.points))
        return not any(height is not None and height > top for height in heights)
