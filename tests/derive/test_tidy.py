import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.derive.forms import tree
from grader.derive.tidy import in_decimals, tidy
from grader.errors import ReadError
from grader.formula.printing import to_text
from grader.formula.tree import Apply, Name, Number, substitute
from grader.formula.values import Q


@pytest.mark.parametrize(
    ("formula", "tidied"),
    [
        ("1 log(mu) + (4 - 4) log(1 - mu)", "log(mu)"),
        ("mu^0 (1 - mu)^1", "1 - mu"),
        ("3 mu^2 - 2 mu (-2) + 10", "3*mu^2 + 4*mu + 10"),
        ("N - 20 - 25 + 7", "N - 38"),
        ("(0 - mu)^2", "mu^2"),
        ("b exp(-0/b)", "b"),
        ("log(2) + 2 log(3)", "log(18)"),
        ("log(2) + log(1/2)", "0"),
        ("5 (1/(2 b))", "5/(2*b)"),
        ("2^500 mu", "2^500*mu"),
    ],
)
def test_numbers_are_folded_as_a_person_would(formula, tidied):
    assert to_text(tidy(tree(formula))) == tidied


def test_only_terminating_fractions_become_decimals():
    assert to_text(in_decimals(tidy(tree("(-127/10) mu + 1/3")))) == "-12.7*mu + 1/3"


def combined(children):
    pairs = st.tuples(st.sampled_from(["add", "mul", "div"]), children, children)
    powers = st.tuples(st.just("pow"), children, st.integers(0, 3).map(Q))
    return pairs | powers | st.tuples(st.sampled_from(["neg", "abs"]), children)


def built(recipe):
    if isinstance(recipe, tuple):
        return Apply(recipe[0], *map(built, recipe[1:]))
    return Name(recipe) if isinstance(recipe, str) else Number(recipe)


LEAVES = st.just("t") | st.builds(Q, st.integers(-2, 2), st.integers(1, 2))


@given(st.recursive(LEAVES, combined, max_leaves=10))
def test_tidying_never_changes_a_value(recipe):
    point = {"t": Number(Q(-7, 11))}
    try:
        node = built(recipe)
        expected = substitute(node, point).exact
    except ReadError:
        return
    assert substitute(in_decimals(tidy(node)), point).exact == expected
