"""Measurements scattered about a mean."""

from flint import arb

from grader.derive import sampling
from grader.derive.claims import Likelihood, LogLikelihood
from grader.derive.moves import likelihood, log_likelihood
from grader.derive.route import Route
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, example
from grader.models.gaussian import Gaussian
from grader.models.measures import MEAN, SIZE, SQUARES, TOTAL
from grader.text import Message

DERIVATION = Gaussian(
    value="x",
    total="S1",
    squares="S2",
    mean="xbar",
    opening=(
        likelihood(
            Likelihood(
                "prod[(1/sqrt(2 pi sigma2)) exp(-(x - mu)^2/(2 sigma2))]",
                "(2 pi sigma2)^(-N/2) exp(-(N mu^2 - 2 mu S1 + S2)/(2 sigma2))",
            ),
            reason=Message("families.normal.likelihood"),
        ),
        log_likelihood(
            LogLikelihood(
                "-(N/2) log(2 pi sigma2) - (1/(2 sigma2)) sum[(x - mu)^2]",
                "-(N/2) log(2 pi sigma2) - (N mu^2 - 2 mu S1 + S2)/(2 sigma2)",
            )
        ),
    ),
)


class Normal(Family):
    name = "normal"
    title = Message("families.normal.title")
    story = Message("families.normal.story")
    density = "(1/sqrt(2 pi sigma2)) exp(-(x - mu)^2/(2 sigma2))"
    support = "x"
    parameter_names = ("mu", "sigma2")
    ranges = ("mu", "sigma2 > 0")
    measures = (SIZE, TOTAL, SQUARES, MEAN)
    steady = "-(N/2) log(2 pi sigma2) - ((S2 - N xbar^2) + N (mu - xbar)^2)/(2 sigma2)"
    information = (("N/sigma2", "0"), ("0", "N/(2 sigma2^2)"))
    example = example(data="[4, 7, 1, 6, 9]")
    sizes = (4, 6)

    def route(self, known: Values, data: Summary) -> Route:
        no_spread = data.constant and known.get("mu", data.minimum) == data.minimum
        return DERIVATION.route("mu" in known, "sigma2" in known, no_spread)

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"mu": sampling.between(stream, 2, 12), "sigma2": sampling.between(stream, 4, 12)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        mean, variance, noise = truth["mu"], truth["sigma2"], sampling.normal(stream)
        shown = sampling.places_for_variance(variance / 4, decimals)
        return sampling.rounded(lambda: mean + arb(variance).sqrt() * noise(), shown)


MODEL = Normal()
