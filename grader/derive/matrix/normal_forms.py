"""The multivariate normal's formulas in SymPy, for entries that may be symbols or irrational."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import sympy
from sympy import Add, Expr, Rational, S, log, pi

from grader.derive.matrix.linear import exact_rows, exact_vector, matrix
from grader.derive.matrix.precision import Precision
from grader.derive.numbers import close_rational, exact
from grader.errors import AuthorError
from grader.formula.values import flatten, map_entries
from grader.text import Message

# A determinant in symbols has a term for every permutation.
MOST_SYMBOLIC_DIMENSIONS = 4

# Where a coordinate stands: (i,) in the mean, or (i, j) in the covariance.
Place = tuple[int, ...]


def upper_triangle(width: int) -> list[tuple[int, int]]:
    return list(combinations_with_replacement(range(width), 2))


def _determinant_and_adjugate(rows: Any) -> tuple[Expr, Any]:
    if all(entry.is_Rational for entry in flatten(rows)):
        square = matrix(map_entries(close_rational, rows))
        return exact(square.det()), exact_rows(square.inv() * square.det())
    if len(rows) > MOST_SYMBOLIC_DIMENSIONS:
        raise AuthorError(Message("multivariate.formula-too-large", most=MOST_SYMBOLIC_DIMENSIONS))
    symbolic = sympy.Matrix(rows)
    return symbolic.det("laplace").expand(), symbolic.adjugate("laplace").expand().tolist()


def scatter_about(fit: Precision, mean: Sequence[Expr]) -> tuple[tuple[Expr, ...], ...]:
    totals, products = exact_vector(fit.total), exact_rows(fit.products)
    return tuple(
        tuple(
            products[i][j] - totals[i] * b - totals[j] * a + fit.size * a * b
            for j, b in enumerate(mean)
        )
        for i, a in enumerate(mean)
    )


def squares(fit: Precision, mean: Sequence[Expr], middle: Any) -> Expr:
    """The sum of the quadratic forms in the deviations from the mean."""
    scatter, pairs = scatter_about(fit, mean), upper_triangle(fit.width)
    return Add(*((1 + (i < j)) * middle[i][j] * scatter[i][j] for i, j in pairs))


def height_terms(fit: Precision, mean: Sequence[Expr], covariance: Any) -> tuple[Expr, Expr]:
    """The logarithm of one observation's normalising constant, and the sum of the exponents."""
    determinant, adjugate = _determinant_and_adjugate(covariance)
    constant = -(fit.width * log(2 * pi) + log(determinant)) / 2
    return constant, -squares(fit, mean, adjugate) / (2 * determinant)


def paired(square: Any, first: Place, second: Place) -> Expr:
    """Isserlis's pairings of two coordinates: none between a mean's and a covariance's."""
    if len(first) != len(second):
        return S.Zero
    if len(first) == 1:
        return square[first[0]][second[0]]
    (i, j), (k, m) = first, second
    return square[i][k] * square[j][m] + square[i][m] * square[j][k]


def information(
    size: int, covariance: Any, places: Sequence[Place]
) -> tuple[tuple[Expr, ...], ...]:
    determinant, adjugate = _determinant_and_adjugate(covariance)

    def entry(a: Place, b: Place) -> Expr:
        # An entry off the diagonal stands twice in the matrix.
        weight = Rational(size * len(set(a)) * len(set(b)), len(a) ** 2)
        return weight * paired(adjugate, a, b) / determinant ** len(a)

    return tuple(tuple(entry(a, b) for b in places) for a in places)
