"""JSON and JSON Lines as records whose numbers stay as they were typed."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from grader.classroom.intake.people import identities
from grader.classroom.intake.table import Pieces, Table, check_size
from grader.classroom.intake.unread import unread
from grader.errors import InputError, Notice
from grader.text import Message

Record: TypeAlias = tuple[int, Any]
# Each of json's errors counts the lines before it, so many of them take quadratic time.
MAX_BROKEN = 1000
_SPACE = re.compile(r"\s*")
_SEPARATOR = re.compile(r"\s*,?\s*")


class _RepeatedKeyError(ValueError):
    pass


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKeyError(key)
            seen.add(key)
    return mapping


_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_mapping, strict=False
)


def read_records(text: str, file: str, notices: list[Notice]) -> list[Record]:
    """Each item of a list or line of the file, with its line. A broken one is noted and passed."""
    position = _skip(_SPACE, text, 0)
    listed = text.startswith("[", position)
    position = _skip(_SPACE, text, position + listed)
    records: list[Record] = []
    line, counted, broken = 1, 0, 0
    while position < len(text) and not (listed and text[position] == "]"):
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, end = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            if (broken := broken + 1) > MAX_BROKEN:
                refusal = Message("intake.broken-records", limit=f"{MAX_BROKEN:,}")
                raise InputError(Notice(refusal, file, line)) from error
            position = _next_record(text, position)
            notices.append(unread(Notice(_fault(error), file, line), text[counted:position]))
            continue
        records += [(line, record) for record in _unwrapped(value)]
        position = _skip(_SEPARATOR, text, end)
    return records


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _fault(error: ValueError | RecursionError) -> Message:
    if isinstance(error, _RepeatedKeyError):
        return Message("intake.repeated-key", key=str(error))
    return Message("intake.bad-json", cause=getattr(error, "msg", str(error)))


def _next_record(text: str, start: int) -> int:
    """The next brace that begins a line, indented like the record that starts at `start`."""
    indent = text[text.rfind("\n", 0, start) + 1 : start]
    found = text.find("\n" + (indent if indent.isspace() else "") + "{", start)
    return len(text) if found < 0 else text.index("{", found)


def _unwrapped(value: Any) -> list[Any]:
    """Records may stand in a list, as in `{"rows": [...]}`, or under their student's id."""
    if isinstance(value, dict):
        for inner in value.values():
            if type(inner) is list and inner and all(isinstance(item, dict) for item in inner):
                keys = list(value)
                owner = {keys[i]: value[keys[i]] for one in identities(keys) for i in one.columns}
                return [owner | item for item in inner]
    return [value]


def typed(value: Any) -> str:
    """A value as a learner would have typed it."""
    if isinstance(value, list):
        return "[" + ", ".join(map(typed, value)) + "]"
    if isinstance(value, dict):
        return ", ".join(f"{name}={typed(inner)}" for name, inner in value.items())
    return "" if value is None else str(value)


def records_table(records: Sequence[Record], file: str) -> Table:
    """Mappings under a header of all their keys, or lists of which the first is the header."""
    records = [(line, record) for line, record in records if record not in ([], {})]
    lines = [line for line, _ in records]
    if all(isinstance(record, list) for _, record in records):
        return Table(file, [list(map(typed, record)) for _, record in records], lines)
    kept = [(line, record) for line, record in records if isinstance(record, Mapping)]
    notices = [
        Notice(Message("intake.not-a-record"), file, line)
        for line, record in records
        if not isinstance(record, Mapping)
    ]
    if not kept:
        return Table(file, (), (), notices=notices)
    keys = list(dict.fromkeys(key for _, record in kept for key in record))
    check_size(len(kept), len(keys), file)
    rows = [[_cell(record.get(key)) for key in keys] for _, record in kept]
    return Table(file, [keys, *rows], [lines[0], *(line for line, _ in kept)], notices=notices)


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return Pieces.of_parts({name: typed(inner) for name, inner in value.items()})
    return value if isinstance(value, str) else typed(value)
