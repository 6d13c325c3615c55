"""Reads the LaTeX that a matrix derivation prints, so that the checks test what a learner sees.

Only our own formulas come here, never an author's or a learner's.
"""

import re
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import TypeAlias

from flint import arb, arb_mat

from grader.derive.matrix import operations
from grader.derive.matrix.operations import FUNCTIONS, RELATIONS, Gradient
from grader.derive.matrix.scope import (
    Indices,
    NotationError,
    Quantity,
    Scope,
    Term,
    as_matrix,
    quantity,
)
from grader.formula.numerals import read_number

# A chain such as a = b ≤ c: its sides, each with the relation before it.
Chain: TypeAlias = tuple[tuple[str, Term], ...]

LIMIT = r"\to"
_GREEK = r"\\beta\^\{\(\d+\)\}|\\(?:mu|beta|lambda|Lambda|Sigma|ell)|\\sigma\^2"
_NAME = re.compile(
    rf"(?P<base>\\(?:hat|bar|mathrm)\{{\\?\w+\}}(?:(?<=sigma\}})\^2)?|{_GREEK}|[A-Za-z])"
    r"(?:_(?P<subscript>\w|\{[\w,]+\}))?"
)
_TOKEN = re.compile(
    rf"{_NAME.pattern}|\\(?:begin|end|operatorname)\{{\w+\}}|\\[A-Za-z]+|\\\\|\d+(?:\.\d+)?|\S"
)
_SPACING = re.compile(r"\\left|\\right|\\[,;]")
_CLAUSES = re.compile(r",? \\quad (?:\\Rightarrow \\quad )?")
_ENDS = {*RELATIONS, LIMIT, "+", "-", ")", "}", ",", "&", "\\\\", r"\end{pmatrix}", ""}
_CONSTANTS: dict[str, Callable[[], arb]] = {r"\pi": arb.pi, r"\infty": arb.pos_inf}


def read_line(latex: str) -> list[Chain]:
    """The chains of a line, which commas or arrows set apart."""
    return [_read(clause) for clause in _CLAUSES.split(latex) if clause != r"\dots"]


def read_term(latex: str) -> Term:
    ((_, term),) = _read(latex)
    return term


@lru_cache(maxsize=512)
def _read(latex: str) -> Chain:
    reader = _Reader(latex)
    chain = reader.chain()
    reader.expect("")
    return chain


def _apply(function: Callable[..., Quantity], *terms: Term) -> Term:
    return lambda scope, indices: function(*[term(scope, indices) for term in terms])


def _parts(token: str) -> tuple[str, list[str]]:
    """A name, and the indices or numbers in its subscript."""
    match = _NAME.fullmatch(token)
    if match is None:
        raise NotationError(token)
    if not match["subscript"]:
        return token, []
    return match["base"], re.findall(r"\d+|[a-z]", match["subscript"])


def _places(subscript: list[str], indices: Indices) -> list[int]:
    return [int(each) if each.isdigit() else indices[each] for each in subscript]


def _variable(token: str) -> Term:
    name, subscript = _parts(token)
    if not subscript or not all(each.isdigit() or each in "ik" for each in subscript):
        return lambda scope, _: scope.value(token, {})
    return lambda scope, indices: scope.member(name, _places(subscript, indices))


def _call(name: str, arguments: list[Term]) -> Term:
    """ℓ and L take the unknown parameters, and the Lagrangian J takes its multiplier too."""

    def called(scope: Scope, indices: Indices) -> Quantity:
        notation = scope.notation
        formal = [each for each in notation.parameters if each not in notation.constants]
        formal += [r"\lambda"] * (name == "J")
        given = [argument(scope, indices) for argument in arguments]
        inner = scope.bind(dict(zip(formal, given, strict=True)))
        return inner.value(r"\ell", {}).exp() if name == "L" else inner.value(name, {})

    return called


def _derivative(term: Term, token: str) -> Term:
    name, subscript = _parts(token)

    def derivative(scope: Scope, indices: Indices) -> Quantity:
        def at(value: Quantity) -> Quantity:
            if subscript:
                (place,) = _places(subscript, indices)
                return term(scope.with_entry(name, place, value), indices)
            return term(scope.bind({name: value}), indices)

        point = _variable(token)(scope, indices)
        if isinstance(point, arb_mat):
            return Gradient(at, point)
        return operations.difference_quotient(lambda by: at(point + by), abs(point))

    return derivative


class _Reader:
    def __init__(self, latex: str) -> None:
        found = [match[0] for match in _TOKEN.finditer(_SPACING.sub(" ", latex))]
        self._tokens = ["", *reversed(found)]
        self._in_bars = False
        # How many names with a subscript have been read.
        self._indexed = 0

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if self._tokens.pop() != token:
                raise NotationError(token)

    def chain(self) -> Chain:
        sides = [("", self._sum())]
        while relation := self._take(*RELATIONS, LIMIT):
            sides.append((relation, self._sum()))
        return tuple(sides)

    def _sum(self) -> Term:
        terms = [self._signed(self._take("-"))]
        while sign := self._take("+", "-"):
            terms.append(self._signed(sign))
        return _apply(lambda *values: reduce(operations.add, values), *terms)

    def _signed(self, sign: str) -> Term:
        term = self._product()
        return _apply(lambda value: -value, term) if sign == "-" else term

    def _product(self) -> Term:
        factors = [self._factor()]
        while self._tokens[-1] not in _ENDS and not (self._in_bars and self._tokens[-1] == "|"):
            if self._take("/"):
                factors.append(_apply(lambda value: 1 / value, self._factor()))
            else:
                self._take(r"\cdot", r"\times")
                factors.append(self._factor())
        if len(factors) == 1:
            return factors[0]
        return _apply(lambda *values: operations.multiply(values), *factors)

    def _factor(self) -> Term:
        if operator := self._take(r"\sum", r"\prod"):
            return self._repeated(operator == r"\sum")
        if function := self._take(*FUNCTIONS):
            return _apply(FUNCTIONS[function], self._factor())
        indexed, term = self._indexed, self._atom()
        while self._take("^"):
            if self._take(r"\top"):
                term = _apply(operations.transpose, term)
            else:
                term = _apply(operations.power, term, self._atom())
        if self._indexed == indexed:
            # An inverse or a determinant inside a sum is the same for every observation.
            return lambda scope, _: scope.once(term)
        return term

    def _list(self, separator: str, *closing: str) -> list[Term]:
        terms = [self._sum()]
        while self._take(separator):
            terms.append(self._sum())
        self.expect(*closing)
        return terms

    def _atom(self) -> Term:
        token = self._tokens.pop()
        if token in ("(", "{"):
            terms = self._list(",", ")" if token == "(" else "}")
            return terms[0] if len(terms) == 1 else _apply(lambda *each: quantity(each), *terms)
        if token == "|":
            self._in_bars = True
            inside = self._sum()
            self.expect("|")
            self._in_bars = False
            return _apply(lambda value: as_matrix(value).det(), inside)
        if token == r"\frac":
            return self._fraction()
        if token == r"\begin{pmatrix}":
            return self._matrix()
        if token in _CONSTANTS:
            return _apply(_CONSTANTS[token])
        if token[:1].isdigit():
            number = read_number(token)
            return _apply(lambda: arb(number))
        if token == "e":
            self.expect("^")
            return _apply(arb.exp, self._atom())
        if token in (r"\ell", "L", "J") and self._take("("):
            return _call(token, self._list(",", ")"))
        self._indexed += "_" in token
        return _variable(token)

    def _matrix(self) -> Term:
        rows = [_apply(lambda *row: row, *self._list("&"))]
        while self._take("\\\\"):
            rows.append(_apply(lambda *row: row, *self._list("&")))
        self.expect(r"\end{pmatrix}")
        return _apply(lambda *each: quantity(each), *rows)

    def _fraction(self) -> Term:
        if self._tokens[-2] != r"\partial":
            return _apply(lambda above, below: above / below, self._atom(), self._atom())
        self.expect("{", r"\partial")
        above = None if self._tokens[-1] == "}" else self._product()
        self.expect("}", "{", r"\partial")
        variable = self._tokens.pop()
        self._indexed += "_" in variable
        self.expect("}")
        return _derivative(above or self._product(), variable)

    def _repeated(self, is_sum: bool) -> Term:
        """Over the observations i, or over k: every category, or those that meet a condition."""
        self.expect("_", "{")
        index = self._take("i", "k")
        condition: Chain = ()
        if index:
            self.expect("=", "1", "}", "^")
            last = self._atom()
        else:
            index, condition, last = "k", self.chain(), _variable("K")
            self.expect("}")
        body = self._product()

        def repeated(scope: Scope, indices: Indices) -> Quantity:
            count, weights = int(last(scope, indices).unique_fmpz()), scope.notation.weights
            if index == "i" and count != sum(weights):
                raise NotationError("the sum is not over the sample")
            places = enumerate(weights) if index == "i" else ((k + 1, 1) for k in range(count))
            pieces = []
            for place, weight in places:
                inner = {**indices, index: place}
                if not condition or RELATIONS[condition[1][0]](
                    *(side(scope, inner) for _, side in condition)
                ):
                    value = body(scope, inner)
                    pieces.append(value * weight if is_sum else value**weight)
            return reduce(operations.add, pieces) if is_sum else operations.multiply(pieces)

        return repeated
