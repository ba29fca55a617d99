"""The linear neuron's error surface: its contours, a section through it, and the bowl in 3D."""

from dataclasses import dataclass

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import rounded
from ....core.numbers.polygons import clip
from ....state.scene import Scene
from ...kit.theme import mixed
from ..drawing.canvas import padded
from ..drawing.labels import Labels
from ..drawing.markers import Marker, dot
from ..drawing.plot import Plot
from ..drawing.rotation import RotatablePlot
from ..drawing.sketch import Key, Sketch, Stroke
from .trail import draw_trail
from .weight_plane import WeightPlane, axis_names, cut_text, weight_pair

_RINGS = 9
_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_EMPTY = "Place some points to give the error surface its shape."


@dataclass(frozen=True, eq=False)
class _Cut:
    """The bowl over two weights. At centre + u·axes it stands ½‖u‖² above its lowest point."""

    centre: Floats
    axes: Floats

    def radius(self, spots: Floats) -> Floats:
        return np.asarray(
            np.hypot.reduce((spots - self.centre) @ np.linalg.inv(self.axes), axis=-1)
        )

    def contour(self, radius: float) -> Floats:
        return np.asarray(self.centre + radius * _CIRCLE @ self.axes)


def _cut(scene: Scene, weights: Floats) -> _Cut:
    problem, pair = scene.problem, weight_pair(scene)
    bowl = problem.bowl
    slope = bowl.gradient(weights, scene.unit)[pair]
    values, vectors = np.linalg.eigh(bowl.hessian[np.ix_(pair, pair)])
    # A trough has no lowest point, so it is drawn as a very long bowl.
    values = np.maximum(values, max(values[-1] * 1e-12, 1e-200))
    return _Cut(weights[pair] - vectors @ (slope @ vectors / values), (vectors / np.sqrt(values)).T)


def _minimum_marker(sketch: Sketch) -> Marker:
    return Marker("plus", 14 * sketch.theme.scale, sketch.theme.good, sketch.theme.card)


class Contours(WeightPlane):
    """The error surface from above. Scales are equal, for right angles, unless nothing shows."""

    title = "Error surface"

    def landmarks(self, scene: Scene) -> list[Floats]:
        return [scene.problem.bowl.minimum[scene.unit]]

    def caption(self, scene: Scene) -> str:
        if not scene.data.size:
            return ""
        least = f"least E = {rounded(scene.problem.bowl.floor[scene.unit])}"
        parts = [cut_text(scene, scene.standing.weights[scene.unit]), least]
        return "  ·  ".join(filter(None, [*parts, "" if self.equal else "unequal scales"]))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, lens, data = self.theme, self.lens, scene.data
        if not data.size:
            sketch.note(_EMPTY)
            return
        pair, weights = weight_pair(scene), scene.weights[scene.unit]
        cut = _cut(scene, weights)
        outermost = float(cut.radius(lens.data(lens.frame)).max())

        def ring(radius: float) -> Floats:
            pixels = lens.px(cut.contour(radius))
            if np.abs(pixels).max() > 5000:
                pixels = np.reshape(
                    clip([(x, y) for x, y in pixels.tolist()], lens.walls(9)), (-1, 2)
                )
            return np.concatenate([pixels, pixels[:1]])

        sketch.fill([lens.frame], mixed(theme.card, theme.shade, 0.5))
        rings = [ring(outermost * k / _RINGS) for k in range(_RINGS - 1, 0, -1)]
        for k, pixels in enumerate(rings):
            sketch.fill(
                [pixels], mixed(theme.card, theme.shade, 0.5 * (1 - (k + 1) / (_RINGS - 1)))
            )
        ends = np.concatenate([np.stack([pixels[:-1], pixels[1:]], axis=1) for pixels in rings])
        sketch.segments(ends, Stroke(theme.faint, 1, alpha=0.7))
        sketch.line(ring(float(cut.radius(weights[pair]))), Stroke(theme.accent, 1.3))
        keys: list[Key] = [(_minimum_marker(sketch), "minimum")]
        for row in scene.singled_out:
            x, rest = data.everyone.inputs[row], weights.copy()
            rest[pair] = 0
            ink = theme.classes[0 if data.fitting else data.points.labels[row]]
            exact = lens.half([*x[pair], x @ rest - data.everyone.targets[scene.unit, row]])
            sketch.edge(exact, stroke := Stroke(ink, 2, "dashed"))
            keys[1:] = [(stroke, "this point exact")]
        labels, lowest = Labels(sketch), lens.px(scene.problem.bowl.minimum[scene.unit, pair])
        labels.keep_clear(lowest, 7)
        sketch.markers(lowest, _minimum_marker(sketch))
        keys += self.draw_path(sketch, labels, scene)
        sketch.legend(self.draw_pointer(sketch, scene) or keys)


class Section(Plot):
    """E against one weight, with the others held where they are: a parabola."""

    title = "Error surface"

    def caption(self, scene: Scene) -> str:
        return (
            f"E as {axis_names(scene, weight_pair(scene))[0]} varies, with the other weights held"
        )

    def arrange(self, scene: Scene) -> None:
        path, j = scene.analyses.path(scene.unit), weight_pair(scene)[0]
        self.name_axes(axis_names(scene, [j])[0], "E")

        def frame() -> None:
            bowl = scene.problem.bowl
            weights = np.vstack([scene.analyses.framed_path(scene.unit), bowl.minimum[scene.unit]])
            centre = weights[-1, j]
            reach = np.abs(weights[:, j] - centre).max() * 1.5 or 1.0
            top = float(bowl.height(weights, scene.unit).max()) * 1.4 or 1.0
            self.frame((centre - reach, 0), (centre + reach, top))

        self.memo("framed", (path, j), frame)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, lens, bowl = self.theme, self.lens, scene.problem.bowl
        if not scene.data.size:
            sketch.note(_EMPTY)
            return
        self.draw_grid(sketch)
        weights, j = scene.weights[scene.unit], weight_pair(scene)[0]
        varied = np.tile(weights, (100, 1))
        varied[:, j] = np.linspace(lens.left, lens.right, len(varied))
        parabola = np.column_stack([varied[:, j], bowl.height(varied, scene.unit)])
        sketch.line(lens.px(parabola), Stroke(theme.accent, 2))
        here = np.array([weights[j], float(bowl.height(weights, scene.unit))])
        slope, tangent = bowl.gradient(weights, scene.unit)[j], Stroke(theme.ink, 1.2, "dashed")
        angle = np.arctan2(slope, float(lens.pixel[1]) / float(lens.pixel[0]))
        normal = np.array([np.sin(angle), np.cos(angle)])
        sketch.edge([*normal, -normal @ lens.px(here)], tangent)
        sketch.markers(
            lens.px((bowl.minimum[scene.unit, j], bowl.floor[scene.unit])), _minimum_marker(sketch)
        )
        sketch.markers(lens.px(here), dot(theme, theme.ink, 11))
        lowest = _minimum_marker(sketch), "minimum over all weights"
        sketch.legend([(tangent, f"slope {rounded(slope)}"), lowest])


class BowlView(RotatablePlot):
    """The surface over two weights, cut through its minimum, with the path laid on it."""

    title = "Error surface"

    def caption(self, scene: Scene) -> str:
        if not scene.data.size:
            return ""
        return self.with_hint("cut through the minimum" if scene.data.free > 2 else "")

    def arrange(self, scene: Scene) -> None:
        if not self.turned_by_hand:
            longest = _cut(scene, scene.problem.bowl.minimum[scene.unit]).axes[0]
            self.yaw = float(np.arctan2(longest[1], longest[0]) % np.pi) + 0.45

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, problem = self.theme, scene.problem
        if not problem.data.size:
            sketch.note(_EMPTY)
            return
        pair, path = weight_pair(scene), scene.analyses.path(scene.unit)
        cut = _cut(scene, problem.bowl.minimum[scene.unit])
        reached = path.weights[: 2 if scene.run.status == "diverged" else None, pair]
        top = float(cut.radius(reached).max()) * 1.15 or 1.0
        low, high, equal = padded(cut.contour(top), 0)
        half = np.full(2, (high - low).max() / 2) if equal else (high - low) / 2

        def lifted(spots: Floats) -> Floats:
            height = np.minimum(cut.radius(spots) / top, 30) ** 2
            across, up = (spots - cut.centre) / half, height[..., None] * 1.2 - 0.65
            return self.view(np.concatenate([across, up], axis=-1))

        self.draw_axes(sketch, [*axis_names(scene, pair), "E"], np.array([0, 0, -0.65]), 1.3)
        mesh = lifted(np.array([cut.contour(top * k / 7)[::2] for k in range(8)]))
        sketch.fill([mesh[-1]], theme.accent, 0.07)
        rings = np.stack([mesh[:, :-1], mesh[:, 1:]], axis=2).reshape(-1, 4)
        ribs = np.stack([mesh[:-1, ::4], mesh[1:, ::4]], axis=2).reshape(-1, 4)
        sketch.segments(np.concatenate([rings, ribs]), Stroke(theme.accent, 1, alpha=0.45))
        labels = Labels(sketch)
        labels.keep_clear(lifted(cut.centre), 7)
        keys = draw_trail(sketch, labels, scene, lambda weights: lifted(weights[..., pair]))
        sketch.markers(lifted(cut.centre), _minimum_marker(sketch))
        sketch.legend([(_minimum_marker(sketch), "minimum"), *keys])
