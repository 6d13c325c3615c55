"""What the two regressions share: rows that end in the response, and coefficients."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sympy import Expr

from grader.derive.matrix.flats import FlatSolution
from grader.derive.matrix.linear import Vector
from grader.derive.numbers import to_float
from grader.derive.sample import Sample
from grader.derive.solution import Estimate, Outcome, Solution
from grader.derive.stream import Stream
from grader.formula.printing import name_latex
from grader.formula.values import Q
from grader.models import rows as inputs
from grader.models.base import Floats, Model
from grader.models.vectors import VectorProblem, vector_parameter
from grader.text import Tex

_MOST_TERMS_WRITTEN = 4


def linear_predictor(beta: Sequence[Q], x: Sequence[Q]) -> Q:
    return sum((b * entry for b, entry in zip(beta[1:], x, strict=True)), beta[0])


def solution_on(estimate: Estimate, flat: Sequence[Vector], exact: bool = True) -> Solution:
    """The estimate, which collinear regressors leave free to move along `flat`."""
    if flat:
        return FlatSolution.of(estimate, "beta", flat, exact)
    return Solution(Outcome.UNIQUE, estimate, exact)


class RegressionProblem(VectorProblem):
    def __init__(
        self, model: Model, known: Mapping[str, Any], sample: Sample, rows: Sequence[Vector]
    ) -> None:
        self.model, self.known, self.sample, self.rows = model, known, sample, rows
        # The intercept's 1 takes the place of the response in a row's length.
        self.width = len(rows[0])
        self.beta = vector_parameter("beta", self.width, origin=0)

    @property
    def predictor(self) -> Tex:
        """The linear predictor of one observation, written out."""
        last = self.width - 1
        terms = [f"{name_latex(f'beta{j}')} {name_latex(f'x{j}')}" for j in range(1, last + 1)]
        if last == 1:
            terms = [r"\beta_1 x"]
        elif last > _MOST_TERMS_WRITTEN:
            terms = [terms[0], r"\dots", terms[-1]]
        return Tex(" + ".join((r"\beta_0", *terms)))

    @property
    def columns(self) -> Tex:
        """What a row holds."""
        last = self.width - 1
        names = ["x"] if last == 1 else [name_latex(f"x{j}") for j in range(1, last + 1)]
        if last > _MOST_TERMS_WRITTEN:
            names = [names[0], r"\dots", names[-1]]
        return Tex(f"({', '.join((*names, 'y'))})")

    def line(self, point: Mapping[str, float]) -> tuple[Floats, Floats] | None:
        """The linear predictor across the data, when there is one regressor."""
        if self.width != 2:
            return None
        regressors = [row[0] for row in self.rows]
        across = np.linspace(to_float(min(regressors)), to_float(max(regressors)), 120)
        intercept, slope = self.gathered(self.beta, point)
        return across, intercept + slope * across

    def observed(self) -> tuple[list[Vector], list[Q], Sequence[int]]:
        """The regressors with a 1 put first, the responses, and how often each row occurs."""
        rows, weights = inputs.occurring(self.rows, self.sample)
        return [(Q(1), *row[:-1]) for row in rows], [row[-1] for row in rows], weights

    def probe_coefficients(self, stream: Stream, scale: Q) -> tuple[Q, ...]:
        """Each term of the linear predictor stays below the scale."""
        sizes = (max(map(abs, each)) or 1 for each in zip(*self.observed()[0], strict=True))
        return tuple(scale * (2 * stream.uniform() - 1) / size for size in sizes)

    def slopes(self, gradient: Mapping[Any, Expr]) -> list[tuple[int, Expr]]:
        """The entries of a gradient that belong to coefficients, by place."""
        return [(j, gradient[each]) for j, each in enumerate(self.beta.symbols) if each in gradient]
