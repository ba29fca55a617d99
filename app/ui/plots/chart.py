"""What the charts share: a frame for the whole run, and series that stay readable at any length."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtGui import QResizeEvent

from ...core.arrays import Floats
from .markers import Marker
from .plot import Plot
from .sketch import Key, Sketch, Stroke

_MOST_MARKED = 50


def thinned(pixels: Floats) -> Floats:
    """For (n, 2) pixels in order across: the highest and lowest in every second column."""
    if len(pixels) <= 400:
        return pixels
    firsts = np.flatnonzero(np.diff(pixels[:, 0] // 2, prepend=-np.inf))
    extremes = [extreme.reduceat(pixels[:, 1], firsts) for extreme in (np.minimum, np.maximum)]
    kept = np.column_stack([np.repeat(pixels[firsts, 0], 2), np.ravel(extremes, order="F")])
    return np.vstack([pixels[:1], kept, pixels[-1:]])


class Chart(Plot):
    """Something against a count."""

    def frame_chart(
        self, across: tuple[float, float], up: tuple[float, float], legend_rows: int = 1
    ) -> None:
        """Show these ranges, with room above for the legend."""
        self.axes["bottom"].whole = True
        legend_rows = max(legend_rows, 1 + (self.width() < self.look.px(320)))

        def frame() -> None:
            room = min(legend_rows * 25 * self.look.scale / self.lens.height + 0.04, 0.5)
            span = up[1] - up[0] or 1.0
            self.frame((across[0], up[0] - span * 0.03), (across[1], up[0] + span / (1 - room)))

        self.memo("framed", (across, up, legend_rows, self.lens.height), frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.scene is not None:
            self.arrange(self.scene)

    def series(
        self,
        sketch: Sketch,
        xs: ArrayLike,
        ys: ArrayLike,
        stroke: Stroke,
        shape: str = "",
        room: int = 0,
    ) -> None:
        """A line, with a marker at each value if the chart has `room` for few enough of them."""
        pixels = self.lens.px(np.column_stack([xs, ys]))
        sketch.line(thinned(pixels), stroke)
        if shape:
            few = max(room, len(pixels)) <= _MOST_MARKED
            sketch.markers(pixels if few else pixels[-1:], self.marker(stroke, shape))

    def marker(self, stroke: Stroke, shape: str) -> Marker:
        """A series' marker, which is hollow for a broken line."""
        if stroke.pattern == "solid":
            return Marker(shape, 8 * self.look.scale, stroke.ink, self.look.card)
        return Marker(shape, 7 * self.look.scale, self.look.card, stroke.ink, 1.6)

    def key(self, stroke: Stroke, shape: str, name: str) -> Key:
        """A series' entry in the legend."""
        return self.marker(stroke, shape), name
