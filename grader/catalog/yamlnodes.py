"""YAML parser events to a tree in which every scalar is text and knows where it was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from grader.catalog.names import excerpt
from grader.errors import Notice
from grader.text import Message

MAX_DEPTH = 32
# Aliases count at their expanded size.
MAX_NODES = 300_000

_CLOSING_EVENTS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)
_STANDARD_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|set)")
_TIGHT_PAIR = re.compile(r"([\w./+-]+):(\S.*)")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    # The line of its key, if it has one.
    line: int
    start: int
    end: int
    # "" for a plain scalar or a block collection, else the character that opens it.
    style: str = ""
    # The value that its key was given before, if the key is repeated.
    earlier: "Node | None" = None

    def history(self) -> "list[Node]":
        """Every value that its key was given, ending with this one."""
        nodes = [self]
        while nodes[-1].earlier:
            nodes.append(nodes[-1].earlier)
        return nodes[::-1]

    @property
    def data(self) -> Any:
        if isinstance(self.value, list):
            return [item.data for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.data for key, item in self.value.items()}
        return self.value


class TooDeepError(yaml.YAMLError):
    def __init__(self, line: int) -> None:
        self.line = line


class RefusedError(Exception):
    """YAML that is well formed, and that no mending would make acceptable."""

    def __init__(self, notice: Notice) -> None:
        self.notice = notice


class Builder:
    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        self.faults: list[Notice] = []
        self.repeats: list[Notice] = []
        # Double-quoted scalars that hold a backslash.
        self.escaped: list[Node] = []
        self._events: Iterator[Any] = yaml.parse(text, Loader=yaml.CSafeLoader)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._count = 0

    def build(self) -> Node:
        documents = [
            self._node(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [document for document in documents if document.value != ""]
        if len(filled) > 1:
            raise RefusedError(Notice(Message("catalog.yaml.documents"), self.file, filled[1].line))
        return filled[0] if filled else Node("", 1, 0, 0)

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if depth > MAX_DEPTH:
            raise TooDeepError(line)
        before = self._count
        self._count += 1
        node = Node("", line, event.start_mark.index, event.end_mark.index)
        kind = type(event)
        if kind is yaml.ScalarEvent:
            node.value, node.style = event.value, event.style or ""
            if node.style == '"' and "\\" in self.text[node.start : node.end]:
                self.escaped.append(node)
        elif kind is yaml.AliasEvent:
            node = self._alias(event, line)
        else:
            self._collection(node, event, depth)
        if self._count > MAX_NODES:
            message = Message("catalog.yaml.too-many", limit=f"{MAX_NODES:,}")
            raise RefusedError(Notice(message, self.file, line))
        if kind is not yaml.AliasEvent:
            if event.anchor:
                self._anchors[event.anchor] = node, self._count - before
            if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
                self.faults.append(Notice(Message("catalog.yaml.tag"), self.file, line))
                node.value = self.text[node.start : node.end]
        return node

    def _alias(self, event: Any, line: int) -> Node:
        if event.anchor not in self._anchors:
            raise yaml.MarkedYAMLError(problem="undefined alias", problem_mark=event.start_mark)
        target, size = self._anchors[event.anchor]
        # A long text costs as much to repeat as many short ones.
        self._count += size + (target.end - target.start) // 16
        return Node(target.value, line, target.start, target.end, target.style)

    def _collection(self, node: Node, opening: Any, depth: int) -> None:
        children = []
        while type(event := next(self._events)) not in _CLOSING_EVENTS:
            children.append(self._node(event, depth + 1))
        is_list = isinstance(opening, yaml.SequenceStartEvent)
        if opening.flow_style:
            node.style, node.end = "[" if is_list else "{", event.end_mark.index
        else:
            node.end = max(child.end for child in children)
        if is_list:
            node.value = self._rejoin_brackets(children) if opening.flow_style else children
            return
        pairs = list(zip(children[::2], children[1::2], strict=True))
        if opening.flow_style:
            pairs = [self._loosen(key, value) for key, value in pairs]
            if pairs and all(self._is_bare(key, value) for key, value in pairs):
                node.value = self._rejoin_brackets([key for key, _ in pairs])
                return
            pairs = self._rejoin_values(pairs)
        node.value = self._mapping(pairs)

    def _is_bare(self, key: Node, value: Node) -> bool:
        """Whether an entry in braces has no colon, like those of `{1, 0, 1}`."""
        return value.start == value.end and ":" not in self.text[key.end : value.end]

    def _loosen(self, key: Node, value: Node) -> tuple[Node, Node]:
        """`{K:4}` is `{K: 4}`."""
        is_word = isinstance(key.value, str) and not key.style and self._is_bare(key, value)
        if is_word and (pair := _TIGHT_PAIR.fullmatch(str(key.value))):
            colon = key.start + pair.end(1)
            return Node(pair[1], key.line, key.start, colon), Node(
                pair[2], key.line, colon + 1, key.end
            )
        return key, value

    def _joined(self, first: Node, last: Node) -> Node:
        return Node(self.text[first.start : last.end], first.line, first.start, last.end)

    def _rejoin_brackets(self, items: list[Node]) -> list[Node]:
        """YAML cuts `[binomial(3, x), 1]` at both commas. Only the second divides the list."""
        joined: list[Node] = []
        depth = opened = 0
        in_formula = False
        for item in items:
            if depth <= 0 and not in_formula:
                depth, opened = 0, len(joined)
            joined.append(item)
            if isinstance(item.value, str) and not item.style:
                depth += item.value.count("(") - item.value.count(")")
                in_formula ^= item.value.count("$") % 2 == 1
            if depth <= 0 and not in_formula and opened < len(joined) - 1:
                joined[opened:] = [self._joined(joined[opened], item)]
        return joined

    def _rejoin_values(self, pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
        """In `{mu: (1, 2), b: 3}`, the entry `2)` is the rest of the value before it."""
        joined: list[tuple[Node, Node]] = []
        ends: dict[int, Node] = {}
        for key, value in pairs:
            if joined and self._is_bare(key, value) and joined[-1][1].style not in ("'", '"'):
                ends[len(joined) - 1] = key
            else:
                joined.append((key, value))
        for place, last in ends.items():
            key, value = joined[place]
            joined[place] = key, self._joined(value, last)
        return joined

    def _mapping(self, pairs: list[tuple[Node, Node]]) -> dict[str, Node]:
        inherited: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        for key, value in pairs:
            name = key.value if isinstance(key.value, str) else self.text[key.start : key.end]
            if name == "<<" and isinstance(value.value, dict):
                inherited |= value.value
                continue
            if name in entries:
                value.earlier = entries[name]
                first = entries[name].line
                message = Message("catalog.repeated-key", key=excerpt(name), line=first)
                self.repeats.append(Notice(message, self.file, key.line))
            value.line = key.line
            entries[name] = value
        return inherited | entries
