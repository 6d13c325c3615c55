"""A log-likelihood in floats, for plots and likelihood ratios. No mark depends on it."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from flint import arb
from numpy.typing import NDArray

from grader.derive.forms import Total, totals_in
from grader.derive.summary import Summary
from grader.formula.arrays import evaluate_array
from grader.formula.balls import operate
from grader.formula.evaluate import ball
from grader.formula.tree import Name, Node, names_in

Function: TypeAlias = Callable[[Mapping[str, float]], float]

_BITS = 128
# How many numbers one pass over part of a long sample may hold.
_CHUNK = 2**20
_QUICK: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": math.pow,
    "log": math.log,
    "abs": abs,
    "loggamma": math.lgamma,
}


def at_a_point(node: Node, data: Summary) -> Function:
    """Raises `ArithmeticError` or `ValueError` where the formula is undefined."""
    if isinstance(node, Total):
        return lambda point: float(_total(node, point, data))
    if isinstance(node, Name):
        return operator.itemgetter(node.name)
    if not names_in(node):
        constant = float(ball(node, {}, _BITS))
        return lambda point: constant
    name = node.operator
    operation = _QUICK.get(name) or (lambda *values: float(operate(name, list(map(arb, values)))))
    operands = [at_a_point(operand, data) for operand in node.operands]
    if len(operands) == 1:
        (only,) = operands
        return lambda point: operation(only(point))
    if name == "add" and len(operands) > 2:
        return lambda point: sum([operand(point) for operand in operands])
    function = operands[0]
    for operand in operands[1:]:
        function = _joined(operation, function, operand)
    return function


def _joined(operation: Callable[..., float], left: Function, right: Function) -> Function:
    return lambda point: operation(left(point), right(point))


def on_a_grid(node: Node, point: Mapping[str, Any], data: Summary) -> NDArray[np.float64]:
    totals = {total.name: _total(total, point, data) for total in totals_in(node)}
    return evaluate_array(node, {**point, **totals})


def _total(total: Total, point: Mapping[str, Any], data: Summary) -> NDArray[np.float64]:
    values, frequencies = total.data(data).floats
    names = sorted(names_in(total.term) - {total.over})
    arrays = np.broadcast_arrays(*(point[name] for name in names))
    # A grid repeats each value of a parameter along the other axes.
    flat = np.stack([array.ravel() for array in arrays])
    distinct, places = np.unique(flat, axis=1, return_inverse=True)
    columns = {name: row[:, None] for name, row in zip(names, distinct, strict=True)}
    sums, stride = np.zeros(distinct.shape[1]), max(1, _CHUNK // distinct.shape[1])
    for start in range(0, len(values), stride):
        part = slice(start, start + stride)
        terms = evaluate_array(total.term, {**columns, total.over: values[part]})
        with np.errstate(all="ignore"):
            sums += (terms * frequencies[part]).sum(axis=1)
    return sums[places.ravel()].reshape(arrays[0].shape)


def density(node: Node, point: Mapping[str, Any]) -> NDArray[np.float64]:
    """Where a factor overflows, as a factorial soon does, balls work the value out instead."""
    heights = evaluate_array(node, point)
    arrays = {name: np.broadcast_to(value, heights.shape) for name, value in point.items()}
    for place in map(tuple, np.argwhere(~np.isfinite(heights) | (heights == 0))):
        at = {name: arb(float(array[place])) for name, array in arrays.items()}
        heights[place] = float(ball(node, at, _BITS))
    return heights
