"""One student's sitting of a quiz: its clock, its rounds and its submission file."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.catalog.quiz import Quiz
from grader.errors import InputError, Notice
from grader.formula.values import Q
from grader.questions.verdict import NOTHING
from grader.study.export import free_path, may_replace, submission_of, write_submission
from grader.study.ledger import QUIZ, RoundKey
from grader.study.round import Round, Rules
from grader.study.store import Store
from grader.study.view import PartView, RoundView
from grader.text import Message


@dataclass(frozen=True)
class SittingView:
    points: tuple[Q, ...]
    # Empty until the clock has started: the questions are not shown before.
    rounds: tuple[RoundView, ...]
    finished: bool
    # It was the clock that handed it in.
    timed_out: bool
    deadline: float | None
    output: Path | None
    # The same as a student would name it from the folder that they are in.
    output_name: str

    @property
    def earned(self) -> Q:
        return sum((part.earned or NOTHING for part in self.parts), NOTHING)

    @property
    def marked_points(self) -> Q:
        """What `earned` is out of: the parts that wait for a person are left out."""
        return sum((part.points for part in self.parts if part.earned is not None), NOTHING)

    @property
    def total(self) -> Q:
        return sum(self.points, NOTHING)

    @property
    def parts(self) -> list[PartView]:
        return [part for one in self.rounds for part in one.parts]


class Sitting:
    """With no `folder` and no `output` it is a self-test, which writes no file."""

    def __init__(
        self,
        store: Store,
        quiz: Quiz,
        source: Path,
        student: str,
        folder: Path | None = None,
        output: Path | None = None,
    ) -> None:
        self.store = store
        self.quiz = quiz
        self.student = student
        self.rounds: tuple[Round, ...] = ()
        self._source = str(source.resolve())
        self._folder = folder and folder.resolve()
        self._wanted = output and output.resolve()
        self._questions = quiz.paper(student)
        for question in self._questions:
            question.task.prepare()
        self._paper = json.dumps([(q.task.exercise.id, q.fingerprint) for q in self._questions])
        self._number = self._find()
        self._refuse_taken_output()

    @property
    def writes_file(self) -> bool:
        return bool(self._folder or self._wanted)

    def resume(self) -> None:
        """Take up a sitting that was begun before. Its clock has been running meanwhile."""
        if self._number is not None:
            self.start()

    def start(self) -> None:
        with self.store.transaction():
            number = self._find()
            if new := number is None:
                self._refuse_taken_output()
                output = self._folder and free_path(self._folder, self.quiz.id, self.student)
                self.store.run(
                    "INSERT INTO sittings (quiz, student, source, paper, output, started)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    *(self.quiz.id, self.student, self._source, self._paper),
                    *(str(output or ""), self.store.clock()),
                )
                number = self.store.value("SELECT last_insert_rowid()")
            self.store.run("UPDATE sittings SET paper = ? WHERE id = ?", self._paper, number)
            if self._wanted:
                self._redirect(number, self._wanted)
            rounds = tuple(self._rounds(number))
            # Inside the transaction: if the file cannot be written, the clock has not started.
            if new:
                self._write(number)
        self._number, self.rounds = number, rounds
        if self.rules().closed:
            self.finish()
        elif not new:
            self.save()

    def finish(self) -> None:
        """Hand in. What was typed for a part with no answer goes in, though it was never sent."""
        with self.store.transaction():
            rules = self.rules()
            if self._row("finished") is None:
                for one in self.rounds:
                    records = one.ledger.records()
                    for part in one.task.parts:
                        record = records.get(part.id)
                        if record and record.draft and not record.answered:
                            one.enter(part.id, record.draft, replace(rules, closed=False))
                    one.close()
                now = self.store.clock()
                ended = min(now, self._deadline() or now)
                self.store.run("UPDATE sittings SET finished = ? WHERE id = ?", ended, self._number)
        self.save()

    def save(self) -> None:
        # Under the store's lock, so that two terminals write in the order of their answers.
        with self.store.transaction():
            try:
                self._write(self._number)
            except InputError:
                # Its folder has gone, as with a pulled memory stick. The home is known to work.
                spare = free_path(self.store.path.parent.resolve(), self.quiz.id, self.student)
                self._redirect(self._number, spare)
                self._write(self._number)

    def rules(self) -> Rules:
        finished = self._row("finished") is not None
        deadline = self._deadline()
        return Rules(
            quiz=True,
            attempts=self.quiz.attempts,
            # After a self-test there is nothing left to keep back.
            hints=self.quiz.hints or (finished and not self.writes_file),
            after_hints=self.quiz.credit_after_hints,
            withheld=self.quiz.feedback == "end" and not finished,
            closed=finished or (deadline is not None and self.store.clock() >= deadline),
        )

    def view(self) -> SittingView:
        stored = self._row("output")
        output = Path(stored) if stored else None
        finished, deadline = self._row("finished"), self._deadline()
        return SittingView(
            points=tuple(sum(question.points.values(), NOTHING) for question in self._questions),
            rounds=tuple(one.view() for one in self.rounds),
            finished=finished is not None,
            timed_out=finished is not None and finished == deadline,
            deadline=deadline,
            output=output,
            output_name=output.name if output and output.parent == self._folder else stored or "",
        )

    def _find(self) -> int | None:
        """The same paper, wherever its file now is; or the same file, mended while being sat."""
        number: int | None = self.store.value(
            "SELECT max(id) FROM sittings WHERE quiz = ? AND student = ?"
            " AND (paper = ? OR (source = ? AND finished IS NULL AND started + ? > ?))",
            *(self.quiz.id, self.student, self._paper, self._source),
            *(self.quiz.time_limit or float("inf"), self.store.clock()),
        )
        return number

    def _refuse_taken_output(self) -> None:
        """A sitting writes only over a file that it made itself."""
        if self._wanted and self._wanted.exists() and str(self._wanted) != self._row("output"):
            raise InputError(Notice(Message("study.file-taken"), str(self._wanted)))

    def _rounds(self, number: int) -> list[Round]:
        course = self.quiz.course.key
        return [
            Round(
                self.store,
                RoundKey(
                    course, q.task.exercise.id, QUIZ, self.student, q.seed, q.fingerprint, number
                ),
                q.task,
                self.rules,
                q.points,
                self.save,
            )
            for q in self._questions
        ]

    def _write(self, number: int | None) -> None:
        [(output, finished)] = self.store.rows(
            "SELECT output, finished FROM sittings WHERE id = ?", number
        )
        if not output:
            return
        # Answers to a problem that has since been edited stay, and their fingerprint tells.
        current = {question.fingerprint for question in self._questions}
        found = self.store.rows("SELECT id, fingerprint FROM rounds WHERE sitting = ?", number)
        rounds = [one for one, _ in sorted(found, key=lambda row: (row[1] in current, row[0]))]
        when = self.store.clock() if finished is None else finished
        submission = submission_of(self.store, rounds, self.student, when, self.quiz.id)
        path = Path(output)
        if not may_replace(path, submission):
            path = free_path(path.parent, self.quiz.id, self.student)
            self._redirect(number, path)
        write_submission(path, submission)

    def _redirect(self, number: int | None, path: Path) -> None:
        self.store.run("UPDATE sittings SET output = ? WHERE id = ?", str(path), number)

    def _deadline(self) -> float | None:
        started = self._row("started")
        return None if None in (started, self.quiz.time_limit) else started + self.quiz.time_limit

    def _row(self, column: str) -> Any:
        return self.store.value(f"SELECT {column} FROM sittings WHERE id = ?", self._number)


def self_test(store: Store, quiz: Quiz, source: Path, again: bool = False) -> Sitting:
    """A course's own quiz, sat for practice. Each go has other numbers."""
    goes = store.value(
        "SELECT count(*) FROM sittings WHERE source = ? AND output = ''", str(source.resolve())
    )
    return Sitting(store, quiz, source, f"self-test {goes + 1 if again else max(goes, 1)}")
