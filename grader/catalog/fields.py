"""The few keys of a file that an index shows, read without the types that loading uses."""

import unicodedata
from pathlib import Path

from grader.catalog.names import match
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child
from grader.messages import LANGUAGES
from grader.models.registry import builtin_names
from grader.text import Authored, Text

OWN_MODEL = "custom"


def id_of(document: Document) -> str:
    node = child(document.root, "id")
    return composed((node and document.raw(node).strip()) or Path(document.file).stem)


def listed(document: Document, key: str) -> tuple[str, ...]:
    """The words under a key, typed as a list or with commas between them."""
    node = child(document.root, key)
    if node is None:
        return ()
    words = document.raw(node).split(",")
    if isinstance(node.value, list):
        words = [document.raw(item) for item in node.value]
    return tuple(filter(None, map(str.strip, words)))


def wording_of(document: Document, node: Node) -> str | dict[str, str]:
    """Text by language, or plain text. `Hint: take logs` is text, though YAML sees a key."""
    if isinstance(node.value, dict) and (node.style or any(map(_language, node.value))):
        return {_language(key) or key: document.raw(item) for key, item in node.value.items()}
    return document.raw(node)


def _language(key: str) -> str | None:
    return match(key, LANGUAGES)


def text_under(document: Document, key: str) -> Text:
    node = child(document.root, key)
    wording = node and wording_of(document, node)
    return Authored.of(wording) if wording else ""


def model_of(document: Document) -> str | None:
    node = child(document.root, "model")
    if node is None or not node.value:
        return None
    if isinstance(node.value, str):
        return match(node.value, builtin_names()) or node.value
    return OWN_MODEL


def composed(name: str) -> str:
    """macOS spells Korean file names letter by letter, and keyboards by the syllable."""
    return unicodedata.normalize("NFC", name)
