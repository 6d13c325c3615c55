import math

import numpy as np
import pytest
from scipy import stats
from sympy import Rational, log, sqrt

from tests.models.matrix.posing import CATEGORICAL, case, pose, rational


def test_the_textbook_die():
    solution = case("categories").solution
    assert solution.estimate == {"mu": tuple(Rational(n, 8) for n in (2, 2, 1, 3))}
    assert not solution.on_boundary


def test_values_one_hot_rows_and_counts_agree():
    problems = [
        pose(CATEGORICAL, [2, 3, 2], K=3),
        case("one-hot"),
        pose(CATEGORICAL, [3, 1, 2], (1, 0, 2), K=3),
    ]
    for problem in problems:
        assert problem.solution.estimate == {"mu": (0, Rational(2, 3), Rational(1, 3))}
        assert problem.solution.on_boundary and problem.degenerate
        assert "unseen" in [step.id for step in problem.steps]
        assert problem.verify() == []


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (["1/4", "1/8", "1/4", "3/8"], None),
        (["0.33", "0.33", "0.33", "0"], None),
        (["0.167", "0.167", "0.333", "0.334"], None),
        (["0.142", "0.285", "0.285", "0.285"], None),
        (["1/4", "1/4", "1/8", "1/4"], "not-summing-to-1"),
        (["1/3", "1/3", "1/3", "1/99"], "not-summing-to-1"),
        (["0.251", "0.251", "0.251", "0.257"], "not-summing-to-1"),
        (["0", "0", "0", "0"], "not-summing-to-1"),
        (["-0.1", "0.5", "0.3", "0.3"], "outside-parameter-space"),
        (["1e400", "0", "0", "0"], "outside-parameter-space"),
    ],
)
def test_violations_allow_for_rounded_decimals(value, code):
    violation = case("categories").violation("mu", rational(value))
    assert (violation and violation.code) == code


def test_the_ratio_is_scipys_and_a_rounded_sum_cannot_beat_the_maximum():
    problem, counts, guess = case("categories"), [2, 2, 1, 3], [0.1, 0.2, 0.3, 0.4]
    top, there = (stats.multinomial.logpmf(counts, 8, p) for p in (np.divide(counts, 8), guess))
    assert problem.log_ratio("mu", rational(guess)) == pytest.approx(top - there)
    assert 0 < problem.log_ratio("mu", rational([0.26, 0.26, 0.13, 0.38])) < 0.01
    assert problem.log_ratio("mu", rational([0, 0.5, 0.25, 0.25])) == math.inf
    assert case("one-hot").log_ratio("mu", rational([0, 0.5, 0.5])) < 1


def test_standard_errors_take_the_constraint_into_account():
    problem = case("categories")
    mu, estimate = problem.parameters[0].symbols, problem.solution.estimate
    assert problem.standard_error(mu[3], estimate) == sqrt(Rational(3 * 5, 8**3))
    assert problem.standard_error(log(mu[0] / mu[3]), estimate) == sqrt(Rational(5, 6))
    assert problem.standard_error(sum(mu), estimate) is None


def test_the_usual_mistakes_on_this_data():
    found = {each.code: each.value for each in case("categories").mistakes if each.target == "mu"}
    assert found["counts-not-proportions"] == (2, 2, 1, 3)
    assert found["add-one-smoothing"] == tuple(Rational(n, 12) for n in (3, 3, 2, 4))
    assert found["uniform-guess"] == (Rational(1, 4),) * 4
    assert found["dropped-category"] == tuple(Rational(n, 5) for n in (2, 2, 1, 0))
