"""The `mlequiz` command: finds subcommands lazily, and turns errors into plain messages."""

import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from grader.errors import InputError, Notice
from grader.text import Message
from tui import commands
from tui.console import chosen_language, report
from tui.options import language_option
from tui.tuning import tune

UNUSABLE_INPUT = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except InputError as error:
            notices = error.notices
        except OSError as error:
            notices = (Notice(error.strerror or str(error), str(error.filename or "")),)
        except Exception as error:
            if os.environ.get("MLEQUIZ_DEBUG"):
                raise
            cause = f"{type(error).__name__}: {error}"
            notices = (Notice(Message("common.internal-error", cause=cause)),)
        report(notices, chosen_language())
        raise click.exceptions.Exit(UNUSABLE_INPUT)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="mlequiz")
@language_option
@click.pass_context
def cli(context: click.Context, language: str) -> None:
    """Exercises and quizzes on maximum likelihood estimation, marked exactly.

    With no command, opens the course where you left off.
    """
    if context.invoked_subcommand is None:
        from tui.commands.learn import command

        context.invoke(command, language=language)


def main() -> None:
    tune()
    # Pipes on Windows, and the C locale, would otherwise refuse Greek and Korean.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="mlequiz")
