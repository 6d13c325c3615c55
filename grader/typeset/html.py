"""Text as HTML, with its mathematics as MathML. Whatever people wrote or typed is escaped."""

from itertools import groupby

from markupsafe import Markup, escape

from grader.text import Text
from grader.typeset.mathml import mathml
from grader.typeset.prose import Block, blocks

_TAGS = {"bold": "strong", "code": "code"}


def html(text: Text, language: str) -> Markup:
    """One line of prose comes back bare, to fit a heading or a cell; more, as paragraphs."""
    parts = blocks(text, language)
    if len(parts) == 1 and not parts[0].marker:
        return Markup(_content(parts[0]))
    found = []
    for marker, group in groupby(parts, lambda part: part.marker[-1:]):
        if marker:
            items = "".join(f"<li{_number(item)}>{_content(item)}</li>" for item in group)
            found.append(f"<ul>{items}</ul>" if marker == "-" else f"<ol>{items}</ol>")
        else:
            found += map(_paragraph, group)
    return Markup("".join(found))


def _number(item: Block) -> str:
    return "" if item.marker == "-" else f' value="{item.marker[:-1]}"'


def _paragraph(part: Block) -> str:
    if part.displayed:
        return _content(part)
    return ("<p>" if part.apart else '<p class="close">') + _content(part) + "</p>"


def _content(part: Block) -> str:
    found = []
    for style, runs in groupby(part.runs, lambda run: run.style):
        inner = "".join(
            escape(content) if isinstance(content, str) else mathml(content.latex, content.display)
            for content, _ in runs
        )
        found.append(f"<{_TAGS[style]}>{inner}</{_TAGS[style]}>" if style else inner)
    return "".join(found)
