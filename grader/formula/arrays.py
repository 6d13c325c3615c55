"""A tree on NumPy arrays, for plots. No mark depends on these floats."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from flint import arb
from numpy.typing import ArrayLike, NDArray

from grader.formula.balls import operate
from grader.formula.evaluate import ball
from grader.formula.tree import Name, Node

_FLOAT_BITS = 64
_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "neg": np.negative,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "sqrt": np.sqrt,
    "log": np.log,
    "exp": np.exp,
    "abs": np.abs,
    "max": np.maximum,
    "min": np.minimum,
}


def evaluate_array(node: Node, values: Mapping[str, ArrayLike]) -> NDArray[np.float64]:
    """The formula over the arrays, broadcast together. It is not finite where undefined."""
    arrays = {name: np.asarray(value, dtype=np.float64) for name, value in values.items()}
    shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    with np.errstate(all="ignore"):
        return np.broadcast_to(_evaluate(node, arrays), shape).astype(np.float64)


def _evaluate(node: Node, arrays: Mapping[str, NDArray[np.float64]]) -> Any:
    if isinstance(node, Name):
        return arrays[node.name]
    if node.exact is not None or not node.operands:
        return np.float64(float(ball(node, {}, _FLOAT_BITS)))
    if node.operator == "log" and node.operands[0].exact is not None:
        # The constant itself may lie beyond the range of floats.
        return np.float64(float(ball(node, {}, _FLOAT_BITS)))
    operands = [_evaluate(operand, arrays) for operand in node.operands]
    if node.operator in _UFUNCS:
        ufunc = _UFUNCS[node.operator]
        return reduce(ufunc, operands) if len(operands) > 1 else ufunc(*operands)

    def at_one_point(*point: float) -> float:
        return float(operate(node.operator, [arb(float(value)) for value in point]))

    return np.vectorize(at_one_point, otypes=[np.float64])(*operands)
