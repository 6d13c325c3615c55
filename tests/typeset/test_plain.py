import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.formula.evaluate import approximate
from grader.formula.reader import read_formula
from grader.formula.tree import Number, substitute
from grader.formula.values import Q
from grader.text import Authored, Message, Tex, join, paragraphs
from grader.typeset.plain import harmless, plain

FORMULAS = [
    (r"\frac{a+b}{2\sigma^2}", "(a + b)/(2σ²)", "(a + b)/(2 sigma^2)"),
    (r"-\frac23", "−2/3", "-2/3"),
    (r"\frac12 x", "(1/2)x", "(1/2)x"),
    (r"2\frac12", "2(1/2)", "2(1/2)"),
    (r"\frac{\frac ab}{c}", "(a/b)/c", "(a/b)/c"),
    (r"\frac{a}{\frac bc}", "a/(b/c)", "a/(b/c)"),
    (r"\frac{\log x}{2}", "(log x)/2", "(log x)/2"),
    (r"\log\frac{x}{2}", "log(x/2)", "log(x/2)"),
    (r"\frac{\sum_i x_i}{N}", "(∑ᵢ xᵢ)/N", "(sum_i x_i)/N"),
    (r"\frac{1}{x!}", "1/x!", "1/x!"),
    (r"\frac{\partial\ell}{\partial\mu}", "∂ℓ/∂μ", "dl/dmu"),
    (r"\frac{a}{d x}", "a/(dx)", "a/(dx)"),
    (r"{\frac ab}^2", "(a/b)²", "(a/b)^2"),
    (r"{x^2}^3", "(x²)³", "(x^2)^3"),
    (r"x_{i1}", "xᵢ₁", "x_i1"),
    (r"x^23", "x² 3", "x^2 3"),
    (r"e^{-\lambda}\lambda^{\alpha} x", "e^(−λ) λ^α x", "e^(-lambda) lambda^alpha x"),
    (r"\sqrt{2}x + \sqrt{2x}", "√2 x + √(2x)", "sqrt(2) x + sqrt(2x)"),
    (r"\sqrt[3]{x}", "(x)^(1/3)", "(x)^(1/3)"),
    (r"\hat\mu \ne \bar{x}", "μ̂ ≠ x̄", "mu_hat != xbar"),
    (r"\widehat{\sigma^2}", "σ̂²", "sigma_hat^2"),
    (r"|x-\mu| - |-1|", "|x − μ| − |−1|", "|x - mu| - |-1|"),
    (r"p(x \mid \mu) \ge p(x|1)", "p(x | μ) ≥ p(x|1)", "p(x | mu) >= p(x|1)"),
    (r"\operatorname{tr}(A^\top B)", "tr(AᵀB)", "tr(A^T B)"),
    (r"\binom{n}{k}", "C(n, k)", "C(n, k)"),
    (r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}", "[[1, −2], [3, 4]]", "[[1, -2], [3, 4]]"),
    (r"\begin{pmatrix}1\\2\end{pmatrix}", "(1, 2)ᵀ", "(1, 2)^T"),
    (
        r"\begin{cases}1 & x > 0\\0 & \text{else}\end{cases}",
        "{1, x > 0; 0, else}",
        "{1, x > 0; 0, else}",
    ),
    (r"a = b \\ = c", "a = b = c", "a = b = c"),
    (r"\begin{aligned}a &= b\\ c &= d\end{aligned}", "a = b;  c = d", "a = b;  c = d"),
    (r"1{,}000 \text{ is 5\% of } N", "1,000 is 5% of N", "1,000 is 5% of N"),
    (r"μ ≤ σ²", "μ ≤ σ²", "mu <= sigma^2"),
]


@pytest.mark.parametrize(("latex", "unicode", "ascii"), FORMULAS)
def test_a_formula_has_one_reading_on_one_line(latex, unicode, ascii):
    assert plain(Tex(latex), "en") == unicode
    assert plain(Tex(latex), "en", ascii=True) == ascii


def test_typed_text_is_neither_markup_nor_mathematics():
    typed = "**a** $x^2$ `b` \\frac\n- 3"
    assert plain(join((Authored.of("**You** wrote"), typed)), "en") == f"You wrote {typed}"


def test_an_authors_wrapped_lines_are_joined_and_lists_are_kept():
    text = Authored.of("One\ntwo.\n\nThen:\n- `a`\n- b $x_1$\n\n$$y = 1$$")
    assert plain(text, "en") == "One two.\n\nThen:\n- `a`\n- b x₁\n\ny = 1"


def test_powers_typed_with_stars_are_not_bold():
    assert plain(Authored.of("Type mu**2 * (1-mu)**3"), "en") == "Type mu**2 * (1-mu)**3"


def test_the_language_is_chosen():
    text = paragraphs(Message("common.status.wrong"), Authored.of({"en": "a", "ko": "가"}))
    assert plain(text, "ko") == "오답\n\n가"


@pytest.mark.parametrize("control", ["\x1b", "\x00", "\x07", "\x7f", "\x9b", "\u202e", "\ud800"])
def test_control_characters_never_get_through(control):
    for text in (f"a{control}b", Authored.of(f"a{control}\n\nb"), Tex(f"\\text{{a{control}}}")):
        assert control not in plain(text, "en")


def test_line_ends_and_tabs_become_plain():
    assert harmless("a\r\nb\rc\td") == "a\nb\nc d"


# Each is LaTeX with its value, and whether it needs brackets to be a factor.
_LEAVES = st.sampled_from([("2", 2.0, False), ("x", 1.25, False), (r"\mu", 0.75, False)])


def _factor(term):
    return rf"\left({term[0]}\right)" if term[2] else term[0]


def _combined(shape, a, b):
    return [
        (f"{a[0]} + {b[0]}", a[1] + b[1], True),
        (rf"\frac{{{a[0]}}}{{{b[0]}}}", a[1] / b[1], False),
        (rf"{_factor(a)} \cdot {_factor(b)}", a[1] * b[1], False),
        (rf"\mu {_factor(a)}".replace(r"\mu 2", r"\mu \cdot 2"), 0.75 * a[1], False),
        (f"{_factor(a)} x", a[1] * 1.25, False),
        (rf"\sqrt{{{a[0]}}}", a[1] ** 0.5, False),
        (rf"\left({a[0]}\right)^{{2}}", a[1] ** 2, False),
        (rf"x^{{\frac{{1}}{{1 + {a[0]}}}}}", 1.25 ** (1 / (1 + a[1])), False),
    ][shape]


_TERMS = st.recursive(
    _LEAVES, lambda inner: st.builds(_combined, st.integers(0, 7), inner, inner), max_leaves=12
)


@settings(max_examples=300)
@given(_TERMS, st.booleans())
def test_a_formula_typed_back_in_has_the_same_value(term, ascii):
    typed = read_formula(plain(Tex(term[0]), "en", ascii), ["x", "mu"])
    at = {"x": Number(Q(5, 4)), "mu": Number(Q(3, 4))}
    assert float(approximate(substitute(typed, at))) == pytest.approx(term[1])
