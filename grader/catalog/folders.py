"""Finds a course's files and tells what each one is."""

import os
import re
from collections import deque
from enum import Enum, auto
from pathlib import Path, PureWindowsPath

from grader.catalog.names import NEARLY, fold, nearest
from grader.catalog.yamltext import Document
from grader.errors import Notice
from grader.files import cannot_read
from grader.text import Message

YAML_SUFFIXES = (".yaml", ".yml")
MAX_FOLDERS = 2000

_TOOL_FOLDERS = ("__pycache__", "__MACOSX", "node_modules", "site-packages")
_GENERATED = re.compile(r"format: \d+\s+(?:id: .*\s+)?student: ")
_DIGITS = re.compile(r"([0-9]+)")


class FileKind(Enum):
    EXERCISE = auto()
    CHAPTER = auto()
    QUIZ = auto()
    HANDOUT = auto()
    SUBMISSION = auto()


def kind_of(document: Document) -> FileKind:
    keys = set(map(fold, document.root.value)) if isinstance(document.root.value, dict) else set()
    is_quiz = "exercises" in keys or (
        keys.isdisjoint(("model", "parts", "answers")) and nearest("exercises", keys, NEARLY)
    )
    if is_quiz and not _is_chapter(document):
        return FileKind.HANDOUT if "student" in keys else FileKind.QUIZ
    if {"student", "answers"} <= keys:
        return FileKind.SUBMISSION
    return FileKind.CHAPTER if _is_chapter(document) else FileKind.EXERCISE


def _is_chapter(document: Document) -> bool:
    return Path(document.file).stem.lower() == "chapter"


def is_generated(text: str) -> bool:
    """Whether it starts like a handout or the app's submission. A class leaves hundreds."""
    return _GENERATED.match(text) is not None


def within(folder: Path, name: str) -> Path:
    """Where a `data_file` lies. Its folders may be parted by either kind of slash."""
    return folder.joinpath(*PureWindowsPath(name).parts)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES


def files_under(root: Path) -> tuple[list[Path], list[Notice]]:
    """Every file that is not hidden, folder by folder, with 9.2 before 9.10."""
    files: list[Path] = []
    notices: list[Notice] = []
    waiting = deque([root])
    visited: set[Path] = set()
    while waiting and len(visited) < MAX_FOLDERS:
        folder = waiting.popleft()
        try:
            if (real := folder.resolve()) in visited:
                continue
            visited.add(real)
            with os.scandir(folder) as listing:
                for item in listing:
                    if not item.name.startswith(".") and item.name not in _TOOL_FOLDERS:
                        (waiting if item.is_dir() else files).append(folder / item.name)
        except OSError as error:
            notices += cannot_read(error, str(folder)).notices
    if waiting:
        notices.append(Notice(Message("catalog.too-many-folders", limit=MAX_FOLDERS), str(root)))
    return sorted(files, key=reading_order), notices


def reading_order(path: Path) -> tuple[list[list[str | int]], list[str | int], str]:
    return [_natural(part) for part in path.parts[:-1]], _natural(path.stem), path.name


def _natural(name: str) -> list[str | int]:
    pieces = _DIGITS.split(name.casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
