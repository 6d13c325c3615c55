"""Logistic regression: the log-odds of a success are linear in the regressors."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx
from sympy import Add, Expr, Mul, S, Symbol, exp, log

from grader.derive import sampling
from grader.derive.matrix import linear
from grader.derive.matrix.linear import Vector, exact_rows
from grader.derive.matrix.logit import Group, Logit, grouped, logistic
from grader.derive.matrix.newton import Newton
from grader.derive.matrix.scope import Notation, as_matrix, quantity
from grader.derive.matrix.slips import logit_slips
from grader.derive.numbers import enclosure, exact
from grader.derive.sample import Sample
from grader.derive.solution import Estimate, LazyMistake, Mistake, Outcome, Solution
from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.enclosed import Enclosed
from grader.formula.ranges import Variable
from grader.formula.values import Q, Value, flatten
from grader.models import rows as inputs
from grader.models.base import Floats, Model, Population, Statistic, Violation
from grader.models.regression import RegressionProblem, linear_predictor, solution_on
from grader.models.vectors import count_statistic, floats, size_statistic
from grader.text import Message

MOST_REGRESSORS = 30
MOST_ROWS = 100_000
# A formula has a term for each distinct row of regressors.
MOST_FORMULA_TERMS = 200
_GUARD_BITS = 64
_GRID_CELLS = 2**21


class LogisticRegression(Model):
    name = "logistic-regression"
    title = Message("logistic.title")
    parameter_names = ("beta",)
    example = {"data": "[[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [7, 1]]"}  # noqa: RUF012

    def pose(self, known: Mapping[str, Any], sample: Sample) -> "LogisticProblem":
        inputs.check_keys(self, known)
        if len(sample.values) > MOST_ROWS:
            raise AuthorError(Message("logistic.too-many-rows", most=MOST_ROWS), ("data",))
        rows = inputs.rows_in(sample, MOST_REGRESSORS + 1)
        for place, row in enumerate(rows):
            if row[-1] not in (0, 1):
                raise AuthorError(Message("logistic.outcome", value=str(row[-1])), ("data", place))
        return LogisticProblem(self, known, sample, rows)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        """Regressors are 0 or 1, so that one of them has a closed form, unless given decimals."""
        inputs.check_keys(self, known, population.truth)
        width = inputs.length_of(population.truth, MOST_REGRESSORS + 1) or 2
        if "beta" in population.truth:
            beta = inputs.spread(population.truth["beta"], width, ("draw", "beta"))
        else:
            beta = (Q(-stream.integer(1, 2), 2), Q(stream.integer(2, 3), 2))
        count, decimals = (
            population.size or stream.integer(6 * width, 8 * width),
            population.decimals,
        )
        low, high = (0, 1) if decimals is None else (-2, 2)
        design = sorted(
            tuple(sampling.between(stream, low, high, decimals or 0) for _ in beta[1:])
            for _ in range(count)
        )
        with ctx.workprec(2 * _GUARD_BITS):
            chances = [logistic(arb(linear_predictor(beta, x))) for x in design]
        outcomes = [sampling.pick(stream, [(Q(1), p), (Q(0), Q(1))]) for p in chances]
        return Sample(tuple((*x, y) for x, y in zip(design, outcomes, strict=True)))


def _enclosed(compute: Callable[[Sequence[arb]], arb], values: Sequence[Expr]) -> Enclosed:
    @cache
    def ball(bits: int) -> arb:
        with ctx.workprec(bits + _GUARD_BITS):
            return compute([arb(enclosure(value)) for value in values])

    return Enclosed(ball)


def _log_mass(predictor: arb, outcome: Q | int) -> arb:
    return -(-predictor if outcome else predictor).exp().log1p()


class LogisticProblem(RegressionProblem):
    def __init__(
        self, model: Model, known: Mapping[str, Any], sample: Sample, rows: Sequence[Vector]
    ) -> None:
        super().__init__(model, known, sample, rows)
        self.parameters = (self.beta,)

    @property
    def description(self) -> Message:
        return Message("logistic.description", row=self.columns, predictor=self.predictor)

    @cached_property
    def _logit(self) -> Logit:
        return Logit(grouped(zip(*inputs.occurring(self.rows, self.sample), strict=True)))

    @cached_property
    def derivation(self) -> Newton:
        return Newton(self._logit, len(inputs.occurring(self.rows, self.sample)[0]))

    @cached_property
    def solution(self) -> Solution:
        fit = self._logit.fit
        if fit is None:
            return Solution(Outcome.NONE, {})
        return solution_on({"beta": fit.beta}, self._logit.flat, exact=bool(fit.probabilities))

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        def swapped() -> Expr:
            return self._in_closed_form([-symbol for symbol in self.beta.symbols])

        stage, feedback = "log-likelihood", Message("logistic.swapped")
        formula = LazyMistake("swapped-counts", stage, swapped, "likelihood", feedback)
        return (*logit_slips(self._logit), formula)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(Variable(symbol.name) for symbol in self.beta.symbols)

    def _terms(self, beta: Sequence[Expr]) -> tuple[Expr, list[tuple[Group, Expr]]]:
        """The successes' predictors summed, and each group with its odds."""

        def predictor(x: Sequence[Q]) -> Expr:
            return Add(*(exact(entry) * b for entry, b in zip(x, beta, strict=True)))

        groups = self._logit.groups
        if len(groups) > MOST_FORMULA_TERMS:
            raise AuthorError(Message("logistic.formula-too-large", most=MOST_FORMULA_TERMS))
        total = predictor(linear.entries_of(self._logit.successes))
        return total, [(group, exp(predictor(group.x))) for group in groups]

    @cached_property
    def likelihood(self) -> Expr:
        total, odds = self._terms(self.beta.symbols)
        return exp(total) * Mul(*((1 + each) ** -group.trials for group, each in odds))

    @cached_property
    def log_likelihood(self) -> Expr:
        return self._in_closed_form(self.beta.symbols)

    def _in_closed_form(self, beta: Sequence[Expr]) -> Expr:
        total, odds = self._terms(beta)
        return total - Add(*(group.trials * log(1 + each) for group, each in odds))

    def log_likelihood_at(self, point: Estimate) -> Expr:
        beta = flatten(point["beta"])
        if len(self._logit.groups) > MOST_FORMULA_TERMS or any(b.has(Enclosed) for b in beta):
            return _enclosed(lambda balls: self._density(quantity(list(balls))), beta)
        return self._in_closed_form(beta)

    def _density(self, beta: Any) -> arb:
        regressors, outcomes, weights = self._observed
        predictors = (arb_mat(regressors) * as_matrix(beta)).entries()
        masses = map(_log_mass, predictors, outcomes)
        return sum((mass * weight for mass, weight in zip(masses, weights, strict=True)), arb(0))

    @cached_property
    def _observed(self) -> tuple[linear.Matrix, list[Q], Sequence[int]]:
        regressors, outcomes, weights = self.observed()
        return linear.matrix(regressors), outcomes, weights

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        if self._logit.table:
            counts = [
                count_statistic(f"N{x}{y}", Message("logistic.cell", x=x, y=y), count)
                for x, group in enumerate(self._logit.table)
                for y, count in enumerate((group.trials - group.successes, group.successes))
            ]
        else:
            ones = int(self._logit.successes[0, 0])
            counts = [
                count_statistic(f"N{y}", Message("logistic.margin", y=y), count)
                for y, count in enumerate((self.sample.size - ones, ones))
            ]
        return (size_statistic(self.sample.size, Add(*(each.symbol for each in counts))), *counts)

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        counts = [each.symbol for each in self.statistics[1:]]
        if self._logit.table:
            a, b, c, d = counts
            return {"beta": (log(b / a), log(a * d / (b * c)))}
        return {"beta": (log(counts[1] / counts[0]),)} if self.width == 1 else {}

    @cached_property
    def information(self) -> tuple[tuple[Expr, ...], ...] | None:
        if self._logit.flat:
            return None
        _, odds = self._terms(self.beta.symbols)
        weights = [(group.x, group.trials * each / (1 + each) ** 2) for group, each in odds]
        places = range(self.width)
        return tuple(
            tuple(Add(*(exact(x[i] * x[j]) * weight for x, weight in weights)) for j in places)
            for i in places
        )

    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr | None:
        logit, beta = self._logit, flatten(estimate["beta"])
        if logit.flat or logit.fit is None:
            return None
        pairs = list(product(self.slopes(gradient), repeat=2))
        if logit.fit.probabilities and tuple(beta) == logit.fit.beta:
            fitted = zip(logit.groups, logit.fit.probabilities, strict=True)
            weights = [group.trials * p * (1 - p) for group, p in fitted]
            inverse = exact_rows(linear.gram([group.x for group in logit.groups], weights).inv())
            return Add(*(a * b * inverse[i][j] for (i, a), (j, b) in pairs))

        def spread(balls: Sequence[arb]) -> arb:
            slopes = arb_mat(self.width, 1, list(balls[self.width :]))
            solved = logit.information(tuple(balls[: self.width])).solve(slopes, nonstop=True)
            return (slopes.transpose() * solved)[0, 0]

        return _enclosed(spread, [*beta, *(gradient.get(b, S.Zero) for b in self.beta.symbols)])

    def given(self, fixed: Estimate) -> Estimate | None:
        return {} if "beta" in fixed else self.solution.estimate or None

    def violation(self, name: str, value: Any) -> Violation | None:
        return None

    @cached_property
    def _in_floats(self) -> tuple[Floats, Floats, Floats]:
        groups = self._logit.groups
        won, trials = (
            np.array(counts, dtype=float) for counts in list(zip(*groups, strict=True))[1:]
        )
        return floats(tuple(group.x for group in groups)), won, trials - won

    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        design, won, lost = self._in_floats
        beta = self.gathered(self.beta, point)
        height = np.zeros(beta.shape[:-1])
        stride = _GRID_CELLS // height.size + 1
        with np.errstate(all="ignore"):
            for start in range(0, len(design), stride):
                some = slice(start, start + stride)
                predictors = beta @ design[some].T
                height -= np.logaddexp(0, -predictors) @ won[some]
                height -= np.logaddexp(0, predictors) @ lost[some]
        return np.where(np.isnan(height), -np.inf, height)

    def outline(self, point: Mapping[str, float]) -> tuple[Floats, Floats] | None:
        line = self.line(point)
        return None if line is None else (line[0], (1 + np.tanh(line[1] / 2)) / 2)

    def notation(self) -> Notation:
        regressors, outcomes, weights = self.observed()
        logit = self._logit
        constants = {
            "N": self.sample.size,
            "I": linear.identity(self.width),
            "K": linear.diagonal([int(j in logit.kept) for j in range(self.width)]),
            "u": self.probe_coefficients(Stream("direction"), Q(1)),
        }
        if logit.separation or logit.flat:
            constants["v"] = logit.separation.direction if logit.separation else logit.flat[0]
        observations = {"x": list(map(quantity, regressors)), "y": list(map(arb, outcomes))}
        return Notation(self._density, (r"\beta",), weights, observations, constants, origin=0)

    def probe(self, stream: Stream) -> Mapping[str, Any]:
        return {"beta": self.probe_coefficients(stream, Q(1))}


MODEL = LogisticRegression()
