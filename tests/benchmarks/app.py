"""Times the app through a real terminal (POSIX only): python tests/benchmarks/app.py

Targets: the first frame within 2x a bare Textual app, also with 1,000 exercises and 100,000
stored attempts; a preview within 16 ms of its key; a verdict or a hint within 50 ms.
"""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import sys
import termios
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from grader.catalog.course import open_course
from grader.study.store import Store

RUNS = 5
EXERCISES, ROUNDS, ATTEMPTS_A_ROUND = 1000, 25_000, 4
BARE = """
from textual.app import App
from textual.widgets import Input, Label
class Bare(App):
    def compose(self):
        yield Label("Quit")
        yield Input()
Bare().run()
"""
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[a-zA-Z]")


class Terminal:
    def __init__(self, *arguments):
        self.started = time.perf_counter()
        self.pid, self.line = pty.fork()
        if not self.pid:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
            os.execv(sys.executable, [sys.executable, *arguments])

    def wait_for(self, words):
        seen = b""
        while words.encode() not in ESCAPES.sub(b"", seen):
            if not select.select([self.line], [], [], 60)[0]:
                raise TimeoutError(words)
            seen += os.read(self.line, 65536)
        return 1000 * (time.perf_counter() - self.started)

    def time(self, keys, words):
        self.rest()
        self.started = time.perf_counter()
        os.write(self.line, keys.encode())
        return self.wait_for(words)

    def rest(self, seconds=0.3):
        while select.select([self.line], [], [], seconds)[0]:
            os.read(self.line, 65536)

    def stop(self):
        """The milliseconds of CPU that it used."""
        os.kill(self.pid, signal.SIGKILL)
        used = os.wait4(self.pid, 0)[2]
        os.close(self.line)
        return 1000 * (used.ru_utime + used.ru_stime)


def first_frame(*arguments, words="Quit"):
    runs = []
    for _ in range(RUNS):
        terminal = Terminal(*arguments)
        runs.append((terminal.wait_for(words), terminal.stop()))
    return [median(figures) for figures in zip(*runs, strict=True)]


def large_course(folder):
    for number in range(EXERCISES):
        file = folder / f"chapter-{number // 50}" / f"e{number}.yaml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            f"title: Coin {number}\ntopics: [coins]\nmodel: bernoulli\ndata: [1, 0, 1]\n"
        )
    key = open_course(folder).key
    with closing(Store()) as store, store.transaction():
        for number in range(1, ROUNDS + 1):
            values = (number, key, f"e{number % EXERCISES}", number, number % 4)
            store.run("INSERT INTO rounds VALUES (?, ?, ?, 'practice', '', ?, '', 0, ?)", *values)
            for _ in range(ATTEMPTS_A_ROUND):
                store.run(
                    "INSERT INTO attempts VALUES (NULL, ?, '', '', 'wrong', '', 1, 1, NULL, '', 0)",
                    number,
                )


def responses():
    terminal = Terminal("-m", "tui", "learn", "normal-three-points")
    print(f"{'problem on screen':34}{terminal.wait_for('Part 1'):6.0f} ms")
    terminal.rest(1.5)
    previews, verdicts = [], []
    for digit in "23456789":
        previews += [terminal.time(digit, f"Read as {digit}"), terminal.time("1", f"as {digit}1")]
        verdicts.append(terminal.time("\r", "Try again"))
    hints = [terminal.time("?", f"Hint {number}.") for number in range(1, 9)]
    terminal.stop()
    for name, times in (("preview", previews), ("verdict", verdicts), ("hint", hints)):
        print(f"{name:34}{median(times):6.1f} ms, at worst {max(times):.1f}")


with TemporaryDirectory() as scratch:
    os.environ |= {"MLEQUIZ_HOME": scratch, "LC_ALL": "C.UTF-8", "TERM": "xterm-256color"}
    large = Path(scratch) / "large"
    large_course(large)
    bare = first_frame("-c", BARE)
    print(f"{'first frame: bare Textual':34}{bare[0]:6.0f} ms, {bare[1]:.0f} ms of CPU")
    for name, arguments in (
        ("home", ()),
        ("an exercise", ("learn", "9.2.1")),
        ("a large course", ("learn", str(large))),
    ):
        wall, cpu = first_frame("-m", "tui", *arguments)
        figures = (
            f"{wall:6.0f} ms ({wall / bare[0]:.2f}x), {cpu:.0f} ms of CPU ({cpu / bare[1]:.2f}x)"
        )
        print(f"{'first frame: ' + name:34}{figures}")
    with closing(Store()) as store:
        store.run("DELETE FROM settings")
    for name, arguments in (("the built-in course", ()), ("a large course", ("learn", str(large)))):
        wall, cpu = first_frame("-m", "tui", *arguments, words="solved")
        print(f"{'listed: ' + name:34}{wall:6.0f} ms, {cpu:.0f} ms of CPU")
    responses()
