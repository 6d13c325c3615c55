import pytest

from tests.questions.posing import COIN, THREE_POINTS, outcome, task_of

FOLLOWED = "follow-through follow-through"
GUIDED = COIN + "guided: true\n"


def test_a_variance_about_the_learners_own_mean():
    task = task_of(THREE_POINTS)
    # ((1 - 2/3)^2 + (2/3)^2 + (3 + 2/3)^2)/3 = 14/3
    assert outcome(task, "14/3", mu="2/3") == outcome(task, "4.67", mu="2/3") == FOLLOWED
    assert outcome(task, "4.7", mu="2/3") == "partial rounding"
    assert outcome(task, "26/9", mu="2/3") == "correct"
    assert outcome(task, "5", mu="2/3").startswith("wrong")


@pytest.mark.parametrize("mean", ["-2/3", "-0.667", "", "2/", "none", "1/0"])
def test_nothing_follows_from_an_answer_that_is_not_a_wrong_value(mean):
    assert outcome(task_of(THREE_POINTS), "14/3", mu=mean).startswith("wrong")


def test_a_later_answer_is_never_carried_backwards():
    task = task_of(COIN, "{ask: mle, id: odds, of: mu/(1-mu)}", "{ask: mle}")
    assert outcome(task, "1/3", "odds", mu="1/4") == "wrong complement"


@pytest.mark.parametrize(
    ("later", "answer"),
    [
        ("{ask: mle, of: mu/(1-mu)}", "2/3"),
        ("{ask: standard-error}", "sqrt(0.4*0.6/4)"),
        ("{ask: likelihood, at: mle}", "0.4^3*0.6"),
        ("{ask: information, at: mle}", "16.7"),
        ("{ask: value, answer: mu^2}", "0.16"),
        ("{ask: value, answer: 10 mu_hat}", "4"),
    ],
)
def test_what_is_worked_from_a_wrong_estimate(later, answer):
    assert outcome(task_of(COIN, "{ask: mle}", later), answer, mu="2/5") == FOLLOWED


def test_working_that_divides_by_zero_leads_nowhere():
    task = task_of(COIN, "{ask: mle}", "{ask: mle, of: mu/(1-mu)}")
    assert outcome(task, "7", mu="1").startswith("wrong")


def test_one_slip_in_a_guided_derivation_costs_one_part():
    task = task_of(GUIDED)
    answers = {
        "likelihood": "mu^2 (1-mu)^5",
        "log-likelihood": "2 log mu + 5 log(1-mu)",
        "score": "2/mu - 5/(1-mu)",
        "mu": "0.286",
    }
    assert [part.id for part in task.parts] == list(answers)
    statuses = [task.mark(part, text, answers).status for part, text in answers.items()]
    assert statuses == ["wrong", "follow-through", "follow-through", "follow-through"]


@pytest.mark.parametrize(
    ("score", "estimate", "status"),
    [
        ("3/mu + 1/(1-mu)", "3/2", "follow-through"),
        ("2/mu - 5/(1-mu)", "2/7", "follow-through"),
        ("2/mu - 5/(1-mu)", "286/1000", "wrong"),
        ("2/mu - 5/(1-mu)", "0.3", "wrong"),
        ("1/(7mu - 2)", "0.286", "wrong"),
        ("mu - mu", "0.123", "wrong"),
        ("0", "0.123", "wrong"),
    ],
)
def test_an_estimate_from_the_learners_own_score(score, estimate, status):
    assert task_of(GUIDED).mark("mu", estimate, {"score": score}).status == status


def test_a_constant_log_likelihood_earns_no_score():
    assert outcome(task_of(GUIDED), "0", "score", **{"log-likelihood": "5"}).startswith("wrong")


def test_an_estimate_from_the_learners_own_estimator():
    task = task_of(COIN, "{ask: estimator}", "{ask: mle}")
    assert outcome(task, "3/5", estimator="N1/(N + 1)") == FOLLOWED


def test_a_formula_from_an_earlier_formula():
    task = task_of(
        "",
        "{ask: formula, id: f, answer: x^2, variables: [x]}",
        "{ask: formula, id: g, answer: f + x, variables: [x]}",
    )
    assert outcome(task, "x^2 + x") == "correct"
    assert outcome(task, "x (x^2 + 1)", f="x^3") == FOLLOWED


def test_working_on_from_an_accepted_decimal_is_right():
    task = task_of("model: bernoulli\ndata: [1, 1, 0]\n", "{ask: mle}", "{ask: mle, of: mu/(1-mu)}")
    assert (
        outcome(task, "1.99", mu="0.666") == outcome(task, "0.666/0.334", mu="0.666") == "correct"
    )
    assert outcome(task, "1.94", mu="0.66") == FOLLOWED
    assert outcome(task, "0.666/0.334", mu="2/3").startswith("wrong")


@pytest.mark.parametrize("estimate", ["2^-20000", "exp(-10^5)"])
def test_nothing_is_worked_on_from_an_absurd_number(estimate):
    task = task_of(COIN, "{ask: mle}", "{ask: mle, id: double, of: 2 mu}")
    assert outcome(task, f"2 ({estimate})", mu=estimate).startswith("wrong")
