"""What each word means, given the names that a question declares."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from grader.formula.functions import FUNCTIONS
from grader.formula.names import anatomy
from grader.formula.numerals import numeral_node
from grader.formula.tree import PI, Apply, E, Name, Node, integer

# A token's kind, its value and its text.
Meaning: TypeAlias = tuple[str, Any, str]

_KINDS = {
    "=": "is equals be answer ans mle think",
    "≈": "about approx approximately roughly around",
    "=>": "so thus hence therefore 따라서 그러므로",
    "or": "or 또는 혹은 아니면",
    ",": "and 그리고",
    "%": "percent",
    "wrapper": "array asarray matrix vector tensor list tuple c rbind diag "
    "float float32 float64 int64",
}
_WHOLE_WORDS = {word: kind for kind, words in _KINDS.items() for word in words.split()}
# Without brackets after them these are a name that is not declared, not a function.
_ALSO_NAMES = frozenset({"gamma", "beta", "psi", "Phi", "max", "min"})
_MISSPELLINGS = {"lambda": ("lamda", "lam", "lambd")}
_DIGITS = re.compile(r"[0-9]+")
_LOG_BASE = re.compile(r"log_([0-9]+|[A-Za-z]|$)", re.IGNORECASE)
_LONGEST_WORD = 80


def _spellings(name: str) -> Iterator[str]:
    """The ways to type a name, underscores aside."""
    letter, index, accent, squared = anatomy(name)
    index = "2" if squared else index
    for base in (letter, *_MISSPELLINGS.get(letter, ())):
        yield from (base + index + accent, base + accent + index, accent + base + index)
        if squared:
            yield from (f"{base}sq{accent}", f"{base}squared{accent}")
        if accent == "bar":
            yield base.swapcase() + index + accent
        if accent == "hat":
            yield from (f"{base}{index}{mark}" for mark in ("MLE", "ML", "hatMLE", "hatML"))


def _mirror(name: str, names: Sequence[str]) -> str | None:
    """`Sigma21` for `Sigma12`, where only one triangle of a symmetric matrix is declared."""
    letter, index, accent, _ = anatomy(name)
    if len(index) != 2 or not index.isdigit():
        return None
    row, column = index[0], index[1]
    ending = accent and f"_{accent}"
    diagonal = {f"{letter}{place * 2}{ending}" for place in index}
    return f"{letter}{column}{row}{ending}" if diagonal.issubset(names) else None


def _name_meanings(names: Sequence[str]) -> dict[str, Node]:
    meanings: dict[str, Node] = {"pi": PI, "Pi": PI, "PI": PI, "e": E, "E": E}
    for name in names:
        letter, index, accent, squared = anatomy(name)
        if squared:
            root = f"{letter}_{accent}" if accent else letter
            meanings |= dict.fromkeys(_spellings(root), Apply("sqrt", Name(name)))
        elif not index and anatomy(letter + "2").squared:
            meanings[f"{letter}2{accent}"] = Apply("pow", Name(name), integer(2))
        if mirror := _mirror(name, names):
            meanings |= dict.fromkeys(_spellings(mirror), Name(name))
    for name in names:
        meanings |= dict.fromkeys(_spellings(name), Name(name))
    return meanings | {name.replace("_", ""): Name(name) for name in names}


class Vocabulary:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self._declared = {name: Name(name) for name in names}
        self._nodes = _name_meanings(names)
        self.meanings = lru_cache(maxsize=1024)(self._meanings)

    def _meanings(self, word: str) -> tuple[Meaning, ...]:
        """The tokens of a run of letters and digits, such as `N1logmu`."""
        if whole := self._piece(word):
            return (whole,)
        pieces = self._split(word, False, set()) if len(word) <= _LONGEST_WORD else None
        return pieces or ((_WHOLE_WORDS.get(word.lower(), "unknown"), None, word),)

    def _piece(self, text: str) -> Meaning | None:
        node = self._declared.get(text) or self._nodes.get(text.replace("_", ""))
        if node is not None and text[0] != "_":
            return ("name", node, text)
        if text in ("C", "C_", "choose"):
            return ("choose", "binomial", text)
        if text in FUNCTIONS or text.lower() in FUNCTIONS:
            name = text if text in FUNCTIONS else text.lower()
            return ("call" if name in _ALSO_NAMES else "function", name, text)
        return None

    def _split(
        self, text: str, digits_allowed: bool, dead_ends: set[tuple[str, bool]]
    ) -> tuple[Meaning, ...] | None:
        """Longest pieces first. Digits may follow a function, but `x2` is not `x` times 2."""
        if not text:
            return ()
        if (text, digits_allowed) in dead_ends:
            return None
        for pieces in self._openings(text, digits_allowed):
            length = sum(len(piece[2]) for piece in pieces)
            rest = self._split(text[length:], pieces[-1][0] != "name", dead_ends)
            if rest is not None:
                return pieces + rest
        dead_ends.add((text, digits_allowed))
        return None

    def _openings(self, text: str, digits_allowed: bool) -> Iterator[tuple[Meaning, ...]]:
        if digits := _DIGITS.match(text):
            if digits_allowed:
                yield (("number", numeral_node(digits[0]), digits[0]),)
            return
        if base := _LOG_BASE.match(text):
            subscript = self._split(base[1], True, set())
            if subscript is not None:
                yield (("function", "log", text[:3]), ("_", None, "_"), *subscript)
        for length in range(len(text), 0, -1):
            piece = self._piece(text[:length])
            # In `log2pi` the digits begin the argument, and `x_n` is not x times n.
            is_subscripted = piece and piece[0] == "name" and text[length - 1] == "_"
            if piece and not is_subscripted and piece[1] not in ("log2", "log10", "loge"):
                yield (piece,)


@lru_cache(maxsize=256)
def vocabulary(names: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(names)
