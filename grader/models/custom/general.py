"""The estimator for any sample, found by taking the parameters in the order that the data did."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

import sympy
from sympy import Add, Expr, Max, Min, Mul, Pow, Symbol, sqrt

from grader.derive.numbers import is_defined
from grader.derive.search.algebra import (
    Factor,
    closed_roots,
    derivative,
    discriminant,
    factorise,
    simplified,
)
from grader.derive.search.effort import Unproved
from grader.derive.search.profiles import put_in
from grader.derive.search.region import End, Limit, Region
from grader.models.custom.sums import Sums


@dataclass(frozen=True)
class Rule:
    """The best value of one parameter, in the statistics and the parameters still to come."""

    formula: Expr
    # The factor of the score that vanishes, and where, unless the parameter lies at an end.
    crossing: Expr | None = None
    root: Expr | None = None


@dataclass(frozen=True)
class Turn:
    symbol: Symbol
    # The score once the parameters before this one follow their rules, if they all have one.
    score: Expr | None
    rule: Rule | None


@lru_cache(maxsize=256)
def turns(sums: Sums, order: tuple[Symbol, ...]) -> tuple[Turn, ...]:
    function: Expr | None = sums.log_likelihood
    region, found = sums.region, []
    for symbol in order:
        if function is None:
            found.append(Turn(symbol, None, None))
            continue
        score = sums.slope(function, symbol)
        try:
            rule = _rule(sums, function, score, symbol, region)
            region = region.without(symbol)
        except Unproved:
            rule = None
        found.append(Turn(symbol, score, rule))
        function = _following(sums, function, symbol, rule, region) if rule else None
    return tuple(found)


def _with_symbols(expr: Expr, region: Region) -> Region:
    """The region with the expression's further sums, and any statistic that it lacks."""
    extra = sorted(expr.free_symbols - set(region.symbols), key=str)
    limits = (Limit(each, closed=False) for each in extra if each.is_positive)
    return Region((*region.symbols, *extra), (*region.limits, *limits))


def _following(sums: Sums, function: Expr, symbol: Symbol, rule: Rule, region: Region) -> Expr:
    totals = {
        total: sums.changed(total, {symbol: rule.formula}) for total in sums.totals_in(function)
    }
    function = function.xreplace(totals)
    return put_in(function, {symbol: rule.formula}, _with_symbols(function + rule.formula, region))


def _rule(sums: Sums, function: Expr, score: Expr, symbol: Symbol, region: Region) -> Rule | None:
    moving = [term for term in sums.totals_in(function).values() if term.has_free(symbol)]
    if moving:
        median = moving == [sympy.Abs(sums.x - symbol)] and not function.has_free(symbol)
        return Rule(sums.extremes.middle) if median and region.bounds(symbol) == ([], []) else None
    region = _with_symbols(score, region)
    if slope := region.sign(score):
        ends = [end.value for end in region.binding(symbol, -slope) if end.closed]
        return Rule((Min if slope > 0 else Max)(*ends)) if ends else None
    crossing = _crossing(score, symbol, region)
    rule = crossing and _Crossing(*crossing, symbol, region).rule()
    # A clamp that no data can reach would make the plain formula a wrong answer.
    return (
        None if rule and rule.formula != rule.root and rule.formula.has_free(*sums.loose) else rule
    )


def _crossing(score: Expr, symbol: Symbol, region: Region) -> tuple[Factor, int] | None:
    """The one factor of the score that can vanish, and the sign of the rest: 0 if not known."""
    factored = factorise(score, symbol)
    if factored is None:
        return None
    moving = (f for f in factored.factors if f.power > 0 and f.kernels_in(symbol))
    changing = [factor for factor in moving if not region.sign(factor.expr)]
    if len(changing) != 1 or changing[0].power != 1:
        return None
    others = (region.sign(f.expr) ** abs(f.power) for f in factored.factors if f is not changing[0])
    return changing[0], prod(others, start=region.sign(factored.constant))


@dataclass(frozen=True)
class _Crossing:
    factor: Factor
    # The score has the sign of the factor times this, unless it is 0.
    sign: int
    symbol: Symbol
    region: Region

    def rule(self) -> Rule | None:
        """An inner maximum is a root. One at a closed end needs the score to fall through zero."""
        lows, highs = self.region.bounds(self.symbol)
        falling = (self.sign or 1) * self.factor.expr
        root = self._bracketed_root(lows, highs)
        if root is None:
            falls = self.sign and self.region.sign(derivative(falling, self.symbol)) < 0
            root = (
                self._only_root() if falls or not any(e.closed for e in (*lows, *highs)) else None
            )
        if root is None:
            return None
        formula = root = _tidied(root, self.region)
        for ends, way, nearer in ((lows, 1, Max), (highs, -1, Min)):
            if binding := [e.value for e in ends if e.closed and self._sign_at(e) != way]:
                formula = nearer(formula, *binding)
        (kernel,) = self.factor.kernels_in(self.symbol)
        by_degree = self.factor.coefficients(kernel).items()
        gathered = Add(*(simplified((self.sign or 1) * c) * kernel**d for d, c in by_degree))
        return Rule(formula, gathered, root)

    def _sign(self, expr: Expr) -> int:
        return self.sign * self.region.without(self.symbol).sign(sympy.expand_mul(expr))

    def _sign_at(self, end: End) -> int:
        value = self.factor.expr.xreplace({self.symbol: end.value})
        return self._sign(value) if is_defined(value) else 0

    def _only_root(self) -> Expr | None:
        def is_negative(root: Expr) -> bool:
            factors = Mul.make_args(root)
            plain = (f for f in factors if not (f.is_Pow and f.exp.is_Rational and f.exp.q > 1))
            return bool(Mul(*plain).is_negative)

        formulas = closed_roots(self.factor, self.symbol) or ()
        real = (f for f in formulas if all(self.region.sign(each) >= 0 for each in f.positive))
        roots = [formula.value for formula in real]
        if roots[1:] and self.region.sign(self.symbol) > 0:
            roots = [root for root in roots if not is_negative(root)]
        return roots[0] if len(roots) == 1 else None

    def _bracketed_root(self, lows: list[End], highs: list[End]) -> Expr | None:
        """A quadratic that is positive at the low end and negative at the high one has one root."""
        if self.factor.kernels_in(self.symbol) != [self.symbol]:
            return None
        by_degree = self.factor.coefficients(self.symbol)
        if set(by_degree) != {0, 1, 2}:
            return None
        far = self._sign(by_degree[2])
        if not (
            1 in (map(self._sign_at, lows) if lows else [far])
            and -1 in (map(self._sign_at, highs) if highs else [far])
        ):
            return None
        c, b, a = (simplified(self.sign * by_degree[degree]) for degree in range(3))
        root = sqrt(discriminant(a, b, c))
        return (-b - root) / (2 * a) if far > 0 else (b + root) / simplified(-2 * a)


def _tidied(formula: Expr, region: Region) -> Expr:
    """Factored, and under one root where SymPy would give each factor its own."""
    powers = (factor.as_base_exp()[1] for factor in Mul.make_args(formula) if factor.free_symbols)
    exponents = {abs(exponent) for exponent in powers}
    if len(exponents) == 1 and not (exponent := exponents.pop()).is_Integer:
        return Pow(_tidied(formula ** (1 / exponent), region), exponent, evaluate=False)
    has_roots = any(not power.exp.is_Integer for power in formula.atoms(Pow))
    return formula if has_roots else _with_symbols(formula, region).oriented(formula)


@lru_cache(maxsize=256)
def estimators(sums: Sums, found: tuple[Turn, ...]) -> dict[Symbol, Expr]:
    """Each rule with the later parameters' estimators put in, where that leaves only statistics."""
    closed: dict[Symbol, Expr] = {}
    unknown = sums.distribution.region.symbols
    for turn in reversed(found):
        if turn.rule:
            direct = not turn.rule.formula.has_free(*unknown)
            formula = turn.rule.formula.xreplace(closed)
            if not formula.has_free(*unknown) and not sums.totals_in(formula):
                closed[turn.symbol] = formula if direct else _tidied(formula, sums.region)
    return {symbol: sums.with_size(formula) for symbol, formula in closed.items()}
