"""A question whose "yes" cannot be taken back, so neither Enter nor a held key gives it."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import ModalScreen

from grader.text import Message, Text
from tui.look import Look, apart, clickable
from tui.screens.base import keys
from tui.turns import Turn
from tui.widgets.painted import Painted


class Confirm(ModalScreen[None]):
    # The same keys on a Korean keyboard.
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("y,Y,ㅛ", "yes"), ("n,N,ㅜ,escape", "app.pop_screen")
    )

    def __init__(self, look: Look, title: Text, detail: Text, yes: Turn) -> None:
        super().__init__()
        self._look = look
        self._title = title
        self._detail = detail
        self._yes = yes

    def compose(self) -> ComposeResult:
        box = Painted(self._lines, id="box")
        box.border_title = self._look.line(self._title)
        yield box

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)

    async def action_yes(self) -> None:
        await self.app.pop_screen()
        await self._yes()

    def _lines(self, width: int) -> list[Content]:
        yes, no = map(self._look.words, (Message("app.key.yes"), Message("app.key.no")))
        buttons = Content("   ").join(
            (
                clickable(Content.styled(f" Y {yes} ", "bold $background on $primary"), key="y"),
                clickable(Content.styled(f" N {no} ", "bold on $panel"), key="n"),
            )
        )
        return apart(self._look.lines(self._detail, width), [buttons])
