"""The file that one student runs with `mlequiz quiz`. `quiz.load_quiz` reads it."""

from grader.catalog.quiz import HANDOUT_FORMAT, Quiz
from grader.catalog.snapshot import freeze
from grader.catalog.yamltext import dump_yaml


def handout_text(quiz: Quiz, student: str) -> str:
    """It holds the student's own data, and no key, hint of the author's, `draw` or quiz seed."""
    paper = quiz.paper(student)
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
    return dump_yaml({**head, **quiz.rules, "exercises": questions})
