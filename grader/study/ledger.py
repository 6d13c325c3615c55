"""What is stored about one round: one go at one variant of an exercise."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.messages import LANGUAGES
from grader.questions.verdict import Status, Verdict
from grader.study.store import NO_SITTING, Standing, Store
from grader.text import source

PRACTICE, REVIEW, QUIZ = "practice", "review", "quiz"
# Stored in place of the last rung's number, which moves when an author adds a hint.
ANSWER_RUNG = -1


class RoundKey(NamedTuple):
    course: str
    exercise: str
    purpose: str
    student: str
    seed: str
    fingerprint: str
    sitting: int = NO_SITTING


class Attempt(NamedTuple):
    text: str
    status: Status
    # False once the part is settled: such an answer is marked, and changes nothing.
    counts: bool
    costs: bool


@dataclass
class PartRecord:
    attempts: list[Attempt] = field(default_factory=list)
    # In the order shown.
    rungs: list[int] = field(default_factory=list)
    hints_used: int = 0
    revealed: bool = False
    draft: str = ""

    @property
    def answer(self) -> str:
        """What is handed in: the latest readable answer, else the latest as it was typed."""
        counted = [attempt for attempt in self.attempts if attempt.counts]
        readable = [attempt for attempt in counted if attempt.status is not Status.INVALID]
        return (readable or counted)[-1].text if counted else ""

    @property
    def answered(self) -> bool:
        return any(one.counts and one.status is not Status.INVALID for one in self.attempts)

    @property
    def attempts_used(self) -> int:
        return sum(attempt.counts and attempt.costs for attempt in self.attempts)


class Ledger:
    def __init__(self, store: Store, number: int) -> None:
        self.store = store
        self.number = number

    @classmethod
    def open(cls, store: Store, key: RoundKey) -> "Ledger":
        columns = ", ".join(RoundKey._fields)
        slots = ", ".join("?" * len(key))
        with store.transaction():
            store.run(f"INSERT OR IGNORE INTO rounds ({columns}) VALUES ({slots})", *key)
            return cls(
                store, store.value(f"SELECT id FROM rounds WHERE ({columns}) = ({slots})", *key)
            )

    def records(self) -> dict[str, PartRecord]:
        """By part. Read afresh each time, since another terminal may have added to them."""
        found: dict[str, PartRecord] = {}
        for part, text, status, counts, costs in self._rows(
            "attempts", "text, status, counts, costs"
        ):
            attempt = Attempt(text, Status(status), bool(counts), bool(costs))
            found.setdefault(part, PartRecord()).attempts.append(attempt)
        for part, rung, counts in self._rows("hints", "rung, counts"):
            record = found.setdefault(part, PartRecord())
            record.rungs.append(rung)
            if rung == ANSWER_RUNG:
                record.revealed = bool(counts)
            else:
                record.hints_used += counts
        for part, text in self._rows("drafts", "text"):
            found.setdefault(part, PartRecord()).draft = text
        return found

    def add_attempt(
        self, part: str, attempt: Attempt, verdict: Verdict, snapshot: Mapping[str, Any]
    ) -> None:
        problem = json.dumps(snapshot)
        digest = hashlib.sha256(problem.encode()).hexdigest()[:32]
        wordings = {language: source(verdict.feedback, language) for language in LANGUAGES}
        diagnosis = json.dumps(wordings) if verdict.diagnosed and attempt.counts else None
        with self.store.transaction():
            self.store.run("INSERT OR IGNORE INTO problems VALUES (?, ?)", digest, problem)
            self.store.run(
                "INSERT INTO attempts"
                " (round, part, text, status, counts, costs, reason, diagnosis, problem, at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(self.number, part, *attempt),
                *(verdict.reason, diagnosis, digest, self.store.clock()),
            )

    def add_hint(self, part: str, rung: int, counts: bool) -> None:
        self.store.run(
            "INSERT OR IGNORE INTO hints (round, part, rung, counts, at) VALUES (?, ?, ?, ?, ?)",
            *(self.number, part, rung, counts, self.store.clock()),
        )

    def keep_draft(self, part: str, text: str) -> None:
        if text:
            self.store.run(
                "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", self.number, part, text
            )
        else:
            self.store.run("DELETE FROM drafts WHERE round = ? AND part = ?", self.number, part)

    @property
    def standing(self) -> Standing:
        return Standing(self.store.value("SELECT standing FROM rounds WHERE id = ?", self.number))

    @standing.setter
    def standing(self, standing: Standing) -> None:
        self.store.run("UPDATE rounds SET standing = ? WHERE id = ?", standing, self.number)

    def _rows(self, table: str, columns: str) -> list[Any]:
        query = f"SELECT part, {columns} FROM {table} WHERE round = ? ORDER BY rowid"
        return self.store.rows(query, self.number)
