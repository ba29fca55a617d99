"""All three weights at once: the cone of solutions, and the true path into it."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ....core.numbers.arrays import Floats, Ints
from ....core.numbers.polygons import box, clip_many
from ....state.scene import Scene
from ..drawing.rotation import RotatablePlot, camera, plane_basis
from ..drawing.sketch import Key, Sketch, Stroke
from .trail import draw_trail, pinned_weights, travelled
from .weight_plane import axis_names
from .weight_slice import constraints, solutions_key


def _units(vectors: Floats) -> Floats:
    scaled = vectors / np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-300)
    return np.asarray(scaled / np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1e-300))


def _edges(normals: Floats) -> Floats:
    """The cone's edges in order, as unit vectors, found from a cross-section of it."""
    axis = _units(normals.sum(axis=0))
    if not axis.any():
        return np.empty((0, 3))
    basis = plane_basis(axis)
    section = clip_many(
        box(-1e5, -1e5, 1e5, 1e5), np.column_stack([normals @ basis.T, normals @ axis]), slack=0.005
    )
    return _units(axis + np.reshape(section, (-1, 2)) @ basis)


def _arc(first: Floats, last: Floats) -> Floats:
    """Unit vectors on the short way from one to another."""
    middle = _units(first + last)
    shares = np.linspace(0, 1, 6)[:, None]
    return _units(np.vstack([first + (middle - first) * shares, middle + (last - middle) * shares]))


@dataclass(frozen=True, eq=False)
class _Shape:
    """Weights are divided by `scale` to be drawn. Each face has its arc and its point's row."""

    scale: Floats
    faces: list[tuple[Floats, int]]
    angle: tuple[float, float]


def _clearest_angle(rim: Floats, path: Floats) -> tuple[float, float]:
    """The view from which the cone looks largest, while its tip still shows."""
    if not len(rim):
        return 0.6, 0.4
    axis, spots = _units(rim.mean(axis=0)), np.vstack([rim, np.zeros((len(rim) // 2 + 1, 3))])
    cone, way = np.cov(spots.T), np.cov(np.vstack([path[:50], np.zeros(3)]).T)

    def clarity(angle: tuple[float, float]) -> float:
        rows = camera(*angle)
        cone_area, path_area = (
            abs(np.linalg.det(rows[:2] @ spread @ rows[:2].T)) ** 0.5 for spread in (cone, way)
        )
        apart = float(np.hypot(*rows[:2, :2]).min())
        tip_shows = np.exp(-4 * (rows[2] @ axis - 0.4) ** 2)
        return float((cone_area + 1e-9) * (path_area + 0.002) ** 0.7 * apart * tip_shows)

    return max(product([0.3 + 0.4 * k for k in range(16)], (0.3, 0.55)), key=clarity)


class Cone(RotatablePlot):
    """The cone of solutions. Only its faces' planes are drawn, and the present point's."""

    title = "Weight space"

    def caption(self, scene: Scene) -> str:
        if not scene.data.size:
            return ""
        if scene.verdict and scene.verdict.separable is False and not scene.verdict.needs_bias:
            return self.with_hint("no cone: these planes leave no room")
        hint = "axes stretched" if np.ptp(self._shape(scene).scale) > 0 else ""
        return self.with_hint("inside the cone every point is right", hint)

    def _shape(self, scene: Scene) -> _Shape:
        verdict, path = scene.verdict, scene.analyses.path(scene.unit)
        exists = verdict and (verdict.separable or verdict.needs_bias)
        rows = scene.analyses.binding_rows(scene.unit) if exists else None
        key = path, rows is None, scene.pinned
        paths = [path.weights, *pinned_weights(scene)]
        return self.memo("shape", key, lambda: self._make_shape(scene, np.concatenate(paths), rows))

    def _make_shape(self, scene: Scene, path: Floats, rows: Ints | None) -> _Shape:
        reach = np.abs(path).max(axis=0)
        reach = np.where(reach > 0, reach, reach.max() or 1.0)
        scale = reach if reach.max() > 12 * reach.min() else np.full(3, reach.max())
        scale = scale * (np.linalg.norm(path / scale, axis=1).max() * 1.15 or 1.0)
        faces = []
        if rows is not None and len(rows):
            normals = _units(constraints(scene, rows) * (scale / scale.max()))
            edges = _edges(normals)
            for first, last in zip(edges, np.roll(edges, 1, axis=0), strict=True):
                owner = (np.abs(normals @ first) + np.abs(normals @ last)).argmin()
                faces.append((_arc(first, last), int(rows[owner])))
        rim = np.concatenate([np.empty((0, 3)), *(arc for arc, _ in faces)])
        return _Shape(scale, faces, _clearest_angle(rim, path / scale))

    def arrange(self, scene: Scene) -> None:
        if not self.turned_by_hand and scene.data.size:
            self.yaw, self.pitch = self._shape(scene).angle

    def _draw_plane(self, sketch: Sketch, scene: Scene, row: int, strong: bool) -> None:
        scale = self._shape(scene).scale
        normal = _units(constraints(scene, np.array([row]))[0] * (scale / scale.max()))
        if normal.any():
            angles = np.linspace(0, 2 * np.pi, 49)
            rim = self.view(
                np.column_stack([np.cos(angles), np.sin(angles)]) @ plane_basis(normal) * 0.9
            )
            ink = self.theme.classes[scene.experiment.points.labels[row]]
            sketch.fill([rim], ink, 0.13 if strong else 0.06)
            sketch.line(rim, Stroke(ink, 1.8 if strong else 1))
            sketch.arrow(self.view(np.zeros(3)), self.view(normal * 0.3), Stroke(ink, 1.4))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, data = self.theme, scene.data
        if not data.size:
            sketch.note(
                "Each point will add a plane here. Between them lies the cone of solutions."
            )
            return
        shape, tip, keys = self._shape(scene), self.view(np.zeros(3)), list[Key]()
        sketch.segments(
            self.view([[-way, way * 0] for way in np.eye(3)]), Stroke(theme.faint, 1, "dotted")
        )
        self.draw_axes(sketch, axis_names(scene, [0, 1, 2]), np.zeros(3), 1.0)
        for row in scene.verdict.conflict if scene.verdict and not shape.faces else ():
            self._draw_plane(sketch, scene, row, strong=False)
        for arc, _ in shape.faces:
            sketch.fill([[tip, *self.view(arc)]], theme.classes[2], 0.22)
        sketch.segments(
            [[tip, self.view(arc[0])] for arc, _ in shape.faces], Stroke(theme.good, 1, alpha=0.8)
        )
        for arc, row in shape.faces:
            sketch.line(self.view(arc), Stroke(theme.classes[data.points.labels[row]], 2.2))
        if shape.faces:
            keys.append(solutions_key(theme))
        for row in scene.singled_out:
            self._draw_plane(sketch, scene, row, strong=True)
        pinned = [self.view(weights / shape.scale) for weights in pinned_weights(scene)]
        sketch.legend(
            keys + draw_trail(sketch, self.view(travelled(scene) / shape.scale), pinned, scene)
        )
