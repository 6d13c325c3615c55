"""What a learner's own wrong earlier answers say, for marking later parts by follow-through."""

from dataclasses import dataclass, field

from sympy import Expr, Symbol

from grader.formula.tree import Node
from grader.formula.values import Value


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
