import pytest

from grader.formula.values import Q
from tests.questions.posing import COIN, THREE_POINTS, outcome, said, task_of

WORK = "{ask: work}"


@pytest.mark.parametrize(
    "text",
    [
        "L = mu^3 (1-mu)\nl = 3 log mu + log(1-mu)\n3/mu - 1/(1-mu) = 0\nmu = 3/4",
        "N = 4, n1 = 3\nTake logs:\n3 log mu + log(1-mu)\n미분해서 놓으면\n4 mu = 3\nso mu = 3/4",
        "mu^3 - mu^4\n3mu^2 - 4mu^3 = 0\n0.75",
        "log L = 3 ln μ + ln(1−μ)\ndl/dmu = 3/μ − 1/(1−μ) = 0\n3(1−μ) = μ\n4μ = 3\nμ̂ = 3/4 = 0.75",
        "1. L(mu) = mu(1-mu)mu mu = mu^3(1-mu)\n2. 3/mu = 1/(1-mu) => mu = 75%",
        "l = N1 log mu + N0 log(1-mu); N1 = 3; N1/mu = N0/(1-mu); mu = N1/N",
        "L = 4 mu^3 (1-mu)\n\nl'(mu) = 3/mu - 1/(1-mu)\nl'(mu) = 0\nmu = 3/4\n"
        "-3/mu^2 - 1/(1-mu)^2 < 0\nL(3/4) = 27/256",
        r"\ell(\mu) = 3\log\mu + \log(1-\mu) \\ \frac{3}{\mu} = \frac{1}{1-\mu}"
        r" \\ \hat\mu = \frac34",
    ],
)
def test_any_valid_derivation_is_right(text):
    assert outcome(task_of(COIN, WORK), text) == "correct"


@pytest.mark.parametrize(
    ("text", "line", "credit"),
    [
        ("L = mu (1-mu)^3\nl = log mu + 3 log(1-mu)\nmu = 1/4", 1, Q(0)),
        ("L = mu^3 (1-mu)\nl = 3 log mu * log(1-mu)\nmu = 3/4", 2, Q(1, 3)),
        ("mu^3 (1-mu)\n\n3/mu + 1/(1-mu) = 0\nmu = 3/4", 3, Q(1, 3)),
        ("mu^3 (1-mu)\ndl/dmu = 1/(1-mu) - 3/mu = 0\nmu = 3/4", 2, Q(1, 3)),
        ("mu^3 (1-mu)\n3/mu = 1/(1-mu)\n3 - mu = mu\nmu = 3/2", 3, Q(2, 3)),
        ("mu^3 (1-mu)\n3/mu = 1/(1-mu)\nmu = 1/4", 3, Q(2, 3)),
        ("mu^3 (1-mu)\n3/mu = 1/(1-mu)\nmu = 3/4\nmu = 1/2", 4, Q(2, 3)),
        ("mu^3 (1-mu)\nN1 = 2\nmu = 3/4", 2, Q(1, 3)),
        ("L = mu^3 (1-mu) = mu^3 - mu^2\nmu = 3/4", 1, Q(0)),
    ],
)
def test_the_first_line_astray_is_named(text, line, credit):
    task = task_of(COIN, WORK)
    assert said(task, text).startswith(f"Line {line} is the first")
    assert task.mark("work", text).credit == credit


@pytest.mark.parametrize("text", ["3/4", "mu^3 (1-mu)\nmu = 3/4", "mu^3 (1-mu)\n4 mu = 3"])
def test_a_missing_stage_is_asked_for(text):
    assert outcome(task_of(COIN, WORK), text) == "partial incomplete"


def test_an_identity_is_not_the_score_equation():
    assert outcome(task_of(COIN, WORK), "mu^3 (1-mu)\n2mu = mu + mu\n3/4") == "partial incomplete"


def test_an_unreadable_line_costs_no_attempt():
    task = task_of(COIN, WORK)
    assert not task.mark("work", "mu^2\n3/(mu").costs_attempt
    assert said(task, "mu^2\n3/(mu").startswith("Line 2:")


def test_words_alone_are_no_derivation():
    assert outcome(task_of(COIN, WORK), "I do not know") == "invalid unreadable"


def test_two_parameters():
    task = task_of(THREE_POINTS, WORK)
    lines = [
        "l = -3 log sigma - (3mu^2 + 4mu + 10)/(2 sigma2)",
        "dl/dmu = -(3mu + 2)/sigma2 = 0",
        "mu = -2/3",
        "dl/dsigma = -3/sigma + 26/(3 sigma^3) = 0",
        "σ² = ((1-mu)^2 + mu^2 + (3+mu)^2)/3 = 26/9 ≈ 2.89",
    ]
    assert outcome(task, "\n".join(lines)) == "correct"
    assert outcome(task, "\n".join(lines[:3])) == "partial incomplete"
    assert outcome(task, "\n".join([*lines[:3], "sigma2 = 13/3"])) == "partial divided-by-n-minus-1"


def test_a_maximum_on_the_boundary_needs_no_score_equation():
    task = task_of("model: uniform\nknown: {a: 0}\ndata: [1, 4]\n", WORK)
    assert outcome(task, "L = 1/b^2\nb = 4") == "correct"
    assert outcome(task, "L = 1/b^2\n-2/b = 0\nb = 4") == "partial line-astray"
