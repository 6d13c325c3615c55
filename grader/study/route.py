"""The way through a course, stop by stop, and which stop comes next."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from grader.catalog.course import Chapter, Course
from grader.messages import LANGUAGES
from grader.study.mastery import topic_name
from grader.study.store import Standing, Store
from grader.text import Text, source


class Kind(StrEnum):
    LESSON = "lesson"
    EXERCISE = "exercise"
    QUIZ = "quiz"


@dataclass(frozen=True, eq=False)
class Stop:
    kind: Kind
    # A lesson goes by the id of its chapter.
    id: str
    title: Text
    chapter: Chapter
    standing: Standing
    path: Path | None = None
    model: str = ""
    topics: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.id}"


class Route:
    """The course as it stands for this learner at this moment."""

    def __init__(self, store: Store, course: Course) -> None:
        self._store = store
        self._setting = f"place:{course.key}"
        standings = store.standings(course.key)
        read = store.lessons_read(course.key)
        sat = store.quiz_sources()
        self.stops: list[Stop] = []
        for chapter in course.chapters:
            if chapter.lesson:
                standing = Standing.SOLVED if chapter.id in read else Standing.NEW
                self.stops.append(Stop(Kind.LESSON, chapter.id, chapter.title, chapter, standing))
            for entry in chapter.entries:
                standing = standings.get(entry.id, Standing.NEW)
                about = (entry.path, entry.model or "", entry.topics)
                self.stops.append(
                    Stop(Kind.EXERCISE, entry.id, entry.title, chapter, standing, *about)
                )
            for quiz in chapter.quizzes:
                finished = sat.get(str(quiz.path.resolve()))
                standing = {None: Standing.NEW, False: Standing.STARTED, True: Standing.SOLVED}[
                    finished
                ]
                self.stops.append(
                    Stop(Kind.QUIZ, quiz.id, quiz.title, chapter, standing, quiz.path)
                )
        self._places = {stop.name: place for place, stop in enumerate(self.stops)}

    def find(self, name: str) -> Stop | None:
        return self.stops[self._places[name]] if name in self._places else None

    def beside(self, name: str, step: int) -> Stop | None:
        place = self._places[name] + step if name in self._places else -1
        return self.stops[place] if 0 <= place < len(self.stops) else None

    def after(self, name: str) -> Stop | None:
        """The next stop that is not finished, going round from the one named."""
        place = self._places.get(name, -1)
        others = self.stops[place + 1 :] + self.stops[: max(place, 0)]
        return next((stop for stop in others if not stop.standing.finished), None)

    @property
    def last(self) -> Stop | None:
        """Where the learner was last."""
        return self.find(self._store.setting(self._setting))

    @property
    def onward(self) -> Stop | None:
        """Where to go on from there. None when all is finished."""
        last = self.last
        return (
            last if last and not last.standing.finished else self.after(last.name if last else "")
        )

    def visit(self, stop: Stop) -> None:
        self._store.remember(self._setting, stop.name)

    def search(self, query: str) -> list[Stop]:
        """The stops that have every word in their id, title, chapter, model or topics."""
        words = _folded(query).split()
        return [stop for stop in self.stops if all(map(_haystack(stop).__contains__, words))]


def solved_of(stops: list[Stop]) -> tuple[int, int]:
    exercises = [stop for stop in stops if stop.kind is Kind.EXERCISE]
    return sum(stop.standing.solved for stop in exercises), len(exercises)


def _haystack(stop: Stop) -> str:
    titles = (stop.title, stop.chapter.title, *map(topic_name, stop.topics))
    wordings = [source(title, language) for title in titles for language in LANGUAGES]
    return _folded(" ".join((stop.id, stop.model, *stop.topics, *wordings)))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
