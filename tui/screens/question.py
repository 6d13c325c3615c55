"""One question of a quiz."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.content import Content

from grader.points import points_text
from grader.text import Message, Text, join
from tui.screens.base import keys
from tui.screens.working import WorkScreen
from tui.widgets.bars import Key
from tui.widgets.cover import score

if TYPE_CHECKING:
    from grader.study.sitting import Sitting
    from tui.screens.quiz import QuizScreen


class QuestionScreen(WorkScreen):
    BINDINGS: ClassVar[list[BindingType]] = keys(("ctrl+s", "hand_in"))

    def __init__(self, overview: "QuizScreen", sitting: "Sitting", number: int) -> None:
        super().__init__(lambda: sitting.rounds[number])
        self._overview = overview
        self._quiz = sitting.quiz
        self._number = number
        self._total = len(sitting.rounds)

    def trail(self) -> list[Text]:
        place = Message("app.quiz.question", number=self._number + 1, total=self._total)
        title = self.bench.view.title if self.bench.view else ""
        return [self._quiz.title, join((place, title), ": ")]

    def status(self) -> Content:
        return self._overview.status()

    def terms(self) -> Text:
        part = self.bench.part
        if part is None:
            return ""
        worth = Message("app.quiz.worth", points=points_text(part.points))
        if part.locked:
            return worth if part.earned is None else score(part.earned, part.points)
        left = part.attempts_left
        return join((worth, None if left is None else Message("app.quiz.left", count=left)), ", ")

    def hint_label(self) -> Text:
        part = self.bench.part
        if not self._quiz.hint_cost or (part and part.locked):
            return super().hint_label()
        return Message("app.key.costly-hint", cost=points_text(self._quiz.hint_cost * 100))

    def own_keys(self) -> list[Key]:
        return [
            Key("escape", Message("app.key.questions")),
            Key("ctrl+n", Message("app.key.next")),
            *[Key("ctrl+s", Message("app.key.hand-in"))] * (not self._overview.finished),
            *self.picture_keys(),
        ]

    def onward(self) -> Text:
        return Message(
            "app.next.question" if self._number + 1 < self._total else "app.next.overview"
        )

    async def go_on(self) -> None:
        await self.action_beside(1)

    async def go_back(self) -> None:
        await self._overview.come_back(self._number)

    async def action_beside(self, step: int) -> None:
        if 0 <= self._number + step < self._total:
            await self._overview.choose(self._number + step)
        else:
            await self.go_back()

    async def action_hand_in(self) -> None:
        await self.go_back()
        await self._overview.action_hand_in()
