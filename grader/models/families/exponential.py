"""Waiting times at a steady rate, some of which may be known only to exceed a value."""

from functools import cache

from grader.derive import sampling
from grader.derive.claims import Curvature, Equation, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import Unbounded
from grader.derive.moves import likelihood, log_likelihood, maximum, no_maximum, score, solve
from grader.derive.route import Route, Slip
from grader.derive.solution import Outcome
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.measures import MEAN, POSITIVE_TOTAL, SIZE, Measure
from grader.text import Message

WITH_CENSORING = (
    SIZE.meaning_instead(Message("families.exponential.events")),
    Measure(
        "M",
        "M >= 1 integer",
        Message("families.exponential.censored-count"),
        lambda data, _: Q(data.censored.size),
    ),
    POSITIVE_TOTAL.meaning_instead(Message("families.exponential.event-time")),
    Measure(
        "T",
        "T > S1",
        Message("families.exponential.total-time"),
        lambda data, _: data.total + data.censored.total,
        "sum[x] + sum[c]",
    ),
)
DROPPED, AS_EVENTS = Message("mistakes.censored-dropped"), Message("mistakes.censored-as-events")
CENSORING_SLIPS = (
    Slip("censored-dropped", "lambda", "N/S1", DROPPED, step="likelihood"),
    Slip("censored-as-events", "lambda", "(N + M)/T", AS_EVENTS, step="likelihood"),
    Slip("censored-dropped", "likelihood", "lambda^N exp(-S1 lambda)", DROPPED),
    Slip("censored-as-events", "likelihood", "lambda^(N + M) exp(-T lambda)", AS_EVENTS),
    Slip("censored-dropped", "log-likelihood", "N log(lambda) - S1 lambda", DROPPED, "likelihood"),
    Slip(
        "censored-as-events",
        "log-likelihood",
        "(N + M) log(lambda) - T lambda",
        AS_EVENTS,
        "likelihood",
    ),
)


def _slips(time: str) -> tuple[Slip, ...]:
    once = Message("mistakes.factor-not-repeated")
    return (
        Slip("reciprocal", "lambda", f"{time}/N", Message("mistakes.mean-for-rate")),
        Slip("factor-not-repeated", "lambda", f"1/{time}", once, "likelihood", "N - 1"),
        Slip("divided-by-n-minus-1", "lambda", f"(N - 1)/{time}", Message("mistakes.n-minus-1")),
        Slip(
            "factor-not-repeated", "likelihood", f"lambda exp(-{time} lambda)", once, unless="N - 1"
        ),
        Slip(
            "factor-not-repeated",
            "log-likelihood",
            f"log(lambda) - {time} lambda",
            once,
            unless="N - 1",
        ),
        Slip(
            "sign-lost",
            "score:lambda",
            f"N/lambda + {time}",
            Message("mistakes.sign-lost-exponent"),
        ),
    )


@cache
def _route(censored: bool, any_event: bool, any_time: bool) -> Route:
    time, product = "S1", "prod[lambda exp(-lambda x)]"
    why = Message("families.exponential.likelihood")
    slips = _slips("T" if censored else time)
    if censored:
        time, product = "T", f"{product} prod[exp(-lambda c)]"
        why, slips = Message("families.exponential.censored"), (*slips, *CENSORING_SLIPS)
    opening = (
        likelihood(Likelihood(product, f"lambda^N exp(-{time} lambda)"), reason=why),
        log_likelihood(LogLikelihood(f"N log(lambda) - {time} lambda")),
        score("lambda", Score("lambda", f"N/lambda - {time}")),
    )
    if not any_event:
        ending = no_maximum(
            Score("lambda", "-T"),
            Score("lambda", sign=-1),
            hint=Message("families.exponential.no-events"),
            reason=Message("families.exponential.no-events-maximum"),
        )
    elif not any_time:
        ending = no_maximum(
            Score("lambda", "N/lambda", sign=1),
            Unbounded("lambda", None),
            hint=Message("families.exponential.no-time"),
            reason=Message("steps.unbounded"),
        )
    else:
        ending = (
            solve(
                "lambda",
                Equation("N/lambda", time),
                Estimator("lambda", f"N/{time}", familiar="" if censored else "1/xbar"),
                reason=Message("families.exponential.solve"),
            ),
            maximum(Curvature("lambda", "-N/lambda^2", sign=-1), reason=Message("steps.concave")),
        )
    outcome = Outcome.UNIQUE if any_event and any_time else Outcome.NONE
    return Route((*opening, *ending), slips, outcome)


class Exponential(Family):
    name = "exponential"
    title = Message("families.exponential.title")
    story = Message("families.exponential.story")
    density = "lambda exp(-lambda x)"
    survival = "exp(-lambda c)"
    support = "x >= 0"
    parameter_names = ("lambda",)
    ranges = ("lambda > 0",)
    measures = (SIZE, POSITIVE_TOTAL, MEAN)
    information = (("N/lambda^2",),)
    example = example(data="[2, 7, 1, 4, 9]")

    def measures_for(self, data: Summary) -> tuple[Measure, ...]:
        return WITH_CENSORING if data.sample.censored else self.measures

    def route(self, known: Values, data: Summary) -> Route:
        censored = bool(data.sample.censored)
        return _route(
            censored, data.size > 0, bool(data.total or (censored and data.censored.total))
        )

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"lambda": 1 / sampling.between(stream, 4, 12)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        rate, wait = truth["lambda"], sampling.exponential(stream)
        shown = sampling.places(1 / rate, decimals)
        return max(sampling.rounded(lambda: wait() / rate, shown), Q(1, 10**shown))


MODEL = Exponential()
