"""The columns of a table that say who each row is about."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.intake.headers import Role, dialect_of, folded, roles_of
from grader.classroom.intake.table import Table, unguarded

# How far down a table its header may stand, under titles and notes.
HEADER_DEPTH = 30
# What Excel makes of a long number. The digits that it dropped are gone.
ROUNDED_ID = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
_PREFERRED = (Role.NUMBER, Role.STUDENT, Role.BARE_ID, Role.LOGIN, Role.EMAIL, Role.NAME)
_EXACT = (Role.NUMBER, Role.BARE_ID, Role.LOGIN, Role.EMAIL)
# What Microsoft Forms writes for the email of someone who did not sign in.
_NOBODY = {"anonymous", "익명"}
_FLOAT_ID = re.compile(r"\d+\.0")
# What a number format makes of an id. Points and spaces may be the id's own, but commas never are.
_GROUPED_ID = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.00?)?")
_LIKE_A_NAME = re.compile(r"\D+ \D+|[가-힣]+")
_PADDING = " \t\r\n\u200b\ufeff"


@dataclass(frozen=True)
class Identity:
    """One way to tell who a row is about. A name may take two columns."""

    role: Role
    columns: tuple[int, ...]

    def cells(self, table: Table) -> list[str]:
        columns = [table.column(index) for index in self.columns]
        cells = columns[0] if len(columns) == 1 else list(map(_full_name, *columns))
        tidied = {cell: tidy_id(cell) for cell in set(cells)}
        return list(map(tidied.__getitem__, cells))


def tidy_id(cell: str) -> str:
    """An id without padding, or the marks with which people keep a spreadsheet off its zeros."""
    if cell.isalnum() and cell.isascii() and cell not in _NOBODY:
        return str(cell)
    text = unguarded(unicodedata.normalize("NFKC", cell).strip(_PADDING))
    if _FLOAT_ID.fullmatch(text):
        text = text[:-2]
    elif _GROUPED_ID.fullmatch(text):
        text = text.partition(".")[0].replace(",", "")
    return "" if text in _NOBODY or not any(map(str.isalnum, text)) else text


def _full_name(first: str, last: str) -> str:
    return last + first if "가" <= last[:1] <= "힣" else f"{first} {last}"


def identities(
    headers: Sequence[str], student_column: str = "", below: Sequence[Sequence[str]] = ()
) -> list[Identity]:
    """The best first: a student number before an email, and that before a name.

    `below` are a few of the rows under the headers.
    """
    roles = roles_of(headers)
    misleading = set(dialect_of(headers).misleading)
    if Role.STUDENT in roles and not roles.keys().isdisjoint(_EXACT):
        index = roles[Role.STUDENT][0]
        cells = [row[index].strip() for row in below if index < len(row)]
        if cells and all(map(_LIKE_A_NAME.fullmatch, cells)):
            misleading.add(Role.STUDENT)
    for role in misleading & roles.keys():
        if role is Role.STUDENT:
            roles.setdefault(Role.NAME, []).extend(roles[role])
        del roles[role]
    found = [Identity(role, (index,)) for role in _PREFERRED for index in roles.get(role, [])]
    if split_name := _split_name(roles):
        found = [identity for identity in found if identity.columns[0] not in split_name.columns]
        found.append(split_name)
    if not student_column:
        return found
    names = [folded(header) for header in headers]
    wanted = folded(student_column)
    chosen = [index for index, name in enumerate(names) if name == wanted] or [
        index for index, name in enumerate(names) if name.startswith(wanted)
    ]
    if not chosen:
        return []
    others = [identity for identity in found if identity.columns != (chosen[0],)]
    is_name = Identity(Role.NAME, (chosen[0],)) in found
    return [Identity(Role.NAME if is_name else Role.STUDENT, (chosen[0],)), *others]


def _split_name(roles: Mapping[Role, list[int]]) -> Identity | None:
    # Korean has one word for a first name and a whole one.
    first = roles.get(Role.FIRST_NAME) or roles.get(Role.NAME)
    last = roles.get(Role.LAST_NAME)
    return Identity(Role.NAME, (first[0], last[0])) if first and last else None
