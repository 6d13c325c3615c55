"""Moving exact numbers between FLINT, which computes quickly, and SymPy, which keys are made of."""

from flint import arb, ctx
from sympy import Expr, Rational, S

from grader.formula.evaluate import approximate, ball
from grader.formula.symbolic import from_sympy
from grader.formula.values import Q


def exact(number: Q | int | Expr) -> Expr:
    if isinstance(number, Q):
        return Rational.from_coprime_ints(int(number.p), int(number.q))
    return Rational(number) if isinstance(number, int) else number


def enclosure(number: Q | Expr) -> Q | arb:
    """A rational as it is, and any other number as a ball at the working precision."""
    if isinstance(number, Q):
        return number
    if number.is_Rational:
        return Q(number.p, number.q)
    return ball(from_sympy(number), {}, ctx.prec)


def close_rational(number: Q | Expr, bits: int = 128) -> Q:
    """The number itself if it is rational, else one that shares about that many leading bits."""
    if isinstance(number, Q):
        return number
    if number.is_Rational:
        return Q(number.p, number.q)
    return approximate(from_sympy(number), bits * 3 // 10)


def is_defined(expr: Expr) -> bool:
    """False where a substitution divided by zero or took the logarithm of a number below it."""
    return not expr.has(S.ComplexInfinity, S.NaN, S.Infinity, S.NegativeInfinity, S.ImaginaryUnit)


def to_float(number: Q | Expr) -> float:
    """For plots and likelihood ratios, never for a key. Too large a number becomes infinite."""
    return float(arb(close_rational(number)))
