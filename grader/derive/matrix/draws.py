"""Random normal vectors, drawn without floats."""

from collections.abc import Callable, Sequence
from functools import partial

from flint import arb

from grader.derive import sampling
from grader.derive.matrix.linear import Matrix, Vector
from grader.derive.stream import Stream
from grader.formula.values import Q


def normal_rows(
    mean: Vector, covariance: Matrix, count: int, decimals: int, stream: Stream
) -> tuple[Vector, ...]:
    """By the covariance's factors L D Lᵀ, which are rational where Cholesky's are not."""
    size = len(mean)
    lower = [[Q(0)] * size for _ in range(size)]
    spreads: list[Q] = []
    for j in range(size):
        for i in range(j, size):
            rest = covariance[i, j] - sum(lower[i][k] * lower[j][k] * spreads[k] for k in range(j))
            if i == j:
                spreads.append(rest)
            lower[i][j] = rest / spreads[j]

    def entry(i: int, noises: Sequence[Callable[[], arb]]) -> arb:
        terms = (lower[i][k] * arb(spreads[k]).sqrt() * noises[k]() for k in range(i + 1))
        return sum(terms, arb(mean[i]))

    rows = []
    for _ in range(count):
        noises = [sampling.normal(stream) for _ in range(size)]
        rows.append(
            tuple(sampling.rounded(partial(entry, i, noises), decimals) for i in range(size))
        )
    return tuple(rows)
