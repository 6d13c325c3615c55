"""Points in the parameter space at which a derivation is checked. They never vary."""

from collections.abc import Callable, Sequence

from flint import arb

from grader.derive.reference import Point, moved
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.ranges import Variable
from grader.formula.values import Q

_WANTED = 3
_MOST_TRIES = 400


def probe_points(
    variables: Sequence[Variable],
    estimate: Point,
    data: Summary,
    log_likelihood: Callable[[Point], arb | None],
) -> list[Point]:
    """A few points where the data is possible, on both sides of the estimate if it has two."""
    stream = Stream("probes")
    points: list[Point] = []
    for attempt in range(_MOST_TRIES):
        point = {each.name: _candidate(each, estimate, data, attempt, stream) for each in variables}
        # An integer's likelihood is compared with that of the one before.
        before = [moved(point, each.name, Q(-1)) for each in variables if each.integer]
        if all(log_likelihood(each) is not None for each in (point, *before)):
            points.append(point)
            if len(points) == _WANTED:
                break
    return points


def _candidate(
    variable: Variable, estimate: Point, data: Summary, attempt: int, stream: Stream
) -> Q:
    # An odd denominator keeps the point off the data, where the likelihood may have a kink.
    share = Q(stream.integer(100, 900), 1009)
    low, high = (end if isinstance(end, Q) else None for end in (variable.low, variable.high))
    if low is not None and high is not None and attempt < _MOST_TRIES // 4:
        value = low + share * (high - low)
    else:
        extremes = (data.minimum, data.maximum) if data.size else ()
        anchors = [each for each in (estimate.get(variable.name), low, high) if each is not None]
        anchors += [*extremes, Q(0)] if attempt >= 2 * _WANTED or not anchors else []
        anchor = anchors[stream.integer(0, len(anchors) - 1)]
        reach = (abs(anchor) or 1) * share * Q(2) ** stream.integer(-attempt // 20, attempt // 20)
        value = anchor + (reach + 2 * variable.integer) * (-1) ** (attempt + stream.integer(0, 1))
    return Q(value.floor()) if variable.integer else value
