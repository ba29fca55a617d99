"""What a press, a drag and a release do on the plane. One gesture is one undo step."""

import numpy as np
from numpy.random import Generator
from PySide6.QtCore import QPoint

from ....core.analysis.handles import Handle
from ....core.numbers.arrays import Floats, Ints
from ....core.numbers.decimals import shortest_near
from ....core.numbers.polygons import box, chord
from ....state import edits
from ..drawing.plot import SLIP
from ..drawing.sketch import Sketch, Stroke
from .placing import PlacingPlane

BRUSH_RADIUS = 26
# A line grabbed this far along, from either end, turns rather than slides.
TURNING_SHARE = 0.3


class Gesture:
    """A press on the plane: a click places a point and a drag pans, unless a subclass differs."""

    def __init__(self, plane: PlacingPlane, pixel: Floats, other: bool) -> None:
        self.plane, self.session = plane, plane.live
        self.began, self.last, self.other = pixel, pixel, other
        self.dragging = False

    def move(self, pixel: Floats) -> None:
        """The pointer has moved."""
        self.dragging = self.dragging or bool(np.hypot(*(pixel - self.began)) > SLIP)
        if self.dragging:
            self.drag(pixel)
            self.last = pixel

    def drag(self, pixel: Floats) -> None:
        """The pointer has moved, and this is no longer a click."""
        self.plane.pan(pixel - self.last)

    def end(self) -> None:
        """The button has come up."""
        if not self.dragging:
            self.click()

    def click(self) -> None:
        """The button has come up where it went down."""
        self.plane.place(self.began[None], self.other)

    def draw(self, sketch: Sketch) -> None:
        """Anything to show while it lasts."""


class MovePoints(Gesture):
    """A click selects a point; a drag moves it, with the rest of the selection."""

    def __init__(self, plane: PlacingPlane, pixel: Floats, row: int, adding: bool) -> None:
        super().__init__(plane, pixel, False)
        self._row, self._adding = row, adding
        selection = self.session.scene.attention.selection
        self._rows: Ints = selection if row in selection else np.array([row])
        self._from = self.session.points.coordinates
        self._offset = plane.cloud(self.session.scene).pixels(row) - pixel

    def drag(self, pixel: Floats) -> None:
        columns = self.plane.projection(self.session.scene).columns
        if columns and self.session.points.coordinates.shape == self._from.shape:
            spot = self.plane.spot_at(pixel + self._offset)[: len(columns)]

            def place() -> Floats:
                by = spot - self._from[self._row, columns]
                moved = edits.shifted(self._from[self._rows[:, None], columns], by)
                moved[np.searchsorted(self._rows, self._row)] = spot
                return moved

            edits.move(self.session, self._rows, columns, place, self)

    def click(self) -> None:
        selection = self.session.scene.attention.selection
        if self._row < len(self.session.points):
            edits.select(
                self.session, np.setxor1d(selection, [self._row]) if self._adding else [self._row]
            )


class AskAbout(Gesture):
    """A right-click on a point selects it, unless it is selected already, and asks for its menu."""

    def __init__(self, plane: PlacingPlane, pixel: Floats, row: int) -> None:
        super().__init__(plane, pixel, True)
        self._row = row

    def click(self) -> None:
        if self._row < len(self.session.points):
            if self._row not in self.session.scene.attention.selection:
                edits.select(self.session, [self._row])
            x, y = self.plane.widget_position(self.plane.lens.data(self.began))
            self.plane.menu_asked.emit(self.plane.mapToGlobal(QPoint(round(x), round(y))))


class SelectBox(Gesture):
    """A drag selects the points in a box."""

    def drag(self, pixel: Floats) -> None:
        low, high = np.minimum(self.began, pixel), np.maximum(self.began, pixel)
        edits.select(self.session, self.plane.cloud(self.session.scene).within(low, high))
        self.plane.redraw()

    def click(self) -> None:
        edits.select(self.session, [])

    def draw(self, sketch: Sketch) -> None:
        corners = box(*self.began, *self.last)
        sketch.line([*corners, corners[0]], Stroke(sketch.theme.accent, 1.2, "dashed"))


class MoveLine(Gesture):
    """A drag near the middle slides a line, and one near an end turns it."""

    def __init__(self, plane: PlacingPlane, pixel: Floats, handle: Handle) -> None:
        super().__init__(plane, pixel, False)
        self._handle, self._lens = handle, plane.lens
        self._data = self.session.scene.data
        self._half = self._lens.half(handle.line)
        self.pivot = pivot_for(plane, handle, pixel)

    def drag(self, pixel: Floats) -> None:
        lens, line, now = self._lens, self._handle.line, self.session.scene.data
        if (now.width, now.units) != (self._data.width, self._data.units):
            return
        normal, through = line[:2], lens.data(pixel if self.pivot is None else self.pivot)
        if self.pivot is not None:
            arm, first = pixel - self.pivot, self.began - self.pivot
            if np.hypot(*arm) < 1:
                return
            side = np.sign(self._half[:2] @ [-first[1], first[0]]) or 1.0
            turned = np.array([-arm[1], -arm[0]]) * side / lens.pixel
            normal = turned / np.hypot(*(turned * lens.pixel)) * np.hypot(*(line[:2] * lens.pixel))
            # Short decimals, as long as they move the line by no more than a pixel or two.
            slack = np.hypot(*(normal * lens.pixel)) / (lens.middle * lens.pixel) * 1.5
            pairs = zip(normal, np.maximum(slack, 1e-300), strict=True)
            normal = np.array([shortest_near(float(w), room) for w, room in pairs])
        tolerance = max(float(np.hypot(*(normal * lens.pixel))), 1e-300)
        constant = (
            shortest_near(float(-normal @ through), tolerance) if self._handle.slides else line[2]
        )
        self.session.change("Move Line", self._handle.settings(np.append(normal, constant)), self)
        if self.session.playback.step or self.session.playback.playing:
            self.session.playback.go(0)


def pivot_for(plane: PlacingPlane, handle: Handle, pixel: Floats) -> Floats | None:
    """The pixel about which a line would turn if grabbed here, or None if it would slide."""
    if not handle.slides:
        return plane.lens.px((0, 0))
    ends = np.array(chord(plane.lens.frame, plane.lens.half(handle.line)))
    if not handle.turns or not len(ends):
        return None
    middle = np.asarray(ends.mean(axis=0))
    far = np.hypot(*(pixel - middle)) > (0.5 - TURNING_SHARE) * np.hypot(*(ends[1] - ends[0]))
    return middle if far else None


class Spray(Gesture):
    """Scatters points round the pointer."""

    def __init__(self, plane: PlacingPlane, pixel: Floats, other: bool, rng: Generator) -> None:
        super().__init__(plane, pixel, other)
        self._rng = rng
        self._puff(pixel, 4)

    def _puff(self, pixel: Floats, count: int) -> None:
        angles, radii = self._rng.uniform(0, 2 * np.pi, count), np.sqrt(self._rng.random(count))
        scatter = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None] * BRUSH_RADIUS
        self.plane.place(pixel + scatter, self.other, self)
        self.last = pixel

    def move(self, pixel: Floats) -> None:
        if np.hypot(*(pixel - self.last)) > 10 and self.plane.lens.holds(pixel):
            self._puff(pixel, 2)

    def end(self) -> None:
        """Nothing is left to do."""


class Erase(Gesture):
    """Removes the points under the pointer's path."""

    def __init__(self, plane: PlacingPlane, pixel: Floats) -> None:
        super().__init__(plane, pixel, False)
        self.move(pixel)

    def move(self, pixel: Floats) -> None:
        cloud = self.plane.cloud(self.session.scene)
        stops = np.linspace(self.last, pixel, int(np.hypot(*(pixel - self.last)) // 12) + 2)
        rows = np.concatenate([cloud.near(stop, BRUSH_RADIUS) for stop in stops])
        self.last = pixel
        if len(rows):
            self.session.change_points("Erase", lambda points: points.removed(rows), self)

    def end(self) -> None:
        """Nothing is left to do."""
