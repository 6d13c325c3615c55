"""The functions that may be typed, and the trees that they stand for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from grader.formula.limits import MAX_LENGTH
from grader.formula.tree import Apply, Node, integer

_TRIGONOMETRIC = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_ONE, _TWO = integer(1), integer(2)


class Function(NamedTuple):
    build: Callable[..., Node]
    fewest: int = 1
    most: int = 1


def _log(value: Node, base: Node | None = None) -> Node:
    return Apply("log", value) if base is None else Apply("div", _log(value), _log(base))


def _root(value: Node, degree: Node) -> Node:
    exponent = Apply("div", _ONE, degree)
    is_odd = degree.exact is not None and degree.exact.q == 1 and degree.exact.p % 2
    if is_odd and (value.exact is None or value.exact < 0):
        return Apply("mul", Apply("sign", value), Apply("pow", Apply("abs", value), exponent))
    return Apply("pow", value, exponent)


def _beta(first: Node, second: Node) -> Node:
    product = Apply("mul", Apply("gamma", first), Apply("gamma", second))
    return Apply("div", product, Apply("gamma", Apply("add", first, second)))


def _normal_cdf(value: Node) -> Node:
    error = Apply("erf", Apply("div", value, Apply("sqrt", _TWO)))
    return Apply("div", Apply("add", _ONE, error), _TWO)


def _logit(value: Node) -> Node:
    return _log(Apply("div", value, Apply("add", _ONE, Apply("neg", value))))


def _sigmoid(value: Node) -> Node:
    return Apply("div", _ONE, Apply("add", _ONE, Apply("exp", Apply("neg", value))))


def _reciprocal(operator: str) -> Function:
    return Function(lambda value: Apply("div", _ONE, Apply(operator, value)))


def _plain(operator: str, fewest: int = 1, most: int = 1) -> Function:
    return Function(partial(Apply, operator), fewest, most)


_SPELLINGS = {
    "log": Function(_log, 1, 2),
    "ln loge": _plain("log"),
    "log10": Function(lambda value: _log(value, integer(10))),
    "log2": Function(lambda value: _log(value, _TWO)),
    "log1p": Function(lambda value: _log(Apply("add", _ONE, value))),
    "logit": Function(_logit),
    "sigmoid expit": Function(_sigmoid),
    "exp": _plain("exp"),
    "sqrt √": _plain("sqrt"),
    "cbrt": Function(lambda value: _root(value, integer(3))),
    "root": Function(_root, 2, 2),
    "pow power": _plain("pow", 2, 2),
    "frac fraction rational": _plain("div", 2, 2),
    "abs fabs": _plain("abs"),
    "sign sgn": _plain("sign"),
    "floor": _plain("floor"),
    "ceil ceiling": _plain("ceil"),
    "max": _plain("max", 2, MAX_LENGTH),
    "min": _plain("min", 2, MAX_LENGTH),
    "factorial fact": _plain("factorial"),
    "binomial binom comb combin ncr nchoosek choose": _plain("binomial", 2, 2),
    "gamma": _plain("gamma"),
    "loggamma lgamma gammaln lngamma": _plain("loggamma"),
    "polygamma": _plain("polygamma", 2, 2),
    "digamma psi": Function(partial(Apply, "polygamma", integer(0))),
    "trigamma": Function(partial(Apply, "polygamma", _ONE)),
    "beta": Function(_beta, 2, 2),
    "erf": _plain("erf"),
    "erfc": Function(lambda value: Apply("add", _ONE, Apply("neg", Apply("erf", value)))),
    "Phi pnorm": Function(_normal_cdf),
    **{name: _plain(name) for name in _TRIGONOMETRIC},
    **{f"a{name} arc{name}": _plain(f"a{name}") for name in _TRIGONOMETRIC},
    "sec": _reciprocal("cos"),
    "csc cosec": _reciprocal("sin"),
    "cot": _reciprocal("tan"),
    "sech": _reciprocal("cosh"),
    "csch": _reciprocal("sinh"),
    "coth": _reciprocal("tanh"),
}
FUNCTIONS = {name: function for names, function in _SPELLINGS.items() for name in names.split()}
