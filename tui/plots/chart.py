"""A chart, before it is given a size."""

import math
from dataclasses import dataclass
from typing import Literal

from grader.models.base import Floats
from grader.text import Text

_STEPS = (1, 2, 5, 10)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    name: Text = ""
    whole: bool = False

    def step(self, count: float) -> float:
        """A round distance that cuts the axis into at most this many pieces."""
        least = (self.high - self.low) / max(count, 1)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(factor * power for factor in _STEPS if factor * power >= least * (1 - 1e-9))
        return max(step, 1.0) if self.whole else step

    def ticks(self, count: float) -> list[tuple[float, str]]:
        step = self.step(count)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [(place * step, number(place * step, step)) for place in range(first, last + 1)]

    def share(self, values: Floats) -> Floats:
        """0 at the low end and 1 at the high end."""
        return (values - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Layer:
    kind: Literal["curve", "bars", "stems", "marks"]
    xs: Floats
    ys: Floats
    style: str
    # What a mark is drawn with, and what the legend calls it.
    glyph: str = ""
    legend: Text = ""


@dataclass(frozen=True)
class Chart:
    title: Text
    x: Axis
    y: Axis
    layers: tuple[Layer, ...] = ()
    # Rows from the bottom up, from 0 to 1.
    heat: Floats | None = None
    note: Text = ""


def number(value: float, step: float) -> str:
    """With as many digits as tell it from a value one step away."""
    if abs(value) < step / 1000:
        return "0"
    digits = max(math.floor(math.log10(abs(value))) - math.floor(math.log10(step)) + 1, 1)
    whole = len(f"{abs(value):.0f}") if abs(value) < 1e7 else 1
    return f"{value:.{max(digits, whole)}g}"
