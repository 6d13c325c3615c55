"""The usual ways to miss an own model's maximum, worked out on this data."""

from collections.abc import Iterator
from functools import lru_cache, partial

from sympy import Add, Expr, S, Symbol, log, sqrt

from grader.derive.numbers import exact
from grader.derive.route import LARGEST_FOR_HEIGHT
from grader.derive.sample import Sample
from grader.derive.search.algebra import closed_roots, factorise
from grader.derive.search.line import Kind, Line
from grader.derive.search.numbers import ball_of, order
from grader.derive.sheet import Sheet, key_of
from grader.derive.solution import LazyMistake, Mistake
from grader.derive.summary import Summary
from grader.formula.names import anatomy
from grader.formula.symbolic import from_sympy
from grader.models.custom.evidence import Evidence
from grader.models.custom.moments import mean
from grader.models.custom.opening import exponentiated
from grader.models.custom.sums import Sums
from grader.models.custom.working import Working
from grader.models.univariate import expression
from grader.text import Message

_MOST_SIGNS = 4

# A code, a value and the feedback.
_Slip = tuple[str, Expr, Message]


def mistakes_of(working: Working, sheet: Sheet) -> Iterator[Mistake]:
    for symbol, best in working.top.items():
        name, keys = symbol.name, [point[symbol] for point in working.maximum.points]
        for code, value, feedback in _rivals(working, symbol):
            if all(order(value, key) for key in keys):
                yield Mistake(code, name, key_of(from_sympy(value)), "maximum", feedback)
        if symbol in working.maximum.flats:
            continue
        for code, value, feedback in (
            *_other_formulas(working, symbol),
            *_misread(working, symbol),
        ):
            # A formula that gives the key on this data may well do so on all data.
            if ball_of(value).is_finite() and order(value, best):
                yield Mistake(code, name, key_of(from_sympy(value)), f"solve:{name}", feedback)
        if working.evidence.data.size <= LARGEST_FOR_HEIGHT:
            top, feedback = partial(_likelihood_at_top, working, sheet), Message("mistakes.height")
            yield LazyMistake("maximum-for-maximiser", name, top, f"solve:{name}", feedback)
    for code, target, form, feedback in _formula_slips(working.evidence.sums):
        build = partial(_on_data, working.evidence.sums, sheet, form)
        yield LazyMistake(code, target, build, target, feedback)


def _likelihood_at_top(working: Working, sheet: Sheet) -> Expr:
    distribution = working.evidence.sums.distribution
    top = {symbol.name: from_sympy(value) for symbol, value in working.top.items()}
    return key_of(sheet.value(distribution.law.likelihood(sheet.data), top))


def _on_data(sums: Sums, sheet: Sheet, general: Expr) -> Expr:
    return expression(sheet.expanded(sums.form(general)))


def _rivals(working: Working, symbol: Symbol) -> Iterator[_Slip]:
    """Other roots of the score, and other local maxima."""
    for move in working.maximum.moves:
        if isinstance(move, Line) and move.symbol == symbol:
            if move.whole:
                for spot in move.rivals:
                    yield "wrong-neighbour", spot.value, Message("custom.slip.neighbour")
                for spot in move.chart.turns(1):
                    if spot.kind is Kind.STATIONARY and not spot.value.is_Integer:
                        yield "not-rounded", spot.value, Message("custom.slip.not-whole")
                return
            # The negative square root is plainly out of range, and its square is the key's.
            for stray in (each for each in move.chart.strays if order(each, -working.top[symbol])):
                yield "outside-parameter-space", stray, Message("custom.slip.stray-root")
            for spot in move.chart.turns(-1):
                if spot.kind is Kind.STATIONARY:
                    yield "local-minimum", spot.value, Message("custom.slip.local-minimum")
    for rival in working.rivals:
        yield "local-maximum", rival[symbol], Message("custom.slip.local-maximum")


def _other_formulas(working: Working, symbol: Symbol) -> Iterator[_Slip]:
    evidence = working.evidence
    sums, numbers = evidence.sums, evidence.numbers
    if len(working.top) == 1:
        for formula in _moment_estimators(sums):
            value = formula.xreplace(numbers)
            if ball_of(value).is_finite() and sums.distribution.region.contains({symbol: value}):
                yield "moment-estimate", value, Message("mistakes.moments")
    estimator = working.estimators.get(symbol)
    if estimator is not None and evidence.data.sample.counts and not sums.counts:
        once = Evidence(sums, Summary(Sample(tuple(value for value, _ in evidence.data.table))))
        feedback = Message("mistakes.frequencies-ignored")
        yield "frequencies-ignored", estimator.xreplace(once.numbers), feedback
    extremes = {
        sums.extremes.lowest: sums.extremes.highest,
        sums.extremes.highest: sums.extremes.lowest,
    }
    if estimator in extremes:
        yield "wrong-end", numbers[extremes[estimator]], Message("mistakes.wrong-end")
        yield "sample-mean", numbers[sums.mean], Message("mistakes.mean-for-end")
    elif estimator == sums.extremes.middle:
        yield "mean-for-median", numbers[sums.mean], Message("mistakes.mean-for-median")
    elif estimator is not None and not sums.counts:
        logs = {s: s / log(10) for term, s in sums.statistics.items() if isinstance(term, log)}
        if estimator.has_free(*logs):
            yield "log10", estimator.xreplace(logs).xreplace(numbers), Message("mistakes.log10")
        if estimator.is_Pow and estimator.exp.is_Rational and 0 < estimator.exp < 1:
            yield "root-not-taken", estimator.base.xreplace(numbers), Message("custom.slip.root")
        if estimator.has_free(sums.size) and len(working.top) == 1:
            alone = estimator.xreplace({**numbers, sums.size: S.One})
            if not _is_a_count(working, symbol, alone):
                yield "no-division", alone, Message("custom.slip.size-dropped")


def _is_a_probability(working: Working, symbol: Symbol) -> bool:
    return [end.value for end in working.evidence.sums.distribution.region.ends(symbol)] == [0, 1]


def _is_a_count(working: Working, symbol: Symbol, value: Expr) -> bool:
    """Whether it is the number of observations whose share estimates a probability."""
    is_total = value.is_Integer and value == working.top[symbol] * working.evidence.data.size
    return is_total and _is_a_probability(working, symbol)


@lru_cache(maxsize=128)
def _moment_estimators(sums: Sums) -> list[Expr]:
    """Where the model's mean equals the sample's."""
    (symbol,) = sums.distribution.region.symbols
    expected = mean(sums)
    factored = None if expected is None else factorise(expected - sums.mean, symbol)
    tops = [factor for factor in factored.factors if factor.power > 0] if factored else []
    return [root.value for factor in tops for root in closed_roots(factor, symbol) or ()]


def _misread(working: Working, symbol: Symbol) -> Iterator[_Slip]:
    """The right value, turned round on the way."""
    best, sums = working.top[symbol], working.evidence.sums
    size, declared = working.evidence.data.size, sums.distribution.region
    if symbol in declared.whole or working.on_boundary:
        return
    if _is_a_probability(working, symbol):
        yield "complement", 1 - best, Message("custom.slip.complement")
        if _is_a_count(working, symbol, best * size):
            yield "counts-not-proportions", best * size, Message("mistakes.count")
    data = working.evidence.data
    # Whatever it is called, a parameter that the mean squared deviation estimates is a variance.
    spread = exact(data.squares / size - (data.total / size) ** 2)
    if size > 1 and len(working.top) > 1 and not order(best**2, spread):
        unbiased = sqrt(spread * size / (size - 1))
        yield "divided-by-n-minus-1", unbiased, Message("mistakes.n-minus-1")
        yield "root-not-taken", spread, Message("custom.slip.root")
    if anatomy(symbol.name).squared or (len(working.top) > 1 and best == spread):
        yield "sd-for-variance", sqrt(best), Message("mistakes.sd")
        if size > 1 and len(working.top) > 1:
            yield "divided-by-n-minus-1", best * size / (size - 1), Message("mistakes.n-minus-1")
    if declared.sign(symbol) > 0:
        yield "reciprocal", 1 / best, Message("mistakes.upside-down")
    lines = (m for m in working.maximum.moves if isinstance(m, Line) and m.symbol == symbol)
    if all(order(stray, -best) for line in lines for stray in line.chart.strays):
        yield "sign-lost", -best, Message("mistakes.sign-of-root")
    if not sums.counts and len(working.top) == 1:
        mean_value = working.evidence.numbers[sums.mean]
        yield "sample-mean", mean_value, Message("custom.slip.sample-mean")


@lru_cache(maxsize=128)
def _formula_slips(sums: Sums) -> list[tuple[str, str, Expr, Message]]:
    slips = []
    region, once = sums.distribution.region, Message("mistakes.factor-not-repeated")
    # The factors that do not hold x, taken once instead of once for each observation.
    shared = Add(
        *(
            t
            for t in Add.make_args(sums.kernel)
            if (t / sums.size).free_symbols <= set(region.symbols)
        )
    )
    single = sums.log_likelihood - shared + shared.xreplace({sums.size: S.One})
    if shared != 0:
        slips.append(("factor-not-repeated", "log-likelihood", single, once))
        if not sums.totals_in(single):
            slips.append(("factor-not-repeated", "likelihood", exponentiated(single), once))
    for symbol in (each for each in region.symbols if each not in region.whole):
        target, score = f"score:{symbol.name}", sums.slope(sums.kernel, symbol)
        if shared.has_free(symbol):
            slips.append(("factor-not-repeated", target, sums.slope(single, symbol), once))
        terms = [sums.slope(term, symbol) for term in Add.make_args(sums.kernel)]
        terms = [term for term in terms if term != 0]
        for term in terms if 1 < len(terms) <= _MOST_SIGNS else ():
            slips.append(("sign-lost", target, score - 2 * term, Message("custom.slip.sign")))
    return slips
