import pytest

from grader.formula.values import Q
from tests.questions.posing import outcome, said, task_of

ONE = """{ask: choice, options: [{text: The mean, reason: Outliers pull it.},
    {text: {en: The median, ko: 중앙값}, correct: true}, {text: 'The $\\max$, always'}]}"""
SEVERAL = """{ask: choice, options: [{text: 'Yes, often', correct: true}, {text: 'No'},
    {text: Never}, {text: Maybe, correct: true}]}"""
NUMBERS = "{ask: choice, options: [{text: 2}, {text: 1, correct: true}, {text: 7}]}"
LINES = "{ask: wrong-line, lines: [$a$, $b$, $c$], wrong: 2, reason: A sign.}"


@pytest.mark.parametrize(
    "text", ["B", "b", "(b)", "B.", "2", "Ｂ", "②", "answer: B", "답=2", "the median", "중앙값"]
)
def test_ways_to_name_an_option(text):
    assert outcome(task_of("", ONE), text) == "correct"


@pytest.mark.parametrize("text", ["A, B", "A or B", "D", "4", "median?"])
def test_a_hedge_or_a_stranger_is_invalid(text):
    assert outcome(task_of("", ONE), text).startswith("invalid")


def test_a_wrong_option_gets_its_reason():
    assert said(task_of("", ONE), "a") == "A: Outliers pull it."


def test_a_number_means_the_option_that_shows_it():
    task = task_of("", NUMBERS)
    assert outcome(task, "1") == "correct"
    assert outcome(task, "2") == "wrong option-a"
    assert outcome(task, "3").startswith("invalid")


@pytest.mark.parametrize(
    ("text", "credit"),
    [
        ("A, D", 1),
        ("d and a", 1),
        ("AD", 1),
        ("A와 D", 1),
        ("①④", 1),
        ("Yes, often, Maybe", 1),
        ("Maybe;Yes, often;", 1),
        ("A", Q(1, 2)),
        ("A B D", Q(1, 2)),
        ("A B", 0),
        ("A B C D", 0),
    ],
)
def test_credit_for_several_options(text, credit):
    assert task_of("", SEVERAL).mark("choice", text).credit == credit


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2", "correct"),
        ("line 2", "correct"),
        ("2번", "correct"),
        ("3", "wrong"),
        ("2, 3", "invalid"),
    ],
)
def test_the_wrong_line(text, expected):
    assert outcome(task_of("", LINES), text).startswith(expected)
