"""The names that an author's answer may use: statistics, estimates and earlier parts."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from grader.derive.solution import Estimate
from grader.errors import AuthorError, KeyPath, ReadError
from grader.formula.evaluate import approximate
from grader.formula.reader import Reader, Reading
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node, Number, names_in, substitute
from grader.formula.values import flatten
from grader.models.base import Problem
from grader.questions.answer import Answer
from grader.questions.working import Working
from grader.text import Message

_CONSTANTS = {"e", "pi"}


class Bindings:
    def __init__(
        self, problem: Problem | None, earlier: Mapping[str, Node], variables: tuple[str, ...]
    ) -> None:
        self._problem = problem
        self._earlier = earlier
        self._variables = variables

    @cached_property
    def _values(self) -> dict[str, Node]:
        values: dict[str, Node] = {}
        if problem := self._problem:
            values |= known_numbers(problem)
            values |= {each.symbol.name: from_sympy(each.value) for each in problem.statistics}
            values |= _hats(problem, problem.solution.estimate)
        values |= self._earlier
        return {
            name: node
            for name, node in values.items()
            if name.isidentifier() and name not in _CONSTANTS and name not in self._variables
        }

    def read(self, text: str, path: KeyPath) -> Reading:
        try:
            # Most answers need no further name, and fewer names leave fewer readings.
            return Reader(self._variables, None).read(text)
        except ReadError:
            try:
                return Reader((*self._variables, *self._values), None).read(text)
            except ReadError as error:
                raise AuthorError(error.message, path) from error

    def bind(self, reading: Reading, path: KeyPath) -> Answer | None:
        """The author's answer on this data. None for `none`."""
        if reading.is_none:
            return None
        try:
            answer = self._substituted(reading, {})
            for entry in answer.entries:
                if stray := names_in(entry).difference(self._variables):
                    raise AuthorError(Message("parts.stray-name", name=min(stray)), path)
                if not names_in(entry):
                    approximate(entry)
        except ReadError as error:
            raise AuthorError(error.message, path) from error
        return answer

    def follow(self, reading: Reading, working: Working) -> Iterator[Answer]:
        """The author's answer with the learner's wrong answers in place of the right ones."""
        own = dict(working.answers)
        if self._problem:
            own |= _hats(self._problem, working.estimate)
        used = self._free_names(reading).intersection(own)
        if used:
            yield self._substituted(reading, {name: own[name] for name in used})

    def _free_names(self, reading: Reading) -> frozenset[str]:
        return frozenset().union(*map(names_in, reading.entries)).difference(self._variables)

    def _substituted(self, reading: Reading, own: Mapping[str, Node]) -> Answer:
        if not self._free_names(reading):
            return Answer(reading.entries, reading.shape)
        values = {**self._values, **own}
        entries = (substitute(entry, values) for entry in reading.entries)
        simplest = tuple(entry if entry.exact is None else Number(entry.exact) for entry in entries)
        return Answer(simplest, reading.shape)


def known_numbers(problem: Problem) -> dict[str, Node]:
    return {
        name: Number(value) for name, value in problem.known.items() if not isinstance(value, tuple)
    }


def lower_case_counts(names: Collection[str]) -> dict[str, str]:
    """`n1` for `N1`, as many books write it, wherever that is free."""
    counts = (name for name in names if re.fullmatch(r"N\d*", name))
    return {name.lower(): name for name in counts if name.lower() not in names}


def data_numbers(problem: Problem) -> dict[str, Node]:
    """The value of each name that working on this data may use."""
    numbers = known_numbers(problem) | {
        each.symbol.name: from_sympy(each.value) for each in problem.statistics
    }
    spellings = lower_case_counts({*numbers, *(each.name for each in problem.parameters)})
    return numbers | {lower: numbers[name] for lower, name in spellings.items() if name in numbers}


def _hats(problem: Problem, estimate: Estimate) -> dict[str, Node]:
    return {
        f"{symbol.name}_hat": from_sympy(value)
        for parameter in problem.parameters
        if parameter.name in estimate
        for symbol, value in zip(parameter.symbols, flatten(estimate[parameter.name]), strict=True)
    }
