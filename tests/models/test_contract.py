"""What every discovered model must do. SciPy's densities and fits are the oracle."""

import math
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from grader.catalog.course import find_exercise
from grader.derive.solution import Outcome, Stage
from grader.derive.stream import Stream
from grader.formula.symbolic import decimal, latex
from grader.formula.values import Q, flatten, map_entries, shape_of
from grader.messages import LANGUAGES
from grader.models.base import Population
from grader.models.registry import builtin, builtin_names
from grader.questions.task import Task, pose
from grader.questions.verdict import Status
from grader.text import Tex, source, spans
from grader.typeset.checks import faults

SEEDS = ("one", "two", "three")


def design(rows):
    return np.column_stack([np.ones(len(rows)), rows[:, :-1]])


# The logarithm of the density at each observation.
DENSITIES = {
    "bernoulli": lambda x, p: stats.bernoulli.logpmf(x, p["mu"]),
    "binomial": lambda x, p: stats.binom.logpmf(x, p["trials"], p["mu"]),
    "geometric": lambda x, p: stats.geom.logpmf(x, p["mu"]),
    "poisson": lambda x, p: stats.poisson.logpmf(x, p["lambda"]),
    "normal": lambda x, p: stats.norm.logpdf(x, p["mu"], np.sqrt(p["sigma2"])),
    "lognormal": lambda x, p: stats.lognorm.logpdf(x, np.sqrt(p["sigma2"]), 0, np.exp(p["mu"])),
    "exponential": lambda x, p: stats.expon.logpdf(x, 0, 1 / p["lambda"]),
    "uniform": lambda x, p: stats.uniform.logpdf(x, p["a"], p["b"] - p["a"]),
    "laplace": lambda x, p: stats.laplace.logpdf(x, p["mu"], p["b"]),
    "pareto": lambda x, p: stats.pareto.logpdf(x, p["alpha"], 0, p["xm"]),
    "gamma": lambda x, p: stats.gamma.logpdf(x, p["alpha"], 0, 1 / p["beta"]),
    "capture-recapture": lambda x, p: stats.hypergeom.logpmf(
        x, np.round(p["N"]), p["marked"], p["caught"]
    ),
    "categorical": lambda x, p: np.log(np.abs(p["mu"]) / np.abs(p["mu"]).sum())[x.astype(int) - 1],
    "multivariate-normal": lambda x, p: (
        stats.multivariate_normal.logpdf(x, p["mu"], (p["Sigma"] + p["Sigma"].T) / 2)
        if np.linalg.eigvalsh(p["Sigma"] + p["Sigma"].T).min() > 0
        else np.nan
    ),
    "linear-regression": lambda x, p: stats.norm.logpdf(
        x[:, -1], design(x) @ p["beta"], np.sqrt(p["sigma2"])
    ),
    "logistic-regression": lambda x, p: stats.bernoulli.logpmf(
        x[:, -1], expit(design(x) @ p["beta"])
    ),
}
# SciPy's own estimates, with nothing known.
FITS = {
    "normal": lambda x: (stats.norm.fit(x)[0], stats.norm.fit(x)[1] ** 2),
    "lognormal": lambda x: (
        np.log(stats.lognorm.fit(x, floc=0)[2]),
        stats.lognorm.fit(x, floc=0)[0] ** 2,
    ),
    "exponential": lambda x: (1 / stats.expon.fit(x, floc=0)[1],),
    "uniform": lambda x: np.cumsum(stats.uniform.fit(x)),
    "laplace": lambda x: stats.laplace.fit(x),
    "pareto": lambda x: stats.pareto.fit(x, floc=0)[::2],
    "gamma": lambda x: (stats.gamma.fit(x, floc=0)[0], 1 / stats.gamma.fit(x, floc=0)[2]),
}
CASES = [
    (name, known)
    for name in builtin_names()
    for known in (None, *builtin(name).parameter_names)
    if known is None or len(builtin(name).parameter_names) > 1
]
every_case = pytest.mark.parametrize(("name", "known"), CASES)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    @cache
    def load(name):
        path = tmp_path_factory.mktemp("examples") / f"{name}.yaml"
        keys = {"model": name, **builtin(name).example}
        path.write_text("".join(f"{key}: {value}\n" for key, value in keys.items()))
        return find_exercise(path)

    return load


@pytest.fixture(scope="module")
def problems(example):
    @cache
    def draw(name, known):
        exercise, model = example(name), builtin(name)
        given = {key: exercise.known[key] for key in model.constant_names if key in exercise.known}
        if known:
            estimate = model.pose(given, exercise.sample).solution.estimate[known]
            given[known] = map_entries(lambda each: Q(round(float(each) * 4), 4), estimate)
        posed = (
            model.pose(given, model.draw(given, Population(), Stream(name, str(attempt))))
            for attempt in range(100)
        )
        sound = (problem for problem in posed if not problem.degenerate)
        return [next(sound) for _ in SEEDS]

    return draw


def floats(value):
    return np.array(map_entries(float, value))


def as_floats(values):
    return {name: floats(value) for name, value in values.items()}


def oracle(problem, point):
    with np.errstate(all="ignore"):
        density = DENSITIES[problem.model.name]
        total = np.sum(
            density(floats(problem.sample.values), {**as_floats(problem.known), **point})
        )
    return -math.inf if np.isnan(total) else total


def nearby(estimate, random, scale):
    return {
        name: value + scale * (np.abs(value) + 0.1) * random.standard_normal(value.shape)
        for name, value in estimate.items()
    }


def test_the_sixteen_models_are_discovered():
    assert set(builtin_names()) == set(DENSITIES)
    assert all(builtin(name).name == name for name in builtin_names())


@every_case
def test_the_steps_verify_and_end_with_the_maximum(problems, name, known):
    for problem in problems(name, known):
        assert problem.verify() == []
        assert problem.steps[-1].stage is Stage.MAXIMUM
        assert len({step.id for step in problem.steps}) == len(problem.steps)
        assert all(step.claims for step in problem.steps if step.stage is not Stage.SETUP)


@every_case
def test_no_nearby_or_random_parameter_does_better(problems, name, known):
    random = np.random.default_rng(0)
    for problem in problems(name, known):
        estimate = as_floats(problem.solution.estimate)
        top = oracle(problem, estimate)
        assert float(problem.log_likelihood_at(problem.solution.estimate)) == pytest.approx(top)
        for scale in (1e-4, 1e-2, 0.3, 2) * 4:
            assert oracle(problem, nearby(estimate, random, scale)) <= top + 1e-10


@pytest.mark.parametrize("name", FITS)
def test_scipy_finds_the_same_estimate(problems, name):
    for problem in problems(name, None):
        estimate = [float(problem.solution.estimate[each.name]) for each in problem.parameters]
        assert estimate == pytest.approx(FITS[name](floats(problem.sample.values)), rel=1e-7)


@every_case
def test_formulas_plots_and_ratios_agree_with_the_density(problems, name, known):
    problem = problems(name, known)[0]
    estimate = problem.solution.estimate
    top = oracle(problem, as_floats(estimate))
    at_top = {
        symbol: entry
        for each in problem.parameters
        for symbol, entry in zip(each.symbols, flatten(estimate[each.name]), strict=True)
    }
    assert float(problem.log_likelihood.xreplace(at_top)) == pytest.approx(top)
    assert math.log(problem.likelihood.xreplace(at_top).evalf(20)) == pytest.approx(top)
    grid = {symbol.name: np.array([float(entry)]) for symbol, entry in at_top.items()}
    assert problem.log_likelihood_grid(grid) == pytest.approx([top])
    for each in (each for each in problem.parameters if not each.shape):
        for factor in (-1, 0, Q(1, 2), Q(9, 10), 2):
            value = Q(round(float(estimate[each.name]) * 100), 100) * factor
            value = Q(value.floor()) if name == "capture-recapture" else value
            height = oracle(problem, {**as_floats(estimate), each.name: np.float64(float(value))})
            if problem.violation(each.name, value):
                assert height == -math.inf
            else:
                assert problem.log_ratio(each.name, value) == pytest.approx(top - height)
                moved = {**grid, each.name: np.array([float(value)])}
                assert problem.log_likelihood_grid(moved) == pytest.approx([height])
    if not shape_of(problem.sample.values[0]):
        values = floats(problem.sample.values)
        heights = problem.density_grid(values, {key: array[0] for key, array in grid.items()})
        assert np.log(heights).sum() == pytest.approx(top)


@every_case
def test_the_information_is_the_curvature_at_the_maximum(problems, name, known):
    problem = problems(name, known)[0]
    # The Laplace likelihood has kinks; its information is tested with its own file.
    if problem.information is None or name == "laplace" or any(p.shape for p in problem.parameters):
        return
    estimate = as_floats(problem.solution.estimate)
    at_top = {each.symbols[0]: problem.solution.estimate[each.name] for each in problem.parameters}
    steps = {key: 1e-4 * (abs(value) or 1) for key, value in estimate.items()}

    def height(*moves):
        point = dict(estimate)
        for key, sign in moves:
            point[key] = point[key] + sign * steps[key]
        return oracle(problem, point)

    for row, first in zip(problem.information, problem.parameters, strict=True):
        for entry, second in zip(row, problem.parameters, strict=True):
            a, b = first.name, second.name
            bend = sum(s * t * height((a, s), (b, t)) for s in (1, -1) for t in (1, -1))
            expected = -bend / (4 * steps[a] * steps[b])
            assert float(entry.xreplace(at_top)) == pytest.approx(expected, rel=1e-4, abs=1e-5)


@every_case
def test_estimators_and_given_reproduce_the_estimate(problems, name, known):
    for problem in problems(name, known):
        estimate = problem.solution.estimate
        values = {each.symbol: each.value for each in problem.statistics}
        for each in problem.statistics:
            assert each.equals is None or float(each.equals.xreplace(values) - each.value) == 0
        for key, formula in problem.estimators.items():
            worked = map_entries(lambda entry, values=values: entry.xreplace(values), formula)
            assert floats(worked) == pytest.approx(floats(estimate[key]))
        for key in estimate:
            for other, value in problem.given({key: estimate[key]}).items():
                assert floats(value) == pytest.approx(floats(estimate[other]))


@every_case
def test_the_displayed_key_is_accepted_and_each_mistake_is_named(example, problems, name, known):
    problem = problems(name, known)[0]
    task = Task(example(name), "", "", problem)
    for part in task.parts:
        value = problem.solution.estimate[part.id]
        for text in (
            part.key_text,
            latex(value),
            str(map_entries(decimal, value)).replace("'", ""),
        ):
            assert task.mark(part.id, text).status is Status.CORRECT, text
        for wrong in part.wrong_answers():
            assert task.mark(part.id, wrong.spellings[0]).diagnosed, wrong


@every_case
def test_every_mistake_points_to_a_step_and_can_differ_from_the_key(problems, name, known):
    differs = {}
    for problem in problems(name, known):
        estimate = problem.solution.estimate
        assert problem.mistakes
        for mistake in problem.mistakes:
            assert mistake.step in {step.id for step in problem.steps}, mistake.code
            assert mistake.value is not None
            if mistake.target in estimate:
                key = (mistake.code, mistake.target, mistake.feedback)
                differs[key] = differs.get(key) or mistake.value != estimate[mistake.target]
    assert all(differs.values()), differs


@every_case
def test_everything_renders_and_only_revealing_lines_show_an_estimate(problems, name, known):
    problem = problems(name, known)[0]
    texts = [problem.description, problem.model.title]
    texts += [mistake.feedback for mistake in problem.mistakes]
    texts += [each.meaning for each in problem.statistics]
    for step in problem.steps:
        texts += [step.title, step.reason, *(Tex(each) for each in (step.general, step.worked))]
    formulas = {
        span.latex
        for text in texts
        for language in LANGUAGES
        for span in spans(text, language)
        if isinstance(span, Tex) and span.latex
    }
    assert [formula for formula in formulas if faults(formula)] == []
    for key, value in problem.solution.estimate.items():
        shown = latex(value)
        # A whole number, or a fraction of one-digit numbers, may turn up by chance.
        if len(shown) > len(r"\frac{1}{2}"):
            for step in problem.steps:
                hint = source(step.title, "en") + source(step.reason, "en") + step.general
                assert shown not in hint
                assert shown not in step.worked or key in step.reveals


@pytest.mark.parametrize("name", builtin_names())
def test_the_example_is_a_sound_exercise(example, name):
    task = pose(example(name))
    assert task.problem.solution.outcome is Outcome.UNIQUE
    assert [finding for finding in task.prove() if not finding.warning] == []


@every_case
def test_the_manual_lists_every_mistake(problems, name, known):
    manual = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    codes = {name} | {mistake.code for mistake in problems(name, known)[0].mistakes}
    assert {code for code in codes if f"`{code}`" not in manual} == set()
