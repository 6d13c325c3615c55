"""Tables as people save them, and as spreadsheets damage them."""

import datetime
import json

import pytest

CLEAN = [
    ["student", "exercise", "answer"],
    ["007", "9.2.1", "3/4"],
    ["7", "9.2.1", "0,25"],
    ["008", "9.2.2", "(1/4, 1/4, 1/8, 3/8)"],
]
MARKS = [("007", "correct"), ("7", "wrong"), ("008", "correct")]


def saved(rows=CLEAN, delimiter=",", ending="\n"):
    quoted = ([f'"{cell}"' if delimiter in cell else cell for cell in row] for row in rows)
    return "".join(delimiter.join(row) + ending for row in quoted)


KOREAN = [["학번", "문제", "답안"], *CLEAN[1:]]
RECORDS = [dict(zip(CLEAN[0], row, strict=True)) for row in CLEAN[1:]]


@pytest.mark.parametrize(
    "content",
    [
        saved(),
        saved(delimiter=";", ending="\r\n"),
        saved(delimiter="\t").encode("utf-16"),
        saved().encode("utf-8-sig"),
        saved(KOREAN).encode("cp949"),
        ("Résultats du contrôle\n\n" + saved()).encode("cp1252"),
        "sep=;\n" + saved(delimiter=";"),
        "Quiz 1,,\nStudent ID list,,\n,,\n" + saved(ending="\n\n"),
        saved([[" Student ID ", "EXERCISE", "Answer "], *CLEAN[1:]]),
        saved([["", *row[::-1], ""] for row in CLEAN]),
        saved(ending=",\n"),
        saved(CLEAN[:2]) + saved([CLEAN[0], *CLEAN[2:]]),
        saved().replace("007", '"=""007"""').replace("008", "'008"),
        json.dumps(RECORDS, indent=1),
        json.dumps({"rows": RECORDS}),
        json.dumps(CLEAN),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_a_table_as_people_save_it_gives_the_same_marks(desk, content):
    assert desk.grade("-", stdin=content).column("student", "status") == MARKS


def test_json_numbers_stay_as_typed(desk):
    text = """[{"student": 1, "exercise": 9.10, "answer": 10.0},
    {"student": 1, "exercise": "9.2.2", "answer": [0.250, "1/4", 0.125, 0.375]},
    {"student": 1, "exercise": "normal-three-points", "answer": {"sigma2": "26/9", "mu": null}}]"""
    assert desk.table(text, name="a.json").column("exercise", "answer", "status") == [
        ("9.10", "10.0", "correct"),
        ("9.2.2", "[0.250, 1/4, 0.125, 0.375]", "correct"),
        ("normal-three-points", "", "blank"),
        ("normal-three-points", "26/9", "correct"),
    ]


def test_a_broken_json_line_loses_only_itself(desk):
    lines = [*map(json.dumps, RECORDS)]
    lines[1:1] = ['{"student": "x", "answer": ', "3", '{"student": "y", "student": "z"}']
    run = desk.table("\n".join(lines), name="a.jsonl")
    assert run.column("student", "status") == MARKS
    assert "a.jsonl:2: " in run.err
    assert "a.jsonl:4: this record gives “student” twice" in run.err


@pytest.mark.parametrize(
    "headers",
    [
        "9.2.1,normal-three-points:mu,normal-three-points:sigma2",
        "Exercise 9.2.1,NORMAL-THREE-POINTS : μ,normal-three-points:σ²",
        "9.2.1 MLE of a coin,normal-three-points mu,normal-three-points (sigma2)",
        "9.2.1,Normal Three Points:mu,normal_three_points:sigma2",
        "Q1 [9.2.1],Q2 [normal-three-points:mu],Q3 [normal-three-points:sigma2]",
    ],
)
def test_wide_headers_name_their_exercise(desk, headers):
    run = desk.table(f"name,email,id,{headers},9.2.2 score\nA,a@x.edu,1,3/4,-2/3,26/9,1\n")
    assert run.column("student", "part", "status") == [
        ("1", part, "correct") for part in ("mu", "mu", "sigma2")
    ]


def test_q1_is_not_q10(desk):
    table = "student,Q10 ten,Q1 coin,Q1.5,Q1 coin [Score]\ns,10,3/4,0,1\n"
    run = desk.table(table, "--column", "Q1=9.2.1", "--column", "Q10=9.10", "--column", "Q7=9.2.2")
    assert run.column("exercise", "status") == [("9.10", "correct"), ("9.2.1", "correct")]
    assert "'Q7=9.2.2' fits no column" in run.err
    assert desk.table("student,Q10\ns,3/4\n", "--column", "Q1=9.2.1").status == 2


def test_a_rule_that_fits_two_columns_grades_neither(desk):
    run = desk.table("student,Q1 a,Q1 b\ns,3/4,1/4\n", "--column", "Q1=9.2.1")
    assert run.status == 2
    assert "“Q1 a”, “Q1 b”" in run.err


@pytest.mark.parametrize(
    ("headers", "cells", "student"),
    [
        ("name,email", "Kim,k@x.edu", "k@x.edu"),
        ("Username,ID", "k@x.edu,20260001.0", "20260001"),
        ("Student,ID", "Kim Minsu,007", "007"),
        ("student,email", "kim,k@x.edu", "kim"),
        ("Email,What is your student number?", "k@x.edu,007", "007"),
        ("이름,학번을 입력하세요", "김민수,007", "007"),
        ("name,학번", "Kim,００７", "007"),
        ("Student ID,Email", "-,k@x.edu", "k@x.edu"),
    ],
)
def test_a_number_comes_before_an_email_and_that_before_a_name(desk, headers, cells, student):
    assert desk.table(f"{headers},9.2.1\n{cells},3/4\n").column("student") == [student]


def test_the_student_column_can_be_named(desk):
    table = "who,group,9.2.1\nkim,b,3/4\n"
    assert "--student-column who" in desk.table(table).err
    assert desk.table(table, "--student-column", "WHO").column("student") == ["kim"]


def test_one_cell_may_answer_several_parts(desk):
    cells = ["-2/3, 26/9", "sigma2=26/9; mu=-2/3", "mu=-2/3", ""]
    run = desk.long("".join(f's{i},normal-three-points,"{cell}"\n' for i, cell in enumerate(cells)))
    assert run.column("status") == [*["correct"] * 5, *["blank"] * 3]


def test_a_later_part_follows_from_the_students_own_earlier_one(desk):
    # About a mean of 0, the squares of 1, 0 and -3 average 10/3.
    rows = "a,{0},sigma2,10/3\na,{0},mu,0\nb,{0},mu,-2/3\nb,{0},sigma2,10/3\n"
    run = desk.table("student,exercise,part,answer\n" + rows.format("normal-three-points"))
    assert run.column("status") == ["follow-through", "wrong", "correct", "wrong"]


def test_bad_rows_are_named_and_the_rest_is_graded(desk):
    desk.write("course/bad.yaml", "model: bernoulli\ndata: [2]\n")
    rows = "a,9.2.7,1,\n,9.2.1,3/4,\nb,,1,\nc,9.2.1,3/4,nu\nd,bad,1,\nd,9.2.1,3/4,\ne\n"
    run = desk.table("student,exercise,answer,part\n" + rows)
    assert run.column("student", "status") == [("d", "correct")]
    for line in (2, 3, 4, 5, 8):
        assert f"class.csv:{line}: not graded" in run.err
    assert "bad.yaml:2: " in run.err
    assert "bad has an error, so the answers to it were not graded (1 in all)" in run.err
    assert {run.totals[student]["status"] for student in "abcd"} == {"incomplete"}


def test_a_fault_in_marking_holds_only_its_row(desk, monkeypatch):
    from grader.questions.task import Task

    mark = Task.mark
    monkeypatch.setattr(Task, "mark", lambda *a: 1 / 0 if a[2] == "1/7" else mark(*a))
    run = desk.long("a,9.2.1,1/7\nb,9.2.1,3/4\n")
    assert run.column("status", "points") == [("review", None), ("correct", 1)]


@pytest.mark.parametrize(
    ("table", "answers"),
    [
        ("student,exercise,answer\na,9.2.2,(1/4, 1/4, 1/8, 3/8)\n", ["(1/4, 1/4, 1/8, 3/8)"]),
        ("student,exercise,answer,,\na,9.2.1,0,75,\n", ["0,75"]),
        ("student,answer,exercise\na,0,75,9.2.1\n", ["0,75"]),
        ("student,exercise,answer,part\na,9.2.2,(1/4, 1/4)\n", ["(1/4, 1/4)"]),
        ("student,9.2.1,9.10\na,0,75,10\n", ["0", "75,10"]),
        ("student,9.2.1,9.10\na,0,75,\nb,3/4,10\n", ["0", "75"]),
    ],
)
def test_a_spilled_answer_is_named_and_held(desk, table, answers):
    run = desk.table(table)
    rows = [row for row in run.rows if row["student"] == "a"]
    assert [(row["answer"], row["reason"]) for row in rows] == [(a, "spilled-row") for a in answers]
    assert "class.csv:2: an answer with “,” in it spills" in run.err


def test_cells_beside_a_bracketed_spill_are_still_marked(desk):
    run = desk.table("student,9.2.2,9.2.1\na,(1/4, 1/4, 1/8, 3/8),3/4\nb,(1/4,3/4\n")
    assert run.column("status") == ["review", "correct", "invalid", "correct"]


@pytest.mark.parametrize("last", ["3/4", '3/4"', '"3/4"'])
@pytest.mark.parametrize(("header", "middle"), [("exercise,answer", "9.2.1,"), ("9.2.1", "")])
def test_an_unclosed_quote_swallows_no_row(desk, header, middle, last):
    rows = f's1,{middle}"3/4\ns2,{middle}1/4\ns3,{middle}{last}\n'
    assert desk.table(f"student,{header}\n{rows}").column("student", "status") == [
        ("s1", "review"),
        ("s2", "wrong"),
        ("s3", "correct"),
    ]


def test_a_comment_of_several_lines_is_not_cut_into_rows(desk):
    run = desk.table('student,9.2.1,comment\n101,3/4,"Hard.\nStill, good, thanks"\n')
    assert run.column("student", "status") == [("101", "correct")]


def test_an_answer_may_have_several_lines(desk):
    run = desk.table('student,9.2.2\n101,"1/4\n1/4\n1/8\n3/8"\n102,\n')
    assert run.column("student", "status") == [("101", "correct"), ("102", "blank")]


@pytest.mark.parametrize(
    ("cell", "reading"),
    [
        ("4-Mar", "3/4, 4/3"),
        ("26-Sep", "26/9"),
        ("Jan-40", "1/40"),
        ("03월 04일", "3/4"),
        ("2026-03-04 00:00:00", "3/4"),
        ("3/4/2026", "3/4"),
        ("2026. 3. 4", "3/4"),
        ("04. Mrz", "4.3"),
        ("46085", "3/4"),
        ("#NAME?", "#NAME?"),
        ("#DIV/0!", "#DIV/0!"),
        ("#####", "#####"),
    ],
)
def test_a_damaged_cell_is_held_with_its_readings(desk, cell, reading):
    (row,) = desk.long(f"a,9.2.1,{cell}\n").rows
    assert (row["status"], row["points"], row["answer"]) == ("review", None, cell)
    assert reading in row["feedback"]


def test_honest_answers_are_not_taken_for_damage(desk):
    cells = ["1/2/3", "46086", "1-1/2", "3/2026"]
    run = desk.long("".join(f"s{i},9.2.1,{cell}\n" for i, cell in enumerate(cells)))
    assert "review" not in run.column("status")


def test_a_workbooks_cells_of_every_kind(desk):
    desk.write("course/near.yaml", "parts: [{ask: value, answer: 3001/5000}]\n")
    desk.write("course/third.yaml", "parts: [{ask: value, answer: -1/3, exact: true}]\n")
    rows = [
        [20231234.0, 9.1, 10, "correct"],
        [2, "9.2.1", 0.1 + 0.65, "correct"],
        [3, "9.2.1", "#NAME?", "review"],
        [4, "9.2.1", "=3/4", "correct"],
        [5, datetime.date(2009, 2, 1), datetime.datetime(2026, 3, 4), "review"],
        [6, "near", 0.6, "review"],
        [7, "near", "0.6", "wrong"],
        [8, "third", -1 / 3, "review"],
        [9, "9.2.1", None, "blank"],
    ]
    run = desk.grade(desk.workbook("a.xlsx", one=[["Quiz"], [], CLEAN[0], *rows]))
    assert run.column("student", "status") == [(str(int(row[0])), row[3]) for row in rows]


def test_a_number_that_may_be_two_exercises_is_not_guessed(desk):
    desk.write("course/first.yaml", "id: 9.1\nparts: [{ask: value, answer: 1}]\n")
    run = desk.grade(desk.workbook("a.xlsx", one=[CLEAN[0], ["a", 9.1, 10], ["b", "9.1", 1]]))
    assert run.column("student", "status") == [("b", "correct")]
    assert "a.xlsx:2: " in run.err
    assert "9.1 / 9.10" in run.err


def test_every_visible_sheet_is_read(desk):
    header = ["student", "9.2.1"]
    sheets = {"notes": [["Read me"]], "a": [header, ["a", "3/4"]], "b": [header, ["b", "1/4"]]}
    run = desk.grade(desk.workbook("a.xlsx", **sheets, hidden=[header, ["a", "0"]], empty=[]))
    assert run.column("student", "status") == [("a", "correct"), ("b", "wrong")]
    assert "a.xlsx[notes]" in run.err
    assert "a.xlsx[hidden]" in run.err


def test_a_sheet_with_a_far_cell_is_refused_before_it_is_read(desk):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save("far.xlsx")
    run = desk.grade("far.xlsx")
    assert (run.status, "20,000,000 cells" in run.err) == (2, True)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"student,exercise,answer\n",
        b"\x89PNG\x00\x01\xff\xfe\x00",
        b"PK\x03\x04x",
        b"[]",
        b"[{}, 3]",
    ],
)
def test_unusable_input_is_named_with_status_2(desk, content):
    run = desk.table(content)
    assert (run.status, run.out) == (2, "")
    assert "class.csv" in run.err


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        ("student,exercise,answer,comment\na,9.2.1,0,75\nb,9.2.1,3/4,Easy\n", "0,75"),
        ("student,9.2.1,Remarks\na,0,75\nb,3/4,\n", "0,75"),
        ("student,normal-three-points,9.2.1\na,-2/3, 26/9\nb\n", "-2/3, 26/9"),
    ],
)
def test_a_spill_into_cells_that_were_left_out_is_held(desk, table, answer):
    run = desk.table(table)
    rows = [row for row in run.rows if row["student"] == "a"]
    assert rows[0]["answer"] == answer
    assert {row["reason"] for row in rows} == {"spilled-row"}
    assert run.totals["b"]["status"] == "complete"


@pytest.mark.parametrize("rows", ["a,3/4, 10\nb,3/4,10\n", "a, 3/4, 10\nb\n", "a,3/4, 10 \nb\n"])
def test_a_padded_answer_is_no_spill(desk, rows):
    assert desk.table("student,9.2.1,9.10\n" + rows).column("status")[:2] == ["correct"] * 2


@pytest.mark.parametrize(("header", "middle"), [("exercise,answer", "9.2.1,"), ("9.2.1", "")])
def test_an_answer_that_imitates_a_row_cannot_change_a_classmates_mark(desk, header, middle):
    run = desk.table(f'student,{header}\ns1,{middle}3/4\ns2,{middle}"1/2\ns1,{middle}0"\n')
    assert run.column("student", "reason") == [("s1", "stray-quote"), ("s2", "stray-quote")]
    assert "“3/4”" in run.rows[0]["feedback"]


def test_answers_after_a_quotation_that_was_cut_into_rows_are_not_taken_for_blank(desk):
    run = desk.table('student,9.2.1,9.10\ns1,"3/4\ns2,x",10\n')
    assert run.column("status")[:2] == ["review", "review"]


def test_a_line_of_prose_in_an_answer_is_no_student(desk):
    run = desk.table('student,9.10,9.2.1\nann,10,"3 of 4\nso, finally, 3/4"\n')
    assert run.column("student") == ["ann", "ann"]


@pytest.mark.parametrize("header", ["9.2.3", "normal-three-point", "normal-three-pionts:mu"])
def test_a_column_for_a_mistyped_exercise_leaves_the_total_open(desk, header):
    run = desk.table(f"student,9.2.1,{header}\na,3/4,1\n")
    assert "class.csv:2: not graded (a, “1”)" in run.err
    assert "did you mean" in run.err
    assert run.totals["a"]["status"] == "incomplete"


@pytest.mark.parametrize("header", ["section", "normal-three-points_pts", "9.2.1 points", "Q3"])
def test_other_columns_are_only_ignored(desk, header):
    assert desk.table(f"student,9.2.1,{header}\na,3/4,1\n").totals["a"]["status"] == "complete"


@pytest.mark.parametrize("joint", "._/-")
def test_a_part_may_follow_its_exercise_after_any_mark(desk, joint):
    run = desk.table(f"student,normal-three-points{joint}sigma2\na,26/9\n")
    assert run.column("part", "status") == [("sigma2", "correct")]


@pytest.mark.parametrize("header", ["who", "Stud. No.", ""])
def test_a_lone_first_column_is_the_students(desk, header):
    run = desk.table(f"Quiz 1\n{header},9.2.1\n007,1/4\n007,3/4\n")
    assert run.column("student", "status") == [("007", "correct")]


def test_names_in_a_lone_first_column_are_not_taken_for_ids(desk):
    assert desk.table("who,own-coin\nAna Silva,1/2\n").column("reason") == ["unknown-student"]


def test_a_cell_written_as_a_text_formula_is_its_text(desk):
    run = desk.long('="007",9.2.1,="3/4"\n')
    assert run.column("student", "answer", "status") == [("007", "3/4", "correct")]


def test_files_joined_end_to_end_are_one_table(desk):
    one = "\ufeffstudent,exercise,answer\n{},9.2.1,3/4\n"
    run = desk.table(one.format("a") + one.format("b"))
    assert list(run.totals) == ["a", "b"]


def test_ids_that_differ_only_in_case_are_pointed_out(desk):
    assert "S1, s1 were graded as different" in desk.long("S1,9.2.1,3/4\ns1,9.10,10\n").err


def test_a_column_rule_may_keep_the_quotes_that_windows_passes_on(desk):
    assert desk.table("student,Q1\na,3/4\n", "--column", "'Q1=9.2.1'").column("points") == [1]
