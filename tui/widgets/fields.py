"""Where an answer is typed: a line, a grid for a matrix, or lines of working."""

from itertools import count
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widgets import Input

from grader.typeset.plain import harmless
from tui.widgets import cells

if TYPE_CHECKING:
    from grader.questions.part import Entry

# Wider or taller matrices are typed on one line.
LARGEST_GRID = 6
CELL_WIDTH = 16
HINT_CHARACTERS = ("?", "？")


class Cell(Input):
    # A cell keeps its size, yet Input would lay out the whole screen again at every key.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self) -> None:
        super().__init__(select_on_focus=False, compact=True)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and character not in HINT_CHARACTERS

    def put(self, text: str) -> None:
        self.value = harmless(text)
        self.cursor_position = len(self.value)

    async def on_paste(self, event: events.Paste) -> None:
        # Input itself would keep the first line, and drop the rest without a word.
        event.prevent_default()
        event.stop()
        field = self.query_ancestor(Field)
        if not await field.take_paste(event.text):
            lines = (line.strip() for line in event.text.replace("\t", " ").splitlines())
            self.replace(harmless("; ".join(filter(None, lines))), *self.selection)


class Field(Container):
    """One line. Subclasses lay out more cells."""

    class Edited(Message):
        pass

    def __init__(self, size: int = 1) -> None:
        super().__init__()
        self.cells = [Cell() for _ in range(size)]

    def compose(self) -> ComposeResult:
        yield from self.cells

    @property
    def text(self) -> str:
        return self.cells[0].value

    @property
    def unfilled(self) -> list[int]:
        """The cells that still want an entry."""
        return []

    async def put(self, text: str) -> None:
        self.cells[0].put(text)

    async def take_paste(self, text: str) -> bool:
        """True if the field has spread the text over its cells."""
        return False

    def enter(self, select: bool, place: int = 0) -> None:
        """Take the focus. Selected text stays to be mended, and typing replaces it."""
        for cell in self.cells:
            cell.cursor_position = len(cell.value)
        cell = self.cells[place]
        self.screen.set_focus(cell)
        if select:
            cell.select_all()

    def step(self, by: int) -> bool:
        """Tab. False at the field's edge."""
        return self._move(by)

    async def climb(self, by: int) -> bool:
        """Up or down. False if the field has no use for them."""
        return False

    async def carry_on(self, readable: bool) -> bool:
        """Enter. True if it only moved on within the field, since there is more to type."""
        return False

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(self.Edited())

    @property
    def _place(self) -> int:
        return next((n for n, cell in enumerate(self.cells) if cell is self.screen.focused), 0)

    def _move(self, by: int) -> bool:
        place = self._place + by
        if not (0 <= place < len(self.cells) and self.cells[place].display):
            return False
        self.enter(select=True, place=place)
        return True


class MatrixGrid(Field):
    """A cell an entry. The first cell also takes a whole matrix, or `none`."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__(rows * columns)
        self.rows, self.columns = rows, columns
        self.styles.max_width = columns * CELL_WIDTH

    def compose(self) -> ComposeResult:
        for start in range(0, len(self.cells), self.columns):
            yield Horizontal(*self.cells[start : start + self.columns])

    @property
    def text(self) -> str:
        first, *rest = texts = [cell.value.strip() for cell in self.cells]
        return first if self._whole or not any(rest) else cells.joined(texts, self.columns)

    @property
    def unfilled(self) -> list[int]:
        empty = [place for place, cell in enumerate(self.cells) if not cell.value.strip()]
        return [] if self._whole else empty

    async def put(self, text: str) -> None:
        texts = cells.split(text, self.rows, self.columns)
        # Text is spread only when the cells give it back exactly, so nothing is read otherwise.
        if texts is None or cells.joined(texts, self.columns) != text:
            texts = [text] + [""] * (len(self.cells) - 1)
        self._fill(texts)

    async def take_paste(self, text: str) -> bool:
        texts = cells.split(text.replace("\r\n", "\n").replace("\r", "\n"), self.rows, self.columns)
        if texts:
            self._fill(texts)
        return bool(texts)

    async def climb(self, by: int) -> bool:
        self._move(by * self.columns)
        return True

    async def carry_on(self, readable: bool) -> bool:
        empty = self.unfilled
        if readable or not empty:
            return False
        self.enter(select=True, place=next((p for p in empty if p > self._place), empty[0]))
        return True

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._whole == self.cells[-1].display:
            self.styles.max_width = None if self._whole else self.columns * CELL_WIDTH
            for cell in self.cells[1:]:
                cell.display = not self._whole

    @property
    def _whole(self) -> bool:
        return cells.is_whole(self.cells[0].value)

    def _fill(self, texts: list[str]) -> None:
        for cell, text in zip(self.cells, texts, strict=True):
            cell.put(text)


class Lines(Field):
    """Enter starts another line, and on an empty one sends them all."""

    @property
    def numbers(self) -> list[str]:
        """Of the lines in view, as a verdict counts them: an empty one has none."""
        counted = count(1)
        numbers = [str(next(counted)) if cell.value.strip() else "" for cell in self.cells]
        return numbers[self.scroll_offset.y :][: max(self.size.height, 1)]

    def enter(self, select: bool, place: int = 0) -> None:
        """A line of working is there to be mended. Selected, it would go at the next key."""
        super().enter(False, place)
        self.call_after_refresh(self._show_cursor)

    def watch_virtual_size(self) -> None:
        """A line that was just added has no place to scroll to until it is laid out."""
        self.call_after_refresh(self._show_cursor)

    def _show_cursor(self) -> None:
        line = Region(0, self._place, 1, 1)
        self.scroll_to_region(line, animate=False, immediate=True, force=True)

    def on_resize(self) -> None:
        self.post_message(self.Edited())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Edited())

    @property
    def text(self) -> str:
        return "\n".join(cell.value for cell in self.cells if cell.value.strip())

    async def put(self, text: str) -> None:
        lines = text.splitlines() or [""]
        added = [Cell() for _ in range(len(lines) - len(self.cells))]
        await self.mount_all(added)
        self.cells, spare = self.cells[: len(lines)] + added, self.cells[len(lines) :]
        for cell, line in zip(self.cells, lines, strict=True):
            cell.put(line)
        await self.remove_children(spare)

    async def take_paste(self, text: str) -> bool:
        pasted = [line for line in text.splitlines() if line.strip()]
        if len(pasted) < 2:
            return False
        await self.put("\n".join((*self.text.splitlines(), *pasted)))
        self.enter(select=False, place=-1)
        return True

    async def climb(self, by: int) -> bool:
        self._move(by)
        return True

    async def carry_on(self, readable: bool) -> bool:
        here = self.cells[self._place]
        if not here.value.strip():
            return False
        following = self.cells[self._place + 1 :]
        if not following or following[0].value:
            await self.mount(added := Cell(), after=here)
            added.placeholder = self.cells[0].placeholder
            self.cells.insert(self._place + 1, added)
        return self._move(1)


def field_for(entry: "Entry") -> Field:
    if entry.kind == "lines":
        return Lines()
    if len(entry.shape) == 2 and 1 < max(entry.shape) <= LARGEST_GRID:
        return MatrixGrid(*entry.shape)
    return Field()
