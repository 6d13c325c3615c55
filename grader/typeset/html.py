"""Text as HTML, with its mathematics as MathML. Whatever people wrote or typed is escaped."""

import re
from itertools import groupby

from markupsafe import Markup, escape

from grader.text import Text
from grader.typeset.mathml import mathml
from grader.typeset.prose import Block, blocks

_TAGS = {"bold": "strong", "code": "code"}
# A browser would end a line between a formula and its bracket, full stop or Korean particle.
_CLINGING = re.compile(
    r"\(<math>.*?</math>[\w.,:?)]{0,8}|<math>(?:(?!</math>).)*</math>[\w.,:?)]{1,8}"
)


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
        inner = _CLINGING.sub(r'<span class="unbroken">\g<0></span>', inner)
        found.append(f"<{_TAGS[style]}>{inner}</{_TAGS[style]}>" if style else inner)
    return "".join(found)
