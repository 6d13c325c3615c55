"""Keys, clicks and timers take turns, so that what is typed ahead lands where it was meant to.

Textual hands each key to whichever widget has focus when it arrives. An answer typed while the
one before it is being marked, or while SymPy loads, would go to the wrong part or be lost.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from textual.app import App
from textual.dom import DOMNode

from grader.errors import AuthorError, InputError, Notice

Turn: TypeAlias = Callable[[], Awaitable[object]]


class Turns:
    def __init__(self, app: App[Any], complain: Callable[[tuple[Notice, ...]], None]) -> None:
        self._app = app
        self._complain = complain
        self._waiting: asyncio.Queue[Turn] = asyncio.Queue()

    def add(self, turn: Turn) -> None:
        self._waiting.put_nowait(turn)

    async def take(self) -> None:
        """Run each turn in order, for as long as the app does."""
        while True:
            turn = await self._waiting.get()
            try:
                await turn()
            except InputError as error:
                self._complain(error.notices)
            except AuthorError as error:
                self._complain((Notice(error.message),))
            # A key that is not handled where it lands bubbles up, a message queue at a time.
            for node in (self._app.focused or self._app.screen).ancestors_with_self:
                await _drained(node)


async def _drained(node: DOMNode) -> None:
    reached = asyncio.Event()
    # What the node posts to itself while handling a key is queued behind the first call.
    if node.call_later(node.call_later, reached.set):
        waiting = asyncio.ensure_future(reached.wait())
        # A widget that is removed meanwhile never answers.
        ended = () if isinstance(node, App) else (node.task,)
        await asyncio.wait((waiting, *ended), return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
