"""What the autograder does with one upload. The upload decides nothing but the answers."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.catalog.folders import files_under
from grader.catalog.quiz import load_quiz
from grader.catalog.submission import Submission, Unread, read_submission, submission_text
from grader.classroom.gradescope import refusal_json, results_json
from grader.classroom.grading import grade_class
from grader.errors import InputError, Notice
from grader.files import MEGABYTE, read_text, write_atomically
from grader.text import Message, Text, join

SETTINGS_FILE = "settings.json"
COURSE_FOLDER = "course"
_SUFFIXES = (".yaml", ".yml", ".txt")
_MOST_FILES = 20


class Settings(NamedTuple):
    quiz: str
    language: str
    visibility: str
    # Student ids by email. None when everyone has the same paper.
    students: dict[str, str] | None


class _RefusedError(Exception):
    """The upload's own fault, in words that the student may see."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


def run(root: Path) -> None:
    """A fault of the quiz's is left to raise: Gradescope then shows it to the instructor alone."""
    source = root / "source"
    settings = Settings(**json.loads((source / SETTINGS_FILE).read_bytes()))
    try:
        submission = _submission(root / "submission", _uploader(root, settings))
        document = _graded(submission, source, settings)
    except _RefusedError as refusal:
        document = refusal_json(refusal.reason, settings.language)
    write_atomically(root / "results" / "results.json", document.encode())


def _uploader(root: Path, settings: Settings) -> str:
    """The id whose paper is marked, or nothing when all papers are alike."""
    if settings.students is None:
        return ""
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    if len(users) != 1:
        raise _RefusedError(Message("gradescope.alone"))
    email = users[0]["email"]
    if email.casefold() not in settings.students:
        raise _RefusedError(Message("gradescope.not-enrolled", email=email))
    return settings.students[email.casefold()]


def _submission(folder: Path, uploader: str) -> Submission:
    found: dict[str, Submission] = {}
    faults: list[Notice] = []
    files = [
        file
        for file in files_under(folder)[0]
        # A link could lead to the exercises, and a message would then quote them.
        if file.suffix.lower() in _SUFFIXES and file.resolve().is_relative_to(folder.resolve())
    ]
    if len(files) > _MOST_FILES:
        raise _RefusedError(Message("gradescope.no-submission"))
    for file in files:
        name = file.relative_to(folder).as_posix()
        try:
            found[name] = read_submission(read_text(file, MEGABYTE), name, uploader or "-")
        except InputError as error:
            faults += (replace(notice, file=name) for notice in error.notices)
    if not found:
        causes = (Message("gradescope.no-submission"), *(fault.text for fault in faults))
        raise _RefusedError(join(causes, "\n"))
    if len(found) > 1:
        raise _RefusedError(Message("gradescope.several", names=", ".join(found)))
    (submission,) = found.values()
    if uploader and submission.student != uploader:
        message = Message("gradescope.other-student", named=submission.student, own=uploader)
        raise _RefusedError(message)
    return submission


def _graded(submission: Submission, source: Path, settings: Settings) -> str:
    quiz, course = source / settings.quiz, source / COURSE_FOLDER
    # Once the paper is known to be sound, only the upload can leave nothing to grade.
    original = load_quiz(quiz, course)
    for question in original.paper(submission.student):
        question.task.prepare()
    submission = submission.with_aside(original.exercises.get)
    with TemporaryDirectory() as scratch:
        # Written afresh, so that what is graded is exactly what was checked.
        file = Path(scratch) / "submission.yaml"
        file.write_bytes(submission_text(submission).encode())
        try:
            results = grade_class([file], exercises=course, quiz=quiz)
        except InputError as error:
            raise _RefusedError(Message("gradescope.no-answers")) from error
    unread = [notice for notice in submission.notices if isinstance(notice, Unread)]
    if unread:
        results = replace(results, strays=dict.fromkeys(results.students, len(unread)))
    return results_json(results, settings.language, settings.visibility, unread)
