"""Lines about the edge of the parameter space: where the data is possible, and limits there."""

from collections.abc import Mapping
from itertools import pairwise

from flint import arb

from grader.derive.claims import Line, value_at
from grader.derive.forms import Form, latex
from grader.derive.reference import Reference, agree
from grader.derive.sheet import Sheet
from grader.formula.evaluate import midpoint
from grader.formula.printing import name_latex
from grader.formula.values import Q

_APPROACH = tuple(Q(1, 2**bits) for bits in (30, 50, 70))
_HAIR = Q(1, 2**100)


class Bound(Line):
    """The likelihood is zero unless the parameter is at least this (`side` 1) or at most (-1)."""

    def __init__(self, name: str, side: int, limit: Form) -> None:
        super().__init__(limit)
        self.name, self.side = name, side

    def latex(self, sheet: Sheet) -> str:
        relation = r"\ge" if self.side > 0 else r"\le"
        return f"{name_latex(self.name)} {relation} {latex(self.trees[0])}"

    def holds(self, reference: Reference) -> bool:
        point = reference.points[0]
        limit = midpoint(value_at(self.sides[0], reference, point))
        hair = _HAIR * (abs(limit) or 1) * self.side
        if self.integer(reference):
            hair = Q(self.side)
        inside, outside = ({**point, self.name: limit + shift} for shift in (hair, -hair))
        return reference.possible(inside) is not None and reference.possible(outside) is None

    def integer(self, reference: Reference) -> bool:
        point = reference.points[0]
        return reference.possible({**point, self.name: point[self.name] + _HAIR}) is None


class Unbounded(Line):
    """The log-likelihood grows without limit as a parameter nears `end`, or infinity if None.

    `side` is 1 when it comes from above, and -1 from below.
    """

    def __init__(
        self, name: str, end: Form | None, side: int = 1, at: Mapping[str, Form] | None = None
    ) -> None:
        super().__init__(*(() if end is None else (end,)), at=at)
        self.name, self.side = name, side

    def latex(self, sheet: Sheet) -> str:
        end = latex(self.trees[0]) if self.sides else r"\infty"
        growth = rf"\ell{self.arguments(sheet)} \to \infty"
        return rf"{name_latex(self.name)} \to {end} \quad \Rightarrow \quad {growth}"

    def holds(self, reference: Reference) -> bool:
        along, point = self.along(reference), reference.points[0]
        if self.sides:
            end = midpoint(value_at(self.sides[0], reference, point))
            path = [end + gap * (point[self.name] - end) for gap in _APPROACH]
        else:
            path = [(abs(point[self.name]) + 1) / gap for gap in _APPROACH]
        heights = [along.log_likelihood({**point, self.name: value}) for value in path]
        # Towards a finite limit the gains would die away.
        first, second = (after - before for before, after in pairwise(heights))
        return bool(first > 0 and second > first / 2)


class AlsoMaximal(Line):
    """The likelihood is as high at each of these values of one parameter as at the estimate."""

    def __init__(self, name: str, *sides: Form) -> None:
        super().__init__(*sides)
        self.name = name

    def _at(self, sheet: Sheet, value: str) -> str:
        others = (value if name == self.name else name_latex(name) for name in sheet.parameters)
        return (
            rf"L\left({', '.join(others)}\right)"
            if r"\frac" in value
            else (f"L({', '.join(others)})")
        )

    def latex(self, sheet: Sheet) -> str:
        return " = ".join(self._at(sheet, latex(side)) for side in self.trees)

    def on(self, sheet: Sheet) -> Line:
        return self.with_sides(*(sheet.abridged(side, reveal=True) for side in self.trees))

    def reveals(self, sheet: Sheet) -> set[str]:
        return {self.name}

    def holds(self, reference: Reference) -> bool:
        estimate = reference.estimate

        def height(side: Form) -> arb:
            value = midpoint(value_at(side, reference, estimate))
            return reference.log_likelihood({**estimate, self.name: value})

        return all(agree(height(side), reference.log_likelihood(estimate)) for side in self.sides)
