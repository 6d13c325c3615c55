"""A problem's log-likelihood in floats, with a stretch of each coordinate worth looking at."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from grader.formula.arrays import evaluate_array
from grader.formula.printing import name_latex
from grader.formula.symbolic import from_sympy
from grader.formula.values import Q
from grader.models.base import Floats, Problem
from grader.questions.target import coordinates, symbols
from grader.text import Tex
from tui.plots.chart import Axis

Point: TypeAlias = dict[str, float]

# A window reaches to where the likelihood is e^-4 of its height.
_DROP = 4.0
_DISTANCES = np.logspace(-12, 15, 541)
# A long tail may take only so many times the room of the other side.
_MOST_LOPSIDED = 6
_MOST_COORDINATES = 12


class Landscape:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.names = [name for name in symbols(problem) if name not in problem.tied]
        self._ties = {name: from_sympy(tie) for name, tie in problem.tied.items()}
        self._variables = {variable.name: variable for variable in problem.variables}

    def complete(self, point: Mapping[str, ArrayLike]) -> dict[str, Floats]:
        """The point with the coordinates that the others fix."""
        free = {name: np.asarray(point[name], dtype=np.float64) for name in self.names}
        return free | {name: evaluate_array(tie, free) for name, tie in self._ties.items()}

    def height(self, point: Mapping[str, ArrayLike]) -> Floats:
        full = self.complete(point)
        arrays = dict(zip(full, np.broadcast_arrays(*full.values()), strict=True))
        with np.errstate(all="ignore"):
            heights = self.problem.log_likelihood_grid(arrays)
        return np.where(np.isfinite(heights), heights, -np.inf)

    @cached_property
    def top(self) -> Point | None:
        estimate = self.problem.solution.estimate
        if not estimate:
            return None
        values = coordinates(self.problem, estimate)
        return {name: float(evaluate_array(from_sympy(values[name]), {})) for name in self.names}

    @cached_property
    def centre(self) -> Point | None:
        """The maximum or, if there is none, a plain point where the data is possible."""
        if len(self.names) > _MOST_COORDINATES:
            return None
        if self.top is not None:
            finite = np.isfinite(self.height(self.top)) and all(
                map(math.isfinite, self.top.values())
            )
            return self.top if finite else None
        first = self.problem.sample.values[:1]
        plain = [1.0, 0.5, 0.0, *(float(value) for value in first if not isinstance(value, tuple))]
        trials = product(plain, repeat=len(self.names)) if len(self.names) <= 2 else ()
        points = [dict(zip(self.names, trial, strict=True)) for trial in trials]
        best = max(points, key=lambda point: float(self.height(point)), default=None)
        return best if best and np.isfinite(self.height(best)) else None

    @cached_property
    def axes(self) -> dict[str, Axis]:
        return {name: self._axis(name) for name in self.names}

    @cached_property
    def start(self) -> Point:
        """A round point where the data is possible, away from the maximum."""
        assert self.centre is not None
        point = dict(self.centre)
        for name, axis in self.axes.items():
            step = axis.step(10)
            ticks = np.array([value for value, _ in axis.ticks(10)])
            possible = ticks[np.isfinite(self.height({**point, name: ticks}))]
            inner = possible[(possible > axis.low) & (possible < axis.high)]
            away = inner[abs(inner - point[name]) > step / 2]
            wanted = (axis.high - axis.low) / 4
            if len(away):
                point[name] = float(away[np.argmin(abs(abs(away - point[name]) - wanted))])
        return point

    def _axis(self, name: str) -> Axis:
        assert self.centre is not None
        centre, variable = self.centre[name], self._variables[name]
        least = 2.0 if variable.integer else max(abs(centre), 1e-200) * 1e-9
        below, above = (self._reach(name, side) for side in (-1, 1))
        near = min(filter(None, (below, above)), default=0.0) or abs(centre) or 1.0
        widest = max(near, abs(centre)) * _MOST_LOPSIDED
        below, above = min(below, widest), min(above, widest)
        # A cliff needs some ground at its foot.
        margin = max((below + above) / 5 or near, least)
        wide = Axis(
            centre - max(below, margin), centre + max(above, margin), whole=variable.integer
        )
        # Round ends keep the maximum away from any telling place.
        step = wide.step(5)
        low, high = math.floor(wide.low / step) * step, math.ceil(wide.high / step) * step
        if self._is_edge(variable.low, name, -1):
            low = max(low, float(variable.low))
        if self._is_edge(variable.high, name, 1):
            high = min(high, float(variable.high))
        return Axis(low, high, Tex(name_latex(name)), variable.integer)

    def _reach(self, name: str, side: int) -> float:
        """How far the likelihood stays high on one side."""
        assert self.centre is not None
        distances = _DISTANCES
        if self._variables[name].integer:
            distances = np.unique(np.ceil(distances))
        heights = self.height({**self.centre, name: self.centre[name] + side * distances})
        high = np.flatnonzero(heights >= self.height(self.centre) - _DROP)
        reach = float(distances[high[-1]]) if len(high) else 0.0
        return reach if reach > abs(self.centre[name]) * 1e-13 else 0.0

    def _is_edge(self, bound: object, name: str, side: int) -> TypeGuard[Q]:
        """Whether the parameter space ends there, and not just the room that the data leaves."""
        if not isinstance(bound, Q):
            return False
        scalars = {each.name for each in self.problem.parameters if not each.shape}
        return name not in scalars or bool(self.problem.violation(name, bound + Q(side, 10**9)))
