"""A chart as lines of cells: braille for curves, half blocks for heat, or ASCII for both."""

import numpy as np
from numpy.typing import NDArray
from textual.content import Content, Span

from grader.models.base import Floats
from tui.look import QUIET, Look
from tui.plots.chart import Axis, Chart, Layer

_BRAILLE = 0x2800
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SHADES = " .:-=+%#@"
# Brightness rises with height, so the map reads without colour too.
_HEAT = np.array([(22, 18, 56), (58, 72, 138), (38, 140, 142), (98, 200, 98), (250, 232, 70)])
_HEAT_LEVELS = 24
_COLUMNS_A_TICK = 9
_ROWS_A_TICK = 2
_LEAST_ROWS = 2


class _Cells:
    """Row 0 is the bottom."""

    def __init__(self, chart: Chart, columns: int, rows: int, ascii: bool) -> None:
        self.chart, self.columns, self.rows, self.ascii = chart, columns, rows, ascii
        self.glyphs = np.full((rows, columns), " ", dtype=object)
        self.styles = np.full((rows, columns), "", dtype=object)
        # A mark keeps the colour under it, and on heat takes an ink that shows.
        self._grounds, self._inks = self.styles.copy(), self.styles.copy()

    def _cell(self, axis: Axis, values: Floats, count: int) -> NDArray[np.intp]:
        shares = np.clip(np.nan_to_num(axis.share(values)), 0, 1)
        return np.minimum(shares * count, count - 1).astype(np.intp)

    def heat(self, heights: Floats) -> None:
        across = np.linspace(0, heights.shape[1] - 1, self.columns).round().astype(int)
        up = np.linspace(0, heights.shape[0] - 1, 2 * self.rows).round().astype(int)
        halves = heights[np.ix_(up, across)]
        if self.ascii:
            levels = ((halves[::2] + halves[1::2]) / 2 * (len(_SHADES) - 1)).round().astype(int)
            self.glyphs[:], self.styles[:] = np.array(list(_SHADES))[levels], QUIET
            return
        colours = _palette()[(halves * (_HEAT_LEVELS - 1)).round().astype(int)]
        self.glyphs[:], self.styles[:] = "▄", colours[::2] + " on " + colours[1::2]
        self._grounds[:] = " on " + colours[1::2]
        self._inks[:] = np.where(halves[1::2] > 0.55, "#000000", "#ffffff")

    def curve(self, layer: Layer) -> None:
        across, up = (1, 1) if self.ascii else (2, 4)
        xs = self.chart.x.share(layer.xs) * self.columns * across
        ys = self.chart.y.share(layer.ys) * self.rows * up
        with np.errstate(invalid="ignore"):
            # Enough points along each segment to leave no gap.
            along = np.linspace(0, 1, self.rows * up)[:, None]
            xs, ys = (ends[:-1] + along * np.diff(ends) for ends in (xs, ys))
            inside = (xs >= 0) & (xs <= self.columns * across) & (ys >= 0) & (ys <= self.rows * up)
        x = np.minimum(xs[inside], self.columns * across - 1).astype(int)
        y = np.minimum(ys[inside], self.rows * up - 1).astype(int)
        dots = np.zeros((self.rows, self.columns), dtype=int)
        np.bitwise_or.at(dots, (y // up, x // across), _DOTS[3 - y % up, x % across])
        drawn = dots > 0
        self.glyphs[drawn] = "." if self.ascii else [chr(_BRAILLE + each) for each in dots[drawn]]
        self.styles[drawn] = layer.style

    def bars(self, layer: Layer) -> None:
        gap = np.diff(layer.xs).min() if len(layer.xs) > 1 else self.chart.x.step(4)
        reach = 0.3 if self.chart.x.whole else 0.48
        lefts, rights = (
            self._cell(self.chart.x, layer.xs + side * reach * gap, self.columns)
            for side in (-1, 1)
        )
        heights = np.clip(self.chart.y.share(layer.ys), 0, 1) * self.rows * 8
        for left, right, height in zip(lefts, rights, np.ceil(heights - 1e-6), strict=True):
            for row in range(int(height + 7) // 8):
                fill = _EIGHTHS[min(int(height) - 8 * row, 8)]
                self.glyphs[row, left : right + 1] = "#" if self.ascii else fill
                self.styles[row, left : right + 1] = layer.style
                if fill >= "▄" and not self.ascii:
                    self._grounds[row, left : right + 1] = f" on {layer.style}"

    def stems(self, layer: Layer) -> None:
        for column, top in zip(*self._places(layer), strict=True):
            self.glyphs[:top, column] = "|" if self.ascii else "│"
            self.styles[:top, column] = layer.style
        self.marks(layer)

    def marks(self, layer: Layer) -> None:
        columns, rows = self._places(layer)
        self.glyphs[rows, columns] = _glyph(layer, self.ascii)
        for place in zip(rows, columns, strict=True):
            self.styles[place] = f"bold {self._inks[place] or layer.style}{self._grounds[place]}"

    def _places(self, layer: Layer) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """A mark beyond an edge stays on that edge."""
        return (
            self._cell(self.chart.x, layer.xs, self.columns),
            self._cell(self.chart.y, layer.ys, self.rows),
        )

    def line(self, row: int) -> Content:
        styles = enumerate(self.styles[row])
        spans = [Span(column, column + 1, style) for column, style in styles if style]
        return Content("".join(self.glyphs[row]), spans)


def _palette() -> NDArray[np.object_]:
    levels, stops = np.linspace(0, 1, _HEAT_LEVELS), np.linspace(0, 1, len(_HEAT))
    channels = np.array([np.interp(levels, stops, channel) for channel in _HEAT.T]).astype(int)
    return np.array(["#{:02x}{:02x}{:02x}".format(*colour) for colour in channels.T], dtype=object)


def _glyph(layer: Layer, ascii: bool) -> str:
    if layer.kind == "curve":
        return ".." if ascii else "⠒⠒"
    if layer.kind == "bars":
        return "#" if ascii else "█"
    return {"●": "o", "★": "*", "✗": "x", "◆": "@", "·": "."}[layer.glyph] if ascii else layer.glyph


def draw(
    chart: Chart, width: int, height: int, look: Look, heading_lines: int = 1
) -> list[Content]:
    """Exactly `height` lines, or none if there is no room for a picture."""
    top = heading(chart, width, look, heading_lines)
    rows = height - len(top) - 2
    if rows < _LEAST_ROWS:
        return []
    labels = {
        min(int(chart.y.share(np.array(value)) * rows), rows - 1): label
        for value, label in chart.y.ticks(max(rows / _ROWS_A_TICK, 2))
    }
    margin = max(map(len, labels.values()), default=0) + 1
    if width - margin - 2 < _COLUMNS_A_TICK:
        return []
    cells = _Cells(chart, width - margin - 2, rows, look.ascii)
    if chart.heat is not None:
        cells.heat(chart.heat)
    for layer in chart.layers:
        getattr(cells, layer.kind)(layer)
    wall, tick = "||" if look.ascii else "│┤"
    body = [
        Content.styled(labels.get(row, "").rjust(margin) + (tick if row in labels else wall), QUIET)
        + cells.line(row)
        for row in reversed(range(rows))
    ]
    return [*top, *body, *_foot(chart.x, margin, cells.columns, look)]


def heading(chart: Chart, width: int, look: Look, least: int = 1) -> list[Content]:
    title = look.line(chart.title, "bold")
    legend = [
        Content.styled(_glyph(layer, look.ascii), layer.style)
        + " "
        + look.line(layer.legend, QUIET)
        for layer in chart.layers
        if layer.legend
    ]
    key = Content("  ").join(legend + [look.line(chart.note, QUIET)] * bool(chart.note))
    if least == 1 and title.cell_length + key.cell_length + 2 < width:
        return [look.spread(title, key, width)]
    return [look.fit(title, width), look.fit(key, width)]


def _foot(axis: Axis, margin: int, columns: int, look: Look) -> list[Content]:
    corner, floor, tick = "+-+" if look.ascii else "└─┬"
    rule, labels = [floor] * columns, ""
    room = len(f"{axis.high:.0f}") + 3 if axis.whole else _COLUMNS_A_TICK
    for value, label in axis.ticks(columns / room):
        column = min(int(axis.share(np.array(value)) * columns), columns - 1)
        start = min(margin + 1 + column - len(label) // 2, margin + 2 + columns - len(label))
        rule[column] = tick
        if start > len(labels):
            labels = labels.ljust(start) + label
    name = look.line(axis.name, "bold")
    rule = rule[: columns - name.cell_length] + [" "] * bool(name)
    line = Content.styled(" " * margin + corner + "".join(rule), QUIET) + name
    return [line, Content.styled(labels, QUIET)]
