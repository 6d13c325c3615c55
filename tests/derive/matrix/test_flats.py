import random

import pytest
from sympy import Matrix, Rational, log

from grader.derive.matrix.flats import FlatSolution
from grader.derive.numbers import exact
from grader.formula.compare import Match, NumberKey
from grader.formula.reader import Reader
from grader.formula.rounding import Rule
from grader.formula.symbolic import decimal, from_sympy, to_sympy
from grader.formula.values import Q

# beta0 = 1/3 and beta1 + 3 beta2 = 5/7.
BASE, DIRECTIONS = (Rational(1, 3), Rational(5, 7), Rational(0)), [(Q(0), Q(-3), Q(1))]


def match(text, base=BASE, directions=DIRECTIONS, **rule):
    reading, rule = Reader(shape=(len(base),)).read(text), Rule(**rule)
    guess = tuple(to_sympy(each, {}) for each in reading.entries)
    solution = FlatSolution.of({"beta": base}, "beta", directions, True)
    keys = solution.meant_by("beta", guess, reading.figures, rule)
    span = Matrix([list(map(exact, each)) for each in directions])
    for key in keys:
        assert span.col_join(Matrix([key]) - Matrix([base])).rank() == len(directions)
    comparisons = [NumberKey(list(map(from_sympy, key)), rule).compare(reading) for key in keys]
    return max(comparisons, key=lambda each: each.credit).match


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/3, 0, 5/21", Match.SAME),
        ("0.333, 0, 0.238", Match.SAME),
        ("0.333, 0.0714, 0.214", Match.SAME),
        ("1/3, -2.29, 1", Match.SAME),
        ("1/3, 0.339, 1/8", Match.SAME),
        ("1/3, 5/7 - 3 sqrt(2), sqrt(2)", Match.SAME),
        ("0.333333333333333, 0.071428571428572, 0.214285714285714", Match.SAME),
        ("0.33, 0, 0.24", Match.ROUNDING),
        ("1/3, 0, 0.241", Match.SOME),
        ("9, 0, 0.238", Match.SOME),
        ("1/3, 1/14, 3/13", Match.SOME),
        ("7, 7, 7", Match.DIFFERENT),
    ],
)
def test_a_maximiser_is_recognised_however_it_is_typed(text, expected):
    assert match(text) is expected


def test_the_rule_in_force_is_followed():
    assert match("0.33, 0, 0.24", decimals=2) is Match.SAME
    assert match("0.3, -0.09, 0.27", tolerance=Q(1, 10)) is Match.SAME
    assert match("1/3, 0, 0.238", exact=True) is Match.SOME
    assert match("0.333, 0, 0.238", digits=5) is Match.ROUNDING


def test_halves_rounded_up_on_both_sides_are_accepted():
    base = (Rational(9, 8), Rational(9, 8), Rational(0))
    assert match("1.13, 0.563, 0.563", base, [(Q(0), Q(-1), Q(1))]) is Match.SAME


def test_an_irrational_flat_keeps_an_exact_zero():
    base = (-log(2), log(6), Rational(0))
    assert match("-0.693, 0, 0.597", base) is Match.SAME
    assert match("-log(2), 0, log(6)/3", base) is Match.SAME


def test_every_rounded_maximiser_is_accepted_at_any_scale():
    chance = random.Random(5)
    for _ in range(60):
        base = tuple(Rational(chance.randint(-999, 999), 77) for _ in range(4))
        first, second = (Q(chance.randint(1, 9) * 10 ** chance.randint(0, 4)) for _ in range(2))
        directions = [(first, Q(-1), Q(1), Q(0)), (Q(2), second, Q(0), Q(-1))]
        shifts = [Rational(chance.randint(-99, 99), 131) for _ in directions]
        point = Matrix([base]) + Matrix([shifts]) * Matrix(
            [list(map(exact, v)) for v in directions]
        )
        text = ", ".join(
            f"{float(decimal(entry)):#.{chance.randint(3, 6)}g}".rstrip(".") for entry in point
        )
        assert match(text, base, directions) is Match.SAME, text
