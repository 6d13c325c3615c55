"""`mlequiz list`: the exercises of a course."""

from pathlib import Path

import click

from tui.console import report
from tui.options import exercises_option, language_option


@click.command("list")
@exercises_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
@language_option
def command(exercises: Path | None, as_json: bool, language: str) -> None:
    """List the exercises, chapter by chapter."""
    import json

    from grader.catalog.course import open_course
    from grader.catalog.listing import listing_lines, listing_records

    course = open_course(exercises)
    if as_json:
        click.echo(json.dumps(listing_records(course, language), ensure_ascii=False, indent=2))
    elif lines := listing_lines(course, language):
        click.echo("\n".join(lines))
    report(course.notices, language)
