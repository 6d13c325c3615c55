"""Submission files, alone, in folders and in zips, and the quizzes that they answer."""

import io
import json
import zipfile

import pytest

from grader.catalog.course import open_course
from grader.catalog.quiz import load_quiz
from grader.catalog.submission import ProblemRecord, Submission, submission_text
from grader.classroom.intake import archive
from grader.questions.task import pose

QUIZ = """id: week-3
seed: secret
hint_cost: 1/4
exercises:
  - {exercise: normal-three-points, points: 3}
  - own-coin
  - {pick: 1, from: [9.2.1, 9.10], points: 2}
"""
KEYS = {"9.2.1": "3/4", "9.10": "10", "normal-three-points": {"mu": "-2/3", "sigma2": "26/9"}}


def typed(student, answer="3/4"):
    return f"student: {student}\nanswers:\n  9.2.1: {answer}\n"


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in entries.items():
            file.writestr(name, content)
    return buffer.getvalue()


def share_of_ones(task):
    values = task.problem.sample.values
    return f"{sum(values)}/{len(values)}"


@pytest.fixture
def quiz(desk):
    return load_quiz(desk.root / desk.write("course/week-3.yaml", QUIZ))


def sit(desk, quiz, student, signed=None, **help):
    """A submission with every answer right."""
    paper = {question.task.exercise.id: question for question in quiz.paper(student)}
    answers = {id: KEYS.get(id) or share_of_ones(question.task) for id, question in paper.items()}
    problems = {id: ProblemRecord(q.seed, q.fingerprint, **help) for id, q in paper.items()}
    submission = Submission(signed or student, answers, quiz.id, problems=problems)
    return desk.write(f"in/{student}.yaml", submission_text(submission))


def test_a_folder_is_graded_whatever_else_is_in_it(desk):
    desk.write("in/a.yaml", typed("a") + "score: 100\n")
    desk.write("in/deep/b.txt", typed("b", "1/4"))
    desk.write("in/c.json", json.dumps({"student": "c", "answers": {"9.10": 10}}))
    desk.write("in/d.zip", zipped({"x/d.yml": typed("d"), "x/.DS_Store": "\0"}))
    desk.write("in/bad.yaml", b"\xff\xfe\x00\xd8")
    desk.write("in/scan.pdf", "%PDF")
    run = desk.grade("in", "gone.yaml")
    assert sorted(run.column("student", "points")) == [("a", 1), ("b", 0), ("c", 1), ("d", 1)]
    assert all(name in run.err for name in ("bad.yaml", "scan.pdf", "gone.yaml"))
    assert "DS_Store" not in run.err


def test_submissions_may_lie_in_the_courses_own_folder(desk, quiz):
    desk.write("course/in/a.yaml", typed("a"))
    run = desk.grade("course")
    assert run.column("student", "status") == [("a", "correct")]
    assert run.json["notices"] == []


def test_one_uploader_may_have_a_new_number_for_a_second_try(desk):
    entries = {f"Kim_{n}_assignsubmission_file/a.yaml": typed("s", f"{n}/4") for n in (1, 3)}
    assert desk.table(zipped(entries), name="a.zip").column("status") == ["correct"]


def test_the_later_file_of_one_student_counts(desk):
    desk.write("in/a.yaml", typed("s") + "submitted: 2027-03-04T06:00:00Z\n")
    desk.write("in/b.yaml", typed("s", "1/4") + "submitted: 2027-03-04T05:00:00Z\n")
    assert desk.grade("in").column("answer") == ["3/4"]


def test_two_uploaders_with_one_id_are_held(desk):
    entries = {"one_101_1_a.yaml": typed("s"), "two_102_2_a.yaml": typed("s", "1/4")}
    assert desk.table(zipped(entries), name="a.zip").column("reason") == ["whose-answer"]


def test_an_unsigned_file_is_its_uploaders(desk):
    roster = desk.write("roster.csv", "id,name\n007,Test One\n")
    entries = {"onetest_101_1_a.yaml": "answers:\n  9.2.1: 3/4\n"}
    assert desk.table(zipped(entries), "--roster", roster, name="a.zip").column("student") == [
        "007"
    ]


def test_a_zip_is_read_under_limits_and_never_unpacked(desk, monkeypatch):
    monkeypatch.setattr(archive, "MAX_ENTRY_BYTES", 1000)
    entries = {
        "../../a.yaml": typed("a"),
        "huge.yaml": typed("b") + "#" * 2000,
        "in.zip": zipped({"c.yaml": typed("c"), "in.zip": zipped({"d.yaml": typed("d")})}),
    }
    run = desk.table(zipped(entries), name="a.zip")
    assert sorted(run.column("student")) == ["a", "c"]
    assert "a.zip/huge.yaml: not read" in run.err
    assert "a.zip/in.zip/in.zip: not read" in run.err
    assert sorted(path.name for path in desk.root.iterdir()) == ["a.zip", "course"]


def test_each_student_is_marked_on_their_own_data(desk):
    exercise = open_course(desk.root / "course").load("own-coin")
    own, other = (share_of_ones(pose(exercise, student)) for student in "ab")
    run = desk.long(f"a,own-coin,{own}\nb,own-coin,{other}\nc,own-coin,{own}\n")
    assert run.column("status") == ["correct", "correct", "wrong"]


def test_own_data_needs_the_id_that_it_was_drawn_for(desk):
    key = share_of_ones(pose(open_course(desk.root / "course").load("own-coin"), "007"))
    table = f"email,own-coin\nkim@x.edu,{key}\n"
    assert desk.table(table).column("reason") == ["unknown-student"]
    roster = desk.write("roster.csv", "id,email\n007,kim@x.edu\n")
    assert desk.table(table, "--roster", roster).column("status") == ["correct"]


@pytest.mark.parametrize("options", [[], ["--quiz", "course/week-3.yaml"]])
def test_a_quiz_gives_its_points_pools_and_seeds(desk, quiz, options):
    for student in "abcdef":
        sit(desk, quiz, student)
    run = desk.grade("in", *options)
    assert run.column("points") == [1.5, 1.5, 1, 2] * 6
    assert {(total["points"], total["max_points"]) for total in run.totals.values()} == {(6, 6)}
    assert {"9.2.1", "9.10"} < set(run.column("exercise"))


def test_hints_cost_and_a_revealed_answer_earns_nothing(desk, quiz):
    run = desk.grade(sit(desk, quiz, "a", hints={"mu": 2}, revealed=("sigma2",)))
    assert run.column("points")[:3] == [0.75, 0, 0.5]


def test_a_changed_student_id_is_never_marked_against_other_data(desk, quiz):
    run = desk.grade(sit(desk, quiz, "a", signed="b"))
    assert {row["status"] for row in run.rows if row["answer"]} == {"review"}
    assert run.totals["b"]["points"] is None


def test_a_changed_exercise_holds_its_own_rows(desk, quiz):
    file = sit(desk, quiz, "a")
    desk.write("course/normal-three-points.yaml", "model: normal\ndata: [1, 0, -4]\n")
    assert desk.grade(file).column("reason")[:3] == ["changed-problem", "changed-problem", ""]


def test_without_its_quiz_a_submission_is_marked_by_its_own_seed(desk, quiz):
    file = sit(desk, quiz, "a")
    (desk.root / "course/week-3.yaml").unlink()
    run = desk.grade(file)
    assert run.column("status", "points") == [("correct", 1)] * 4
    assert "--quiz" in run.err


def test_practice_done_without_an_id_is_marked_on_its_own_data(desk):
    task = pose(open_course(desk.root / "course").load("own-coin"), "", "5")
    record = ProblemRecord("5", task.fingerprint, anonymous=True)
    submission = Submission("a", {"own-coin": share_of_ones(task)}, problems={"own-coin": record})
    assert desk.table(submission_text(submission), name="a.yaml").column("points") == [1]


def test_only_a_students_own_paper_earns_points(desk, quiz):
    table = "student,9.2.1,9.10,9.2.2\na,3/4,10,1/4 1/4 1/8 3/8\n"
    run = desk.table(table, "--quiz", "course/week-3.yaml")
    assert run.column("status") == ["blank", "blank", "blank", "correct"]
    assert (run.totals["a"]["settled_points"], run.totals["a"]["max_points"]) == (2, 6)
    assert run.err.count("is not on the paper") == 2


@pytest.mark.parametrize(
    "answers",
    [
        "  9.2.1:3/4\n  N:mu: -2/3\n  N:sigma2: 26/9\n",
        "  9.2.1: 3/4\n  N:mu:-2/3\n  N:sigma2:26/9\n",
        "  9.2.1:3/4\n  N:mu:-2/3\n  N:sigma2:26/9\n",
        "  9.2.1: 3/4\n  N: {mu: -2/3, sigma2: 26/9}\n  9.2.1:\n  N:\n    mu:\n",
        "- {exercise: 9.2.1, answer: 3/4}\n- {exercise: N, part: mu, answer: -2/3}\n"
        "- exercise: N\n  part: sigma2\n  answer: 26/9\n",
    ],
)
def test_no_answer_of_a_typed_file_is_lost(desk, answers):
    text = "student: a\nanswers:\n" + answers.replace("N", "normal-three-points")
    assert desk.table(text, name="a.yaml").column("answer") == ["3/4", "-2/3", "26/9"]
