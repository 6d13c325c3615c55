"""How well each topic is known, and which mistakes keep coming back."""

import json
from dataclasses import dataclass

from grader.catalog.course import Course, Entry
from grader.messages import DEFAULT_LANGUAGE, area_templates
from grader.study.store import NO_SITTING, Standing, Store
from grader.text import Authored, Message, Text

# What an exercise adds to its topics, in hundredths, by how its latest finished round went.
WORTH = {Standing.UNAIDED: 100, Standing.SOLVED: 70, Standing.SHOWN: 20}
# A quiz that is still being sat must not show through here.
_IN_THE_OPEN = "(sitting = ? OR sitting IN (SELECT id FROM sittings WHERE finished NOT NULL))"


@dataclass(frozen=True)
class Topic:
    name: Text
    percent: int
    solved: int
    total: int
    # The exercise with the most to gain.
    weakest: Entry


@dataclass(frozen=True)
class Habit:
    reason: str
    times: int
    # From the latest time that it happened.
    feedback: Text
    entry: Entry | None


def topic_name(topic: str) -> Text:
    """The usual topics have a name in each language. Any other reads as its author wrote it."""
    if topic.casefold() in area_templates("topics", DEFAULT_LANGUAGE):
        return Message(f"topics.{topic.casefold()}")
    return topic[:1].upper() + topic[1:]


def topics(store: Store, course: Course) -> list[Topic]:
    """In the order that the course meets them. An exercise with no topic goes under its chapter."""
    latest = store.rows(
        "SELECT exercise, standing, max(id) FROM rounds"
        f" WHERE course = ? AND standing >= ? AND {_IN_THE_OPEN} GROUP BY exercise",
        *(course.key, Standing.SHOWN, NO_SITTING),
    )
    standings = {exercise: Standing(standing) for exercise, standing, _ in latest}
    grouped: dict[Text, list[tuple[Entry, Standing]]] = {}
    for chapter in course.chapters:
        for entry in chapter.entries:
            for name in dict.fromkeys(map(topic_name, entry.topics)) or [chapter.title]:
                grouped.setdefault(name, []).append((entry, standings.get(entry.id, Standing.NEW)))
    return [
        Topic(
            name,
            percent=sum(WORTH.get(standing, 0) for _, standing in found) // len(found),
            solved=sum(standing.solved for _, standing in found),
            total=len(found),
            weakest=min(found, key=lambda pair: pair[1])[0],
        )
        for name, found in grouped.items()
    ]


def habits(store: Store, course: Course, limit: int = 5) -> list[Habit]:
    """The commonest diagnosed mistakes, each counted once a round."""
    counted = store.rows(
        "SELECT reason, count(DISTINCT round) AS times, max(attempts.id) AS latest"
        " FROM attempts JOIN rounds ON rounds.id = round"
        f" WHERE diagnosis IS NOT NULL AND course = ? AND {_IN_THE_OPEN}"
        " GROUP BY reason ORDER BY times DESC, latest DESC LIMIT ?",
        *(course.key, NO_SITTING, limit),
    )
    found = []
    for reason, times, latest in counted:
        [(diagnosis, exercise)] = store.rows(
            "SELECT diagnosis, exercise FROM attempts JOIN rounds ON rounds.id = round"
            " WHERE attempts.id = ?",
            latest,
        )
        found.append(
            Habit(reason, times, Authored.of(json.loads(diagnosis)), course.entry(exercise))
        )
    return found
