import csv
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import pearsonr

from grader.classroom.grading import grade_class
from grader.classroom.pages import analysis
from grader.classroom.pages.feedback import write_feedback
from grader.classroom.pages.report import class_report
from grader.errors import InputError

POINTS = np.array([1, 2, 3, 4])


def graded(rows, **options):
    with Path("answers.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("student", "exercise", "answer"), *rows])
    return grade_class([Path("answers.csv")], exercises=Path(), **options)


def graded_scores(right, extra=()):
    """A class in which `right[student][item]` says who answered what rightly."""
    for item, points in enumerate(POINTS):
        part = f"{{ask: value, prompt: Seven, answer: 7, points: {points}}}"
        Path(f"item{item}.yaml").write_text(f"parts: [{part}]")
    rows = [(f"s{s}", f"item{i}", "7" if ok else "5") for (s, i), ok in np.ndenumerate(right)]
    return graded([*rows, *extra])


def test_statistics_agree_with_numpy_and_scipy(course, page):
    random = np.random.default_rng(1)
    right = random.random((60, 4)) < random.random((60, 1))
    results = graded_scores(right)
    totals = right @ POINTS
    for item, part in enumerate(analysis.part_summaries(results)):
        assert part.facility == pytest.approx(right[:, item].mean())
        rest = totals - right[:, item] * POINTS[item]
        assert part.discrimination == pytest.approx(pearsonr(right[:, item] * 1.0, rest).statistic)
    assert analysis.score_bands(results) == list(np.histogram(totals, bins=range(11))[0])
    text = page(class_report(results, "en")).text
    assert f"{totals.mean() / 10:.0%} Mean score {np.median(totals) / 10:.0%} Median" in text


def test_no_discrimination_without_variation_or_with_few_students(course):
    right = np.array([[1, 1, 0, 1], [1, 0, 0, 0], [1, 1, 1, 1]])
    assert {part.discrimination for part in analysis.part_summaries(graded_scores(right))} == {None}
    parts = analysis.part_summaries(graded_scores(np.tile(right, (2, 1))))
    assert [part.discrimination is None for part in parts] == [True, False, False, False]


def test_a_held_answer_is_not_a_zero(course, page):
    results = graded_scores(np.ones((2, 4)), [("late", "item0", "4-Mar")])
    assert analysis.score_shares(results) == [1, 1]
    assert analysis.part_summaries(results)[0].facility == 1
    text = page(class_report(results, "en")).text
    assert "late item0 4-Mar" in text.partition("What needs a person")[2]


ANSWERS = ["3/4", "1/4", "1/4", "0.25", "2/7", "2 / 7", "5/9", "<img src=x>"]
CLASS = [(str(number), "fixed", answer) for number, answer in enumerate(ANSWERS)]


def test_named_and_unexplained_mistakes_are_counted(course, page):
    results = graded(CLASS)
    (mistake,) = analysis.named_mistakes(results)
    assert (mistake.sample.verdict.reason, mistake.students) == ("complement", {"1", "2", "3"})
    text = page(class_report(results, "en")).text
    assert "What to teach again 38% 3 of 8" in text
    assert "2/7 ×2 5/9 ×1" in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_pages_stand_alone_and_keep_text_as_text(course, page, language):
    results = graded([*CLASS, ("<u>id", "riddle", "1"), ("7", "<u>nope", "1")])
    written = write_feedback(results, Path("feedback"), language)
    assert len(written) == 9
    report = page(class_report(results, language))
    for each in (report, *map(page, written)):
        assert each.is_self_contained
        assert not {"u", "i"} & set(each.tags)
    assert "<img src=x>" in report.text
    assert "<img src=x>" in page(Path("feedback/7.html")).text


def test_a_class_with_nothing_settled_still_has_a_report(course, page):
    text = page(class_report(graded([("1", "fixed", "4-Mar")]), "en")).text
    assert "– Mean score" in text


def test_feedback_has_the_mark_the_answer_and_the_working(course, page):
    write_feedback(graded([("1", "fixed", "1/4"), ("1", "riddle", "86753")]), Path(), "en")
    text = page(Path("1.html")).text
    assert "1 / 2" in text
    assert "You wrote 1/4 Result Not right" in text
    assert "You wrote 86753 Result Correct" in text
    assert "Worked solution" in text
    assert "PRIVATE-EXPLANATION" in text


def test_feedback_on_a_held_answer_has_no_total_and_no_solution(course, page):
    write_feedback(graded([("1", "riddle", "4-Mar")]), Path(), "en")
    text = page(Path("1.html")).text
    assert "Incomplete" in text
    assert "86753" not in text


def test_feedback_renews_its_own_pages_and_no_other_file(course, page):
    write_feedback(graded([("1", "fixed", "1/4")]), Path(), "en")
    write_feedback(graded([("1", "fixed", "3/4")]), Path(), "en")
    Path("2.html").write_text("my notes")
    with pytest.raises(InputError):
        write_feedback(graded(CLASS), Path(), "en")
    assert "Correct" in page(Path("1.html")).text
    assert Path("2.html").read_text("utf-8") == "my notes"
