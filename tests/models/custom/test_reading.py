"""The ways that authors write a model, and what they are told when it is wrong."""

import pytest
from sympy import Rational

from grader.errors import AuthorError
from grader.messages import LANGUAGES
from grader.text import source
from tests.models.custom.zoo import pose

RATE = "theta exp(-theta x)"
COIN = "p^x (1 - p)^(1 - x)"
THREE = ["p", "q", "1 - p - q"]


@pytest.mark.parametrize(
    ("density", "support", "parameters", "data", "expected"),
    [
        (RATE, "x > 0", ["theta > 0"], "1 3", "1/2"),
        (RATE, "0 < x < inf", "theta in (0, inf)", "1 3", "1/2"),
        (RATE, "[0, inf)", ["theta in (0", "inf)"], "1 3", "1/2"),
        ("f(x) = θ e^(−θx)", "x ≥ 0", ["θ > 0"], "0 4", "1/2"),
        (r"\frac{1}{\theta} e^{-x/\theta}", r"0 < x < \infty", [r"\theta > 0"], "1 3", "2"),
        ("rate*exp(-rate*y)", "y > 0", "rate positive", "1 3", "1/2"),
        ("gamma exp(-gamma x)", "x > 0", "0 < gamma <= 1/3", "1 3", "1/3"),
        ("1/theta", "0 < x < theta < inf", "theta > 0", "1 3", "3"),
        ("1/theta", "x > 0, x < theta", "theta > 0", "1 3", "3"),
        ("theta/x^2", "x >= theta > 0", "theta", "2 3", "2"),
        ("1/t^2", "0 < x < t^2", "t > 0", "1 9", "3"),
        (COIN, "x in {0, 1}", "0 < p < 1", "1 0 0", "1/3"),
        (COIN, "{0,1}", "p in [0, 1]", "1 1", "1"),
        (COIN, "0 <= x <= 1", "0 < p < 1", "1 0 0", "1/3"),
        ("pi^x (1 - pi)^(1 - x)", "x = 0, 1", "0 <= pi <= 1", "1 0 0", "1/3"),
        ("(1 + t x)/2", "x in {-1, 1}", "|t| < 1", "1 1 -1", "1/3"),
        ("p (1 - p)^(x - 1)", "x >= 1", "0 < p < 1", "1 3", "1/2"),
        ("p (1 - p)^k", "k = 0, 1, 2, …", "0 < p < 1", "1 3", "1/3"),
        ("1/N", ["1", "2", "...", "N"], ["N = 1", "2", "..."], "1 3", "3"),
        ("1/(N + 1)", "0 <= x <= N", ["N >= 0", "integer"], "1 3", "3"),
        ("exp(-(x - m_1)^2/2)/sqrt(2 pi)", "x in R", "m_1 in R", "1 2", "3/2"),
        ("exp(-(x - t)^2/2)/sqrt(2 pi)", "real", "-pi < t < pi", "1 2", "3/2"),
    ],
)
def test_a_model_is_read_as_written(density, support, parameters, data, expected):
    problem = pose(data, density=density, support=support, parameters=parameters)
    assert list(problem.solution.estimate.values()) == [Rational(expected)]


def test_the_total_shows_whether_a_density_is_discrete():
    def is_discrete(density, support, parameters, **keys):
        return pose("1", density=density, support=support, parameters=parameters, **keys).discrete

    assert is_discrete("t^x exp(-t)/Gamma(x + 1)", "x >= 0", "t > 0")
    assert not is_discrete(RATE, "x >= 0", "theta > 0")
    # Over the integers this one adds up to 1 as well, very nearly.
    assert not is_discrete("exp(-(x - m)^2/8)/sqrt(8 pi)", None, "m")
    assert is_discrete("exp(-(x - m)^2/8)/sqrt(8 pi)", None, "m", discrete=True)
    assert is_discrete("r Gamma(x) Gamma(r + 1)/Gamma(x + r + 1)", "x >= 1", "r > 0")


@pytest.mark.parametrize(
    "keys",
    [
        {"probabilities": {"0": "t", "5": "2 t", "-1": "1 - 3 t"}},
        {"probabilities": ["t", "2 t", "1 - 3 t"], "support": "x in {0, 5, -1}"},
        {"probabilities": ["1 - 3 t", "t", "0", "0", "0", "0", "2 t"], "support": "x = -1, ..., 5"},
    ],
)
def test_probabilities_may_name_their_values(keys):
    problem = pose("0 5 -1", parameters="0 <= t <= 1/3", **keys)
    assert problem.solution.estimate == {"t": Rational(2, 9)}


def test_a_known_parameter_narrows_the_range_of_another():
    keys = {"probabilities": THREE, "parameters": "p >= 0, q >= 0, p + q <= 1"}
    assert pose("1 1 2", {"q": "0.25"}, **keys).solution.estimate == {"p": Rational(3, 4)}


@pytest.mark.parametrize(
    ("keys", "data", "code", "path"),
    [
        ({"density": "exp(-theta x)"}, "1", "custom.wrong-integral", "density"),
        ({"density": "1.002 theta exp(-theta x)"}, "1", "custom.wrong-integral", "density"),
        ({"support": None}, "1", "custom.wrong-integral", "density"),
        ({"discrete": True}, "1", "custom.wrong-sum", "density"),
        ({"parameters": "theta"}, "1", "custom.negative", "density"),
        ({"density": "(1 + theta x)/2", "support": "|x| < 1", "parameters": "|theta| < 1.1"},
            "0", "custom.negative", "density"),
        ({"density": "sqrt(x - theta)"}, "1", "custom.undefined", "density"),
        ({"density": "(x + theta)^1000000"}, "1", "custom.wrong-integral", "density"),
        ({"parameters": "theta > 0, s"}, "1", "custom.unused", "parameters"),
        ({"parameters": "theta > 2, theta < 1"}, "1", "custom.empty-range", "parameters"),
        ({"parameters": "theta > 0, x > 0"}, "1", "custom.x-is-taken", "parameters"),
        ({"parameters": []}, "1", "custom.parameter-count", "parameters"),
        ({"support": "0 < x < b"}, "1", "custom.undeclared", "support"),
        ({"support": ["0", "1"]}, "1", "custom.pair-support", "support"),
        ({"support": "x^2 < 1"}, "1", "custom.support-shape", "support"),
        ({"support": "x = 0, 1", "discrete": False}, "1", "custom.listed-is-discrete", "discrete"),
        ({"probabilities": ["1", "0"]}, "1", "custom.one-description", None),
        ({"density": None, "support": None, "probabilities": ["theta", "1 - theta"]},
            "1", "custom.negative", "probabilities"),
        ({"density": None, "support": None, "probabilities": ["theta/3", "1 - 0.333 theta"],
            "parameters": "0 < theta < 1"}, "1", "custom.wrong-sum", "probabilities"),
        ({"density": None, "support": "x = 0, 1, 2", "probabilities": ["theta", "1 - theta"]},
            "1", "custom.table-length", "support"),
    ],
)  # fmt: skip
def test_a_faulty_model_is_an_error_on_its_key(keys, data, code, path):
    with pytest.raises(AuthorError) as caught:
        pose(data, **{"density": RATE, "support": "x > 0", "parameters": "theta > 0", **keys})
    assert caught.value.message.code == code
    assert caught.value.path == (("model", path) if path else ("model",))
    assert all(source(caught.value.message, language) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("density", "support", "data", "code", "path"),
    [
        ("2x/t^2", "0 <= x <= t", "1 0", "custom.impossible-value", ("data", 1)),
        ("2x/t^2", "0 <= x <= t", "1 -1", "models.outside-support", ("data", 1)),
        ("1", "t <= x <= t + 1", "1 3", "custom.impossible-data", ("data",)),
    ],
)
def test_impossible_data_is_an_error_on_the_data(density, support, data, code, path):
    with pytest.raises(AuthorError) as caught:
        pose(data, density=density, support=support, parameters="t > 0")
    assert (caught.value.message.code, caught.value.path) == (code, path)


@pytest.mark.parametrize(
    ("density", "support", "known"),
    [
        ("exp(-(x - c)^2/(2 t))/sqrt(2 pi t)", None, "100000"),
        ("t exp(-x^2/2)/(1 + t)/sqrt(2 pi) + exp(-(x - c)^2/2)/(1 + t)/sqrt(2 pi)", None, "1000"),
        ("c t^c/x^(c + 1)", "x >= t", "0.05"),
        ("t^c x^(c - 1) exp(-t x)/Gamma(c)", "x > 0", "0.1"),
        ("exp(-c t) (c t)^x/x!", "x = 0, 1, ...", "10000"),
    ],
)
def test_a_density_that_is_hard_to_add_up_is_not_refused(density, support, known):
    problem = pose("3", {"c": known}, density=density, support=support, parameters="t > 0, c")
    assert problem.unknown == ("t",)
