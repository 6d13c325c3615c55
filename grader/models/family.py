"""How a built-in univariate model is declared. Formulas are text, read when first needed."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from grader.derive.forms import tree
from grader.derive.law import Law
from grader.derive.route import Route
from grader.derive.sample import Sample
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.errors import AuthorError
from grader.formula.ranges import Variable
from grader.formula.values import Q
from grader.models.base import Model, Population, Problem
from grader.models.inputs import check_known, check_names, check_value
from grader.models.measures import Measure, read_range
from grader.models.textbook import TextbookProblem
from grader.text import Message, Text

Values: TypeAlias = Mapping[str, Q]

_MOST_WORK = 200_000


class Constant(NamedTuple):
    """A positive whole number that `known` must give under `key`. Formulas call it `name`."""

    key: str
    name: str
    meaning: Text


def example(**keys: str) -> Mapping[str, str]:
    return MappingProxyType(keys)


def check_drawable(work: Q) -> None:
    """Refuses true values so extreme that one observation would take this much work."""
    if work > _MOST_WORK:
        raise AuthorError(Message("models.too-extreme"), ("draw",))


class Family(Model):
    # The sentence that leads up to the density.
    story: Text
    density: str
    support: str
    # One for each of `parameter_names`.
    ranges: tuple[str, ...]
    constants: tuple[Constant, ...] = ()
    survival = ""
    measures: tuple[Measure, ...]
    # The log-likelihood in a form that floats can evaluate, where the textbook's is not one.
    steady = ""
    # Fisher's matrix for the whole sample. An entry is empty where a parameter is not regular.
    information: tuple[tuple[str, ...], ...] = ()
    # The least and the greatest size of a variant, unless the author gives one.
    sizes = (5, 8)

    def __init__(self) -> None:
        self.constant_names = tuple(constant.key for constant in self.constants)

    @abstractmethod
    def route(self, known: Values, data: Summary) -> Route:
        """The derivation for this case. It is asked for every data set, so keep what is built."""

    @abstractmethod
    def typical(self, fixed: Values, stream: Stream) -> Values:
        """True values for a variant, to go with those that the author has fixed."""

    @abstractmethod
    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        """One random observation."""

    def observations(self, truth: Values, decimals: int | None, stream: Stream) -> Iterator[Q]:
        while True:
            yield self.observe(truth, decimals, stream)

    def size(self, stream: Stream) -> int:
        return stream.integer(*self.sizes)

    def measures_for(self, data: Summary) -> tuple[Measure, ...]:
        return self.measures

    def check(self, known: Values, data: Summary) -> None:
        """Raises `AuthorError` for whatever else this model cannot take."""

    @cached_property
    def law(self) -> Law:
        ranges = tuple(map(read_range, self.ranges, self.parameter_names))
        survival = tree(self.survival) if self.survival else None
        return Law(tree(self.density), read_range(self.support, "x"), ranges, survival)

    @cached_property
    def constant_ranges(self) -> dict[str, Variable]:
        return {
            each.key: Variable(each.name, Q(1), low_closed=True, integer=True)
            for each in self.constants
        }

    def pose(self, known: Mapping[str, Any], sample: Sample) -> Problem:
        return TextbookProblem(self, known, sample)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        fixed = check_known(self.law, self.constant_ranges, known)
        check_names(population.truth, self.parameter_names, "draw")
        for each in self.law.ranges:
            if each.name in population.truth and each.name not in fixed:
                value = population.truth[each.name]
                value = Q(value.floor()) if each.integer and isinstance(value, Q) else value
                check_value(each, value, fixed, ("draw", each.name))
                fixed[each.name] = value
        truth = {**self.typical(fixed, stream), **fixed}
        for each in self.law.ranges:
            check_value(each, truth[each.name], truth, ("draw", each.name))
        size = population.size or self.size(stream)
        return Sample(tuple(islice(self.observations(truth, population.decimals, stream), size)))
