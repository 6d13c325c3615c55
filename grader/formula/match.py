"""How an answer stands to a key."""

from enum import StrEnum


class Match(StrEnum):
    SAME = "same"
    # A numeral that is nearly right under the rounding rule.
    ROUNDING = "rounding"
    # Some entries of a vector or matrix.
    SOME = "some"
    DIFFERENT = "different"
    UNDECIDED = "undecided"
