"""What the derivations of the models with rows give with one step altered."""

from collections.abc import Iterator, Sequence
from typing import Any

from sympy import Add, Expr, Mul, Pow, S, exp, log

from grader.derive.matrix import linear, normal_forms
from grader.derive.matrix.least_squares import LeastSquares
from grader.derive.matrix.linear import Matrix, column, exact_rows, exact_vector
from grader.derive.matrix.logit import Logit
from grader.derive.matrix.precision import Precision
from grader.derive.numbers import exact, to_float
from grader.derive.solution import LazyMistake, Mistake
from grader.formula.values import Q, Value
from grader.text import Message

_TO_BASE_10 = 1 / log(10)
# No calculator gives the exponential of more.
_MOST_EXPONENT = 710


def _root(value: Q) -> Expr:
    """Left as it stands, because SymPy would try to factor the number."""
    return Pow(exact(value), S.Half, evaluate=False)


def mean_slips(fit: Precision) -> Iterator[Mistake]:
    def slip(code: str, value: Matrix, feedback: Message, step: str = "solve:mu") -> Mistake:
        return Mistake(code, "mu", exact_vector(value), step, feedback)

    if fit.flat is not None:
        feedback = Message("multivariate.mean-alone")
        yield slip("other-parameter-ignored", fit.average, feedback, "scatter")
        return
    if fit.size > 1:
        yield slip("no-division", fit.total, Message("mistakes.no-division"))
        yield slip(
            "divided-by-n-minus-1",
            fit.total / (fit.size - 1),
            Message("multivariate.mean-n-minus-1"),
        )
    yield slip("sign-lost", -fit.average, Message("mistakes.sign-of-root"))
    if fit.known_covariance is not None and fit.known_covariance != linear.identity(fit.width):
        weighted = fit.known_covariance.solve(fit.average)
        yield slip("precision-not-cancelled", weighted, Message("multivariate.mean-weighted"))


def covariance_slips(fit: Precision) -> Iterator[Mistake]:
    solving = "solve:Sigma" if fit.flat is None else "score:Sigma"

    def slip(code: str, value: Matrix, feedback: Message, step: str = solving) -> Mistake:
        return Mistake(code, "Sigma", exact_rows(value), step, feedback)

    size, estimate = fit.size, fit.scatter / fit.size
    if fit.known_mean is not None:
        own, feedback = fit.scatter_about(fit.average), Message("mistakes.ignored-known-mean")
        for divisor in (size, size - 1)[:size]:
            yield slip("ignored-known-mean", own / divisor, feedback, "scatter")
    if size > 1:
        yield slip("divided-by-n-minus-1", fit.scatter / (size - 1), Message("mistakes.n-minus-1"))
        yield slip("no-division", fit.scatter, Message("multivariate.scatter-matrix"))
    if fit.known_mean is None or any(fit.known_mean.entries()):
        yield slip(
            "no-centring", fit.products / size, Message("multivariate.no-centring"), "scatter"
        )
    if fit.flat is not None:
        return
    yield slip("precision-for-covariance", estimate.inv(), Message("multivariate.precision-matrix"))
    variances = linear.diagonal_of(estimate)
    deviations = [_root(variance) for variance in variances]
    rooted = tuple(
        (*row[:i], deviations[i], *row[i + 1 :]) for i, row in enumerate(exact_rows(estimate))
    )
    yield Mistake("sd-for-variance", "Sigma", rooted, "scatter", Message("multivariate.deviations"))
    if fit.width > 1:
        yield slip(
            "diagonal-only",
            linear.diagonal(variances),
            Message("multivariate.diagonal-only"),
            "scatter",
        )
        correlations = tuple(
            tuple(
                Mul(exact(entry), _root(1 / (a * b)), evaluate=False)
                for entry, b in zip(row, variances, strict=True)
            )
            for row, a in zip(linear.rows_of(estimate), variances, strict=True)
        )
        feedback = Message("multivariate.correlations")
        yield Mistake("correlation-for-covariance", "Sigma", correlations, "scatter", feedback)


def normal_formula_slips(
    fit: Precision, mean: Sequence[Expr], covariance: Any
) -> Iterator[Mistake]:
    def not_inverted() -> Expr:
        constant, _ = normal_forms.height_terms(fit, mean, covariance)
        return fit.size * constant - normal_forms.squares(fit, mean, covariance) / 2

    def one_constant() -> Expr:
        return Add(*normal_forms.height_terms(fit, mean, covariance))

    stage, known = "log-likelihood", fit.known_covariance
    if known is None or known != linear.identity(fit.width):
        feedback = Message("multivariate.not-inverted")
        yield LazyMistake("covariance-for-precision", stage, not_inverted, stage, feedback)
    if known is None and fit.size > 1:
        feedback = Message("mistakes.factor-not-repeated")
        yield LazyMistake("factor-not-repeated", stage, one_constant, stage, feedback)


def coefficient_slips(fit: LeastSquares) -> Iterator[Mistake]:
    def slip(code: str, value: Matrix, feedback: Message, step: str = "solve:beta") -> Mistake:
        return Mistake(code, "beta", exact_vector(value), step, feedback)

    if fit.perfect:
        yield slip(
            "other-parameter-ignored", fit.beta, Message("linear.beta-alone"), "score:sigma2"
        )
        return
    if fit.size > 1:
        yield slip("equations-not-solved", fit.cross, Message("linear.not-solved"))
    if fit.width == 1:
        return
    intercept, *slopes = linear.entries_of(fit.beta)
    mean = fit.cross[0, 0] / fit.size
    yield slip(
        "intercept-last",
        column((*slopes, intercept)),
        Message("regression.intercept-last"),
        "setup",
    )
    yield slip("mean-for-intercept", column((mean, *slopes)), Message("linear.mean-for-intercept"))
    yield slip(
        "sign-lost", column((2 * mean - intercept, *slopes)), Message("linear.intercept-sign")
    )
    others = range(1, fit.width)
    origin = linear.solve_normal(
        linear.submatrix(fit.gram, others, others), linear.submatrix(fit.cross, others, [0])
    )
    yield slip(
        "no-intercept", column((0, *origin.entries())), Message("linear.no-intercept"), "setup"
    )
    if fit.width == 2:
        x, y, _, sxy, syy = fit.centred
        slope = origin[0, 0]
        yield slip("no-centring", column((y - slope * x, slope)), Message("linear.no-centring"))
        if syy:
            backwards = column((x - sxy / syy * y, sxy / syy))
            yield slip("x-and-y-swapped", backwards, Message("linear.swapped"), "setup")


def variance_slips(fit: LeastSquares) -> Iterator[Mistake]:
    def slip(code: str, value: Q | Expr, feedback: Message, step: str = "solve:sigma2") -> Mistake:
        return Mistake(code, "sigma2", exact(value), step, feedback)

    if fit.perfect:
        return
    size, rss = fit.size, fit.rss
    freedom = size - fit.gram.rank()
    if fit.known_beta is not None:
        refitted = fit.squares_at(fit.least) / size
        yield slip("ignored-known-beta", refitted, Message("linear.ignored-known"), "residuals")
    if 0 < freedom < size - 1:
        yield slip("divided-by-n-minus-p", rss / freedom, Message("linear.unbiased"))
    if size > 1:
        yield slip("divided-by-n-minus-1", rss / (size - 1), Message("mistakes.n-minus-1"))
        yield slip("no-division", rss, Message("mistakes.no-division"))
    yield slip("sd-for-variance", _root(rss / size), Message("mistakes.sd"))
    if freedom > 0:
        yield slip("sd-for-variance", _root(rss / freedom), Message("linear.standard-error"))
    if fit.width > 1:
        total = fit.centred[-1] / size
        yield slip("regressors-ignored", total, Message("linear.variance-of-y"), "residuals")


def logit_slips(logit: Logit) -> Iterator[Mistake]:
    def slip(code: str, value: Value, feedback: Message, step: str = "solve:beta") -> Mistake:
        return Mistake(code, "beta", value, step, feedback)

    line = linear.solve_normal(logit.gram, logit.successes)
    feedback = Message("logistic.least-squares")
    yield slip("least-squares", exact_vector(line), feedback, "likelihood")
    if logit.fit is None:
        return
    beta = logit.fit.beta
    if logit.fit.iterates:
        first = 4 * line - column([2, *[0] * (logit.width - 1)])
        yield slip("stopped-early", exact_vector(first), Message("logistic.one-step"))
    yield slip("complement", tuple(-b for b in beta), Message("logistic.failures"), "likelihood")
    roughly = logit.fit.iterates[-1] if logit.fit.iterates else beta
    if all(abs(to_float(b)) < _MOST_EXPONENT for b in roughly):
        yield slip("odds", tuple(exp(b, evaluate=False) for b in beta), Message("logistic.odds"))
    common = tuple(Mul(b, _TO_BASE_10, evaluate=False) for b in beta)
    yield slip("log10", common, Message("mistakes.log10"))
    if logit.width > 1:
        feedback = Message("regression.intercept-last")
        yield slip("intercept-last", (*beta[1:], beta[0]), feedback, "likelihood")
    if logit.table:
        levels = (beta[0], Add(*beta, evaluate=False))
        yield slip("level-for-difference", levels, Message("logistic.levels"))
