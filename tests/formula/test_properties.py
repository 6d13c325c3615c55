"""Random formulas, with SymPy as the independent judge of what they are worth."""

from contextlib import suppress

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.errors import ReadError
from grader.formula.cells import split_cell
from grader.formula.compare import FormulaKey, Match, NumberKey
from grader.formula.evaluate import ball
from grader.formula.printing import to_latex, to_text
from grader.formula.ranges import read_variables
from grader.formula.reader import Reader, is_blank, read_formula
from grader.formula.symbolic import from_sympy
from grader.formula.tree import PI, Apply, Name, Number, integer
from grader.formula.values import Q
from grader.text import source

VARIABLES = read_variables(["0 < mu < 1", "sigma2 > 0", "N1 > 0"])
NAMES = [variable.name for variable in VARIABLES]
POINT = {"mu": Q(3, 7), "sigma2": Q(13, 11), "N1": Q(17, 5)}
SYMBOLS = sympy.symbols(NAMES, positive=True)


def applied(operator, *operands):
    with suppress(ReadError):
        return Apply(operator, *operands)
    return operands[0]


TREES = st.recursive(
    st.sampled_from([*map(Name, NAMES), PI])
    | st.builds(lambda p, q: Number(Q(p, q)), st.integers(-12, 12), st.integers(1, 4)),
    lambda trees: (
        st.builds(applied, st.sampled_from(["add", "mul", "div", "pow", "max"]), trees, trees)
        | st.builds(applied, st.sampled_from(["add", "mul"]), trees, trees, trees)
        | st.builds(
            applied,
            st.sampled_from(["neg", "log", "exp", "sqrt", "abs", "factorial", "percent", "gamma"]),
            trees,
        )
    ),
    max_leaves=8,
)
# Positive throughout the ranges, so that every rewriting of them holds.
POSITIVE = st.recursive(
    st.sampled_from([*SYMBOLS, 1 - SYMBOLS[0]])
    | st.builds(sympy.Rational, st.integers(1, 30), st.integers(1, 4)),
    lambda each: (
        st.builds(lambda a, b: a + b, each, each)
        | st.builds(lambda a, b: a * b, each, each)
        | st.builds(lambda a, b: a / b, each, each)
        | st.builds(lambda a, k: a**k, each, st.sampled_from([2, 3, -1, sympy.S.Half]))
        | st.builds(lambda a: sympy.log(1 + a), each)
    ),
    max_leaves=6,
)
REWRITINGS = st.sampled_from([sympy.expand, sympy.together, sympy.factor_terms])
PIECES = (
    r"0 1 2 10 0.5 .5 1e3 1e 0.(3) 2,5 000 mu N1 sigma x e pi C c log ln log_ log2 sqrt max gamma "
    r"frac + - * / ^ ** ! % ( ) ( ) [ ] { } < > | , ; = ≈ : => ' . ... _ $ & \ \frac \sqrt \hat "
    r"\left \text{ \begin{pmatrix} \end{pmatrix} \\ \dot \overline{3} ² ⁻ ₁ ½ √ μ ̂ 분의 입니다 는 "
    r"or is none T array in integer"
)
SOUP = st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", "\n"]), max_size=10).map("".join)


@settings(max_examples=400)
@given(TREES, st.sampled_from([to_text, to_latex]))
def test_what_is_printed_reads_back_to_the_same_value(tree, printer):
    value = ball(tree, POINT, 128)
    assume(value.is_finite() and abs(value) < 1e100)
    read_back = ball(read_formula(printer(tree), NAMES), POINT, 128)
    assert read_back.is_finite()
    assert read_back.overlaps(value)


@settings(max_examples=100)
@given(POSITIVE, st.sampled_from([str, sympy.latex]))
def test_what_sympy_prints_is_read_as_sympy_values_it(expression, printer):
    point = {
        each: sympy.Rational(*map(int, (q.p, q.q)))
        for each, q in zip(SYMBOLS, POINT.values(), strict=True)
    }
    value = ball(read_formula(printer(expression), NAMES), POINT, 128)
    assert float(value) == pytest.approx(float(expression.subs(point)), rel=1e-12)


def match(key, answer, up_to_constant=False):
    return FormulaKey([key], VARIABLES, up_to_constant).compare_nodes([answer]).match


@settings(max_examples=100)
@given(POSITIVE, REWRITINGS, st.integers(1, 400), st.sampled_from(NAMES))
def test_a_rewritten_formula_stays_equal_and_a_perturbed_one_does_not(
    expression, rewrite, places, name
):
    key, rewritten = from_sympy(expression), from_sympy(rewrite(expression))
    speck = Apply("div", Name(name), Apply("pow", integer(10), integer(places)))
    assert match(key, rewritten) is Match.SAME
    assert match(key, Apply("exp", Apply("log", rewritten))) is Match.SAME
    assert match(key, Apply("add", rewritten, PI), up_to_constant=True) is Match.SAME
    assert match(key, Apply("add", rewritten, speck)) is Match.DIFFERENT
    assert match(key, Apply("add", rewritten, speck), up_to_constant=True) is Match.DIFFERENT
    assert match(key, Apply("mul", rewritten, Apply("exp", speck))) is Match.DIFFERENT


def put_through_everything(text):
    is_blank(text)
    one = read_formula("sqrt(2)", ())
    uses = [
        lambda: NumberKey([one]).compare(Reader((), (), ["mu"]).read(text)),
        lambda: NumberKey([one] * 2).compare(Reader((), (2,)).read(text)),
        lambda: FormulaKey([one], VARIABLES).compare(Reader(NAMES).read(text)),
        lambda: Reader(NAMES, (2, 2)).read(text).latex,
        lambda: Reader(NAMES, None).read(text).latex,
        lambda: Reader(NAMES).sides(text),
        lambda: read_variables([text]),
        lambda: split_cell(text, [("mu", (), (2,)), ("sigma2", (), ())]),
    ]
    for use in uses:
        try:
            use()
        except ReadError as error:
            assert source(error.message, "en") != source(error.message, "ko")
            assert error.column is None or 0 <= error.column <= len(text)


@settings(max_examples=1000)
@given(SOUP | st.text(max_size=12))
def test_no_text_raises_anything_but_a_read_error(text):
    put_through_everything(text)
