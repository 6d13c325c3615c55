import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from grader.catalog.course import BUILTIN_KEY, BUILTIN_ROOT, find_exercise, open_course
from grader.errors import InputError
from grader.text import source

COIN = "model: Bernoulli\ndata: [1, 0]\n"


def test_chapters_and_exercises_come_in_reading_order(write):
    for name in ("10-last/z.yaml", "2-first_steps/9.10.yml", "2-first_steps/9.2.YAML", "top.yaml"):
        write(name, COIN)
    write(
        "10-last/a.yaml",
        "id: 010\ntitle: {en: Coin, KO: 동전}\nmodel: poisson\ndraw:\ntopics: a, b",
    )
    write("10-last/Chapter.yaml", "title: The end\nlesson: Note: $x$\norder: [z]")
    write("10-last/quiz.yaml", "exercises: [z]")
    write("10-last/handed-in.yaml", "student: 1\nanswers: {z: 1}")
    write("out/1.yaml", "format: 1\nid: quiz\nstudent: a\nexercises: [")
    write(".github/ci.yaml", "[")
    course = open_course(Path())
    assert course.notices == ()
    assert [entry.id for entry in course.entries] == ["top", "9.2", "9.10", "z", "010"]
    assert [source(each.title, "en") for each in course.chapters] == [
        "Work",
        "First steps",
        "The end",
    ]
    assert source(course.chapters[2].lesson, "ko") == "Note: $x$"
    assert [(quiz.id, quiz.chapter) for quiz in course.quizzes] == [("quiz", "10-last")]
    entry = course.entry("010")
    assert (source(entry.title, "ko"), entry.topics, entry.personal) == ("동전", ("a", "b"), True)
    assert course.entry("TOP").model == "bernoulli"
    assert course.entry("9.1") is None


def test_broken_files_are_named_and_stop_no_other(write):
    write("good.yaml", COIN)
    write("empty.yaml", "")
    write("twice.yaml", COIN + "---\n" + COIN)
    write("one.yaml", COIN + "id: same")
    write("two.yaml", COIN + "id: same")
    Path("binary.yaml").write_bytes(bytes(range(256)))
    Path("dangling.yaml").symlink_to("nowhere")
    Path("loop").symlink_to(".")
    course = open_course(Path())
    named = {notice.file for notice in course.notices}
    assert named == {"empty.yaml", "twice.yaml", "two.yaml", "binary.yaml", "dangling.yaml"}
    assert course.load("good") is course.load("good")
    for name, cause in [("twice", "documents"), ("same", "repeated-id"), ("god", "did-you-mean")]:
        with pytest.raises(InputError, match=cause):
            course.load(name)


def test_a_korean_file_name_from_macos_is_found(write):
    write(unicodedata.normalize("NFD", "동전.yaml"), COIN)
    assert open_course(Path()).load("동전").id == "동전"


def test_the_stamp_follows_exercises_and_data_files(write):
    write("a.yaml", "model: bernoulli\ndata_file: d.csv\n")
    course = open_course(Path())
    stamps = [course.stamp()]
    assert course.stamp() == stamps[0]
    for name, text in [("a.yaml", COIN + "title: A"), ("d.csv", "x"), ("d.csv", "x\n1")]:
        write(name, text)
        stamps.append(course.stamp())
    assert len(set(stamps)) == 4


def test_the_key_does_not_depend_on_how_the_path_is_typed(write):
    write("c/a.yaml", COIN)
    assert open_course(Path("c")).key == open_course(Path("c/../c").absolute()).key
    assert open_course(None).key == open_course(BUILTIN_ROOT).key == BUILTIN_KEY


def test_an_exercise_is_found_by_id_or_by_path(write):
    write("c/coin.yaml", COIN)
    write("c/quiz.yaml", "exercises: [coin]")
    assert find_exercise("9.2.1").sample.values == (1, 0, 1, 1)
    assert find_exercise("c/coin.yaml").id == find_exercise("coin", Path("c")).id == "coin"
    for name, cause in [
        ("c/quiz.yaml", "other-kind"),
        ("no.yaml", "cannot-read"),
        ("x" * 999, "no-such"),
    ]:
        with pytest.raises(InputError, match=cause):
            find_exercise(name)


def test_list_shows_the_sound_files_and_warns_of_the_others(write, run):
    write("coin.yaml", COIN + "title: {en: 'Coin $\\mu$', ko: 동전}")
    write("own.yaml", "model: {density: x}\ndata: [1]")
    write("sum.yaml", "parts: [{ask: value, answer: 1}]")
    write("broken.yaml", "just words")
    result = run("list", "--exercises", ".", "--json", "--lang", "ko")
    assert [(each["id"], each["title"], each["model"]) for each in json.loads(result.stdout)] == [
        ("coin", "동전", "bernoulli"),
        ("own", "own", "custom"),
        ("sum", "sum", None),
    ]
    assert (result.exit_code, result.stderr[:14]) == (0, "broken.yaml:1:")
    assert "  coin  bernoulli  Coin μ\n" in run("list", "--exercises", ".").stdout


def test_the_index_and_submissions_load_nothing_heavy():
    script = (
        "import sys, grader.catalog.submission, grader.catalog.course as c; c.open_course(None);"
        "print(*{'sympy', 'numpy', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_the_stamp_follows_a_data_file_and_no_unrelated_file(tmp_path):
    (file := tmp_path / "coin.yaml").write_text("model: bernoulli\ndata_file: data/tosses.csv\n")
    (tmp_path / "data").mkdir()
    for course in (open_course(file), open_course(tmp_path)):
        before = course.stamp()
        with (tmp_path / "progress.sqlite3").open("a") as unrelated:
            unrelated.write("more")
        assert course.stamp() == before
        with (tmp_path / "data" / "tosses.csv").open("a") as data:
            data.write("1\n")
        assert course.stamp() != before
