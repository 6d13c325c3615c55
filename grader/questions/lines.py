"""What one line of a learner's derivation is, judged against the problem and not a template."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sympy import DiracDelta, Expr, sqrt

from grader.errors import ReadError
from grader.formula.compare import FormulaKey, Match, NumberKey
from grader.formula.evaluate import ball
from grader.formula.labels import label_name
from grader.formula.names import anatomy
from grader.formula.reader import Reader, Reading
from grader.formula.rounding import blurred
from grader.formula.spelling import respell
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply, Name, Node, integer, names_in, substitute
from grader.models.base import Problem
from grader.questions.bindings import data_numbers
from grader.questions.conditions import Conditions
from grader.questions.target import symbols, whole_numbers

_SIGN = re.compile(r"[<>]\s*0\s*$")
_BITS = 256
_LINK = re.compile("[=≈]")


class Role(Enum):
    LIKELIHOOD = auto()
    SCORE = auto()
    ESTIMATE = auto()
    # True, but not one of the stages.
    ASIDE = auto()
    FALSE = auto()
    UNDECIDED = auto()


class Line(NamedTuple):
    role: Role
    # For an estimate: the parameter, if the line says which, and the line from the value on.
    parameter: str | None = None
    value: str = ""


class LineJudge:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._unknown = tuple(symbols(problem))
        self._numbers = data_numbers(problem)
        self._reader = Reader((*self._unknown, *self._numbers))
        self._estimate = {
            name: from_sympy(value) for name, value in problem.solution.estimate.items()
        }

    def sides(self, text: str) -> tuple[Node, ...]:
        """As typed, after any label. Raises `ReadError`."""
        return self._reader.sides(_SIGN.sub("", text))

    def can_read(self, text: str) -> bool:
        try:
            return bool(self.sides(text))
        except ReadError:
            return False

    def without_condition(self, text: str) -> str:
        """An inequality only says where a line holds, unless it gives a derivative's sign."""
        rest, gaps = Conditions(self._problem).split(text)
        gives_a_sign = gaps and self.can_read(text) and not isinstance(self.sides(text)[0], Name)
        return text if gives_a_sign and not rest else rest

    def judge(self, text: str) -> Line:
        sides = [substitute(side, self._numbers) for side in self.sides(text)]
        pieces = _LINK.split(respell(text))
        labelled = len(pieces) > len(sides)
        subject = label_name(pieces[0].rpartition(":")[2]) if labelled else ""
        if subject in self._unknown or subject in self._numbers:
            sides.insert(0, self._numbers.get(subject, Name(subject)))
            labelled = False
        if not any(map(names_in, sides)):
            return self._judge_numbers(text, sides, labelled, subject)
        if isinstance(sides[0], Name) and len(sides) > 1 and not names_in(sides[-1]):
            if not self._holds([side for side in sides if names_in(side)]):
                return Line(Role.FALSE)
            return Line(Role.ESTIMATE, sides[0].name, self._value_text(pieces, sides))
        return Line(self._judge_formulas(sides, labelled))

    def _value_text(self, pieces: list[str], sides: list[Node]) -> str:
        """The constant end of the line. It is marked as typed, for the rounding rule."""
        constants = len(sides) - max(at for at, side in enumerate(sides, 1) if names_in(side))
        return " ≈ ".join(pieces[-constants:])

    def read_value(self, text: str) -> Reading:
        reading = self._reader.read(text)
        if reading.is_none or not any(
            map(names_in, (*reading.entries, *sum(reading.unchecked_sides, ())))
        ):
            return reading
        exact, *rest = (substitute(side, self._numbers) for side in self.sides(text))
        agree = all(
            NumberKey([exact]).compare(Reading((side,))).match is Match.SAME for side in rest
        )
        return Reading((exact if agree else rest[-1],))

    def _judge_numbers(self, text: str, sides: list[Node], labelled: bool, subject: str) -> Line:
        if subject in self._numbers:
            return Line(Role.ASIDE if self._holds(sides, rounded=True) else Role.FALSE)
        if not labelled or subject.lower() in ("", "answer", "estimate"):
            return Line(Role.ESTIMATE, None, text)
        # `dl/dmu = 0` announces the next step; `L(3/4) = 27/256` gives the height of the maximum.
        heights = [integer(0), *(self._at_estimate(from_sympy(curve)) for curve in self._curves)]
        is_true = any(self._holds([height, *sides], rounded=True) for height in heights)
        return Line(Role.ASIDE if is_true else Role.FALSE)

    def _judge_formulas(self, sides: list[Node], labelled: bool) -> Role:
        roles = [self._role(side) for side in sides]
        first = FormulaKey(sides[:1], self._problem.variables)
        unchanged = [_match(first, side) is Match.SAME for side in sides[1:]]
        if len(set(roles)) == 1 and roles[0] not in (Role.FALSE, Role.UNDECIDED) and all(unchanged):
            return roles[0]
        if len(sides) == 1 or (labelled and roles[0] is not Role.SCORE):
            return Role.UNDECIDED if Role.UNDECIDED in roles else Role.FALSE
        if all(unchanged):
            return Role.ASIDE
        # A labelled derivative may be rewritten, and set to 0, but not changed.
        if labelled and not all(unchanged[:-1]):
            return Role.FALSE
        return Role.SCORE if self._holds(sides) or self._holds_to_its_digits(sides) else Role.FALSE

    def _holds_to_its_digits(self, sides: list[Node]) -> bool:
        """Whether the estimate satisfies equations whose decimals are rounded: `3/alpha = 3.40`."""
        try:
            values = [ball(self._at_estimate(blurred(side)), {}, _BITS) for side in sides]
        except ReadError:
            return False
        return list(map(blurred, sides)) != sides and all(
            left.is_finite() and right.is_finite() and left.overlaps(right)
            for left, right in pairwise(values)
        )

    def _at_estimate(self, node: Node) -> Node:
        return substitute(node, self._estimate)

    def _holds(self, sides: list[Node], rounded: bool = False) -> bool:
        """Whether the estimate satisfies the equations."""
        try:
            for left, right in pairwise(map(self._at_estimate, sides)):
                # Adding 0 makes a numeral claim exactness.
                other = right if rounded else Apply("add", right, integer(0))
                if NumberKey([left]).compare(Reading((other,))).match is not Match.SAME:
                    return False
        except ReadError:
            return False
        return True

    def _role(self, node: Node) -> Role:
        if not names_in(node):
            return Role.FALSE
        matches = []
        for role, key, in_logs in self._keys:
            matches.append(_match(key, Apply("log", node) if in_logs else node))
            if matches[-1] is Match.SAME:
                return role
        return Role.UNDECIDED if Match.UNDECIDED in matches else Role.FALSE

    @property
    def _curves(self) -> tuple[Expr, Expr]:
        return self._problem.likelihood, self._problem.log_likelihood

    @cached_property
    def _keys(self) -> list[tuple[Role, FormulaKey, bool]]:
        """Each formula that may stand alone, also with the other parameters' estimates put in."""
        variables = self._problem.variables
        keys = []
        for role, curve in self._formulas():
            node = from_sympy(curve)
            profiles = [
                substitute(
                    node, {name: value for name, value in self._estimate.items() if name != free}
                )
                for free in self._unknown
                if len(self._unknown) > 1
            ]
            for form in filter(names_in, (node, *profiles)):
                key = FormulaKey([form], variables, up_to_constant=role is Role.LIKELIHOOD)
                keys += [(role, key, False), *[(role, key, True)] * (role is Role.LIKELIHOOD)]
        return keys

    def _formulas(self) -> Iterator[tuple[Role, Expr]]:
        likelihood, log_likelihood = self._curves
        yield Role.LIKELIHOOD, log_likelihood
        whole = whole_numbers(self._problem)
        for name, symbol in symbols(self._problem).items():
            if name not in whole:
                score = log_likelihood.diff(symbol)
                yield Role.SCORE, score
                yield Role.SCORE, likelihood * score
                if anatomy(name).squared:
                    yield Role.SCORE, 2 * sqrt(symbol) * score
                if not (curvature := score.diff(symbol)).has(DiracDelta):
                    yield Role.ASIDE, curvature
            else:
                yield Role.ASIDE, likelihood / likelihood.xreplace({symbol: symbol - 1})
                yield Role.ASIDE, likelihood.xreplace({symbol: symbol + 1}) / likelihood


def _match(key: FormulaKey, node: Node) -> Match:
    try:
        return key.compare_nodes([node]).match
    except ReadError:
        return Match.DIFFERENT
