"""Sizes above a least value, with a power-law tail."""

from functools import cache

from grader.derive import sampling
from grader.derive.claims import Curvature, Equation, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import Bound, Highest, Unbounded
from grader.derive.moves import likelihood, log_likelihood, maximum, no_maximum, score, solve
from grader.derive.route import Route, Slip
from grader.derive.solution import Outcome
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, check_drawable, example
from grader.models.measures import LOG_TOTAL, MAXIMUM, MEAN, MINIMUM, SIZE
from grader.text import Message, Tex

SCALE = solve(
    "xm",
    Score("xm", "N alpha/xm", sign=1),
    Estimator("xm", "xmin"),
    title=Message("steps.push", name=Tex("x_m")),
    reason=Message("families.pareto.scale"),
)
SHAPE_SCORE = score("alpha", Score("alpha", "N/alpha + N log(xm) - T1"))
NO_SCALE = Message("mistakes.scale-dropped")


def _slips(scale_known: bool) -> tuple[Slip, ...]:
    scale, if_one = ("xm", "xm - 1") if scale_known else ("xm_hat", "")
    slips = (
        Slip("reciprocal", "alpha", "1/alpha_hat", Message("mistakes.upside-down")),
        Slip("scale-dropped", "alpha", "N/T1", NO_SCALE, "score:alpha", if_one),
        Slip("log10", "alpha", "alpha_hat log(10)", Message("mistakes.log10")),
        Slip("moment-estimate", "alpha", f"xbar/(xbar - {scale})", Message("mistakes.moments")),
        Slip("wrong-end", "xm", "xmax", Message("mistakes.wrong-end"), unless="N - 1"),
        Slip("mean-for-extreme", "xm", "xbar", Message("mistakes.mean-for-end"), unless="N - 1"),
        Slip("scale-dropped", "score:alpha", "N/alpha - T1", NO_SCALE, unless=if_one),
    )
    if not scale_known:
        return slips
    ignored = Message("mistakes.ignored-known-scale")
    own = Slip(
        "ignored-known-scale", "alpha", "N/(T1 - N log(xmin))", ignored, unless="xmax - xmin"
    )
    return (*slips, own)


@cache
def _route(shape_known: bool, scale_known: bool, no_spread: bool) -> Route:
    product = Likelihood(
        "prod[alpha xm^alpha/x^(alpha + 1)]", "alpha^N xm^(N alpha)/prod[x]^(alpha + 1)"
    )
    opening = (
        likelihood(product)
        if scale_known
        else likelihood(
            product, Bound("xm", -1, "xmin"), reason=Message("families.pareto.likelihood")
        ),
        log_likelihood(LogLikelihood("N log(alpha) + N alpha log(xm) - (alpha + 1) T1")),
    )
    slips, at = _slips(scale_known), {} if scale_known else {"xm": "xmin"}
    if shape_known:
        moves = (
            *opening,
            SCALE,
            maximum(Highest(), reason=Message("families.pareto.maximum-scale")),
        )
        return Route(moves, slips, on_boundary=True, usual=True)
    if no_spread:
        ending = no_maximum(
            Score("alpha", "N/alpha", at=at, sign=1),
            Unbounded("alpha", None, at=at),
            hint=Message("families.pareto.no-spread"),
            reason=Message("steps.unbounded"),
        )
        return Route(
            (*opening, SHAPE_SCORE, *ending), (Slip.alone("xm", "xmin"), *slips), Outcome.NONE
        )
    excess = f"T1 - N log({'xm' if scale_known else 'xm_hat'})"
    ending = (
        solve(
            "alpha",
            Equation("N/alpha", excess),
            Estimator("alpha", f"N/({excess})"),
            reason=Message("families.pareto.solve"),
        ),
        maximum(
            Curvature("alpha", "-N/alpha^2", sign=-1),
            reason=Message("steps.concave" if scale_known else "families.pareto.maximum-both"),
        ),
    )
    if scale_known:
        return Route((*opening, SHAPE_SCORE, *ending), slips)
    return Route((*opening, SCALE, SHAPE_SCORE, *ending), slips, on_boundary=True, usual=True)


class Pareto(Family):
    name = "pareto"
    title = Message("families.pareto.title")
    story = Message("families.pareto.story")
    density = "alpha xm^alpha/x^(alpha + 1)"
    support = "x >= xm"
    parameter_names = ("alpha", "xm")
    ranges = ("alpha > 0", "xm > 0")
    measures = (
        SIZE,
        MINIMUM.within("xmin > 0"),
        MAXIMUM.hidden(),
        LOG_TOTAL.within("T1 > N log(xmin)"),
        MEAN.derived("").within("xbar > xmin"),
    )
    information = (("N/alpha^2", ""), ("", ""))
    example = example(known="{xm: 2}", data="[3, 5, 4, 12]")
    sizes = (4, 6)

    def route(self, known: Values, data: Summary) -> Route:
        return _route(
            "alpha" in known, "xm" in known, known.get("xm", data.minimum) == data.maximum
        )

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {
            "alpha": sampling.between(stream, Q(3, 2), 3, 1),
            "xm": sampling.between(stream, 10, 30),
        }

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        shape, scale, wait = truth["alpha"], truth["xm"], sampling.exponential(stream)
        check_drawable(10_000 / shape)
        unit = 10 ** sampling.places(scale / shape, decimals)
        # Rounding up keeps the value in the support, and off its edge.
        return Q(sampling.floor(lambda: unit * scale * (wait() / shape).exp()) + 1, unit)


MODEL = Pareto()
