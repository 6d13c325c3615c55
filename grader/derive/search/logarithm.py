"""The logarithm of a product as a sum, split only at factors whose signs are known."""

import sympy
from sympy import Add, Expr, Mul, S, log, loggamma

from grader.derive.search.algebra import factorise
from grader.derive.search.region import Region


def logarithm(expr: Expr, region: Region) -> Expr:
    """It holds where the argument of every gamma function is positive."""
    terms, doubtful = _split(expr, region)
    constants: dict[Expr, Expr] = {}
    varying = []
    for term in Add.make_args(Add(*terms)):
        multiple, core = term.as_coeff_Mul()
        if term.is_number and isinstance(core, log):
            constants[multiple] = constants.get(multiple, S.One) * core.args[0]
        else:
            varying.append(term)
    gathered = (multiple * log(product) for multiple, product in constants.items())
    return Add(*varying, *gathered, log(doubtful))


def _split(expr: Expr, region: Region) -> tuple[list[Expr], Expr]:
    """Terms of the logarithm, and the factor that is left because it may be negative."""
    if expr.is_Mul:
        pieces = [_split(factor, region) for factor in expr.args]
        return [term for terms, _ in pieces for term in terms], Mul(*(left for _, left in pieces))
    if isinstance(expr, sympy.exp):
        return list(Add.make_args(expr.exp)), S.One
    if expr.is_Pow:
        terms, left = _split(expr.base, region)
        terms = [expr.exp * term for term in terms]
        if expr.exp.is_Integer and expr.exp.is_odd:
            return terms, left**expr.exp
        if expr.exp.is_Integer:
            return [*terms, expr.exp / 2 * log(left**2)], S.One
        return [*terms, expr.exp * log(left)], S.One
    if isinstance(expr, sympy.gamma | sympy.factorial):
        return [loggamma(expr.args[0] + int(isinstance(expr, sympy.factorial)))], S.One
    if isinstance(expr, sympy.binomial):
        top, chosen = expr.args
        return [loggamma(top + 1), -loggamma(chosen + 1), -loggamma(top - chosen + 1)], S.One
    if expr.is_Add and (product := _as_product(expr)) is not None:
        return _split(product, region)
    sign = 1 if isinstance(expr, sympy.Abs) else region.sign(expr)
    return ([log(sign * expr)], S(sign)) if sign else ([], expr)


def _as_product(total: Expr) -> Expr | None:
    """A polynomial's factors, as in p^2 + 2 p (1 - p - q), or a ratio's, as in 1 - r/(r + 3)."""
    factored = factorise(total) if total.free_symbols and total.is_rational_function() else None
    if factored is None:
        return None
    if abs(factored.constant) == 1 and [factor.power for factor in factored.factors] == [1]:
        return None
    if any(factor.polynomial.total_degree() > 1 for factor in factored.factors):
        return None
    return Mul(factored.constant, *(f.expr**f.power for f in factored.factors), evaluate=False)
