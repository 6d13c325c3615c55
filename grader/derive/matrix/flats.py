"""Which of a whole flat of maximisers an answer was meant to be.

The orthogonal projection will not do: it moves an exact 0 for a dropped regressor as soon as another
entry is rounded. The maximiser sought is one that each entry is, or is a rounding of.
"""

from collections.abc import Sequence

from sympy import Add, Expr

from grader.derive.matrix.linear import Vector, column, entries_of, independent_columns, matrix
from grader.derive.matrix.simplex import certificate
from grader.derive.numbers import close_rational, exact
from grader.formula.values import Q

_LEAST_DIGITS, _MOST_DIGITS = 3, 12
_BITS = 256
_TINY = Q(1, 2 ** (_BITS // 2))
# Strictly inside what rounds, or is cut off, to a numeral.
_BELOW, _ABOVE = Q(4999, 10**4), Q(9999, 10**4)

Interval = tuple[Q, Q]


def nearest_on_flat(
    base: Sequence[Expr], directions: Sequence[Vector], guess: Sequence[Expr]
) -> tuple[Expr, ...]:
    """A point base + Σ t·direction that shares as much as it can with the guess."""
    start = [close_rational(entry, _BITS) for entry in base]
    typed = [close_rational(entry, _BITS) for entry in guess]
    slopes = list(zip(*directions, strict=True))
    order = sorted(range(len(typed)), key=lambda j: (typed[j] != 0, typed[j].q, j))
    boxes = [_rounds_to(entry) for entry in typed]
    point = _inside(start, slopes, boxes)
    pinned = order
    if point is not None:
        pinned = []
        for j in order:
            narrower = [*boxes[:j], _just(typed[j]), *boxes[j + 1 :]]
            if (found := _inside(start, slopes, narrower)) is not None:
                boxes, point = narrower, found
                pinned.append(j)
    targets = {j: guess[j] for j in pinned}
    targets |= {j: exact(entry) for j, entry in enumerate(point or ()) if j not in targets}
    # The first entries that fix a point of the flat do so exactly, whatever `start` left out.
    places = list(targets)
    free = [places[k] for k in independent_columns(matrix(slopes[j] for j in places).transpose())]
    weights = (matrix(slopes) * matrix(slopes[j] for j in free).inv()).tolist()
    gaps = [targets[j] - base[j] for j in free]
    return tuple(
        Add(entry, *(exact(weight) * gap for weight, gap in zip(row, gaps, strict=True)))
        for entry, row in zip(base, weights, strict=True)
    )


def _just(value: Q) -> Interval:
    slack = _TINY * (abs(value) + _TINY)
    return value - slack, value + slack


def _rounds_to(value: Q) -> Interval:
    """The numbers that this is a rounding of, if it can have been typed as a numeral."""
    places = int(value.q).bit_length()
    if value == 0 or 10**places % value.q:
        return _just(value)
    figures = str(abs(value * 10**places).p)
    digits = max(len(figures.rstrip("0")), _LEAST_DIGITS, len(figures) - places)
    unit = Q(10) ** (len(figures) - places - min(digits, _MOST_DIGITS))
    size = abs(value) if digits <= _MOST_DIGITS else (abs(value) / unit).floor() * unit
    low, high = size - unit * _BELOW * (digits <= _MOST_DIGITS), size + unit * _ABOVE
    return (low, high) if value > 0 else (-high, -low)


def _inside(
    start: Sequence[Q], slopes: Sequence[Vector], boxes: Sequence[Interval]
) -> Vector | None:
    """A point of the flat with each entry in its interval."""
    rows = []
    for entry, slope, (low, high) in zip(start, slopes, boxes, strict=True):
        rows += [(*slope, entry - high), (*(-each for each in slope), low - entry)]
    found = certificate(matrix(rows), [Q(0)] * len(slopes[0]) + [Q(1)])
    if found is None:
        return None
    return entries_of(column(start) + matrix(slopes) * column(found[:-1]) / found[-1])
