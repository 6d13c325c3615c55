"""The log-likelihood of any sample: the density's logarithm summed, in terms of statistics."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import sympy
from sympy import Add, Expr, Mul, S, Symbol, log

from grader.derive.forms import Total
from grader.derive.numbers import exact
from grader.derive.search.algebra import derivative
from grader.derive.search.intervals import Bounds
from grader.derive.search.logarithm import logarithm
from grader.derive.search.region import Limit, Region
from grader.formula.evaluate import midpoint
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply, Name, Node, substitute
from grader.formula.values import Q
from grader.models.custom.distribution import Distribution

_LARGEST_POWER = 6
_MOST_PIECES = 60
_SHORT_BITS = 20


@dataclass(frozen=True)
class Extremes:
    lowest: Symbol
    highest: Symbol
    middle: Symbol


class Sums:
    """Symbols for sums over the data. One that the parameters' terms need is a named statistic."""

    def __init__(self, distribution: Distribution) -> None:
        self.distribution, self.x = distribution, distribution.x
        self._unknown = distribution.region.symbols
        self._taken = {*distribution.definition.names, self.x.name}
        self.size = self._named(["N", "n", "M", "m"], positive=True)
        self.mean = self._named([f"{self.x.name}bar"], real=True)
        self.extremes = Extremes(
            *(self._named([self.x.name + end], real=True) for end in ("min", "max", "_med"))
        )
        # Each by the term that it adds up, or for a table by the value that it counts.
        self.statistics: dict[Expr, Symbol] = {}
        self.counts: dict[Q, Symbol] = {}
        self._totals: dict[Expr, Symbol] = {}
        if distribution.table:
            self.log_likelihood = Add(*self._counted())
        else:
            self._name_statistics()
            self.log_likelihood = self.summed(distribution.log_density)

    def _named(self, wishes: list[str], **assumptions: bool) -> Symbol:
        spare = (f"U{number}" for number in count(1))
        name = next(name for name in chain(wishes, spare) if name not in self._taken)
        self._taken.add(name)
        return Symbol(name, **assumptions)

    def _counted(self) -> Iterator[Expr]:
        table = self.distribution.table
        by_value = all(value.q == 1 and value >= 0 for value in table)
        by_term: dict[Expr, Expr] = {}
        for place, (value, probability) in enumerate(table.items(), 1):
            label = value if by_value else place
            self.counts[value] = self._named([f"N{label}", f"n{label}"], positive=True)
            for term in Add.make_args(logarithm(probability, self.distribution.region)):
                multiple, core = term.as_coeff_Mul()
                by_term[core] = by_term.get(core, S.Zero) + multiple * self.counts[value]
        return ((self.with_size(w) if core.is_number else w) * core for core, w in by_term.items())

    def _name_statistics(self) -> None:
        x = self.x
        usual = {x: "S1", x**2: "S2", x**3: "S3", x**4: "S4", log(x): "T1", log(x) ** 2: "T2"}
        for term in Add.make_args(self.distribution.log_density):
            for piece in self.pieces(term) if term.has_free(*self._unknown) else ():
                core = piece.as_independent(x, as_Add=False)[1]
                if core.free_symbols == {x} and core not in self.statistics:
                    wishes = [usual[core]] if core in usual else []
                    self.statistics[core] = self._named(wishes, **self._sign(core))

    def _sign(self, term: Expr) -> dict[str, bool]:
        sign = self.distribution.joint.sign(term) if self._is_plain(term) else 0
        return {("real", "positive", "negative")[sign]: True}

    def _is_plain(self, term: Expr) -> bool:
        return bool(term.free_symbols <= set(self.distribution.joint.symbols))

    def pieces(self, expr: Expr) -> list[Expr]:
        """Terms that add up to the expression, with x apart from the parameters if it can be."""
        if not expr.has_free(self.x):
            return [expr]
        if expr.is_Add:
            return [piece for term in expr.args for piece in self.pieces(term)]
        if expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer and 1 < expr.exp <= _LARGEST_POWER):
            pieces = [S.One]
            for factor in expr.args if expr.is_Mul else [expr.base] * int(expr.exp):
                parts = (
                    self.pieces(factor)
                    if expr.is_Mul or expr.has_free(*self._unknown)
                    else [factor]
                )
                pieces = list(Add.make_args(Add(*(a * b for a in pieces for b in parts))))
                if len(pieces) > _MOST_PIECES:
                    return [expr]
            return pieces
        if (expr.is_Pow or isinstance(expr, sympy.exp)) and expr.has_free(*self._unknown):
            base, exponent = expr.as_base_exp()
            if base is S.Exp1:
                return [Mul(*map(sympy.exp, self.pieces(exponent)))]
            return [sympy.expand_power_base(expr, deep=False)]
        return [expr]

    def summed(self, expr: Expr) -> Expr:
        """The sum over the data of an expression in x, with its terms kept as they were written."""
        terms = []
        for term in Add.make_args(expr):
            weight, rest = term.as_independent(self.x, as_Add=False)
            pieces = [piece.as_independent(self.x, as_Add=False) for piece in self.pieces(rest)]
            if pieces[1:] and any(core != 1 and core not in self.statistics for _, core in pieces):
                separable = any(core.free_symbols == {self.x} for _, core in pieces)
                pieces = pieces if separable and rest.has_free(*self._unknown) else [(S.One, rest)]
            terms.append(weight * Add(*(factor * self._total(core) for factor, core in pieces)))
        return Add(*terms)

    def _total(self, term: Expr) -> Symbol:
        if term == 1 or term in self.statistics:
            return self.statistics.get(term, self.size)
        if term not in self._totals:
            self._totals[term] = Symbol(f"total'{len(self._totals)}", **self._sign(term))
        return self._totals[term]

    def totals_in(self, expr: Expr) -> dict[Symbol, Expr]:
        """The sums with no name of their own, and the terms that they add up."""
        return {total: term for term, total in list(self._totals.items()) if expr.has_free(total)}

    def depends_on(self, expr: Expr, symbol: Symbol) -> bool:
        return any(each.has_free(symbol) for each in (expr, *self.totals_in(expr).values()))

    @cached_property
    def kernel(self) -> Expr:
        """The terms of the log-likelihood that depend on the parameters."""
        terms = Add.make_args(self.log_likelihood)
        return Add(*(t for t in terms if any(self.depends_on(t, s) for s in self._unknown)))

    @cached_property
    def in_x(self) -> list[Expr]:
        """The terms in x alone, each of which must be finite at an observation."""
        totals = self.totals_in(self.log_likelihood).values()
        return [*self.statistics, *(term for term in totals if term.free_symbols == {self.x})]

    @cached_property
    def has_kinks(self) -> bool:
        return any(isinstance(term, sympy.Abs) for term in self.totals_in(self.kernel).values())

    @cached_property
    def sufficient(self) -> dict[Expr, Symbol]:
        """The statistics that some parameter multiplies."""
        pairs = self.statistics.items()
        return {term: each for term, each in pairs if derivative(self.kernel, each).free_symbols}

    @cached_property
    def is_exponential(self) -> bool:
        """Whether it is an exponential family with one natural parameter for each of its own.

        The likelihood is strictly concave in those. So if they determine the parameters, and
        smoothly, a root of the score is the only global maximum.
        """
        region = self.distribution.region
        if self.distribution.moving_support or region.whole or self.totals_in(self.kernel):
            return False
        natural = [derivative(self.kernel, each) for each in self.sufficient.values()]
        left = set(self._unknown)
        if len(natural) != len(left):
            return False
        for _ in natural:
            for each in natural:
                own = each.free_symbols & left
                if len(own) == 1 and region.sign(derivative(each, *own)):
                    left -= own
        return not left

    def slope(self, expr: Expr, symbol: Symbol) -> Expr:
        inner = (
            derivative(expr, total) * self.summed(derivative(term, symbol))
            for total, term in self.totals_in(expr).items()
            if term.has_free(symbol)
        )
        return Add(derivative(expr, symbol), *inner)

    def changed(self, expr: Expr, values: dict[Symbol, Expr]) -> Expr:
        """With values put in, under the sums too."""
        totals = {t: self._total(term.xreplace(values)) for t, term in self.totals_in(expr).items()}
        return expr.xreplace({**totals, **values})

    def with_size(self, expr: Expr) -> Expr:
        """With the sum of all the counts written as the sample size."""
        if not expr.args or not self.counts:
            return expr
        expr = expr.func(*map(self.with_size, expr.args))
        multiples = {expr.coeff(count) for count in self.counts.values()} if expr.is_Add else set()
        if len(multiples) == 1 and (multiple := multiples.pop()).is_Rational:
            return expr + multiple * self.size - multiple * Add(*self.counts.values())
        return expr

    def form(self, expr: Expr, renamed: Mapping[str, Node] | None = None) -> Node:
        """The tree that is displayed and checked."""
        trees = dict(renamed or {})
        for total, term in self.totals_in(expr).items():
            if term == sympy.loggamma(self.x + 1) and self.distribution.discrete:
                term = log(sympy.factorial(self.x), evaluate=False)
            trees[total.name] = self.total_of(self.form(term, renamed))
        return self._ordered(substitute(from_sympy(expr), trees))

    def _ordered(self, node: Node) -> Node:
        """Counts lead a product. Sums end it, since a sum sign takes in all that follows it."""
        if not node.operands or node.exact is not None:
            return node
        leading = {each.name for each in (self.size, *self.counts.values())}
        trailing = {each.name for term, each in self.statistics.items() if isinstance(term, log)}

        def rank(factor: Node) -> int:
            name = factor.name if isinstance(factor, Name) else ""
            last = isinstance(factor, Total) or name in trailing
            return 0 if factor.exact is not None else 1 if name in leading else 2 + last

        operands = list(map(self._ordered, node.operands))
        return Apply(
            node.operator, *(sorted(operands, key=rank) if node.operator == "mul" else operands)
        )

    def total_of(self, term: Node) -> Total:
        return Total("sum", term, self.x.name, last=self.size.name)

    def _span(self, term: Expr) -> list[Expr] | None:
        """The least and greatest values of a term in x, if intervals give them exactly."""
        joint = self.distribution.joint
        if term == self.x:
            return [end.value for end in joint.ends(self.x)]
        ends = Bounds([term], joint.symbols)(joint.box)[0]
        if term.count(self.x) > 1 or any(
            end.is_finite() and end.bits() > _SHORT_BITS for end in ends
        ):
            return None
        far = (S.NegativeInfinity, S.Infinity)
        return [exact(midpoint(e)) if e.is_finite() else f for e, f in zip(ends, far, strict=True)]

    @cached_property
    def loose(self) -> list[Symbol]:
        """The statistics whose ranges are known only roughly."""
        return [each for term, each in self.statistics.items() if self._span(term) is None]

    @cached_property
    def region(self) -> Region:
        """Where the parameters and the statistics of ordinary data lie together."""
        distribution, extremes = self.distribution, (self.extremes.lowest, self.extremes.highest)
        symbols = [*self._unknown, self.size, *self.counts.values(), *self.statistics.values()]
        positive = [self.size, *self.counts.values()]
        positive += (s if s.is_positive else -s for s in self.statistics.values() if s.is_nonzero)
        for term, statistic in self.statistics.items():
            for inward, end in zip((1, -1), self._span(term) or (), strict=False):
                positive += [inward * (statistic - end * self.size)] if end.is_finite else []
        limits = list(distribution.region.limits)
        if distribution.moving_support:
            symbols += extremes
            positive.append(extremes[1] - extremes[0])
            for inward, extreme, end in zip(
                (1, -1), extremes, self._span(self.x) or (), strict=True
            ):
                positive += [inward * (extreme - end)] if end.is_finite else []
            limits += (e for e in distribution.edges(*extremes) if e.slack.has_free(*self._unknown))
        limits += (Limit(slack, closed=False) for slack in dict.fromkeys(positive))
        return Region(tuple(symbols), tuple(limits))
