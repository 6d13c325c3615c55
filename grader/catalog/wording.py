"""Checks that an author's words will show as they meant, line by line."""

import re
from collections.abc import Iterator

from grader.catalog.names import excerpt, fold
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document
from grader.errors import Notice
from grader.questions.proof import Finding
from grader.text import Message, Tex, Text, join, split_mathematics
from grader.typeset.checks import faults

_WORDING_KEYS = frozenset(
    "title prompt lesson instructions hints explanation feedback reason options lines".split()  # noqa: SIM905
)
_CODE = re.compile(r"`[^`]*`")
_COMMAND = re.compile(r"\\(?:[a-zA-Z]{2,}|[(\[])")
_CUT_SHORT = re.compile(r"\w #(?:\w| of\b)")


def check_wording(document: Document) -> Iterator[Finding]:
    for node in _wordings(document.root, is_wording=False):
        for span in split_mathematics(str(node.value).strip()):
            if isinstance(span, Tex):
                for fault in faults(span.latex):
                    line = _line(document, node, span.latex)
                    yield Finding(Notice(unrenderable(span.latex, fault), document.file, line))
            elif command := _COMMAND.search(_CODE.sub("", span)):
                message = Message("catalog.check.bare-latex", command=command[0])
                line = _line(document, node, span[span.index(command[0]) :])
                yield Finding(Notice(message, document.file, line))
        if not node.style and _CUT_SHORT.match(document.text, node.end - 1):
            yield Finding(Notice(Message("catalog.check.comment"), document.file, node.line), True)


def unrenderable(latex: str, fault: Text) -> Text:
    return join((Message("catalog.check.render", latex=excerpt(latex)), fault), ": ")


def _wordings(node: Node, is_wording: bool) -> Iterator[Node]:
    if isinstance(node.value, dict):
        for key, item in node.value.items():
            yield from _wordings(item, is_wording or fold(key) in _WORDING_KEYS)
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _wordings(item, is_wording)
    elif is_wording:
        yield node


def _line(document: Document, node: Node, piece: str) -> int:
    """Where a piece of a long text starts."""
    start = document.text.find(piece.partition("\n")[0][:24], node.start, node.end)
    return node.line if start < 0 else document.text.count("\n", 0, start) + 1
