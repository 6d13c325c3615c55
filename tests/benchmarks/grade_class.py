"""Times `mlequiz grade`, as a whole process, on seeded classes whose marks are known.

    python tests/benchmarks/grade_class.py [SCENARIO...] [--scale 0.1] [--keep FOLDER]

Times are CPU seconds. Needs a system with `os.wait4`: Linux or macOS.
"""

import argparse
import csv
import json
import random
import sys
import tempfile
import zipfile
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

from process import measure

from grader.catalog.course import open_course
from grader.questions.task import pose

HEADER = ("student", "exercise", "answer")
WRONG_SHARE = 0.4


class Scenario(NamedTuple):
    students: int
    exercises: int
    source: str = "long.csv"
    options: tuple[str, ...] = ("--format", "csv")
    personal: bool = False


SCENARIOS = {
    "class": Scenario(300, 20),
    "class-table": Scenario(300, 20, options=()),
    "class-zip": Scenario(300, 20, "class.zip"),
    "class-quiz": Scenario(300, 20, options=("--quiz", "course/quiz.yaml", "--format", "csv")),
    "class-personal": Scenario(300, 20, personal=True),
    "numbers": Scenario(4000, 50),
    "table": Scenario(4000, 50, options=()),
    "json-out": Scenario(4000, 50, options=("--format", "json", "--gradebook", "book.csv")),
    "wide": Scenario(4000, 50, "wide.csv"),
    "json-lines": Scenario(4000, 50, "long.jsonl"),
    "workbook": Scenario(4000, 50, "wide.xlsx"),
    "million": Scenario(20_000, 50),
}


def write_course(folder, scenario, rng):
    """The ones and the size of each exercise's sample."""
    (folder / "course").mkdir(parents=True)
    samples = {}
    for number in range(scenario.exercises):
        size = rng.randrange(21, 99, 2)
        ones = rng.randrange(1, size)
        data = (
            "draw: {n: 20..60}" if scenario.personal else f"counts: {{1: {ones}, 0: {size - ones}}}"
        )
        (folder / f"course/e{number}.yaml").write_text(f"model: bernoulli\n{data}\n")
        samples[f"e{number}"] = ones, size
    (folder / "course/quiz.yaml").write_text(f"exercises: [{', '.join(samples)}]\n")
    return samples


def answers(folder, scenario, students, rng):
    """Student, exercise, answer and whether it is right. Unreduced fractions keep them distinct."""
    samples = write_course(folder, scenario, rng)
    course = open_course(folder / "course")
    for student in map(str, range(20_260_000, 20_260_000 + students)):
        for exercise, (ones, size) in samples.items():
            if scenario.personal:
                values = pose(course.load(exercise), student).problem.sample.values
                ones, size = int(sum(values)), len(values)
            is_right, factor = rng.random() >= WRONG_SHARE, rng.randrange(2, 10**5)
            top = ones * factor + (0 if is_right else rng.randrange(1, factor))
            yield student, exercise, f"{top}/{size * factor}", is_right


def write_source(path, rows):
    by_student = {}
    for student, exercise, answer, _ in rows:
        by_student.setdefault(student, {})[exercise] = answer
    table = [HEADER, *(row[:3] for row in rows)]
    if path.stem == "wide":
        table = [["student", *by_student[rows[0][0]]]]
        table += [[student, *own.values()] for student, own in by_student.items()]
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(table)
    elif path.suffix == ".jsonl":
        records = (dict(zip(HEADER, row, strict=True)) for row in table[1:])
        path.write_text("\n".join(map(json.dumps, records)))
    elif path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
        book.save(path)
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for student, own in by_student.items():
                lines = "".join(f"  {exercise}: {answer}\n" for exercise, answer in own.items())
                archive.writestr(f"{student}.yaml", f"student: {student}\nanswers:\n{lines}")


def prepare(folder, scenario, scale):
    rows = list(answers(folder, scenario, round(scenario.students * scale), random.Random(1)))
    write_source(folder / scenario.source, rows)
    (folder / "truth").write_text("".join("01"[row[3]] for row in rows))


def found_right(folder, scenario):
    with (folder / "out").open(encoding="utf-8", newline="") as file:
        if "json" in scenario.options:
            statuses = (row["status"] for row in json.load(file)["results"])
        elif "csv" in scenario.options:
            statuses = (row["status"] for row in csv.DictReader(file))
        else:
            statuses = (line.split()[4] for line in file if " e" in line and line[0].isdigit())
        return "".join("01"[status == "correct"] for status in statuses)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of students")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the files")
    arguments = parser.parse_args()
    print(f"{'scenario':16}{'answers':>10}{'seconds':>9}{'µs each':>9}{'MB':>6}")
    # A child starts with its parent's memory on its account, so the parent must stay small.
    with tempfile.TemporaryDirectory() as scratch, Pool(1, maxtasksperchild=1) as pool:
        for name in arguments.scenarios or SCENARIOS:
            scenario, folder = SCENARIOS[name], (arguments.keep or Path(scratch)) / name
            pool.apply(prepare, (folder, scenario, arguments.scale))
            command = ["grade", scenario.source, "--exercises", "course", "--lang", "en"]
            with (folder / "out").open("wb") as out:
                _, seconds, megabytes = measure(*command, *scenario.options, cwd=folder, stdout=out)
            truth = (folder / "truth").read_text()
            if pool.apply(found_right, (folder, scenario)) != truth:
                sys.exit(f"{name}: the marks are not the known ones")
            each = seconds / len(truth) * 1e6
            print(f"{name:16}{len(truth):>10,}{seconds:>9.2f}{each:>9.1f}{megabytes:>6.0f}")


if __name__ == "__main__":
    main()
