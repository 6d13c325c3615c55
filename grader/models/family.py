"""How a built-in univariate model is declared. Formulas are text, read when first needed."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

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
from grader.models.inputs import check_known, check_value, unknown_name
from grader.models.measures import Measure, read_range
from grader.models.textbook import Message, TextbookProblem
from grader.text import Message, Text

Values: TypeAlias = Mapping[str, Q]

_MOST_WORK = 200_000


def places(spread: Q, decimals: int | None) -> int:
    """The author's number of decimal places, or else the fewest that show this much spread."""
    if decimals is not None:
        return decimals
    count = 0
    while spread * 10**count < 2:
        count += 1
    return count


def check_drawable(work: Q) -> None:
    """Refuses true values so extreme that one observation would take this much work."""
    if work > _MOST_WORK:
        raise AuthorError(Message("models.too-extreme"), ("draw",))


class Family(Model):
    # The sentence that leads up to the density.
    story: Text
    density: str
    support: str
    # By parameter, in order.
    ranges: ClassVar[Mapping[str, str]]
    # For each key that `known` must give: its name in formulas, its range and its meaning.
    constants: ClassVar[Mapping[str, tuple[str, str, Text]]] = {}
    survival = ""
    measures: tuple[Measure, ...]
    # The log-likelihood in a form that floats can evaluate, where the textbook's is not one.
    steady = ""
    # The upper triangle, without its zeros. A parameter with no entry is not regular.
    information: ClassVar[Mapping[tuple[str, str], str]] = {}
    # The least and the greatest size of a variant, unless the author gives one.
    sizes = (5, 8)

    def __init__(self) -> None:
        self.parameter_names = tuple(self.ranges)
        self.constant_names = tuple(self.constants)

    @abstractmethod
    def route(self, known: Values, data: Summary) -> Route:
        """The derivation for this case. It is asked for every data set, so keep what is built."""

    @abstractmethod
    def typical(self, fixed: Values, stream: Stream) -> Values:
        """True values for a variant, to go with those that the author has fixed."""

    @abstractmethod
    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        """One random observation."""

    def size(self, stream: Stream) -> int:
        return stream.integer(*self.sizes)

    def measures_for(self, data: Summary) -> tuple[Measure, ...]:
        return self.measures

    def check(self, known: Values, data: Summary) -> None:
        """Raises `AuthorError` for whatever else this model cannot take."""

    @cached_property
    def law(self) -> Law:
        ranges = tuple(read_range(text, name) for name, text in self.ranges.items())
        survival = tree(self.survival) if self.survival else None
        return Law(tree(self.density), read_range(self.support, "x"), ranges, survival)

    @cached_property
    def constant_ranges(self) -> dict[str, Variable]:
        return {key: read_range(text, name) for key, (name, text, _) in self.constants.items()}

    def pose(self, known: Mapping[str, Any], sample: Sample) -> Problem:
        return TextbookProblem(self, known, sample)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        fixed = check_known(self.law, self.constant_ranges, known)
        for name in population.truth:
            if name not in self.ranges:
                raise unknown_name(name, list(self.ranges), ("draw", name))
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
        return Sample(tuple(self.observe(truth, population.decimals, stream) for _ in range(size)))
