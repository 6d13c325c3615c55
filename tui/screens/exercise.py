"""An exercise in practice, and one that has come up for review."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.content import Content

from grader.errors import InputError, Notice
from grader.study.review import due_now
from grader.study.route import Kind, Stop
from grader.text import Message, Text
from tui.look import QUIET
from tui.screens.base import keys
from tui.screens.home import stop_name
from tui.screens.lesson import LessonScreen
from tui.screens.working import WorkScreen
from tui.widgets.bars import Key

if TYPE_CHECKING:
    from grader.questions.exercise import Exercise
    from grader.study.round import Round
    from tui.guide import Guide


class ExerciseScreen(WorkScreen):
    BINDINGS: ClassVar[list[BindingType]] = keys(("ctrl+r", "again"), ("ctrl+l", "lesson"))

    def __init__(self, guide: "Guide", stop: Stop, named: bool = False) -> None:
        super().__init__(self.open_round)
        self.guide = guide
        self.stop = stop
        # It was named on the command line, where a broken file is an error of the command.
        self._named = named
        self._following = guide.route().after(stop.name)

    def open_round(self, afresh: bool = False) -> "Round":
        from grader.study.practice import practise

        guide = self.guide
        return practise(guide.store, guide.course.key, self.exercise(), guide.student, afresh)

    def exercise(self) -> "Exercise":
        course = self.guide.course
        # A file that no longer parses has left the index, and its notices say why.
        notices = [notice for notice in course.notices if notice.file == str(self.stop.path)]
        if not course.holds(self.stop.id):
            raise InputError(notices or Notice(Message("app.work.gone"), str(self.stop.path)))
        return course.load(self.stop.id)

    def trail(self) -> list[Text]:
        return [self.stop.chapter.title, self.stop.title]

    def status(self) -> Content:
        ids = [entry.id for entry in self.stop.chapter.entries]
        place = Message("app.work.place", number=ids.index(self.stop.id) + 1, total=len(ids))
        return self.look.line(place if len(ids) > 1 else "", QUIET)

    def own_keys(self) -> list[Key]:
        view = self.bench.view
        again = Key(
            "ctrl+r", Message("app.key.new-numbers" if view and view.drawn else "app.key.again")
        )
        done = bool(view and view.done)
        return [
            *[again] * bool(view and done and view.drawn),
            *self.picture_keys(),
            Key("escape", Message("app.key.home")),
            *[again] * bool(view and not done and view.drawn),
            Key("ctrl+n", Message("app.key.next")),
            *[again] * bool(view and not view.drawn),
            *[Key("ctrl+l", Message("app.lesson"))] * bool(self.stop.chapter.lesson),
        ]

    def onward(self) -> Text:
        if self._following:
            return Message("app.next.stop", title=stop_name(self._following))
        return Message("app.next.home")

    def failed(self, error: InputError) -> None:
        if self._named:
            self.study.fail(error)
        super().failed(error)

    async def go_on(self) -> None:
        await self.guide.open(self.guide.route().after(self.stop.name))

    async def go_back(self) -> None:
        done = self.bench.view and self.bench.view.done
        await self.guide.home("" if done else self.stop.name)

    async def course_changed(self) -> None:
        await self.ready()
        self._named = False
        route = self.guide.route()
        self.stop = _same_file(route.stops, self.stop)
        self._following = route.after(self.stop.name)
        await self.load(self.open_round)

    async def action_beside(self, step: int) -> None:
        await self.guide.open(self.guide.route().beside(self.stop.name, step))

    async def action_again(self) -> None:
        if await self.ready():
            await self.load(partial(self.open_round, afresh=True))

    async def action_lesson(self) -> None:
        if lesson := self.guide.route().find(f"{Kind.LESSON}:{self.stop.chapter.id}"):
            await self.app.push_screen(LessonScreen(self.guide, lesson, looking_up=True))


class RevisionScreen(ExerciseScreen):
    def open_round(self, afresh: bool = False) -> "Round":
        from grader.study.practice import revise

        guide = self.guide
        return revise(guide.store, guide.course.key, self.exercise(), guide.student, afresh)

    def trail(self) -> list[Text]:
        return [Message("app.key.review"), self.stop.title]

    def status(self) -> Content:
        due = len(due_now(self.guide.store, self.guide.course))
        return self.look.line(Message("app.review.left", count=due) if due else "", QUIET)

    def onward(self) -> Text:
        return Message("app.next.review")

    async def go_on(self) -> None:
        due = due_now(self.guide.store, self.guide.course)
        await self.guide.revise(entry for entry in due if entry.id != self.stop.id)

    async def go_back(self) -> None:
        await self.guide.review()

    async def action_beside(self, step: int) -> None:
        await self.go_on()


def _same_file(stops: list[Stop], old: Stop) -> Stop:
    """The author may have changed the exercise's id, or moved its file."""
    exercises = [stop for stop in stops if stop.kind is Kind.EXERCISE]
    alike = [s for s in exercises if s.path == old.path] + [s for s in exercises if s.id == old.id]
    return alike[0] if alike else old
