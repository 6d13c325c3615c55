import json
from contextlib import closing

import pytest

from grader.catalog.course import open_course
from grader.catalog.snapshot import thaw
from grader.classroom.grading import grade_class
from grader.errors import InputError
from grader.questions.hints import Hint
from grader.questions.task import pose
from grader.study.export import free_path, practice_submission, write_submission
from grader.study.ladder import next_rung
from grader.study.practice import practise
from grader.study.route import Route
from grader.study.store import Standing, Store
from grader.study.view import Mark
from tests.study.support import COURSE


def heads_over_tosses(one):
    values = one.task.problem.sample.values
    return f"{sum(values)}/{len(values)}"


@pytest.mark.parametrize(
    ("answers", "standing"),
    [
        (["3/4"], Standing.UNAIDED),
        (["3/", "3/4"], Standing.UNAIDED),
        (["1/4", "3/4"], Standing.SOLVED),
        (["1/4"], Standing.STARTED),
        (["3/4", "1/4"], Standing.UNAIDED),
        ([" "], Standing.NEW),
    ],
)
def test_standing(begin, store, course, answers, standing):
    one = begin("coin")
    for answer in answers:
        one.submit("mu", answer)
    assert store.standings(course.key) == {"coin": standing}


def test_a_nearly_rounded_answer_is_no_slip(begin, store, course):
    one = begin("three-points")
    one.submit("mu", "-2/3")
    assert one.submit("sigma2", "2.9").mark is Mark.PARTLY
    one.submit("sigma2", "2.89")
    assert store.standings(course.key) == {"three-points": Standing.UNAIDED}


def test_follow_through_lasts_only_while_the_earlier_answer_is_wrong(begin):
    one = begin("three-points")
    one.submit("mu", "0")
    # The mean square of 1, 0 and -3 about 0.
    assert one.submit("sigma2", "10/3").mark is Mark.FOLLOWS
    one.submit("mu", "-2/3")
    assert [part.mark for part in one.view().parts] == [Mark.RIGHT, Mark.WRONG]


def test_hints_stop_short_of_the_answer_and_revealing_is_recorded(begin, store, course):
    one = begin("coin")
    while one.hint("mu"):
        pass
    shown = one.view().parts[0].hints
    assert shown == one.task.parts[0].hints[:-1]
    one.reveal("mu")
    assert one.view().parts[0].hints[-1].is_answer
    assert one.submit("mu", "3/4").mark is Mark.RIGHT
    assert store.standings(course.key) == {"coin": Standing.SHOWN}


def test_the_hint_after_a_diagnosed_mistake_is_the_step_that_mends_it(begin):
    one = begin("coin")
    one.submit("mu", "3")
    one.hint("mu")
    mending = one.task.mark("mu", "3").step
    assert one.view().parts[0].hints[0].step == mending != one.task.parts[0].hints[0].step


def test_the_ladder_goes_on_from_a_mended_step_and_then_back():
    hints = [*(Hint("", "", step) for step in "abbc"), Hint("", "", is_answer=True)]
    shown = []
    while (rung := next_rung(hints, shown, "b")) is not None:
        shown.append(rung)
    assert shown == [1, 2, 3, 0]


def test_hints_after_a_right_answer_are_free_and_reach_the_end(begin, store, course):
    one = begin("coin")
    one.submit("mu", "3/4")
    while one.hint("mu"):
        pass
    assert one.view().parts[0].hints[-1].is_answer
    assert practice_submission(store, course.key, "7").problems["coin"].hints == {}
    assert one.view().parts[0].mark is Mark.RIGHT


def test_the_maximum_is_marked_only_once_every_estimate_is_right(begin):
    one = begin("three-points")
    one.submit("mu", "-2/3")
    assert (one.view().picture.guess, one.view().picture.solved) == ({"mu": "-2/3"}, False)
    one.submit("sigma2", "26/9")
    assert one.view().picture.solved


def test_the_first_variant_is_the_students_own_and_new_numbers_are_kept(begin, course):
    first = begin("own-coin", "42")
    assert first.task.fingerprint == pose(course.load("own-coin"), "42", "").fingerprint
    second = begin("own-coin", "42", afresh=True)
    assert second.task.problem.sample != first.task.problem.sample
    assert begin("own-coin", "42").task.problem.sample == second.task.problem.sample


def test_two_terminals_see_each_others_answers(begin, course):
    here = begin("three-points")
    with closing(Store()) as other:
        there = practise(other, course.key, course.load("three-points"), "")
        there.submit("mu", "0")
        assert here.submit("sigma2", "10/3").mark is Mark.FOLLOWS
        assert there.view().parts[1].attempts == (("10/3", Mark.FOLLOWS),)


def test_attempts_outlive_an_edited_or_removed_exercise(store, course_copy):
    def opened():
        course = open_course(course_copy)
        return practise(store, course.key, course.load("coin"), "")

    opened().submit("mu", "3/4")
    file = course_copy / "01-coins" / "coin.yaml"
    file.write_text("model: bernoulli\ndata: [1, 0, 0]\n")
    assert opened().view().parts[0].attempts == ()
    file.unlink()
    assert Route(store, open_course(course_copy)).find("exercise:coin") is None
    [(text, snapshot)] = store.rows(
        "SELECT text, snapshot FROM attempts JOIN problems ON digest = problem"
    )
    assert thaw(json.loads(snapshot)).mark("mu", text).status == "correct"


def test_exported_work_is_graded_as_the_app_marked_it(begin, store, course, tmp_path):
    begin("coin").submit("mu", "1/4")
    anonymous = begin("own-coin", afresh=True)
    anonymous.submit("mu", heads_over_tosses(anonymous))
    begin("own-coin", afresh=True).submit("mu", "7")
    begin("die", "someone else").submit("mu", "(1/4, 1/4, 1/8, 3/8)")
    write_submission(tmp_path / "mine.yaml", practice_submission(store, course.key, "0042"))
    rows = grade_class([tmp_path / "mine.yaml"], COURSE).rows
    assert {(row.student, row.exercise, row.verdict.status) for row in rows} == {
        ("0042", "coin", "wrong"),
        ("0042", "own-coin", "correct"),
    }


@pytest.mark.parametrize("held", ["student: 8\nanswers: {coin: 1}\n", "my essay"])
def test_export_never_writes_over_other_work(begin, store, course, tmp_path, held):
    begin("coin").submit("mu", "3/4")
    (file := tmp_path / "taken.yaml").write_text(held)
    with pytest.raises(InputError):
        write_submission(file, practice_submission(store, course.key, "7"))
    assert file.read_text() == held


def test_ids_cannot_steer_a_files_name(tmp_path):
    assert free_path(tmp_path, "../week 3", "김/1") == tmp_path / "_week_3-김_1-answers.yaml"


def test_the_route_goes_on_to_what_is_unfinished(begin, store, course):
    assert Route(store, course).onward.name == "lesson:01-coins"
    store.read_lesson(course.key, "01-coins")
    begin("coin").submit("mu", "3/4")
    route = Route(store, course)
    assert route.after("exercise:working").name == "quiz:exam"
    assert route.after("quiz:exam").name == "exercise:own-coin"
    route.visit(route.find("exercise:die"))
    assert route.onward.name == "exercise:die"


@pytest.mark.parametrize(
    ("query", "found"),
    [("CLOUD", ["cloud"]), ("사면체", ["die"]), ("bernoulli own", ["own-coin"]), ("[/", [])],
)
def test_search(store, course, query, found):
    assert [stop.id for stop in Route(store, course).search(query)] == found
