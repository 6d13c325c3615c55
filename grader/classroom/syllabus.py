"""What each student was asked: the course, the quiz, and the data that they were given."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from grader.catalog.course import no_such_exercise, open_course
from grader.catalog.names import excerpt, fold
from grader.catalog.submission import ProblemRecord
from grader.catalog.yamltext import child
from grader.classroom.intake.batch import Batch, review
from grader.classroom.intake.columns import Target
from grader.classroom.intake.damage import id_readings
from grader.classroom.intake.headers import folded
from grader.classroom.sheet import Sheet, Slot, guarded
from grader.errors import InputError, Notice
from grader.formula.values import Q
from grader.questions.task import Task, pose
from grader.questions.verdict import NOTHING, Verdict
from grader.text import Message, Text

if TYPE_CHECKING:
    from grader.catalog.quiz import Question, Quiz

_Result = TypeVar("_Result")
# Looking for the nearest id is slow, and a table with its columns mixed up has thousands.
_SUGGESTIONS = 200
_NO_RECORD = ProblemRecord()
_CHANGED = review("changed-problem", Message("grading.held.changed"))
_UNSURE_OF_DATA = review("unknown-student", Message("grading.held.whose-data"))


class UnsetError(Exception):
    """There is nothing to mark an answer against. If `broken`, the fault is not the student's."""

    def __init__(self, message: Text, broken: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.broken = broken


class Syllabus:
    def __init__(self, exercises: Path | None, quiz: Path | None, notices: list[Notice]) -> None:
        self._notices = notices
        self.quiz = _load_quiz(quiz, exercises) if quiz else None
        self._is_given = quiz is not None
        self.course = self.quiz.course if self.quiz else open_course(exercises)
        self.ids = list(self.quiz.exercises) if self.quiz else []
        self.ids += [entry.id for entry in self.course.entries if entry.id not in self.ids]
        self._spellings = {folded(id): id for id in self.ids} | {id: id for id in self.ids}
        # `normal three points` is `normal-three-points`, but `9 2` is not `92`.
        self._worded: dict[str, str] = {}
        for id in self.ids:
            if id[:1].isalpha():
                self._worded[fold(id)] = "" if fold(id) in self._worded else id
        self._unknown = 0
        self._named: dict[str, Quiz | None] = {}
        self._papers: dict[tuple[int, str], Mapping[str, Question]] = {}
        self._tasks: dict[tuple[str, str, str], Task | UnsetError] = {}
        self._sheets: dict[object, Sheet] = {}
        self._reported: set[Notice] = set()

    def find(self, typed: str) -> Target | None:
        """The exercise, or `exercise:part`, that some text names."""
        mangled = id_readings(typed, self.ids)
        if len(mangled) > 1:
            return Target(" / ".join(mangled))
        if found := (mangled[0] if mangled else self._id(typed)):
            return Target(found)
        exercise, _, part = typed.replace("：", ":").rpartition(":")
        if (found := self._id(exercise)) and len(part.split()) == 1:
            return Target(found, part.strip())
        return None

    def _id(self, typed: str) -> str:
        name = typed.strip()
        if found := self._spellings.get(name) or self._spellings.get(folded(name)):
            return found
        if name and self.course.holds(name):
            return name
        return self._worded.get(fold(name), "")

    def files(self) -> list[Path]:
        """The course's own files. Its folder may well hold the submissions too."""
        return self.course.data_files() + [
            path
            for path, document in self.course.documents.items()
            if any(child(document.root, key) for key in ("model", "parts", "exercises", "lesson"))
        ]

    def has_part(self, target: Target) -> bool:
        try:
            return (
                self._course_sheet(target.exercise, "", _NO_RECORD, True).slot(target.part)
                is not None
            )
        except UnsetError:
            return False

    def adopt_quiz(self, batches: Iterable[Batch]) -> None:
        """Finds the quizzes that submissions name. If they agree, tables are graded by it too."""
        for batch in batches:
            name = batch.submission.quiz if batch.submission else ""
            if self.quiz and name not in ("", self.quiz.id):
                message = Message("grading.other-quiz", named=excerpt(name), quiz=self.quiz.id)
                self._notices.append(Notice(message, batch.file))
            elif name and not self.quiz and name not in self._named:
                self._named[name] = self._course_quiz(name, batch.file)
        if len(self._named) == 1:
            (self.quiz,) = self._named.values()

    def _course_quiz(self, name: str, file: str) -> "Quiz | None":
        for entry in self.course.quizzes:
            if entry.id == name:
                try:
                    return _load_quiz(entry.path, self.course.root)
                except InputError as error:
                    self._report(error)
        self._notices.append(Notice(Message("grading.unknown-quiz", quiz=excerpt(name)), file))
        return None

    def quiz_of(self, batch: Batch) -> "Quiz | None":
        submission = batch.submission
        if self._is_given or submission is None or not (submission.quiz or submission.problems):
            return self.quiz
        return self._named.get(submission.quiz)

    def paper(self, quiz: "Quiz", student: str) -> "Mapping[str, Question]":
        """By exercise id. Raises `UnsetError` if the quiz cannot be set."""
        key = (id(quiz), student)
        if key not in self._papers:
            questions = self._attempt("", quiz.paper, student)
            self._papers[key] = {question.task.exercise.id: question for question in questions}
        return self._papers[key]

    def is_common(self, batch: Batch, exercise: str) -> bool:
        """Whether one sheet serves everyone in the batch."""
        entry = self.course.entry(exercise)
        return entry is not None and not entry.personal and self.quiz_of(batch) is None

    def sheet(self, batch: Batch, student: str, exercise: str, is_sure: bool) -> Sheet:
        """`is_sure` says that the id is the one for which the student's own data were drawn."""
        problems = batch.submission.problems if batch.submission else {}
        record = problems.get(exercise, _NO_RECORD)
        if quiz := self.quiz_of(batch):
            if question := self.paper(quiz, student).get(exercise):
                task = question.task
                fingerprint = question.fingerprint if record.fingerprint else ""
                hold = _hold(task, fingerprint, record, is_sure)
                return self._sheet(task, question.points, quiz, record, hold)
            if exercise in quiz.exercises or (self._is_given and self._id(exercise)):
                message = Message("grading.off-paper", exercise=exercise, student=student)
                raise UnsetError(message)
        return self._course_sheet(exercise, student, record, is_sure)

    def _course_sheet(
        self, exercise: str, student: str, record: ProblemRecord, is_sure: bool
    ) -> Sheet:
        entry = self.course.entry(exercise)
        is_personal = entry is not None and entry.personal
        owner = "" if record.anonymous else student
        key = (exercise, owner, record.seed) if is_personal else (exercise, "", "")
        if key not in self._tasks:
            try:
                self._tasks[key] = self._pose(*key)
            except UnsetError as error:
                self._tasks[key] = error
        task = self._tasks[key]
        if isinstance(task, UnsetError):
            raise task.with_traceback(None)
        fingerprint = ""
        if record.fingerprint:
            # Even where all have the same data, a fingerprint is one student's.
            own = Task(task.exercise, owner, record.seed, task.problem)
            fingerprint = self._attempt(exercise, lambda: own.fingerprint)
        return self._sheet(task, None, None, record, _hold(task, fingerprint, record, is_sure))

    def _pose(self, exercise: str, student: str, seed: str) -> Task:
        if not exercise:
            raise UnsetError(Message("grading.no-exercise"))
        if " / " in exercise and all(map(self._id, exercise.split(" / "))):
            raise UnsetError(Message("grading.mangled-exercise", ids=exercise))
        if not self.course.holds(exercise):
            # It may be in a file that is too broken to give its id.
            self._report(InputError(self.course.notices))
            self._unknown += 1
            searched = [self.course] if self._unknown <= _SUGGESTIONS else []
            raise UnsetError(no_such_exercise(exercise, *searched))
        return self._attempt(exercise, lambda: pose(self.course.load(exercise), student, seed))

    def _sheet(
        self,
        task: Task,
        points: Mapping[str, Q] | None,
        quiz: "Quiz | None",
        record: ProblemRecord,
        hold: Verdict | None,
    ) -> Sheet:
        posed = task if task.exercise.draw else task.exercise
        key = (posed, id(quiz), id(hold), *record.hints.items(), *record.revealed)
        if key not in self._sheets:
            self._attempt(task.exercise.id, task.prepare)
            ids = [part.id for part in task.parts]
            slots = []
            for place, part in enumerate(task.parts):
                worth = points[part.id] if points else part.points
                slot = Slot(task, part.id, worth, tuple(ids[:place]), hold=hold)
                _charge_for_help(slot, quiz, record)
                slots.append(slot)
            self._sheets[key] = Sheet(task, slots)
        return self._sheets[key]

    def _attempt(self, exercise: str, work: Callable[..., _Result], *arguments: str) -> _Result:
        """Reports an author's error once, where it is, and raises `UnsetError` in its place."""

        def outcome() -> _Result | InputError:
            try:
                return work(*arguments)
            except InputError as error:
                return error

        result = guarded(outcome)
        if isinstance(result, Verdict):
            result = InputError(Notice(result.feedback, exercise))
        if isinstance(result, InputError):
            self._report(result)
            raise UnsetError(Message("grading.cannot-set"), broken=True)
        return result

    def _report(self, error: InputError) -> None:
        self._notices += [notice for notice in error.notices if notice not in self._reported]
        self._reported.update(error.notices)


def _load_quiz(path: Path, exercises: Path | None) -> "Quiz":
    from grader.catalog.quiz import load_quiz

    quiz = load_quiz(path, exercises)
    if quiz.student:
        raise InputError(Notice(Message("grading.handout-as-quiz"), str(path)))
    return quiz


def _hold(task: Task, fingerprint: str, record: ProblemRecord, is_sure: bool) -> Verdict | None:
    if record.fingerprint:
        return None if record.fingerprint == fingerprint else _CHANGED
    return None if is_sure or task.exercise.draw is None else _UNSURE_OF_DATA


def _charge_for_help(slot: Slot, quiz: "Quiz | None", record: ProblemRecord) -> None:
    hints = record.hints.get(slot.part, 0)
    if slot.part in record.revealed:
        slot.after_help = lambda credit: NOTHING
        slot.note = Message("grading.revealed")
    elif hints and quiz and quiz.hint_cost:
        slot.after_help = lambda credit: quiz.credit_after_hints(credit, hints)
        slot.note = Message("grading.hints", count=hints)
