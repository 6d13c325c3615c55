"""`mlequiz export`: practice work as a submission file."""

from contextlib import closing
from pathlib import Path

import click

from tui.app_options import OUTPUT_FILE
from tui.console import tell
from tui.options import exercises_option, language_option


@click.command()
@click.option("--student", default="", help="Your id. Default: the one given to `learn`.")
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    help="Write to this file. Default: standard output.",
)
@exercises_option
@language_option
def command(student: str, output: Path | None, exercises: Path | None, language: str) -> None:
    """Write your practice work as a submission file that `mlequiz grade` reads."""
    from grader.catalog.course import open_course
    from grader.catalog.submission import submission_text
    from grader.errors import InputError, Notice
    from grader.study.export import practice_submission, write_submission
    from grader.study.store import Store
    from grader.text import Message

    course = open_course(exercises)
    with closing(Store()) as store:
        if not (student := student.strip() or store.setting("student")):
            raise InputError(Notice(Message("app.needs-student")))
        submission = practice_submission(store, course.key, student)
    if not submission.answers:
        raise InputError(Notice(Message("app.export.nothing")))
    if output:
        write_submission(output, submission)
    else:
        click.echo(submission_text(submission), nl=False)
    tell(Message("app.export.done", count=len(submission.answers)), language)
