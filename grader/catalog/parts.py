"""The entries under an exercise's `parts`, each read as its own kind of question."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from grader.catalog.names import excerpt, match, nearest, suggestion
from grader.catalog.shaping import Reading
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import child
from grader.errors import KeyPath
from grader.questions.registry import asks, spec_class
from grader.questions.spec import PartSpec
from grader.text import Message, join

# What a handout makes of a part whose answer the author wrote.
RECORDED = "recorded"
MAX_PARTS = 100

_RANGE_LISTS = ("variables", "parameters", "support")
_SUM = re.compile(r"\w+ ?[-+] ?\d+")
_RUN_ON = re.compile(r"[-−]?\d+\}?|\.\.\.\}?|…")


class WrittenPart(NamedTuple):
    place: int
    spec: PartSpec
    keys: dict[str, Any]


def read_parts(
    reading: Reading, node: Node, parameters: tuple[str, ...], frozen: bool
) -> list[WrittenPart]:
    """Those that are sound. Only an exercise that was `frozen` may have recorded parts."""
    items = node.value if isinstance(node.value, list) else [node]
    if len(items) > MAX_PARTS:
        reading.note(Message("catalog.too-many-parts", limit=MAX_PARTS), ("parts",))
        return []
    offered = [ask for ask in asks() if frozen or ask != RECORDED]
    parts = []
    for place, item in enumerate(items):
        path = ("parts", place)
        # `parts: [likelihood, mle]` names the asks alone.
        if isinstance(item.value, str):
            item = replace(item, value={"ask": item})
        if ask := _ask(reading, item, offered, path):
            keys = rejoin_ranges(reading.keys(spec_class(ask), item, path)) | {"ask": ask}
            _respell_parameters(keys, parameters)
            if spec := reading.validate(spec_class(ask), keys, path):
                parts.append(WrittenPart(place, spec, keys))
    return parts


def _ask(reading: Reading, item: Node, offered: list[str], path: KeyPath) -> str | None:
    node = child(item, "ask")
    typed = reading.document.raw(node) if node else ""
    if ask := match(typed, offered):
        return ask
    if typed.startswith(("[", "{")):
        reading.note(Message("catalog.yaml.syntax", text=excerpt(typed)), path)
    elif typed:
        unknown = Message("catalog.unknown-ask", name=excerpt(typed))
        reading.note(join((unknown, suggestion(typed, offered)), "; "), (*path, "ask"))
    elif not node and isinstance(item.value, dict) and (close := nearest("ask", item.value)):
        reading.named({close: item}, ["ask"], path)
    else:
        missing = Message("catalog.missing-key", key="ask")
        reading.note(join((missing, suggestion("", offered)), "; "), path)
    return None


def _respell_parameters(keys: dict[str, Any], parameters: tuple[str, ...]) -> None:
    """`of: Mu` means `mu`, but `of: -mu` does not."""

    def respelled(typed: str) -> str:
        return (typed.isalnum() and match(typed, parameters)) or typed

    if "of" in keys:
        keys["of"] = respelled(keys["of"])
    if isinstance(keys.get("at"), dict):
        keys["at"] = {respelled(name): value for name, value in keys["at"].items()}


def rejoin_ranges(keys: dict[str, Any]) -> dict[str, Any]:
    """YAML cuts `[x = 0, 1, ..., n, n > 0]` at every comma. It declares only x and n."""
    for key in _RANGE_LISTS:
        if isinstance(keys.get(key), list):
            mentions = Counter(re.findall(r"\w+", " ".join(keys[key])))
            joined: list[str] = []
            for item in keys[key]:
                after_dots = bool(joined) and joined[-1].endswith(("...", "…"))
                is_last_term = after_dots and (mentions[item] > 1 or _SUM.fullmatch(item))
                if joined and (_RUN_ON.fullmatch(item) or is_last_term):
                    joined[-1] += f", {item}"
                else:
                    joined.append(item)
            keys[key] = joined
    return keys
