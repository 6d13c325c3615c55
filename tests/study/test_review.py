from itertools import pairwise

from grader.catalog.course import open_course
from grader.study.mastery import habits, topics
from grader.study.practice import revise
from grader.study.review import due_now, queue
from grader.text import source

MINUTE, DAY = 60, 86400


def solve_review(store, course):
    one = revise(store, course.key, course.load("coin"), "")
    values = one.task.problem.sample.values
    assert one.submit("mu", f"{sum(values)}/{len(values)}").label.code == "common.status.correct"
    return values


def test_only_what_went_wrong_or_needed_a_hint_is_queued(begin, store, course, clock):
    begin("coin").submit("mu", "3/4")
    begin("die").hint("mu")
    begin("three-points").submit("mu", "5")
    begin("own-coin").submit("mu", "3/")
    assert due_now(store, course) == []
    clock.now += 10 * MINUTE
    assert {entry.id for entry in due_now(store, course)} == {"die", "three-points"}


def test_each_review_has_new_numbers_and_comes_later_than_the_last(begin, store, course, clock):
    one = begin("coin")
    one.submit("mu", "1/4")
    one.submit("mu", "3/4")
    waits, samples = [], []
    for _ in range(4):
        waits.append(queue(store, course)[0].seconds)
        clock.now += waits[-1]
        samples.append(solve_review(store, course))
    assert waits[0] == 10 * MINUTE
    assert DAY <= waits[1] < waits[2] < waits[3]
    assert all(one != other for one, other in pairwise([(1, 0, 1, 1), *samples]))


def test_a_review_drops_the_story_of_the_old_numbers_and_resumes(store, course):
    one = revise(store, course.key, course.load("coin"), "")
    assert "four times" not in source(one.view().statement, "en")
    one.submit("mu", "7")
    assert revise(store, course.key, course.load("coin"), "").view().parts[0].reply.text == "7"


def test_an_authors_question_is_reviewed_as_it_is(store, course):
    one = revise(store, course.key, course.load("why-log"), "")
    assert one.submit("choice", "B").label.code == "common.status.correct"


def test_a_clock_that_is_set_back_does_no_harm(begin, store, course, clock):
    one = begin("coin")
    one.hint("mu")
    one.submit("mu", "3/4")
    clock.now -= 30 * DAY
    solve_review(store, course)
    assert queue(store, course)[0].seconds > 30 * DAY


def test_mastery_follows_the_latest_round(begin, store, course):
    begin("coin").submit("mu", "3/4")
    first = topics(store, course)[0]
    assert (first.percent, first.solved, first.total, first.weakest.id) == (50, 1, 2, "own-coin")
    again = begin("coin", afresh=True)
    again.hint("mu")
    again.submit("mu", "3/4")
    assert topics(store, course)[0].percent == 35


def test_a_mistake_counts_once_a_round(begin, store, course):
    for answers in (["1/4", "0.25", "3"], ["1/4"]):
        one = begin("coin", afresh=True)
        for answer in answers:
            one.submit("mu", answer)
    found = habits(store, course)
    assert [(habit.reason, habit.times) for habit in found] == [
        ("complement", 2),
        ("counts-not-proportions", 1),
    ]
    assert source(found[0].feedback, "ko") == source(one.task.mark("mu", "1/4").feedback, "ko")


def test_every_topic_of_the_course_has_a_korean_name(store):
    names = [source(topic.name, "ko") for topic in topics(store, open_course(None))]
    assert names
    assert not [name for name in names if name.isascii()]
