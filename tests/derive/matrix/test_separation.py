import random

import numpy as np
import pytest
from scipy.optimize import linprog

from grader.derive.matrix.separation import find_separation
from grader.formula.values import Q


def signed(rows):
    return [tuple(Q(x) * (2 * row[-1] - 1) for x in (1, *row[:-1])) for row in rows]


def kind(vectors):
    found = find_separation(vectors)
    if found is None:
        return "overlap"
    margins = [sum(z * b for z, b in zip(row, found.direction, strict=True)) for row in vectors]
    assert min(margins) >= 0 and max(margins) > 0
    assert found.complete == (min(margins) > 0)
    return "complete" if found.complete else "quasi"


def scipy_kind(vectors):
    z = np.array(vectors, dtype=float)
    rows, size = z.shape
    if linprog(np.zeros(size), -z, -np.ones(rows), bounds=(None, None)).status == 0:
        return "complete"
    best = linprog(-z.sum(axis=0), -z, np.zeros(rows), bounds=(-1, 1))
    return "quasi" if best.fun < -1e-7 else "overlap"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(1, 0), (2, 0), (3, 1), (4, 1)], "complete"),
        ([(1, 0), (2, 0), (2, 1), (3, 1)], "quasi"),
        ([(1, 0), (2, 1), (3, 0), (4, 1)], "overlap"),
        ([(1,), (1,)], "complete"),
        ([(1,), (0,)], "overlap"),
        ([(0, 0, 0), (1, 1, 0), (0, 1, 1), (1, 0, 1)], "overlap"),
        ([(1, 2, 0), (2, 4, 1), (3, 6, 0)], "overlap"),
        ([(0, 0), (1 + Q(1, 10**40), 0), (1, 1), (2, 1)], "overlap"),
        ([(0, 0), (1 - Q(1, 10**40), 0), (1, 1), (2, 1)], "complete"),
    ],
)
def test_known_cases(rows, expected):
    assert kind(signed(rows)) == expected


def test_scipy_agrees_on_small_tied_designs():
    chance = random.Random(1)
    seen = set()
    for _ in range(150):
        width = chance.randint(1, 4)
        rows = [
            (*(chance.randint(-1, 1) for _ in range(width)), chance.randint(0, 1))
            for _ in range(chance.randint(2, 14))
        ]
        found = kind(signed(rows))
        assert found == scipy_kind(signed(rows)), rows
        seen.add(found)
    assert seen == {"overlap", "quasi", "complete"}
