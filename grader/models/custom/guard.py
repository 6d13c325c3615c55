"""Whatever stops the work on an own model becomes an error on its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.derive.search.effort import SECONDS, OutOfTime, Unproved, time_limit
from grader.errors import AuthorError, KeyPath, ReadError
from grader.text import Message


@contextmanager
def guarded(path: KeyPath) -> Iterator[None]:
    try:
        with time_limit():
            yield
    except OutOfTime:
        raise AuthorError(Message("custom.out-of-time", seconds=SECONDS), path) from None
    except Unproved as obstacle:
        raise AuthorError(Message("custom.cannot-use", reason=obstacle.reason), path) from None
    except ReadError as error:
        raise AuthorError(error.message, path) from None
