import shutil
from dataclasses import replace

import pytest

from grader.catalog.course import open_course
from grader.catalog.handout import handout_text
from grader.catalog.quiz import load_quiz
from grader.catalog.submission import read_submission
from grader.classroom.grading import grade_class
from grader.errors import InputError
from grader.formula.values import Q
from grader.study.mastery import habits, topics
from grader.study.review import queue
from grader.study.sitting import Sitting, self_test
from grader.study.view import Mark
from tests.study.support import NOON

NOW, END = "01-coins/check-up.yaml", "02-normal/exam.yaml"


@pytest.fixture
def sit(store, course_copy, tmp_path):
    def started(name, student="7", output=None, **rules):
        file = course_copy / name
        quiz = replace(load_quiz(file, course_copy), **rules)
        sitting = Sitting(store, quiz, file, student, tmp_path / "out", output)
        sitting.start()
        return sitting

    return started


def written(sitting):
    return read_submission(sitting.view().output.read_text(encoding="utf-8"), "")


def test_the_file_follows_each_answer_and_grades_to_the_apps_score(sit, course_copy):
    sitting = sit(NOW)
    coin, points = sitting.rounds
    coin.hint("mu")
    coin.submit("mu", "0.75")
    assert written(sitting).answers == {"coin": {"mu": "0.75"}}
    points.submit("mu", "0")
    points.submit("sigma2", "10/3")
    points.submit("sigma2", "10/")
    sitting.finish()
    rows = grade_class([sitting.view().output], course_copy, course_copy / NOW).rows
    # Three of the coin's four points, and the variance by follow-through.
    assert sitting.view().earned == sum(row.points for row in rows) == Q(4)


def test_a_shown_answer_earns_nothing_here_or_in_the_batch(sit, course_copy):
    sitting = sit(NOW, hint_cost=Q(0))
    sitting.rounds[0].reveal("mu")
    assert sitting.rounds[0].submit("mu", "3/4") is None
    assert written(sitting).problems["coin"].revealed == ("mu",)
    assert sitting.view().earned == 0


def test_attempts_run_out_but_not_on_unreadable_or_repeated_answers(sit):
    coin = sit(NOW).rounds[0]
    for answer in ("1/4", "1/4", "3/", "3/4 or 1/4"):
        coin.submit("mu", answer)
    assert coin.view().parts[0].attempts_left == 1
    coin.submit("mu", "1/2")
    assert coin.submit("mu", "3/4") is None
    assert not coin.hint("mu")
    assert sit(NOW).rounds[0].submit("mu", "3/4") is None


def test_with_feedback_at_the_end_every_answer_looks_alike(sit, store, course_copy):
    def seen(student, answer):
        one = sit(END, student, attempts=3).rounds[1]
        one.submit("mu", "-2/3")
        reply = one.submit("sigma2", answer)
        one.hint("sigma2")
        assert not one.can_reveal("sigma2")
        view = one.view()
        part = view.parts[1]
        untyped = replace(part, reading="", attempts=part.attempts[0][1], reply=None)
        return replace(reply, text=""), replace(part.reply, text=""), untyped, view.picture

    # Right, nearly rounded, a known mistake, and plain wrong.
    first, *others = (seen(str(n), text) for n, text in enumerate(["26/9", "2.9", "13/3", "40"]))
    assert others == [first] * 3
    assert (first[0].mark, first[2].earned, first[3]) == (Mark.SAVED, None, None)
    course = open_course(course_copy)
    assert (habits(store, course), queue(store, course)) == ([], [])
    assert {topic.percent for topic in topics(store, course)} == {0}
    assert store.standings(course.key) == {}


def test_handing_in_lifts_the_veil(sit, store, course_copy):
    sitting = sit(END)
    sitting.rounds[0].submit("mu", "3/4")
    sitting.rounds[0].submit("mu", "1/4")
    sitting.finish()
    assert sitting.view().rounds[0].parts[0].mark is Mark.WRONG
    assert sitting.rounds[0].submit("mu", "3/4") is None
    assert [due.entry.id for due in queue(store, open_course(course_copy))] == ["coin"]


def test_no_plot_while_a_part_can_still_be_answered(sit):
    coin = sit(NOW).rounds[0]
    coin.submit("mu", "1/4")
    assert coin.view().picture is None
    coin.submit("mu", "3/4")
    assert coin.view().picture.solved


def test_the_clock_runs_through_a_crash_and_unsent_answers_go_in(sit, clock):
    coin, points = sit(NOW).rounds
    coin.ledger.keep_draft("mu", "3/4")
    points.submit("mu", "1")
    points.ledger.keep_draft("mu", "-2")
    clock.now += 240
    assert sit(NOW).view().deadline - clock.now == 360
    clock.now += 1000
    assert points.submit("sigma2", "26/9") is None
    resumed = sit(NOW)
    assert resumed.view().finished
    assert written(resumed).answers == {"coin": {"mu": "3/4"}, "three-points": {"mu": "1"}}
    assert written(resumed).submitted == "2027-01-15T12:10:00Z"


def test_a_deleted_file_comes_back_and_a_replaced_one_is_spared(sit):
    sitting = sit(NOW)
    sitting.rounds[0].submit("mu", "3/4")
    file = sitting.view().output
    file.unlink()
    assert written(sit(NOW)).answers == {"coin": {"mu": "3/4"}}
    file.write_text(theirs := "student: 8\nanswers: {coin: 1}\n")
    sitting.rounds[1].submit("mu", "1")
    assert file.read_text() == theirs
    assert set(written(sitting).answers) == {"coin", "three-points"}


def test_when_its_folder_goes_the_file_moves_to_the_home(sit, store, tmp_path):
    sitting = sit(NOW)
    shutil.rmtree(tmp_path / "out")
    (tmp_path / "out").write_text("")
    assert sitting.rounds[0].submit("mu", "3/4").mark is Mark.RIGHT
    assert sitting.view().output_name.startswith(str(store.path.parent))
    assert written(sitting).answers == {"coin": {"mu": "3/4"}}


def test_a_named_file_that_exists_is_refused_before_the_clock_starts(sit, store):
    theirs = sit(NOW, "8").view().output
    with pytest.raises(InputError):
        sit(NOW, "7", output=theirs)
    assert store.value("SELECT count(*) FROM sittings") == 1


def test_a_file_that_cannot_be_written_does_not_start_the_clock(sit, tmp_path, clock):
    (tmp_path / "file").write_text("")
    with pytest.raises(InputError):
        sit(NOW, output=tmp_path / "file" / "answers.yaml")
    clock.now += 100
    assert sit(NOW).view().deadline == NOON + 700


def test_a_quiz_mended_midway_keeps_its_clock_and_answers(sit, course_copy, clock):
    first = sit(NOW)
    first.rounds[0].submit("mu", "3/4")
    first.rounds[1].submit("mu", "-2/3")
    (course_copy / "01-coins" / "coin.yaml").write_text("model: bernoulli\ndata: [1, 0, 0]\n")
    clock.now += 60
    second = sit(NOW)
    assert second.view().deadline == NOON + 600
    assert [one.parts[0].mark for one in second.view().rounds] == [Mark.OPEN, Mark.RIGHT]
    rows = grade_class([second.view().output], course_copy, course_copy / NOW).rows
    assert (rows[0].answer, rows[0].verdict.status) == ("3/4", "review")


def test_a_handout_is_for_one_student_and_records_an_authors_part(store, course_copy, tmp_path):
    (quiz := course_copy / "q.yaml").write_text("feedback: now\nexercises: [why-log, own-coin]\n")
    (file := tmp_path / "7.yaml").write_text(handout_text(load_quiz(quiz), "7"), encoding="utf-8")
    with pytest.raises(InputError):
        Sitting(store, load_quiz(file), file, "8", tmp_path)
    sitting = Sitting(store, load_quiz(file), file, "7", tmp_path)
    sitting.start()
    values = sitting.rounds[1].task.problem.sample.values
    assert sitting.rounds[0].submit("choice", "B").mark is Mark.SAVED
    sitting.rounds[1].submit("mu", f"{sum(values)}/{len(values)}")
    rows = grade_class([sitting.view().output], course_copy, quiz).rows
    assert [row.verdict.status for row in rows] == ["correct", "correct"]


def test_a_self_test_writes_no_file_and_can_be_taken_again(store, course_copy):
    def go(again):
        sitting = self_test(
            store, load_quiz(course_copy / END, course_copy), course_copy / END, again
        )
        sitting.start()
        return sitting

    go(False).finish()
    assert (go(False).view().finished, go(False).view().output) == (True, None)
    assert not go(True).view().finished
    assert not go(False).view().finished
