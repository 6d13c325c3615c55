"""Vectors and matrices while they are being parsed: lists of trees, and lists of those."""

from typing import Any, TypeAlias

from grader.errors import ReadError
from grader.formula.tree import Apply, Node, integer
from grader.formula.values import Shape
from grader.text import Message

Parsed: TypeAlias = Node | list[Any]

_LARGEST_DIAGONAL = 100


def misplaced() -> ReadError:
    return ReadError("wrong-shape", Message("formula.misplaced-list"))


def scalar(value: Parsed) -> Node:
    if isinstance(value, list):
        raise misplaced()
    return value


def shape_and_entries(value: Parsed) -> tuple[Shape, tuple[Node, ...]]:
    if not isinstance(value, list):
        return (), (value,)
    if list not in map(type, value):
        return (len(value),), tuple(value)
    widths = {len(row) if isinstance(row, list) else 1 for row in value}
    if len(widths) > 1:
        raise ReadError("wrong-shape", Message("formula.ragged"))
    return (len(value), *widths), tuple(scalar(entry) for row in value for entry in row)


def apply(operator: str, operands: list[Parsed]) -> Parsed:
    """Arithmetic, entry by entry where it has a vector or matrix that allows that."""
    if list not in map(type, operands):
        return Apply(operator, *operands)  # type: ignore[arg-type]
    grids = [operand for operand in operands if isinstance(operand, list)]
    if operator == "add":
        allowed = len(grids) == len(operands) and len({len(grid) for grid in grids}) == 1
    else:
        allowed = len(grids) == 1 and (operator != "div" or grids[0] is operands[0])
    if not allowed:
        raise misplaced()
    return [
        apply(operator, [each[place] if isinstance(each, list) else each for each in operands])
        for place in range(len(grids[0]))
    ]


def product(factors: list[Parsed]) -> Parsed:
    return factors[0] if len(factors) == 1 else apply("mul", factors)


def diagonal(value: Parsed) -> Parsed:
    if not isinstance(value, list):
        return value
    if len(value) > _LARGEST_DIAGONAL:
        raise misplaced()
    zero = integer(0)
    return [
        [scalar(entry) if row == column else zero for column in range(len(value))]
        for row, entry in enumerate(value)
    ]


def transposed(grid: list[Any]) -> list[Any]:
    shape, _ = shape_and_entries(grid)
    return grid if len(shape) == 1 else [list(column) for column in zip(*grid, strict=True)]
