"""A whole flat of maximisers, and which of them an answer was meant to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sympy import Add, Expr

from grader.derive.matrix.linear import (
    Matrix,
    Vector,
    column,
    exact_rows,
    independent_columns,
    matrix,
    submatrix,
)
from grader.derive.matrix.simplex import certificate
from grader.derive.numbers import close_rational, exact
from grader.derive.solution import Estimate, Outcome, Solution
from grader.formula.match import Match
from grader.formula.numerals import decimal_value
from grader.formula.rounding import CHECKED_DIGITS, Figures, Rule
from grader.formula.values import Q, Value, flatten

Interval: TypeAlias = tuple[Q, Q]

_BITS = 256
_TINY = Q(1, 2 ** (_BITS // 2))
_MOST_DIGITS = 3 * CHECKED_DIGITS


@dataclass(frozen=True, kw_only=True)
class FlatSolution(Solution):
    """Adding any combination of `directions` to the vector `parameter` gives a maximiser too."""

    parameter: str
    directions: tuple[Vector, ...]

    @classmethod
    def of(
        cls, estimate: Estimate, parameter: str, directions: Sequence[Vector], exact: bool
    ) -> "FlatSolution":
        def nearest(name: str, guess: Value) -> Value:
            if name != parameter:
                return estimate[name]
            base, across = flatten(estimate[name]), matrix(directions)
            projection = across.transpose() * (across * across.transpose()).solve(across)
            return _moved(
                base, projection, [a - b for a, b in zip(flatten(guess), base, strict=True)]
            )

        return cls(
            Outcome.NOT_UNIQUE,
            estimate,
            exact,
            nearest=nearest,
            parameter=parameter,
            directions=tuple(directions),
        )

    def meant_by(
        self, name: str, guess: Value, figures: Sequence[Figures | None], rule: Rule
    ) -> list[Value]:
        rounded = self._rounded_to(guess, figures, rule) if name == self.parameter else ()
        return [*super().meant_by(name, guess, figures, rule), *rounded]

    def _rounded_to(
        self, guess: Value, figures: Sequence[Figures | None], rule: Rule
    ) -> Iterator[tuple[Expr, ...]]:
        """A maximiser that the rule would accept the guess for, and one that it nearly would.

        The nearest maximiser is not enough: it moves an exact 0 for a dropped regressor as soon as
        another entry is rounded.
        """
        base, typed = flatten(self.estimate[self.parameter]), flatten(guess)
        slopes, across = matrix(self.directions).transpose(), range(len(self.directions))
        moving = [j for j, row in enumerate(slopes.tolist()) if any(row)]
        for allowed in ({Match.SAME}, {Match.SAME, Match.ROUNDING}):
            leeway = {j: _leeway(typed[j], figures[j], rule, allowed) for j in moving}
            boxes = [leeway[j] or _just(typed[j]) for j in moving]
            point = _inside([base[j] for j in moving], submatrix(slopes, moving, across), boxes)
            if point is None:
                continue
            # Entries that claim to be exact fix the point first, so that they are met exactly.
            targets = {j: typed[j] for j in moving if not leeway[j]}
            targets |= {
                j: exact(entry) for j, entry in zip(moving, point, strict=True) if leeway[j]
            }
            places = list(targets)
            chosen = independent_columns(submatrix(slopes, places, across).transpose())
            free = [places[k] for k in chosen]
            weights = slopes * submatrix(slopes, free, across).inv()
            yield _moved(base, weights, [targets[j] - base[j] for j in free])


def _moved(base: Sequence[Expr], weights: Matrix, gaps: Sequence[Expr]) -> tuple[Expr, ...]:
    return tuple(
        Add(entry, *(weight * gap for weight, gap in zip(row, gaps, strict=True)))
        for entry, row in zip(base, exact_rows(weights), strict=True)
    )


def _just(typed: Expr) -> Interval:
    value = close_rational(typed, _BITS)
    slack = _TINY * (abs(value) + _TINY)
    return value - slack, value + slack


def _leeway(
    typed: Expr, figures: Figures | None, rule: Rule, allowed: set[Match]
) -> Interval | None:
    """The keys for which the rule allows an entry. None if the entry must equal the key."""
    if rule.tolerance:
        value = close_rational(typed, _BITS)
        return value - rule.tolerance, value + rule.tolerance
    if figures is None or typed == 0:
        return None
    sign = -1 if figures.is_negative else 1
    for count in range(1, _MOST_DIGITS):
        unit = Q(10) ** (figures.place + figures.length - count)
        size = decimal_value(figures.digits[:count].ljust(count, "0"), "")
        low, high = sign * (size - Q(1, 2)) * unit, sign * (size + 1 - Q(1, 10**9)) * unit
        if {rule.judge(figures, low), rule.judge(figures, high)} <= allowed:
            return min(low, high), max(low, high)
    return None


def _inside(base: Sequence[Expr], slopes: Matrix, boxes: Sequence[Interval]) -> Vector | None:
    """A point of the flat with each entry in its interval."""
    start, rows = [close_rational(entry, _BITS) for entry in base], []
    for entry, slope, (low, high) in zip(start, slopes.tolist(), boxes, strict=True):
        rows += [(*slope, entry - high), (*(-each for each in slope), low - entry)]
    found = certificate(matrix(rows), [Q(0)] * slopes.ncols() + [Q(1)])
    if found is None:
        return None
    return tuple((column(start) + slopes * column(found[:-1]) / found[-1]).entries())
