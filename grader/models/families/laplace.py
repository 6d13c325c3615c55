"""Measurements with heavier tails than the normal's, whose centre is estimated by the median."""

from collections.abc import Mapping
from functools import cache

from grader.derive import sampling
from grader.derive.claims import Defines, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import AlsoMaximal, Highest, Unbounded
from grader.derive.moves import Move, likelihood, log_likelihood, maximum, no_maximum, score, solve
from grader.derive.route import Route, Slip
from grader.derive.solution import Outcome
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.tree import Node, Number
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.measures import MEAN, SIZE, SQUARES, TOTAL, Measure
from grader.text import Message


def _distance(data: Summary, known: Mapping[str, Node]) -> Node:
    return data.distance_from(known.get("mu") or Number(data.median))


MEASURES = (
    SIZE,
    Measure("xtilde", "xtilde", Message("families.laplace.median"), lambda data, _: data.median),
    Measure("D", "D > 0", Message("families.laplace.distance"), _distance, late=True),
    MEAN.derived(""),
    TOTAL.hidden(),
    SQUARES.hidden(),
    Measure("x_L", "x_L", "", lambda data, _: data.middle[0], late=True),
    Measure("x_U", "x_U", "", lambda data, _: data.middle[1], late=True),
    Measure("D1", "D1", "", lambda data, _: data.distance_from(Number(data.total / data.size))),
    Measure("D2", "D2", "", lambda data, _: _distance(data, {})),
)
OPENING = (
    likelihood(
        Likelihood(
            "prod[(1/(2 b)) exp(-abs(x - mu)/b)]", "(2 b)^(-N) exp(-(1/b) sum[abs(x - mu)])"
        ),
        reason=Message("families.laplace.likelihood"),
    ),
    log_likelihood(LogLikelihood("-N log(2 b) - (1/b) sum[abs(x - mu)]")),
)
SCALE_SCORE = score("b", Score("b", "-N/b + (1/b^2) sum[abs(x - mu)]"))
MEAN_USED = Message("mistakes.mean-for-median")
SLIPS: tuple[Slip, ...] = (
    Slip("mean-for-median", "mu", "xbar", MEAN_USED, unless="(N - 1) (N - 2)"),
    Slip("no-division", "b", "D", Message("mistakes.no-division"), unless="N - 1"),
    Slip("divided-by-n-minus-1", "b", "D/(N - 1)", Message("mistakes.n-minus-1")),
    Slip("reciprocal", "b", "N/D", Message("mistakes.rate-for-scale")),
    Slip("mean-for-median", "b", "D1/N", MEAN_USED, "solve:mu", "(N - 1) (N - 2)", needs="mu"),
    Slip("moment-estimate", "b", "sqrt((S2/N - xbar^2)/2)", Message("mistakes.moments")),
    Slip(
        "squares-for-distances",
        "log-likelihood",
        "-N log(2 b) - (N mu^2 - 2 mu S1 + S2)/b",
        Message("mistakes.squares-for-distances"),
    ),
)


def _centre(flat: bool) -> tuple[Move, ...]:
    slope = Score("mu", "(1/b) sum[sign(x - mu)]")
    ends = (AlsoMaximal("mu", "x_L", "x_U"),) if flat else ()
    return (
        score("mu", slope, reason=Message("families.laplace.score")),
        solve(
            "mu",
            *ends,
            Estimator("mu", *(["(x_L + x_U)/2"] if flat else []), "xtilde"),
            title=Message("families.laplace.balance"),
            reason=Message("families.laplace.flat" if flat else "families.laplace.solve"),
        ),
    )


@cache
def _route(centre_known: bool, scale_known: bool, flat: bool, no_spread: bool) -> Route:
    moves = OPENING if centre_known else (*OPENING, *_centre(flat))
    outcome, slips = Outcome.NOT_UNIQUE if flat else Outcome.UNIQUE, SLIPS
    if scale_known:
        return Route(
            (*moves, maximum(Highest(), reason=Message("families.laplace.concave"))), slips, outcome
        )
    if no_spread:
        at = {} if centre_known else {"mu": "xtilde"}
        ending = no_maximum(
            Score("b", "-N/b", at=at, sign=-1),
            Unbounded("b", "0", at=at),
            hint=Message("families.laplace.no-spread"),
            reason=Message("steps.unbounded"),
        )
        return Route(
            (*OPENING, SCALE_SCORE, *ending), (Slip.alone("mu", "xtilde"), *slips), Outcome.NONE
        )
    centre, at = ("mu", {}) if centre_known else ("mu_hat", {"mu": "mu_hat"})
    if centre_known:
        ignored = Slip("ignored-known-mean", "b", "D2/N", Message("mistakes.ignored-known-mean"))
        slips = (*slips, ignored)
    ending = (
        solve(
            "b",
            Defines("D", f"sum[abs(x - {centre})]"),
            Estimator("b", "D/N"),
            reason=Message("families.laplace.solve-scale"),
        ),
        maximum(
            Score("b", "N (b_hat - b)/b^2", at=at),
            reason=Message("families.laplace.maximum-scale")
            if centre_known
            else Message("families.laplace.maximum-both"),
        ),
    )
    return Route((*moves, SCALE_SCORE, *ending), slips, outcome)


class Laplace(Family):
    name = "laplace"
    title = Message("families.laplace.title")
    story = Message("families.laplace.story")
    density = "(1/(2 b)) exp(-abs(x - mu)/b)"
    support = "x"
    parameter_names = ("mu", "b")
    ranges = ("mu", "b > 0")
    measures = MEASURES
    information = (("N/b^2", "0"), ("0", "N/b^2"))
    example = example(data="[3, 9, 4, 1, 13]")

    def route(self, known: Values, data: Summary) -> Route:
        flat = "mu" not in known and data.middle[0] != data.middle[1]
        no_spread = data.constant and known.get("mu", data.minimum) == data.minimum
        return _route("mu" in known, "b" in known, flat, no_spread)

    def size(self, stream: Stream) -> int:
        # An even sample nearly always has a flat top.
        return 2 * stream.integer(2, 3) + 1

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"mu": sampling.between(stream, 5, 20), "b": sampling.between(stream, 3, 6)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        centre, scale = truth["mu"], truth["b"]
        side, distance = 2 * stream.integer(0, 1) - 1, sampling.exponential(stream)
        return sampling.rounded(
            lambda: centre + side * scale * distance(), sampling.places(scale, decimals)
        )


MODEL = Laplace()
