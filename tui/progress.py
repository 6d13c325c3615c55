"""A progress bar on standard error, for runs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from grader.text import Text
from grader.typeset.plain import plain

if TYPE_CHECKING:
    from rich.progress import Progress

# Seconds before the bar appears. A quick run neither flickers nor pays for loading it.
PATIENCE = 1.0


@contextmanager
def progress_bar(language: str) -> Iterator[Callable[[Text, int, int | None], None]]:
    """Gives a function to call with the stage, how much of it is done, and out of how much."""
    due = time.monotonic() + PATIENCE
    bar: Progress | None = None

    def advance(stage: Text, done: int, total: int | None) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() < due:
                return
            bar = stack.enter_context(_bar())
        bar.update(bar.task_ids[0], description=plain(stage, language), completed=done, total=total)

    with ExitStack() as stack:
        yield advance if sys.stderr.isatty() else lambda stage, done, total: None


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar
