import mpmath
import pytest
from flint import arb, ctx
from scipy.special import lambertw

from grader.derive.certified import find_root, root_between, simplest
from grader.formula.evaluate import midpoint
from grader.formula.values import Q


def test_a_root_narrows_on_demand_round_the_true_value():
    root = root_between(lambda x: x * x - 2, lambda x: 2 * x, Q(0), Q(5))
    with ctx.workprec(5000):
        truth = arb(2).sqrt()
    for bits in (30, 400, 3000):
        ball = root.values[0].ball(bits)
        assert ball.contains(truth)
        assert ball.rel_accuracy_bits() >= bits


def test_the_shown_iterates_are_newtons_and_stop_once_settled():
    root = root_between(lambda x: x * x - 2, lambda x: 2 * x, Q(0), Q(5), start=Q(1))
    shown = [float(value) for (value,) in root.shown_iterates(digits=6)]
    assert shown == pytest.approx([1, 3 / 2, 17 / 12, 577 / 408, 665857 / 470832], rel=1e-14)


def test_the_bracket_holds_a_newton_step_that_would_run_away():
    root = root_between(lambda x: (x - 1).atan(), lambda x: 1 / (x * x - 2 * x + 2), Q(-9), Q(90))
    assert root.values[0].ball(100).contains(1)


@pytest.mark.parametrize("gap", [Q(1, 10**15), Q(1, 3), Q(500)])
def test_a_gamma_shape_is_found_at_any_scale(gap):
    root = root_between(
        lambda a: a.log() - a.digamma() - gap,
        lambda a: 1 / a - arb(2).zeta(a),
        1 / (2 * gap),
        1 / gap,
    )
    with mpmath.workdps(80):
        shape = mpmath.mpf(root.values[0].ball(200).mid().str(70, radius=False))
        found = mpmath.log(shape) - mpmath.digamma(shape)
        assert abs(found * int(gap.q) / int(gap.p) - 1) < 1e-40


def test_a_root_at_zero_narrows_too():
    root = root_between(lambda x: x.exp() - 1, arb.exp, Q(-1), Q(3))
    ball = root.values[0].ball(500)
    assert ball.contains(0)
    assert ball.rad() < arb(2) ** -500


@pytest.mark.parametrize(
    ("function", "derivative"),
    [
        (lambda x: x * x + 1, lambda x: 2 * x),
        (lambda x: 1 / (3 * x - 1), lambda x: -3 / (3 * x - 1) ** 2),
        (lambda x: x.log(), lambda x: 1 / x),
    ],
    ids=["no sign change", "a pole", "undefined at an end"],
)
def test_what_is_not_a_root_is_not_certified(function, derivative):
    assert root_between(function, derivative, Q(-1), Q(2)) is None


def test_a_system_is_solved_from_a_start_whose_full_step_leaves_the_domain():
    root = find_root(
        lambda p: [p[0].log() + p[1], p[0] - p[1]],
        lambda p: [[1 / p[0], arb(1)], [arb(1), arb(-1)]],
        [Q(500), Q(-3)],
    )
    for value in root.values:
        assert float(value) == pytest.approx(lambertw(1).real, rel=1e-15)
        assert value.ball(1000).rel_accuracy_bits() >= 1000


def test_a_badly_conditioned_system_gets_more_bits():
    tiny = Q(1, 10**80)
    root = find_root(
        lambda p: [p[0] + p[1] - 3, p[0] + p[1] * (1 + tiny) - (3 + 2 * tiny)],
        lambda p: [[arb(1), arb(1)], [arb(1), arb(1 + tiny)]],
        [Q(0), Q(0)],
    )
    assert [float(midpoint(value.ball(60))) for value in root.values] == [1, 2]


def test_a_near_miss_is_not_taken_for_a_root():
    lift = Q(1, 10**200)
    assert find_root(lambda p: [p[0] * p[0] + lift], lambda p: [[2 * p[0]]], [Q(1)]) is None


def test_the_ambient_precision_is_left_alone():
    before = ctx.prec
    root_between(lambda x: x * x - 2, lambda x: 2 * x, Q(0), Q(5)).values[0].ball(900)
    assert ctx.prec == before


def test_a_simple_fraction_is_recognised_and_an_irrational_is_not():
    with ctx.workprec(120):
        assert simplest(arb(-355) / 113) == Q(-355, 113)
        assert simplest(arb(3)) == 3
        assert simplest(arb.pi()) is None
        assert simplest(arb(1) / 3 + arb(2) ** -90) is None
