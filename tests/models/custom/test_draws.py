"""Random samples from an own model."""

import numpy as np
import pytest
from scipy import stats

from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.values import Q
from grader.models.base import Population
from tests.models.custom.zoo import ZOO, numbers


def draw(name, size, decimals=None, **truth):
    problem = ZOO[name].pose()
    population = Population(size, {key: Q(value) for key, value in truth.items()}, decimals)
    return problem.model.draw(problem.known, population, Stream("draws", name)).values


@pytest.mark.parametrize(
    ("name", "truth", "law"),
    [
        ("rayleigh", {"s": 3}, stats.rayleigh(scale=3)),
        ("cauchy", {"theta": 500}, stats.cauchy(500)),
        ("power", {"theta": Q(1, 2)}, stats.beta(0.5, 1)),
        ("pareto", {"a": 2, "c": 3}, stats.pareto(2, scale=3)),
        ("laplace", {"mu": -1, "b": Q(1, 100)}, stats.laplace(-1, 0.01)),
    ],
)
def test_continuous_draws_follow_the_density(name, truth, law):
    values = np.array(draw(name, 2000, 6, **truth), float)
    assert stats.kstest(values, law.cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("name", "truth", "law"),
    [
        ("poisson", {"lambda": 4}, stats.poisson(4)),
        ("tanks", {"N": 50000}, stats.randint(1, 50001)),
        ("hardy-weinberg", {"p": Q(1, 4)}, stats.binom(2, 0.75, loc=1)),
    ],
)
def test_discrete_draws_follow_the_probabilities(name, truth, law):
    values = np.array(draw(name, 2000, **truth), float)
    cuts = np.unique(values)
    assert (cuts == cuts.round()).all()
    assert np.abs((values[:, None] <= cuts).mean(axis=0) - law.cdf(cuts)).max() < 0.04


def test_rounding_never_leaves_the_support():
    assert set(draw("power", 200, 1, theta=Q(1, 2))) == {Q(tenths, 10) for tenths in range(1, 10)}


@pytest.mark.parametrize(
    ("truth", "decimals", "path"),
    [({"theta": -1}, 1, "theta"), ({"mu": 1}, 1, "mu"), ({"theta": 1}, 0, "decimals")],
)
def test_a_draw_that_cannot_be_made_is_an_error(truth, decimals, path):
    with pytest.raises(AuthorError) as caught:
        draw("power", 5, decimals, **truth)
    assert caught.value.path == ("draw", path)


# Stored variants depend on these never changing.
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rayleigh", "9/10 16/5 27/10 9/2 13/5 21/10"),
        ("cauchy", "-7/5 1/10 -17/5 33/10 -3/2 3/10"),
        ("normal", "-7/10 -3/2 9/10 3/5 -14/5 1/10"),
        ("truncated-poisson", "2 1 3 1 1 2"),
        ("tanks", "7 2 5 15 6 12"),
        ("linkage", "2 3 1 4 4 2"),
    ],
)
def test_draws_are_the_same_in_every_release(name, expected):
    assert draw(name, 6) == numbers(expected)
