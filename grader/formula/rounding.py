"""The rounding rule: when a numeral stands for a key that it does not equal."""

from dataclasses import dataclass
from math import log10
from typing import NamedTuple

from flint import arb

from grader.formula.match import Match
from grader.formula.numerals import decimal_value
from grader.formula.tree import Apply, Enclosure, Node, Number, Numeral
from grader.formula.values import Q

DEFAULT_DIGITS = 3
# Later digits are not held against anyone: they are where floating point goes astray.
CHECKED_DIGITS = 12

_NEARLY_ENOUGH = 2
# In powers of ten: how far the key can lie from a numeral of one digit, and of two or more.
_REACH_OF_ONE, _REACH_OF_TWO = 0.31, 0.05
_NUMERAL_OPERATORS = frozenset({"neg", "percent", "mul"})
_TEN = Q(10)
_HALF = Q(1, 2)


class Figures(NamedTuple):
    """A numeral's significant digits, and the power of ten that the last one counts."""

    digits: str
    place: int
    is_negative: bool = False
    # Zeros that end a whole number may only hold places, as in 12300.
    is_whole: bool = False

    @property
    def length(self) -> int:
        return len(self.digits)

    def cut(self, count: int) -> "Figures":
        dropped = max(self.length - count, 0)
        return Figures(self.digits[:count], self.place + dropped, self.is_negative)

    def _offset(self, key: Q) -> Q:
        """How far the key lies beyond the numeral, in units of the last digit."""
        if not self.digits:
            return abs(key) / _TEN**self.place
        size = -key if self.is_negative else key
        return size / _TEN**self.place - decimal_value(self.digits, "")

    def fit(self, key: Q) -> bool:
        """Whether these are the key's digits, rounded or cut off."""
        return -_HALF <= self._offset(key) < 1

    def round_alike(self, key: Q, count: int) -> bool:
        """Whether the key and the numeral are the same once rounded to `count` digits."""
        kept = self.cut(count)
        carry = self.digits[count : count + 1] >= "5"
        return -_HALF <= kept._offset(key) - carry < _HALF

    def are_right_for(self, key: Q, checked: int = CHECKED_DIGITS) -> bool:
        if self.length <= checked:
            return self.fit(key)
        return self.cut(checked).fit(key) or self.round_alike(key, checked)


def figures_of(node: Node) -> Figures | None:
    """The digits of a plain numeral such as `-0.667`, `75%` or `7.5*10^-1`; else None."""
    if isinstance(node, Numeral):
        whole, point, decimals = node.text.rstrip(".").partition(".")
        return Figures((whole + decimals).lstrip("0"), -len(decimals), is_whole=not point)
    operator, operands = node.operator, node.operands
    if operator not in _NUMERAL_OPERATORS:
        return None
    figures = figures_of(operands[0])
    if figures is None or len(operands) > 2:
        return None
    if operator == "neg":
        return figures._replace(is_negative=not figures.is_negative)
    shift = -2 if operator == "percent" else _power_of_ten(operands[1])
    return None if shift is None else figures._replace(place=figures.place + shift)


def blurred(node: Node) -> Node:
    """The tree, with each decimal of enough digits widened to what it may be rounded from."""
    if node.operands:
        return Apply(node.operator, *map(blurred, node.operands))
    figures = figures_of(node)
    if figures is None or figures.is_whole or figures.length < DEFAULT_DIGITS:
        return node
    unit = _TEN ** figures.cut(CHECKED_DIGITS).place
    return Enclosure(lambda bits: arb(node.exact) + unit * arb(0.25, 0.75))


def _power_of_ten(node: Node) -> int | None:
    if node.operator != "pow":
        return None
    base, exponent = node.operands
    is_ten = isinstance(base, Number) and base.exact == 10
    return (
        int(exponent.exact)
        if is_ten and exponent.exact is not None and exponent.exact.q == 1
        else None
    )


@dataclass(frozen=True, slots=True)
class Rule:
    """At most one setting. `tolerance` is an absolute distance, open to any form of answer."""

    digits: int | None = None
    decimals: int | None = None
    tolerance: Q | None = None
    exact: bool = False

    def judge(self, figures: Figures, key: Q) -> Match:
        """The match of a numeral that does not equal the key."""
        if self.exact or not key or _is_far(figures, key):
            return Match.DIFFERENT
        match = self._judge(figures, key)
        if match is not Match.SAME and figures.is_whole and figures.digits.endswith("0"):
            shorter = self._judge(figures.cut(len(figures.digits.rstrip("0"))), key)
            return match if shorter is Match.DIFFERENT else shorter
        return match

    def _judge(self, figures: Figures, key: Q) -> Match:
        if self.decimals is None:
            needed = self.digits or DEFAULT_DIGITS
        else:
            needed = figures.length + figures.place + self.decimals
            if needed > figures.length and _padded(figures, needed).fit(key):
                return Match.SAME
        if figures.are_right_for(key, max(needed, CHECKED_DIGITS)):
            if figures.length >= needed:
                return Match.SAME
            return Match.ROUNDING if figures.length >= _NEARLY_ENOUGH else Match.DIFFERENT
        head = max(min(needed, DEFAULT_DIGITS), _NEARLY_ENOUGH)
        if figures.length > head and (figures.cut(head).fit(key) or figures.round_alike(key, head)):
            return Match.ROUNDING
        return Match.DIFFERENT


def _padded(figures: Figures, count: int) -> Figures:
    """2.9 as 2.90: a spreadsheet drops the zeros that were typed."""
    digits = figures.digits and figures.digits.ljust(count, "0")
    return Figures(digits, figures.place - (count - figures.length), figures.is_negative)


def _is_far(figures: Figures, key: Q) -> bool:
    """Whether no rounding could join them, which spares most wrong answers the arithmetic."""
    if not figures.digits:
        return False
    size = log10(int(figures.digits[:3].ljust(3, "0"))) + len(figures.digits) - 3 + figures.place
    reach = _REACH_OF_TWO if figures.digits[1:].strip("0") else _REACH_OF_ONE
    return abs(size - log10(abs(int(key.p))) + log10(int(key.q))) > reach
