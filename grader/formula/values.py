"""The shapes of answers and the exact values that fill them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq

if TYPE_CHECKING:
    from sympy import Expr

# () is a number, (k,) a vector and (rows, columns) a matrix.
Shape: TypeAlias = tuple[int, ...]
# A SymPy number or expression, a tuple of them, or a tuple of rows.
Value: TypeAlias = "Expr | tuple[Any, ...]"
# The element type of SymPy's field QQ, named directly so that reading needs no SymPy import.
Q = fmpq


def shape_of(value: Any) -> Shape:
    return (len(value), *shape_of(value[0])) if isinstance(value, tuple) else ()


def flatten(value: Any) -> list[Any]:
    """The entries, row by row."""
    if isinstance(value, tuple):
        return [entry for row in value for entry in flatten(row)]
    return [value]


def reshape(entries: Sequence[Any], shape: Shape) -> Any:
    if len(shape) < 2:
        return tuple(entries) if shape else entries[0]
    width = shape[1]
    return tuple(tuple(entries[start : start + width]) for start in range(0, len(entries), width))


def map_entries(function: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map_entries(function, row) for row in value)
    return function(value)
