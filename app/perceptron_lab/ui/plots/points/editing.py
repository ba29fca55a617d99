"""The plane as a place to work: placing and moving points by mouse and by keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from ....core.analysis.handles import Handle, handles
from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import number
from ....core.numbers.polygons import chord
from ....state.brush import Tools
from ....state.scene import Scene
from ....state.session import Session
from ...kit.panel import ARROWS
from ...kit.theme import Theme
from ..drawing.markers import Marker
from ..drawing.sketch import Sketch, Stroke
from .gestures import (
    BRUSH_RADIUS,
    AskAbout,
    Erase,
    Gesture,
    MoveLine,
    MovePoints,
    SelectBox,
    Spray,
    pivot_for,
)
from .placing import PlacingPlane

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Plane(PlacingPlane):
    """The plane that takes input. `pointed` carries the read-out for the pointer's spot."""

    pointed = Signal(str)

    def __init__(self, session: Session, theme: Theme, tools: Tools) -> None:
        super().__init__(session, theme, tools)
        self._gesture: Gesture | None = None
        self._pointer: Floats | None = None
        self._handle: Handle | None = None
        self._crosshair: Floats | None = None
        self._rng = np.random.default_rng(0)
        tools.changed.connect(self._brush_changed)
        session.opened.connect(self._opened)

    def _opened(self) -> None:
        self._gesture = self._handle = None
        self.forget_framing()

    def _row_at(self, pixel: Floats, scene: Scene) -> int | None:
        cloud = self.cloud(scene)
        if cloud.dense:
            return None
        rows = cloud.near(pixel, (cloud.size / 2 + 2) * self.theme.scale)
        return int(rows[0]) if len(rows) else None

    def _handle_at(self, pixel: Floats, scene: Scene) -> Handle | None:
        found = handles(scene.problem, scene.standing.weights[scene.unit], scene.unit)
        lines = [handle.line for handle in found if handle.line[:2].any()]
        distances = [abs(self.lens.half(line) @ [*pixel, 1]) for line in lines]
        if (
            not len(scene.experiment.points)
            or not (scene.has_line or scene.data.features.gates is not None)
            or min(distances, default=np.inf) > 7 * self.theme.scale
        ):
            return None
        return found[int(np.argmin(distances))]

    def press(self, pixel: Floats, event: QMouseEvent) -> None:
        scene, tool = self.live.scene, self._tools.brush.tool
        other = event.button() == Qt.MouseButton.RightButton
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if not other and event.button() != Qt.MouseButton.LeftButton:
            self._gesture = None
        elif tool == "erase" and not shift:
            self._gesture = Erase(self, pixel)
        elif tool == "spray" and not shift:
            self._gesture = Spray(self, pixel, other, self._rng)
        elif (row := self._row_at(pixel, scene)) is not None:
            self._gesture = (
                AskAbout(self, pixel, row) if other else MovePoints(self, pixel, row, shift)
            )
        elif shift:
            self._gesture = SelectBox(self, pixel, other)
        elif not other and (handle := self._handle_at(pixel, scene)):
            self._gesture = MoveLine(self, pixel, handle)
        else:
            self._gesture = Gesture(self, pixel, other)

    def drag(self, pixel: Floats) -> None:
        self._pointer, self._handle = pixel, None
        if self._gesture:
            self._gesture.move(pixel)
        self._read_out(self.spot_at(pixel))
        self.redraw()

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.end()
        self.redraw()

    def hover(self, pixel: Floats | None) -> None:
        scene, placing, had_grip = self.live.scene, self._tools.brush.tool == "place", self._handle
        self._pointer, self._gesture = pixel, None
        row = self._row_at(pixel, scene) if pixel is not None and placing else None
        self._handle = (
            self._handle_at(pixel, scene) if pixel is not None and placing and row is None else None
        )
        grabs = row is not None or self._handle is not None
        self.setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor)
        self.live.attend(hover=row)
        if pixel is None:
            self.pointed.emit("")
        elif row is not None:
            spot = self.projection(scene).spots(row)
            self._read_out(spot, f"Point {row + 1:,} ")
        elif self._handle:
            verb = "slide" if pivot_for(self, self._handle, pixel) is None else "turn"
            self._read_out(self.spot_at(pixel), f"Drag to {verb}  ")
        else:
            self._read_out(self.spot_at(pixel))
        if self._handle or had_grip or not placing:
            self.redraw()

    def _read_out(self, spot: Floats, before: str = "") -> None:
        self.pointed.emit(f"{before}({number(spot[0])}, {number(spot[1])})")

    def _brush_changed(self) -> None:
        if not self._tools.brush.keyboard:
            self._crosshair = None
        elif self._crosshair is None:
            self._crosshair = self.spot_at(self.lens.middle, snap=True)
            self._read_out(self._crosshair)
            self.setFocus()
        self.redraw()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._takes(event):
            event.accept()
            return True
        return super().event(event)

    def _takes(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self._crosshair is None:
            return False
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        return event.key() in (*ARROWS, *_ENTER) and not with_alt

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._crosshair is None or not self._takes(event):
            super().keyPressEvent(event)
            return
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        pixel, tool = self.lens.px(self._crosshair), self._tools.brush.tool
        if event.key() in ARROWS:
            share = 1 if self._tools.brush.snap or shift else 0.5
            step = self.grid_step() * ARROWS[event.key()] * share
            self._crosshair = self.spot_at(self.lens.px(self._crosshair + step), snap=True)
            if not self.lens.holds(moved := self.lens.px(self._crosshair), 10):
                self.pan(np.clip(moved, 30, self.lens.middle * 2 - 30) - moved)
        elif tool == "erase":
            Erase(self, pixel)
        elif tool == "spray":
            Spray(self, pixel, shift, self._rng)
        else:
            self.place(pixel[None], shift, snap=True)
        self._read_out(self._crosshair)
        self.redraw()

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        super().draw(sketch, scene)
        theme = self.theme
        if self._gesture:
            self._gesture.draw(sketch)
        if self._pointer is not None and self._tools.brush.tool != "place":
            sketch.markers(self._pointer, Marker("circle", 2 * BRUSH_RADIUS, "", theme.muted))
        pointer = self._pointer if self._handle else None
        handle = None if pointer is None else self._handle_at(pointer, scene)
        if handle and (ends := chord(self.lens.frame, self.lens.half(handle.line))):
            first, last = np.array(ends)
            for share, shape, shown in (
                (0.15, "circle", handle.turns),
                (0.5, "square", handle.slides),
                (0.85, "circle", handle.turns),
            ):
                if shown:
                    marker = Marker(shape, 12 * theme.scale, theme.card, theme.accent, 2)
                    sketch.markers(first + (last - first) * share, marker)
        if self._crosshair is not None:
            x, y = self.lens.px(self._crosshair)
            for ends in [(x - 16, y), (x + 16, y)], [(x, y - 16), (x, y + 16)]:
                sketch.line(ends, Stroke(theme.accent, 2))
            hint = "Arrows move  ·  Enter places  ·  Shift+Enter: other class  ·  Esc leaves"
            sketch.legend([((), hint), *sketch.keys])
