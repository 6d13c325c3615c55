"""One go at one variant of an exercise: answers, hints, and what may be shown of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.catalog.snapshot import freeze
from grader.errors import ReadError
from grader.formula.values import Q
from grader.questions.part import Part
from grader.questions.task import Task
from grader.questions.verdict import NOTHING, Status, Verdict
from grader.study import review
from grader.study.given import given
from grader.study.ladder import next_rung
from grader.study.ledger import ANSWER_RUNG, Attempt, Ledger, PartRecord, RoundKey
from grader.study.store import Standing, Store
from grader.study.view import Given, Mark, PartView, Picture, Reply, RoundView
from grader.text import Message, Text

_MARKS = {
    Status.CORRECT: Mark.RIGHT,
    Status.FOLLOW_THROUGH: Mark.FOLLOWS,
    Status.PARTIAL: Mark.PARTLY,
    Status.WRONG: Mark.WRONG,
    Status.INVALID: Mark.UNREADABLE,
    Status.BLANK: Mark.OPEN,
    Status.REVIEW: Mark.SAVED,
}


@dataclass(frozen=True)
class Rules:
    """The defaults are those of practice."""

    quiz: bool = False
    attempts: int | None = None
    hints: bool = True
    after_hints: Callable[[Q, int], Q] = lambda credit, hints_used: credit
    # Nothing that depends on whether an answer is right may be shown.
    withheld: bool = False
    # The quiz has been handed in, or its time is up.
    closed: bool = False


class Round:
    def __init__(
        self,
        store: Store,
        key: RoundKey,
        task: Task,
        rules: Callable[[], Rules] = Rules,
        points: Mapping[str, Q] | None = None,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        task.prepare()
        self.store = store
        self.key = key
        self.task = task
        self.ledger = Ledger.open(store, key)
        self.rules = rules
        self._parts = {part.id: part for part in task.parts}
        self._points = points or {part.id: part.points for part in task.parts}
        self._changed = changed
        self._verdicts: dict[tuple[Any, ...], Verdict] = {}

    def preview(self, part_id: str, text: str) -> Text | ReadError:
        try:
            return self._parts[part_id].preview(text)
        except ReadError as error:
            return error

    def submit(self, part_id: str, text: str) -> Reply | None:
        """Mark an answer and store it. None if it is blank, or the part takes no more answers."""
        with self.store.transaction():
            reply = self.enter(part_id, text, self.rules())
        self._changed()
        return reply

    def enter(self, part_id: str, text: str, rules: Rules) -> Reply | None:
        """`submit`, inside the caller's transaction and under the caller's rules."""
        records = self._records()
        record = records[part_id]
        verdict = self._mark(part_id, text, records)
        if verdict.status is Status.BLANK or self._locked(part_id, records, rules):
            return None
        if rules.withheld or self._parts[part_id].recorded:
            costs = verdict.status is not Status.INVALID
        else:
            # Mending the earlier part undoes follow-through, so the attempt must still be there.
            costs = verdict.costs_attempt and verdict.status is not Status.FOLLOW_THROUGH
        counts = not self._settled(part_id, records, rules)
        # The same answer again, as from a second Enter, is not another attempt.
        if [text] != [attempt.text for attempt in record.attempts[-1:]]:
            attempt = Attempt(text, verdict.status, counts, costs)
            self.ledger.add_attempt(part_id, attempt, verdict, self._snapshot)
        self.ledger.keep_draft(part_id, "")
        self._take_stock(rules)
        return self._reply(part_id, text, verdict, rules)

    def hint(self, part_id: str) -> bool:
        """Show the next hint. False when there is none, short of the answer."""
        with self.store.transaction():
            rules, records = self.rules(), self._records()
            part, record = self._parts[part_id], records[part_id]
            if not self._takes_hints(part_id, records, rules):
                return False
            mending = "" if rules.withheld else self._mark(part_id, record.answer, records).step
            rung = next_rung(part.hints, record.rungs, mending)
            settled = self._settled(part_id, records, rules)
            if rung is None:
                # The rest of the derivation gives nothing away to one who has the answer.
                if not settled or ANSWER_RUNG in record.rungs:
                    return False
                rung = ANSWER_RUNG
            self.ledger.add_hint(part_id, rung, counts=not (settled or rules.closed))
            self._take_stock(rules)
        self._changed()
        return True

    def can_reveal(self, part_id: str) -> bool:
        rules, records = self.rules(), self._records()
        return (
            self._takes_hints(part_id, records, rules)
            and not rules.withheld
            and ANSWER_RUNG not in records[part_id].rungs
        )

    def reveal(self, part_id: str) -> None:
        """Show the answer. The caller has had the learner confirm it."""
        with self.store.transaction():
            if self.can_reveal(part_id):
                rules = self.rules()
                settled = self._settled(part_id, self._records(), rules)
                self.ledger.add_hint(part_id, ANSWER_RUNG, counts=not (settled or rules.closed))
                self._take_stock(rules)
        self._changed()

    def warm(self) -> None:
        """Do ahead what the first hint and the first verdict would wait for."""
        _ = self._snapshot, [part.hints for part in self.task.parts]

    def view(self) -> RoundView:
        rules, records = self.rules(), self._records()
        parts = tuple(self._part_view(part, records, rules) for part in self.task.parts)
        exercise, statement = self.task.exercise, self.task.statement
        picture = self._picture(parts, rules)
        return RoundView(
            exercise.title, statement, self._given, parts, picture, bool(exercise.draw)
        )

    def close(self) -> None:
        """A quiz has ended, so what it withheld may now shape the review queue."""
        standing = self.ledger.standing
        if standing is not Standing.NEW:
            self._rate(standing, self._records())

    @cached_property
    def _given(self) -> Given | None:
        return given(self.task.problem) if self.task.problem else None

    @cached_property
    def _snapshot(self) -> Mapping[str, Any]:
        return freeze(self.task)

    def _records(self) -> dict[str, PartRecord]:
        return defaultdict(PartRecord, self.ledger.records())

    def _mark(self, part_id: str, text: str, records: Mapping[str, PartRecord]) -> Verdict:
        others = {name: records[name].answer for name in self._parts if name != part_id}
        asked = (part_id, text, *others.values())
        if asked not in self._verdicts:
            answers = {name: answer for name, answer in others.items() if answer}
            self._verdicts[asked] = self.task.mark(part_id, text, answers)
        return self._verdicts[asked]

    def _right(self, part_id: str, records: Mapping[str, PartRecord]) -> bool:
        return self._mark(part_id, records[part_id].answer, records).status is Status.CORRECT

    def _settled(self, part_id: str, records: Mapping[str, PartRecord], rules: Rules) -> bool:
        return records[part_id].revealed or (not rules.withheld and self._right(part_id, records))

    def _locked(self, part_id: str, records: Mapping[str, PartRecord], rules: Rules) -> bool:
        return rules.quiz and (
            rules.closed
            or self._settled(part_id, records, rules)
            or _attempts_left(records[part_id], rules) == 0
        )

    def _takes_hints(self, part_id: str, records: Mapping[str, PartRecord], rules: Rules) -> bool:
        # With no attempt left, a hint could only cost points.
        spent = _attempts_left(records[part_id], rules) == 0
        useless = spent and not (rules.closed or self._settled(part_id, records, rules))
        return rules.hints and not self._parts[part_id].recorded and not useless

    def _take_stock(self, rules: Rules) -> None:
        before = self.ledger.standing
        if before.finished and not rules.quiz:
            return
        records = self._records()
        slipped = self._slipped(records)
        if not all(records[name].revealed or self._right(name, records) for name in self._parts):
            standing = Standing.STARTED
        elif any(record.revealed for record in records.values()):
            standing = Standing.SHOWN
        else:
            standing = Standing.SOLVED if slipped or _hinted(records) else Standing.UNAIDED
        self.ledger.standing = standing
        if rules.quiz:
            return
        if standing.finished:
            self._rate(standing, records)
        elif slipped or _hinted(records):
            review.enrol(self.store, self.key.course, self.key.exercise)

    def _rate(self, standing: Standing, records: Mapping[str, PartRecord]) -> None:
        if any(part.recorded for part in self.task.parts):
            return
        forgot = self._slipped(records) or not standing.solved
        review.rate(self.store, self.key.course, self.key.exercise, forgot, _hinted(records))

    @staticmethod
    def _slipped(records: Mapping[str, PartRecord]) -> bool:
        return any(
            attempt.counts and attempt.costs and attempt.status in (Status.WRONG, Status.PARTIAL)
            for record in records.values()
            for attempt in record.attempts
        )

    def _reply(self, part_id: str, text: str, verdict: Verdict, rules: Rules) -> Reply:
        mark = _shown_mark(verdict.status, rules)
        if mark is Mark.SAVED and rules.withheld:
            return Reply(text, mark, Message("study.saved"))
        label = verdict.status.label
        if mark is Mark.SAVED and self._parts[part_id].recorded:
            label = Message("study.saved")
        return Reply(text, mark, label, verdict.feedback, verdict.column)

    def _part_view(self, part: Part[Any], records: dict[str, PartRecord], rules: Rules) -> PartView:
        record = records[part.id]
        verdict = self._mark(part.id, record.answer, records)
        reply = self._reply(part.id, record.answer, verdict, rules) if record.answer else None
        mark = Mark.SHOWN if record.revealed else reply.mark if reply else Mark.OPEN
        reading: Text = record.answer
        if record.answer:
            with suppress(ReadError):
                reading = part.preview(record.answer)
        credit = rules.after_hints(verdict.credit, record.hints_used)
        earned = self._points[part.id] * (NOTHING if record.revealed else credit)
        hints = part.hints if record.rungs else ()
        return PartView(
            id=part.id,
            prompt=part.prompt,
            rule=part.rule,
            label=part.label,
            entry=part.entry,
            mark=mark,
            reply=reply,
            reading=part.key if record.revealed else reading,
            explanation=part.explanation if mark is Mark.RIGHT else "",
            attempts=tuple((one.text, _shown_mark(one.status, rules)) for one in record.attempts),
            draft=record.draft,
            # An author may since have removed hints, and a number must never reach the answer.
            hints=tuple(hints[rung] for rung in record.rungs if hints and rung < len(hints) - 1),
            attempts_left=_attempts_left(record, rules),
            locked=self._locked(part.id, records, rules),
            takes_hints=self._takes_hints(part.id, records, rules),
            points=self._points[part.id],
            earned=None if rules.withheld or mark is Mark.SAVED else earned,
        )

    def _picture(self, views: tuple[PartView, ...], rules: Rules) -> Picture | None:
        if self.task.problem is None:
            return None
        # A likelihood curve shows where its maximum is, marked or not.
        if rules.withheld or (rules.quiz and not all(view.locked for view in views)):
            return None
        guess = {}
        for part, view in zip(self.task.parts, views, strict=True):
            if len(part.estimates) == 1 and view.reply:
                guess[part.estimates[0]] = view.reply.text
        estimating = [v for p, v in zip(self.task.parts, views, strict=True) if p.estimates]
        return Picture(guess, all(v.mark in (Mark.RIGHT, Mark.SHOWN) for v in estimating or views))


def _shown_mark(status: Status, rules: Rules) -> Mark:
    return Mark.SAVED if rules.withheld and status is not Status.INVALID else _MARKS[status]


def _attempts_left(record: PartRecord, rules: Rules) -> int | None:
    return None if rules.attempts is None else max(0, rules.attempts - record.attempts_used)


def _hinted(records: Mapping[str, PartRecord]) -> bool:
    return any(record.hints_used for record in records.values())
