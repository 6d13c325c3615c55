"""CPU time of the models with vector and matrix parameters: large files, then small variants."""

import random
import tempfile
import time
from pathlib import Path

from process import measure

from grader.derive.stream import Stream
from grader.formula.values import Q
from grader.models.base import Population
from grader.models.registry import builtin

VARIANTS = 500


def solve_file(model, rows):
    with tempfile.TemporaryDirectory() as folder:
        header = [f"x{place}" for place in range(len(rows[0]))]
        lines = (",".join(map(str, row)) for row in (header, *rows))
        Path(folder, "data.csv").write_text("\n".join(lines))
        exercise = Path(folder, "exercise.yaml")
        exercise.write_text(f"model: {model}\ndata_file: data.csv\n")
        spent = measure("solve", exercise).cpu
    print(f"{model}, {len(rows)} rows of {len(header)}: {spent:.2f} s, whole process")


def draw_variants(name, known):
    model, start = builtin(name), time.process_time()
    for seed in range(VARIANTS):
        problem = model.pose(known, model.draw(known, Population(), Stream(str(seed))))
        assert problem.solution and problem.mistakes
    print(f"{name}: {(time.process_time() - start) / VARIANTS * 1e3:.2f} ms a variant")


def main():
    chance = random.Random(1)

    def rows(count, width):
        return [[round(chance.gauss(0, 3), 4) for _ in range(width)] for _ in range(count)]

    solve_file("multivariate-normal", rows(1000, 20))
    solve_file("linear-regression", rows(1000, 21))
    outcomes = [[*x, int(sum(x) + chance.gauss(0, 6) > 0)] for x in rows(5000, 5)]
    solve_file("logistic-regression", outcomes)
    draw_variants("categorical", {"K": Q(4)})
    for name in ("multivariate-normal", "linear-regression", "logistic-regression"):
        draw_variants(name, {})


if __name__ == "__main__":
    main()
