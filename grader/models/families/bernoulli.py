"""Yes-or-no outcomes."""

from collections.abc import Iterator
from functools import cache

from grader.derive.claims import Likelihood, LogLikelihood
from grader.derive.moves import likelihood, log_likelihood
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, coins
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.measures import MEAN, SIZE, Measure
from grader.models.proportion import Proportion
from grader.text import Message

ONES = Measure("N1", "0 < N1 < N", Message("models.statistic.ones"), lambda d, _: d.total, "sum[x]")
ZEROS = Measure(
    "N0", "N0", Message("models.statistic.zeros"), lambda d, _: d.size - d.total, equals="N - N1"
)
SWAPPED = Message("mistakes.swapped-counts")
DERIVATION = Proportion(
    successes="N1",
    failures="(N - N1)",
    trials="N",
    familiar="xbar",
    opening=(
        likelihood(
            Likelihood("prod[mu^x (1 - mu)^(1 - x)]", "mu^N1 (1 - mu)^(N - N1)"),
            reason=Message("families.bernoulli.likelihood"),
        ),
        log_likelihood(LogLikelihood("N1 log(mu) + (N - N1) log(1 - mu)")),
    ),
    slips=(
        Slip("complement", "mu", "(N - N1)/N", Message("mistakes.complement")),
        Slip("counts-not-proportions", "mu", "N1", Message("mistakes.count"), unless="N - 1"),
        Slip("odds", "mu", "N1/(N - N1)", Message("mistakes.odds")),
        Slip("add-one-smoothing", "mu", "(N1 + 1)/(N + 2)", Message("mistakes.add-one")),
        Slip.height("mu"),
        Slip("uniform-guess", "mu", "1/2", Message("mistakes.uniform-guess")),
        Slip("swapped-counts", "likelihood", "mu^(N - N1) (1 - mu)^N1", SWAPPED),
        Slip("sum-for-product", "likelihood", "N1 mu + N0 (1 - mu)", Message("mistakes.sum")),
        Slip("swapped-counts", "log-likelihood", "N0 log(mu) + N1 log(1 - mu)", SWAPPED),
        Slip("swapped-counts", "score:mu", "N0/mu - N1/(1 - mu)", SWAPPED, step="likelihood"),
    ),
)
_route = cache(DERIVATION.route)


class Bernoulli(Family):
    name = "bernoulli"
    title = Message("families.bernoulli.title")
    story = Message("families.bernoulli.story")
    density = "mu^x (1 - mu)^(1 - x)"
    support = "0 <= x <= 1 integer"
    parameter_names = ("mu",)
    ranges = ("0 <= mu <= 1",)
    measures = (SIZE, ONES, ZEROS, MEAN.derived("N1/N"))
    information = (("N/(mu (1 - mu))",),)
    example = example(data="[1, 0, 1, 1, 0, 1, 1]")
    sizes = (8, 16)

    def route(self, known: Values, data: Summary) -> Route:
        return _route(data.total > 0, data.total < data.size)

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"mu": between(stream, Q(1, 5), Q(4, 5), 2)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        return next(self.observations(truth, decimals, stream))

    def observations(self, truth: Values, decimals: int | None, stream: Stream) -> Iterator[Q]:
        return coins(stream, truth["mu"])


MODEL = Bernoulli()
