import pytest

from grader.errors import ReadError
from grader.formula.cells import split_cell

NORMAL = [("mu", ("mu",), ()), ("sigma2", ("sigma2",), ())]
MULTIVARIATE = [("mu", ("mu",), (2,)), ("Sigma", ("Sigma",), (2, 2))]
REGRESSION = [("beta", ("beta",), (2,)), ("sigma2", ("sigma2",), ())]
LETTERED = [("a", ("L",), ()), ("b", ("mu",), ())]


@pytest.mark.parametrize(
    ("cell", "mu", "sigma2"),
    [
        ("-2/3, 26/9", "-2/3", "26/9"),
        ("-2/3,26/9", "-2/3", "26/9"),
        ("(-2/3, 26/9)", "-2/3", "26/9"),
        ("[-2/3; 26/9].", "-2/3", "26/9"),
        ("-2/3 26/9", "-2/3", "26/9"),
        ("-2/3 and 26/9", "-2/3", "26/9"),
        ("-2/3\n26/9\n", "-2/3", "26/9"),
        ("-2/3, 2 8/9", "-2/3", "2 8/9"),
        ("1 - 5/3 26/9", "1 - 5/3", "26/9"),
        ("-0.667,2.889", "-0.667", "2.889"),
        ("-0,667; 2,89", "-0,667", "2,89"),
        ("-0,667, 2,89", "-0,667", "2,89"),
        ("-0,667 2,89", "-0,667", "2,89"),
        ("1,2", "1", "2"),
        ("0,1", "0", "1"),
        ("－２／３，２６／９", "－２／３", "２６／９"),
        ("c(-0.667, 2.889)", "-0.667", "2.889"),
        ("array([-0.667,  2.889])", "-0.667", "2.889"),
        ("[1] -0.667  2.889", "-0.667", "2.889"),
        ("max(1, 2), (3)", "max(1, 2)", "(3)"),
        ("(1), (2)", "(1)", "(2)"),
        (r"$\left(-\frac23, \frac{26}{9}\right)$", r"-\frac23", r"\frac{26}{9}"),
        (r"$-\frac23$, $\frac{26}{9}$", r"$-\frac23$", r"$\frac{26}{9}$"),
        (r"\(-2/3,\ 26/9\)", "-2/3", r"\ 26/9"),
        ("mu=-2/3, sigma2=26/9", "mu=-2/3", "sigma2=26/9"),
        ("σ²=26/9; μ=−2/3", "μ=−2/3", "σ²=26/9"),
        ("sigma^2 = 26/9 mu = -2/3", "mu = -2/3", "sigma^2 = 26/9"),
        ("sigma^2: 26/9 mu: -2/3", "mu: -2/3", "sigma^2: 26/9"),
        ("{sigma2: 26/9, mu: -2/3}", "mu: -2/3", "sigma2: 26/9"),
        ("mu = 1 - 5/3 sigma2 = 2 8/9", "mu = 1 - 5/3", "sigma2 = 2 8/9"),
        (r"\hat\sigma^2 = 3, \quad \hat{\mu} = 1", r"\quad \hat{\mu} = 1", r"\hat\sigma^2 = 3"),
        ("σ²=26/9, -2/3", "-2/3", "σ²=26/9"),
        ("sigma = 1.7, mu = -2/3", "mu = -2/3", "sigma = 1.7"),
        ("(sigma2, mu) = (26/9, -2/3)", "-2/3", "26/9"),
        ("θ = (-2/3, 26/9)", "-2/3", "26/9"),
        ("mean = -2/3, variance = 26/9", "mean = -2/3", "variance = 26/9"),
        ("variance = 26/9, mean = -2/3", "mean = -2/3", "variance = 26/9"),
        ("분산 = 26/9, 평균 = -2/3", "평균 = -2/3", "분산 = 26/9"),
        ("mu = -2/3 ≈ -0.667, sigma2 = 26/9", "mu = -2/3 ≈ -0.667", "sigma2 = 26/9"),
        ("mu = 1, sigma2 = none", "mu = 1", "sigma2 = none"),
        ("none", "none", "none"),
        ("no MLE", "no MLE", "no MLE"),
        ("존재하지 않음", "존재하지 않음", "존재하지 않음"),
        ("sigma2 = none", None, "sigma2 = none"),
        ("sigma2 = 26/9", None, "sigma2 = 26/9"),
        ("sigma2 = 2 8/9", None, "sigma2 = 2 8/9"),
        ("mu = -0,667", "mu = -0,667", None),
        (", 26/9", None, "26/9"),
        ("-2/3,", "-2/3", None),
        ("  ", None, None),
    ],
)
def test_a_cell_is_cut_into_two_numbers(cell, mu, sigma2):
    expected = {name: text for name, text in (("mu", mu), ("sigma2", sigma2)) if text}
    assert split_cell(cell, NORMAL) == expected


@pytest.mark.parametrize(
    ("cell", "parts", "expected"),
    [
        ("[1,2], [[1,0],[0,1]]", MULTIVARIATE, ["[1,2]", "[[1,0],[0,1]]"]),
        ("[1 2] [1 0; 0 1]", MULTIVARIATE, ["[1 2]", "[1 0; 0 1]"]),
        ("((1,2), ((1,0),(0,1)))", MULTIVARIATE, ["(1,2)", "((1,0),(0,1))"]),
        ("<1,2>, [1 0; 0 1]", MULTIVARIATE, ["<1,2>", "[1 0; 0 1]"]),
        ("Σ = 1, 0; 0, 1; μ = 1, 2", MULTIVARIATE, ["μ = 1, 2", "Σ = 1, 0; 0, 1"]),
        ("(1, 2), 3", REGRESSION, ["(1, 2)", "3"]),
        ("1, 2; 3", REGRESSION, ["1, 2", "3"]),
        ("1, 2, 3", REGRESSION, ["1, 2", "3"]),
        ("beta0 = 1, beta1 = 2, sigma2 = 3", REGRESSION, ["beta0 = 1, beta1 = 2", "sigma2 = 3"]),
        ("sigma2 = 3, beta1 = 2, beta0 = 1", REGRESSION, ["beta1 = 2, beta0 = 1", "sigma2 = 3"]),
        ("(b) 3/4, (a) mu^3 (1-mu)", LETTERED, ["mu^3 (1-mu)", "3/4"]),
        ("a) mu^3 (1-mu) b) 3/4", LETTERED, ["mu^3 (1-mu)", "3/4"]),
        ("mu = 3/4; L(mu) = mu^3 (1-mu)", LETTERED, ["L(mu) = mu^3 (1-mu)", "mu = 3/4"]),
    ],
)
def test_parts_of_other_shapes(cell, parts, expected):
    assert split_cell(cell, parts) == dict(zip([part[0] for part in parts], expected, strict=True))


@pytest.mark.parametrize(
    "cell",
    ["26/9", "1, 2, 3", "mu = 1, mu = 2", "(1, 2", "1 or 2"],
)
def test_an_unclear_cell_is_refused(cell):
    with pytest.raises(ReadError):
        split_cell(cell, NORMAL)


def test_an_id_that_is_no_label_only_points_to_its_part():
    parts = [("half-life", ("t",), ()), ("gains", (), ())]
    assert split_cell("gains=A, C; half-life: 6", parts) == {"gains": "A, C", "half-life": "6"}


def test_a_vector_alone_is_not_shared_between_two_parts():
    with pytest.raises(ReadError):
        split_cell("(1, 2)", REGRESSION)
