"""`mlequiz check`: every problem in exercise, chapter and quiz files."""

from pathlib import Path

import click

from grader.text import Message
from tui.console import tell
from tui.options import exercises_option, language_option

FOUND_PROBLEMS = 1


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@exercises_option
@click.option(
    "--variants",
    type=click.IntRange(1, 10_000),
    default=20,
    show_default=True,
    help="How many students' samples to try for each exercise with `draw`.",
)
@language_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[Path, ...],
    exercises: Path | None,
    variants: int,
    language: str,
) -> None:
    """Find every problem in exercise and quiz files.

    PATHS are files or folders; with none, the built-in course is checked. Each problem is printed
    as file:line: message, and makes the exit status 1. Warnings go to standard error.
    """
    from grader.catalog.checks import Checker
    from grader.typeset.plain import plain

    checker = Checker(exercises, variants)
    problems = warnings = 0
    for finding in checker.check(paths):
        line = " ".join(plain(finding.notice.text, language).splitlines())
        click.echo(line, err=finding.warning)
        problems += not finding.warning
        warnings += finding.warning
    counts = {"files": checker.files, "problems": problems, "warnings": warnings}
    tell(Message("catalog.check.summary", **counts), language)
    context.exit(FOUND_PROBLEMS if problems else 0)
