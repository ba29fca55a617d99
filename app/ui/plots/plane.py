"""The plane: the points, and the line that is learning to separate them."""

from collections.abc import Hashable

import numpy as np

from ...core.arrays import Floats
from ...core.decimals import counted, rounded
from ...core.equation import Equation
from ...core.points import UNLABELLED
from ...state.scene import Scene
from ...state.session import Session
from ..look import Look
from . import boundary, evidence
from .canvas import padded
from .crowd import Crowd
from .markers import Marker, class_marker, dot, ring
from .plot import Plot
from .projection import Projection, project
from .sketch import Key, Sketch, Stroke
from .terrain import Terrain, make_terrain

_MOST_RESIDUALS = 500


def describe_weights(scene: Scene) -> str:
    """The equation, its slope form, and how the weights are doing."""
    problem, standing = scene.problem, scene.standing
    weights = standing.weights[scene.unit]
    equation, standardised = Equation(standing, scene.unit), problem.features.to_plain is not None
    parts = ["Trained on standardised inputs" if standardised else "", equation.text()]
    if problem.fitting and problem.size:
        parts.append(f"E = {rounded(float(problem.bowl.height(weights, 0)), 4)}")
    elif problem.size and not scene.concealed:
        trained, tested = standing.wrong_counts
        parts.append("all units: " * (problem.units > 1) + f"{trained:,} of {problem.size:,} wrong")
        if count := int(np.count_nonzero(problem.tested)):
            parts.append(f"test: {tested:,} of {count:,} wrong")
    parts.append(equation.slope_form())
    return "  ·  ".join(filter(None, parts))


def class_keys(look: Look, scene: Scene, named: bool) -> list[Key]:
    """The legend for the points. Plain classes 0 and 1 are left out unless `named`."""
    problem, points = scene.problem, scene.experiment.points
    keys: list[Key] = []
    if problem.fitting:
        keys.append((Stroke(look.bad, 1.2), "residual"))
    elif named or points.classes != ("0", "1"):
        for label, name in enumerate(points.classes):
            keys.append(
                (class_marker(look, label, 11), f"class {name}" if name.isdigit() else name)
            )
    if problem.size < len(points) and problem.tested.any():
        keys.append(
            (Marker("circle", 9 * look.scale, look.card, look.muted, 1.6), "hollow: test point")
        )
    return keys


class PlaneView(Plot):
    """The picture alone. `Plane` adds the editing."""

    title = "Points"
    zooms = True

    def __init__(self, session: Session | None, look: Look) -> None:
        super().__init__(session, look)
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

    def crowd(self, scene: Scene) -> Crowd:
        """The points as they fall in the present view."""
        projection, problem = self.projection(scene), scene.problem
        key = problem, projection.key
        spots = self.memo("spots", key, lambda: projection.spots(problem.points.coordinates))
        return self.memo(
            "crowd", (key, self.lens), lambda: Crowd(problem, spots, self.lens, self.look)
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
            spots = projection.spots(points.coordinates)
        else:
            # The picture turns with w, so leave room for every direction.
            reach = scene.problem.radius
            up = (
                points.coordinates[:, -1]
                if scene.problem.fitting
                else np.array([-reach, reach]) * 0.8
            )
            spots = np.array([[-reach, up.min()], [reach, up.max()]])
        low, high, equal = padded(spots, 0.6 if len(points) <= 4 else 0.17)
        self.frame(low, high, equal and not scene.problem.fitting)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        problem, look, attention = scene.problem, self.look, scene.attention
        if not len(problem.points):
            self.draw_grid(sketch)
            return
        projection, crowd = self.projection(scene), self.crowd(scene)
        key = problem, projection.key, self.lens
        terrain = self.memo("terrain", key, lambda: make_terrain(problem, projection, self.lens))
        keys = boundary.shade(sketch, terrain, scene, alone=not projection.columns)
        self.draw_grid(sketch)
        if scene.lit is not None:
            sketch.markers(crowd.pixels(scene.lit), dot(look, look.halo, 42))
        if crowd.dense:
            self._draw_points(sketch, crowd, scene)
        if projection.columns:
            keys += evidence.draw_gap(sketch, projection, crowd, scene)
        keys += self._draw_lines(sketch, terrain, scene)
        if problem.fitting and crowd.count <= _MOST_RESIDUALS:
            self._draw_residuals(sketch, crowd, projection, scene)
        if not crowd.dense:
            self._draw_points(sketch, crowd, scene)
        keys += evidence.draw_conflict(sketch, crowd, scene)
        size = (crowd.size + 13) * look.scale
        crowd.mark(sketch, attention.selection, Marker("square", size, "", look.accent, 1.8))
        if attention.hover is not None:
            sketch.markers(
                crowd.pixels(attention.hover), Marker("circle", size + 6, "", look.accent, 2)
            )
        if not crowd.count:
            sketch.note("The points are out of view. Press F to fit them.")
        if self.figure and scene.standing.wrong.any():
            keys.insert(0, (ring(look, 6), "wrong"))
        sketch.legend(class_keys(look, scene, self.figure) + keys)

    def _draw_lines(self, sketch: Sketch, terrain: Terrain, scene: Scene) -> list[Key]:
        # Seen along w, every other hyperplane is tilted, and a line for it would mislead.
        alone = not self.projection(scene).columns
        keys = [] if alone else evidence.draw_other_lines(sketch, terrain, scene)
        boundary.draw_lines(sketch, terrain, scene, alone)
        path = scene.study.path(scene.unit)
        longest = self.memo(
            "longest", path, lambda: np.hypot.reduce(np.abs(path.weights[:, :-1]), axis=1).max()
        )
        boundary.draw_arrow(sketch, terrain, scene, longest)
        if (preview := scene.attention.preview) is not None:
            boundary.outline(
                sketch, terrain, scene.problem, preview, Stroke(self.look.accent, 2.2, "dashed")
            )
        if self.figure and scene.problem.units == 1:
            keys.insert(
                0, (Stroke(self.look.ink, 2.8), "fit" if scene.problem.fitting else "boundary")
            )
        if self.figure and scene.has_ghost:
            keys.append((Stroke(self.look.faint, 1.4, "dashed"), "before this step"))
        return keys

    def _draw_points(self, sketch: Sketch, crowd: Crowd, scene: Scene) -> None:
        hidden = scene.concealed or scene.problem.fitting
        asked = not hidden and not crowd.dense and scene.problem.size < len(scene.problem.points)
        crowd.draw(
            sketch,
            None if hidden else scene.standing.wrong,
            scene.standing.answers if asked else None,
        )
        if crowd.dense and scene.lit is not None:
            label = 0 if scene.problem.fitting else int(scene.experiment.points.labels[scene.lit])
            sketch.markers(crowd.pixels(scene.lit), dot(self.look, self.look.halo, 26))
            sketch.markers(crowd.pixels(scene.lit), class_marker(self.look, label))

    def _draw_residuals(
        self, sketch: Sketch, crowd: Crowd, projection: Projection, scene: Scene
    ) -> None:
        problem, rows, weights = scene.problem, crowd.visible, scene.weights[0]
        fitted: Floats = problem.points.coordinates[rows].copy()
        fitted[:, -1] = problem.values[rows] @ weights[:-1] + weights[-1]
        ends = np.stack([crowd.pixels(rows), self.lens.px(projection.spots(fitted))], axis=1)
        sketch.segments(ends[problem.trained[rows]], Stroke(self.look.bad, 1.2, alpha=0.8))
        asked = problem.points.labels[rows] == UNLABELLED
        sketch.segments(ends[asked], Stroke(self.look.muted, 1.2, "dotted"))
        for end, value in zip(ends[asked, 1], fitted[asked, -1], strict=True):
            sketch.text(end, f"ŷ = {rounded(value)}", self.look.ink, anchor=(0, 1), plate=True)
