import pytest

from grader.errors import InputError
from grader.formula.values import Q
from tests.questions.posing import COIN, DIE, THREE_POINTS, outcome, said, task_of


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("3/4", "correct"),
        ("μ̂ = 0.75", "correct"),
        ("1/4", "wrong complement"),
        ("0.25", "wrong complement"),
        ("3", "wrong counts-not-proportions"),
        ("0.667", "wrong add-one-smoothing"),
        ("1.2", "wrong outside-parameter-space"),
        ("0", "wrong impossible-data"),
        ("0.3", "wrong less-likely"),
        ("0.7501", "partial rounding"),
        ("none", "wrong has-an-answer"),
        ("  ", "blank"),
    ],
)
def test_a_proportion(answer, expected):
    assert outcome(task_of(COIN), answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("26/9", "correct"),
        ("2.9", "partial rounding"),
        ("13/3", "wrong divided-by-n-minus-1"),
        ("4.33", "wrong divided-by-n-minus-1"),
        ("4.3", "wrong divided-by-n-minus-1"),
        ("1.70", "wrong sd-for-variance"),
        ("sqrt(26)/3", "wrong sd-for-variance"),
        ("-1", "wrong outside-parameter-space"),
        ("mu = 26/9", "invalid other-quantity"),
    ],
)
def test_a_variance(answer, expected):
    assert outcome(task_of(THREE_POINTS), answer) == expected


def test_the_likelihood_ratio_is_the_true_one():
    ratio = (0.75**3 * 0.25) / (0.3**3 * 0.7)
    assert f"about {ratio:.2g} times" in said(task_of(COIN), "0.3")


def test_a_huge_ratio_is_a_power_of_ten():
    task = task_of("model: bernoulli\ncounts: {1: 7000, 0: 3000}")
    # 7000 log10(0.7/0.1) + 3000 log10(0.3/0.9) = 4484.3
    assert "10⁴⁴⁸⁴" in said(task, "0.1")


def test_the_key_wins_over_a_mistake_that_equals_it():
    assert outcome(task_of("model: bernoulli\ndata: [1, 0]"), "1/2") == "correct"


def test_digits_that_stray_towards_a_mistake_are_that_mistake():
    # The variance is 1 and the N - 1 version 1000/999 = 1.001001...
    task = task_of("model: normal\ncounts: {-1: 500, 1: 500}")
    assert outcome(task, "1.001") == "wrong divided-by-n-minus-1"
    assert outcome(task, "1.004") == "partial rounding"
    assert outcome(task, "1.00") == "correct"


def test_a_short_decimal_that_fits_key_and_mistake_is_asked_for_again():
    task = task_of("", "{ask: value, answer: 0.2537, mistakes: [{answer: 1/4, feedback: x}]}")
    assert outcome(task, "0.25") == "partial rounding"
    assert outcome(task, "1/4") == "wrong known-mistake"


def test_entries_earn_their_share():
    verdict = task_of(DIE).mark("mu", "1/4, 1/4, 3/8, 1/8")
    assert (verdict.status, verdict.credit) == ("partial", Q(1, 2))
    assert outcome(task_of(DIE), "2, 2, 1, 3") == "wrong counts-not-proportions"


def test_none_is_right_when_there_is_no_maximum():
    task = task_of("model: normal\ndata: [2, 2, 2]")
    assert outcome(task, "none") == outcome(task, "없음", "mu") == "correct"
    assert outcome(task, "0").startswith("wrong")
    assert outcome(task, "1").startswith("wrong")


@pytest.mark.parametrize(
    ("answer", "status"),
    [("2", "correct"), ("5", "correct"), ("pi", "correct"), ("4.9", "correct"), ("5.5", "wrong")],
)
def test_any_point_of_a_flat_top_is_right(answer, status):
    task = task_of("model: laplace\ndata: [1, 2, 5, 19]")
    assert task.mark("mu", answer).status == status


def test_either_of_a_tie_is_right():
    task = task_of("model: capture-recapture\nknown: {marked: 10, caught: 20}\ndata: [4]")
    statuses = [task.mark("N", answer).status for answer in ("48", "49", "49.5", "50", "51")]
    assert [status == "correct" for status in statuses] == [False, True, False, True, False]


def test_a_function_of_the_parameters():
    odds = task_of(COIN, "{ask: mle, of: mu/(1-mu)}")
    assert outcome(odds, "3") == "correct"
    assert outcome(odds, "3/4") == "wrong untransformed"
    assert outcome(odds, "1/3") == "wrong complement"
    deviation = task_of(THREE_POINTS, "{ask: mle, of: sigma}")
    assert outcome(deviation, "1.70") == "correct"
    assert outcome(deviation, "2.08") == "wrong divided-by-n-minus-1"


def test_the_odds_of_certain_success_have_no_estimate():
    task = task_of("model: bernoulli\ndata: [1, 1]\n", "{ask: mle, of: mu/(1-mu)}")
    assert outcome(task, "none") == "correct"


def test_a_function_that_varies_over_a_flat_top_is_the_authors_error():
    task = task_of("model: laplace\ndata: [1, 2, 5, 19]\n", "{ask: mle, of: 2 mu}")
    with pytest.raises(InputError):
        task.prepare()


@pytest.mark.parametrize(
    ("rule", "answer", "status"),
    [
        ("digits: 5", "2.8889", "correct"),
        ("digits: 5", "2.89", "partial"),
        ("decimals: 1", "2.9", "correct"),
        ("tolerance: 0.2", "3", "correct"),
        ("tolerance: 0.1", "3", "wrong"),
        ("exact: true", "52/18", "correct"),
    ],
)
def test_a_part_sets_its_own_rule(rule, answer, status):
    task = task_of(THREE_POINTS, f"{{ask: mle, of: sigma2, {rule}}}")
    assert task.mark("sigma2", answer).status == status


def test_exact_refuses_a_rounded_decimal():
    task = task_of(THREE_POINTS, "{ask: mle, of: sigma2, exact: true}")
    assert task.mark("sigma2", "2.8889").status != "correct"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("sqrt(3)/8", "correct"),
        ("0.217", "correct"),
        ("3/64", "wrong variance-for-sd"),
        ("0.433", "wrong one-observation"),
        ("1/4", "wrong divided-by-n-minus-1"),
    ],
)
def test_standard_error(answer, expected):
    assert outcome(task_of(COIN, "{ask: standard-error}"), answer) == expected


def test_standard_error_of_the_log_odds():
    task = task_of(COIN, "{ask: standard-error, of: log(mu/(1-mu))}")
    assert outcome(task, "sqrt(1/3 + 1/1)") == "correct"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("1/3, 5/6, 0", "correct"),
        ("0.333, 0, 0.417", "correct"),
        ("0.333, 0.833, 0.417", "partial"),
    ],
)
def test_any_fit_of_collinear_regressors_is_right(answer, status):
    # On x alone the line is 1/3 + 5x/6, and the second regressor is 2x.
    rows = "[[0, 0, 1/2], [1, 2, 5/6], [2, 4, 13/6]]"
    assert task_of(f"model: linear-regression\ndata: {rows}").mark("beta", answer).status == status


def test_a_label_for_another_entry_is_not_marked():
    task = task_of(DIE, "{ask: mle, of: mu4}")
    assert outcome(task, "mu4 = 3/8") == "correct"
    assert outcome(task, "mu3 = 3/8") == "invalid other-quantity"
