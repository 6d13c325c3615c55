"""The Textual app: its look, its ordered input, and how it ends. Screens do the rest."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import WorkerFailed

from grader.errors import Notice
from grader.messages import LANGUAGES
from grader.study.store import Store
from grader.text import Message, Text, join
from tui.look import Look
from tui.screens.base import Page
from tui.themes import DARK, LIGHT
from tui.turns import Turns

WIDE = 120
TALL = 32
QUIT_KEY = "ctrl+q"
QUIT_PATIENCE_SECONDS = 1
NOTE_SECONDS, COMPLAINT_SECONDS = 4, 15
# Far above any answer. A whole file pasted by mistake would hold up the screen.
PASTED_CHARACTERS, PASTED_LINES = 20_000, 100
# Workers in this group run for as long as the app does.
LASTING = "lasting"


class StudyApp(App[None]):
    TITLE = "mlequiz"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(QUIT_KEY, "quit", priority=True),
        Binding("f1", "help", priority=True),
        Binding("f2", "switch_theme", priority=True),
        Binding("f3", "switch_language", priority=True),
        Binding("f4", "switch_glyphs", priority=True),
    ]

    def __init__(
        self,
        store: Store,
        language: str,
        opening: Callable[["StudyApp"], Awaitable[None]],
        ascii: bool | None = None,
    ) -> None:
        super().__init__()
        self.store = store
        self.look = Look(language, bool(store.setting("ascii")) if ascii is None else ascii)
        self.turns = Turns(self, self.complain)
        # Raised again once the terminal has been given back.
        self.fault: BaseException | None = None
        # Said on the way out.
        self.farewell: Text = ""
        self.animation_level = "none"
        self._quitting = False
        self._last_key = ""
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if store.setting("theme") == LIGHT.name else DARK.name
        self.set_class(self.look.ascii, "-ascii", update=False)
        self.turns.add(partial(opening, self))

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return dict(DARK.variables)

    def on_mount(self) -> None:
        self.run_worker(self.turns.take(), group=LASTING)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self._admits(event):
            self.turns.add(partial(self._deliver, event))

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        text = event.text if isinstance(event, events.Paste) else event.character
        if text and isinstance(self.screen, Page):
            await self.screen.before_typing(text)
        await super().on_event(event)

    def _admits(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            fits = (
                len(event.text) <= PASTED_CHARACTERS
                and len(event.text.splitlines()) <= PASTED_LINES
            )
            if not fits:
                self.say(Message("app.long-paste"))
            return fits
        before, self._last_key = self._last_key, event.key
        if event.key == QUIT_KEY:
            # The first waits its turn, so that all typed before it is kept. A second will not.
            if self._quitting:
                self.exit()
            self._quitting = True
            self.set_timer(QUIT_PATIENCE_SECONDS, partial(self.say, Message("app.still-busy")))
        # A terminal that sends CR LF has pressed Enter once.
        return (before, event.key) != ("enter", "ctrl+j")

    async def go(self, screen: Page) -> None:
        """Leave every open screen for this one."""
        await self.leave_screens()
        await self.back_to(self.screen_stack[:2][-1])
        if len(self.screen_stack) > 1:
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)
        await screen.arrive()

    async def back_to(self, screen: Screen[object] | Screen[None]) -> None:
        while self.screen is not screen:
            await self.pop_screen()

    async def leave_screens(self) -> None:
        for page in self.pages:
            await page.leave()

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def say(self, text: Text) -> None:
        self.notify(self.look.words(text), markup=False, timeout=NOTE_SECONDS)

    def complain(self, notices: Iterable[Notice]) -> None:
        said = self.look.words(join(notice.text for notice in notices))
        self.notify(said, severity="error", markup=False, timeout=COMPLAINT_SECONDS)

    def fail(self, error: BaseException) -> None:
        self.fault = self.fault or error
        self.exit()

    async def action_quit(self) -> None:
        await self.leave_screens()
        self.exit()

    def action_help_quit(self) -> None:
        self.say(Message("app.how-to-quit"))

    async def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            await self.pop_screen()
        else:
            await self.push_screen(HelpScreen())

    async def action_switch_theme(self) -> None:
        self.theme = DARK.name if self.theme == LIGHT.name else LIGHT.name
        await asyncio.to_thread(self.store.remember, "theme", self.theme)

    def action_switch_language(self) -> None:
        following = (LANGUAGES.index(self.look.language) + 1) % len(LANGUAGES)
        self._wear(replace(self.look, language=LANGUAGES[following]))

    async def action_switch_glyphs(self) -> None:
        self._wear(replace(self.look, ascii=not self.look.ascii))
        await asyncio.to_thread(self.store.remember, "ascii", "yes" if self.look.ascii else "")

    def _wear(self, look: Look) -> None:
        self.look = look
        self.set_class(look.ascii, "-ascii")
        for page in self.pages:
            page.draw()

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback. The command reports `fault` in plain words."""
