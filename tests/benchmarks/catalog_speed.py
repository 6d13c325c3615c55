"""CPU time to open a large course, and to read a large data file and a class's submissions."""

import random
import tempfile
import time
from pathlib import Path

from grader.catalog.course import open_course
from grader.catalog.datafile import read_data_file
from grader.catalog.submission import Submission, read_submission, submission_text

EXERCISE = """\
title: {{en: Coin {number}, ko: 동전 {number}}}
prompt: A coin is tossed. Estimate $\\mu$, the probability of heads.
topics: [bernoulli, estimate]
model: bernoulli
data: [1, 0, 1, 1, 0, 1, 1]
parts:
  - ask: log-likelihood
  - {{ask: mle, points: 2}}
"""


def timed(label, job):
    start = time.process_time()
    job()
    print(f"{label}: {time.process_time() - start:.2f} s")


def main(folder):
    for number in range(1000):
        path = folder / f"{number // 50}" / f"coin-{number}.yaml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(EXERCISE.format(number=number), encoding="utf-8")
    timed("index of 1,000 exercises", lambda: open_course(folder))
    timed("their stamp", open_course(folder).stamp)

    draw = random.Random(1)
    for places in (0, 3, 6):
        path = folder / "values.csv"
        values = (f"{draw.gauss(500, 150):.{places}f}\n" for _ in range(10**6))
        path.write_text("x\n" + "".join(values))
        timed(f"a million values with {places} decimals", lambda: read_data_file(path, False))  # noqa: B023

    text = submission_text(Submission("1", {f"9.2.{n}": f"{n}/7" for n in range(20)}))
    timed("300 submissions", lambda: [read_submission(text, "s") for _ in range(300)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
