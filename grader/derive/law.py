"""The one declaration of a univariate model: its density, its support and its ranges."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from grader.derive.forms import CENSORED, Total
from grader.derive.summary import Summary
from grader.errors import ReadError
from grader.formula.arrays import evaluate_array
from grader.formula.evaluate import approximate
from grader.formula.printing import name_latex, to_latex
from grader.formula.ranges import Bound, Variable
from grader.formula.tree import Apply, Name, Node, Number, combine, integer, names_in, substitute
from grader.formula.values import Q

_MOST_LISTED = 3


@dataclass(frozen=True, eq=False)
class Law:
    # A formula in the support's name, or the probability of each value.
    density: Node | Mapping[Q, Node]
    # Its bounds may hold parameters.
    support: Variable
    # What can be estimated, in order. A bound may hold earlier ones.
    ranges: tuple[Variable, ...]
    # The probability of exceeding `c`, for a model that takes censored values.
    survival: Node | None = None

    def likelihood(self, data: Summary) -> Node:
        """The product of the density over the data, as it stands."""
        if not isinstance(self.density, Node):
            powers = [Apply("pow", self.density[x], integer(count)) for x, count in data.table]
            return combine("mul", [*powers])
        factors: list[Node] = [Total("prod", self.density, self.support.name)]
        if self.survival and data.sample.censored:
            factors.append(Total("prod", self.survival, CENSORED, censored=True))
        return combine("mul", factors)

    def log_likelihood(self, data: Summary) -> Node:
        """The sum of the density's logarithm over the data, as it stands."""
        if not isinstance(self.density, Node):
            logs = {x: Apply("log", self.density[x]) for x, _ in data.table}
            return combine("add", [Apply("mul", integer(n), logs[x]) for x, n in data.table])
        terms: list[Node] = [Total("sum", Apply("log", self.density), self.support.name)]
        if self.survival and data.sample.censored:
            terms.append(Total("sum", Apply("log", self.survival), CENSORED, censored=True))
        return combine("add", terms)

    def allows(self, point: Mapping[str, Q], data: Summary) -> bool:
        """Whether the point lies in the parameter space, and the data in its support.

        What depends on a parameter that the point leaves out is not tested.
        """
        extremes = (data.minimum, data.maximum) if data.size else ()
        try:
            return all(
                within(each, point[each.name], point) for each in self.ranges if each.name in point
            ) and all(within(self.support, value, point) for value in extremes)
        except ReadError:
            return False


def _limit(bound: Bound, point: Mapping[str, Q]) -> Q | None:
    """None also when the bound holds a name that the point does not give."""
    if not isinstance(bound, Node):
        return bound
    if isinstance(bound, Name):
        return point.get(bound.name)
    names = names_in(bound)
    if not names <= point.keys():
        return None
    return approximate(substitute(bound, {name: Number(point[name]) for name in names}), 90)


def within(variable: Variable, value: Q, point: Mapping[str, Q]) -> bool:
    low, high = _limit(variable.low, point), _limit(variable.high, point)
    return not (
        (low is not None and (value < low if variable.low_closed else value <= low))
        or (high is not None and (value > high if variable.high_closed else value >= high))
        or (variable.integer and value.q != 1)
    )


def within_arrays(variable: Variable, value: Any, point: Mapping[str, Any]) -> Any:
    """The same test on floats, for plots, where an integer may take any value in its range."""
    inside = np.True_
    for bound, closed, sign in (
        (variable.low, variable.low_closed, 1),
        (variable.high, variable.high_closed, -1),
    ):
        if bound is not None:
            with np.errstate(all="ignore"):
                margin = sign * (value - evaluate_array(_as_tree(bound), point))
            inside = inside & (margin >= 0 if closed else margin > 0)
    return inside


def _as_tree(bound: Q | Node) -> Node:
    return bound if isinstance(bound, Node) else Number(bound)


def with_values(variable: Variable, values: Mapping[str, Node]) -> Variable:
    """The range with known values put into its bounds."""
    if not isinstance(variable.low, Node) and not isinstance(variable.high, Node):
        return variable

    def filled(bound: Bound) -> Bound:
        if not isinstance(bound, Node):
            return bound
        node = substitute(bound, values)
        return node if node.exact is None else node.exact

    return replace(variable, low=filled(variable.low), high=filled(variable.high))


@lru_cache(maxsize=256)
def range_latex(variable: Variable) -> str:
    name, low, high = name_latex(variable.name), variable.low, variable.high
    if variable.integer and isinstance(low, Q):
        first = int(low.ceil() if variable.low_closed else low.floor() + 1)
        values = [str(first + step) for step in range(_MOST_LISTED)] + [r"\dots"]
        if isinstance(high, Q):
            last = int(high.floor() if variable.high_closed else high.ceil() - 1)
            few = last - first <= _MOST_LISTED
            values = list(map(str, range(first, last + 1))) if few else [*values, str(last)]
        elif high is not None:
            values.append(to_latex(high) + ("" if variable.high_closed else " - 1"))
        return rf"{name} \in \{{{', '.join(values)}\}}"
    if high is None and low is not None:
        relation = r"\ge" if variable.low_closed else ">"
        return f"{name} {relation} {to_latex(_as_tree(low))}"
    below, above = (
        r"\le" if closed else "<" for closed in (variable.low_closed, variable.high_closed)
    )
    if high is None:
        return rf"-\infty < {name} < \infty"
    start = "" if low is None else f"{to_latex(_as_tree(low))} {below} "
    return f"{start}{name} {above} {to_latex(_as_tree(high))}"
