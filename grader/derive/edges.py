"""Lines about the edge of the parameter space: where the data is possible, and limits there."""

from collections.abc import Mapping
from itertools import pairwise

from flint import arb

from grader.derive.claims import Line, coordinate_at, value_at
from grader.derive.forms import Form, latex
from grader.derive.reference import Reference, agree
from grader.derive.sheet import Sheet, hat
from grader.formula.printing import name_latex
from grader.formula.tree import Name
from grader.formula.values import Q

_APPROACH = tuple(Q(1, 2**bits) for bits in (30, 50, 70))
_HAIR = Q(1, 2**100)


class Bound(Line):
    """The likelihood is zero unless the parameter is at least this (`side` 1) or at most (-1)."""

    def __init__(self, name: str, side: int, limit: Form) -> None:
        super().__init__(limit)
        self.name, self.side = name, side

    def latex(self, sheet: Sheet) -> str:
        beyond = f"{name_latex(self.name)} {'<' if self.side > 0 else '>'} {latex(self.trees[0])}"
        return rf"{beyond} \quad \Rightarrow \quad L{self.arguments(sheet)} = 0"

    def reveals(self, sheet: Sheet) -> set[str]:
        """The estimate may lie on the bound, which then shows it unless it stays a symbol."""
        shown, estimate = sheet.shown(self.trees[0]), sheet.values.get(hat(self.name))
        return {self.name} if shown and shown == estimate else set()

    def holds(self, reference: Reference) -> bool:
        point = reference.points[0]
        limit = coordinate_at(self.sides[0], reference, point)
        if limit is None:
            return False
        hair = _HAIR * (abs(limit) or 1) * self.side
        if self._is_integer(reference):
            hair = Q(self.side)
        inside, outside = ({**point, self.name: limit + shift} for shift in (hair, -hair))
        return reference.possible(inside) is not None and reference.possible(outside) is None

    def _is_integer(self, reference: Reference) -> bool:
        point = reference.points[0]
        return reference.possible({**point, self.name: point[self.name] + _HAIR}) is None


class Unbounded(Line):
    """The log-likelihood grows without limit as a parameter nears `end`, or infinity if None."""

    def __init__(self, name: str, end: Form | None, at: Mapping[str, Form] | None = None) -> None:
        super().__init__(*(() if end is None else (end,)), at=at)
        self.name = name

    def latex(self, sheet: Sheet) -> str:
        end = latex(self.trees[0]) if self.sides else r"\infty"
        growth = rf"\ell{self.arguments(sheet)} \to \infty"
        return rf"{name_latex(self.name)} \to {end} \quad \Rightarrow \quad {growth}"

    def holds(self, reference: Reference) -> bool:
        along, point = self.along(reference), reference.points[0]
        if self.sides:
            end = coordinate_at(self.sides[0], reference, point)
            if end is None:
                return False
            path = [end + gap * (point[self.name] - end) for gap in _APPROACH]
        else:
            path = [(abs(point[self.name]) + 1) / gap for gap in _APPROACH]
        heights = [along.log_likelihood({**point, self.name: value}) for value in path]
        # Towards a finite limit the gains would die away.
        first, second = (after - before for before, after in pairwise(heights))
        return bool(first > 0 and second > first / 2)


class Highest(Line):
    """No value of the parameters has a higher likelihood than the estimate."""

    def latex(self, sheet: Sheet) -> str:
        sides = self.sides or [Name(hat(name)) for name in sheet.parameters]
        top = dict(zip(sheet.parameters, sides, strict=True))
        return rf"L{self.arguments(sheet)} \le L{self.arguments(sheet, top)}"

    def on(self, sheet: Sheet) -> Line:
        return self.with_sides(*(sheet.abridged(Name(hat(name))) for name in sheet.parameters))

    def reveals(self, sheet: Sheet) -> set[str]:
        return set(sheet.parameters)

    def holds(self, reference: Reference) -> bool:
        estimate = reference.estimate
        shown = (value_at(side, reference, {}) for side in self.sides)
        return reference.is_maximum(estimate) and all(
            map(agree, shown, map(arb, estimate.values()))
        )


class AlsoMaximal(Line):
    """The likelihood is as high at each of these values of one parameter as at the estimate."""

    def __init__(self, name: str, *sides: Form) -> None:
        super().__init__(*sides)
        self.name = name

    def latex(self, sheet: Sheet) -> str:
        return " = ".join(f"L{self.arguments(sheet, {self.name: side})}" for side in self.sides)

    def on(self, sheet: Sheet) -> Line:
        return self.with_sides(*(sheet.abridged(side, reveal=True) for side in self.trees))

    def reveals(self, sheet: Sheet) -> set[str]:
        return {self.name}

    def holds(self, reference: Reference) -> bool:
        estimate = reference.estimate

        def height(side: Form) -> arb:
            value = coordinate_at(side, reference, estimate)
            if value is None:
                return arb.nan()
            return reference.log_likelihood({**estimate, self.name: value})

        return all(agree(height(side), reference.log_likelihood(estimate)) for side in self.sides)
