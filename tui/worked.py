"""A task's worked solution, for a reader and for a script."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.derive.sample import Sample
from grader.derive.sheet import hat
from grader.derive.solution import Estimate, Outcome, Step
from grader.formula import printing
from grader.formula.numerals import read_number
from grader.formula.printing import name_latex
from grader.formula.symbolic import decimal, from_sympy, typed
from grader.formula.tree import has_no_closed_form
from grader.formula.values import Q, Value, flatten, map_entries, shape_of
from grader.messages import DEFAULT_LANGUAGE
from grader.models.base import Problem
from grader.questions.part import Part
from grader.questions.task import Task
from grader.text import Message, Tex, Text, join, paragraphs, source

# A frequency table with more observations than this is not written out as `data` too.
MOST_EXPANDED = 1_000_000
_SHORT_DIGITS = 6


def solution_text(task: Task) -> Text:
    exercise, problem = task.exercise, task.problem
    title = join((exercise.id, exercise.title if exercise.title != exercise.id else None), ": ")
    pieces = [title, task.statement]
    if problem:
        pieces += (_step_text(number, step) for number, step in enumerate(problem.steps, 1))
        pieces.append(_result_text(problem))
    pieces += (_part_text(part) for part in task.parts if not _is_an_estimate(part))
    return paragraphs(*pieces)


def _step_text(number: int, step: Step) -> Text:
    general, worked = (
        Tex(each, display=True) if each else None for each in (step.general, step.worked)
    )
    heading = Message("solve.step", number=number, title=step.title)
    on_data = Message("solve.on-this-data") if general and worked else None
    return paragraphs(join((heading, step.reason), "\n"), general, on_data, worked)


def _result_text(problem: Problem) -> Text:
    solution = problem.solution
    if solution.outcome is Outcome.NONE:
        return Message("solve.none")
    if solution.outcome is Outcome.UNIQUE:
        heading = Message("solve.unique")
    else:
        heading = Message("solve.ties" if solution.ties else "solve.flat")
    estimates = map(_estimate_text, solution.ties or [solution.estimate])
    return join(
        (
            heading,
            *estimates,
            None if solution.exact else Message("solve.not-exact"),
            Message("solve.authored") if solution.authored else None,
        ),
        "\n",
    )


def _estimate_text(estimate: Estimate) -> Text:
    """As a learner would type it, so that it can be copied."""
    return join(
        (join((Tex(name_latex(hat(name))), _equals(value))) for name, value in estimate.items()),
        "\n",
    )


def _equals(value: Value) -> str:
    entries = [from_sympy(entry) for entry in flatten(value)]
    if any(map(has_no_closed_form, entries)):
        return f"≈ {typed(value)}"
    short = [printing.decimal(entry, _SHORT_DIGITS) for entry in entries]
    rounded = printing.entries_text(short, shape_of(value))
    if rounded == typed(value):
        return f"= {rounded}"
    equal = all(
        read_number(text) == entry.exact for text, entry in zip(short, entries, strict=True)
    )
    return f"= {typed(value)} {'=' if equal else '≈'} {rounded}"


def _is_an_estimate(part: Part[Any]) -> bool:
    """Whether the result above already is this part's whole answer."""
    explained = source(part.explanation, DEFAULT_LANGUAGE).strip()
    return part.ask == "mle" and bool(part.estimates) and not explained


def _part_text(part: Part[Any]) -> Text:
    options = join((join((f"{label}.", text)) for label, text in part.entry.options), "\n")
    heading = join((Message("solve.part", id=part.id), part.prompt), "\n")
    key = Message("solve.no-key") if part.recorded else Message("solve.key", key=part.key)
    return paragraphs(heading, options if part.entry.options else None, part.explanation, key)


def solution_record(task: Task, language: str) -> dict[str, Any]:
    record: dict[str, Any] = {"exercise": task.exercise.id, "data": [], "outcome": None}
    record |= {"exact": True, "estimate": None, "decimal": None, "steps": []}
    if problem := task.problem:
        solution = problem.solution
        record |= _data_record(problem.sample)
        record |= {"outcome": solution.outcome.value, "exact": solution.exact}
        if solution.estimate:
            record["estimate"] = _entries(typed, solution.estimate)
            record["decimal"] = _entries(decimal, solution.estimate)
        record["steps"] = [_step_record(step, language) for step in problem.steps]
        if problem.known:
            record["known"] = _entries(str, problem.known)
        if solution.ties:
            record["ties"] = [_entries(typed, tie) for tie in solution.ties]
    record["parts"] = [
        {"id": part.id, "ask": part.ask, "key": None if part.recorded else part.key_text}
        for part in task.parts
    ]
    return record


def _entries(spell: Callable[[Any], str], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: map_entries(spell, value) for name, value in values.items()}


def _data_record(sample: Sample) -> dict[str, Any]:
    values = _spelled(sample.values)
    record: dict[str, Any] = {"data": values}
    if sample.counts is not None:
        table = list(zip(values, sample.counts, strict=True))
        record["counts"] = [[value, str(count)] for value, count in table]
        record["data"] = (
            [value for value, count in table for _ in range(count)]
            if sample.size <= MOST_EXPANDED
            else None
        )
    if sample.censored:
        record["censored"] = _spelled(sample.censored)
    return record


def _spelled(values: Sequence[Any]) -> list[Any]:
    if values and isinstance(values[0], tuple):
        return list(map(_spelled, values))
    pairs = zip(map(int, map(Q.numer, values)), map(int, map(Q.denom, values)), strict=True)
    try:
        # Python prints a million integers in half of FLINT's time, but refuses a very long one.
        return [f"{p}/{q}" if q != 1 else f"{p}" for p, q in pairs]
    except ValueError:
        return list(map(str, values))


def _step_record(step: Step, language: str) -> dict[str, str]:
    return {
        "title": source(step.title, language),
        "text": source(step.reason, language),
        "latex": r" \\ ".join(filter(None, (step.general, step.worked))),
        "general": step.general,
        "worked": step.worked,
    }
