"""A typed key and a typed answer to a status, as a `value` or `formula` part would mark them."""

from functools import cache

from grader.errors import ReadError
from grader.formula.compare import FormulaKey, Match, NumberKey
from grader.formula.ranges import read_variables
from grader.formula.reader import Reader, is_blank
from grader.formula.rounding import Rule

STATUSES = {
    Match.SAME: "correct",
    Match.ROUNDING: "partial",
    Match.SOME: "partial",
    Match.DIFFERENT: "wrong",
    Match.UNDECIDED: "review",
}


@cache
def part(key, variables="", up_to_constant=False, labels=(), **rule):
    declared = read_variables(variables.split(";")) if variables else ()
    names = [variable.name for variable in declared]
    expected = Reader(names, None).read(key)
    reader = Reader(names, expected.shape, labels)
    if declared:
        return reader, FormulaKey(expected.entries, declared, up_to_constant)
    return reader, NumberKey(expected.entries, Rule(**rule))


def compare(key, answer, variables="", **settings):
    reader, built = part(key, variables, **settings)
    return built.compare(reader.read(answer))


def status(key, answer, variables="", **settings):
    part(key, variables, **settings)
    if is_blank(answer):
        return "blank"
    try:
        return STATUSES[compare(key, answer, variables, **settings).match]
    except ReadError:
        return "invalid"
