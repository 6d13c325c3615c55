"""The maximum on one sample, and the general formulas that agree with it."""

from dataclasses import dataclass, replace
from functools import cached_property

from sympy import Expr, Symbol

from grader.derive.numbers import is_defined
from grader.derive.search.climb import Point
from grader.derive.search.effort import Unproved
from grader.derive.search.line import Line
from grader.derive.search.maximum import Joint, Maximum, maximise
from grader.derive.search.numbers import sign_at
from grader.derive.search.profiles import Profile
from grader.errors import AuthorError
from grader.formula.enclosed import Enclosed
from grader.models.custom.authored import authored_point, check_against, vetted
from grader.models.custom.evidence import Evidence
from grader.models.custom.general import Turn, estimators, turns
from grader.text import Message


@dataclass(frozen=True)
class Working:
    evidence: Evidence
    maximum: Maximum
    # The maximum is the author's word.
    authored: bool = False

    @property
    def top(self) -> Point:
        """One maximiser. Empty when there is none."""
        return self.maximum.points[0] if self.maximum.points else {}

    @cached_property
    def turns(self) -> dict[Symbol, Turn]:
        """A rule is kept only if it gives this sample's estimate too."""
        moves = self.maximum.moves
        taken = tuple(move.symbol for move in moves if not isinstance(move, Joint))
        found: dict[Symbol, Turn] = {}
        for turn in turns(self.evidence.sums, taken) if self.top else ():
            if turn.rule and not self._agrees(turn.symbol, turn.rule.formula):
                return {**found, turn.symbol: replace(turn, rule=None)}
            found[turn.symbol] = turn
        return found

    def _agrees(self, symbol: Symbol, formula: Expr) -> bool:
        gap = self.evidence.on_data(formula) - symbol
        return is_defined(gap) and sign_at(gap, self.top) == 0

    @cached_property
    def rivals(self) -> list[Point]:
        """The local maxima that are lower than the global one."""
        found = []
        for at, move in enumerate(self.maximum.moves):
            if isinstance(move, Profile) or (
                isinstance(move, Line) and at + 1 < len(self.maximum.moves)
            ):
                continue
            rivals = (
                move.rivals
                if isinstance(move, Joint)
                else [{move.symbol: r.value} for r in move.rivals]
            )
            for rival in rivals:
                point = {**self.top, **rival}
                for earlier in reversed(self.maximum.moves[:at]):
                    if isinstance(earlier, Profile) and earlier.formula is not None:
                        point[earlier.symbol] = earlier.formula.xreplace(point)
                found.append(point)
        return found

    @cached_property
    def estimators(self) -> dict[Symbol, Expr]:
        return estimators(self.evidence.sums, tuple(self.turns.values()))

    def has_closed_form(self, symbol: Symbol) -> bool:
        """A formula in a sum that is too long to write out is one, though its value is enclosed."""
        return not self.top[symbol].has(Enclosed) or symbol in self.estimators

    @cached_property
    def on_boundary(self) -> bool:
        return bool(self.top) and not self.evidence.region.contains(self.top, inside=True)


def work_out(evidence: Evidence) -> Working:
    """Raises `AuthorError` when the maximum cannot be established and the author gives none."""
    texts = evidence.sums.distribution.definition.estimate
    given = None if texts is None else authored_point(texts, evidence)
    try:
        maximum = maximise(evidence.function, evidence.region, evidence.sums.is_exponential)
    except Unproved as obstacle:
        if given is None:
            message = Message("custom.unproved", reason=obstacle.reason)
            raise AuthorError(message, ("model",)) from None
        return Working(
            evidence, Maximum((vetted(given, evidence),) if given else ()), authored=True
        )
    if given is not None:
        check_against(given, maximum)
    return Working(evidence, maximum)
