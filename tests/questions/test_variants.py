import pytest

from grader.errors import InputError
from grader.questions.task import pose
from tests.questions.posing import exercise_of, task_of

DRAWN = "id: coin\nmodel: bernoulli\ndraw: {n: 4..9, mu: 0.1..0.9}\n"


def data(text, *parts, student="s1", seed=""):
    return task_of(text, *parts, student=student, seed=seed).problem.sample.values


def test_no_variant_is_degenerate_or_lets_a_mistake_pass():
    exercise = exercise_of(DRAWN)
    samples = {pose(exercise, str(student)).problem.sample.values for student in range(200)}
    assert len(samples) > 100
    for values in samples:
        assert 4 <= len(values) <= 9
        assert 0 < sum(values) < len(values)
        assert 2 * sum(values) != len(values)


def test_degenerate_samples_come_when_asked_for():
    exercise = exercise_of("model: bernoulli\ndraw: {n: 3, mu: 0.9, degenerate: true}")
    assert any(sum(pose(exercise, str(n)).problem.sample.values) == 3 for n in range(20))


def test_a_draw_that_is_always_degenerate_is_refused():
    with pytest.raises(InputError):
        task_of("model: bernoulli\ndraw: {n: 1}")


def test_mending_the_parts_or_the_wording_keeps_everyones_data():
    mended = "{ask: mle, digits: 1, mistakes: [{answer: mu_hat, feedback: x}]}"
    assert data(DRAWN) == data(DRAWN + "title: New\n", mended)


def test_the_student_the_seed_and_the_id_each_change_the_data():
    large = DRAWN.replace("4..9", "40")
    others = [data(large, student="s2"), data(large, seed="x"), data(large.replace("coin", "pin"))]
    assert len({data(large), *others}) == 4
