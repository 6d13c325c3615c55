"""The multivariate normal, maximised over its precision by the trace and the log-determinant."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from grader.derive.matrix.derivation import Derivation, at_estimate
from grader.derive.matrix.display import combination, fits, inline, stated
from grader.derive.matrix.linear import Matrix, Vector, null_space, submatrix, trace
from grader.derive.solution import Stage, Step
from grader.formula.values import Q
from grader.text import Message


class Precision(Derivation):
    """`moments` sums the outer products of the rows, each with a 1 put first."""

    def __init__(self, moments: Matrix, mean: Matrix | None, covariance: Matrix | None) -> None:
        self.known_mean, self.known_covariance = mean, covariance
        self.size = int(moments[0, 0])
        self.width = moments.nrows() - 1
        places = range(1, self.width + 1)
        self.total = submatrix(moments, places, [0])
        self.products = submatrix(moments, places, places)
        self.average = self.total / self.size
        self.centre = self.average if mean is None else mean
        self.scatter = self.scatter_about(self.centre)
        self.definitions = {
            r"\bar{x}": r"\frac{1}{N} $sum x_i",
            "S": r"$sum (x_i - $centre) (x_i - $centre)^\top",
            r"\Lambda": r"\Sigma^{-1}",
            "C": r"-\frac{N M}{2} \log(2\pi)",
        }

    def scatter_about(self, centre: Matrix) -> Matrix:
        cross = self.total * centre.transpose()
        return self.products - cross - cross.transpose() + centre * centre.transpose() * self.size

    @cached_property
    def flat(self) -> Vector | None:
        """A direction in which the data has no spread, if that leaves no maximum."""
        if self.known_covariance is not None or self.scatter.det() != 0:
            return None
        return null_space(self.scatter)[0]

    def _unknown(self, mean: str, covariance: str) -> str:
        pairs = ((mean, self.known_mean), (covariance, self.known_covariance))
        return ", ".join(name for name, known in pairs if known is None)

    def slots(self) -> Mapping[str, object]:
        centre = r"\bar{x}" if self.known_mean is None else r"\mu"
        return {
            "N": self.size,
            "over": rf"\sum_{{i=1}}^{{{self.size}}}",
            "theta": self._unknown(r"\mu", r"\Sigma"),
            "estimate": self._unknown(r"\hat{\mu}", r"\hat{\Sigma}"),
            "centre": centre,
            "centred": self._unknown(centre, r"\Sigma"),
            "squeezed": self._unknown(centre, r"(I + t v v^\top)^{-1}"),
            "distance": r"(x_i - \mu)^\top \Sigma^{-1} (x_i - \mu)",
            "volume": combination([(Q(self.size, 2), r"\log |\Lambda|")]),
            "S": inline("S", self.scatter),
            "by": r"\frac{\partial}{\partial \Lambda}",
        }

    def steps(self) -> Iterator[Step]:
        yield from self._opening()
        if self.known_mean is None:
            yield from self._mean()
        if self.known_covariance is None:
            yield from self._covariance_score()
        if self.flat is not None:
            yield from self._no_maximum(self.flat)
            return
        if self.known_covariance is None:
            yield self._covariance()
        yield self._maximum()

    def _opening(self) -> Iterator[Step]:
        half, whole = Q(self.size, 2), Q(self.size * self.width, 2)
        yield self.step(
            "likelihood",
            Message("steps.likelihood"),
            Message("multivariate.likelihood"),
            [
                r"L($theta) = $prod \frac{1}{(2\pi)^{M/2} |\Sigma|^{1/2}}"
                r" \exp\left(-$half $distance\right)"
            ],
            [
                rf"L($theta) = (2\pi)^{{{-whole}}} |\Sigma|^{{{-half}}}"
                r" \exp\left(-$half $over $distance\right)"
            ],
        )
        logs = combination([(-whole, r"\log(2\pi)"), (-half, r"\log |\Sigma|")])
        yield self.step(
            "log-likelihood",
            Message("steps.log"),
            Message("multivariate.log-likelihood"),
            [
                r"\ell($theta) = -\frac{N M}{2} \log(2\pi) - \frac{N}{2} \log |\Sigma|"
                r" - $half $sum $distance"
            ],
            [rf"\ell($theta) = {logs} - $half $over $distance"],
        )
        known = self.known_covariance
        yield self.step(
            "precision",
            Message("multivariate.precision.title"),
            Message("multivariate.precision.reason"),
            [
                self.defined(r"\Lambda") + r", \quad " + self.defined("C"),
                r"\ell($theta) = C + \frac{N}{2} \log |\Lambda|"
                r" - $half $sum (x_i - \mu)^\top \Lambda (x_i - \mu)",
            ],
            [
                *([] if known is None else [stated(r"\Lambda", known.inv())]),
                r"\ell($theta) = C + $volume - $half $over (x_i - \mu)^\top \Lambda (x_i - \mu)",
            ],
            stage=Stage.LOG_LIKELIHOOD,
        )

    def _mean(self) -> Iterator[Step]:
        total = inline("$over x_i", self.total)
        gap = combination([(1, total), (-self.size, r"\mu")])
        yield self.step(
            "score:mu",
            Message("multivariate.score-mean.title"),
            Message("multivariate.score-mean.reason"),
            [
                r"\frac{\partial \ell}{\partial \mu} = $sum \Lambda (x_i - \mu)"
                r" = \Lambda \left($sum x_i - N \mu\right)"
            ],
            [r"\frac{\partial \ell}{\partial \mu} = \Lambda \left(" + gap + r"\right)"],
            about="mu",
        )
        if self.flat is None:
            yield self.step(
                "solve:mu",
                Message("multivariate.solve-mean.title"),
                Message("multivariate.solve-mean.reason"),
                [
                    at_estimate(
                        r"$sum x_i - N \mu = 0 $so \hat{\mu} = \frac{1}{N} $sum x_i = \bar{x}"
                    )
                ],
                [at_estimate(stated(r"\hat{\mu}", self.average, r"\frac{1}{$N} " + total))],
                about="mu",
                reveals=["mu"],
            )

    def _covariance_score(self) -> Iterator[Step]:
        yield self.step(
            "scatter",
            Message("multivariate.scatter.title"),
            Message("multivariate.scatter.about-the-average")
            if self.known_mean is None
            else Message("multivariate.scatter.about-the-known-mean"),
            [self.defined("S")],
            [stated("S", self.scatter)],
            about="Sigma",
            reveals=["Sigma"] * (self.size == 1),
            stage=Stage.SCORE,
        )
        yield self.step(
            "trace",
            Message("multivariate.trace.title"),
            Message("multivariate.trace.reason"),
            [
                r"$sum (x_i - $centre)^\top \Lambda (x_i - $centre)"
                r" = $sum $tr\left(\Lambda (x_i - $centre) (x_i - $centre)^\top\right)"
                r" = $tr(\Lambda S)",
                r"\ell($centred) = C + \frac{N}{2} \log |\Lambda| - $half $tr(\Lambda S)",
            ],
            [r"\ell($centred) = C + $volume - $half $tr\left(\Lambda $S\right)"],
            about="Sigma",
            stage=Stage.SCORE,
        )
        inverse = combination([(Q(self.size, 2), r"\Lambda^{-1}")])
        yield self.step(
            "score:Sigma",
            Message("multivariate.score-precision.title"),
            Message("multivariate.score-precision.reason"),
            [
                r"$by \log |\Lambda| = \Lambda^{-1}, \quad $by $tr(\Lambda S) = S",
                r"$by \ell($centred) = \frac{N}{2} \Lambda^{-1} - $half S",
            ],
            [rf"$by \ell($centred) = {inverse} - $half $S"],
            about="Sigma",
        )

    def _covariance(self) -> Step:
        general = (
            r"\frac{N}{2} \Lambda^{-1} - $half S = 0"
            r" $so \hat{\Sigma} = \Lambda^{-1} = \frac{1}{N} S"
        )
        return self.step(
            "solve:Sigma",
            Message("multivariate.solve-covariance.title"),
            Message("multivariate.solve-covariance.reason"),
            [at_estimate(general)],
            [at_estimate(stated(r"\hat{\Sigma}", self.scatter / self.size, r"\frac{1}{$N} $S"))],
            about="Sigma",
            reveals=["Sigma"],
        )

    def _maximum(self) -> Step:
        off_centre = r"\frac{N}{2} (\bar{x} - \mu)^\top \Lambda (\bar{x} - \mu)"
        out_of_shape = (
            r"\frac{N}{2} \left($tr(\Lambda \hat{\Sigma}) - \log |\Lambda \hat{\Sigma}| - M\right)"
        )
        if self.known_covariance is not None:
            gap, reason = off_centre, Message("multivariate.maximum.mean")
        elif self.known_mean is not None:
            gap, reason = out_of_shape, Message("multivariate.maximum.covariance")
        else:
            gap, reason = f"{off_centre} + {out_of_shape}", Message("multivariate.maximum.both")
        return self.step(
            "maximum",
            Message("steps.maximum"),
            reason,
            [rf"\ell($estimate) - \ell($theta) = {gap} \ge 0"],
        )

    def _no_maximum(self, flat: Vector) -> Iterator[Step]:
        yield self.step(
            "singular",
            Message("multivariate.singular.title"),
            Message("multivariate.singular.reason"),
            ["S v = 0"],
            [stated("v", flat)],
            stage=Stage.SOLVE,
        )
        length, spread = sum((entry * entry for entry in flat), Q(0)), trace(self.scatter) / 2
        growth = rf"\log({combination([(1, ''), (length, 't')])})"
        height = combination([(1, "C"), (Q(self.size, 2), growth), (-spread, "")])
        yield self.step(
            "maximum",
            Message("steps.no-maximum"),
            Message("multivariate.maximum.none"),
            [r"\ell($squeezed) = C + \frac{N}{2} \log(1 + t v^\top v) - $half $tr(S) \to \infty"],
            [rf"\ell($squeezed) = {height} \to \infty"] * (fits(length) and fits(spread)),
        )
