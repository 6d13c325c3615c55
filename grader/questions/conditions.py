"""Inequalities that go with a formula, as in `1/b^3 for b >= 5`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from grader.errors import ReadError
from grader.formula.evaluate import approximate
from grader.formula.reader import Reader
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Apply, Node, names_in, substitute
from grader.models.base import Problem
from grader.questions.bindings import data_numbers
from grader.questions.target import coordinates, symbols

_RELATION = re.compile(r"(<=|≤|\\leq?\b|<)|>=|≥|\\geq?\b|>")
_OPENER = re.compile(r"[,;]|\s(?=\()|\b(?:for|if|when|where|with)\b")
_OTHERWISE = re.compile(r"[,;]? ?(?:and )?(?:0 (?:otherwise|elsewhere)|else 0)$")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_AND = re.compile(r",|\band\b")


class Conditions:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def split(self, text: str) -> tuple[str, list[Node]]:
        """The text before a closing condition, and what that says is not negative."""
        relation = _RELATION.search(text)
        if relation is None:
            return text, []
        whole = _OTHERWISE.sub("", text.rstrip(" ."))
        openers = [each.span() for each in _OPENER.finditer(whole, 0, relation.start())]
        for start, end in (*openers[-1:], (0, 0)):
            condition = whole[end:].strip()
            inside = _BRACKETED.fullmatch(condition)
            if inside or not whole[start:end].isspace():
                try:
                    gaps = list(self._gaps(inside[1] if inside else condition))
                except ReadError:
                    continue
                return whole[:start].rstrip(" ,"), gaps
        return text, []

    def _gaps(self, condition: str) -> Iterator[Node]:
        numbers = data_numbers(self._problem)
        reader = Reader((*symbols(self._problem), *numbers))
        for chain in _AND.split(condition):
            pieces = _RELATION.split(chain)
            sides = [substitute(reader.sides(piece)[-1], numbers) for piece in pieces[::2]]
            for (left, right), rises in zip(pairwise(sides), pieces[1::2], strict=True):
                low, high = (left, right) if rises else (right, left)
                yield Apply("add", high, Apply("neg", low))

    def admit_the_estimate(self, gaps: list[Node]) -> bool:
        """It often lies on the bound, so a strict inequality counts as a weak one."""
        values = coordinates(self._problem, self._problem.solution.estimate)
        trees = {name: from_sympy(value) for name, value in values.items()}
        at_estimate = (substitute(gap, trees) for gap in gaps)
        return all(names_in(gap) or approximate(gap) >= 0 for gap in at_estimate)
