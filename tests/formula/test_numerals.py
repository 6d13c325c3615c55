import pytest

from grader.errors import ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.25", Q(5, 4)),
        ("-0.05", Q(-1, 20)),
        ("-010.50", Q(-21, 2)),
        ("１.５", Q(3, 2)),
        ("-0." + "0" * 700 + "1", -Q(1, 10**701)),
    ],
)
def test_a_plain_decimal_reads_the_same_with_or_without_padding(text, value):
    assert read_number(text) == read_number(f" {text} ") == value


@pytest.mark.parametrize("text", ["--1.5", "1.-5", "-.-5", "1.2.3", "1_0.5", "1.5²", "-."])
def test_what_only_resembles_a_decimal_is_refused(text):
    with pytest.raises(ReadError):
        read_number(text)
