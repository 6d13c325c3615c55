"""Every model of the zoo against SciPy, and the contract that built-in models keep."""

import itertools

import numpy as np
import pytest
from scipy import integrate

from grader.derive.numbers import to_float
from grader.derive.solution import Stage
from grader.derive.stream import Stream
from grader.models.base import Population
from grader.text import Tex, spans
from grader.typeset.checks import faults
from tests.models.custom.zoo import ZOO, oracle_best, oracle_height

# The slowest to search are solved on their own data only.
SLOW = {"kumaraswamy", "mixture-both", "mixture-mean", "logistic-two", "zero-inflated"}
DRAWN = sorted(set(ZOO) - SLOW)


def assert_is_highest(case, problem):
    point = [to_float(value) for value in problem.solution.estimate.values()]
    height = oracle_height(case, problem)
    # A float may fall just outside the support when the estimate lies on its edge.
    nudges = itertools.product((0, 2e-12, -1e-12), repeat=len(point))
    own = max(height(*np.add(point, nudge))[0] for nudge in nudges)
    assert own >= oracle_best(case, problem) - 1e-7
    assert to_float(problem.log_likelihood_at(problem.solution.estimate)) == pytest.approx(own)


@pytest.mark.parametrize("name", ZOO)
def test_the_estimate_is_the_highest_point_and_every_step_holds(name):
    problem = ZOO[name].pose()
    assert_is_highest(ZOO[name], problem)
    assert problem.verify() == []
    ids = [step.id for step in problem.steps]
    assert len(set(ids)) == len(ids)
    assert problem.steps[-1].stage is Stage.MAXIMUM
    assert {name for step in problem.steps for name in step.reveals} == set(problem.unknown)
    assert all(mistake.step in ids and mistake.value is not None for mistake in problem.mistakes)
    texts = [problem.description, *(mistake.feedback for mistake in problem.mistakes)]
    for step in problem.steps:
        texts += [
            step.title,
            step.reason,
            *(Tex(line) for line in (step.general, step.worked) if line),
        ]
    formulas = {
        s.latex for t in texts for s in spans(t, "en") + spans(t, "ko") if isinstance(s, Tex)
    }
    assert [formula for formula in formulas if faults(formula)] == []


@pytest.mark.parametrize("name", DRAWN)
def test_a_drawn_sample_is_solved_too(name):
    given = ZOO[name].pose()
    size = 40 if isinstance(ZOO[name].data, dict) else 6
    sample = given.model.draw(given.known, Population(size=size), Stream("zoo", name))
    problem = given.model.pose(given.known, sample)
    if name == "negative-binomial-two" and not problem.solution.estimate:
        # There is no MLE exactly when the sample is not overdispersed.
        values = np.array(sample.values, float)
        assert values.var() <= values.mean()
    else:
        assert_is_highest(ZOO[name], problem)


@pytest.mark.parametrize(
    "name",
    ["power", "maxwell", "lindley", "normal-sd-is-mean", "truncated-exponential", "lomax"],
)
def test_information_is_the_variance_of_the_score(name):
    case, problem, value = ZOO[name], ZOO[name].pose(), 1.3
    low = -np.inf if case.support is None else 0
    high = 1 if case.support == "0 < x < 1" else np.inf

    def weighted(x):
        slope = (case.oracle(x, value + 1e-6) - case.oracle(x, value - 1e-6)) / 2e-6
        return slope**2 * np.exp(case.oracle(x, value))

    ((entry,),) = problem.information
    expected = problem.sample.size * integrate.quad(weighted, low, high)[0]
    assert float(entry.subs(problem.parameters[0].symbols[0], value)) == pytest.approx(
        expected, 1e-5
    )


@pytest.mark.parametrize("name", ["uniform", "shifted-two", "tanks", "laplace"])
def test_an_irregular_model_has_no_information(name):
    assert ZOO[name].pose().information is None


@pytest.mark.parametrize(
    "name",
    [
        *("rayleigh", "weibull-known-shape", "shifted-two", "uniform-symmetric", "normal-sd"),
        *("normal-restricted", "normal-variance-is-mean", "inverse-gaussian", "pareto", "tanks"),
        *("bernoulli-restricted", "three-values", "linkage", "trinomial", "beta-two"),
    ],
)
def test_a_general_estimator_gives_the_estimate_of_other_samples(name):
    given = ZOO[name].pose()
    assert set(given.estimators) == set(given.unknown)
    for seed in "abc":
        sample = given.model.draw(given.known, Population(size=12), Stream(seed))
        other = given.model.pose(given.known, sample)
        values = {each.symbol: each.value for each in other.statistics}
        for parameter, estimate in other.solution.estimate.items():
            formula = given.estimators[parameter]
            assert float(formula.subs(values)) == pytest.approx(to_float(estimate))


@pytest.mark.parametrize("name", ["uniform-centre", "rayleigh", "blood-groups", "poisson"])
def test_the_plotted_likelihood_is_the_oracles(name):
    case, problem = ZOO[name], ZOO[name].pose()
    top = {key: to_float(value) for key, value in problem.solution.estimate.items()}
    grid = {key: value * np.array([0.3, 0.93, 1.11, 2.7]) for key, value in top.items()}
    expected = oracle_height(case, problem)(*grid.values())
    assert problem.log_likelihood_grid(grid) == pytest.approx(expected)
