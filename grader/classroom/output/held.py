"""The rows that need a person, as an overrides file that is waiting to be filled in."""

from contextlib import suppress
from pathlib import Path

from grader.classroom.output.spreadsheet import MARK, cell
from grader.classroom.overrides import read_overrides
from grader.classroom.results import Results
from grader.errors import InputError
from grader.points import points_text
from grader.typeset.plain import plain

_HEADER = "student,exercise,part,found,held_because,place,max_points,answer,points,note\r\n"


def held_rows(results: Results, language: str) -> bytes:
    lines = [MARK, _HEADER]
    for row in results.rows:
        if row.points is None:
            why = plain(row.mark.feedback, language)
            before = map(cell, (row.student, row.exercise, row.part))
            after = map(cell, (why, row.place, points_text(row.max_points), "", "", ""))
            lines.append(",".join((*before, cell(row.answer, for_excel=True), *after)) + "\r\n")
    return "".join(lines).encode()


def holds_decisions(path: Path) -> bool:
    with suppress(InputError):
        return path.is_file() and bool(read_overrides(path))
    return False
