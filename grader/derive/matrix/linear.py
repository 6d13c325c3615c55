"""Exact linear algebra, on the matrices that stand behind SymPy's field QQ."""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import TypeAlias

from flint import fmpq_mat
from sympy import Expr

from grader.derive.numbers import exact
from grader.formula.values import Q

Matrix = fmpq_mat
Vector: TypeAlias = tuple[Q, ...]

_SMALL = 10**6


def matrix(rows: Iterable[Iterable[Q | int]]) -> Matrix:
    return Matrix([list(row) for row in rows])


def column(values: Iterable[Q | int]) -> Matrix:
    entries = list(values)
    return Matrix(len(entries), 1, entries)


def diagonal(values: Sequence[Q | int]) -> Matrix:
    result = Matrix(len(values), len(values))
    for place, value in enumerate(values):
        result[place, place] = value
    return result


def identity(size: int) -> Matrix:
    return diagonal([1] * size)


def entries_of(source: Matrix) -> Vector:
    return tuple(source.entries())


def rows_of(source: Matrix) -> tuple[Vector, ...]:
    return tuple(map(tuple, source.tolist()))


def exact_vector(source: Matrix) -> tuple[Expr, ...]:
    return tuple(map(exact, source.entries()))


def exact_rows(source: Matrix) -> tuple[tuple[Expr, ...], ...]:
    return tuple(tuple(map(exact, row)) for row in source.tolist())


def diagonal_of(square: Matrix) -> Vector:
    return tuple(square[place, place] for place in range(square.nrows()))


def submatrix(source: Matrix, rows: Iterable[int], columns: Iterable[int]) -> Matrix:
    down, across = list(rows), list(columns)
    return Matrix(len(down), len(across), [source[i, j] for i in down for j in across])


def dot(left: Matrix, right: Matrix) -> Q:
    """The inner product of two columns."""
    return Q((left.transpose() * right)[0, 0])


def trace(square: Matrix) -> Q:
    return sum(diagonal_of(square), Q(0))


def gram(rows: Sequence[Sequence[Q]], weights: Sequence[Q | int] | None = None) -> Matrix:
    """The sum of each row's outer product with itself, times its weight."""
    plain = matrix(rows)
    if weights is None:
        return plain.transpose() * plain
    weighted = ([entry * by for entry in row] for row, by in zip(rows, weights, strict=True))
    return plain.transpose() * matrix(weighted)


def is_symmetric(square: Matrix) -> bool:
    return bool(square == square.transpose())


def is_positive_definite(symmetric: Matrix) -> bool:
    """Sylvester's criterion."""
    sizes = range(1, symmetric.nrows() + 1)
    return all(submatrix(symmetric, range(size), range(size)).det() > 0 for size in sizes)


def _reduced(source: Matrix) -> tuple[Matrix, list[int]]:
    echelon, rank = source.rref()
    width = source.ncols()
    return echelon, [next(j for j in range(width) if echelon[i, j]) for i in range(rank)]


def independent_columns(source: Matrix) -> list[int]:
    """The columns that are not combinations of earlier ones."""
    return _reduced(source)[1]


def null_space(source: Matrix) -> list[Vector]:
    """A basis of the vectors that the matrix sends to zero, in whole numbers if small."""
    echelon, pivots = _reduced(source)
    basis = []
    for free in sorted(set(range(source.ncols())) - set(pivots)):
        vector = [Q(place == free) for place in range(source.ncols())]
        for row, pivot in enumerate(pivots):
            vector[pivot] = -echelon[row, free]
        whole = primitive(vector)
        largest = max(map(abs, whole))
        basis.append(whole if largest < _SMALL else tuple(entry / largest for entry in whole))
    return basis


def solve(left: Matrix, right: Matrix) -> Matrix | None:
    """A solution of `left * x = right` with 0 for each free unknown. None if there is none."""
    unknowns = left.ncols()
    joined = matrix([*a, *b] for a, b in zip(left.tolist(), right.tolist(), strict=True))
    echelon, pivots = _reduced(joined)
    if pivots and pivots[-1] >= unknowns:
        return None
    solution = Matrix(unknowns, right.ncols())
    for row, pivot in enumerate(pivots):
        for place in range(right.ncols()):
            solution[pivot, place] = echelon[row, unknowns + place]
    return solution


def solve_normal(gram: Matrix, cross: Matrix) -> Matrix:
    """Least squares, with 0 for each regressor that earlier ones account for."""
    solution = solve(gram, cross)
    assert solution is not None, "normal equations are always consistent"
    return solution


def primitive(vector: Sequence[Q]) -> Vector:
    """The same direction in whole numbers with no common factor."""
    whole = [int(entry) for entry in column(vector).numer_denom()[0].entries()]
    common = gcd(*whole) or 1
    return tuple(Q(entry // common) for entry in whole)
