"""Stored work as the submission file that `mlequiz grade` reads."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from grader.catalog.submission import ProblemRecord, Submission, read_submission, submission_text
from grader.catalog.yamltext import MAX_BYTES
from grader.errors import InputError, Notice
from grader.files import read_text, write_atomically
from grader.study.ledger import PRACTICE, Ledger
from grader.study.store import Store
from grader.text import Message

_ANSWERED = "EXISTS (SELECT 1 FROM attempts WHERE round = rounds.id AND counts)"
_LONGEST_NAME = 60


def submission_of(
    store: Store, rounds: Iterable[int], student: str, when: float, quiz: str = ""
) -> Submission:
    """Of several rounds of one exercise, the last that has an answer is taken."""
    answers: dict[str, dict[str, str]] = {}
    problems: dict[str, ProblemRecord] = {}
    for number in rounds:
        [(exercise, drawn_for, seed, fingerprint)] = store.rows(
            "SELECT exercise, student, seed, fingerprint FROM rounds WHERE id = ?", number
        )
        records = Ledger(store, number).records()
        given = {part: record.answer for part, record in records.items() if record.answer}
        if not given and exercise in answers:
            continue
        if given:
            answers[exercise] = given
        problems[exercise] = ProblemRecord(
            seed,
            fingerprint,
            {part: record.hints_used for part, record in records.items() if record.hints_used},
            tuple(part for part, record in records.items() if record.revealed),
            anonymous=not drawn_for,
        )
    submitted = datetime.fromtimestamp(when, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return Submission(student, answers, quiz, submitted, problems)


def practice_submission(store: Store, course: str, student: str) -> Submission:
    """The best round of each exercise, and the latest among equals. Never another student's."""
    found = store.rows(
        "SELECT exercise, id FROM rounds WHERE course = ? AND purpose = ? AND student IN (?, '')"
        f" AND {_ANSWERED} ORDER BY standing, id",
        *(course, PRACTICE, student),
    )
    return submission_of(store, sorted(dict(found).values()), student, store.clock())


def may_replace(path: Path, submission: Submission) -> bool:
    """Only this student's own file for the same work may be written over."""
    if not path.exists():
        return True
    try:
        there = read_submission(read_text(path, MAX_BYTES), str(path))
    except InputError:
        return False
    return (there.student, there.quiz) == (submission.student, submission.quiz)


def write_submission(path: Path, submission: Submission) -> None:
    if not may_replace(path, submission):
        raise InputError(Notice(Message("study.file-taken"), str(path)))
    write_atomically(path, submission_text(submission).encode())


def free_path(folder: Path, quiz: str, student: str) -> Path:
    """A name that no file has. Ids are anyone's text, so only their letters and digits go in."""
    words = (re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", n)) for n in (quiz, student))
    stem = "-".join(word[:_LONGEST_NAME] for word in words)
    names = (f"{stem}-answers{'' if copy == 1 else f'-{copy}'}.yaml" for copy in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
