"""The univariate models on awkward data, with answers worked out on paper."""

import math
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sympy import Rational, S, log, sqrt

from grader.derive.sample import Sample
from grader.derive.solution import Outcome
from grader.errors import AuthorError
from grader.formula.symbolic import decimal, typed
from grader.formula.values import Q
from grader.messages import LANGUAGES
from grader.models.registry import builtin
from grader.questions.exercise import Exercise
from grader.questions.task import Task
from grader.questions.verdict import Status
from grader.text import source
from grader.typeset.checks import faults
from tests.models.posing import CASES, CATCH, posed

PUBLISHED = Path(__file__).parents[3] / "shared" / "published"


def task(problem):
    return Task(Exercise("test", "test", model=problem.model), "", "", problem)


@pytest.mark.parametrize(("arguments", "expected"), CASES, ids=lambda case: str(case)[:40])
def test_each_case_has_its_answer_and_a_derivation_that_verifies(arguments, expected):
    problem = posed(*arguments)
    assert (problem.solution.outcome is Outcome.NONE) == (expected is None)
    marked = task(problem)
    for part, answer in zip(marked.parts, expected or ["none"] * len(marked.parts), strict=True):
        assert marked.mark(part.id, answer).status is Status.CORRECT
    assert problem.verify() == []
    for step in problem.steps:
        assert step.general or step.worked
        assert not faults(step.general or "x") and not faults(step.worked or "x")
        assert all(source(step.reason, language) for language in LANGUAGES)
    assert all(mistake.value is not None for mistake in problem.mistakes)


def test_only_the_gamma_shape_is_not_exact():
    inexact = [case for case, _ in CASES if not posed(*case).solution.exact]
    assert inexact == [("gamma", "2 3 5"), ("gamma", "2 3 5", "beta=2")]


@pytest.mark.parametrize("data", ["0.001 5 900", "1000 1000.001 1000.003", "1e-9 1 1e9"])
def test_the_gamma_shape_is_found_for_tiny_and_huge_shapes(data):
    problem = posed("gamma", data)
    assert problem.verify() == []
    expected = stats.gamma.fit([float(value) for value in data.split()], floc=0)[0]
    # SciPy loses digits where the values nearly agree.
    assert float(problem.solution.estimate["alpha"]) == pytest.approx(expected, rel=1e-2)


def test_a_tie_in_capture_recapture_has_exactly_two_answers():
    problem = posed("capture-recapture", "5", CATCH)
    assert problem.solution.outcome is Outcome.NOT_UNIQUE
    right = [size for size in range(97, 103) if task(problem).mark("N", str(size)).credit]
    assert right == [99, 100]


def test_capture_recapture_agrees_with_a_search_over_every_size():
    for marked, caught in [(1, 1), (1, 4), (3, 2), (4, 6), (7, 7)]:
        for again in range(1, min(marked, caught) + 1):
            heights = {
                size: Q(math.comb(size - marked, caught - again), math.comb(size, caught))
                for size in range(max(marked, caught), 120)
            }
            best = {size for size, height in heights.items() if height == max(heights.values())}
            problem = posed("capture-recapture", str(again), f"marked={marked} caught={caught}")
            found = problem.solution.ties or [problem.solution.estimate]
            assert {each["N"] for each in found} == best
            assert problem.verify() == []


@pytest.mark.parametrize(
    ("answer", "right"), [("3", True), ("4", True), ("pi", True), ("2.99", False), ("9/2", False)]
)
def test_any_point_of_a_flat_top_is_right(answer, right):
    verdict = task(posed("laplace", "3 9 4 1")).mark("mu", answer)
    assert (verdict.status is Status.CORRECT) == right


@pytest.mark.parametrize(
    ("arguments", "degenerate"),
    [
        (("bernoulli", "1 1"), True),
        (("bernoulli", "1 0"), False),
        (("uniform", "1 2"), False),
        (("pareto", "1 2"), False),
        (("laplace", "1 2"), True),
        (("normal", "1"), True),
        (("capture-recapture", "20", CATCH), True),
    ],
)
def test_a_boundary_is_degenerate_only_where_it_is_unusual(arguments, degenerate):
    assert posed(*arguments).degenerate == degenerate


@pytest.mark.parametrize(
    ("arguments", "part", "answer", "reason"),
    [
        (("bernoulli", "1 0 1 1"), "mu", "1/4", "complement"),
        (("bernoulli", "1 0 1 1"), "mu", "3", "counts-not-proportions"),
        (("bernoulli", "1 0 1 1"), "mu", "2/3", "add-one-smoothing"),
        (("bernoulli", "1 0 1 1"), "mu", "27/256", "maximum-for-maximiser"),
        (("bernoulli", "1 0 1 1"), "mu", "4/3", "outside-parameter-space"),
        (("bernoulli", "1 0 0 1 0"), "mu", "2/3", "odds"),
        (("binomial", "3 1 4", "trials=5"), "mu", "8/3", "counts-not-proportions"),
        (("geometric", "3 1 6"), "mu", "3/13", "counted-from-zero"),
        (("geometric", "3 1 6"), "mu", "10/3", "reciprocal"),
        (("poisson", "0 1 5", "", "", (5, 2, 1)), "lambda", "2", "frequencies-ignored"),
        (("normal", "1 0 -3"), "sigma2", "13/3", "divided-by-n-minus-1"),
        (("normal", "1 0 -3"), "sigma2", "sqrt(26)/3", "sd-for-variance"),
        (("normal", "1 0 -3"), "sigma2", "1.70", "sd-for-variance"),
        (("normal", "1 0 -3"), "sigma2", "10/3", "no-centring"),
        (("normal", "1 0 -3"), "sigma2", "26/3", "no-division"),
        (("normal", "1 0 -3"), "sigma2", "-1", "outside-parameter-space"),
        (("normal", "1 0 -3", "mu=1"), "sigma2", "26/9", "ignored-known-mean"),
        (("normal", "2 2"), "mu", "2", "other-parameter-ignored"),
        (("normal", "2 2"), "sigma2", "0", "outside-parameter-space"),
        (("lognormal", "2 4 8"), "mu", "4", "untransformed"),
        (("lognormal", "2 3 5"), "mu", "log10(30)/3", "log10"),
        (("exponential", "2 7 1"), "lambda", "10/3", "reciprocal"),
        (("exponential", "2 7 1", "", "8 8"), "lambda", "3/10", "censored-dropped"),
        (("exponential", "2 7 1", "", "8 8"), "lambda", "5/26", "censored-as-events"),
        (("uniform", "3 11 4", "a=0"), "b", "12", "moment-estimate"),
        (("uniform", "3 11 4", "a=0"), "b", "44/3", "bias-corrected"),
        (("laplace", "3 9 4"), "mu", "16/3", "mean-for-median"),
        (("pareto", "3 4 5", "xm=2"), "alpha", "3/log(60)", "scale-dropped"),
        (("gamma", "2 3 5", "alpha=2"), "beta", "5/3", "reciprocal"),
        (("gamma", "2 3 5"), "alpha", "50/7", "moment-estimate"),
        (("capture-recapture", "7", CATCH), "N", "500/7", "not-rounded"),
        (("capture-recapture", "7", CATCH), "N", "72", "rounded-up"),
    ],
)
def test_a_usual_mistake_is_named(arguments, part, answer, reason):
    verdict = task(posed(*arguments)).mark(part, answer)
    assert (verdict.status, verdict.reason) == (Status.WRONG, reason)


@pytest.mark.parametrize(
    "arguments",
    [
        ("normal", "1 4 9", "mu=0"),
        ("normal", "5", "sigma2=1"),
        ("binomial", "7", "trials=30"),
        ("binomial", "1 0 0 1 1 1 1", "trials=1"),
        ("poisson", "5"),
        ("geometric", "5"),
        ("exponential", "5"),
        ("lognormal", "5", "sigma2=1"),
        ("lognormal", "5 7", "mu=0"),
        ("uniform", "5", "a=0"),
        ("laplace", "5", "mu=1"),
        ("pareto", "2 3 5", "xm=1"),
        ("gamma", "2 3 5", "alpha=1"),
    ],
)
def test_a_slip_that_could_never_matter_is_not_a_mistake(arguments):
    problem = posed(*arguments)
    estimate = problem.solution.estimate
    for mistake in (each for each in problem.mistakes if each.target in estimate):
        assert float(mistake.value) != pytest.approx(float(estimate[mistake.target])), mistake.code


def test_the_other_parameter_given_a_learners_value():
    normal = posed("normal", "1 0 -3")
    assert normal.given({"mu": S.One}) == {"sigma2": Rational(17, 3)}
    assert (normal.given({"mu": sqrt(2)})["sigma2"] - (16 + 4 * sqrt(2)) / 3).expand() == 0
    assert normal.given({"sigma2": S.NegativeOne}) is None
    assert posed("laplace", "1 2 6").given({"mu": sqrt(2)}) == {"b": (7 - sqrt(2)) / 3}
    assert posed("uniform", "3 5").given({"a": S(4)}) is None
    assert posed("normal", "2 2").given({"mu": S(2)}) is None


def test_the_log_likelihood_on_and_beyond_the_boundary():
    assert posed("bernoulli", "1 1").log_likelihood_at({"mu": S.One}) == 0
    assert posed("bernoulli", "1 0").log_likelihood_at({"mu": S.One}) is S.NegativeInfinity
    assert posed("uniform", "3 5", "a=0").log_likelihood_at({"b": S(4)}) is S.NegativeInfinity
    catch = posed("capture-recapture", "7", CATCH)
    assert catch.log_likelihood_at({"N": S(37)}) is S.NegativeInfinity
    assert catch.log_ratio("N", Q(37)) == math.inf
    assert posed("normal", "1 2").log_ratio("mu", Q(10) ** 400) == math.inf


def test_standard_errors():
    coin = posed("bernoulli", "1 0 1 1")
    (mu,) = coin.parameters[0].symbols
    assert coin.standard_error(mu, coin.solution.estimate) == sqrt(3) / 8
    assert coin.standard_error(mu / (1 - mu), coin.solution.estimate) == 2 * sqrt(3)
    assert coin.standard_error(mu, {"mu": S.One}) is None
    laplace = posed("laplace", "3 9 4")
    centre = laplace.parameters[0].symbols[0]
    assert laplace.standard_error(centre, laplace.solution.estimate) == 2 / sqrt(3)
    assert posed("uniform", "3 5").information is None


@pytest.mark.parametrize(
    ("arguments", "path", "words"),
    [
        (("bernoulli", "1 0 2"), ("data", 2), "impossible"),
        (("bernoulli", "1 0.5 0"), ("data", 1), "impossible"),
        (("bernoulli", ""), ("data",), "no observation"),
        (("bernoulli", "1", "mu=0.5"), ("known",), "nothing is left"),
        (("bernoulli", "1", "", "3"), ("censored",), "censored"),
        (("binomial", "1"), ("known",), "trials"),
        (("binomial", "1", "trials=2.5"), ("known", "trials"), "cannot be"),
        (("binomial", "1", "trails=2"), ("known", "trails"), "did you mean 'trials'"),
        (("binomial", "1 6", "trials=5"), ("data", 1), "impossible"),
        (("geometric", "2 0"), ("data", 1), "impossible"),
        (("normal", "1", "sigma2=0"), ("known", "sigma2"), "cannot be"),
        (("exponential", "1", "", "2 -1"), ("censored", 1), "impossible"),
        (("uniform", "1 -1", "a=0"), ("data", 1), "impossible"),
        (("pareto", "1 0"), ("data", 1), "impossible"),
        (("pareto", "3 1", "xm=2"), ("data", 1), "impossible"),
        (("gamma", "0"), ("data", 0), "impossible"),
        (("capture-recapture", "21", CATCH), ("data", 0), "impossible"),
        (("capture-recapture", "2 3", CATCH), ("data",), "one observation"),
        (("normal", " ".join(f"1/{k}" for k in range(1, 900))), ("data",), "denominator"),
    ],
)
def test_bad_input_is_refused_at_its_place(arguments, path, words):
    with pytest.raises(AuthorError) as refusal:
        posed(*arguments)
    assert refusal.value.path == path
    assert words in source(refusal.value.message, "en")
    assert source(refusal.value.message, "ko")


def test_rows_are_refused_and_a_value_never_seen_is_not():
    with pytest.raises(AuthorError) as refusal:
        builtin("normal").pose({}, Sample((Q(1), (Q(1), Q(2)))))
    assert refusal.value.path == ("data", 1)
    assert posed("bernoulli", "0 1 2", counts=(1, 3, 0)).solution.estimate == {"mu": Rational(3, 4)}


@pytest.mark.parametrize(
    ("model", "known"),
    [
        ("normal", ""),
        ("normal", "sigma2=3"),
        ("poisson", ""),
        ("binomial", "trials=9"),
        ("lognormal", ""),
        ("laplace", ""),
        ("uniform", "a=0"),
        ("pareto", "xm=3/2"),
        ("gamma", "alpha=5"),
    ],
)
def test_the_likelihood_of_millions_of_values_is_never_multiplied_out(model, known):
    problem = posed(model, "2 3 7", known, counts=(10**6, 3 * 10**6, 10**6))
    assert len(typed(problem.likelihood)) < 400
    assert max(len(step.worked) for step in problem.steps) < 600
    assert problem.verify() == []


@pytest.mark.parametrize("model", ["lognormal", "pareto", "gamma", "laplace"])
def test_a_long_sample_is_summarised_and_keeps_every_digit(model):
    values = np.random.default_rng(0).lognormal(1, 0.5, 301).round(4)
    problem = posed(model, " ".join(map(str, values)))
    logs, middle = np.log(values), np.median(values)
    name, expected = {
        "lognormal": ("sigma2", logs.var()),
        "pareto": ("alpha", 1 / (logs - logs.min()).mean()),
        "gamma": ("alpha", stats.gamma.fit(values, floc=0)[0]),
        "laplace": ("b", np.abs(values - middle).mean()),
    }[model]
    assert float(decimal(problem.solution.estimate[name])) == pytest.approx(expected, rel=1e-11)
    assert max(len(step.worked) for step in problem.steps) < 600
    assert not any(faults(step.worked) for step in problem.steps if step.worked)
    assert problem.verify() == []


def test_a_plot_of_a_long_laplace_sample():
    values = np.random.default_rng(0).laplace(1, 2, 500).round(3)
    centres, scales = np.meshgrid([0.0, 1.0, 2.5], [0.5, 2.0])
    expected = stats.laplace.logpdf(values[:, None, None], centres, scales).sum(axis=0)
    problem = posed("laplace", " ".join(map(str, values)))
    assert problem.log_likelihood_grid({"mu": centres, "b": scales}) == pytest.approx(expected)


def test_a_density_plot_survives_large_counts():
    counts = np.array([380.0, 400.0, 400.5, -1.0])
    heights = posed("poisson", "390 410").density_grid(counts, {"lambda": 400.0})
    assert heights == pytest.approx(stats.poisson.pmf(counts, 400))


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published data is not beside the checkout")
@pytest.mark.parametrize(
    ("file", "mean", "variance", "published_deviation"),
    [
        ("numacc4.csv", "50000001/5", "10/1001", 0.1),
        ("michelson.csv", "749631/2500", "77253/12500000", 0.0790105478190518),
    ],
)
def test_the_nist_reference_data(file, mean, variance, published_deviation):
    problem = posed("normal", (PUBLISHED / file).read_text().partition("\n")[2])
    assert [typed(value) for value in problem.solution.estimate.values()] == [mean, variance]
    assert problem.verify() == []
    unbiased = next(
        each.value
        for each in problem.mistakes
        if (each.code, each.target) == ("divided-by-n-minus-1", "sigma2")
    )
    assert math.sqrt(unbiased) == pytest.approx(published_deviation, rel=1e-14)
    # One standard error from the mean costs one half, however far the data lies from zero.
    estimate = problem.solution.estimate
    away = float(estimate["mu"]) + math.sqrt(estimate["sigma2"] / problem.sample.size)
    assert problem.log_ratio("mu", Q(*away.as_integer_ratio())) == pytest.approx(0.5, rel=1e-4)


def test_powers_of_one_number_give_a_short_key():
    estimate = posed("lognormal", "1/2 1 8 4").solution.estimate
    assert estimate == {"mu": log(2), "sigma2": 5 * log(2) ** 2 / 2}
