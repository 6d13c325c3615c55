"""Times `mlequiz grade` beside Math-Verify on the same seeded classes, in one run.

    pip install -e '.[benchmark]'
    python tests/benchmarks/against_peer.py

Our side is the whole process on one core, from CSV to CSV with feedback. The peer's side is only
its marking loop, with the keys already parsed, on a random sample of the same rows. The two take
turns, and the fastest round of each counts. Both must agree with the known truth on every row.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXERCISES = 50
WRONG_SHARE = 0.4


def coin(rng):
    ones, zeros = rng.sample(range(2, 60), 2)
    return [ones, zeros], f"model: bernoulli\ncounts: {{1: {ones}, 0: {zeros}}}\n"


def die(rng):
    counts = rng.sample(range(1, 30), 4)
    table = dict(enumerate(counts, 1))
    return counts, f"model: categorical\nknown: {{K: 4}}\ncounts: {table}\n"


def coin_curve(rng):
    counts, text = coin(rng)
    return counts, text + "parts: [{ask: log-likelihood}]\n"


def number(counts, scale, slip):
    return f"{counts[0] * scale + slip}/{sum(counts) * scale}"


def vector(counts, scale, slip):
    tops = [count * scale for count in counts]
    tops[0], tops[3] = tops[0] + slip, tops[3] - slip
    return "(" + ", ".join(f"{top}/{sum(counts) * scale}" for top in tops) + ")"


def curve(counts, scale, slip):
    return f"({counts[0] * scale + slip}*ln(mu) + {counts[1] * scale}*ln(1-mu))/{scale}"


def as_latex(text):
    return "$" + text.replace("ln", r"\ln").replace("mu", r"\mu") + "$"


# Name, exercise, answer, the peer's spelling of it, our rows, the peer's rows, target ratio.
KINDS = [
    ("Numbers", coin, number, str, 200_000, 5000, 40),
    ("Vectors", die, vector, as_latex, 50_000, 300, 300),
    ("Log-likelihoods", coin_curve, curve, as_latex, 30_000, 200, 100),
]


def make_class(folder, exercise, answer, size, rng):
    """Writes the exercises and the table. Each row is (exercise, answer, whether it is right)."""
    (folder / "exercises").mkdir()
    data = []
    for index in range(EXERCISES):
        counts, text = exercise(rng)
        (folder / "exercises" / f"e{index}.yaml").write_text(text, encoding="utf-8")
        data.append(counts)
    rows = []
    for row in range(size):
        index, scale, right = row % EXERCISES, rng.randint(2, 20_000), rng.random() >= WRONG_SHARE
        slip = 0 if right else rng.choice((-1, 1)) * rng.randint(scale // 4 + 1, scale - 1)
        rows.append((index, answer(data[index], scale, slip), right))
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["student", "exercise", "answer"])
        for place, (index, text, _) in enumerate(rows):
            table.writerow([f"s{place // EXERCISES:06}", f"e{index}", text])
    return [answer(counts, 1, 0) for counts in data], rows


def time_ours(folder, rows):
    command = [sys.executable, "-m", "tui", "grade", "class.csv", "--exercises", "exercises"]
    with (folder / "marks.csv").open("wb") as output:
        start = time.perf_counter()
        subprocess.run(
            [*command, "--format", "csv"],
            cwd=folder,
            stdout=output,
            stderr=subprocess.PIPE,
            check=True,
        )
        seconds = time.perf_counter() - start
    with (folder / "marks.csv").open(newline="", encoding="utf-8") as file:
        marks = {(row["student"], row["exercise"]): row for row in csv.DictReader(file)}
    for place, (index, text, right) in enumerate(rows):
        mark = marks[f"s{place // EXERCISES:06}", f"e{index}"]
        assert mark["status"] in (("correct",) if right else ("wrong", "partial")), (text, mark)
    return seconds


def time_peer(keys, rows, spelling):
    from math_verify import parse, verify

    parsed = [parse(spelling(key)) for key in keys]
    typed = [(parsed[index], spelling(text)) for index, text, _ in rows]
    start = time.perf_counter()
    marks = [verify(key, parse(text)) for key, text in typed]
    seconds = time.perf_counter() - start
    assert marks == [right for _, _, right in rows]
    return seconds


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seed", type=int, default=1)
    options.add_argument("--rounds", type=int, default=3)
    arguments = options.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| Answers | Rows | Distinct | mlequiz | Math-Verify | Ratio | Target |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, exercise, answer, spelling, size, peer_size, target in KINDS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            rng = random.Random(f"{arguments.seed} {name}")
            keys, rows = make_class(folder, exercise, answer, size, rng)
            ours, peer = [], []
            for _ in range(arguments.rounds):
                ours.append(time_ours(folder, rows) / size)
                peer.append(time_peer(keys, rng.sample(rows, peer_size), spelling) / peer_size)
        print(
            f"| {name} | {size:,} | {len(set(rows)) / size:.0%} | {min(ours) * 1e6:.1f} µs a row "
            f"| {min(peer) * 1e6:,.0f} µs a row | {min(peer) / min(ours):.0f}x | {target}x |",
            flush=True,
        )


if __name__ == "__main__":
    main()
