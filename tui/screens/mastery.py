"""Mastery by topic, and the learner's commonest mistakes."""

import asyncio
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content

from grader.study.mastery import Habit, Topic, habits, topics
from grader.study.route import Kind
from grader.text import Message, Text
from tui.look import QUIET, apart, hanging
from tui.screens.base import keys
from tui.screens.listing import Listing
from tui.widgets.bars import BACK, Key
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from tui.guide import Guide


class MasteryScreen(Listing[Topic]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("escape", "back"))

    def __init__(self, guide: "Guide") -> None:
        super().__init__(self._row)
        self.guide = guide
        self.menu.add_class("panel")
        self._habits: list[Habit] = []
        self._mistakes = Sheet(Painted(self._habit_lines), id="mistakes", classes="panel")

    def trail(self) -> list[Text]:
        return [self.guide.course.title, Message("app.key.mastery")]

    def body(self) -> ComposeResult:
        yield Container(self.menu, self._mistakes, id="halves")

    def offered(self) -> list[Key]:
        return [
            Key("enter", Message("app.key.practise")),
            Key("down", Message("app.key.move")),
            BACK,
            *[Key("pagedown", Message("app.key.mistakes"))] * self._mistakes.has_more,
        ]

    async def arrive(self) -> None:
        await self.course_changed()

    async def course_changed(self) -> None:
        store, course = self.guide.store, self.guide.course
        self.menu.fill(await asyncio.to_thread(topics, store, course))
        self._habits = await asyncio.to_thread(habits, store, course)
        self.draw()

    def draw(self) -> None:
        self.menu.border_title = self.look.line(Message("app.mastery.topics"))
        self.menu.border_subtitle = self.look.line(Message("app.mastery.scale"))
        self._mistakes.border_title = self.look.line(Message("app.mastery.mistakes"))
        super().draw()

    async def choose(self, item: Topic) -> None:
        stop = self.guide.route().find(f"{Kind.EXERCISE}:{item.weakest.id}")
        if stop and stop.standing.finished:
            await self.guide.revise([item.weakest])
        else:
            await self.guide.open(stop)

    def action_page(self, pages: int) -> None:
        self._mistakes.turn_page(pages)

    async def action_back(self) -> None:
        await self.guide.home()

    def _row(self, topic: Topic, width: int) -> Content:
        figures = Content.assemble(
            self.look.meter(topic.percent, 100, width // 3),
            f"{topic.percent:>4}%",
            (f"{topic.solved}/{topic.total}".rjust(7), QUIET),
        )
        return self.look.spread(self.look.line(topic.name), figures, width)

    def _habit_lines(self, width: int) -> list[Content]:
        look = self.look
        if not self._habits:
            return look.lines(Message("app.mastery.no-mistakes"), width, QUIET)
        shown = []
        for habit in self._habits:
            times = look.glyph(f"{habit.times:>2}x ", "bold $warning")
            room = width - times.cell_length
            lines = look.lines(habit.feedback, room)
            if habit.entry:
                lines += look.lines(
                    Message("app.mastery.last-in", title=habit.entry.title), room, QUIET
                )
            shown.append(hanging(times, lines))
        return apart(*shown)
