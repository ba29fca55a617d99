"""What the flat pictures of weight space share: two weights, the path, and setting the start."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import listed, number, rounded, shortest_near
from ....core.numbers.sampling import fair_sample
from ....core.rules.conventions import Bias
from ....state import edits
from ....state.scene import Scene
from ....state.session import Session
from ...kit.theme import Theme
from ..drawing.canvas import padded
from ..drawing.labels import Labels
from ..drawing.markers import Marker
from ..drawing.plot import SLIP, Plot
from ..drawing.sketch import Key, Sketch
from ..points.projection import shown_columns
from .trail import draw_trail, pinned_weights

_MOST_UNEQUAL = 20
# The start's dot can be taken hold of from this many pixels away.
GRIP = 11


def weight_pair(scene: Scene) -> list[int]:
    """The two weights on the axes. With one input, the second is the bias."""
    data = scene.data
    if data.features.to_inputs is None or data.width <= 3:
        return [0, 1]
    across, up = shown_columns(scene)
    if data.fitting:
        up = min(scene.experiment.view.up, data.width - 1) - 1
    return [across, up if up != across else (across + 1) % (data.width - 1)]


def axis_names(scene: Scene, which: list[int]) -> list[str]:
    """The weights' names. Pictures always show the bias as b."""
    *names, last = scene.problem.unit_names
    return [[*names, last.replace("θ", "b")][j] for j in which]


def cut_text(scene: Scene, weights: Floats) -> str:
    """Where a flat picture cuts the weights that it does not show; nothing if there are none."""
    data, settings = scene.data, scene.problem.settings
    if data.free <= 2 and (data.width == 2 or settings.bias is Bias.NONE):
        return ""
    if data.width > 3:
        return "cut at the other weights"
    held = "cut at" if settings.bias is Bias.LEARNED else "exact, with"
    return f"{held} {settings.bias_symbol} = {number(weights[-1] * settings.bias_sign, 3, 5)}"


class WeightPlane(Plot):
    """A plot of two weights. Hovering previews a line, and dragging the start's dot moves it."""

    title = "Weight space"
    zooms = True

    def __init__(self, session: Session | None, theme: Theme) -> None:
        super().__init__(session, theme)
        self._framed: tuple[object, ...] = ()
        self._dragging: tuple[object, Floats] | None = None
        self._pointer: Floats | None = None
        self._last, self._slipping = np.zeros(2), False
        if session:
            session.opened.connect(self._forget_framing)

    def _forget_framing(self) -> None:
        self._framed = ()

    def landmarks(self, scene: Scene) -> list[Floats]:
        """Weights that must be in view besides the path."""
        raise NotImplementedError

    def room_for(self, scene: Scene, spots: Floats) -> tuple[Floats, Floats, bool]:
        """A box round these weights, and whether to use equal scales.

        Where one input is far larger than the other, equal scales would flatten every line into
        one. Each axis then gets the range in which its weight has the same effect on z.
        """
        low, high, _ = padded(spots, 0.3)
        train = scene.data.train
        rows = self.memo("sample", train, lambda: train.rows[fair_sample(train.labels, 1000)])
        inputs = np.column_stack([scene.data.values[rows], np.ones(len(rows))])
        sizes = np.abs(inputs[:, weight_pair(scene)]).sum(axis=0)
        if not sizes.min() or sizes.max() <= _MOST_UNEQUAL * sizes.min():
            return low, high, True
        sizes = np.maximum(sizes / sizes.max(), 1e-100)
        half = ((high - low) / 2 * sizes).max() / sizes
        return (low + high) / 2 - half, (low + high) / 2 + half, False

    def start_pixel(self, scene: Scene) -> Floats | None:
        """Where the start is drawn, if it is."""
        return self.lens.px(scene.analyses.path(scene.unit).weights[0, weight_pair(scene)])

    def arrange(self, scene: Scene) -> None:
        pair, marks = weight_pair(scene), self.landmarks(scene)
        path = scene.analyses.path(scene.unit)
        self.name_axes(*axis_names(scene, pair))
        framed = (tuple(pair), len(marks), scene.unit), path, scene.pinned
        if framed == self._framed or self.held:
            return
        whole = [scene.analyses.framed_path(scene.unit), *pinned_weights(scene)]
        whole += [mark[None] for mark in marks]
        spots = np.concatenate(whole)[:, pair]
        low, high, equal = self.room_for(scene, spots)
        lens = self.lens
        shown = np.array([[lens.left, lens.bottom], [lens.right, lens.top]])
        inside = (shown[0] <= low * 0.9 + high * 0.1).all() and (
            high * 0.9 + low * 0.1 <= shown[1]
        ).all()
        filled = (high - low > 0.55 * (shown[1] - shown[0])).any()
        # An edit that leaves the run much as it was leaves the view quite still.
        if not (inside and filled and equal == self.equal and framed[:1] == self._framed[:1]):
            self.frame(low, high, equal)
        self._framed = framed

    def draw_path(self, sketch: Sketch, labels: Labels, scene: Scene) -> list[Key]:
        """The pinned path, and this run's so far."""
        pair = weight_pair(scene)
        return draw_trail(sketch, labels, scene, lambda weights: self.lens.px(weights[..., pair]))

    def draw_pointer(self, sketch: Sketch, scene: Scene) -> list[Key]:
        """The weights under the pointer."""
        if self._pointer is None or (preview := scene.attention.preview) is None:
            return []
        sketch.markers(
            self._pointer, ring := Marker("circle", 11 * self.theme.scale, "", self.theme.accent, 2)
        )
        return [(ring, listed(rounded(w, 4) for w in preview[weight_pair(scene)]))]

    def _weights_at(self, pixel: Floats, through: Floats) -> Floats:
        weights, pair = through.copy(), weight_pair(self.live.scene)
        spot = zip(self.lens.data(pixel), self.lens.pixel, strict=True)
        weights[pair] = [shortest_near(float(value), size) for value, size in spot]
        return weights

    def hovered_row(self, pixel: Floats, scene: Scene) -> int | None:
        """The point whose line is under a pixel."""
        return None

    def hover(self, pixel: Floats | None) -> None:
        scene, self._pointer = self.live.scene, pixel
        if pixel is None or not scene.data.size or not self.can_show(scene):
            self.live.attend(preview=None, hover=None)
        else:
            grips = self._on_start(pixel)
            self.setCursor(Qt.CursorShape.OpenHandCursor if grips else Qt.CursorShape.ArrowCursor)
            preview = self._weights_at(pixel, scene.weights[scene.unit])
            self.live.attend(preview=preview, hover=self.hovered_row(pixel, scene))

    def _on_start(self, pixel: Floats) -> bool:
        scene = self.live.scene
        start = self.start_pixel(scene) if scene.has_line and scene.data.size else None
        return start is not None and bool(np.hypot(*(pixel - start)) < GRIP * self.theme.scale)

    def press(self, pixel: Floats, event: QMouseEvent) -> None:
        scene, self._dragging = self.live.scene, None
        self._last, self._slipping = pixel, True
        if event.button() == Qt.MouseButton.LeftButton and self._on_start(pixel):
            self._dragging = object(), scene.analyses.path(scene.unit).weights[0]

    def drag(self, pixel: Floats) -> None:
        self._slipping &= bool(np.hypot(*(pixel - self._last)) <= SLIP)
        if self._slipping:
            return
        self._pointer, by, self._last = None, pixel - self._last, pixel
        if self._dragging is None:
            self.pan(by)
        elif len(self._dragging[1]) == self.live.scene.data.width:
            edits.start_with(
                self.live, self._weights_at(pixel, self._dragging[1]), self._dragging[0]
            )
