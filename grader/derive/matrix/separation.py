"""Whether a hyperplane parts the successes from the failures, decided exactly.

Each observation gives a vector z: its regressors, negated for a failure. The data is separated when
some direction has z·β ≥ 0 for every z and z·β > 0 for at least one, and completely so when z·β > 0
for all. By the theorems of Stiemke and Gordan each holds just when a linear system has no solution
without negative entries, and the simplex method then yields the direction.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.derive.matrix.linear import Vector, column, entries_of, matrix, primitive
from grader.derive.matrix.simplex import certificate
from grader.formula.values import Q


@dataclass(frozen=True)
class Separation:
    # The likelihood rises for ever along this direction, given in small whole numbers.
    direction: Vector
    # No observation lies on the hyperplane.
    complete: bool


def find_separation(signed_rows: Sequence[Vector]) -> Separation | None:
    rows = matrix(signed_rows)
    # Overlap means weights 1 + u, with u ≥ 0, under which the rows sum to zero.
    total = rows.transpose() * column([1] * len(signed_rows))
    weak = certificate(-rows, entries_of(total))
    if weak is None:
        return None
    # A point on every separating hyperplane means that zero is a convex combination of the rows.
    strict = certificate(
        matrix([*(-entry for entry in row), 1] for row in signed_rows), [Q(0)] * len(weak) + [Q(1)]
    )
    return Separation(primitive(weak if strict is None else strict[:-1]), strict is not None)
