import asyncio

import numpy as np
import pytest

from grader.models.registry import builtin, builtin_names
from tests.questions.posing import COIN, THREE_POINTS, task_of
from tests.tui.app.learner import running
from tui.look import Look
from tui.plots.ascent import ascend
from tui.plots.chart import Axis
from tui.plots.explorer import ExplorerScreen
from tui.plots.panel import arrange, charts_for, has_plot, scenery

AWKWARD = [
    "model: bernoulli\ndata: [1, 1, 1]",
    "model: normal\ndata: [2, 2]",
    "model: normal\ndata: [10000000.1, 10000000.3, 10000000.2]",
    "model: laplace\ndata: [1, 2, 5, 19]",
    "model: poisson\ndata: [0, 0]",
    "model: poisson\ndata: [3, 4000]",
    "model: exponential\ndata: [1e-30, 3e-30]",
    "model: bernoulli\ncounts: {0: 400000000, 1: 600000000}",
    "model: categorical\nknown: {K: 3}\ndata: [[1, 0, 0], [0, 1, 0], [0, 1, 0]]",
    "model: logistic-regression\ndata: [[1, 0], [2, 0], [3, 1]]",
    "model: linear-regression\ndata: [[1, 2, 1], [2, 4, 3], [3, 6, 2]]",
]


def example(name):
    keys = {"model": name, **builtin(name).example}
    return "".join(f"{key}: {text}\n" for key, text in keys.items())


def picture(text, guess, solved, size=(100, 30), ascii=False):
    charts = charts_for(task_of(text).problem, guess, solved)
    return [line.plain for line in arrange(charts, *size, Look("en", ascii))]


@pytest.mark.parametrize("text", [*map(example, builtin_names()), *AWKWARD])
def test_every_picture_fits_its_room(text):
    task = task_of(text)
    assert has_plot(task)
    for guess, solved in (
        ({}, False),
        ({part.id: "-1e50" for part in task.parts}, False),
        ({}, True),
    ):
        charts = charts_for(task.problem, guess, solved)
        for width, height in ((78, 10), (50, 26), (12, 3)):
            for look in (Look("ko"), Look("en", ascii=True)):
                lines = arrange(charts, width, height, look)
                assert len(lines) == (height if height > 3 else 0)
                assert all(line.cell_length <= width for line in lines)
                assert not look.ascii or all(line.plain.isascii() for line in lines)


@pytest.mark.parametrize("text", [COIN, THREE_POINTS])
def test_the_maximum_is_marked_only_once_solved(text):
    unsolved = "".join(picture(text, {"mu": "1/5"}, False))
    assert "◆" in unsolved
    assert "★" not in unsolved
    assert "★" in "".join(picture(text, {}, True))


def test_the_curve_is_the_likelihood_and_the_answer_lies_on_it():
    curve, pin = charts_for(task_of(COIN).problem, {"mu": "2/5"}, False)[0].layers
    assert curve.ys == pytest.approx(curve.xs**3 * (1 - curve.xs) / (27 / 256))
    assert (*pin.xs, *pin.ys) == pytest.approx((0.4, 0.4**3 * 0.6 / (27 / 256)))


def test_the_heat_is_hottest_at_the_estimate():
    chart = charts_for(task_of(THREE_POINTS).problem, {}, False)[0]
    row, column = np.unravel_index(chart.heat.argmax(), chart.heat.shape)
    assert np.linspace(chart.x.low, chart.x.high, 120)[column] == pytest.approx(-2 / 3, abs=0.06)
    assert np.linspace(chart.y.low, chart.y.high, 80)[row] == pytest.approx(26 / 9, abs=0.35)


@pytest.mark.parametrize(
    ("text", "top"),
    [
        (COIN, [3 / 4]),
        (THREE_POINTS, [-2 / 3, 26 / 9]),
        ("model: uniform\ndata: [1, 4, 2]", [1, 4]),
        ("model: capture-recapture\nknown: {marked: 10, caught: 20}\ndata: [3]", [66]),
        ("model: linear-regression\ndata: [[1, 2], [2, 3], [3, 7], [4, 8]]", [-0.5, 2.2, 0.45]),
    ],
)
def test_ascent_reaches_the_closed_form(text, top):
    landscape, _ = scenery(task_of(text).problem)
    assert list(landscape.start.values()) != pytest.approx(top, abs=0.01)
    *_, last = ascend(landscape, landscape.start)
    assert list(last.values()) == pytest.approx(top, abs=2e-3)


def test_ticks_tell_close_values_apart():
    labels = [label for _, label in Axis(10000000.05, 10000000.35).ticks(4)]
    assert labels == ["10000000.1", "10000000.2", "10000000.3"]


@pytest.mark.parametrize(("solved", "shown"), [(False, False), (True, True)])
def test_the_explorer_does_not_answer_an_open_question_about_a_point(solved, shown):
    async def screen():
        explorer = ExplorerScreen(task_of(COIN, "{ask: likelihood, at: {mu: 1/2}}"), solved)
        async with running(lambda app: app.go(explorer)) as learner:
            return learner.screen

    text = asyncio.run(screen())
    assert "μ = " in text
    assert ("L = " in text) == shown
