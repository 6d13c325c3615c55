"""`mlequiz solve`: the exact estimate and its derivation."""

from pathlib import Path

import click

from grader.text import Message
from tui.console import tell
from tui.options import exercises_option, language_option


@click.command("solve")
@click.argument("exercise")
@click.option("--student", default="", metavar="ID", help="Solve this student's own variant.")
@click.option(
    "--seed", default="", metavar="SEED", help="The variant's seed, from a submission file."
)
@exercises_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@language_option
def command(
    exercise: str, student: str, seed: str, exercises: Path | None, as_json: bool, language: str
) -> None:
    """Print the exact MLE and its derivation.

    EXERCISE is the id of an exercise, or the path of a YAML file.
    """
    import json
    import shutil

    from grader.catalog.course import find_exercise
    from grader.questions.task import pose
    from grader.typeset.terminal import lines
    from tui.worked import solution_record, solution_text

    task = pose(find_exercise(exercise, exercises), student.strip(), seed)
    task.prepare()
    if as_json:
        click.echo(json.dumps(solution_record(task, language), ensure_ascii=False))
    else:
        width = min(shutil.get_terminal_size().columns, 100)
        click.echo("\n".join(lines(solution_text(task), language, width)))
        if task.exercise.draw and not task.student:
            tell(Message("solve.personal"), language)
