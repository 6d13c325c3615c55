"""What authors give these models, and what the models draw."""

import numpy as np
import pytest

from grader.derive.sample import Sample
from grader.derive.stream import Stream
from grader.errors import AuthorError
from grader.models.base import Population
from grader.models.registry import builtin
from grader.text import source
from tests.models.matrix.posing import (
    CATEGORICAL,
    LINEAR,
    LOGISTIC,
    NORMAL,
    POINTS,
    numbers,
    pose,
    rational,
)


def draw(model, known=None, size=None, decimals=None, **truth):
    known, truth = ({name: rational(each[name]) for name in each} for each in (known or {}, truth))
    return builtin(model).draw(known, Population(size, truth, decimals), Stream("test"))


@pytest.mark.parametrize(
    ("model", "data", "known", "path"),
    [
        (CATEGORICAL, [1, 2], {}, ("known",)),
        (CATEGORICAL, [1, 0], {"K": 2}, ("data", 1)),
        (CATEGORICAL, [1, 1.5], {"K": 2}, ("data", 1)),
        (CATEGORICAL, [1], {"K": 2.5}, ("known", "K")),
        (CATEGORICAL, [1], {"K": 10**9}, ("known", "K")),
        (CATEGORICAL, [1], {"k": 2}, ("known", "k")),
        (CATEGORICAL, [1], {"K": 2, "mu": [0.5, 0.5]}, ("known",)),
        (CATEGORICAL, [[0, 1], [1, 1]], {}, ("data", 1)),
        (CATEGORICAL, [[0, 1], [0, 0, 1]], {}, ("data", 1)),
        (CATEGORICAL, [[1], [1]], {}, ("data", 0)),
        (CATEGORICAL, [], {"K": 2}, ("data",)),
        (NORMAL, [[1, 2], [3]], {}, ("data", 1)),
        (NORMAL, [[1, 2], [3, [4]]], {}, ("data", 1)),
        (NORMAL, [[]], {}, ("data", 0)),
        (NORMAL, [list(range(51))], {}, ("data", 0)),
        (NORMAL, [[f"1/{n}", 1] for n in range(1, 999)], {}, ("data",)),
        (NORMAL, POINTS, {"mu": 0}, ("known", "mu")),
        (NORMAL, POINTS, {"Sigma": [[1, 0], [0]]}, ("known", "Sigma")),
        (NORMAL, POINTS, {"Sigma": [[1, 1], [0, 1]]}, ("known", "Sigma")),
        (NORMAL, POINTS, {"Sigma": [[1, 1], [1, 1]]}, ("known", "Sigma")),
        (LINEAR, POINTS, {"beta": [2]}, ("known", "beta")),
        (LINEAR, POINTS, {"sigma2": 0}, ("known", "sigma2")),
        (LINEAR, POINTS, {"sigma2": [1, 2]}, ("known", "sigma2")),
        (LOGISTIC, [[1, 0], [1, 2]], {}, ("data", 1)),
        (LOGISTIC, [[1, 0]], {"beta": [1, 1]}, ("known",)),
    ],
)
def test_bad_input_is_refused_at_its_place(model, data, known, path):
    with pytest.raises(AuthorError) as refusal:
        pose(model, data, **known)
    assert refusal.value.path == path
    assert source(refusal.value.message, "en") != source(refusal.value.message, "ko")


def test_censored_times_are_refused():
    with pytest.raises(AuthorError) as refusal:
        builtin(LINEAR).pose({}, Sample(rational(POINTS), censored=rational([1])))
    assert refusal.value.path == ("censored",)


@pytest.mark.parametrize(
    ("model", "known", "truth", "path"),
    [
        (CATEGORICAL, {"K": 3}, {"mu": [1, 2]}, ("draw", "mu")),
        (CATEGORICAL, {"K": 2}, {"mu": [0, 0]}, ("draw", "mu")),
        (NORMAL, {}, {"Sigma": [[0, 0], [0, 1]]}, ("draw", "Sigma")),
        (NORMAL, {}, {"sigma2": 1}, ("draw", "sigma2")),
        (LINEAR, {}, {"sigma2": -1}, ("draw", "sigma2")),
        (LINEAR, {}, {"beta": [[1, 2], [3, 4]]}, ("draw", "beta")),
    ],
)
def test_a_bad_population_is_refused_at_its_place(model, known, truth, path):
    with pytest.raises(AuthorError) as refusal:
        draw(model, known, **truth)
    assert refusal.value.path == path


@pytest.mark.parametrize(
    ("model", "known", "truth"),
    [
        (CATEGORICAL, {"K": 3}, {"mu": [0.2, 0.5, 0.3]}),
        (NORMAL, {}, {"mu": [1, -2, 0], "Sigma": [[1, 0.5, -0.4], [0.5, 1, 0.2], [-0.4, 0.2, 1]]}),
        (LINEAR, {}, {"beta": [1, -2, 0.5], "sigma2": 0.5}),
        (LOGISTIC, {}, {"beta": [-0.5, 1]}),
    ],
)
def test_a_large_draw_recovers_its_population(model, known, truth):
    estimate = pose(model, draw(model, known, 3000, 2, **truth).values, **known).solution.estimate
    for name, value in truth.items():
        assert numbers(estimate[name]) == pytest.approx(np.array(value), abs=0.12)


def test_drawn_entries_that_make_no_covariance_are_weakened_until_they_do():
    rows = numbers(draw(NORMAL, size=400, decimals=2, Sigma=[[1, 5], [-9, 1]]).values)
    assert 0.3 < np.corrcoef(rows.T)[0, 1] < 0.9


def test_small_noise_gets_enough_decimals():
    assert len(set(draw(NORMAL, {"Sigma": [[0.0001, 0], [0, 0.0001]]}).values)) > 1


@pytest.mark.parametrize(
    ("model", "known", "expected"),
    [
        (CATEGORICAL, {"K": 3}, "(2,1,1,3,3,3,3,3,1,3,3,3)"),
        (NORMAL, {}, "((3,2),(3,3),(3,4),(1,-1))"),
        (LINEAR, {}, "((0,6),(1,3),(2,3),(3,5))"),
        (
            LOGISTIC,
            {},
            "((0,0),(0,1),(0,1),(0,0),(0,1),(0,0),(0,0),(0,0),(0,1),(1,0),(1,1),(1,1),(1,1),(1,0),(1,1),(1,1))",
        ),
    ],
)
def test_draws_never_change(model, known, expected):
    assert str(draw(model, known).values).replace(" ", "") == expected


def test_what_is_known_is_stated_in_full():
    mean = [f"{n}/123456791" for n in range(1, 13)]
    description = source(pose(NORMAL, [list(range(12))], mu=mean).description, "en")
    assert all(rf"\frac{{{n}}}{{123456791}}" in description for n in range(1, 13))
