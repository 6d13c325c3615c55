"""The index of a course. It reads only what a listing shows, and loads an exercise on demand."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import exercises as builtin_course
from grader.catalog.fields import composed, id_of, listed, model_of, text_under
from grader.catalog.folders import FileKind, files_under, is_generated, is_yaml, kind_of, within
from grader.catalog.names import excerpt, suggestion
from grader.catalog.yamltext import MAX_BYTES, Document, child, scan_file, scan_yaml
from grader.errors import InputError, Notice
from grader.files import read_text
from grader.text import Message, Text, join

if TYPE_CHECKING:
    from grader.questions.exercise import Exercise

BUILTIN_ROOT = Path(builtin_course.__file__).parent
BUILTIN_KEY = "builtin"

_ORDERING_PREFIX = re.compile(r"^[0-9]+[-_. ]+")


@dataclass(frozen=True)
class Entry:
    id: str
    title: Text
    # A built-in model's name, "custom" for the author's own, or None.
    model: str | None
    topics: tuple[str, ...]
    path: Path
    # The id of its chapter.
    chapter: str
    # Each learner draws data of their own.
    personal: bool


@dataclass(frozen=True)
class QuizEntry:
    id: str
    title: Text
    path: Path
    chapter: str


@dataclass(frozen=True)
class Chapter:
    # The folder's path from the root of the course: "." for the root itself.
    id: str
    title: Text
    lesson: Text
    entries: tuple[Entry, ...]
    quizzes: tuple[QuizEntry, ...]


class Course:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.root = path if path.is_dir() else path.parent
        real = self.root.resolve()
        self.key = BUILTIN_KEY if real == BUILTIN_ROOT.resolve() else str(real)
        # Every file that could be read as YAML.
        self.documents: dict[Path, Document] = {}
        self._entries: dict[str, Entry] = {}
        self._quizzes: dict[str, QuizEntry] = {}
        self._headings: dict[Path, Document] = {}
        # By exercise id, why it cannot be loaded.
        self._broken: dict[str, list[Notice]] = {}
        self._loaded: dict[str, Exercise] = {}

        files, self._notices = self._files()
        for file in files:
            if is_yaml(file) or file == path:
                self._index(file)
        self.notices = tuple(self._notices)
        self.chapters = self._chapters()
        self.entries = tuple(entry for chapter in self.chapters for entry in chapter.entries)
        self.quizzes = tuple(quiz for chapter in self.chapters for quiz in chapter.quizzes)
        named = Message("catalog.builtin-title") if self.key == BUILTIN_KEY else real.name
        self.title: Text = self._heading(self.root, "title") or named

    def entry(self, exercise_id: str) -> Entry | None:
        return self._entries.get(self._spelled(exercise_id))

    def holds(self, exercise_id: str) -> bool:
        """Whether a file stands for this id, even a broken one."""
        spelled = self._spelled(exercise_id)
        return spelled in self._entries or spelled in self._broken

    def load(self, exercise_id: str) -> "Exercise":
        from grader.catalog.loading import load_exercise

        spelled = self._spelled(exercise_id)
        if spelled in self._broken:
            raise InputError(self._broken[spelled])
        if spelled not in self._entries:
            raise InputError(Notice(no_such_exercise(exercise_id, self)))
        if spelled not in self._loaded:
            try:
                document = self.documents[self._entries[spelled].path]
                self._loaded[spelled] = load_exercise(document, self.root)
            except InputError as error:
                self._broken[spelled] = list(error.notices)
                raise
        return self._loaded[spelled]

    def stamp(self) -> int:
        """Changes when a file of the course is saved, added or removed, and for no other file."""
        files = [file for file in self._files()[0] if is_yaml(file) or file == self.path]
        states = []
        for file in files + self.data_files():
            # An editor may be replacing the file at this moment.
            with suppress(OSError, ValueError):
                status = file.stat()
                states.append((file, status.st_mtime_ns, status.st_size))
        return hash(tuple(states))

    def data_files(self) -> list[Path]:
        return [
            within(file.parent, document.raw(node).strip().replace("\0", ""))
            for file, document in self.documents.items()
            if (node := child(document.root, "data_file"))
        ]

    def _files(self) -> tuple[list[Path], list[Notice]]:
        return files_under(self.root) if self.path == self.root else ([self.path], [])

    def _spelled(self, typed: str) -> str:
        """The id as its file spells it. `Coin` finds `coin`, but `9.1` never finds `9.10`."""
        if typed in self._entries:
            return typed
        wanted = composed(typed.strip()).casefold()
        alike = {name for name in (*self._entries, *self._broken) if name.casefold() == wanted}
        return alike.pop() if len(alike) == 1 else typed

    def _index(self, file: Path) -> None:
        try:
            text = read_text(file, MAX_BYTES)
            if file != self.path and is_generated(text):
                return
            document = scan_yaml(text, str(file))
        except InputError as error:
            self._unreadable(file, list(error.notices))
            return
        self.documents[file] = document
        kind = kind_of(document)
        if kind in (FileKind.HANDOUT, FileKind.SUBMISSION):
            return
        self._notices += document.faults
        if kind is FileKind.CHAPTER:
            self._headings[file.parent] = document
        elif not isinstance(document.root.value, dict):
            self._unreadable(file, [not_an_exercise(document)])
        else:
            self._enter(file, document, kind)

    def _unreadable(self, file: Path, notices: list[Notice]) -> None:
        """Its name stands in for the id that could not be read."""
        self._notices += notices
        if composed(file.stem) not in self._entries:
            self._broken[composed(file.stem)] = notices

    def _enter(self, file: Path, document: Document, kind: FileKind) -> None:
        name = id_of(document)
        title = text_under(document, "title") or name
        chapter = file.parent.relative_to(self.root).as_posix()
        twin = (self._quizzes if kind is FileKind.QUIZ else self._entries).get(name)
        if twin:
            message = Message("catalog.repeated-id", id=name, file=str(twin.path))
            self._notices.append(Notice(message, document.file, document.line_of(("id",))))
            if kind is FileKind.EXERCISE:
                # Marking against either one could be marking against the wrong one.
                self._broken[name] = self._notices[-1:]
        elif kind is FileKind.QUIZ:
            self._quizzes[name] = QuizEntry(name, title, file, chapter)
        else:
            personal = child(document.root, "draw") is not None
            topics = listed(document, "topics")
            self._entries[name] = Entry(
                name, title, model_of(document), topics, file, chapter, personal
            )
            self._broken.pop(name, None)

    def _heading(self, folder: Path, key: str) -> Text:
        return text_under(self._headings[folder], key) if folder in self._headings else ""

    def _chapters(self) -> tuple[Chapter, ...]:
        entries: dict[Path, list[Entry]] = {file.parent: [] for file in self.documents}
        for entry in self._entries.values():
            entries[entry.path.parent].append(entry)
        chapters = []
        for folder, found in entries.items():
            order = listed(self._headings[folder], "order") if folder in self._headings else ()
            rank = {name: place for place, name in enumerate(order)}
            found.sort(key=lambda entry: rank.get(entry.id, len(rank)))
            name = folder.relative_to(self.root).as_posix()
            quizzes = tuple(quiz for quiz in self._quizzes.values() if quiz.chapter == name)
            title = self._heading(folder, "title") or _folder_title(folder)
            lesson = self._heading(folder, "lesson")
            if found or quizzes or lesson:
                chapters.append(Chapter(name, title, lesson, tuple(found), quizzes))
        return tuple(chapters)


def open_course(path: Path | None) -> Course:
    """A folder, a single file, or with None the built-in course."""
    if path is not None and not path.exists():
        raise InputError(Notice(Message("catalog.no-such-file"), str(path)))
    return Course(path or BUILTIN_ROOT)


def find_exercise(id_or_path: str | Path, exercises: Path | None = None) -> "Exercise":
    path = Path(id_or_path)
    if not is_yaml(path):
        course = open_course(exercises)
        if course.holds(str(id_or_path)) or not _is_file(path):
            return course.load(str(id_or_path))
    from grader.catalog.loading import load_exercise

    document = scan_file(path)
    if kind_of(document) is not FileKind.EXERCISE:
        raise InputError(Notice(Message("catalog.other-kind"), str(path)))
    return load_exercise(document, course_folder(path.parent, exercises))


def course_folder(folder: Path, exercises: Path | None) -> Path:
    """Where data files may lie: in `--exercises` if the folder is inside it, else in the folder."""
    return (
        exercises if exercises and folder.resolve().is_relative_to(exercises.resolve()) else folder
    )


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def no_such_exercise(exercise_id: str, *courses: Course) -> Text:
    ids = [entry.id for course in courses for entry in course.entries]
    advice = suggestion(exercise_id, ids) or Message("catalog.see-list")
    return join((Message("catalog.no-such-exercise", id=excerpt(exercise_id)), advice), "; ")


def not_an_exercise(document: Document) -> Notice:
    return Notice(Message("catalog.not-an-exercise"), document.file, document.line_of(()))


def _folder_title(folder: Path) -> str:
    words = re.sub("[-_]", " ", _ORDERING_PREFIX.sub("", folder.resolve().name))
    return composed(words[:1].upper() + words[1:])
