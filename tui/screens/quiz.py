"""A quiz: its rules before the clock starts, its questions meanwhile, and its marks after."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from grader.errors import InputError
from grader.text import Message, Text, paragraphs
from tui.look import QUIET
from tui.maths import calculate
from tui.screens.base import keys
from tui.screens.confirm import Confirm
from tui.screens.listing import Listing
from tui.screens.question import QuestionScreen
from tui.widgets.bars import Key
from tui.widgets.cover import before_handing_in, clock, cover_lines, question_row
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from grader.study.sitting import Sitting, SittingView

TICK_SECONDS = 0.25
HURRY_SECONDS = 60
BEGINS_A_NUMBER = "0123456789.-+([{"


class QuizScreen(Listing[int]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("ctrl+s", "hand_in"))

    def __init__(self, open_sitting: Callable[[], "Sitting"]) -> None:
        super().__init__(self._row)
        self.menu.add_class("panel")
        self._sheet = Sheet(Painted(self._cover_lines), id="cover")
        self._open_sitting = open_sitting
        self.sitting: Sitting | None = None
        self._view: SittingView | None = None
        self._trouble: Text = ""
        self._ending = False

    @property
    def finished(self) -> bool:
        return bool(self._view and self._view.finished)

    def trail(self) -> list[Text]:
        return [self.sitting.quiz.title if self.sitting else Message("app.quiz.tag")]

    def status(self) -> Content:
        left = self._seconds_left()
        if left is None:
            return self.look.line(Message("app.quiz.handed-in") if self.finished else "", QUIET)
        style = "bold reverse $error" if left <= HURRY_SECONDS else "bold"
        return self.look.line(Message("app.quiz.clock", time=clock(left)), style)

    def body(self) -> ComposeResult:
        yield self._sheet
        yield self.menu

    def offered(self) -> list[Key]:
        more = [Key("pagedown", Message("app.key.more"))] * self._sheet.has_more
        if not (self._view and self._view.rounds):
            return [Key("enter", Message("app.key.start"))] * bool(self._view) + more
        found = [Key("enter", Message("app.key.open")), Key("down", Message("app.key.move"))]
        return found + [Key("ctrl+s", Message("app.key.hand-in"))] * (not self.finished) + more

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self.tick)

    async def arrive(self) -> None:
        await self.wait_for_refresh()
        await self.load(self._open_sitting)

    async def load(self, open_sitting: Callable[[], "Sitting"]) -> None:
        try:
            self.sitting = await calculate(open_sitting)
            await calculate(self.sitting.resume)
        except InputError as error:
            self.sitting = None
            self.failed(error)
            return
        self._ending = False
        await self.come_back(0)
        # The clock is running, so a quiz that is taken up again opens where there is work to do.
        rounds = self._view.rounds if self._view else ()
        if waiting := [number for number, one in enumerate(rounds) if not one.done]:
            await self.choose(waiting[0])

    async def before_typing(self, text: str) -> None:
        """An answer typed ahead of the rules starts the quiz. No letter starts a clock."""
        if self.sitting and not self.sitting.rounds:
            letter = text[0].isalpha() and not self.sitting.quiz.time_limit
            if letter or text[0] in BEGINS_A_NUMBER:
                await self.action_choose()

    def failed(self, error: InputError) -> None:
        self.study.fail(error)

    def draw(self) -> None:
        started = bool(self._view and self._view.rounds)
        self.set_class(started, "-started").set_class(not started, "-waiting")
        self.menu.border_title = self.look.line(Message("app.key.questions"))
        super().draw()

    async def action_choose(self) -> None:
        if self.sitting and not self.sitting.rounds:
            await calculate(self.sitting.start)
            await self.come_back(0)
        await super().action_choose()

    async def choose(self, item: int) -> None:
        assert self.sitting is not None
        await self.study.leave_screens()
        question = QuestionScreen(self, self.sitting, item)
        await (self.app.push_screen if self.is_active else self.app.switch_screen)(question)
        await question.ready()

    async def come_back(self, number: int) -> None:
        assert self.sitting is not None
        await self.study.leave_screens()
        self._view = view = await calculate(self.sitting.view)
        await self.study.back_to(self)
        self.menu.fill(range(len(view.rounds)), number)
        if view.output:
            code = "app.quiz.farewell-done" if view.finished else "app.quiz.farewell-open"
            self.study.farewell = Message(code, file=str(view.output))
        self.draw()

    def action_page(self, pages: int) -> None:
        self._sheet.turn_page(pages)

    async def action_hand_in(self) -> None:
        if self._view and self._view.rounds and not self.finished:
            title, detail = Message("app.key.hand-in"), before_handing_in(self._view)
            await self.app.push_screen(Confirm(self.look, title, detail, self._finish))

    def tick(self) -> None:
        left = self._seconds_left()
        if left is not None:
            for page in self.study.pages:
                page.top_bar.repaint()
        if left == 0 and not self._ending:
            self._ending = True
            self.study.turns.add(self._time_up)

    async def _time_up(self) -> None:
        if self.is_attached:
            await self._finish()

    async def _finish(self) -> None:
        assert self.sitting is not None
        await self.study.leave_screens()
        try:
            await calculate(self.sitting.finish)
        except InputError as error:
            # The answers are in the store, and the student must not think that the file has them.
            self._trouble = paragraphs(
                *(n.text for n in error.notices), Message("app.quiz.unwritten")
            )
            self.study.fault = error
        await self.come_back(0)

    def _seconds_left(self) -> int | None:
        if self._view is None or self._view.deadline is None or self.finished:
            return None
        return max(math.ceil(self._view.deadline - self.study.store.clock()), 0)

    def _cover_lines(self, width: int) -> list[Content]:
        if self.sitting and self._view:
            return cover_lines(self.look, self.sitting, self._view, self._trouble, width)
        trouble = self.look.lines(self._trouble, width, "$error")
        return trouble or self.look.lines(Message("app.loading"), width, QUIET)

    def _row(self, number: int, width: int) -> Content:
        assert self._view is not None
        return question_row(self.look, self._view, number, width)
