"""Every key, how to type an answer, and what the signs mean."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from grader.study.store import Standing
from grader.study.view import Mark
from grader.text import Message, Text
from tui.look import apart, hanging
from tui.screens.base import ENTER, Reading, keys
from tui.widgets.bars import BACK, Key

_FIRST_COLUMN = 20

_EXERCISE = (
    ("Enter", Message("help.enter")),
    ("?", Message("help.hint")),
    ("Ctrl+Y", Message("help.reveal")),
    ("Tab, Shift+Tab", Message("help.parts")),
    ("↑ ↓", Message("help.recall")),
    ("PgUp, PgDn", Message("help.scroll")),
    ("Ctrl+N, Ctrl+P", Message("help.neighbours")),
    ("Ctrl+R", Message("help.again")),
    ("Ctrl+G", Message("help.plot")),
    ("Ctrl+X", Message("help.explore")),
    ("Ctrl+L", Message("help.lesson")),
    ("Ctrl+S", Message("help.hand-in")),
)
_TYPING = (
    ("3/4   0.75", Message("help.number")),
    ("mu^3 (1 - mu)", Message("help.formula")),
    ("sqrt(2)   log(x)", Message("help.functions")),
    ("(1/4, 3/4)", Message("help.vector")),
    ("[[2, 1], [1, 2]]", Message("help.matrix")),
    ("none", Message("help.none")),
)
_HOME = (
    ("↑ ↓   ← →", Message("help.move")),
    ("/", Message("help.search")),
    ("C", Message("help.continue")),
    ("R", Message("help.review")),
    ("M", Message("help.mastery")),
)
_ANYWHERE = (
    ("Esc", Message("help.back")),
    ("F2", Message("help.theme")),
    ("F3", Message("help.language")),
    ("F4", Message("help.ascii")),
    ("Ctrl+Q", Message("help.quit")),
)
_SIGNS: tuple[tuple[Mark | Standing, Text], ...] = (
    (Standing.UNAIDED, Message("help.unaided")),
    (Standing.SOLVED, Message("help.solved")),
    (Standing.STARTED, Message("help.started")),
    (Standing.SHOWN, Message("help.shown")),
    (Mark.WRONG, Message("help.wrong")),
    (Mark.FOLLOWS, Message("help.follows")),
    (Mark.UNREADABLE, Message("help.unreadable")),
    (Mark.SAVED, Message("help.saved")),
)


class HelpScreen(Reading):
    BINDINGS: ClassVar[list[BindingType]] = keys((f"escape,{ENTER}", "app.pop_screen"))

    def trail(self) -> list[Text]:
        return [Message("app.key.help")]

    def offered(self) -> list[Key]:
        return [
            BACK,
            Key("down", Message("app.key.scroll")),
            Key("pagedown", Message("app.key.page")),
        ]

    def text(self, width: int) -> list[Content]:
        look = self.look

        def section(title: Text, rows: Sequence[tuple[Content, Text]]) -> list[Content]:
            lines = [look.line(title, "bold $accent")]
            for lead, meaning in rows:
                said = look.lines(meaning, width - _FIRST_COLUMN)
                lines += hanging(look.fit(lead.pad_left(1), _FIRST_COLUMN), said)
            return lines

        def styled(rows: Sequence[tuple[str, Text]], style: str) -> list[tuple[Content, Text]]:
            return [(look.glyph(lead, style), meaning) for lead, meaning in rows]

        return apart(
            section(Message("help.in-exercise"), styled(_EXERCISE, "bold $primary")),
            section(Message("help.typing"), styled(_TYPING, "$secondary")),
            section(Message("help.at-home"), styled(_HOME, "bold $primary")),
            section(Message("help.anywhere"), styled(_ANYWHERE, "bold $primary")),
            section(Message("help.signs"), [(look.sign(sign), text) for sign, text in _SIGNS]),
        )
