"""One cell that answers several parts, cut into each part's text as typed."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import TypeAlias

from grader.errors import ReadError
from grader.formula.labels import label_name, label_names
from grader.formula.limits import MAX_LENGTH, too_long
from grader.formula.reader import is_blank, says_none
from grader.formula.spelling import respell
from grader.formula.values import Shape
from grader.text import Message

# A part's id, its other labels and its shape.
CellPart: TypeAlias = tuple[str, Sequence[str], Shape]

_MARKS = re.compile(
    r"(?P<open>\\begin\{\w+\}|\\langle|\\?[(\[{]|[（［⟨<])"
    r"|(?P<close>\\end\{\w+\}|\\rangle|\\?[)\]}]|[）］⟩]|(?<![-=])>)"
    r"|(?P<strong>[;；\n]|\\\\)"
    r"|(?P<comma>[,，、](?:\s*and )?|(?<=\s)(?:and|그리고)(?=\s)|\\text\{ ?and ?\})"
    r"|(?P<space>(?:[^\S\n]|\\q?quad|\\[,; ])++)|\\."
)
_WRAPPED = re.compile(
    r"(?s)\$\$?([^$]*)\$\$?|\\[(\[](.*)\\[)\]]|\[1\] +([-0-9].*)"
    r"|(?:c|(?:np\.)?array|\\left|\\boxed)?\\?[(\[{（<⟨](.*?)(?:\\right)?\\?[)\]}）>⟩]"
)
_MOST_WRAPPINGS = 4
_LABEL = re.compile(
    r"\s*+(?:\(?(?P<letter>[a-z])\)\s+"
    r"|(?P<label>[^=:≈＝：]{1,60}?)(?:[=:≈＝：]|\\approx| is |[은는] ))"
)
_CHOICES = re.compile(r"[A-Za-z](?:, ?[A-Za-z])+")
_LIST_LETTER = re.compile(r"(?:^|\s)[a-z]\)$")
_ARGUMENTS = re.compile(r"(?<=\w)\([^()]*\)$")
_TRAILING_SEPARATOR = re.compile(r"(?:(?<!\\)[,，、;；]|\sand|\s그리고|\\\\)$")
_JOINS_ON = re.compile(r"[-+*/^=:≈×÷−,;]")
_JOINS_BACK = re.compile(r"[*/^=:≈×÷%,;]|[-+−](?:\s|$)|$")
_HAS_SEVERAL = re.compile(r"[,;，&\s]|\\\\")
# The part that a word goes to when no part claims it. `sigma` goes to sigma2's reader, which then
# says what is amiss with it.
_SYNONYMS = {
    "mu": "mean Mean 평균",
    "sigma2": "sigma variance Variance var Var 분산",
    "Sigma": "covariance Covariance cov Cov 공분산",
}
_WHOLE_ANSWER = frozenset({"", "theta", "answer", "Answer", "답"})


def split_cell(text: str, parts: Sequence[CellPart]) -> dict[str, str]:
    """Each answered part's text. Raises `ReadError` when it is unclear which is which."""
    if len(text) > MAX_LENGTH:
        raise too_long()
    if is_blank(text):
        return {}
    if len(parts) == 1:
        return {parts[0][0]: text}
    layout = _layout(tuple([(name, tuple(labels), shape) for name, labels, shape in parts]))
    answers = layout.split(text.strip())
    if answers is None:
        example = ", ".join(f"{name} = ..." for name in layout.sizes)
        raise ReadError("wrong-shape", Message("formula.cell", count=len(parts), example=example))
    return {name: answer for name, answer in answers.items() if not is_blank(answer)}


class _Layout:
    def __init__(self, parts: Sequence[CellPart]) -> None:
        self.sizes = {name: prod(shape) for name, _, shape in parts}
        self._matrices = {name for name, _, shape in parts if len(shape) == 2}
        # An id such as `half-life` only points to its part, whose reader does not know the word.
        self._pointers = {
            name
            for name, labels, _ in parts
            if label_name(respell(name)) not in label_names(labels)
        }
        claims: dict[str, list[str]] = {}
        for name, labels, _ in parts:
            for label in label_names(labels):
                claims.setdefault(label, []).append(name)
        # An id always names its part; another label does if no other part has it.
        owners = {label: names[0] for label, names in claims.items() if len(names) == 1}
        owners |= {label_name(respell(name)): name for name in self.sizes}
        self._owners = {
            word: owners[label]
            for label, words in _SYNONYMS.items()
            if label in owners
            for word in words.split()
        } | owners

    def split(self, text: str) -> dict[str, str] | None:
        text, order = self._without_heading(text)
        text = _unwrapped(text)
        marks = _marks(text)
        if marks is None:
            return None
        if starts := list(self._labels(text, marks)):
            return self._by_label(text, starts)
        if says_none(text):
            return dict.fromkeys(order, text)
        return self._by_position(text, marks, order)

    def _owner(self, label: str) -> str | None:
        name = label_name(respell(label))
        owner = self._owners.get(name) or self._owners.get(_ARGUMENTS.sub("", name))
        whole = self._owners.get(name.rstrip("0123456789"))
        return owner or (whole if whole and self.sizes[whole] > 1 else None)

    def _without_heading(self, text: str) -> tuple[str, list[str]]:
        """`(sigma2, mu) = (26/9, -2/3)` without its label, and the parts in the label's order."""
        match = _LABEL.match(text)
        if match and (label := match["label"]):
            named = [self._owner(each) or "" for each in respell(label).strip("() ").split(",")]
            if len(named) > 1 and all(named) and len(set(named)) == len(named):
                return text[match.end() :].strip(), named
            if not named[0] and label_name(respell(label)) in _WHOLE_ANSWER:
                return text[match.end() :].strip(), list(self.sizes)
        return text, list(self.sizes)

    def _labels(self, text: str, marks: list[re.Match[str]]) -> Iterator[tuple[str, int, int]]:
        """For each label: its part, where it starts, and where the text to keep starts."""
        end = 0
        for start in (0, *(mark.end() for mark in marks)):
            match = _LABEL.match(text, start) if start >= end else None
            # In `mu = xbar = 3` the second label begins no new answer.
            if match and not text[:start].rstrip().endswith(("=", "≈")):
                owner = self._owner(match["letter"] or match["label"])
                if owner:
                    end = match.end()
                    points = owner in self._pointers and match[0].strip(" =:") == owner
                    yield owner, start, end if match["letter"] or points else start

    def _by_label(self, text: str, starts: list[tuple[str, int, int]]) -> dict[str, str] | None:
        """A labelled answer runs on to the next. What has no label goes to the parts left over."""
        merged = starts[:1] + [
            later
            for earlier, later in pairwise(starts)
            if later[0] != earlier[0] or self.sizes[later[0]] == 1
        ]
        answers: dict[str, str] = {}
        lead = _trimmed(text[: starts[0][1]])
        spare = [lead] if any(map(str.isdigit, lead)) else []
        for (owner, _, start), (_, end, _) in pairwise([*merged, ("", len(text), 0)]):
            if owner in answers:
                raise ReadError("two-answers", Message("formula.two-answers"))
            answers[owner] = answer = _trimmed(text[start:end])
            is_choices = len(merged) == len(self.sizes) and _CHOICES.fullmatch(answer)
            if self.sizes[owner] == 1 and not is_choices:
                sure = [mark for mark in _marks(answer) or [] if _is_sure(answer, mark)]
                answers[owner], *more = (
                    answer[slice(*span)].strip() for span in _spans(answer, sure)
                )
                spare += filter(None, more)
        left = [name for name in self.sizes if name not in answers]
        if not spare:
            return answers
        rest = ", ".join(spare)
        others = self._by_position(rest, _marks(rest) or [], left) if left else None
        return others and answers | others

    def _by_position(
        self, text: str, marks: list[re.Match[str]], order: list[str]
    ) -> dict[str, str] | None:
        """A piece for each part, or for each entry of each part."""
        for chosen in _cuts(text, marks):
            spans = _spans(text, chosen)
            if len(spans) > len(order) and not text[slice(*spans[-1])].strip():
                spans.pop()
            sizes = [self.sizes[name] for name in order]
            if len(spans) == len(order):
                sizes = [1] * len(order)
            elif len(spans) != sum(sizes) or self._matrices:
                continue
            answers = {}
            for name, size in zip(order, sizes, strict=True):
                answers[name] = text[spans[0][0] : spans[size - 1][1]].strip()
                del spans[:size]
            if all(self._can_fill(name, answer) for name, answer in answers.items()):
                return answers
        return None

    def _can_fill(self, name: str, answer: str) -> bool:
        is_single = self.sizes[name] == 1
        return is_single or not answer or bool(_HAS_SEVERAL.search(answer)) or says_none(answer)


_layout = lru_cache(maxsize=256)(_Layout)


def _trimmed(answer: str) -> str:
    return _TRAILING_SEPARATOR.sub("", _TRAILING_SEPARATOR.sub("", answer.strip()).strip()).strip()


def _unwrapped(text: str) -> str:
    """The text without the brackets or dollars that enclose all of it."""
    for _ in range(_MOST_WRAPPINGS):
        match = _WRAPPED.fullmatch(text.rstrip(". "))
        if not match or _marks(inside := match[match.lastindex or 0]) is None:
            break
        text = inside.strip()
    return text


def _marks(text: str) -> list[re.Match[str]] | None:
    """The separators outside brackets; None if the brackets do not balance."""
    depth = 0
    found = []
    for mark in _MARKS.finditer(text):
        if mark.lastgroup == "open":
            depth += 1
        elif mark.lastgroup == "close":
            # The bracket of a list's `a)` has no partner.
            if not depth and not _LIST_LETTER.search(text, max(mark.start() - 2, 0), mark.end()):
                return None
            depth = max(depth - 1, 0)
        elif mark.lastgroup and not depth:
            found.append(mark)
    return None if depth else found


def _is_sure(text: str, mark: re.Match[str]) -> bool:
    """Between digits a comma may be a decimal one, and a space may part nothing."""
    beside = text[mark.start() - 1 : mark.start()] + text[mark.end() : mark.end() + 1]
    is_inside_number = mark[0] == "," and len(beside) == 2 and beside.isdigit()
    return mark.lastgroup != "space" and not is_inside_number


def _cuts(text: str, marks: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Sets of separators to cut at, from the surest to the least sure."""
    yield [mark for mark in marks if mark.lastgroup == "strong"]
    yield [mark for mark in marks if _is_sure(text, mark)]
    yield [mark for mark in marks if mark.lastgroup != "space"]
    yield [mark for mark in marks if _is_sure(text, mark) or _parts_values(text, mark)]


def _parts_values(text: str, mark: re.Match[str]) -> bool:
    return mark.lastgroup == "space" and not (
        _JOINS_ON.match(text, mark.start() - 1) or _JOINS_BACK.match(text, mark.end())
    )


def _spans(text: str, marks: list[re.Match[str]]) -> list[tuple[int, int]]:
    starts = [0, *(mark.end() for mark in marks)]
    return list(zip(starts, [*(mark.start() for mark in marks), len(text)], strict=True))
