"""An answer as it was read, with what has been worked out about it so far."""

from grader.formula.equivalence import Formula
from grader.formula.printing import entries_latex, to_latex
from grader.formula.rounding import figures_of
from grader.formula.tree import Node
from grader.formula.values import Shape


class Reading:
    """`entries` run row by row. There are none when the learner said that no value exists."""

    # The numeral that ends working done in decimals: 0.882 in `3/3.4 = 0.882`.
    conclusion: "Reading | None" = None
    # The other sides of a chain of formulas: only the variables' ranges can tell if they agree.
    unchecked_sides: tuple[tuple[Node, ...], ...] = ()
    # It ends in `+ C`.
    adds_constant = False
    _formulas: list[Formula] | None = None

    def __init__(self, entries: tuple[Node, ...], shape: Shape = ()) -> None:
        self.entries = entries
        self.shape = shape
        # Each entry's digits, where it is a plain numeral.
        self.figures = list(map(figures_of, entries))

    @property
    def is_none(self) -> bool:
        return not self.entries

    @property
    def latex(self) -> str:
        if self.is_none:
            return r"\text{none}"
        latex = entries_latex([to_latex(entry) for entry in self.entries], self.shape)
        return latex + " + C" if self.adds_constant else latex

    @property
    def formulas(self) -> list[Formula]:
        if self._formulas is None:
            self._formulas = list(map(Formula, self.entries))
        return self._formulas
