"""Linear regression with normal errors: the normal equations, then the variance."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from grader.derive.matrix.derivation import Derivation, at_estimate
from grader.derive.matrix.display import MOST_ENTRIES, combination, fits, inline, listed, stated
from grader.derive.matrix.linear import (
    Matrix,
    Vector,
    column,
    dot,
    matrix,
    null_space,
    solve_normal,
    submatrix,
)
from grader.derive.solution import Stage, Step
from grader.formula.printing import name_latex
from grader.formula.values import Q
from grader.text import Message

_MOST_MULTIPLIED_OUT = 3


class LeastSquares(Derivation):
    """`moments` sums the outer products of (1, x, y). `rows` are given when they can be shown."""

    def __init__(
        self, moments: Matrix, rows: Sequence[Vector], beta: Matrix | None, variance: Q | None
    ) -> None:
        self.known_beta, self.known_variance = beta, variance
        self._rows = rows if len(rows) <= MOST_ENTRIES else ()
        self.size = int(moments[0, 0])
        self.width = moments.nrows() - 1
        places = range(self.width)
        self.gram = submatrix(moments, places, places)
        self.cross = submatrix(moments, places, [self.width])
        self.squares = Q(moments[self.width, self.width])
        self.definitions = {
            r"\mathrm{RSS}": r"$sum (y_i - x_i^\top $best)^2",
            r"\bar{x}": r"\frac{1}{N} $sum x_{i1}",
            r"\bar{y}": r"\frac{1}{N} $sum y_i",
            "S_{xx}": r"$sum (x_{i1} - \bar{x})^2",
            "S_{xy}": r"$sum (x_{i1} - \bar{x}) (y_i - \bar{y})",
        }

    @cached_property
    def least(self) -> Matrix:
        return solve_normal(self.gram, self.cross)

    @cached_property
    def beta(self) -> Matrix:
        return self.least if self.known_beta is None else self.known_beta

    @cached_property
    def flat(self) -> list[Vector]:
        """The directions in which the unknown coefficients do not change the fit."""
        return null_space(self.gram) if self.known_beta is None else []

    def squares_at(self, beta: Matrix) -> Q:
        return self.squares - 2 * dot(beta, self.cross) + dot(beta, self.gram * beta)

    @cached_property
    def rss(self) -> Q:
        return self.squares_at(self.beta)

    @property
    def perfect(self) -> bool:
        """No residual is left to estimate the variance from."""
        return self.known_variance is None and self.rss == 0

    @cached_property
    def centred(self) -> tuple[Q, Q, Q, Q, Q]:
        """The two means, then Sxx, Sxy and Syy, for the last regressor and the response."""
        x, y = self.gram[0, self.width - 1] / self.size, self.cross[0, 0] / self.size
        sums = (self.gram[self.width - 1, self.width - 1], self.cross[self.width - 1, 0])
        return (
            x,
            y,
            sums[0] - self.size * x * x,
            sums[1] - self.size * x * y,
            self.squares - self.size * y * y,
        )

    def _unknown(self, beta: str, variance: str) -> str:
        pairs = ((beta, self.known_beta), (variance, self.known_variance))
        return ", ".join(name for name, known in pairs if known is None)

    def slots(self) -> Mapping[str, object]:
        best = r"\beta" if self.known_beta is not None else r"\hat{\beta}"
        if self.perfect and self.known_beta is None:
            best = "b"
        variance = r"\sigma^2"
        shown = variance if self.known_variance is None else inline(variance, self.known_variance)
        return {
            "N": self.size,
            "theta": self._unknown(r"\beta", variance),
            "estimate": self._unknown(r"\hat{\beta}", r"\hat{\sigma}^2"),
            "best": best,
            "variance": shown,
            "times_variance": shown if shown == variance else rf" \cdot {shown}",
            "shrunk": self._unknown(best, "1/t"),
            "squares": r"(y - X \beta)^\top (y - X \beta)",
            "gram": inline(r"X^\top X", self.gram),
            "cross": inline(r"X^\top y", self.cross),
            "expanded": self._expanded(),
        }

    def _expanded(self) -> str:
        """The sum of squares on this data."""
        if self.known_beta is not None:
            return r"\cdot " + inline(r"(y - X \beta)^\top (y - X \beta)", self.rss)
        if self.width <= _MOST_MULTIPLIED_OUT and all(
            map(fits, (self.gram, self.cross, self.squares))
        ):
            beta = [name_latex(f"beta{j}") for j in range(self.width)]
            terms = [(self.gram[j, j], f"{name}^2") for j, name in enumerate(beta)]
            terms += [
                (2 * self.gram[i, j], f"{beta[i]} {beta[j]}")
                for i, j in combinations(range(self.width), 2)
            ]
            terms += [(-2 * self.cross[j, 0], name) for j, name in enumerate(beta)]
            return rf"\left({combination([*terms, (self.squares, '')])}\right)"
        squares = inline(r"y^\top y", self.squares)
        cross, gram = inline(r"X^\top y", self.cross), inline(r"X^\top X", self.gram)
        return rf"\left({squares} - 2 \beta^\top {cross} + \beta^\top {gram} \beta\right)"

    def steps(self) -> Iterator[Step]:
        yield from self._opening()
        if self.known_beta is None:
            yield self._beta_score()
            if not self.perfect:
                yield from self._beta()
        if self.known_variance is None:
            yield self._variance_score()
            yield from self._no_maximum() if self.perfect else self._variance()
        if not self.perfect:
            yield self._maximum()

    def _opening(self) -> Iterator[Step]:
        worked = ["N = $N"]
        if self._rows:
            design = matrix((1, *row[:-1]) for row in self._rows)
            response = column(row[-1] for row in self._rows)
            if fits(design) and fits(response):
                worked = [rf"X = {inline('', design)}, \quad y = {inline('', response)}"]
        if self.known_beta is None:
            sums = {r"X^\top X": self.gram, r"X^\top y": self.cross, r"y^\top y": self.squares}
            shown = [f"{name} = {inline('', each)}" for name, each in sums.items() if fits(each)]
            worked += [listed(shown)] * bool(shown)
        yield self.step(
            "setup",
            Message("linear.setup.title"),
            Message("linear.setup.reason"),
            [r"X^\top X = $sum x_i x_i^\top, \quad X^\top y = $sum y_i x_i"],
            worked,
        )
        half = Q(self.size, 2)
        yield self.step(
            "likelihood",
            Message("steps.likelihood"),
            Message("linear.likelihood"),
            [
                r"L($theta) = $prod \frac{1}{\sqrt{2\pi\sigma^2}}"
                r" \exp\left(-\frac{(y_i - x_i^\top \beta)^2}{2\sigma^2}\right)"
            ],
            [
                rf"L($theta) = (2\pi$times_variance)^{{{-half}}}"
                r" \exp\left(-\frac{1}{2$times_variance} $expanded\right)"
            ],
        )
        constant = combination([(-half, r"\log(2\pi$times_variance)")])
        yield self.step(
            "log-likelihood",
            Message("steps.log"),
            Message("linear.log-likelihood"),
            [r"\ell($theta) = -\frac{N}{2} \log(2\pi\sigma^2) - \frac{1}{2\sigma^2} $squares"],
            [rf"\ell($theta) = {constant} - \frac{{1}}{{2$times_variance}} $expanded"],
        )

    def _beta_score(self) -> Step:
        slope = r"\frac{\partial \ell}{\partial \beta} = "
        return self.step(
            "score:beta",
            Message("linear.score-beta.title"),
            Message("linear.score-beta.reason"),
            [slope + r"\frac{1}{\sigma^2} (X^\top y - X^\top X \beta)"],
            [slope + r"\frac{1}{$variance} \left($cross - $gram \beta\right)"] * fits(self.cross),
            about="beta",
        )

    def _beta(self) -> Iterator[Step]:
        general = [r"X^\top X \hat{\beta} = X^\top y"]
        worked = [r"$gram \hat{\beta} = $cross"] * fits(self.gram)
        if not self.flat:
            general[0] += r" $so \hat{\beta} = (X^\top X)^{-1} X^\top y"
        if self.width == 2 and not self.flat:
            general.append(
                r"\hat{\beta}_1 = \frac{S_{xy}}{S_{xx}}"
                r" = \frac{$sum (x_{i1} - \bar{x}) (y_i - \bar{y})}{$sum (x_{i1} - \bar{x})^2},"
                r" \quad \hat{\beta}_0 = \bar{y} - \hat{\beta}_1 \bar{x}"
            )
            names = (r"\bar{x}", r"\bar{y}", "S_{xx}", "S_{xy}")
            worked.append(listed(list(map(stated, names, self.centred))))
        worked.append(stated(r"\hat{\beta}", self.beta, origin=0))
        yield self.step(
            "solve:beta",
            Message("linear.solve-beta.title"),
            Message("linear.solve-beta.collinear" if self.flat else "linear.solve-beta.reason"),
            list(map(at_estimate, general)),
            list(map(at_estimate, worked)),
            about="beta",
            reveals=["beta"],
        )
        if self.flat:
            yield self.step(
                "collinear",
                Message("regression.collinear.title"),
                Message("regression.collinear.reason"),
                [r"X v = 0 $so X (\hat{\beta} + t v) = X \hat{\beta}"],
                [stated("v", self.flat[0], origin=0)],
                about="beta",
                stage=Stage.SOLVE,
            )

    def _variance_score(self) -> Step:
        slope = r"\frac{\partial \ell}{\partial \sigma^2} = "
        rest = r" + \frac{1}{2 (\sigma^2)^2}"
        return self.step(
            "score:sigma2",
            Message("linear.score-variance.title"),
            Message("linear.score-variance.reason"),
            [slope + r"-\frac{N}{2\sigma^2}" + rest + " $squares"],
            [slope + r"-\frac{$N}{2\sigma^2}" + rest + " $expanded"],
            about="sigma2",
        )

    def _residuals(self) -> list[str]:
        worked = [stated(r"\mathrm{RSS}", self.rss)]
        residuals = tuple(row[-1] - dot(column((1, *row[:-1])), self.beta) for row in self._rows)
        if residuals and fits(residuals):
            worked.insert(0, stated("y - X $best", residuals))
        return worked

    def _variance(self) -> Iterator[Step]:
        yield self.step(
            "residuals",
            Message("linear.residuals.title"),
            Message(
                "linear.residuals.fitted" if self.known_beta is None else "linear.residuals.known"
            ),
            [self.defined(r"\mathrm{RSS}")],
            self._residuals(),
            about="sigma2",
            reveals=["sigma2"] * (self.size == 1),
            stage=Stage.SOLVE,
        )
        general = (
            r"-\frac{N}{2\sigma^2} + \frac{\mathrm{RSS}}{2 (\sigma^2)^2} = 0"
            r" $so \hat{\sigma}^2 = \frac{\mathrm{RSS}}{N}"
        )
        through = r"\frac{1}{$N} \cdot " + inline(r"\mathrm{RSS}", self.rss)
        yield self.step(
            "solve:sigma2",
            Message("linear.solve-variance.title"),
            Message("linear.solve-variance.reason"),
            [at_estimate(general)],
            [at_estimate(stated(r"\hat{\sigma}^2", self.rss / self.size, through))],
            about="sigma2",
            reveals=["sigma2"],
        )

    def _maximum(self) -> Step:
        off_fit = r"\frac{1}{2\sigma^2} (\beta - \hat{\beta})^\top X^\top X (\beta - \hat{\beta})"
        out_of_scale = (
            r"\frac{N}{2} \left(\frac{\hat{\sigma}^2}{\sigma^2}"
            r" - \log \frac{\hat{\sigma}^2}{\sigma^2} - 1\right)"
        )
        if self.known_variance is not None:
            gap, reason = off_fit, Message("linear.maximum.beta")
        elif self.known_beta is not None:
            gap, reason = out_of_scale, Message("linear.maximum.variance")
        else:
            gap, reason = f"{off_fit} + {out_of_scale}", Message("linear.maximum.both")
        return self.step(
            "maximum",
            Message("steps.maximum"),
            reason,
            [rf"\ell($estimate) - \ell($theta) = {gap} \ge 0"],
        )

    def _no_maximum(self) -> Iterator[Step]:
        found = [stated("b", self.beta, origin=0)] * (self.known_beta is None)
        yield self.step(
            "perfect",
            Message("linear.perfect.title"),
            Message("linear.perfect.reason"),
            [self.defined(r"\mathrm{RSS}") + " = 0"],
            found,
            stage=Stage.SOLVE,
        )
        growth = r"\log \frac{t}{2\pi}"
        yield self.step(
            "maximum",
            Message("steps.no-maximum"),
            Message("linear.maximum.none"),
            [rf"\ell($shrunk) = \frac{{N}}{{2}} {growth} \to \infty"],
            [rf"\ell($shrunk) = {combination([(Q(self.size, 2), growth)])} \to \infty"],
        )
