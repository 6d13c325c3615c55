"""The bridge between our trees and SymPy's expressions. No text crosses it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import sympy
from flint import arb, ctx, fmpz_poly
from sympy import Expr

from grader.errors import ReadError
from grader.formula import evaluate, printing
from grader.formula.enclosed import Enclosed
from grader.formula.limits import MAX_EXACT_BITS, MAX_MAGNITUDE, too_large, undefined
from grader.formula.tree import (
    PI,
    Apply,
    E,
    Enclosure,
    Name,
    Node,
    Number,
    combine,
    has_no_closed_form,
    integer,
)
from grader.formula.values import Q, Value, flatten, shape_of
from grader.text import Message

_FUNCTIONS = {
    "log": sympy.log,
    "exp": sympy.exp,
    "abs": sympy.Abs,
    "sign": sympy.sign,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "max": sympy.Max,
    "min": sympy.Min,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "gamma": sympy.gamma,
    "loggamma": sympy.loggamma,
    "polygamma": sympy.polygamma,
    "erf": sympy.erf,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "tan": sympy.tan,
    "asin": sympy.asin,
    "acos": sympy.acos,
    "atan": sympy.atan,
    "sinh": sympy.sinh,
    "cosh": sympy.cosh,
    "tanh": sympy.tanh,
    "asinh": sympy.asinh,
    "acosh": sympy.acosh,
    "atanh": sympy.atanh,
}
_OPERATORS = {function: operator for operator, function in _FUNCTIONS.items()}
_BUILDERS: dict[str, Callable[..., Expr]] = {
    **_FUNCTIONS,
    "pi": lambda: sympy.pi,
    "e": lambda: sympy.E,
    "add": sympy.Add,
    "neg": lambda value: -value,
    "mul": sympy.Mul,
    "div": lambda numerator, denominator: numerator / denominator,
    "pow": sympy.Pow,
    "percent": lambda value: value / 100,
    "sqrt": sympy.sqrt,
}
_CONSTANTS = {
    sympy.pi: PI,
    sympy.E: E,
    sympy.EulerGamma: Apply("neg", Apply("polygamma", integer(0), integer(1))),
}
_FACTORIALS = frozenset({"factorial", "binomial", "gamma", "loggamma", "polygamma"})
_MAX_SYMBOLIC_FACTORIAL = 100_000
# SymPy factors a number to take its root.
_MAX_RADICAND_BITS = 4096


def from_sympy(expr: Expr) -> Node:
    """The tree of a real expression, in a textbook's order. Raises `ReadError` for any other."""
    if expr.is_Rational:
        return Number(Q(expr.p, expr.q))
    if expr.is_Symbol:
        return Name(expr.name)
    if expr.is_Add:
        return _sum(expr)
    if expr.is_Mul or expr.is_Pow:
        return _product(expr)
    if expr.func in _OPERATORS:
        return Apply(_OPERATORS[expr.func], *map(from_sympy, expr.args))
    if isinstance(expr, Enclosed):
        return Enclosure(expr.ball)
    if isinstance(expr, sympy.CRootOf) and expr.is_real:
        return Enclosure(_root_ball(expr))
    if isinstance(expr, sympy.UnevaluatedExpr):
        return from_sympy(expr.args[0])
    if isinstance(expr, sympy.erfc):
        return from_sympy(1 - sympy.erf(expr.args[0]))
    if isinstance(expr, sympy.beta):
        return from_sympy(expr.rewrite(sympy.gamma))
    if expr in _CONSTANTS:
        return _CONSTANTS[expr]
    if expr.is_Atom:
        raise undefined()
    raise ReadError("unreadable", Message("formula.unsupported", name=expr.func.__name__))


def _root_ball(root: Expr) -> Callable[[int], arb]:
    polynomial = fmpz_poly([int(each) for each in reversed(root.poly.all_coeffs())])

    @cache
    def ball(bits: int) -> arb:
        with ctx.workprec(bits):
            # Both libraries list the real roots first, in increasing order.
            value: arb = polynomial.complex_roots()[root.index][0].real
        return value

    return ball


def _degree(term: Expr) -> Any:
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(term))
    return sum(
        power for base, power in powers if base.is_Symbol and power.is_Rational and power > 0
    )


def _sum(expr: Expr) -> Node:
    ordered = sorted(expr.args, key=lambda term: (term.is_number, -_degree(term)))
    terms = [from_sympy(term) for term in ordered]
    # `3 - x` reads better than `-x + 3`, but a longer polynomial keeps its constant last.
    for place, term in enumerate(terms):
        is_negative = term.operator == "neg" or (term.exact is not None and term.exact < 0)
        if not is_negative and (len(terms) == 2 or term.exact is None):
            terms.insert(0, terms.pop(place))
            break
    return combine("add", terms)


def _factor_order(factor: Expr) -> tuple[int, str]:
    base = factor.base if factor.is_Pow else factor
    if base.is_Symbol:
        return 2, base.name
    return 4 if base.is_Function else 0 if base.is_Rational else 1 if base.is_number else 3, ""


def _product(expr: Expr) -> Node:
    above: list[Node] = []
    below: list[Node] = []
    is_negative = False
    for factor in sorted(sympy.Mul.make_args(expr), key=_factor_order):
        if factor.is_Rational:
            is_negative ^= factor.p < 0
            above += [integer(abs(factor.p))] * (abs(factor.p) != 1)
            below += [integer(factor.q)] * (factor.q != 1)
        elif not factor.is_Pow:
            above.append(from_sympy(factor))
        elif factor.exp.is_Rational and factor.exp.p < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(factor.base, factor.exp))
    product = combine("mul", above or [integer(1)])
    if len(below) == 1 and below[0].exact and len(above) > 1 and above[-1].operator == "log":
        product = Apply("mul", Apply("div", combine("mul", above[:-1]), below[0]), above[-1])
    elif below:
        product = Apply("div", product, combine("mul", below))
    return Apply("neg", product) if is_negative else product


def _power(base: Expr, exponent: Expr) -> Node:
    if exponent is sympy.S.One:
        return from_sympy(base)
    if exponent is sympy.S.Half:
        return Apply("sqrt", from_sympy(base))
    return Apply("pow", from_sympy(base), from_sympy(exponent))


def to_sympy(node: Node, values: Mapping[str, Expr]) -> Expr:
    """The expression, with `values` for its names. Raises `ReadError` if SymPy would choke."""
    if node.exact is not None:
        return sympy.Rational(int(node.exact.p), int(node.exact.q))
    if isinstance(node, Name):
        return values[node.name]
    if isinstance(node, Enclosure):
        return Enclosed(node.ball)
    operands = [to_sympy(operand, values) for operand in node.operands]
    _check_size(node.operator, operands)
    try:
        return _BUILDERS[node.operator](*operands)
    except ValueError as error:  # Max and Min refuse what is not real.
        raise undefined() from error


def _check_size(operator: str, operands: list[Expr]) -> None:
    if operator in _FACTORIALS:
        if any(each.is_Rational and abs(each) > _MAX_SYMBOLIC_FACTORIAL for each in operands):
            raise too_large()
    elif operator == "exp":
        # SymPy turns exp(n log(2)) into 2^n.
        for term in sympy.Add.make_args(operands[0]):
            for logarithm in term.atoms(sympy.log):
                _check_size("pow", [logarithm.args[0], term.as_coeff_Mul()[0]])
    elif operator in ("pow", "sqrt"):
        exponent = operands[1] if operator == "pow" else sympy.S.Half
        numbers = operands[0].atoms(sympy.Rational)
        bits = max((max(abs(each.p), each.q).bit_length() - 1 for each in numbers), default=0)
        if exponent.is_Rational and (
            bits * abs(exponent.p) > MAX_MAGNITUDE * exponent.q // 10
            or (exponent.q != 1 and bits > _MAX_RADICAND_BITS)
            or (bits and exponent.q > MAX_EXACT_BITS**2)
        ):
            raise too_large()


def _shown(expr: Expr) -> Node:
    """A constant that has no closed form is shown as one decimal."""
    node = from_sympy(expr)
    if node.operands and expr.is_number and has_no_closed_form(node):
        return Enclosure(lambda bits: evaluate.ball(node, {}, bits))
    return node


def typed(value: Value) -> str:
    """A number, formula, vector or matrix as a learner would type it."""
    entries = [printing.to_text(_shown(entry)) for entry in flatten(value)]
    return printing.entries_text(entries, shape_of(value))


def latex(value: Value) -> str:
    entries = [printing.to_latex(_shown(entry)) for entry in flatten(value)]
    return printing.entries_latex(entries, shape_of(value))


def decimal(expr: Expr, digits: int = 15) -> str:
    return printing.decimal(from_sympy(expr), digits)
