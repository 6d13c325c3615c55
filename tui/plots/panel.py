"""The likelihood and the data, with the learner's answer marked."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from textual.content import Content
from textual.widget import Widget

from grader.errors import ReadError
from grader.formula.arrays import evaluate_array
from grader.formula.reader import Reader
from grader.models.base import Problem
from grader.questions.task import Task
from grader.text import Message
from tui.look import BLANK, Look
from tui.maths import calculate
from tui.plots.chart import Chart
from tui.plots.drawing import draw, heading
from tui.plots.fit import Fit
from tui.plots.landscape import Landscape, Point
from tui.plots.likelihood import Pin, curve_chart, heat_chart, maximum_pin

_LEAST_HEIGHT = 9
_LEAST_WIDTH = 36


@lru_cache(maxsize=4)
def scenery(problem: Problem) -> tuple[Landscape, Fit]:
    landscape = Landscape(problem)
    return landscape, Fit(landscape)


def has_plot(task: Task) -> bool:
    """A handout's recorded part may rest on a maximum that only the instructor knows."""
    if task.problem is None or all(part.recorded for part in task.parts):
        return False
    return scenery(task.problem)[0].centre is not None


def typed_point(problem: Problem, guess: Mapping[str, str]) -> Point:
    point: Point = {}
    for parameter in (each for each in problem.parameters if each.name in guess):
        try:
            entries = Reader((), parameter.shape).read(guess[parameter.name]).entries
            for symbol, entry in zip(parameter.symbols, entries, strict=False):
                point[symbol.name] = float(evaluate_array(entry, {}))
        except ReadError:
            continue
    return {name: value for name, value in point.items() if abs(value) < 1e100}


def charts_for(problem: Problem, guess: Mapping[str, str], solved: bool) -> list[Chart]:
    landscape, fit = scenery(problem)
    assert landscape.centre is not None
    point = typed_point(problem, guess)
    pins = maximum_pin(landscape, solved)
    shown = landscape.top if pins else None
    if point and not pins:
        pins = [Pin(point, "◆", "$warning", Message("plots.answer"))]
        shown = point if point.keys() >= set(landscape.names) else None
    if len(landscape.names) == 2:
        likelihood = heat_chart(landscape, pins, in_logs=False)
    else:
        likelihood = curve_chart(landscape, landscape.names[0], landscape.centre, pins, False)
    data = fit.chart(shown, Message("plots.fitted") if solved else Message("plots.answer"))
    charts = [likelihood, data] if len(landscape.names) <= 2 else [data, likelihood]
    return [chart for chart in charts if chart]


class Charts(Widget):
    """As many of its charts as there is room for, one above another or side by side."""

    DEFAULT_CSS = "Charts { width: 1fr; height: 1fr; }"
    _charts: Sequence[Chart] = ()
    _look = Look("en")

    def present(self, charts: Sequence[Chart], look: Look) -> None:
        self._charts, self._look = charts, look
        self.refresh()

    def render(self) -> Content:
        return Content("\n").join(arrange(self._charts, *self.size, self._look))


def arrange(charts: Sequence[Chart], width: int, height: int, look: Look) -> list[Content]:
    # A cell is about twice as tall as it is wide.
    if len(charts) > 1 and height > 2 * _LEAST_HEIGHT and width < 4.5 * height:
        upper = height // 2
        lower = draw(charts[1], width, height - upper - 1, look)
        return [*draw(charts[0], width, upper, look), BLANK, *lower]
    if len(charts) > 1 and width >= 2 * _LEAST_WIDTH:
        half = (width - 3) // 2
        level = max(len(heading(chart, half, look)) for chart in charts[:2])
        left, right = (draw(chart, half, height, look, level) for chart in charts[:2])
        return [look.fit(one, half) + "   " + two for one, two in zip(left, right, strict=False)]
    return draw(charts[0], width, height, look) if charts else []


class PlotPanel(Charts):
    def show(
        self, task: Task, guess: Mapping[str, str], solved: bool, language: str, ascii: bool = False
    ) -> None:
        async def work() -> None:
            assert task.problem is not None
            charts = await calculate(charts_for, task.problem, guess, solved)
            self.present(charts, Look(language, ascii))

        self.run_worker(work, exclusive=True)  # type: ignore[arg-type]
