"""Whether two formulas agree wherever the key is defined, by ball arithmetic at chosen points.

"Different" is a proof: two enclosures do not overlap. "Same" means that they overlap everywhere
they were tried, while narrow enough to show the finest detail of either formula.
"""

from functools import cached_property

from flint import arb, ctx

from grader.errors import ReadError
from grader.formula import landmarks
from grader.formula.balls import balls
from grader.formula.evaluate import ball, midpoint, why_not_finite
from grader.formula.limits import undefined
from grader.formula.match import Match
from grader.formula.points import Point, Sample, Space, fraction, space_of
from grader.formula.printing import decimal
from grader.formula.resolution import MARGIN, Resolution, precision_limit, resolution, summed
from grader.formula.tree import Node, Number, names_in
from grader.text import Message

_BITS = 256
# Room for the rounding errors of an evaluation.
_GUARD_BITS = 48
# A point where terms of wildly different sizes meet is passed over beyond this many more bits.
_EXTRA_BITS = 4096
_MOST_DETAIL_POINTS = 24
_NOWHERE = arb.nan()


class Formula:
    """A tree that remembers its values, so that no sample is evaluated twice."""

    __slots__ = ("_values", "node")

    def __init__(self, node: Node) -> None:
        self.node = node
        self._values: dict[tuple[Sample, int], list[arb]] = {}

    def values(self, sample: Sample, bits: int = _BITS) -> list[arb]:
        values = self._values.get((sample, bits))
        if values is None:
            values = self._values[sample, bits] = _evaluate(self.node, sample, bits)
        return values


def _evaluate(node: Node, sample: Sample, bits: int) -> list[arb]:
    if not sample.points:
        return []
    with ctx.workprec(bits):
        values = balls(node, sample.columns, len(sample.points))
        if sample.pairs is None:
            return values
        return [values[first] - values[second] for first, second in sample.pairs]


def _precision(needed: int) -> int:
    """One of a few precisions, so that a key's values serve many answers."""
    return max(_BITS, 1 << (needed + _GUARD_BITS).bit_length())


class Key(Formula):
    def __init__(self, node: Node, space: Space) -> None:
        super().__init__(node)
        self.space = space

    @cached_property
    def _probed(self) -> arb:
        return (self.values(self.space.probe) or [_NOWHERE])[0]

    def _is_defined(self, point: Point) -> bool:
        return bool(ball(self.node, point, _BITS).is_finite())

    @cached_property
    def _sample(self) -> Sample:
        """The standard points where the key is defined, and those that it calls for itself."""
        space = self.space
        has_edges = not all(value.is_finite() for value in self.values(space.standard))
        switches = landmarks.switches(self.node, has_edges)
        if not has_edges and not switches:
            return space.standard
        points = list(filter(self._is_defined, space.points))
        for start in points[:2] or space.points[:2]:
            if not self._is_defined(start):
                start = landmarks.into_domain(self.node, switches, space, start)
            points += filter(self._is_defined, [start, *landmarks.around(switches, space, start)])
        return space.sample(points, self._is_defined)

    @cached_property
    def _detail(self) -> int:
        return _finest_detail(self.node, self._sample.points)

    def match(self, answer: Formula) -> Match:
        """SAME, DIFFERENT or UNDECIDED. Raises `ReadError` for an answer that is undefined."""
        probed = self._probed
        if probed.is_finite():
            value = answer.values(self.space.probe)[0]
            if value.is_finite() and not value.overlaps(probed):
                return Match.DIFFERENT
        match = self._match_everywhere(answer)
        return Match.SAME if match is Match.UNDECIDED and self._is_copy(answer) else match

    def lies_within(self, blurred: Node) -> bool:
        """Whether a formula whose constants are intervals can take the key's value everywhere."""
        pairs = zip(self.values(self._sample), Formula(blurred).values(self._sample), strict=True)
        tried = [key.overlaps(own) for key, own in pairs if key.is_finite() and own.is_finite()]
        return all(tried) and 2 * len(tried) > len(self.values(self._sample))

    def _is_copy(self, answer: Formula) -> bool:
        return bool(self._sample.points) and answer.node == self.node

    def _match_everywhere(self, answer: Formula) -> Match:
        points = self._sample.points
        if not points:
            return Match.UNDECIDED
        needed = max(self._detail, _finest_detail(answer.node, points))
        bits = _precision(needed)
        is_visible = bits == _BITS or needed + _GUARD_BITS <= self._limit(answer)
        if bits > _BITS:
            bits = min(bits, self._limit(answer))
        trials = [
            (self._sample, self.values(self._sample, bits), answer.values(self._sample, bits))
        ]
        if switches := landmarks.switches(answer.node, with_edges=False):
            extra = filter(self._is_defined, landmarks.around(switches, self.space, points[0]))
            sample = self.space.sample([points[0], *extra], self._is_defined)
            trials.append((sample, _evaluate(self.node, sample, bits), answer.values(sample, bits)))
        agreed = 0
        doubts = []
        for sample, keys, answers in trials:
            for place, (key, value) in enumerate(zip(keys, answers, strict=True)):
                if not key.overlaps(value) and key.is_finite() and value.is_finite():
                    return Match.DIFFERENT
                if key.rel_accuracy_bits() >= needed and value.rel_accuracy_bits() >= needed:
                    agreed += 1
                else:
                    doubts.append(sample.members(place))
        match = self._settle(answer, doubts, agreed, bits)
        return Match.UNDECIDED if match is Match.SAME and not is_visible else match

    def _limit(self, answer: Formula) -> int:
        return min(precision_limit(self.node), precision_limit(answer.node))

    def _settle(self, answer: Formula, doubts: list[list[Point]], agreed: int, bits: int) -> Match:
        """Look closer where a ball was wide, zero or not finite."""
        if not doubts:
            return Match.SAME if agreed else Match.UNDECIDED
        limit = self._limit(answer)
        undecided = 0
        gaps = []
        for members in doubts:
            most = limit if members is doubts[0] else min(limit, bits + _EXTRA_BITS)
            match = self._match_closely(answer.node, members, bits, most)
            if match is Match.DIFFERENT:
                return match
            if match is None:
                gaps += [point for point in members if not self._is_removable(answer.node, point)]
            agreed += match is Match.SAME
            undecided += match is Match.UNDECIDED
        if gaps:
            raise _undefined_at(answer.node, gaps[0])
        if not agreed:
            for point in doubts[0]:
                if not ball(answer.node, point, limit).is_finite():
                    raise why_not_finite(answer.node, point)
        return Match.SAME if agreed and agreed >= undecided else Match.UNDECIDED

    def _match_closely(
        self, node: Node, points: list[Point], bits: int, limit: int
    ) -> Match | None:
        """None where the answer is certainly undefined."""
        while True:
            keys = [resolution(self.node, point, bits) for point in points]
            answers = [resolution(node, point, bits) for point in points]
            if any(each.is_undefined for each in answers):
                return None
            with ctx.workprec(bits):
                gap = summed(_change(keys) - _change(answers), keys + answers)
            if gap.value.is_finite():
                if not gap.value.contains(0):
                    return Match.DIFFERENT
                if gap.sees(gap.value):
                    return Match.SAME
            if bits >= limit:
                return Match.UNDECIDED
            bits = min(max(2 * bits, _precision(gap.bits)), limit)

    def _is_removable(self, node: Node, point: Point) -> bool:
        """Whether the answer is defined here, or fails only at these very whole numbers and tends
        to the key, as `1/(1 + N0/N1)` does for `N1/(N0 + N1)` at N1 = 0.
        """
        if not resolution(node, point, _BITS).is_undefined:
            return True
        whole = [variable.name for variable in self.space.variables if variable.integer]
        with ctx.workprec(_BITS):
            for step in (2.0**-40, -(2.0**-40)):
                for name in whole:
                    near = point | {name: point[name] + step * fraction(name)}
                    if self._match_closely(node, [near], _BITS, _EXTRA_BITS) is Match.SAME:
                        return True
        return False


def _change(parts: list[Resolution]) -> arb:
    return parts[0].value if len(parts) == 1 else parts[0].value - parts[1].value


def _finest_detail(node: Node, points: list[Point]) -> int:
    """The bits that show all of a formula at one of the points, a central one if that will do."""
    found = []
    for point in points[:_MOST_DETAIL_POINTS]:
        seen = resolution(node, point, _BITS)
        if _BITS < _precision(seen.bits) <= _EXTRA_BITS:
            # What looked like zero may now show itself to be finer still.
            seen = resolution(node, point, _precision(seen.bits))
        if seen.value.is_finite():
            found.append(seen.bits)
            if seen.bits <= _EXTRA_BITS:
                break
    return min(found, default=MARGIN)


def _undefined_at(node: Node, point: Point) -> ReadError:
    place = ", ".join(
        f"{name} = {decimal(Number(midpoint(point[name])), 6)}" for name in sorted(names_in(node))
    )
    if not place:
        return undefined()
    return ReadError("undefined", Message("formula.undefined-at", place=place))


def constants_match(first: Node, second: Node) -> Match:
    if first.exact is not None and second.exact is not None:
        return Match.SAME if first.exact == second.exact else Match.DIFFERENT
    return Key(first, space_of(())).match(Formula(second))
