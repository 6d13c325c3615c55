"""Tells what a file holds, and reads it as tables and submissions."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.catalog.delimited import split_rows
from grader.catalog.submission import Submission, read_submission
from grader.catalog.yamltext import read_yaml
from grader.classroom.intake.archive import MAX_FILE_BYTES, is_workbook
from grader.classroom.intake.records import Record, read_records, records_table
from grader.classroom.intake.table import Table
from grader.classroom.intake.unread import unread
from grader.errors import InputError, Notice
from grader.files import decode, read_file
from grader.text import Message

YAML = (".yaml", ".yml")
JSON = (".json", ".jsonl", ".ndjson")
DELIMITED = (".csv", ".tsv", ".tab")
WORKBOOK = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_LOOKS_LIKE_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*[\[\]]')
_LOOKS_LIKE_A_SUBMISSION = re.compile(r"""^[ \t]*["']?(answers|답안)["']? *[:：]""", re.I | re.M)
_START = 4096
# From this many characters, it is worth the time to keep one copy of each recurring cell.
_LARGE = 16_000_000


def contents(
    data: bytes, file: str, notices: list[Notice], student: str = ""
) -> Iterator[Table | Submission]:
    """By what the file holds where its name does not say. `student` is for one that names none."""
    if is_workbook(data, file):
        from grader.classroom.intake.workbook import read_workbook

        yield from read_workbook(data, file)
        return
    text = decode(data, file).lstrip("\ufeff")
    name = file.lower()
    if not text or text.isspace():
        raise InputError(Notice(Message("intake.empty"), file))
    if name.endswith(YAML):
        yield read_submission(text, file, student)
    elif name.endswith(JSON) or _LOOKS_LIKE_JSON.match(text):
        yield from _from_json(read_records(text, file, notices), file, notices, student)
    elif not name.endswith(DELIMITED) and _LOOKS_LIKE_A_SUBMISSION.search(text[:_START]):
        yield read_submission(text, file, student)
    else:
        yield delimited_table(text, file)


def delimited_table(text: str, file: str) -> Table:
    delimited = split_rows(text)
    lines, rows = [], []
    is_large = len(text) > _LARGE
    first_copy = dict[str, str]().setdefault
    for line, cells in delimited.rows:
        lines.append(line)
        rows.append(tuple(map(first_copy, cells, cells)) if is_large else cells)
    return Table(file, rows, lines, delimited.delimiter)


def _from_json(
    records: list[Record], file: str, notices: list[Notice], student: str
) -> Iterator[Table | Submission]:
    if not records:
        raise InputError(Notice(Message("intake.no-records"), file))
    rows = []
    for line, record in records:
        if not (isinstance(record, dict) and isinstance(record.get("answers"), dict)):
            rows.append((line, record))
            continue
        text = json.dumps(record, ensure_ascii=False)
        try:
            submission = read_submission(text, file, student)
        except InputError as error:
            notices += [unread(replace(notice, line=line), text) for notice in error.notices]
        else:
            yield replace(submission, lines=dict.fromkeys(submission.lines, line))
    if rows:
        yield records_table(rows, file)


def read_tables(path: Path) -> list[Table]:
    """An instructor's own list, such as a roster. One unreadable record makes it unusable."""
    file, data = str(path), read_file(path, MAX_FILE_BYTES)
    notices: list[Notice] = []
    if file.lower().endswith(YAML):
        document = read_yaml(decode(data, file), file)
        items = document.data if isinstance(document.data, list) else [document.data]
        records = [(document.line_of((place,)) or 1, item) for place, item in enumerate(items)]
        return [records_table(records, file)]
    tables = [found for found in contents(data, file, notices) if isinstance(found, Table)]
    if notices:
        raise InputError(notices)
    return tables
