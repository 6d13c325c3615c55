"""The class list: a table of students, a learning system's gradebook, or one id a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.intake.formats import read_tables
from grader.classroom.intake.headers import Role, folded
from grader.classroom.intake.people import HEADER_DEPTH, ROUNDED_ID, Identity, identities, tidy_id
from grader.classroom.intake.table import Table
from grader.classroom.student import Student
from grader.errors import InputError, Notice
from grader.text import Message

_LIKE_AN_ID = re.compile(r"\S*[\d@]\S*")
# The row that Canvas puts under its header.
_POINTS_POSSIBLE = "points possible"


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    file: str = ""
    notices: tuple[Notice, ...] = ()
    # By student id: their cells under each header, folded. A gradebook is imported by these.
    cells: dict[str, dict[str, str]] = field(default_factory=dict)
    # By student id: all else that they may sign with, such as a login or an email.
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def absences(self, present: set[str]) -> list[Notice]:
        return [
            Notice(Message("intake.roster.missing", student=student.label), self.file, line)
            for student, line in zip(self.students, self.lines.values(), strict=True)
            if student.id not in present
        ]


def read_roster(path: Path) -> Roster:
    tables = [table for table in read_tables(path) if table.rows]
    for table in tables:
        for place, row in enumerate(table.rows[:HEADER_DEPTH]):
            if ways := identities(row, below=table.rows[place + 1 : place + 6]):
                return _read(table.body(place + 1), row, ways)
    for table in tables:
        if len(table.rows[0]) == 1 or _LIKE_AN_ID.fullmatch(tidy_id(table.rows[0][0])):
            return _read_bare(table)
    raise InputError(Notice(Message("intake.roster.no-column"), str(path)))


def _read_bare(table: Table) -> Roster:
    """With no header, the first column is the id and the second, if any, the name or email."""
    first_cells = [tidy_id(cell) for cell in table.column(0)]
    like_ids = [bool(_LIKE_AN_ID.fullmatch(cell)) for cell in first_cells]
    # A lone word above a column of ids is a header that we do not know.
    start = int(len(like_ids) > 1 and not like_ids[0] and all(like_ids[1:]))
    ways = [Identity(Role.STUDENT, (0,))]
    for index, cell in enumerate(table.rows[start][1:3], 1):
        ways.append(Identity(Role.EMAIL if "@" in cell else Role.NAME, (index,)))
    return _read(table.body(start), (), ways)


def _read(table: Table, headers: Sequence[str], ways: list[Identity]) -> Roster:
    students: dict[str, Student] = {}
    roster = Roster((), table.file)
    notices, faults = [], []
    names = [folded(header) for header in headers]
    columns = zip(*(way.cells(table) for way in ways), strict=True)
    for row, line, cells in zip(table.rows, table.lines, columns, strict=True):
        if folded(row[0]) == _POINTS_POSSIBLE:
            continue
        signs = [(way.role, cell) for way, cell in zip(ways, cells, strict=True) if cell]
        if not signs:
            notices.append(Notice(Message("intake.roster.no-id"), table.file, line))
            continue
        id = signs[0][1]
        name = next((cell for role, cell in signs if role is Role.NAME), "")
        student = Student(id, name, next((cell for _, cell in signs if "@" in cell), ""))
        if ROUNDED_ID.fullmatch(id):
            faults.append(Notice(Message("intake.rounded-id", id=id), table.file, line))
        elif id not in students:
            students[id] = student
            roster.lines[id] = line
            roster.cells[id] = dict(zip(names, row, strict=False))
            roster.aliases[id] = tuple(
                cell for role, cell in signs[1:] if role not in (Role.NAME, Role.BARE_ID)
            )
        elif students[id] == student and signs[0][0] is not Role.NAME:
            notices.append(Notice(Message("intake.roster.repeated", id=id), table.file, line))
        else:
            faults.append(Notice(Message("intake.roster.shared-id", id=id), table.file, line))
    if faults or not students:
        raise InputError(faults or Notice(Message("intake.roster.empty"), table.file))
    return replace(roster, students=tuple(students.values()), notices=tuple(notices))
