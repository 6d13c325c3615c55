"""Counts of events that occur at a steady rate."""

from collections.abc import Iterator
from itertools import count

from flint import arb

from grader.derive.claims import Curvature, Equation, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import Highest
from grader.derive.moves import likelihood, log_likelihood, maximum, score, solve
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, pick
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, check_drawable, example
from grader.models.measures import MEAN, POSITIVE_TOTAL, SIZE
from grader.text import Message

OPENING = (
    likelihood(
        Likelihood("prod[lambda^x exp(-lambda)/x!]", "lambda^S1 exp(-N lambda)/prod[x!]"),
        reason=Message("families.poisson.likelihood"),
    ),
    log_likelihood(
        LogLikelihood("S1 log(lambda) - N lambda - sum[log(x!)]"),
        reason=Message("steps.log-with-constant"),
    ),
    score("lambda", Score("lambda", "S1/lambda - N"), reason=Message("families.poisson.score")),
)
ONCE = Message("mistakes.factor-not-repeated")
SLIPS = (
    Slip("reciprocal", "lambda", "N/S1", Message("mistakes.rate-of-counts")),
    Slip("no-division", "lambda", "S1", Message("mistakes.no-division"), unless="N - 1"),
    Slip("divided-by-n-minus-1", "lambda", "S1/(N - 1)", Message("mistakes.n-minus-1")),
    Slip(
        "factor-not-repeated", "likelihood", "lambda^S1 exp(-lambda)/prod[x!]", ONCE, unless="N - 1"
    ),
    Slip("factor-not-repeated", "log-likelihood", "S1 log(lambda) - lambda", ONCE, unless="N - 1"),
    Slip("factor-not-repeated", "score:lambda", "S1/lambda - 1", ONCE, "likelihood", "N - 1"),
    Slip("sign-lost", "score:lambda", "S1/lambda + N", Message("mistakes.sign-lost-exponent")),
)
INSIDE = Route(
    (
        *OPENING,
        solve(
            "lambda",
            Equation("S1/lambda", "N"),
            Estimator("lambda", "S1/N", familiar="xbar"),
            reason=Message("families.poisson.solve"),
        ),
        maximum(Curvature("lambda", "-S1/lambda^2", sign=-1), reason=Message("steps.concave")),
    ),
    SLIPS,
)
NO_EVENTS = Route(
    (
        *OPENING,
        solve(
            "lambda",
            Score("lambda", "-N", sign=-1),
            Estimator("lambda", "S1/N"),
            title=Message("steps.follow-the-slope"),
            reason=Message("families.poisson.no-events"),
        ),
        maximum(Highest(), reason=Message("steps.falls-from-the-start")),
    ),
    SLIPS,
    on_boundary=True,
)


def _masses(rate: Q) -> Iterator[tuple[int, arb]]:
    mass = arb(-rate).exp()
    for events in count():
        yield events, mass
        mass = mass * rate / (events + 1)


class Poisson(Family):
    name = "poisson"
    title = Message("families.poisson.title")
    story = Message("families.poisson.story")
    density = "lambda^x exp(-lambda)/x!"
    support = "x >= 0 integer"
    parameter_names = ("lambda",)
    ranges = ("lambda >= 0",)
    measures = (SIZE, POSITIVE_TOTAL, MEAN)
    information = (("N/lambda",),)
    example = example(data="[2, 0, 3, 1, 4, 1]")
    sizes = (5, 9)

    def route(self, known: Values, data: Summary) -> Route:
        return INSIDE if data.total else NO_EVENTS

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"lambda": between(stream, Q(3, 2), 5, 1)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        check_drawable(truth["lambda"])
        return Q(pick(stream, _masses(truth["lambda"])))


MODEL = Poisson()
