"""Puts quotes round the values that a person typed plainly and YAML cannot read.

`answer: |x - mu|`, `prompt: Note: toss twice` and `[e^{x}, 1]` each have one honest reading.
Mending keeps every line where it was, so that messages still name the right one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

_KEY = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s#\[{"'|>$-][^\n:$]*?)"""
_ENTRY = re.compile(rf"(?P<lead> *(?:- +)*)(?P<key>{_KEY}:(?:\s+|$))?(?P<value>.*)")
_ONE_WORD_KEY = re.compile(r"""\s*["']?[\w.-]+["']? *:(\s|$)""")
_TIGHT_KEY = re.compile(r"^( *(?:- +)*[\w.-]+)(?::(?=\S)|\s*：)")
_FLOW_KEY = re.compile(r"""\s*(?:"[^"]*"|'[^']*'|[\w.-]+) *:\s+""")
_BLOCK_HEADER = re.compile(r"(&\S+\s+)?[|>][+-]?\d?[+-]?\s*(#.*)?")
_NO_VALUE = re.compile(r"(&\S+\s*)?(#.*)?")
_COMMENT = re.compile(r"\s#\s.*$")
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
    # Lines, counted from 1, that were indented under a key which already had its value.
    misaligned: list[int] = field(default_factory=list)
    # Double-quoted values with escapes that YAML does not know, and their lines.
    unquoted: list[tuple[str, int]] = field(default_factory=list)
    _line: int = 0

    def mend(self, text: str) -> str:
        lines = text.split("\n")
        mended = []
        place = 0
        while place < len(lines):
            entry = _ENTRY.fullmatch(_TIGHT_KEY.sub(r"\1: ", lines[place]))
            assert entry is not None  # Every group of the pattern may be empty.
            lead, key, value = entry["lead"], entry["key"] or "", entry["value"].rstrip()
            if _NO_VALUE.fullmatch(value) or not (key or "-" in lead):
                mended.append(entry[0])
                place += 1
                continue
            end = self._end_of_value(lines, place, len(lead) if key else lead.rindex("-"), value)
            whole = "\n".join([value, *lines[place + 1 : end]])
            if not _BLOCK_HEADER.fullmatch(value):
                self._line = place + 1
                whole = self._value(whole, 0)
            mended.append(lead + key + whole)
            place = end
        return "\n".join(mended)

    def _end_of_value(self, lines: list[str], place: int, indent: int, value: str) -> int:
        is_block = _BLOCK_HEADER.fullmatch(value)
        is_open = value[0] in "[{\"'" and not self.reads(value)
        end = place + 1
        for following in range(place + 1, len(lines)):
            line = lines[following]
            content = line.lstrip()
            if not content or (content[0] == "#" and not is_block):
                continue
            if len(line) - len(content) <= indent and not (is_open and content[0] in "]}"):
                break
            if not (is_block or is_open) and _ONE_WORD_KEY.match(line):
                lines[following] = " " * indent + content
                self.misaligned.append(following + 1)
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
