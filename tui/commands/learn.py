"""`mlequiz learn`: the app, on one exercise or on a course."""

import os.path
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.app_options import ascii_option
from tui.options import exercises_option, language_option

if TYPE_CHECKING:
    from grader.catalog.course import Course


@click.command()
@click.argument("target", metavar="[EXERCISE | FOLDER]", required=False)
@exercises_option
@click.option("--student", help="Your id, which decides your numbers. It is remembered.")
@ascii_option
@language_option
def command(
    target: str | None,
    exercises: Path | None,
    student: str | None,
    ascii: bool | None,
    language: str,
) -> None:
    """Practise an exercise (an id or a file), or a folder of them as a course.

    With neither, opens the course where you left off. Files are reloaded when they are saved.
    """
    from grader.study.store import Store
    from tui.guide import begin
    from tui.launch import has_terminal, launch

    find = partial(_find, target, exercises)
    if not has_terminal():
        _try_out(*find())
    with closing(Store()) as store:
        if student is not None:
            store.remember("student", student.strip())
        launch(store, language, partial(begin, find=find), ascii)


def _try_out(course: "Course", exercise: str | None) -> None:
    """With no terminal to open it in, a broken file is the more useful thing to hear of."""
    from grader.questions.task import pose

    if exercise:
        pose(course.load(exercise)).prepare()


def _find(target: str | None, exercises: Path | None) -> tuple["Course", str | None]:
    """The course to open, and the id of the exercise to open in it."""
    from grader.catalog.course import no_such_exercise, open_course
    from grader.catalog.folders import is_yaml
    from grader.errors import InputError, Notice
    from grader.text import Message

    if target is None:
        return open_course(exercises), None
    path = Path(target)
    # Unlike Path's, this says no to a name that is too long to be a file's.
    exists = os.path.exists(target)  # noqa: PTH110
    if not is_yaml(path) and not (exists and path.name != target):
        course = open_course(exercises)
        if entry := course.entry(target):
            return course, entry.id
        if course.holds(target):
            course.load(target)
        if not exists:
            raise InputError(Notice(no_such_exercise(target, course)))
    course = open_course(path)
    if path.is_dir():
        if not (course.chapters or course.notices):
            raise InputError(Notice(Message("app.empty-folder"), target))
        return course, None
    if not course.entries:
        raise InputError(course.notices or Notice(Message("app.not-an-exercise"), target))
    return course, course.entries[0].id
