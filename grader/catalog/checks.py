"""Finds every problem in every file of a course, so that an author mends them in one go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.catalog.course import BUILTIN_ROOT, Course, course_folder, no_such_exercise, open_course
from grader.catalog.fields import id_of, listed
from grader.catalog.folders import FileKind, kind_of
from grader.catalog.loading import draft_exercise
from grader.catalog.proofs import prove, prove_despite_data
from grader.catalog.quiz import SHORTEST_SEED, draft_quiz, load_quiz
from grader.catalog.shaping import Reading
from grader.catalog.specs import ChapterSpec
from grader.catalog.submission import read_submission
from grader.catalog.wording import check_wording
from grader.catalog.yamltext import Document
from grader.errors import InputError, Notice
from grader.formula.values import Q
from grader.questions.exercise import Exercise
from grader.questions.proof import Finding
from grader.questions.task import pose
from grader.text import Message, join


class Checker:
    def __init__(self, exercises: Path | None, variants: int) -> None:
        self.exercises = exercises
        self.variants = variants
        self.files = 0
        self._told: set[tuple[Path, Notice]] = set()
        self._proved: set[Path] = set()
        # Exercise files that were named one by one, by id.
        self._named: dict[str, Path] = {}

    def check(self, paths: Sequence[Path]) -> Iterator[Finding]:
        """File by file and line by line. With no paths, `exercises` or the built-in course."""
        for path in dict.fromkeys(paths or [self.exercises or BUILTIN_ROOT]):
            course = open_course(path)
            if not (course.documents or course.notices):
                raise InputError(Notice(Message("catalog.check.nothing"), str(course.path)))
            noticed: dict[str, list[Finding]] = {str(file): [] for file in course.documents}
            for notice in course.notices:
                noticed.setdefault(notice.file, []).append(Finding(notice))
            for file, findings in noticed.items():
                self.files += 1
                if document := course.documents.get(Path(file)):
                    findings += self._document(document, course)
                findings.sort(key=lambda found: (found.notice.file, found.notice.line or 0))
                yield from self._fresh(findings)

    def _fresh(self, findings: list[Finding]) -> Iterator[Finding]:
        """Each once, and with a line for an editor to jump to."""
        for finding in findings:
            notice = replace(finding.notice, line=finding.notice.line or 1)
            identity = Path(notice.file).absolute(), replace(notice, file="")
            if identity not in self._told:
                self._told.add(identity)
                if finding.warning:
                    labelled = join((Message("catalog.check.warning"), notice.message), ": ")
                    notice = replace(notice, message=labelled)
                yield Finding(notice, finding.warning)

    def _document(self, document: Document, course: Course) -> Iterator[Finding]:
        kind = kind_of(document)
        try:
            if kind is FileKind.SUBMISSION:
                notices = read_submission(document.text, document.file).notices
                yield from (Finding(notice, True) for notice in notices)
            elif kind is FileKind.HANDOUT:
                load_quiz(Path(document.file))
            else:
                yield from check_wording(document)
                checks = {FileKind.CHAPTER: self._chapter, FileKind.QUIZ: self._quiz}
                yield from checks.get(kind, self._exercise)(document, course)
        except InputError as error:
            yield from map(Finding, error.notices)

    def _exercise(self, document: Document, course: Course) -> Iterator[Finding]:
        path = Path(document.file)
        if path == course.path:
            name = id_of(document)
            if not self._named.setdefault(name, path).samefile(path):
                message = Message("catalog.repeated-id", id=name, file=str(self._named[name]))
                yield Finding(Notice(message, document.file, document.line_of(("id",))))
        draft = draft_exercise(document, course_folder(course.root, self.exercises))
        yield from map(Finding, draft.notices)
        yield from (Finding(notice, True) for notice in draft.warnings)
        if draft.exercise and draft.lacks_data:
            yield from prove_despite_data(draft.exercise)
        elif draft.exercise:
            yield from self._prove(draft.exercise)

    def _prove(self, exercise: Exercise) -> Iterator[Finding]:
        if (path := Path(exercise.file).absolute()) not in self._proved:
            self._proved.add(path)
            yield from prove(exercise, self.variants)

    def _chapter(self, document: Document, course: Course) -> Iterator[Finding]:
        reading = Reading(document)
        if document.root.value:
            reading.read(ChapterSpec, document.root, ())
        around = self._around(course)
        for place, name in enumerate(listed(document, "order")):
            if not around.holds(name):
                reading.note(no_such_exercise(name, around), ("order", place))
        yield from map(Finding, reading.notices)

    def _quiz(self, document: Document, course: Course) -> Iterator[Finding]:
        quiz, notices = draft_quiz(document, self._around(course))
        yield from map(Finding, notices)
        for exercise in quiz.exercises.values():
            # The author of a quiz cannot mend a built-in exercise.
            if quiz.course.holds(exercise.id):
                yield from self._prove(exercise)
        if 0 < len(quiz.seed) < SHORTEST_SEED:
            message = Message("catalog.check.short-seed", length=SHORTEST_SEED)
            yield Finding(Notice(message, document.file, document.line_of(("seed",))), True)
        for item in quiz.items:
            if item.points is None and len(set(map(_worth, item.pool))) > 1:
                yield Finding(Notice(Message("catalog.check.uneven"), quiz.file, item.line), True)

    def _around(self, course: Course) -> Course:
        """Where the ids that a file names are looked up."""
        wanted = self.exercises or course.root
        return course if wanted == course.path else open_course(wanted)


def _worth(exercise: Exercise) -> Q:
    return sum((part.points for part in pose(exercise).parts), Q(0))
