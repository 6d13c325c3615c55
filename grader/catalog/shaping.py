"""Reads a document's keys into a pydantic type, and notes every problem with its line.

YAML cannot know that `answer: [1/4, 3/4]` is text and `hints: Take logs` a list. The type does.
"""

import re
from collections.abc import Mapping
from enum import Enum
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from grader.catalog.fields import wording_of
from grader.catalog.mending import split_items
from grader.catalog.names import excerpt, match, nearest, suggestion
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child, is_row
from grader.errors import AuthorError, KeyPath, Notice
from grader.messages import LANGUAGES
from grader.questions.rules import TypedSpec
from grader.questions.spec import SpecError, Wording
from grader.text import Message, Text, join

_SpecT = TypeVar("_SpecT", bound=BaseModel)
_WORDING_MARK = get_args(Wording)[1]
_PAIR = re.compile(r"\s*([^\s:=]+)\s*[:=]\s*(\S.*?)\s*", re.DOTALL)


class Reading:
    """One document being read, with the problems found so far."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.notices = list(document.faults)
        # Keys whose fault has been reported, or which a mistyped key was meant to be.
        self.excused: set[KeyPath] = set()

    def note(self, message: Text, path: KeyPath, line: int | None = None) -> None:
        line = line or self.document.line_of(path)
        self.notices.append(Notice(message, self.document.file, line))
        self.excused.add(path)

    def note_error(self, error: AuthorError) -> None:
        self.note(error.message, error.path)

    def read(self, spec: type[_SpecT], node: Node, path: KeyPath) -> _SpecT | None:
        """The keys that are sound. None if a key that is required is not among them."""
        return self.validate(spec, self.keys(spec, node, path), path)

    def validate(self, spec: type[_SpecT], keys: Any, path: KeyPath) -> _SpecT | None:
        try:
            return spec.model_validate(keys)
        except ValidationError as failure:
            errors = failure.errors()
        for error in errors:
            place = _place(keys, error["loc"], error["type"] == "missing")
            if (*path, *place) not in self.excused:
                self.note(_explain(error, place), (*path, *place))
        unsound = {error["loc"][0] for error in errors if error["loc"]}
        if not isinstance(keys, dict) or unsound.isdisjoint(keys):
            return None
        self.excused |= {(*path, key) for key in unsound}
        return self.validate(spec, {key: keys[key] for key in keys if key not in unsound}, path)

    def keys(self, spec: type[BaseModel], node: Node, path: KeyPath) -> Any:
        """The node as plain data in the shape that the type expects."""
        if not isinstance(node.value, dict):
            return self.document.raw(node)
        fields = {field.alias or name: field for name, field in spec.model_fields.items()}
        for key, item in node.value.items() if node.style else ():
            # In `{text: Heads, correct}`, the last word could be a switch or the end of the text.
            last = str(item.value).rpartition(",")[2].strip()
            if not item.style and last != item.value and last in fields:
                self.note(Message("catalog.bare-key", key=last), (*path, key))
        return {
            key: self._shape(fields[key].rebuild_annotation(), item, (*path, key))
            for key, item in self.named(node.value, list(fields), path).items()
            if item.value != ""
        }

    def named(
        self, entries: Mapping[str, Node], names: list[str], path: KeyPath
    ) -> dict[str, Node]:
        """The entries under their valid names. The others are reported."""
        found: dict[str, Node] = {}
        for typed, item in entries.items():
            name = match(typed, names)
            if name is None:
                unknown = Message("catalog.unknown-key", key=excerpt(typed))
                advice = suggestion(typed, names) if path else _top_level_advice(typed, names)
                self.note(join((unknown, advice), "; "), (*path, typed))
                self.excused.add((*path, nearest(typed, names) or typed))
            elif name in found:
                repeat = Message("catalog.repeated-key", key=name, line=found[name].line)
                self.note(repeat, (*path, typed))
            else:
                found[name] = item
        return found

    def entries(self, node: Node) -> dict[str, Node] | None:
        """A mapping, also when it is typed as `K = 4`, `{K=4}` or a list of `- K: 4`."""
        if isinstance(node.value, dict):
            return node.value
        items = node.value if isinstance(node.value, list) else [node]
        found: list[tuple[str, Node]] = []
        for item in items:
            if isinstance(item.value, dict):
                found += item.value.items()
            elif item.value:
                typed = self.document.raw(item)
                pairs = [_PAIR.fullmatch(piece) for piece in split_items(typed) or [typed]]
                if not all(pairs):
                    return None
                found += [(pair[1], Node(pair[2], item.line, 0, 0)) for pair in pairs if pair]
        return dict(found) if len(dict(found)) == len(found) else None

    def _shape(self, annotation: Any, node: Node, path: KeyPath) -> Any:
        members = _members(annotation)
        if Wording in members:
            return wording_of(self.document, node)
        kinds = {_kind(member): member for member in members}
        if Any in kinds:
            return node.data
        if BaseModel in kinds:
            if _is_only_text(node, kinds[BaseModel]):
                return {"text": wording_of(self.document, node)}
            return self.keys(kinds[BaseModel], node, path)
        if dict in kinds and (entries := self.entries(node)) and _fits_mapping(node, kinds):
            inner = get_args(kinds[dict])[1]
            return {key: self._shape(inner, item, (*path, key)) for key, item in entries.items()}
        if list in kinds and (str not in kinds or _is_a_list(node)):
            return self._items(get_args(kinds[list])[0], node, path)
        text = self.document.raw(node)
        if all(map(is_row, (lines := self.document.raw_lines(node)).split("\n"))):
            return lines
        return match(text, _choices(kinds[Enum])) or text if Enum in kinds else text

    def _items(self, annotation: Any, node: Node, path: KeyPath) -> Any:
        if isinstance(node.value, str) and node.value.startswith("[") and self._was_mended(node):
            # A list whose bracket is never closed is not a list of one text.
            return node.value
        items = node.value if isinstance(node.value, list) else [node]
        return [self._shape(annotation, item, (*path, place)) for place, item in enumerate(items)]

    def _was_mended(self, node: Node) -> bool:
        return self.document.text[node.start : node.end] in self.document.originals


def _top_level_advice(typed: str, names: list[str]) -> Text:
    if "parts" in names and match(typed, [*TypedSpec.model_fields, "answer", "of", "options"]):
        return Message("catalog.belongs-in-part")
    return suggestion(typed, names)


def _members(annotation: Any) -> list[Any]:
    """The alternatives of a union, without their annotations."""
    if get_origin(annotation) is Annotated:
        inner, *marks = get_args(annotation)
        return [Wording] if _WORDING_MARK in marks else _members(inner)
    if get_origin(annotation) in (Union, UnionType):
        return [member for option in get_args(annotation) for member in _members(option)]
    return [annotation]


def _kind(member: Any) -> Any:
    origin = get_origin(member) or member
    if origin is Literal:
        return Enum
    if origin is Any or not isinstance(origin, type):
        return origin
    families = {BaseModel: BaseModel, Enum: Enum, Mapping: dict, list: list, tuple: list}
    return next((kind for base, kind in families.items() if issubclass(origin, base)), origin)


def _choices(member: Any) -> list[str]:
    return [str(choice) for choice in get_args(member) or member]


def _is_a_list(node: Node) -> bool:
    """Where text would also do, `{0, 1}` is the text of a set."""
    return isinstance(node.value, list) and node.style != "{"


def _fits_mapping(node: Node, kinds: Mapping[Any, Any]) -> bool:
    """Where text or a list would also do, only what YAML sees as a mapping is one."""
    return isinstance(node.value, dict) or not {str, list} & kinds.keys()


def _is_only_text(node: Node, spec: type[BaseModel]) -> bool:
    """A choice's option may be just its text, even `Both: they agree`, where YAML sees a key."""
    if "text" not in spec.model_fields or any(child(node, key) for key in spec.model_fields):
        return False
    is_keys = isinstance(node.value, dict) and (node.style or len(node.value) > 1)
    return not is_keys or any(child(node, language) for language in LANGUAGES)


def _place(keys: Any, location: KeyPath, missing: bool) -> KeyPath:
    """An error's location, without the names that pydantic gives to a union's members."""
    place: list[str | int] = []
    for step in location:
        if (isinstance(keys, dict) and step in keys) or (
            isinstance(keys, list) and isinstance(step, int)
        ):
            place.append(step)
            keys = keys[step]  # type: ignore[index]
    return (*place, location[-1]) if missing else tuple(place)


def _explain(error: Mapping[str, Any], place: KeyPath) -> Text:
    key = next((step for step in reversed(place) if isinstance(step, str)), "")
    kind, context, typed = error["type"], error.get("ctx", {}), error["input"]
    if isinstance(context.get("error"), SpecError):
        return join((key, context["error"].message), ": ")
    if kind == "missing":
        return Message("catalog.missing-key", key=key)
    if kind in ("enum", "literal_error"):
        choices = re.findall(r"'([^']*)'", context["expected"])
        refusal = Message("catalog.not-a-choice", key=key, value=excerpt(str(typed)))
        return join((refusal, suggestion(str(typed), choices)), "; ")
    if kind in ("greater_than_equal", "less_than_equal", "greater_than"):
        if "le" in context:
            return Message("catalog.at-most", key=key, limit=str(context["le"]))
        return Message("catalog.at-least", key=key, limit=str(context.get("ge", 1)))
    if kind == "too_short":
        return Message("catalog.too-few", key=key, limit=context["min_length"])
    if isinstance(typed, str) and typed.startswith(("[", "{")) and kind.endswith("_type"):
        return Message("catalog.yaml.syntax", text=excerpt(typed))
    expected = {
        "bool": Message("catalog.expected.yes-or-no"),
        "int": Message("catalog.expected.whole-number"),
        "list": Message("catalog.expected.list"),
        "dict": Message("catalog.expected.keys"),
        "model": Message("catalog.expected.keys"),
        "string": Message("catalog.expected.text"),
    }
    return join((key, expected.get(kind.partition("_")[0], error["msg"])), ": ")
