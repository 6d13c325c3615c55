"""Problems from Python literals, and the cases that between them take every derivation."""

import csv
from pathlib import Path

import numpy as np
import pytest

from grader.derive.sample import Sample
from grader.formula.numerals import read_number
from grader.formula.values import map_entries
from grader.models.registry import builtin

CATEGORICAL, NORMAL = "categorical", "multivariate-normal"
LINEAR, LOGISTIC = "linear-regression", "logistic-regression"
PUBLISHED = Path(__file__).parents[4] / "shared" / "published"

POINTS = [[1, 2], [3, 3], [5, 7], [2, 1], [6, 4]]
CASES = {
    "categories": (CATEGORICAL, [1, 4, 1, 2, 4, 2, 3, 4], {"K": 4}),
    "one-hot": (CATEGORICAL, [[0, 1, 0], [0, 1, 0], [0, 0, 1]], {}),
    "many-categories": (CATEGORICAL, [*range(1, 13), 3], {"K": 13}),
    "normal": (NORMAL, POINTS, {}),
    "known-mean": (NORMAL, POINTS, {"mu": [1, 2]}),
    "known-covariance": (NORMAL, POINTS, {"Sigma": [[2, 1], [1, 3]]}),
    "singular": (NORMAL, [[1, 2], [2, 4], [4, 8]], {}),
    "one-dimension": (NORMAL, [1, 0, -3], {}),
    "line": (LINEAR, POINTS, {}),
    "known-line": (LINEAR, POINTS, {"beta": [1, 1]}),
    "known-variance": (LINEAR, POINTS, {"sigma2": 3}),
    "perfect": (LINEAR, [[1, 3], [2, 5], [4, 9]], {}),
    "collinear": (LINEAR, [[1, 2, 1], [2, 4, 5], [3, 6, 6], [4, 8, 6]], {}),
    "mean-only": (LINEAR, [1, 2, 4], {}),
    "newton": (LOGISTIC, [[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [7, 1]], {}),
    "table": (LOGISTIC, [[0, 0], [0, 0], [0, 1], [1, 1], [1, 1], [1, 1], [1, 0]], {}),
    "intercept-only": (LOGISTIC, [1, 0, 1], {}),
    "no-trend": (LOGISTIC, [[1, 0], [2, 1], [3, 0]], {}),
    "separated": (LOGISTIC, [[1, 0], [2, 0], [3, 1]], {}),
    "quasi-separated": (LOGISTIC, [[1, 0], [2, 0], [2, 1], [3, 1]], {}),
    "collinear-odds": (LOGISTIC, [[1, 2, 0], [2, 4, 1], [3, 6, 0], [5, 10, 1]], {}),
}


def rational(value):
    if isinstance(value, list | tuple | np.ndarray):
        return tuple(map(rational, value))
    return read_number(str(value))


def pose(model, data, counts=None, **known):
    known = {name: rational(value) for name, value in known.items()}
    return builtin(model).pose(known, Sample(rational(data), counts))


def case(name):
    model, data, known = CASES[name]
    return pose(model, data, **known)


def numbers(value):
    return np.array(map_entries(float, value))


def published(name):
    if not (PUBLISHED / name).exists():
        pytest.skip("the published data is not here")
    with (PUBLISHED / name).open(newline="") as file:
        return list(csv.reader(file))[1:]
