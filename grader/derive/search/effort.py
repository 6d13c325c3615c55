"""Limits on the work spent on an own model, and the error that ends an attempt at a proof."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from grader.text import Message

# Processor time. Counted budgets end every search long before this, on any machine.
SECONDS = 60


class Unproved(Exception):
    """The global maximum could not be established. `reason` says what stood in the way."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class Budget:
    """Counts operations rather than seconds, so that every machine gives up at the same point."""

    def __init__(self, operations: int = 3_000_000) -> None:
        self._left = operations

    def spend(self, operations: int) -> None:
        self._left -= operations
        if self._left < 0:
            raise Unproved(Message("search.too-much-work"))


class OutOfTime(BaseException):
    """Not an `Exception`, which SymPy would swallow in places."""


@contextmanager
def time_limit(seconds: float = SECONDS) -> Iterator[None]:
    """Raise `OutOfTime` in this thread, whichever it is, once that much processor time is used.

    Signals reach only the main thread, and Windows has no alarm, so a watcher asks the interpreter.
    """
    worker = ctypes.c_ulong(threading.get_ident())
    deadline = time.process_time() + seconds
    finished = threading.Event()
    leaving = threading.Lock()

    def watch() -> None:
        while not finished.wait(max(deadline - time.process_time(), 0.01)):
            with leaving:
                if time.process_time() >= deadline and not finished.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(OutOfTime))
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with leaving:
            finished.set()
