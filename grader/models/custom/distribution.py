"""An own model with its known values put in: all that does not depend on the data."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

import sympy
from sympy import Add, Expr, S, Symbol

from grader.derive.law import Law, with_values
from grader.derive.numbers import exact
from grader.derive.search.logarithm import logarithm
from grader.derive.search.region import Limit, Region
from grader.errors import AuthorError
from grader.formula.evaluate import approximate
from grader.formula.ranges import Bound, Variable
from grader.formula.symbolic import to_sympy
from grader.formula.tree import Node, Number, substitute, walk
from grader.formula.values import Q
from grader.models.custom.definition import Definition
from grader.models.custom.mass import Mass
from grader.models.custom.space import as_variables, knowing_sign, renamed, straightened
from grader.models.univariate import expression, symbol
from grader.text import Message


def declared_region(definition: Definition, known: frozenset[str] = frozenset()) -> Region:
    """Over every parameter, the known ones first so that the others' bounds may hold them."""
    symbols = tuple(map(symbol, sorted(definition.names, key=lambda name: name not in known)))
    limits = (Limit(expression(each.slack), each.closed) for each in definition.relations)
    region = straightened(Region(symbols, (), frozenset(map(symbol, definition.whole))), limits)
    if region.is_empty:
        raise AuthorError(Message("custom.empty-range"), ("model", "parameters"))
    return region


def law_of(definition: Definition, known: frozenset[str], discrete: bool) -> Law:
    support = definition.support
    if discrete and isinstance(definition.density, Node):
        support = replace(support, integer=True)
    elif not discrete:
        # One point has no probability, so `x < theta` and `x <= theta` are the same distribution.
        # Only the closed form of it has a maximum, and that is the one that textbooks mean.
        low, high = (_moves(bound, known) for bound in (support.low, support.high))
        support = replace(
            support, low_closed=support.low_closed or low, high_closed=support.high_closed or high
        )
    return Law(definition.density, support, as_variables(declared_region(definition, known)))


def _moves(bound: Bound, known: frozenset[str]) -> bool:
    return isinstance(bound, Node) and any(
        each.name not in known for each in expression(bound).free_symbols
    )


class Distribution:
    def __init__(self, definition: Definition, fixed: Mapping[str, Q], discrete: bool) -> None:
        self.definition, self.fixed, self.discrete = definition, fixed, discrete
        self.law = law_of(definition, frozenset(fixed), discrete)
        self._known = {name: Number(value) for name, value in fixed.items()}
        self.support = with_values(self.law.support, self._known)
        values = {symbol(name): exact(value) for name, value in fixed.items()}
        region = declared_region(definition, frozenset(fixed)).given(values)
        self.region = renamed(
            region, {s: knowing_sign(s, region.ends(s)[0]) for s in region.symbols}
        )
        self.symbols = {each.name: each for each in self.region.symbols}
        observed = symbol(self.support.name)
        low = self._jointly(observed).ends(observed)[0]
        self.x = knowing_sign(observed, low, interior=not discrete)
        # Where the observation and the parameters lie together.
        self.joint = self._jointly(self.x)

    def expr(self, node: Node, x: Expr | None = None) -> Expr:
        named = {**self.symbols, self.support.name: self.x if x is None else x}
        return to_sympy(substitute(node, self._known), named)

    def edges(self, lowest: Expr, highest: Expr) -> Iterator[Limit]:
        """What the support asks of the parameters, given the extremes of the data."""
        support = self.support
        for bound, closed, value, inward in (
            (support.low, support.low_closed, lowest, 1),
            (support.high, support.high_closed, highest, -1),
        ):
            if bound is not None:
                end = self.expr(bound, value) if isinstance(bound, Node) else exact(bound)
                yield Limit(inward * (value - end), closed)

    def _jointly(self, x: Symbol) -> Region:
        limits = (*self.region.limits, *self.edges(x, x))
        return Region((*self.region.symbols, x), limits).straight

    @cached_property
    def moving_support(self) -> bool:
        return any(edge.slack.free_symbols - {self.x} for edge in self.edges(self.x, self.x))

    @cached_property
    def density(self) -> Node:
        assert isinstance(self.law.density, Node)
        return substitute(self.law.density, self._known)

    @cached_property
    def table_trees(self) -> dict[Q, Node]:
        """Each value's probability. Empty for a model that is given by a formula."""
        if isinstance(self.law.density, Node):
            return {}
        return {value: substitute(node, self._known) for value, node in self.law.density.items()}

    @cached_property
    def table(self) -> dict[Q, Expr]:
        return {value: self.expr(node) for value, node in self.table_trees.items()}

    @cached_property
    def log_density(self) -> Expr:
        limits = (*self.region.limits, *self.edges(self.x, self.x))
        split = logarithm(self.expr(self.density), Region(self.joint.symbols, limits))
        # Like terms in the parameters alone are gathered: -log(b) - (k - 1) log(b) is -k log(b).
        weights: dict[Expr, Expr] = {}
        for term in Add.make_args(split):
            weight, core = term.as_independent(sympy.log, as_Add=False)
            weight, core = (S.One, term) if term.has_free(self.x) else (weight, core)
            weights[core] = weights.get(core, S.Zero) + weight
        return Add(*(weight * core for core, weight in weights.items()))

    @cached_property
    def gamma_arguments(self) -> list[Expr]:
        """Where one of these is not positive, a binomial coefficient and the density are zero."""
        found = (each.args[0] for each in self.log_density.atoms(sympy.loggamma))
        return sorted(found, key=sympy.default_sort_key)

    def mass(self, point: Mapping[str, Q]) -> Mass:
        return self._mass(tuple(point.items()))

    @lru_cache(maxsize=256)  # noqa: B019
    def _mass(self, values: tuple[tuple[str, Q], ...]) -> Mass:
        support = with_values(self.support, {name: Number(value) for name, value in values})
        low, high = (
            approximate(b) if isinstance(b, Node) else b for b in (support.low, support.high)
        )
        if self.discrete and low is not None:
            low = Q(low.ceil() if support.low_closed else low.floor() + 1)
        if self.discrete and high is not None:
            high = Q(high.floor() if support.high_closed else high.ceil() - 1)
        return Mass(self.density, support.name, dict(values), low, high, self.discrete)


def counts_things(definition: Definition) -> bool:
    """Whether it reads as a count's formula: `x!` is in it, or a whole parameter bounds x."""
    assert isinstance(definition.density, Node)
    support: Variable = definition.support
    x, whole = symbol(support.name), set(map(symbol, definition.whole))
    factorials = (n for n in walk(definition.density) if n.operator in ("factorial", "binomial"))
    bounds = (b for b in (support.low, support.high) if isinstance(b, Node))
    return any(expression(node).has_free(x) for node in factorials) or any(
        expression(bound).free_symbols & whole for bound in bounds
    )
