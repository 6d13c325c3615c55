"""The points at which formulas are compared. They come from a hash, so they never vary."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TypeAlias

from flint import arb, ctx

from grader.formula.evaluate import ball
from grader.formula.ranges import Bound, Variable
from grader.formula.tree import Node, names_in

# Every coordinate is exact, so a point is the same at any precision.
Point: TypeAlias = dict[str, arb]
POINT_BITS = 192

_CENTRAL_POINTS = 4
_CORNERS = 8
_CORNER_MASKS = (1, 2, 4, 7, 3, 5, 6)
_MOST_POINTS = 56
_ATTEMPTS = 20
# Powers of ten: how far a point lies from the one end of its range, or how near one of two.
_SCALES = (1, -2, 3, -6, 7, -12, 0, 0, 1, -1, 2, 4)


class Sample:
    """Points to evaluate together. With `pairs`, only the change from one to another counts."""

    def __init__(self, points: list[Point], pairs: list[tuple[int, int]] | None = None) -> None:
        self.points = points
        self.pairs = pairs
        self.columns = {name: [point[name] for point in points] for name in (points or [{}])[0]}

    def members(self, place: int) -> list[Point]:
        """The one or two points behind the value at this place."""
        return [self.points[each] for each in (self.pairs[place] if self.pairs else (place,))]


def fraction(*seed: object) -> arb:
    """A number between 0 and 1 that nobody would write down."""
    digest = sha256(repr(seed).encode()).digest()
    return arb(int.from_bytes(digest[:6]) | 1) / 2**48


class Space:
    """The variables' ranges, and the names that an added constant must not depend on."""

    def __init__(self, variables: tuple[Variable, ...], moving: frozenset[str] | None) -> None:
        self.variables = _in_order(variables)
        self.moving = moving

    @cached_property
    def points(self) -> list[Point]:
        """The middle of the ranges first, then their corners, then several scales."""
        count = min(8 + 8 * len(self.variables), _MOST_POINTS) if self.variables else 1
        with ctx.workprec(POINT_BITS):
            drawn = (next(self._attempts(number), None) for number in range(count))
            return [point for point in drawn if point is not None]

    @cached_property
    def standard(self) -> Sample:
        return self.sample(self.points, lambda point: True)

    @cached_property
    def probe(self) -> Sample:
        """One value, which is enough to tell most formulas apart."""
        if self.moving is None:
            return Sample(self.points[:1])
        return Sample(self.standard.members(0), [(0, 1)]) if self.standard.pairs else Sample([])

    def sample(self, points: list[Point], is_defined: Callable[[Point], bool]) -> Sample:
        if self.moving is None:
            return Sample(points)
        if all(variable.name in self.moving for variable in self.variables):
            return Sample(points, [(0, place) for place in range(1, len(points))])
        paired = []
        for place, point in enumerate(points):
            for other in points[place + 1 :] + points[:place]:
                partner = point | {name: other[name] for name in self.moving if name in other}
                if partner != point and self.contains(partner) and is_defined(partner):
                    paired += [point, partner]
                    break
        return Sample(paired, [(place, place + 1) for place in range(0, len(paired), 2)])

    def contains(self, point: Point) -> bool:
        for variable in self.variables:
            value = point[variable.name]
            low, high = bounds_at(variable, point)
            if low is not None and not (value >= low if variable.low_closed else value > low):
                return False
            if high is not None and not (value <= high if variable.high_closed else value < high):
                return False
        return True

    def _attempts(self, number: int) -> Iterator[Point]:
        """Ranges that depend on one another may leave no room; each retry is less central."""
        for attempt in range(_ATTEMPTS):
            point: Point = {}
            for place, variable in enumerate(self.variables):
                seed = (number, attempt, place)
                upper, scale = self._style(number + attempt * _MOST_POINTS, place, seed)
                point[variable.name] = _draw(variable, point, upper, scale, fraction(*seed))
            if self.contains(point):
                yield point

    def _style(self, number: int, place: int, seed: tuple[int, ...]) -> tuple[bool, int]:
        """Which end of its range a variable leans to, and the scale of its distance."""
        if number < _CENTRAL_POINTS:
            return number % 2 == 0 or number + place == 3, 0
        corner = number - _CENTRAL_POINTS
        if len(self.variables) == 1:
            return corner % 2 == 0, _SCALES[corner // 2 % 6]
        if corner < _CORNERS:
            # Any two of up to seven variables meet in all four of their corners.
            upper = (corner & _CORNER_MASKS[place % 7]).bit_count() % 2 == 1
            return upper, 2 if upper else -2
        return fraction("end", *seed) > 0.5, _SCALES[int(float(fraction("scale", *seed)) * 12)]


def _draw(variable: Variable, point: Point, upper: bool, scale: int, share: arb) -> arb:
    low, high = bounds_at(variable, point)
    if variable.integer:
        # Rounding down then gives every whole number its share, the ends included.
        if low is not None:
            low = low.ceil() if variable.low_closed else low.floor() + 1
        if high is not None:
            high = high.floor() + 1 if variable.high_closed else high.ceil()
    if low is not None and high is not None:
        inset = (high - low) * (1 + 8 * share) / 10 / arb(10) ** abs(scale)
        value = high - inset if upper else low + inset
    else:
        distance = (1 + 8 * share) * arb(10) ** scale / (1 if variable.integer else 3)
        if low is not None:
            value = low + distance
        elif high is not None:
            value = high - distance
        else:
            value = distance if upper else -distance
    return value.mid().floor() if variable.integer else value.mid()


def bounds_at(variable: Variable, point: Point) -> tuple[arb | None, arb | None]:
    """A bound in names that the point does not have is no bound."""
    return _bound_at(variable.low, point), _bound_at(variable.high, point)


def _bound_at(bound: Bound, point: Point) -> arb | None:
    if isinstance(bound, Node):
        return ball(bound, point, POINT_BITS) if names_in(bound) <= point.keys() else None
    with ctx.workprec(POINT_BITS):
        return None if bound is None else arb(bound)


def _in_order(variables: Sequence[Variable]) -> list[Variable]:
    """Each variable after those that its bounds mention, as far as a cycle allows."""
    waiting = list(variables)
    ordered = []
    while waiting:
        names = {variable.name for variable in waiting}
        ordered.append(min(waiting, key=lambda variable: len(names & variable.mentions)))
        waiting.remove(ordered[-1])
    return ordered


@lru_cache(maxsize=256)
def space_of(variables: tuple[Variable, ...], moving: frozenset[str] | None = None) -> Space:
    """Keys with the same variables share their points, and so an answer's values there."""
    return Space(variables, moving)
