"""A total never reads complete while something that may hold the student's answers is unread."""

import openpyxl
import pytest

GOOD = '{"student": "%s", "exercise": "9.2.1", "answer": "3/4"}\n'
SOUND = "student: a\nanswers:\n  9.2.1: 3/4\n"


def states(run):
    return {student: total["status"] for student, total in run.totals.items()}


@pytest.fixture(params=[False, True], ids=["no quiz", "quiz"])
def options(request, desk):
    quiz = desk.write("quiz.yaml", "exercises: [9.2.1, 9.10]\n")
    return ["--quiz", quiz] if request.param else []


@pytest.mark.parametrize(
    "files",
    [
        {"a.yaml": SOUND + "  9.10 10\n"},
        {"a.yaml": "student: a\nanswers:\n  9.2.1:3/4\n  9.10 10\n"},
        {"a.jsonl": GOOD % "a" + '{"student": "a", "exercise": "9.10", "answer": "10\n'},
        {"a.jsonl": GOOD % "a" + '{"student": "a", "answer": 1, "answer": 10}\n'},
        {"a.yaml": SOUND, "more.yaml": "student: a\nanwsers:\n  9.10: 10\n"},
        {"kim_7_1_a.yaml": SOUND, "kim_7_2_more.yaml": b"\xff\xfe\x00\xd8"},
        {"a.csv": "student,exercise,answer\na,9.2.1,3/4\n,9.10,10\n"},
        {"a.csv": "student,9.2.1,9.10 first,9.10 second\na,3/4,10,10\n"},
    ],
)
def test_what_is_unread_leaves_only_its_students_total_open(desk, options, files):
    desk.write("in/b.jsonl", GOOD % "b")
    for name, content in files.items():
        desk.write(f"in/{name}", content)
    assert states(desk.grade("in", *options)) == {"a": "incomplete", "b": "complete"}
    decided = desk.write("decided.csv", "student,exercise,points\na,,0\n")
    assert desk.grade("in", *options, "--overrides", decided).totals["a"]["points"] == 1


def test_a_title_above_the_answers_is_no_answer(desk, options):
    run = desk.table("Homework 3\n" + SOUND, *options, name="a.yaml")
    assert states(run) == {"a": "complete"}


def test_a_form_sent_without_an_id_is_not_the_previous_students(desk):
    assert states(desk.table("student,9.2.1,9.10\na,3/4,\n,3/4,10\n")) == {"a": "complete"}


def test_an_answer_outside_the_answers_is_graded(desk):
    desk.write("course/ten.yaml", "parts: [{ask: value, answer: 10}]\n")
    run = desk.table("9.10: 10\n" + SOUND + "ten: 10\nname: Kim\n", name="a.yaml")
    assert sorted(run.column("exercise", "points")) == [("9.10", 1), ("9.2.1", 1), ("ten", 1)]


def test_a_merged_cell_speaks_for_each_of_its_rows(desk):
    rows = [
        ["student", "exercise", "part", "answer"],
        [None, None, None, "(exact)"],
        ["a", "normal-three-points", "mu", "-2/3"],
        [None, None, "sigma2", "26/9"],
        [None, "9.2.1", None, "3/4"],
        [],
        ["b", "9.2.1", None, "1/4"],
    ]
    book = openpyxl.load_workbook(desk.workbook("class.xlsx", answers=rows))
    for cells in ("A1:A2", "A3:A6", "B3:B4", "A7:A900"):
        book.active.merge_cells(cells)
    book.save("class.xlsx")
    run = desk.grade("class.xlsx")
    assert run.column("student", "points") == [("a", 1), ("a", 1), ("a", 1), ("b", 0)]
    assert states(run) == {"a": "complete", "b": "complete"}
