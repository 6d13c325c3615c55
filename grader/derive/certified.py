"""Roots with no closed form: found by Newton's method, then proved by Krawczyk's test.

Equations are callables on balls. They run at `flint.ctx.prec`, must enclose every value that they
take on their arguments, and return a ball that is not finite where they are undefined.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from flint import arb, arb_mat, ctx

from grader.formula.enclosed import Enclosed
from grader.formula.evaluate import midpoint
from grader.formula.values import Q

Point: TypeAlias = tuple[arb, ...]
Equations: TypeAlias = Callable[[Point], Sequence[arb]]
# Row i holds the derivatives of equation i.
Jacobian: TypeAlias = Callable[[Point], Sequence[Sequence[arb]]]
# Whether a step from one point to another is short enough for the Jacobian to say anything.
Trust: TypeAlias = Callable[[Point, Point], bool]
Curve: TypeAlias = Callable[[arb], arb]

# Badly conditioned equations lose bits, so a search that fails is repeated with more.
_SEARCH_BITS = (192, 768, 3072)
_GUARD_BITS = 64
_MOST_ITERATIONS = 400
MOST_HALVINGS = 200
_INFLATIONS = 3
_MOST_DOUBLINGS = 8
_BY_CHANCE = 2**16


@dataclass(frozen=True)
class Root:
    """A simple root, and the only one in the small box where it was proved to lie."""

    values: tuple[Enclosed, ...]
    # From the start to the root, as exact midpoints.
    iterates: tuple[Point, ...]

    def shown_iterates(self, digits: int = 6) -> tuple[tuple[Q, ...], ...]:
        """The iterates as rationals, up to the first that has the root's leading digits."""
        points = [tuple(map(midpoint, point)) for point in self.iterates]
        slack = [abs(value) / 10 ** (digits + 1) + Q(1, 10 ** (4 * digits)) for value in points[-1]]
        settled = next(
            place
            for place, point in enumerate(points)
            if all(abs(a - b) <= gap for a, b, gap in zip(point, points[-1], slack, strict=True))
        )
        return tuple(points[: settled + 1])


def simplest(ball: arb) -> Q | None:
    """The fraction in a narrow ball whose terms are too small for it to lie there by chance."""
    rest, (above, below), (last_above, last_below) = midpoint(ball), (1, 0), (0, 1)
    while True:
        whole = int(rest.floor())
        above, last_above = whole * above + last_above, above
        below, last_below = whole * below + last_below, below
        if not ball.rad() * below**3 * _BY_CHANCE < 1:
            return None
        if ball.overlaps(arb(Q(above, below))):
            return Q(above, below)
        rest = 1 / (rest - whole)


def find_root(
    equations: Equations, jacobian: Jacobian, start: Sequence[Q], trusted: Trust | None = None
) -> Root | None:
    """The root that damped Newton steps reach from `start`. None when none can be proved."""
    system = _System(equations, jacobian, trusted)
    for bits in _SEARCH_BITS:
        with ctx.workprec(bits):
            root = system.certify(system.newton(tuple(arb(value).mid() for value in start)))
        if root:
            return root
    return None


def root_between(
    function: Curve, derivative: Curve, low: Q, high: Q, start: Q | None = None
) -> Root | None:
    """A root between two points where the function's signs differ. None when none can be proved.

    Newton's step is taken where it stays inside the bracket, and the bracket is halved elsewhere.
    """
    system = _System(lambda point: [function(point[0])], lambda point: [[derivative(point[0])]])
    first = (low + high) / 2 if start is None else start
    for bits in _SEARCH_BITS:
        with ctx.workprec(bits):
            iterates = _bracketed_newton(function, derivative, arb(low), arb(high), arb(first))
            root = system.certify(iterates)
            if root and arb(low) < root.values[0].ball(_GUARD_BITS) < arb(high):
                return root
    return None


def _bracketed_newton(
    function: Curve, derivative: Curve, low: arb, high: arb, first: arb
) -> list[Point]:
    rising = function(low) < 0
    if not (function(high) > 0 if rising else function(low) > 0 > function(high)):
        return []
    point, stride = first.mid(), high - low
    iterates: list[Point] = [(point,)]
    for _ in range(_MOST_ITERATIONS):
        value = function(point)
        if not value.is_finite():
            return []
        if value.contains(0):
            break
        low, high = (point, high) if (value < 0) == rising else (low, point)
        step = (value / derivative(point)).mid()
        if step.is_finite() and _negligible(step, point):
            iterates.append(((point - step).mid(),))
            break
        if not (low < point - step < high and abs(step) < stride):
            step = point - (low + high) / 2
        point, stride = (point - step).mid(), abs(step)
        iterates.append((point,))
    return iterates


def _negligible(step: arb, value: arb) -> bool:
    """Newton's method doubles the good bits, so a step this small leaves only rounding error."""
    unit = arb(2) ** -(ctx.prec // 2)
    return step.contains(0) or abs(step) < unit * (abs(value) + unit)


def _column(values: Sequence[arb]) -> arb_mat:
    return arb_mat(len(values), 1, list(values))


def _length(vector: arb_mat) -> arb:
    return sum((entry * entry for entry in vector.mid().entries()), arb(0))


@dataclass(frozen=True)
class _System:
    equations: Equations
    jacobian: Jacobian
    trusted: Trust | None = None

    def _slopes(self, point: Point) -> arb_mat:
        return arb_mat([list(row) for row in self.jacobian(point)])

    def _inverse(self, point: Point) -> arb_mat | None:
        """An approximate inverse of the Jacobian. No proof rests on its accuracy."""
        slopes = self._slopes(point)
        if not all(entry.is_finite() for entry in slopes.entries()):
            return None
        try:
            return slopes.mid().inv().mid()
        except ZeroDivisionError:
            return None

    def newton(self, point: Point) -> list[Point]:
        """The iterates, or none at all when they do not settle."""
        iterates = [point]
        residual = _column(self.equations(point))
        for _ in range(_MOST_ITERATIONS):
            inverse = self._inverse(point)
            if inverse is None:
                break
            step = inverse * residual
            if not all(entry.is_finite() for entry in step.entries()):
                break
            if all(map(_negligible, step.entries(), point)):
                return [*iterates, tuple((_column(point) - step).mid().entries())]
            moved = self._damped(point, step.mid(), inverse)
            if moved is None:
                break
            point, residual = moved
            iterates.append(point)
        return []

    def _damped(
        self, point: Point, step: arb_mat, inverse: arb_mat
    ) -> tuple[Point, arb_mat] | None:
        """Halve the step until the next correction is smaller: a test that ignores scaling."""
        length = _length(step)
        for _ in range(MOST_HALVINGS):
            moved = tuple((_column(point) - step).mid().entries())
            if self.trusted is None or self.trusted(point, moved):
                residual = _column(self.equations(moved))
                finite = all(entry.is_finite() for entry in residual.entries())
                if finite and _length(inverse * residual) < length:
                    return moved, residual
            step = step / 2
        return None

    def enclose(self, point: Point) -> tuple[Point, Point] | None:
        """A box round the point that holds exactly one root, and a smaller one that holds it."""
        inverse = self._inverse(point)
        if inverse is None:
            return None
        centre = _column(point)
        correction = inverse * _column(self.equations(point))
        offsets = correction.entries()
        unit = arb(2) ** -ctx.prec
        for _ in range(_INFLATIONS):
            box = tuple(
                value + arb(0, (16 * (abs(offset) + unit * (abs(value) + unit))).upper())
                for value, offset in zip(point, offsets, strict=True)
            )
            spread = _column(box) - centre
            contraction = inverse * self._slopes(box)
            for place in range(len(point)):
                contraction[place, place] -= 1
            shift = correction + contraction * spread
            image = tuple((centre - shift).entries())
            if not all(entry.is_finite() for entry in (*box, *image)):
                return None
            if all(map(arb.contains_interior, box, image)):
                return box, image
            offsets = shift.entries()
        return None

    def certify(self, iterates: Sequence[Point]) -> Root | None:
        boxes = self.enclose(iterates[-1]) if iterates else None
        if boxes is None:
            return None
        enclosure = _Enclosure(self, *boxes)
        values = (Enclosed(partial(enclosure.ball, place)) for place in range(len(boxes[0])))
        return Root(tuple(values), tuple(iterates))


@dataclass
class _Enclosure:
    """The narrowest box found so far, shared by a root's coordinates."""

    system: _System
    # Only one root lies here, so any root proved to lie inside it is the same one.
    territory: Point
    box: Point

    def ball(self, place: int, bits: int) -> arb:
        for doubling in range(_MOST_DOUBLINGS):
            if _narrow(self.box[place], bits):
                break
            known = max(entry.mid().bits() for entry in self.box)
            with ctx.workprec((max(bits, known) + _GUARD_BITS) << doubling):
                iterates = self.system.newton(tuple(entry.mid() for entry in self.box))
                boxes = self.system.enclose(iterates[-1]) if iterates else None
                if boxes and all(map(arb.contains, self.territory, boxes[1])):
                    self.box = boxes[1]
        return self.box[place]


def _narrow(ball: arb, bits: int) -> bool:
    """A root at zero never has a good leading bit, so there the width alone counts."""
    if ball.contains(0):
        return bool(ball.rad() < arb(2) ** (-2 * bits))
    return bool(ball.rel_accuracy_bits() >= bits)
