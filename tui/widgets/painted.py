"""Widgets whose lines are worked out for the width that they are given."""

from collections.abc import Callable
from typing import ClassVar, TypeAlias

from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.widget import Widget

Paint: TypeAlias = Callable[[int], list[Content]]


class Painted(Widget):
    """Takes no room while it has no lines."""

    def __init__(self, paint: Paint, id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        # By width: the one in use, and the one before, since a scrollbar comes and goes.
        self._painted: dict[int, list[Content]] = {}

    def repaint(self) -> None:
        """Drawing is slow and laying out slower, so each is asked for only if it is needed."""
        before = self._painted
        self._painted = {width: self._paint(width) for width in before}
        pairs = [(before[width], lines) for width, lines in self._painted.items()]
        resized = any(len(old) != len(new) for old, new in pairs)
        if resized or not all(all(map(Content.is_same, old, new)) for old, new in pairs):
            self.refresh(layout=resized or self.styles.is_auto_width)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return max((line.cell_length for line in self._lines(container.width)), default=0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        if width not in self._painted:
            latest = list(self._painted.items())[-1:]
            self._painted = dict([*latest, (width, self._paint(width))])
        return self._painted[width]


class _WholeCells(ScrollBarRender):
    """The usual bar ends in partial blocks, which a plain-text terminal lacks."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]


ScrollBar.renderer = _WholeCells


class Sheet(VerticalScroll, can_focus=False):
    """A scrolling page that keeps one of its children in view while the room for it changes."""

    class Moved(Message):
        """What lies out of view has changed."""

    _kept: Widget | None = None

    @property
    def has_more(self) -> bool:
        return self.display and self.scroll_y < self.max_scroll_y

    def keep_in_view(self, child: Widget | None) -> None:
        """None goes back to the top."""
        self._kept = child
        if child is None:
            self.scroll_to(y=0, animate=False, immediate=True)
        self.call_after_refresh(self._follow)

    def scroll_by(self, lines: int) -> None:
        self._kept = None
        self.scroll_relative(y=lines, animate=False, immediate=True)

    def turn_page(self, pages: int) -> None:
        self.scroll_by(pages * max(self.size.height - self._overlap(), 1))

    def on_resize(self) -> None:
        self._follow()
        self.post_message(self.Moved())

    def watch_virtual_size(self) -> None:
        self.post_message(self.Moved())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Moved())

    def _overlap(self) -> int:
        """The lines that one page shares with the next."""
        return 2

    def _follow(self) -> None:
        if self._kept is not None:
            place = self._kept.virtual_region
            # Its end, unless that would hide its start.
            self.scroll_to(
                y=max(min(place.y, place.bottom - self.size.height), 0),
                animate=False,
                immediate=True,
            )
