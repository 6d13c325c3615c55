"""Hands a quiz out: each student's page and quiz file and, apart from them, the key."""

import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from grader.catalog.handout import handout_text
from grader.catalog.quiz import SHORTEST_SEED, Quiz, load_quiz
from grader.classroom.pages.folder import INDEX, file_stems, is_foreign, write_all
from grader.classroom.pages.render import render
from grader.classroom.student import Student
from grader.errors import InputError, Notice
from grader.questions.verdict import NOTHING
from grader.text import Message

STUDENTS_FOLDER = "students"
KEY_FOLDER = "key"
KEY_INDEX = Path(KEY_FOLDER, f"{INDEX}.html")
ALL_PAPERS = "print-all.html"
DERIVATIONS_WORTH_A_PROCESS = 300
_MOST_WORKERS = 4
_NAMED_FILES = 3


class _Order(NamedTuple):
    student: Student
    stem: str
    folder: Path
    language: str


class _Page(NamedTuple):
    path: Path
    data: bytes
    # The kind of page that may be there already and is simply brought up to date.
    renews: str = ""
    # A key may be another paper's, unless the quiz file that it belongs to is there to compare.
    belongs_to: Path | None = None


class _Entry(NamedTuple):
    student: Student
    stem: str
    questions: Markup
    # For each exercise: its id, and each part's id with its answer.
    answers: list[tuple[str, list[tuple[str, str]]]]


def is_personal(quiz: Quiz) -> bool:
    """Whether two students may get different papers."""
    pooled = any(item.pick < len(item.pool) for item in quiz.items)
    return pooled or any(exercise.draw for exercise in quiz.exercises.values())


def require_private_original(quiz: Quiz) -> None:
    """Refuses a handout, and a quiz whose variants anyone could work out from a student's id."""
    if quiz.student:
        raise InputError(Notice(Message("assign.is-handout"), quiz.file))
    if is_personal(quiz) and not quiz.seed:
        raise InputError(Notice(Message("assign.needs-seed", line=_seed_line()), quiz.file))


def _seed_line() -> str:
    return f"seed: s{secrets.token_hex(12)}"


def assign(
    quiz: Quiz,
    students: Sequence[Student],
    folder: Path,
    language: str,
    *,
    inputs: Sequence[Path] = (),
    replace: bool = False,
    advance: Callable[[], object] = lambda: None,
) -> list[Notice]:
    """Writes nothing unless all of it can be written. Returns what is worth a warning."""
    require_private_original(quiz)
    stems = file_stems(student.id for student in students)
    pages: list[_Page] = []
    entries: list[_Entry] = []
    orders = [_Order(student, stems[student.id], folder, language) for student in students]
    for entry, own in _made(quiz, orders):
        entries.append(entry)
        pages += own
        advance()
    for kind, name in (("key-index", KEY_INDEX), ("all-papers", ALL_PAPERS)):
        overview = render(kind, language, quiz=quiz, entries=entries)
        pages.append(_Page(folder / name, overview.encode(), kind))

    changed = [page for page in pages if not _is_there(page)]
    sources = [*inputs, Path(quiz.file), *(Path(each.file) for each in quiz.exercises.values())]
    if refusals := list(_refusals(changed, sources, replace)):
        raise InputError(refusals)
    write_all((page.path, page.data) for page in changed)
    warnings = list(_leftovers(folder / STUDENTS_FOLDER, pages))
    if is_personal(quiz) and len(quiz.seed) < SHORTEST_SEED:
        warnings.append(Notice(Message("assign.short-seed", line=_seed_line()), quiz.file))
    return warnings


def _made(quiz: Quiz, orders: Sequence[_Order]) -> Iterator[tuple[_Entry, list[_Page]]]:
    """Each drawn exercise needs its own derivation, so a large class is shared among the cores."""
    derivations = len(orders) * sum(bool(each.draw) for each in quiz.exercises.values())
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, derivations // DERIVATIONS_WORTH_A_PROCESS)
    if workers < 2:
        yield from map(partial(_pages, quiz), orders)
        return
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        work = partial(_pages_in_worker, Path(quiz.file), quiz.course.path)
        yield from pool.map(work, orders, chunksize=4)


_quiz_in_worker = cache(load_quiz)


def _pages_in_worker(file: Path, course: Path, order: _Order) -> tuple[_Entry, list[_Page]]:
    return _pages(_quiz_in_worker(file, course), order)


def _pages(quiz: Quiz, order: _Order) -> tuple[_Entry, list[_Page]]:
    student, stem, folder, language = order
    paper = quiz.paper(student.id)
    answers = []
    for question in paper:
        task = question.task
        task.prepare()
        answers.append((task.exercise.id, [(part.id, part.key_text) for part in task.parts]))
    handed, kept = folder / STUDENTS_FOLDER, folder / KEY_FOLDER
    quiz_file = handed / f"{stem}.yaml"
    shown = {
        "quiz": quiz,
        "student": student,
        "paper": paper,
        "points": sum((each for question in paper for each in question.points.values()), NOTHING),
        "quiz_file": quiz_file.name,
    }
    questions = Markup(render("paper", language, **shown))
    handout = render("handout", language, **shown, questions=questions)
    return _Entry(student, stem, questions, answers), [
        _Page(handed / f"{stem}.html", handout.encode()),
        _Page(quiz_file, handout_text(quiz, student.id, paper).encode()),
        _Page(kept / f"{stem}.html", render("key", language, **shown).encode(), "key", quiz_file),
    ]


def _is_there(page: _Page) -> bool:
    return page.path.is_file() and page.path.read_bytes() == page.data


def _refusals(pages: Sequence[_Page], sources: Sequence[Path], replace: bool) -> Iterator[Notice]:
    earlier = []
    for page in filter(lambda page: page.path.exists(), pages):
        if any(source.exists() and page.path.samefile(source) for source in sources):
            yield Notice(Message("assign.is-input"), str(page.path))
        elif page.path.is_dir() or (page.renews and is_foreign(page.path, page.renews)):
            yield Notice(Message("pages.not-ours"), str(page.path))
        elif not replace and (
            not page.renews or (page.belongs_to and not page.belongs_to.exists())
        ):
            earlier.append(page.path)
    if earlier:
        message = Message("assign.differs", count=len(earlier), names=_some(earlier))
        yield Notice(message, str(earlier[0].parent))


def _leftovers(folder: Path, pages: Sequence[_Page]) -> Iterator[Notice]:
    written = {page.path for page in pages}
    others = sorted(p for p in folder.iterdir() if p not in written and not p.name.startswith("."))
    if others:
        message = Message("assign.leftovers", count=len(others), names=_some(others))
        yield Notice(message, str(folder))


def _some(paths: Sequence[Path]) -> str:
    names = [path.name for path in paths[:_NAMED_FILES]]
    return ", ".join(names + ["…"] * (len(paths) > _NAMED_FILES))
