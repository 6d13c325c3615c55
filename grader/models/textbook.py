"""A built-in univariate model with its data: the declared formulas, with the numbers put in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from sympy import Expr

from grader.derive.claims import Chain, Defines, Likelihood, LogLikelihood
from grader.derive.edges import AlsoMaximal, Bound
from grader.derive.forms import free_names, totals_in, tree
from grader.derive.law import with_values
from grader.derive.moves import EDGE, setup
from grader.derive.newton import Iteration
from grader.derive.numbers import close_rational
from grader.derive.reference import BITS
from grader.derive.route import HEIGHT, LARGEST_FOR_HEIGHT, NumberMistake, Slip
from grader.derive.sample import Sample
from grader.derive.sheet import Sheet, hat, key_of
from grader.derive.solution import Estimate, LazyMistake, Mistake, Outcome, Solution, Step
from grader.errors import ReadError
from grader.formula.evaluate import ball
from grader.formula.printing import name_latex
from grader.formula.ranges import Variable
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node, Number, substitute
from grader.formula.values import Value
from grader.models.base import Statistic
from grader.models.measures import read_range
from grader.models.univariate import UnivariateProblem, expression, known_statistic, symbol
from grader.text import Message, Tex, Text, join

if TYPE_CHECKING:
    from grader.models.family import Family

_MOST_VERIFIED = 2000
# The factorials of counts that add up to more are too large to multiply out.
_MOST_MULTIPLIED = 2000


class TextbookProblem(UnivariateProblem):
    model: "Family"

    def __init__(self, model: "Family", known: Mapping[str, Any], sample: Sample) -> None:
        super().__init__(model, model.law, known, sample, model.constant_ranges)
        model.check(self.fixed, self.data)
        self._measures = model.measures_for(self.data)
        self.route = model.route(self.fixed, self.data)

    def _measured(self, known: Mapping[str, Node]) -> dict[str, Node]:
        values = dict(known)
        for measure in self._measures:
            value = measure.compute(self.data, known)
            values[measure.name] = value if isinstance(value, Node) else Number(value)
        return values

    @cached_property
    def values(self) -> Mapping[str, Node]:
        return self._measured(self.fixed_trees)

    @cached_property
    def sheet(self) -> Sheet:
        return self.route.solved(self.unknown, self.values, self.data)

    @property
    def story(self) -> Text:
        return self.model.story

    @cached_property
    def solution(self) -> Solution:
        route, sheet = self.route, self.sheet
        if route.outcome is Outcome.NONE:
            return Solution(Outcome.NONE, {})
        estimate = _estimate(sheet)
        exact = not any(isinstance(line, Iteration) for line in route.estimators)
        solution = Solution(route.outcome, estimate, exact, route.on_boundary)
        if route.outcome is Outcome.UNIQUE:
            return solution
        top = next(line for line in route.lines if isinstance(line, AlsoMaximal))
        ends = [key_of(sheet.value(side)) for side in top.trees]
        if self._ranges[top.name].integer:
            return replace(solution, ties=tuple({**estimate, top.name: end} for end in ends))
        return replace(solution, nearest=partial(_nearest, estimate, top.name, *ends))

    @property
    def degenerate(self) -> bool:
        route = self.route
        return route.outcome is not Outcome.UNIQUE or (route.on_boundary and not route.usual)

    def given(self, fixed: Estimate) -> Estimate | None:
        trees = {**self.fixed_trees, **{name: from_sympy(value) for name, value in fixed.items()}}
        known = {**self.fixed, **{name: close_rational(value) for name, value in fixed.items()}}
        unknown = tuple(name for name in self.unknown if name not in fixed)
        if self.rules_out(fixed):
            return None
        if not unknown:
            return {}
        route = self.model.route(known, self.data)
        if route.outcome is Outcome.NONE:
            return None
        try:
            return _estimate(route.solved(unknown, self._measured(trees), self.data))
        except ReadError:
            return None

    def shortcuts(self, fixed: Estimate) -> Iterator[Estimate]:
        hats = {hat(name): from_sympy(value) for name, value in fixed.items()}
        for line in self.route.estimators:
            formula = line.trees[-1]
            if line.name not in fixed and free_names(formula) & hats.keys():
                yield {line.name: key_of(self.sheet.value(formula, hats))}

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        sheet, lines = self.sheet, self.route.lines
        sides = [side for line in lines for side in line.trees]
        used = {name for side in sides for name in free_names(side)}
        used |= {total.last for side in sides for total in totals_in(side)}
        summary = [
            Defines(measure.name, *filter(None, [measure.definition or measure.equals]))
            for measure in self._measures
            if measure.name in used and measure.name not in sheet.withheld and not measure.late
        ]
        legend = [
            join((Tex(name_latex(measure.name)), measure.meaning), ": ")
            for measure in self._measures
            if measure.name in used and measure.meaning and not measure.late
        ]
        reason = Message("steps.setup-with", statistics=join(legend, "; "))
        moves = (setup(*summary, reason=reason), *self.route.moves)
        return tuple(move.step(sheet) for move in moves)

    def _last_side(self, kind: type[Chain]) -> Node:
        return next(line for line in self.route.lines if isinstance(line, kind)).trees[-1]

    @property
    def likelihood_form(self) -> Node:
        return self._last_side(Likelihood)

    @property
    def log_likelihood_form(self) -> Node:
        return self._last_side(LogLikelihood)

    @property
    def steady_form(self) -> Node:
        return tree(self.model.steady) if self.model.steady else self.log_likelihood_form

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        ranges = dict(self._ranges)
        for line in self.route.lines:
            if isinstance(line, Bound):
                limit, each = self._unsolved.value(line.trees[0]).exact, ranges[line.name]
                ranges[line.name] = (
                    replace(each, low=limit, low_closed=True)
                    if line.side > 0
                    else replace(each, high=limit, high_closed=True)
                )
        return tuple(ranges.values())

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        found = [mistake for slip in self.route.slips if (mistake := self._mistake(slip))]
        return (*self._unweighted(), *found)

    def _mistake(self, slip: Slip) -> Mistake | None:
        sheet, target = self.sheet, slip.target
        if slip.needs in self.fixed or target.removeprefix("score:") in self.fixed:
            return None
        if slip.unless and sheet.value(tree(slip.unless)).exact == 0:
            return None
        if target not in self.unknown:
            if slip.has_totals and self.data.total > _MOST_MULTIPLIED:
                return None
            # Few answers are formulas, and a formula costs far more to build than a number.
            value = partial(self._on_data, slip.form)
            return LazyMistake(slip.code, target, value, slip.step or target, slip.feedback)
        if self.route.outcome is Outcome.NONE and slip.step != EDGE:
            return None
        try:
            if slip.form != HEIGHT:
                number = sheet.value(tree(slip.form))
            elif self.data.size <= LARGEST_FOR_HEIGHT:
                top = {name: sheet.values[hat(name)] for name in self.unknown}
                number = sheet.value(self.likelihood_form, top)
            else:
                return None
        except ReadError:
            return None
        # An irrational number over zero raises nothing.
        if number.exact is None and not ball(number, {}, BITS).is_finite():
            return None
        step = slip.step or f"solve:{target}"
        return NumberMistake(slip.code, target, number, step, slip.feedback)

    def _on_data(self, form: str) -> Expr:
        return expression(self._unsolved.expanded(tree(form)))

    def _unweighted(self) -> Iterator[Mistake]:
        """What a frequency table gives when each of its values is counted once."""
        counts = self.sample.counts
        if counts is None or len(set(counts)) == 1 or self.route.outcome is Outcome.NONE:
            return
        values = tuple(value for value, _ in self.data.table)
        once = self.model.pose(self.known, Sample(values, censored=self.sample.censored))
        for name, value in once.solution.estimate.items():
            if value != self.solution.estimate[name]:
                feedback = Message("mistakes.frequencies-ignored")
                yield Mistake("frequencies-ignored", name, value, "setup", feedback)

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        found = [
            Statistic(
                symbol(measure.name),
                with_values(read_range(measure.range, measure.name), self.fixed_trees),
                measure.meaning,
                key_of(self.values[measure.name]),
                self._with_known(tree(measure.equals)) if measure.equals else None,
            )
            for measure in self._measures
            if measure.meaning
        ]
        meanings = {constant.name: constant.meaning for constant in self.model.constants}
        for name, value in self.fixed.items():
            found.append(known_statistic(name, value, meanings.get(name, "")))
        return tuple(found)

    def _with_known(self, node: Node) -> Expr:
        return expression(substitute(node, self.fixed_trees))

    @cached_property
    def estimators(self) -> Mapping[str, Value]:
        forms: dict[str, Node] = {}
        names = {measure.name for measure in self._measures} | self.fixed.keys()
        for line in self.route.estimators:
            if not isinstance(line, Iteration):
                form = substitute(line.trees[-1], forms)
                if free_names(form) <= names:
                    forms[hat(line.name)] = form
        return {
            name: self._with_known(forms[hat(name)]) for name in self.unknown if hat(name) in forms
        }

    @cached_property
    def information(self) -> tuple[tuple[Expr, ...], ...] | None:
        forms = self.model.information
        places = [self.model.parameter_names.index(name) for name in self.unknown]
        if not forms or not all(forms[place][place] for place in places):
            return None
        return tuple(tuple(self._on_data(forms[i][j]) for j in places) for i in places)

    def verify(self) -> list[Text]:
        """A long sample is checked on a part of it, since the general formulas are the same."""
        if not self.data.more_distinct_than(_MOST_VERIFIED):
            return super().verify()
        values = (value for value, _ in self.data.table[:_MOST_VERIFIED])
        part = Sample(tuple(values), censored=self.sample.censored[:_MOST_VERIFIED])
        return self.model.pose(self.known, part).verify()


def _estimate(sheet: Sheet) -> Estimate:
    return {name: key_of(sheet.values[hat(name)]) for name in sheet.parameters}


def _nearest(
    estimate: Estimate, flat: str, low: Expr, high: Expr, name: str, guess: Value
) -> Value:
    if name != flat:
        return estimate[name]
    near = close_rational(guess)
    return low if near < close_rational(low) else high if near > close_rational(high) else guess
