"""Chooses among several answers to one part."""

import re
from functools import reduce
from typing import TypeAlias

from grader.catalog.names import excerpt
from grader.classroom.intake.batch import Batch, Held, review
from grader.classroom.intake.headers import Role, folded
from grader.classroom.intake.times import orders
from grader.classroom.register import name_keys
from grader.classroom.sheet import Slot
from grader.errors import Notice
from grader.formula.reader import is_blank
from grader.text import Message, Text

# Student, exercise and part.
Key: TypeAlias = tuple[str, str, str]
# An answer: its part, its text, and the batch and row that it was read from.
Entry: TypeAlias = tuple[Slot, str, Batch, int]

_ATTEMPT = re.compile(r"\d{1,9}")
_LISTED = 6


class Repeats:
    """Settles each repeat, and reports a resubmission once rather than once a part."""

    def __init__(self) -> None:
        # By student, whether a blank came later, and the rows that count and that do not.
        self._passed: dict[tuple[str, bool, Batch, int, Batch, int], dict[str, None]] = {}
        self._held: list[Notice] = []

    def settle(self, key: Key, entries: list[Entry]) -> Entry:
        """The latest answer. A blank is no answer, so it never wipes out an earlier one."""
        given = [entry for entry in entries if _is_given(entry[1])]
        latest = reduce(_later, given or entries)
        slot, text, batch, row = latest
        is_after = False
        for other in entries:
            if other is latest:
                is_after = True
                continue
            is_given = _is_given(other[1])
            if other[2] is batch and other[3] == row and not is_given:
                continue
            if other[1].strip() != text.strip() and (doubt := _doubt(latest, other, is_given)):
                reason, why = doubt
                self._held.append(batch.notice(row, _about(key, why)))
                return slot, Held(text, review(reason, why)), batch, row
            in_order = (latest, other) if is_after else (other, latest)
            was_emptied = bool(given) and not is_given and _later(*in_order) is other
            group = (key[0], was_emptied, *_whole(latest), *_whole(other))
            self._passed.setdefault(group, {})[key[1]] = None
        return latest

    def notices(self) -> list[Notice]:
        found = []
        for (student, was_emptied, batch, row, old, old_row), ids in self._passed.items():
            listed = ", ".join(list(ids)[:_LISTED]) + (", …" if len(ids) > _LISTED else "")
            slots = {"student": student, "exercises": listed, "place": _place(batch, row)}
            message = (
                Message("grading.later-blank", **slots)
                if was_emptied
                else Message("grading.repeat", **slots)
            )
            found.append(Notice(message, old.file) if old_row < 0 else old.notice(old_row, message))
        return found + self._held


def _about(key: Key, why: Text) -> Text:
    return Message("grading.about", student=key[0], exercise=key[1], part=key[2], text=why)


def _whole(entry: Entry) -> tuple[Batch, int]:
    """The attempt that an answer belongs to: a table's row, or all of a submission."""
    return entry[2], -1 if entry[2].submission else entry[3]


def _place(batch: Batch, row: int) -> str:
    return batch.file if row < 0 else batch.place(row)


def _is_given(text: str) -> bool:
    return isinstance(text, Held) or not is_blank(text)


def _later(first: Entry, second: Entry) -> Entry:
    return first if _orders(first, second) == {1} else second


def _orders(first: Entry, second: Entry) -> set[int]:
    """1 if the first may be the later, -1 if the second may; 0 if only their rows can say."""
    (_, _, one, one_row), (_, _, other, other_row) = first, second
    if one.attempts and other.attempts:
        numbers = _ATTEMPT.search(one.attempts[one_row]), _ATTEMPT.search(other.attempts[other_row])
        if numbers[0] and numbers[1] and (gap := int(numbers[0][0]) - int(numbers[1][0])):
            return {1 if gap > 0 else -1}
    return {
        order
        for day_first, moment in one.clock.readings(one_row).items()
        for other_day_first, other_moment in other.clock.readings(other_row).items()
        if one is not other or day_first == other_day_first
        for order in orders(moment, other_moment)
    } or {0}


def _doubt(latest: Entry, other: Entry, is_given: bool) -> tuple[str, Text] | None:
    """Why two different answers cannot be put in order, as a reason and its feedback."""
    slots = {"answer": excerpt(other[1]), "place": other[2].place(other[3])}
    if _may_be_two_people(latest, other):
        return "whose-answer", Message("grading.held.two-people", **slots)
    if not is_given:
        return None
    if any(batch.lines[row] in batch.recovered for _, _, batch, row in (latest, other)):
        return "stray-quote", Message("grading.held.quoted-row", **slots)
    if latest[2] is other[2] and latest[3] == other[3]:
        return "two-answers", Message("grading.held.same-row", **slots)
    if len(_orders(latest, other)) > 1:
        return "which-attempt", Message("grading.held.unclear-times", **slots)
    return None


def _may_be_two_people(first: Entry, second: Entry) -> bool:
    (_, _, one, one_row), (_, _, other, other_row) = first, second
    if one is other and one_row == other_row:
        return False
    if one is not other and one.upload.id and one.upload.id == other.upload.id:
        return False
    # Moodle gives one person a new number for each assignment, so only the names can differ.
    if one.upload.name and other.upload.name and one.upload.name != other.upload.name:
        return True
    if one_row in one.named_only and other_row in other.named_only:
        is_numbered = one.attempts and other.attempts
        return not is_numbered or one.attempts[one_row] == other.attempts[other_row]
    mine, theirs = _signs(one, one_row), _signs(other, other_row)
    agreements = [_agree(mine[role], theirs[role]) for role in mine.keys() & theirs.keys()]
    return bool(agreements) and not any(agreements)


def _signs(batch: Batch, row: int) -> dict[Role, str]:
    """What a row says of its student besides their id."""
    return {role: cells[row] for role, cells in reversed(batch.signs[1:]) if cells[row]}


def _agree(one: str, other: str) -> bool:
    """Someone may give their name in another order, or only a part of it."""
    mine, theirs = set(folded(one).split()), set(folded(other).split())
    return mine <= theirs or theirs <= mine or not name_keys(one).isdisjoint(name_keys(other))
