import numpy as np
import pytest
from scipy import optimize, special, stats
from sympy import Rational, log, sqrt

from grader.derive.solution import Outcome
from grader.derive.stream import Stream
from grader.models.base import Population
from grader.models.registry import builtin
from tests.models.matrix.posing import CASES, LOGISTIC, case, numbers, pose


def design_of(rows):
    rows = np.array(rows, dtype=float)
    return np.column_stack([np.ones(len(rows)), rows[:, :-1]]), rows[:, -1]


def scipy_fit(rows):
    design, y = design_of(rows)
    found = optimize.root(
        lambda b: design.T @ (y - special.expit(design @ b)), np.zeros(design.shape[1])
    )
    assert found.success
    return found.x


def grouped(*groups):
    """From regressors, then the numbers of successes and of failures."""
    rows = [[*x, y] for *x, _, _ in groups for y in (1, 0)]
    return pose(LOGISTIC, rows, tuple(count for *_, won, lost in groups for count in (won, lost)))


@pytest.mark.parametrize("seed", range(6))
def test_scipy_fits_the_same(seed):
    chance = np.random.default_rng(seed)
    x = chance.integers(-30, 30, (40, 1 + seed % 3)) / 10
    rows = np.column_stack([x, chance.random(40) < special.expit(x.sum(axis=1) / 2)])
    problem = pose(LOGISTIC, rows)
    assert not problem.solution.exact
    assert numbers(problem.solution.estimate["beta"]) == pytest.approx(scipy_fit(rows), abs=1e-7)
    assert problem.verify() == []


@pytest.mark.parametrize(
    ("groups", "beta"),
    [
        ([(2, 1)], (log(2),)),
        ([(0, 1, 2), (1, 3, 1)], (-log(2), log(6))),
        ([(1, 1, 1), (3, 4, 1)], (-log(2), log(2))),
        ([(0, 1, 1), (2, 3, 1)], (0, log(3) / 2)),
        ([(0, 1, 2), (1, 1, 1), (2, 2, 1)], (-log(2), log(2))),
        ([(1, 0, 1), (2, 1, 0), (3, 0, 1)], (-log(2), 0)),
        ([(0, 0, 1, 1), (1, 0, 2, 1), (0, 1, 3, 1), (1, 1, 6, 1)], (0, log(2), log(3))),
        (
            [(0, 10**12, 3), (1, 3, 10**12)],
            (log(Rational(10**12, 3)), 2 * log(Rational(3, 10**12))),
        ),
    ],
)
def test_closed_forms(groups, beta):
    problem = grouped(*groups)
    assert problem.solution.exact
    found = problem.solution.estimate["beta"]
    assert [(a - b).expand(factor=True) for a, b in zip(found, beta, strict=True)] == [0] * len(
        beta
    )
    assert problem.verify() == []


def test_data_a_hair_from_a_closed_form_is_not_given_one():
    assert not grouped((0, 1, 2), (1, 1, 1), ("2." + "0" * 70 + "1", 2, 1)).solution.exact


def test_an_intercept_that_symmetry_makes_zero_is_exactly_zero():
    rows = [[-2, 0], [-1, 1], [1, 0], [2, 1]]
    intercept, slope = pose(LOGISTIC, rows).solution.estimate["beta"]
    assert intercept == 0
    assert float(slope) == pytest.approx(scipy_fit(rows)[1])
    rows[0][0] = "-2." + "0" * 70 + "1"
    assert pose(LOGISTIC, rows).solution.estimate["beta"][0] != 0


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([1, 1], "complete"),
        ([[1, 0], [2, 0], [3, 1]], "complete"),
        ([[1, 0], [2, 0], [2, 1], [3, 1]], "quasi-complete"),
        ([[0, 1], [0, 0], [1, 1]], "quasi-complete"),
        ([[1, 2, 0], [2, 4, 1]], "complete"),
    ],
)
def test_separated_data_has_no_estimate(rows, reason):
    problem = pose(LOGISTIC, rows)
    assert problem.solution.outcome is Outcome.NONE
    assert problem.steps[-2].reason.code == f"logistic.separation.{reason}"
    assert problem.verify() == []


def test_data_that_barely_overlaps_has_an_estimate():
    problem = pose(LOGISTIC, [[0, 0], ["1." + "0" * 29 + "1", 0], [1, 1], [2, 1]])
    assert problem.solution.outcome is Outcome.UNIQUE
    assert problem.verify() == []


def test_collinear_regressors_share_one_slope():
    solution = case("collinear-odds").solution
    assert solution.outcome is Outcome.NOT_UNIQUE
    plain = scipy_fit([[x, y] for x, _, y in CASES["collinear-odds"][1]])
    assert numbers(solution.estimate["beta"]) == pytest.approx([*plain, 0])


def test_every_form_of_the_log_likelihood_is_scipys():
    problem, (design, y) = case("newton"), design_of(CASES["newton"][1])
    for beta in ((Rational(-2), Rational(1, 2)), problem.solution.estimate["beta"]):
        expected = stats.bernoulli.logpmf(y, special.expit(design @ numbers(beta))).sum()
        values = problem.coordinates({"beta": beta})
        assert float(problem.log_likelihood_at({"beta": beta})) == pytest.approx(expected)
        assert np.log(float(problem.likelihood.xreplace(values))) == pytest.approx(expected)
        point = {symbol.name: float(value) for symbol, value in values.items()}
        assert problem.float_log_likelihood(point) == pytest.approx(expected)


def test_standard_errors():
    problem, (design, _) = case("newton"), design_of(CASES["newton"][1])
    p = special.expit(design @ scipy_fit(CASES["newton"][1]))
    expected = np.sqrt(np.diag(np.linalg.inv(design.T * (p * (1 - p)) @ design)))
    symbols = problem.parameters[0].symbols
    errors = tuple(problem.standard_error(symbol, problem.solution.estimate) for symbol in symbols)
    assert numbers(errors) == pytest.approx(expected)
    table = case("table")
    woolf = sqrt(sum(Rational(1, count) for count in (2, 1, 1, 3)))
    assert table.standard_error(symbols[1], table.solution.estimate) == woolf


def test_the_first_iterate_is_named_as_a_mistake():
    design, y = design_of(CASES["newton"][1])
    first = np.linalg.solve(design.T @ design / 4, design.T @ (y - 0.5))
    (mistake,) = (each for each in case("newton").mistakes if each.code == "stopped-early")
    assert numbers(mistake.value) == pytest.approx(first)


def test_steps_that_overshoot_far_are_halved_until_they_climb():
    rows = [[1, -1, 1], ["1/5", "5/6", 0], ["3/8", "-1/2", 0], ["4/9", "4/3", 1], [-8, "1/5", 1]]
    rows += [[0, "1/8", 1], [9, "3/2", 1], [1, "7/6", 0], [2, "8/9", 0]]
    problem = pose(LOGISTIC, rows, (3, 10**9, 1, 2, 1000, 2, 1000, 2, 1))
    assert problem.solution.outcome is Outcome.UNIQUE
    assert problem.verify() == []


@pytest.mark.parametrize("seed", range(10))
def test_on_ordinary_data_the_iterates_are_those_worked_by_hand(seed):
    model = builtin(LOGISTIC)
    problem = model.pose({}, model.draw({}, Population(20, decimals=1), Stream(str(seed))))
    design, y = design_of(numbers(problem.sample.values))
    worked = next(step.worked for step in problem.steps if step.id == "solve:beta")
    beta = np.zeros(2)
    for line in worked.split(r" \\ ")[:3]:
        p = special.expit(design @ beta)
        beta += np.linalg.solve(design.T * (p * (1 - p)) @ design, design.T @ (y - p))
        shown = line.partition(r"\approx")[2].strip(" ()").split(",")
        assert list(map(float, shown)) == pytest.approx(beta, rel=1e-5)
