"""Whose an answer is, and which of several counts."""

from datetime import datetime

import pytest

from grader.classroom.intake.times import read_time
from grader.classroom.roster import read_roster
from grader.errors import InputError

ROSTER = (
    "학번,이름,이메일\n007,Kim Minsu,kim@x.edu\n008,Kim Minsu,ms@x.edu\n009,Lee Ara,lee@x.edu\n"
)


@pytest.fixture
def roster(desk):
    return ["--roster", desk.write("roster.csv", ROSTER)]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("007\n008\n", [("007", "", ""), ("008", "", "")]),
        ("Kennung\n007\n", [("007", "", "")]),
        ("007,Kim,k@x.edu\n", [("007", "Kim", "k@x.edu")]),
        ("STAT 1\nSurname;First name;ID number\nOne;Test;1\n", [("1", "Test One", "")]),
        ("성,이름,이메일 주소\n김,민수,k@x.edu\n", [("k@x.edu", "김민수", "k@x.edu")]),
    ],
)
def test_rosters(desk, text, students):
    found = read_roster(desk.root / desk.write("roster.csv", text))
    assert [student[:3] for student in found.students] == students


@pytest.mark.parametrize(
    "text", ["name\nKim\nKim\n", "id,name\n1,A\n1,B\n", "id\n2.02E+11\n", "id\n"]
)
def test_a_roster_that_cannot_tell_people_apart_is_refused(desk, text):
    with pytest.raises(InputError):
        read_roster(desk.root / desk.write("roster.csv", text))


def test_the_roster_knows_lost_zeros_emails_and_names(desk, roster):
    run = desk.long("7,9.2.1,3/4\nKIM@x.edu,9.10,10\nAra Lee,9.2.1,3/4\n10,9.2.1,3/4\n", *roster)
    assert run.column("student") == ["007", "007", "009", "10"]
    assert "class.csv:5: 10 is not on the roster" in run.err
    assert "roster.csv:3: 008 (Kim Minsu) is on the roster, and no answers" in run.err
    assert [(total["points"], total["max_points"]) for total in run.totals.values()] == [
        (2, 2),
        (None, 2),
        (1, 2),
        (1, 2),
    ]


def test_007_and_7_in_one_file_are_two_people(desk, roster):
    run = desk.long("007,9.2.1,3/4\n7,9.2.1,1/4\n", *roster)
    assert run.column("student", "status") == [("007", "correct"), ("7", "wrong")]


def test_a_name_that_two_share_is_given_to_neither(desk, roster):
    run = desk.table("name,9.2.1\nKim Minsu,3/4\n", *roster)
    assert run.column("student") == ["Kim Minsu"]
    assert "(007, 008)" in run.err


def test_a_classmates_id_does_not_overwrite_their_work(desk, roster):
    table = "student id,email,9.2.1\n007,kim@x.edu,3/4\n007,lee@x.edu,1/4\n"
    assert desk.table(table, *roster).column("student", "status") == [
        ("007", "correct"),
        ("009", "review"),
    ]
    assert desk.table(table).column("student", "reason") == [("007", "whose-answer")]


def test_namesakes_are_not_taken_for_a_repeat(desk):
    (row,) = desk.table("name,9.2.1\nKim,3/4\nKim,1/4\n").rows
    assert row["status"] == "review"
    assert "“3/4”, at class.csv:2" in row["feedback"]


@pytest.mark.parametrize(("again", "status"), [("minsu", "correct"), ("Kim Ara", "review")])
def test_one_id_under_two_names(desk, again, status):
    run = desk.table(f"id,name,9.2.1\n1,Kim Minsu,1/4\n1,{again},3/4\n")
    assert run.column("status") == [status]


def test_rounded_ids_are_kept_apart(desk):
    run = desk.table("student,9.2.1\n2.02312E+11,3/4\n2.02312E+11,1/4\n")
    assert run.column("status") == ["correct", "wrong"]
    assert "class.csv:3: a spreadsheet rounded" in run.err


def test_one_student_is_followed_across_files(desk):
    first = desk.write("a.csv", "email,9.10\nKim@x.edu,10\n")
    second = desk.write("b.csv", "student id,email,9.2.1\n007,kim@x.edu,3/4\n")
    assert desk.grade(first, second).column("student") == ["007", "007"]


@pytest.mark.parametrize(
    ("header", "first", "second", "winner"),
    [
        ("note", "", "", "1/4"),
        ("attempt", "10", "9", "3/4"),
        ("attempt", "1", "1", "1/4"),
        ("timestamp", "2026/03/04 1:05:09 PM GMT+9", "2026/03/04 11:00:00 AM GMT+9", "3/4"),
        ("타임스탬프", "2026. 3. 10 오전 12:05:09", "2026. 3. 9 오후 11:05:09", "3/4"),
        ("submitted", "2026-03-04T06:00:00Z", "2026-03-04T14:00:00+09:00", "3/4"),
        ("completed", "1 April 2026  2:05 PM", "4 March 2026  2:05 PM", "3/4"),
        ("time", "1/4/2026 9:00", "13/3/2026 9:00", "3/4"),
        ("time", "4/1/2026 9:00", "3/13/2026 9:00", "3/4"),
        ("time", "3/5/2026 9:00", "3/4/2026 9:00", "3/4"),
        ("time", "300", "20", "1/4"),
        ("time", "soon", "later", "1/4"),
    ],
)
def test_the_latest_attempt_counts(desk, header, first, second, winner):
    run = desk.table(f"student,{header},9.2.1\na,{first},3/4\na,{second},1/4\n")
    assert run.column("answer") == [winner]
    assert run.column("status") != ["review"]
    assert "a answered 9.2.1 more than once" in run.err


def test_times_that_may_be_either_way_round_are_not_guessed(desk):
    table = "student,time,9.2.1\na,2/3/2026 9:00,3/4\na,3/2/2026 9:00,1/4\n"
    assert desk.table(table).column("reason") == ["which-attempt"]
    assert desk.table(table + "b,25/2/2026 9:00,1\n").column("answer") == ["3/4", "1"]


def test_a_later_blank_wipes_out_nothing(desk):
    run = desk.table("student,9.2.1,9.10\na,3/4,1\na,,10\n")
    assert run.column("answer") == ["3/4", "10"]
    assert "class.csv:3: a left 9.2.1 blank" in run.err


def test_a_repeat_of_one_part_leaves_the_other(desk):
    rows = 'a,normal-three-points,,"-2/3, 1"\na,normal-three-points,sigma2,26/9\n'
    run = desk.table("student,exercise,part,answer\n" + rows)
    assert run.column("status") == ["correct", "correct"]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-04 14:05:00",
        "Wednesday, 4 March 2026, 2:05 PM",
        "Mar 4, 2026 2:05 p.m.",
        "04.03.26 14:05",
        "2026년 3월 4일 오후 2:05",
        "2026-03-04T23:05:00.000+09:00",
        "2026-03-04 09:05:00 -0500",
        "1772633100",
    ],
)
def test_times(text):
    assert read_time(text, day_first=True).time == datetime(2026, 3, 4, 14, 5)


@pytest.mark.parametrize("typed", ["20,260,001", "20,260,001.00"])
def test_an_id_with_thousands_commas_has_its_own_data(desk, typed):
    plain = desk.long("20260001,own-coin,1/2\n").rows
    assert desk.long(f'"{typed}",own-coin,1/2\n').rows == plain


@pytest.mark.parametrize("typed", ["20.260.001", "20 260 001", "20\u202f260\u202f001"])
def test_only_a_roster_says_that_points_or_spaces_are_no_part_of_an_id(desk, typed):
    roster = desk.write("roster.csv", "20260001\n")
    assert desk.long(f"{typed},9.2.1,1\n", "--roster", roster).column("student") == ["20260001"]
    assert desk.long(f"{typed},9.2.1,1\n").column("student") != ["20260001"]
