"""Checks on what an author gives a model whose observations are rows."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from grader.derive.matrix.linear import Matrix, Vector, gram
from grader.derive.sample import Sample
from grader.derive.summary import common_multiple
from grader.errors import AuthorError, KeyPath
from grader.formula.values import Q, Shape, flatten, reshape
from grader.models.base import Model
from grader.models.inputs import check_names
from grader.text import Message, Text


def check_keys(model: Model, known: Iterable[str], drawn: Iterable[str] = ()) -> None:
    parameters = model.parameter_names
    check_names(known, (*model.constant_names, *parameters), "known")
    check_names(drawn, parameters, "draw")
    if set(parameters) <= set(known):
        raise AuthorError(Message("models.all-known"), ("known",))


def check_observed(sample: Sample) -> None:
    if sample.censored:
        raise AuthorError(Message("models.no-censoring"), ("censored",))
    if not sample.size:
        raise AuthorError(Message("models.no-data"), ("data",))


def rows_in(sample: Sample, most_columns: int) -> list[Vector]:
    """Rows of one length. A bare number is a row with one entry."""
    check_observed(sample)
    rows = [value if isinstance(value, tuple) else (value,) for value in sample.values]
    width = len(rows[0])
    if not 0 < width <= most_columns:
        raise AuthorError(Message("rows.width", found=width, most=most_columns), ("data", 0))
    for place, row in enumerate(rows):
        if len(row) != width:
            message = Message("rows.ragged", found=len(row), expected=width)
            raise AuthorError(message, ("data", place))
        if tuple in map(type, row):
            raise AuthorError(Message("rows.nested"), ("data", place))
    common_multiple(set(map(int, map(Q.denom, chain.from_iterable(rows)))))
    return rows


def occurring(rows: Sequence[Vector], sample: Sample) -> tuple[Sequence[Vector], Sequence[int]]:
    """The rows whose frequency is not 0, and those frequencies."""
    if sample.counts is None:
        return rows, [1] * len(rows)
    pairs = [pair for pair in zip(rows, sample.counts, strict=True) if pair[1]]
    return [row for row, _ in pairs], [count for _, count in pairs]


def moments_of(rows: Sequence[Vector], sample: Sample) -> Matrix:
    """The size, the sums and the sums of products: all that a normal likelihood needs."""
    return gram([(Q(1), *row) for row in rows], sample.counts)


def shaped(value: Any, shape: Shape, path: KeyPath) -> Any:
    """A given parameter in its shape. A bare number will do for one with a single entry."""
    entries = flatten(value)
    if len(entries) == 1 and set(shape) <= {1}:
        return reshape(entries, shape)
    if not _has_shape(value, shape):
        raise AuthorError(Message("rows.shape", name=str(path[-1]), shape=_worded(shape)), path)
    return value


def spread(value: Any, size: int, path: KeyPath) -> Vector:
    """A vector to draw from, where one number stands for each of its entries."""
    vector: Vector = shaped(value if isinstance(value, tuple) else (value,) * size, (size,), path)
    return vector


def length_of(values: Mapping[str, Any], most: int) -> int:
    """The length of the first value that is a vector or a matrix, or 0."""
    length = next((len(value) for value in values.values() if isinstance(value, tuple)), 0)
    if length > most:
        raise AuthorError(Message("rows.width", found=length, most=most), ("draw",))
    return length


def _has_shape(value: Any, shape: Shape) -> bool:
    if not shape or not isinstance(value, tuple):
        return not shape and not isinstance(value, tuple)
    return len(value) == shape[0] and all(_has_shape(each, shape[1:]) for each in value)


def _worded(shape: Shape) -> Text:
    if len(shape) == 2:
        return Message("rows.a-matrix", size=shape[0])
    return Message("rows.a-vector", size=shape[0]) if shape else Message("rows.a-number")
