"""What follows from a problem's solution, steps and density, whatever its parameters' shapes."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from flint import ctx
from sympy import Expr, S, Symbol, sqrt

from grader.derive.numbers import close_rational, is_defined, to_float
from grader.derive.reference import BITS, Point, Reference
from grader.derive.solution import Estimate, Outcome
from grader.formula.values import flatten
from grader.models.base import Problem
from grader.text import Message, Text


class CheckedProblem(Problem):
    @abstractmethod
    def reference(self) -> Reference:
        """The density on the raw data. It is called at the precision of the checks."""

    @abstractmethod
    def float_log_likelihood(self, point: Mapping[str, float]) -> float:
        """By coordinate name, and quick. `-inf` where the data is impossible."""

    @abstractmethod
    def variance(self, gradient: Mapping[Symbol, Expr], estimate: Estimate) -> Expr | None:
        """The large-sample variance of the coordinates' sum with these weights."""

    def coordinates(self, estimate: Estimate) -> dict[Symbol, Expr]:
        return {
            symbol: entry
            for parameter in self.parameters
            if parameter.name in estimate
            for symbol, entry in zip(
                parameter.symbols, flatten(estimate[parameter.name]), strict=True
            )
        }

    def point(self, estimate: Estimate) -> Point:
        """An estimate as the checks take it: rational, and exact if it can be."""
        entries = self.coordinates(estimate).items()
        bits = max(BITS, ctx.prec)
        return {symbol.name: close_rational(entry, bits) for symbol, entry in entries}

    @property
    def degenerate(self) -> bool:
        return self.solution.outcome is not Outcome.UNIQUE or self.solution.on_boundary

    def verify(self) -> list[Text]:
        # Data of extreme size can use up the usual precision, so a failure is tried with more.
        return self._faults(BITS) and self._faults(4 * BITS)

    def _faults(self, bits: int) -> list[Text]:
        steps, solution = self.steps, self.solution
        with ctx.workprec(bits):
            reference = self.reference()
            faults: list[Text] = [
                Message("models.step-fails", step=step.id, title=step.title)
                for step in steps
                if not all(claim.holds(reference) for claim in step.claims)
            ]
            maximisers = (solution.estimate, *solution.ties) if solution.estimate else ()
            if not all(reference.is_maximum(self.point(estimate)) for estimate in maximisers):
                faults.append(Message("models.not-the-maximum"))
        return faults

    def standard_error(self, function: Expr, estimate: Estimate) -> Expr | None:
        values = self.coordinates(estimate)
        gradient = {
            symbol: function.diff(symbol).xreplace(values)
            for symbol in values
            if symbol in function.free_symbols
        }
        if not all(map(is_defined, gradient.values())):
            return None
        variance = self.variance(gradient, estimate)
        # Where the gradient vanishes, the delta method says nothing.
        return sqrt(variance) if variance is not None and close_rational(variance) > 0 else None

    def log_likelihood_at(self, point: Estimate) -> Expr:
        value = self.log_likelihood.xreplace(self.coordinates(point))
        # SymPy's log(0) is the complex infinity.
        return S.NegativeInfinity if value.has(S.ComplexInfinity, S.NaN) else value

    @cached_property
    def _summit(self) -> tuple[dict[str, float], float, dict[str, list[str]]]:
        entries = self.coordinates(self.solution.estimate).items()
        point = {symbol.name: to_float(entry) for symbol, entry in entries}
        names = {each.name: [symbol.name for symbol in each.symbols] for each in self.parameters}
        return point, self.float_log_likelihood(point) if point else math.nan, names

    def log_ratio(self, name: str, value: Any) -> float:
        point, top, names = self._summit
        if not point:
            return math.nan
        moved = dict(point)
        try:
            moved.update(zip(names[name], map(float, flatten(value)), strict=True))
        except OverflowError:
            return math.inf
        return max(top - self.float_log_likelihood(moved), 0.0)
