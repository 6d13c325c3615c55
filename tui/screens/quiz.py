"""A quiz: its rules before the clock starts, its questions meanwhile, and its marks after."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from grader.errors import InputError
from grader.study.route import Stop
from grader.study.view import Mark
from grader.text import Message, Text, join, paragraphs
from tui.look import QUIET, apart, hanging, points_text
from tui.maths import calculate
from tui.screens.base import keys
from tui.screens.confirm import Confirm
from tui.screens.listing import Listing
from tui.screens.question import QuestionScreen, score
from tui.widgets.bars import BACK, Key
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from grader.catalog.quiz import Quiz
    from grader.study.sitting import Sitting, SittingView
    from tui.guide import Guide

TICK_SECONDS = 0.25
HURRY_SECONDS = 60


class QuizScreen(Listing[int]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("ctrl+s", "hand_in"))

    def __init__(self, open_sitting: Callable[[], "Sitting"]) -> None:
        super().__init__(self._row)
        self.menu.add_class("panel")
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
        return self.look.line(Message("app.quiz.clock", time=_clock(left)), style)

    def body(self) -> ComposeResult:
        yield Sheet(Painted(self._cover_lines), id="cover")
        yield self.menu

    def offered(self) -> list[Key]:
        if not (self._view and self._view.rounds):
            return [Key("enter", Message("app.key.start"))] * bool(self._view)
        found = [Key("enter", Message("app.key.open")), Key("down", Message("app.key.move"))]
        return found + [Key("ctrl+s", Message("app.key.hand-in"))] * (not self.finished)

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
        self.query_one(Sheet).turn_page(pages)

    async def action_hand_in(self) -> None:
        if not (self._view and self._view.rounds) or self.finished:
            return
        parts = [part for one in self._view.rounds for part in one.parts]
        empty = [part for part in parts if part.mark in (Mark.OPEN, Mark.UNREADABLE)]
        blank, drafts = (
            sum(bool(part.draft) is typed for part in empty) for typed in (False, True)
        )
        changed = sum(bool(part.draft) for part in parts if part not in empty and not part.locked)
        detail = paragraphs(
            Message("app.quiz.confirm"),
            Message("app.quiz.unanswered", count=blank) if blank else None,
            Message("app.quiz.drafts", count=drafts) if drafts else None,
            Message("app.quiz.changed", count=changed) if changed else None,
        )
        await self.app.push_screen(
            Confirm(self.look, Message("app.key.hand-in"), detail, self._finish)
        )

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
            self.study.say(Message("app.quiz.time-up"))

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
        look, sitting, view = self.look, self.sitting, self._view
        trouble = look.lines(self._trouble, width, "$error")
        if sitting is None or view is None:
            return trouble or look.lines(Message("app.loading"), width, QUIET)
        title = look.lines(sitting.quiz.title, width, "bold $primary")
        if sitting.writes_file:
            title += look.lines(Message("app.quiz.student", id=sitting.student), width, QUIET)
        if not view.rounds:
            dot = look.glyph("• ", "$primary")
            rules = [
                line
                for rule in _rules(sitting.quiz, view)
                for line in hanging(dot, look.lines(rule, width - 2))
            ]
            start = look.lines(Message("app.quiz.start"), width, "bold")
            return apart(title, look.lines(sitting.quiz.instructions, width), rules, start)
        file = Message("app.quiz.file", file=view.output_name) if view.output else ""
        if not view.finished:
            said = look.lines(sitting.quiz.instructions, width)
            return apart(
                title, said, look.lines(join((Message("app.quiz.meanwhile"), file)), width, QUIET)
            )
        parts = [part for one in view.rounds for part in one.parts]
        marked = [part for part in parts if part.earned is not None]
        total = score(view.earned, sum((part.points for part in marked), view.earned * 0))
        result = look.lines(
            Message("app.quiz.result", score=total) if marked else "", width, "bold"
        )
        if held := len(parts) - len(marked):
            result += look.lines(Message("app.quiz.held", count=held), width)
        send = Message("app.quiz.send", file=view.output_name) if view.output else ""
        return apart(title, result, trouble or look.lines(send, width))

    def _row(self, number: int, width: int) -> Content:
        assert self._view is not None
        look, one, points = self.look, self._view.rounds[number], self._view.points[number]
        earned = [part.earned for part in one.parts if part.earned is not None]
        worth: Text = Message("app.quiz.worth", points=points_text(points))
        if len(earned) == len(one.parts) and (self.finished or any(p.reply for p in one.parts)):
            worth = score(sum(earned[1:], earned[0]), points)
        signs = Content(" ").join(look.sign(part.mark) for part in one.parts)
        right = (
            signs
            + "  "
            + look.line(worth, QUIET).pad_left(max(12 - look.line(worth).cell_length, 0))
        )
        return look.spread(
            Content.styled(f"{number + 1:>2}  ", QUIET) + look.line(one.title), right, width
        )


class SelfTestScreen(QuizScreen):
    """A quiz that is part of the course, sat for practice."""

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


def _rules(quiz: "Quiz", view: "SittingView") -> list[Text]:
    points = points_text(sum(view.points[1:], view.points[0]))
    rules: list[Text] = [Message("app.quiz.rule.size", count=len(view.points), points=points)]
    if quiz.time_limit:
        rules.append(Message("app.quiz.rule.time", time=_clock(quiz.time_limit)))
    if quiz.attempts:
        rules.append(Message("app.quiz.rule.attempts", count=quiz.attempts))
    if quiz.hints and quiz.hint_cost:
        rules.append(Message("app.quiz.rule.hint-cost", cost=points_text(quiz.hint_cost * 100)))
    else:
        rules.append(Message("app.quiz.rule.hints" if quiz.hints else "app.quiz.rule.no-hints"))
    rules.append(Message("app.quiz.rule.end" if quiz.feedback == "end" else "app.quiz.rule.now"))
    return rules


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
