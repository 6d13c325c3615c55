"""A screen as SVG. Each glyph has its own cell, so Korean and formulas line up in any font."""

import re
from html import escape

from rich.cells import cell_len

CELL, ROW, MARGIN = 9, 18, 10
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans Mono CJK KR', monospace"
# Fonts leave gaps between block glyphs, so these are drawn: (top, height) as shares of a row.
BLOCKS = {"▀": (0, 0.5), "█": (0, 1)} | {
    glyph: (1 - eighths / 8, eighths / 8) for eighths, glyph in enumerate("▁▂▃▄▅▆▇", 1)
}
# Some monospaced fonts set a combining accent beside its letter.
ACCENTS = {"\u0302": "ˆ", "\u0304": "¯"}


def svg(lines, columns):
    """`lines` holds a list of Rich segments for each row."""
    shapes, glyphs, paper = [], [], None
    for row, segments in enumerate(lines):
        column = 0
        for text, style, _ in segments:
            # Padding has a background alone.
            colours = (style.color or style.bgcolor, style.bgcolor)
            ink, ground = (colour.get_truecolor().hex for colour in colours)
            if style.reverse:
                ink, ground = ground, ink
            paper = paper or (ground if row == 1 else None)
            shapes.append((_box(column, row, cell_len(text), 1, ground), ground))
            face = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(
                style.italic
            )
            for run in re.findall(r"(?:[!-~](?![\u0300-\u036f]))+|.[\u0300-\u036f]*", text):
                if run in BLOCKS:
                    top, height = BLOCKS[run]
                    glyphs.append(_box(column, row + top, 1, height, ink))
                elif run[1:] in ACCENTS:
                    lift = 3 * (run[0].isupper() or run[0] in "bdβθλ")
                    for glyph, y in ((run[0], 14), (ACCENTS[run[1]], 14 - lift)):
                        place = f'x="{column * CELL}" y="{row * ROW + y}"'
                        glyphs.append(f'<text {place} fill="{ink}"{face}>{escape(glyph)}</text>')
                elif run != " ":
                    place = f'x="{column * CELL}" y="{row * ROW + 14}"'
                    width = f' textLength="{len(run) * CELL}"' * (run.isascii() and len(run) > 1)
                    glyphs.append(f'<text {place}{width} fill="{ink}"{face}>{escape(run)}</text>')
                column += cell_len(run)
    width, height = columns * CELL + 2 * MARGIN, len(lines) * ROW + 2 * MARGIN
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges">',
            "".join(shape for shape, ground in shapes if ground != paper),
            "".join(glyphs),
            "</g></svg>\n",
        )
    )


def _box(column, row, columns, rows, fill):
    size = f'width="{columns * CELL}" height="{rows * ROW:g}"'
    return f'<rect x="{column * CELL}" y="{row * ROW:g}" {size} fill="{fill}"/>'
