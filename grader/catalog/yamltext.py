"""YAML that means what was typed: every scalar stays text, and keeps its line."""

import math
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from grader.catalog.mending import Mender
from grader.catalog.names import excerpt, match
from grader.catalog.yamlnodes import MAX_DEPTH, Builder, Node, RefusedError, TooDeepError
from grader.errors import InputError, KeyPath, Notice
from grader.files import MEGABYTE, read_text, too_large
from grader.text import Message

MAX_BYTES = 8 * MEGABYTE

_UNPRINTABLE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
_CONTROL = re.compile(f"[{_UNPRINTABLE}]")
_YAML_PUNCTUATION = re.compile(r"""[\[{,]\s*["'*&]|\s#""")
_DEEP_BRACKETS = re.compile(rf"(?:[\[{{](?:\w+:)?\s*){{{MAX_DEPTH}}}")
_ODD_SPACE = re.compile("[\t\xa0\u3000]")
_TIGHT = re.compile(r"\w+[:：]")
_ROW = re.compile(r"[-−]?[\d./]+(?:(?:, | +)[-−]?[\d./]+)+")
_LEVEL = re.compile(r"^ {2,8}(?=\S)", re.MULTILINE)
_INDENT = re.compile("^[ \t\xa0\u3000]*(?:-[ \t\xa0\u3000]+)*", re.MULTILINE)
# After a backslash, anything but an escape that a person or a program would write on purpose.
_ESCAPE = re.compile(
    r"""\\(?:[\\"/\n0]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|x[0-9A-Fa-f]{2}|(?<=  \\)[ ]"""
    r"|(?P<latex>(?:t(?:au|anh?|ext[a-z]*|frac|heta|herefore|ilde|imes|op?|r)"
    r"|n(?:u|eq?|abla|ot|otin|ewline)|r(?:ho|ight[a-z]*|angle|floor|ceil|m|[vV]ert))(?![a-zA-Z])"
    r"|[^ntr][a-zA-Z]*))"
)


@dataclass(frozen=True)
class Document:
    root: Node
    file: str = ""
    # Problems that did not stop the reading.
    faults: tuple[Notice, ...] = ()
    # Those of them that may have changed its meaning: repeated keys, lines moved or left out.
    doubts: tuple[Notice, ...] = ()
    text: str = ""
    originals: Mapping[str, str] = field(default_factory=dict)
    # The lines that were left out.
    strays: frozenset[int] = frozenset()

    @cached_property
    def data(self) -> Any:
        """Dictionaries, lists and text. `{1, 0, 1}` is a list, and a missing value is ""."""
        return self.root.data

    def line_of(self, path: KeyPath) -> int | None:
        """The line of the value at the end of the path, or of as much of the path as exists."""
        node = self.root
        for step in path:
            if (inner := child(node, step)) is None:
                break
            node = inner
        return node.line or None

    def raw(self, node: Node, line_break: str = " ") -> str:
        """A value as it was typed, even where YAML sees a list or a mapping."""
        if isinstance(node.value, str):
            return node.value
        typed = self.text[node.start : node.end]
        if typed in self.originals or (node.style and not _YAML_PUNCTUATION.search(typed)):
            return line_break.join(map(str.strip, self.originals.get(typed, typed).splitlines()))
        if isinstance(node.value, dict):
            pairs = (f"{key}: {self.raw(item)}".rstrip() for key, item in node.value.items())
            return ", ".join(pairs)
        items = (f"[{item}]" if is_row(item) else item for item in map(self.raw, node.value))
        return f"[{', '.join(items)}]"

    def raw_lines(self, node: Node) -> str:
        """Like `raw`, but the lines under a key stay lines, which YAML would fold into one."""
        typed = self.text[node.start : node.end]
        if isinstance(node.value, str) and "\n" in typed:
            beside_key = self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start].strip()
            if node.style == ">":
                typed, beside_key = typed.partition("\n")[2], ""
            if not beside_key and typed.split() == node.value.split():
                return "\n".join(filter(None, map(str.strip, typed.split("\n"))))
        return self.raw(node)


def is_row(text: str) -> bool:
    """Whether it is several numbers with no brackets round them."""
    return _ROW.fullmatch(text) is not None


def child(node: Node, step: str | int) -> Node | None:
    """An item of a list, or the value of a key typed in any case."""
    if isinstance(node.value, dict):
        key = str(step) if step in node.value else match(str(step), node.value)
        return None if key is None else node.value[key]
    if isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
        return node.value[step]
    return None


def document_of(data: Any, file: str = "") -> Document:
    """A document with no lines, from dictionaries, lists and text."""

    def node(value: Any) -> Node:
        if isinstance(value, Mapping):
            return Node({str(key): node(item) for key, item in value.items()}, 0, 0, 0)
        if isinstance(value, list | tuple):
            return Node([node(item) for item in value], 0, 0, 0)
        return Node("" if value is None else str(value), 0, 0, 0, "'")

    return Document(node(data), file)


def scan_file(path: Path) -> Document:
    return scan_yaml(read_text(path, MAX_BYTES), str(path))


def read_yaml(text: str, file: str) -> Document:
    document = scan_yaml(text, file)
    if document.faults:
        raise InputError(document.faults)
    return document


def scan_yaml(text: str, file: str) -> Document:
    """Like `read_yaml`, but raises only if there is no reading at all."""
    if len(text) > MAX_BYTES:
        raise too_large(file, MAX_BYTES)
    text, faults = _tidy(text, file)
    mender = Mender(_reads)
    try:
        try:
            builder = Builder(text, file)
            root = builder.build()
            if not root.style and isinstance(root.value, str) and _TIGHT.match(root.value):
                # With no space after any colon, YAML takes the whole file for one text.
                raise yaml.YAMLError
        except yaml.YAMLError:
            if deep := _DEEP_BRACKETS.search(text):
                faults.append(_too_deep(file, text.count("\n", 0, deep.start()) + 1))
            builder = Builder(mender.mend(text), file)
            root = builder.build()
    except yaml.YAMLError as error:
        raise InputError(_syntax_notice(error, text, file)) from error
    except RefusedError as error:
        raise InputError(error.notice) from error
    doubts = builder.repeats
    doubts += [Notice(Message("catalog.yaml.misaligned"), file, line) for line in mender.misaligned]
    lines = text.split("\n") if mender.strays else []
    doubts += [_unreadable(lines, line, file) for line in mender.strays]
    faults += [*builder.faults, *doubts, *_restore_latex(builder, mender)]
    text, strays = builder.text, frozenset(mender.strays)
    return Document(root, file, tuple(faults), tuple(doubts), text, mender.originals, strays)


def _tidy(text: str, file: str) -> tuple[str, list[Notice]]:
    """Plain line ends, spaces to indent, and no character that would stop the parser."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    faults = []
    if control := _CONTROL.search(text):
        message = Message("catalog.yaml.control", code=f"U+{ord(control[0]):04X}")
        faults.append(Notice(message, file, text.count("\n", 0, control.start()) + 1))
        text = _CONTROL.sub("\ufffd", text)
    if _ODD_SPACE.search(text):
        # Among lines indented with spaces, a tab is one level of theirs. A dash takes two.
        tab = 2 if "\t- " in text else math.gcd(*map(len, _LEVEL.findall(text))) or 2
        text = _INDENT.sub(lambda indent: _ODD_SPACE.sub(" ", indent[0].expandtabs(tab)), text)
        text = text.replace(":\xa0", ": ")
    return text, faults


def _reads(value: str) -> bool:
    try:
        entries = Builder("key: " + textwrap.indent(value, " "), "").build().value
    except (yaml.YAMLError, RefusedError):
        return False
    return len(entries) == 1


def _restore_latex(builder: Builder, mender: Mender) -> list[Notice]:
    """Double quotes make `\\theta` a tab and "heta". Keep what was typed, and say so."""
    quoted = list(mender.unquoted)
    for node in builder.escaped:
        typed = builder.text[node.start : node.end]
        if _latex_in(typed):
            node.value = typed[typed.index('"') + 1 : -1]
            quoted.append((typed, node.line))
    return [
        Notice(Message("catalog.yaml.latex", command=command), builder.file, line)
        for typed, line in quoted
        if (command := _latex_in(typed))
    ]


def _latex_in(quoted: str) -> str:
    return next((escape[0] for escape in _ESCAPE.finditer(quoted) if escape["latex"]), "")


def _syntax_notice(error: yaml.YAMLError, text: str, file: str) -> Notice:
    if isinstance(error, TooDeepError):
        return _too_deep(file, error.line)
    # An unclosed bracket or quotation is noticed far below the line that opened it.
    opened_above = re.search("flow|quoted|simple key", getattr(error, "context", None) or "")
    mark = getattr(error, "context_mark" if opened_above else "problem_mark", None)
    lines = text.rstrip("\n").split("\n")
    return _unreadable(lines, min(mark.line + 1 if mark else 1, len(lines)), file)


def _unreadable(lines: list[str], line: int, file: str) -> Notice:
    return Notice(Message("catalog.yaml.syntax", text=excerpt(lines[line - 1])), file, line)


def _too_deep(file: str, line: int) -> Notice:
    return Notice(Message("catalog.yaml.too-deep", limit=MAX_DEPTH), file, line)


def dump_yaml(data: Mapping[str, Any]) -> str:
    """YAML from which `read_yaml` gives back the same text, whatever its characters."""
    return "".join(_entry(f"{dump_scalar(key)}:", value, "") for key, value in data.items())


def _entry(head: str, value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, Mapping):
        lines = [_entry(f"{dump_scalar(key)}:", item, inner) for key, item in value.items()]
        if lines and head == "-":
            return f"{indent}- {''.join(lines).lstrip(' ')}"
        return f"{indent}{head}\n{''.join(lines)}" if lines else f"{indent}{head} {{}}\n"
    if isinstance(value, list | tuple):
        lines = [_entry("-", item, inner) for item in value]
        return f"{indent}{head}\n{''.join(lines)}" if lines else f"{indent}{head} []\n"
    return f"{indent}{head} {dump_scalar(value)}\n"


_WORD = re.compile(r"(?!(?:true|false|yes|no|on|off|null|y|n)$)[a-z][a-z0-9_-]*", re.IGNORECASE)
_NEEDS_ESCAPE = re.compile(f'[\\\\"\t\n\xa0\ufeff{_UNPRINTABLE}]')


def dump_scalar(value: str | int | bool) -> str:
    """PyYAML's writer is no use here: its `\\t` before "heta" would be read back as LaTeX."""
    if not isinstance(value, str):
        return str(value).lower()
    if _WORD.fullmatch(value):
        return value
    return '"' + _NEEDS_ESCAPE.sub(_escape, value) + '"'


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if character in '\\"':
        return "\\" + character
    if character == "\n" and not _latex_in("\\n" + found.string[found.end() : found.end() + 8]):
        return "\\n"
    # YAML has no spelling for half of a surrogate pair.
    return "\ufffd" if "\ud800" <= character <= "\udfff" else f"\\u{ord(character):04X}"
