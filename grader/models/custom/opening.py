"""The steps that every derivation begins with: the likelihood, its logarithm and the scores."""

from collections.abc import Iterator

from sympy import Add, Expr, Mul, Pow, Symbol, exp, log

from grader.derive import moves
from grader.derive.claims import Likelihood, Line, LogLikelihood, Score
from grader.derive.forms import Total
from grader.derive.moves import Move
from grader.derive.search.algebra import size
from grader.derive.search.claims import Requires
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply, Name, Node, combine, names_in
from grader.models.custom.sums import Sums
from grader.text import Message


def opening_moves(sums: Sums) -> Iterator[Move]:
    distribution = sums.distribution
    moving = distribution.moving_support
    reason = Message("custom.likelihood-in-support") if moving else ""
    yield moves.likelihood(Likelihood(*_products(sums)), *_requirements(sums), reason=reason)
    yield moves.log_likelihood(LogLikelihood(sums.form(sums.log_likelihood)))
    for symbol in distribution.region.symbols:
        if symbol not in distribution.region.whole:
            slope = Score(symbol.name, sums.form(_tidy_score(sums, symbol)))
            reason = Message("custom.score-in-support") if moving else ""
            yield moves.score(symbol.name, slope, reason=reason)


def _tidy_score(sums: Sums, symbol: Symbol) -> Expr:
    terms = Add.make_args(sums.slope(sums.log_likelihood, symbol))
    plain = (term for term in terms if term.free_symbols <= set(sums.region.symbols))
    shorter = {term: min(term, sums.region.oriented(term), key=size) for term in plain}
    return Add(*(shorter.get(term, term) for term in terms))


def _products(sums: Sums) -> Iterator[Node]:
    distribution = sums.distribution
    if distribution.table:
        table = distribution.table_trees
        counted = ((table[value], Name(count.name)) for value, count in sums.counts.items())
        yield combine("mul", [Apply("pow", *pair) for pair in counted])
        return
    yield Total("prod", distribution.density, sums.x.name, last=sums.size.name)
    if not sums.totals_in(sums.log_likelihood):
        yield from_sympy(exponentiated(sums.log_likelihood))


def exponentiated(log_likelihood: Expr) -> Expr:
    """With each multiple of a logarithm as a power."""
    powers, rest = [], []
    for term in Add.make_args(log_likelihood):
        weight, core = term.as_independent(log, as_Add=False)
        if isinstance(core, log):
            powers.append(Pow(core.args[0], weight, evaluate=False))
        else:
            rest.append(term)
    return Mul(*powers, *([exp(Add(*rest))] if rest else []), evaluate=False)


def _requirements(sums: Sums) -> Iterator[Line]:
    support, extremes = sums.distribution.support, sums.extremes
    if isinstance(support.low, Node) and names_in(support.low):
        yield Requires(support.low, Name(extremes.lowest.name))
    if isinstance(support.high, Node) and names_in(support.high):
        yield Requires(Name(extremes.highest.name), support.high)
