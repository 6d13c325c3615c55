import pytest

from grader.errors import ReadError
from grader.formula.ranges import Variable, read_variables
from grader.formula.reader import read_formula
from grader.formula.tree import Name
from grader.formula.values import Q


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x", Variable("x")),
        ("x real", Variable("x")),
        ("x in R", Variable("x")),
        ("-inf < x < ∞", Variable("x")),
        ("0 < mu < 1", Variable("mu", Q(0), Q(1))),
        ("1 ≥ μ > 0", Variable("mu", Q(0), Q(1), high_closed=True)),
        (r"0 \le \mu_1 < 1", Variable("mu1", Q(0), Q(1), low_closed=True)),
        ("theta >= 1/2", Variable("theta", Q(1, 2), low_closed=True)),
        ("0.1<theta", Variable("theta", Q(1, 10))),
        ("x < -2", Variable("x", high=Q(-2))),
        ("σ² > 0", Variable("sigma2", Q(0))),
        ("mu_hat > 0", Variable("mu_hat", Q(0))),
        ("t in [0, 1)", Variable("t", Q(0), Q(1), low_closed=True)),
        ("t ∈ (0, ∞)", Variable("t", Q(0))),
        ("n > 0 integer", Variable("n", Q(0), integer=True)),
        ("n positive integer", Variable("n", Q(0), integer=True)),
        ("integer n >= 2", Variable("n", Q(2), low_closed=True, integer=True)),
        ("x = 0, 1, 2, ...", Variable("x", Q(0), low_closed=True, integer=True)),
        ("x ∈ {1, 2, …}", Variable("x", Q(1), low_closed=True, integer=True)),
        ("x = 0, 1", Variable("x", Q(0), Q(1), True, True, True)),
        ("x = 1..6", Variable("x", Q(1), Q(6), True, True, True)),
        ("x = 0, 1, ..., K", Variable("x", Q(0), Name("K"), True, True, True)),
        ("0 < x < K", Variable("x", Q(0), Name("K"))),
        ("K < x", Variable("x", Name("K"))),
        ("x <= K", Variable("x", None, Name("K"), high_closed=True)),
        ("0 < x < 2pi", Variable("x", Q(0), read_formula("2*pi", ()))),
    ],
)
def test_a_range_is_read(text, expected):
    assert read_variables([text], names=["K"]) == (expected,)


def test_a_bound_may_use_a_later_variable():
    first, second = read_variables(["0 <= N1 <= N", "N > 0"])
    assert (first.high, second.name) == (Name("N"), "N")
    assert len({first, second, read_variables(["0 <= N1 <= N"], ["N"])[0]}) == 2


@pytest.mark.parametrize(
    "texts",
    [
        [""],
        ["0 < 1"],
        ["1 < x < 0"],
        ["0 < x < 1 integer"],
        ["0 < x > 1"],
        ["x > y"],
        ["x > x"],
        ["x >"],
        ["x > inf"],
        ["x = 3"],
        ["x = 0, 2, 4, ..."],
        ["x = 0, 1, ..., 7, 9"],
        ["x > 0", "x < 1"],
        ["x y"],
        ["x > 1/0"],
        ["x > log(1 - pi)"],
    ],
)
def test_a_faulty_range_is_refused(texts):
    with pytest.raises(ReadError):
        read_variables(texts)
