"""Checks on what an author gives a univariate model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from grader.derive.law import Law, range_latex, with_values, within
from grader.derive.sample import Sample
from grader.derive.summary import Summary
from grader.derive.tidy import in_decimals
from grader.errors import AuthorError, KeyPath
from grader.formula.printing import to_latex
from grader.formula.ranges import Variable
from grader.formula.tree import Name, Node, Number
from grader.formula.values import Q
from grader.text import Message, Tex


def number_latex(value: Q) -> str:
    return to_latex(in_decimals(Number(value)))


def check_names(given: Iterable[str], names: Sequence[str], key: str) -> None:
    """Each name under this key of the exercise must be one of the model's."""
    for name in given:
        if name not in names:
            listed = ", ".join(names)
            message = Message("models.name-unknown", name=name, names=listed)
            if nearest := get_close_matches(name, names, n=1):
                message = Message("models.name-near", name=name, nearest=nearest[0], names=listed)
            raise AuthorError(message, (key, name))


def check_value(variable: Variable, value: Any, others: Mapping[str, Q], path: KeyPath) -> None:
    name = str(path[-1])
    if not isinstance(value, Q):
        raise AuthorError(Message("models.not-a-number", name=name), path)
    if not within(variable, value, others):
        shown, needed = Tex(number_latex(value)), Tex(range_latex(variable))
        raise AuthorError(Message("models.bad-value", name=name, value=shown, range=needed), path)


def check_known(
    law: Law, constants: Mapping[str, Variable], known: Mapping[str, Any]
) -> dict[str, Q]:
    """The known values, by the names that formulas use."""
    ranges = {**constants, **{each.name: each for each in law.ranges}}
    check_names(known, list(ranges), "known")
    fixed: dict[str, Q] = {}
    for key, variable in ranges.items():
        if key in known:
            check_value(variable, known[key], fixed, ("known", key))
            fixed[variable.name] = known[key]
        elif key in constants:
            raise AuthorError(Message("models.known-missing", name=key), ("known",))
    if all(each.name in fixed for each in law.ranges):
        raise AuthorError(Message("models.all-known"), ("known",))
    return fixed


def _widest_support(law: Law, fixed: Mapping[str, Q]) -> Variable:
    """A bound that is an unknown parameter can move as far as that parameter's own bound."""
    values: dict[str, Node] = {name: Number(value) for name, value in fixed.items()}
    support = with_values(law.support, values)
    for each in law.ranges:
        if support.low == Name(each.name) and isinstance(each.low, Q):
            closed = support.low_closed and each.low_closed
            support = replace(support, low=each.low, low_closed=closed)
        if support.high == Name(each.name) and isinstance(each.high, Q):
            closed = support.high_closed and each.high_closed
            support = replace(support, high=each.high, high_closed=closed)
    return support


def summarise(law: Law, fixed: Mapping[str, Q], sample: Sample) -> Summary:
    """The data's summary, once every value is known to be possible."""
    if sample.censored and law.survival is None:
        raise AuthorError(Message("models.no-censoring"), ("censored",))
    if not sample.size and not sample.censored:
        raise AuthorError(Message("models.no-data"), ("data",))
    if tuple in set(map(type, sample.values)):
        place = next(place for place, value in enumerate(sample.values) if type(value) is tuple)
        raise AuthorError(Message("models.row-for-value"), ("data", place))
    data, support = Summary(sample), _widest_support(law, fixed)
    _check_support(data, support, fixed, "data")
    if sample.censored:
        _check_support(data.censored, support, fixed, "censored")
    if not isinstance(law.density, Node):
        for value, _ in data.table:
            if value not in law.density:
                raise _outside(value, support, ("data", sample.values.index(value)))
    return data


def _check_support(data: Summary, support: Variable, fixed: Mapping[str, Q], key: str) -> None:
    if not data.size or (
        within(support, data.minimum, fixed)
        and within(support, data.maximum, fixed)
        and (data.denominator == 1 or not support.integer)
    ):
        return
    values, counts = data.sample.values, data.sample.counts
    for place, value in enumerate(values):
        if (counts is None or counts[place]) and not within(support, value, fixed):
            raise _outside(value, support, (key, place))


def _outside(value: Q, support: Variable, path: KeyPath) -> AuthorError:
    shown, needed = Tex(number_latex(value)), Tex(range_latex(support))
    return AuthorError(Message("models.outside-support", value=shown, range=needed), path)
