"""Variables and the ranges that they lie in, as an author writes them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from grader.errors import ReadError
from grader.formula.evaluate import approximate
from grader.formula.grids import scalar
from grader.formula.limits import MAX_HEIGHT, too_deep
from grader.formula.parser import Parser
from grader.formula.spelling import respell
from grader.formula.tokens import scan
from grader.formula.tree import Node, height, names_in
from grader.formula.values import Q
from grader.formula.vocabulary import vocabulary
from grader.text import Message

# A tree where the bound is irrational or holds other names; None where there is no bound.
Bound: TypeAlias = Q | Node | None

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*(?:\^\{?2\}?)?")
_COMPARISON = re.compile(r"(<=|>=|<|>)")
_KIND = re.compile(
    r"(?:[ ,;]+(?:is |an? )*|\()(integer|int|whole|정수|real|실수|positive|양수)s?\)?\s*$"
    r"|^(integer|int|정수|real|실수|positive|양수) "
)
_INTERVAL = re.compile(r"(\S+) +in +([(\[])(.+),(.+)([)\]])")
_LIST = re.compile(r"(\S+?) *(?:=| in ) *\{?(.+?)\}?")
_INFINITY = re.compile(r"([-+]?) ?(?:inf|infinity|oo)", re.IGNORECASE)
_NUMBER_SET = re.compile(r"(?:∈|\\in| in ) *(?:\\mathbb ?\{?([RZ])\}?|([RZℝℤ])) *$")
_SETS = {"R": " real", "ℝ": " real", "Z": " integer", "ℤ": " integer"}
_MAX_LENGTH = 500


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    low: Bound = None
    high: Bound = None
    low_closed: bool = False
    high_closed: bool = False
    integer: bool = False

    @property
    def mentions(self) -> frozenset[str]:
        """The names in its bounds."""
        trees = (bound for bound in (self.low, self.high) if isinstance(bound, Node))
        return frozenset(name for tree in trees for name in names_in(tree))


@dataclass(frozen=True)
class _Declaration:
    """A variable whose bounds are still text, since they may use names declared later."""

    name: str
    low: str = ""
    high: str = ""
    low_closed: bool = False
    high_closed: bool = False
    integer: bool = False


def read_variables(texts: Sequence[str], names: Sequence[str] = ()) -> tuple[Variable, ...]:
    """Read `0 < mu < 1`, `x`, `theta >= 1/2`, `n > 0 integer` or `x = 0, 1, 2, ...`.

    `names` are further names that the bounds may use.
    """
    declarations: list[_Declaration] = []
    # In `x < theta` the subject is whichever name nothing else declares.
    taken = set(names)
    for text in texts:
        declarations.append(_declaration(text, taken))
        taken.add(declarations[-1].name)
    declared = [each.name for each in declarations]
    for name in declared:
        if declared.count(name) > 1:
            raise ReadError("unreadable", Message("formula.range.twice", name=name))
    usable = tuple(dict.fromkeys((*declared, *names)))
    return tuple(_variable(each, usable) for each in declarations)


def _unreadable(text: str) -> ReadError:
    return ReadError("unreadable", Message("formula.range.unreadable", text=text[:60]))


def _name(text: str) -> str:
    """The name as it is declared, or "" if the text is none: `sigma^2` declares `sigma2`."""
    if not _NAME.fullmatch(text) or _INFINITY.fullmatch(text):
        return ""
    return re.sub(r"[\^{}]|_(?=[0-9]|bar)", "", text)


def _declaration(text: str, taken: set[str]) -> _Declaration:
    if len(text) > _MAX_LENGTH:
        raise _unreadable(text)
    plain = respell(_NUMBER_SET.sub(lambda match: _SETS[match[1] or match[2]], text)).strip()
    kinds = set()
    while match := _KIND.search(plain):
        kinds.add(match[1] or match[2])
        plain = _KIND.sub("", plain, count=1).strip()
    if match := _INTERVAL.fullmatch(plain):
        low, high = match[3].strip(), match[4].strip()
        found = _Declaration(_name(match[1]), low, high, match[2] == "[", match[5] == "]")
    elif _COMPARISON.search(plain):
        found = _compared([piece.strip() for piece in _COMPARISON.split(plain)], taken)
    elif match := _LIST.fullmatch(plain):
        found = _listed(_name(match[1]), match[2])
    else:
        found = _Declaration(_name(plain))
    if not found.name:
        raise _unreadable(text)
    if kinds & {"positive", "양수"} and not found.low:
        found = replace(found, low="0")
    return replace(found, integer=True) if kinds & {"integer", "int", "whole", "정수"} else found


def _compared(pieces: list[str], taken: set[str]) -> _Declaration:
    sides, signs = pieces[::2], pieces[1::2]
    if len(sides) > 3 or len({sign[0] for sign in signs}) > 1 or not all(sides):
        return _Declaration("")
    if len(sides) == 2:
        first, second = map(_name, sides)
        is_first = first and first not in ("pi", "e") and (first not in taken or not second)
        if is_first or (first and (not second or second in taken)):
            sides, signs = ["", *sides], [signs[0][0], *signs]
        else:
            sides, signs = [*sides, ""], [*signs, signs[0][0]]
    if signs[0][0] == ">":
        sides, signs = sides[::-1], signs[::-1]
    return _Declaration(_name(sides[1]), sides[0], sides[2], "=" in signs[0], "=" in signs[1])


def _listed(name: str, listing: str) -> _Declaration:
    """`0, 1, 2, ...`, `1, ..., K`, `0..n` or `0, 1`: whole numbers, one after another."""
    items = [item.strip() for item in re.sub(r"\.\.+", ",...,", listing).split(",") if item.strip()]
    head = items[: items.index("...")] if "..." in items else items
    tail = items[len(head) + 1 :]
    numbers = [int(item) for item in head if re.fullmatch(r"-?[0-9]+", item)]
    is_run = numbers == list(range(numbers[0], numbers[0] + len(head))) if numbers else False
    if (
        len(items) < 2
        or not head
        or len(tail) > 1
        or not (is_run or (not numbers and head != items))
    ):
        return _Declaration("")
    high = "" if items[-1] == "..." else items[-1]
    return _Declaration(name, head[0], high, True, bool(high), integer=True)


def _bound(text: str, names: tuple[str, ...], infinite_sign: str) -> Bound:
    infinity = _INFINITY.fullmatch(text)
    if not text or (infinity and (infinity[1] or "+") == infinite_sign):
        return None
    try:
        node = scalar(Parser(scan(text, vocabulary(names)), names).parse())
    except ReadError as error:
        raise ReadError(error.reason, error.message) from None
    if height(node) > MAX_HEIGHT:
        raise too_deep()
    if not names_in(node):
        approximate(node)  # Refuses a bound that is undefined.
    return node if node.exact is None else node.exact


def _variable(found: _Declaration, names: tuple[str, ...]) -> Variable:
    others = tuple(name for name in names if name != found.name)
    low, high = _bound(found.low, others, "-"), _bound(found.high, others, "+")
    low_closed, high_closed = (
        found.low_closed and low is not None,
        found.high_closed and high is not None,
    )
    variable = Variable(found.name, low, high, low_closed, high_closed, found.integer)
    if (
        low is not None
        and high is not None
        and not variable.mentions
        and _is_empty(variable, low, high)
    ):
        raise ReadError("unreadable", Message("formula.range.empty", name=found.name))
    return variable


def _is_empty(variable: Variable, low: Q | Node, high: Q | Node) -> bool:
    first, last = (approximate(end) if isinstance(end, Node) else end for end in (low, high))
    if variable.integer:
        least = first.ceil() if variable.low_closed else first.floor() + 1
        return bool(least > last or (least == last and not variable.high_closed))
    return bool(
        first > last or (first == last and not (variable.low_closed and variable.high_closed))
    )
