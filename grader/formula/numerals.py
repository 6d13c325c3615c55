"""Numbers written with digits."""

import re

from flint import fmpz

from grader.errors import ReadError
from grader.formula.characters import plain_characters
from grader.formula.limits import MAX_DIGITS, division_by_zero, too_large
from grader.formula.tree import Apply, Node, Number, Numeral, integer
from grader.formula.values import Q
from grader.text import Message

_DECIMAL = r"([-+]?)\s*(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?"
_NUMBER = re.compile(rf"{_DECIMAL}(?:\s*/\s*{_DECIMAL})?")
_QUOTED_LENGTH = 40
_NUMERAL = re.compile(
    r"(?P<whole>[0-9]*)\.?(?P<decimals>[0-9]*?)"
    r"(?:(?P<dots>\.\.+)|(?:overline\{|\()(?P<period>[0-9]+).|[eE](?P<exponent>[-+]?[0-9]+))?"
)
_REPEATING = re.compile(r"([0-9]{1,20}?)\1+$")
_LONGEST_REPEAT = 100


def read_number(text: str) -> Q:
    """A data cell or a setting: `0.1`, `1/3`, `010`, `1e-3`, `−2`."""
    whole, _, decimals = text.partition(".")
    # A long data file holds little but plain decimals, which need no pattern.
    if whole.removeprefix("-").isdigit() and decimals.isdigit() and text.isascii():
        return decimal_value(whole, decimals)
    match = _NUMBER.fullmatch((text if text.isascii() else plain_characters(text)).strip())
    if not match:
        raise ReadError("unreadable", Message("formula.not-a-number", text=text[:_QUOTED_LENGTH]))
    value = _scientific(*match.group(1, 2, 3, 4))
    if match[6] is None:
        return value
    denominator = _scientific(*match.group(5, 6, 7, 8))
    if not denominator:
        raise division_by_zero()
    return value / denominator


def _scientific(sign: str, whole: str, decimals: str | None, exponent: str | None) -> Q:
    value = decimal_value(whole, decimals or "")
    if exponent:
        power = decimal_value(exponent.lstrip("+-"), "")
        if power > MAX_DIGITS:
            raise too_large()
        value *= Q(10) ** int(-power if exponent[0] == "-" else power)
    return -value if sign == "-" else value


def decimal_value(whole: str, decimals: str) -> Q:
    """The number with these ASCII digits before and after the point. A minus may lead."""
    digits = whole + decimals
    if len(digits) > MAX_DIGITS:
        raise ReadError("too-large", Message("formula.too-many-digits", limit=MAX_DIGITS))
    # Python's own int() is the quicker, but may refuse a long string.
    number = int(digits) if len(digits) < 640 else fmpz(digits)
    return Q(number, 10 ** len(decimals)) if decimals else Q(number)


def _repeating_value(whole: str, decimals: str, period: str) -> Q:
    """The number whose decimals go on with `period` for ever."""
    tail: Q = decimal_value(period, "") / (10 ** len(period) - 1)
    return decimal_value(whole or "0", decimals) + tail / Q(10) ** len(decimals)


def numeral_node(text: str) -> Node:
    """A number as the scanner cuts it: `12`, `1_000.5`, `7.5e-1`, `0.(6)`, `0.666...`."""
    whole, point, decimals = text.partition(".")
    if whole.isdigit() and (not point or decimals.isdigit()):
        return Numeral(decimal_value(whole, decimals), text)
    match = _NUMERAL.fullmatch(text.replace("_", ""))
    assert match, text
    whole, decimals = match.group("whole", "decimals")
    shown = f"{whole or 0}.{decimals}".rstrip(".")
    value = decimal_value(whole, decimals)
    if match["period"]:
        repeating = _repeating_value(whole, decimals, match["period"])
        if decimals and text[-1] == ")":
            product = f"{shown}*{match['period']}"
            raise ambiguous(text, product, str(repeating))
        return Number(repeating)
    if match["dots"]:
        # The digits shown still count for the rounding rule, in case the repeat is chance.
        repeat = _REPEATING.search(decimals[-_LONGEST_REPEAT:])
        return Numeral(
            _repeating_value(whole, decimals, repeat[1]) if repeat else value, shown + "..."
        )
    if exponent := match["exponent"]:
        power = decimal_value(exponent.lstrip("+-"), "")
        scale = Apply("pow", integer(10), Number(-power if exponent[0] == "-" else power))
        return Apply("mul", Numeral(value, shown), scale)
    return Numeral(value, shown)


def ambiguous(text: str, first: str, second: str, column: int | None = None) -> ReadError:
    message = Message("formula.ambiguous", text=text, first=first, second=second)
    return ReadError("ambiguous", message, column)
