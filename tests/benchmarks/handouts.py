"""Times `mlequiz assign` for 300 students, as a whole process. The target is 10 s."""

from pathlib import Path
from tempfile import TemporaryDirectory

from process import measure

STUDENTS = 300
MODELS = ("bernoulli", "normal", "poisson", "exponential", "uniform")

with TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for model in MODELS:
        (folder / f"own-{model}.yaml").write_text(f"model: {model}\ndraw: {{n: 8..20}}\n")
    items = ", ".join(f"own-{model}" for model in MODELS)
    (folder / "quiz.yaml").write_text(f"seed: timing\nexercises: [{items}]\n")
    (folder / "roster.txt").write_text("".join(f"{20260001 + n}\n" for n in range(STUDENTS)))
    wall, cpu, _ = measure("assign", "quiz.yaml", "--roster", "roster.txt", cwd=folder)
    print(f"{STUDENTS} students, {len(MODELS)} drawn exercises: {wall:.1f} s ({cpu:.1f} s of CPU)")
