"""The queue of exercises that went wrong or needed hints, scheduled by FSRS."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from grader.catalog.course import Course, Entry
from grader.study.store import Store

# Long enough to do something else first, and short enough to fall in the same sitting.
FIRST_STEP = timedelta(minutes=10)


class Due(NamedTuple):
    entry: Entry
    # Zero or less when it is due.
    seconds: float


def queue(store: Store, course: Course) -> list[Due]:
    """Soonest first. An exercise that has left the course keeps its card, and is not listed."""
    now = store.clock()
    cards = store.rows("SELECT exercise, due FROM cards WHERE course = ? ORDER BY due", course.key)
    return [Due(entry, due - now) for exercise, due in cards if (entry := course.entry(exercise))]


def due_now(store: Store, course: Course) -> list[Entry]:
    return [due.entry for due in queue(store, course) if due.seconds <= 0]


def enrol(store: Store, course: str, exercise: str) -> None:
    """Queue an exercise at its first slip, so that one which is given up comes back too."""
    due = store.clock() + FIRST_STEP.total_seconds()
    store.run("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, '')", course, exercise, due)


def rate(store: Store, course: str, exercise: str, forgot: bool, hinted: bool) -> None:
    """Schedule an exercise after a round. One that never went wrong stays out of the queue."""
    kept = store.value("SELECT card FROM cards WHERE course = ? AND exercise = ?", course, exercise)
    if kept is None and not (forgot or hinted):
        return
    from fsrs import Card, Rating, Scheduler

    now = datetime.fromtimestamp(store.clock(), UTC)
    card = Card.from_json(kept) if kept else Card(card_id=0, due=now)
    scheduler = Scheduler(
        learning_steps=[FIRST_STEP], relearning_steps=[FIRST_STEP], enable_fuzzing=False
    )
    rating = Rating.Again if forgot else Rating.Hard if hinted else Rating.Good
    # A clock that was set back must not make the time since the last review negative.
    card, _ = scheduler.review_card(card, rating, max(now, card.last_review or now))
    store.run(
        "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)",
        *(course, exercise, card.due.timestamp(), card.to_json()),
    )
