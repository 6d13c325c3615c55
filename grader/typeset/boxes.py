"""Rectangles of terminal cells, and the ways to put them together."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

# The top, middle and bottom pieces of a tall bracket. A brace has a fourth, its point.
_TALL = {
    "(": "⎛⎜⎝",
    ")": "⎞⎟⎠",
    "[": "⎡⎢⎣",
    "]": "⎤⎥⎦",
    "{": "⎧⎪⎩⎨",
    "}": "⎫⎪⎭⎬",
    "⌊": "⎢⎢⎣",
    "⌋": "⎥⎥⎦",
    "⌈": "⎡⎢⎢",
    "⌉": "⎤⎥⎥",
    "|": "│││",
    "‖": "║║║",
}
_TALL_ASCII = {"(": "/|\\", ")": "\\|/", "[": "[[[", "]": "]]]", "{": "/|\\<", "|": "|||"}


class Box(NamedTuple):
    # Each is exactly `width` cells wide.
    lines: tuple[str, ...]
    # The line that stands level with the text around.
    baseline: int
    width: int

    @property
    def height(self) -> int:
        return len(self.lines)


def text_box(text: str) -> Box:
    return Box((text,), 0, cell_len(text))


def blank(width: int) -> Box:
    return Box((" " * width,), 0, width)


def beside(boxes: Sequence[Box]) -> Box:
    above = max((box.baseline for box in boxes), default=0)
    below = max((box.height - box.baseline for box in boxes), default=1)
    lines = tuple(
        "".join(
            box.lines[level + box.baseline]
            if 0 <= level + box.baseline < box.height
            else " " * box.width
            for box in boxes
        )
        for level in range(-above, below)
    )
    return Box(lines, above, sum(box.width for box in boxes))


def widened(box: Box, width: int, align: str = "^") -> Box:
    spare = width - box.width
    left = {"<": 0, "^": spare // 2, ">": spare}[align]
    lines = tuple(" " * left + line + " " * (spare - left) for line in box.lines)
    return Box(lines, box.baseline, width)


def pile(boxes: Sequence[Box], baseline: int, align: str = "^") -> Box:
    width = max(box.width for box in boxes)
    lines = tuple(line for box in boxes for line in widened(box, width, align).lines)
    return Box(lines, baseline, width)


def bracket(glyph: str, spelling: str, around: Box, ascii: bool) -> Box:
    """A bracket as tall as what it encloses."""
    pieces = (_TALL_ASCII if ascii else _TALL).get(glyph)
    if pieces is None or around.height == 1:
        return text_box(spelling if ascii else glyph)
    lines = [pieces[0], *[pieces[1]] * (around.height - 2), pieces[2]]
    if len(pieces) > 3 and around.height > 2:
        lines[around.height // 2] = pieces[3]
    return Box(tuple(lines), around.baseline, 1)
