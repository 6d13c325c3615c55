import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from grader.errors import InputError
from grader.study import database
from grader.study.export import practice_submission
from grader.study.mastery import habits
from grader.study.practice import practise
from grader.study.review import queue, rate
from grader.study.store import Standing, Store
from grader.study.view import Mark
from tests.study.support import COURSE

FIRST_RELEASE = Path(__file__).parent / "stores" / "format-1.sqlite3"


def refusal(folder):
    with pytest.raises(InputError) as caught:
        Store(folder)
    return caught.value.notices[0].message.code


def test_a_store_of_the_first_release_still_opens(tmp_path, course, clock, monkeypatch):
    shutil.copy(FIRST_RELEASE, tmp_path / database.FILE_NAME)
    monkeypatch.setattr(course, "key", "small")
    with closing(Store(tmp_path, clock)) as store:
        assert store.setting("theme") == "mlequiz-light"
        assert store.lessons_read("small") == {"01-coins"}
        assert store.standings("small") == {
            "coin": Standing.SOLVED,
            "die": Standing.SHOWN,
            "three-points": Standing.STARTED,
        }
        assert [habit.reason for habit in habits(store, course)] == ["complement"]
        assert {due.entry.id for due in queue(store, course)} == {"coin", "die"}
        assert practice_submission(store, "small", "7").answers["coin"] == {"mu": "3/4"}
        mean, variance = practise(store, "small", course.load("three-points"), "").view().parts
        assert (mean.mark, variance.draft) == (Mark.RIGHT, "26/")
        rate(store, "small", "coin", forgot=False, hinted=False)
        assert queue(store, course)[-1].entry.id == "coin"


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 2", "study.store.newer"),
        ("PRAGMA application_id = 7", "study.store.foreign"),
    ],
)
def test_a_store_that_is_not_ours_to_write_is_left_alone(tmp_path, statement, code):
    Store(tmp_path).close()
    file = tmp_path / database.FILE_NAME
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(statement)
    before = file.read_bytes()
    assert refusal(tmp_path) == code
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"notes\n" * 500,
        lambda data: data[:5000],
        lambda data: data[:-4096] + b"\xff" * 4096,
    ],
)
def test_a_damaged_store_is_left_alone(tmp_path, damage):
    file = tmp_path / database.FILE_NAME
    file.write_bytes(damaged := damage(FIRST_RELEASE.read_bytes()))
    assert refusal(tmp_path) == "study.store.damaged"
    assert file.read_bytes() == damaged


def test_a_home_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").write_text("")
    assert refusal(tmp_path / "file" / "home") == "study.store.cannot-write"


def test_a_read_only_store_is_explained_on_opening(tmp_path, monkeypatch):
    Store(tmp_path).close()
    connect = sqlite3.connect
    # Permissions do not bind root, so the file is opened as it would be without them.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?mode=ro", uri=True, **how)
    )
    assert refusal(tmp_path) == "study.store.cannot-write"


def test_a_locked_store_is_explained(store, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    with store.transaction():
        assert refusal(store.path.parent) == "study.store.busy"


def test_terminals_that_open_a_new_home_at_once_all_get_to_write(tmp_path):
    def visit(number):
        with closing(Store(tmp_path)) as store:
            store.read_lesson("course", str(number))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(visit, range(8)))
    with closing(Store(tmp_path)) as store:
        assert store.lessons_read("course") == set("01234567")


def test_an_answer_whose_verdict_was_given_survives_sudden_death(begin):
    script = f"""
import os, pathlib
from grader.catalog.course import open_course
from grader.study.practice import practise
from grader.study.store import Store
course, store = open_course(pathlib.Path({str(COURSE)!r})), Store()
one = practise(store, course.key, course.load("coin"), "")
one.submit("mu", " 1 / 4")
with store.transaction():
    one.submit("mu", "half written")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert begin("coin").view().parts[0].attempts == ((" 1 / 4", Mark.WRONG),)
