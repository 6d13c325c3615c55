"""One learner's problem as plain data, which needs no course, data file or drawing to reopen."""

from collections.abc import Mapping
from typing import Any

from grader.catalog.arrays import typed_form
from grader.catalog.loading import SOURCES, load_exercise
from grader.catalog.names import excerpt
from grader.catalog.yamltext import document_of
from grader.derive.sample import Sample
from grader.errors import InputError, Notice
from grader.questions.part import in_every_language
from grader.questions.task import Task, pose
from grader.text import Message

FORMAT = "1"
_NUMBERS = (*SOURCES, "censored", "known")


def freeze(task: Task, public: bool = False) -> dict[str, Any]:
    """With `public`, nothing that the author expects: no answer, hint, test or mistake."""
    exercise = task.exercise
    keys: dict[str, Any] = {"id": exercise.id} | _without(exercise.document, "id", *_NUMBERS)
    if exercise.known:
        keys["known"] = {name: typed_form(value) for name, value in exercise.known.items()}
    if task.problem:
        keys |= _sample_keys(task.problem.sample)
    if public:
        keys = _public(keys, task)
    return {"format": FORMAT, "student": task.student, "seed": task.seed, "exercise": keys}


def thaw(mapping: Mapping[str, Any], file: str = "") -> Task:
    if str(mapping.get("format")) != FORMAT:
        message = Message("catalog.newer-format", format=excerpt(str(mapping.get("format"))))
        raise InputError(Notice(message, file))
    exercise = load_exercise(document_of(mapping.get("exercise"), file), None)
    return pose(exercise, str(mapping.get("student", "")), str(mapping.get("seed", "")))


def _public(keys: dict[str, Any], task: Task) -> dict[str, Any]:
    keys = _without(keys, "guided") | {"parts": [part.public_spec() for part in task.parts]}
    model = keys.get("model")
    if isinstance(model, dict) and "estimate" in model:
        if all(part.authored for part in task.parts):
            # Without its author's estimate the model cannot be solved, so it is only stated.
            return _without(keys, "model", *_NUMBERS) | {
                "prompt": in_every_language(task.statement)
            }
        keys["model"] = _without(model, "estimate")
    return keys


def _without(keys: Mapping[str, Any], *left_out: str) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in left_out}


def _sample_keys(sample: Sample) -> dict[str, Any]:
    keys: dict[str, Any] = {"data": typed_form(sample.values)}
    if sample.counts is not None:
        pairs = zip(sample.values, sample.counts, strict=True)
        keys = {"counts": {typed_form(value): str(count) for value, count in pairs}}
    if sample.censored:
        keys["censored"] = typed_form(sample.censored)
    return keys
