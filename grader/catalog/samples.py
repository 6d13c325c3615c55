"""The numbers of an exercise: `known`, `data`, `counts`, `censored` and `draw`."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from grader.catalog.arrays import (
    MAX_FAULTS,
    convert,
    line_in_values,
    number,
    parse,
    texts_of,
    whole_number,
)
from grader.catalog.names import excerpt
from grader.catalog.shaping import Reading
from grader.catalog.yamlnodes import Node
from grader.derive.sample import Sample
from grader.errors import AuthorError, KeyPath
from grader.formula.values import Q
from grader.models.base import Model
from grader.questions.exercise import Draw, Span
from grader.text import Message, join

MAX_COUNT = 10**9
MAX_DRAWN = 10_000
MAX_DECIMALS = 12

_SPAN = re.compile(r"\.\.+")
_YES = ("true", "yes", "on")
_NO = ("false", "no", "off")


def takes_rows(model: Model | None) -> bool:
    """Whether an observation is usually a row, as it is in the model's own example."""
    example = parse(getattr(model, "example", {}).get("data", ""), ())
    return any(isinstance(observation, list) for observation in example)


def read_values(reading: Reading, node: Node, key: str, in_rows: bool) -> dict[int, Any]:
    """Numbers, or rows of one length, by their place. What is unsound is reported and left out."""
    if isinstance(node.value, dict) and key == "data":
        reading.note(Message("catalog.data.like-counts"), (key,))
        return {}
    try:
        texts = texts_of(reading.document, node, (key,), in_rows)
    except AuthorError as error:
        reading.note_error(error)
        return {}
    texts = [texts] if isinstance(texts, str) else texts
    widths = [len(item) if isinstance(item, list) else 1 for item in texts]
    usual = Counter(widths).most_common(1)[0][0] if widths else 1
    values = {}
    for place, item in enumerate(texts):
        try:
            if widths[place] != usual:
                message = Message("catalog.data.ragged", count=widths[place], expected=usual)
                row = Message("catalog.data.row", number=place + 1)
                raise AuthorError(join((row, message), ": "), (key, place))
            if isinstance(item, list) and not (item and all(isinstance(x, str) for x in item)):
                raise AuthorError(Message("catalog.data.nested"), (key, place))
            values[place] = convert(item, number, (key, place))
        except AuthorError as error:
            line = line_in_values(reading.document, error.path, in_rows)
            reading.note(error.message, error.path, line)
            if place + 1 - len(values) == MAX_FAULTS:
                break
    return values


def read_counts(reading: Reading, node: Node) -> tuple[Sample, list[str | int]]:
    """The sample, and the key that each of its values was typed as."""
    entries = _entries(reading, node, "counts", "{0: 109, 1: 65}")
    keys: dict[Any, str] = {}
    counts = []
    for typed, item in entries.items():
        path = ("counts", typed)
        try:
            value = convert(parse(typed, path), number, path)
            if value in keys:
                first = entries[keys[value]].line
                raise AuthorError(
                    Message("catalog.repeated-key", key=excerpt(typed), line=first), path
                )
            counts.append(whole_number(reading.document.raw(item), path, 0, MAX_COUNT))
            keys[value] = typed
        except AuthorError as error:
            reading.note_error(error)
    return Sample(tuple(keys), tuple(counts)), list(keys.values())


def read_known(reading: Reading, node: Node, model: Model) -> dict[str, Any]:
    entries = _entries(reading, node, "known", "{sigma2: 1}")
    names = [*model.parameter_names, *model.constant_names]
    named = reading.named(entries, names, ("known",))
    known = _read_each(reading, named, "known", number)
    if len(known) < len(entries):
        reading.excused.add(("known",))
    return known


def read_draw(reading: Reading, node: Node, model: Model) -> Draw:
    is_switch = isinstance(node.value, str) and node.value.lower() in _YES
    entries = {} if is_switch else _entries(reading, node, "draw", "{n: 8..20}")
    names = list(dict.fromkeys([*model.parameter_names, "n", "decimals", "degenerate"]))
    named = reading.named(entries, names, ("draw",))
    truth = {name: named.pop(name) for name in model.parameter_names if name in named}
    readers = {"n": _size, "decimals": _decimals, "degenerate": _switch}
    settings = {}
    for name, item in named.items():
        try:
            settings[name] = readers[name](reading.document.raw(item), ("draw", name))
        except AuthorError as error:
            reading.note_error(error)
    return Draw(
        settings.get("n"),
        _read_each(reading, truth, "draw", _span),
        settings.get("decimals"),
        settings.get("degenerate", False),
    )


def _entries(reading: Reading, node: Node, key: str, example: str) -> dict[str, Node]:
    entries = reading.entries(node)
    if entries is None:
        reading.note(Message("catalog.data.not-a-table", key=key, example=example), (key,))
    return entries or {}


def _read_each(
    reading: Reading, entries: dict[str, Node], key: str, read: Callable[[str, KeyPath], Any]
) -> dict[str, Any]:
    found = {}
    for name, item in entries.items():
        path = (key, name)
        try:
            texts = texts_of(reading.document, item, path)
            if not _is_rectangular(texts):
                raise AuthorError(Message("catalog.data.not-a-matrix", name=name), path)
            found[name] = convert(texts, read, path)
        except AuthorError as error:
            reading.note_error(error)
    return found


def _is_rectangular(texts: Any) -> bool:
    if isinstance(texts, str) or (texts and all(isinstance(item, str) for item in texts)):
        return True
    is_row = (isinstance(row, list) and all(isinstance(x, str) for x in row) for row in texts)
    return all(is_row) and len({len(row) for row in texts}) == 1 and bool(texts[0])


def _span(text: str, path: KeyPath) -> Span:
    ends = [end.strip() for end in _SPAN.split(text)]
    try:
        low, high = number(ends[0], path), number(ends[-1], path)
        if len(ends) <= 2 and low <= high:
            return Span(low, high)
    except AuthorError:
        pass
    raise AuthorError(Message("catalog.data.span", text=excerpt(text)), path)


def _size(text: str, path: KeyPath) -> Any:
    span = _span(text, path)
    low, high = (whole_number(str(end), path, 1, MAX_DRAWN) for end in (span.low, span.high))
    return Span(Q(low), Q(high))


def _decimals(text: str, path: KeyPath) -> Any:
    return whole_number(text, path, 0, MAX_DECIMALS)


def _switch(text: str, path: KeyPath) -> Any:
    if text.lower() not in _YES + _NO:
        raise AuthorError(join((str(path[-1]), Message("catalog.expected.yes-or-no")), ": "), path)
    return text.lower() in _YES
