"""Exercises from YAML text, for tests."""

from textwrap import dedent

from grader.catalog.loading import load_exercise
from grader.catalog.yamltext import read_yaml
from grader.questions.task import pose
from grader.typeset.plain import plain

COIN = "model: bernoulli\ndata: [1, 0, 1, 1]\n"
THREE_POINTS = "model: normal\ndata: [1, 0, -3]\n"
DIE = "model: categorical\nknown: {K: 4}\ndata: [1, 4, 1, 2, 4, 2, 3, 4]\n"


def exercise_of(text):
    return load_exercise(read_yaml(dedent(text), "exercise.yaml"), None)


def task_of(text, *parts, student="", seed=""):
    listed = f"parts: [{', '.join(parts)}]" if parts else ""
    return pose(exercise_of(dedent(text) + listed), student, seed)


def outcome(task, text, part=None, **answers):
    """The status and reason, on the last part unless another is named."""
    verdict = task.mark(part or task.parts[-1].id, text, answers)
    for language in ("en", "ko"):
        plain(verdict.feedback, language)
    return f"{verdict.status} {verdict.reason}".strip()


def said(task, text, part=None):
    return plain(task.mark(part or task.parts[-1].id, text).feedback, "en")
