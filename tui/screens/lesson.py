"""A chapter's lesson: a stop on the way, or something to look up from an exercise."""

import asyncio
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.content import Content

from grader.study.route import Stop
from grader.text import Message, Text
from tui.look import QUIET, apart
from tui.screens.base import ENTER, Reading, keys
from tui.screens.home import stop_name
from tui.widgets.bars import BACK, Key

if TYPE_CHECKING:
    from tui.guide import Guide


class LessonScreen(Reading):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        (ENTER, "read_on"), ("ctrl+n", "go_on"), ("escape,ctrl+l", "back")
    )

    def __init__(self, guide: "Guide", stop: Stop, looking_up: bool = False) -> None:
        super().__init__()
        self.guide = guide
        self._stop = stop
        self._looking_up = looking_up

    def trail(self) -> list[Text]:
        return [self._stop.title, Message("app.lesson")]

    def offered(self) -> list[Key]:
        more = self.sheet.has_more
        found = [Key("enter", Message("app.key.more" if more else "app.key.continue"))]
        found += [Key("down", Message("app.key.scroll")), BACK]
        return found + [Key("ctrl+n", Message("app.key.skip"))] * (more and not self._looking_up)

    def text(self, width: int) -> list[Content]:
        look = self.look
        following = None if self._looking_up else self.guide.route().after(self._stop.name)
        onward = Message("app.next.stop", title=stop_name(following)) if following else ""
        return apart(
            [
                *look.lines(self._stop.title, width, "bold $primary"),
                look.glyph("─" * width, "$line"),
            ],
            look.lines(self._stop.chapter.lesson, width),
            look.lines(onward, width, QUIET),
        )

    async def course_changed(self) -> None:
        self._stop = self.guide.route().find(self._stop.name) or self._stop
        self.draw()

    async def action_read_on(self) -> None:
        """Enter turns the pages before it leaves, so that a lesson's end is not missed."""
        if self.sheet.has_more:
            self.sheet.turn_page(1)
        else:
            await self.action_go_on()

    async def action_go_on(self) -> None:
        if self._looking_up:
            await self.action_back()
            return
        await asyncio.to_thread(self.guide.store.read_lesson, self.guide.course.key, self._stop.id)
        await self.guide.open(self.guide.route().after(self._stop.name))

    async def action_back(self) -> None:
        await (self.app.pop_screen() if self._looking_up else self.guide.home(self._stop.name))
