import json
from collections import Counter
from pathlib import Path

import pytest

from grader.catalog.course import find_exercise
from grader.catalog.handout import handout_text
from grader.catalog.quiz import load_quiz
from grader.catalog.snapshot import freeze, thaw
from grader.errors import InputError
from grader.formula.values import Q
from grader.questions.task import pose
from grader.text import source

SEED = "correct horse battery staple"
SECRETIVE = """
    model: normal
    draw: {n: 5, mu: 4040..4050, sigma2: 9}
    guided: true
    parts:
      - ask: mle
        of: mu
        hints: [SECRET hint]
        explanation: SECRET explanation
        mistakes: [{answer: 777001, feedback: SECRET feedback, reason: SECRET-reason}]
        tests: [{answer: 777002, status: wrong}]
      - {ask: value, id: more, answer: mu_hat + 777003, hints: [SECRET], tolerance: 1}
      - {ask: formula, answer: 777004 * t, variables: [t > 0]}
      - ask: choice
        options: [{text: Up, correct: true, reason: SECRET}, {text: Down, reason: SECRET}]
      - {ask: wrong-line, lines: [$1 = 1$, $1 = 2$], wrong: 2, reason: SECRET}
"""


@pytest.fixture
def quiz(write):
    write("secretive.yaml", SECRETIVE)
    for name in "abcd":
        write(f"{name}.yaml", "model: bernoulli\ndraw:")
    return lambda text: load_quiz(write("quiz.yaml", text))


def ids(paper):
    return [question.task.exercise.id for question in paper]


def test_defaults_give_nothing_away(quiz):
    read = quiz("exercises: a, 9.2.1")
    assert (read.id, read.time_limit, read.attempts) == ("quiz", None, None)
    assert (read.hints, read.feedback, read.personal_seed("7")) == (False, "end", "")
    assert ids(read.paper("7")) == ["a", "9.2.1"]


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("30", 1800),
        ("1.5 Hours", 5400),
        ("1h30m", 5400),
        ("90s", 90),
        ("20분", 1200),
        ("none", None),
    ],
)
def test_time_limits(quiz, typed, seconds):
    assert quiz(f"Time Limit: {typed}\nexercises: [a]").time_limit == seconds


def test_hints_cost_a_share_of_the_part(quiz):
    read = quiz("hint_cost: 25%\nfeedback: Now\nexercises: [a]")
    assert (read.hints, read.feedback) == (True, "now")
    credits = [read.credit_after_hints(Q(3, 4), used) for used in (0, 1, 5)]
    assert credits == [Q(3, 4), Q(1, 2), 0]


def test_points_are_shared_among_the_parts(quiz, write):
    write("two.yaml", "parts: [{ask: value, answer: 1, points: 3}, {ask: value, id: b, answer: 2}]")
    (question,) = quiz("exercises: [{exercise: two, points: 10}]").paper("7")
    assert question.points == {"value": Q(15, 2), "b": Q(5, 2)}


def test_pools_are_fair_and_ignore_the_order_of_the_file(quiz):
    forward = quiz(f"seed: {SEED}\nexercises: [{{pick: 2, from: [a, b, c, d]}}]")
    backward = quiz(f"seed: {SEED}\nexercises: [9.2.1, {{pick: 2, from: [d, c, b, a]}}]")
    picks = [ids(forward.paper(str(student))) for student in range(60)]
    assert len(Counter(map(tuple, picks))) == 6
    assert picks[:10] == [ids(backward.paper(str(student)))[:0:-1] for student in range(10)]


def test_seeds_and_picks_stay_as_they_were_handed_out(quiz):
    read = quiz("seed: key\nexercises: [{pick: 1, from: [a, b, c, d]}]")
    # The start of a widely published HMAC-SHA256 test value.
    assert (
        read.personal_seed("The quick brown fox jumps over the lazy dog") == "f7bc83f430538424b132"
    )
    assert "".join(ids(read.paper(str(student)))[0] for student in range(8)) == "ddacadaa"


def test_fixed_data_still_gives_each_student_their_own_fingerprint(quiz):
    read = quiz("exercises: [9.2.1]")
    for student in ("1", "2"):
        (question,) = read.paper(student)
        assert question.fingerprint == pose(find_exercise("9.2.1"), student).fingerprint


def test_a_broken_exercise_is_not_replaced_by_a_built_in_one(quiz, write):
    write("9.2.1.yaml", "model: bernoulli\n---\ndata: [1]")
    with pytest.raises(InputError, match="documents"):
        quiz("exercises: [9.2.1]")


def test_every_fault_of_a_quiz_is_reported(quiz):
    with pytest.raises(InputError) as raised:
        quiz("""
            time_limit: 1:30
            attempts: 0
            hint_cost: 2
            feedbak: now
            exercises:
              - secretve
              - {pick: 3, from: [a, b]}
              - a
              - {points: 1}
              - {exercise: c, points: -1}
        """)
    found = {notice.line: source(notice.message, "en") for notice in raised.value.notices}
    assert sorted(found) == [1, 2, 3, 4, 6, 7, 8, 9, 10]
    assert "did you mean secretive?" in found[6]


@pytest.fixture
def handed_out(quiz, write):
    original = quiz(f"""
        title: {{en: 'Week $3$', ko: 셋째 주}}
        seed: {SEED}
        time_limit: 20 min
        hint_cost: 1/10
        exercises: [{{exercise: secretive, points: 7}}, {{pick: 1, from: [a, b]}}]
    """)
    return original, write("elsewhere/007.yaml", handout_text(original, "007"))


def test_a_handout_gives_the_instructors_paper(handed_out):
    original, path = handed_out
    handout = load_quiz(path)
    for name in ("id", "title", "time_limit", "attempts", "hints", "hint_cost", "feedback"):
        assert getattr(handout, name) == getattr(original, name)
    assert (handout.student, handout.seed) == ("007", "")
    for mine, theirs in zip(handout.paper("007"), original.paper("007"), strict=True):
        assert (mine.fingerprint, mine.seed) == (theirs.fingerprint, theirs.seed)
        assert mine.points == theirs.points
        assert mine.task.problem.sample == theirs.task.problem.sample
        for part in theirs.task.parts:
            assert mine.task.mark(part.id, part.key_text).status == (
                "review" if part.authored else "correct"
            )
    with pytest.raises(InputError, match="other-student"):
        handout.paper("008")


def test_a_handout_holds_no_secret(handed_out):
    text = handed_out[1].read_text(encoding="utf-8")
    for secret in ("SECRET", "77700", SEED, "draw:", "correct:", "wrong:", "answer:", "4040.."):
        assert secret not in text


def test_a_handout_too_large_to_open_is_not_written(handed_out, monkeypatch):
    monkeypatch.setattr("grader.catalog.handout.MAX_BYTES", 100)
    with pytest.raises(InputError, match="too-much-data"):
        handout_text(handed_out[0], "007")


def test_a_handout_that_was_cut_short_is_refused(handed_out):
    path = handed_out[1]
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    for length in range(len(lines)):
        path.write_text("".join(lines[:length]), encoding="utf-8")
        with pytest.raises(InputError):
            load_quiz(path)


@pytest.mark.parametrize(
    "text",
    [
        SECRETIVE,
        "model: normal\ndata_file: d.csv\nknown: {sigma2: 0.25}\nprompt: 'Note: $x$'",
        "model: poisson\ncounts: {0: 3, 2: 0, 1: 5}",
        "model: exponential\ndata: []\ncensored: 2.5",
        "model: multivariate-normal\nknown: {Sigma: 2 1; 1 2}\ndata: [(1, 0.5)]",
        "model: {density: t * x^(t-1), support: 0 < x < 1, parameters: t > 0}\ndata: 0.5",
        "parts: [{ask: value, answer: [1/4, 3/4], prompt: {ko: 값}}]",
    ],
    ids=range(7),
)
def test_a_snapshot_needs_no_file(write, text):
    data_file = write("d.csv", "x\n1\n2.5")
    task = pose(find_exercise(write("e.yaml", text)), "007", "seed")
    stored = json.dumps(freeze(task))
    data_file.unlink()
    Path("e.yaml").unlink()
    again = thaw(json.loads(stored))
    assert again.fingerprint == task.fingerprint
    assert [source(each, "ko") for each in again.texts()] == [
        source(each, "ko") for each in task.texts()
    ]


def test_an_authors_estimate_is_withheld(write):
    text = """
        model:
          density: (1 + a*sin(x*b))/(2*pi + a*(1 - cos(2*pi*b))/b)
          support: 0 < x < 2*pi
          parameters: [0 < a < 1, b > 0]
          estimate: none
        data: [1, 2, 2.5]
        parts: [{ask: likelihood}, {ask: mle, of: a}]
    """
    task = pose(find_exercise(write("e.yaml", text)))
    public = freeze(task, public=True)
    assert '"estimate"' not in json.dumps(public)
    again = thaw(public)
    assert source(again.statement, "ko") == source(task.statement, "ko")
    assert [again.mark(part.id, "none").reason for part in again.parts] == ["recorded"] * 2
    assert all(part.hints == () for part in again.parts)


def test_a_newer_snapshot_is_refused():
    with pytest.raises(InputError, match="newer-format"):
        thaw({"format": "2"})
