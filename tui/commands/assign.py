"""`mlequiz assign`: hand a quiz out to a roster."""

import sys
from pathlib import Path

import click

from grader.text import Message
from tui.console import report, tell
from tui.options import INPUT_FILE, exercises_option, language_option


@click.command()
@click.argument("quiz_file", metavar="QUIZ", type=INPUT_FILE)
@click.option(
    "--roster",
    "roster_file",
    type=INPUT_FILE,
    required=True,
    help="The class list: a CSV or workbook, or one student id a line.",
)
@click.option(
    "--out",
    "-o",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to. Default: QUIZ-handouts, in the current folder.",
)
@click.option("--replace", is_flag=True, help="Write over earlier handouts that differ.")
@exercises_option
@language_option
def command(
    quiz_file: Path,
    roster_file: Path,
    folder: Path | None,
    replace: bool,
    exercises: Path | None,
    language: str,
) -> None:
    """Hand out a quiz: each student's own variant, and your key.

    Each student gets a page to print and a file for `mlequiz quiz`, in students/. The answers
    and worked solutions go apart from them, in key/.
    """
    from grader.catalog.quiz import load_quiz
    from grader.classroom.pages.handouts import ALL_PAPERS, KEY_INDEX, STUDENTS_FOLDER, assign
    from grader.classroom.roster import read_roster

    quiz, roster = load_quiz(quiz_file, exercises), read_roster(roster_file)
    report(roster.notices, language)
    folder = folder or Path(f"{quiz_file.stem}-handouts")
    students = roster.students
    with click.progressbar(
        length=len(students), file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True
    ) as bar:
        warnings = assign(
            quiz,
            students,
            folder,
            language,
            inputs=[roster_file],
            replace=replace,
            advance=lambda: bar.update(1),
        )
    report(warnings, language)
    handed, papers, key = (str(folder / name) for name in (STUDENTS_FOLDER, ALL_PAPERS, KEY_INDEX))
    done = Message("assign.done", count=len(students), students=handed, papers=papers, key=key)
    tell(done, language)
