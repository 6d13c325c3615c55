"""The SQLite file that holds a learner's progress: its format, and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.errors import InputError, Notice
from grader.text import Message

FORMAT = 1
FILE_NAME = "progress.sqlite3"
# "MLEQ", in the file's header, tells our database from another program's.
APPLICATION = 0x4D4C4551
PATIENCE_SECONDS = 10

SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE lessons (course TEXT, chapter TEXT, PRIMARY KEY (course, chapter));
CREATE TABLE problems (digest TEXT PRIMARY KEY, snapshot TEXT NOT NULL);
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY, quiz TEXT NOT NULL, student TEXT NOT NULL, source TEXT NOT NULL,
    paper TEXT NOT NULL, output TEXT NOT NULL, started REAL NOT NULL, finished REAL
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, course TEXT NOT NULL, exercise TEXT NOT NULL, purpose TEXT NOT NULL,
    student TEXT NOT NULL, seed TEXT NOT NULL, fingerprint TEXT NOT NULL,
    sitting INTEGER NOT NULL, standing INTEGER NOT NULL DEFAULT 0,
    UNIQUE (course, exercise, purpose, student, seed, fingerprint, sitting)
);
CREATE INDEX rounds_by_standing ON rounds (course, sitting, exercise, standing);
CREATE INDEX rounds_by_sitting ON rounds (sitting);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, round INTEGER NOT NULL REFERENCES rounds, part TEXT NOT NULL,
    text TEXT NOT NULL, status TEXT NOT NULL, reason TEXT NOT NULL, counts INTEGER NOT NULL,
    costs INTEGER NOT NULL, diagnosis TEXT, problem TEXT NOT NULL REFERENCES problems,
    at REAL NOT NULL
);
CREATE INDEX attempts_by_round ON attempts (round);
CREATE INDEX attempts_by_mistake ON attempts (reason, round) WHERE diagnosis IS NOT NULL;
CREATE TABLE hints (
    id INTEGER PRIMARY KEY, round INTEGER NOT NULL REFERENCES rounds, part TEXT NOT NULL,
    rung INTEGER NOT NULL, counts INTEGER NOT NULL, at REAL NOT NULL, UNIQUE (round, part, rung)
);
CREATE TABLE drafts (
    round INTEGER REFERENCES rounds, part TEXT, text TEXT NOT NULL, PRIMARY KEY (round, part)
);
CREATE TABLE cards (
    course TEXT, exercise TEXT, due REAL NOT NULL, card TEXT NOT NULL,
    PRIMARY KEY (course, exercise)
)
"""

_CANNOT_WRITE = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)


def home_folder() -> Path:
    if chosen := os.environ.get("MLEQUIZ_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("mlequiz", appauthor=False)


class Database:
    """One connection, which threads take in turn. Every failure is an `InputError`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home_folder()) / FILE_NAME
        self._turn = threading.RLock()
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self.run("PRAGMA synchronous = FULL")
            self._prepare()
        except InputError:
            self.close()
            raise

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self._turn, self._explained():
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        found = self.rows(query, *values)
        return found[0][0] if found else None

    def run(self, statement: str, *values: Any) -> None:
        self.rows(statement, *values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and no other terminal writes between what is read and written here."""
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            self.run("BEGIN IMMEDIATE")
            with self._explained(), self._connection:
                yield

    def _prepare(self) -> None:
        with self.transaction():
            version = self.value("PRAGMA user_version")
            if not self.value("SELECT count(*) FROM sqlite_master"):
                for statement in SCHEMA.split(";"):
                    self.run(statement)
                self.run(f"PRAGMA application_id = {APPLICATION}")
                self.run(f"PRAGMA user_version = {FORMAT}")
            elif self.value("PRAGMA application_id") != APPLICATION:
                raise self._error(Message("study.store.foreign"))
            elif version > FORMAT:
                raise self._error(Message("study.store.newer", format=version))
            # Otherwise a damaged page is met only when it is read, after others were written.
            elif (finding := self.value("PRAGMA quick_check(1)")) != "ok":
                raise self._error(Message("study.store.damaged", cause=finding.splitlines()[-1]))
            else:
                # A write that is taken back finds a read-only home before any work is at stake.
                self.run(f"PRAGMA user_version = {FORMAT}")
                self.run("ROLLBACK")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or str(error)
            raise self._error(Message("study.store.cannot-write", cause=cause)) from error
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            kind = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if kind == sqlite3.SQLITE_BUSY:
                raise self._error(Message("study.store.busy")) from error
            if kind in _CANNOT_WRITE:
                raise self._error(Message("study.store.cannot-write", cause=str(error))) from error
            raise self._error(Message("study.store.damaged", cause=str(error))) from error

    def _error(self, message: Message) -> InputError:
        return InputError(Notice(message, str(self.path)))
