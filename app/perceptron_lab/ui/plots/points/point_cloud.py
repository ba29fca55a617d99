"""Drawing the points: as markers, or as a density picture when there are too many."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ....core.experiment.points import UNLABELLED
from ....core.numbers.arrays import Floats, Ints, Mask, pieces
from ....core.numbers.decimals import counted
from ....core.training.problem import Problem
from ...kit.theme import LIGHT, Theme, colour
from ..drawing.labels import CELL, Labels, free_cells, take_cells
from ..drawing.lens import Lens
from ..drawing.markers import Marker, class_marker, ring
from ..drawing.sketch import Arrow, Key, Sketch

_MOST_MARKERS = 2000
_MOST_RINGS = 200
_CROWD = 500
_POINTS_AT_ONCE = 250_000
# Among this few points, those within some pixels of each other count as being in one place.
_FEW, _SAME_PLACE = 200, 2.5
_CORNER_TURNS = np.array([-1, 1, -3, 3, -2, 2, 0, 4]) / 4
_POINTER_GAP = 30


class PointCloud:
    """The points as they fall in one view. It is made anew when they or the view change."""

    def __init__(self, problem: Problem, spots: Floats, lens: Lens, theme: Theme) -> None:
        self._problem, self._spots, self._lens, self._theme = problem, spots, lens, theme
        self._labels = problem.points.labels
        if problem.data.fitting:
            self._labels = np.minimum(self._labels, 0)
        x, y = spots.T
        self._in_view = (x >= lens.left) & (x <= lens.right) & (y >= lens.bottom) & (y <= lens.top)
        self.count = int(np.count_nonzero(self._in_view))
        self.dense = self.count > _MOST_MARKERS
        spacing = np.sqrt(lens.width * lens.height / max(self.count, 1)) / theme.scale
        self.size = 13 if spacing > 45 else 10 if spacing > 30 else 7
        self._shape = int(lens.height // CELL) + 1, int(lens.width // CELL) + 1

    def pixels(self, rows: Ints | int | list[int]) -> Floats:
        """Where some rows are drawn."""
        return self._lens.px(self._spots[rows])

    @cached_property
    def visible(self) -> Ints:
        """The rows that are in view."""
        return np.flatnonzero(self._in_view)

    def within(self, low: Floats, high: Floats) -> Ints:
        """The rows in view that lie in a box of pixels."""
        (left, top), (right, bottom) = self._lens.data([low, high])
        x, y = self._spots.T
        rows = np.flatnonzero((x >= left) & (x <= right))
        return np.asarray(rows[(y[rows] >= bottom) & (y[rows] <= top) & self._in_view[rows]])

    def near(self, pixel: Floats, radius: float) -> Ints:
        """The rows within some pixels of one, nearest first, and latest first among equals."""
        rows = self.within(pixel - radius, pixel + radius)[::-1]
        distances = np.hypot(*(self.pixels(rows) - pixel).T)
        order = np.argsort(distances, kind="stable")
        return np.asarray(rows[order[distances[order] <= radius]])

    @cached_property
    def taken(self) -> Mask:
        """The cells that the points cover, which labels must keep off; all of them in a crowd."""
        taken = free_cells(self._lens)
        if self.count > _CROWD:
            return ~taken
        take_cells(taken, self.pixels(self.visible))
        # Each point spreads over its neighbouring cells, as far as its ring.
        for _ in range(round(self.size * 0.8 * self._theme.scale / CELL)):
            for cells in (taken, taken.T):
                cells[1:] |= cells[:-1]
                cells[:-1] |= cells[1:]
        return taken

    @cached_property
    def _piles(self) -> list[tuple[int, Floats]]:
        """For each number of points that share a place, where to write that number.

        In a crowd it is left out, as it would cover other points and seem to be theirs.
        """
        pixels, scale = self.pixels(self.visible), self._theme.scale
        places = everyone = pixels[:, 0] + 1j * pixels[:, 1]
        if 0 < len(places) <= _FEW:
            places = places[(np.abs(places[:, None] - places) <= _SAME_PLACE).argmax(axis=1)]
        places, counts = np.unique(places, return_counts=True)
        piles, counts = places[counts > 1][:_FEW], counts[counts > 1][:_FEW]
        if not len(piles):
            return []
        reach = (self.size * 0.75 + 8) * scale
        corners = piles[:, None] + reach * np.exp(1j * np.pi * _CORNER_TURNS)
        room = np.array([np.abs(own[:, None] - everyone).min(axis=1) for own in corners])
        free = room >= reach * 0.98
        spots, counts = (
            corners[np.arange(len(piles)), free.argmax(axis=1)],
            counts * free.any(axis=1),
        )
        written = np.column_stack([spots.real, spots.imag])
        return [(k, written[counts == k]) for k in sorted(set(counts.tolist()) - {0})]

    def draw_counts(self, sketch: Sketch, labels: Labels) -> list[Key]:
        """The number of points in each place that holds several."""
        theme, keys = self._theme, list[Key]()
        for count, pixels in () if self.dense else self._piles:
            sketch.markers(pixels, digits := Marker(f"×{count}", 11 * theme.scale, theme.ink))
            labels.keep_clear(pixels, 6)
            keys = keys or [(digits, "points in one place")]
        return keys

    @cached_property
    def _strays(self) -> Floats:
        """Places on the edge of the plot, beyond which there are points."""
        rows, middle = np.flatnonzero(~self._in_view), self._lens.middle
        ways = self.pixels(rows[:: len(rows) // _FEW + 1]) - middle
        edges = middle + ways / np.abs(ways / (middle - 2)).max(axis=1, keepdims=True)
        return np.asarray(edges[np.unique((edges // _POINTER_GAP) @ [1, 1j], return_index=True)[1]])

    def draw_pointers(self, sketch: Sketch) -> list[Key]:
        """Arrows at the edge, towards the points that are out of view."""
        stroke, away = Arrow(self._theme.accent, 2.2), len(self._labels) - self.count
        for tip in self._strays if away else ():
            way = (tip - self._lens.middle) / np.hypot(*(tip - self._lens.middle))
            sketch.arrow(tip - way * 16 * self._theme.scale, tip, stroke)
        return [(stroke, f"{counted(away, 'point')} out of view: press Fit")] if away else []

    @cached_property
    def _groups(self) -> list[tuple[Marker, Floats]]:
        rows = self.visible
        kinds, pixels = self._labels[rows] * 2 + self._problem.data.tested[rows], self.pixels(rows)
        return [
            (class_marker(self._theme, kind // 2, self.size, bool(kind % 2)), pixels[kinds == kind])
            for kind in sorted(np.unique(kinds[kinds >= 0]).tolist(), key=lambda kind: -(kind % 2))
        ]

    @cached_property
    def _cells(self) -> Ints:
        """Each point's cell in the picture; those out of view share one past the end."""
        lens, (rows, columns) = self._lens, self._shape
        cells = np.empty(len(self._spots), dtype=np.int32)
        for part in pieces(len(cells)):
            x, y = self._spots[part].T
            across = (np.clip(x, lens.left, lens.right) - lens.left) / (lens.pixel[0] * CELL)
            down = (lens.top - np.clip(y, lens.bottom, lens.top)) / (lens.pixel[1] * CELL)
            own = np.minimum(
                down.astype(np.int32) * columns + across.astype(np.int32), rows * columns - 1
            )
            cells[part] = np.where(self._in_view[part], own, rows * columns)
        return cells

    @cached_property
    def _density(self) -> NDArray[np.uint32]:
        """Each cell is two by two, which leaves room for a speck in one corner."""
        inks = [self._theme.muted, *self._theme.classes[: len(self._problem.points.classes)]]
        size = self._shape[0] * self._shape[1]
        tally = np.zeros((size + 1) * len(inks), dtype=np.intp)
        for part in pieces(len(self._cells), _POINTS_AT_ONCE):
            keys = self._cells[part] * len(inks) + (self._labels[part] - UNLABELLED)
            tally += np.bincount(keys, minlength=len(tally))
        counts = tally.reshape(size + 1, -1)[:-1]
        used = np.flatnonzero(total := counts @ np.ones(len(inks), dtype=np.intp))
        counts, total = counts[used], total[used]
        alpha = 0.55 + 0.45 * np.log(total) / np.log(total.max() + 1)
        channels = np.array(
            [[c.blue(), c.green(), c.red(), 255] for c in map(colour, inks)], dtype=np.float64
        )
        picture = np.zeros(size, dtype=np.uint32)
        picture[used] = (
            ((counts * (alpha / total)[:, None]) @ channels).astype(np.uint8).view("<u4")[:, 0]
        )
        return picture.reshape(self._shape).repeat(2, axis=0).repeat(2, axis=1)

    def _speckled(self, picture: NDArray[np.uint32], rows: Ints, ink: str) -> NDArray[np.uint32]:
        """A copy of a picture, with a speck in each cell that holds one of the rows."""
        hit = np.zeros(self._shape[0] * self._shape[1] + 1, dtype=np.bool_)
        for part in pieces(len(rows)):
            hit[self._cells.take(rows[part])] = True
        picture = picture.copy()
        picture[::2, ::2] = np.where(
            hit[:-1].reshape(self._shape), np.uint32(colour(ink).rgba()), picture[::2, ::2]
        )
        return picture

    def mark(self, sketch: Sketch, rows: Ints, marker: Marker) -> None:
        """Put a marker on some rows, or a speck where there are too many."""
        if len(rows) > _MOST_RINGS and self.dense:
            sketch.image(self._speckled(self._density * 0, rows, marker.edge), CELL / 2)
        elif len(rows):
            sketch.markers(self.pixels(rows[self._in_view[rows]]), marker)

    def draw(self, sketch: Sketch, wrong: Mask | None, answers: Ints | None) -> Marker:
        """The points, marks on the wrong ones, and answers for the unlabelled. Gives that mark."""
        theme, ringed = self._theme, np.flatnonzero([] if wrong is None else wrong)
        # In either theme the specks lie on the classes' bright colours, so they must be dark.
        if self.dense and len(ringed) > _MOST_RINGS:
            sketch.image(self._speckled(self._density, ringed, LIGHT.bad), CELL / 2)
            return Marker("square", 4 * theme.scale, LIGHT.bad)
        if self.dense:
            sketch.image(self._density, CELL / 2)
        else:
            for marker, pixels in self._groups:
                sketch.markers(pixels, marker)
            if self._problem.data.size < len(self._labels):
                self._draw_unlabelled(sketch, answers)
        self.mark(sketch, ringed, ring(theme, self.size))
        return ring(theme, 5)

    def _draw_unlabelled(self, sketch: Sketch, answers: Ints | None) -> None:
        theme, rows = self._theme, self.visible[self._labels[self.visible] == UNLABELLED]
        few = len(rows) <= _MOST_RINGS
        size = 25 if few else self.size
        if answers is None:
            blank = Marker("circle", size * 0.8 * theme.scale, theme.card, theme.muted, 1.5)
            sketch.markers(self.pixels(rows), blank)
        else:
            for label in np.unique(answers[rows]).tolist():
                own = rows[answers[rows] == label]
                sketch.markers(self.pixels(own), class_marker(theme, label, size, True))
        for pixel in self.pixels(rows) if few and len(rows) else ():
            sketch.text(pixel, "?", theme.ink, size=11, bold=True)
