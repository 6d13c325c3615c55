"""How large an answer may be, and the errors for values that cannot be worked out."""

from grader.errors import ReadError
from grader.text import Message

MAX_LENGTH = 20_000
MAX_NESTING = 50
# Each level of brackets may hold several of operations; this keeps recursion within the stack.
MAX_HEIGHT = 120
MAX_DIGITS = 10_000
MAX_EXPONENT = 10**9
MAX_FACTORIAL = 10**6
# A value lies between 2 ** -MAX_MAGNITUDE and 2 ** MAX_MAGNITUDE: about three million digits.
MAX_MAGNITUDE = 10**7
# Longer rationals are left to ball arithmetic, whose cost does not grow with them.
MAX_EXACT_BITS = 1 << 16
MAX_PRECISION = 1 << 15


def too_large() -> ReadError:
    return ReadError("too-large", Message("formula.too-large"))


def undefined() -> ReadError:
    return ReadError("undefined", Message("formula.undefined"))


def division_by_zero() -> ReadError:
    return ReadError("undefined", Message("formula.division-by-zero"))


def too_long() -> ReadError:
    return ReadError("too-large", Message("formula.too-long", limit=MAX_LENGTH), MAX_LENGTH)


def too_deep() -> ReadError:
    return ReadError("too-large", Message("formula.too-deep", limit=MAX_NESTING))
