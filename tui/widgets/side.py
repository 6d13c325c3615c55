"""Beside an exercise on a wide screen, or in place of its text: the plot and earlier attempts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from grader.text import Message
from tui.look import QUIET, Look
from tui.maths import calculate
from tui.widgets.bench import Bench
from tui.widgets.painted import Painted

if TYPE_CHECKING:
    from grader.questions.task import Task
    from tui.plots.panel import PlotPanel

ATTEMPTS_SHOWN = 6


class Plot(Container):
    """Loads the plotting code only once a plot is in view."""

    _panel: "PlotPanel | None" = None
    _drawn: object = None

    async def show(self, task: "Task", bench: Bench, look: Look) -> None:
        picture = bench.view.picture if bench.view else None
        if picture is None or self._drawn == (task, picture, look):
            return
        if not await calculate(has_plot, task):
            return
        if self._panel is None:
            self._panel = (await calculate(_panel_class))()
            await self.mount(self._panel)
        self._drawn = (task, picture, look)
        self._panel.show(task, picture.guess, picture.solved, look.language, look.ascii)


def has_plot(task: "Task") -> bool:
    """For the mathematics thread, where importing may take its time."""
    from tui.plots import panel

    return panel.has_plot(task)


def _panel_class() -> type["PlotPanel"]:
    from tui.plots.panel import PlotPanel

    return PlotPanel


class Attempts(Vertical):
    def __init__(self, bench: Bench, look: Callable[[], Look]) -> None:
        super().__init__(id="attempts", classes="panel")
        self._bench = bench
        self._look = look

    def compose(self) -> ComposeResult:
        yield Painted(self._lines)

    def _lines(self, width: int) -> list[Content]:
        look, part = self._look(), self._bench.part
        if not (part and part.attempts):
            return look.lines(Message("app.work.no-attempts"), width, QUIET)
        return [
            look.fit(
                Content.assemble((f"{number:>2}. ", QUIET), look.sign(mark), " ", look.line(text)),
                width,
            )
            for number, (text, mark) in list(enumerate(part.attempts, 1))[-ATTEMPTS_SHOWN:]
        ]
