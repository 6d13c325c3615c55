"""Proves an exercise on its own data, or on the samples that many students would draw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from grader.catalog.arrays import MAX_FAULTS
from grader.catalog.wording import unrenderable
from grader.derive.sample import Sample
from grader.errors import AuthorError, InputError, Notice
from grader.messages import LANGUAGES
from grader.questions.exercise import Exercise
from grader.questions.proof import Finding
from grader.questions.task import Task, pose
from grader.text import Authored, Joined, Message, Tex, Text, join, spans
from grader.typeset.checks import faults

# How many variants have their keys and tests marked. The others are drawn and solved.
_PROVED_SHARE = 10
_FIRST_STUDENT = 20260001
_FEWEST_FOR_VARIETY = 10


def prove(exercise: Exercise, variants: int) -> Iterator[Finding]:
    try:
        task = pose(exercise)
        findings = task.prove()
        yield from findings
        if all(finding.warning for finding in findings):
            yield from _rendering(task)
            yield from _variants(exercise, variants) if exercise.draw else ()
    except InputError as error:
        yield from map(Finding, error.notices)
        yield from prove_despite_data(exercise)
    except AuthorError as error:
        yield from map(Finding, exercise.located(error).notices)


def prove_despite_data(exercise: Exercise) -> Iterator[Finding]:
    """A model stops at the first impossible observation. Leave it out, and look further."""
    if not (exercise.model and exercise.sample):
        return
    sample = exercise.sample
    places = list(range(len(sample.values)))
    # The author's tests are about the whole of the data.
    untested = tuple(part.model_copy(update={"tests": []}) for part in exercise.parts)
    for _ in range(MAX_FAULTS):
        counts = sample.counts and tuple(sample.counts[place] for place in places)
        rest = Sample(tuple(sample.values[place] for place in places), counts, sample.censored)
        try:
            problem = exercise.model.pose(exercise.known, rest)
            findings = Task(replace(exercise, parts=untested), "", "", problem).prove(steps=False)
        except InputError as error:
            findings = list(map(Finding, error.notices))
        except AuthorError as error:
            if error.path[:1] != ("data",) or len(error.path) < 2:
                return
            path = ("data", places.pop(int(error.path[1])), *error.path[2:])
            yield from map(Finding, exercise.located(AuthorError(error.message, path)).notices)
            continue
        yield from (finding for finding in findings if not finding.warning)
        return


def _rendering(task: Task) -> Iterator[Finding]:
    """The formulas that were generated. Those that the author typed are checked on their lines."""
    formulas = {
        span.latex: None
        for text in task.texts()
        for piece in _generated(text)
        for language in LANGUAGES
        for span in spans(piece, language)
        if isinstance(span, Tex)
    }
    for latex in formulas:
        for fault in faults(latex):
            yield Finding(Notice(unrenderable(latex, fault), task.exercise.file))


def _generated(text: Text) -> Iterator[Text]:
    if isinstance(text, Joined):
        for piece in text.pieces:
            yield from _generated(piece)
    elif not isinstance(text, Authored):
        yield text


def _variants(exercise: Exercise, count: int) -> Iterator[Finding]:
    keys: Counter[tuple[str, ...]] = Counter()
    reported: set[tuple[int | None, bool]] = set()
    for place in range(count):
        student = str(_FIRST_STUDENT + place)
        try:
            task = pose(exercise, student)
            task.prepare()
            keys[tuple(part.key_text for part in task.parts)] += 1
            findings = task.prove(steps=False) if place % _PROVED_SHARE == 0 else []
        except InputError as error:
            findings = list(map(Finding, error.notices))
        for finding in findings:
            # One student is enough to show each fault.
            if (finding.notice.line, finding.warning) not in reported:
                reported.add((finding.notice.line, finding.warning))
                whose = Message("catalog.check.variant", student=student)
                message = join((finding.notice.message, whose))
                yield Finding(replace(finding.notice, message=message), finding.warning)
    if keys.total() >= _FEWEST_FOR_VARIETY:
        sharing = max(keys.values())
        if sharing * 2 > keys.total():
            alike = Message("catalog.check.alike", sharing=sharing, count=keys.total())
            yield Finding(Notice(alike, exercise.file, exercise.line_of(("draw",))), True)
