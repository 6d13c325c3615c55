"""Variables and the ranges that they lie in."""

from dataclasses import dataclass
from typing import TypeAlias

from grader.formula.tree import Node
from grader.formula.values import Q

# A tree where the bound is irrational or holds other names; None where there is no bound.
Bound: TypeAlias = Q | Node | None


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    low: Bound = None
    high: Bound = None
    low_closed: bool = False
    high_closed: bool = False
    integer: bool = False
