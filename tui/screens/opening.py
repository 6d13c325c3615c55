"""The first frame while the course is read, which takes a moment when it is large."""

from textual.content import Content

from grader.text import Message, Text
from tui.look import QUIET
from tui.screens.base import Reading
from tui.widgets.bars import Key


class OpeningScreen(Reading):
    def trail(self) -> list[Text]:
        return []

    def offered(self) -> list[Key]:
        return []

    def text(self, width: int) -> list[Content]:
        return self.look.lines(Message("app.loading"), width, QUIET)

    async def arrive(self) -> None:
        await self.wait_for_refresh()
