"""Whether a formula is a distribution at all: never negative, and adding up to 1."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from flint import arb, ctx

from grader.derive.claims import approximately
from grader.derive.search.climb import inner_points
from grader.derive.search.numbers import BITS, near, significant, value_at
from grader.errors import AuthorError
from grader.formula.evaluate import midpoint
from grader.formula.printing import name_latex
from grader.formula.tree import Node, Number
from grader.formula.values import Q
from grader.models.custom.definition import Definition
from grader.models.custom.distribution import Distribution, counts_things
from grader.models.custom.mass import NotADensity
from grader.models.inputs import number_latex
from grader.text import Message, Tex

# Shares of each range. They avoid 1 and the middle, where a missing factor can go unseen.
_ORDINARY = (Q(2, 5), Q(3, 4))
_EXTREME = (Q(1, 1000), Q(999, 1000))
_MOST_POINTS = 8
_VAST = Q(10**30)
_INTEGRAL_TOLERANCE = Q(1, 2000)
_TABLE_TOLERANCE = Q(1, 10**20)


class _WrongTotal(AuthorError):
    pass


def sound_distribution(definition: Definition, fixed: Mapping[str, Q]) -> Distribution:
    """Raises `AuthorError`. Where the author has not said, the total shows if it is discrete."""
    kinds = [bool(definition.discrete)]
    if definition.discrete is None:
        kinds = [True, False] if counts_things(definition) else [False, True]
    faults = []
    for discrete in kinds:
        distribution = Distribution(definition, fixed, discrete)
        try:
            for point in _points(distribution, _ORDINARY):
                check_at(distribution, point)
        except _WrongTotal as fault:
            faults.append(fault)
            continue
        except AuthorError:
            if not faults:
                raise
            break
        for point in _points(distribution, _EXTREME):
            check_sign(distribution, point)
        return distribution
    raise AuthorError(faults[0].message, faults[0].path)


def _points(distribution: Distribution, shares: Sequence[Q]) -> Iterator[dict[str, Q]]:
    points = list(islice(inner_points(distribution.region, shares), _MOST_POINTS**2))
    for point in points[:: len(points) // _MOST_POINTS + 1]:
        yield {symbol.name: near(value) for symbol, value in point.items()}


def check_at(distribution: Distribution, point: Mapping[str, Q]) -> None:
    if distribution.table:
        with ctx.workprec(BITS):
            total = sum(probabilities(distribution, point).values(), arb(0))
        tolerance = _TABLE_TOLERANCE
    else:
        try:
            total, tolerance = distribution.mass(point).total(), _INTEGRAL_TOLERANCE
        except NotADensity as fault:
            raise _not_a_density(distribution, point, fault) from None
    if not abs(total - 1) < tolerance:
        shown = r"\infty" if not total < _VAST else "0"
        if 1 / _VAST < total < _VAST:
            shown = approximately(Number(midpoint(total)), 4)
        code = "custom.wrong-sum" if distribution.discrete else "custom.wrong-integral"
        message = Message(code, total=Tex(shown), point=_shown(point))
        raise _WrongTotal(message, distribution.definition.path)


def probabilities(distribution: Distribution, point: Mapping[str, Q]) -> dict[Q, arb]:
    named = {distribution.symbols[name]: value for name, value in point.items()}
    found = {value: value_at(expr, named, BITS) for value, expr in distribution.table.items()}
    for value, probability in found.items():
        if probability < 0 or not probability.is_finite():
            raise _not_a_density(distribution, point, NotADensity(value, bool(probability < 0)))
    return found


def check_sign(distribution: Distribution, point: Mapping[str, Q]) -> None:
    """So far out the arithmetic may fail, so only a value that is surely negative counts."""
    if not isinstance(distribution.law.density, Node):
        probabilities(distribution, point)
        return
    try:
        distribution.mass(point).check_sign()
    except NotADensity as fault:
        if fault.negative:
            raise _not_a_density(distribution, point, fault) from None


def _not_a_density(
    distribution: Distribution, point: Mapping[str, Q], fault: NotADensity
) -> AuthorError:
    place = _shown({distribution.support.name: fault.value, **point})
    code = "custom.negative" if fault.negative else "custom.undefined"
    return AuthorError(Message(code, point=place), distribution.definition.path)


def _shown(point: Mapping[str, Q]) -> Tex:
    def short(value: Q) -> str:
        return number_latex(value if value.q < 100 else significant(value, 4))

    return Tex(r",\ ".join(f"{name_latex(name)} = {short(value)}" for name, value in point.items()))
