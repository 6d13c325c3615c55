"""A built-in model's way to the maximum in one case, and the usual ways to stray from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from grader.derive.claims import Estimator, Line
from grader.derive.forms import totals_in, tree
from grader.derive.moves import EDGE, Move
from grader.derive.sheet import Sheet, hat, numeric
from grader.derive.solution import LazyMistake, Outcome
from grader.derive.summary import Summary
from grader.formula.tree import Name, Node
from grader.text import Message, Text

# Stands for the likelihood at the estimate.
HEIGHT = "height"
# That is mistaken for an estimate only while the sample is too small to make it tiny.
LARGEST_FOR_HEIGHT = 20


@dataclass(frozen=True)
class Slip:
    """A mistake in general form."""

    code: str
    target: str
    form: str
    feedback: Text
    # The id of the step that mends it, if not the one that gives the target.
    step: str = ""
    # Where this formula is zero the slip makes no difference on any data, and is left out.
    unless: str = ""
    # It makes no difference either unless this parameter is unknown.
    needs: str = ""

    @cached_property
    def has_totals(self) -> bool:
        return bool(totals_in(tree(self.form)))

    @classmethod
    def height(cls, name: str) -> "Slip":
        return cls("maximum-for-maximiser", name, HEIGHT, Message("mistakes.height"))

    @classmethod
    def alone(cls, name: str, form: str) -> "Slip":
        """The best value of one parameter, where the other leaves no maximum."""
        return cls("other-parameter-ignored", name, form, Message("mistakes.alone"), EDGE)


class NumberMistake(LazyMistake):
    """Drawing a variant needs only its size, which spares SymPy."""

    def __init__(self, code: str, target: str, number: Node, step: str, feedback: Text) -> None:
        super().__init__(code, target, partial(numeric, number), step, feedback)
        self._number = number

    @property
    def trees(self) -> Sequence[Node]:
        return (self._number,)


@dataclass(frozen=True)
class Route:
    moves: tuple[Move, ...]
    slips: tuple[Slip, ...] = ()
    outcome: Outcome = Outcome.UNIQUE
    on_boundary: bool = False
    # The boundary is where this model's maximum always lies.
    usual: bool = False

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for move in self.moves for line in move.lines)

    @cached_property
    def estimators(self) -> tuple[Estimator, ...]:
        return tuple(line for line in self.lines if isinstance(line, Estimator))

    @cached_property
    def _withheld(self) -> frozenset[str]:
        sides = (tree(side) for line in self.estimators for side in line.sides)
        return frozenset(side.name for side in sides if isinstance(side, Name))

    def solved(self, unknown: tuple[str, ...], values: Mapping[str, Node], data: Summary) -> Sheet:
        """The sheet that holds the estimates, each worked out by the line that displays it."""
        found = dict(values)
        sheet = Sheet(unknown, found, data, self._withheld)
        for line in self.estimators:
            found[hat(line.name)] = line.worked_out(sheet)
        return sheet
