import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.catalog.submission import ProblemRecord, Submission, read_submission, submission_text
from grader.errors import InputError
from grader.text import source

TYPED = st.text() | st.sampled_from(["null", "~", "\nu", "\theta", "\\theta", " 1 ", "[1", "a: b"])


def read(answers, head="student: 007\n"):
    return read_submission(f"{head}answers:\n{answers}\n", "s.yaml")


@given(st.dictionaries(TYPED, TYPED | st.dictionaries(TYPED, TYPED, max_size=3), max_size=3))
def test_what_the_app_writes_comes_back_exactly(answers):
    record = ProblemRecord("0123", "9e10", {"mu": 2}, ("mu",), anonymous=True)
    written = Submission("007", answers, "week-3", "2027-03-04T05:10:00Z", {"9.10": record})
    assert read_submission(submission_text(written), "s.yaml") == written


@pytest.mark.parametrize(
    "typed",
    [
        *("3/4", "0.750", "0,75", "1e-3", "- 2/3", "-2/3, 26/9", "mu=-2/3, sigma2=26/9", "none"),
        *("[1/4, 1/4]", "[0,75]", "{1/4, 1/4}", "(1/4, 1/4)", "<1/4,1/4>", "[1 2; 3 4]"),
        *("[1,2], [[1,0],[0,1]]", "[[1,0],[0,1]]", "[|x|, 2]", "[1/4, 1/4", "|x - mu|", "?", "-"),
        *(
            r"\frac{3}{4}",
            "{3}/{4}",
            "mu: 3/4",
            "@home",
            "!",
            "*",
            "'3/4",
            '3/4"',
            "[" * 99,
            "없음",
        ),
    ],
)
def test_a_hand_typed_answer_is_kept_and_spares_its_neighbours(typed):
    submission = read(f"  a: 1\n  9.10: {typed}\n  z: 2")
    assert submission.student == "007"
    assert submission.answers == {"a": "1", "9.10": typed, "z": "2"}
    assert submission.line_of("9.10", "mu") == 4


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("", ""),
        ("null", ""),
        ("3/4  # sure", "3/4"),
        (r'"\frac{3}{4}"', r"\frac{3}{4}"),
        (r'"\mu = \tfrac34"', r"\mu = \tfrac34"),
        ('["1/4", "3/4"]', "[1/4, 3/4]"),
        ("\n    - 1/4\n    - 3/4", "[1/4, 3/4]"),
        ("\n    - [1,0]\n    - [0,1]", "[[1,0], [0,1]]"),
        ("\n    - L = mu^3\n    - mu = 1", "L = mu^3\nmu = 1"),
        ("\n    L = mu^3\n    mu = 1", "L = mu^3\nmu = 1"),
        ("\n    1 0\n    0 1", "1 0\n0 1"),
        ("{mu: (1, 2), Sigma: [[1,0],[0,1]]}", {"mu": "(1, 2)", "Sigma": "[[1,0],[0,1]]"}),
        ("{mu:-2/3, sigma2:2,89}", {"mu": "-2/3", "sigma2": "2,89"}),
        (r"{mu: \frac{1}{2}, b: |x|}", {"mu": r"\frac{1}{2}", "b": "|x|"}),
        ("\n    - mu: 1\n    - b: 2", {"mu": "1", "b": "2"}),
        ("\n\t\tmu: 1\n\t\tb:", {"mu": "1", "b": ""}),
    ],
)
def test_other_ways_to_write_an_answer(typed, answer):
    assert read(f"  a: {typed}").answers == {"a": answer}


@pytest.mark.parametrize(
    "answers",
    [
        "9.2.1: 3/4\ncoin: 1/2",
        "  coin: 1/2\n9.2.1: 3/4\nscore: 100",
        "  9.2.1: 3/4\n     coin: 1/2",
        "    9.2.1: 3/4\n  coin: 1/2",
        "  9.2.1:3/4\n  coin:1/2",
        "  9.2.1:3/4\n  coin: 1/2",
        "  9.2.1 : 3/4\n  coin：1/2",
        "  9.2.1 = 3/4\n  coin = 1/2",
        "  - 9.2.1: 3/4\n  - coin: 1/2",
    ],
)
def test_careless_layout_loses_no_answer(answers):
    assert read(answers).answers == {"9.2.1": "3/4", "coin": "1/2"}


def test_a_stray_line_is_reported_and_the_answers_kept():
    submission = read("  a: 1\n  I ran out of time\n  b: 2\nThank you")
    assert submission.answers == {"a": "1", "b": "2"}
    assert [notice.line for notice in submission.notices] == [4, 6]


def test_keys_in_another_case_or_in_korean():
    for text in ("Student ID: 7\nANSWERS: {a: 1}", "학번: 7\n답안: {a: 1}"):
        assert read_submission(text, "s") == Submission("7", {"a": "1"})


def test_json_is_yaml():
    answers = {"a": "\\frac{1}{2}\nlog x", "b": {"mu": "μ"}}
    text = json.dumps({"student": 7, "answers": answers}, indent="\t")
    assert read_submission(text, "s").answers == answers


def test_the_later_of_two_answers_counts_and_is_reported():
    submission = read("  a: 1\n  a: 2")
    assert submission.answers == {"a": "2"}
    assert [notice.line for notice in submission.notices] == [4]


def test_a_second_answers_key_adds_to_the_first():
    assert read("  a: 1\nanswers:\n  b: 2").answers == {"a": "1", "b": "2"}


def test_the_name_of_the_file_may_stand_in_for_the_student():
    assert read_submission("answers: {a: 1}", "s", student="12").student == "12"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("answers: {a: 1}", "names no student"),
        ("student: 1", "no 'answers'"),
        ("", "no 'answers'"),
        ("format: 2\nstudent: 1\nanswers: {}", "upgrade"),
        ("student: 1\nanswers: {a: 1}\nstudent: 2\nanswers: {a: 2}", "s:3: 'student' is repeated"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError) as raised:
        read_submission(text, "s")
    assert cause in source(raised.value.notices[0].text, "en")
