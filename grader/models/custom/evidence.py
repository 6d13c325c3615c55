"""One sample in an own model's terms: its statistics, and the function and region to maximise."""

from functools import cached_property

from sympy import Add, Expr, Symbol, log

from grader.derive.numbers import exact
from grader.derive.sample import Sample
from grader.derive.search.algebra import is_rational_function
from grader.derive.search.effort import Unproved
from grader.derive.search.logarithm import logarithm
from grader.derive.search.numbers import BITS, value_at
from grader.derive.search.region import Limit, Region
from grader.derive.sheet import Sheet, key_of
from grader.derive.summary import Summary
from grader.errors import AuthorError
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node, Number, substitute
from grader.formula.values import Q
from grader.models.custom.space import straightened
from grader.models.custom.sums import Sums
from grader.models.inputs import number_latex
from grader.text import Message, Tex

# Without statistics that sum the data up, every step of the search passes over all of it.
MOST_DISTINCT = 2000


class Evidence:
    """Raises `AuthorError` for data that no value of the parameters could have given."""

    def __init__(self, sums: Sums, data: Summary) -> None:
        self.sums, self.data = sums, data
        self._distribution = sums.distribution
        self._check_values()
        self.region = self._region()

    def _impossible(self, value: Q) -> AuthorError:
        message = Message("custom.impossible-value", value=Tex(number_latex(value)))
        return AuthorError(message, ("data", self.data.sample.values.index(value)))

    def _check_values(self) -> None:
        """A density has its zeros and poles at the ends of its support, if anywhere."""
        distribution, data = self._distribution, self.data
        few = not data.more_distinct_than(MOST_DISTINCT)
        for value in (v for v, _ in data.table) if few else (data.minimum, data.maximum):
            if distribution.table:
                if distribution.table[value] == 0:
                    raise self._impossible(value)
            elif not all(
                value_at(t, {self.sums.x: value}, BITS).is_finite() for t in self.sums.in_x
            ):
                raise self._impossible(value)

    def _region(self) -> Region:
        distribution = self._distribution
        if distribution.table:
            return distribution.region
        extremes = exact(self.data.minimum), exact(self.data.maximum)
        limits = list(distribution.edges(*extremes))
        for argument in distribution.gamma_arguments:
            limits += (Limit(argument.xreplace({self.sums.x: e}), closed=False) for e in extremes)
        region = straightened(
            distribution.region, (each for each in limits if each.slack.free_symbols)
        )
        if region.is_empty:
            raise AuthorError(Message("custom.impossible-data"), ("data",))
        return region

    @cached_property
    def values(self) -> dict[Symbol, Node]:
        sums, data = self.sums, self.data
        counts = dict(data.table) if sums.counts else {}
        numbers = {
            sums.size: Q(data.size),
            sums.mean: data.total / data.size,
            sums.extremes.lowest: data.minimum,
            sums.extremes.highest: data.maximum,
            **({sums.extremes.middle: data.median} if sums.has_kinks else {}),
            **{count: Q(counts.get(value, 0)) for value, count in sums.counts.items()},
        }
        statistics = {statistic: self._total(term) for term, statistic in sums.statistics.items()}
        return {**{s: Number(number) for s, number in numbers.items()}, **statistics}

    def _total(self, term: Expr) -> Node:
        x, data = self.sums.x, self.data
        if term in (x, x**2):
            return Number(data.total if term == x else data.squares)
        if term in (log(x), log(x) ** 2):
            return data.log_total if term == log(x) else data.log_squares
        if isinstance(term, log) and is_rational_function(term.args[0]):
            inner = from_sympy(term.args[0])
            values = (substitute(inner, {x.name: Number(v)}).exact for v, _ in data.table)
            return Summary(Sample(tuple(values), tuple(n for _, n in data.table))).log_total
        return Sheet((), {}, data).value(self.sums.total_of(from_sympy(term)))

    @cached_property
    def numbers(self) -> dict[Symbol, Expr]:
        return {statistic: key_of(node) for statistic, node in self.values.items()}

    def on_data(self, general: Expr) -> Expr:
        """A general formula with this sample's numbers, its sums written out."""
        written = {t: self._written_out(term) for t, term in self.sums.totals_in(general).items()}
        return general.xreplace(written).xreplace(self.numbers)

    def _written_out(self, term: Expr) -> Expr:
        if self.data.more_distinct_than(MOST_DISTINCT):
            raise Unproved(Message("search.too-much-data", most=MOST_DISTINCT))
        terms = ((n, term.xreplace({self.sums.x: exact(v)})) for v, n in self.data.table)
        return Add(*(n * self._split(each) for n, each in terms))

    def _split(self, term: Expr) -> Expr:
        """At some values a sum is a product, as when all but one part of a mixture vanish."""
        is_product = isinstance(term, log) and term.args[0].is_Mul
        return logarithm(term.args[0], self.region) if is_product else term

    @cached_property
    def function(self) -> Expr:
        """The log-likelihood without the terms that are free of the parameters."""
        return self.on_data(self.sums.kernel)
