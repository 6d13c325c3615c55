"""The data against the distribution that a point of the parameter space gives."""

import math
from functools import cached_property

import numpy as np

from grader.models.base import Floats
from grader.text import Message, Text
from tui.plots.chart import Axis, Chart, Layer
from tui.plots.landscape import Landscape, Point

_SAMPLES = 241
_MOST_STEMS = 25
_MOST_BARS = 40
_BINS = 16
# A longer sample is thinned evenly, which a picture cannot show.
_MOST_VALUES = 20_000


class Fit:
    def __init__(self, landscape: Landscape) -> None:
        self._landscape = landscape
        self._problem = landscape.problem

    @cached_property
    def _data(self) -> tuple[Floats, Floats]:
        """The observations, a row each, and their frequencies."""
        sample = self._problem.sample
        stride = len(sample.values) // _MOST_VALUES + 1
        rows = [row if isinstance(row, tuple) else (row,) for row in sample.values[::stride]]
        values = np.array([[float(entry) for entry in row] for row in rows])
        counts = np.array(sample.counts[::stride] if sample.counts else [1] * len(rows), float)
        if values.ndim == 2 and values.shape[1] > 1 and self._has_density:
            values = values.argmax(axis=1, keepdims=True) + 1.0  # One-hot rows.
        return values[counts > 0], counts[counts > 0] * stride

    @cached_property
    @np.errstate(all="ignore")
    def _has_density(self) -> bool:
        centre = self._landscape.centre
        return centre is not None and self._density(np.ones(1), centre) is not None

    def _density(self, values: Floats, point: Point) -> Floats | None:
        return self._problem.density_grid(values, self._full(point))

    def _full(self, point: Point) -> Point:
        return {name: float(value) for name, value in self._landscape.complete(point).items()}

    @np.errstate(all="ignore")
    def chart(self, point: Point | None, legend: Text) -> Chart | None:
        values, counts = self._data
        if not len(values) or not np.isfinite(values).all():
            return None
        if not self._has_density:
            return self._scatter(values, point, legend) if values.shape[1] == 2 else None
        if self._problem.discrete and np.ptp(values) < _MOST_BARS:
            return self._bars(values[:, 0], counts, point, legend)
        return self._spread(values[:, 0], counts, point, legend)

    def _bars(self, values: Floats, counts: Floats, point: Point | None, legend: Text) -> Chart:
        near = np.union1d(np.arange(math.floor(values.min()) - 3, values.max() + 4), values)
        possible = self._density(near, self._landscape.start)
        assert possible is not None
        xs = near[(possible > 0) | np.isin(near, values)]
        observed = np.array([counts[values == x].sum() for x in xs])
        layers = [Layer("bars", xs, observed, "$line", legend=Message("plots.observed"))]
        if point is not None and (masses := self._density(xs, point)) is not None:
            layers.append(Layer("marks", xs, masses * counts.sum(), "$accent", "●", legend))
        across = Axis(xs[0] - 0.7, xs[-1] + 0.7, whole=True)
        return Chart(
            Message("plots.counts"),
            across,
            Axis(0, observed.max() * 1.35, whole=True),
            tuple(layers),
        )

    def _spread(self, values: Floats, counts: Floats, point: Point | None, legend: Text) -> Chart:
        across = _around(values, 0.35)
        xs = np.linspace(across.low, across.high, _SAMPLES)
        xs = np.unique(np.round(xs)) if self._problem.discrete else xs
        assert self._landscape.centre is not None
        # The scale stays still while the point moves.
        best = self._density(values, self._landscape.centre)
        tallest = 0.0 if best is None else float(np.max(best, where=np.isfinite(best), initial=0))
        layers = []
        if len(values) > _MOST_STEMS or counts.max() > 1 + _MOST_STEMS:
            shares, edges = np.histogram(values, _BINS, weights=counts, density=True)
            middles = (edges[1:] + edges[:-1]) / 2
            layers.append(Layer("bars", middles, shares, "$line", legend=Message("plots.observed")))
            tallest = max(tallest, shares.max())
        at_data = None if point is None else self._density(values, point)
        if point is not None and (curve := self._density(xs, point)) is not None:
            layers.append(Layer("curve", xs, curve, "$accent", legend=legend))
        if not any(layer.kind == "bars" for layer in layers):
            heights = np.zeros_like(values) if at_data is None else at_data
            layers.append(Layer("stems", values, heights, "$secondary", "●", Message("plots.data")))
        return Chart(Message("plots.density"), across, Axis(0, 1.5 * tallest or 1), tuple(layers))

    def _scatter(self, rows: Floats, point: Point | None, legend: Text) -> Chart:
        layers = []
        if point is not None and (outline := self._problem.outline(self._full(point))):
            layers.append(Layer("curve", *outline, "$accent", legend=legend))
        layers.append(
            Layer("marks", rows[:, 0], rows[:, 1], "$secondary", "●", Message("plots.data"))
        )
        across, up = _around(rows[:, 0], 0.5), _around(rows[:, 1], 0.5)
        return Chart(Message("plots.rows"), across, up, tuple(layers))


def _around(values: Floats, share: float) -> Axis:
    margin = share * float(np.ptp(values) or max(abs(values[0]), 4))
    return Axis(float(values.min()) - margin, float(values.max()) + margin)
