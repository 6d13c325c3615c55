"""The statistics that the built-in models' formulas are written in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from grader.derive.forms import words
from grader.derive.summary import Summary
from grader.formula.ranges import Variable, read_variables
from grader.formula.tree import Node
from grader.formula.values import Q
from grader.text import Message, Text


@cache
def read_range(text: str, name: str) -> Variable:
    return read_variables([text], [word for word in words(text) if word != name])[0]


@dataclass(frozen=True)
class Measure:
    name: str
    # Where it lies on ordinary data, in the other statistics.
    range: str
    # Empty for a working quantity, which learners' formulas cannot use.
    meaning: Text
    # From the data and the known parameters.
    compute: Callable[[Summary, Mapping[str, Node]], Q | Node]
    # As a sum over the data, which the first step shows and checks.
    definition: str = ""
    # Set when the other statistics determine it.
    equals: str = ""
    # A later step brings it in, in place of the first.
    late: bool = False

    def within(self, range: str) -> "Measure":
        return replace(self, range=range)

    def meaning_instead(self, meaning: Text) -> "Measure":
        return replace(self, meaning=meaning)

    def hidden(self) -> "Measure":
        return replace(self, meaning="")

    def derived(self, equals: str) -> "Measure":
        return replace(self, equals=equals)


SIZE = Measure(
    "N", "N >= 3 integer", Message("models.statistic.size"), lambda data, _: Q(data.size)
)
TOTAL = Measure("S1", "S1", Message("models.statistic.total"), lambda data, _: data.total, "sum[x]")
POSITIVE_TOTAL = TOTAL.within("S1 > 0")
SQUARES = Measure(
    "S2",
    "S2 > S1^2/N",
    Message("models.statistic.squares"),
    lambda data, _: data.squares,
    "sum[x^2]",
)
MEAN = Measure(
    "xbar",
    "xbar",
    Message("models.statistic.mean"),
    lambda data, _: data.total / data.size,
    equals="S1/N",
)
MINIMUM = Measure("xmin", "xmin", Message("models.statistic.minimum"), lambda data, _: data.minimum)
MAXIMUM = Measure(
    "xmax", "xmax > xmin", Message("models.statistic.maximum"), lambda data, _: data.maximum
)
LOG_TOTAL = Measure(
    "T1", "T1", Message("models.statistic.log-total"), lambda data, _: data.log_total, "sum[log(x)]"
)
LOG_SQUARES = Measure(
    "T2",
    "T2 > T1^2/N",
    Message("models.statistic.log-squares"),
    lambda data, _: data.log_squares,
    "sum[log(x)^2]",
)
