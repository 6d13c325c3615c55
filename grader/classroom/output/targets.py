"""Refuses, before anything is written, an output path that would destroy something."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from grader.classroom.intake.formats import WORKBOOK
from grader.errors import InputError, Notice
from grader.text import Message


def check_targets(targets: Sequence[Path], inputs: Iterable[Path | int]) -> None:
    """An input is a path or an open descriptor. A link to a file is that file."""
    taken = {identity for source in inputs if (identity := _identity(source))} if targets else set()
    written: set[str] = set()
    faults = []
    for target in targets:
        # Windows and macOS do not tell names apart by their case.
        name = os.path.realpath(target).casefold()
        if _identity(target) in taken:
            faults.append(Notice(Message("grading.target.is-input"), str(target)))
        elif name in written:
            faults.append(Notice(Message("grading.target.twice"), str(target)))
        elif target.suffix.lower() in WORKBOOK:
            faults.append(Notice(Message("grading.target.workbook"), str(target)))
        elif target.exists() and not target.is_file():
            faults.append(Notice(Message("grading.target.not-a-file"), str(target)))
        written.add(name)
    if faults:
        raise InputError(faults)


def _identity(file: Path | int) -> tuple[int, int] | str | None:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        if status.st_ino:
            return status.st_dev, status.st_ino
        # Some of Windows's drives number no file, and all would then be one and the same.
        return None if isinstance(file, int) else os.path.realpath(file).casefold()
    return None
