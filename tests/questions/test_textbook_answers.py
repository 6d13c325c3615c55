"""Answers as a good student writes them, on data that is awkward for the model."""

import math

import pytest

from grader.errors import InputError
from tests.questions.posing import COIN, DIE, outcome, task_of

FORTY = f"data: {list(range(1, 41))}\n"
LOGS = math.lgamma(41)
NORMAL = "model: normal\ndata: [1, 0, -3, 6]\n"
LINE = "model: linear-regression\ndata: [[0, 1], [1, 3], [2, 2], [3, 6]]\n"
ODDS = "model: logistic-regression\ndata: [[0, 0], [0, 0], [0, 1], [1, 1], [1, 1], [1, 0]]\n"
UNIFORM = "model: uniform\nknown: {a: 0}\ndata: [1, 2, 5]\n"


def own(density, support, parameters, data):
    model = f"density: '{density}', support: '{support}', parameters: [{parameters}]"
    return f"model: {{{model}}}\ndata: {data}\n"


def faults(task):
    return [finding for finding in task.prove() if not finding.warning]


@pytest.mark.parametrize("model", ["lognormal", "gamma", "pareto"])
def test_keys_with_a_long_sum_of_logarithms_can_be_typed_back(model):
    assert not faults(task_of(f"model: {model}\n{FORTY}guided: true\n"))
    assert not faults(task_of(f"model: {model}\n{FORTY}", "{ask: work}"))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (f"40/alpha - {LOGS:.2f}", "correct"),
        (f"40 (1/alpha - {LOGS / 40:.3f})", "correct"),
        ("40/alpha - log(40!)", "correct"),
        (f"39/alpha - {LOGS:.2f}", "wrong"),
        (f"40/alpha - {LOGS + 0.03:.2f}", "wrong"),
        (f"40/alpha + {LOGS:.2f}", "wrong"),
        ("40/alpha - 110", "wrong"),
    ],
)
def test_a_constant_that_cannot_be_written_out_may_be_rounded(answer, expected):
    task = task_of(f"model: pareto\nknown: {{xm: 1}}\n{FORTY}", "{ask: score}")
    assert outcome(task, answer).split()[0] == expected


def test_a_constant_that_can_be_written_out_must_be():
    task = task_of("model: pareto\nknown: {xm: 1}\ndata: [2, 3, 5]\n", "{ask: score}")
    assert outcome(task, "3/alpha - 3.401") == "wrong different"


@pytest.mark.parametrize("rule", ["", ", digits: 8"])
def test_a_numerical_key_that_ends_in_zeros_can_be_typed_back(rule):
    task = task_of("model: gamma\ndata: [1e30, 3e30, 8e30]\n", f"{{ask: mle, of: 1+beta{rule}}}")
    assert outcome(task, task.parts[0].key_text) == "correct"


def test_the_score_at_a_numerical_root_is_zero():
    task = task_of("model: gamma\ndata: [1, 2, 5]\n", "{ask: score, of: alpha, at: mle}")
    assert [outcome(task, "0"), outcome(task, "1")] == ["correct", "wrong different"]


@pytest.mark.parametrize(("model", "point"), [("uniform", "{b: 4}"), ("pareto", "{xm: 3}")])
def test_one_parameter_can_rule_the_data_out(model, point):
    exercise = f"model: {model}\ndata: [2, 3, 5]\n"
    assert task_of(exercise, f"{{ask: likelihood, at: {point}}}").parts[0].key_text == "0"
    with pytest.raises(InputError):
        task_of(exercise, f"{{ask: log-likelihood, at: {point}}}").prepare()


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("1/b^3 for b >= 5", "correct"),
        ("b^-3, b ≥ xmax", "correct"),
        ("L(b) = 1/b^3 (5 <= b)", "correct"),
        ("1/b^3 if b > 5, 0 otherwise", "correct"),
        ("1/b^3 for b <= 1", "wrong wrong-range"),
        ("1/b^2 for b >= 5", "wrong different"),
        ("b >= 5", "invalid unreadable"),
    ],
)
def test_a_likelihood_may_say_where_it_holds(answer, expected):
    assert outcome(task_of(UNIFORM, "{ask: likelihood}"), answer) == expected


@pytest.mark.parametrize(
    ("exercise", "work"),
    [
        (UNIFORM, "L = 1/b^3 for b >= 5\nb > 0\nb = 5"),
        ("model: bernoulli\ndata: [1, 1, 1]\n", "L = mu^3\ndl/dmu = 3/mu > 0\nmu <= 1\nmu = 1"),
        (
            "model: capture-recapture\nknown: {marked: 20, caught: 25}\ndata: [7]\n",
            "L = C(20,7) C(N-20,18)/C(N,25)\nL(N)/L(N-1) = (N-20)(N-25)/(N(N-38))\n"
            "N <= 500/7\nN = 71",
        ),
    ],
)
def test_work_without_a_score_equation(exercise, work):
    assert outcome(task_of(exercise, "{ask: work}"), work) == "correct"


@pytest.mark.parametrize(("logs", "status"), [("3.401", "correct"), ("3.45", "partial")])
def test_work_may_round_a_constant_in_the_score_equation(logs, status):
    task = task_of("model: pareto\nknown: {xm: 1}\ndata: [2, 3, 5]\n", "{ask: work}")
    work = f"l = 3 log(alpha) - alpha log(30)\n3/alpha = {logs}\nalpha = 0.882"
    assert outcome(task, work).split()[0] == status


@pytest.mark.parametrize(
    ("exercise", "first", "slip", "second", "answer"),
    [
        (NORMAL, "mu", "2", "sigma2", "46/4 - 2^2"),
        (LINE, "beta1", "1", "beta0", "3 - 1*1.5"),
        (LINE, "beta1", "1", "sigma2", "(14 - 1*7)/4"),
        (ODDS, "beta1", "log(3)", "exp(beta1)", "3"),
        (DIE, "mu1", "1/2", "mu4", "1 - 1/2 - 1/4 - 1/8"),
        (
            "model: multivariate-normal\ndata: [[1, 2], [3, 3], [5, 7], [3, 0]]\n",
            "mu1",
            "2",
            "Sigma11",
            "11 - 2^2",
        ),
    ],
)
def test_the_usual_shortcuts_follow_through(exercise, first, slip, second, answer):
    task = task_of(exercise, f"{{ask: mle, id: one, of: {first}}}", f"{{ask: mle, of: {second}}}")
    assert outcome(task, answer, one=slip) == "follow-through follow-through"
    assert outcome(task, answer).startswith("wrong")


def test_a_negative_variance_does_not_follow_through():
    assert outcome(task_of(NORMAL), "46/4 - 4^2", mu="4") == "wrong outside-parameter-space"


@pytest.mark.parametrize(
    ("exercise", "part", "answer", "expected"),
    [
        (NORMAL, "{ask: estimator, of: sigma2}", "S2/N - mu_hat^2", "correct"),
        (DIE, "{ask: score, of: mu1}", "2/mu1", "correct"),
        (DIE, "{ask: score, of: mu1}", "2/mu1 - 3/(1 - mu1 - mu2 - mu3)", "correct"),
        (DIE, "{ask: mle, of: mu1}", "1.7", "wrong outside-parameter-space"),
        (LINE, "{ask: standard-error, of: beta1}", "sqrt(2.1/5)", "wrong divided-by-n-minus-p"),
        (
            "model: exponential\ndata: [1, 2, 5]\ncensored: [4, 4]\n",
            "{ask: information, per_observation: true}",
            "3/(5 lambda^2)",
            "correct",
        ),
        (
            own("exp(-(x-t)^2/(2*t))/sqrt(2*pi*t)", "x", "t > 0", [1, 2, -1]),
            "{ask: information}",
            "3/t + 3/(2 t^2)",
            "correct",
        ),
        (
            own("exp(-(x-u)^2/(2*v))/sqrt(2*pi*v)", "x", "u, v > 0", [1, 2, 6]),
            "{ask: mle, of: v}",
            "14/2",
            "wrong divided-by-n-minus-1",
        ),
        (
            own("exp(-(x-u)^2/(2*s^2))/(s*sqrt(2*pi))", "x", "u, s > 0", [1, 2, 6]),
            "{ask: mle, of: s}",
            "sqrt(14/2)",
            "wrong divided-by-n-minus-1",
        ),
        (
            own("p^x*(1-p)^(1-x)", "x = 0, 1", "0 <= p <= 1", [1, 1, 0, 1, 1]),
            "{ask: mle}",
            "4",
            "wrong counts-not-proportions",
        ),
    ],
)
def test_marks(exercise, part, answer, expected):
    assert outcome(task_of(exercise, part), answer) == expected


def test_the_delta_method_is_refused_where_the_gradient_vanishes():
    with pytest.raises(InputError):
        task_of(COIN, "{ask: standard-error, of: (mu - 3/4)^2}").prepare()


def test_columns_of_very_different_sizes_pass_the_checks():
    data = "[[1e30, 2e-30], [2e30, 1e-30], [0, 7e-30]]"
    assert task_of(f"model: multivariate-normal\ndata: {data}\n").problem.verify() == []


@pytest.mark.parametrize(
    ("exercise", "wanted"),
    [
        (NORMAL, r"\hat{\mu} = \frac{S_1}{N} = \bar{x}"),
        ("model: exponential\ndata: [1, 2]\n", r"= \frac{1}{\bar{x}}"),
        ("model: binomial\nknown: {trials: 5}\ndata: [1, 2]\n", r"\log\binom{m}{x_i}"),
        ("model: pareto\ndata: [2, 3, 5]\n", r"\frac{3}{\log\left(\frac{15}{4}\right)}"),
    ],
)
def test_derivations_read_as_a_textbook_does(exercise, wanted):
    assert any(wanted in step.general + step.worked for step in task_of(exercise).problem.steps)
