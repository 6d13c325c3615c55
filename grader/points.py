"""Points as people and programs read them, the same in the app and in a gradebook."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.formula.values import Q


def points_text(points: "Q | None", decimals: int = 2) -> str:
    """Points as a decimal with no trailing zeros, rounded half up; nothing while they are held."""
    if points is None:
        return ""
    scale = 10**decimals
    whole, rest = divmod((int((2 * scale * points).floor()) + 1) // 2, scale)
    return f"{whole}.{rest:0{decimals}}".rstrip("0").rstrip(".")


def points_number(points: "Q") -> int | float:
    """Points as JSON has them."""
    return int(points.p) if points.q == 1 else int(points.p) / int(points.q)
