"""Options that several subcommands share."""

from pathlib import Path

import click

from grader.messages import LANGUAGES
from tui.console import LANGUAGE_KEY, chosen_language

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _remember_language(context: click.Context, _: click.Parameter, value: str | None) -> str:
    if value:
        context.meta[LANGUAGE_KEY] = value
    return chosen_language()


language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    callback=_remember_language,
    help="Language of the output. Default: from the locale.",
)
exercises_option = click.option(
    "--exercises",
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder of exercises to use in place of the built-in course.",
)
