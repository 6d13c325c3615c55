from itertools import product

import numpy as np
import pytest
from scipy import stats
from sympy import Matrix, Rational, sqrt

from grader.derive.solution import Outcome
from grader.errors import AuthorError
from grader.formula.values import map_entries
from tests.models.matrix.posing import NORMAL, POINTS, case, numbers, pose, published, rational

MEAN, COVARIANCE = [1.5, -0.5, 2], [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 2]]
ROWS = np.random.default_rng(1).integers(-50, 50, (9, 3)) / 10


def exactly(value):
    return map_entries(lambda q: Rational(int(q.p), int(q.q)), rational(value))


@pytest.mark.parametrize("known", [{}, {"mu": MEAN}, {"Sigma": COVARIANCE}])
def test_scipy_fits_the_same(known):
    estimate = pose(NORMAL, ROWS, **known).solution.estimate
    fitted = stats.multivariate_normal.fit(ROWS, known.get("mu"), known.get("Sigma"))
    assert set(estimate) == {"mu", "Sigma"} - set(known)
    for name, value in estimate.items():
        assert numbers(value) == pytest.approx(fitted[name == "Sigma"])


def test_every_form_of_the_log_likelihood_is_scipys():
    problem = pose(NORMAL, ROWS)
    expected = stats.multivariate_normal.logpdf(ROWS, MEAN, COVARIANCE).sum()
    point = {"mu": exactly(MEAN), "Sigma": exactly(COVARIANCE)}
    values = problem.coordinates(point)
    assert float(problem.log_likelihood_at(point)) == pytest.approx(expected)
    assert float(problem.log_likelihood.xreplace(values)) == pytest.approx(expected)
    grid = {symbol.name: np.array(float(value)) for symbol, value in values.items()}
    heights = problem.log_likelihood_grid(grid | {"Sigma12": np.array([1, 9])})
    assert heights == pytest.approx([expected, -np.inf])


def test_iris_setosa():
    problem = pose(NORMAL, published("iris_setosa.csv"))
    estimate = problem.solution.estimate
    assert estimate["mu"] == exactly(["5.006", "3.428", "1.462", "0.246"])
    assert estimate["Sigma"][0][0] == Rational(30441, 250000)
    unbiased = next(
        each
        for each in problem.mistakes
        if (each.code, each.target) == ("divided-by-n-minus-1", "Sigma")
    )
    assert round(float(unbiased.value[0][0]), 8) == 0.12424898
    assert problem.verify() == []


@pytest.mark.parametrize(
    ("rows", "known", "outcome"),
    [
        ([[1, 2], [3, 5]], {}, Outcome.NONE),
        ([[1, 7], [2, 7], [5, 7]], {}, Outcome.NONE),
        ([[1, 2], [2, 4], [3, "6.000000000000000000000001"]], {}, Outcome.UNIQUE),
        ([[1, 2], [3, 5]], {"mu": [0, 0]}, Outcome.UNIQUE),
        ([[1, 2], [3, 6]], {"mu": [0, 0]}, Outcome.NONE),
        ([[1, 2]], {"Sigma": [[1, 0], [0, 1]]}, Outcome.UNIQUE),
    ],
)
def test_a_singular_scatter_is_decided_exactly(rows, known, outcome):
    problem = pose(NORMAL, rows, **known)
    assert problem.solution.outcome is outcome
    assert problem.verify() == []


def test_counts_are_repeated_rows():
    counted = pose(NORMAL, POINTS, (2, 0, 1, 3, 1))
    listed = pose(NORMAL, np.repeat(POINTS, (2, 0, 1, 3, 1), axis=0))
    assert counted.solution == listed.solution
    assert counted.verify() == []


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ([[2, 1], [1, 2]], None),
        ([[2, 1], [0, 2]], "not-symmetric"),
        ([[1, 2], [2, 4]], "outside-parameter-space"),
        ([[-1, 0], [0, -1]], "outside-parameter-space"),
    ],
)
def test_violations(value, code):
    violation = case("normal").violation("Sigma", rational(value))
    assert (violation and violation.code) == code


def test_a_wrong_mean_carries_into_the_covariance():
    problem = case("normal")
    assert problem.given({"mu": exactly([1, 2])}) == case("known-mean").solution.estimate
    assert problem.given({"Sigma": exactly([[1, 0], [0, 1]])}) == {"mu": exactly(["17/5", "17/5"])}
    assert case("singular").given({"mu": exactly([0, 0])}) is None


def test_the_information_is_the_curvature_at_the_maximum_and_gives_the_errors():
    problem = case("normal")
    estimate = problem.solution.estimate
    values = problem.coordinates(estimate)
    information = Matrix(problem.information).xreplace(values)
    for (i, a), (j, b) in product(enumerate(values), repeat=2):
        assert information[i, j] == -problem.log_likelihood.diff(a).diff(b).xreplace(values)
    for i, symbol in enumerate(values):
        assert problem.standard_error(symbol, estimate) == sqrt(information.inv()[i, i])


def test_a_large_covariance_has_values_but_no_formula():
    problem = pose(NORMAL, np.random.default_rng(2).integers(0, 9, (12, 6)))
    assert problem.log_likelihood_at(problem.solution.estimate) < 0
    with pytest.raises(AuthorError, match="formula-too-large"):
        _ = problem.log_likelihood


def test_the_usual_mistakes_are_numpys():
    found = {e.code: numbers(e.value) for e in pose(NORMAL, ROWS).mistakes if e.target == "Sigma"}
    key = np.cov(ROWS.T, bias=True)
    assert found["divided-by-n-minus-1"] == pytest.approx(np.cov(ROWS.T))
    assert found["no-division"] == pytest.approx(9 * key)
    assert found["no-centring"] == pytest.approx(ROWS.T @ ROWS / 9)
    assert found["diagonal-only"] == pytest.approx(np.diag(np.diag(key)))
    assert found["precision-for-covariance"] == pytest.approx(np.linalg.inv(key))
    assert found["correlation-for-covariance"] == pytest.approx(np.corrcoef(ROWS.T))


def test_the_ellipse_holds_95_percent():
    point = {"mu1": 1.0, "mu2": -2.0, "Sigma11": 4.0, "Sigma12": 1.0, "Sigma22": 2.0}
    offsets = np.transpose(case("normal").outline(point)) - [1, -2]
    distances = (offsets @ np.linalg.inv([[4, 1], [1, 2]]) * offsets).sum(axis=1)
    assert distances == pytest.approx(stats.chi2.ppf(0.95, 2))


def test_fewer_rows_than_columns_verifies_however_long_the_direction():
    problem = pose(NORMAL, np.random.default_rng(4).integers(-(10**8), 10**8, (16, 20)) / 10**4)
    assert problem.solution.outcome is Outcome.NONE
    assert problem.verify() == []
