"""Which variant of an exercise a learner gets, in practice and in review."""

from contextlib import suppress
from dataclasses import replace

from grader.errors import InputError
from grader.formula.values import Q
from grader.questions.exercise import Draw, Exercise, Span
from grader.questions.task import Task, pose
from grader.study.ledger import PRACTICE, REVIEW, RoundKey
from grader.study.round import Round
from grader.study.store import Standing, Store

# Small samples repeat, so a few seeds are tried for numbers that really are new.
SEEDS_TRIED = 8
# What an author wrote about one sample does not hold for another.
_ABOUT_THE_DATA = {"prompt": "", "hints": [], "explanation": "", "tests": [], "mistakes": []}
_DATA_KEYS = ("data", "counts", "data_file", "censored", "prompt")
_LARGEST_SAMPLE = 12


def practise(
    store: Store, course: str, exercise: Exercise, student: str, afresh: bool = False
) -> Round:
    """The round that was left, or with `afresh` a clean one, on new numbers if it draws any."""
    if afresh:
        _, fingerprint, _, goes = _latest(store, course, exercise.id, PRACTICE, student)
        task = _new_variant(exercise, student, f"{goes + 1}", fingerprint)
    else:
        task = current_task(store, course, exercise, student)
    return _round(store, course, PRACTICE, task)


def current_task(store: Store, course: str, exercise: Exercise, student: str) -> Task:
    return pose(exercise, student, _latest(store, course, exercise.id, PRACTICE, student)[0])


def revise(
    store: Store, course: str, exercise: Exercise, student: str, afresh: bool = False
) -> Round:
    """A round on numbers that the learner has not seen, unless one is half done."""
    seed, fingerprint, standing, goes = _latest(store, course, exercise.id, REVIEW, student)
    fingerprint = fingerprint or current_task(store, course, exercise, student).fingerprint
    unfinished = bool(goes) and not (afresh or standing.finished)

    def variant(source: Exercise) -> Round:
        if unfinished:
            return _round(store, course, REVIEW, pose(source, student, seed))
        return _round(
            store, course, REVIEW, _new_variant(source, student, f"r{goes + 1}", fingerprint)
        )

    if drawn := _with_drawn_data(exercise):
        # Not every model can draw a sample, nor does every question suit one.
        with suppress(InputError):
            return variant(drawn)
    return variant(exercise)


def _latest(
    store: Store, course: str, exercise: str, purpose: str, student: str
) -> tuple[str, str, Standing, int]:
    [(seed, fingerprint, standing, _, goes)] = store.rows(
        "SELECT seed, fingerprint, standing, max(id), count(*) FROM rounds"
        " WHERE course = ? AND exercise = ? AND purpose = ? AND student = ?",
        *(course, exercise, purpose, student),
    )
    return seed or "", fingerprint or "", Standing(standing or 0), goes


def _round(store: Store, course: str, purpose: str, task: Task) -> Round:
    key = RoundKey(course, task.exercise.id, purpose, task.student, task.seed, task.fingerprint)
    return Round(store, key, task)


def _new_variant(exercise: Exercise, student: str, seed: str, seen: str) -> Task:
    task = pose(exercise, student, seed)
    for retry in range(1, SEEDS_TRIED if exercise.draw else 0):
        if task.fingerprint != seen:
            break
        task = pose(exercise, student, f"{seed}.{retry}")
    return task


def _with_drawn_data(exercise: Exercise) -> Exercise | None:
    """A fixed exercise on a fresh sample, where the model alone can ask and mark all of it."""
    task = pose(exercise)
    if exercise.draw or task.problem is None or any(part.authored for part in task.parts):
        return None
    # An all-ones sample or a censored time is the very point of its exercise.
    if task.problem.degenerate or task.problem.sample.censored:
        return None
    # Points at which to evaluate were chosen to suit the author's data.
    if any(isinstance(spec.model_dump().get("at"), dict) for spec in exercise.parts):
        return None
    size = Q(min(task.problem.sample.size, _LARGEST_SAMPLE))
    document = {key: value for key, value in exercise.document.items() if key not in _DATA_KEYS}
    if "parts" in document:
        document["parts"] = [
            {key: value for key, value in part.items() if key not in _ABOUT_THE_DATA}
            for part in document["parts"]
        ]
    parts = tuple(spec.model_copy(update=_ABOUT_THE_DATA) for spec in exercise.parts)
    return replace(
        exercise,
        prompt="",
        sample=None,
        draw=Draw(Span(size, size)),
        parts=parts,
        document=document,
    )
