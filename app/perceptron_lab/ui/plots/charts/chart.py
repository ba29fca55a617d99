"""What the charts share: a frame for the whole run, and series that stay readable at any length."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtGui import QResizeEvent

from ....core.numbers.arrays import Floats
from ....state.scene import Scene
from ..drawing.markers import Marker
from ..drawing.plot import Plot
from ..drawing.sketch import Key, Sketch, Stroke

_MOST_MARKED, _MOST_JOINED = 50, 120


def binned(pixels: Floats, width: float) -> tuple[Floats, Floats, Floats, Floats]:
    """For (n, 2) pixels in order across: each strip's middle, and least, mean and greatest y."""
    firsts = np.flatnonzero(np.diff(pixels[:, 0] // width, prepend=-np.inf))
    means = np.add.reduceat(pixels, firsts) / np.diff(firsts, append=len(pixels))[:, None]
    low, high = (extreme.reduceat(pixels[:, 1], firsts) for extreme in (np.minimum, np.maximum))
    return means[:, 0], low, means[:, 1], high


class Chart(Plot):
    """A plot of some value against a count, such as the epoch."""

    _pointer: Floats | None = None

    def frame_chart(
        self, across: tuple[float, float], up: tuple[float, float], headroom: float = 7
    ) -> None:
        """Show these ranges, with some pixels to spare above."""
        self.axes["bottom"].whole = True

        def frame() -> None:
            room = min(headroom * self.theme.scale / self.lens.height, 0.5)
            span = up[1] - up[0] or 1.0
            self.frame((across[0], up[0] - span * 0.04), (across[1], up[0] + span / (1 - room)))

        self.memo("framed", (across, up, self.lens.height), frame)

    def draw_series(self, sketch: Sketch, scene: Scene) -> list[Key]:
        """Draw the chart, and give its key."""
        raise NotImplementedError

    def read_out(self, scene: Scene, across: float) -> str:
        """The numbers at a place along the horizontal axis, or nothing if it has none."""
        raise NotImplementedError

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        keys = self.draw_series(sketch, scene)
        if self._pointer is not None and scene.data.size:
            x = self._pointer[0]
            if words := self.read_out(scene, float(self.lens.data(self._pointer)[0])):
                sketch.line([(x, 0), (x, self.lens.height)], Stroke(self.theme.accent, 1, "dotted"))
                keys = [((), words)]
        sketch.legend(keys)

    def hover(self, pixel: Floats | None) -> None:
        self._pointer = pixel
        self.redraw()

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
        """A line, with a marker at each value if the chart has `room` for few enough of them.

        Values too close to tell apart become their mean, in a band from lowest to highest.
        """
        pixels = self.lens.px(np.column_stack([xs, ys]))
        if len(pixels) > _MOST_JOINED and (wide := np.ptp(pixels[:, 0])) < len(pixels) * 2:
            middles, low, mean, high = binned(pixels, 6 if wide > 60 else 1)
            band = np.column_stack([np.append(middles, middles[::-1]), np.append(low, high[::-1])])
            sketch.fill([band], stroke.ink, 0.22)
            sketch.line(
                np.vstack([pixels[:1], np.column_stack([middles, mean]), pixels[-1:]]), stroke
            )
        else:
            sketch.line(pixels, stroke)
        if shape:
            few = max(room, len(pixels)) <= _MOST_MARKED
            sketch.markers(pixels if few else pixels[-1:], self.marker(stroke, shape))

    def marker(self, stroke: Stroke, shape: str) -> Marker:
        """A series' marker, which is hollow for a broken line."""
        if stroke.pattern == "solid":
            return Marker(shape, 8 * self.theme.scale, stroke.ink, self.theme.card)
        return Marker(shape, 7 * self.theme.scale, self.theme.card, stroke.ink, 1.6)

    def key(self, stroke: Stroke, shape: str, name: str) -> Key:
        """A series' entry in the legend."""
        return self.marker(stroke, shape), name
