"""An estimate with no closed form: Newton's iterations, shown and checked, and a proved root."""

from itertools import pairwise

from flint import arb, ctx

from grader.derive.certified import Root, root_between
from grader.derive.claims import Estimator, Line, approximately, value_at
from grader.derive.forms import latex, tree
from grader.derive.reference import Reference, agree
from grader.derive.sheet import Sheet
from grader.formula.evaluate import approximate, ball, round_to_digits
from grader.formula.limits import undefined
from grader.formula.printing import name_latex
from grader.formula.tree import Apply, Enclosure, Name, Node, Number, substitute
from grader.formula.values import Q

_DIGITS = 6
_ABOUT = r"\approx"


class Iteration(Estimator):
    """The root of a monotone `function` between `low` and `high`, by Newton's method from `low`."""

    def __init__(self, name: str, function: str, derivative: str, low: str, high: str) -> None:
        super().__init__(name, function, derivative)
        self.bracket = (low, high)
        self.iterates: tuple[Q, ...] = ()

    def _root(self, sheet: Sheet) -> Root:
        function, derivative = (sheet.value(side) for side in self.trees)
        low, high = (approximate(sheet.value(tree(end))) for end in self.bracket)
        # Two digits, rounded down, make a start that can be worked by hand.
        figures, place = round_to_digits(low, 2)
        start = (figures - (figures * Q(10) ** place > low)) * Q(10) ** place
        root = root_between(
            lambda value: ball(function, {self.name: value}, ctx.prec),
            lambda value: ball(derivative, {self.name: value}, ctx.prec),
            start / 2,
            2 * high,
            start,
        )
        if root is None:
            raise undefined()
        return root

    def worked_out(self, sheet: Sheet) -> Node:
        return Enclosure(self._root(sheet).values[0].ball)

    @property
    def _update(self) -> Node:
        return Apply("add", Name(self.name), Apply("neg", Apply("div", *self.trees)))

    def latex(self, sheet: Sheet) -> str:
        letter = name_latex(self.name)
        if not self.iterates:
            update = substitute(self._update, {self.name: Name(f"{self.name}_t")})
            return f"{letter}_{{t+1}} = {latex(update)}"
        shown = [approximately(Number(value), _DIGITS) for value in self.iterates]
        lines = [
            rf"{letter}_{{{place}}} {'=' if place == 0 else _ABOUT} {value}"
            for place, value in enumerate(shown)
        ]
        estimate = approximately(sheet.values[self.symbol], _DIGITS)
        return r" \\ ".join((*lines, f"{name_latex(self.symbol)} {_ABOUT} {estimate}"))

    def on(self, sheet: Sheet) -> Line:
        twin = self.with_sides(*self.sides)
        twin.iterates = tuple(point[0] for point in self._root(sheet).shown_iterates(_DIGITS))
        return twin

    def holds(self, reference: Reference) -> bool:
        """Each iterate follows from the one before by Newton's rule, up to its fixed point."""
        function, derivative = self.trees
        root = reference.estimate[self.name]

        def at(node: Node, value: Q) -> arb:
            return value_at(node, reference, {self.name: value})

        step = reference.step(reference.estimate, self.name)
        slope = (at(function, root + step) - at(function, root - step)) / (2 * step)
        return agree(slope, at(derivative, root)) and all(
            agree(at(self._update, before), arb(after))
            for before, after in (*pairwise(self.iterates), (root, root))
        )
