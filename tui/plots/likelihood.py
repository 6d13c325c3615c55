"""The likelihood as a curve over one coordinate, or as a heat map over two."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from grader.models.base import Floats
from grader.text import Message, Text
from tui.plots.chart import Axis, Chart, Layer
from tui.plots.landscape import Landscape, Point

_SAMPLES = 241
_HEAT_SAMPLES = (80, 120)
# A logarithmic picture shows this far down from its top.
_DEPTH = 8.0


class Pin(NamedTuple):
    """A marked point. A coordinate that it lacks is drawn along the axis."""

    point: Mapping[str, float]
    glyph: str
    style: str
    legend: Text = ""


def maximum_pin(landscape: Landscape, solved: bool) -> list[Pin]:
    if not solved or landscape.top is None:
        return []
    return [Pin(landscape.top, "★", "$success", Message("plots.maximum"))]


def samples(axis: Axis, count: int) -> Floats:
    values = np.linspace(axis.low, axis.high, count)
    return np.round(values) if axis.whole else values


def curve_chart(
    landscape: Landscape, name: str, through: Point, pins: Sequence[Pin], in_logs: bool
) -> Chart:
    axis = landscape.axes[name]
    xs = np.unique(samples(axis, _SAMPLES))
    heights = landscape.height({**through, name: xs})
    peak = float(np.max(heights, initial=-np.inf))
    peak = peak if np.isfinite(peak) else 0.0

    def scaled(values: Floats) -> Floats:
        return (
            np.maximum(values, peak - 2 * _DEPTH)
            if in_logs
            else np.exp(np.minimum(values - peak, 1))
        )

    layers = [Layer("curve", xs, scaled(heights), "$primary")]
    for pin in (pin for pin in pins if name in pin.point):
        at = np.array([pin.point[name]])
        height = scaled(landscape.height({**through, name: at}))
        layers.append(Layer("stems", at, height, pin.style, pin.glyph, pin.legend))
    title = Message("plots.log-likelihood") if in_logs else Message("plots.likelihood")
    vertical = Axis(peak - _DEPTH, peak + _DEPTH / 20) if in_logs else Axis(0, 1.05)
    return Chart(title, axis, vertical, tuple(layers), note=_beyond(landscape, pins))


def heat_chart(landscape: Landscape, pins: Sequence[Pin], in_logs: bool) -> Chart:
    first, second = landscape.names
    x, y = landscape.axes[first], landscape.axes[second]
    rows, columns = _HEAT_SAMPLES
    heights = landscape.height({first: samples(x, columns), second: samples(y, rows)[:, None]})
    with np.errstate(invalid="ignore"):
        drops = np.nan_to_num(heights - np.max(heights), nan=-np.inf)
    heat = np.clip(1 + drops / _DEPTH, 0, 1) if in_logs else np.exp(drops)
    layers = [
        Layer(
            "marks",
            np.array([pin.point.get(first, x.low)]),
            np.array([pin.point.get(second, y.low)]),
            pin.style,
            pin.glyph,
            pin.legend,
        )
        for pin in pins
    ]
    subject = Message("plots.log-likelihood") if in_logs else Message("plots.likelihood")
    title = Message("plots.surface", subject=subject, up=y.name, across=x.name)
    return Chart(title, x, y, tuple(layers), heat, _beyond(landscape, pins))


def _beyond(landscape: Landscape, pins: Sequence[Pin]) -> Text:
    outside = any(
        not axis.low <= pin.point.get(name, axis.low) <= axis.high
        for pin in pins
        for name, axis in landscape.axes.items()
    )
    return Message("plots.beyond") if outside else ""
