"""An instructor's model as a `Model`, like any that is built in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from grader.derive.law import within
from grader.derive.numbers import exact
from grader.derive.sample import Sample
from grader.derive.sampling import pick, places
from grader.derive.search.climb import inner_value
from grader.derive.search.numbers import BITS, near
from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.evaluate import ball
from grader.formula.values import Q
from grader.models.base import Model, Population, Problem
from grader.models.custom.distribution import Distribution, law_of
from grader.models.custom.guard import guarded
from grader.models.custom.mass import NotADensity
from grader.models.custom.problem import OwnProblem
from grader.models.custom.reading import read_definition
from grader.models.custom.soundness import check_at, probabilities, sound_distribution
from grader.models.custom.spec import OwnModelSpec
from grader.models.custom.sums import Sums
from grader.models.inputs import check_known, check_names, check_value
from grader.text import Message

_SIZES = (5, 8)
_TABLE_SIZES = (20, 40)
# An integer with no upper bound is drawn this far above its lower one.
_WHOLE_STEPS = (8, 20)
_MOST_REDRAWS = 200


def own_model(spec: OwnModelSpec) -> Model:
    """Raises `AuthorError`. The density is added up once the known values are given."""
    return _model(spec.model_dump_json())


@lru_cache(maxsize=128)
def _model(document: str) -> "OwnModel":
    """Each student's copy of an exercise holds the same model, and shares the work on it."""
    with guarded(("model",)):
        return OwnModel(OwnModelSpec.model_validate_json(document))


class OwnModel(Model):
    name = "custom"
    title = Message("custom.title")

    def __init__(self, spec: OwnModelSpec) -> None:
        self.definition = read_definition(spec)
        self.parameter_names = self.definition.names
        self.example = {}
        self._law = law_of(self.definition, frozenset(), discrete=False)
        self._by_known: dict[frozenset[tuple[str, Q]], Sums] = {}

    def _sums(self, known: Mapping[str, Any]) -> Sums:
        fixed = check_known(self._law, {}, known)
        key = frozenset(fixed.items())
        if key not in self._by_known:
            with guarded(self.definition.path):
                self._by_known[key] = Sums(sound_distribution(self.definition, fixed))
        return self._by_known[key]

    def pose(self, known: Mapping[str, Any], sample: Sample) -> Problem:
        sums = self._sums(known)
        with guarded(("model",)):
            return OwnProblem(self, sums, known, sample)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        distribution = self._sums(known).distribution
        check_names(population.truth, self.parameter_names, "draw")
        truth = _truth(distribution, population.truth, stream)
        size = population.size or stream.integer(*(_TABLE_SIZES if distribution.table else _SIZES))
        if distribution.table:
            masses = probabilities(distribution, truth)
            return Sample(tuple(pick(stream, masses.items()) for _ in range(size)))
        with _explained(distribution, truth):
            spread = Q(10) if distribution.discrete else distribution.mass(truth).spread
            decimals = places(spread / 5, population.decimals)
            return Sample(
                tuple(_observe(distribution, truth, decimals, stream) for _ in range(size))
            )


@contextmanager
def _explained(distribution: Distribution, truth: Mapping[str, Q]) -> Iterator[None]:
    try:
        yield
    except NotADensity:
        check_at(distribution, truth)
        raise


def _truth(distribution: Distribution, given: Mapping[str, Any], stream: Stream) -> dict[str, Q]:
    """The author's true values, and ordinary ones for the rest."""
    truth: dict[str, Q] = {}
    region = distribution.region
    for each in distribution.law.ranges:
        if each.name in given and each.name in distribution.symbols:
            value = given[each.name]
            truth[each.name] = Q(value.floor()) if each.integer and isinstance(value, Q) else value
            check_value(
                each, truth[each.name], {**distribution.fixed, **truth}, ("draw", each.name)
            )
            region = region.given({distribution.symbols[each.name]: exact(truth[each.name])})
    if region.is_empty:
        raise AuthorError(Message("custom.empty-range"), ("draw",))
    for symbol in region.symbols:
        low, high = region.ends(symbol)
        if symbol in region.whole and high.infinite and not low.infinite:
            value = low.value + stream.integer(*_WHOLE_STEPS)
        else:
            value = inner_value(region, symbol, Q(stream.integer(6, 15), 20))
        truth[symbol.name], region = near(value), region.given({symbol: value})
    return {name: truth[name] for name in distribution.symbols}


def _observe(distribution: Distribution, truth: dict[str, Q], decimals: int, stream: Stream) -> Q:
    """A value that rounding moves to where the density is zero or infinite is drawn again."""
    mass, support = distribution.mass(truth), distribution.support
    for _ in range(_MOST_REDRAWS):
        value = mass.draw(stream, decimals)
        at_end = not distribution.discrete and value in (mass.low, mass.high)
        height = ball(distribution.density, {**truth, support.name: value}, BITS)
        if within(support, value, truth) and not at_end and height.is_finite() and height > 0:
            return value
    raise AuthorError(Message("custom.too-coarse", decimals=decimals), ("draw", "decimals"))
