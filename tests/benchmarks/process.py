"""What one whole run of `mlequiz` costs. Needs `os.wait4`: Linux or macOS."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryFile
from typing import NamedTuple


class Cost(NamedTuple):
    # Seconds by the clock, seconds of CPU, and the peak of memory.
    wall: float
    cpu: float
    megabytes: float


def measure(*arguments, cwd=None, stdout=subprocess.DEVNULL):
    command = [sys.executable, "-m", "tui", *map(str, arguments)]
    with TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=cwd, stdout=stdout, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes)
