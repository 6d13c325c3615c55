"""A printed line of a matrix derivation is itself the claim that is checked."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise

from flint import arb, ctx

from grader.derive.matrix.operations import RELATIONS
from grader.derive.matrix.reader import LIMIT, Chain, read_line
from grader.derive.matrix.scope import Indices, NotationError, Scope, Term
from grader.derive.reference import BITS, Reference, agree

# Half of the bits go to difference quotients, and an ill-conditioned matrix takes more.
_MARGIN = 3
_FAR_OFF = (2**100, 2**150, 2**200)
_ILL_FORMED = (NotationError, LookupError, ValueError, TypeError, ZeroDivisionError)


def check_precision() -> AbstractContextManager[object]:
    """More than the scalar checks', since inverting a matrix loses digits."""
    precision: AbstractContextManager[object] = ctx.workprec(_MARGIN * max(BITS, ctx.prec))
    return precision


class MatrixReference(Reference):
    """Adds what the symbols stand for: at a few generic points, and at the estimate."""

    anywhere: Sequence[Scope]
    at_estimate: Sequence[Scope]


@dataclass(frozen=True)
class Line:
    """LaTeX that is true throughout the parameter space, or at the estimate only."""

    latex: str
    at_estimate: bool = False
    # An index that the line leaves free, with the values that it holds for.
    each: tuple[str, Sequence[int]] | None = None
    # The line holds once these symbols take the values of these formulas.
    where: Mapping[str, str] | None = None

    def holds(self, reference: MatrixReference) -> bool:
        scopes = reference.at_estimate if self.at_estimate else reference.anywhere
        cases = [{self.each[0]: value} for value in self.each[1]] if self.each else [{}]
        try:
            with check_precision():
                chains = read_line(self.latex)
                return bool(scopes) and all(
                    _chain_holds(chain, scope, indices)
                    for scope in map(self._placed, scopes)
                    for chain in chains
                    for indices in cases
                )
        except _ILL_FORMED:
            return False

    def _placed(self, scope: Scope) -> Scope:
        for name, formula in (self.where or {}).items():
            (((_, term),),) = read_line(formula)
            scope = scope.bind({name: term(scope, {})})
        return scope


def _chain_holds(chain: Chain, scope: Scope, indices: Indices) -> bool:
    values = [term(scope, indices) for _, term in chain]
    return len(chain) > 1 and all(
        _tends(chain[place][1], right, scope)
        if (relation := chain[place + 1][0]) == LIMIT
        else RELATIONS[relation](left, right)
        for place, (left, right) in enumerate(pairwise(values))
    )


def _tends(term: Term, limit: arb, scope: Scope) -> bool:
    """As t grows. A likelihood that is unbounded here grows like a power of t."""
    heights = [term(scope.bind({"t": arb(t)}), {}) for t in _FAR_OFF]
    if limit.is_finite():
        return agree(heights[-1], limit)
    return bool(limit > 0) and all(later > earlier + 1 for earlier, later in pairwise(heights))
