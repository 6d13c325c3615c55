import re
import shlex
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from sympy import Rational

from tui.cli import cli

OUT = Path("week-handouts")
GUIDE = Path(__file__).parents[3] / "docs" / "handouts.md"


def assign(*options, quiz="week.yaml", roster="roster.csv"):
    return CliRunner().invoke(cli, ["assign", quiz, "--roster", roster, *options])


def contents(folder=OUT):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text("utf-8").replace(old, new), "utf-8")


def coin_data(student):
    handout = yaml.safe_load((OUT / "students" / f"{student}.yaml").read_bytes())
    return yaml.safe_load(handout["exercises"][0]["exercise"]["data"])


def test_page_quiz_file_and_key_agree_on_each_students_own_data(course, page):
    assert assign().exit_code == 0
    assert coin_data(1) != coin_data(2)
    for student in (1, 2):
        data = coin_data(student)
        assert ", ".join(map(str, data)) in page(OUT / "students" / f"{student}.html").text
        assert ", ".join(map(str, data)) in page(OUT / "print-all.html").text
        key = Rational(sum(data), len(data))
        assert f"coin {key} fixed 3/4 riddle 86753" in page(OUT / "key" / "index.html").text
        worked = page(OUT / "key" / f"{student}.html").text
        assert f"= {key.p} {key.q}" in worked
        assert "PRIVATE-EXPLANATION" in worked


def test_students_get_no_key_and_no_seed(course):
    assign()
    files = contents(OUT / "students")
    assert sorted(path.name for path in files) == ["1.html", "1.yaml", "2.html", "2.yaml"]
    for data in (*files.values(), (OUT / "print-all.html").read_bytes()):
        assert not re.search(rb"PRIVATE|86753|31337|draw|Worked", data)


@pytest.mark.parametrize(("language", "word"), [("en", "2 points"), ("ko", "2점")])
def test_pages_stand_alone_and_keep_text_as_text(course, page, language, word):
    assign("--lang", language)
    for path in OUT.rglob("*.html"):
        assert page(path).is_self_contained
        assert not {"u", "i"} & set(page(path).tags)
    text = page(OUT / "students" / "2.html").text
    assert all(each in text for each in ("<u>Ana</u>", "A <b>riddle</b>", "<i>", word))


@pytest.mark.parametrize("items", ["[coin]", "[{pick: 1, from: [fixed, riddle]}]"])
def test_personal_papers_need_a_seed_and_the_offered_line_is_one(course, items):
    Path("week.yaml").write_text(f"exercises: {items}\n")
    refused = assign()
    assert refused.exit_code == 2
    assert not OUT.exists()
    Path("week.yaml").write_text(f"exercises: {items}\n{refused.stderr.splitlines()[-1]}\n")
    assert assign().exit_code == 0


def test_a_seed_that_can_be_guessed_gets_a_warning(course):
    assert "seed" not in assign().stderr
    edit("week.yaml", "PRIVATE-SEED", "42")
    assert "found by trial" in assign("--replace").stderr


def test_the_key_to_handouts_that_were_moved_away_is_kept(course):
    assign()
    (OUT / "students").rename("sent")
    before = contents()
    edit("week.yaml", "PRIVATE-SEED", "another")
    assert (assign().exit_code, contents()) == (2, before)


def test_one_paper_for_all_needs_no_seed(course):
    Path("week.yaml").write_text("exercises: [fixed]\n")
    assert assign().exit_code == 0


def test_different_handouts_are_not_replaced_unless_asked(course):
    assign()
    before = contents()
    assert assign().exit_code == 0
    edit("week.yaml", "PRIVATE-SEED", "another")
    refused = assign()
    assert (refused.exit_code, contents()) == (2, before)
    assert "--replace" in refused.stderr
    assert assign("--replace").exit_code == 0
    assert contents() != before


def test_a_late_student_and_a_mended_key_leave_handouts_as_they_were(course, page):
    assign()
    before = contents(OUT / "students")
    edit("roster.csv", "2,<u>Ana</u>", "3,Late")
    edit("riddle.yaml", "86753", "86754")
    again = assign()
    assert again.exit_code == 0
    assert "2.html, 2.yaml" in again.stderr
    assert before.items() < contents(OUT / "students").items()
    assert "86754" in page(OUT / "key" / "1.html").text


def test_inputs_and_other_peoples_files_are_never_replaced(course):
    for folder in ("students", "key"):
        Path(folder).mkdir()
    Path("week.yaml").rename("students/1.yaml")
    Path("key/2.html").write_text("my notes")
    before = contents(course)
    refused = assign("--out", ".", "--replace", "--exercises", ".", quiz="students/1.yaml")
    assert (refused.exit_code, contents(course)) == (2, before)
    assert len(refused.stderr.splitlines()) == 2


def test_several_processes_make_the_same_files_as_one(course, monkeypatch):
    assign()
    before = contents()
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("grader.classroom.pages.handouts.DERIVATIONS_WORTH_A_PROCESS", 1)
    assert (assign("--replace").exit_code, contents()) == (0, before)


def test_a_handout_cannot_be_handed_out(course):
    assign()
    refused = assign(quiz=str(OUT / "students" / "1.yaml"))
    assert refused.exit_code == 2
    assert "one student's handout" in refused.stderr


def test_the_guides_example_makes_the_files_that_it_lists(tmp_path, monkeypatch):
    guide = GUIDE.read_text("utf-8")
    *files, command = re.findall(r"```\w+\n(.*?)```", guide, re.DOTALL)
    for name, text in zip(("week-3.yaml", "coin.yaml", "roster.csv"), files, strict=True):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(cli, shlex.split(command)[1:]).exit_code == 0
    listed = re.findall(r"^\| `((?:students|key)/\S+)`", guide, re.MULTILINE)
    assert [(tmp_path / "week-3-handouts" / name).is_file() for name in listed] == [True] * 4
