"""The real command in a pseudo-terminal, driven as a script would drive it."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.study.support import COURSE

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")

PATIENCE_SECONDS = 300
TERMINAL_GIVEN_BACK = "\x1b[?1049l"
ENDLESS_MODEL = """
import threading, tui.screens.bench, tui.cli
def solve(_):
    open("solving", "w").close()
    threading.Event().wait()
tui.screens.bench._opened = solve
tui.cli.main()
"""


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard, self._shown = process, keyboard, b""

    def type(self, text):
        os.write(self._keyboard, text.encode())

    def expect(self, words):
        while words.encode() not in self._shown:
            assert self.read(PATIENCE_SECONDS), self._shown[-2000:]

    def read(self, seconds):
        ready = select.select([self._keyboard], [], [], seconds)[0]
        self._shown += os.read(self._keyboard, 65536) if ready else b""
        return ready

    def status(self):
        self.expect(TERMINAL_GIVEN_BACK)
        return self.process.wait(PATIENCE_SECONDS)


@contextmanager
def started(folder, *arguments, program="import tui.cli; tui.cli.main()"):
    keyboard, screen = pty.openpty()
    command = [sys.executable, "-c", program, *arguments, "--exercises", str(COURSE)]
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
    environment = {**os.environ, "COLUMNS": "80", "LINES": "24"}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    with subprocess.Popen(command, cwd=folder, env=environment, **ends) as process:
        os.close(screen)
        try:
            yield Terminal(process, keyboard)
        finally:
            process.kill()
            os.close(keyboard)


@pytest.mark.parametrize(
    "arguments",
    [("learn", "coin"), ("quiz", str(COURSE / "01-coins" / "check-up.yaml"), "--student", "7")],
    ids=["learn", "quiz"],
)
def test_an_answer_typed_at_once_is_marked(tmp_path, arguments):
    with started(tmp_path, *arguments) as terminal:
        terminal.type("3/4\r")
        terminal.expect("Correct")
        terminal.type("\x11")
        assert terminal.status() == 0


def test_quitting_does_not_wait_for_a_slow_model(tmp_path):
    with started(tmp_path, "learn", "coin", program=ENDLESS_MODEL) as terminal:
        while terminal.process.poll() is None and not (tmp_path / "solving").exists():
            terminal.read(0.05)
        terminal.type("3\x11")
        terminal.expect("again")
        terminal.type("\x11")
        assert terminal.status() == 0


def test_a_kill_gives_the_terminal_back(tmp_path):
    with started(tmp_path, "learn", "coin") as terminal:
        terminal.expect("Loading")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.expect(TERMINAL_GIVEN_BACK)
