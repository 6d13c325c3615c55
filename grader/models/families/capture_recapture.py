"""The size of a population, from how many marked members a second catch holds."""

from grader.derive.claims import Estimator, Likelihood, LogLikelihood, Ratio
from grader.derive.edges import AlsoMaximal, Bound, Highest
from grader.derive.moves import Move, likelihood, log_likelihood, maximum, no_maximum, solve
from grader.derive.route import Route, Slip
from grader.derive.sampling import between, coins
from grader.derive.solution import Outcome, Stage
from grader.derive.stream import Stream
from grader.derive.summary import Summary
from grader.errors import AuthorError
from grader.formula.values import Q
from grader.models.family import Constant, Family, Values, check_drawable, example
from grader.models.measures import Measure
from grader.text import Message

OPENING = (
    likelihood(
        Likelihood("binomial(M, k) binomial(N - M, n - k)/binomial(N, n)"),
        Bound("N", 1, "M + n - k"),
        reason=Message("families.capture-recapture.likelihood"),
    ),
    log_likelihood(
        LogLikelihood("log(binomial(M, k)) + log(binomial(N - M, n - k)) - log(binomial(N, n))"),
        reason=Message("families.capture-recapture.log"),
    ),
    Move(
        "ratio",
        Stage.SOLVE,
        Message("families.capture-recapture.ratio"),
        Message("families.capture-recapture.ratio-reason"),
        (
            Ratio(
                "N",
                "(N - M) (N - n)/(N (N - M - n + k))",
                "1 + (M n - k N)/(N (N - M - n + k))",
            ),
        ),
    ),
)
TITLE, WHY = Message("families.capture-recapture.last"), Message("families.capture-recapture.solve")
ESTIMATOR = Estimator("N", "floor(M n/k)")
SLIPS = (
    Slip("not-rounded", "N", "M n/k", Message("mistakes.not-rounded")),
    Slip("rounded-up", "N", "N_hat + 1", Message("mistakes.rounded-up")),
    Slip("only-those-seen", "N", "M + n - k", Message("mistakes.only-those-seen")),
    Slip("bias-corrected", "N", "(M + 1) (n + 1)/(k + 1) - 1", Message("mistakes.bias-corrected")),
    Slip("reciprocal", "N", "M k/n", Message("mistakes.upside-down")),
)
ONE_PEAK = (
    *OPENING,
    solve("N", ESTIMATOR, title=TITLE, reason=WHY),
    maximum(Highest(), reason=Message("families.capture-recapture.maximum")),
)
UNIQUE, AT_THE_LEAST = Route(ONE_PEAK, SLIPS), Route(ONE_PEAK, SLIPS, on_boundary=True)
TIE = Route(
    (
        *OPENING,
        solve("N", ESTIMATOR, title=TITLE, reason=WHY),
        maximum(
            AlsoMaximal("N", "N_hat", "N_hat - 1"),
            reason=Message("families.capture-recapture.tie"),
        ),
    ),
    SLIPS[1:],
    Outcome.NOT_UNIQUE,
)
NONE_RECAPTURED = Route(
    (
        *OPENING,
        *no_maximum(
            Ratio("N", "1 + M n/(N (N - M - n))"),
            Ratio("N", sign=1),
            hint=Message("families.capture-recapture.none-recaptured"),
            reason=Message("families.capture-recapture.no-maximum"),
        ),
    ),
    outcome=Outcome.NONE,
)


class CaptureRecapture(Family):
    name = "capture-recapture"
    title = Message("families.capture-recapture.title")
    story = Message("families.capture-recapture.story")
    density = "binomial(M, x) binomial(N - M, n - x)/binomial(N, n)"
    support = "0 <= x <= min(M, n) integer"
    parameter_names = ("N",)
    ranges = ("N >= max(M, n) integer",)
    constants = (
        Constant("marked", "M", Message("families.capture-recapture.marked")),
        Constant("caught", "n", Message("families.capture-recapture.caught")),
    )
    measures = (
        Measure(
            "k",
            "k >= 1 integer",
            Message("families.capture-recapture.recaptured"),
            lambda data, _: data.total,
        ),
    )
    steady = (
        "loggamma(N - M + 1) + loggamma(N - n + 1) - loggamma(N - M - n + k + 1) - loggamma(N + 1)"
        " + (loggamma(M + 1) - loggamma(k + 1) - loggamma(M - k + 1))"
        " + (loggamma(n + 1) - loggamma(n - k + 1))"
    )
    example = example(known="{marked: 20, caught: 25}", data="[7]")

    def check(self, known: Values, data: Summary) -> None:
        if data.size != 1:
            raise AuthorError(Message("families.capture-recapture.one-number"), ("data",))

    def route(self, known: Values, data: Summary) -> Route:
        marked, caught, recaptured = known["M"], known["n"], data.total
        if not recaptured:
            return NONE_RECAPTURED
        turn = marked * caught / recaptured
        if turn.floor() == marked + caught - recaptured:
            return AT_THE_LEAST
        return TIE if turn.q == 1 else UNIQUE

    def size(self, stream: Stream) -> int:
        return 1

    def typical(self, fixed: Values, stream: Stream) -> Values:
        larger = max(fixed["M"], fixed["n"])
        return {"N": between(stream, 2 * larger, 5 * larger)}

    def observe(self, truth: Values, decimals: int | None, stream: Stream) -> Q:
        check_drawable(truth["n"])
        recaptured = Q(0)
        for caught in range(int(truth["n"])):
            recaptured += next(coins(stream, (truth["M"] - recaptured) / (truth["N"] - caught)))
        return recaptured


MODEL = CaptureRecapture()
