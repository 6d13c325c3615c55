"""A screen built round a menu."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from textual.binding import BindingType
from textual.content import Content

from tui.screens.base import ENTER, Page, keys
from tui.widgets.menu import Menu

_Item = TypeVar("_Item")


class Listing(Page, Generic[_Item]):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("up,k", "move(-1)"),
        ("down,j", "move(1)"),
        ("pageup", "page(-1)"),
        ("pagedown", "page(1)"),
        (ENTER, "choose"),
    )

    def __init__(self, row: Callable[[_Item, int], Content]) -> None:
        super().__init__()
        self.menu = Menu(row, lambda: self.look, id="menu")

    async def choose(self, item: _Item) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        super().draw()
        self.menu.refresh()

    def action_move(self, by: int) -> None:
        self.menu.point_at(self.menu.cursor + by)
        self.draw()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.menu.size.height - 1, 1))

    async def action_choose(self) -> None:
        if self.menu.chosen is not None:
            await self.choose(self.menu.chosen)

    async def clicked(self, meaning: Mapping[str, Any]) -> None:
        if meaning.get("menu") == self.menu.id:
            self.menu.point_at(meaning["row"])
            await self.action_choose()
