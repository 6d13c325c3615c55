"""The printed lines hold, and stop holding when they are corrupted."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sympy import Rational

from grader.derive.matrix.precision import Precision
from grader.derive.numbers import exact
from grader.derive.stream import Stream
from grader.formula.symbolic import typed
from grader.formula.values import map_entries
from grader.text import Tex, spans
from grader.typeset.checks import faults
from tests.models.matrix.posing import CASES, LINEAR, LOGISTIC, NORMAL, case, pose, rational

CORRUPTIONS = [
    (r" \+ (?!t v)", " - "),
    (r" - (?!\\bar)", " + "),
    (r"(?<=[ ({])-(?=\S)", ""),
    (r"\^\{-1\}", ""),
    (r"\\log ", ""),
    (r"\\le ", r"\ge "),
    (r"\\ge ", r"\le "),
    (r"\\Lambda", r"\Sigma"),
    (r"\{N\}", "{N - 1}"),
    (r"\\prod", r"\sum"),
    (r"\\frac\{1\}\{2\}", ""),
    (r"(?<=[=&] )[1-8]", "9"),
    (r"(?<=\.\d\d)[0-8]", "9"),
]


@pytest.mark.parametrize("name", CASES)
def test_every_printed_line_is_a_claim_that_holds_and_renders(name):
    problem = case(name)
    assert problem.verify() == []
    assert problem.steps[-1].id == "maximum"
    texts = [problem.description, *(mistake.feedback for mistake in problem.mistakes)]
    for step in problem.steps:
        printed = r" \\ ".join(filter(None, (step.general, step.worked)))
        assert printed == r" \\ ".join(claim.latex for claim in step.claims)
        texts += [step.title, step.reason, Tex(printed)]
    for language in ("en", "ko"):
        formulas = [
            span for text in texts for span in spans(text, language) if isinstance(span, Tex)
        ]
        assert [each.latex for each in formulas if faults(each.latex)] == []
    assert {mistake.step for mistake in problem.mistakes} <= {step.id for step in problem.steps}


@pytest.mark.parametrize(
    "name",
    [
        "categories",
        "normal",
        "known-mean",
        "known-covariance",
        "singular",
        "line",
        "known-line",
        "known-variance",
        "newton",
        "table",
    ],
)
def test_any_one_corruption_of_a_line_is_caught(name):
    problem = case(name)
    reference = problem.reference()
    corrupted = [
        replace(claim, latex=claim.latex[: found.start()] + wrong + claim.latex[found.end() :])
        for step in problem.steps
        for claim in step.claims
        for pattern, wrong in CORRUPTIONS
        for found in re.finditer(pattern, claim.latex)
    ]
    assert len(corrupted) > 30
    assert [claim.latex for claim in corrupted if claim.holds(reference)] == []


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{\partial \ell}{\partial \mu} = -2 \Lambda \sum_{i=1}^{N} (x_i - \mu)",
        r"\ell(\mu, \Sigma) = C - \frac{N}{2} \log |\Sigma|"
        r" - \frac{1}{2} \Lambda \sum_{i=1}^{N} (x_i - \mu)^\top (x_i - \mu)",
        r"\ell(\mu, \Sigma) = -\frac{1}{(2\pi)^{M/2} |\Sigma|^{1/2}}"
        r" \frac{1}{2} \sum_{i=1}^{N} (x_i - \mu)^\top \Lambda (x_i - \mu)",
        r"\sum_{i=0}^{N} x_i = N \bar{x}",
        r"\ell(\bar{x}, t I) \to \infty",
        r"\ell(\mu, \Sigma)",
    ],
    ids=["gradient", "precision pulled out", "constant multiplied", "from 0", "limit", "no claim"],
)
def test_verify_names_the_step_with_a_well_known_error(latex):
    problem = case("normal")
    first, *rest = problem.steps
    problem.steps = (replace(first, claims=(replace(first.claims[0], latex=latex),)), *rest)
    assert [fault.arguments["step"] for fault in problem.verify()] == [first.id]


def test_a_derivation_that_is_consistent_but_not_of_this_data_is_caught():
    problem = case("normal")
    other = pose(NORMAL, [[1, 2], [3, 3], [5, 7], [2, 1], [6, 5]]).derivation
    assert isinstance(other, Precision)
    problem.derivation = other
    assert "models.not-the-maximum" in {fault.code for fault in problem.verify()}


@pytest.mark.parametrize("name", ["categories", "line", "newton", "collinear"])
def test_an_estimate_that_is_slightly_off_is_caught(name):
    problem = case(name)
    parameter, (a, b, *rest) = next(iter(problem.solution.estimate.items()))
    nudge = Rational(1, 10**9)
    estimate = {**problem.solution.estimate, parameter: (a + nudge, b - nudge, *rest)}
    problem.solution = replace(problem.solution, estimate=estimate)
    assert problem.verify()


@pytest.mark.parametrize("model", [NORMAL, LINEAR, LOGISTIC])
@pytest.mark.parametrize("scale", ["e-40", "", "e40"])
def test_wide_long_data_at_any_scale_verifies_and_is_summarised(model, scale):
    chance = np.random.default_rng(3)
    rows = [
        [*(f"{x}{scale}" for x in chance.integers(-999, 999, 9)), chance.integers(2)]
        for _ in range(45)
    ]
    problem = pose(model, rows)
    assert problem.solution.estimate
    assert problem.verify() == []
    assert max(len(step.worked) for step in problem.steps) < 1500


@pytest.mark.parametrize("name", CASES)
def test_the_ratio_is_the_fall_of_the_exact_log_likelihood(name):
    problem = case(name)
    estimate = problem.solution.estimate
    elsewhere = problem.probe(Stream(name))
    for parameter in estimate:
        moved = {**estimate, parameter: map_entries(exact, elsewhere[parameter])}
        fall = problem.log_likelihood_at(estimate) - problem.log_likelihood_at(moved)
        assert problem.log_ratio(parameter, elsewhere[parameter]) == pytest.approx(float(fall))
    assert bool(estimate) == (problem.given({}) is not None)


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("categories", "mu", ["1e-400", "1/2", "1/4", "1/4"]),
        ("normal", "mu", ["1e400", 1]),
        ("normal", "Sigma", [["1e-400", 0], [0, "1e300"]]),
        ("line", "sigma2", "1e-400"),
        ("line", "beta", ["1e200", "-1e200"]),
        ("newton", "beta", ["1e400", 1]),
    ],
)
def test_an_extreme_answer_is_very_unlikely_but_not_impossible(name, parameter, value):
    assert 100 < case(name).log_ratio(parameter, rational(value)) < np.inf


@pytest.mark.parametrize("model", [NORMAL, LINEAR, LOGISTIC])
def test_large_offsets_and_lopsided_counts_verify_and_print(model):
    rows = [[10**9 + x, y] for x, y in ((0, 0), (0, 1), (1, 0), (3, 1), (4, 0), (5, 1))]
    problem = pose(model, rows, (10**12, 3, 1, 10**7, 2, 1))
    assert problem.verify() == []
    assert all(typed(mistake.value) for mistake in problem.mistakes)
