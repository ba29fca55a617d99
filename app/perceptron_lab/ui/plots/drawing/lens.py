"""The mapping between a plot's data and its pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import round_down
from ....core.numbers.polygons import HalfPlane, Polygon, Spot, box

# Qt's rasteriser overflows on coordinates much larger than this.
_FAR = 1e6
_GRID_PIXELS = 130


def tick_step(span: float, pixels: float, scale: float = 1.0) -> float:
    """A round spacing for ticks and grid lines."""
    room = min(_GRID_PIXELS * scale, max(pixels / 2.2, 46 * scale))
    return float(round_down(span / max(pixels, 1) * room))


def multiples(step: float, low: float, high: float) -> Floats:
    """The multiples of a step that lie in a range."""
    first = np.ceil(low / step)
    return np.asarray(
        (first + np.arange(max(0, min(np.floor(high / step) - first + 1, 200)))) * step
    )


@dataclass(frozen=True)
class Lens:
    """A plot's range and size. Pixels run right and down from its top left corner."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float

    @cached_property
    def pixel(self) -> Floats:
        """The size of one pixel, across and up, in data units."""
        return np.array(
            [(self.right - self.left) / self.width, (self.top - self.bottom) / self.height]
        )

    @property
    def equal(self) -> bool:
        """Whether a pixel is as long across as up."""
        return bool(abs(self.pixel[0] - self.pixel[1]) <= 0.01 * self.pixel[1])

    @cached_property
    def frame(self) -> Polygon:
        """The plotting area, in pixels."""
        return box(0, 0, self.width, self.height)

    def walls(self, outside: float = 0) -> list[HalfPlane]:
        """The same area as four half-planes, widened by some pixels."""
        right, below = self.width + outside, self.height + outside
        return [(1, 0, outside), (0, 1, outside), (-1, 0, right), (0, -1, below)]

    @property
    def middle(self) -> Floats:
        """The centre of the plotting area, in pixels."""
        return np.array([self.width / 2, self.height / 2])

    def px(self, spots: ArrayLike) -> Floats:
        """(…, 2) data to pixels."""
        data = np.asarray(spots, dtype=np.float64)
        pixels = np.empty(data.shape)
        with np.errstate(over="ignore"):
            pixels[..., 0] = (data[..., 0] - self.left) / self.pixel[0]
            pixels[..., 1] = (self.top - data[..., 1]) / self.pixel[1]
        return np.asarray(np.clip(pixels, -_FAR, _FAR))

    def data(self, pixels: ArrayLike) -> Floats:
        """(…, 2) pixels to data."""
        return np.asarray(np.asarray(pixels) * self.pixel * [1, -1] + [self.left, self.top])

    def half(self, lines: ArrayLike) -> Floats:
        """(…, 3) half-planes in data to the same in pixels, scaled to give distances in pixels."""
        given = np.asarray(lines, dtype=np.float64)
        given = given / np.maximum(np.abs(given).max(axis=-1, keepdims=True), 1e-300)
        made = given @ np.array(
            [[self.pixel[0], 0, self.left], [0, -self.pixel[1], self.top], [0, 0, 1]]
        )
        length = np.hypot(made[..., 0], made[..., 1])[..., None]
        return np.asarray(
            made / np.maximum(length, np.maximum(np.abs(made[..., 2:]) * 1e-15, 1e-300))
        )

    def holds(self, pixel: Floats | Spot, inset: float = 0) -> bool:
        """Whether a pixel is in the plotting area."""
        return bool(
            inset <= pixel[0] <= self.width - inset and inset <= pixel[1] <= self.height - inset
        )
