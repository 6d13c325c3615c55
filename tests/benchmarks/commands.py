"""Times the short commands as whole processes, each on an input and on one ten times its size."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from process import measure

from grader.models.registry import builtin, builtin_names

ROUNDS = 3


def seconds(*arguments):
    """The fastest of a few runs, by the clock."""
    return f"{min(measure(*arguments).wall for _ in range(ROUNDS)):.2f} s"


def write_course(folder, size):
    """Each model in turn, on a sample for each student."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    names = builtin_names()
    for number in range(size):
        write_exercise(folder / f"e{number}.yaml", names[number % len(names)], "{}")
    return folder


def write_exercise(path, model, draw):
    known = builtin(model).example.get("known", "{}")
    path.write_text(f"model: {model}\nknown: {known}\ndraw: {draw}\n", encoding="utf-8")
    return path


def main():
    print("--help", seconds("--help"))
    print("list, the built-in course", seconds("list"))
    print("check, the built-in course", seconds("check"))
    with TemporaryDirectory() as scratch:
        course, exercise = Path(scratch, "course"), Path(scratch, "one.yaml")
        for size in (100, 1000):
            print(
                f"list, {size} exercises",
                seconds("list", "--exercises", write_course(course, size)),
            )
        for size in (16, 160):
            print(f"check, {size} drawn exercises", seconds("check", write_course(course, size)))
        for model in builtin_names():
            draws = ["{}"] if model == "capture-recapture" else ["{n: 20}", "{n: 200}"]
            times = [seconds("solve", write_exercise(exercise, model, draw)) for draw in draws]
            print(f"solve {model}", *times, flush=True)


if __name__ == "__main__":
    main()
