"""The autograder's zip. It carries this very package, the quiz and the exercises that it sets."""

import io
import json
import os
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

import grader
from grader.catalog.course import BUILTIN_ROOT
from grader.catalog.folders import within
from grader.catalog.quiz import Quiz
from grader.classroom.autograder.run import COURSE_FOLDER, SETTINGS_FILE, Settings
from grader.classroom.pages.handouts import is_personal, require_private_original
from grader.classroom.roster import Roster
from grader.errors import InputError, Notice
from grader.files import write_atomically
from grader.questions.exercise import Exercise
from grader.questions.task import pose
from grader.text import Message

_SCRIPTS = ("setup.sh", "run_autograder")
_UNIX = 3
_COMMENT = b"mlequiz autograder"


def write_autograder(
    quiz: Quiz, roster: Roster | None, path: Path, language: str, visibility: str
) -> None:
    require_private_original(quiz)
    if path.exists() and not _is_autograder(path):
        raise InputError(Notice(Message("pages.not-ours"), str(path)))
    students = _students_by_email(quiz, roster) if is_personal(quiz) else None
    # An exercise that cannot be marked should fail here, not on a student's upload.
    for exercise in quiz.exercises.values():
        pose(exercise, "", quiz.personal_seed("")).prepare()
    settings = Settings(f"quiz/{Path(quiz.file).name}", language, visibility, students)
    members = {
        **{name: _script(name) for name in _SCRIPTS},
        "python-version": "{}.{}\n".format(*sys.version_info).encode(),
        "requirements.txt": "".join(_requirements()).encode(),
        SETTINGS_FILE: json.dumps(settings._asdict(), indent=1).encode(),
        settings.quiz: Path(quiz.file).read_bytes(),
        **{name: file.read_bytes() for name, file in _course(list(quiz.exercises.values()))},
        **{name: file.read_bytes() for name, file in _library()},
    }
    write_atomically(path, _zipped(members))


def _is_autograder(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == _COMMENT


def _students_by_email(quiz: Quiz, roster: Roster | None) -> dict[str, str]:
    """Gradescope vouches for an uploader's email. A student can type any id."""
    if roster is None:
        raise InputError(Notice(Message("gradescope.needs-roster"), quiz.file))
    found: dict[str, str] = {}
    faults = []
    for student in roster.students:
        email = student.email.casefold()
        if not email:
            faults.append(Message("gradescope.no-email", id=student.id))
        elif found.setdefault(email, student.id) != student.id:
            faults.append(Message("gradescope.shared-email", email=student.email))
    if len(faults) == len(roster.students):
        faults = [Message("gradescope.needs-roster")]
    if faults:
        raise InputError(Notice(fault, roster.file) for fault in faults)
    return found


def _script(name: str) -> bytes:
    # A Windows checkout may have given it line ends that bash refuses.
    return Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n")


def _requirements() -> Iterator[str]:
    """The versions in use here, so that Gradescope's marks are the ones that were tried."""
    for requirement in metadata.requires("mlequiz") or ():
        if ";" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            yield f"{name}=={metadata.version(name)}\n"


def _course(exercises: Sequence[Exercise]) -> Iterator[tuple[str, Path]]:
    """A folder for each exercise, in which its data file lies where the exercise expects it."""
    for number, exercise in enumerate(exercises, 1):
        files = [Path(exercise.file).absolute()]
        if data_file := exercise.document.get("data_file"):
            files.append(within(files[0].parent, data_file))
        names = [Path(os.path.normpath(file)) for file in files]
        base = os.path.commonpath([name.parent for name in names])
        for name, file in zip(names, files, strict=True):
            yield f"{COURSE_FOLDER}/{number}/{name.relative_to(base).as_posix()}", file


def _library() -> Iterator[tuple[str, Path]]:
    package = Path(grader.__file__).parent
    for file in sorted(package.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            yield f"library/grader/{file.relative_to(package).as_posix()}", file
    # The catalogue imports the built-in course's package, but needs none of its exercises.
    yield "library/exercises/__init__.py", BUILTIN_ROOT / "__init__.py"


def _zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = _COMMENT
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = _UNIX
            member.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
