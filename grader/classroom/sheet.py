"""One posed exercise, with what each part is worth to those who answer it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from grader.catalog.names import excerpt, match
from grader.classroom.intake.batch import Held, review
from grader.classroom.intake.damage import damage, other_readings
from grader.classroom.intake.table import Pieces
from grader.classroom.results import Mark
from grader.errors import InputError, ReadError
from grader.formula.names import GREEK
from grader.formula.reader import is_blank
from grader.formula.values import Q
from grader.questions.part import unreadable
from grader.questions.task import Task
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Text, join

_Result = TypeVar("_Result")
_RIGHT = (Status.CORRECT, Status.FOLLOW_THROUGH)
_SYMBOLS = str.maketrans({**GREEK, "µ": "mu", "²": "2", "^": "", "\\": "", "\u0302": ""})


def guarded(work: Callable[..., _Result], *arguments: Any) -> _Result | Verdict:
    """The work's result or, after a fault, a hold: one answer must not stop a class."""
    try:
        return work(*arguments)
    except ReadError as error:
        return unreadable(error)
    except InputError as error:
        cause = join((notice.text for notice in error.notices), "; ")
        return review("broken-exercise", Message("grading.held.broken", cause=cause))
    except Exception as error:  # noqa: BLE001
        fault = excerpt(f"{type(error).__name__}: {error}")
        return review("internal-error", Message("grading.held.fault", cause=fault))


@dataclass(eq=False, slots=True)
class Slot:
    """One part. It remembers its marks, so that equal answers are marked once."""

    task: Task
    part: str
    max_points: Q
    # The parts before this one, whose answers it may follow from.
    earlier: tuple[str, ...]
    # What is left of a credit after the help that was taken, and the words for that.
    after_help: Callable[[Q], Q] | None = None
    note: Text = ""
    # Set when the answers may be to other data than the task's.
    hold: Verdict | None = None
    _by_answer: dict[object, Mark] = field(default_factory=dict)
    _by_verdict: dict[int, Mark] = field(default_factory=dict)
    _by_outcome: dict[object, Mark] = field(default_factory=dict)

    def mark(self, text: str, others: Mapping[str, str]) -> Mark:
        if type(text) is str and not others:
            key: object = text
        elif isinstance(text, Held):
            return self._by_verdict.get(id(text.verdict)) or self._shared(text.verdict)
        else:
            key = (type(text), text, *others.items())
        mark = self._by_answer.get(key)
        if mark is None:
            verdict = guarded(self.task.mark, self.part, text, others)
            if self.hold or verdict.status not in _RIGHT:
                verdict = self._doubted(verdict, text, others)
            mark = self._by_verdict.get(id(verdict)) or self._shared(verdict)
            self._by_answer[key] = mark
        return mark

    def _doubted(self, verdict: Verdict, text: str, others: Mapping[str, str]) -> Verdict:
        if verdict.status is Status.BLANK:
            return verdict
        if held := self.hold or damage(text):
            return held
        for reading in other_readings(text):
            if guarded(self.task.mark, self.part, reading, others).status in _RIGHT:
                return review("spreadsheet-number", Message("grading.held.number", reading=reading))
        return verdict

    def _shared(self, verdict: Verdict) -> Mark:
        """The mark of a verdict that is not itself known, though an equal one may be."""
        # A rational's text hashes several times as fast as the rational.
        key = (verdict.status, verdict.reason, verdict.feedback, str(verdict.credit))
        mark = self._by_outcome.get(key)
        if mark is None:
            # The mark keeps its verdict alive, so that no other can come to have the same id.
            mark = self._by_outcome[key] = self._by_verdict[id(verdict)] = self._priced(verdict)
        return mark

    def _priced(self, verdict: Verdict) -> Mark:
        if verdict.status is Status.REVIEW:
            points = None
        elif self.after_help:
            points = self.max_points * self.after_help(verdict.credit)
        else:
            points = self.max_points * verdict.credit
        note = self.note if verdict.credit else ""
        return Mark(self.task, self.part, verdict, points, self.max_points, note)


class Sheet:
    def __init__(self, task: Task, slots: list[Slot]) -> None:
        self.task = task
        self.slots = {slot.part: slot for slot in slots}
        # By the part as files name it. With only one part, an answer need not name it.
        self.named = self.slots | ({"": slots[0]} if len(slots) == 1 else {})
        self._splits: dict[str, Mapping[str, str]] = {}

    def slot(self, typed: str) -> Slot | None:
        """The part that is meant by its id in any case, or by its symbol."""
        if typed not in self.named:
            names = {name: part.id for part in self.task.parts for name in part.names}
            names |= {part: part for part in self.slots}
            if part := self.task.part(typed):
                names[typed] = part.id
            spelled = typed.translate(_SYMBOLS)
            if not typed or (name := match(typed, names) or match(spelled, names)) is None:
                return None
            self.named[typed] = self.slots[names[name]]
        return self.named[typed]

    def spread(self, part: str, text: str) -> Mapping[str, str]:
        """The text for each part that a cell speaks for, under the name that the file gives it."""
        if part:
            return {part: text}
        blanks = dict.fromkeys(self.slots, "")
        if isinstance(text, Pieces):
            if not isinstance(text.pieces, tuple):
                slots = ((self.slot(name), name, piece) for name, piece in text.pieces.items())
                return blanks | {slot.part if slot else name: piece for slot, name, piece in slots}
            if len(text.pieces) == len(self.slots) and not any("=" in one for one in text.pieces):
                return dict(zip(self.slots, text.pieces, strict=True))
        if len(self.slots) == 1 or isinstance(text, Held):
            return dict.fromkeys(self.slots, text)
        if text not in self._splits:
            pieces: Verdict | dict[str, str] = {}
            if not is_blank(text):
                pieces = damage(text) or guarded(self.task.split, text)
            if isinstance(pieces, Verdict):
                pieces = dict.fromkeys(self.slots, Held(text, pieces))
            self._splits[text] = blanks | pieces
        return self._splits[text]
