"""What a learner's own wrong earlier answers say, for marking later parts by follow-through."""

from dataclasses import dataclass, field

from sympy import Expr, Symbol

from grader.formula.balls import magnitude
from grader.formula.evaluate import ball
from grader.formula.reader import Reading
from grader.formula.tree import Node, names_in, walk
from grader.formula.values import Value

_MOST_NODES = 2000
_MOST_BITS = 512


@dataclass
class Working:
    # Wrong estimates, by parameter.
    estimate: dict[str, Value] = field(default_factory=dict)
    likelihood: Expr | None = None
    log_likelihood: Expr | None = None
    # Wrong derivatives of the log-likelihood, by coordinate.
    scores: dict[str, Expr] = field(default_factory=dict)
    # Wrong Fisher information, by coordinate: a formula or a number.
    information: dict[str, Expr] = field(default_factory=dict)
    # Estimates that wrong general estimators give on this data, by parameter.
    estimated: dict[str, Value] = field(default_factory=dict)
    # Every wrong scalar answer, by part id.
    answers: dict[str, Node] = field(default_factory=dict)

    def slope(self, symbol: Symbol) -> Expr | None:
        """The derivative of the learner's own log-likelihood, if theirs is not the right one."""
        if self.log_likelihood is not None:
            return self.log_likelihood.diff(symbol)
        if self.likelihood is not None:
            return self.likelihood.diff(symbol) / self.likelihood
        return None


def is_workable(reading: Reading) -> bool:
    """Whether anyone could have worked on from it. SymPy takes minutes over `2^-20000`."""
    nodes = [node for entry in reading.entries for node in walk(entry)]
    return len(nodes) <= _MOST_NODES and all(map(_is_modest, nodes))


def _is_modest(node: Node) -> bool:
    if node.exact is not None:
        return bool(node.exact.height_bits() <= _MOST_BITS)
    if names_in(node):
        return True
    value = ball(node, {}, 64)
    return bool(value.is_finite()) and (
        bool(value.contains(0)) or abs(magnitude(value)) <= _MOST_BITS
    )
