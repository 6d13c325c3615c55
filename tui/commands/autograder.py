"""`mlequiz autograder`: build the zip that Gradescope runs."""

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
    help="The class list, with each student's email. Needed when papers differ by student.",
)
@click.option(
    "--out",
    "-o",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
@click.option(
    "--visibility",
    type=click.Choice(["after_published", "after_due_date", "visible"]),
    default="after_published",
    show_default=True,
    help="When students see their marks and feedback.",
)
@exercises_option
@language_option
def command(
    quiz_file: Path,
    roster_file: Path | None,
    path: Path,
    visibility: str,
    exercises: Path | None,
    language: str,
) -> None:
    """Build a Gradescope autograder for a quiz."""
    from grader.catalog.quiz import load_quiz
    from grader.classroom.autograder.bundle import write_autograder
    from grader.classroom.roster import read_roster

    quiz = load_quiz(quiz_file, exercises)
    roster = read_roster(roster_file) if roster_file else None
    report(roster.notices if roster else (), language)
    write_autograder(quiz, roster, path, language, visibility)
    tell(Message("gradescope.built", file=str(path)), language)
