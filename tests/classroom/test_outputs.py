"""Rows, gradebooks, overrides and the comparison of two runs."""

import csv
import io
import os
import re
from pathlib import Path

import pytest

HEADER = "student,exercise,part,answer,status,points,max_points,reason,feedback"
CLASS = 'a,9.2.1,3/4\na,normal-three-points,"-2/3, 13/3"\nb,9.2.1,4-Mar\n'
OVERRIDES = "student,exercise,part,answer,points,note\n"


def test_csv_and_json_hold_the_same_rows(desk):
    text = desk.long(CLASS, form="csv").out
    assert text.startswith(HEADER + "\n")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["status"], row["points"], row["reason"]) for row in rows] == [
        ("correct", "1", ""),
        ("correct", "1", ""),
        ("wrong", "0", "divided-by-n-minus-1"),
        ("review", "", "spreadsheet-date"),
    ]
    run = desk.long(CLASS)
    assert list(run.rows[0]) == HEADER.split(",")
    assert run.column("points") == [1, 1, 0, None]
    assert run.column("feedback") == [row["feedback"] for row in rows]


@pytest.mark.parametrize("typed", ["=1+1", "-2/3", "@x", "+1", " =A1", "-1+1"])
def test_what_a_spreadsheet_would_work_out_stays_text(desk, typed):
    rows = f"{typed.strip()},9.2.1,{typed}\n"
    (row,) = csv.DictReader(io.StringIO(desk.long(rows, form="csv").out))
    assert (row["student"], row["answer"]) == ("'" + typed.strip(), "'" + typed)
    assert desk.long(rows).column("answer") == [typed]


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_control_characters_reach_no_terminal(desk, form):
    typed = "\x1b[2J\x9b\u202e[/b]"
    run = desk.long(f"a{typed},9.2.1,{typed}\nb,{typed},1\n", form=form)
    assert not {"\x1b", "\x9b", "\u202e"} & set(run.out + run.err)
    assert form != "json" or run.column("answer") == [typed]


def test_the_table_lines_up_and_shows_totals(desk):
    lines = desk.long("김민수,9.2.1,3/4\nb,9.2.1,4-Mar\n", form=None).out.splitlines()
    assert lines[0] == "student  exercise  part  answer  status   points  feedback"
    assert lines[1] == "김민수   9.2.1     mu    3/4     correct  1/1"
    assert lines[-1] == "b        incomplete (0/1 so far, 1 open)"


def test_korean_output_keeps_the_codes(desk):
    run = desk.long(CLASS, "--lang", "ko")
    assert run.column("status")[-1] == "review"
    assert "날짜" in run.column("feedback")[-1]
    assert "정답" in desk.long(CLASS, "--lang", "ko", form="table").out


def test_a_written_file_opens_in_excel_and_can_be_graded_again(desk):
    assert desk.long(CLASS, "--output", "rows.csv", form=None).out == ""
    assert [row[3] for row in desk.read_csv("rows.csv")] == [
        "answer",
        "'3/4",
        "'-2/3",
        "'13/3",
        "4-Mar",
    ]
    assert desk.grade("rows.csv").rows == desk.long(CLASS).rows


def test_the_gradebook_never_shows_a_held_total_as_a_number(desk):
    roster = desk.write("roster.csv", "id,name\nb,가상\nc,C\na,A\n")
    desk.long(CLASS, "--gradebook", "book.csv", "--roster", roster)
    assert [",".join(row) for row in desk.read_csv("book.csv")] == [
        "student,name,email,9.2.1 points,normal-three-points points,total,max_points,status",
        "b,가상,,review,,incomplete,3,incomplete",
        "c,C,,,,,3,missing",
        "a,A,,1,1,2,3,complete",
    ]


def test_seven_sevenths_are_full_marks(desk):
    parts = "".join(f"  - {{ask: value, id: p{i}, answer: 1, points: 1/7}}\n" for i in range(7))
    desk.write("course/seven.yaml", "parts:\n" + parts)
    total = desk.long("a,seven,1 1 1 1 1 1 1\n").totals["a"]
    assert (total["points"], total["max_points"]) == (1, 1)


@pytest.mark.parametrize(
    "target", ["class.csv", "./course/../class.csv", "link.csv", "course/coin.yaml"]
)
def test_no_output_replaces_an_input(desk, target):
    desk.long(CLASS)
    os.link("class.csv", "link.csv")
    before = (desk.root / target).read_bytes()
    run = desk.grade("class.csv", "--output", "rows.csv", "--gradebook", target)
    assert (run.status, (desk.root / target).read_bytes()) == (2, before)
    assert not (desk.root / "rows.csv").exists()


def test_outputs_in_the_graded_folder_are_not_read_back(desk):
    desk.write("in/a.csv", "student,9.2.1\na,3/4\n")
    options = ["--gradebook", "in/book.csv", "--held", "in/held.csv"]
    assert desk.grade("in", *options).rows == desk.grade("in", *options).rows
    assert desk.grade("in", "--gradebook", "in/a.csv").status == 2
    assert desk.grade("in", "--gradebook", "x.csv", "--moodle", "x.csv").status == 2


def test_held_rows_are_settled_by_filling_in_their_file(desk):
    desk.long(CLASS, "--held", "held.csv")
    header, row = desk.read_csv("held.csv")
    assert desk.long(CLASS, "--overrides", "held.csv").column("status")[-1] == "review"
    row[header.index("answer")] = "'3/4"
    with open("held.csv", "w", newline="", encoding="utf-8") as file:  # noqa: PTH123
        csv.writer(file).writerows([header, row])
    run = desk.long(CLASS, "--overrides", "held.csv")
    assert run.column("answer", "status")[-1] == ("3/4", "correct")
    assert run.totals["b"]["points"] == 1
    assert desk.long(CLASS, "--held", "held.csv").status == 2


@pytest.mark.parametrize("points", ["0.5", "1/2", "50%", '"0,5"'])
def test_an_override_changes_a_mark_with_a_note(desk, points):
    file = desk.write("o.csv", f"{OVERRIDES}a,normal-three-points,sigma2,,{points},Good working\n")
    row = desk.long(CLASS, "--overrides", file).rows[2]
    assert (row["status"], row["points"], row["reason"]) == ("partial", 0.5, "override")
    assert row["feedback"].endswith("Good working")


def test_an_answer_to_an_unknown_exercise_keeps_a_total_open_until_dismissed(desk):
    rows = "a,9.2.1,3/4\na,9.21,1\n"
    assert desk.long(rows).totals["a"]["points"] is None
    file = desk.write("o.csv", f"{OVERRIDES}a,9.21,,,0,\n")
    assert desk.long(rows, "--overrides", file).totals["a"]["points"] == 1


def test_overrides_may_be_yaml_and_may_add_an_answer(desk):
    text = "- {student: b, exercise: normal-three-points, answer: '0, 10/3'}\n"
    run = desk.long(CLASS, "--overrides", desk.write("o.yaml", text))
    assert run.column("status")[-2:] == ["wrong", "follow-through"]


@pytest.mark.parametrize(
    "row",
    [
        "z,9.2.1,,,1,",
        "a,9.9,,,1,",
        "a,9.2.1,nu,,1,",
        "a,9.2.1,,,2,",
        "a,9.2.1,,,-1,",
        "a,9.2.1,,,2-Jan,",
        "a,normal-three-points,,,1,",
    ],
)
def test_a_bad_override_is_named_and_changes_nothing(desk, row):
    run = desk.long(CLASS, "--overrides", desk.write("o.csv", f"{OVERRIDES}{row}\n"))
    assert "o.csv:2: this override was not applied" in run.err
    assert run.rows == desk.long(CLASS).rows


@pytest.mark.parametrize("form", ["csv", "json"])
def test_grading_again_lists_exactly_the_marks_that_moved(desk, form):
    desk.write("course/tenth.yaml", "id: 9.10\nparts: [{ask: value, answer: 11, points: 1/3}]\n")
    rows = CLASS + "a,9.10,10\nb,9.10,11\nc,9.10,12\n"
    earlier = desk.write(f"earlier.{form}", desk.long(rows + "d,9.2.1,1\n", form=form).out)
    desk.write("course/tenth.yaml", "id: 9.10\nparts: [{ask: value, answer: 10, points: 1/3}]\n")
    overrides = desk.write("o.csv", f"{OVERRIDES}b,9.2.1,,,1,Seen on paper\n")
    run = desk.long(rows.replace("13/3", "26/9"), "--compare", earlier, "--overrides", overrides)
    whys = {(c["student"], c["exercise"]): c["why"] for c in run.json["changes"]}
    assert len(whys) == 5
    assert "“13/3”, and is now “26/9”" in whys["a", "normal-three-points"]
    assert "changed exercise" in whys["a", "9.10"] and "changed exercise" in whys["b", "9.10"]
    assert "Seen on paper" in whys["b", "9.2.1"]
    assert whys["d", "9.2.1"] == "not in this run"
    assert "a: +1.33\n" in run.err
    assert "9.10:value: wrong 0/0.33 → correct 0.33/0.33" in run.err


def test_the_guides_examples(desk):
    guide = (Path(__file__).parents[2] / "docs/grading.md").read_text(encoding="utf-8")
    *classes, overrides = re.findall(r"```(?:csv|yaml)\n(.*?)```", guide, re.DOTALL)
    assert len(classes) == 3
    options = ["--overrides", desk.write("o.csv", overrides)]
    for example in classes:
        assert desk.grade("-", stdin=example).totals["007"]["points"] == 2
        assert desk.grade("-", *options, stdin=example).totals["007"]["points"] == 2.5


def test_a_long_run_shows_a_bar_only_on_a_terminal(monkeypatch, capsys):
    from tui import progress

    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    for is_terminal in (False, True):
        monkeypatch.setattr("sys.stderr.isatty", lambda is_terminal=is_terminal: is_terminal)
        with progress.progress_bar("en") as advance:
            advance("Marking", 250, 1000)
        assert ("250/1000" in capsys.readouterr().err) == is_terminal


def test_an_override_that_is_all_a_student_has_is_out_of_their_own_paper(desk):
    desk.write("quiz.yaml", "seed: s\nexercises: [9.2.2, {pick: 1, from: [9.2.1, 9.10]}]\n")
    ids = [f"s{number}" for number in range(8)]
    desk.write("roster.csv", "student,name\nlate,김민준\n" + "".join(f"{id},\n" for id in ids))
    desk.write("mine.csv", "student,exercise,points\n김민준,9.2.2,1\n")
    options = ("--quiz", "quiz.yaml", "--roster", "roster.csv", "--overrides", "mine.csv")
    run = desk.long("".join(f"{id},9.2.2,1\n" for id in ids), *options)
    assert set(run.column("exercise")) == {"9.2.1", "9.2.2", "9.10"}
    assert run.totals["late"]["points"] == 1
    assert {total["max_points"] for total in run.totals.values()} == {2}


def test_a_student_is_not_told_a_classmates_answer_nor_a_held_key(desk):
    table = "student,name,9.2.1,9.10\ns1,Ann,,\ns1,Bob,,123\ns1,Cy,,456\ns2,Di,46085,\n"
    run = desk.table(table, "--feedback", "pages", "--moodle", "moodle.csv")
    assert {"whose-answer", "spreadsheet-number"} <= set(run.column("reason"))
    for name in ("pages/s1.html", "pages/s2.html", "moodle.csv"):
        text = (desk.root / name).read_text(encoding="utf-8").split("</style>")[-1]
        assert "has yet to decide" in text
        assert not any(secret in text for secret in ("123", "456", "3/4", "class.csv"))


def test_a_drive_that_numbers_no_file_still_tells_inputs_from_outputs(desk, monkeypatch):
    real = os.stat

    def unnumbered(file, **options):
        mode, _, *rest = real(file, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(os, "stat", unnumbered)
    assert desk.long("a,9.2.1,3/4\n", "--output", desk.write("old.csv", "x")).status == 0
    assert desk.long("a,9.2.1,3/4\n", "--output", "class.csv").status == 2
