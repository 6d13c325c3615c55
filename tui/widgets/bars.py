"""The line at the top of every screen, which says where this is, and the keys at the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from grader.text import Message, Text
from tui.look import QUIET, Look, clickable

_NAMES = {
    "question_mark": "?",
    "slash": "/",
    "escape": "Esc",
    "pagedown": "PgDn",
    "pageup": "PgUp",
    "down": "↑↓",
    "right": "←→",
}


class Key(NamedTuple):
    key: str
    label: Text


HELP = Key("f1", Message("app.key.help"))
QUIT = Key("ctrl+q", Message("app.key.quit"))
BACK = Key("escape", Message("app.key.back"))


def top_line(look: Look, trail: Sequence[Text], status: Content, width: int) -> Content:
    """Outer places are dropped from the trail before the innermost is cut."""
    name = Content.styled(" mlequiz ", "bold $background on $primary") + " "
    places = [look.line(place, QUIET) for place in trail[:-1]]
    places += [look.line(place, "bold") for place in trail[-1:]]
    between = look.glyph(" › ", QUIET)
    room = width - name.cell_length - status.cell_length - 3
    while len(places) > 1 and between.join(places).cell_length > room:
        del places[0]
    return look.spread(name + between.join(places), status + " ", width)


def key_line(look: Look, keys: Sequence[Key], width: int) -> Content:
    """Keys come most useful first, and those that do not fit are left to the help screen."""
    right = _key(look, HELP) + _key(look, QUIT)
    left = Content("")
    for key in keys:
        shown = _key(look, key)
        if left.cell_length + shown.cell_length + right.cell_length < width:
            left += shown
    return look.spread(left, right, width)


def scroll_signs(look: Look, keys: Sequence[Key]) -> Content:
    """PgUp and PgDn, each behind an arrow, where the text that they scroll is cut off."""
    arrows = {"pageup": " ▲", "pagedown": " ▼"}
    return Content("").join(
        clickable(look.glyph(arrows[key.key], "$warning"), key=key.key) + _key(look, key)
        for key in keys
    )


def _key(look: Look, key: Key) -> Content:
    name = _NAMES.get(key.key) or key.key.title().replace("Ctrl+", "^")
    shown = Content.assemble(" ", look.glyph(name, "bold $primary"), " ", look.line(key.label), " ")
    return clickable(shown, key=key.key)
