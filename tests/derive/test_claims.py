"""The check on a derivation can fail: corrupted steps are caught."""

from dataclasses import replace

import pytest
from flint import ctx

from grader.derive.claims import Curvature, Equation, Estimator, Likelihood, LogLikelihood, Score
from grader.derive.edges import AlsoMaximal, Bound, Unbounded
from grader.derive.reference import BITS
from grader.formula.tree import Apply, Number
from grader.formula.values import Q
from grader.text import source
from tests.models.posing import CASES, CATCH, posed


def nudged(side, by):
    return Apply("add", Apply("mul", Number(1 + by), side), Number(by / 7))


@pytest.mark.parametrize("arguments", [case for case, _ in CASES], ids=lambda case: str(case)[:40])
def test_a_small_error_in_any_displayed_formula_is_caught(arguments):
    problem = posed(*arguments)
    claims = [claim for step in problem.steps for claim in step.claims]
    with ctx.workprec(BITS):
        reference = problem.reference()
        for claim in claims:
            assert claim.holds(reference)
            # An integer bound is wrong only once it passes another integer.
            by = Q(1, 10) if isinstance(claim, Bound) else Q(1, 10**9)
            sides = claim.trees
            for place, side in enumerate(sides):
                before, after = sides[:place], sides[place + 1 :]
                wrong = (claim.with_sides(*before, nudged(side, e), *after) for e in (by, -by))
                holding = [each.holds(reference) for each in wrong]
                # One end of a flat top may move inwards.
                assert sum(holding) <= isinstance(claim, AlsoMaximal), claim.latex(problem.sheet)


def with_step(arguments, step, *lines):
    problem = posed(*arguments)
    moves = [
        replace(move, lines=lines) if move.id == step else move for move in problem.route.moves
    ]
    problem.route = replace(problem.route, moves=tuple(moves))
    return [source(fault, "en") for fault in problem.verify()]


COIN, POINTS = ("bernoulli", "1 0 1 1"), ("normal", "1 0 -3")


@pytest.mark.parametrize(
    ("arguments", "step", "line"),
    [
        (COIN, "likelihood", Likelihood("mu^(N - N1) (1 - mu)^N1")),
        (COIN, "likelihood", Likelihood("sum[mu^x (1 - mu)^(1 - x)]", "mu^N1 (1 - mu)^N0")),
        (COIN, "score:mu", Score("mu", "N1/mu + (N - N1)/(1 - mu)")),
        (COIN, "maximum", Curvature("mu", "-N1/mu^2 - (N - N1)/(1 - mu)^2", sign=1)),
        (COIN, "maximum", Equation("mu", "mu")),
        (COIN, "maximum", Unbounded("mu", "1")),
        (POINTS, "score:mu", Score("mu", "(1/sigma2) sum[mu - x]")),
        (POINTS, "log-likelihood", LogLikelihood("-(1/(2 sigma2)) sum[(x - mu)^2]")),
        (POINTS, "maximum", Unbounded("sigma2", "0", at={"mu": "xbar"})),
        (("bernoulli", "1 1"), "maximum", Unbounded("mu", "1")),
        (("uniform", "3 11 4", "a=0"), "maximum", Bound("b", 1, "xmin")),
        (("capture-recapture", "7", CATCH), "maximum", AlsoMaximal("N", "N_hat", "N_hat - 1")),
    ],
)
def test_a_wrong_step_is_named(arguments, step, line):
    (fault,) = with_step(arguments, step, line)
    assert f"'{step}'" in fault


@pytest.mark.parametrize(
    ("arguments", "step", "line"),
    [
        (POINTS, "solve:sigma2", Estimator("sigma2", "(S2 - S1^2/N)/(N - 1)")),
        (("uniform", "3 11 4", "a=0"), "solve:b", Estimator("b", "2 xbar")),
        (("uniform", "3 11 4", "a=0"), "solve:b", Estimator("b", "xbar")),
        (("laplace", "3 9 4", "b=1"), "solve:mu", Estimator("mu", "xbar")),
        (("capture-recapture", "7", CATCH), "solve:N", Estimator("N", "floor(M n/k) + 1")),
    ],
)
def test_a_wrong_estimate_is_caught_although_its_own_line_agrees_with_it(arguments, step, line):
    assert "the estimate is not where the likelihood is highest" in with_step(arguments, step, line)


def test_a_wrong_iterate_is_caught():
    problem = posed("gamma", "2 3 5")
    worked = next(step for step in problem.steps if step.id == "solve:alpha").claims[-1]
    worked.iterates = (worked.iterates[0], worked.iterates[1] + Q(1, 10**6), *worked.iterates[2:])
    assert "solve:alpha" in source(problem.verify()[0], "en")


def test_the_textbooks_worked_lines():
    worked = {step.id: step.worked for step in posed(*POINTS).steps}
    assert r"3 \mu^{2} + 4 \mu + 10" in worked["log-likelihood"]
    assert worked["solve:sigma2"].endswith(r"= \frac{26}{9} \approx 2.8889")
    coin = {step.id: step.worked for step in posed("bernoulli", "1 0 1").steps}
    assert coin["likelihood"] == r"L(\mu) = \mu \cdot (1 - \mu) \cdot \mu = \mu^{2} (1 - \mu)"


def test_a_statistic_that_is_the_estimate_is_kept_back_until_its_step():
    steps = posed("uniform", "3 917 4", "a=0").steps
    assert [step.id for step in steps if "917" in step.worked] == ["solve:b", "maximum"]
    assert [step.id for step in steps if step.reveals] == ["solve:b", "maximum"]


def test_a_bound_that_is_the_estimate_counts_as_showing_it():
    assert posed("capture-recapture", "20", CATCH).steps[1].reveals == ("N",)
    assert posed("capture-recapture", "7", CATCH).steps[1].reveals == ()
