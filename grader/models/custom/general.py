"""The estimator for any sample, found by taking the parameters in the order that the data did."""

from dataclasses import dataclass
from functools import lru_cache

import sympy
from sympy import Add, Expr, Max, Min, Mul, Pow, S, Symbol, sqrt

from grader.derive.search.algebra import Factor, closed_roots, derivative, factorise, simplified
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


def _with_totals(sums: Sums, expr: Expr, region: Region) -> Region:
    """The region with the expression's further sums, and any statistic that it lacks."""
    extra = sorted(expr.free_symbols - set(region.symbols), key=str)
    limits = (Limit(each, closed=False) for each in extra if each.is_positive)
    return Region((*region.symbols, *extra), (*region.limits, *limits))


def _following(sums: Sums, function: Expr, symbol: Symbol, rule: Rule, region: Region) -> Expr:
    totals = {total: sums.changed(total, {symbol: rule.formula}) for total in sums.totals_in(function)}
    function = function.xreplace(totals)
    return put_in(function, {symbol: rule.formula}, _with_totals(sums, function + rule.formula, region))


def _rule(sums: Sums, function: Expr, score: Expr, symbol: Symbol, region: Region) -> Rule | None:
    moving = [term for term in sums.totals_in(function).values() if term.has_free(symbol)]
    if moving:
        median = moving == [sympy.Abs(sums.x - symbol)] and not function.has_free(symbol)
        return Rule(sums.extremes.middle) if median and region.bounds(symbol) == ([], []) else None
    region = _with_totals(sums, score, region)
    lows, highs = region.bounds(symbol)
    if slope := region.sign(score):
        ends = [end.value for end in (highs if slope > 0 else lows) if end.closed]
        return Rule((Min if slope > 0 else Max)(*ends)) if ends else None
    crossing = _crossing(score, symbol, region)
    if crossing is None:
        return None
    factor, sign = crossing
    falling, others = sign * factor.expr, region.without(symbol)

    def passes(end: End, way: int) -> bool:
        """Whether the root is surely on the inner side of this end."""
        value = falling.xreplace({symbol: end.value})
        return bool(value.is_finite is not False and others.sign(sympy.expand_mul(value)) == way)

    if region.sign(derivative(falling, symbol)) < 0:
        roots = [f.value for f in closed_roots(factor, symbol) or () if _may_be_real(f.positive, others)]
        roots = [root for root in roots if len(roots) == 1 or others.sign(root) == region.sign(symbol)]
    else:
        roots = _falling_quadratic_root(factor, sign, symbol, lows, highs, passes, others)
    if len(roots) != 1:
        return None
    root = _tidied(roots[0])
    formula = root
    for ends, way, nearer in ((lows, 1, Max), (highs, -1, Min)):
        if binding := [end.value for end in ends if end.closed and not passes(end, way)]:
            formula = nearer(formula, *binding)
    return Rule(formula, falling, root)


def _may_be_real(conditions: tuple[Expr, ...], region: Region) -> bool:
    return all(region.sign(condition) >= 0 for condition in conditions)


def _crossing(score: Expr, symbol: Symbol, region: Region) -> tuple[Factor, int] | None:
    """The one factor of the score whose sign is open, and the sign of all the others."""
    factored = factorise(score, symbol)
    if factored is None:
        return None
    changing = [factor for factor in factored.factors if not region.sign(factor.expr)]
    if len(changing) != 1 or changing[0].power != 1:
        return None
    others = (region.sign(f.expr) ** abs(f.power) for f in factored.factors if f is not changing[0])
    return changing[0], int(Mul(region.sign(factored.constant), *others))


def _falling_quadratic_root(factor, sign, symbol, lows, highs, passes, others) -> list[Expr]:
    """A quadratic that is positive at the low end and negative at the high one has one root."""
    if factor.kernels_in(symbol) != [symbol] or max(by_degree := factor.coefficients(symbol)) != 2:
        return []
    c, b, a = (sign * by_degree.get(degree, S.Zero) for degree in range(3))
    starts_above = any(passes(end, 1) for end in lows) if lows else others.sign(a) > 0
    ends_below = any(passes(end, -1) for end in highs) if highs else others.sign(a) < 0
    if not (starts_above and ends_below):
        return []
    root = sqrt(Add(simplified(b) ** 2, -4 * simplified(a) * simplified(c)))
    return [(root + b) / simplified(-2 * a) if others.sign(a) <= 0 else (-b - root) / (2 * a)]


def _tidied(formula: Expr) -> Expr:
    """Factored, and under one root where SymPy would give each factor its own."""
    powers = (factor.as_base_exp()[1] for factor in Mul.make_args(formula) if factor.free_symbols)
    exponents = {abs(exponent) for exponent in powers}
    if len(exponents) == 1 and not (exponent := exponents.pop()).is_Integer:
        return Pow(simplified(formula ** (1 / exponent)), exponent, evaluate=False)
    return formula if any(not p.exp.is_Integer for p in formula.atoms(Pow)) else simplified(formula)


def estimators(sums: Sums, found: tuple[Turn, ...]) -> dict[Symbol, Expr]:
    """Each rule with the later parameters' estimators put in, where that leaves only statistics."""
    closed: dict[Symbol, Expr] = {}
    unknown = sums.distribution.region.symbols
    for turn in reversed(found):
        if turn.rule:
            formula = turn.rule.formula.xreplace(closed)
            if not formula.has_free(*unknown) and not sums.totals_in(formula):
                closed[turn.symbol] = formula if formula == turn.rule.formula else _tidied(formula)
    return closed
