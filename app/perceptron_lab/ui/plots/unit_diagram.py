"""A diagram of the unit or network, with the present step's numbers."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from ...core.experiment.settings import FeatureKind
from ...core.numbers.arrays import Floats
from ...core.numbers.decimals import number, symbol
from ...core.rules.conventions import Bias
from ...core.rules.units import BandUnit, FittingUnit, LinearUnit, ThresholdUnit, Unit
from ...state.scene import Scene
from .drawing.markers import Marker
from .drawing.plot import Plot
from .drawing.sketch import Sketch, Stroke

_MOST_INPUTS = 5
# Each transfer function's graph, in a square from −1 to 1.
_STEP = [(-1, -1), (0, -1), (0, 1), (1, 1)]
_BAND = [(-1, -1), (-0.45, -1), (-0.45, 1), (0.45, 1), (0.45, -1), (1, -1)]
_LINEAR = [(-1, -1), (1, 1)]
_GRAPHS: dict[type[Unit], ArrayLike] = {
    ThresholdUnit: _STEP,
    LinearUnit: _LINEAR,
    FittingUnit: _LINEAR,
    BandUnit: _BAND,
}


def _short(value: float) -> str:
    return number(value, 3, 4)


def _shown_row(scene: Scene) -> int | None:
    return scene.frame.point if scene.attention.hover is None else scene.attention.hover


def _weights(scene: Scene) -> Floats:
    """A step is weighed with the weights from before its update."""
    return (scene.frame.before if scene.attention.hover is None else scene.standing).weights


class UnitDiagram(Plot):
    """The unit as a diagram. A thicker wire is a larger weight, and a dashed one is negative."""

    title = "The unit"
    has_axes = False

    def caption(self, scene: Scene) -> str:
        if (row := _shown_row(scene)) is None:
            return "step, or point at a point, to see its numbers"
        changed = scene.attention.hover is None and scene.has_ghost
        return f"point {row + 1:,}" + ": z is from the old weights, and → shows the new" * changed

    def _column(self, share: float, count: int) -> Floats:
        lens = self.lens
        gap = min((lens.height - 14) / count, 84 * self.theme.scale)
        downs = lens.height / 2 + (np.arange(count) - (count - 1) / 2) * gap
        return np.column_stack([np.full(count, lens.width * share), downs])

    def _wires(
        self,
        sketch: Sketch,
        tails: Floats,
        tip: Floats,
        weights: Floats,
        names: list[str] | None,
        at: float = 0.45,
        updated: Floats | None = None,
    ) -> None:
        theme, largest = self.theme, np.abs(weights).max() or 1.0
        for tail, weight in zip(tails, weights, strict=True):
            ink = theme.faint if names is None else theme.ink
            width = 0.8 if names is None else 0.8 + 2 * abs(weight) / largest
            sketch.line([tail, tip], Stroke(ink, width, "dashed" if weight < 0 else "solid"))
        news = weights if updated is None else updated
        for tail, old, new, name in zip(tails, weights, news, names or (), strict=False):
            text = name + _short(old) + (f" → {_short(new)}" if new != old else "")
            sketch.text(tail + (tip - tail) * at, text, theme.ink, plate=True)

    def _node(
        self, sketch: Sketch, at: Floats, text: str, edge: str = "", size: float = 30
    ) -> None:
        theme = self.theme
        sketch.markers(
            at, Marker("circle", size * theme.scale, theme.card, edge or theme.muted, 1.6)
        )
        sketch.text(at, text, theme.ink, size=13)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        settings = scene.problem.settings
        most = min(max(int(self.lens.height / self.theme.px(46)) - 1, 2), _MOST_INPUTS)
        theme, data, row, weights = self.theme, scene.data, _shown_row(scene), _weights(scene)
        gates, scale = data.features.gates, theme.scale
        kept = list(range(min(data.width - 1, most)))
        left_out = data.width - 1 - len(kept)
        if settings.bias is not Bias.NONE:
            kept.append(data.width - 1)
        names = [*data.features.names, number(settings.bias_sign)]
        updated = (
            scene.frame.after.weights
            if scene.attention.hover is None and scene.has_ghost
            else weights
        )
        weights, updated = settings.in_notation([weights, updated])
        symbols = scene.problem.unit_names
        own = data.points.names[: data.width - 1] if settings.features is FeatureKind.PLAIN else ()
        titles = [f"{name} " if len(name) <= 6 and name[:1] not in "xy" else "" for name in own]
        titles += [""] * data.width
        values = None if row is None else np.append(data.values[row], 1)
        margin = max(0.17, (112 if any(titles) else 70) * scale / self.lens.width)
        feeds = self._column(margin if gates is None else 0.38, len(kept))
        sums = self._column(0.6 if gates is None else 0.66, data.units)
        if gates is not None:
            self._draw_hidden_layer(sketch, scene, gates, feeds)
        for unit in sorted(range(data.units), key=lambda unit: unit == scene.unit):
            labels = [f"{symbols[j]} = " if gates is None else "" for j in kept]
            shown = labels if unit == scene.unit else None
            self._wires(
                sketch, feeds, sums[unit], weights[unit, kept], shown, updated=updated[unit, kept]
            )
        for at, j in zip(feeds, kept, strict=True):
            self._node(sketch, at, names[j], size=34 if len(names[j]) > 2 else 30)
            if j < data.width - 1:
                by, anchor = ((-19, 0), (1, 0.5)) if gates is None else ((0, -16), (0.5, 1))
                text = titles[j] + ("" if values is None else _short(values[j]))
                sketch.text(
                    at + np.multiply(by, scale), text, theme.accent, anchor=anchor, bold=True
                )
        if left_out:
            corner = feeds[0, 0] + 24 * scale, self.lens.height
            sketch.text(corner, f"and {left_out} more inputs", anchor=(0, 1))
        for unit, at in enumerate(sums):
            self._draw_output(sketch, scene, unit, at, row)

    def _draw_hidden_layer(
        self, sketch: Sketch, scene: Scene, gates: Floats, feeds: Floats
    ) -> None:
        used, row = [*range(min(gates.shape[1] - 1, 2)), gates.shape[1] - 1], _shown_row(scene)
        inputs = self._column(0.07, len(used))
        for k, gate in enumerate(gates):
            self._wires(sketch, inputs, feeds[k], gate[used], [""] * len(used), 0.3 + 0.08 * k)
        for at, j in zip(inputs, used, strict=True):
            self._node(sketch, at, "1" if j == used[-1] else symbol("x", j))
            if row is not None and j != used[-1]:
                above, value = at - [0, 16 * self.theme.scale], _short(scene.data.inputs[row, j])
                sketch.text(above, value, self.theme.accent, anchor=(0.5, 1), bold=True)

    def _draw_output(
        self, sketch: Sketch, scene: Scene, unit: int, at: Floats, row: int | None
    ) -> None:
        theme, data, scale = self.theme, scene.data, self.theme.scale
        transfer, end = (
            np.array([at[0] + (self.lens.width - at[0]) * share, at[1]]) for share in (0.36, 0.66)
        )
        sketch.arrow(at, end - [3, 0], Stroke(theme.ink, 1.4))
        self._node(sketch, at, "Σ", theme.classes[unit] if data.units > 1 else theme.ink, 32)
        side = 14 * scale
        sketch.plate(
            QRectF(transfer[0] - side, transfer[1] - side, 2 * side, 2 * side), 1.0, theme.muted
        )
        graph = _GRAPHS[type(data.unit)]
        sketch.line(transfer + np.multiply(graph, [9 * scale, -7 * scale]), Stroke(theme.ink, 1.6))
        if row is None or scene.concealed:
            sketch.text(end, "ŷ" if data.unit.linear else "y", theme.ink, anchor=(0, 0.5), size=14)
            return
        standing = scene.frame.before if scene.attention.hover is None else scene.standing
        z, fires = standing.response(unit, row)
        output = z if data.unit.linear else 1 if fires else data.unit.low_target
        if data.units <= 3 or unit == scene.unit:
            above, text = at + np.array([8, -17]) * scale, f"z = {_short(z)}"
            sketch.text(above, text, theme.accent, anchor=(0.3, 1), bold=True, plate=True)
        sketch.text(end, _short(output), theme.accent, anchor=(0, 0.5), size=14, bold=True)
