"""Works through every part of every built-in exercise, as a learner would."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy import optimize, special, stats

from grader.catalog.course import open_course
from grader.formula.printing import decimal, to_latex
from grader.messages import LANGUAGES
from grader.models.registry import builtin_names
from grader.questions.registry import asks
from grader.questions.task import pose
from grader.questions.typed import TypedPart
from grader.text import Authored, Joined, Tex, source, spans
from grader.typeset.checks import faults
from grader.typeset.plain import plain
from grader.typeset.terminal import lines

COURSE = open_course(None)
STUDENTS = ("20260001", "20260002", "20260003")
TASKS = [
    pytest.param(entry.id, student, id=f"{entry.id}-{student}")
    for entry in COURSE.entries
    for student in (STUDENTS if entry.personal else STUDENTS[:1])
]
HANGUL = re.compile("[가-힣]")


def assert_reads_well(text):
    for language in LANGUAGES:
        for span in spans(text, language):
            assert not (isinstance(span, Tex) and faults(span.latex)), span
        assert "\\" not in "".join(lines(text, language, 76))
    english = plain(text, "en")
    assert "correct" not in english.lower()
    assert not HANGUL.search(english)
    prose = "".join(span for span in spans(text, "ko") if isinstance(span, str))
    assert not re.search(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}", prose), prose


def translations(text):
    if isinstance(text, Joined):
        return [found for piece in text.pieces for found in translations(piece)]
    return [dict(text.wordings)] if isinstance(text, Authored) else []


def test_the_course_covers_every_model_and_every_kind_of_question():
    assert not COURSE.notices
    assert len(COURSE.entries) >= 60
    assert {entry.model for entry in COURSE.entries} >= {*builtin_names(), "custom"}
    asked = {part.ask for entry in COURSE.entries for part in pose(COURSE.load(entry.id)).parts}
    assert asked == set(asks()) - {"recorded"}


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.id)
def test_a_chapter_has_a_lesson_and_a_quiz(chapter):
    assert chapter.quizzes
    for text in (chapter.title, chapter.lesson, *(entry.title for entry in chapter.entries)):
        assert [set(found) for found in translations(text)] == [set(LANGUAGES)]
        assert_reads_well(text)


@pytest.mark.parametrize(("exercise", "student"), TASKS)
def test_working_through_an_exercise(exercise, student):
    task = pose(COURSE.load(exercise), student)
    assert task.prove(steps=student == STUDENTS[0]) == []
    for text in task.texts():
        assert_reads_well(text)
    for part in task.parts:
        assert task.mark(part.id, part.key_text).status == "correct"
        wrong_answers = list(part.wrong_answers())
        for place, wrong in enumerate(wrong_answers, 1):
            verdict = task.mark(part.id, wrong.spellings[0])
            assert verdict.status in ("wrong", "partial"), wrong
            # Two mistakes can give one value; the likelier is named.
            assert verdict.diagnosed, wrong
            assert verdict.reason in {each.reason for each in wrong_answers[:place]}
        assert len(part.hints) > 1 or part.entry.options, "a typed answer needs a hint"
        assert part.hints[-1].is_answer


@pytest.mark.parametrize(("exercise", "student"), TASKS)
def test_no_hint_before_the_last_shows_the_answer(exercise, student):
    task = pose(COURSE.load(exercise), student)
    for part in task.parts:
        if not (isinstance(part, TypedPart) and part.answer):
            continue
        (first, *_), latex = part.answer.entries, part.answer.latex
        forms = (
            [latex] if part.variables or part.shape else [latex, to_latex(first), decimal(first, 4)]
        )
        # A small whole number turns up by chance, so it counts only as the value of the estimate.
        opening = re.escape(part.symbol) + "[^,]*?=" if re.fullmatch(r"-?\d{1,2}", latex) else "="
        shown = re.compile(
            rf"{opening} ?(?:{'|'.join(map(re.escape, forms))}) ?(?:\$|,|\\approx|=)"
        )
        if part.estimates and task.problem.solution.exact:
            assert shown.search(source(part.hints[-1].body, "en"))
        for hint in part.hints[:-1]:
            for language in LANGUAGES:
                assert not shown.search(source(hint.body, language)), (part.id, hint)


def test_the_right_option_cannot_be_guessed_from_its_place_or_length():
    parts = [part for entry in COURSE.entries for part in pose(COURSE.load(entry.id)).parts]
    for ask in ("choice", "wrong-line"):
        single = [part for part in parts if part.ask == ask and part.entry.kind == "choice"]
        places = Counter(part.key_text for part in single)
        assert max(places.values()) <= len(single) / 2, places
        for language in LANGUAGES:
            longest = [
                max(part.entry.options, key=lambda option: len(plain(option[1], language)))[0]
                == part.key_text
                for part in single
            ]
            assert sum(longest) <= len(single) / 2


def test_drawn_leaves_are_longer_than_they_are_wide():
    exercise = COURSE.load("leaf-sizes")
    for student in range(60):
        rows = pose(exercise, str(student)).problem.sample.values
        assert all(length > width > 0 for length, width in rows), rows


def peak(log_likelihood, low, high):
    options = {"xatol": 1e-10}
    return optimize.minimize_scalar(
        lambda at: -np.sum(log_likelihood(at)), bounds=(low, high), options=options
    ).x


def fitted(probabilities, counts, high=1):
    return peak(lambda at: counts * np.log(probabilities(at)), 0, high)


DOSES, DEATHS = np.array([-2, -1, -1, 1, 1, 2]), [0, 0, 1, 0, 1, 1]
VISITS = np.repeat([1, 2, 3, 4, 6], [9, 6, 3, 1, 1])
SPAM_CHANCES = special.expit(np.log(2) * (np.arange(4) - 1))
OFFSET, PRECISION = np.array([1, 2]), np.array([[3, -1], [-1, 2]])
WORKED_APART = {
    "two-coins:ratio": stats.binom.pmf(4, 5, 0.8) / stats.binom.pmf(4, 5, 0.5),
    "average-mean-expectation:expectation": np.average([0, 1, 10], weights=[7, 2, 1]),
    "stopping-rule:mu": peak(lambda mu: stats.nbinom.logpmf(9, 3, mu), 0, 1),
    "hardy-weinberg:p": fitted(lambda p: stats.binom.pmf([2, 1, 0], 2, p), [19, 20, 11]),
    "genetic-linkage:t": fitted(lambda t: [2 + t, 1 - t, 1 - t, t], [125, 18, 20, 34]),
    "horse-kicks:zeros": 200 * stats.poisson.pmf(0, 122 / 200),
    "only-survival-known:lambda": peak(
        lambda rate: stats.binom.logpmf(4, 10, stats.expon.sf(5 * rate)), 0, 1
    ),
    "missing-zeros:lambda": peak(
        lambda rate: stats.poisson.logpmf(VISITS, rate) - stats.poisson.logsf(0, rate), 0, 5
    ),
    "variance-runs-low:unbiased": np.var([21, 24, 22, 25], ddof=1),
    "never-too-high:unbiased": 36 / stats.beta.mean(4, 1),
    "plan-a-survey:size": stats.bernoulli.var(0.5) / 0.01**2,
    "reservoir-level:theta": peak(
        lambda theta: stats.powerlaw.logpdf([1 / 2, 1 / 4, 1 / 8], theta), 0, 5
    ),
    "lighthouse:theta": peak(lambda theta: stats.cauchy.logpdf([-3, 3], theta), 0, 5),
    "storm-rainfall:alpha": stats.gamma.fit([1, 2, 2, 3, 5, 11], floc=0)[0],
    "trace-trick:trace": OFFSET @ PRECISION @ OFFSET,
    "log-determinant:gradient": optimize.approx_fprime(
        [2.0, 1.0, 2.0, 3.0], lambda entries: np.log(np.linalg.det(entries.reshape(2, 2)))
    ).reshape(2, 2),
    "study-and-sleep:correlation": np.corrcoef([2, 4, 3, 6, 5], [8, 7, 9, 5, 6])[0, 1],
    "cross-entropy:loss": -stats.bernoulli.logpmf([0, 1, 0, 1], SPAM_CHANCES).mean(),
    "dose-response:slope": peak(
        lambda slope: stats.bernoulli.logpmf(DEATHS, special.expit(slope * DOSES)), 0, 5
    ),
}


@pytest.mark.parametrize("name", WORKED_APART)
def test_an_answer_worked_out_by_scipy_is_accepted(name):
    exercise, part = name.split(":")
    typed = np.array2string(np.asarray(WORKED_APART[name]), precision=5, separator=", ")
    assert pose(COURSE.load(exercise)).mark(part, typed).status == "correct", typed


def test_the_promised_approximation_to_the_gamma_shape_is_close_enough():
    rain = np.array([1, 2, 2, 3, 5, 11])
    gap = round(np.log(rain.mean()) - np.log(rain).mean(), 4)
    shape = max(np.roots([12 * gap, -6, -1]))
    task = pose(COURSE.load("storm-rainfall"))
    assert task.mark("alpha", f"{shape:.2f}").status == "correct"
    assert task.mark("beta", f"{shape / rain.mean():.2f}").status == "correct"
