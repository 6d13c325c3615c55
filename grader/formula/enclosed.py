"""A real number that is known by rigorous enclosures, usable inside SymPy expressions."""

from collections.abc import Callable
from itertools import count
from typing import Any

from flint import arb
from sympy import AtomicExpr, Float

_serials = count()


class Enclosed(AtomicExpr):  # type: ignore[misc]
    """`ball(bits)` contains the number, and narrows without limit as `bits` grows."""

    is_number = True
    is_real = True
    is_finite = True
    is_commutative = True
    is_comparable = True

    ball: Callable[[int], arb]
    serial: int

    def __new__(cls, ball: Callable[[int], arb]) -> "Enclosed":
        number: Enclosed = super().__new__(cls)
        number.ball = ball
        number.serial = next(_serials)
        return number

    def _hashable_content(self) -> tuple[int]:
        return (self.serial,)

    def _eval_evalf(self, prec: int) -> Any:
        mantissa, exponent = self.ball(prec + 20).mid().man_exp()
        return Float(int(mantissa), precision=prec + 20) * Float(2, precision=prec) ** int(exponent)

    def _sympystr(self, printer: Any) -> str:
        return str(self.evalf(15))
