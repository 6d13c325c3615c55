"""Text as a plain string, with each formula on one line."""

from functools import lru_cache
from itertools import groupby

from grader.text import Span, Text, spans
from grader.typeset.controls import harmless
from grader.typeset.linear import one_line
from grader.typeset.prose import Block, blocks

__all__ = ["harmless", "plain"]


@lru_cache(maxsize=16384)
def plain(text: Text, language: str, ascii: bool = False) -> str:
    flat = "".join([_shown(span, ascii) for span in spans(text, language)])
    if "\n" not in flat and "**" not in flat:
        return flat.strip()
    return "\n".join(_line(block, ascii) for block in blocks(text, language))


def _shown(span: Span, ascii: bool) -> str:
    if isinstance(span, str):
        return harmless(span)
    return one_line(span.latex, ascii) + "\n" * span.display


def _line(block: Block, ascii: bool) -> str:
    line = "\n" * block.apart + (f"{block.marker} " if block.marker else "")
    for style, runs in groupby(block.runs, lambda run: run.style):
        words = "".join(_shown(run.content, ascii) for run in runs)
        line += f"`{words}`" if style == "code" else words
    return line.removesuffix("\n")
