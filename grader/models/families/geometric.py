"""The number of trials up to and including the first success."""

from functools import cache

from flint import arb

from grader.derive import sampling
from grader.derive.claims import Likelihood, LogLikelihood
from grader.derive.moves import likelihood, log_likelihood
from grader.derive.route import Route, Slip
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.measures import MEAN, SIZE, TOTAL
from grader.models.proportion import Proportion
from grader.text import Message

SWAPPED, FROM_ZERO = Message("mistakes.swapped-counts"), Message("mistakes.counted-from-zero")
DERIVATION = Proportion(
    successes="N",
    failures="(S1 - N)",
    trials="S1",
    familiar="1/xbar",
    opening=(
        likelihood(
            Likelihood("prod[mu (1 - mu)^(x - 1)]", "mu^N (1 - mu)^(S1 - N)"),
            reason=Message("families.geometric.likelihood"),
        ),
        log_likelihood(LogLikelihood("N log(mu) + (S1 - N) log(1 - mu)")),
    ),
    slips=(
        Slip("reciprocal", "mu", "xbar", Message("mistakes.mean-wait")),
        Slip("complement", "mu", "(S1 - N)/S1", Message("mistakes.complement-success")),
        Slip("counted-from-zero", "mu", "N/(S1 + N)", FROM_ZERO, step="likelihood"),
        Slip("odds", "mu", "N/(S1 - N)", Message("mistakes.odds")),
        Slip(
            "factor-not-repeated",
            "mu",
            "1/S1",
            Message("mistakes.one-success"),
            step="likelihood",
            unless="N - 1",
        ),
        Slip("counted-from-zero", "likelihood", "mu^N (1 - mu)^S1", FROM_ZERO),
        Slip("swapped-counts", "likelihood", "mu^(S1 - N) (1 - mu)^N", SWAPPED),
        Slip("counted-from-zero", "log-likelihood", "N log(mu) + S1 log(1 - mu)", FROM_ZERO),
        Slip("swapped-counts", "log-likelihood", "(S1 - N) log(mu) + N log(1 - mu)", SWAPPED),
    ),
)
_route = cache(DERIVATION.route)


class Geometric(Family):
    name = "geometric"
    title = Message("families.geometric.title")
    story = Message("families.geometric.story")
    density = "mu (1 - mu)^(x - 1)"
    support = "x >= 1 integer"
    parameter_names = ("mu",)
    ranges = ("0 < mu <= 1",)
    measures = (SIZE, TOTAL.within("S1 > N"), MEAN)
    information = (("N/(mu^2 (1 - mu))",),)
    example = example(data="[3, 1, 6, 2, 5]")

    def route(self, known: Values, data: Summary) -> Route:
        return _route(True, data.total > data.size)

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"mu": sampling.between(stream, Q(3, 20), Q(9, 20), 2)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        chance, wait = truth["mu"], sampling.exponential(stream)
        failures = 0 if chance == 1 else sampling.floor(lambda: -wait() / arb(1 - chance).log())
        return Q(failures + 1)


MODEL = Geometric()
