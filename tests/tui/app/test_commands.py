import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from grader.catalog.course import open_course
from grader.study.practice import practise
from grader.study.store import Store
from tests.study.support import COURSE
from tui.cli import cli

QUIZ = str(COURSE / "01-coins" / "check-up.yaml")
IN_COURSE = ("--exercises", str(COURSE))
# Runs the real command headless, and stops it when the first job reaches the mathematics thread.
FIRST_FRAME = """
import os, sys
from textual.app import App
import tui.launch, tui.maths
from tui.cli import main

def first_job(*_):
    heavy = {"sympy", "numpy", "pydantic"} & set(sys.modules)
    print(frames[-1], sorted(heavy), file=sys.__stdout__, flush=True)
    os._exit(0)

frames = [None]
App._display = lambda self, screen, renderable: frames.append(type(screen).__name__)
App.run = lambda self, run=App.run: run(self, headless=True)
tui.launch.has_terminal = lambda: True
tui.maths._THREAD.submit = first_job
main()
"""


@pytest.mark.parametrize(
    ("arguments", "screen"),
    [
        ((), "HomeScreen"),
        (("learn", "coin", *IN_COURSE), "ExerciseScreen"),
        (("quiz", QUIZ, "--student", "7"), "QuizScreen"),
    ],
)
def test_the_first_frame_comes_before_anything_heavy_is_loaded(arguments, screen):
    command = [sys.executable, "-c", FIRST_FRAME, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert done.stdout.strip() == f"{screen} []"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("learn", "coim", *IN_COURSE), "coin"),
        (("learn", "x" * 5000), "no exercise"),
        (("learn", "missing.yaml"), "missing.yaml"),
        (("learn", "broken.yaml"), "broken.yaml:2: "),
        (("learn", "empty"), "holds no exercise"),
        (("learn", QUIZ), "mlequiz quiz"),
        (("learn", "coin", *IN_COURSE), "needs a terminal"),
        (("quiz", QUIZ, *IN_COURSE), "--student"),
        (("quiz", QUIZ, *IN_COURSE, "--student", "7", "-o", "broken.yaml"), "left as it is"),
        (("export",), "--student"),
        (("export", "--student", "7"), "not answered anything"),
    ],
)
def test_what_cannot_be_used_is_explained(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.yaml").write_text("model: bernoulli\ndata: [1, 0, 7]\n")
    (tmp_path / "empty").mkdir()
    result = CliRunner().invoke(cli, arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def test_export_prints_what_was_typed():
    course, store = open_course(COURSE), Store()
    practise(store, course.key, course.load("die"), "").submit("mu", "[1/4, 1/4, 1/8, 3/8]")
    store.close()
    result = CliRunner().invoke(cli, ["export", "--student", "007", *IN_COURSE])
    file = yaml.safe_load(result.stdout)
    assert (file["student"], file["answers"]) == ("007", {"die": {"mu": "[1/4, 1/4, 1/8, 3/8]"}})
