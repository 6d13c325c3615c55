"""Values spread evenly over an interval."""

from functools import cache

from grader.derive.claims import Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import Bound, Highest, Unbounded
from grader.derive.moves import Move, likelihood, log_likelihood, maximum, no_maximum, solve
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, places
from grader.derive.solution import Outcome
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.measures import MAXIMUM, MEAN, MINIMUM, SIZE, SQUARES
from grader.text import Message, Tex

# For each end: the observation that stops it, its side of the data, and the slope in it.
ENDS = {"a": ("xmin", -1, "N/(b - a)"), "b": ("xmax", 1, "-N/(b - a)")}
MOMENTS, UNBIASED = Message("mistakes.moments"), Message("mistakes.bias-corrected")


def _end(name: str) -> Move:
    extreme, side, slope = ENDS[name]
    return solve(
        name,
        Score(name, slope, sign=-side),
        Estimator(name, extreme),
        title=Message("steps.push", name=Tex(name)),
        reason=Message("families.uniform.upper" if side > 0 else "families.uniform.lower"),
    )


def _slips(name: str, both: bool) -> tuple[Slip, ...]:
    other = "a" if name == "b" else "b"
    (extreme, side, _), opposite = ENDS[name], ENDS[other][0]
    if both:
        moments = f"xbar + ({side}) sqrt(3 (S2/N - xbar^2))"
        unbiased = f"{extreme} + ({extreme} - {opposite})/(N - 1)"
    else:
        moments, unbiased = f"2 xbar - {other}", f"{extreme} + ({extreme} - {other})/N"
    return (
        Slip("moment-estimate", name, moments, MOMENTS),
        Slip("bias-corrected", name, unbiased, UNBIASED),
        Slip("wrong-end", name, opposite, Message("mistakes.wrong-end"), unless="N - 1"),
        Slip("mean-for-extreme", name, "xbar", Message("mistakes.mean-for-end"), unless="N - 1"),
        Slip.height(name),
    )


@cache
def _route(unknown: tuple[str, ...], no_width: bool) -> Route:
    bounds = (Bound(name, ENDS[name][1], ENDS[name][0]) for name in unknown)
    opening = (
        likelihood(
            Likelihood("1/(b - a)^N"), *bounds, reason=Message("families.uniform.likelihood")
        ),
        log_likelihood(LogLikelihood("-N log(b - a)"), reason=Message("families.uniform.log")),
    )
    once = Message("mistakes.factor-not-repeated")
    slips = (
        *(slip for name in unknown for slip in _slips(name, len(unknown) == 2)),
        Slip("factor-not-repeated", "likelihood", "1/(b - a)", once, unless="N - 1"),
        Slip("factor-not-repeated", "log-likelihood", "-log(b - a)", once, unless="N - 1"),
    )
    if no_width:
        name = unknown[-1]
        extreme, side, slope = ENDS[name]
        ending = no_maximum(
            Score(name, slope, sign=-side),
            Unbounded(name, extreme, at={"a": "xmin"} if len(unknown) == 2 else {}),
            hint=Message("families.uniform.no-width"),
            reason=Message("steps.unbounded"),
        )
        return Route((*opening, *ending), slips, Outcome.NONE)
    moves = (
        *opening,
        *map(_end, unknown),
        maximum(Highest(), reason=Message("families.uniform.maximum")),
    )
    return Route(moves, slips, on_boundary=True, usual=True)


class Uniform(Family):
    name = "uniform"
    title = Message("families.uniform.title")
    story = Message("families.uniform.story")
    density = "1/(b - a)"
    support = "a <= x <= b"
    parameter_names = ("a", "b")
    ranges = ("a", "b > a")
    measures = (SIZE, MINIMUM, MAXIMUM, SQUARES.hidden(), MEAN.derived(""))
    example = example(known="{a: 0}", data="[3, 11, 4, 8, 6]")

    def route(self, known: Values, data: Summary) -> Route:
        unknown = tuple(name for name in ENDS if name not in known)
        return _route(unknown, known.get("a", data.minimum) == known.get("b", data.maximum))

    def typical(self, fixed: Values, stream: Stream) -> Values:
        width, start = between(stream, 15, 40), between(stream, 0, 10)
        low = fixed.get("a", fixed["b"] - width if "b" in fixed else start)
        return {"a": low, "b": low + width}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        low, high = truth["a"], truth["b"]
        return min(between(stream, low, high, places((high - low) / 5, decimals)), high)


MODEL = Uniform()
