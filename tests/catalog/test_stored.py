"""Files written in format 1, which every later release must open. Never write them again."""

from pathlib import Path

from grader.catalog.quiz import load_quiz
from grader.catalog.submission import read_submission
from grader.formula.values import Q

STORED = Path(__file__).parent / "stored"


def test_a_stored_submission_answers_its_stored_handout():
    quiz = load_quiz(STORED / "handout-1.yaml")
    submission = read_submission((STORED / "submission-1.yaml").read_text(encoding="utf-8"), "s")
    assert (quiz.id, quiz.time_limit, quiz.hint_cost) == (submission.quiz, 1200, Q(1, 10))
    (question,) = quiz.paper(submission.student)
    record = submission.problems["coin"]
    assert (record.seed, record.fingerprint) == (question.seed, question.fingerprint)
    assert (question.points, record.hints) == ({"mu": 2, "choice": 2}, {"mu": 1})
    answers = submission.answers["coin"].items()
    assert [question.task.mark(*answer).status for answer in answers] == ["correct", "review"]
