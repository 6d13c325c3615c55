"""Logistic regression's derivation: the score equations, solved by inspection or by Newton."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.derive.certified import MOST_HALVINGS
from grader.derive.matrix.claims import Line, MatrixReference
from grader.derive.matrix.derivation import Derivation, at_estimate
from grader.derive.matrix.display import (
    combination,
    decimal,
    fits,
    fraction,
    inline,
    listed,
    number,
    stated,
)
from grader.derive.matrix.linear import Vector, entries_of
from grader.derive.matrix.logit import Fit, Logit
from grader.derive.matrix.separation import Separation
from grader.derive.solution import Stage, Step
from grader.formula.printing import entries_latex, name_latex
from grader.formula.values import Q
from grader.text import Message

_MOST_GROUPS = 6
_MOST_TERMS = 3
_FIRST_ITERATES = 5
_CHECKED_DIGITS = 40
_HESSIAN = r"H = \frac{\partial g}{\partial \beta} = -$sum p_i (1 - p_i) x_i x_i^\top"
# The diagonal matrix K marks the regressors that are kept, so the other coefficients stay at 0.
_CORRECTION = r"(K H K + K - I)^{-1} K g"


class Iterate(Line):
    """A line that states the iterate after `where` puts β, with the step halved any few times."""

    def holds(self, reference: MatrixReference) -> bool:
        name = self.latex.split()[0].partition("_")[0]
        steps = (rf"\beta - \frac{{1}}{{{2**k}}} {_CORRECTION}" for k in range(MOST_HALVINGS))
        places = ({**(self.where or {}), name: step} for step in steps)
        return any(Line.holds(replace(self, where=where), reference) for where in places)


class Newton(Derivation):
    def __init__(self, logit: Logit, distinct: int) -> None:
        self._logit = logit
        self._each = ("i", range(distinct))
        groups = logit.groups
        self._short = (
            len(groups) <= _MOST_GROUPS
            and logit.width <= _MOST_TERMS
            and all(fits(group.x) for group in groups)
        )
        self.definitions = {
            "p_i": r"\frac{1}{1 + e^{-x_i^\top \beta}}",
            "g": "$sum (y_i - p_i) x_i",
            "H": r"-$sum p_i (1 - p_i) x_i x_i^\top",
        }

    def slots(self) -> Mapping[str, object]:
        size = sum(group.trials for group in self._logit.groups)
        return {"N": size, "over": rf"\sum_{{i=1}}^{{{size}}}"}

    def steps(self) -> Iterator[Step]:
        logit = self._logit
        yield from self._opening()
        if logit.separation:
            yield from self._no_maximum(logit.separation)
        if logit.fit is None:
            return
        if logit.flat:
            yield self._collinear()
        yield self._inspection(logit.fit) if logit.fit.probabilities else self._iteration(logit.fit)
        yield self.step(
            "maximum",
            Message("steps.maximum"),
            Message("logistic.maximum.flat" if logit.flat else "logistic.maximum.unique"),
            [
                *[_HESSIAN] * bool(logit.fit.probabilities),
                r"u^\top H u = -$sum p_i (1 - p_i) (x_i^\top u)^2 \le 0",
            ],
        )

    def _opening(self) -> Iterator[Step]:
        groups = self._logit.groups
        total = entries_of(self._logit.successes)
        yield self.step(
            "likelihood",
            Message("steps.likelihood"),
            Message("logistic.likelihood"),
            [
                Line(self.defined("p_i"), each=self._each),
                r"L(\beta) = $prod p_i^{y_i} (1 - p_i)^{1 - y_i}"
                r" = $prod \frac{e^{y_i x_i^\top \beta}}{1 + e^{x_i^\top \beta}}",
            ],
            [self._likelihood(total)] if self._short else [],
        )
        if self._short:
            logs = [(-each.trials, rf"\log(1 + e^{{{_predictor(each.x)}}})") for each in groups]
            worked = combination([*_terms(total), *logs])
        else:
            first = inline("$over y_i x_i", total)
            worked = rf"\beta^\top {first} - $over \log(1 + e^{{x_i^\top \beta}})"
        yield self.step(
            "log-likelihood",
            Message("steps.log"),
            Message("logistic.log-likelihood"),
            [r"\ell(\beta) = $sum \left(y_i x_i^\top \beta - \log(1 + e^{x_i^\top \beta})\right)"],
            [rf"\ell(\beta) = {worked}"],
        )
        yield self.step(
            "score:beta",
            Message("logistic.score.title"),
            Message("logistic.score.reason"),
            [r"g = \frac{\partial \ell}{\partial \beta} = $sum (y_i - p_i) x_i"],
            [self._score(j, entry) for j, entry in enumerate(total)]
            if self._short
            else [f"g = {inline('$over y_i x_i', total)} - $over p_i x_i"],
        )

    def _likelihood(self, total: Vector) -> str:
        above = f"e^{{{_predictor(total)}}}" if any(total) else "1"
        below = " ".join(
            f"(1 + e^{{{_predictor(group.x)}}})" + f"^{{{group.trials}}}" * (group.trials > 1)
            for group in self._logit.groups
        )
        return rf"L(\beta) = \frac{{{above}}}{{{below}}}"

    def _score(self, place: int, observed: Q) -> str:
        expected = [
            (
                Q(-1 if weight > 0 else 1),
                rf"\frac{{{number(abs(weight))}}}{{1 + e^{{{_predictor(group.x, -1)}}}}}",
            )
            for group in self._logit.groups
            if (weight := group.trials * group.x[place])
        ]
        slope = rf"\frac{{\partial \ell}}{{\partial {name_latex(f'beta{place}')}}}"
        return f"{slope} = {combination([(observed, ''), *expected])}"

    def _collinear(self) -> Step:
        return self.step(
            "collinear",
            Message("regression.collinear.title"),
            Message("logistic.collinear"),
            [Line(r"x_i^\top v = 0", each=self._each), r"\ell(\beta + t v) = \ell(\beta)"],
            [stated("v", self._logit.flat[0], origin=0)],
            stage=Stage.SOLVE,
        )

    def _inspection(self, fit: Fit) -> Step:
        odds = [
            rf"{combination(_terms(group.x, 'beta%d_hat'))} = \log {fraction(p / (1 - p))}"
            for group, p in zip(self._logit.groups, fit.probabilities, strict=True)
            if self._short
        ]
        return self.step(
            "solve:beta",
            Message("logistic.inspection.title"),
            Message("logistic.inspection.saturated")
            if self._logit.saturated
            else Message("logistic.inspection.fractions"),
            [
                at_estimate("$sum (y_i - p_i) x_i = 0"),
                at_estimate(r"x_i^\top \hat{\beta} = \log \frac{p_i}{1 - p_i}", each=self._each),
            ],
            [
                *[at_estimate(listed(odds))] * bool(odds),
                at_estimate(stated(r"\hat{\beta}", fit.beta, origin=0)),
            ],
            reveals=["beta"],
        )

    def _iteration(self, fit: Fit) -> Step:
        iterates, lines = fit.iterates, []
        for place in range(1, len(iterates)):
            if place <= _FIRST_ITERATES or place == len(iterates) - 1:
                before = [decimal(entry, _CHECKED_DIGITS) for entry in iterates[place - 1]]
                shown = stated(rf"\beta^{{({place})}}", iterates[place], origin=0)
                where = {r"\beta": entries_latex(before, (len(before),))}
                lines.append(Iterate(shown, at_estimate=True, where=where))
        return self.step(
            "solve:beta",
            Message("logistic.newton.title"),
            Message("logistic.newton.reason"),
            [at_estimate("$sum (y_i - p_i) x_i = 0"), _HESSIAN],
            [*lines, at_estimate(stated(r"\hat{\beta}", fit.beta, origin=0))],
            reveals=["beta"],
        )

    def _no_maximum(self, separation: Separation) -> Iterator[Step]:
        relation = ">" if separation.complete else r"\ge"
        yield self.step(
            "separation",
            Message("logistic.separation.title"),
            Message("logistic.separation.complete")
            if separation.complete
            else Message("logistic.separation.quasi-complete"),
            [Line(rf"(2 y_i - 1) x_i^\top v {relation} 0", each=self._each)],
            [stated("v", separation.direction, origin=0)],
            stage=Stage.SOLVE,
        )
        yield self.step(
            "maximum",
            Message("steps.no-maximum"),
            Message("logistic.maximum.none"),
            [
                r"g^\top v = $sum (y_i - p_i) x_i^\top v > 0",
                *[r"L(t v) \to 1"] * separation.complete,
            ],
        )


def _terms(x: Vector, name: str = "beta%d") -> list[tuple[Q, str]]:
    return [(entry, name_latex(name % place)) for place, entry in enumerate(x)]


def _predictor(x: Vector, sign: int = 1) -> str:
    return combination((sign * entry, symbol) for entry, symbol in _terms(x))
