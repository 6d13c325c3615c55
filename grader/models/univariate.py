"""Everything that follows from a law and its data alone, for built-in and instructors' models."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from flint import arb, ctx
from sympy import Expr, Matrix, S, Symbol, exp

from grader.derive import floats
from grader.derive.forms import ball_of, totals_in
from grader.derive.law import Law, range_latex, with_values, within, within_arrays
from grader.derive.numbers import close_rational, exact, is_defined, to_float
from grader.derive.probes import probe_points
from grader.derive.reference import BITS, Point, Reference
from grader.derive.sample import Sample
from grader.derive.sheet import Sheet, key_of
from grader.derive.solution import Estimate
from grader.derive.tidy import tidy
from grader.errors import ReadError
from grader.formula.arrays import evaluate_array
from grader.formula.evaluate import ball
from grader.formula.printing import name_latex, to_latex
from grader.formula.ranges import Variable
from grader.formula.symbolic import from_sympy, to_sympy
from grader.formula.tree import Node, Number, has_no_closed_form, names_in, walk
from grader.formula.values import Q
from grader.models.base import Floats, Model, Parameter, Statistic, Violation
from grader.models.checked import CheckedProblem
from grader.models.inputs import check_known, number_latex, summarise
from grader.text import Message, Tex, Text, join

# SymPy would multiply out a number raised to more than this.
_LARGEST_POWER = 200


@cache
def symbol(name: str) -> Symbol:
    return Symbol(name, real=True)


@cache
def _parameter(name: str) -> Parameter:
    return Parameter(name, name_latex(name), (), (symbol(name),))


class _Symbols(dict[str, Expr]):
    def __missing__(self, name: str) -> Expr:
        return symbol(name)


def expression(node: Node) -> Expr:
    """A tree in SymPy, over the symbols that parameters and statistics have."""
    return to_sympy(node, _Symbols())


def known_statistic(name: str, value: Q, meaning: Text = "") -> Statistic:
    """A learner may write a known value by its name or as its number."""
    meaning = meaning or Message("models.statistic.known")
    return Statistic(symbol(name), Variable(name), meaning, exact(value), exact(value))


class UnivariateProblem(CheckedProblem):
    """`constants` gives the range of each thing that must be known, by its key under `known`."""

    def __init__(
        self,
        model: Model,
        law: Law,
        known: Mapping[str, Any],
        sample: Sample,
        constants: Mapping[str, Variable] | None = None,
    ) -> None:
        self.model, self.law, self.known, self.sample = model, law, known, sample
        # What is known, by the names that formulas use.
        self.fixed = check_known(law, constants or {}, known)
        self.data = summarise(law, self.fixed, sample)
        self.unknown = tuple(each.name for each in law.ranges if each.name not in self.fixed)
        self.parameters = tuple(map(_parameter, self.unknown))
        self.fixed_trees: dict[str, Node] = {
            name: Number(value) for name, value in self.fixed.items()
        }

    @property
    @abstractmethod
    def values(self) -> Mapping[str, Node]:
        """What formulas may use besides the estimates: the statistics, and what is known."""

    @property
    @abstractmethod
    def sheet(self) -> Sheet:
        """Those values with the estimates."""

    @cached_property
    def _unsolved(self) -> Sheet:
        return Sheet(self.unknown, self.values, self.data)

    @property
    def likelihood_form(self) -> Node:
        """In general, with `Total`s and statistics. A subclass may give a textbook's form."""
        return self.law.likelihood(self.data)

    @property
    @abstractmethod
    def log_likelihood_form(self) -> Node: ...

    @property
    def steady_form(self) -> Node:
        """The log-likelihood in the form that loses least in floats."""
        return self.log_likelihood_form

    @property
    def description(self) -> Text:
        law, fixed = self.law, self.fixed_trees
        over, given = name_latex(law.support.name), ", ".join(map(name_latex, self.unknown))
        if isinstance(law.density, Node):
            density = rf"p({over} \mid {given}) = {to_latex(law.density)}"
            if law.support.low is not None or law.support.high is not None:
                density += rf", \quad {range_latex(law.support)}"
        else:
            rows = (
                rf"P({over.upper()} = {to_latex(Number(value))}) = {to_latex(probability)}"
                for value, probability in law.density.items()
            )
            density = r", \quad ".join(rows)
        ranges = [with_values(each, fixed) for each in law.ranges if each.name in self.unknown]
        unknown = map(range_latex, ranges)
        known = [
            Tex(f"{name_latex(name)} = {number_latex(value)}") for name, value in self.fixed.items()
        ]
        facts = (
            Message("models.known", values=join(known, ", ")) if known else None,
            Message("models.unknown", names=join(map(Tex, unknown), ", ")),
        )
        return join((self.story, Tex(density, display=True), join(facts)), "\n")

    @property
    def story(self) -> Text:
        """The sentence that leads up to the density."""
        return Message("models.story-discrete" if self.discrete else "models.story-continuous")

    @property
    def discrete(self) -> bool:
        return self.law.support.integer or not isinstance(self.law.density, Node)

    @cached_property
    def _ranges(self) -> dict[str, Variable]:
        ranges = (each for each in self.law.ranges if each.name in self.unknown)
        return {each.name: with_values(each, self.fixed_trees) for each in ranges}

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(self._ranges.values())

    def violation(self, name: str, value: Any) -> Violation | None:
        variable = self._ranges[name]
        if within(variable, value, self.fixed):
            return None
        if variable.integer and within(replace(variable, integer=False), value, self.fixed):
            feedback = Message("models.not-whole", name=Tex(name_latex(name)))
        else:
            feedback = Message("models.outside", range=Tex(range_latex(variable)))
        return Violation("outside-parameter-space", feedback)

    @cached_property
    def likelihood(self) -> Expr:
        try:
            node = tidy(self._unsolved.value(self.likelihood_form))
            if not (
                totals_in(node) or has_no_closed_form(node) or any(map(_is_huge_power, walk(node)))
            ):
                return expression(node)
        except ReadError:
            pass
        return exp(self.log_likelihood, evaluate=False)

    @cached_property
    def log_likelihood(self) -> Expr:
        return expression(self._unsolved.expanded(self.log_likelihood_form))

    def rules_out(self, point: Estimate) -> bool:
        near = {name: close_rational(value, BITS) for name, value in point.items()}
        return not self.law.allows({**self.fixed, **near}, self.data)

    def log_likelihood_at(self, point: Estimate) -> Expr:
        if self.rules_out(point):
            return S.NegativeInfinity
        trees = {name: from_sympy(value) for name, value in point.items()}
        try:
            # Tidying first drops 0 log(1 - mu), which would be undefined at mu = 1.
            on_data = tidy(self._unsolved.value(self.log_likelihood_form))
            return key_of(self._unsolved.value(on_data, trees))
        except ReadError:
            return S.NegativeInfinity

    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr | None:
        if self.information is None:
            return None
        information = Matrix(self.information).xreplace(self.coordinates(estimate))
        if not all(map(is_defined, information)):
            return None
        slopes = Matrix([gradient.get(symbol(name), S.Zero) for name in self.unknown])
        try:
            return slopes.dot(information.LUsolve(slopes))
        except ValueError:
            return None

    @cached_property
    def _steady(self) -> Node:
        return tidy(self._unsolved.value(self.steady_form))

    @cached_property
    def _float_form(self) -> tuple[floats.Function, list[tuple[str, float, float]]]:
        """The formula, and the box outside which the data is impossible."""
        box = [
            (each.name, _end(each.low, -math.inf), _end(each.high, math.inf))
            for each in self.variables
        ]
        return floats.at_a_point(self._steady, self.data), box

    def float_log_likelihood(self, point: Mapping[str, float]) -> float:
        function, box = self._float_form
        for name, low, high in box:
            if not low <= point[name] <= high:
                return -math.inf
        try:
            value = function(point)
        except (ArithmeticError, ValueError):
            return -math.inf
        return -math.inf if math.isnan(value) else value

    def _float_point(self, point: Mapping[str, Any]) -> dict[str, Any]:
        return {**{name: to_float(value) for name, value in self.fixed.items()}, **point}

    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        heights = floats.on_a_grid(self._steady, point, self.data)
        full, inside = self._float_point(point), np.isfinite(heights)
        for each in (*self._ranges.values(), *self.variables):
            inside = inside & within_arrays(each, point[each.name], full)
        for extreme in (self.data.minimum, self.data.maximum) if self.data.size else ():
            inside = inside & within_arrays(self.law.support, to_float(extreme), full)
        return np.where(inside, heights, -np.inf)

    def density_grid(self, values: Floats, point: Mapping[str, float]) -> Floats:
        law, full = self.law, self._float_point(point)
        if isinstance(law.density, Node):
            heights = floats.density(law.density, {**full, law.support.name: values})
        else:
            heights = np.zeros(np.shape(values))
            for value, probability in law.density.items():
                heights[values == to_float(value)] = evaluate_array(probability, full)
        inside = within_arrays(law.support, values, full) & ~np.isnan(heights)
        if law.support.integer:
            inside = inside & (values == np.round(values))
        return np.where(inside, heights, 0.0)

    def reference(self) -> Reference:
        law, data = self.law, self.data
        raw = law.log_likelihood(data)

        def log_likelihood(point: Point) -> arb | None:
            full = {**self.fixed, **point}
            if not law.allows(full, data):
                return None
            height = ball_of(raw, {name: arb(value) for name, value in full.items()}, data)
            return height if height.is_finite() else None

        estimate = self.point(self.solution.estimate)
        points = probe_points(self.variables, estimate, data, log_likelihood)
        values = {
            name: ball(value, {}, ctx.prec) if value.exact is None else value.exact
            for name, value in self.sheet.values.items()
        }
        return Reference(log_likelihood, points, estimate, values, data)


def _end(bound: Q | Node | None, default: float) -> float:
    return to_float(bound) if isinstance(bound, Q) else default


def _is_huge_power(node: Node) -> bool:
    if node.operator != "pow":
        return False
    base, exponent = node.operands
    holds_a_number = base.operator in ("mul", "div", "neg", "sqrt") or not names_in(base)
    return holds_a_number and exponent.exact is not None and abs(exponent.exact) > _LARGEST_POWER
