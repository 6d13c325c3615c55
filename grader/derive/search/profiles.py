"""Parameters whose best value can be written down whatever the others are."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy
from sympy import Add, Expr, S, Symbol

from grader.derive.numbers import is_defined
from grader.derive.search.algebra import (
    closed_roots,
    derivative,
    factorise,
    is_rational_function,
    simplified,
)
from grader.derive.search.logarithm import logarithm
from grader.derive.search.region import End, Region


@dataclass(frozen=True)
class Profile:
    """Whatever the other parameters are, this one is best at `formula`."""

    symbol: Symbol
    # The sign of the score if it never changes, which puts the parameter at an end. Else 0.
    slope: int
    # None when the likelihood keeps rising towards an open end.
    formula: Expr | None = None
    # The log-likelihood with the formula put in.
    reduced: Expr = S.Zero


def own_part(function: Expr, symbol: Symbol, region: Region) -> Expr | None:
    """g, if the function is A + B g(symbol) with B positive, and A and B free of the symbol."""
    if region.is_coupled(symbol):
        return None
    others = [other for other in region.symbols if other != symbol]
    shared, parts = None, []
    for term in Add.make_args(function):
        if term.has_free(symbol):
            part, weight = term.as_independent(*others, as_Add=False)
            if weight.has_free(symbol) or shared not in (None, weight):
                return None
            shared = weight
            parts.append(part)
    sign = 1 if shared is None else region.sign(shared)
    return sign * Add(*parts) if sign else None


def always_matters(function: Expr, symbol: Symbol, region: Region) -> bool:
    """Whether the symbol stays in the function on each closed face that the others can reach.

    A mixture forgets a part whose weight is 0, and can have a maximum there and nowhere else.
    """
    for limit, place in region.faces():
        section = function.xreplace(place)
        if is_defined(section) and not limit.slack.has_free(symbol):
            slope = simplified(derivative(section, symbol))
            if slope == 0 or not always_matters(section, symbol, region.given(place)):
                return False
    return True


def profiles(function: Expr, region: Region) -> Iterator[Profile]:
    for finder in (_at_end, _at_root):
        for symbol in region.symbols:
            if profile := finder(function, symbol, region):
                yield profile


def _at_end(function: Expr, symbol: Symbol, region: Region) -> Profile | None:
    slope = region.sign(derivative(function, symbol))
    if not slope:
        return None
    ends = region.bounds(symbol)[slope > 0]
    closed = [end.value for end in ends if end.closed]
    if not closed:
        return Profile(symbol, slope) if always_matters(function, symbol, region) else None
    others = region.without(symbol)

    def never_binds(end: End) -> bool:
        if any(others.sign(end.value - other) == slope for other in closed):
            return True
        return not end.closed and region.closure.given({symbol: end.value}).is_empty

    binding = [end for end in ends if not never_binds(end)]
    formula = (sympy.Min if slope > 0 else sympy.Max)(*(end.value for end in binding))
    if not all(end.closed for end in binding) or (
        symbol in region.whole and not formula.is_Integer
    ):
        return None
    return Profile(symbol, slope, formula, put_in(function, {symbol: formula}, others))


def _at_root(function: Expr, symbol: Symbol, region: Region) -> Profile | None:
    if symbol in region.whole:
        return None
    # A long sum over the data acts as one positive number, which SymPy would multiply out.
    sums = [
        total
        for term in Add.make_args(function)
        for total in sympy.Mul.make_args(term)
        if total.is_Add and not (total.has_free(symbol) or is_rational_function(total))
    ]
    positive = [total for total in dict.fromkeys(sums) if region.sign(total) > 0]
    hidden = {total: Symbol(f"sum'{at}", positive=True) for at, total in enumerate(positive)}
    function, region = function.xreplace(hidden), region.with_positive(*hidden.values())
    root = falling_root(derivative(function, symbol), symbol, region)
    if root is None:
        return None
    reduced = put_in(function, {symbol: root}, region.without(symbol))
    shown = {stand_in: total for total, stand_in in hidden.items()}
    return Profile(symbol, 0, root.xreplace(shown), reduced.xreplace(shown))


def falling_root(score: Expr, symbol: Symbol, region: Region) -> Expr | None:
    """The root, if the score is a factor that falls through 0 in range, times positive ones."""
    factored = factorise(score, symbol)
    if factored is None:
        return None
    changing = [factor for factor in factored.factors if not region.sign(factor.expr)]
    if len(changing) != 1 or changing[0].power != 1:
        return None
    crossing = changing[0]
    sign = region.sign(factored.constant) * region.sign(derivative(crossing.expr, symbol))
    for factor in factored.factors:
        sign *= 1 if factor is crossing else region.sign(factor.expr) ** abs(factor.power)
    others, (lows, highs) = region.without(symbol), region.bounds(symbol)
    for root in (closed_roots(crossing, symbol) or ()) if sign < 0 else ():
        gaps = (*(root.value - e.value for e in lows), *(e.value - root.value for e in highs))
        if all(others.sign(gap) > 0 for gap in (*root.positive, *gaps)):
            return root.value
    return None


def put_in(function: Expr, change: dict[Symbol, Expr], others: Region) -> Expr:
    changed = function.xreplace(change)
    logs = {e: logarithm(e.args[0], others) for e in changed.atoms(sympy.log) if e.free_symbols}
    terms = Add.make_args(changed.xreplace(logs))
    return Add(*(sympy.expand_mul(term, deep=False) for term in terms))
