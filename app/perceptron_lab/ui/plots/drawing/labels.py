"""Putting words on a plot only where they cover nothing."""

from collections.abc import Iterable, Iterator
from math import atan2, cos, pi, sin

import numpy as np
from numpy.typing import ArrayLike

from ....core.numbers.arrays import Floats, Mask
from .lens import Lens
from .sketch import Place, Sketch, Stroke, text_size

CELL = 4
_TURNS = [sign * k * pi / 6 for k in range(7) for sign in (1, -1)][1:-1]
# A label tries these further distances in turn. A line leads to one that is far off.
_FURTHER = [0, 13, 30, 52, 84, 124]


def free_cells(lens: Lens) -> Mask:
    """A grid over the plot, in which a cell is True once something is drawn there."""
    return np.zeros((int(lens.height // CELL) + 1, int(lens.width // CELL) + 1), dtype=np.bool_)


def take_cells(taken: Mask, pixels: ArrayLike, radius: float = 0) -> None:
    """Mark the cells within a square round each of (n, 2) pixels."""
    spots = np.reshape(pixels, (-1, 2))
    if radius:
        steps = np.linspace(-radius, radius, int(2 * radius // CELL) + 2)
        spots = (spots[:, None] + np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)).reshape(
            -1, 2
        )
    columns, rows = (spots // CELL).astype(np.intp).T
    inside = (rows >= 0) & (rows < taken.shape[0]) & (columns >= 0) & (columns < taken.shape[1])
    taken[rows[inside], columns[inside]] = True


def spaced(line: ArrayLike, gap: float = CELL) -> Floats:
    """Pixels at even gaps along a line through (n, 2) pixels."""
    corners = np.reshape(line, (-1, 2))
    if len(corners) < 2:
        return corners
    lengths = np.append(0, np.hypot(*(corners[1:] - corners[:-1]).T).cumsum())
    stops = np.arange(0, min(lengths[-1], 20_000) + gap, gap)
    return np.column_stack([np.interp(stops, lengths, column) for column in corners.T])


class Labels:
    """The labels of one picture. One that finds no room is left out, and the caller is told."""

    def __init__(self, sketch: Sketch, taken: Mask | None = None) -> None:
        self._sketch = sketch
        self._taken = free_cells(sketch.lens) if taken is None else taken.copy()
        self.full = bool(self._taken.all())

    def keep_clear(self, pixels: ArrayLike, radius: float = 0) -> None:
        """No label may come this near these pixels."""
        if not self.full:
            take_cells(self._taken, pixels, radius * self._sketch.theme.scale)

    def keep_line_clear(self, pixels: ArrayLike) -> None:
        """No label may lie on the line through these pixels."""
        if not self.full:
            take_cells(self._taken, spaced(np.clip(pixels, -1e4, 1e4)))

    def keep_spot_clear(self, pixel: Place, radius: float) -> None:
        """No label may come this near one pixel."""
        (x, y), reach = pixel, radius * self._sketch.theme.scale
        self.keep_box_clear(x - reach, y - reach, x + reach, y + reach)

    def keep_box_clear(self, left: float, top: float, right: float, bottom: float) -> None:
        """No label may reach into this box."""
        self._cells(max(left, 0), max(top, 0), max(right, 0), max(bottom, 0))[:] = True

    def _cells(self, left: float, top: float, right: float, bottom: float) -> Mask:
        rows = slice(int(top / CELL), int(bottom / CELL) + 1)
        return self._taken[rows, int(left / CELL) : int(right / CELL) + 1]

    def put(
        self,
        text: str,
        places: Iterable[tuple[Place, Place, float]],
        ink: str = "",
        bold: bool = False,
        plate: bool = False,
    ) -> tuple[float, float] | None:
        """Write at the first free place: a pixel, a unit direction from it, and a gap.

        The result is the label's point that is nearest to that pixel.
        """
        if self.full:
            return None
        sketch, lens = self._sketch, self._sketch.lens
        wide, tall = text_size(text, sketch.theme.px(13), bold)
        across, up = wide / 2 + 2 * (1 + plate), tall / 2 - 2 * (not plate)
        for at, way, gap in places:
            x0, y0, dx, dy = map(float, (*at, *way))
            # This keeps the whole label clear of a line through the pixel, across that direction.
            reach = gap + abs(dx) * across + abs(dy) * up
            x, y = x0 + dx * reach, y0 + dy * reach
            if not (across + 3 < x < lens.width - across - 3 and up + 4 < y < lens.height - up - 4):
                continue
            if not (cells := self._cells(x - across, y - up, x + across, y + up)).any():
                cells[:] = True
                sketch.text((x, y), text, ink, size=13, bold=bold, plate=plate)
                return min(max(x0, x - across), x + across), min(max(y0, y - up), y + up)
        return None

    def beside(
        self,
        at: Place,
        text: str,
        ink: str = "",
        *,
        way: Place = (0, 1),
        gap: float = 10,
        bold: bool = False,
        plate: bool = False,
        tries: slice = slice(None),
    ) -> bool:
        """Name a mark, if possible on the side that is `way` from it. Says whether it could.

        `tries` picks the distances to try, of which the first is right beside the mark.
        """
        if self.full or not self._sketch.lens.holds(at):
            return False
        scale, first, spot = (
            self._sketch.theme.scale,
            atan2(way[1], way[0]),
            (float(at[0]), float(at[1])),
        )

        def places(further: float) -> Iterator[tuple[Place, Place, float]]:
            for turn in _TURNS:
                yield spot, (cos(first + turn), sin(first + turn)), (gap + further) * scale

        for further in _FURTHER[tries]:
            if corner := self.put(text, places(further), ink, bold, plate):
                if np.hypot(*(out := np.subtract(corner, spot))) > (gap + 9) * scale:
                    start = spot + out / np.hypot(*out) * gap * scale * 0.7
                    self._sketch.line(
                        [start, corner], Stroke(ink or self._sketch.theme.muted, 1, alpha=0.6)
                    )
                    self.keep_line_clear([start, corner])
                return True
        return False
