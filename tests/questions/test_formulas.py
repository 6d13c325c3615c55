import pytest

from tests.questions.posing import COIN, DIE, THREE_POINTS, outcome, task_of

KNOWN_SPREAD = "model: normal\nknown: {sigma2: 1}\ndata: [1, 0, -3]\n"
UNIFORM = "model: uniform\nknown: {a: 0}\ndata: [1, 4]\n"
PAIRS = "model: multivariate-normal\nknown: {mu: [0, 0]}\ndata: [[1, 0], [0, 1]]\n"
CASES = [
    (
        PAIRS,
        "log-likelihood",
        "-log(Σ11 Σ22 - Σ12 Σ21) - (Σ11 + Σ22)/(2 (Σ11 Σ22 - Σ21^2))",
        "correct",
    ),
    (COIN, "likelihood", "mu^3 - mu^4", "correct"),
    (COIN, "likelihood", "mu^3 - mu^4 + 1", "wrong"),
    (COIN, "score", "3/mu - 1/(1-mu) + 1", "wrong"),
    (COIN, "likelihood", "4 mu^3 (1-mu)", "wrong constant-factor"),
    (COIN, "likelihood", "mu (1-mu)^3", "wrong swapped-counts"),
    (COIN, "likelihood", "3 log mu + log(1-mu)", "wrong log-for-likelihood"),
    (COIN, "likelihood", "p^3 (1-p)", "invalid unknown-name"),
    (COIN, "likelihood, at: {mu: 1/2}", "1/16", "correct"),
    (COIN, "likelihood, at: {mu: 1}", "0", "correct"),
    (COIN, "likelihood, at: mle", "27/256", "correct"),
    (UNIFORM, "likelihood, at: {b: 3}", "0", "correct"),
    (UNIFORM, "likelihood, at: {b: 5}", "1/25", "correct"),
    (UNIFORM, "likelihood", "b^-2", "correct"),
    (COIN, "log-likelihood", "3 ln mu + ln(1-mu) + log(4)", "correct"),
    (COIN, "log-likelihood", "3 ln mu + ln(1-mu) + C", "correct"),
    (COIN, "log-likelihood", "-3 ln mu - ln(1-mu)", "wrong sign-flipped"),
    (COIN, "log-likelihood", "3 log10(mu) + log10(1-mu)", "wrong log10"),
    (COIN, "log-likelihood", "mu^3 (1-mu)", "wrong likelihood-for-log"),
    (COIN, "log-likelihood, at: {mu: 1/2}", "-4 log 2", "correct"),
    (COIN, "log-likelihood, at: {mu: 1/2}", "-4 log 2 + 1", "wrong different"),
    (KNOWN_SPREAD, "log-likelihood", "-(3mu^2 + 4mu)/2", "correct"),
    (KNOWN_SPREAD, "log-likelihood", "-(3mu^2 + 4mu + 10)/(2 sigma2)", "correct"),
    (KNOWN_SPREAD, "log-likelihood", "mu = 1 = -(3mu^2 + 4mu)/2", "invalid two-answers"),
    (THREE_POINTS, "log-likelihood", "-3 log sigma - (3mu^2+4mu+10)/(2σ²)", "correct"),
    (THREE_POINTS, "log-likelihood", "-(3mu^2+4mu+10)/(2σ²)", "wrong"),
    (THREE_POINTS, "log-likelihood, at: {mu: 0}", "-3/2 log sigma2 - 5/sigma2", "correct"),
    (DIE, "likelihood", "mu1^2 mu2^2 mu3 mu4^3", "correct"),
    (DIE, "likelihood", "mu1^2 mu2^2 mu3 (1-mu1-mu2-mu3)^3", "correct"),
    (DIE, "likelihood", "mu1^2 mu2^2 mu3^3 mu4", "wrong"),
    (DIE, "likelihood, at: {mu: [1/4, 1/4, 1/4, 1/4]}", "4^-8", "correct"),
    (COIN, "score", "(3 - 4mu)/(mu(1-mu))", "correct"),
    (COIN, "score", "3/mu - 1/(1-mu) = 0", "correct"),
    (COIN, "score", "3/mu + 1/(1-mu)", "wrong sign-lost"),
    (COIN, "score", "1/(1-mu) - 3/mu", "wrong sign-flipped"),
    (COIN, "score", "3mu^2 - 4mu^3", "wrong derivative-of-likelihood"),
    (COIN, "score, at: {mu: 1/2}", "4", "correct"),
    (THREE_POINTS, "score, of: mu", "(-2 - 3mu)/sigma2", "correct"),
    (COIN, "information", "4/mu + 4/(1-mu)", "correct"),
    (COIN, "information", "n/(mu(1-mu))", "correct"),
    (COIN, "estimator", "n1/n", "correct"),
    (COIN, "information", "1/(mu(1-mu))", "wrong one-observation"),
    (COIN, "information, per_observation: true", "1/(mu(1-mu))", "correct"),
    (COIN, "information, at: mle", "64/3", "correct"),
    (THREE_POINTS, "information, of: sigma2", "3/(2 sigma^4)", "correct"),
    (COIN, "estimator", "N1/N", "correct"),
    (COIN, "estimator", "N1/(N0 + N1)", "correct"),
    (COIN, "estimator", "1 - N0/n", "correct"),
    (COIN, "estimator", "x̄", "correct"),
    (COIN, "estimator", "N0/N", "wrong complement"),
    (COIN, "estimator", "3/4", "wrong not-general"),
    (COIN, "estimator, of: mu/(1-mu)", "N1/N0", "correct"),
]


@pytest.mark.parametrize(("exercise", "ask", "answer", "expected"), CASES)
def test_a_derived_formula(exercise, ask, answer, expected):
    assert outcome(task_of(exercise, f"{{ask: {ask}}}"), answer).startswith(expected)


def test_an_authors_answer_may_use_the_data():
    task = task_of(THREE_POINTS, "{ask: value, answer: 'sigma2_hat N/(N - 1) + 0 xbar'}")
    assert outcome(task, "13/3") == "correct"


def test_a_part_called_e_does_not_shadow_the_constant():
    task = task_of("", "{ask: value, id: e, answer: 5}", "{ask: value, id: f, answer: e^2}")
    assert outcome(task, "7.39") == "correct"


@pytest.mark.parametrize("speck", ["exp(-1000000)", "exp(-1000000) x", "2^(-1000000 - x^2)"])
def test_a_difference_too_small_to_see_is_held_for_a_person(speck):
    task = task_of("", "{ask: formula, answer: log(x), variables: [x > 1]}")
    assert outcome(task, f"log(x) + {speck}") == "review undecided"
