"""Positive measurements whose logarithms are normal."""

from flint import arb

from grader.derive import sampling
from grader.derive.claims import Likelihood, LogLikelihood
from grader.derive.moves import likelihood, log_likelihood
from grader.derive.route import Route, Slip
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Family, Values, check_drawable, example
from grader.models.gaussian import Gaussian
from grader.models.measures import LOG_SQUARES, LOG_TOTAL, MEAN, SIZE, SQUARES
from grader.text import Message

DENSITY = "(1/(x sqrt(2 pi sigma2))) exp(-(log(x) - mu)^2/(2 sigma2))"
RAW, BASE_TEN = Message("mistakes.logs-not-taken"), Message("mistakes.log10")
DERIVATION = Gaussian(
    value="log(x)",
    total="T1",
    squares="T2",
    opening=(
        likelihood(
            Likelihood(
                f"prod[{DENSITY}]",
                "((2 pi sigma2)^(-N/2)/prod[x]) exp(-(N mu^2 - 2 mu T1 + T2)/(2 sigma2))",
            ),
            reason=Message("families.lognormal.likelihood"),
        ),
        log_likelihood(
            LogLikelihood(
                "-(N/2) log(2 pi sigma2) - T1 - (1/(2 sigma2)) sum[(log(x) - mu)^2]",
                "-(N/2) log(2 pi sigma2) - T1 - (N mu^2 - 2 mu T1 + T2)/(2 sigma2)",
            ),
            reason=Message("families.lognormal.log"),
        ),
    ),
    slips=(
        Slip("untransformed", "mu", "xbar", RAW),
        Slip("log-of-mean", "mu", "log(xbar)", Message("mistakes.log-of-mean"), unless="N - 1"),
        Slip("untransformed", "mu", "exp(mu_hat)", Message("mistakes.geometric-mean")),
        Slip("log10", "mu", "mu_hat/log(10)", BASE_TEN),
        Slip("untransformed", "sigma2", "S2/N - xbar^2", RAW),
        Slip("log10", "sigma2", "sigma2_hat/log(10)^2", BASE_TEN, needs="mu"),
    ),
)


class Lognormal(Family):
    name = "lognormal"
    title = Message("families.lognormal.title")
    story = Message("families.lognormal.story")
    density = DENSITY
    support = "x > 0"
    parameter_names = ("mu", "sigma2")
    ranges = ("mu", "sigma2 > 0")
    measures = (SIZE, LOG_TOTAL, LOG_SQUARES, SQUARES.hidden(), MEAN.derived("").within("xbar > 0"))
    steady = "-(N/2) log(2 pi sigma2) - T1 - ((T2 - T1^2/N) + N (mu - T1/N)^2)/(2 sigma2)"
    information = (("N/sigma2", "0"), ("0", "N/(2 sigma2^2)"))
    example = example(data="[2, 3, 5, 12]")
    sizes = (3, 5)

    def route(self, known: Values, data: Summary) -> Route:
        # The only rational whose logarithm is rational is 1.
        on_the_mean = "mu" not in known or (known["mu"] == 0 and data.minimum == 1)
        return DERIVATION.route("mu" in known, "sigma2" in known, data.constant and on_the_mean)

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {
            "mu": sampling.between(stream, Q(3, 2), 3, 1),
            "sigma2": sampling.between(stream, Q(3, 10), 1, 1),
        }

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        mean, variance, noise = truth["mu"], truth["sigma2"], sampling.normal(stream)
        check_drawable((mean**2 + variance) * 100)
        # A cheap lower bound on exp(mu) times the standard deviation of the logarithm.
        spread = Q(2 if mean > 0 else 3) ** int(mean.floor()) * min(variance * 4, Q(1))
        shown = sampling.places(spread, decimals)
        value = sampling.rounded(lambda: (mean + arb(variance).sqrt() * noise()).exp(), shown)
        return max(value, Q(1, 10**shown))


MODEL = Lognormal()
