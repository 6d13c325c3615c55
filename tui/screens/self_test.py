"""A quiz that is part of the course, sat for practice."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from grader.errors import InputError
from grader.study.route import Stop
from grader.text import Message, Text, paragraphs
from tui.screens.base import keys
from tui.screens.quiz import QuizScreen
from tui.widgets.bars import BACK, Key

if TYPE_CHECKING:
    from grader.study.sitting import Sitting
    from tui.guide import Guide


class SelfTestScreen(QuizScreen):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("escape", "back"), ("ctrl+r", "again"), ("ctrl+n", "go_on")
    )

    def __init__(self, guide: "Guide", stop: Stop) -> None:
        super().__init__(self._self_test)
        self.guide = guide
        self._stop = stop

    def trail(self) -> list[Text]:
        return [self._stop.chapter.title, self._stop.title]

    def offered(self) -> list[Key]:
        after = [
            Key("ctrl+n", Message("app.key.continue")),
            Key("ctrl+r", Message("app.key.retake")),
        ]
        return [*super().offered(), *after * self.finished, BACK]

    def failed(self, error: InputError) -> None:
        self._trouble = paragraphs(*(notice.text for notice in error.notices))
        self._view = None
        self.draw()

    async def course_changed(self) -> None:
        if not (self.sitting and self.sitting.rounds):
            self._trouble = ""
            await self.load(self._self_test)

    async def action_back(self) -> None:
        await self.guide.home(self._stop.name)

    async def action_go_on(self) -> None:
        await self.guide.open(self.guide.route().after(self._stop.name))

    async def action_again(self) -> None:
        if self.finished:
            await self.load(partial(self._self_test, again=True))

    def _self_test(self, again: bool = False) -> "Sitting":
        from grader.catalog.quiz import load_quiz
        from grader.study.sitting import self_test

        path = self._stop.path
        assert path is not None
        return self_test(self.guide.store, load_quiz(path, self.guide.course.root), path, again)
