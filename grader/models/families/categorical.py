"""The categorical distribution: each observation is one of K categories."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from flint import arb
from sympy import Add, Expr, Mul, Rational, Symbol, log

from grader.derive import sampling
from grader.derive.matrix.lagrange import Lagrange
from grader.derive.matrix.scope import Notation, as_matrix, quantity
from grader.derive.sample import Sample
from grader.derive.solution import Estimate, LazyMistake, Mistake, Outcome, Solution
from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.ranges import Variable
from grader.formula.values import Q, Value, flatten
from grader.models.base import Floats, Model, Population, Statistic, Violation
from grader.models.rows import check_keys, check_observed, spread
from grader.models.vectors import VectorProblem, count_statistic, size_statistic, vector_parameter
from grader.text import Message

MOST_CATEGORIES = 400
# An entry that could be a rounded decimal is taken to have at least this many places.
_LEAST_PLACES, _MOST_PLACES = 2, 12
_OUTSIDE = Violation("outside-parameter-space", Message("categorical.outside"))
_TOO_MUCH = Violation("not-summing-to-1", Message("categorical.sum-above-1"))
_TOO_LITTLE = Violation("not-summing-to-1", Message("categorical.sum-below-1"))


class Categorical(Model):
    name = "categorical"
    title = Message("categorical.title")
    parameter_names = ("mu",)
    constant_names = ("K",)
    example = {"known": "{K: 3}", "data": "[1, 3, 3, 2, 3, 1, 3]"}  # noqa: RUF012

    def pose(self, known: Mapping[str, Any], sample: Sample) -> "CategoricalProblem":
        check_keys(self, known)
        check_observed(sample)
        first = sample.values[0]
        if "K" in known or not isinstance(first, tuple):
            size = _categories(known.get("K"))
        else:
            size = min(max(len(first), 2), MOST_CATEGORIES)
        counts = [0] * size
        for place, value in enumerate(sample.values):
            category = _category(value, size)
            if category is None:
                raise AuthorError(_not_a_category(value, size), ("data", place))
            counts[category - 1] += 1 if sample.counts is None else sample.counts[place]
        return CategoricalProblem(self, known, sample, counts)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        check_keys(self, known, population.truth)
        size = _categories(known.get("K"))
        if "mu" in population.truth:
            weights = spread(population.truth["mu"], size, ("draw", "mu"))
            if min(weights) < 0 or not any(weights):
                raise AuthorError(Message("categorical.draw-weights"), ("draw", "mu"))
        else:
            weights = tuple(Q(stream.integer(2, 5)) for _ in range(size))
        total = sum(weights)
        masses = [(Q(k), weight / total) for k, weight in enumerate(weights, 1)]
        # Enough that every category is likely to be seen.
        least = size * max(size.bit_length(), 3)
        count = population.size or stream.integer(least, least + 2 * size)
        return Sample(tuple(sampling.pick(stream, masses) for _ in range(count)))


def _categories(given: Any) -> int:
    if given is None:
        raise AuthorError(Message("categorical.needs-k"), ("known",))
    if isinstance(given, tuple) or given.q != 1 or not 2 <= given <= MOST_CATEGORIES:
        raise AuthorError(Message("categorical.bad-k", most=MOST_CATEGORIES), ("known", "K"))
    return int(given)


def _category(value: Any, size: int) -> int | None:
    if not isinstance(value, tuple):
        return int(value) if value.q == 1 and 1 <= value <= size else None
    is_one_hot = len(value) == size and value.count(0) == size - 1 and 1 in value
    return value.index(1) + 1 if is_one_hot else None


def _not_a_category(value: Any, size: int) -> Message:
    if isinstance(value, tuple):
        return Message("categorical.not-one-hot", size=size)
    return Message("categorical.not-a-category", value=str(value), size=size)


def _rounding_slack(entry: Q) -> float:
    """How far a decimal can be from what it stands for. Other fractions get next to nothing."""
    denominator = int(entry.q)
    places = (each for each in range(_LEAST_PLACES, _MOST_PLACES) if 10**each % denominator == 0)
    return 10.0 ** -next(places, _MOST_PLACES)


class CategoricalProblem(VectorProblem):
    def __init__(
        self, model: Model, known: Mapping[str, Any], sample: Sample, counts: Sequence[int]
    ) -> None:
        self.model, self.known, self.sample = model, known, sample
        self.parameters = (vector_parameter("mu", len(counts)),)
        self._mu = self.parameters[0].symbols
        self._counts, self._size = counts, sum(counts)
        self._seen = [(place, count) for place, count in enumerate(counts) if count]

    @property
    def description(self) -> Message:
        return Message("categorical.description", size=len(self._counts))

    @cached_property
    def derivation(self) -> Lagrange:
        return Lagrange(self._counts)

    @cached_property
    def solution(self) -> Solution:
        estimate = {"mu": _shares(self._counts, self._size)}
        return Solution(Outcome.UNIQUE, estimate, on_boundary=0 in self._counts)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        return (*self._estimate_mistakes(), *self._formula_mistakes())

    def _estimate_mistakes(self) -> Iterator[Mistake]:
        counts, size, categories = self._counts, self._size, len(self._counts)

        def slip(code: str, value: Value, step: str, feedback: Message) -> Mistake:
            return Mistake(code, "mu", value, step, feedback)

        yield slip(
            "counts-not-proportions",
            _shares(counts, 1),
            "multiplier",
            Message("categorical.counts"),
        )
        yield slip(
            "uniform-guess",
            _shares([1] * categories, categories),
            "likelihood",
            Message("mistakes.uniform-guess"),
        )
        yield slip(
            "add-one-smoothing",
            _shares([count + 1 for count in counts], size + categories),
            "solve:mu",
            Message("mistakes.add-one"),
        )
        yield slip(
            "complement",
            _shares([size - count for count in counts], size),
            "setup",
            Message("categorical.complement"),
        )
        yield slip(
            "divided-by-k", _shares(counts, categories), "multiplier", Message("categorical.by-k")
        )
        yield slip(
            "percentages",
            _shares([100 * count for count in counts], size),
            "lagrangian",
            Message("categorical.percentages"),
        )
        if size > 1:
            yield slip(
                "divided-by-n-minus-1",
                _shares(counts, size - 1),
                "multiplier",
                Message("categorical.by-n-minus-1"),
            )
        if size not in counts:
            odds = tuple(Rational(count, size - count) for count in counts)
            yield slip("odds", odds, "multiplier", Message("categorical.odds"))
        if 0 < counts[-1] < size:
            shares = _shares([*counts[:-1], 0], size - counts[-1])
            yield slip("dropped-category", shares, "setup", Message("categorical.dropped"))
        closed_up = sorted(counts, key=lambda count: count == 0)
        if closed_up != list(counts):
            shares = _shares(closed_up, size)
            yield slip("dropped-category", shares, "setup", Message("categorical.closed-up"))

    def _formula_mistakes(self) -> Iterator[Mistake]:
        once = [self._mu[place] for place, _ in self._seen]

        def slip(code: str, stage: str, build: Callable[[], Expr], feedback: Message) -> Mistake:
            return LazyMistake(code, stage, build, stage, feedback)

        def added() -> Expr:
            return Add(*(count * self._mu[place] for place, count in self._seen))

        if self._size > 1:
            yield slip("sum-for-product", "likelihood", added, Message("mistakes.sum"))
        if len(once) < self._size:
            code, feedback = "factor-not-repeated", Message("categorical.each-once")
            yield slip(code, "likelihood", lambda: Mul(*once), feedback)
            yield slip(code, "log-likelihood", lambda: Add(*map(log, once)), feedback)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(Variable(symbol.name, Q(0), Q(1)) for symbol in self._mu)

    @cached_property
    def tied(self) -> Mapping[str, Expr]:
        return {self._mu[-1].name: 1 - Add(*self._mu[:-1])}

    @cached_property
    def likelihood(self) -> Expr:
        return Mul(*(self._mu[place] ** count for place, count in self._seen))

    @cached_property
    def log_likelihood(self) -> Expr:
        return Add(*(count * log(self._mu[place]) for place, count in self._seen))

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        counts = [
            count_statistic(f"N{k}", Message("categorical.count-of", category=k), count)
            for k, count in enumerate(self._counts, 1)
        ]
        return (size_statistic(self._size, Add(*(each.symbol for each in counts))), *counts)

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        size, *counts = (each.symbol for each in self.statistics)
        return {"mu": tuple(count / size for count in counts)}

    @property
    def information(self) -> None:
        """The coordinates cannot vary one at a time, so they have no information matrix."""

    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr:
        mu = self.coordinates(estimate)
        mean = Add(*(mu[symbol] * slope for symbol, slope in gradient.items()))
        square = Add(*(mu[symbol] * slope**2 for symbol, slope in gradient.items()))
        return (square - mean**2) / self._size

    def given(self, fixed: Estimate) -> Estimate | None:
        return {} if "mu" in fixed else self.solution.estimate

    def shortcuts(self, fixed: Estimate) -> Iterator[Estimate]:
        """Each probability as 1 less the others."""
        mu = flatten(fixed["mu"])
        excess = Add(*mu) - 1
        yield {"mu": tuple(entry - excess for entry in mu)}

    def violation(self, name: str, value: Any) -> Violation | None:
        if min(value) < 0:
            return _OUTSIDE
        excess = sum(value) - 1
        if not excess:
            return None
        if max(value) > 1:
            return _OUTSIDE
        gap = abs(float(excess))
        if gap < len(value) * 10.0**-_LEAST_PLACES and gap < sum(map(_rounding_slack, value)):
            return None
        return _TOO_MUCH if excess > 0 else _TOO_LITTLE

    @cached_property
    def _top(self) -> float:
        return sum(count * math.log(count / self._size) for _, count in self._seen)

    def log_ratio(self, name: str, value: Any) -> float:
        """Rounded entries are scaled to sum to 1 first, or they could beat the maximum."""
        try:
            shares = list(map(float, value))
            fall = self._top + self._size * math.log(sum(shares))
            for place, count in self._seen:
                fall -= count * math.log(shares[place])
        except (ValueError, OverflowError):
            # An entry can be too small for a float without being 0.
            return sys.float_info.max if all(value[place] for place, _ in self._seen) else math.inf
        return max(fall, 0.0)

    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        """Values that do not sum to 1 stand for the probabilities in their proportions."""
        mu = self.gathered(self.parameters[0], point)
        places, counts = map(list, zip(*self._seen, strict=True))
        with np.errstate(all="ignore"):
            height = np.log(mu[..., places] / mu.sum(axis=-1, keepdims=True)) @ np.array(
                counts, float
            )
        inside = ((mu >= 0) & (mu <= 1)).all(axis=-1) & ~np.isnan(height)
        heights: Floats = np.where(inside, height, -np.inf)
        return heights

    @property
    def discrete(self) -> bool:
        return True

    def density_grid(self, values: Floats, point: Mapping[str, float]) -> Floats:
        is_category = np.asarray(values)[..., None] == np.arange(1, len(self._mu) + 1)
        return np.asarray(is_category @ self.gathered(self.parameters[0], point))

    def notation(self) -> Notation:
        size, frequencies = len(self._mu), self.sample.frequencies
        rows = [
            value if isinstance(value, tuple) else tuple(int(value == k + 1) for k in range(size))
            for value in frequencies
        ]
        tallies = [
            (row.index(1), count) for row, count in zip(rows, frequencies.values(), strict=True)
        ]

        def log_likelihood(mu: Any) -> arb:
            return sum((count * as_matrix(mu)[place, 0].log() for place, count in tallies), arb(0))

        constants = {"N": self.sample.size, "K": size}
        observations = {"x": list(map(quantity, rows))}
        return Notation(
            log_likelihood, (r"\mu",), list(frequencies.values()), observations, constants
        )

    def probe(self, stream: Stream) -> Mapping[str, Any]:
        weights = [Q(stream.integer(1, 10**6)) for _ in self._mu]
        return self.admitted({"mu": weights}) or {}

    def admitted(self, point: Mapping[str, Any]) -> Mapping[str, Any] | None:
        total = sum(point["mu"])
        if min(point["mu"]) < 0 or not total:
            return None
        return {"mu": tuple(weight / total for weight in point["mu"])}


def _shares(counts: Sequence[int], total: int) -> tuple[Expr, ...]:
    return tuple(Rational(count, total) for count in counts)


MODEL = Categorical()
