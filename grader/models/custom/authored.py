"""The key that an author gives under `model.estimate`, checked as far as it can be."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import sympy
from flint import arb
from sympy import Expr

from grader.derive.numbers import exact
from grader.derive.search.climb import Point, Surface, inner_points
from grader.derive.search.effort import Budget, Unproved
from grader.derive.search.maximum import Maximum
from grader.derive.search.numbers import ball_of, height, near, order, significant
from grader.derive.sheet import key_of
from grader.errors import AuthorError
from grader.formula.printing import name_latex
from grader.formula.reader import read_formula
from grader.formula.tree import substitute
from grader.formula.values import Q
from grader.models.custom.evidence import Evidence
from grader.models.custom.reading import reading
from grader.models.inputs import number_latex
from grader.text import Message, Tex

PATH = ("model", "estimate")
# A key that is rounded to three digits lies this near the maximum.
_ROUNDING = Q(1, 100)
_SHARES = (Q(1, 2), Q(1, 5), Q(4, 5), Q(1, 50), Q(49, 50))
_MOST_STARTS = 25
_OPERATIONS = 600_000
_NUDGES = (Q(1, 10**9), Q(1, 1000), Q(1, 10))


def authored_point(texts: Mapping[str, str], evidence: Evidence) -> Point:
    """Empty for `none`. A formula may use the statistics, so that it serves every variant."""
    symbols = evidence.region.symbols
    if set(texts) == {""} and len(symbols) == 1:
        texts = {symbols[0].name: texts[""]}
    if texts and set(texts) != {symbol.name for symbol in symbols}:
        listed = ", ".join(symbol.name for symbol in symbols)
        raise AuthorError(Message("custom.estimate-names", names=listed), PATH)
    values = {statistic.name: node for statistic, node in evidence.values.items()}
    with reading("estimate"):
        trees = {name: read_formula(text, tuple(values)) for name, text in texts.items()}
        return {s: key_of(substitute(trees[s.name], values)) for s in symbols if texts}


def _is_near(given: Point, true: Point) -> bool:
    return all(abs(near(given[s]) - near(true[s])) <= _ROUNDING * abs(near(true[s])) for s in true)


def _shown(point: Point) -> Tex:
    parts = (
        f"{name_latex(s.name)} = {number_latex(significant(near(v), 6))}" for s, v in point.items()
    )
    return Tex(r",\ ".join(parts))


def check_against(given: Point, maximum: Maximum) -> None:
    """Where the maximum is established, the author's key must be it."""
    if not maximum.points:
        if given:
            raise AuthorError(Message("custom.estimate-but-none"), PATH)
        return

    def on_flat(symbol: sympy.Symbol) -> bool:
        low, high = maximum.flats[symbol]
        return order(low.value, given[symbol]) <= 0 <= order(high.value, given[symbol])

    fixed = ({s: v for s, v in point.items() if s not in maximum.flats} for point in maximum.points)
    if not given or not (
        any(_is_near(given, p) for p in fixed) and all(map(on_flat, maximum.flats))
    ):
        raise AuthorError(Message("custom.estimate-differs", point=_shown(maximum.points[0])), PATH)


def vetted(given: Point, evidence: Evidence) -> Point:
    """The summit that the author's rounded key stands for. No point that we try may be higher."""
    function, region = evidence.function, evidence.region
    if not region.contains(given) or not height(function, given).is_finite():
        raise AuthorError(Message("custom.estimate-outside"), PATH)
    summits = list(_summits(given, evidence))
    top = next((summit for summit in summits if _is_near(given, summit)), given)
    if all(not order(top[symbol], given[symbol]) for symbol in given):
        top = given
    level = height(function, top)
    for rival in (*summits, *_neighbours(top, evidence)):
        if region.contains(rival) and height(function, rival) > level:
            raise AuthorError(Message("custom.estimate-beaten", point=_shown(rival)), PATH)
    return top


def _summits(given: Point, evidence: Evidence) -> Iterator[Point]:
    region = evidence.region
    if region.whole & set(region.symbols):
        return
    surface = Surface(evidence.function, region, Budget(_OPERATIONS))
    with suppress(Unproved):
        for start in (given, *islice(inner_points(region, _SHARES), _MOST_STARTS)):
            balls: list[arb] = [ball_of(start[symbol]).mid() for symbol in region.symbols]
            if summit := surface.summit(balls):
                yield summit


def _neighbours(top: Point, evidence: Evidence) -> Iterator[Point]:
    """Points nearby and all over, and the observations, where a likelihood may have a spike."""
    region = evidence.region
    yield from islice(inner_points(region, _SHARES), _MOST_STARTS)
    for symbol, value in top.items():
        scale = abs(near(value)) or Q(1)
        steps = [Q(1), Q(2)] if symbol in region.whole else [scale * nudge for nudge in _NUDGES]
        places: list[Expr] = [value + side * exact(step) for step in steps for side in (1, -1)]
        places += (exact(observed) for observed, _ in evidence.data.table[:_MOST_STARTS])
        yield from ({**top, symbol: place} for place in places)
