"""What every screen has: a line that says where it is, a body, and the keys that work there."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from grader.errors import InputError
from grader.text import Text
from tui.look import BLANK, Look
from tui.turns import Turn
from tui.widgets.bars import Key, key_line, top_line
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from tui.app import StudyApp

# Enter that was typed before the app took the terminal arrives as a line feed.
ENTER = "enter,ctrl+j"


def keys(*pairs: tuple[str, str]) -> list[BindingType]:
    """Priority bindings run within the key's turn, so the next key waits for their action."""
    return [Binding(key, action, priority=True) for key, action in pairs]


class Page(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,super+c", "screen.copy_text"),
        *keys(("question_mark", "app.help")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.top_bar = Painted(
            lambda width: [top_line(self.look, self.trail(), self.status(), width)], id="top"
        )
        self.key_bar = Painted(
            lambda width: [key_line(self.look, self.offered(), width)], id="keys"
        )

    @property
    def study(self) -> "StudyApp":
        return cast("StudyApp", self.app)

    @property
    def look(self) -> Look:
        return self.study.look

    def trail(self) -> list[Text]:
        """Where this is, from the outside in."""
        raise NotImplementedError

    def status(self) -> Content:
        return BLANK

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def offered(self) -> list[Key]:
        """The keys to show, most useful first."""
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the screen up to date with its state and the app's look."""
        for painted in self.query(Painted):
            painted.repaint()

    def background(self, name: str, job: Turn) -> None:
        """Run a job out of turn. It replaces any unfinished job of the same name."""

        async def work() -> None:
            try:
                await job()
            except InputError as error:
                self.study.complain(error.notices)

        self.run_worker(work, group=name, exclusive=True)  # type: ignore[arg-type]

    async def arrive(self) -> None:
        """Whatever must be done before the screen takes its first key."""

    async def before_typing(self, text: str) -> None:
        """Text is on its way to whichever screen is in front when this returns."""

    async def leave(self) -> None:
        """Keep whatever would be lost with the screen."""

    async def course_changed(self) -> None:
        """A file of the course was saved."""

    async def clicked(self, meaning: Mapping[str, Any]) -> None:
        """Something `clickable` was clicked."""

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.body()
        yield self.key_bar

    def on_sheet_moved(self) -> None:
        self.key_bar.repaint()

    def on_click(self, event: events.Click) -> None:
        meaning = event.style.meta
        if "key" in meaning:
            self.app.simulate_key(meaning["key"])
        else:
            self.study.turns.add(partial(self._clicked_if_current, meaning))

    async def _clicked_if_current(self, meaning: Mapping[str, Any]) -> None:
        if self.is_active:
            await self.clicked(meaning)


class Reading(Page):
    """A page of text that scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("up,k", "lines(-1)"),
        ("down,j", "lines(1)"),
        ("pageup", "pages(-1)"),
        ("pagedown,space", "pages(1)"),
        ("home", "pages(-1000)"),
        ("end", "pages(1000)"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(Painted(self.text), classes="reading")

    def text(self, width: int) -> list[Content]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.sheet

    def action_lines(self, lines: int) -> None:
        self.sheet.scroll_by(lines)

    def action_pages(self, pages: int) -> None:
        self.sheet.turn_page(pages)
