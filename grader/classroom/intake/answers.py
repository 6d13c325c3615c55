"""Turns a table, long or wide, or a submission into a batch of answers."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from grader.catalog.names import excerpt
from grader.catalog.submission import Submission, Unread
from grader.classroom.intake.batch import Batch, Held
from grader.classroom.intake.columns import Layout, Matcher, Target, listing
from grader.classroom.intake.headers import Dialect, Role, dialect_of
from grader.classroom.intake.people import tidy_id
from grader.classroom.intake.ragged import open_brackets, unspilled, unswallowed
from grader.classroom.intake.sources import Upload
from grader.classroom.intake.table import Pieces, Table, check_size, unguarded
from grader.errors import InputError, Notice
from grader.text import Message, Text


def table_batch(
    table: Table, matcher: Matcher, notices: list[Notice], remarks: list[Notice]
) -> Batch:
    layout = matcher.layout(table)
    header_line = table.lines[layout.start]
    body = table.body(layout.start + 1)
    notices += [
        Unread(doubt, table.file, header_line, tuple(layout.identities[0].cells(body)))
        for doubt in layout.doubts
    ]
    if not body.rows:
        raise InputError(Notice(Message("intake.columns.no-rows"), table.file, header_line))
    columns = list(layout.answers)
    check_size(len(body.rows), len(columns) + sum(map(len, layout.roles.values())), table.file)
    body = unswallowed(body, columns, _row_test(layout, matcher, body))
    body = unspilled(body, layout.headers, columns)
    notices += body.notices
    remarks += [Notice(remark, table.file) for remark in _remarks(layout)]

    dialect = dialect_of(layout.headers)
    cells = [_in_plain(body.column(index), dialect) for index in columns]
    rows: Sequence[int] = range(len(body.rows))
    targets = [target for target in layout.answers.values() if target]
    if targets:
        exercises = [target.exercise for target in targets] * len(rows)
        parts = [target.part for target in targets] * len(rows)
        rows = [row for row in rows for _ in targets]
    else:
        exercises, parts = _long_targets(body, layout, matcher)
    return Batch(
        table.file,
        rows,
        exercises,
        parts,
        list(chain.from_iterable(zip(*cells, strict=True))),
        body.lines,
        [(way.role, way.cells(body)) for way in layout.identities],
        _first_filled(body, layout.roles.get(Role.ATTEMPT, [])),
        _first_filled(body, _time_columns(layout)),
        recovered=body.recovered,
    )


def _time_columns(layout: Layout) -> list[int]:
    return layout.roles.get(Role.FINISHED, []) + layout.roles.get(Role.STARTED, [])


def _first_filled(table: Table, columns: list[int]) -> list[str]:
    """Row by row, the first cell of these columns that has a digit in it."""
    filled = table.column(columns[0]) if columns else []
    for index in columns[1:]:
        pairs = zip(filled, table.column(index), strict=True)
        filled = [cell if re.search(r"\d", cell) else other for cell, other in pairs]
    return filled


def _long_targets(table: Table, layout: Layout, matcher: Matcher) -> tuple[list[str], list[str]]:
    typed = table.column(layout.roles[Role.EXERCISE][0])
    # The text `9.1` and the number 9.1 are equal, but only the number may have been `9.10`.
    found = list(map(lru_cache(maxsize=None, typed=True)(matcher.target), typed))
    exercises = [target[0] for target in found]
    if Role.PART not in layout.roles:
        return exercises, [target[1] for target in found]
    cells = zip(table.column(layout.roles[Role.PART][0]), found, strict=True)
    return exercises, [cell.strip() or target[1] for cell, target in cells]


def _row_test(layout: Layout, matcher: Matcher, table: Table) -> Callable[[list[str]], bool]:
    """Tells a row of the table from a line of an answer that has several."""
    if None in layout.answers.values():
        named = layout.roles[Role.EXERCISE][0]
        return lambda cells: len(cells) > max(named, 2) and bool(matcher.find(cells[named]))
    who = layout.identities[0].columns[0]
    shapes = set(map(_shape, table.column(who)))
    is_padded = layout.headers[-1].startswith(" ")

    def is_row(cells: list[str]) -> bool:
        # One or two digits are as likely to start a row of a matrix.
        is_whole = len(cells) == len(layout.headers) and not re.fullmatch(r"\d{0,2}", cells[who])
        is_prose = not is_padded and all(cell.startswith(" ") for cell in cells[1:])
        return is_whole and not is_prose and _shape(cells[who]) in shapes

    return is_row


def _shape(id: str) -> str:
    """What the ids of one class have in common: `s0000`, `a@a.a`, `a a`."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "0", id))


def _in_plain(cells: list[str], dialect: Dialect) -> list[str]:
    """The answers as they were typed, before a system's export rewrote them."""
    if "'" in (whole := "".join(cells)) or '="' in whole:
        cells = [cell if isinstance(cell, Held) else unguarded(cell) for cell in cells]
    if not dialect.between_blanks:
        return cells
    return [cell if isinstance(cell, Held) else _unescaped(cell, dialect) for cell in cells]


def _unescaped(cell: str, dialect: Dialect) -> str:
    pieces = re.split(dialect.between_blanks, cell)
    if dialect.typed_comma:
        pieces = [piece.replace(dialect.typed_comma, ",") for piece in pieces]
        if any(map(open_brackets, pieces)):
            pieces = [",".join(pieces)]
    elif len(pieces) > 1 and not pieces[0]:
        del pieces[0]
    pieces = ["" if piece.strip() == dialect.no_answer else piece for piece in pieces]
    if not "".join(pieces).strip():
        return ""
    if len(pieces) == 1:
        return cell if cell == pieces[0] else pieces[0]
    # Where the blanks are not the parts, they are the entries of one answer.
    is_as_typed = dialect.typed_comma and dialect.typed_comma not in cell
    return Pieces(cell if is_as_typed else "; ".join(pieces), tuple(pieces))


def _remarks(layout: Layout) -> list[Text]:
    headers = layout.headers
    student = layout.identities[0].columns
    answers = [
        f"“{excerpt(headers[index])}” → {target}"
        if target and str(target) != headers[index]
        else f"“{excerpt(headers[index])}”"
        for index, target in layout.answers.items()
    ]
    used = {*layout.answers, *(index for way in layout.identities for index in way.columns)}
    ordering = _time_columns(layout) + layout.roles.get(Role.ATTEMPT, [])
    if None in layout.answers.values():
        naming = layout.roles[Role.EXERCISE][:1] + layout.roles.get(Role.PART, [])[:1]
        answers[:0] = [listing(headers[index] for index in naming)]
        used.update(naming)
    who = listing(headers[index] for index in student) or "“”"
    remarks: list[Text] = [Message("intake.columns.used", student=who, answers=", ".join(answers))]
    if ordering:
        order = listing(headers[index] for index in sorted(ordering))
        remarks.append(Message("intake.columns.order", columns=order))
    used.update(ordering)
    if ignored := listing(header for index, header in enumerate(headers) if index not in used):
        remarks.append(Message("intake.columns.ignored", columns=ignored))
    return remarks


def submission_batch(submission: Submission, upload: Upload, matcher: Matcher) -> Batch:
    """Each answer is a row of its own, as it has a line of its own."""
    targets: list[Target] = []
    texts, lines = [], []
    for exercise, answer in submission.with_aside(matcher.find).answers.items():
        targets.append(matcher.target(exercise))
        lines.append(submission.line_of(exercise))
        texts.append(answer if isinstance(answer, str) else Pieces.of_parts(answer))
    if not texts:
        raise InputError(
            Notice(Message("intake.no-answers", student=submission.student), upload.file)
        )
    student = tidy_id(submission.student)
    role = Role.NAME if student == upload.name else Role.STUDENT
    return Batch(
        upload.file,
        range(len(texts)),
        [target.exercise for target in targets],
        [target.part for target in targets],
        texts,
        lines,
        [(role, [student] * len(texts))],
        times=[submission.submitted] * len(texts),
        submission=submission,
    )
