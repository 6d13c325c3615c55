"""The multivariate normal distribution. Either its mean or its covariance may be known."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
import sympy
from flint import arb
from sympy import Add, Expr, Symbol

from grader.derive import sampling
from grader.derive.matrix import linear
from grader.derive.matrix import normal_forms as forms
from grader.derive.matrix.draws import normal_rows
from grader.derive.matrix.linear import Matrix, Vector, column, exact_rows, exact_vector, matrix
from grader.derive.matrix.precision import Precision
from grader.derive.matrix.scope import Notation, as_matrix, quantity
from grader.derive.matrix.slips import covariance_slips, mean_slips, normal_formula_slips
from grader.derive.numbers import close_rational, exact
from grader.derive.sample import Sample
from grader.derive.solution import Estimate, Mistake, Outcome, Solution
from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.ranges import Variable
from grader.formula.symbolic import from_sympy
from grader.formula.values import Q, Value, flatten, map_entries, reshape
from grader.models import rows as inputs
from grader.models.base import Floats, Model, Parameter, Population, Statistic, Violation
from grader.models.vectors import (
    VectorProblem,
    average,
    floats,
    size_statistic,
    statistic,
    vector_parameter,
)
from grader.text import Message, Tex, Text

MOST_DIMENSIONS = 50
# The 95% point of the chi-squared distribution with two degrees of freedom is -2 log(0.05).
_ELLIPSE_RADIUS = np.sqrt(-2 * np.log(0.05))


class MultivariateNormal(Model):
    name = "multivariate-normal"
    title = Message("multivariate.title")
    parameter_names = ("mu", "Sigma")
    example = {"data": "[[1, 2], [3, 3], [5, 7], [2, 1], [4, 2]]"}  # noqa: RUF012

    def pose(self, known: Mapping[str, Any], sample: Sample) -> "MultivariateProblem":
        inputs.check_keys(self, known)
        rows = inputs.rows_in(sample, MOST_DIMENSIONS)
        return MultivariateProblem(self, _checked(known, len(rows[0])), sample, rows)

    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        inputs.check_keys(self, known, population.truth)
        truth = population.truth
        width = inputs.length_of({**truth, **known}, MOST_DIMENSIONS) or 2
        known = _checked(known, width)
        if "mu" in known or "mu" in truth:
            mean = known.get("mu") or inputs.spread(truth["mu"], width, ("draw", "mu"))
        else:
            mean = tuple(Q(stream.integer(2, 6)) for _ in range(width))
        covariance = (
            matrix(known["Sigma"]) if "Sigma" in known else _covariance(truth, width, stream)
        )
        count = population.size or stream.integer(width + 2, width + 3)
        decimals = sampling.places_for_variance(
            min(linear.diagonal_of(covariance)), population.decimals
        )
        return Sample(normal_rows(mean, covariance, count, decimals, stream))


def _checked(known: Mapping[str, Any], width: int) -> dict[str, Any]:
    shapes = {"mu": (width,), "Sigma": (width, width)}
    checked = {name: inputs.shaped(known[name], shapes[name], ("known", name)) for name in known}
    if "Sigma" in checked and (violation := _not_a_covariance(checked["Sigma"])):
        raise AuthorError(violation.feedback, ("known", "Sigma"))
    return checked


def _not_a_covariance(rows: Sequence[Vector]) -> Violation | None:
    square = matrix(rows)
    if not linear.is_symmetric(square):
        return Violation("not-symmetric", Message("multivariate.not-symmetric"))
    if min(linear.diagonal_of(square)) <= 0:
        return Violation("outside-parameter-space", Message("multivariate.diagonal"))
    if not linear.is_positive_definite(square):
        return Violation("outside-parameter-space", Message("multivariate.not-positive-definite"))
    return None


def _covariance(truth: Mapping[str, Any], width: int, stream: Stream) -> Matrix:
    """Entries drawn one by one need not make a covariance, so their correlations are weakened."""
    places = range(width)
    if "Sigma" not in truth:
        rows = [
            [stream.integer(4, 7) if i == j else stream.integer(-3, 3) for j in places]
            for i in places
        ]
    elif isinstance(truth["Sigma"], tuple):
        rows = inputs.shaped(truth["Sigma"], (width, width), ("draw", "Sigma"))
    else:
        rows = [[truth["Sigma"] * (i == j) for j in places] for i in places]
    square = matrix([rows[min(i, j)][max(i, j)] for j in places] for i in places)
    variances = linear.diagonal_of(square)
    if min(variances) <= 0:
        raise AuthorError(Message("multivariate.diagonal"), ("draw", "Sigma"))
    while not linear.is_positive_definite(square):
        square = (square + linear.diagonal(variances)) / 2
    return square


@cache
def _covariance_parameter(width: int) -> Parameter:
    pairs = product(range(1, width + 1), repeat=2)
    symbols = tuple(Symbol(f"Sigma{min(pair)}{max(pair)}", real=True) for pair in pairs)
    return Parameter("Sigma", r"\Sigma", (width, width), symbols)


class MultivariateProblem(VectorProblem):
    def __init__(
        self, model: Model, known: Mapping[str, Any], sample: Sample, rows: Sequence[Vector]
    ) -> None:
        self.model, self.known, self.sample, self._rows = model, known, sample, rows
        self._width, self._size = len(rows[0]), sample.size
        self._pairs = forms.upper_triangle(self._width)
        self._mu = vector_parameter("mu", self._width)
        self._sigma = _covariance_parameter(self._width)
        self.parameters = tuple(each for each in (self._mu, self._sigma) if each.name not in known)

    @cached_property
    def description(self) -> Text:
        return self.with_known(Message("multivariate.description", width=self._width))

    @cached_property
    def derivation(self) -> Precision:
        mean = column(self.known["mu"]) if "mu" in self.known else None
        covariance = matrix(self.known["Sigma"]) if "Sigma" in self.known else None
        return Precision(inputs.moments_of(self._rows, self.sample), mean, covariance)

    @cached_property
    def solution(self) -> Solution:
        fit = self.derivation
        if fit.flat is not None:
            return Solution(Outcome.NONE, {})
        best = {"mu": exact_vector(fit.average), "Sigma": exact_rows(fit.scatter / self._size)}
        return Solution(Outcome.UNIQUE, {each.name: best[each.name] for each in self.parameters})

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        slips = {"mu": mean_slips, "Sigma": covariance_slips}
        found = [slip for each in self.parameters for slip in slips[each.name](self.derivation)]
        return (*found, *normal_formula_slips(self.derivation, *self._filled({})))

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """Off the diagonal, a range in which every matrix is positive definite."""
        found = [Variable(symbol.name) for symbol in self._mu.symbols if "mu" not in self.known]
        if "Sigma" not in self.known:
            sigma = reshape(self._sigma.symbols, self._sigma.shape)
            found += [Variable(sigma[i][i].name, Q(0)) for i in range(self._width)]
            for i, j in self._pairs:
                if i < j:
                    bound = sympy.sqrt(sigma[i][i] * sigma[j][j]) / (self._width - 1)
                    found.append(Variable(sigma[i][j].name, from_sympy(-bound), from_sympy(bound)))
        return tuple(found)

    def _filled(self, point: Estimate) -> tuple[Any, Any]:
        """The mean and the covariance: known, or from the point, or else in symbols."""
        values = {each.name: reshape(each.symbols, each.shape) for each in self.parameters}
        values |= {**point, **{name: map_entries(exact, self.known[name]) for name in self.known}}
        return values["mu"], values["Sigma"]

    @cached_property
    def log_likelihood(self) -> Expr:
        return self.log_likelihood_at({})

    def log_likelihood_at(self, point: Estimate) -> Expr:
        constant, exponents = forms.height_terms(self.derivation, *self._filled(point))
        return self._size * constant + exponents

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        fit, size = self.derivation, size_statistic(self._size)
        totals, averages, scatter = [], [], []
        for j, value in enumerate(linear.entries_of(fit.total), 1):
            total = statistic(f"T{j}", Message("multivariate.total", column=j), value)
            totals.append(total)
            averages.append(
                average(f"xbar{j}", Message("multivariate.average", column=j), total, size)
            )
        centre = r"\mu" if "mu" in self.known else r"\bar{x}"
        for i, j in self._pairs if "Sigma" not in self.known else ():
            factors = (f"(x_{{i,{k + 1}}} - {centre}_{{{k + 1}}})" for k in (i, j))
            meaning, low = Tex(r"\sum_i " + " ".join(factors)), 0 if i == j else None
            scatter.append(statistic(f"S{i + 1}{j + 1}", meaning, fit.scatter[i, j], low))
        return (size, *totals, *averages, *scatter)

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        named, places = (
            {each.symbol.name: each.symbol for each in self.statistics},
            range(self._width),
        )
        found: dict[str, Value] = {}
        if "mu" not in self.known:
            found["mu"] = tuple(named[f"xbar{j + 1}"] for j in places)
        if "Sigma" not in self.known:
            scatter = [named[each.name.replace("Sigma", "S")] for each in self._sigma.symbols]
            found["Sigma"] = reshape([each / named["N"] for each in scatter], self._sigma.shape)
        return found

    @cached_property
    def _places(self) -> dict[Symbol, forms.Place]:
        """Where each distinct coordinate stands in its vector or matrix."""
        places: dict[Symbol, forms.Place] = {}
        if "mu" not in self.known:
            places |= {symbol: (i,) for i, symbol in enumerate(self._mu.symbols)}
        if "Sigma" not in self.known:
            places |= {self._sigma.symbols[i * self._width + j]: (i, j) for i, j in self._pairs}
        return places

    @cached_property
    def information(self) -> tuple[tuple[Expr, ...], ...]:
        return forms.information(self._size, self._filled({})[1], list(self._places.values()))

    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr:
        covariance, places = self._filled(estimate)[1], self._places
        terms = (
            gradient[a] * gradient[b] * forms.paired(covariance, places[a], places[b])
            for a, b in product(gradient, repeat=2)
        )
        return Add(*terms) / self._size

    def given(self, fixed: Estimate) -> Estimate | None:
        rest = [each.name for each in self.parameters if each.name not in fixed]
        mean = fixed.get("mu") or exact_vector(self.derivation.centre)
        covariance = map_entries(
            lambda entry: entry / self._size, forms.scatter_about(self.derivation, mean)
        )
        if "Sigma" in rest and _not_a_covariance(map_entries(close_rational, covariance)):
            return None
        return {name: mean if name == "mu" else covariance for name in rest}

    def shortcuts(self, fixed: Estimate) -> Iterator[Estimate]:
        if "mu" in fixed and "Sigma" not in self.known:
            mean, moments = flatten(fixed["mu"]), exact_rows(self.derivation.products / self._size)
            pairs = zip(flatten(moments), product(mean, repeat=2), strict=True)
            yield {"Sigma": reshape([each - a * b for each, (a, b) in pairs], self._sigma.shape)}

    def violation(self, name: str, value: Any) -> Violation | None:
        return _not_a_covariance(value) if name == "Sigma" else None

    @cached_property
    def _in_floats(self) -> tuple[Floats, Floats]:
        fit = self.derivation
        return floats(fit.average)[:, 0], floats(fit.scatter_about(fit.average))

    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        centre, scatter = self._in_floats
        offset, sigma = self.gathered(self._mu, point) - centre, self.gathered(self._sigma, point)
        with np.errstate(all="ignore"):
            finite = np.isfinite(sigma).all(axis=(-1, -2), keepdims=True)
            spreads, axes = np.linalg.eigh(np.where(finite, sigma, 0))
            along = np.einsum("...i,...ik->...k", offset, axes)
            squares = np.einsum("...ik,...ik->...k", axes, scatter @ axes) + self._size * along**2
            height = -(self._size * np.log(2 * np.pi * spreads) + squares / spreads).sum(-1) / 2
        heights: Floats = np.where(np.isnan(height), -np.inf, height)
        return heights

    def outline(self, point: Mapping[str, float]) -> tuple[Floats, Floats] | None:
        """The ellipse that holds 95% of the first and last columns' distribution."""
        ends = [0, self._width - 1]
        mean, sigma = self.gathered(self._mu, point), self.gathered(self._sigma, point)
        spreads, axes = np.linalg.eigh(sigma[np.ix_(ends, ends)])
        if self._width == 1 or not spreads.min() > 0:
            return None
        turn = np.linspace(0, 2 * np.pi, 120)
        across, up = (axes * np.sqrt(spreads)) @ [np.cos(turn), np.sin(turn)] * _ELLIPSE_RADIUS
        return across + mean[0], up + mean[-1]

    def notation(self) -> Notation:
        rows, weights = inputs.occurring(self._rows, self.sample)
        points = list(map(quantity, rows))

        def log_likelihood(mean: Any, covariance: Any) -> arb:
            precision = as_matrix(covariance).inv()
            scale = self._width * (2 * arb.pi()).log() + as_matrix(covariance).det().log()
            total = arb(0)
            for x, weight in zip(points, weights, strict=True):
                offset = as_matrix(x - mean)
                total -= weight * (scale + (offset.transpose() * precision * offset)[0, 0]) / 2
            return total

        constants = {"N": self._size, "M": self._width, "I": linear.identity(self._width)}
        if self.derivation.flat is not None:
            constants["v"] = self.derivation.flat
        names = (r"\mu", r"\Sigma")
        return Notation(
            log_likelihood,
            names,
            weights,
            {"x": points},
            constants,
            inverses={r"\Lambda": r"\Sigma"},
        )

    def probe(self, stream: Stream) -> Mapping[str, Any]:
        places = range(self._width)
        scales = [max(abs(row[j]) for row in self._rows) or 1 for j in places]
        factor = matrix([scale * (stream.uniform() - Q(1, 2)) for _ in places] for scale in scales)
        sigma = factor * factor.transpose() + linear.diagonal([each * each for each in scales])
        return {
            "mu": tuple(each * stream.uniform() for each in scales),
            "Sigma": linear.rows_of(sigma),
        }


MODEL = MultivariateNormal()
