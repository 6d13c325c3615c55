"""Home: the chapters, what is in the chosen one, a search, and where to go on."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input

from grader.errors import InputError
from grader.study.mastery import topic_name
from grader.study.review import due_now
from grader.study.route import Kind, Stop, solved_of
from grader.text import Message, Text, join, paragraphs
from tui.look import BLANK, QUIET, apart, clickable
from tui.maths import calculate
from tui.screens.base import keys
from tui.screens.listing import Listing
from tui.widgets.bars import Key
from tui.widgets.menu import Menu
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from tui.guide import Guide

NOTICES_SHOWN = 3
ROOM_FOR_METER = 44


def stop_name(stop: Stop) -> Text:
    if stop.kind is Kind.LESSON:
        return Message("app.lesson-named", title=stop.title)
    return stop.title


class HomeScreen(Listing[Stop]):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("left,h,shift+tab", "chapter(-1)"),
        ("right,l,tab", "chapter(1)"),
        ("slash,ctrl+f", "search"),
        ("escape", "end_search"),
        ("c,C,ㅊ", "go_on"),
        ("r,R,ㄱ", "review"),
        ("m,M,ㅡ", "mastery"),
    )

    def __init__(self, guide: "Guide", at: str = "") -> None:
        super().__init__(self._stop_row)
        self.guide = guide
        self._at = at
        self._chapters = Menu(self._chapter_row, lambda: self.look, id="chapters")
        self._chapters.add_class("panel")
        self._search = Input(id="search", select_on_focus=False)
        self._search.cursor_blink = False
        self._glance = Sheet(Painted(self._glance_lines), id="glance", classes="panel")
        self._glanced: tuple[Stop | None, Text] = (None, "")
        self._take_stock()

    def trail(self) -> list[Text]:
        return [self.guide.course.title]

    def status(self) -> Content:
        solved, total = solved_of(self._route.stops)
        tally = self.look.line(Message("app.solved-of", solved=solved, total=total))
        return self.look.meter(solved, total, 12) + " " + tally

    def body(self) -> ComposeResult:
        yield Painted(self._banner, id="banner")
        with Horizontal(id="columns"):
            yield self._chapters
            with Vertical(id="stops", classes="panel"):
                yield self._search
                yield self.menu
            yield self._glance
        yield Painted(self._notices, id="notices")

    def offered(self) -> list[Key]:
        opening = Key("enter", Message("app.key.open"))
        if self._searching:
            return [
                opening,
                Key("down", Message("app.key.move")),
                Key("escape", Message("app.key.close")),
            ]
        return [
            opening,
            Key("slash", Message("app.key.search")),
            Key("r", Message("app.key.review")),
            Key("m", Message("app.key.mastery")),
            Key("right", Message("app.key.chapter")),
            Key("c", Message("app.key.continue")),
        ]

    def on_mount(self) -> None:
        self._point_at(self._route.find(self._at) or self._onward)
        # SymPy loads while the learner is still choosing.
        self.call_after_refresh(self.background, "warm", partial(calculate, _load_mathematics))

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    def draw(self) -> None:
        look, chapter = self.look, self._chapters.chosen
        self._chapters.border_title = look.line(Message("app.home.chapters"))
        self._chapters.refresh()
        self._search.placeholder = look.words(Message("app.home.search"))
        found = Message("app.home.found", count=len(self.menu.items))
        title = found if self._searching else chapter[0].chapter.title if chapter else ""
        self.query_one("#stops").border_title = look.line(title)
        self._glance.border_title = look.line(Message("app.home.preview"))
        if self.has_class("-wide") and self.menu.chosen is not self._glanced[0]:
            self.background("glance", self._glance_at)
        super().draw()

    async def choose(self, item: Stop) -> None:
        await self.guide.open(item)

    async def course_changed(self) -> None:
        chosen = self.menu.chosen
        self._take_stock()
        self._point_at((chosen and self._route.find(chosen.name)) or self._onward)

    async def clicked(self, meaning: Mapping[str, Any]) -> None:
        if meaning.get("menu") == self._chapters.id:
            self._point_at(self._chapters.items[meaning["row"]][0])
        await super().clicked(meaning)

    def action_move(self, by: int) -> None:
        """One step past a chapter's end goes into the next."""
        chosen = self.menu.chosen
        if abs(by) == 1 and chosen and not self._searching:
            self._point_at(self._route.beside(chosen.name, by) or chosen)
        else:
            super().action_move(by)

    def action_chapter(self, by: int) -> None:
        if chapters := self._chapters.items:
            stops = chapters[(self._chapters.cursor + by) % len(chapters)]
            self._point_at(next((stop for stop in stops if not stop.standing.finished), stops[0]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Left and right belong to the search field while it is open.
        return not (action == "chapter" and self._searching)

    def action_search(self) -> None:
        self.add_class("-searching")
        self.set_focus(self._search)
        self.on_input_changed()

    def action_end_search(self) -> None:
        self._point_at(self.menu.chosen or self._onward)

    def on_input_changed(self) -> None:
        if self._searching:
            self.menu.fill(self._route.search(self._search.value), 0)
            self.draw()

    async def action_go_on(self) -> None:
        if self._onward:
            await self.guide.open(self._onward)

    async def action_review(self) -> None:
        await self.guide.review()

    async def action_mastery(self) -> None:
        await self.guide.mastery()

    @property
    def _searching(self) -> bool:
        return self.has_class("-searching")

    def _take_stock(self) -> None:
        self._route = self.guide.route()
        self._onward = self._route.onward
        self._new_here = self._route.last is None
        self._due = len(due_now(self.guide.store, self.guide.course))
        self._by_chapter: dict[str, list[Stop]] = {}
        for stop in self._route.stops:
            self._by_chapter.setdefault(stop.chapter.id, []).append(stop)

    def _point_at(self, stop: Stop | None) -> None:
        self.remove_class("-searching")
        self.set_focus(None)
        self._search.value = ""
        stop = stop or next(iter(self._route.stops), None)
        stops = self._by_chapter[stop.chapter.id] if stop else []
        place = list(self._by_chapter).index(stop.chapter.id) if stop else 0
        self._chapters.fill(list(self._by_chapter.values()), place)
        self.menu.fill(stops, stops.index(stop) if stop else 0)
        self.draw()

    def _banner(self, width: int) -> list[Content]:
        look = self.look
        if self._onward is None:
            ending = Message("app.home.all-done" if self._route.stops else "app.home.empty")
            lines = look.lines(ending, width, "bold")
        elif self._new_here:
            lines = look.lines(Message("app.home.welcome"), width)
        else:
            onward = look.line(Message("app.home.continue"), "bold $primary") + "  "
            lines = [
                clickable(look.fit(onward + look.line(stop_name(self._onward)), width), key="c")
            ]
        if self._due:
            due = look.line(Message("app.home.due", count=self._due), "$warning")
            lines.append(clickable(due, key="r"))
        return lines

    def _notices(self, width: int) -> list[Content]:
        notices = self.guide.course.notices
        texts = [notice.text for notice in notices[:NOTICES_SHOWN]]
        if len(notices) > NOTICES_SHOWN:
            texts.append(Message("app.home.more-notices", count=len(notices) - NOTICES_SHOWN))
        return [line for text in texts for line in self.look.lines(text, width, "$error")]

    def _chapter_row(self, stops: list[Stop], width: int) -> Content:
        solved, total = solved_of(stops)
        tally = Content.styled(f"{solved}/{total}", "$success" if solved == total else QUIET)
        if width >= ROOM_FOR_METER:
            tally = self.look.meter(solved, total, 6) + " " + tally.pad_left(5 - tally.cell_length)
        return self.look.spread(
            self.look.line(stops[0].chapter.title), tally if total else BLANK, width
        )

    def _stop_row(self, stop: Stop, width: int) -> Content:
        look = self.look
        tags: dict[Kind, Text] = {
            Kind.LESSON: Message("app.lesson"),
            Kind.QUIZ: Message("app.quiz.tag"),
            # The number of a textbook's exercise is how a learner knows it.
            Kind.EXERCISE: stop.id
            if stop.id[:1].isdigit() and stop.id not in look.words(stop.title)
            else "",
        }
        tag = look.line(tags[stop.kind], QUIET if stop.kind is Kind.EXERCISE else "$accent")
        if self._searching and not tag:
            tag = look.line(stop.chapter.title, QUIET)
        title = look.sign(stop.standing) + " " + look.line(stop.title)
        return look.spread(title, look.fit(tag, width // 3).rstrip(), width)

    async def _glance_at(self) -> None:
        stop = self.menu.chosen
        text: Text = ""
        if stop and stop.kind is Kind.EXERCISE:
            text = await calculate(_statement, self.guide, stop.id)
        elif stop:
            text = (
                stop.chapter.lesson if stop.kind is Kind.LESSON else Message("app.quiz.self-test")
            )
        self._glanced = (stop, text)
        self._glance.keep_in_view(None)
        self._glance.query_one(Painted).repaint()

    def _glance_lines(self, width: int) -> list[Content]:
        stop, text = self._glanced
        if stop is None:
            return []
        heading = self.look.lines(stop.title, width, "bold $primary")
        if stop.topics:
            heading += self.look.lines(join(map(topic_name, stop.topics), ", "), width, QUIET)
        return apart(heading, self.look.lines(text, width))


def _load_mathematics() -> None:
    import grader.study.practice  # noqa: F401


def _statement(guide: "Guide", exercise: str) -> Text:
    from grader.study.practice import current_task

    try:
        task = current_task(
            guide.store, guide.course.key, guide.course.load(exercise), guide.student
        )
        return paragraphs(task.statement, task.parts[0].prompt)
    except InputError as error:
        return paragraphs(*(notice.text for notice in error.notices))
