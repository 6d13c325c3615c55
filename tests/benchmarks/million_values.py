"""Times `mlequiz solve` on a million values from a file, for each univariate model.

Name models as arguments to time only those. The target is 3 s and 500 MB for the whole process.
It reads the child's resource use, which Windows does not report.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from process import measure

SIZE = 1_000_000
RANDOM = np.random.default_rng(1)
# The exercise's other keys, how a value is written, and the values. Nearly all decimals differ.
MODELS = {
    "bernoulli": ("", "%d", lambda: RANDOM.binomial(1, 0.3, SIZE)),
    "binomial": ("known: {trials: 20}", "%d", lambda: RANDOM.binomial(20, 0.3, SIZE)),
    "poisson": ("", "%d", lambda: RANDOM.poisson(4, SIZE)),
    "geometric": ("", "%d", lambda: RANDOM.geometric(0.2, SIZE)),
    "normal": ("", "%.6f", lambda: RANDOM.normal(5, 2, SIZE)),
    "exponential": ("", "%.6f", lambda: RANDOM.exponential(3, SIZE)),
    "uniform": ("", "%.6f", lambda: RANDOM.uniform(2, 9, SIZE)),
    "laplace": ("", "%.6f", lambda: RANDOM.laplace(5, 2, SIZE)),
    "lognormal": ("", "%.6f", lambda: RANDOM.lognormal(1, 0.5, SIZE)),
    "pareto": ("", "%.6f", lambda: 2 * (1 + RANDOM.pareto(3, SIZE))),
    "gamma": ("", "%.6f", lambda: RANDOM.gamma(3, 2, SIZE)),
}


def main():
    print(f"{'model':<12} {'text':>16} {'--json':>16}")
    with tempfile.TemporaryDirectory() as folder:
        exercise = Path(folder, "million.yaml")
        for model in sys.argv[1:] or MODELS:
            keys, spelling, values = MODELS[model]
            np.savetxt(Path(folder, "values.csv"), values(), spelling, header="x", comments="")
            exercise.write_text(f"model: {model}\ndata_file: values.csv\n{keys}\n")
            runs = (measure("solve", exercise), measure("solve", exercise, "--json"))
            print(f"{model:<12}", *(f"{cpu:6.2f} s {size:4.0f} MB" for _, cpu, size in runs))


if __name__ == "__main__":
    main()
