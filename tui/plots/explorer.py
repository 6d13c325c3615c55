"""Move the parameters by hand or by gradient ascent, and watch the fit and the likelihood."""

import asyncio
import math
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from grader.models.base import Problem
from grader.questions.target import values_text
from grader.questions.task import Task
from grader.text import Message, Tex, Text, join
from tui.look import QUIET
from tui.maths import calculate
from tui.plots.ascent import ascend
from tui.plots.chart import Chart, number
from tui.plots.landscape import Point
from tui.plots.likelihood import Pin, curve_chart, heat_chart, maximum_pin
from tui.plots.panel import Charts, scenery
from tui.screens.base import Page, keys
from tui.widgets.bars import BACK, Key
from tui.widgets.painted import Painted

_MOVES_AN_AXIS = 50
_SECONDS_A_STEP = 0.12
_SLOW_STEPS = 25
_ARRIVED = 1e-5


class ExplorerScreen(Page):
    DEFAULT_CSS = """
    ExplorerScreen Charts { margin: 1 1 0 1; }
    ExplorerScreen #readout { height: 4; padding: 1 2 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("left", "move(0, -1)"),
        ("right", "move(0, 1)"),
        ("down", "move(1, -1)"),
        ("up", "move(1, 1)"),
        ("shift+left", "move(0, -5)"),
        ("shift+right", "move(0, 5)"),
        ("shift+down", "move(1, -5)"),
        ("shift+up", "move(1, 5)"),
        ("g,G,ㅎ", "ascend"),
        ("l,L,ㅣ", "logarithm"),
        ("r,R,ㄱ", "restart"),
        ("escape", "dismiss"),
    )

    def __init__(self, task: Task, solved: bool) -> None:
        super().__init__()
        assert task.problem is not None
        self._title, self._solved = task.exercise.title, solved
        self._problem: Problem = task.problem
        self._landscape, self._fit = scenery(task.problem)
        # The readout would answer a part that asks for the likelihood at a point.
        self._reads_out = solved or not any(getattr(part.spec, "at", None) for part in task.parts)
        self._chosen = 0
        self._in_logs = False
        self._path: list[Point] = []
        self._height = -math.inf
        self._news: Text = Message("plots.invitation")

    def trail(self) -> list[Text]:
        return [self._title, Message("plots.explorer")]

    def body(self) -> ComposeResult:
        yield Charts()
        yield Painted(self._readout, id="readout")

    def offered(self) -> list[Key]:
        names = self._landscape.names
        vertical = Message("plots.key.second") if len(names) == 2 else Message("plots.key.choose")
        return [
            BACK,
            Key("right", Message("plots.key.move")),
            *[Key("down", vertical)] * (len(names) > 1),
            Key("g", Message("plots.key.ascend")),
            Key("l", Message("plots.key.logarithm")),
            Key("r", Message("plots.key.restart")),
        ]

    async def on_mount(self) -> None:
        await self.action_restart()

    def draw(self) -> None:
        super().draw()
        self.background("charts", self._show)

    async def action_restart(self) -> None:
        await self._place(await calculate(lambda: self._landscape.start))

    async def action_logarithm(self) -> None:
        self._in_logs = not self._in_logs
        await self._show()

    async def action_move(self, direction: int, moves: int) -> None:
        names = self._landscape.names
        point = dict(self._path[-1])
        if direction and len(names) > 2:
            self._chosen = (self._chosen - moves) % len(names)
        else:
            name = names[direction if len(names) == 2 else self._chosen]
            axis = self._landscape.axes[name]
            step = axis.step(_MOVES_AN_AXIS)
            moved = (round(point[name] / step) + moves) * step
            point[name] = min(max(moved, axis.low), axis.high)
        await self._place(point)

    async def _place(self, point: Point) -> None:
        self.workers.cancel_group(self, "ascent")
        self._path, self._news = [point], Message("plots.invitation")
        await self._show()

    async def action_ascend(self) -> None:
        if self._solved:
            self.background("ascent", self._climb)
        else:
            self._news = Message("plots.locked")
            await self._show()

    async def _climb(self) -> None:
        self._path = self._path[-1:]
        steps = ascend(self._landscape, self._path[0])
        while (point := await calculate(next, steps, None)) is not None:
            self._path.append(point)
            self._news = Message("plots.climbing", steps=len(self._path) - 1)
            if len(self._path) < _SLOW_STEPS:
                await self._show()
                await asyncio.sleep(_SECONDS_A_STEP)
        self._news = await calculate(self._ending)
        await self._show()

    def _ending(self) -> Text:
        landscape, steps = self._landscape, len(self._path) - 1
        height = float(landscape.height(self._path[-1]))
        if height == -math.inf:
            return Message("plots.no-slope")
        if landscape.top is None:
            return Message("plots.no-top", steps=steps)
        if not self._is_top(height):
            return Message("plots.stuck", steps=steps)
        estimate = values_text(self._problem, self._problem.solution.estimate)
        return Message("plots.arrived", steps=steps, estimate=estimate)

    def _is_top(self, height: float) -> bool:
        top = self._landscape.top
        return top is not None and height >= float(self._landscape.height(top)) - _ARRIVED

    async def _show(self) -> None:
        if self._path:
            charts, self._height = await calculate(self._charts, list(self._path))
            self.query_one(Charts).present(charts, self.look)
            self.query_one("#readout", Painted).repaint()

    def _charts(self, path: list[Point]) -> tuple[list[Chart], float]:
        landscape, here = self._landscape, path[-1]
        height = float(landscape.height(here))
        pins = maximum_pin(landscape, self._solved)
        if not (pins and self._is_top(height)):
            pins.append(Pin(here, "◆", "$warning", Message("plots.here")))
        if len(landscape.names) == 2:
            trail = [Pin(point, "·", "$warning") for point in path[:-1]]
            likelihood = heat_chart(landscape, trail + pins, self._in_logs)
        else:
            name = landscape.names[self._chosen]
            # The maximum does not lie on a slice through another point.
            pins = pins if len(landscape.names) == 1 else pins[-1:]
            likelihood = curve_chart(landscape, name, here, pins, self._in_logs)
        data = self._fit.chart(here, Message("plots.model"))
        return [likelihood, *filter(None, [data])], height

    def _readout(self, width: int) -> list[Content]:
        if not self._path:
            return []
        look, names = self.look, self._landscape.names
        values = [
            look.line(
                join(
                    [axis.name, "=", number(self._path[-1][name], axis.step(_MOVES_AN_AXIS) / 100)]
                ),
                "bold reverse" if len(names) > 2 and name == names[self._chosen] else "bold",
            )
            for name, axis in self._landscape.axes.items()
        ]
        shown = values[max(self._chosen - 2, 0) :]
        heights = look.line(_heights(self._height) if self._reads_out else "", "$primary")
        return [
            look.spread(Content("   ").join(shown), heights, width),
            *look.lines(self._news, width, QUIET)[:2],
        ]


def _heights(log_likelihood: float) -> Text:
    if not np.isfinite(log_likelihood):
        return Tex("L = 0")
    exponent, fraction = divmod(log_likelihood / math.log(10), 1)
    likelihood = rf"{10**fraction:.3f} \times 10^{{{exponent:.0f}}}"
    if abs(exponent) < 4:
        likelihood = f"{math.exp(log_likelihood):.4g}"
    return Tex(rf"L = {likelihood}, \quad \ell = {log_likelihood:.4f}")
