"""A problem's data, as a learner needs to see it."""

from collections.abc import Iterable
from typing import Any

from grader.derive.sample import Sample
from grader.formula.printing import decimal, name_latex, to_text
from grader.formula.symbolic import latex
from grader.formula.tree import Number
from grader.formula.values import Q, flatten
from grader.models.base import Problem
from grader.text import Message, Tex, Text, join, paragraphs

_MOST_NUMBERS = 400
_MOST_BEFORE_TALLYING = 60
_MOST_TALLIED = 30
_MOST_STATISTICS = 21
_SAMPLE_SHOWN = 5
_LONGEST_DECIMAL = 10**15


def data_text(problem: Problem) -> Text:
    sample = problem.sample
    censored = None
    if 0 < len(sample.censored) <= _MOST_NUMBERS:
        censored = Message("parts.data.censored", values=_listed(sample.censored))
    if sample.counts is not None and len(sample.values) <= _MOST_NUMBERS:
        return paragraphs(_tally(zip(sample.values, sample.counts, strict=True)), censored)
    if sample.size > _MOST_BEFORE_TALLYING and _has_few_values(sample):
        return paragraphs(_tally(sorted(sample.frequencies.items())), censored)
    width = len(flatten(sample.values[0])) if sample.values else 1
    if len(sample.values) * width > _MOST_NUMBERS or len(sample.censored) > _MOST_NUMBERS:
        return _summary(problem)
    if sample.size == 1 and not censored:
        return Message("parts.data.one", value=_listed(sample.values))
    observed = Message("parts.data.values", size=sample.size, values=_listed(sample.values))
    return paragraphs(observed if sample.values else None, censored)


def _has_few_values(sample: Sample) -> bool:
    """A glance at the start spares a long continuous sample the counting."""
    glance = set(sample.values[:_MOST_NUMBERS])
    return len(glance) <= _MOST_TALLIED and len(sample.frequencies) <= _MOST_TALLIED


def _tally(frequencies: Iterable[tuple[Any, int]]) -> Text:
    pairs = list(frequencies)
    cells = [
        Message("parts.data.cell", value=_listed([value]), count=count) for value, count in pairs
    ]
    size = sum(count for _, count in pairs)
    return Message("parts.data.counts", size=size, cells=join(cells, ", "))


def _summary(problem: Problem) -> Text:
    first = _listed(problem.sample.values[:_SAMPLE_SHOWN])
    free = [each for each in problem.statistics if each.equals is None]
    statistics = [
        Message(
            "parts.data.statistic",
            equation=Tex(f"{name_latex(each.symbol.name)} = {latex(each.value)}"),
            meaning=each.meaning,
        )
        for each in free
        if len(free) <= _MOST_STATISTICS
    ]
    opening = Message("parts.data.long", size=problem.sample.size, values=first)
    return paragraphs(opening, join(statistics, "\n") if statistics else None)


def _listed(values: Iterable[Any]) -> str:
    return ", ".join(
        f"({_listed(value)})" if isinstance(value, tuple) else _number(value) for value in values
    )


def _number(value: Q) -> str:
    """A decimal where that is exact, as most data is written; else a fraction."""
    node = Number(value)
    ends = value.q > 1 and _LONGEST_DECIMAL % value.q == 0 and abs(value) < _LONGEST_DECIMAL
    return decimal(node, 40) if ends else to_text(node)
