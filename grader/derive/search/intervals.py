"""Rigorous bounds on an expression over a box whose sides may be infinite.

Balls cannot do this: they have no half-lines, and the logarithm of one that touches 0 is undefined.
An interval holds every value that the expression takes where it is defined.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TypeAlias

import sympy
from flint import arb
from sympy import Expr, Symbol

from grader.derive.search.numbers import ball_of

# The ends are exact.
Interval: TypeAlias = tuple[arb, arb]
Operation: TypeAlias = Callable[..., Interval]

ZERO, ONE, INFINITY, MINUS_INFINITY = arb(0), arb(1), arb.pos_inf(), arb.neg_inf()
WHOLE: Interval = (MINUS_INFINITY, INFINITY)
# The gamma function falls until 1.4616..., where its logarithm is -0.12148...
_GAMMA_TURNS = (arb(187) / 128, arb(188) / 128)
_LEAST_LOG_GAMMA = arb(-1) / 8


def outward(low: arb, high: arb) -> Interval:
    """From the bottom of one ball to the top of another. An undefined end is infinite."""
    return (
        low.lower() if low.is_finite() else MINUS_INFINITY,
        high.upper() if high.is_finite() else INFINITY,
    )


def around(ball: arb) -> Interval:
    return outward(ball, ball)


def as_ball(interval: Interval) -> arb:
    return interval[0].union(interval[1])


def is_bounded(interval: Interval) -> bool:
    return bool(interval[0].is_finite() and interval[1].is_finite())


def strict_sign(interval: Interval) -> int:
    return 1 if interval[0] > ZERO else -1 if interval[1] < ZERO else 0


def add(*terms: Interval) -> Interval:
    low, high = terms[0]
    for term in terms[1:]:
        low, high = low + term[0], high + term[1]
    return outward(low, high)


def _times(left: arb, right: arb) -> arb:
    return ZERO if left.is_zero() or right.is_zero() else left * right


def multiply(left: Interval, right: Interval) -> Interval:
    (a, b), (c, d) = left, right
    if a >= ZERO:
        return outward(_times(a if c >= ZERO else b, c), _times(b if d >= ZERO else a, d))
    if b <= ZERO:
        return outward(_times(a if d >= ZERO else b, d), _times(b if c >= ZERO else a, c))
    if c >= ZERO or d <= ZERO:
        return multiply(right, left)
    first, second = outward(a * d, a * c), outward(b * c, b * d)
    return min(first[0], second[0]), max(first[1], second[1])


def _absolute(interval: Interval) -> Interval:
    low, high = interval
    return outward(max(low, -high, ZERO), max(-low, high))


def _reciprocal(interval: Interval) -> Interval:
    low, high = interval
    if low < ZERO < high:
        return WHOLE
    return outward(ONE / high if high.is_finite() else ZERO, ONE / low if low.is_finite() else ZERO)


def _whole_power(exponent: int, base: Interval) -> Interval:
    if exponent == -1:
        return _reciprocal(base)
    if exponent < 0:
        return _reciprocal(_whole_power(-exponent, base))
    low, high = base if exponent % 2 else _absolute(base)
    return outward(low**exponent if low else ZERO, high**exponent if high else ZERO)


def _rising(function: Callable[[arb], arb], least: arb, most: arb, interval: Interval) -> Interval:
    """For an increasing function whose values lie between `least` and `most`."""
    low, high = outward(*(function(end) if end.is_finite() else end for end in interval))
    return max(low, least), min(high, most)


def _on_positives(operation: Operation, interval: Interval) -> Interval:
    return operation(interval) if interval[0] >= ZERO else WHOLE


_exp = partial(_rising, arb.exp, ZERO, INFINITY)
_log = partial(_rising, arb.log, *WHOLE)
_digamma = partial(_on_positives, partial(_rising, arb.digamma, *WHOLE))


def _power(base: Interval, exponent: Interval) -> Interval:
    return _exp(multiply(exponent, _log(base))) if base[0] >= ZERO else WHOLE


def _root(base: Interval, exponent: Interval) -> Interval:
    """A power that is not whole, and so is defined only where its base is not negative."""
    return _power((max(base[0], ZERO), base[1]), exponent)


def _log_gamma(interval: Interval) -> Interval:
    low, high = interval
    if low < ZERO:
        return WHOLE
    if low > _GAMMA_TURNS[1]:
        return outward(low.lgamma(), high.lgamma())
    if high < _GAMMA_TURNS[0]:
        return outward(high.lgamma(), low.lgamma())
    return _LEAST_LOG_GAMMA, max(around(low.lgamma())[1], around(high.lgamma())[1])


def _polygamma(rank: Interval, interval: Interval) -> Interval:
    whole = int(rank[0].fmpz())
    if not whole or interval[0] < ZERO:
        return _digamma(interval)
    far, close = (arb(whole + 1).zeta(end) if end.is_finite() else ZERO for end in interval[::-1])
    return multiply(around((-1) ** (whole + 1) * arb.fac_ui(whole)), outward(far, close))


def _wave(function: Callable[[arb], arb], interval: Interval) -> Interval:
    low, high = around(function(as_ball(interval)))
    return max(low, -ONE), min(high, ONE)


def _unknown(*arguments: Interval) -> Interval:
    return WHOLE


_OPERATIONS: dict[type, Operation] = {
    sympy.Add: add,
    sympy.Mul: lambda *factors: reduce(multiply, factors),
    sympy.Pow: _power,
    sympy.exp: _exp,
    sympy.log: _log,
    sympy.Abs: _absolute,
    sympy.sign: lambda interval: (interval[0].sgn(), interval[1].sgn()),
    sympy.Max: lambda *options: (max(o[0] for o in options), max(o[1] for o in options)),
    sympy.Min: lambda *options: (min(o[0] for o in options), min(o[1] for o in options)),
    sympy.loggamma: _log_gamma,
    sympy.gamma: partial(_on_positives, lambda interval: _exp(_log_gamma(interval))),
    sympy.polygamma: _polygamma,
    sympy.erf: partial(_rising, arb.erf, -ONE, ONE),
    sympy.tanh: partial(_rising, arb.tanh, -ONE, ONE),
    sympy.sinh: partial(_rising, arb.sinh, *WHOLE),
    sympy.cosh: lambda interval: _rising(arb.cosh, ONE, INFINITY, _absolute(interval)),
    sympy.atan: partial(_rising, arb.atan, *outward(-arb.pi() / 2, arb.pi() / 2)),
    sympy.sin: partial(_wave, arb.sin),
    sympy.cos: partial(_wave, arb.cos),
}


class Bounds:
    """Expressions compiled together, so that what they share is worked out once."""

    def __init__(self, expressions: Sequence[Expr], symbols: Sequence[Symbol]) -> None:
        self._slots: dict[Expr, int] = {symbol: place for place, symbol in enumerate(symbols)}
        self._constants: list[Interval | None] = [None] * len(symbols)
        self._program: list[tuple[int, Operation, list[int]]] = []
        self._results = [self._slot(expression) for expression in expressions]
        self.cost = 1 + sum(len(arguments) for _, _, arguments in self._program)

    def _slot(self, expr: Expr) -> int:
        if expr in self._slots:
            return self._slots[expr]
        operation, operands = _OPERATIONS.get(type(expr), _unknown), expr.args
        if expr.is_Pow and expr.exp.is_Integer:
            operation, operands = partial(_whole_power, int(expr.exp)), (expr.base,)
        elif expr.is_Pow and expr.exp.is_Rational:
            operation = _root
        constant = around(ball_of(expr)) if expr.is_number else None
        arguments = [] if constant else [self._slot(operand) for operand in operands]
        slot = self._slots[expr] = len(self._constants)
        self._constants.append(constant)
        if not constant:
            self._program.append((slot, operation, arguments))
        return slot

    def __call__(self, box: Sequence[Interval]) -> list[Interval]:
        values = [*box, *(constant or WHOLE for constant in self._constants[len(box) :])]
        for slot, operation, arguments in self._program:
            values[slot] = operation(*[values[argument] for argument in arguments])
        return [values[slot] for slot in self._results]


def halves(interval: Interval) -> tuple[Interval, Interval]:
    """Two pieces. The cut avoids round numbers, and crosses orders of magnitude quickly."""
    low, high = interval
    if high <= ZERO:
        (a, b), (c, d) = halves((-high, -low))
        return (-d, -c), (-b, -a)
    if low < ZERO and not is_bounded(interval):
        cut = arb(-1) / 1021 if low < -ONE else ONE + ONE / 1021
    elif not high.is_finite():
        cut = low * 4 + ONE + ONE / 1021
    elif low > ZERO and high > low * 8:
        cut = (low * high).sqrt()
    else:
        cut = low + (high - low) * 509 / 1021
    return (low, cut.mid()), (cut.mid(), high)
