"""Intervals and tails against mpmath, and the limits on work."""

import random
import threading

import pytest
from flint import arb
from sympy import (
    Abs,
    Max,
    Rational,
    S,
    Symbol,
    atan,
    cos,
    cosh,
    erf,
    exp,
    gamma,
    log,
    loggamma,
    oo,
    polygamma,
    sqrt,
    tanh,
)

from grader.derive.numbers import exact, to_float
from grader.derive.search.algebra import derivative
from grader.derive.search.curvature import concavity
from grader.derive.search.effort import Budget, OutOfTime, Unproved, time_limit
from grader.derive.search.intervals import Bounds
from grader.derive.search.region import Limit, Region
from grader.derive.search.tails import Approach
from grader.derive.search.zeros import open_range, zeros
from grader.formula.values import Q

t, u = Symbol("t", real=True), Symbol("u", real=True)
FUNCTIONS = [
    t * (1 - t) * (t + 2),
    1 / (t**2 - 1),
    t**-3 + Abs(t - 1),
    exp(-t) * log(t),
    t**t - sqrt(t),
    loggamma(t) + gamma(t / 2),
    polygamma(0, t) - polygamma(1, t) + polygamma(2, t),
    erf(t) * tanh(t) - atan(t) * cosh(t),
    Max(t, 1 - t) * cos(t),
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=str)
def test_an_interval_holds_every_value(function):
    draws, bounds, checked = random.Random(1), Bounds([function], [t]), 0
    for _ in range(40):
        low, point, high = sorted(draws.sample(range(-20, 60), 3))
        ends = (
            arb.neg_inf() if draws.random() < 0.1 else arb(low) / 8,
            arb.pos_inf() if draws.random() < 0.2 else arb(high) / 8,
        )
        value = function.subs(t, Rational(point, 8)).evalf(30)
        if value.is_real:
            least, most = bounds([ends])[0]
            assert float(least) - 1e-12 <= value <= float(most) + 1e-12
            checked += least.is_finite() or most.is_finite()
    assert checked > 5


@pytest.mark.parametrize("function", FUNCTIONS, ids=str)
def test_a_derivative_is_a_difference_quotient(function):
    point, step = Rational(17, 10), Rational(1, 10**10)
    rise = (function.subs(t, point + step) - function.subs(t, point - step)).evalf(40)
    assert float(derivative(function, t).subs(t, point)) == pytest.approx(float(rise / 2 / step))


@pytest.mark.parametrize(
    ("function", "end", "direction", "limit"),
    [
        (t * (log(t) - polygamma(0, t)), oo, 1, 0.5),
        (loggamma(t + 2) - loggamma(t) - 2 * log(t), oo, 1, 0),
        (1 / t - 1 / (exp(t) - 1), S.Zero, -1, 0.5),
        (t * log(t) + loggamma(t) + log(t), S.Zero, -1, 0),
        ((1 + 3 / t) ** t, oo, 1, 20.085536923),
        (log(2**t + 3**t) / t, -oo, -1, 0.69314718056),
        ((1 - t) * log(1 - t) + t, S.One, 1, 1),
        (exp(-exp(t)) + atan(t), oo, 1, 1.57079632679),
        (t - 1000 * log(t), oo, 1, float("inf")),
    ],
    ids=str,
)
def test_a_limit_is_found_where_intervals_fail(function, end, direction, limit):
    found = Approach(t, end, direction, Q(1, 2)).limit(function, Budget())
    assert float(found) == pytest.approx(limit, abs=1e-9)


@pytest.mark.parametrize(
    ("function", "roots"),
    [
        (t - 1000 * log(t), [1.0010015, 9118.00647]),
        (log(t) - polygamma(0, t) - Rational(1, 10**4), [5000.16666]),
        (exp(-t / 10**6) - t / (1 + t), [1000.2499]),
        (t * exp(-t) - Rational(1, 10**9), [1e-9, 23.897019]),
        (log(t) + t - 1, [1]),
    ],
    ids=str,
)
def test_no_zero_is_missed_however_far_out(function, roots):
    found = zeros(function, t, S.Zero, oo, Budget())
    assert [float(root) for root in found] == pytest.approx(roots, rel=1e-3)
    for root in found:
        point = exact(Q(*to_float(root).as_integer_ratio()))
        assert abs(function.subs(t, point).evalf(30)) < 1e-9


def test_a_double_root_is_not_guessed_at():
    with pytest.raises(Unproved):
        zeros(exp(t - 3) - t + 2, t, S.Zero, oo, Budget())


def test_a_sign_is_claimed_only_where_it_holds():
    triangle = Region((t, u), tuple(Limit(slack, closed=True) for slack in (t, u, 1 - t - u)))
    expected = {
        2 - t - 2 * u: 1,
        1 - t - 2 * u: 0,
        3 * t - 3: -1,
        log(t) * u: -1,
        (t - u) ** 2: 0,
        1 - exp(-t): 1,
        t**2 + 2 * t * (1 - t - u): 1,
        Abs(t - S.Half): 0,
    }
    assert {expr: triangle.sign(expr) for expr in expected} == expected


@pytest.mark.parametrize(
    "function",
    [-log(1 + t**2), log(exp(t) + exp(-t)), t**3, -log(t + 1) - t**2, log(cos(t) + 2)],
    ids=str,
)
def test_what_is_not_concave_is_not_called_so(function):
    assert concavity(function, open_range(t, S.NegativeOne, oo)) is None


def test_the_time_limit_works_off_the_main_thread():
    outcomes = []

    def work():
        try:
            with time_limit(0.02):
                while True:
                    sum(range(100))
        except OutOfTime:
            outcomes.append("stopped")
        with time_limit(5):
            outcomes.append("finished")

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    worker.join(60)
    assert outcomes == ["stopped", "finished"]
