"""An instructor's model with its data."""

import math
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from sympy import Expr, Pow

from grader.derive.law import within_arrays
from grader.derive.numbers import is_defined
from grader.derive.reference import Point
from grader.derive.sample import Sample
from grader.derive.search import climb
from grader.derive.search.effort import Unproved
from grader.derive.search.maximum import maximise
from grader.derive.search.numbers import near, order
from grader.derive.search.region import End
from grader.derive.sheet import Sheet, hat, key_of
from grader.derive.solution import Estimate, Mistake, Outcome, Solution, Step
from grader.errors import AuthorError
from grader.formula.ranges import Variable
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node
from grader.formula.values import Q, Value
from grader.models.base import Model, Statistic
from grader.models.custom import moments
from grader.models.custom.evidence import Evidence
from grader.models.custom.guard import guarded
from grader.models.custom.slips import mistakes_of
from grader.models.custom.soundness import check_sign
from grader.models.custom.space import as_variables
from grader.models.custom.statistics import statistics_of
from grader.models.custom.steps import moves_of
from grader.models.custom.sums import Sums
from grader.models.custom.working import Working, work_out
from grader.models.univariate import UnivariateProblem, expression
from grader.text import Text

_MODEL = ("model",)
_HAIR = Q(1, 2**200)


def _plain(expr: Expr) -> Expr:
    """In the symbols that questions use, which assume no signs."""
    if expr.is_Pow and expr.exp.is_Rational:
        return Pow(_plain(expr.base), expr.exp, evaluate=False)
    return expression(from_sympy(expr))


def _estimate(point: climb.Point) -> dict[str, Expr]:
    return {symbol.name: key_of(from_sympy(value)) for symbol, value in point.items()}


class OwnProblem(UnivariateProblem):
    def __init__(self, model: Model, sums: Sums, known: Mapping[str, Any], sample: Sample) -> None:
        super().__init__(model, sums.distribution.law, known, sample)
        self._sums, self._evidence = sums, Evidence(sums, self.data)

    @cached_property
    def _working(self) -> Working:
        with guarded(_MODEL):
            return work_out(self._evidence)

    @cached_property
    def values(self) -> Mapping[str, Node]:
        statistics = {each.name: value for each, value in self._evidence.values.items()}
        return {**self.fixed_trees, **statistics}

    @cached_property
    def sheet(self) -> Sheet:
        estimates = {hat(name): from_sympy(value) for name, value in self.solution.estimate.items()}
        withheld = {each.name for each in self._working.estimators.values() if each.is_Symbol}
        return Sheet(self.unknown, {**self.values, **estimates}, self.data, withheld)

    @property
    def log_likelihood_form(self) -> Node:
        return self._sums.form(self._sums.log_likelihood)

    @cached_property
    def solution(self) -> Solution:
        working = self._working
        estimates = [
            {name: found[name] for name in self.unknown}
            for found in map(_estimate, working.maximum.points)
        ]
        if not estimates:
            return Solution(Outcome.NONE, {}, authored=working.authored)
        estimate = estimates[0]
        flats = {symbol.name: ends for symbol, ends in working.maximum.flats.items()}
        return Solution(
            Outcome.NOT_UNIQUE if flats or estimates[1:] else Outcome.UNIQUE,
            estimate,
            exact=all(map(working.has_closed_form, working.top)),
            on_boundary=working.on_boundary,
            ties=tuple(estimates) if estimates[1:] else (),
            nearest=partial(_nearest, estimates, flats) if flats else None,
            authored=working.authored,
        )

    @property
    def degenerate(self) -> bool:
        """An edge or a flat top that the support makes is where this model's maximum always is."""
        working, distribution = self._working, self._sums.distribution
        if not working.top or working.maximum.points[1:]:
            return True
        if working.maximum.flats and not distribution.moving_support:
            return True
        return not distribution.region.contains(working.top, inside=True)

    def given(self, fixed: Estimate) -> Estimate | None:
        evidence = self._evidence
        values = {self._sums.distribution.symbols[name]: value for name, value in fixed.items()}
        region = evidence.region.given(values)
        with guarded(_MODEL):
            try:
                function = evidence.function.xreplace(values)
                if region.is_empty or not is_defined(function):
                    return None
                points = maximise(function, region).points if region.symbols else ({},)
            except Unproved:
                return None
        return _estimate(points[0]) if points else None

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        sheet = self.sheet
        with guarded(_MODEL):
            return tuple(move.step(sheet) for move in moves_of(self._working, sheet, self._height))

    def _height(self, point: climb.Point) -> Node:
        """The log-likelihood with every constant, as a tree."""
        values = {symbol.name: from_sympy(value) for symbol, value in point.items()}
        return from_sympy(self.log_likelihood_at({n: key_of(v) for n, v in values.items()}))

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        working = self._working
        with guarded(_MODEL):
            return tuple(mistakes_of(working, self.sheet))

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        with guarded(_MODEL):
            return as_variables(self._evidence.region)

    def float_log_likelihood(self, point: Mapping[str, float]) -> float:
        bound = (
            each
            for each in self.variables
            if isinstance(each.low, Node) or isinstance(each.high, Node)
        )
        if all(within_arrays(each, point[each.name], point) for each in bound):
            return super().float_log_likelihood(point)
        return -math.inf

    def point(self, estimate: Estimate) -> Point:
        """Rounding an irrational estimate on an edge must not take it over that edge."""
        rounded = super().point(estimate)
        if not self.solution.on_boundary:
            return rounded
        inner = next(climb.inner_points(self._evidence.region, (Q(1, 2),)))
        inside = {symbol.name: near(value) for symbol, value in inner.items()}
        exact = {
            each.name for each, entry in self.coordinates(estimate).items() if entry.is_Rational
        }
        return {
            name: value if name in exact else value + _HAIR * (inside[name] - value)
            for name, value in rounded.items()
        }

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        return tuple(statistics_of(self._evidence))

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        with guarded(_MODEL):
            return {s.name: _plain(formula) for s, formula in self._working.estimators.items()}

    @cached_property
    def information(self) -> tuple[tuple[Expr, ...], ...] | None:
        with guarded(_MODEL):
            rows = moments.unit_information(self._sums)
        return rows and tuple(tuple(_plain(self.data.size * e) for e in row) for row in rows)

    def verify(self) -> list[Text]:
        """The estimate may lie far from the points at which the density was first looked at."""
        faults = super().verify()
        try:
            top = {symbol.name: near(value) for symbol, value in self._working.top.items()}
            if top and not self.solution.on_boundary:
                check_sign(self._sums.distribution, top)
        except AuthorError as error:
            faults.append(error.message)
        return faults


def _nearest(
    estimates: list[dict[str, Expr]], flats: Mapping[str, tuple[End, End]], name: str, guess: Value
) -> Value:
    if name not in flats:
        return min((each[name] for each in estimates), key=lambda v: abs(near(v) - near(guess)))
    for end, outward in zip(flats[name], (-1, 1), strict=True):
        if order(guess, end.value) * outward >= 0:
            return _plain(end.value) if end.closed else estimates[0][name]
    return guess
