"""The file that one student runs with `mlequiz quiz`. `quiz.load_quiz` reads it."""

from collections.abc import Sequence

from grader.catalog.quiz import HANDOUT_FORMAT, Question, Quiz
from grader.catalog.snapshot import freeze
from grader.catalog.yamltext import MAX_BYTES, dump_yaml
from grader.errors import InputError, Notice
from grader.files import MEGABYTE
from grader.text import Message


def handout_text(quiz: Quiz, student: str, paper: Sequence[Question] = ()) -> str:
    """It holds the student's own data, and no key, hint of the author's, `draw` or quiz seed.

    `paper` is the student's paper, if it has been drawn already.
    """
    paper = paper or quiz.paper(student)
    questions = [
        {
            key: value
            for key, value in freeze(question.task, public=True).items()
            if key != "student"
        }
        | {
            "points": {part: str(points) for part, points in question.points.items()},
            "fingerprint": question.fingerprint,
            # Last, so that a file which was cut short is noticed.
            "of": len(paper),
        }
        for question in paper
    ]
    head = {"format": int(HANDOUT_FORMAT), "id": quiz.id, "student": student}
    text = dump_yaml({**head, **quiz.rules, "exercises": questions})
    if len(text.encode()) > MAX_BYTES:
        message = Message("catalog.quiz.too-much-data", limit=MAX_BYTES // MEGABYTE)
        raise InputError(Notice(message, quiz.file))
    return text
