"""The convergence proof, live: each mistake cuts the distance to a generously feasible vector."""

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import rounded
from ....core.rules.conventions import Bias
from ....state.scene import Scene
from ..drawing.sketch import Sketch, Stroke
from .chart import Chart


def _why_no_guarantee(scene: Scene) -> str:
    verdict = scene.verdict
    if not scene.data.size:
        return "Place some points, and this chart will show why the rule must converge on them."
    if verdict is None or scene.analyses.is_pending("mistake_bound", scene.unit):
        return "Working it out…"
    if verdict.separable is False:
        return "No guarantee: no weights get every point right, so there is no vector to approach."
    if scene.problem.settings.bias is Bias.LEARNED:
        return "The bound is not worked out for so many inputs, or for numbers of this size."
    return (
        "No guarantee, although a line exists: with this bias, no weights get every point right "
        "with room to spare for a whole update."
    )


def _squared(weights: Floats, vector: Floats) -> Floats:
    return np.asarray(np.square(weights - vector).sum(axis=-1))


class Distance(Chart):
    """The chart of distances. The barely feasible vector is near, so it has its own scale."""

    title = "Distance to a solution"

    def caption(self, scene: Scene) -> str:
        if (promise := scene.analyses.mistake_bound(scene.unit)) is None:
            return ""
        bound = f"{promise.bound:,}" if promise.bound < 1e12 else rounded(min(promise.bound, 1e300))
        made = scene.mistakes[scene.unit]
        return f"{made:,} of at most {bound} mistakes  ·  each cuts ≥ {rounded(promise.fall)}"

    def summary(self, scene: Scene) -> str:
        return self.caption(scene) or _why_no_guarantee(scene)

    def arrange(self, scene: Scene) -> None:
        promise, path = scene.analyses.mistake_bound(scene.unit), scene.analyses.path(scene.unit)
        self.name_axes("mistakes", "‖w − g‖²")
        distances = _squared(path.weights, promise.generous) if promise else np.array([1.0, 0.0])
        span = max(int(path.mistakes[-1]), 3)
        low = min(
            float(distances.min()), float(distances[0]) - span * (promise.fall if promise else 0)
        )
        bottom = max(low - (distances[0] - low) * 0.6, 0)
        self.frame_chart((-0.03 * span, span * 1.03), (bottom, float(distances[0])), 2)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, lens = self.theme, self.lens
        if (promise := scene.analyses.mistake_bound(scene.unit)) is None:
            sketch.note(_why_no_guarantee(scene))
            return
        path = scene.analyses.path(scene.unit)
        count, span = path.count_by(scene.settled_step), int(path.mistakes[-1])
        mistakes, generous = path.mistakes[:count], _squared(path.weights[:count], promise.generous)
        ceiling, own = Stroke(theme.muted, 1.3, "dashed"), Stroke(theme.good, 2)
        barely, promised = (
            Stroke(theme.other, 1.4, "dotted"),
            generous[0] - lens.right * promise.fall,
        )
        sketch.line(lens.px([(0, generous[0]), (lens.right, promised)]), ceiling)
        near = _squared(path.weights, promise.barely)
        band = lens.bottom + (lens.top - lens.bottom) * (
            0.06 + 0.28 * (near - near.min()) / (np.ptp(near) or 1.0)
        )
        self.series(sketch, mistakes, band[:count], barely, "square", span)
        if (rises := np.diff(near[:count])).max(initial=0) > 0:
            k = int(rises.argmax()) + 1
            words = f"it rose: {rounded(near[k - 1])} → {rounded(near[k])}"
            above = lens.px((mistakes[k], band[k])) - [0, 7]
            sketch.text(above, words, theme.other, anchor=(0.5, 1), plate=True)
        self.series(sketch, mistakes, generous, own, "circle", span)
        keys = [self.key(own, "circle", "to generous g"), (ceiling, "guaranteed fall")]
        sketch.legend([*keys, self.key(barely, "square", "barely feasible (own scale)")])
