"""A list with a cursor. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from tui.look import Look, clickable

_Item = TypeVar("_Item")


class Menu(ScrollView, Generic[_Item], can_focus=False):
    """Its screen has the keys. A click on a row reaches the screen as `menu` and `row`."""

    def __init__(
        self, row: Callable[[_Item, int], Content], look: Callable[[], Look], id: str
    ) -> None:
        super().__init__(id=id)
        self.items: Sequence[_Item] = ()
        self.cursor = 0
        self._row = row
        self._look = look

    @property
    def chosen(self) -> _Item | None:
        return self.items[self.cursor] if self.items else None

    def fill(self, items: Sequence[_Item], cursor: int | None = None) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items))
        self.point_at(self.cursor if cursor is None else cursor)

    def point_at(self, place: int) -> None:
        self.cursor = max(min(place, len(self.items) - 1), 0)
        self._follow()
        self.refresh()

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.point_at(self.cursor))

    def render_line(self, y: int) -> Strip:
        place = y + self.scroll_offset.y
        width = self.scrollable_content_region.width
        if place >= len(self.items):
            return Strip.blank(width, self.rich_style)
        look, here = self._look(), place == self.cursor
        pointer = look.glyph("▸ " if here else "  ", "$primary")
        line = pointer + look.fit(self._row(self.items[place], width - 3), width - 3) + " "
        line = clickable(line, menu=self.id or "", row=place)
        line = line.stylize_before("bold on $cursor-row" if here else "")
        return Visual.to_strips(self, line, width, 1, self.visual_style)[0]

    def _follow(self) -> None:
        if self.size.height:
            self.scroll_to_region(
                Region(0, self.cursor, 1, 1), animate=False, immediate=True, force=True
            )
