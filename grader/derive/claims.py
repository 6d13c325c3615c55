"""The lines of a derivation. Each prints itself from the trees that it checks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from typing import Self

from flint import arb

from grader.derive.forms import Form, ball_of, latex, tree
from grader.derive.reference import Point, Reference, agree, moved
from grader.derive.sheet import Sheet, hat
from grader.derive.tidy import in_decimals, terminates, tidy
from grader.formula.evaluate import midpoint
from grader.formula.printing import decimal, name_latex
from grader.formula.symbolic import from_sympy, to_sympy
from grader.formula.tree import Node, Number, has_no_closed_form, substitute
from grader.formula.values import Q

_SHOWN_DIGITS = 5
_LONGEST_EXACT = 110
_NEGLIGIBLE = Q(1, 2**60)


def _values(reference: Reference, point: Point) -> dict[str, Q | arb]:
    estimates = {hat(name): value for name, value in reference.estimate.items()}
    return {**reference.values, **estimates, **point}


def value_at(form: Form, reference: Reference, point: Point) -> arb:
    values = {name: arb(value) for name, value in _values(reference, point).items()}
    return ball_of(tree(form), values, reference.data)


def coordinate_at(form: Form, reference: Reference, point: Point) -> Q | None:
    """The value as a rational, exact if it can be: it may lie on the very edge of the support."""
    value = value_at(form, reference, point)
    if not value.is_finite():
        return None
    values = _values(reference, point).items()
    rationals = {name: Number(each) for name, each in values if isinstance(each, Q)}
    exact = substitute(tree(form), rationals).exact
    return midpoint(value) if exact is None else exact


def approximately(constant: Node, digits: int = _SHOWN_DIGITS) -> str:
    """A decimal in LaTeX, with every digit before the point."""
    whole = decimal(constant).lstrip("-").partition(".")[0]
    figures, _, exponent = decimal(constant, max(digits, min(len(whole) + 2, 15))).partition("e")
    return rf"{figures} \times 10^{{{exponent}}}" if exponent else figures


class Line(ABC):
    """A claim in general form. `on` gives the same claim with one data set put in."""

    def __init__(self, *sides: Form, at: Mapping[str, Form] | None = None) -> None:
        self.sides = sides
        # Parameters that follow a formula in the others, as in a profile likelihood.
        self.at = at or {}

    @property
    def trees(self) -> list[Node]:
        return [tree(side) for side in self.sides]

    @abstractmethod
    def latex(self, sheet: Sheet) -> str: ...

    @abstractmethod
    def holds(self, reference: Reference) -> bool: ...

    def with_sides(self, *sides: Form) -> Self:
        twin = copy(self)
        twin.sides = sides
        return twin

    def on(self, sheet: Sheet) -> "Line":
        return self.with_sides(*(sheet.shown(side) or sheet.abridged(side) for side in self.trees))

    def reveals(self, sheet: Sheet) -> set[str]:
        return {name for side in self.trees for name in sheet.estimates_in(side)}

    def arguments(self, sheet: Sheet, at: Mapping[str, Form] | None = None) -> str:
        at = at or self.at
        shown = (
            latex(tree(at[name])) if name in at else name_latex(name) for name in sheet.parameters
        )
        listed = ", ".join(shown)
        return rf"\left({listed}\right)" if r"\frac" in listed else f"({listed})"

    def along(self, reference: Reference) -> Reference:
        """The reference in which the parameters under `at` follow their formulas."""
        if not self.at:
            return reference

        def profile(point: Point) -> arb | None:
            full = dict(point)
            for name, form in self.at.items():
                value = coordinate_at(form, reference, point)
                if value is None:
                    return None
                full[name] = value
            return reference.possible(full)

        return Reference(profile, reference.points, reference.estimate)


class Chain(Line):
    """`head = side = side ...` throughout the parameter space, and of one sign if `sign` is set."""

    # What `sign` compares with.
    level = 0

    def __init__(self, *sides: Form, at: Mapping[str, Form] | None = None, sign: int = 0) -> None:
        super().__init__(*sides, at=at)
        self.sign = sign

    @abstractmethod
    def head(self, sheet: Sheet) -> str: ...

    @abstractmethod
    def truth(self, reference: Reference, point: Point) -> arb: ...

    def latex(self, sheet: Sheet) -> str:
        sides = dict.fromkeys(filter(None, (self.head(sheet), *map(latex, self.trees))))
        return " = ".join(sides) + ("", f" > {self.level}", f" < {self.level}")[self.sign]

    def on(self, sheet: Sheet) -> Line:
        """A side that is too long to read is left out, unless it is the last."""
        early = filter(None, map(sheet.shown, self.trees[:-1]))
        last = (sheet.shown(side) or sheet.abridged(side) for side in self.trees[-1:])
        return self.with_sides(*early, *last)

    def holds(self, reference: Reference) -> bool:
        along = self.along(reference)
        for point in reference.points:
            truth = self.truth(along, point)
            if self.sign and not (truth - self.level) * self.sign > 0:
                return False
            if not all(agree(value_at(side, reference, point), truth) for side in self.sides):
                return False
        return bool(reference.points)


class Likelihood(Chain):
    def head(self, sheet: Sheet) -> str:
        return f"L{self.arguments(sheet)}"

    def truth(self, reference: Reference, point: Point) -> arb:
        return reference.log_likelihood(point).exp()


class LogLikelihood(Chain):
    def head(self, sheet: Sheet) -> str:
        return rf"\ell{self.arguments(sheet)}"

    def truth(self, reference: Reference, point: Point) -> arb:
        return reference.log_likelihood(point)


class _InOneParameter(Chain):
    def __init__(
        self, name: str, *sides: Form, at: Mapping[str, Form] | None = None, sign: int = 0
    ) -> None:
        super().__init__(*sides, at=at, sign=sign)
        self.name = name

    def _derivative(self, sheet: Sheet, order: str) -> str:
        d = "d" if len(sheet.parameters) - len(self.at) == 1 else r"\partial"
        name = name_latex(self.name)
        below = f"({name}){order}" if order and "^" in name else name + order
        if self.at:
            return rf"\frac{{{d}{order}}}{{{d} {below}}} \ell{self.arguments(sheet)}"
        return rf"\frac{{{d}{order} \ell}}{{{d} {below}}}"


class Score(_InOneParameter):
    def head(self, sheet: Sheet) -> str:
        return self._derivative(sheet, "")

    def truth(self, reference: Reference, point: Point) -> arb:
        return reference.slope(point, self.name)


class Curvature(_InOneParameter):
    def head(self, sheet: Sheet) -> str:
        return self._derivative(sheet, "^2")

    def truth(self, reference: Reference, point: Point) -> arb:
        return reference.curvature(point, self.name, self.name)


class Ratio(_InOneParameter):
    """What a step of one does to the likelihood of an integer parameter."""

    level = 1

    def head(self, sheet: Sheet) -> str:
        name = name_latex(self.name)
        return rf"\frac{{L({name})}}{{L({name} - 1)}}"

    def truth(self, reference: Reference, point: Point) -> arb:
        before = moved(point, self.name, Q(-1))
        return (reference.log_likelihood(point) - reference.log_likelihood(before)).exp()


class Equation(Line):
    """Two sides that are equal at the estimate, and not everywhere."""

    def latex(self, sheet: Sheet) -> str:
        return " = ".join(map(latex, self.trees))

    def holds(self, reference: Reference) -> bool:
        left, right = self.sides

        def gap(point: Point) -> arb:
            return abs(value_at(left, reference, point) - value_at(right, reference, point))

        at_estimate = gap(reference.estimate)
        return any(at_estimate < _NEGLIGIBLE * gap(point) for point in reference.points)


def _is_lowest_terms(node: Node) -> bool:
    """A fraction that needs no more work would only repeat the value that follows it."""
    if node.operator != "div" or not all(type(each) is Number for each in node.operands):
        return False
    return node.exact is not None and node.exact.q == node.operands[1].exact


class Defines(Line):
    """A statistic: its definition in general, and its value on the data."""

    def __init__(self, name: str, *sides: Form, familiar: str = "") -> None:
        super().__init__(*sides)
        self.name = name
        # How a textbook remembers it, as in `1/xbar`. The data is not put into that.
        self.familiar = [tree(familiar)] if familiar else []
        # Set on the data, where the exact value is not a short decimal.
        self.rounded: Node | None = None

    @property
    def symbol(self) -> str:
        return self.name

    def truth(self, reference: Reference) -> arb:
        return arb(reference.values[self.name])

    def latex(self, sheet: Sheet) -> str:
        if not self.sides and not self.rounded:
            return ""
        sides = map(latex, (*self.trees, *self.familiar))
        chain = " = ".join(dict.fromkeys((name_latex(self.symbol), *sides)))
        return rf"{chain} \approx {approximately(self.rounded)}" if self.rounded else chain

    def on(self, sheet: Sheet) -> Line:
        value = sheet.values[self.symbol]
        shown = [sheet.shown(side, reveal=True, raw=True) for side in self.trees]
        sides = [side for side in shown if side and not _is_lowest_terms(side)]
        if value.exact is not None:
            value = Number(value.exact)
        elif not has_no_closed_form(value):
            # SymPy gathers like terms.
            value = sheet.dressed(from_sympy(to_sympy(value, {})))
        is_decimal = value.exact is not None and terminates(value.exact)
        if not has_no_closed_form(value) and len(latex(value)) <= _LONGEST_EXACT:
            sides += [sheet.dressed(value), in_decimals(value)] if is_decimal else [value]
        twin = self.with_sides(*sides)
        twin.familiar = []
        twin.rounded = None if is_decimal or value.exact == 0 else value
        return twin

    def holds(self, reference: Reference) -> bool:
        truth = self.truth(reference)
        sides = (*self.sides, *self.familiar, *filter(None, [self.rounded]))
        return all(agree(value_at(side, reference, {}), truth) for side in sides)


class Estimator(Defines):
    """An estimate: the last side is the formula that it is worked out by."""

    @property
    def symbol(self) -> str:
        return hat(self.name)

    def truth(self, reference: Reference) -> arb:
        return arb(reference.estimate[self.name])

    def reveals(self, sheet: Sheet) -> set[str]:
        return super().reveals(sheet) | {self.name}

    def worked_out(self, sheet: Sheet) -> Node:
        value = sheet.value(tree(self.sides[-1]))
        return tidy(value) if value.exact is None else Number(value.exact)
