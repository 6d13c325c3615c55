"""Formulas with sums and products over the data in them: read, printed and evaluated."""

import math
import re
from collections.abc import Mapping
from functools import cache
from itertools import count
from operator import mul
from typing import Literal, TypeAlias

from flint import arb

from grader.derive.summary import Summary
from grader.formula.balls import OPERATIONS, balls
from grader.formula.printing import name_latex, to_latex
from grader.formula.reader import read_formula
from grader.formula.tree import (
    Apply,
    Name,
    Node,
    Number,
    combine,
    integer,
    names_in,
    substitute,
    walk,
)
from grader.formula.values import Q

# The source's own text, such as `sum[(x - mu)^2]/N`, or a tree.
Form: TypeAlias = str | Node

# What a declared formula calls a right-censored value.
CENSORED = "c"
_BRACKETED = re.compile(r"(sum|prod)\[([^]]*)\]")
_WORD = re.compile(r"[A-Za-z]\w*")
_ADJACENT = re.compile(r"(?<=\d\}) (?=\\mathrm\{Factors)")
_serials = count()


class Total(Name):
    """The sum or product of a term over the data. To the rest of a tree it is just a name."""

    __slots__ = ("censored", "kind", "last", "over", "term")

    def __init__(
        self,
        kind: Literal["sum", "prod"],
        term: Node,
        over: str = "x",
        censored: bool = False,
        last: str = "",
    ) -> None:
        super().__init__(f"Total{next(_serials)}")
        self.kind, self.term, self.over, self.censored = kind, term, over, censored
        self.last = last or ("M" if censored else "N")

    def of(self, term: Node, last: str = "") -> "Total":
        return Total(self.kind, term, self.over, self.censored, last or self.last)

    def data(self, data: Summary) -> Summary:
        return data.censored if self.censored else data

    def written_out(self, table: list[tuple[Q, int]]) -> Node:
        """One term for each value, multiplied by its frequency or raised to it."""
        terms = []
        for value, frequency in table:
            term = substitute(self.term, {self.over: Number(value)})
            if frequency > 1 and self.kind == "sum":
                term = Apply("mul", integer(frequency), term)
            elif frequency > 1:
                term = Apply("pow", term, integer(frequency))
            terms.append(term)
        if not terms:
            return integer(self.kind == "prod")
        return combine("add" if self.kind == "sum" else "mul", terms)

    def ball(self, values: Mapping[str, arb], data: Summary) -> arb:
        table = self.data(data).table
        names = names_in(self.term) - {self.over}
        columns = {name: [values[name]] * len(table) for name in names}
        columns[self.over] = [arb(value) for value, _ in table]
        terms, frequencies = balls(self.term, columns, len(table)), (each for _, each in table)
        if self.kind == "sum":
            return sum(map(mul, terms, frequencies), arb(0))
        return math.prod(map(pow, terms, frequencies), start=arb(1))

    @property
    def latex(self) -> str:
        index = "j" if self.censored else "i"
        term = _as_a_factor(substitute(self.term, {self.over: Name(f"{self.over}_{index}")}))
        return rf"\{self.kind}_{{{index}=1}}^{{{self.last}}} {term}"


class Factors(Name):
    """A product over a few values, displayed with a dot between one observation and the next."""

    __slots__ = ("factors",)

    def __init__(self, factors: list[Node]) -> None:
        super().__init__(f"Factors{next(_serials)}")
        self.factors = factors

    def ball(self, values: Mapping[str, arb], data: Summary) -> arb:
        return ball_of(combine("mul", self.factors), values, data)

    @property
    def latex(self) -> str:
        return r" \cdot ".join(map(_as_a_factor, self.factors))


def _as_a_factor(node: Node) -> str:
    printed = to_latex(node)
    if node.operator not in ("add", "neg"):
        return printed
    return rf"\left({printed}\right)" if r"\frac" in printed else f"({printed})"


def _stand_ins(node: Node) -> list[Total | Factors]:
    return [each for each in walk(node) if isinstance(each, Total | Factors)]


def tree(form: Form) -> Node:
    return _read(form) if isinstance(form, str) else form


@cache
def _read(text: str) -> Node:
    totals: dict[str, Node] = {}

    def set_aside(match: re.Match[str]) -> str:
        name, term = f"Z{len(totals)}", _read(match[2])
        censored = CENSORED in names_in(term)
        kind: Literal["sum", "prod"] = "sum" if match[1] == "sum" else "prod"
        totals[name] = Total(kind, term, CENSORED if censored else "x", censored)
        return name

    text = _BRACKETED.sub(set_aside, text)
    return substitute(read_formula(text, words(text)), totals)


def words(text: str) -> list[str]:
    """The names in a declared formula or range."""
    return sorted(set(_WORD.findall(text)) - {*OPERATIONS, "Gamma", "integer"})


def totals_in(node: Node) -> list[Total]:
    return [each for each in walk(node) if isinstance(each, Total)]


def free_names(node: Node) -> frozenset[str]:
    """The names that need a value, those under a sum included."""
    names = names_in(node)
    for total in totals_in(node):
        names = (names - {total.name}) | (names_in(total.term) - {total.over})
    return names


def latex(node: Node) -> str:
    printed = _ADJACENT.sub(r" \\cdot ", to_latex(node))
    for each in _stand_ins(node):
        name = name_latex(each.name)
        printed = printed.replace(f"{name}^", rf"\left({each.latex}\right)^")
        printed = printed.replace(name, each.latex)
    return printed


def ball_of(node: Node, values: Mapping[str, arb], data: Summary | None) -> arb:
    """The value at FLINT's current precision."""
    columns = {name: [value] for name, value in values.items()}
    if data is not None:
        columns |= {each.name: [each.ball(values, data)] for each in _stand_ins(node)}
    return balls(node, columns, 1)[0]
