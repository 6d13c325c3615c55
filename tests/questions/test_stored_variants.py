"""A learner's data never changes: answers that were stored are marked against it later.

A variant also depends on the model's known mistakes, since a sample on which one of them passes as
the key is drawn again. So each record holds one learner's data, to read, and a digest of a class's.
"""

import hashlib
from pathlib import Path

import pytest

from grader.catalog.course import open_course
from grader.formula.printing import entries_text
from grader.models.registry import builtin_names
from grader.questions.task import pose
from tests.questions.posing import exercise_of

COURSE = open_course(None)
CLASS = [(str(20260001 + number), "week-3" * (number % 2)) for number in range(30)]
KNOWN = {
    "binomial": "known: {trials: 6}",
    "categorical": "known: {K: 3}",
    "capture-recapture": "known: {marked: 20, caught: 25}",
}
EXERCISES = {name: f"model: {name}\n{KNOWN.get(name, '')}\ndraw: {{}}" for name in builtin_names()}
EXERCISES |= {
    "ranges": "model: normal\ndraw: {n: 3..6, mu: -2..2, sigma2: 1..3, decimals: 1}",
    "known-mean": "model: normal\nknown: {mu: 2}\ndraw: {}",
    "known-shape": "model: gamma\nknown: {alpha: 3}\ndraw: {}",
    "degenerate": "model: bernoulli\ndraw: {n: 3, mu: 0.9, degenerate: true}",
    "own-density": "model: {density: t*x^(t-1), support: 0 < x < 1, parameters: [t > 0]}\ndraw: {}",
    "own-table": "model: {probabilities: [t^2, 2*t*(1-t), (1-t)^2], parameters: [0 <= t <= 1]}\n"
    "draw: {n: 12}",
}
DRAWN = [entry.id for entry in COURSE.entries if entry.personal]
LINES = Path(__file__).with_name("stored_variants.txt").read_text(encoding="utf-8").splitlines()
STORED = dict(line.split(" ", 1) for line in LINES)


def spelled(value):
    if isinstance(value, tuple):
        return entries_text(list(map(spelled, value)), (len(value),))
    return str(value)


def record(name):
    exercise = COURSE.load(name) if name in DRAWN else exercise_of(f"id: {name}\n{EXERCISES[name]}")
    samples = [spelled(pose(exercise, *who).problem.sample.values) for who in CLASS]
    return f"{hashlib.sha256(' '.join(samples).encode()).hexdigest()[:16]} {samples[0]}"


@pytest.mark.parametrize("name", [*EXERCISES, *DRAWN])
def test_a_class_gets_the_data_that_it_always_got(name):
    assert record(name) == STORED.get(name)
