"""`mlequiz new`: a short working file to start from."""

from pathlib import Path

import click

from grader.text import Message
from tui.console import tell
from tui.options import language_option


@click.command("new")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--model",
    metavar="NAME",
    help="A built-in model, or `density` or `probabilities` for your own. Default: bernoulli.",
)
@click.option("--quiz", is_flag=True, help="Write a quiz on the exercises beside FILE.")
@language_option
def command(file: Path | None, model: str | None, quiz: bool, language: str) -> None:
    """Start an exercise or a quiz. No file is ever overwritten.

    \b
    mlequiz new heights --model normal    writes heights.yaml
    mlequiz new poisson                   writes poisson.yaml
    mlequiz new week-3 --quiz             writes week-3.yaml
    """
    from grader.catalog.starters import QUIZ, start_file

    if quiz and model:
        raise click.UsageError("Give --model or --quiz, not both.")
    path = start_file(file, QUIZ if quiz else model, language)
    click.echo(path)
    tell(Message("catalog.new.next", file=str(path)), language)
