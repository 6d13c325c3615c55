"""Options of the commands that open the app or write its work."""

from pathlib import Path

import click

ascii_option = click.option(
    "--ascii/--unicode",
    "ascii",
    default=None,
    help="Plain-text mathematics, for a terminal that lacks the glyphs. F4 switches in the app.",
)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
