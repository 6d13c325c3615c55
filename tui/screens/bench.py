"""A round on screen: loading it, showing a part, and keeping up with what is typed."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from grader.errors import InputError
from grader.study.view import Mark, RoundView
from grader.text import Message, Text
from tui.maths import calculate
from tui.screens.base import Page
from tui.widgets.bars import Key
from tui.widgets.bench import Bench
from tui.widgets.desk import Desk
from tui.widgets.paper import Paper
from tui.widgets.side import Attempts, Plot, has_plot

if TYPE_CHECKING:
    from grader.study.round import Round

DRAFT_SECONDS = 0.2


class BenchScreen(Page):
    def __init__(self, open_round: Callable[[], "Round"]) -> None:
        super().__init__()
        self.bench = Bench()
        self.round: Round | None = None
        self.desk = Desk(self.bench, lambda: self.look, self.advice, self.terms, self._scroll_keys)
        self.paper = Paper(self.bench, lambda: self.look, self.desk.pinned)
        self._plot = Plot(id="plot", classes="panel")
        self._attempts = Attempts(self.bench, lambda: self.look)
        # None until the plotting code has loaded and been asked.
        self._plottable: bool | None = None
        self._open_round = open_round
        self._loading: asyncio.Future[tuple[Round, RoundView] | InputError] | None = None
        self._started = False
        self._draft_due = False

    def advice(self) -> Text:
        """What to do next, said beside the verdict."""
        raise NotImplementedError

    def terms(self) -> Text:
        """What the part is worth, and what is left of its attempts."""
        return ""

    def failed(self, error: InputError) -> None:
        self.bench.notices = error.notices

    def body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            with Vertical(id="main"):
                yield self.paper
                yield self.desk
            yield Vertical(self._plot, self._attempts, id="side")

    def on_mount(self) -> None:
        self.desk.field.enter(select=False)
        self.draw()
        # The frame goes out first, and SymPy loads behind it.
        self.call_after_refresh(self._start)

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    def on_sheet_moved(self) -> None:
        self.desk.draw_title()

    def draw(self) -> None:
        view = self.bench.view
        self.set_class(bool(self._plottable and view and view.picture), "-plot")
        self.set_class(bool(view and (self._plottable is False or not view.picture)), "-no-plot")
        self.set_class(bool(self.bench.notices), "-broken")
        self.desk.draw()
        self.paper.border_title = self.look.line(Message("app.work.problem"))
        self._plot.border_title = self.look.line(Message("app.key.plot"))
        self._attempts.border_title = self.look.line(Message("app.work.attempts"))
        if self.round and self.has_class("-plot") and {"-wide", "-plotting"} & self.classes:
            self.study.turns.add(self._draw_plot)
        super().draw()

    async def ready(self) -> "Round | None":
        """The round, once it has loaded and is on screen. None if it cannot be."""
        self._start()
        loading, self._loading = self._loading, None
        if loading is None:
            return self.round
        loaded = await loading
        news, self.bench.news, self.bench.notices = self.bench.news, None, ()
        if isinstance(loaded, InputError):
            self.round = self.bench.view = None
            self.failed(loaded)
            self.paper.keep_in_view(None)
            self.draw()
            return None
        # What was typed while it loaded belongs to the first part that is open.
        typed = self.desk.field.text if self.round is None else ""
        before = self.round and self.round.key == loaded[0].key
        self.round, view = loaded
        self.bench.view = view
        kept = before and self.bench.place < len(view.parts)
        # Saving some other file takes away no verdict that still holds.
        if kept and news and any(part.reply == news[1] for part in view.parts):
            self.bench.news = news
        await self.show_part(self.bench.place if kept else view.next_open() or 0, typed)
        self.background("warm", partial(self._warm, self.round))
        return self.round

    async def load(self, open_round: Callable[[], "Round"]) -> None:
        await self.ready()
        await self.keep_draft()
        self._open_round, self._started = open_round, False
        await self.ready()

    async def show_part(self, place: int, typed: str = "") -> None:
        bench = self.bench
        bench.place, bench.offering = place, False
        part = bench.part
        assert part is not None
        mendable = part.reply and part.mark not in (Mark.RIGHT, Mark.SHOWN)
        text = typed or part.draft or (part.reply.text if part.reply and mendable else "")
        await self.desk.lay_out(part, "" if part.locked else text, select=not (typed or part.draft))
        self._note_text()
        self.paper.show_latest()
        self.draw()

    async def plottable(self) -> bool:
        """Whether there is a plot that may be shown. If not, the learner is told."""
        opened, view = await self.ready(), self.bench.view
        self._plottable = bool(opened and await calculate(has_plot, opened.task))
        if not (self._plottable and view and view.picture):
            self.study.say(Message("app.work.no-plot"))
            return False
        return True

    async def leave(self) -> None:
        if self.desk.field.text:
            await self.ready()
        await self.keep_draft()

    async def keep_draft(self) -> None:
        self._draft_due = False
        part = self.bench.part
        if self.round and part and not part.locked:
            self.bench.typed = self.desk.field.text
            draft = self.bench.typed if self.bench.unsent else ""
            await calculate(self.round.ledger.keep_draft, part.id, draft)

    def on_field_edited(self) -> None:
        if self.desk.field.text == self.bench.typed:
            return
        # "Correct" must not stand under an answer that it was not said of.
        if self.bench.news and self.bench.news[1].mark in (Mark.RIGHT, Mark.FOLLOWS, Mark.SAVED):
            self.bench.news = None
        self._note_text()
        if self.bench.part and self.bench.part.entry.options:
            self.paper.show_options()

    def _scroll_keys(self) -> list[Key]:
        # The paper's first line is blank.
        above = self.paper.display and self.paper.scroll_y > 1
        return [
            *[Key("pageup", Message("app.key.earlier"))] * above,
            *[Key("pagedown", Message("app.key.more"))] * self.paper.has_more,
        ]

    def _note_text(self) -> None:
        bench = self.bench
        bench.typed = self.desk.field.text
        if not bench.typed.strip():
            bench.reading = ""
        self.background("preview", self._preview)
        if not self._draft_due:
            self._draft_due = True
            self.set_timer(DRAFT_SECONDS, partial(self.study.turns.add, self._keep_draft_if_due))

    async def _keep_draft_if_due(self) -> None:
        if self._draft_due and self.is_attached:
            await self.keep_draft()

    async def _preview(self) -> None:
        bench = self.bench
        if self.round and bench.part and bench.typed.strip():
            bench.reading = await calculate(self.round.preview, bench.part.id, bench.typed)
        self.desk.repaint_reading()
        self.key_bar.repaint()

    def _start(self) -> None:
        if not self._started:
            self._started = True
            self._loading = asyncio.ensure_future(calculate(_opened, self._open_round))
            self._loading.add_done_callback(lambda _: self.study.turns.add(self._ready_if_open))

    async def _ready_if_open(self) -> None:
        if self.is_attached:
            await self.ready()

    async def _warm(self, opened: "Round") -> None:
        await calculate(opened.warm)
        self._plottable = await calculate(has_plot, opened.task)
        self.draw()

    async def _draw_plot(self) -> None:
        if self.round and self.is_attached:
            await self._plot.show(self.round.task, self.bench, self.look)


def _opened(open_round: Callable[[], "Round"]) -> "tuple[Round, RoundView] | InputError":
    try:
        opened = open_round()
        return opened, opened.view()
    except InputError as error:
        return error
