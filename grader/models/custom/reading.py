"""An own model's text, in the ways that instructors write it, to a `Definition`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from sympy import S

from grader.derive.search.algebra import linear_parts
from grader.errors import AuthorError, KeyPath, ReadError
from grader.formula.balls import OPERATIONS
from grader.formula.numerals import read_number
from grader.formula.ranges import Variable, read_variables
from grader.formula.reader import Reader, read_formula
from grader.formula.spelling import respell
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply, Name, Node, Number, names_in, substitute, walk
from grader.formula.values import Q
from grader.models.custom.definition import Definition, Relation
from grader.models.custom.spec import OwnModelSpec
from grader.models.univariate import expression, symbol
from grader.text import Message

MOST_PARAMETERS = 8
MOST_VALUES = 100
MOST_NODES = 300

_WORD = re.compile(r"(?:sigma|tau)\^\{?2\}?|(?<![0-9.])e\w+|(?!e[-+]?[0-9])[A-Za-z][A-Za-z0-9_]*")
_NOT_NAMES = {
    *(name for name in OPERATIONS if name != "gamma"),
    *("in", "is", "an", "ln", "inf", "infinity", "oo", "int", "integer", "integers", "whole"),
    *("real", "reals", "positive"),
}
# `pi` is the constant in `-pi < t < pi`, and a parameter in `0 < pi < 1` or `pi in (0, 1)`.
_PI_AS_SUBJECT = re.compile(r"[<>]=? *pi *[<>]|^pi(?: in | *[<>]=? *[0-9./]+$)")
_COMPARISON = re.compile(r"(<=|>=|<|>)")
_INFINITY = re.compile(r"[-+]? ?(?:inf|infinity|oo)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[()\[\]{}]|[,;]| and ")
# What follows a comma in `N = 1, 2, ...` and `N > 0, integer`.
_CONTINUATION = re.compile(
    r"[-+0-9./ ]+|(?:an? )?(?:integer|int|whole|real|positive|정수|실수|양수)"
)
_NUMBER_SETS = (
    (re.compile(r" in (?:\\mathbb\{R\}|[Rℝ]|reals?)$"), " real"),
    (re.compile(r" in (?:\\mathbb\{Z\}|[Zℤ]|integers?)$"), " integer"),
)
_WHOLE_LINE = re.compile(r"(?:all |the )?(?:R|ℝ|reals?|real line|real numbers|실수)", re.IGNORECASE)
_LISTING = re.compile(r"(?:\S+? *(?:=| in ) *)?\{?([^{}<>=()\[\]]+,[^{}<>=()\[\]]+)\}?")


@contextmanager
def reading(*path: str | int) -> Iterator[None]:
    try:
        yield
    except ReadError as error:
        raise AuthorError(error.message, ("model", *path)) from None


def read_definition(spec: OwnModelSpec) -> Definition:
    if (spec.density is None) == (spec.probabilities is None):
        raise AuthorError(Message("custom.one-description"), ("model",))
    with reading("parameters"):
        names, whole, relations = _read_parameters(spec.parameters)
    with reading("support"):
        support, values, further = _read_support(spec.support, names)
    density: Node | Mapping[Q, Node]
    if spec.density is None:
        path: KeyPath = ("model", "probabilities")
        density = _read_table(spec, support, values, names)
    else:
        path = ("model", "density")
        with reading("density"):
            density = formula = read_formula(spec.density, (support.name, *names))
            if values:
                density = {v: substitute(formula, {support.name: Number(v)}) for v in values}
    formulas = [density] if isinstance(density, Node) else list(density.values())
    if not isinstance(density, Node):
        integer = all(value.q == 1 for value in density)
        support = Variable(support.name, min(density), max(density), True, True, integer)
    discrete = True if support.integer or not isinstance(density, Node) else spec.discrete
    if discrete and spec.discrete is False:
        raise AuthorError(Message("custom.listed-is-discrete"), ("model", "discrete"))
    if any(sum(1 for _ in walk(formula)) > MOST_NODES for formula in formulas):
        raise AuthorError(Message("custom.too-long"), path)
    with reading(path[1]):
        used = {s.name for formula in formulas for s in expression(formula).free_symbols}
    for name in names:
        if name not in used | support.mentions:
            raise AuthorError(Message("custom.unused", name=name), ("model", "parameters"))
    estimate = _read_estimate(spec.estimate, names)
    return Definition(density, path, support, discrete, names, whole, relations + further, estimate)


def _items(texts: str | Sequence[str]) -> list[str]:
    """YAML cuts a list at every comma, even those of `p in (0, 1)`, so join it and cut again."""
    text = respell(texts if isinstance(texts, str) else ", ".join(texts))
    pieces, depth, start = [], 0, 0
    for match in _SEPARATOR.finditer(text):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if match[0] not in "()[]{}" and not depth:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
    items: list[str] = []
    for piece in filter(None, (*pieces, text[start:].strip())):
        if items and _CONTINUATION.fullmatch(piece):
            items[-1] += f", {piece}"
        else:
            items.append(piece)
    return list(map(_with_kind, items))


def _with_kind(item: str) -> str:
    for pattern, kind in _NUMBER_SETS:
        item = pattern.sub(kind, item)
    return item


def _names(text: str) -> list[str]:
    words = (word for word in _WORD.findall(text) if word not in _NOT_NAMES)
    return [read_variables([word])[0].name for word in words]


def _read_parameters(
    texts: str | Sequence[str],
) -> tuple[tuple[str, ...], frozenset[str], tuple[Relation, ...]]:
    items = _items(texts)
    found = (["pi"] * bool(_PI_AS_SUBJECT.search(item)) + _names(item) for item in items)
    names = tuple(dict.fromkeys(name for each in found for name in each))
    if not 0 < len(names) <= MOST_PARAMETERS:
        message = Message("custom.parameter-count", most=MOST_PARAMETERS)
        raise AuthorError(message, ("model", "parameters"))
    whole: set[str] = set()
    relations: list[Relation] = []
    for item in items:
        try:
            (variable,) = read_variables([item], names)
        except ReadError:
            if ":" in item or not _COMPARISON.search(item):
                raise
            relations += _chain(item, names)
        else:
            relations += _bounds(variable)
            whole |= {variable.name} if variable.integer else set()
    return names, frozenset(whole), tuple(relations)


def _difference(larger: Node, smaller: Node) -> Node:
    return Apply("add", larger, Apply("neg", smaller))


def _bounds(variable: Variable) -> Iterator[Relation]:
    name = Name(variable.name)
    low, high = (Number(b) if isinstance(b, Q) else b for b in (variable.low, variable.high))
    if low is not None:
        yield Relation(_difference(name, low), variable.low_closed)
    if high is not None:
        yield Relation(_difference(high, name), variable.high_closed)


def _chain(text: str, names: Sequence[str]) -> Iterator[Relation]:
    """Any inequalities, such as `p + q < 1`, `0 < a < b < 1` or `|t| <= 1`."""
    pieces = [piece.strip() for piece in _COMPARISON.split(text)]
    for sides, sign in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
        if not any(map(_INFINITY.fullmatch, sides)):
            small, large = (read_formula(s, names) for s in (sides if "<" in sign else sides[::-1]))
            inner = small.operands[0] if small.operator == "abs" else None
            for below in [small] if inner is None else [inner, Apply("neg", inner)]:
                yield Relation(_difference(large, below), "=" in sign)


def _read_support(
    given: str | Sequence[str] | None, names: tuple[str, ...]
) -> tuple[Variable, list[Q], tuple[Relation, ...]]:
    """The range; its values, if listed and not a run; and what it says of the parameters alone."""
    text = respell(given if isinstance(given, str) else ", ".join(given or ())).strip()
    text = "" if _WHOLE_LINE.fullmatch(text) else _with_kind(text)
    strangers = list(dict.fromkeys(name for name in _names(text) if name not in names))
    x = "x" if "x" in strangers or not strangers else strangers[0]
    if x in names:
        raise AuthorError(Message("custom.x-is-taken"), ("model", "parameters"))
    for stranger in strangers:
        if stranger != x:
            raise AuthorError(Message("custom.undeclared", name=stranger), ("model", "support"))
    if not strangers and not isinstance(given, str) and len(given or ()) == 2:
        raise AuthorError(Message("custom.pair-support"), ("model", "support"))
    if not strangers:
        link = (
            " in " if text[:1] in ("(", "[", "{") else " = " if ".." in text or "," in text else " "
        )
        text = x + link + text
    try:
        (support,) = read_variables([text], names)
        if support.name == x:
            return support, [], ()
    except ReadError:
        if (listing := _LISTING.fullmatch(text)) and ".." not in text:
            return Variable(x), _values(listing[1].split(",")), ()
        if not _COMPARISON.search(text):
            raise
    support, further = _solved_support(x, _items(text), names)
    return support, [], further


def _solved_support(
    x: str, items: Sequence[str], names: tuple[str, ...]
) -> tuple[Variable, tuple[Relation, ...]]:
    """From inequalities that are linear in x: `|x - mu| < 1`, `x > theta > 0`, `x > 0, x < b`."""
    support, further = Variable(x), []
    for relation in (each for item in items for each in _chain(item, (x, *names))):
        if x not in names_in(relation.slack):
            further.append(relation)
            continue
        slope, intercept = linear_parts(expression(relation.slack), symbol(x)) or (S.Zero, S.Zero)
        if not slope.is_number or not slope:
            raise AuthorError(Message("custom.support-shape"), ("model", "support"))
        node = from_sympy(-intercept / slope)
        bound = node if node.exact is None else node.exact
        if (support.low if slope > 0 else support.high) is not None:
            raise AuthorError(Message("custom.support-shape"), ("model", "support"))
        if slope > 0:
            support = replace(support, low=bound, low_closed=relation.closed)
        else:
            support = replace(support, high=bound, high_closed=relation.closed)
    return support, tuple(further)


def _values(texts: Sequence[str]) -> list[Q]:
    values = [read_number(text.strip()) for text in texts]
    if len(set(values)) < len(values):
        raise ReadError("unreadable", Message("custom.value-twice"))
    return values


def _read_table(
    spec: OwnModelSpec, support: Variable, values: list[Q], names: tuple[str, ...]
) -> dict[Q, Node]:
    given = spec.probabilities or []
    if not 1 < len(given) <= MOST_VALUES:
        raise AuthorError(
            Message("custom.value-count", most=MOST_VALUES), ("model", "probabilities")
        )
    entries: list[tuple[str | int, str]] = [
        *(given.items() if isinstance(given, dict) else enumerate(given))
    ]
    if isinstance(given, dict):
        with reading("probabilities"):
            values = _values(list(given))
    elif spec.support is None:
        values = [Q(place + 1) for place in range(len(given))]
    elif isinstance(support.low, Q) and isinstance(support.high, Q):
        first = support.low.ceil() if support.low_closed else support.low.floor() + 1
        last = support.high.floor() if support.high_closed else support.high.ceil() - 1
        values = [Q(value) for value in range(int(first), int(min(last, first + MOST_VALUES)) + 1)]
    if len(values) != len(given):
        raise AuthorError(Message("custom.table-length", count=len(given)), ("model", "support"))
    table = {}
    for value, (key, text) in zip(values, entries, strict=True):
        with reading("probabilities", key):
            table[value] = read_formula(text, names)
    return table


def _read_estimate(
    given: str | Mapping[str, str] | None, names: tuple[str, ...]
) -> Mapping[str, str] | None:
    """A lone formula is filed under "": it is for whichever parameter is left unknown."""
    if given is None:
        return None
    if isinstance(given, str):
        try:
            return {} if Reader().read(given).is_none else {"": given}
        except ReadError:
            return {"": given}
    for name in given:
        if name not in names:
            raise AuthorError(Message("custom.undeclared", name=name), ("model", "estimate", name))
    return given
