"""Between the ranges that an author writes and the regions that the search works on."""

from collections.abc import Iterable, Mapping

from sympy import Expr, Max, Min, S, Symbol

from grader.derive.search.algebra import is_affine
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.numbers import between, sign_at
from grader.derive.search.region import End, Limit, Region
from grader.derive.search.zeros import zeros
from grader.formula.ranges import Bound, Variable
from grader.formula.symbolic import from_sympy
from grader.text import Message


def straightened(region: Region, limits: Iterable[Limit]) -> Region:
    """The region within further limits. One such as `1/theta >= 3` is solved for its symbol."""
    curved = []
    for limit in limits:
        if is_affine(limit.slack) or len(limit.slack.free_symbols) > 1:
            region = Region(region.symbols, (*region.limits, limit), region.whole)
        else:
            curved.append(limit)
    for limit in curved:
        if not region.is_empty:
            region = Region(region.symbols, (*region.limits, *_solved(limit, region)), region.whole)
    return region


def _solved(limit: Limit, region: Region) -> list[Limit]:
    (symbol,) = limit.slack.free_symbols
    low, high = (end.value for end in region.ends(symbol))
    if any(power.exp.is_negative and not region.sign(power.base) for power in _powers(limit.slack)):
        raise Unproved(Message("search.curved-range"))
    cuts = [low, *zeros(limit.slack, symbol, low, high, Budget()), high]
    allowed = [
        place
        for place in range(len(cuts) - 1)
        if sign_at(limit.slack, {symbol: between(cuts[place], cuts[place + 1])}) == 1
    ]
    if len(allowed) > 1:
        raise Unproved(Message("search.curved-range"))
    if not allowed:
        return [Limit(S.NegativeOne, closed=False)]
    start, stop = cuts[allowed[0] : allowed[0] + 2]
    slacks = [symbol - start] * (start is not low) + [stop - symbol] * (stop is not high)
    return [Limit(slack, limit.closed) for slack in slacks]


def _powers(expr: Expr) -> list[Expr]:
    return [expr] * expr.is_Pow + [power for argument in expr.args for power in _powers(argument)]


def as_variables(region: Region) -> tuple[Variable, ...]:
    """Each symbol's range, with bounds in the symbols before it."""
    found = []
    for symbol in reversed(region.symbols):
        low, low_closed = _bound(region.binding(symbol, 1), Max)
        high, high_closed = _bound(region.binding(symbol, -1), Min)
        whole, region = symbol in region.whole, region.without(symbol)
        found.append(Variable(symbol.name, low, high, low_closed, high_closed, whole))
    return tuple(reversed(found))


def _bound(ends: list[End], tightest: type[Expr]) -> tuple[Bound, bool]:
    if not ends:
        return None, False
    node = from_sympy(tightest(*(end.value for end in ends)))
    return node if node.exact is None else node.exact, all(end.closed for end in ends)


def knowing_sign(symbol: Symbol, low: End, interior: bool = False) -> Symbol:
    """The symbol with what its lower end tells SymPy, which then splits powers and roots."""
    if low.infinite or sign_at(low.value, {}) == -1:
        return symbol
    if low.value == 0 and low.closed and not interior:
        return Symbol(symbol.name, nonnegative=True)
    return Symbol(symbol.name, positive=True)


def renamed(region: Region, symbols: Mapping[Symbol, Symbol]) -> Region:
    limits = tuple(Limit(limit.slack.xreplace(symbols), limit.closed) for limit in region.limits)
    whole = frozenset(symbols.get(symbol, symbol) for symbol in region.whole)
    return Region(tuple(symbols.get(symbol, symbol) for symbol in region.symbols), limits, whole)
