"""Variants follow their distributions, and never change."""

import numpy as np
import pytest
from scipy import stats

from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.formula.values import Q
from grader.models.base import Population
from grader.models.registry import builtin

KNOWN = {"binomial": {"trials": Q(6)}, "capture-recapture": {"marked": Q(20), "caught": Q(25)}}
TRUTHS = {
    "bernoulli": ({"mu": Q(3, 10)}, stats.bernoulli(0.3)),
    "binomial": ({"mu": Q(3, 10)}, stats.binom(6, 0.3)),
    "geometric": ({"mu": Q(1, 4)}, stats.geom(0.25)),
    "poisson": ({"lambda": Q(7, 2)}, stats.poisson(3.5)),
    "capture-recapture": ({"N": Q(70)}, stats.hypergeom(70, 20, 25)),
    "normal": ({"mu": Q(-2), "sigma2": Q(9)}, stats.norm(-2, 3)),
    "lognormal": ({"mu": Q(1), "sigma2": Q(1, 4)}, stats.lognorm(0.5, 0, np.e)),
    "exponential": ({"lambda": Q(1, 5)}, stats.expon(0, 5)),
    "uniform": ({"a": Q(2), "b": Q(9)}, stats.uniform(2, 7)),
    "laplace": ({"mu": Q(1), "b": Q(2)}, stats.laplace(1, 2)),
    "pareto": ({"alpha": Q(3), "xm": Q(2)}, stats.pareto(3, 0, 2)),
    "gamma": ({"alpha": Q(5, 2), "beta": Q(1, 2)}, stats.gamma(2.5, 0, 2)),
}
# Students' stored work depends on these. They were recorded when the samplers were written.
GOLDEN = {
    "bernoulli": "0 0 0 0 0 0 0 0 0 0 1",
    "binomial": "0 4 2 3 3 1 2",
    "geometric": "5 2 8 7 1 11 12 3",
    "poisson": "6 0 2 1 2 0 1",
    "capture-recapture": "5",
    "normal": "2 4 -1 0 3",
    "lognormal": "3 16 3",
    "exponential": "4 3 23 11 10 1 5 1",
    "uniform": "26 11 10 17 19 23 10 15",
    "laplace": "18 9 0 8 10 -7 14",
    "pareto": "22 31 18 73 30",
    "gamma": "2 8 4 5 3",
}


def drawn(name, population, label="golden"):
    return builtin(name).draw(KNOWN.get(name, {}), population, Stream(label, name)).values


@pytest.mark.parametrize("name", TRUTHS)
def test_draws_follow_the_distribution(name):
    truth, distribution = TRUTHS[name]
    values = np.sort([float(value) for value in drawn(name, Population(1000, truth, 3))])
    below = np.searchsorted(values, values, side="right") / len(values)
    # The Dvoretzky-Kiefer-Wolfowitz bound at one chance in a thousand.
    assert np.abs(below - distribution.cdf(values)).max() < 0.062


@pytest.mark.parametrize("name", TRUTHS)
def test_draws_never_change(name):
    assert " ".join(map(str, drawn(name, Population()))) == GOLDEN[name]


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("normal", {"sigma2": Q(1, 10**6)}),
        ("exponential", {"lambda": Q(500)}),
        ("lognormal", {"mu": Q(-6)}),
        ("uniform", {"a": Q(1, 3), "b": Q(1, 2)}),
        ("uniform", {"b": Q(-100)}),
        ("pareto", {"xm": Q(1, 300)}),
        ("gamma", {"alpha": Q(1, 2), "beta": Q(90)}),
        ("laplace", {"b": Q(1, 100)}),
    ],
)
def test_small_scales_get_enough_places_and_stay_in_the_support(name, truth):
    values = drawn(name, Population(8, truth))
    assert len(set(values)) > 3
    known = {key: truth[key] for key in builtin(name).parameter_names[1:] if key in truth}
    assert builtin(name).pose(known, builtin(name).draw(known, Population(8, truth), Stream("a")))


@pytest.mark.parametrize(
    ("name", "truth", "value"),
    [("bernoulli", 1, 1), ("binomial", 1, 6), ("binomial", 0, 0), ("geometric", 1, 1)],
)
def test_a_certain_outcome(name, truth, value):
    assert set(drawn(name, Population(5, {"mu": Q(truth)}))) == {value}


@pytest.mark.parametrize(
    ("name", "truth", "path"),
    [
        ("bernoulli", {"mu": Q(2)}, ("draw", "mu")),
        ("bernoulli", {"mu": (Q(1), Q(0))}, ("draw", "mu")),
        ("normal", {"sigma": Q(2)}, ("draw", "sigma")),
        ("uniform", {"a": Q(2), "b": Q(1)}, ("draw", "b")),
        ("capture-recapture", {"N": Q(3)}, ("draw", "N")),
        ("poisson", {"lambda": Q(10**12)}, ("draw",)),
        ("lognormal", {"mu": Q(10**9)}, ("draw",)),
        ("pareto", {"alpha": Q(1, 10**9)}, ("draw",)),
    ],
)
def test_an_impossible_truth_is_refused_at_its_place(name, truth, path):
    with pytest.raises(AuthorError) as refusal:
        drawn(name, Population(3, truth))
    assert refusal.value.path == path
