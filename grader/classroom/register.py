"""Decides whose each row is, by the roster if there is one."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from grader.catalog.names import excerpt
from grader.classroom.intake.batch import Batch, review
from grader.classroom.intake.headers import Role, folded
from grader.classroom.intake.people import ROUNDED_ID
from grader.classroom.roster import Roster
from grader.classroom.student import Student
from grader.errors import Notice
from grader.questions.verdict import Verdict
from grader.text import Message, Text

_NUMERAL = re.compile(r"0*(\d+?)(\.0+)?")
_THOUSANDS = re.compile(r"(?<=\d)[. '’](?=\d{3}\b)")


class Owner(NamedTuple):
    id: str
    remark: Text = ""
    hold: Verdict | None = None
    # Known by a name, which someone else may have too.
    by_name: bool = False


def name_keys(name: str) -> set[str]:
    """`Test One`, `One, Test` and Canvas's `onetest` are one name."""
    words = re.findall(r"\w+", folded(name))
    return {"".join(words[cut:] + words[:cut]) for cut in range(min(len(words), 8))}


class Register:
    def __init__(self, roster: Roster | None, notices: list[Notice]) -> None:
        self._roster = roster
        self._notices = notices
        self.students = {student.id: student for student in roster.students} if roster else {}
        # Personal data are drawn for an id, which an email or a name may well not be.
        self.unsure: set[str] = set()
        self._by_alias: dict[str, set[str]] = {}
        self._by_number: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        # Without a roster: the first id met with each email.
        self._by_email: dict[str, str] = {}
        for id, student in self.students.items():
            for alias in (id, *(roster.aliases[id] if roster else ())):
                self._by_alias.setdefault(alias.casefold(), set()).add(id)
            if numeral := _NUMERAL.fullmatch(id):
                self._by_number.setdefault(numeral[1], set()).add(id)
            for key in name_keys(student.name):
                self._by_name.setdefault(key, set()).add(id)

    def learn_emails(self, batches: Iterable[Batch]) -> None:
        """A table with both ids and emails joins the files that have only one or the other."""
        for batch in batches:
            role, ids = batch.signs[0]
            others = (cells for _, cells in batch.signs[1:] if role not in (Role.EMAIL, Role.NAME))
            for id, email in (
                pair for cells in others for pair in set(zip(ids, cells, strict=True))
            ):
                if id and "@" in email and not ROUNDED_ID.fullmatch(id):
                    known = self._by_email.setdefault(email.casefold(), id)
                    self._by_email[email.casefold()] = id if known == id else ""

    def owners(self, batch: Batch) -> list[str]:
        """The student of each row, or "" where it names none."""
        roles = [role for role, _ in batch.signs]
        signatures = list(zip(*(cells for _, cells in batch.signs), strict=True))
        written = set(batch.signs[0][1])
        owners = {
            cells: self._owner(list(compress(zip(roles, cells, strict=False), cells)), written)
            for cells in dict.fromkeys(signatures)
        }
        students = [owners[cells][0] for cells in signatures]
        if any(owner.remark or owner.by_name for owner in owners.values()):
            self._annotate(batch, [owners[cells] for cells in signatures], students)
        return students

    def _annotate(self, batch: Batch, owners: list[Owner], students: list[str]) -> None:
        told: set[Owner] = set()
        for row, owner in enumerate(owners):
            if owner.by_name:
                batch.named_only.add(row)
            if ROUNDED_ID.fullmatch(owner.id):
                # Different ids are rounded to the same text, so each row is kept apart.
                students[row] = f"{owner.id} ({batch.place(row)})"
                self._enter(students[row], [], is_sure=False)
            if owner.remark and (owner not in told or students[row] not in ("", owner.id)):
                self._notices.append(batch.notice(row, owner.remark))
                told.add(owner)
        batch.hold({row: owner.hold for row, owner in enumerate(owners) if owner.hold})

    def _owner(self, signs: list[tuple[Role, str]], written: set[str]) -> Owner:
        if not signs:
            return Owner("")
        role, first = signs[0]
        if self._roster and (owner := self._enrolled(signs, written)):
            return owner
        if ROUNDED_ID.fullmatch(first):
            return Owner(first, Message("intake.rounded-id", id=first))
        id = first
        if "@" in first:
            id = self._by_email[first.casefold()] = self._by_email.get(first.casefold()) or first
        # Google Forms heads its emails `Username`.
        is_email = role is Role.EMAIL or (role is Role.LOGIN and "@" in first)
        is_sure = not self._roster and role is not Role.NAME and not (is_email and "@" in id)
        self._enter(id, signs, is_sure)
        remark: Text = ""
        if self._roster:
            namesakes = _gathered(self._by_name, name_keys(first))
            remark = (
                Message("grading.namesakes", name=excerpt(first), ids=", ".join(sorted(namesakes)))
                if namesakes
                else Message("grading.unknown-student", student=excerpt(first))
            )
        return Owner(id, remark, by_name=role is Role.NAME)

    def _enrolled(self, signs: list[tuple[Role, str]], written: set[str]) -> Owner | None:
        role, first = signs[0]
        listed = self._listed(first, written)
        by_alias = _only(_gathered(self._by_alias, (cell.casefold() for _, cell in signs[1:])))
        if listed and by_alias and listed != by_alias:
            clash = Message("grading.held.other-id", typed=listed, student=by_alias)
            return Owner(by_alias, clash, review("whose-answer", clash))
        if listed:
            is_respelt = (
                first != listed and _NUMERAL.fullmatch(first) and _NUMERAL.fullmatch(listed)
            )
            zeros = Message("grading.matched", typed=first, student=listed)
            return Owner(
                listed, zeros if is_respelt and first.lstrip("0") == listed.lstrip("0") else ""
            )
        if by_alias:
            return Owner(
                by_alias, Message("grading.matched", typed=excerpt(first), student=by_alias)
            )
        # A name settles it only where no id speaks against it.
        if role in (Role.NAME, Role.STUDENT) or ROUNDED_ID.fullmatch(first):
            names = [cell for kind, cell in signs if kind is Role.NAME and role is not Role.STUDENT]
            if by_name := _only(_gathered(self._by_name, name_keys(names[0] if names else first))):
                return Owner(by_name)
        return None

    def _listed(self, typed: str, written: set[str]) -> str:
        """The roster's id for this one, which a spreadsheet may have taken the zeros off."""
        if typed in self.students and self.students[typed].enrolled:
            return typed
        if found := _only(self._by_alias.get(typed.casefold(), set())):
            return found
        numeral = _NUMERAL.fullmatch(_THOUSANDS.sub("", typed))
        found = _only(self._by_number.get(numeral[1], set())) if numeral else ""
        # A file that has both 007 and 7 means two people.
        return "" if found in written else found

    def find(self, typed: str) -> str:
        """The id of someone already in the class, however an instructor spells it."""
        if typed in self.students:
            return typed
        if listed := self._listed(typed, set()) or self._by_email.get(typed.casefold()):
            return listed
        if named := _only(_gathered(self._by_name, name_keys(typed))):
            return named
        bare = typed.lstrip("0")
        return _only(self._without_zeros.get(bare, set())) if bare else ""

    @cached_property
    def _without_zeros(self) -> dict[str, set[str]]:
        """Wanted only once every row has its student."""
        found: dict[str, set[str]] = {}
        for id in self.students:
            found.setdefault(id.lstrip("0"), set()).add(id)
        return found

    def _enter(self, id: str, signs: Sequence[tuple[Role, str]], is_sure: bool) -> None:
        _, name, email, enrolled = self.students.get(id, (id, "", "", self._roster is None))
        for role, cell in signs:
            if "@" in cell:
                email = email or cell
            elif role is Role.NAME:
                name = name or cell
        self.students[id] = Student(id, name, email, enrolled)
        if not is_sure:
            self.unsure.add(id)

    def near_twins(self) -> list[Notice]:
        """Ids that differ only in case or leading zeros are kept apart, but may be one person."""
        alike: dict[str, list[str]] = {}
        for id in self.students if self._roster is None else ():
            alike.setdefault(folded(id).lstrip("0"), []).append(id)
        twins = (ids for ids in alike.values() if len(ids) > 1)
        return [Notice(Message("grading.near-twins", ids=", ".join(ids))) for ids in twins]


def _gathered(index: dict[str, set[str]], keys: Iterable[str]) -> set[str]:
    return {id for key in keys for id in index.get(key, ())}


def _only(ids: set[str]) -> str:
    return next(iter(ids)) if len(ids) == 1 else ""
