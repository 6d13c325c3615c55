import pytest

from grader.formula.values import Q
from grader.points import points_text


@pytest.mark.parametrize(
    ("points", "shown"),
    [(Q(0), "0"), (Q(100), "100"), (Q(1, 8), "0.13"), (Q(2, 3), "0.67"), (Q(1249, 10000), "0.12")],
)
def test_points_are_rounded_half_up(points, shown):
    assert points_text(points) == shown
