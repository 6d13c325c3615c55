"""An own model once its text has been read."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.errors import KeyPath
from grader.formula.ranges import Variable
from grader.formula.tree import Node
from grader.formula.values import Q


@dataclass(frozen=True)
class Relation:
    """`slack > 0`, or `slack >= 0` when closed."""

    slack: Node
    closed: bool


@dataclass(frozen=True, eq=False)
class Definition:
    # A formula in the support's name, or the probability of each value.
    density: Node | Mapping[Q, Node]
    # The key that holds it.
    path: KeyPath
    support: Variable
    # None until adding up the density shows which it is.
    discrete: bool | None
    names: tuple[str, ...]
    whole: frozenset[str]
    relations: tuple[Relation, ...]
    # The author's key as typed, by parameter. Empty for `none`, and None if there is no such key.
    estimate: Mapping[str, str] | None = None
