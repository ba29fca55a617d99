"""The plane: the points, and the line that is learning to separate them."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from ....core.experiment.points import UNLABELLED
from ....core.numbers.arrays import Floats, Mask
from ....core.numbers.decimals import counted, rounded
from ....core.wording.equation import Equation
from ....core.wording.step_sentence import class_name
from ....state.scene import Scene
from ....state.session import Session
from ...kit.theme import Theme
from ..drawing.canvas import padded
from ..drawing.labels import Labels, spaced
from ..drawing.markers import Marker, class_marker
from ..drawing.plot import Plot
from ..drawing.sketch import Key, Sketch, Stroke
from . import boundary, overlays
from .arrows import Arrows, choose_scale, point_to_line
from .evidence import LitPoint, along_lines, name_lines
from .point_cloud import PointCloud
from .projection import Projection, project
from .regions import Flat, Gated, Regions, make_regions

_MOST_RESIDUALS, _MOST_AVOIDED = 500, 30


def describe_weights(scene: Scene, unit_wrong: Mask | None = None) -> str:
    """The equation, its slope form, and how the weights, or else one unit's, are doing."""
    if not scene.has_line:
        return ""
    data, standing = scene.data, scene.standing
    weights = standing.weights[scene.unit]
    equation, standardised = Equation(standing, scene.unit), data.features.to_plain is not None
    parts = [
        ("Trained on standardised inputs; in yours, " if standardised else "") + equation.text()
    ]
    if data.fitting and data.size:
        parts.append(f"E = {rounded(float(scene.problem.bowl.height(weights, 0)), 4)}")
    elif unit_wrong is not None and not scene.concealed:
        count = int(np.count_nonzero(unit_wrong & data.trained))
        parts.insert(0, f"This unit: {count:,} of {data.size:,} wrong")
    elif data.size and not scene.concealed:
        trained, tested = standing.wrong_counts
        parts.append(f"{'all units: ' if data.units > 1 else ''}{trained:,} of {data.size:,} wrong")
        if count := int(np.count_nonzero(data.tested)):
            parts.append(f"test: {tested:,} of {count:,} wrong")
    parts.append(equation.slope_form())
    return "  ·  ".join(filter(None, parts))


def class_keys(theme: Theme, scene: Scene, named: bool, dense: bool = False) -> list[Key]:
    """The legend for the points. Plain classes 0 and 1 are left out unless `named`."""
    data, points = scene.data, scene.experiment.points
    keys: list[Key] = []
    if data.fitting:
        keys += [
            (Stroke(theme.ink, 2.8), "the fit"),
            (Stroke(theme.bad, 1.2), "residual"),
        ] * scene.has_line
    elif named or points.classes != ("0", "1"):
        for label in range(len(points.classes)):
            keys.append((class_marker(theme, label, 11), class_name(points, label)))
    if data.size < len(points) and not dense and data.tested.any():
        keys.append(
            (Marker("circle", 9 * theme.scale, theme.card, theme.muted, 1.6), "hollow: test point")
        )
    return keys


class PlaneView(Plot):
    """The picture of the points and the boundary. `Plane` adds the editing."""

    title = "Points"
    zooms = True
    needs_line = False
    key_rows = 2

    def __init__(self, session: Session | None, theme: Theme) -> None:
        super().__init__(session, theme)
        self._framed: Hashable = None

    def caption(self, scene: Scene) -> str:
        if not len(scene.experiment.points):
            return ""
        sliced = scene.experiment.points.columns > 2 and self.projection(scene).columns
        key = scene.standing, scene.unit, scene.concealed, bool(sliced)
        words = self.memo("words", key, lambda: describe_weights(scene, self._unit_wrong(scene)))
        warning = "A slice: points off it may seem to be on the wrong side" if sliced else ""
        return "  ·  ".join(filter(None, [warning, words]))

    def _unit_wrong(self, scene: Scene) -> Mask | None:
        """Where one of several units is shown alone, rings and counts are about that unit."""
        if scene.data.units == 1 or self.projection(scene).columns:
            return None
        return scene.standing.wrong_for(scene.unit)

    def summary(self, scene: Scene) -> str:
        return f"{counted(len(scene.experiment.points), 'point')}. {self.caption(scene)}"

    def projection(self, scene: Scene) -> Projection:
        """The flat picture that is on show."""
        return self.memo("projection", scene, lambda: project(scene))

    def _spots(self, scene: Scene) -> Floats:
        projection = self.projection(scene)
        return self.memo("spots", (scene.problem, projection.key), projection.spots)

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
            if projection.table is not points.coordinates:
                reach = np.hypot.reduce(
                    projection.table[points.sample] - projection.origin, axis=1
                ).max()
            up = points.coordinates[:, -1] if scene.data.fitting else np.array([-reach, reach])
            spots = np.array([[-reach, up.min()], [reach, up.max()]])
            # Only the side of the line matters here, so the scales need not be equal.
            self.frame(*padded(spots, 0.2 if len(points) <= 4 else 0.07)[:2])
            return
        low, high, equal = padded(spots, 0.6 if len(points) <= 4 else 0.17)
        # x and w are drawn from the origin, so it is taken in where that costs little room.
        span = high - low
        wider = np.minimum(low, -0.08 * span), np.maximum(high, 0.08 * span)
        if not scene.data.fitting and (wider[1] - wider[0] < 1.3 * span).all():
            low, high = wider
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
        labels, alone = Labels(sketch, cloud.taken), not projection.columns
        sides = boundary.shade(sketch, regions, scene, alone) if scene.has_line else []
        change = (
            boundary.shade_change(sketch, regions, scene)
            if boundary.has_moved(scene) and not alone
            else []
        )
        self.draw_grid(sketch)
        marks = self._draw_points(sketch, labels, cloud, scene) if cloud.dense else []
        lit = (
            None
            if scene.lit is None
            else (LitPoint(scene, scene.lit, theme), cloud.pixels(scene.lit))
        )
        if lit:
            lit[0].draw(sketch, labels, lit[1])
        extras = [] if alone else overlays.draw_gap(sketch, projection, cloud, scene)
        if isinstance(regions, Gated):
            extras += boundary.draw_gates(sketch, labels, regions, data)
        name_weights = (
            self._draw_weights(sketch, labels, regions, scene) if scene.has_line else list
        )
        if (preview := attention.preview) is not None and not alone:
            boundary.outline(
                sketch, regions, data, preview, stroke := Stroke(theme.accent, 2.2, "dashed")
            )
            extras.append((stroke, "the line of the weights under the pointer"))
        if data.fitting and scene.has_line and cloud.count <= _MOST_RESIDUALS:
            self._draw_residuals(sketch, labels, cloud, scene)
        if not cloud.dense:
            marks = self._draw_points(sketch, labels, cloud, scene)
        if scene.lit is not None:
            # In a crowd, the step's point must be on top, and be told from its neighbours.
            label = 0 if data.fitting else int(data.points.labels[scene.lit])
            sketch.markers(
                cloud.pixels(scene.lit), replace(class_marker(theme, label), edge=theme.ink)
            )
        size = (cloud.size + 13) * theme.scale
        cloud.mark(sketch, attention.selection, Marker("square", size, "", theme.accent, 1.8))
        if attention.hover is not None:
            sketch.markers(
                cloud.pixels(attention.hover), Marker("circle", size + 6, "", theme.accent, 2)
            )
        if lit:
            marks += lit[0].name(sketch, labels, lit[1])
        extras = name_weights() + extras + overlays.draw_conflict(sketch, labels, cloud, scene)
        classes = class_keys(theme, scene, self.figure, cloud.dense)
        sketch.legend(cloud.draw_pointers(sketch) + classes + sides + marks + change + extras)

    def _draw_weights(
        self, sketch: Sketch, labels: Labels, regions: Regions, scene: Scene
    ) -> Callable[[], list[Key]]:
        """The lines and arrows. The result names them, once all else has been drawn."""
        data, projection, arrows = scene.data, self.projection(scene), None
        # Seen along w, every other hyperplane is tilted, and a line for it would mislead.
        alone = not projection.columns
        keys = [] if alone else overlays.draw_other_lines(sketch, regions, scene)
        old, stroke = scene.frame.before.weights[scene.unit], boundary.old_line_stroke(self.theme)
        shows_old = boundary.has_moved(scene) and not alone
        if scene.has_ghost and not boundary.has_moved(scene):
            keys.append(((), "the line has not moved: only the weights' length changed"))
        before = along_lines(
            boundary.outline(sketch, regions, data, old, stroke) if shows_old else []
        )
        lines = list(map(along_lines, boundary.draw_lines(sketch, regions, scene, alone)))
        now = lines[0 if alone else scene.unit]
        labels.keep_clear(np.concatenate([before, *lines]))
        if isinstance(regions, Flat):
            half = regions.half(boundary.conditions(data, scene.weights[scene.unit])[0])
            if not len(now) and np.hypot(*half[:2]) > 0.5:
                keys += point_to_line(sketch, half)
            if alone and scene.has_ghost and not data.fitting:
                keys += self._draw_old_place(sketch, labels, regions, scene)
            elif not alone and not data.fitting:
                key = scene.analyses.path(scene.unit), projection.key, self.lens
                scale = self.memo(
                    f"scale {scene.unit}", key, lambda: choose_scale(regions, self.lens, scene)
                )
                arrows = Arrows(sketch, labels, regions, scene)
                keys = arrows.draw(scale) + keys

        def name() -> list[Key]:
            unnamed = arrows.name() if arrows else []
            return (
                unnamed
                + (name_lines(sketch, labels, scene, now, before) if shows_old else [])
                + keys
            )

        return name

    def _draw_old_place(
        self, sketch: Sketch, labels: Labels, regions: Flat, scene: Scene
    ) -> list[Key]:
        """Along w the line stands still, so show how far from it the step's point was before."""
        data, unit, row = scene.data, scene.unit, scene.frame.point
        old, now = (weights[unit] for weights in (scene.frame.before.weights, scene.weights))
        own = old if data.features.to_inputs is None else data.on_coordinates(old)
        slope, _, constant = regions.line(boundary.conditions(data, now)[0])
        if row is None or not slope or not own[:-1].any():
            return []
        z = scene.frame.row(unit).z.item() - data.unit.levels[0]
        spot = regions.projection.spots(row)
        was = self.lens.px((z / np.hypot.reduce(own[:-1]) - constant / slope, spot[1]))
        ghost = Marker("circle", 13 * self.theme.scale, "", self.theme.ink, 1.4)
        sketch.markers(was, ghost)
        sketch.arrow(was, self.lens.px(spot), Stroke(self.theme.ink, 1.6))
        labels.keep_line_clear([was, self.lens.px(spot)])
        labels.beside(was, "before", way=(0, -1), plate=True)
        return [(ghost, "where it was, beside the old boundary")]

    def _draw_points(
        self, sketch: Sketch, labels: Labels, cloud: PointCloud, scene: Scene
    ) -> list[Key]:
        wrong = answers = None
        if scene.shows_outcome:
            wrong = scene.standing.wrong if (own := self._unit_wrong(scene)) is None else own
            if not cloud.dense and scene.data.size < len(scene.problem.points):
                answers = scene.standing.answers
        mark = cloud.draw(sketch, wrong, answers)
        name = "wrong before this step" if 0 < scene.glide < 1 else "wrong now"
        if scene.data.units > 1:
            name += ", by the largest z" if self.projection(scene).columns else ", for this unit"
        keys: list[Key] = [(mark, name)] if wrong is not None and wrong.any() else []
        return keys + cloud.draw_counts(sketch, labels)

    def _draw_residuals(
        self, sketch: Sketch, labels: Labels, cloud: PointCloud, scene: Scene
    ) -> None:
        data, rows, weights = scene.data, cloud.visible, scene.weights[0]
        fitted: Floats = data.points.coordinates[rows].copy()
        fitted[:, -1] = data.values[rows] @ weights[:-1] + weights[-1]
        ends = np.stack(
            [cloud.pixels(rows), self.lens.px(self.projection(scene).flat(fitted))], axis=1
        )
        sketch.segments(ends[data.trained[rows]], Stroke(self.theme.bad, 1.2, alpha=0.8))
        for residual in np.clip(ends, -9, 1e4) if len(ends) <= _MOST_AVOIDED else ():
            labels.keep_clear(spaced(residual, 12))
        asked = data.points.labels[rows] == UNLABELLED
        sketch.segments(ends[asked], Stroke(self.theme.muted, 1.2, "dotted"))
        for end, value in zip(ends[asked, 1], fitted[asked, -1], strict=True):
            answer = f"ŷ = {rounded(value)}"
            if not labels.beside(end, answer, self.theme.ink, way=(1, -1), plate=True):
                sketch.text(end, answer, self.theme.ink, anchor=(0, 1), plate=True)
