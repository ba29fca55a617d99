"""A round window on the sphere of directions: the whole globe, a zoom, or a close-up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....core.numbers.arrays import Floats, Ints, Mask
from ....core.numbers.sphere import directions

_ARC_SHARES = np.linspace(0, 1, 7)[:, None]
_CIRCLE_SHARES = np.linspace(-1, 1, 29)[:, None]
_BEYOND = 10_000
_RIM_ANGLES = np.linspace(0, 2 * np.pi, 97)
RIM = np.column_stack([np.cos(_RIM_ANGLES), np.sin(_RIM_ANGLES)])


def pairs(lines: Floats) -> Floats:
    """(…, corners, n) lines as their (count, 2, n) separate segments."""
    return np.stack([lines[..., :-1, :], lines[..., 1:, :]], axis=-2).reshape(
        -1, 2, lines.shape[-1]
    )


@dataclass(frozen=True, eq=False)
class Porthole:
    """A disc of pixels that shows the sphere, `zoom` times as large as would just fill it.

    `matrix` takes weights to (right, up, towards the viewer). It may stretch them, which keeps
    every great circle a great circle and every direction on its own side.
    """

    matrix: Floats
    centre: Floats
    radius: float
    zoom: float = 1.0

    @property
    def size(self) -> float:
        """The sphere's own radius, in pixels."""
        return self.radius * self.zoom

    @property
    def rim(self) -> Floats:
        """The window's outline."""
        return np.asarray(self.centre + RIM * self.radius)

    @cached_property
    def _inverse(self) -> Floats:
        return np.asarray(np.linalg.inv(self.matrix))

    def seen(self, weights: Floats) -> Floats:
        """(…, 3) weights as unit vectors in the viewer's axes."""
        return directions(directions(weights) @ self.matrix.T)

    def seen_normals(self, normals: Floats) -> Floats:
        """The same for the normals of planes."""
        return directions(directions(normals) @ self._inverse)

    def pixels(self, seen: Floats) -> Floats:
        """Where (…, 3) places in the viewer's axes are drawn."""
        return self.centre + seen[..., :2] * [self.size, -self.size]

    def holds(self, pixels: Floats) -> Mask:
        """Which (…, 2) pixels lie in the window."""
        return np.asarray(np.square(pixels - self.centre).sum(axis=-1) <= (self.radius + 0.01) ** 2)

    def direction_at(self, pixel: Floats) -> Floats:
        """The unit weights on the near side at a pixel, or at the sphere's nearest edge."""
        flat = (pixel - self.centre) / [self.size, -self.size]
        return directions(self._inverse @ np.append(flat, np.sqrt(max(1 - float(flat @ flat), 0))))

    def clipped(self, segments: Floats) -> Floats:
        """The parts of (count, 2, 3) seen segments that are in the window, as pixels."""
        ends = self.pixels(segments)
        if self.zoom == 1:
            return ends
        tail, way = ends[:, 0] - self.centre, ends[:, 1] - ends[:, 0]
        length = np.maximum((way * way).sum(axis=1), 1e-12)
        nearest = -(tail * way).sum(axis=1) / length
        spare = nearest**2 - ((tail * tail).sum(axis=1) - self.radius**2) / length
        shares = np.clip(nearest[:, None] + np.sqrt(np.maximum(spare, 0))[:, None] * [-1, 1], 0, 1)
        parts = ends[:, :1] + way[:, None] * shares[..., None]
        return np.asarray(parts[shares[:, 0] < shares[:, 1]])

    def arcs(self, moves: Floats) -> tuple[Floats, Floats]:
        """(count, 2, 3) moves as segments of pixels: on the near side, and behind or within."""
        first, last = np.moveaxis(self.seen(moves)[:, :, None], 1, 0)
        # A move from zero, to it or through it does not stay on the sphere.
        within = ~(first.any(axis=-1) & last.any(axis=-1)) | (
            (first * last).sum(axis=-1) < -1 + 1e-12
        )
        middle = np.where(within[..., None], 0.0, directions(first + last))
        halves = first + (middle - first) * _ARC_SHARES, middle + (last - middle) * _ARC_SHARES[1:]
        chords = np.concatenate(halves, axis=1)
        segments = pairs(np.where(within[..., None], chords, directions(chords)))
        near = (segments[..., 2].sum(axis=1) >= 0) & ~within.repeat(chords.shape[1] - 1)
        return self.clipped(segments[near]), self.clipped(segments[~near & (self.zoom == 1)])

    def circles(self, normals: Floats) -> Floats:
        """For each plane that crosses the window, (corners, 3) seen places along its circle."""
        seen, least = self.seen_normals(normals), np.sqrt(1 - self.zoom**-2)
        heights = np.hypot(seen[:, 0], seen[:, 1])
        (x, y, z), height = seen[heights > least].T, heights[heights > least]
        top = np.column_stack([-x * z, -y * z, height**2]) / height[:, None]
        along = np.column_stack([y, -x, 0 * x]) / height[:, None]
        angles = np.arccos(least / height)[:, None, None] * _CIRCLE_SHARES
        return np.asarray(np.cos(angles) * top[:, None] + np.sin(angles) * along[:, None])

    def count_outside(self, normals: Floats, cell: float) -> Ints:
        """How many of these half-spaces each cell of the square round the window is outside.

        It is found by where each circle crosses each row. Cells beyond the rim hold far more.
        """
        side = int(np.ceil(2 * self.radius / cell))
        places = ((np.arange(side, dtype=np.float32) + 0.5) * cell - self.radius) / self.size
        a, b, c = self.seen_normals(normals).T.astype(np.float32)
        y, firsts = np.clip(-places[:, None], -1, 1), np.arange(side) * (side + 1)
        flat, rise, wide = np.maximum(a * a + c * c, 1e-30), b * y, np.sqrt(1 - y * y)
        root = np.sqrt(np.maximum(flat * wide**2 - rise**2, 0))

        def columns(x: Floats) -> Ints:
            return np.clip(x * (self.size / cell) + (self.radius / cell + 0.5), 0, side).astype(int)

        # Each row is counted from a probe near its middle, but off it, where a circle often runs.
        probe, changes = 0.0137 * wide, np.zeros(side * (side + 1), dtype=np.int16)
        counts = (a * probe + rise + c * np.sqrt(wide**2 - probe**2) < 0).sum(axis=1)
        chord = np.sqrt(np.maximum(self.zoom**-2 - places**2, 0))
        for sign in (1, -1):
            real = (root > 0) & (c * rise + sign * a * root < 0)
            x = (sign * c * root - a * rise) / flat
            counts -= sign * (real & (x < probe)).sum(axis=1)
            np.add.at(changes, (columns(x) + firsts[:, None])[real], np.int16(sign))
            changes[firsts + columns(sign * chord)] += sign * _BEYOND
        changes[firsts] += (counts + _BEYOND).astype(np.int16)
        return changes.reshape(side, -1).cumsum(axis=1, dtype=np.int16)[:, :-1]
