"""What solving a problem yields: the maximum, the steps to it, and the usual ways to miss it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeAlias

from grader.formula.rounding import Figures, Rule
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node
from grader.formula.values import Value, flatten
from grader.text import Text

Estimate: TypeAlias = Mapping[str, Value]


class Outcome(StrEnum):
    UNIQUE = "unique"
    NOT_UNIQUE = "not-unique"
    NONE = "none"


class Stage(StrEnum):
    """Where a step stands in a derivation, in order."""

    SETUP = "setup"
    LIKELIHOOD = "likelihood"
    LOG_LIKELIHOOD = "log-likelihood"
    SCORE = "score"
    SOLVE = "solve"
    MAXIMUM = "maximum"


@dataclass(frozen=True)
class Solution:
    outcome: Outcome
    # One maximiser, by parameter name. Empty when there is none.
    estimate: Estimate
    # False only where there is no closed form; the values then hold `Enclosed` numbers.
    exact: bool = True
    # The maximum lies on the edge of the parameter space or of the support: no score equation.
    on_boundary: bool = False
    # Every maximiser, when there are several but finitely many.
    ties: tuple[Estimate, ...] = ()
    # For a flat top: a parameter's name and a guess give its value at the nearest maximiser.
    nearest: Callable[[str, Value], Value] | None = None
    # The author supplied the estimate, because the global maximum could not be established.
    authored: bool = False

    def meant_by(
        self, name: str, guess: Value, figures: Sequence[Figures | None], rule: Rule
    ) -> list[Value]:
        """The values on a flat top that a guess at this parameter, as typed, may stand for."""
        return [self.nearest(name, guess)] if self.nearest else []


@dataclass(frozen=True)
class Step:
    """One step of a derivation. `general` and `worked` are LaTeX, and either may be empty.

    Hints show `title`, `reason` and `general` freely, so those never hold an estimate. `worked`,
    the same formula on this data, does so only for the parameters that `reveals` names.
    """

    id: str
    stage: Stage
    title: Text
    reason: Text
    general: str = ""
    worked: str = ""
    # The parameters that this step is about. Empty means all of them.
    parameters: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()
    # What the step asserts. Each has a `holds(reference)`, which checks it against the density.
    claims: tuple[Any, ...] = ()


@dataclass(eq=False)
class Mistake:
    """What a derivation with one step altered gives on this data."""

    # The stable `reason` of a grade row.
    code: str
    # A parameter's name, `likelihood`, `log-likelihood`, or `score:` and a parameter's name.
    target: str
    value: Value
    # The id of the step that mends it.
    step: str
    # Names the mistake, and never gives the key away.
    feedback: Text

    @property
    def trees(self) -> Sequence[Node]:
        """The value's entries, row by row. Raises `ReadError` if one is undefined."""
        return list(map(from_sympy, flatten(self.value)))


class LazyMistake(Mistake):
    """A mistake whose value is built when it is first compared with an answer."""

    def __init__(
        self, code: str, target: str, build: Callable[[], Value], step: str, feedback: Text
    ) -> None:
        self.code, self.target, self.step, self.feedback = code, target, step, feedback
        self._build = build

    @cached_property
    def value(self) -> Value:  # type: ignore[override]
        return self._build()
