"""Linear inequalities, decided exactly."""

from collections.abc import Sequence

from grader.derive.matrix.linear import Matrix, Vector, column, identity, matrix
from grader.formula.values import Q


def certificate(generators: Matrix, target: Sequence[Q]) -> Vector | None:
    """A y with row·y ≤ 0 for every row and target·y > 0, if there is one.

    By Farkas's lemma there is none just when the target is a combination of the rows with no
    negative weight. Phase one of the revised simplex method finds the one or the other, and its
    lexicographic ratio test cannot cycle.
    """
    size = len(target)
    whole = generators.numer_denom()[0]
    signs = [-1 if entry < 0 else 1 for entry in target]
    # Each row holds a basic variable's value, then that row of the basis's inverse.
    table = matrix(
        [abs(entry), *(sign * (i == j) for j, sign in enumerate(signs))]
        for i, entry in enumerate(target)
    )
    artificial = Matrix(1, size, [1] * size)
    while True:
        shortfall, *prices = (artificial * table).entries()
        if shortfall == 0:
            return None
        gains = (whole * column(prices).numer_denom()[0]).entries()
        entering = max(range(len(gains)), key=gains.__getitem__)
        if gains[entering] <= 0:
            return tuple(prices)
        rates = (table * column([0, *(Q(whole[entering, j]) for j in range(size))])).entries()
        leaving = _leaving(table, rates, signs)
        pivot = identity(size)
        for row, rate in enumerate(rates):
            pivot[row, leaving] = (1 if row == leaving else -rate) / rates[leaving]
        table = pivot * table
        artificial[0, leaving] = 0


def _leaving(table: Matrix, rates: Sequence[Q], signs: Sequence[int]) -> int:
    rows = [row for row, rate in enumerate(rates) if rate > 0]
    for place, sign in enumerate((1, *signs)):
        ratios = {row: sign * table[row, place] / rates[row] for row in rows}
        least = min(ratios.values())
        rows = [row for row in rows if ratios[row] == least]
        if len(rows) == 1:
            break
    return rows[0]
