"""Where one distribution's probability lies, as cells: to add it up, and to draw from it.

It is all ball arithmetic on exact cuts, so every machine finds the same cells. Stored variants
depend on every constant here.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from flint import arb, ctx

from grader.derive.stream import Stream
from grader.formula.balls import balls
from grader.formula.tree import Node, walk
from grader.formula.values import Q

_BITS = 96
# Cuts close in on each end by this factor, this many times.
_RATIO, _DEPTH = 8, 12
# A cell is halved while the density's range on it, times its width, exceeds this share of all.
_ROUGHNESS = Q(1, 2000)
_MOST_ROUNDS, _MOST_CELLS = 80, 1500
_FIRST_BLOCK, _MOST_WHOLE_NUMBERS = 32, 2000
_NEGLIGIBLE = Q(1, 10**12)
_NODES = 5
_HALF = Q(1, 2)


class NotADensity(Exception):
    """The formula is negative, or else undefined, at a value of x."""

    def __init__(self, value: Q, negative: bool) -> None:
        super().__init__(value, negative)
        self.value, self.negative = value, negative


class _Cell(NamedTuple):
    low: Q
    high: Q
    # The density at the low end, the middle and the high end.
    heights: tuple[arb, arb, arb]

    @property
    def mass(self) -> arb:
        first, middle, last = self.heights
        return (first + 4 * middle + last) * (self.high - self.low) / 6

    @property
    def roughness(self) -> arb:
        return (max(self.heights) - min(self.heights)) * (self.high - self.low)


@cache
def _gauss_legendre() -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(_NODES, place, weight=True) for place in range(_NODES)]


@dataclass(frozen=True)
class Mass:
    """A density at one value of the parameters. An end that is None is infinite."""

    density: Node
    name: str
    point: Mapping[str, Q]
    low: Q | None
    high: Q | None
    # Over the whole numbers from `low` to `high`.
    discrete: bool

    def _column(self, node: Node, values: Sequence[Q | arb]) -> list[arb]:
        columns = {name: [arb(value)] * len(values) for name, value in self.point.items()}
        return balls(node, {**columns, self.name: list(map(arb, values))}, len(values))

    def _heights(self, values: Sequence[Q]) -> list[arb]:
        heights = self._column(self.density, values)
        pairs = zip(values, heights, strict=True)
        if faults := [(v, h) for v, h in pairs if h < 0 or (self.discrete and not h.is_finite())]:
            value, height = min(faults, key=lambda fault: fault[0].height_bits())
            raise NotADensity(value, bool(height < 0))
        # A continuous density may be undefined at a point, as at a pole, but not along a stretch.
        for value, pair in zip(values, pairwise(heights), strict=False):
            if pair[0].is_nan() and pair[1].is_nan() and not self._is_remote(value):
                raise NotADensity(value, negative=False)
        return [h.mid() if h.is_finite() and h > 0 else arb(0) for h in heights]

    def _is_remote(self, value: Q) -> bool:
        """So far out, or so near an end, that the arithmetic may be what fails."""
        gaps = (abs(value - end) for end in (self.low, self.high) if end is not None)
        return abs(value) > 20 or any(gap < Q(1, 20) for gap in gaps)

    def _cuts(self, low: Q | None, high: Q | None) -> list[Q]:
        shrinking = [Q(1, _RATIO**power) for power in range(1, _DEPTH + 1)]
        if low is not None and high is not None:
            offsets = [(high - low) * share for share in (*shrinking, _HALF)]
        else:
            offsets = [*shrinking, Q(1), *(1 / share for share in shrinking)]
        cuts = [] if low is None else [low + offset for offset in offsets]
        cuts += [] if high is None else [high - offset for offset in offsets]
        cuts = cuts or [
            side * offset for offset in offsets if offset > Q(1, 100) for side in (1, -1)
        ]
        # A narrow peak far from the others stands at some number that the formula holds.
        numbers = [node.exact for node in walk(self.density) if node.exact is not None]
        marks = (side * mark for mark in (*numbers, *self.point.values()) for side in (1, -1))
        first, last = min(cuts), max(cuts)
        return sorted({*cuts, *(mark for mark in marks if first < mark < last)})

    def _with_middles(self, spans: Sequence[tuple[Q, Q, arb, arb]]) -> list[_Cell]:
        middles = self._heights([(low + high) / 2 for low, high, _, _ in spans])
        return [_Cell(a, b, (f, m, g)) for (a, b, f, g), m in zip(spans, middles, strict=True)]

    def _cells(self, low: Q | None, high: Q | None) -> list[_Cell]:
        cuts = self._cuts(low, high)
        ends = zip(pairwise(cuts), pairwise(self._heights(cuts)), strict=True)
        fresh = self._with_middles([(a, b, f, g) for (a, b), (f, g) in ends])
        cells: list[tuple[_Cell, arb, arb]] = []
        for _ in range(_MOST_ROUNDS):
            cells += ((cell, cell.mass, cell.roughness) for cell in fresh)
            allowed = sum((mass for _, mass, _ in cells), arb(0)) * _ROUGHNESS
            rough = [cell for cell, _, roughness in cells if roughness > allowed]
            if not rough or len(cells) > _MOST_CELLS:
                return sorted(cell for cell, _, _ in cells)
            cells = [entry for entry in cells if not entry[2] > allowed]
            spans = []
            for a, b, (first, middle, last) in rough:
                spans += [(a, (a + b) / 2, first, middle), ((a + b) / 2, b, middle, last)]
            fresh = self._with_middles(spans)
        return sorted([*fresh, *(cell for cell, _, _ in cells)])

    def _whole_numbers(self) -> Iterator[tuple[Q, arb]]:
        """From the low end up, or from near the high end or 0 if that is infinite."""
        first = self.low
        if first is None:
            first = (
                Q(-_MOST_WHOLE_NUMBERS // 2)
                if self.high is None
                else self.high - _MOST_WHOLE_NUMBERS
            )
        done, total = 0, arb(0)
        while done <= _MOST_WHOLE_NUMBERS:
            values = [first + at for at in range(done, 2 * done + _FIRST_BLOCK)]
            values = [value for value in values if self.high is None or value <= self.high]
            heights = self._heights(values)
            yield from zip(values, heights, strict=True)
            done, total = 2 * done + _FIRST_BLOCK, sum(heights, total)
            if not values or (abs(total - 1) < _NEGLIGIBLE and heights[-1] < _NEGLIGIBLE):
                return

    @cached_property
    def _parts(self) -> tuple[list[tuple[Q, arb]], list[list[_Cell]]]:
        """Single values with their probabilities, and the stretches that are integrated."""
        with ctx.workprec(_BITS):
            if self.low is not None and self.high is not None and self.low > self.high:
                return [], []
            if not self.discrete:
                return [], [] if self.low == self.high is not None else [
                    self._cells(self.low, self.high)
                ]
            atoms = list(self._whole_numbers())
            if len(atoms) < _MOST_WHOLE_NUMBERS:
                return atoms, []
            # This far out a sum is very nearly an integral.
            first, last = atoms[0][0], atoms[-1][0]
            far = Mass(self.density, self.name, self.point, self.low, self.high, discrete=False)
            tails: list[tuple[Q | None, Q | None]] = [(None, first - _HALF)] * (self.low is None)
            if last != self.high:
                tails.append((last + _HALF, None if self.high is None else self.high + _HALF))
            return atoms, [far._cells(*tail) for tail in tails]

    def check_sign(self) -> None:
        """Raise `NotADensity` if a quick look finds the formula negative."""
        with ctx.workprec(_BITS):
            if self.discrete and self.low is not None:
                values = (self.low + at for at in range(_FIRST_BLOCK))
                self._heights([v for v in values if self.high is None or v <= self.high])
            elif not self.discrete and (
                self.low is None or self.high is None or self.low < self.high
            ):
                self._heights(self._cuts(self.low, self.high))

    def total(self, weight: Node | None = None) -> arb:
        """The sum or integral, of the density times a weight if given, to some five digits."""
        atoms, stretches = self._parts
        with ctx.workprec(_BITS):
            nodes = [
                (arb(a + b) / 2 + root * (b - a) / 2, share * (b - a) / 2)
                for cells in stretches
                for a, b, _ in cells
                for root, share in _gauss_legendre()
            ]
            places: list[Q | arb] = [*(value for value, _ in atoms), *(x for x, _ in nodes)]
            heights = self._column(self.density, places[len(atoms) :])
            masses = [mass for _, mass in atoms]
            masses += (h * share for h, (_, share) in zip(heights, nodes, strict=True))
            if weight is not None:
                weights = self._column(weight, places)
                return _finite_sum(m * w for m, w in zip(masses, weights, strict=True))
            return sum(map(self._beyond, stretches), _finite_sum(masses))

    def _beyond(self, cells: Sequence[_Cell]) -> arb:
        """What lies past the outermost cuts, where the density is taken to follow a power law."""
        total = arb(0)
        for end, edge in ((self.low, cells[0].low), (self.high, cells[-1].high)):
            if self.discrete and (end is not None or abs(edge) < _RATIO ** (_DEPTH - 1)):
                continue
            gap = edge - (end or 0)
            inner = edge / 2 if end is None else edge + gap
            here, before = self._column(self.density, [edge, inner])
            if here > 0 and before > 0:
                decay = (before / here).log_base(2) + (-1 if end is None else 1)
                total += here * abs(gap) / decay if decay > Q(1, 1000) else arb.pos_inf()
        return total

    @cached_property
    def _ladder(self) -> tuple[list[tuple[Q, Q]], list[arb]]:
        atoms, stretches = self._parts
        with ctx.workprec(_BITS):
            pieces = [((value, value), mass) for value, mass in atoms]
            pieces += (((c.low, c.high), c.mass) for cells in stretches for c in cells)
            running = accumulate(mass for _, mass in pieces)
            return [span for span, _ in pieces], [mass.mid() for mass in running]

    def _span_at(self, share: Q) -> tuple[Q, Q]:
        spans, running = self._ladder
        with ctx.workprec(_BITS):
            return spans[bisect_left(running, (running[-1] * share).mid())]

    @property
    def spread(self) -> Q:
        """Roughly the range of the middle half of the probability."""
        return self._span_at(Q(3, 4))[1] - self._span_at(Q(1, 4))[0]

    def draw(self, stream: Stream, decimals: int) -> Q:
        low, high = self._span_at(stream.uniform())
        if low == high:
            return low
        scale = 1 if self.discrete else 10**decimals
        return Q(((low + (high - low) * stream.uniform()) * scale + _HALF).floor(), scale)


def _finite_sum(terms: Iterable[arb]) -> arb:
    return sum((term.mid() for term in terms if term.is_finite()), arb(0))
