"""A learner's progress: settings, lessons read, and how far each exercise has got."""

import time
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path

from grader.study.database import Database

# The `sitting` of a round that belongs to no quiz.
NO_SITTING = 0


class Standing(IntEnum):
    """How a round went, from worst to best. The numbers are stored."""

    NEW = 0
    STARTED = 1
    SHOWN = 2
    SOLVED = 3
    UNAIDED = 4

    @property
    def finished(self) -> bool:
        return self >= Standing.SHOWN

    @property
    def solved(self) -> bool:
        return self >= Standing.SOLVED


class Store(Database):
    def __init__(self, folder: Path | None = None, clock: Callable[[], float] = time.time) -> None:
        super().__init__(folder)
        self.clock = clock

    def setting(self, name: str) -> str:
        return self.value("SELECT value FROM settings WHERE name = ?", name) or ""

    def remember(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def lessons_read(self, course: str) -> set[str]:
        return {row[0] for row in self.rows("SELECT chapter FROM lessons WHERE course = ?", course)}

    def read_lesson(self, course: str, chapter: str) -> None:
        self.run("INSERT OR IGNORE INTO lessons VALUES (?, ?)", course, chapter)

    def standings(self, course: str) -> dict[str, Standing]:
        """The best round of each exercise, outside quizzes."""
        best = self.rows(
            "SELECT exercise, max(standing) FROM rounds WHERE course = ? AND sitting = ?"
            " GROUP BY exercise",
            course,
            NO_SITTING,
        )
        return {exercise: Standing(standing) for exercise, standing in best}

    def quiz_sources(self) -> dict[str, bool]:
        """By quiz file, whether a sitting of it has been handed in."""
        found = self.rows("SELECT source, count(finished) FROM sittings GROUP BY source")
        return {source: bool(finished) for source, finished in found}
