"""Whose answers a record or a file may hold, when it is too broken to be read."""

import re

from grader.catalog.submission import Unread
from grader.classroom.intake.people import identities, tidy_id
from grader.errors import Notice

# Students name themselves near the start.
HEAD = 1000
_PAIR = re.compile(r"""(\w[\w -]{0,40})["']? *: *["']?([^\n"',}]*)""")


def unread(notice: Notice, text: str = "", uploader: str = "") -> Unread:
    """`text` is the JSON or YAML that could not be read."""
    pairs = _PAIR.findall(text[:HEAD])
    ways = identities([key for key, _ in pairs])
    signs = [*(tidy_id(pairs[way.columns[0]][1]) for way in ways[:1]), uploader]
    return Unread(notice.message, notice.file, notice.line, tuple(filter(None, signs)))
