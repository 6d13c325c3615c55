"""`mlequiz schema`: the JSON Schema of the files that authors write."""

import click

from tui.options import language_option


@click.command("schema")
@click.argument("kind", type=click.Choice(["exercise", "quiz", "chapter"]), default="exercise")
@language_option
def command(kind: str, language: str) -> None:
    """Print a JSON Schema, for completion in an editor."""
    import json

    from grader.catalog.schema import json_schema

    click.echo(json.dumps(json_schema(kind), ensure_ascii=False, indent=2))
