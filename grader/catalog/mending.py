"""Puts quotes round the values that a person typed plainly and YAML cannot read.

`answer: |x - mu|`, `prompt: Note: toss twice` and `[e^{x}, 1]` each have one honest reading.
Mending keeps every line where it was, so that messages still name the right one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

_KEY = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s#\[{"'|>$-][^\n:$]*?(?::[^\W\d][\w-]*)?)"""
_ENTRY = re.compile(rf"(?P<lead> *(?:-(?: +|$))*)(?P<key>{_KEY}:(?:\s+|$))?(?P<value>.*)")
_ONE_WORD_KEY = re.compile(r"""\s*["']?[\w.-]+["']? *:(\s|$)""")
# A submission's key may be `exercise:part`.
_TIGHT_KEY = re.compile(r"^( *(?:- +)*[\w.-]+(?::[^\W\d][\w-]*(?=:))?+)(?::(?=\S)|\s*：)")
_FLOW_KEY = re.compile(r"""\s*(?:"[^"]*"|'[^']*'|[\w.-]+) *:\s+""")
_BLOCK_HEADER = re.compile(r"(&\S+\s+)?[|>][+-]?\d?[+-]?\s*(#.*)?")
_NO_VALUE = re.compile(r"(&\S+\s*)?(#.*)?")
_NO_ENTRY = re.compile(r"\s*(#.*)?|(---|\.\.\.|%YAML)(\s.*)?")
_COMMENT = re.compile(r"\s#\s(?!of\b).*$")
_FLOW_TOKEN = re.compile(
    r"""(?:^|(?<=[\[{,:]))\s*(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')|\$[^$\n]+\$|[\[\](){},]"""
)
_DEEPEST_FLOW = 6


@dataclass
class Mender:
    # Whether YAML reads this text as one value.
    reads: Callable[[str], bool]
    # What was typed, by what it was rewritten to.
    originals: dict[str, str] = field(default_factory=dict)
    # Lines, counted from 1, that were not lined up with their neighbours.
    misaligned: list[int] = field(default_factory=list)
    # Double-quoted values with escapes that YAML does not know, and their lines.
    unquoted: list[tuple[str, int]] = field(default_factory=list)
    # Lines that are neither an entry nor a value. They are left out.
    strays: list[int] = field(default_factory=list)
    _line: int = 0
    # The column of each open entry as typed, and how far it was moved.
    _levels: list[tuple[int, int]] = field(default_factory=lambda: [(-1, 0)])
    _awaits_value: bool = True

    def mend(self, text: str) -> str:
        lines = text.split("\n")
        mended = []
        self._line = 1
        while self._line <= len(lines):
            mended.append(self._entry(lines))
            self._line += mended[-1].count("\n") + 1
        return "\n".join(mended)

    def _entry(self, lines: list[str]) -> str:
        """The current line, and those on which its value goes on."""
        line = lines[self._line - 1]
        if _NO_ENTRY.fullmatch(line):
            return line
        entry = _ENTRY.fullmatch(_TIGHT_KEY.sub(r"\1: ", line))
        assert entry is not None  # Every group of the pattern may be empty.
        lead, key, value = entry["lead"], entry["key"] or "", entry["value"].rstrip()
        indent = len(lead) - len(lead.lstrip())
        parent = self._levels[-1][0]
        if key or "-" in lead:
            shift = self._align(indent, len(lead) if key else lead.rindex("-"))
            parent = self._levels[-1][0]
        elif self._awaits_value and indent > parent and (parent >= 0 or value[0] in "[{"):
            shift = self._levels[-1][1]
        else:
            self.strays.append(self._line)
            return ""
        self._awaits_value = bool(_NO_VALUE.fullmatch(value))
        if not self._awaits_value:
            rest = lines[self._line : self._end_of_value(lines, parent, value)]
            whole = "\n".join([value, *(_shifted(more, shift) for more in rest)])
            value = whole if _BLOCK_HEADER.fullmatch(value) else self._value(whole, 0)
        return _shifted(lead + key + value, shift)

    def _align(self, indent: int, inner: int) -> int:
        """How far to move a line so that it lines up with the entries that it stands among."""
        levels, closed = self._levels, None
        while levels[-1][0] > indent:
            closed = levels.pop()
        typed, shift = levels[-1]
        if typed < indent and (closed or not self._awaits_value):
            # The column of the entries above it.
            shift = sum(closed or levels[-1]) - indent
            self.misaligned.append(self._line)
        levels += [(column, shift) for column in sorted({indent, inner}) if column > typed]
        return shift

    def _end_of_value(self, lines: list[str], indent: int, value: str) -> int:
        is_block = _BLOCK_HEADER.fullmatch(value)
        is_open = value[0] in "[{\"'" and not self.reads(value)
        end = self._line
        for following in range(self._line, len(lines)):
            line = lines[following]
            content = line.lstrip()
            if not content or (content[0] == "#" and not is_block):
                continue
            if len(line) - len(content) <= indent and not (is_open and content[0] in "]}"):
                break
            if not (is_block or is_open) and _ONE_WORD_KEY.match(line):
                break
            end = following + 1
        return end

    def _value(self, typed: str, depth: int) -> str:
        if self.reads(f"[{typed}]" if depth else typed):
            return typed
        if not depth:
            typed = _COMMENT.sub("", typed).rstrip()
        mended = ""
        is_flow = typed[0] + typed[-1] in ("[]", "{}") and depth < _DEEPEST_FLOW
        if is_flow and (items := split_items(typed[1:-1])):
            mended = typed[0] + ",".join(self._item(item, depth + 1) for item in items) + typed[-1]
        if not mended or not self.reads(mended):
            # LaTeX in double quotes keeps its backslashes, but not the quotes.
            in_quotes = len(typed) > 1 and typed[0] == typed[-1] == '"' and typed.count('"') == 2
            if in_quotes:
                self.unquoted.append((typed, self._line))
            mended = "'" + (typed[1:-1] if in_quotes else typed).replace("'", "''") + "'"
        self.originals[mended] = typed
        return mended

    def _item(self, item: str, depth: int) -> str:
        key = _FLOW_KEY.match(item)
        rest = item[key.end() :] if key else item
        value = rest.strip()
        if not value:
            return item
        return (key[0] if key else "") + rest.replace(value, self._value(value, depth), 1)


def _shifted(line: str, shift: int) -> str:
    return " " * shift + line if shift >= 0 else line.removeprefix(" " * -shift)


def split_items(inside: str) -> list[str]:
    """The pieces between commas that stand outside every bracket, quotation and formula.

    There are none if a bracket closes that was never opened.
    """
    items = []
    depth = start = 0
    for token in _FLOW_TOKEN.finditer(inside):
        if token[0] == "," and depth == 0:
            items.append(inside[start : token.start()])
            start = token.end()
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if depth < 0:
            return []
    return [*items, inside[start:]]
