"""The author's checks on one posed exercise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.errors import AuthorError, KeyPath, Notice, ReadError
from grader.models.base import Problem
from grader.questions.exercise import Exercise
from grader.questions.part import Part
from grader.questions.verdict import Status
from grader.text import Message, Text, join


@dataclass(frozen=True)
class Finding:
    notice: Notice
    warning: bool = False


def prove(
    exercise: Exercise, problem: Problem | None, parts: Sequence[Part[Any]], steps: bool
) -> list[Finding]:
    findings: list[Finding] = []

    def note(message: Text, path: KeyPath, warning: bool = False) -> None:
        findings.append(Finding(Notice(message, exercise.file, exercise.line_of(path)), warning))

    for part in parts:
        path = part.setting.path
        try:
            part.prepare()
            for message, key in _faults(part):
                note(message, (*path, *key))
            for message in _coincidences(part):
                note(message, path or ("draw" if exercise.draw else "data",), warning=True)
        except AuthorError as error:
            note(error.message, error.within(path).path)
        except ReadError as error:
            note(error.message, path)
    if problem and steps and all(finding.warning for finding in findings):
        try:
            for message in problem.verify():
                note(message, ("model",))
        except AuthorError as error:
            note(error.message, error.path)
    return list(dict.fromkeys(findings))


def _faults(part: Part[Any]) -> Iterator[tuple[Text, KeyPath]]:
    if part.recorded:
        return
    verdict = part.mark(part.key_text, {})
    if verdict.status is not Status.CORRECT:
        refused = Message("parts.key-refused", part=part.id, status=verdict.status.value)
        yield join([refused, verdict.feedback]), ("answer",)
    for index, test in enumerate(part.spec.tests):
        verdict = part.mark(test.answer, {})
        if verdict.status is not test.status or test.reason not in (None, verdict.reason):
            expected = " ".join(filter(None, (test.status.value, test.reason)))
            got = " ".join(filter(None, (verdict.status.value, verdict.reason)))
            message = Message("parts.test-failed", answer=test.answer, expected=expected, got=got)
            yield message, ("tests", index)


def _coincidences(part: Part[Any]) -> Iterator[Text]:
    for wrong in part.wrong_answers():
        if any(part.mark(text, {}).status is Status.CORRECT for text in wrong.spellings):
            yield Message("parts.mistake-passes", part=part.id, reason=wrong.reason)
