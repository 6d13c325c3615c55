"""Derivatives, factors and closed-form roots, by methods whose work is bounded."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd, lcm
from typing import TypeAlias

import sympy
from flint import fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly
from sympy import Add, Expr, Mul, Rational, S, Symbol, exp, log, sqrt

from grader.derive.numbers import exact
from grader.derive.search.numbers import order
from grader.formula.values import Q

_MOST_KERNELS = 16
_MOST_TERMS = 400
_SMALL_POWER = 8
_MOST_UNDER_A_ROOT = 1

Ratio: TypeAlias = tuple[fmpq_mpoly, fmpq_mpoly]


@lru_cache(maxsize=4096)
def derivative(expr: Expr, symbol: Symbol) -> Expr:
    """For real arguments. Several times as fast as `diff`, which allows for complex ones."""
    if expr == symbol or not expr.has_free(symbol):
        return S.One if expr == symbol else S.Zero
    arguments = expr.args
    slopes = [derivative(argument, symbol) for argument in arguments]
    if expr.is_Add:
        return Add(*slopes)
    moving = [(place, slope) for place, slope in enumerate(slopes) if slope != 0]
    if expr.is_Mul:
        return Add(*(Mul(*arguments[:at], slope, *arguments[at + 1 :]) for at, slope in moving))
    return Add(*(_partial(expr, at) * slope for at, slope in moving))


def _partial(expr: Expr, place: int) -> Expr:
    others = expr.args[:place] + expr.args[place + 1 :]
    if expr.is_Pow:
        return expr * log(expr.base) if place else expr.exp * expr.base ** (expr.exp - 1)
    if isinstance(expr, sympy.Abs):
        return sympy.sign(expr.args[0], evaluate=False)
    if isinstance(expr, sympy.Max | sympy.Min):
        lead = sympy.sign(expr.args[place] - expr.func(*others), evaluate=False)
        return (1 + lead) / 2 if isinstance(expr, sympy.Max) else (1 - lead) / 2
    if isinstance(expr, sympy.sign | sympy.floor | sympy.ceiling):
        return S.Zero
    return expr.fdiff(place + 1)


def linear_parts(expr: Expr, symbol: Symbol) -> tuple[Expr, Expr] | None:
    """The slope and the intercept, if the expression is linear in the symbol."""
    if not expr.is_polynomial(symbol) or (slope := derivative(expr, symbol)).has_free(symbol):
        return None
    return slope, expr.xreplace({symbol: S.Zero})


def is_affine(expr: Expr) -> bool:
    parts = (linear_parts(expr, symbol) for symbol in expr.free_symbols)
    return all(part is not None and part[0].is_number for part in parts)


@dataclass(frozen=True, eq=False)
class Factor:
    """An irreducible polynomial in kernels such as `theta`, `exp(-theta)` or `log(30)`."""

    polynomial: fmpq_mpoly
    kernels: tuple[Expr, ...]
    # Negative in a denominator.
    power: int

    def _term(self, degrees: tuple[int, ...], coefficient: Q, without: int = -1) -> Expr:
        powers = enumerate(zip(self.kernels, degrees, strict=True))
        return Mul(
            exact(coefficient), *(k ** int(d) for at, (k, d) in powers if d and at != without)
        )

    @cached_property
    def expr(self) -> Expr:
        return Add(*(self._term(*term) for term in self.polynomial.terms()))

    @property
    def constants(self) -> int:
        """How many irrational numbers it holds."""
        used = zip(self.kernels, self.polynomial.degrees(), strict=True)
        return sum(bool(degree and kernel.is_number) for kernel, degree in used)

    def kernels_in(self, symbol: Symbol) -> list[Expr]:
        used = zip(self.kernels, self.polynomial.degrees(), strict=True)
        return [kernel for kernel, degree in used if degree and kernel.has_free(symbol)]

    def coefficients(self, kernel: Expr) -> dict[int, Expr]:
        """By degree in one kernel."""
        place = self.kernels.index(kernel)
        terms: dict[int, list[Expr]] = {}
        for degrees, coefficient in self.polynomial.terms():
            terms.setdefault(int(degrees[place]), []).append(
                self._term(degrees, coefficient, place)
            )
        return {degree: Add(*summands) for degree, summands in terms.items()}

    def over_rationals(self, kernel: Expr) -> fmpq_poly | None:
        """As a polynomial in one kernel, if it holds no other."""
        coefficients = self.coefficients(kernel)
        if not all(coefficient.is_Rational for coefficient in coefficients.values()):
            return None
        row = (coefficients.get(degree, S.Zero) for degree in range(max(coefficients) + 1))
        return fmpq_poly([Q(entry.p, entry.q) for entry in row])


@dataclass(frozen=True)
class Factored:
    constant: Rational
    factors: tuple[Factor, ...]

    @property
    def expr(self) -> Expr:
        return self.constant * Mul(*(factor.expr**factor.power for factor in self.factors))


class _TooLarge(Exception):
    pass


@lru_cache(maxsize=1024)
def factorise(expr: Expr, focus: Symbol | None = None) -> Factored | None:
    """Over a common denominator. None when that would be too large to be of use.

    With a focus, a sum that is free of it and is no rational function stays one kernel.
    """
    converter = _Converter(expr, focus)
    try:
        above, below = converter.ratio(expr)
    except _TooLarge:
        return None
    if above.is_zero():
        return Factored(S.Zero, ())
    kernels = (*converter.kernels, *[S.One] * (_MOST_KERNELS - len(converter.kernels)))
    (scale, tops), (divisor, bottoms) = above.factor(), below.factor()
    factors = [Factor(polynomial, kernels, int(power)) for polynomial, power in tops]
    factors += [Factor(polynomial, kernels, -int(power)) for polynomial, power in bottoms]
    return Factored(exact(scale / divisor), tuple(factors))


def simplified(expr: Expr) -> Expr:
    """Factored, where that is no longer than the expression as it stands."""
    factored = None if expr.is_Atom else factorise(expr)
    return expr if factored is None else min(factored.expr, expr, key=size)


def size(expr: Expr) -> int:
    return 1 + sum(map(size, expr.args))


def is_rational_function(expr: Expr) -> bool:
    if expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
        return all(map(is_rational_function, expr.args))
    return bool(expr.is_Rational or expr.is_Symbol)


def _simple_powers(power: Expr) -> Iterator[tuple[Expr, Rational, Expr]]:
    """Factors base^(multiple * rest), one for each term of the exponent."""
    base, exponent = power.as_base_exp()
    for term in Add.make_args(sympy.expand_mul(exponent) if exponent.args else exponent):
        yield base, *term.as_coeff_Mul()


class _Converter:
    """From an expression to a ratio of polynomials in its kernels."""

    _ring = fmpq_mpoly_ctx.get(("k", _MOST_KERNELS), "lex")

    def __init__(self, expr: Expr, focus: Symbol | None) -> None:
        self.kernels: list[Expr] = []
        self._focus = focus
        self._one = self._ring.constant(1)
        # A kernel is the largest power of which the others are whole powers: with theta^(3/2)
        # about, it is theta^(1/2), and with exp(-5 theta) and exp(10 theta), exp(5 theta).
        self._units: dict[tuple[Expr, Expr], Rational] = {}
        for power in (*expr.atoms(sympy.Pow, exp), *expr.free_symbols):
            for base, multiple, rest in _simple_powers(power):
                unit = self._units.get((base, rest), multiple)
                self._units[base, rest] = Rational(gcd(unit.p, multiple.p), lcm(unit.q, multiple.q))

    def _kernel(self, kernel: Expr, power: int = 1) -> Ratio:
        if kernel not in self.kernels:
            if len(self.kernels) == _MOST_KERNELS:
                raise _TooLarge
            self.kernels.append(kernel)
        return self._raised((self._ring.gen(self.kernels.index(kernel)), self._one), power)

    def _raised(self, ratio: Ratio, power: int) -> Ratio:
        above, below = ratio if power > 0 else ratio[::-1]
        terms = max(len(above), len(below))
        if abs(power) > _MOST_TERMS or (terms > 2 and terms ** abs(power) > _MOST_TERMS**2):
            raise _TooLarge
        return self._reduced(above ** abs(power), below ** abs(power))

    def _reduced(self, above: fmpq_mpoly, below: fmpq_mpoly) -> Ratio:
        if max(len(above), len(below)) > _MOST_TERMS or below.is_zero():
            raise _TooLarge
        common = above.gcd(below)
        return above / common, below / common

    def _product(self, ratios: Iterator[Ratio]) -> Ratio:
        above, below = self._one, self._one
        for top, bottom in ratios:
            above, below = self._reduced(above * top, below * bottom)
        return above, below

    def _summands(self, total: Expr) -> Iterator[Ratio]:
        opaque = []
        for term in total.args:
            if self._focus is None or term.has_free(self._focus) or is_rational_function(term):
                yield self.ratio(term)
            else:
                opaque.append(term)
        if opaque:
            yield self._kernel(Add(*opaque)) if opaque[1:] else self.ratio(opaque[0])

    def _power(self, base: Expr, multiple: Rational, rest: Expr) -> Ratio:
        plain = rest == 1 and base is not S.Exp1
        if plain and multiple.is_Integer and not base.is_Symbol:
            return self._raised(self.ratio(base), int(multiple))
        unit = self._units[base, rest]
        if abs(multiple / unit) > _SMALL_POWER and not (plain and base.is_Symbol):
            unit = abs(multiple)
        return self._kernel(base ** (unit * rest), int(multiple / unit))

    def ratio(self, expr: Expr) -> Ratio:
        if expr.is_Rational:
            return self._ring.constant(Q(expr.p, expr.q)), self._one
        if expr.is_Add:
            above, below = self._ring.constant(0), self._one
            for top, bottom in self._summands(expr):
                above, below = self._reduced(above * bottom + top * below, below * bottom)
            return above, below
        if expr.is_Mul:
            return self._product(map(self.ratio, expr.args))
        if expr.is_Symbol or expr.is_Pow or isinstance(expr, exp):
            return self._product(self._power(*power) for power in _simple_powers(expr))
        return self._kernel(expr)


@dataclass(frozen=True)
class Formula:
    """A root, which is real where each of `positive` is positive."""

    value: Expr
    positive: tuple[Expr, ...] = ()


def closed_roots(factor: Factor, symbol: Symbol) -> list[Formula] | None:
    """Every real root, if the factor is linear or quadratic in a power of one invertible kernel."""
    kernels = factor.kernels_in(symbol)
    if len(kernels) != 1:
        return None if kernels else []
    coefficients = factor.coefficients(kernels[0])
    coefficients = {d: c for d, c in coefficients.items() if not c.is_number or order(c, S.Zero)}
    step = gcd(*coefficients)
    if not step or max(coefficients) > 2 * step:
        return None
    # Such a square root is no use to read, and SymPy can take for ever over its sign.
    if max(coefficients) > step and factor.constants > _MOST_UNDER_A_ROOT:
        return None
    c, b, a = (coefficients.get(degree * step, S.Zero) for degree in range(3))
    if a == 0:
        powers = [Formula(c / -b if b.could_extract_minus_sign() else -c / b)]
    else:
        square = discriminant(a, b, c)
        powers = [Formula((side * sqrt(square) - b) / (2 * a), (square,)) for side in (1, -1)]
    roots = [invert(kernels[0], symbol, f) for power in powers for f in _real_roots(power, step)]
    return None if None in roots else [root for root in roots if root]


def discriminant(a: Expr, b: Expr, c: Expr) -> Expr:
    """Multiplied out, if that is shorter."""
    square = b * b - 4 * a * c
    return min(square, sympy.expand(square, log=False), key=size) if size(square) < 60 else square


def _real_roots(power: Formula, degree: int) -> list[Formula]:
    if degree == 1:
        return [power]
    value, root = power.value, Rational(1, degree)
    sides = ((1, 1), (-1, -1 if degree % 2 else 1))
    return [
        Formula(out * (side * value) ** root, (*power.positive, side * value))
        for out, side in sides
    ]


def invert(kernel: Expr, symbol: Symbol, target: Formula) -> Formula | None:
    """Where a chain of monotone functions of the symbol takes a value."""
    value, positive = target.value, target.positive
    inner = [argument for argument in kernel.args if argument.has_free(symbol)]
    if len(inner) != 1:
        return target if kernel == symbol else None
    rest = [argument for argument in kernel.args if argument is not inner[0]]
    if kernel.is_Add or kernel.is_Mul:
        found = Formula(value - Add(*rest) if kernel.is_Add else value / Mul(*rest), positive)
    elif isinstance(kernel, log):
        found = Formula(exp(value), positive)
    elif kernel.is_Pow and kernel.exp == -1:
        found = Formula(1 / value, (*positive, value**2))
    elif kernel.is_Pow and inner[0] is kernel.base and not kernel.exp.is_integer:
        found = Formula(value ** (1 / kernel.exp), (*positive, value))
    elif isinstance(kernel, exp) or (kernel.is_Pow and inner[0] is kernel.exp):
        found = Formula(log(value) / log(kernel.base), (*positive, value))
    else:
        return None
    return invert(inner[0], symbol, found)
