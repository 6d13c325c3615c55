from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal

import pytest
from flint import ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.formula import equivalence
from grader.formula.compare import FormulaKey, Match
from grader.formula.ranges import read_variables
from grader.formula.reader import Reader, read_formula
from grader.formula.values import Q
from tests.formula.marking import compare, status


@pytest.mark.parametrize(
    ("answer", "match", "credit"),
    [
        ("1/3, 2/3, 1/7", Match.SAME, Q(1)),
        ("0.333, 0.667, 0.143", Match.SAME, Q(1)),
        ("0.33, 0.67, 0.14", Match.ROUNDING, Q(1, 2)),
        ("0.33, 2/3, 1/7", Match.ROUNDING, Q(5, 6)),
        ("0.33, 2/3, 0", Match.SOME, Q(1, 2)),
        ("0.33, 0, 0", Match.SOME, Q(1, 6)),
        ("0, 0, 0", Match.DIFFERENT, Q(0)),
        ("none", Match.DIFFERENT, Q(0)),
    ],
)
def test_credit_goes_entry_by_entry(answer, match, credit):
    assert compare("[1/3, 2/3, 1/7]", answer)[:2] == (match, credit)


def test_seven_sevenths_are_full_marks():
    assert compare("[1, 2, 3, 4, 5, 6, 7]", "1 2 3 4 5 6 7").credit == 1


def test_one_undecided_entry_holds_the_whole_answer():
    assert compare("[1, 2]", "1, 2 + exp(-1000000)").match is Match.UNDECIDED


@settings(max_examples=300)
@given(
    st.integers(-(10**9), 10**9).filter(bool),
    st.integers(1, 10**9),
    st.integers(1, 12),
    st.integers(-2, 2),
)
def test_the_rounding_rule_agrees_with_the_decimal_module(above, below, digits, nudge):
    def shortened(rounding):
        return Context(prec=digits, rounding=rounding).divide(above, below)

    rounded, cut = shortened(ROUND_HALF_UP), shortened(ROUND_DOWN)
    typed = Context(prec=digits).add(cut, Decimal(nudge).scaleb(cut.adjusted() - digits + 1))
    if typed.adjusted() != cut.adjusted() or not typed:
        return
    found = status(f"{above}/{below}", f"{typed:.{digits - 1}e}")
    if typed * below == above:
        assert found == "correct"
    elif typed in (rounded, cut):
        assert found == {1: "wrong", 2: "partial"}.get(digits, "correct")
    else:
        assert found == "wrong" or (found == "partial" and digits > 3)


def test_a_wrong_answer_is_evaluated_once_for_all_keys(monkeypatch):
    variables = read_variables(["0 < mu < 1"])
    keys = [
        FormulaKey([read_formula(f"{n}*log(mu)", ["mu"])], variables, True) for n in range(1, 7)
    ]
    reading = Reader(["mu"]).read("9 log(mu)")
    evaluated = []
    balls = equivalence.balls
    monkeypatch.setattr(
        equivalence, "balls", lambda node, *rest: evaluated.append(node) or balls(node, *rest)
    )
    assert {key.compare(reading).match for key in keys} == {Match.DIFFERENT}
    assert evaluated.count(reading.entries[0]) == 1


def test_a_verdict_neither_depends_on_nor_changes_the_global_precision():
    with ctx.workprec(7):
        assert status("y/7", "exp(log(y) - log(7))", "2 < y < 3") == "correct"
        assert status("y/7", "y/7 + 10^-50", "2 < y < 3") == "wrong"
        assert ctx.prec == 7
