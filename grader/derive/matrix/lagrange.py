"""Probabilities that must sum to 1, maximised with a Lagrange multiplier."""

from collections.abc import Iterator, Mapping, Sequence

from grader.derive.matrix.claims import Line
from grader.derive.matrix.derivation import Derivation, at_estimate
from grader.derive.matrix.display import MOST_ENTRIES, combination, fraction, listed
from grader.derive.solution import Stage, Step
from grader.formula.printing import entries_latex, name_latex
from grader.formula.values import Q
from grader.text import Message

# Where the probabilities sum to 1, any multiple of the constraint would pass for another.
_UNCONSTRAINED = {r"\mu": r"\pi \mu"}


def _mu(k: int) -> str:
    return name_latex(f"mu{k}")


def _mu_hat(k: int) -> str:
    return rf"\hat{{\mu}}_{{{k}}}"


class Lagrange(Derivation):
    def __init__(self, counts: Sequence[int]) -> None:
        self._counts = dict(enumerate(counts, 1))
        self._size = sum(counts)
        self._seen = {k: count for k, count in self._counts.items() if count}
        self._complete = len(self._seen) == len(counts)
        self._short = len(counts) <= MOST_ENTRIES
        self._each, self._each_seen = ("k", tuple(self._counts)), ("k", tuple(self._seen))
        self.definitions = {
            "N_k": "$sum x_{ik}",
            "J": r"\ell + $constraint",
            # At the estimate, the multiplier is the log-likelihood's slope in any seen category.
            r"\lambda": r"\frac{\partial \ell}{\partial $first}",
        }

    def slots(self) -> Mapping[str, object]:
        return {
            "N": self._size,
            "all": r"\sum_{k=1}^{K}",
            # For terms that an unseen category would leave undefined.
            "seen": r"\sum_{k=1}^{K}" if self._complete else r"\sum_{N_k > 0}",
            "constraint": r"\lambda \left(1 - \sum_{k=1}^{K} \mu_k\right)",
            "first": _mu(min(self._seen)),
            "logs": combination((count, rf"\log {_mu(k)}") for k, count in self._seen.items()),
        }

    def steps(self) -> Iterator[Step]:
        yield from self._opening()
        if not self._complete:
            yield self._unseen()
        yield from self._stationary()
        yield from self._solving()
        yield self._maximum()

    def _if_short(self, line: str) -> list[str]:
        return [line] if self._short else []

    def _opening(self) -> Iterator[Step]:
        counts = [f"{name_latex(f'N{k}')} = {count}" for k, count in self._counts.items()]
        yield self.step(
            "setup",
            Message("categorical.count.title"),
            Message("categorical.count.reason"),
            [Line(self.defined("N_k") + r", \quad N = $all N_k", each=self._each)],
            [listed(counts) + r", \quad N = $N"],
        )
        powers = " ".join(_mu(k) + f"^{{{count}}}" * (count > 1) for k, count in self._seen.items())
        yield self.step(
            "likelihood",
            Message("steps.likelihood"),
            Message("categorical.likelihood"),
            [r"L(\mu) = $prod \prod_{k=1}^{K} \mu_k^{x_{ik}} = \prod_{k=1}^{K} \mu_k^{N_k}"],
            self._if_short(rf"L(\mu) = {powers}"),
        )
        yield self.step(
            "log-likelihood",
            Message("steps.log"),
            Message("categorical.log-likelihood"),
            [r"\ell(\mu) = \log L(\mu) = $all N_k \log \mu_k"],
            self._if_short(r"\ell(\mu) = $logs"),
        )

    def _unseen(self) -> Step:
        zeros = [f"{_mu_hat(k)} = 0" for k in self._counts if k not in self._seen]
        return self.step(
            "unseen",
            Message("categorical.unseen.title"),
            Message("categorical.unseen.reason"),
            [r"\ell(\mu) = $seen N_k \log \mu_k"],
            [at_estimate(listed(zeros))],
            reveals=["mu"],
            stage=Stage.SCORE,
        )

    def _stationary(self) -> Iterator[Step]:
        rest = " - ".join(map(_mu, self._counts))
        worked = rf"J(\mu, \lambda) = $logs + \lambda (1 - {rest})"
        yield self.step(
            "lagrangian",
            Message("categorical.lagrangian.title"),
            Message("categorical.lagrangian.reason"),
            [Line(r"J(\mu, \lambda) = $seen N_k \log \mu_k + $constraint", where=_UNCONSTRAINED)],
            [Line(worked, where=_UNCONSTRAINED)] * self._short,
            stage=Stage.SCORE,
        )
        slopes = [
            rf"\frac{{\partial J}}{{\partial {_mu(k)}}} = \frac{{{count}}}{{{_mu(k)}}} - \lambda"
            for k, count in self._seen.items()
        ]
        general = (
            r"\frac{\partial J}{\partial \mu_k} = \frac{N_k}{\mu_k} - \lambda, \quad"
            r" \frac{\partial J}{\partial \lambda} = 1 - $all \mu_k"
        )
        yield self.step(
            "score:mu",
            Message("categorical.score.title"),
            Message("categorical.score.reason"),
            [Line(general, each=self._each_seen, where=_UNCONSTRAINED)],
            [listed(slopes)],
        )

    def _solving(self) -> Iterator[Step]:
        added = " + ".join(map(str, self._seen.values())) + " = "
        general = r"N_k = \lambda \mu_k $so N = $all N_k = \lambda $all \mu_k = \lambda"
        yield self.step(
            "multiplier",
            Message("categorical.multiplier.title"),
            Message("categorical.multiplier.reason"),
            [at_estimate(general, each=self._each)],
            [at_estimate(r"\lambda = " + added * (self._short and len(self._seen) > 1) + "$N")],
            stage=Stage.SOLVE,
        )
        shares = [rf"\frac{{{count}}}{{{self._size}}}" for count in self._counts.values()]
        reduced = [fraction(Q(count, self._size)) for count in self._counts.values()]
        if self._short:
            sides = dict.fromkeys(entries_latex(each, (len(each),)) for each in (shares, reduced))
            worked = " = ".join((r"\hat{\mu}", *sides))
        else:
            worked = listed([f"{_mu_hat(k)} = {share}" for k, share in enumerate(reduced, 1)])
        yield self.step(
            "solve:mu",
            Message("categorical.solve.title"),
            Message("categorical.solve.reason"),
            [at_estimate(r"\hat{\mu}_k = \frac{N_k}{\lambda} = \frac{N_k}{N}", each=self._each)],
            [at_estimate(worked)],
            reveals=["mu"],
        )

    def _maximum(self) -> Step:
        top = combination(
            (count, rf"\log {fraction(Q(count, self._size))}") for count in self._seen.values()
        )
        return self.step(
            "maximum",
            Message("steps.maximum"),
            Message("categorical.maximum"),
            [
                r"\ell(\mu) - \ell(\hat{\mu}) = $seen N_k \log \frac{\mu_k}{\hat{\mu}_k}"
                r" \le $seen N_k \left(\frac{\mu_k}{\hat{\mu}_k} - 1\right)"
                r" = N $seen \mu_k - N " + ("= 0" if self._complete else r"\le 0")
            ],
            self._if_short(rf"\ell(\mu) \le \ell(\hat{{\mu}}) = {top}"),
            reveals=["mu"],
        )
