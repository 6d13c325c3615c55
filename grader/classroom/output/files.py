"""The files that one run is asked to write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.output.gradebooks import canvas_gradebook, gradebook, moodle_gradebook
from grader.classroom.output.held import held_rows, holds_decisions
from grader.classroom.output.targets import check_targets
from grader.classroom.results import Results
from grader.errors import InputError, Notice
from grader.files import write_atomically
from grader.text import Message, Text
from grader.typeset.plain import plain


@dataclass(frozen=True)
class Files:
    output: Path | None = None
    gradebook: Path | None = None
    canvas: Path | None = None
    moodle: Path | None = None
    held: Path | None = None
    report: Path | None = None
    gradescope: Path | None = None
    # A folder.
    feedback: Path | None = None
    assignment: str = ""

    def check(self, inputs: Iterable[Path | int]) -> None:
        sheets = (self.output, self.gradebook, self.canvas, self.moodle, self.held)
        check_targets([path for path in (*sheets, self.report, self.gradescope) if path], inputs)
        if self.held and holds_decisions(self.held):
            raise InputError(Notice(Message("grading.target.decided"), str(self.held)))

    def write(self, results: Results, rows: bytes, language: str) -> Iterator[Text]:
        """Says what it has written. Every file is made before the first is written."""
        for path, data in list(self._contents(results, rows, language)):
            write_atomically(path, data)
            yield Message("grading.summary.wrote", file=str(path))
        if self.feedback:
            from grader.classroom.pages.feedback import write_feedback

            write_feedback(results, self.feedback, language)
            yield Message("grading.summary.wrote", file=str(self.feedback))
        if self.canvas or self.moodle:
            totals = results.totals.values()
            if count := sum(total.state == "incomplete" for total in totals):
                yield Message("grading.summary.no-grade", count=count)
            if strangers := [total.student.id for total in totals if not total.student.enrolled]:
                yield Message("grading.summary.left-out", students=", ".join(strangers))

    def _contents(
        self, results: Results, rows: bytes, language: str
    ) -> Iterator[tuple[Path, bytes]]:
        title = self.assignment or plain(
            results.title or Message("grading.gradebook.title"), language
        )
        if self.output:
            yield self.output, rows
        if self.gradebook:
            yield self.gradebook, gradebook(results)
        if self.canvas:
            yield self.canvas, canvas_gradebook(results, title)
        if self.moodle:
            yield self.moodle, moodle_gradebook(results, title, language)
        if self.held:
            yield self.held, held_rows(results, language)
        if self.report:
            from grader.classroom.pages.report import class_report

            yield self.report, class_report(results, language).encode(errors="replace")
        if self.gradescope:
            from grader.classroom.gradescope import results_json

            yield self.gradescope, results_json(results, language).encode(errors="replace")
