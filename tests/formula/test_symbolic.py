import numpy as np
import pytest
import sympy
from flint import arb, ctx
from sympy import CRootOf, Rational, exp, factorial, log, pi, sqrt

from grader.errors import ReadError
from grader.formula import symbolic
from grader.formula.arrays import evaluate_array
from grader.formula.balls import OPERATIONS
from grader.formula.enclosed import Enclosed
from grader.formula.evaluate import approximate, ball
from grader.formula.printing import name_latex, to_latex, to_text
from grader.formula.reader import read_formula
from grader.formula.tree import Apply, Name, integer
from grader.formula.values import Q

x, n, mu, sigma2 = sympy.symbols("x n mu sigma2", positive=True)


def third(bits):
    with ctx.workprec(bits):
        return arb(1) / 3


@pytest.mark.parametrize(
    ("value", "typed", "latex"),
    [
        (Rational(-2, 3), "-2/3", r"-\frac{2}{3}"),
        (3 - x, "3 - x", "3 - x"),
        (3 * mu**2 + 4 * mu + 10, "3*mu^2 + 4*mu + 10", r"3 \mu^{2} + 4 \mu + 10"),
        (3 / log(30), "3/log(30)", r"\frac{3}{\log(30)}"),
        (-n / 2 * log(sigma2), "-n/2*log(sigma2)", r"-\frac{n}{2} \log(\sigma^2)"),
        (x / sigma2**2, "x/sigma2^2", r"\frac{x}{\sigma^{4}}"),
        (sqrt(sigma2), "sqrt(sigma2)", r"\sigma"),
        (mu**x * exp(-mu) / factorial(x), "mu^x*exp(-mu)/x!", r"\frac{\mu^{x} e^{-\mu}}{x!}"),
        (sympy.Pow(2, 200, evaluate=False), "2^200", "2^{200}"),
        (1 + Enclosed(third), "1.33333333333333", "1.33333333333333"),
        ((pi, sympy.S.One), "[pi, 1]", r"(\pi, 1)"),
        (((x, n), (n, x)), "[[x, n], [n, x]]", r"\begin{pmatrix} x & n \\ n & x \end{pmatrix}"),
    ],
)
def test_values_print_as_in_a_textbook(value, typed, latex):
    assert (symbolic.typed(value), symbolic.latex(value)) == (typed, latex)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Rational(3, 4), "0.75"),
        (Rational(-2, 3), "-0.666666666666667"),
        (Rational(1200), "1200"),
        (1 - Rational(1, 10**20), "1"),
        (Rational(1, 2**200), "6.22301527786114e-61"),
        (Rational(10**5000), "1e5000"),
        (log(6) - log(2) - log(3), "0"),
        (exp(Rational(1, 10**100)) - 1, "1e-100"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_decimals(value, text):
    assert symbolic.decimal(value) == text


@pytest.mark.parametrize("index", range(3))
def test_a_root_of_a_polynomial_is_the_one_that_sympy_means(index):
    root = CRootOf(x**5 - 4 * x + 1, index)
    assert float(symbolic.decimal(root)) == pytest.approx(float(root))


def test_an_integer_past_pythons_limit_prints_and_reads_back():
    assert read_formula(symbolic.typed(Rational(7**9000, 3)), ()).exact == Q(7**9000, 3)


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("sigma2_hat", r"\hat{\sigma}^2"),
        ("mu2", r"\mu_2"),
        ("xm_hat", r"\hat{x}_m"),
        ("xbar", r"\bar{x}"),
        ("x_i", "x_i"),
        ("xmax", r"x_{\mathrm{max}}"),
        ("Sigma12", r"\Sigma_{12}"),
        ("trials", r"\mathrm{trials}"),
    ],
)
def test_names(name, latex):
    assert name_latex(name) == latex


@pytest.mark.parametrize("operator", OPERATIONS)
def test_every_operation_means_the_same_everywhere(operator):
    if operator in ("pi", "e"):
        node = Apply(operator)
    elif operator in ("add", "mul", "div", "pow", "max", "min", "binomial", "polygamma"):
        node = Apply(operator, integer(2), Name("x"))
    else:
        node = Apply(operator, Apply("exp", Name("x")) if operator == "acosh" else Name("x"))
    expression = symbolic.to_sympy(node, {"x": x})
    expected = pytest.approx(float(expression.subs(x, Rational(3, 7))))
    for each in (node, symbolic.from_sympy(expression), read_formula(to_text(node), ["x"])):
        assert float(ball(each, {"x": Q(3, 7)}, 64)) == expected
    assert evaluate_array(node, {"x": np.array([3 / 7])})[0] == expected
    assert to_latex(node)


@pytest.mark.parametrize("text", ["x^x", "x!", "exp(x*log(3))", "(3*n)^x", "binomial(x, x/2)"])
def test_sympy_is_spared_huge_numbers(text):
    with pytest.raises(ReadError):
        symbolic.to_sympy(read_formula(text, ["x", "n"]), {"x": Rational(10**9), "n": n})


@pytest.mark.parametrize("value", [sympy.zoo, sympy.nan, sympy.I + 1, sympy.Piecewise((1, x > 1))])
def test_what_is_no_real_formula_is_refused(value):
    with pytest.raises(ReadError):
        symbolic.from_sympy(value)


@pytest.mark.parametrize("text", ["log(1 - pi)", "1/(log(6) - log(2) - log(3))"])
def test_an_undefined_constant_has_no_value(text):
    with pytest.raises(ReadError):
        approximate(read_formula(text, ()))
