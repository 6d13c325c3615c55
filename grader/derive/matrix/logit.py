"""The maximum of a logistic likelihood: exact where that can be proved, else certified."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple

from flint import arb, arb_mat, ctx, fmpz
from sympy import Add, Expr, S, log

from grader.derive.certified import Point, Root, find_root, simplest
from grader.derive.matrix.linear import (
    Vector,
    gram,
    independent_columns,
    matrix,
    null_space,
    primitive,
    rows_of,
    solve,
)
from grader.derive.matrix.separation import Separation, find_separation
from grader.derive.numbers import exact
from grader.errors import AuthorError
from grader.formula.values import Q
from grader.text import Message

_GUESS_BITS = 120
# One step may double a log-odds and move it this much further.
_REACH = 8
_MOST_MERGED_BITS = 64
_NOISE = Q(1, 2**_GUESS_BITS)


class Group(NamedTuple):
    """The observations that share their regressors, which begin with the intercept's 1."""

    x: Vector
    successes: int
    trials: int


@dataclass(frozen=True)
class Fit:
    beta: tuple[Expr, ...]
    # Each group's fitted probability, when all are rational. Then `beta` is in closed form.
    probabilities: tuple[Q, ...] = ()
    # Otherwise Newton's iterates.
    iterates: tuple[Vector, ...] = ()


def grouped(rows: Iterable[tuple[Vector, int]]) -> list[Group]:
    """From rows that end in their outcome, each with its frequency."""
    tallies: dict[Vector, list[int]] = defaultdict(lambda: [0, 0])
    for row, count in rows:
        tallies[row[:-1]][int(row[-1])] += count
    return [Group((Q(1), *x), won, lost + won) for x, (lost, won) in tallies.items()]


def logistic(value: arb) -> arb:
    return 1 / (1 + (-value).exp())


class Logit:
    def __init__(self, groups: Sequence[Group]) -> None:
        self.groups = groups
        self.width = len(groups[0].x)
        self.gram = gram([group.x for group in groups], [group.trials for group in groups])
        # The regressors summed over the successes.
        self.successes = (
            matrix([[g.successes for g in groups]]) * matrix(g.x for g in groups)
        ).transpose()
        # A regressor that earlier ones account for is left out, with 0 as its coefficient.
        self.kept = independent_columns(self.gram)
        self.flat = null_space(self.gram) if len(self.kept) < self.width else []
        self._rows = [tuple(map(group.x.__getitem__, self.kept)) for group in groups]
        self._design = matrix(self._rows)
        self._balls: dict[int, tuple[arb_mat, arb_mat, list[list[arb]]]] = {}
        self._latest: tuple[Point, int, list[arb]] = ((), 0, [])

    @property
    def saturated(self) -> bool:
        return len(self.groups) == len(self.kept)

    @cached_property
    def table(self) -> list[Group]:
        """The groups x = 0 and x = 1, when those are all that there are."""
        groups = sorted(self.groups) if self.saturated else []
        return groups if [group.x[1:] for group in groups] == [(Q(0),), (Q(1),)] else []

    @cached_property
    def separation(self) -> Separation | None:
        signed = [group.x for group in self.groups if group.successes]
        signed += [
            tuple(-x for x in each.x) for each in self.groups if each.successes < each.trials
        ]
        return find_separation(signed)

    @cached_property
    def fit(self) -> Fit | None:
        """None for separated data."""
        if self.separation:
            return None
        if self.saturated:
            return self._closed_form([Q(each.successes, each.trials) for each in self.groups])
        root = find_root(self._score, self._hessian, [Q(0)] * len(self.kept), self._trusted)
        if root is None:
            raise AuthorError(Message("logistic.not-certified"), ("data",))
        return self._recognised(root) or self._numeric(root)

    def _widened(self, values: Iterable[Expr | Q], zero: Expr | Q) -> tuple[Expr, ...]:
        by_place = dict(zip(self.kept, values, strict=True))
        return tuple(by_place.get(place, zero) for place in range(self.width))

    def _design_balls(self) -> tuple[arb_mat, arb_mat, list[list[arb]]]:
        bits = ctx.prec
        balls = self._balls.get(bits)
        if balls is None:
            design = arb_mat(self._design)
            balls = (design, design.transpose(), design.tolist())
            self._balls = {bits: balls}
        return balls

    def _predictors(self, beta: Point) -> list[arb]:
        return list((self._design_balls()[0] * arb_mat(len(beta), 1, list(beta))).entries())

    def _probabilities(self, beta: Point) -> list[arb]:
        """The score and the Hessian ask for the same point in turn."""
        point, bits, fitted = self._latest
        if point is not beta or bits != ctx.prec:
            fitted = list(map(logistic, self._predictors(beta)))
            self._latest = (beta, ctx.prec, fitted)
        return fitted

    def _trusted(self, before: Point, after: Point) -> bool:
        """A longer step can land where probabilities are so extreme that the Hessian vanishes."""
        pairs = zip(self._predictors(before), self._predictors(after), strict=True)
        return all(abs(new - old) < abs(old) + _REACH for old, new in pairs)

    def _score(self, beta: Point) -> list[arb]:
        fitted = zip(self.groups, self._probabilities(beta), strict=True)
        residuals = [group.successes - group.trials * p for group, p in fitted]
        return list((self._design_balls()[1] * arb_mat(len(residuals), 1, residuals)).entries())

    def _hessian(self, beta: Point) -> list[list[arb]]:
        _, transposed, rows = self._design_balls()
        fitted = zip(self.groups, self._probabilities(beta), strict=True)
        weights = [p * (p - 1) * group.trials for group, p in fitted]
        weighted = [entry * by for row, by in zip(rows, weights, strict=True) for entry in row]
        return list((transposed * arb_mat(len(rows), len(beta), weighted)).tolist())

    def information(self, beta: Point) -> arb_mat:
        """For a design with no redundant regressor."""
        return -arb_mat(self._hessian(beta))

    def _recognised(self, root: Root) -> Fit | None:
        """Guess that the fitted probabilities are simple fractions, and then prove it."""
        beta = tuple(value.ball(_GUESS_BITS) for value in root.values)
        guesses = []
        with ctx.workprec(2 * _GUESS_BITS):
            for ball in self._probabilities(beta):
                guess = simplest(ball)
                if guess is None or not 0 < guess < 1:
                    return None
                guesses.append(guess)
        fitted = zip(self.groups, guesses, strict=True)
        residuals = matrix([[group.successes - group.trials * p for group, p in fitted]])
        return None if any((residuals * self._design).entries()) else self._closed_form(guesses)

    def _closed_form(self, probabilities: Sequence[Q]) -> Fit | None:
        """The coefficients that give these probabilities, if any do.

        The logarithms of the primes are independent over the rationals, so the log-odds are linear
        in the regressors just when the exponents of each prime are.
        """
        exponents = [_factored(p / (1 - p)) for p in probabilities]
        primes = sorted({prime for each in exponents for prime in each}) or [2]
        powers = solve(self._design, matrix([each.get(p, 0) for p in primes] for each in exponents))
        if powers is None:
            return None
        beta = (_logarithm(primes, row) for row in rows_of(powers))
        return Fit(self._widened(beta, S.Zero), tuple(probabilities))

    def _numeric(self, root: Root) -> Fit:
        zeros = {
            j for j, value in enumerate(root.values) if value.ball(_GUESS_BITS // 2).contains(0)
        }
        if zeros and not self._vanish_by_symmetry(zeros):
            zeros = set()
        beta = (S.Zero if j in zeros else value for j, value in enumerate(root.values))
        # Rounding error is all that there is of a coefficient that never leaves 0.
        scales = [max(abs(row[j]) for row in self._rows) for j in range(len(self.kept))]
        iterates = tuple(
            self._widened(
                (b * (abs(b) * x > _NOISE) for b, x in zip(point, scales, strict=True)), Q(0)
            )
            for point in root.shown_iterates()
        )
        return Fit(self._widened(beta, S.Zero), iterates=iterates)

    def _vanish_by_symmetry(self, zeros: set[int]) -> bool:
        """Whether, with these coefficients at 0, their score equations follow from the others.

        Groups whose other regressors agree up to sign then have probabilities p and 1 - p, so each
        score is a linear form in 1 and those p.
        """
        others = [j for j in range(len(self.kept)) if j not in zeros]
        forms: dict[Vector | None, list[Q]] = defaultdict(lambda: [Q(0)] * len(self.kept))
        for group, row in zip(self.groups, self._rows, strict=True):
            rest = tuple(row[j] for j in others)
            lead = next((entry for entry in rest if entry), 0)
            sign = 1 if lead > 0 else -1 if lead < 0 else 0
            constant = group.successes - group.trials * Q(1 - sign, 2)
            for key, weight in (
                (None, constant),
                (tuple(sign * x for x in rest), sign * group.trials),
            ):
                forms[key] = [total + weight * x for total, x in zip(forms[key], row, strict=True)]
        return bool(matrix(forms.values()).rank() == len(others))


def _factored(number: Q) -> dict[int, int]:
    above = {int(prime): int(power) for prime, power in fmpz(number.p).factor()}
    return above | {int(prime): -int(power) for prime, power in fmpz(number.q).factor()}


def _logarithm(primes: Sequence[int], powers: Vector) -> Expr:
    """The sum of each power times the logarithm of its prime, as one logarithm if that is short."""
    if not any(powers):
        return S.Zero
    whole = powers if all(power.q == 1 for power in powers) else primitive(powers)
    if sum(abs(w) * p.bit_length() for w, p in zip(whole, primes, strict=True)) > _MOST_MERGED_BITS:
        return Add(*(exact(power) * log(p) for power, p in zip(powers, primes, strict=True)))
    scale = next(power / w for power, w in zip(powers, whole, strict=True) if w)
    argument = prod((Q(p) ** int(w) for w, p in zip(whole, primes, strict=True)), start=Q(1))
    return exact(scale) * log(exact(argument))
