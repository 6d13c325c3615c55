"""How text becomes screen content: in a language, with or without Unicode, never as markup."""

from dataclasses import dataclass
from functools import lru_cache

from textual.content import Content
from textual.style import Style

from grader.study.store import Standing
from grader.study.view import Mark
from grader.text import Text
from grader.typeset.plain import plain
from grader.typeset.terminal import styled_lines

QUIET = "$quiet"
BLANK = Content("")

# Each has a shape of its own as well as a colour.
_SIGNS: dict[Mark | Standing, tuple[str, str]] = {
    Mark.OPEN: ("○", QUIET),
    Mark.RIGHT: ("✓", "$success"),
    Mark.FOLLOWS: ("↳", "$secondary"),
    Mark.PARTLY: ("◐", "$warning"),
    Mark.WRONG: ("✗", "$error"),
    Mark.UNREADABLE: ("!", "$warning"),
    Mark.SHOWN: ("◇", "$accent"),
    Mark.SAVED: ("●", "$primary"),
    Standing.NEW: ("○", QUIET),
    Standing.STARTED: ("◐", "$warning"),
    Standing.SHOWN: ("◇", "$accent"),
    Standing.SOLVED: ("✓", "$success"),
    Standing.UNAIDED: ("★", "$success"),
}
_ASCII = str.maketrans("•○✓↳◐✗◇●★▸›▎━─·↑↓←→▲▼…⎡⎢⎣⎤⎥⎦", "-o+>~x=#*>>|#-.^v<>^v~[[[]]]")
_RUN_STYLES = {"": "", "bold": "bold", "code": "$secondary"}


@dataclass(frozen=True)
class Look:
    language: str
    # For terminals that lack the glyphs.
    ascii: bool = False

    def words(self, text: Text) -> str:
        return " ".join(plain(text, self.language, self.ascii).splitlines())

    def line(self, text: Text, style: str = "") -> Content:
        return Content.styled(self.words(text), style)

    def lines(self, text: Text, width: int, style: str = "") -> list[Content]:
        """Wrapped, with displayed mathematics stacked."""
        return list(_typeset(self, text, width, style))

    def glyph(self, glyph: str, style: str = "") -> Content:
        return Content.styled(glyph.translate(_ASCII) if self.ascii else glyph, style)

    def sign(self, state: Mark | Standing) -> Content:
        return self.glyph(*_SIGNS[state])

    def signed(self, state: Mark | Standing, text: Text, width: int) -> list[Content]:
        """A sign, then text that hangs beside it."""
        return hanging(self.sign(state) + " ", self.lines(text, width - 2))

    def meter(self, done: int, total: int, width: int) -> Content:
        # Any progress shows, and only all of it fills the bar.
        filled = max(width * done // total, min(done, 1)) if total else 0
        return self.glyph("━" * filled, "$success") + self.glyph("─" * (width - filled), "$line")

    def fit(self, content: Content, width: int) -> Content:
        """Exactly this wide."""
        if content.cell_length > width > 0:
            content = content.truncate(width - 1) + self.glyph("…", QUIET)
        return content.truncate(max(width, 0), pad=True)

    def spread(self, left: Content, right: Content, width: int) -> Content:
        """One at each end. The left one gives way."""
        if not right:
            return self.fit(left, width)
        return self.fit(left, width - right.cell_length - 1) + " " + right


@lru_cache(maxsize=256)
def _typeset(look: Look, text: Text, width: int, style: str) -> tuple[Content, ...]:
    return tuple(
        Content.assemble(*((words, _RUN_STYLES[run]) for words, run in line)).stylize_before(style)
        for line in styled_lines(text, look.language, width, look.ascii)
    )


def colour(state: Mark | Standing) -> str:
    return _SIGNS[state][1]


def hanging(lead: Content, lines: list[Content]) -> list[Content]:
    indent = Content(" " * lead.cell_length)
    return [(indent if place else lead) + line for place, line in enumerate(lines or [BLANK])]


def apart(*groups: list[Content]) -> list[Content]:
    """The groups that are not empty, with a blank line between them."""
    return [line for group in groups if group for line in (BLANK, *group)][1:]


def clickable(content: Content, **meaning: str | int) -> Content:
    """A screen's `on_click` finds the meaning in the event's style."""
    return content.stylize(Style.from_meta(meaning))
