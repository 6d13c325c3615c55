"""An exercise as one learner gets it: the one place where the app and a batch are marked."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from types import MappingProxyType
from typing import Any

from grader.errors import AuthorError, KeyPath, ReadError
from grader.formula.cells import split_cell
from grader.formula.values import map_entries
from grader.models.base import Problem
from grader.questions.exercise import Exercise
from grader.questions.outline import Slot, outline
from grader.questions.part import Part, Setting, fingerprinted
from grader.questions.proof import Finding, prove
from grader.questions.statement import data_text
from grader.questions.variants import draw_problem
from grader.questions.verdict import Verdict
from grader.text import Message, Text, paragraphs

_NO_ANSWERS: Mapping[str, str] = MappingProxyType({})
_FINGERPRINT_LENGTH = 16


def pose(exercise: Exercise, student: str = "", seed: str = "") -> "Task":
    """Raises `InputError`, with the line of the exercise file that is at fault."""
    with _located(exercise):
        problem = None
        if exercise.model and exercise.draw:
            problem = draw_problem(exercise, exercise.model, exercise.draw, student, seed)
        elif exercise.model and exercise.sample:
            problem = exercise.model.pose(exercise.known, exercise.sample)
    return Task(exercise, student, seed, problem)


@contextmanager
def _located(exercise: Exercise, path: KeyPath = ()) -> Iterator[None]:
    try:
        yield
    except AuthorError as error:
        raise exercise.located(error.within(path)) from error
    except ReadError as error:
        raise exercise.located(AuthorError(error.message, path)) from error


class Task:
    def __init__(
        self, exercise: Exercise, student: str, seed: str, problem: Problem | None
    ) -> None:
        self.exercise = exercise
        self.student = student
        self.seed = seed
        self.problem = problem

    @cached_property
    def _slots(self) -> list[Slot]:
        with _located(self.exercise):
            return outline(self.exercise, self.problem)

    @cached_property
    def parts(self) -> tuple[Part[Any], ...]:
        parts: list[Part[Any]] = []
        for position, slot in enumerate(self._slots):
            parts.append(
                slot.spec.build(Setting(slot.id, position, self.problem, parts, slot.path))
            )
        return tuple(parts)

    @cached_property
    def _by_name(self) -> dict[str, Part[Any]]:
        """Parts by id, and by any other name that only one of them goes by."""
        claims: dict[str, list[Part[Any]]] = {}
        for part in self.parts:
            about = getattr(part.spec, "of", None) or part.id
            for name in {part.id.casefold(), part.ask, about.casefold()}:
                claims.setdefault(name, []).append(part)
        unique = {name: parts[0] for name, parts in claims.items() if len(parts) == 1}
        return unique | {part.id: part for part in self.parts}

    def part(self, name: str) -> Part[Any] | None:
        return self._by_name.get(name) or self._by_name.get(name.strip().casefold())

    @cached_property
    def statement(self) -> Text:
        if self.problem is None:
            return self.exercise.prompt
        with _located(self.exercise):
            return paragraphs(
                self.exercise.prompt, self.problem.description, data_text(self.problem)
            )

    def prepare(self) -> None:
        """Work out every key now. Raises `InputError` if the exercise cannot be marked."""
        for part in self.parts:
            with _located(self.exercise, part.setting.path):
                part.prepare()

    def mark(self, part_id: str, text: str, answers: Mapping[str, str] = _NO_ANSWERS) -> Verdict:
        """`answers` are the learner's answers to the other parts, by id, for follow-through."""
        part = self._by_name[part_id]
        try:
            return part.mark(text, answers)
        except AuthorError as error:
            raise self.exercise.located(error.within(part.setting.path)) from error

    def split(self, cell: str) -> dict[str, str]:
        """Each part's share of one answer to the whole exercise. Raises `ReadError`."""
        if len(self.parts) == 1:
            return {self.parts[0].id: cell}
        if any(part.entry.kind == "lines" for part in self.parts):
            raise ReadError("ambiguous", Message("feedback.own-cell"))
        return split_cell(cell, self._cell_layout)

    @cached_property
    def _cell_layout(self) -> list[tuple[str, tuple[str, ...], tuple[int, ...]]]:
        return [(part.id, part.names, part.entry.shape) for part in self.parts]

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the student, the data or what is asked; not with a key or a hint."""
        parts = [part.substance for part in self.parts]
        authored = any(part.authored for part in self.parts)
        wording = fingerprinted(self.exercise.document.get("prompt")) if authored else None
        asked = json.dumps([self.exercise.id, self.student, wording, parts], sort_keys=True)
        digest = hashlib.sha256((asked + self._problem_text).encode("ascii"))
        return digest.hexdigest()[:_FINGERPRINT_LENGTH]

    @property
    def _problem_text(self) -> str:
        if self.problem is None:
            return ""
        model = self.exercise.document.get("model")
        if isinstance(model, Mapping):
            model = {key: value for key, value in model.items() if key != "estimate"}
        else:
            model = self.problem.model.name
        sample = self.problem.sample
        known = {name: map_entries(str, value) for name, value in self.problem.known.items()}
        data = map_entries(str, (sample.values, sample.censored))
        return json.dumps([model, known, data, sample.counts], sort_keys=True)

    def texts(self) -> Iterator[Text]:
        """Everything that a learner may be shown."""
        yield from (self.exercise.title, self.statement)
        for part in self.parts:
            yield from (part.prompt, part.rule, part.label, part.key, part.explanation)
            yield from (text for _, text in part.entry.options)
            yield from (text for hint in part.hints for text in (hint.title, hint.body))
            yield from (wrong.feedback for wrong in part.wrong_answers())

    def prove(self, steps: bool = True) -> list[Finding]:
        """What is wrong with this task. `steps` includes the slower check of the derivation."""
        return prove(self.exercise, self.problem, self.parts, steps)
