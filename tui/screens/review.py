"""The review queue: what is due, and what is coming."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from grader.study.review import Due, queue
from grader.study.store import Standing
from grader.text import Message, Text
from tui.look import QUIET
from tui.screens.base import keys
from tui.screens.listing import Listing
from tui.widgets.bars import BACK, Key
from tui.widgets.painted import Painted

if TYPE_CHECKING:
    from tui.guide import Guide

MINUTE, HOUR, DAY = 60, 3600, 86400


class ReviewScreen(Listing[Due]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("escape", "back"))

    def __init__(self, guide: "Guide") -> None:
        super().__init__(self._row)
        self.guide = guide
        self.menu.add_class("panel")

    def trail(self) -> list[Text]:
        return [self.guide.course.title, Message("app.key.review")]

    def body(self) -> ComposeResult:
        yield Painted(self._banner, id="banner")
        yield self.menu

    def offered(self) -> list[Key]:
        choosing = [Key("enter", Message("app.key.start")), Key("down", Message("app.key.move"))]
        return [*(choosing if self.menu.items else ()), BACK]

    async def arrive(self) -> None:
        await self.course_changed()

    async def course_changed(self) -> None:
        self.menu.fill(queue(self.guide.store, self.guide.course))
        self.draw()

    def draw(self) -> None:
        self.menu.border_title = self.look.line(Message("app.review.queue"))
        super().draw()

    async def choose(self, item: Due) -> None:
        await self.guide.revise([item.entry])

    async def action_back(self) -> None:
        await self.guide.home()

    def _banner(self, width: int) -> list[Content]:
        due = sum(item.seconds <= 0 for item in self.menu.items)
        if due:
            heading = Message("app.review.due", count=due)
        else:
            heading = Message("app.review.none-due" if self.menu.items else "app.review.empty")
        about = self.look.lines(Message("app.review.about"), width, QUIET)
        return self.look.lines(heading, width, "bold") + about

    def _row(self, item: Due, width: int) -> Content:
        look, due = self.look, item.seconds <= 0
        title = (
            look.sign(Standing.STARTED if due else Standing.NEW) + " " + look.line(item.entry.title)
        )
        return look.spread(
            title, look.line(_when(item.seconds), "$warning" if due else QUIET), width
        )


def _when(seconds: float) -> Text:
    if seconds <= 0:
        return Message("app.review.now")
    if seconds < HOUR:
        return Message("app.review.minutes", count=max(round(seconds / MINUTE), 1))
    if seconds < 1.5 * DAY:
        return Message("app.review.hours", count=round(seconds / HOUR))
    return Message("app.review.days", count=round(seconds / DAY))
