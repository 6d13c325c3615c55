"""The derivation that the normal and the log-normal share: the same sums, of x or of log x."""

from dataclasses import dataclass
from functools import cache

from grader.derive.claims import Curvature, Equation, Estimator, Score
from grader.derive.edges import Unbounded
from grader.derive.moves import Move, maximum, no_maximum, score, solve
from grader.derive.route import Route, Slip
from grader.derive.solution import Outcome
from grader.text import Message


@dataclass(frozen=True, eq=False)
class Gaussian:
    # The quantity that is normal, and the names of its sum and of its sum of squares.
    value: str
    total: str
    squares: str
    opening: tuple[Move, ...]
    slips: tuple[Slip, ...] = ()
    # The name of its mean, if it has one.
    mean: str = ""

    @property
    def scatter(self) -> str:
        """The sum of squares about mu, multiplied out."""
        return f"(N mu^2 - 2 mu {self.total} + {self.squares})"

    def _mean(self) -> tuple[Move, ...]:
        slope = Score("mu", f"(1/sigma2) sum[{self.value} - mu]", f"({self.total} - N mu)/sigma2")
        return (
            score("mu", slope, reason=Message("families.gaussian.score-mean")),
            solve(
                "mu",
                Equation(f"{self.total} - N mu", "0"),
                Estimator("mu", f"{self.total}/N", familiar=self.mean),
                reason=Message("families.gaussian.solve-mean"),
            ),
        )

    def _variance_score(self) -> Move:
        slope = Score(
            "sigma2",
            f"-N/(2 sigma2) + (1/(2 sigma2^2)) sum[({self.value} - mu)^2]",
            f"-N/(2 sigma2) + {self.scatter}/(2 sigma2^2)",
        )
        return score("sigma2", slope, reason=Message("families.gaussian.score-variance"))

    def _variance(self, mean_known: bool) -> tuple[Move, ...]:
        if mean_known:
            sides = (f"(1/N) sum[({self.value} - mu)^2]", f"{self.scatter}/N")
            reason = Message("families.gaussian.solve-variance-known-mean")
            why = Message("families.gaussian.maximum-variance")
        else:
            sides = (f"(1/N) sum[({self.value} - mu_hat)^2]", f"{self.squares}/N - mu_hat^2")
            reason = Message("families.gaussian.solve-variance")
            why = Message("families.gaussian.maximum-both")
        slope = "N (sigma2_hat - sigma2)/(2 sigma2^2)"
        return (
            self._variance_score(),
            solve("sigma2", Estimator("sigma2", *sides), reason=reason),
            maximum(Score("sigma2", slope, at={} if mean_known else {"mu": "mu_hat"}), reason=why),
        )

    def _formula_slips(self) -> tuple[Slip, ...]:
        scatter = self.scatter
        return (
            Slip(
                "sign-lost",
                "score:mu",
                f"(N mu - {self.total})/sigma2",
                Message("mistakes.sign-lost-square"),
            ),
            Slip(
                "sd-for-variance",
                "score:sigma2",
                f"-N/sqrt(sigma2) + {scatter}/sqrt(sigma2)^3",
                Message("mistakes.differentiated-by-sd"),
            ),
            Slip(
                "sign-lost",
                "score:sigma2",
                f"-N/(2 sigma2) - {scatter}/(2 sigma2^2)",
                Message("mistakes.sign-lost-reciprocal"),
            ),
            Slip(
                "sd-for-variance",
                "log-likelihood",
                f"-N log(sigma2) - {scatter}/(2 sigma2)",
                Message("mistakes.root-dropped"),
                needs="sigma2",
            ),
            Slip(
                "factor-not-repeated",
                "log-likelihood",
                f"-log(2 pi sigma2)/2 - {scatter}/(2 sigma2)",
                Message("mistakes.factor-not-repeated"),
                unless="N - 1",
                needs="sigma2",
            ),
        )

    def _estimate_slips(self, mean_known: bool) -> tuple[Slip, ...]:
        total, squares = self.total, self.squares
        minus_one, undivided = Message("mistakes.n-minus-1"), Message("mistakes.no-division")
        slips = (
            Slip("no-division", "mu", total, undivided, unless="N - 1"),
            Slip("sign-lost", "mu", f"-{total}/N", Message("mistakes.sign-of-root")),
            Slip("divided-by-n-minus-1", "mu", f"{total}/(N - 1)", minus_one),
            Slip("divided-by-n-minus-1", "sigma2", "N sigma2_hat/(N - 1)", minus_one),
            Slip("sd-for-variance", "sigma2", "sqrt(sigma2_hat)", Message("mistakes.sd")),
            Slip("no-division", "sigma2", "N sigma2_hat", undivided, unless="N - 1"),
            Slip(
                "no-centring",
                "sigma2",
                f"{squares}/N",
                Message("mistakes.no-centring"),
                unless="mu" if mean_known else "",
            ),
            Slip(
                "sd-for-variance",
                "sigma2",
                "sqrt(N sigma2_hat/(N - 1))",
                Message("mistakes.sample-sd"),
            ),
        )
        if not mean_known:
            return slips
        own, ignored = f"({squares} - {total}^2/N)", Message("mistakes.ignored-known-mean")
        return (
            Slip("ignored-known-mean", "sigma2", f"{own}/N", ignored),
            *slips,
            Slip("ignored-known-mean", "sigma2", f"{own}/(N - 1)", ignored),
        )

    @cache  # noqa: B019
    def route(self, mean_known: bool, variance_known: bool, no_spread: bool) -> Route:
        moves = self.opening if mean_known else (*self.opening, *self._mean())
        slips = (*self._estimate_slips(mean_known), *self.slips, *self._formula_slips())
        if variance_known:
            concave = Curvature("mu", "-N/sigma2", sign=-1)
            return Route((*moves, maximum(concave, reason=Message("steps.concave"))), slips)
        if not no_spread:
            return Route((*moves, *self._variance(mean_known)), slips)
        at = {} if mean_known else {"mu": self.mean or f"{self.total}/N"}
        ending = no_maximum(
            Score("sigma2", "-N/(2 sigma2)", at=at, sign=-1),
            Unbounded("sigma2", "0", at=at),
            hint=Message("families.gaussian.no-spread"),
            reason=Message("families.gaussian.no-maximum"),
        )
        differentiate = () if mean_known else self._mean()[:1]
        moves = (*self.opening, *differentiate, self._variance_score(), *ending)
        slips = (Slip.alone("mu", f"{self.total}/N"), *self._formula_slips())
        return Route(moves, slips, Outcome.NONE)
