"""What the models with vector or matrix parameters share."""

import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from flint import arb
from numpy.typing import ArrayLike
from sympy import Expr, Symbol, exp

from grader.derive.matrix.claims import MatrixReference, check_precision
from grader.derive.matrix.derivation import Derivation
from grader.derive.matrix.display import in_full
from grader.derive.matrix.linear import Matrix, rows_of
from grader.derive.matrix.reader import read_term
from grader.derive.matrix.scope import Notation, Scope, quantity
from grader.derive.numbers import enclosure, exact, to_float
from grader.derive.reference import Point
from grader.derive.solution import Step
from grader.derive.stream import Stream
from grader.formula.printing import name_latex
from grader.formula.ranges import Variable
from grader.formula.values import Q, map_entries, reshape
from grader.models.base import Floats, Parameter, Statistic
from grader.models.checked import CheckedProblem
from grader.text import Message, Tex, Text, paragraphs

# Each check sums over the data, so a long sample is probed at one generic point only.
_PROBES, _MOST_ROWS_PROBED_AGAIN = 2, 200


@cache
def vector_parameter(name: str, size: int, origin: int = 1) -> Parameter:
    symbols = (Symbol(f"{name}{place + origin}", real=True) for place in range(size))
    return Parameter(name, name_latex(name), (size,), tuple(symbols))


def floats(value: Any) -> Floats:
    return np.array(map_entries(to_float, rows_of(value) if isinstance(value, Matrix) else value))


def statistic(name: str, meaning: Text, value: Q, low: int | None = None) -> Statistic:
    variable = Variable(name, None if low is None else Q(low))
    return Statistic(Symbol(name, real=True), variable, meaning, exact(value))


def average(name: str, meaning: Text, total: Statistic, size: Statistic) -> Statistic:
    """It may be an estimate, so a long sample is summarised by the total instead."""
    symbol, value = Symbol(name, real=True), total.value / size.value
    return Statistic(symbol, Variable(name), meaning, value, total.symbol / size.symbol)


def count_statistic(name: str, meaning: Text, value: int, equals: Expr | None = None) -> Statistic:
    variable = Variable(name, Q(0), integer=True)
    return Statistic(Symbol(name, real=True), variable, meaning, exact(value), equals)


def size_statistic(size: int, equals: Expr | None = None) -> Statistic:
    return count_statistic("N", Message("rows.size"), size, equals)


class VectorProblem(CheckedProblem):
    @property
    @abstractmethod
    def derivation(self) -> Derivation: ...

    @abstractmethod
    def notation(self) -> Notation:
        """The raw data, the density and the constants that the derivation names."""

    @abstractmethod
    def probe(self, stream: Stream) -> Mapping[str, Any]:
        """Some value of each parameter, inside its space and at the data's scale."""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.derivation.steps())

    def with_known(self, model: Text) -> Text:
        """The model's description, and then what is known."""
        values = (Tex(in_full(name_latex(name), value)) for name, value in self.known.items())
        return paragraphs(model, *(Message("rows.known", value=value) for value in values))

    @cached_property
    def likelihood(self) -> Expr:
        return exp(self.log_likelihood, evaluate=False)

    @property
    def discrete(self) -> bool:
        return False

    def density_grid(self, values: Floats, point: Mapping[str, float]) -> Floats | None:
        return None

    def float_log_likelihood(self, point: Mapping[str, float]) -> float:
        arrays = {name: np.asarray(value, dtype=float) for name, value in point.items()}
        return float(self.log_likelihood_grid(arrays))

    def log_ratio(self, name: str, value: Any) -> float:
        """No data is impossible here, so only overflow could make the fall infinite."""
        return min(super().log_ratio(name, value), sys.float_info.max)

    def gathered(self, parameter: Parameter, point: Mapping[str, Any]) -> Floats:
        """A parameter's values over a grid, with its own axes last. It may be a known one."""
        if parameter.name in self.known:
            return floats(self.known[parameter.name])
        entries: list[ArrayLike] = [point[symbol.name] for symbol in parameter.symbols]
        stacked: Floats = np.stack(np.broadcast_arrays(*entries), axis=-1).astype(float)
        return stacked.reshape((*stacked.shape[:-1], *parameter.shape))

    def admitted(self, point: Mapping[str, Any]) -> Mapping[str, Any] | None:
        """The point of the parameter space that these values stand for, if any."""
        return None if any(self.violation(name, point[name]) for name in point) else point

    def reference(self) -> MatrixReference:
        stream = Stream("probes")
        count = _PROBES if len(self.sample.values) <= _MOST_ROWS_PROBED_AGAIN else 1
        probes = [self.probe(stream) for _ in range(count)]
        with check_precision():
            definitions = self.derivation.definitions.items()
            terms = {name: read_term(self.derivation.fill(latex)) for name, latex in definitions}
            raw = self.notation()
            known = {name_latex(name): self.known[name] for name in self.known}
            constants = {
                name: quantity(value) for name, value in {**known, **raw.constants}.items()
            }
            notation = replace(raw, constants=constants, definitions=terms)
            estimate = as_balls(self.solution.estimate)
            hats = {name_latex(f"{name}_hat"): value for name, value in estimate.items()}

            def scope(point: Mapping[str, Any], **free: Q) -> Scope:
                values = {each.latex: point[each.name] for each in self.parameters}
                return Scope(notation, {**hats, **values, **as_balls(free)})

            def log_likelihood(point: Point) -> arb | None:
                inside = self.admitted(dict(self._by_parameter(point)))
                if inside is None:
                    return None
                height: arb = scope(as_balls(inside)).value(r"\ell", {})
                return height if height.is_finite() else None

            reference = MatrixReference(
                log_likelihood, list(map(self.point, probes)), self.point(self.solution.estimate)
            )
            free = {"t": stream.uniform(), r"\lambda": stream.uniform()}
            reference.anywhere = [scope(as_balls(probe), **free) for probe in probes]
            reference.at_estimate = [scope(estimate)] if estimate else []
        return reference

    def _by_parameter(self, point: Point) -> Iterator[tuple[str, Any]]:
        for each in self.parameters:
            yield each.name, reshape([point[symbol.name] for symbol in each.symbols], each.shape)


def as_balls(values: Mapping[str, Any]) -> dict[str, Any]:
    """Exact values as the balls that the checks work in."""
    return {name: quantity(map_entries(enclosure, value)) for name, value in values.items()}
