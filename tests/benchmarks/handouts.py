"""Times `mlequiz assign` for 300 students, as a whole process. The target is 10 s."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

STUDENTS = 300
MODELS = ("bernoulli", "normal", "poisson", "exponential", "uniform")

with TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for model in MODELS:
        (folder / f"own-{model}.yaml").write_text(f"model: {model}\ndraw: {{n: 8..20}}\n")
    items = ", ".join(f"own-{model}" for model in MODELS)
    (folder / "quiz.yaml").write_text(f"seed: timing\nexercises: [{items}]\n")
    (folder / "roster.txt").write_text("".join(f"{20260001 + n}\n" for n in range(STUDENTS)))
    command = [sys.executable, "-m", "tui", "assign", "quiz.yaml", "--roster", "roster.txt"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True)
    wall, used = time.perf_counter() - start, os.times()
    cpu = used.children_user + used.children_system
    print(f"{STUDENTS} students, {len(MODELS)} drawn exercises: {wall:.1f} s ({cpu:.1f} s of CPU)")
