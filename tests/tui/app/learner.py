"""Works the app by keystrokes, and reads its screen as text."""

import asyncio
from contextlib import asynccontextmanager, closing

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from grader.catalog.course import open_course
from grader.catalog.quiz import load_quiz
from grader.study.sitting import Sitting
from grader.study.store import Store
from tests.study.support import COURSE, Clock
from tui.app import LASTING, StudyApp
from tui.guide import begin
from tui.maths import calculate
from tui.screens.quiz import QuizScreen

NARROW, WIDE = (80, 24), (150, 40)


class Learner:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    def send(self, *strokes):
        """All at once, as a terminal delivers a burst. `<tab>` is a key, and the rest is text."""
        for stroke in strokes:
            if stroke.startswith("<"):
                self.app.post_message(events.Key(stroke[1:-1], None))
                continue
            for character in stroke:
                key = "enter" if character == "\n" else _character_to_key(character)
                self.app.post_message(events.Key(key, character))

    async def type(self, *strokes):
        self.send(*strokes)
        return await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        return await self.settle()

    async def click(self, words):
        [(row, line), *_] = [(y, line) for y, line in enumerate(self.lines) if words in line]
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), row))
        return await self.settle()

    async def until(self, *words):
        """For what a timer or a watched file brings about."""
        while not all(word in self.screen for word in words):
            assert not self.app._exception
            await asyncio.sleep(0.02)

    async def settle(self):
        """The screen, once nothing more is waiting to be worked out or drawn."""
        calm = 0
        while calm < 3 and self.app.is_running and not (self.app._exit or self.app._exception):
            await self.pilot._wait_for_screen(timeout=600)
            await self._turns_taken()
            await calculate(int)
            screen = self.app.screen
            working = [w for w in self.app.workers if w.group != LASTING and not w.is_finished]
            stale = screen._layout_required or screen._dirty_widgets or screen._callbacks
            calm = 0 if working or stale else calm + 1
            await asyncio.sleep(0.004 if not calm else 0)
        return self.screen

    async def _turns_taken(self):
        taken = asyncio.Event()

        async def last():
            taken.set()

        self.app.turns.add(last)
        while not (taken.is_set() or self.app._exit or self.app._exception):
            await asyncio.sleep(0.002)

    @property
    def segments(self):
        with self.app._context():
            update = self.app.screen._compositor.render_update(
                full=True, screen_stack=self.app._background_screens
            )
        return [[segment for strip in row for segment in strip] for row in update.strips]

    @property
    def lines(self):
        return ["".join(segment.text for segment in row).rstrip() for row in self.segments]

    @property
    def screen(self):
        return "\n".join(self.lines) if self.app.screen_stack else ""


@asynccontextmanager
async def running(opening, size=NARROW, language="en", clock=None, settled=True):
    with closing(Store(clock=clock or Clock())) as store:
        app = StudyApp(store, language, opening)
        async with app.run_test(size=size, notifications=True) as pilot:
            learner = Learner(pilot)
            if settled:
                await learner.settle()
            yield learner


def learning(exercise=None, course=COURSE, **how):
    return running(lambda app: begin(app, lambda: (open_course(course), exercise)), **how)


def sitting(name, folder, **how):
    def opening(app):
        quiz = load_quiz(COURSE / name, COURSE)
        return app.go(QuizScreen(lambda: Sitting(app.store, quiz, COURSE / name, "0042", folder)))

    return running(opening, **how)
