"""`mlequiz quiz`: sit a quiz, and get the file to hand in."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.app_options import OUTPUT_FILE, ascii_option
from tui.options import INPUT_FILE, exercises_option, language_option

if TYPE_CHECKING:
    from grader.study.sitting import Sitting


@click.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--student", default="", help="Your id. A handout already knows it.")
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    help="The submission file. Default: QUIZ-STUDENT-answers.yaml, in this folder.",
)
@exercises_option
@ascii_option
@language_option
def command(
    file: Path,
    student: str,
    output: Path | None,
    exercises: Path | None,
    ascii: bool | None,
    language: str,
) -> None:
    """Sit a quiz, and write the submission file that `mlequiz grade` reads.

    Answers are saved as they come. Run the same command again to resume; the clock keeps running.
    """
    from grader.errors import InputError, Notice
    from grader.study.store import Store
    from grader.text import Message
    from tui.launch import has_terminal, launch
    from tui.screens.quiz import QuizScreen

    def open_sitting() -> "Sitting":
        from grader.catalog.quiz import load_quiz
        from grader.study.sitting import Sitting

        quiz = load_quiz(file, exercises)
        if not (sitter := student.strip() or quiz.student):
            raise InputError(Notice(Message("app.needs-student")))
        return Sitting(store, quiz, file, sitter, Path.cwd(), output)

    with closing(Store()) as store:
        if not has_terminal():
            # A fault in the quiz or the id is the more useful thing to hear of.
            open_sitting()
        launch(store, language, lambda app: app.go(QuizScreen(open_sitting)), ascii)
