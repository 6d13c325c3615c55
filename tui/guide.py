"""Takes a learner through a course: which screen comes next, and reloading a saved file."""

import asyncio
from collections.abc import Callable, Iterable

from grader.catalog.course import BUILTIN_KEY, Course, Entry, open_course
from grader.errors import InputError
from grader.study.route import Kind, Route, Stop
from tui.app import LASTING, StudyApp
from tui.screens.opening import OpeningScreen

RELOAD_SECONDS = 0.5


async def begin(app: StudyApp, find: Callable[[], tuple[Course, str | None]]) -> None:
    """Open the course that `find` gives, at its exercise. It is read behind the first frame."""
    await app.go(OpeningScreen())
    try:
        course, exercise = await asyncio.to_thread(find)
        await Guide(app, course).begin(exercise)
    except InputError as error:
        app.fail(error)


class Guide:
    def __init__(self, app: StudyApp, course: Course) -> None:
        self.app = app
        self.store = app.store
        self.course = course
        self.student = app.store.setting("student")

    def route(self) -> Route:
        return Route(self.store, self.course)

    async def begin(self, exercise: str | None = None) -> None:
        """Open the exercise named; else one that was left unfinished; else home."""
        route = self.route()
        last = route.last
        if stop := exercise and route.find(f"{Kind.EXERCISE}:{exercise}"):
            await self.open(stop, named=True)
        elif last and last.kind is Kind.EXERCISE and not last.standing.finished:
            await self.open(last)
        else:
            await self.home()
        if self.course.key != BUILTIN_KEY:
            self.app.run_worker(self._watch(), group=LASTING)

    async def home(self, at: str = "") -> None:
        from tui.screens.home import HomeScreen

        await self.app.go(HomeScreen(self, at))

    async def open(self, stop: Stop | None, named: bool = False) -> None:
        """With nowhere to go, go home."""
        if stop is None:
            await self.home()
            return
        if stop.kind is Kind.EXERCISE:
            from tui.screens.exercise import ExerciseScreen

            await self.app.go(ExerciseScreen(self, stop, named))
        elif stop.kind is Kind.LESSON:
            from tui.screens.lesson import LessonScreen

            await self.app.go(LessonScreen(self, stop))
        else:
            from tui.screens.self_test import SelfTestScreen

            await self.app.go(SelfTestScreen(self, stop))
        await asyncio.to_thread(self.route().visit, stop)

    async def review(self) -> None:
        from tui.screens.review import ReviewScreen

        await self.app.go(ReviewScreen(self))

    async def revise(self, entries: Iterable[Entry]) -> None:
        """Review the first of these, or show the queue if there is none."""
        from tui.screens.exercise import RevisionScreen

        route = self.route()
        stop = next(filter(None, (route.find(f"{Kind.EXERCISE}:{e.id}") for e in entries)), None)
        await (self.app.go(RevisionScreen(self, stop)) if stop else self.review())

    async def mastery(self) -> None:
        from tui.screens.mastery import MasteryScreen

        await self.app.go(MasteryScreen(self))

    async def _watch(self) -> None:
        seen = await asyncio.to_thread(self.course.stamp)
        while True:
            await asyncio.sleep(RELOAD_SECONDS)
            stamp = await asyncio.to_thread(self.course.stamp)
            # An editor that saves by renaming leaves a moment with no file.
            if stamp != seen and self.course.path.exists():
                seen = stamp
                self.app.turns.add(self.reload)

    async def reload(self) -> None:
        self.course = await asyncio.to_thread(open_course, self.course.path)
        for page in self.app.pages:
            await page.course_changed()
