"""The exports of forms, spreadsheets and learning systems, in tests/classroom/formats/."""

import json
from pathlib import Path

import pytest

FORMATS = Path(__file__).parent / "formats"
ALL_RIGHT = "correct correct correct"


def columns(first, second):
    return ["--column", f"{first}=9.2.1", "--column", f"{second}=normal-three-points"]


def statuses(run):
    by_student = {}
    for student, status in run.column("student", "status"):
        by_student[student] = f"{by_student.get(student, '')} {status}".strip()
    return by_student


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        (
            "google_forms_quiz_en.csv",
            columns("Q1", "Q2"),
            {"00260001": ALL_RIGHT, "00260002": "correct correct wrong"},
        ),
        (
            "google_forms_quiz_ko.csv",
            columns("1.", "2"),
            {"20260001": ALL_RIGHT, "20260002": "correct invalid invalid"},
        ),
        ("google_sheets_en.csv", columns("q1", "q2"), {"20260001": ALL_RIGHT}),
        ("google_sheets_ko.csv", columns("1", "2."), {"20260001": ALL_RIGHT}),
        (
            "ms_forms_quiz.xlsx",
            columns("Q1", "Q2"),
            {"s1@example.edu": ALL_RIGHT, "s2@example.edu": "correct blank blank"},
        ),
        (
            "canvas_student_analysis.csv",
            columns("Q1", "9002"),
            {"20260001": ALL_RIGHT, "20260002": "blank partial wrong"},
        ),
        (
            "canvas_student_analysis.csv",
            [*columns("9001", "Fill in"), "--column", "9003=9.2.1"],
            {"20260001": ALL_RIGHT, "20260002": "wrong partial wrong"},
        ),
        (
            "moodle_responses_new.csv",
            columns("Response 1a", "Response 1b"),
            {"s1@example.edu": ALL_RIGHT, "s2@example.edu": "wrong blank blank"},
        ),
        (
            "moodle_responses_old.csv",
            columns("Response 1", "Response 2"),
            {"s1@example.edu": ALL_RIGHT, "s2@example.edu": "wrong blank blank"},
        ),
        (
            "excel_resaved_en_utf8bom.csv",
            ["--column", "q1=9.2.1", "--column", "q2=normal-three-points:sigma2"],
            {"260001": "review correct", "260002": "review review"},
        ),
        (
            "excel_resaved_ko_cp949.csv",
            ["--column", "q1=9.2.1", "--column", "q2=normal-three-points:sigma2"],
            {"260001": "review correct", "260002": "correct review"},
        ),
        (
            "excel_typed_fraction.xlsx",
            ["--column", "q1=9.2.1"],
            {"20260001": "review", "20260002": "wrong", "20260003": "correct"},
        ),
        (
            "canvas_submissions.zip",
            [],
            {
                "20260001": "correct correct",
                "20260002": "wrong correct",
                "20260003": "correct correct",
            },
        ),
        (
            "moodle_submissions.zip",
            [],
            {"20260001": "correct correct", "20260002": "wrong correct"},
        ),
    ],
)
def test_an_export_gets_its_marks(desk, name, options, expected):
    found = statuses(desk.grade(desk.sample(name), *options))
    if name == "moodle_submissions.zip":
        # Its third file is cut short, which may be read as an unreadable answer but no more.
        assert found.pop("20260003", "invalid") == "invalid"
    assert found == expected


def test_it_says_which_columns_it_used_and_ignored(desk):
    run = desk.grade(desk.sample("google_forms_quiz_en.csv"), *columns("Q1", "Q2"))
    used, _, ignored = run.err.partition("ignored")
    assert "student: “Student ID”" in used
    assert "“Q1 MLE of mu for {1,0,1,1}” → 9.2.1" in used
    assert "“Total score”" in ignored
    assert "google_forms_quiz_en.csv:3: 00260002 answered" in run.err


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("google_forms_quiz_en.csv", "Q1"),
        ("ms_forms_quiz.xlsx", "Q1"),
        ("canvas_student_analysis.csv", "Q1"),
        ("moodle_responses_new.csv", "Response 1a"),
        ("google_sheets_ko.csv", "1"),
    ],
)
def test_with_no_match_it_shows_an_option_that_works(desk, name, start):
    refused = desk.grade(desk.sample(name))
    assert refused.status == 2
    assert refused.out == ""
    assert f"{start}=9.2.1" in refused.err
    assert desk.grade(name, "--column", f"{start}=9.2.1").rows[0]["status"] == "correct"


def test_canvas_blanks_keep_a_typed_comma(desk):
    run = desk.grade(desk.sample("canvas_student_analysis.csv"), *columns("Q1", "9002"))
    assert run.column("answer")[-2:] == ["-0,67", "13/3"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (",26/9", ["blank", "correct"]),
        ("(-2/3, 26/9)", ["correct", "correct"]),
        (r"-2/3\, 26/9", ["correct", "correct"]),
    ],
)
def test_canvas_cells(desk, cell, expected):
    table = f'name,sis_id,9001: normal-three-points,9.10\nA,1,"{cell}",1.0\n'
    assert desk.table(table).column("status") == expected


def test_moodle_blanks_may_be_the_entries_of_one_vector(desk):
    cell = "part 1: 0,25; part 2: 1/4; part 3: 1/8; part 4: 3/8"
    run = desk.table(
        f'Email,State,Response 1\na@x,Finished,"{cell}"\n', "--column", "Response 1=9.2.2"
    )
    assert run.column("status") == ["correct"]


def test_a_zip_names_what_it_could_not_grade(desk):
    run = desk.grade(desk.sample("canvas_submissions.zip"))
    assert "fourtest_104_text.html: not graded" in run.err
    assert "20260002 handed this in late" in run.err
    assert "MACOSX" not in desk.grade(desk.sample("moodle_submissions.zip")).err


def test_the_canvas_gradebook_has_the_shape_of_its_export(desk):
    roster = desk.sample("canvas_gradebook_import.csv")
    options = ["--roster", roster, "--canvas", "out.csv", "--assignment", "MLE Quiz 1"]
    run = desk.long("20260002,9.2.1,4-Mar\n20260001,9.2.1,3/4\n999,9.2.1,3/4\n", *options)
    header, possible, *_ = (FORMATS / roster).read_text("utf-8").splitlines()
    assert desk.read_csv("out.csv") == [
        header.split(","),
        [*possible.split(",")[:-1], "1"],
        ["One, Test", "101", "20260001", "s1", "STAT 1", "1"],
        ["Two, Test", "102", "20260002", "s2", "STAT 1", ""],
    ]
    assert "left out of the file to import: 999" in run.err


def test_the_moodle_gradebook_has_the_shape_of_its_import(desk):
    options = ["--moodle", "out.csv", "--assignment", "MLE Quiz 1"]
    desk.long(
        "s1@example.edu,normal-three-points,-2/3 13/3\ns2@example.edu,9.2.1,#NAME?\n", *options
    )
    header, first, second = desk.read_csv("out.csv")
    assert header == (FORMATS / "moodle_grade_import.csv").read_text("utf-8").splitlines()[0].split(
        ","
    )
    assert first[:2] == ["s1@example.edu", "1"]
    assert "normal-three-points (sigma2)" in first[2]
    assert second[:2] == ["s2@example.edu", ""]
    assert second[2].startswith("Incomplete")


def test_the_pages_and_gradescope_are_written(desk):
    options = ["--gradescope", "results.json", "--report", "report.html", "--feedback", "pages"]
    assert desk.long("s1,9.2.1,3/4\ns1,9.10,3\n", *options).status == 0
    model = json.loads((FORMATS / "gradescope_results.json").read_text("utf-8"))
    written = json.loads((desk.root / "results.json").read_text(encoding="utf-8"))
    assert [(test["score"], test["max_score"]) for test in written["tests"]] == [
        (test["score"], test["max_score"]) for test in model["tests"]
    ]
    assert "9.2.1" in (desk.root / "report.html").read_text(encoding="utf-8")
    assert [path.name for path in (desk.root / "pages").iterdir()] == ["s1.html"]
