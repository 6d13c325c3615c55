"""One learner's problem as plain data, which needs no course, data file or drawing to reopen."""

from collections.abc import Mapping
from typing import Any

from grader.catalog.arrays import typed_form
from grader.catalog.loading import SOURCES, load_exercise
from grader.catalog.names import excerpt
from grader.catalog.yamltext import document_of
from grader.derive.sample import Sample
from grader.errors import InputError, Notice
from grader.questions.task import Task, pose
from grader.text import Message

FORMAT = "1"


def freeze(task: Task, public: bool = False) -> dict[str, Any]:
    """With `public`, nothing that the author expects: no answer, hint, test or mistake."""
    exercise = task.exercise
    replaced = (*SOURCES, "censored", "known", "id")
    keys: dict[str, Any] = {"id": exercise.id}
    keys |= {key: value for key, value in exercise.document.items() if key not in replaced}
    if exercise.known:
        keys["known"] = {name: typed_form(value) for name, value in exercise.known.items()}
    if task.problem:
        keys |= _sample_keys(task.problem.sample)
    if public:
        keys.pop("guided", None)
        keys["parts"] = [part.public_spec() for part in task.parts]
        if isinstance(model := keys.get("model"), dict):
            keys["model"] = {key: value for key, value in model.items() if key != "estimate"}
    return {"format": FORMAT, "student": task.student, "seed": task.seed, "exercise": keys}


def thaw(mapping: Mapping[str, Any], file: str = "") -> Task:
    if str(mapping.get("format")) != FORMAT:
        message = Message("catalog.newer-format", format=excerpt(str(mapping.get("format"))))
        raise InputError(Notice(message, file))
    exercise = load_exercise(document_of(mapping.get("exercise"), file), None)
    return pose(exercise, str(mapping.get("student", "")), str(mapping.get("seed", "")))


def _sample_keys(sample: Sample) -> dict[str, Any]:
    keys: dict[str, Any] = {"data": typed_form(sample.values)}
    if sample.counts is not None:
        pairs = zip(sample.values, sample.counts, strict=True)
        keys = {"counts": {typed_form(value): str(count) for value, count in pairs}}
    if sample.censored:
        keys["censored"] = typed_form(sample.censored)
    return keys
