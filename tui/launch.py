"""Runs the app in a terminal, and reports on it afterwards."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable

from grader.errors import InputError, Notice
from grader.study.store import Store
from grader.text import Message
from tui.app import StudyApp
from tui.console import tell
from tui.maths import is_busy


def has_terminal() -> bool:
    return sys.stdin.isatty()


def launch(
    store: Store, language: str, opening: Callable[[StudyApp], Awaitable[None]], ascii: bool | None
) -> None:
    if not has_terminal():
        raise InputError(Notice(Message("app.needs-terminal")))

    async def begin(app: StudyApp) -> None:
        # By default, a kill would leave the terminal raw and full of the app.
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(app.exit))
        await opening(app)

    app = StudyApp(store, language, begin, ascii)
    app.run()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if app.farewell:
        tell(app.farewell, app.look.language)
    if app.fault:
        raise app.fault
    if is_busy():
        # Python would wait for a slow model to be solved. Closing waits for any write.
        store.close()
        os._exit(0)
