"""The sums and order statistics of a univariate sample, exactly, in a few passes over integers."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import accumulate, tee
from operator import mul
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray

from grader.derive.sample import Sample
from grader.derive.tidy import tidy
from grader.errors import AuthorError
from grader.formula.evaluate import approximate, ball
from grader.formula.tree import Apply, Enclosure, Node, Number, combine, integer
from grader.formula.values import Q
from grader.text import Message

# Fractions with unrelated denominators would otherwise make every sum enormous.
MOST_DENOMINATOR_DIGITS = 300
# With more distinct values, a closed form in logarithms is too long to read: a number stands in.
_MOST_LOGARITHMS = 30
_MOST_POWER_BITS = 64
_USUAL_BITS = 256


class Summary:
    def __init__(self, sample: Sample) -> None:
        self.size = sample.size
        self.sample = sample
        values, self._counts = sample.values, sample.counts
        if self._counts is not None:
            values, self._counts = tuple(sample.frequencies), tuple(sample.frequencies.values())
        denominators = list(map(int, map(Q.denom, values)))
        distinct = set(denominators)
        # Each value is its entry of `_scaled` over this.
        self.denominator = common_multiple(distinct)
        factors = {each: self.denominator // each for each in distinct}
        numerators = map(int, map(Q.numer, values))
        self._scaled = list(map(mul, numerators, map(factors.__getitem__, denominators)))

    def _weighted(self, terms: Iterable[Any]) -> Any:
        return sum(terms if self._counts is None else map(mul, terms, self._counts))

    @cached_property
    def total(self) -> Q:
        return Q(self._weighted(self._scaled), self.denominator)

    @cached_property
    def squares(self) -> Q:
        return Q(self._weighted(map(mul, self._scaled, self._scaled)), self.denominator**2)

    @cached_property
    def minimum(self) -> Q:
        return Q(min(self._scaled), self.denominator)

    @cached_property
    def maximum(self) -> Q:
        return Q(max(self._scaled), self.denominator)

    @property
    def constant(self) -> bool:
        return bool(self.minimum == self.maximum)

    @cached_property
    def _ordered(self) -> tuple[list[int], list[int] | range, list[int]]:
        """The values in order, and how many lie before each place and what they add up to."""
        if self._counts is None:
            values = sorted(self._scaled)
            return values, range(self.size + 1), [0, *accumulate(values)]
        values = sorted(self._tally)
        counts = [self._tally[value] for value in values]
        return values, [0, *accumulate(counts)], [0, *accumulate(map(mul, values, counts))]

    @cached_property
    def middle(self) -> tuple[Q, Q]:
        """The two middle values, which are the same one in a sample of odd size."""
        values, before, _ = self._ordered
        low, high = ((self.size - 1) // 2, self.size // 2)
        return (
            Q(values[bisect_right(before, low) - 1], self.denominator),
            Q(values[bisect_right(before, high) - 1], self.denominator),
        )

    @property
    def median(self) -> Q:
        return (self.middle[0] + self.middle[1]) / 2

    def distance_from(self, centre: Node) -> Node:
        """The sum of the absolute deviations."""
        values, before, totals = self._ordered
        place = bisect_left(values, int((approximate(centre) * self.denominator).ceil()))
        balance = Number(Q(totals[-1] - 2 * totals[place], self.denominator))
        slope = integer(2 * before[place] - self.size)
        return tidy(Apply("add", balance, Apply("mul", slope, centre)))

    @cached_property
    def _tally(self) -> dict[int, int]:
        if self._counts is None:
            return Counter(self._scaled)
        return dict(zip(self._scaled, self._counts, strict=True))

    def more_distinct_than(self, count: int) -> bool:
        # The first few values usually tell, which spares tallying a long sample.
        return len(set(self._scaled[: 4 * count])) > count or len(self._tally) > count

    @cached_property
    def table(self) -> list[tuple[Q, int]]:
        """Each value with its frequency, in order of first appearance."""
        return [(Q(value, self.denominator), count) for value, count in self._tally.items()]

    @cached_property
    def floats(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The same as two arrays, for plots."""
        values = [float(arb(value) / self.denominator) for value in self._tally]
        return np.array(values), np.array(list(self._tally.values()), dtype=np.float64)

    @cached_property
    def censored(self) -> "Summary":
        return Summary(Sample(self.sample.censored))

    @cached_property
    def log_total(self) -> Node:
        """The sum of the logarithms."""
        if self.more_distinct_than(_MOST_LOGARITHMS):
            return _remembered(self._log_total)
        return self._written_out(1)

    @cached_property
    def log_squares(self) -> Node:
        """The sum of the squared logarithms."""
        if self.more_distinct_than(_MOST_LOGARITHMS):
            return _remembered(self._log_squares)
        return self._written_out(2)

    def _written_out(self, power: int) -> Node:
        table = [(value, count) for value, count in self.table if value != 1]
        powers = [_as_a_power(value) for value, _ in table]
        if len({base for base, _ in powers}) == 1:
            # Powers of one number, as doublings are, give a multiple of its logarithm.
            weights = (count * k**power for (_, count), (_, k) in zip(table, powers, strict=True))
            table = [(powers[0][0], sum(weights))]
        terms: list[Node] = [
            Apply("mul", integer(count), Apply("pow", Apply("log", Number(value)), integer(power)))
            for value, count in table
        ]
        return tidy(combine("add", terms or [integer(0)]))

    def _log_total(self, bits: int) -> arb:
        with ctx.workprec(bits + self.size.bit_length()):
            factors: Iterable[Any] = self._scaled
            if self._counts is not None:
                factors = map(pow, map(arb, self._scaled), self._counts)
            product = math.prod(factors, start=arb(1))
            total: arb = product.log() - self.size * arb(self.denominator).log()
            return total

    def _log_squares(self, bits: int) -> arb:
        with ctx.workprec(bits + self.size.bit_length()):
            logs, twins = tee(map(arb.log, map(arb, self._scaled)))
            # Those are the logarithms of the scaled values, each too large by `shift`.
            shift, squares = arb(self.denominator).log(), self._weighted(map(mul, logs, twins))
            total: arb = squares - shift * (2 * ball(self.log_total, {}, bits) + self.size * shift)
            return total


def _as_a_power(value: Q) -> tuple[Q, int]:
    """A positive number as the highest power that it is of a base above 1."""
    if value < 1:
        base, exponent = _as_a_power(1 / value)
        return base, -exponent
    if value.p.is_perfect_power() and value.height_bits() <= _MOST_POWER_BITS:
        for exponent in range(value.height_bits(), 1, -1):
            base = Q(value.p.root(exponent), value.q.root(exponent))
            if base**exponent == value:
                return base, exponent
    return value, 1


def _remembered(compute: Callable[[int], arb]) -> Node:
    """A pass over a long sample costs much the same at any modest precision, so it is made once."""
    cached = cache(compute)
    return Enclosure(lambda bits: cached(_USUAL_BITS << ((bits - 1) // _USUAL_BITS).bit_length()))


def common_multiple(denominators: Iterable[int]) -> int:
    multiple, limit = 1, 10**MOST_DENOMINATOR_DIGITS
    for denominator in denominators:
        multiple = math.lcm(multiple, denominator)
        if multiple > limit:
            message = Message("models.denominators", digits=MOST_DENOMINATOR_DIGITS)
            raise AuthorError(message, ("data",))
    return multiple
