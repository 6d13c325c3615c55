"""Positive, skewed measurements. The shape has no closed form."""

from functools import cache

from flint import arb

from grader.derive.claims import Curvature, Equation, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import Unbounded
from grader.derive.moves import Move, likelihood, log_likelihood, maximum, no_maximum, score, solve
from grader.derive.newton import Iteration
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, by_cdf, places
from grader.derive.solution import Outcome, Stage
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, check_drawable, example
from grader.models.measures import LOG_TOTAL, MEAN, POSITIVE_TOTAL, SIZE, SQUARES
from grader.text import Message

DENSITY = "(beta^alpha/Gamma(alpha)) x^(alpha - 1) exp(-beta x)"
PSI, PSI_SLOPE = "polygamma(0, alpha)", "polygamma(1, alpha)"
OPENING = (
    likelihood(
        Likelihood(
            f"prod[{DENSITY}]", "(beta^(N alpha)/Gamma(alpha)^N) prod[x]^(alpha - 1) exp(-S1 beta)"
        )
    ),
    log_likelihood(
        LogLikelihood("N alpha log(beta) - N loggamma(alpha) + (alpha - 1) T1 - S1 beta")
    ),
)
RATE_SCORE = score("beta", Score("beta", "N alpha/beta - S1"))
SHAPE_SCORE = score(
    "alpha", Score("alpha", f"N log(beta) - N {PSI} + T1"), reason=Message("families.gamma.digamma")
)
BEST_RATE = {"beta": "alpha/xbar"}
GAP = "(log(xbar) - T1/N)"
PROFILE = Move(
    "profile",
    Stage.SCORE,
    Message("families.gamma.profile"),
    Message("families.gamma.profile-reason"),
    (Score("alpha", f"N (log(alpha) - {PSI} - log(xbar)) + T1", at=BEST_RATE),),
)
MOMENTS, VARIANCE = Message("mistakes.moments"), "(S2/N - xbar^2)"
SCALE = Slip("reciprocal", "beta", "1/beta_hat", Message("mistakes.scale-for-rate"))
SIGN = Slip("sign-lost", "score:beta", "N alpha/beta + S1", Message("mistakes.sign-lost-exponent"))


def _newton(function: str, derivative: str, low: str, high: str) -> Move:
    return solve(
        "alpha",
        Equation(function, "0"),
        Iteration("alpha", function, derivative, low, high),
        title=Message("families.gamma.newton"),
        reason=Message("families.gamma.newton-reason"),
    )


def _rate_alone() -> Route:
    ending = (
        solve(
            "beta",
            Equation("N alpha/beta", "S1"),
            Estimator("beta", "N alpha/S1", familiar="alpha/xbar"),
        ),
        maximum(Curvature("beta", "-N alpha/beta^2", sign=-1), reason=Message("steps.concave")),
    )
    dropped = Slip(
        "shape-dropped", "beta", "N/S1", Message("mistakes.shape-dropped"), unless="alpha - 1"
    )
    return Route((*OPENING, RATE_SCORE, *ending), (SCALE, dropped, SIGN))


def _shape_alone() -> Route:
    # Where psi(alpha) = y, alpha lies between 1/log(1 + exp(-y)) and exp(y) + 1/2.
    target = "(log(beta) + T1/N)"
    ending = (
        _newton(
            f"{PSI} - log(beta) - T1/N",
            PSI_SLOPE,
            f"1/log(1 + exp(-{target}))",
            f"exp({target}) + 1/2",
        ),
        maximum(Curvature("alpha", f"-N {PSI_SLOPE}", sign=-1), reason=Message("steps.concave")),
    )
    slips = (Slip("moment-estimate", "alpha", "beta xbar", MOMENTS),)
    return Route((*OPENING, SHAPE_SCORE, *ending), slips)


def _both(no_spread: bool) -> Route:
    opening = (*OPENING, RATE_SCORE, SHAPE_SCORE, PROFILE)
    if no_spread:
        ending = no_maximum(
            Score("alpha", f"N (log(alpha) - {PSI})", at=BEST_RATE, sign=1),
            Unbounded("alpha", None, at=BEST_RATE),
            hint=Message("families.gamma.no-spread"),
            reason=Message("steps.unbounded"),
        )
        return Route((*opening, *ending), (SIGN,), Outcome.NONE)
    # log(alpha) - psi(alpha) lies between 1/(2 alpha) and 1/alpha.
    function = f"log(alpha) - {PSI} - log(xbar) + T1/N"
    moves = (
        *opening,
        _newton(function, f"1/alpha - {PSI_SLOPE}", f"1/(2 {GAP})", f"1/{GAP}"),
        solve("beta", Estimator("beta", "alpha_hat/xbar"), reason=Message("families.gamma.rate")),
        maximum(
            Curvature("alpha", f"N (1/alpha - {PSI_SLOPE})", at=BEST_RATE, sign=-1),
            reason=Message("families.gamma.maximum"),
        ),
    )
    slips = (
        Slip("moment-estimate", "alpha", f"xbar^2/{VARIANCE}", MOMENTS),
        Slip("moment-estimate", "beta", f"xbar/{VARIANCE}", MOMENTS),
        SCALE,
        SIGN,
    )
    return Route(moves, slips)


@cache
def _route(shape_known: bool, rate_known: bool, no_spread: bool) -> Route:
    return _rate_alone() if shape_known else _shape_alone() if rate_known else _both(no_spread)


class Gamma(Family):
    name = "gamma"
    title = Message("families.gamma.title")
    story = Message("families.gamma.story")
    density = DENSITY
    support = "x > 0"
    parameter_names = ("alpha", "beta")
    ranges = ("alpha > 0", "beta > 0")
    measures = (SIZE, POSITIVE_TOTAL, LOG_TOTAL, SQUARES.hidden(), MEAN)
    information = ((f"N {PSI_SLOPE}", "-N/beta"), ("-N/beta", "N alpha/beta^2"))
    example = example(known="{alpha: 3}", data="[4, 9, 2, 7, 6]")

    def route(self, known: Values, data: Summary) -> Route:
        return _route("alpha" in known, "beta" in known, data.constant)

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"alpha": between(stream, 2, 5), "beta": 1 / between(stream, 2, 4)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        shape, rate = truth["alpha"], truth["beta"]
        check_drawable(1000 * shape)
        shown = places(min(shape, Q(1)) / rate, decimals)

        def cdf(value: Q) -> arb:
            return arb(rate * value).gamma_lower(shape, regularized=1)

        return max(by_cdf(stream, cdf, Q(0), None, shown), Q(1, 10**shown))


MODEL = Gamma()
