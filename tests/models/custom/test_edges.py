"""Exact keys, edge cases, named mistakes, and the author's own key."""

from dataclasses import replace

import pytest
from flint import ctx
from sympy import Rational, log, simplify, sqrt

from grader.derive.numbers import to_float
from grader.derive.reference import BITS
from grader.derive.search.claims import Heights, Iterates, Slopes, Stretch
from grader.derive.solution import Outcome
from grader.errors import AuthorError
from grader.formula.tree import Number
from grader.formula.values import Q
from tests.models.custom.zoo import ZOO, pose

NORMAL = "exp(-(x - mu)^2/2)/sqrt(2 pi)"
BINOMIAL = {"density": "binomial(n, x) p^x (1-p)^(n-x)", "support": "x = 0, ..., n"}
INFLATED = {"density": "p 0^x + (1 - p) t^x exp(-t)/x!", "support": "x = 0, 1, ..."}
# Its three parameters meet in a kink, which the search does not take on.
SKEWED = {
    "density": "exp(-max((x - m)/a, (m - x)/b))/(a + b)",
    "parameters": "m, a > 0, b > 0",
}


def on(name, data):
    return replace(ZOO[name], data=data).pose()


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("power", "1/2 1/3 1/5", [3 / log(30)]),
        ("linkage", ZOO["linkage"].data, [(15 + sqrt(53809)) / 394]),
        ("ramp-down", "1 3", [3 + sqrt(3)]),
        ("logistic", "1 2", [Rational(3, 2)]),
        ("logistic", "-4 0 4", [0]),
        ("inbreeding", {1: 30, 2: 30, 3: 40}, [Rational(9, 20), Rational(13, 33)]),
        ("trinomial", "2 2", [0, 1]),
        ("uniform-unit", "1 2", [1]),
        ("uniform-centre", "1 2 5", [3, 2]),
        ("muon", "0.2 0.9", [1]),
    ],
)
def test_a_key_is_exact_where_it_can_be(name, data, expected):
    problem = on(name, data)
    assert (problem.solution.outcome, problem.solution.exact) == (Outcome.UNIQUE, True)
    pairs = zip(problem.solution.estimate.values(), expected, strict=True)
    assert all(simplify(found - wanted) == 0 for found, wanted in pairs)
    assert problem.verify() == []


@pytest.mark.parametrize(
    ("name", "data"),
    [("gumbel", "1000001.2 1000000.4 1000002.5"), ("gamma", "1000.1 1000.3 1000.2 1000.25")],
)
def test_data_far_from_zero_is_solved_and_verified(name, data):
    problem = on(name, data)
    assert problem.solution.outcome is Outcome.UNIQUE
    assert problem.verify() == []


def test_blood_groups_give_the_published_frequencies():
    solution = ZOO["blood-groups"].pose().solution
    assert [round(to_float(value), 4) for value in solution.estimate.values()] == [0.2136, 0.0501]
    assert not solution.exact


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("normal", "2 2 2"),
        ("gamma", "3 3"),
        ("weibull", "3 3"),
        ("uniform-ends", "1 1"),
        ("poisson", "0 0"),
        ("truncated-poisson", "1 1 1"),
        ("log-series", "1 1"),
        ("truncated-exponential", "0.4 0.8"),
        ("negative-binomial-two", "3 4 3"),
        ("blood-groups", "1 1 4"),
    ],
)
def test_a_supremum_that_is_only_approached_is_no_estimate(name, data):
    problem = on(name, data)
    assert problem.solution.outcome is Outcome.NONE
    assert problem.degenerate
    assert problem.verify() == []


def test_a_closed_end_decides_whether_there_is_an_estimate():
    closed = pose("5 5 5", parameters="n = 1, 2, ..., 0 < p <= 1", **BINOMIAL)
    assert closed.solution.estimate == {"n": 5, "p": 1}
    assert not pose("5 5 5", parameters="n = 1, 2, ..., 0 < p < 1", **BINOMIAL).solution.estimate


def test_both_binomial_parameters_give_the_published_estimate():
    # Olkin, Petkau and Zidek (1981).
    problem = pose("16 18 22 25 27", parameters="n = 1, 2, ..., 0 < p < 1", **BINOMIAL)
    assert problem.solution.estimate["n"] == 99


@pytest.mark.parametrize("parameters", ["t > 0, 0 <= p <= 1", "0 <= p <= 1, t > 0"])
def test_a_parameter_that_a_mixture_forgets_may_be_anything(parameters):
    solution = pose("0 0", parameters=parameters, **INFLATED).solution
    assert solution.estimate["p"] == 1
    assert solution.nearest("t", Rational(7)) == 7


def test_ties_are_all_listed():
    cauchy = on("cauchy", "-5 5").solution
    assert [tie["theta"] for tie in cauchy.ties] == [-sqrt(24), sqrt(24)]
    whole = pose("1 2", density=NORMAL, parameters="mu integer").solution
    assert [tie["mu"] for tie in whole.ties] == [1, 2]
    marked = "binomial(10, x) binomial(N - 10, 5 - x)/binomial(N, 5)"
    fish = pose("2", density=marked, support="x = 0, ..., 5", parameters="N >= 15 integer")
    assert [tie["N"] for tie in fish.solution.ties] == [24, 25]


def test_a_flat_top_takes_every_value_on_it():
    solution = on("laplace", "1 2 4 9").solution
    assert [solution.nearest("mu", Rational(v)) for v in (0, 3, 5)] == [2, 3, 4]
    assert solution.nearest("b", Rational(1)) == Rational(5, 2)


def test_an_edge_that_the_support_makes_is_not_degenerate():
    usual = [ZOO[name].pose().degenerate for name in ("uniform", "uniform-unit", "shifted-two")]
    assert usual == [False] * 3
    assert ZOO["normal-restricted"].pose().degenerate


def test_one_parameter_follows_from_the_other():
    problem = on("normal", "1 0 -3")
    assert problem.given({"mu": Rational(0)}) == {"sigma2": Rational(10, 3)}
    assert on("shifted-two", "3 4").given({"a": Rational(5)}) is None


@pytest.mark.parametrize(
    ("name", "data", "code", "value"),
    [
        ("linkage", ZOO["linkage"].data, "outside-parameter-space", (15 - 53809**0.5) / 394),
        ("normal-restricted", "-1 -2", "outside-parameter-space", -1.5),
        ("cauchy", "-5 5", "local-minimum", 0),
        ("cauchy", ZOO["cauchy"].data, "local-maximum", 19.74183),
        ("uniform", "1 2 6.3", "moment-estimate", 6.2),
        ("power", "0.5 0.7", "moment-estimate", 1.5),
        ("tanks", "1 2 9", "moment-estimate", 7),
        ("poisson", {0: 9, 1: 4, 5: 1}, "frequencies-ignored", 2),
        ("shifted", "1 2 9", "wrong-end", 9),
        ("lomax", "1 1", "reciprocal", 0.6931472),
        ("rayleigh", "2 4", "root-not-taken", 5),
        ("laplace", "1 2 9", "mean-for-median", 4),
        ("hardy-weinberg", "1 2", "complement", 0.25),
        ("hardy-weinberg", "1 2", "maximum-for-maximiser", 27 / 128),
        ("binomial-trials", "3 5 4", "wrong-neighbour", 12),
    ],
)
def test_a_mistake_is_named(name, data, code, value):
    values = [to_float(each.value) for each in on(name, data).mistakes if each.code == code]
    assert pytest.approx(value, rel=1e-6) in values


def test_a_sign_lost_in_the_chain_rule_is_named():
    problem = on("hardy-weinberg", "1 2")
    (p,) = problem.parameters[0].symbols
    scores = [each.value for each in problem.mistakes if each.target == "score:p"]
    assert 3 / p + 1 / (1 - p) in scores


def test_a_mistake_that_is_undefined_is_left_out():
    survival = ["exp(-5 lambda)", "1 - exp(-5 lambda)"]
    problem = pose("1 1 2", probabilities=survival, parameters="lambda > 0")
    assert problem.solution.estimate == {"lambda": log(Rational(3, 2)) / 5}
    assert all(each.value.is_finite is not False for each in problem.mistakes)


def test_corrupted_findings_do_not_hold():
    problem, one, nine = ZOO["cauchy"].pose(), Number(Q(1)), Number(Q(9))
    corrupted = [
        Slopes("theta", [one, nine], [-1], {}),
        Heights([{"theta": one}], [Number(Q(-20))]),
        Stretch("theta", (one, True), (nine, True)),
        Iterates(["theta"], [[Q(2)], [Q(3, 2)], [Q(153767354, 10**8)]], {}),
    ]
    with ctx.workprec(BITS):
        assert [each.holds(problem.reference()) for each in corrupted] == [False] * 4


def refusal(data, **keys):
    with pytest.raises(AuthorError) as caught:
        pose(data, **keys).solution  # noqa: B018
    return caught.value.message.code, caught.value.path


def test_without_a_proof_the_author_is_asked():
    assert refusal("1 2 4 9", **SKEWED) == ("custom.unproved", ("model",))


def test_an_authors_key_is_used_only_where_there_is_no_proof():
    # With m at an observation, a + b = (sqrt(A) + sqrt(B))^2/N for the deviations above and below.
    keys = {**SKEWED, "parameters": "m, a >= 1, b >= 1"}
    problem = pose("-4 0 0 0 0 0 0 4", estimate={"m": "xbar", "a": "1", "b": "1"}, **keys)
    assert problem.solution.authored
    assert problem.solution.estimate == {"m": 0, "a": 1, "b": 1}
    assert problem.verify() == []
    proved = pose("1 1 2", density=NORMAL, parameters="mu", estimate="1.33").solution
    assert (proved.authored, proved.estimate) == (False, {"mu": Rational(4, 3)})


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"density": NORMAL, "parameters": "mu", "estimate": "2"}, "estimate-differs"),
        ({"density": NORMAL, "parameters": "mu", "estimate": "none"}, "estimate-differs"),
        ({"density": NORMAL, "parameters": "mu > 7", "estimate": "7"}, "estimate-but-none"),
        ({**SKEWED, "estimate": "1"}, "estimate-names"),
        ({**SKEWED, "estimate": {"m": "1", "a": "-1", "b": "1"}}, "estimate-outside"),
        ({**SKEWED, "estimate": {"m": "3", "a": "1", "b": "1"}}, "estimate-beaten"),
    ],
)
def test_an_authors_wrong_key_is_refused(keys, code):
    assert refusal("1 2 4 9", **keys) == (f"custom.{code}", ("model", "estimate"))
