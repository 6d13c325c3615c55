"""Random values drawn without floats, so that every machine draws the same ones.

Stored variants depend on how many words each function takes from the stream, and in what order.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from flint import arb, ctx

from grader.derive.stream import Stream
from grader.formula.evaluate import midpoint
from grader.formula.values import Q

T = TypeVar("T")

_PRECISIONS = (64, 256, 1024)
_HALF = Q(1, 2)
_SIDES = (Q(0), Q(1))


def places(spread: Q, decimals: int | None) -> int:
    """The author's number of decimal places, or else the fewest that show this much spread."""
    if decimals is not None:
        return decimals
    count = 0
    while spread * 10**count < 2:
        count += 1
    return count


def places_for_variance(variance: Q, decimals: int | None) -> int:
    """As `places`. Twice as many places show a variance as show its root."""
    return (places(2 * variance, None) + 1) // 2 if decimals is None else decimals


def coins(stream: Stream, probability: Q) -> Iterator[Q]:
    return map(_SIDES.__getitem__, stream.coins(probability))


def between(stream: Stream, low: Q | int, high: Q | int, decimals: int = 0) -> Q:
    """A number with that many places from `low` to `high`, each as likely as another."""
    scale = 10**decimals
    first, last = int((Q(low) * scale).ceil()), int((Q(high) * scale).floor())
    return Q(stream.integer(first, max(first, last)), scale)


def pick(stream: Stream, masses: Iterable[tuple[T, Q | arb]]) -> T:
    """The value whose share of the unit interval a uniform draw falls in."""
    remaining: Q | arb = stream.uniform()
    with ctx.workprec(_PRECISIONS[1]):
        for value, mass in masses:  # noqa: B007
            remaining = remaining - mass
            if remaining < 0:
                break
    return value


def floor(compute: Callable[[], arb]) -> int:
    """The whole part of a real number, at whatever precision settles it."""
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            number = compute()
            whole = number.floor().unique_fmpz()
        if whole is not None:
            return int(whole)
    # Only a number that is exactly whole stays unsettled.
    return int((midpoint(number) + _HALF).floor())


def rounded(compute: Callable[[], arb], decimals: int) -> Q:
    scale = 10**decimals
    return Q(floor(lambda: compute() * scale + _HALF), scale)


def exponential(stream: Stream) -> Callable[[], arb]:
    """One exponential draw with rate 1, to be scaled inside `rounded`."""
    uniform = stream.uniform()
    return lambda: -arb(uniform).log()


def normal(stream: Stream) -> Callable[[], arb]:
    """One standard normal draw by the Box-Muller transform, to be scaled inside `rounded`."""
    energy, turn = exponential(stream), stream.uniform()
    return lambda: (2 * energy()).sqrt() * arb(2 * turn).cos_pi()


def by_cdf(
    stream: Stream, cdf: Callable[[Q], arb], low: Q | None, high: Q | None, decimals: int
) -> Q:
    """A continuous draw, rounded, by bisection. `cdf` is only asked strictly inside the bounds."""
    uniform, scale = stream.uniform(), 10**decimals

    def reached(step: int) -> bool:
        edge = (step + _HALF) / scale
        if low is not None and edge <= low:
            return False
        return (high is not None and edge >= high) or bool(cdf(edge) > uniform)

    with ctx.workprec(2 * _PRECISIONS[0]):
        below, above = -1, 1
        while reached(below):
            below, above = 4 * below, below
        while not reached(above):
            below, above = above, 4 * above if above > 0 else 1
        while above - below > 1:
            middle = (below + above) // 2
            below, above = (below, middle) if reached(middle) else (middle, above)
    return Q(above, scale)
