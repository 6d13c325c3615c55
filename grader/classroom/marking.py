"""Files each answer under its student and part, then marks the one that counts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from grader.catalog.names import excerpt, suggestion
from grader.classroom.intake.batch import Batch, Held
from grader.classroom.intake.table import Pieces
from grader.classroom.overrides import Override
from grader.classroom.register import Register
from grader.classroom.repeats import Entry, Key, Repeats
from grader.classroom.results import Row
from grader.classroom.sheet import Sheet, Slot
from grader.classroom.syllabus import Syllabus, UnsetError
from grader.errors import Notice, ReadError
from grader.formula.values import Q
from grader.questions.verdict import NOTHING
from grader.text import Message, Text, join

_NO_OTHERS: dict[str, str] = {}


class Marking:
    def __init__(self, syllabus: Syllabus, register: Register, notices: list[Notice]) -> None:
        self._syllabus = syllabus
        self._register = register
        self._notices = notices
        self.chosen: dict[Key, Entry] = {}
        self._rivals: dict[Key, list[Entry]] = {}
        # With each override, the answer that it replaced.
        self._overrides: dict[Key, tuple[Override, str | None]] = {}
        # By student and quiz, a batch that was answered under it.
        self._sat: dict[tuple[str, int], Batch] = {}
        self._broken: Counter[str] = Counter()
        self.paper_points: dict[str, Q] = {}
        self.unmarkable: Counter[str] = Counter()
        # Answers that name an unknown exercise or part, or that could not be read.
        self._strays: set[Key] = set()
        # Answers that name no student, under the student who stands above them.
        self._nameless: dict[Key, tuple[Batch, int]] = {}

    @property
    def strays(self) -> Counter[str]:
        return Counter(student for student, _, _ in self._strays)

    def file(self, batch: Batch, answers: Iterable[tuple[str, str, str, str, int]]) -> None:
        common: dict[str, Sheet] = {}
        keep = self.chosen.setdefault
        above = ""
        for student, exercise, part, text, row in answers:
            above = student or above
            if not student and above and text.strip():
                self._nameless.setdefault((above, exercise, part), (batch, row))
            sheet = common.get(exercise) if student else None
            if sheet is None:
                if (sheet := self._sheet(batch, student, exercise, text, row)) is None:
                    continue
                if self._syllabus.is_common(batch, exercise):
                    common[exercise] = sheet
            slot = sheet.named.get(part)
            if slot is None or type(text) is Pieces:
                pieces = self._pieces(sheet, batch, student, part, text, row)
            else:
                pieces = [(slot, text)]
            for slot, piece in pieces:
                key, entry = (student, exercise, slot.part), (slot, piece, batch, row)
                if keep(key, entry) is not entry:
                    self._rivals.setdefault(key, []).append(entry)

    def _sheet(
        self, batch: Batch, student: str, exercise: str, text: str, row: int
    ) -> Sheet | None:
        cause: Text = Message("grading.no-student")
        if student:
            try:
                return self._sit(batch, student, exercise)
            except UnsetError as error:
                cause = error.message
                if error.broken:
                    # Even a blank leaves the total open: nobody knows what it is out of.
                    self.unmarkable[student] += 1
                    self._broken[exercise] += 1
                    return None
                if text.strip():
                    self._strays.add((student, exercise, ""))
        # An empty cell for someone else's question, or in an empty row, is nothing lost.
        if text.strip() or (student and exercise not in self._syllabus.ids):
            self._leave(batch, row, student, text, cause)
        return None

    def _sit(self, batch: Batch, student: str, exercise: str) -> Sheet:
        """The student's sheet. Answering any of a quiz is sitting the whole of it."""
        sheet = self._syllabus.sheet(batch, student, exercise, student not in self._register.unsure)
        if (quiz := self._syllabus.quiz_of(batch)) and exercise in quiz.exercises:
            self._sat.setdefault((student, id(quiz)), batch)
        return sheet

    def _leave(self, batch: Batch, row: int, student: str, text: str, cause: Text) -> None:
        who = join((excerpt(student), f"“{excerpt(text)}”"), ", ")
        message = Message("grading.not-graded", answer=who, cause=cause)
        self._notices.append(batch.notice(row, message))

    def _pieces(
        self, sheet: Sheet, batch: Batch, student: str, part: str, text: str, row: int
    ) -> list[tuple[Slot, str]]:
        found = []
        for name, piece in sheet.spread(part, text).items():
            if slot := sheet.slot(name):
                found.append((slot, piece))
            else:
                if piece.strip():
                    self._strays.add((student, sheet.task.exercise.id, name))
                self._leave(batch, row, student, piece, _no_such_part(sheet, name))
        return found

    def leave_open(self, student: str) -> None:
        """Something that may hold an answer of theirs was not read."""
        self._strays.add((student, "", ""))

    def _suspect_nameless(self) -> None:
        """A table may name each student on their first row only, as merged cells do in a CSV."""
        answered = {
            *self.chosen,
            *((student, exercise, "") for student, exercise, _ in self.chosen),
        }
        for key, (batch, row) in self._nameless.items():
            if key not in answered:
                self.leave_open(key[0])
                self._notices.append(batch.notice(row, Message("grading.above", student=key[0])))

    def settle(self) -> None:
        """Once every batch is filed, leaves in `chosen` the one answer to mark for each part."""
        for exercise, count in self._broken.items():
            message = Message("grading.broken-exercise", exercise=exercise, count=f"{count:,}")
            self._notices.append(Notice(message))
        if self._nameless:
            self._suspect_nameless()
        repeats = Repeats()
        for key, rivals in self._rivals.items():
            self.chosen[key] = repeats.settle(key, [self.chosen[key], *rivals])
        self._notices += repeats.notices()
        self.fill_papers()

    def fill_papers(self) -> None:
        """Whoever sat a quiz gets a row for each part of their paper, in the paper's order."""
        ordered: dict[Key, Entry] = {}
        nowhere = Batch.of_one("", None)
        for (student, _), batch in self._sat.items():
            quiz = self._syllabus.quiz_of(batch)
            for exercise, question in self._syllabus.paper(quiz, student).items() if quiz else ():
                for part in question.points:
                    if entry := self.chosen.pop((student, exercise, part), None):
                        ordered[student, exercise, part] = entry
                        continue
                    with suppress(UnsetError):
                        slot = self._syllabus.sheet(batch, student, exercise, True).slots[part]
                        ordered.setdefault((student, exercise, part), (slot, "", nowhere, 0))
        if ordered:
            self.chosen = ordered | self.chosen
            self.paper_points.clear()
            for (student, _, _), entry in self.chosen.items():
                self.paper_points[student] = (
                    self.paper_points.get(student, NOTHING) + entry[0].max_points
                )

    def override(self, override: Override) -> None:
        try:
            student = self._register.find(override.student)
            if not student:
                raise UnsetError(
                    Message("grading.override.nobody", typed=excerpt(override.student))
                )
            typed = override.exercise.strip()
            exercise, part = self._syllabus.find(typed) or (typed, "")
            key = (student, exercise, override.part or part)
            if override.points == "0" and key in self._strays:
                self._strays.remove(key)
            else:
                self._override(override, *key)
        except UnsetError as error:
            self._notices.append(override.notice(error.message))

    def _override(self, override: Override, student: str, exercise: str, part: str) -> None:
        batch = Batch.of_one(override.file, override.line)
        sheet = self._sit(batch, student, exercise)
        if override.points and not part and len(sheet.slots) > 1:
            raise UnsetError(Message("grading.override.which-part", parts=", ".join(sheet.slots)))
        for name, answer in sheet.spread(part, override.answer).items():
            if (slot := sheet.slot(name)) is None:
                raise UnsetError(_no_such_part(sheet, name))
            key = (student, exercise, slot.part)
            slot, text, origin, row = self.chosen.get(key, (slot, "", batch, 0))
            is_new = answer and (answer != text or isinstance(text, Held))
            self.chosen[key] = (slot, answer if is_new else text, origin, row)
            if key in self._overrides:
                earlier = self._overrides[key][0]
                self._notices.append(earlier.notice(Message("grading.override.superseded")))
            self._overrides[key] = (override, text if is_new else None)

    def rows(self, entries: Iterable[tuple[Key, Entry]]) -> Iterator[Row]:
        chosen, overrides = self.chosen, self._overrides
        # The named tuple's own constructor is written in Python, and three times as slow.
        new = tuple.__new__
        for key, (slot, text, batch, row) in entries:
            others = _NO_OTHERS
            if slot.earlier:
                found = (chosen.get((key[0], key[1], part)) for part in slot.earlier)
                others = {
                    entry[0].part: entry[1]
                    for entry in found
                    if entry and entry[0].task is slot.task and not isinstance(entry[1], Held)
                }
            mark = slot.mark(text, others)
            if overrides and key in overrides:
                override, replaced = overrides[key]
                try:
                    mark = override.applied(mark, replaced)
                except ReadError as error:
                    self._notices.append(override.notice(error.message))
            yield new(Row, (key[0], text, mark, batch.file, batch.lines[row]))


def _no_such_part(sheet: Sheet, typed: str) -> Text:
    message = Message("grading.no-such-part", exercise=sheet.task.exercise.id, part=excerpt(typed))
    return join((message, suggestion(typed, sheet.slots)), "; ")
