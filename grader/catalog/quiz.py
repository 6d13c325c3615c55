"""A quiz: its rules, and the paper that each student gets."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.catalog.course import Course, no_such_exercise, open_course
from grader.catalog.fields import id_of
from grader.catalog.folders import FileKind, kind_of
from grader.catalog.names import excerpt
from grader.catalog.shaping import Reading
from grader.catalog.snapshot import thaw
from grader.catalog.specs import ItemSpec, QuizSpec
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child, scan_file
from grader.derive.stream import Stream
from grader.errors import InputError, KeyPath, Notice, ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.questions.exercise import Exercise
from grader.questions.spec import text_of
from grader.questions.task import Task, pose
from grader.text import Message, Text

HANDOUT_FORMAT = "1"
# A student holds a hash of the seed, and could try every shorter one.
SHORTEST_SEED = 12


@dataclass(frozen=True)
class Question:
    task: Task
    points: Mapping[str, Q]
    # A handout's task has lost its keys, so the handout says what the fingerprint was.
    stated_fingerprint: str = ""

    @property
    def fingerprint(self) -> str:
        """As the instructor's copy gives it."""
        return self.stated_fingerprint or self.task.fingerprint

    @property
    def seed(self) -> str:
        return self.task.seed


@dataclass(frozen=True)
class Item:
    """A pool, of which each student gets `pick` exercises. A fixed exercise is a pool of one."""

    pool: tuple[Exercise, ...]
    pick: int = 1
    points: Q | None = None
    line: int | None = None
    _common: dict[str, Question] = field(default_factory=dict, compare=False)

    def question(self, exercise: Exercise, student: str, seed: str) -> Question:
        if exercise.draw:
            return _question(pose(exercise, student, seed), self.points)
        # A class that has the same data shares the parts, whose keys are then worked out once.
        if exercise.id not in self._common:
            self._common[exercise.id] = _question(pose(exercise), self.points)
        common = self._common[exercise.id]
        task = Task(exercise, student, seed, common.task.problem)
        task.parts = common.task.parts
        return Question(task, common.points)


@dataclass(frozen=True)
class Quiz:
    id: str
    title: Text
    course: Course
    instructions: Text = ""
    seed: str = ""
    # In seconds.
    time_limit: int | None = None
    attempts: int | None = None
    hints: bool = False
    # The share of a part's points that each hint costs.
    hint_cost: Q = field(default_factory=Q)
    feedback: str = "end"
    items: tuple[Item, ...] = ()
    file: str = ""
    # The keys of the rules, as typed.
    rules: Mapping[str, Any] = field(default_factory=dict)
    # A handout is for one student, and holds their questions in place of the items.
    student: str = ""
    handed_out: tuple[Question, ...] = ()

    @property
    def exercises(self) -> dict[str, Exercise]:
        """Every exercise that some student may get, by id."""
        pooled = [exercise for item in self.items for exercise in item.pool]
        handed_out = [question.task.exercise for question in self.handed_out]
        return {exercise.id: exercise for exercise in pooled + handed_out}

    def personal_seed(self, student: str) -> str:
        """A student may see this: it tells nothing of the quiz's seed, or of a classmate's."""
        if self.handed_out:
            return self.handed_out[0].seed
        if not self.seed:
            return ""
        key, text = (words.encode("utf-8", "replace") for words in (self.seed, student))
        return hmac.new(key, text, "sha256").hexdigest()[:20]

    def paper(self, student: str) -> tuple[Question, ...]:
        if self.student:
            if student.strip() not in ("", self.student):
                message = Message("catalog.quiz.other-student", owner=self.student, student=student)
                raise InputError(Notice(message, self.file))
            return self.handed_out
        seed = self.personal_seed(student)
        return tuple(
            item.question(exercise, student, seed)
            for item in self.items
            for exercise in self._picked(item, student, seed)
        )

    def credit_after_hints(self, credit: Q, hints_used: int) -> Q:
        """Each hint takes its cost off the part's credit, down to nothing."""
        return max(credit - self.hint_cost * max(hints_used, 0), Q(0))

    def _picked(self, item: Item, student: str, seed: str) -> list[Exercise]:
        """Papers that were handed out depend on every detail of this.

        Each exercise has a lot of its own, so reordering the quiz changes nobody's pick.
        """
        if item.pick == len(item.pool):
            return list(item.pool)
        lots = sorted(item.pool, key=lambda each: Stream("pool", each.id, student, seed).uniform())
        return [exercise for exercise in item.pool if exercise in lots[: item.pick]]


def _question(task: Task, points: Q | None) -> Question:
    """The points that a quiz gives to an exercise are shared in proportion to its parts' own."""
    shares = {part.id: part.points for part in task.parts}
    if points is not None:
        total = sum(shares.values(), Q(0))
        shares = {
            part: points * share / total if total else points / len(shares)
            for part, share in shares.items()
        }
    return Question(task, shares)


def load_quiz(path: Path, exercises: Path | None = None) -> Quiz:
    """An instructor's quiz, or a student's handout."""
    document = scan_file(path)
    kind = kind_of(document)
    if kind is FileKind.HANDOUT:
        return _read_handout(document)
    if kind is not FileKind.QUIZ:
        raise InputError(Notice(Message("catalog.quiz.not-a-quiz"), document.file, 1))
    quiz, notices = draft_quiz(document, open_course(exercises or path.parent))
    if notices:
        raise InputError(notices)
    return quiz


def draft_quiz(document: Document, course: Course) -> tuple[Quiz, list[Notice]]:
    """As much of a quiz as is sound, and every problem in it and in its exercises."""
    reading = Reading(document)
    quiz = _rules(reading, document.root, course)
    node = child(document.root, "exercises")
    if node is None:
        # The key is mistyped, which has been noted.
        return quiz, reading.notices
    if isinstance(node.value, str):
        nodes = [
            replace(node, value=name.strip()) for name in node.value.split(",") if name.strip()
        ]
    else:
        nodes = node.value if isinstance(node.value, list) else [node]
    if not nodes and ("exercises",) not in reading.excused:
        reading.note(Message("catalog.too-few", key="exercises", limit=1), ("exercises",))
    finder = _Finder(reading, [course])
    items = [finder.item(item, ("exercises", place)) for place, item in enumerate(nodes)]
    return replace(quiz, items=tuple(filter(None, items))), reading.notices


def _rules(reading: Reading, root: Node, course: Course) -> Quiz:
    keys = reading.keys(QuizSpec, root, ())
    spec = reading.validate(QuizSpec, keys, ()) or QuizSpec.model_construct(exercises=None)
    name = id_of(reading.document)
    return Quiz(
        id=name,
        title=text_of(spec.title) or name,
        course=course,
        instructions=text_of(spec.instructions),
        seed=spec.seed,
        time_limit=spec.time_limit,
        attempts=spec.attempts,
        hints=spec.hint_cost is not None if spec.hints is None else spec.hints,
        hint_cost=spec.hint_cost if isinstance(spec.hint_cost, Q) else Q(0),
        feedback=spec.feedback,
        file=reading.document.file,
        rules={key: keys[key] for key in keys if key not in ("id", "seed", "exercises")},
    )


@dataclass
class _Finder:
    reading: Reading
    courses: list[Course]
    seen: set[str] = field(default_factory=set)

    def item(self, node: Node, path: KeyPath) -> Item | None:
        line = self.reading.document.line_of(path)
        if isinstance(node.value, str):
            exercise = self._exercise(node.value, path)
            return Item((exercise,), line=line) if exercise else None
        before = len(self.reading.notices)
        spec = self.reading.read(ItemSpec, node, path)
        if spec is None:
            return None
        names = [name.strip() for typed in spec.pool for name in typed.split(",")]
        places = {name: (*path, "from", place) for place, name in enumerate(names)}
        if bool(spec.exercise) == bool(names):
            if len(self.reading.notices) == before:
                self.reading.note(Message("catalog.quiz.item"), path)
            return None
        if spec.exercise:
            names, places = [spec.exercise], {spec.exercise: (*path, "exercise")}
        if spec.pick > len(names):
            message = Message("catalog.quiz.pick", pick=spec.pick, size=len(names))
            self.reading.note(message, (*path, "pick"))
        pool = tuple(filter(None, [self._exercise(name, places[name]) for name in names]))
        points = None if spec.points is None else read_number(spec.points)
        return Item(pool, min(spec.pick, len(pool)), points, line)

    def _exercise(self, name: str, path: KeyPath) -> Exercise | None:
        if len(self.courses) == 1 and not self.courses[0].holds(name):
            self.courses.append(open_course(None))
        course = next((course for course in self.courses if course.holds(name)), None)
        if course is None:
            self.reading.note(no_such_exercise(name, *self.courses), path)
            return None
        try:
            exercise = course.load(name)
        except InputError as error:
            self.reading.notices += error.notices
            return None
        if exercise.id in self.seen:
            self.reading.note(Message("catalog.quiz.repeated", id=exercise.id), path)
        self.seen.add(exercise.id)
        return exercise


def _read_handout(document: Document) -> Quiz:
    keys = document.data
    if keys.get("format", HANDOUT_FORMAT) != HANDOUT_FORMAT:
        message = Message("catalog.newer-format", format=excerpt(str(keys["format"])))
        raise InputError(Notice(message, document.file, document.line_of(("format",))))
    assert isinstance(document.root.value, dict)
    rules = {k: node for k, node in document.root.value.items() if k not in ("format", "student")}
    reading = Reading(document)
    quiz = _rules(reading, replace(document.root, value=rules), Course(Path(document.file)))
    if reading.notices:
        raise InputError(reading.notices)
    damaged = InputError(Notice(Message("catalog.quiz.damaged"), document.file))
    try:
        student = keys["student"].strip()
        questions = tuple(_handed_out(item, student, document.file) for item in keys["exercises"])
        complete = keys["format"] and student and str(len(questions)) == keys["exercises"][-1]["of"]
    except (AttributeError, IndexError, KeyError, TypeError, ReadError) as error:
        raise damaged from error
    if not complete:
        raise damaged
    return replace(quiz, student=student, handed_out=questions)


def _handed_out(item: Mapping[str, Any], student: str, file: str) -> Question:
    task = thaw({**item, "student": student}, file)
    points = {part.id: read_number(item["points"][part.id]) for part in task.parts}
    return Question(task, points, str(item["fingerprint"]))
