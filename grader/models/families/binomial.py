"""Counts of successes in a known number of trials."""

from collections.abc import Iterator
from functools import cache

from flint import arb

from grader.derive.claims import Likelihood, LogLikelihood
from grader.derive.moves import likelihood, log_likelihood
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, pick
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.formula.values import Q
from grader.models.family import Constant, Family, Values, check_drawable, example
from grader.models.measures import MEAN, POSITIVE_TOTAL, SIZE
from grader.models.proportion import Proportion
from grader.text import Message

SWAPPED = Message("mistakes.swapped-counts")
DERIVATION = Proportion(
    successes="S1",
    failures="(N m - S1)",
    trials="N m",
    familiar="xbar/m",
    opening=(
        likelihood(
            Likelihood(
                "prod[binomial(m, x) mu^x (1 - mu)^(m - x)]",
                "mu^S1 (1 - mu)^(N m - S1) prod[binomial(m, x)]",
            ),
            reason=Message("families.binomial.likelihood"),
        ),
        log_likelihood(
            LogLikelihood("S1 log(mu) + (N m - S1) log(1 - mu) + sum[log(binomial(m, x))]"),
            reason=Message("steps.log-with-constant"),
        ),
    ),
    slips=(
        Slip("complement", "mu", "(N m - S1)/(N m)", Message("mistakes.complement-success")),
        Slip("counts-not-proportions", "mu", "S1", Message("mistakes.count"), unless="N m - 1"),
        Slip(
            "counts-not-proportions", "mu", "xbar", Message("mistakes.mean-count"), unless="m - 1"
        ),
        Slip("no-division", "mu", "S1/m", Message("mistakes.one-batch"), unless="N - 1"),
        Slip("odds", "mu", "S1/(N m - S1)", Message("mistakes.odds")),
        Slip("add-one-smoothing", "mu", "(S1 + 1)/(N m + 2)", Message("mistakes.add-one")),
        Slip("uniform-guess", "mu", "1/2", Message("mistakes.uniform-guess")),
        Slip(
            "swapped-counts",
            "likelihood",
            "mu^(N m - S1) (1 - mu)^S1 prod[binomial(m, x)]",
            SWAPPED,
        ),
        Slip("swapped-counts", "log-likelihood", "(N m - S1) log(mu) + S1 log(1 - mu)", SWAPPED),
    ),
)
_route = cache(DERIVATION.route)


def _masses(trials: int, chance: Q) -> Iterator[tuple[int, arb]]:
    mass, odds = arb(1 - chance) ** trials, arb(chance / (1 - chance))
    for count in range(trials + 1):
        yield count, mass
        mass = mass * odds * (trials - count) / (count + 1)


class Binomial(Family):
    name = "binomial"
    title = Message("families.binomial.title")
    story = Message("families.binomial.story")
    density = "binomial(m, x) mu^x (1 - mu)^(m - x)"
    support = "0 <= x <= m integer"
    parameter_names = ("mu",)
    ranges = ("0 <= mu <= 1",)
    constants = (Constant("trials", "m", Message("families.binomial.trials")),)
    measures = (SIZE, POSITIVE_TOTAL.within("0 < S1 < N m"), MEAN)
    information = (("N m/(mu (1 - mu))",),)
    example = example(known="{trials: 5}", data="[3, 1, 4, 2, 3, 4]")
    sizes = (4, 7)

    def route(self, known: Values, data: Summary) -> Route:
        return _route(data.total > 0, data.total < data.size * known["m"])

    def typical(self, fixed: Values, stream: Stream) -> Values:
        return {"mu": between(stream, Q(1, 5), Q(4, 5), 2)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        trials, chance = truth["m"], truth["mu"]
        check_drawable(trials * chance)
        return trials if chance == 1 else Q(pick(stream, _masses(int(trials), chance)))


MODEL = Binomial()
