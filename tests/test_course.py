"""Works through every part of every built-in exercise, as a learner would."""

import re

import pytest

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
