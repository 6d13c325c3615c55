"""Gradient ascent, one step at a time."""

from collections.abc import Iterator

import numpy as np

from grader.models.base import Floats
from tui.plots.landscape import Landscape, Point

MOST_STEPS = 300
# As shares of each axis.
_PROBE = 1e-6
_LENGTHS = 0.12 * 0.6 ** np.arange(48)


def ascend(landscape: Landscape, start: Point) -> Iterator[Point]:
    """Each step is the best of several lengths along the gradient, so it never goes downhill."""
    names = landscape.names
    widths = np.array([axis.high - axis.low for axis in landscape.axes.values()])
    whole = np.array([axis.whole for axis in landscape.axes.values()])

    def heights(points: Floats) -> Floats:
        return landscape.height(dict(zip(names, points.T, strict=True)))

    here = np.array([start[name] for name in names])
    previous = here
    for _ in range(MOST_STEPS):
        level = heights(here[None])[0]
        if not np.isfinite(level):
            return
        probes = np.diag(np.where(whole, 1, _PROBE * widths))
        ahead, behind = (heights(here + side * probes) for side in (1, -1))
        # At a cliff, the slope is taken from the side that has ground.
        slope = np.where(np.isfinite(ahead), ahead, level) - np.where(
            np.isfinite(behind), behind, level
        )
        if not slope.any():
            return
        # Single coordinates slide along an edge; the last move carries on along a ridge.
        directions = [slope, *np.diag(slope), (here - previous) / widths]
        moves = np.concatenate(
            [_LENGTHS[:, None] * each / np.linalg.norm(each) for each in directions if each.any()]
        )
        trials = here + moves * widths
        trials = np.where(whole, np.round(trials), trials)
        reached = heights(trials)
        if reached.max() <= level:
            return
        previous, here = here, trials[reached.argmax()]
        yield dict(zip(names, map(float, here), strict=True))
