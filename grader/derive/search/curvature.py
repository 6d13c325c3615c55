"""Concavity by the rules of composition, in the parameters as given or in better ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations

import sympy
from sympy import Add, Expr, S, Symbol, exp, log

from grader.derive.search.algebra import derivative, factorise, is_affine
from grader.derive.search.numbers import order
from grader.derive.search.region import Limit, Region

_A, _B = Symbol("a'", real=True), Symbol("b'", positive=True)


@dataclass(frozen=True)
class Concavity:
    """The function is concave in `coordinates`, which are formulas in the parameters.

    With none, it is concave along half-circles in the plane of a location and a scale.
    """

    coordinates: tuple[Expr, ...]


def concavity(function: Expr, region: Region) -> Concavity | None:
    if is_concave(function, region):
        return Concavity(region.symbols)
    for change, coordinates in _changes(region):
        changed = _opened(function.xreplace(change))
        if is_concave(changed, Region((_A, _B), (Limit(_B, closed=False),))):
            return Concavity(coordinates)
    pairs = permutations(region.symbols, 2) if len(region.symbols) == 2 else ()
    return Concavity(()) if any(_is_student(function, m, s, region) for m, s in pairs) else None


def _is_student(function: Expr, location: Symbol, scale: Symbol, region: Region) -> bool:
    """Whether it is c log(s) - sum of w log((x - m)^2 + k s^2), with c at least the sum of the w.

    Such are the Cauchy and Student's t. Each log(((x - m)^2 + k s^2)/s), and -log(s), is convex
    along the half-circles that stand on the axis s = 0, and one of those joins any two points.
    """
    surplus, stretches = S.Zero, set()
    for term in Add.make_args(function):
        weight, core = term.as_independent(location, scale, as_Add=False)
        if core == 1:
            continue
        factored = factorise(core.args[0]) if isinstance(core, log) else None
        if factored is None:
            return False
        for factor in factored.factors:
            multiple = weight * factor.power
            if factor.expr == scale:
                surplus += multiple
                continue
            stretch = _circle(factor.expr, location, scale)
            if stretch is None or region.sign(multiple) >= 0:
                return False
            surplus += multiple
            stretches.add(stretch)
    return len(stretches) == 1 and region.sign(scale) > 0 and order(surplus, S.Zero) >= 0


def _circle(polynomial: Expr, location: Symbol, scale: Symbol) -> Expr | None:
    """k, if the polynomial is a multiple of (x - m)^2 + k s^2 with k positive."""
    slope = derivative(polynomial, location)
    square, stretch = (
        derivative(slope, location) / 2,
        derivative(derivative(polynomial, scale), scale) / 2,
    )
    if not (square.is_Rational and stretch.is_Rational and square * stretch > 0) or slope.has_free(
        scale
    ):
        return None
    rest = sympy.expand(polynomial - slope**2 / (4 * square) - stretch * scale**2)
    return stretch / square if rest == 0 else None


def _changes(region: Region) -> Iterator[tuple[Mapping[Symbol, Expr], tuple[Expr, ...]]]:
    """The coordinates in which scale, location-scale and shape-scale families are concave."""
    if len(region.symbols) == 1 and region.sign(scale := region.symbols[0]) > 0:
        yield {scale: 1 / _B}, (1 / scale,)
        yield {scale: exp(_A)}, (log(scale),)
    elif len(region.symbols) == 2:
        for first, second in permutations(region.symbols):
            if region.sign(second) > 0:
                yield {first: _A / _B, second: 1 / _B}, (first / second, 1 / second)
                if region.sign(first) > 0:
                    yield {first: exp(_A / _B), second: _B}, (second * log(first), second)


def _opened(expr: Expr) -> Expr:
    """With products multiplied out inside each function, so that (x - a/b) b is seen as affine."""
    if not expr.args or expr.is_number:
        return expr
    rebuilt = expr.func(*map(_opened, expr.args))
    if rebuilt.is_Pow and not rebuilt.exp.is_number:
        return exp(sympy.expand_mul(rebuilt.exp * sympy.expand_log(log(rebuilt.base))))
    if isinstance(rebuilt, log):
        return sympy.expand_log(rebuilt, deep=False)
    if rebuilt.is_Mul and rebuilt.is_rational_function(_A, _B):
        return sympy.expand_mul(rebuilt)
    return rebuilt


def is_concave(function: Expr, region: Region) -> bool:
    return _bends(function, -1, region)


def _bends(expr: Expr, way: int, region: Region) -> bool:
    """Whether the expression is convex, for `way` 1, or concave, for -1."""
    if is_affine(expr):
        return True
    if expr.is_Add:
        return all(_bends(term, way, region) for term in expr.args)
    weight, core = expr.as_independent(*region.symbols, as_Add=False)
    if weight != 1:
        sign = region.sign(weight)
        return bool(sign) and _bends(core, way * sign, region)
    if expr.is_Pow and expr.exp.is_Rational and is_affine(expr.base):
        if expr.exp.is_even and expr.exp > 0:
            return way > 0
        return region.sign(expr.base) > 0 and (way < 0) == bool(0 < expr.exp < 1)
    if way < 0:
        return isinstance(expr, log) and _bends(expr.args[0], -1, region)
    if isinstance(expr, sympy.Abs | sympy.loggamma):
        return is_affine(expr.args[0])
    if isinstance(expr, sympy.Max):
        return all(_bends(option, 1, region) for option in expr.args)
    return _is_log_convex(expr.args[0] if isinstance(expr, log) else expr, region)


def _is_log_convex(expr: Expr, region: Region) -> bool:
    """Sums and products of such functions are again log-convex, and each is convex."""
    if expr.is_number:
        return region.sign(expr) > 0
    if expr.is_Add or expr.is_Mul:
        return all(_is_log_convex(part, region) for part in expr.args)
    if isinstance(expr, exp):
        return _bends(expr.exp, 1, region)
    if expr.is_Pow and expr.base.is_number:
        return region.sign(expr.base) > 0 and is_affine(expr.exp)
    return isinstance(expr, sympy.cosh) and is_affine(expr.args[0])
