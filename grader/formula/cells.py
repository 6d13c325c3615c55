"""One cell that answers several parts, cut into each part's text as typed."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import TypeAlias

from grader.errors import ReadError
from grader.formula.labels import label_name, label_names
from grader.formula.limits import MAX_LENGTH
from grader.formula.reader import Reader, is_blank
from grader.formula.spelling import respell
from grader.formula.values import Shape
from grader.text import Message

# A part's id, its other labels and its shape.
CellPart: TypeAlias = tuple[str, Sequence[str], Shape]

_MARKS = re.compile(
    r"(?P<open>\\begin\{\w+\}|\\?[(\[{]|[（［⟨])|(?P<close>\\end\{\w+\}|\\?[)\]}]|[）］⟩])"
    r"|(?P<strong>[;；\n]|\\\\)|(?P<comma>[,，、]|(?<=\s)(?:and|그리고)(?=\s)|\\text\{ ?and ?\})"
    r"|(?P<space>(?:\s|\\q?quad|\\[,; ])++)|\\."
)
_WRAPPED = re.compile(
    r"(?s)\$\$?([^$]*)\$\$?|\\[(\[](.*)\\[)\]]|<(.*)>"
    r"|(?:c|\\left|\\boxed)?\\?[(\[{（](.*?)(?:\\right)?\\?[)\]}）]"
)
_LABEL = re.compile(r"([^=:≈＝：]{1,60}?)\s*(?:[=:≈＝：]|\\approx| is |[은는] )")
_LEADING_LABEL = re.compile(r"\(?([a-z0-9]{1,20})\)\s+")
_JOINS_ON = re.compile(r"[-+*/^=:≈×÷−]$")
_JOINS_BACK = re.compile(r"[*/^=:≈×÷%]|[-+−]$")
_ANY_NUMBER = Reader()


def split_cell(text: str, parts: Sequence[CellPart]) -> dict[str, str]:
    """Each answered part's text. Raises `ReadError` when it is unclear which is which."""
    if len(text) > MAX_LENGTH:
        raise ReadError("too-large", Message("formula.too-long", limit=MAX_LENGTH))
    if is_blank(text):
        return {}
    if len(parts) == 1:
        return {parts[0][0]: text}
    owners = _owners(tuple((name, tuple(labels)) for name, labels, _ in parts))
    body, order = _reordered(text.strip(), parts, owners)
    for candidate in _unwrappings(body):
        for pieces in _cuttings(candidate):
            answers = _by_label(candidate, pieces, owners, order)
            if answers is None:
                answers = _by_position(candidate, pieces, order)
            if answers is not None:
                return {name: answer for name, answer in answers.items() if not is_blank(answer)}
    if _says_none(text):
        return {name: text for name, _, _ in parts}
    names = [name for name, _, _ in parts]
    example = ", ".join(f"{name} = ..." for name in names)
    raise ReadError("wrong-shape", Message("formula.cell", count=len(names), example=example))


@lru_cache(maxsize=256)
def _owners(parts: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    """The part that each label names. An id always does; another label, if no other part has it."""
    claims: dict[str, list[str]] = {}
    for name, labels in parts:
        for label in label_names(labels):
            claims.setdefault(label, []).append(name)
    owners = {label: names[0] for label, names in claims.items() if len(names) == 1}
    owners |= {label_name(respell(name)): name for name, _ in parts}
    # `sigma =` goes to sigma2's part, whose reader then says what is amiss with it.
    return ({"sigma": owners["sigma2"]} if "sigma2" in owners else {}) | owners


def _says_none(text: str) -> bool:
    try:
        return _ANY_NUMBER.read(text).is_none
    except ReadError:
        return False


def _reordered(
    text: str, parts: Sequence[CellPart], owners: dict[str, str]
) -> tuple[str, Sequence[CellPart]]:
    """`(sigma2, mu) = (26/9, -2/3)` without its label, and the parts in the label's order."""
    label = _LABEL.match(text)
    if label and "," in label[1]:
        named = [owners.get(label_name(each)) for each in respell(label[1]).strip("() ").split(",")]
        by_id = {part[0]: part for part in parts}
        if None not in named and len(set(named)) == len(named):
            return text[label.end() :].strip(), [by_id[name] for name in named if name]
    if label and label_name(respell(label[1])) in {"theta", "", "answer", "답"} - owners.keys():
        return text[label.end() :].strip(), parts
    return text, parts


def _unwrappings(text: str) -> Iterator[str]:
    """The text without the brackets or dollars that enclose all of it, a layer at a time."""
    yield text
    for _ in range(3):
        match = _WRAPPED.fullmatch(text.rstrip(". "))
        if not match or _marks(match[match.lastindex or 0]) is None:
            return
        text = match[match.lastindex or 0].strip()
        yield text


def _marks(text: str) -> list[re.Match[str]] | None:
    """The separators outside brackets; None if the brackets do not balance."""
    depth = 0
    found = []
    for mark in _MARKS.finditer(text):
        if mark.lastgroup in ("open", "close"):
            depth += 1 if mark.lastgroup == "open" else -1
            if depth < 0:
                return None
        elif mark.lastgroup and not depth:
            found.append(mark)
    return None if depth else found


def _cuttings(text: str) -> Iterator[list[tuple[int, int]]]:
    """The spans between separators, from the surest separators to the least sure."""
    marks = _marks(text) or []
    strong = [mark for mark in marks if mark.lastgroup == "strong" or "\n" in mark[0]]
    commas = [mark for mark in marks if mark.lastgroup == "comma"]
    # Between digits a comma may be a decimal one: `-0,67, 2,89`.
    sure = [mark for mark in commas if not text[mark.start() - 1 : mark.end() + 1 : 2].isdigit()]
    spaces = [mark for mark in marks if mark.lastgroup == "space" and _parts_values(text, mark)]
    choices = [strong, strong + sure, strong + commas, strong + sure + spaces]
    if commas and not (strong or sure):
        # A lone `0,75` is one number, and `-0,67 2,89` two.
        choices = [spaces] if spaces or re.fullmatch(r"-?0,[0-9]+", text) else choices
    # Fewer, longer pieces come last, so that `mu=1 sigma2=2` is not all taken for mu.
    for chosen in (*filter(None, choices), []):
        ends = sorted(mark.span() for mark in chosen)
        yield [(a[1], b[0]) for a, b in pairwise([(0, 0), *ends, (len(text), len(text))])]


def _parts_values(text: str, space: re.Match[str]) -> bool:
    before, after = text[space.start() - 1 : space.start()], text[space.end() :].split(maxsplit=1)
    return bool(after) and not (
        before in ",;" or _JOINS_ON.match(before) or _JOINS_BACK.match(after[0])
    )


def _owner(piece: str, owners: dict[str, str]) -> tuple[str | None, int]:
    """The part that a piece's label names, and how much of the label its reader could not take."""
    if (label := _LEADING_LABEL.match(piece)) and label[1] in owners:
        return owners[label[1]], label.end()
    label = _LABEL.match(piece)
    return (owners.get(label_name(respell(label[1]))) if label else None), 0


def _by_label(
    text: str, pieces: list[tuple[int, int]], owners: dict[str, str], parts: Sequence[CellPart]
) -> dict[str, str] | None:
    """A labelled piece runs on to the next label, if its part has several entries to fill."""
    sizes = {name: prod(shape) for name, _, shape in parts}
    spans: list[tuple[str | None, int, int]] = []
    for start, end in pieces:
        piece = text[start:end].lstrip()
        owner, skipped = _owner(piece, owners)
        if owner is None and spans and sizes.get(spans[-1][0] or "", 1) > 1:
            spans[-1] = (*spans[-1][:2], end)
        elif piece.strip():
            spans.append((owner, end - len(piece) + skipped, end))
    named = [owner for owner, _, _ in spans if owner]
    if not named:
        return None
    if len(set(named)) < len(named):
        raise ReadError("two-answers", Message("formula.two-answers"))
    left = [name for name in sizes if name not in named]
    unnamed = len(spans) - len(named)
    answers = [text[start:end].strip() for _, start, end in spans]
    if unnamed not in (0, len(left)) or any(_holds_label(each, owners) for each in answers):
        return None
    rest = iter(left)
    return {span[0] or next(rest): answer for span, answer in zip(spans, answers, strict=True)}


def _holds_label(answer: str, owners: dict[str, str]) -> bool:
    """Whether another part's answer begins inside this one, so that the cut was too coarse."""
    sides = answer.split("=")[1:-1]
    words = [re.split(r"[\s,;]", side.strip()) for side in sides]
    return any(len(each) > 1 and label_name(respell(each[-1])) in owners for each in words)


def _by_position(
    text: str, pieces: list[tuple[int, int]], parts: Sequence[CellPart]
) -> dict[str, str] | None:
    """A piece for each part, or for each entry where the others are single numbers."""
    if len(pieces) > len(parts) and not text[slice(*pieces[-1])].strip():
        pieces = pieces[:-1]
    sizes = [prod(shape) for _, _, shape in parts]
    if len(pieces) == len(parts):
        sizes = [1] * len(parts)
    elif len(pieces) != sum(sizes) or any(len(shape) == 2 for _, _, shape in parts):
        return None
    answers = {}
    first = 0
    for (name, _, _), size in zip(parts, sizes, strict=True):
        answers[name] = text[pieces[first][0] : pieces[first + size - 1][1]].strip()
        first += size
    return answers
