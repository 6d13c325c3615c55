"""An own model's statistics, as questions and the first step present them."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Add, Expr, Symbol, log

from grader.derive.claims import Defines
from grader.derive.forms import latex
from grader.derive.search.region import Region
from grader.formula.ranges import Variable
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Node
from grader.formula.values import Q
from grader.models.base import Statistic
from grader.models.custom.evidence import Evidence
from grader.models.custom.space import as_variables
from grader.models.custom.sums import Sums
from grader.models.inputs import number_latex
from grader.models.univariate import expression, known_statistic, symbol
from grader.text import Message, Tex, Text


def meanings(sums: Sums) -> dict[Symbol, Text]:
    x, extremes = sums.x, sums.extremes
    usual = {
        x: Message("models.statistic.total"),
        log(x): Message("models.statistic.log-total"),
        x**2: Message("custom.statistic.squares"),
    }
    found: dict[Symbol, Text] = {sums.size: Message("models.statistic.size")}
    for value, count in sums.counts.items():
        found[count] = Message("custom.statistic.count", value=Tex(number_latex(value)))
    for term, statistic in sorted(sums.statistics.items(), key=lambda each: each[1].name):
        summed = Tex(latex(from_sympy(term)))
        found[statistic] = usual.get(term) or Message("custom.statistic.total", term=summed)
    if x in sums.statistics:
        found[sums.mean] = Message("models.statistic.mean")
    if sums.distribution.moving_support:
        found[extremes.lowest] = Message("models.statistic.minimum")
        found[extremes.highest] = Message("models.statistic.maximum")
    if sums.has_kinks:
        found[extremes.middle] = Message("custom.statistic.median")
    return found


def definition_line(sums: Sums, statistic: Symbol) -> Defines:
    terms = (term for term, each in sums.statistics.items() if each == statistic)
    return Defines(statistic.name, *(sums.total_of(from_sympy(term)) for term in terms))


def _ranges(sums: Sums) -> dict[str, Variable]:
    """Those of ordinary data, on which general formulas are compared."""
    unknown = sums.distribution.region.symbols
    own = tuple(each for each in sums.region.symbols if each not in unknown)
    limits = tuple(limit for limit in sums.region.limits if not limit.slack.has_free(*unknown))
    ranges = {each.name: each for each in as_variables(Region(own, limits))}
    ranges[sums.size.name] = Variable(sums.size.name, Q(3), low_closed=True, integer=True)
    for term, statistic in sums.statistics.items():
        if term.is_Pow and term.exp == 2 and term.base in sums.statistics:
            least: Node = from_sympy(sums.statistics[term.base] ** 2 / sums.size)
            ranges[statistic.name] = replace(ranges[statistic.name], low=least)
    return ranges


def statistics_of(evidence: Evidence) -> Iterator[Statistic]:
    sums = evidence.sums
    ranges = _ranges(sums)
    dependent: dict[Symbol, Expr] = {}
    if sums.counts:
        dependent[sums.size] = Add(*sums.counts.values())
    if sums.x in sums.statistics:
        dependent[sums.mean] = sums.statistics[sums.x] / sums.size
    for statistic, meaning in meanings(sums).items():
        name, equals = statistic.name, dependent.get(statistic)
        plain = None if equals is None else expression(from_sympy(equals))
        variable = ranges.get(name, Variable(name))
        yield Statistic(symbol(name), variable, meaning, evidence.numbers[statistic], plain)
    for name, value in sums.distribution.fixed.items():
        yield known_statistic(name, value)
