"""What the symbols of a derivation stand for at one point of the parameter space."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from flint import arb, arb_mat

# A ball, or a matrix of them with more than one entry. A vector is a column.
Quantity: TypeAlias = Any
# The value of each index, such as the i of a sum.
Indices: TypeAlias = Mapping[str, int]
Term: TypeAlias = Callable[["Scope", Indices], Quantity]


class NotationError(Exception):
    """A formula that is ill formed, or names something that has no meaning."""


def collapsed(value: Quantity) -> Quantity:
    """A matrix with one entry is that number."""
    if isinstance(value, arb_mat) and value.nrows() == value.ncols() == 1:
        return value[0, 0]
    return value


def as_matrix(value: Quantity) -> arb_mat:
    return value if isinstance(value, arb_mat) else arb_mat(1, 1, [value])


def quantity(value: Any) -> Quantity:
    """From a number, a vector, rows, or an exact matrix."""
    if isinstance(value, tuple | list):
        value = arb_mat([list(row) if isinstance(row, tuple | list) else [row] for row in value])
    return collapsed(arb_mat(value) if hasattr(value, "nrows") else arb(value))


@dataclass(frozen=True)
class Notation:
    """The raw data and the density. All else is defined from them, in the printed formulas."""

    # The log-likelihood, summed observation by observation. It takes `parameters`, in order.
    log_likelihood: Callable[..., arb]
    parameters: tuple[str, ...]
    # How often each distinct observation occurs. The index i runs over these.
    weights: Sequence[int]
    # What x_i and y_i are, by letter.
    observations: Mapping[str, Sequence[Quantity]]
    constants: Mapping[str, Quantity]
    definitions: Mapping[str, Term] = field(default_factory=dict)
    # The subscript of a vector's first entry.
    origin: int = 1
    # A matrix that can be varied in place of its inverse, and that inverse.
    inverses: Mapping[str, str] = field(default_factory=dict)


class Scope:
    def __init__(self, notation: Notation, values: Mapping[str, Quantity]) -> None:
        self.notation = notation
        self._values = {**notation.constants, **values}
        self._defined: dict[tuple[str, tuple[int, ...]], Quantity] = {}
        self._worked_out: dict[Term, Quantity] = {}

    def bind(self, changes: Mapping[str, Quantity]) -> "Scope":
        if all(self._values.get(name) is value for name, value in changes.items()):
            return self
        inverses = self.notation.inverses
        inverted = {
            inverses[name]: collapsed(as_matrix(value).inv())
            for name, value in changes.items()
            if name in inverses
        }
        return Scope(self.notation, {**self._values, **changes, **inverted})

    def once(self, term: Term) -> Quantity:
        """The value of a term that has no index."""
        if term not in self._worked_out:
            self._worked_out[term] = term(self, {})
        return self._worked_out[term]

    def has(self, name: str) -> bool:
        return name in self._values or name in self.notation.definitions

    def value(self, name: str, indices: Indices) -> Quantity:
        if name in self._values:
            return self._values[name]
        key = (name, tuple(indices.values()))
        if key not in self._defined:
            if name in self.notation.definitions:
                self._defined[key] = self.notation.definitions[name](self, indices)
            elif name == r"\ell":
                point = (self.value(each, {}) for each in self.notation.parameters)
                self._defined[key] = self.notation.log_likelihood(*point)
            else:
                raise NotationError(name)
        return self._defined[key]

    def member(self, name: str, places: Sequence[int]) -> Quantity:
        """What a subscript picks: an observation, one of a defined family, or an entry."""
        if name in self.notation.observations:
            return self._entry(self.notation.observations[name][places[0]], places[1:])
        for index in "ik":
            if self.has(family := f"{name}_{index}"):
                return self.value(family, {index: places[0]})
        return self._entry(self.value(name, {}), places)

    def with_entry(self, name: str, place: int, entry: arb) -> "Scope":
        vector = arb_mat(as_matrix(self.value(name, {})))
        vector[place - self.notation.origin, 0] = entry
        return self.bind({name: collapsed(vector)})

    def _entry(self, value: Quantity, places: Sequence[int]) -> Quantity:
        if not places:
            return value
        row, *across = (place - self.notation.origin for place in places)
        if row < 0:
            raise NotationError(places)
        return as_matrix(value)[row, across[0] if across else 0]
