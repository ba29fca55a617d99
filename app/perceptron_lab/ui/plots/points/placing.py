"""The edits that the plane can make: placing points at pixels, and nudging them."""

import numpy as np
from PySide6.QtCore import QPoint, Signal

from ....core.experiment.points import MAX_MAGNITUDE, MAX_POINTS
from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import exact, shortest_near
from ....state import edits
from ....state.brush import Tools
from ....state.session import Session
from ...kit.theme import Theme
from .plane import PlaneView


class PlacingPlane(PlaneView):
    """The plane with its edits, which gestures and keys call on."""

    menu_asked = Signal(QPoint)

    def __init__(self, session: Session, theme: Theme, tools: Tools) -> None:
        super().__init__(session, theme)
        self._tools = tools

    def spot_at(self, pixel: Floats, snap: bool = False) -> Floats:
        """The data under a pixel: on the grid, or the shortest decimals within a pixel of it."""
        spot = np.clip(self.lens.data(pixel), -MAX_MAGNITUDE, MAX_MAGNITUDE)
        if snap or self._tools.brush.snap:
            steps = self.grid_step() / (2 if snap else 1)
            return np.array(
                [float(round(v / s) * exact(s)) for v, s in zip(spot, steps, strict=True)]
            )
        return np.array(
            [shortest_near(float(v), s * 0.95) for v, s in zip(spot, self.lens.pixel, strict=True)]
        )

    def place(
        self, pixels: Floats, other: bool, gesture: object = None, snap: bool = False
    ) -> None:
        """Add points of the chosen class, or of the other one, at (n, 2) pixels."""
        session, brush = self.live, self._tools.brush
        points, projection = session.points, self.projection(session.scene)
        if not projection.columns:
            session.tell("Points cannot be placed in the view along w. Choose two inputs to show.")
        elif len(points) + len(pixels) > MAX_POINTS:
            session.tell(f"There can be no more than {MAX_POINTS:,} points.")
        else:
            new = np.tile([float(f"{value:.3g}") for value in projection.origin], (len(pixels), 1))
            spots = np.array([self.spot_at(pixel, snap) for pixel in pixels])
            new[:, projection.columns] = spots[:, : len(projection.columns)]
            label = brush.label_for(other, len(points.classes))
            edits.select(session, [])
            tested = brush.kind == "test"
            session.change_points("Place", lambda old: old.added(new, label, tested), gesture)

    def nudge(self, across: int, up: int) -> None:
        """Move the selected points by a tenth of the grid, or a whole step when snapping."""
        session = self.live
        rows, points = session.scene.attention.selection, session.points
        step = self.grid_step() * [across, up] / (1 if self._tools.brush.snap else 10)
        if columns := self.projection(session.scene).columns:
            chosen, by = (rows[:, None], columns), step[: len(columns)]
            edits.move(
                session, rows, columns, lambda: edits.shifted(points.coordinates[chosen], by)
            )
