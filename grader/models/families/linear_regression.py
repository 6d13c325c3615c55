"""Linear regression with normal errors. Either the coefficients or the variance may be known."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from operator import mul
from typing import Any

import numpy as np
from flint import arb, arb_mat
from sympy import Add, Expr, S, Symbol, log, pi

from grader.derive import sampling
from grader.derive.matrix.least_squares import LeastSquares
from grader.derive.matrix.linear import Vector, column, exact_rows, exact_vector
from grader.derive.matrix.scope import Notation, as_matrix, quantity
from grader.derive.matrix.slips import coefficient_slips, variance_slips
from grader.derive.numbers import close_rational, exact, to_float
from grader.derive.sample import Sample
from grader.derive.solution import Estimate, LazyMistake, Mistake, Outcome, Solution
from grader.derive.stream import Stream
from grader.formula.ranges import Variable
from grader.formula.values import Q, Value, flatten
from grader.models import rows as inputs
from grader.models.base import Floats, Model, Parameter, Population, Statistic, Violation
from grader.models.inputs import check_value
from grader.models.regression import RegressionProblem, linear_predictor, solution_on
from grader.models.vectors import average, floats, size_statistic, statistic
from grader.text import Message, Tex, Text

MOST_REGRESSORS = 50
_VARIANCE = Parameter("sigma2", r"\sigma^2", (), (Symbol("sigma2", real=True),))
_POSITIVE = Variable("sigma2", Q(0))


class LinearRegression(Model):
    name = "linear-regression"
    title = Message("linear.title")
    parameter_names = ("beta", "sigma2")
    example = {"data": "[[1, 3], [2, 4], [3, 8], [4, 7], [5, 13]]"}  # noqa: RUF012

    def pose(self, known: Mapping[str, Any], sample: Sample) -> "LinearProblem":
        inputs.check_keys(self, known)
        rows = inputs.rows_in(sample, MOST_REGRESSORS + 1)
        return LinearProblem(self, _checked(known, len(rows[0]), "known"), sample, rows)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        inputs.check_keys(self, known, population.truth)
        truth = dict(population.truth)
        width = inputs.length_of({**truth, **known}, MOST_REGRESSORS + 1) or 2
        if "beta" in truth:
            truth["beta"] = inputs.spread(truth["beta"], width, ("draw", "beta"))
        truth = _checked(truth, width, "draw") | _checked(known, width, "known")
        beta = truth.get("beta") or [Q(stream.integer(1, 4)) for _ in range(width)]
        variance = truth.get("sigma2") or Q(stream.integer(2, 4))
        count = population.size or stream.integer(width + 2, width + 3)
        decimals = sampling.places_for_variance(variance, population.decimals)
        if width == 2:
            first = stream.integer(0, 1)
            design: list[Vector] = [(Q(first + step),) for step in range(count)]
        else:
            design = [tuple(Q(stream.integer(0, 3)) for _ in beta[1:]) for _ in range(count)]

        def response(x: Vector) -> Q:
            mean, noise = linear_predictor(beta, x), sampling.normal(stream)
            return sampling.rounded(lambda: mean + arb(variance).sqrt() * noise(), decimals)

        return Sample(tuple((*x, response(x)) for x in design))


def _checked(values: Mapping[str, Any], width: int, key: str) -> dict[str, Any]:
    checked = dict(values)
    if "beta" in values:
        checked["beta"] = inputs.shaped(values["beta"], (width,), (key, "beta"))
    if "sigma2" in values:
        check_value(_POSITIVE, values["sigma2"], {}, (key, "sigma2"))
    return checked


class LinearProblem(RegressionProblem):
    def __init__(
        self, model: Model, known: Mapping[str, Any], sample: Sample, rows: Sequence[Vector]
    ) -> None:
        super().__init__(model, known, sample, rows)
        self.parameters = tuple(each for each in (self.beta, _VARIANCE) if each.name not in known)

    @cached_property
    def description(self) -> Text:
        model = Message("linear.description", row=self.columns, predictor=self.predictor)
        return self.with_known(model)

    @cached_property
    def derivation(self) -> LeastSquares:
        return LeastSquares(
            inputs.moments_of(self.rows, self.sample),
            self.rows if self.sample.counts is None else (),
            column(self.known["beta"]) if "beta" in self.known else None,
            self.known.get("sigma2"),
        )

    @cached_property
    def solution(self) -> Solution:
        fit = self.derivation
        if fit.perfect:
            return Solution(Outcome.NONE, {})
        best = {"beta": exact_vector(fit.beta), "sigma2": exact(fit.rss / fit.size)}
        return solution_on({each.name: best[each.name] for each in self.parameters}, fit.flat)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        found = [] if "beta" in self.known else list(coefficient_slips(self.derivation))
        if "sigma2" not in self.known:
            found += variance_slips(self.derivation)
            found += self._formula_mistakes()
        return tuple(found)

    def _formula_mistakes(self) -> Iterator[Mistake]:
        (variance,), size = _VARIANCE.symbols, self.sample.size

        def height(copies: int) -> Expr:
            return -(copies * log(2 * pi * variance) + self._squares / variance) / 2

        def slope() -> Expr:
            return -size / (2 * variance) - self._squares / (2 * variance**2)

        stage, feedback = "log-likelihood", Message("mistakes.root-dropped")
        yield LazyMistake("sd-for-variance", stage, partial(height, 2 * size), stage, feedback)
        if size > 1:
            feedback = Message("mistakes.factor-not-repeated")
            yield LazyMistake("factor-not-repeated", stage, partial(height, 1), stage, feedback)
        stage, feedback = "score:sigma2", Message("mistakes.sign-lost-reciprocal")
        yield LazyMistake("sign-lost", stage, slope, stage, feedback)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        free = () if "beta" in self.known else (Variable(each.name) for each in self.beta.symbols)
        return (*free, *[_POSITIVE] * ("sigma2" not in self.known))

    def _squares_at(self, beta: Sequence[Expr]) -> Expr:
        fit = self.derivation
        terms = [exact(fit.squares)]
        for i, first in enumerate(beta):
            terms += [exact(-2 * fit.cross[i, 0]) * first, exact(fit.gram[i, i]) * first**2]
            terms += [exact(2 * fit.gram[i, j]) * (beta[j] * first) for j in range(i)]
        return Add(*terms)

    @cached_property
    def _squares(self) -> Expr:
        if "beta" in self.known:
            return exact(self.derivation.rss)
        return self._squares_at(self.beta.symbols)

    @property
    def _variance(self) -> Expr:
        return exact(self.known["sigma2"]) if "sigma2" in self.known else _VARIANCE.symbols[0]

    @cached_property
    def log_likelihood(self) -> Expr:
        scale = -S.Half * self.sample.size * log(2 * pi * self._variance)
        return scale - self._squares / (2 * self._variance)

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        fit = self.derivation
        size = size_statistic(fit.size)
        rss = statistic("RSS", Message("linear.rss"), fit.rss, 0)
        if "beta" in self.known or self.width > 2 or fit.flat:
            return (size, rss)
        if self.width == 1:
            total = statistic("T", Tex(r"\sum_i y_i"), fit.cross[0, 0])
            return (size, total, average("ybar", Message("linear.mean-of-y"), total, size), rss)
        x, y, xx, xy, yy = fit.centred
        sxx = statistic("Sxx", Tex(r"\sum_i (x_i - \bar{x})^2"), xx, 0)
        sxy = statistic("Sxy", Tex(r"\sum_i (x_i - \bar{x}) (y_i - \bar{y})"), xy)
        syy = statistic("Syy", Tex(r"\sum_i (y_i - \bar{y})^2"), yy, 0)
        xbar = statistic("xbar", Message("linear.mean-of-x"), x)
        ybar = statistic("ybar", Message("linear.mean-of-y"), y)
        left_over = syy.symbol - sxy.symbol**2 / sxx.symbol
        return (size, xbar, ybar, sxx, sxy, syy, replace(rss, equals=left_over))

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        named = {each.symbol.name: each.symbol for each in self.statistics}
        found: dict[str, Value] = {}
        if "Sxx" in named:
            slope = named["Sxy"] / named["Sxx"]
            found["beta"] = (named["ybar"] - slope * named["xbar"], slope)
        elif "ybar" in named:
            found["beta"] = (named["ybar"],)
        if "sigma2" not in self.known:
            found["sigma2"] = named["RSS"] / named["N"]
        return found

    @cached_property
    def information(self) -> tuple[tuple[Expr, ...], ...] | None:
        if self.derivation.flat:
            return None
        gram = () if "beta" in self.known else exact_rows(self.derivation.gram)
        rows = tuple(tuple(entry / self._variance for entry in row) for row in gram)
        if "sigma2" in self.known:
            return rows
        last = (*[S.Zero] * len(rows), self.sample.size / (2 * self._variance**2))
        return (*((*row, S.Zero) for row in rows), last)

    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr | None:
        slopes, variance = self.slopes(gradient), estimate.get("sigma2", self._variance)
        if slopes and self.derivation.flat:
            return None
        inverse = exact_rows(self.derivation.gram.inv()) if slopes else ()
        spread = Add(*(a * b * inverse[i][j] for (i, a), (j, b) in product(slopes, repeat=2)))
        slope = gradient.get(_VARIANCE.symbols[0], S.Zero)
        return spread * variance + 2 * (slope * variance) ** 2 / self.sample.size

    def given(self, fixed: Estimate) -> Estimate | None:
        rest = [each.name for each in self.parameters if each.name not in fixed]
        beta = flatten(fixed["beta"]) if "beta" in fixed else exact_vector(self.derivation.beta)
        variance = self._squares_at(beta).expand() / self.sample.size
        if "sigma2" in rest and close_rational(variance) <= 0:
            return None
        return {name: tuple(beta) if name == "beta" else variance for name in rest}

    def shortcuts(self, fixed: Estimate) -> Iterator[Estimate]:
        """The intercept from the means and the slopes, and RSS as y'y - b'X'y."""
        if "beta" not in fixed:
            return
        fit, (intercept, *slopes) = self.derivation, flatten(fixed["beta"])
        cross, sums = exact_vector(fit.cross), exact_rows(fit.gram)[0]
        through_the_means = (cross[0] - Add(*map(mul, slopes, sums[1:]))) / fit.size
        yield {"beta": (through_the_means, *slopes)}
        for first in (intercept, through_the_means) if "sigma2" not in self.known else ():
            explained = Add(*map(mul, (first, *slopes), cross))
            yield {"sigma2": (exact(fit.squares) - explained) / fit.size}

    def violation(self, name: str, value: Any) -> Violation | None:
        if name == "sigma2" and value <= 0:
            return Violation("outside-parameter-space", Message("linear.not-positive"))
        return None

    @cached_property
    def _in_floats(self) -> tuple[Floats, Floats, float]:
        """Squares are measured from the best fit, since raw ones would cancel."""
        fit = self.derivation
        return floats(fit.least)[:, 0], floats(fit.gram), to_float(fit.squares_at(fit.least))

    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        best, gram, least = self._in_floats
        variance = self.gathered(_VARIANCE, point)
        with np.errstate(all="ignore"):
            offset = self.gathered(self.beta, point) - best
            squares = least + np.maximum((offset @ gram * offset).sum(axis=-1), 0)
            height = -(self.sample.size * np.log(2 * np.pi * variance) + squares / variance) / 2
        heights: Floats = np.where(np.isnan(height), -np.inf, height)
        return heights

    def outline(self, point: Mapping[str, float]) -> tuple[Floats, Floats] | None:
        return self.line(point)

    def notation(self) -> Notation:
        regressors, responses, weights = self.observed()
        design, roots = arb_mat(regressors), [arb(weight).sqrt() for weight in weights]

        def log_likelihood(beta: Any, variance: arb) -> arb:
            scale, total = (2 * arb.pi() * variance).log(), arb(0)
            means = (design * as_matrix(beta)).entries()
            for y, mean, weight in zip(responses, means, weights, strict=True):
                total -= weight * (scale + (y - mean) * (y - mean) / variance) / 2
            return total

        # A repeated row counts as often in every product when it is scaled by that number's root.
        constants = {
            "N": self.sample.size,
            "X": [[root * x for x in row] for root, row in zip(roots, regressors, strict=True)],
            "y": [root * y for root, y in zip(roots, responses, strict=True)],
            "b": self.derivation.beta,
        }
        if self.derivation.flat:
            constants["v"] = self.derivation.flat[0]
        observations = {"x": list(map(quantity, regressors)), "y": list(map(arb, responses))}
        names = (r"\beta", r"\sigma^2")
        return Notation(log_likelihood, names, weights, observations, constants, origin=0)

    def probe(self, stream: Stream) -> Mapping[str, Any]:
        scale = max(abs(row[-1]) for row in self.rows) or Q(1)
        beta = self.probe_coefficients(stream, scale)
        return {"beta": beta, "sigma2": scale * scale * stream.uniform()}


MODEL = LinearRegression()
