"""The errors that reach a person. An author's error and a learner's are different types."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from grader.text import Text, join

KeyPath: TypeAlias = tuple[str | int, ...]
_EXERCISE_KEYS = {("model",), ("known",), ("data",), ("counts",), ("censored",), ("draw",)}


def place_text(file: str, line: int | None) -> str:
    return file if line is None else f"{file}:{line}"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something wrong or worth knowing, and where: shown as `file:line: message`."""

    message: Text
    file: str = ""
    line: int | None = None

    @property
    def text(self) -> Text:
        return join((place_text(self.file, self.line), self.message), ": ")


class InputError(Exception):
    """Unusable arguments or files. A command prints the notices and exits with status 2."""

    def __init__(self, notices: Notice | Iterable[Notice]) -> None:
        self.notices = (notices,) if isinstance(notices, Notice) else tuple(notices)
        super().__init__(self.notices)


class AuthorError(Exception):
    """A fault in an exercise. `path` leads to its key, such as `("data", 3)`, to find the line."""

    def __init__(self, message: Text, path: KeyPath = ()) -> None:
        super().__init__(message, path)
        self.message = message
        self.path = path

    def under(self, *prefix: str | int) -> "AuthorError":
        return AuthorError(self.message, (*prefix, *self.path))

    def within(self, part: KeyPath) -> "AuthorError":
        """The error placed in a part, unless it is about the exercise's model or data."""
        return self if self.path[:1] in _EXERCISE_KEYS else self.under(*part)


class ReadError(Exception):
    """Typed text that is unreadable, ambiguous, undefined or of the wrong shape.

    `reason` is the stable code of a grade row, and `column` counts from 0 in the text as typed.
    """

    def __init__(self, reason: str, message: Text, column: int | None = None) -> None:
        super().__init__(reason, message, column)
        self.reason = reason
        self.message = message
        self.column = column
