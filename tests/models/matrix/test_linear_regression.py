import numpy as np
import pytest
from scipy import stats
from sympy import Matrix, Rational, sqrt

from grader.derive.solution import Outcome
from grader.formula.symbolic import decimal
from tests.models.matrix.posing import LINEAR, POINTS, case, numbers, pose, published

ROWS = np.random.default_rng(1).integers(-50, 50, (9, 4)) / 10
DESIGN = np.column_stack([np.ones(9), ROWS[:, :-1]])


def test_numpy_fits_the_same():
    estimate = pose(LINEAR, ROWS).solution.estimate
    beta, (rss,), *_ = np.linalg.lstsq(DESIGN, ROWS[:, -1])
    assert numbers(estimate["beta"]) == pytest.approx(beta)
    assert float(estimate["sigma2"]) == pytest.approx(rss / 9)
    assert pose(LINEAR, ROWS, sigma2=7).solution.estimate == {"beta": estimate["beta"]}


def test_known_coefficients_give_the_residuals():
    assert case("known-line").solution.estimate == {"sigma2": Rational(0 + 1 + 1 + 4 + 9, 5)}
    assert case("line").given({"beta": (Rational(1), Rational(1))}) == {"sigma2": 3}


def test_every_form_of_the_log_likelihood_is_scipys():
    problem, beta = pose(LINEAR, ROWS), tuple(map(Rational, (1, -2, 0, 3)))
    expected = stats.norm.logpdf(ROWS[:, -1], DESIGN @ numbers(beta), 3).sum()
    point = {"beta": beta, "sigma2": Rational(9)}
    assert float(problem.log_likelihood_at(point)) == pytest.approx(expected)
    grid = {s.name: np.array(float(value)) for s, value in problem.coordinates(point).items()}
    heights = problem.log_likelihood_grid(grid | {"sigma2": np.array([9, 0, -1])})
    assert heights == pytest.approx([expected, -np.inf, -np.inf])


def test_longley_to_all_fifteen_digits():
    problem = pose(LINEAR, published("longley.csv"))
    beta = [decimal(entry) for entry in problem.solution.estimate["beta"]]
    assert (beta[0], beta[1], beta[6]) == (
        "-3482258.63459582",
        "15.0618722713733",
        "1829.15146461355",
    )
    assert problem.verify() == []


@pytest.mark.parametrize(
    ("rows", "known", "outcome"),
    [
        ([[1, 3], [2, 5], [4, 9]], {}, Outcome.NONE),
        ([[1, 3], [2, 5], [4, 9]], {"sigma2": 1}, Outcome.UNIQUE),
        ([[1, 3], [2, 5], [4, 9]], {"beta": [1, 2]}, Outcome.NONE),
        ([[1, 3], [2, 5], [4, 9]], {"beta": [0, 2]}, Outcome.UNIQUE),
        ([[1, 2, 3]], {}, Outcome.NONE),
        ([[1, 2, 3]], {"sigma2": 1}, Outcome.NOT_UNIQUE),
        ([[2, 3], [2, 5]], {}, Outcome.NOT_UNIQUE),
        ([[0, 3], [0, 5]], {}, Outcome.NOT_UNIQUE),
        ([[2, 3], [2, 5]], {"beta": [0, 1]}, Outcome.UNIQUE),
    ],
)
def test_perfect_fits_and_collinearity(rows, known, outcome):
    problem = pose(LINEAR, rows, **known)
    assert problem.solution.outcome is outcome
    assert problem.verify() == []
    assert {mistake.step for mistake in problem.mistakes} <= {step.id for step in problem.steps}


def test_counts_are_repeated_rows():
    counted = pose(LINEAR, POINTS, (2, 0, 1, 3, 1))
    assert counted.solution == pose(LINEAR, np.repeat(POINTS, (2, 0, 1, 3, 1), axis=0)).solution
    assert counted.verify() == []


def test_standard_errors_are_scipys_but_for_the_divisor():
    problem, fit = case("line"), stats.linregress(*np.transpose(POINTS))
    estimate = problem.solution.estimate
    values = problem.coordinates(estimate)
    errors = [problem.standard_error(symbol, estimate) for symbol in values]
    scaled = numbers(tuple(errors[:2])) * np.sqrt(5 / 3)
    assert scaled == pytest.approx([fit.intercept_stderr, fit.stderr])
    inverse = Matrix(problem.information).xreplace(values).inv()
    assert errors == [sqrt(inverse[i, i]) for i in range(3)]


def test_the_usual_mistakes_on_this_data():
    x, y = np.transpose(POINTS)
    problem = case("line")
    found = {e.code: numbers(e.value) for e in problem.mistakes if e.target in ("beta", "sigma2")}
    assert found["no-intercept"] == pytest.approx([0, x @ y / (x @ x)])
    assert found["x-and-y-swapped"] == pytest.approx(np.polyfit(y, x, 1)[::-1])
    assert found["intercept-last"] == pytest.approx(np.polyfit(x, y, 1))
    assert found["regressors-ignored"] == pytest.approx(y.var())
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    assert found["divided-by-n-minus-p"] == pytest.approx(residuals @ residuals / 3)
