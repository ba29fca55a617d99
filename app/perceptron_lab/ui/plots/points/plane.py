"""The plane: the points, and the line that is learning to separate them."""

from collections.abc import Hashable

import numpy as np

from ....core.experiment.points import UNLABELLED
from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import counted, rounded
from ....core.wording.equation import Equation
from ....state.scene import Scene
from ....state.session import Session
from ...kit.theme import Theme
from ..drawing.canvas import padded
from ..drawing.markers import Marker, class_marker, dot, ring
from ..drawing.plot import Plot
from ..drawing.sketch import Key, Sketch, Stroke
from . import boundary, overlays
from .point_cloud import PointCloud
from .projection import Projection, project
from .regions import Regions, make_regions

_MOST_RESIDUALS = 500


def describe_weights(scene: Scene) -> str:
    """The equation, its slope form, and how the weights are doing."""
    data, standing = scene.data, scene.standing
    weights = standing.weights[scene.unit]
    equation, standardised = Equation(standing, scene.unit), data.features.to_plain is not None
    parts = ["Trained on standardised inputs" if standardised else "", equation.text()]
    if data.fitting and data.size:
        parts.append(f"E = {rounded(float(scene.problem.bowl.height(weights, 0)), 4)}")
    elif data.size and not scene.concealed:
        trained, tested = standing.wrong_counts
        parts.append(f"{'all units: ' if data.units > 1 else ''}{trained:,} of {data.size:,} wrong")
        if count := int(np.count_nonzero(data.tested)):
            parts.append(f"test: {tested:,} of {count:,} wrong")
    parts.append(equation.slope_form())
    return "  ·  ".join(filter(None, parts))


def class_keys(theme: Theme, scene: Scene, named: bool) -> list[Key]:
    """The legend for the points. Plain classes 0 and 1 are left out unless `named`."""
    data, points = scene.data, scene.experiment.points
    keys: list[Key] = []
    if data.fitting:
        keys.append((Stroke(theme.bad, 1.2), "residual"))
    elif named or points.classes != ("0", "1"):
        for label, name in enumerate(points.classes):
            keys.append(
                (class_marker(theme, label, 11), f"class {name}" if name.isdigit() else name)
            )
    if data.size < len(points) and data.tested.any():
        keys.append(
            (Marker("circle", 9 * theme.scale, theme.card, theme.muted, 1.6), "hollow: test point")
        )
    return keys


class PlaneView(Plot):
    """The picture of the points and the boundary. `Plane` adds the editing."""

    title = "Points"
    zooms = True

    def __init__(self, session: Session | None, theme: Theme) -> None:
        super().__init__(session, theme)
        self._framed: Hashable = None

    def caption(self, scene: Scene) -> str:
        if not len(scene.experiment.points):
            return ""
        sliced = scene.experiment.points.columns > 2 and project(scene).columns
        key = scene.standing, scene.unit, scene.concealed
        words = self.memo("words", key, lambda: describe_weights(scene))
        return f"A slice, at the other inputs' means  ·  {words}" if sliced else words

    def summary(self, scene: Scene) -> str:
        return f"{counted(len(scene.experiment.points), 'point')}. {self.caption(scene)}"

    def projection(self, scene: Scene) -> Projection:
        """The flat picture that is on show."""
        return self.memo("projection", scene, lambda: project(scene))

    def _spots(self, scene: Scene) -> Floats:
        projection, points = self.projection(scene), scene.experiment.points
        return self.memo(
            "spots", (scene.problem, projection.key), lambda: projection.spots(points.coordinates)
        )

    def cloud(self, scene: Scene) -> PointCloud:
        """The points as they fall in the present view."""
        key, spots = (scene.problem, self.projection(scene).key, self.lens), self._spots(scene)
        return self.memo(
            "cloud", key, lambda: PointCloud(scene.problem, spots, self.lens, self.theme)
        )

    def forget_framing(self) -> None:
        """Frame the next scene afresh."""
        self._framed = None

    def arrange(self, scene: Scene) -> None:
        projection = self.projection(scene)
        self.axes["left"].blank = len(projection.columns) == 1
        self.name_axes(*projection.names)
        if self._framed != projection.columns:
            self.fit(scene)

    def fit(self, scene: Scene) -> None:
        """Frame all the points."""
        projection, points = self.projection(scene), scene.experiment.points
        self._framed = projection.columns
        if not len(points):
            self.frame((-4, -4), (4, 4), equal=True)
            return
        if projection.columns:
            spots = self._spots(scene)
        else:
            # The picture turns with w, so leave room for every direction.
            reach = scene.data.radius
            up = (
                points.coordinates[:, -1] if scene.data.fitting else np.array([-reach, reach]) * 0.8
            )
            spots = np.array([[-reach, up.min()], [reach, up.max()]])
        low, high, equal = padded(spots, 0.6 if len(points) <= 4 else 0.17)
        self.frame(low, high, equal and not scene.data.fitting)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        data, theme, attention = scene.data, self.theme, scene.attention
        if not len(data.points):
            self.draw_grid(sketch)
            return
        projection, cloud = self.projection(scene), self.cloud(scene)
        key = scene.problem, projection.key, self.lens
        regions = self.memo(
            "regions", key, lambda: make_regions(scene.problem, projection, self.lens)
        )
        keys = boundary.shade(sketch, regions, scene, alone=not projection.columns)
        self.draw_grid(sketch)
        if scene.lit is not None:
            sketch.markers(cloud.pixels(scene.lit), dot(theme, theme.halo, 42))
        if cloud.dense:
            self._draw_points(sketch, cloud, scene)
        if projection.columns:
            keys += overlays.draw_gap(sketch, projection, cloud, scene)
        keys += self._draw_lines(sketch, regions, scene)
        if data.fitting and cloud.count <= _MOST_RESIDUALS:
            self._draw_residuals(sketch, cloud, projection, scene)
        if not cloud.dense:
            self._draw_points(sketch, cloud, scene)
        keys += overlays.draw_conflict(sketch, cloud, scene)
        size = (cloud.size + 13) * theme.scale
        cloud.mark(sketch, attention.selection, Marker("square", size, "", theme.accent, 1.8))
        if attention.hover is not None:
            sketch.markers(
                cloud.pixels(attention.hover), Marker("circle", size + 6, "", theme.accent, 2)
            )
        if not cloud.count:
            sketch.note("The points are out of view. Press F to fit them.")
        if self.figure and scene.standing.wrong.any():
            keys.insert(0, (ring(theme, 6), "wrong"))
        sketch.legend(class_keys(theme, scene, self.figure) + keys)

    def _draw_lines(self, sketch: Sketch, regions: Regions, scene: Scene) -> list[Key]:
        # Seen along w, every other hyperplane is tilted, and a line for it would mislead.
        alone = not self.projection(scene).columns
        keys = [] if alone else overlays.draw_other_lines(sketch, regions, scene)
        boundary.draw_lines(sketch, regions, scene, alone)
        path = scene.analyses.path(scene.unit)
        longest = self.memo(
            "longest", path, lambda: np.hypot.reduce(np.abs(path.weights[:, :-1]), axis=1).max()
        )
        boundary.draw_arrow(sketch, regions, scene, longest)
        if (preview := scene.attention.preview) is not None:
            boundary.outline(
                sketch, regions, scene.data, preview, Stroke(self.theme.accent, 2.2, "dashed")
            )
        if self.figure and scene.data.units == 1:
            keys.insert(
                0, (Stroke(self.theme.ink, 2.8), "fit" if scene.data.fitting else "boundary")
            )
        if self.figure and scene.has_ghost:
            keys.append((Stroke(self.theme.faint, 1.4, "dashed"), "before this step"))
        return keys

    def _draw_points(self, sketch: Sketch, cloud: PointCloud, scene: Scene) -> None:
        hidden = scene.concealed or scene.data.fitting
        asked = not hidden and not cloud.dense and scene.data.size < len(scene.problem.points)
        wrong = None if hidden else scene.standing.wrong
        cloud.draw(sketch, wrong, scene.standing.answers if asked else None)
        if cloud.dense and scene.lit is not None:
            label = 0 if scene.data.fitting else int(scene.experiment.points.labels[scene.lit])
            sketch.markers(cloud.pixels(scene.lit), dot(self.theme, self.theme.halo, 26))
            sketch.markers(cloud.pixels(scene.lit), class_marker(self.theme, label))

    def _draw_residuals(
        self, sketch: Sketch, cloud: PointCloud, projection: Projection, scene: Scene
    ) -> None:
        data, rows, weights = scene.data, cloud.visible, scene.weights[0]
        fitted: Floats = data.points.coordinates[rows].copy()
        fitted[:, -1] = data.values[rows] @ weights[:-1] + weights[-1]
        ends = np.stack([cloud.pixels(rows), self.lens.px(projection.spots(fitted))], axis=1)
        sketch.segments(ends[data.trained[rows]], Stroke(self.theme.bad, 1.2, alpha=0.8))
        asked = data.points.labels[rows] == UNLABELLED
        sketch.segments(ends[asked], Stroke(self.theme.muted, 1.2, "dotted"))
        for end, value in zip(ends[asked, 1], fitted[asked, -1], strict=True):
            sketch.text(end, f"ŷ = {rounded(value)}", self.theme.ink, anchor=(0, 1), plate=True)
