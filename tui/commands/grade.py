"""`mlequiz grade`."""

import gc
import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.errors import InputError, Notice
from grader.text import Message
from tui.console import report, tell
from tui.options import INPUT_FILE, exercises_option, language_option

if TYPE_CHECKING:
    from grader.classroom.output.changes import Change
    from grader.classroom.results import Results

_FORMAT_OF_SUFFIX = {".json": "json", ".txt": "table"}
_COLOURS = {"correct": "green", "follow-through": "green", "wrong": "red", "review": "magenta"}
_NOTICES_OF_A_KIND = 200


def _output_option(name: str, help: str, metavar: str = "FILE") -> Callable[[Any], Any]:
    return click.option(name, type=click.Path(path_type=Path), metavar=metavar, help=help)


@click.command("grade")
@click.argument(
    "submissions", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False)
)
@exercises_option
@click.option("--quiz", type=INPUT_FILE, help="The quiz that was set: its points, pools and seed.")
@click.option(
    "--roster", type=INPUT_FILE, help="The class list, or a gradebook exported from Canvas."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="START=EXERCISE",
    help="The column whose header starts with START answers EXERCISE or EXERCISE:PART.",
)
@click.option("--student-column", default="", metavar="HEADER", help="The column of student ids.")
@click.option("--overrides", type=INPUT_FILE, help="Your decisions on held rows and appeals.")
@click.option(
    "--compare", type=INPUT_FILE, help="An earlier run's CSV or JSON: list what has moved."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    help="Default: a table, or what the name of --output says.",
)
@_output_option("--output", "Write the rows here and not to standard output.")
@_output_option("--gradebook", "Write a CSV with a row for each student.")
@_output_option("--canvas", "Write a CSV for Canvas's gradebook import.")
@_output_option("--moodle", "Write a CSV for Moodle's grade import.")
@click.option("--assignment", default="", metavar="NAME", help="The grade column in those two.")
@_output_option("--held", "Write the rows held for review, to fill in for --overrides.")
@_output_option("--report", "Write the class report, one HTML page.")
@_output_option("--feedback", "Write a page for each student, with worked solutions.", "FOLDER")
@_output_option("--gradescope", "Write Gradescope's results.json for one student.")
@language_option
def command(
    submissions: tuple[str, ...],
    exercises: Path | None,
    quiz: Path | None,
    roster: Path | None,
    columns: tuple[str, ...],
    student_column: str,
    overrides: Path | None,
    compare: Path | None,
    form: str | None,
    language: str,
    **wanted: Any,
) -> None:
    """Grade a class.

    SUBMISSIONS are tables (CSV, TSV, xlsx, JSON, JSON Lines), submission files, folders or zips
    of those, or - for standard input. A table has the columns student, exercise and answer, or a
    student column and then a column for each exercise.

    \b
    mlequiz grade class.csv
    mlequiz grade form.xlsx --column 'Q1=9.2.1' --gradebook grades.csv
    mlequiz grade submissions.zip --quiz week3.yaml --report report.html
    """
    with _seldom_collecting():
        from grader.classroom.grading import grade_class
        from grader.classroom.output.changes import change_lines, changes_since, read_earlier
        from grader.classroom.output.files import Files
        from grader.classroom.output.table import summary
        from tui.progress import progress_bar

        files = Files(**wanted)
        sources = [sys.stdin.buffer if name == "-" else Path(name) for name in submissions]
        named: list[Path | int] = [path for path in (quiz, roster, overrides, compare) if path]
        named += [0 if name == "-" else Path(name) for name in submissions]
        files.check(named)
        earlier = read_earlier(compare) if compare else None
        try:
            with progress_bar(language) as progress:
                results = grade_class(
                    sources, exercises, quiz, roster, overrides, columns, student_column, progress
                )
        except InputError as error:
            raise InputError(_first_few(error.notices)) from error
        files.check(results.inputs)
        changes = None if earlier is None else changes_since(earlier, results)

        report(results.remarks, language)
        if files.output:
            form = form or _FORMAT_OF_SUFFIX.get(files.output.suffix.lower(), "csv")
        rows = _rows(results, changes, form or "table", language, bool(files.output))
        saved = "".join(rows) if files.output else ""
        # Files come first, so that a reader who closes the pipe early loses none of them.
        written = list(files.write(results, saved.encode(), language))
        for piece in rows:
            click.echo(piece, nl=False, color=True)
        report(_first_few(results.notices), language)
        moved = () if changes is None else change_lines(changes, results)
        for line in (*moved, *summary(results), *written):
            tell(line, language)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Millions of rows live until the end; searching them all for garbage would double the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(2_000_000, 1000, 1000)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)


def _rows(
    results: "Results", changes: "Sequence[Change] | None", form: str, language: str, to_file: bool
) -> Iterator[str]:
    from grader.classroom.output.rows import csv_rows, json_rows
    from grader.classroom.output.table import table_rows

    if form == "json":
        return json_rows(results, language, changes)
    if form == "csv":
        return csv_rows(results, language, for_excel=to_file)
    if to_file or not sys.stdout.isatty():
        return table_rows(results, language)
    return table_rows(results, language, shutil.get_terminal_size().columns, _painted)


def _painted(text: str, status: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, _COLOURS.get(status, "yellow"))


def _first_few(notices: Sequence[Notice]) -> Iterator[Notice]:
    """Thousands of one kind would bury the others."""
    seen: Counter[str] = Counter()
    for notice in notices:
        kind = notice.message.code if isinstance(notice.message, Message) else ""
        seen[kind] += 1
        if seen[kind] <= _NOTICES_OF_A_KIND:
            yield notice
    if more := sum(max(count - _NOTICES_OF_A_KIND, 0) for count in seen.values()):
        yield Notice(Message("grading.summary.more", count=f"{more:,}"))
