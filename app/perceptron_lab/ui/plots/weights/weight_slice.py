"""A flat slice of weight space: each point's constraint, and where every point is right."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ....core.analysis.separability import signed_rows
from ....core.numbers.arrays import Floats, Ints
from ....core.numbers.decimals import number
from ....core.numbers.polygons import Polygon, box, clip, clip_many, minkowski_sum
from ....core.numbers.sampling import fair_sample
from ....core.rules.conventions import Bias
from ....state.scene import Scene
from ....state.session import Offer
from ...kit.theme import Theme, colour, mixed
from ..drawing.lens import Lens
from ..drawing.markers import Marker
from ..drawing.sketch import Key, Sketch, Stroke
from .weight_plane import WeightPlane, cut_text, weight_pair

_MOST_LINES = 120
_CELL = 2
_SHADES = 48
_UNSEEN_PIXELS = 0.1


def constraints(scene: Scene, rows: Ints) -> Floats:
    """y·x for some points, as (count, width): the weights w that get one right have row·w > 0."""
    data = scene.data
    return signed_rows(data.values[rows], data.everyone.wanted[scene.unit, rows], 1.0)


def solutions_key(theme: Theme) -> Key:
    """The legend's entry for the weights that get every point right."""
    return Marker("square", 11 * theme.scale, theme.good_wash, theme.good), "every point right"


def _in_slice(rows: Floats, cut: Floats, pair: list[int], room: float = 0.0) -> Floats:
    rest = cut.copy()
    rest[pair] = 0
    return np.column_stack([rows[:, pair], rows @ rest - room])


def _count_wrong(halves: Floats, lens: Lens) -> Ints:
    """How many half-planes each cell lies outside, found by where each edge crosses each row."""
    rows, columns = int(lens.height // _CELL) + 1, int(lens.width // _CELL) + 1
    a, b, c = halves.T
    a = np.where(np.abs(a) < 1e-9, 1e-9, a)
    ys = (np.arange(rows)[:, None] + 0.5) * _CELL
    crossing = np.clip((ys * b + c) * (-1 / _CELL / a) + 0.5, 0, columns).astype(np.intp)
    crossing += np.arange(rows)[:, None] * (columns + 1)
    size = rows * (columns + 1)
    change = np.bincount(crossing[:, a < 0].ravel(), minlength=size) - np.bincount(
        crossing[:, a > 0].ravel(), minlength=size
    )
    return np.asarray(change.reshape(rows, -1)[:, :-1].cumsum(axis=1) + np.count_nonzero(a > 0))


def _chords(halves: Floats, lens: Lens) -> Floats:
    """(count, 2, 2) ends that reach past the plot, for those edges that come near it."""
    reach = float(np.hypot(*lens.middle))
    distance = halves[:, :2] @ lens.middle + halves[:, 2]
    near = np.abs(distance) < reach
    feet = lens.middle - halves[near, :2] * distance[near, None]
    along = halves[near, 1::-1] * [reach, -reach]
    return np.stack([feet - along, feet + along], axis=1)


class WeightSlice(WeightPlane):
    """The slice of weight space, in which darker means more points wrong."""

    def landmarks(self, scene: Scene) -> list[Floats]:
        marks = [np.zeros(scene.data.width)]
        if scene.run.status == "converged":
            marks.append(scene.run.weights[scene.unit] * 1.25)
        if scene.attention.proof and (promise := scene.analyses.mistake_bound(scene.unit)):
            marks.append(promise.generous)
        return marks

    def chosen_cut(self, scene: Scene) -> Floats | None:
        if scene.attention.proof and (promise := scene.analyses.mistake_bound(scene.unit)):
            return promise.generous
        if scene.attention.cut is not None:
            return np.append(scene.standing.weights[scene.unit, :-1], scene.attention.cut)
        return None

    def _drawn_rows(self, scene: Scene) -> Ints:
        train = scene.data.train
        return self.memo(
            "rows", scene.problem, lambda: train.rows[fair_sample(train.labels, _MOST_LINES)]
        )

    def _halves(self, scene: Scene, rows: Ints) -> Floats:
        return self.lens.half(
            _in_slice(constraints(scene, rows), self.cut(scene), weight_pair(scene))
        )

    def _rest(self, scene: Scene) -> tuple[object, ...]:
        """All that the backdrop depends on."""
        pair = weight_pair(scene)
        others = np.delete(self.cut(scene), pair).tobytes()
        return scene.problem, scene.unit, tuple(pair), others, self.lens

    def _room(self, scene: Scene) -> Polygon | None:
        """Where every point is right in this slice, or None while that cannot be said."""
        verdict = scene.verdict
        rows = scene.analyses.binding_rows(scene.unit) if verdict and verdict.separable else None
        if rows is None:
            return None

        def find() -> Polygon:
            halves = self._halves(scene, rows)
            polygon = clip_many(box(-1e7, -1e7, 1e7, 1e7), halves, _UNSEEN_PIXELS)
            if not polygon:
                return []
            x, y = np.subtract(polygon, polygon[0]).T
            return polygon if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-6 else []

        return self.memo("room", self._rest(scene), find)

    def _better_bias(self, scene: Scene) -> float | None:
        """Any bias of the right sign has a solution, so the nearest is one update past zero."""
        learned = scene.problem.settings.bias is Bias.LEARNED and scene.data.width == 3
        if not (learned and self._room(scene) == [] and scene.glide in (0, 1)):
            return None
        promise = scene.analyses.mistake_bound(scene.unit)
        sign = np.sign(promise.generous[-1]) if promise else 0
        wrong_sign = sign and sign != np.sign(self.cut(scene)[-1])
        return float(sign * scene.problem.stride) if wrong_sign else None

    def caption(self, scene: Scene) -> str:
        if not scene.data.size:
            return ""
        verdict, room = scene.verdict, self._room(scene)
        parts = [cut_text(scene, self.settled_cut(scene)) or "exact: no other weight learns"]
        if scene.attention.proof and self.chosen_cut(scene) is not None and scene.data.free > 2:
            parts = ["cut through g"]
        if verdict and verdict.separable is False:
            parts.append("no solution anywhere")
        elif room == []:
            sliced = scene.data.free > 2
            parts.append("solutions lie outside this slice" if sliced else "solved only on a tie")
        elif room and not clip(room, self.lens.walls()):
            parts.append("solutions are out of view")
        elif scene.data.free > 2:
            parts.append("the path is projected")
        if scene.data.size > _MOST_LINES:
            parts.append(f"{len(self._drawn_rows(scene))} of the lines")
        return "  ·  ".join(parts)

    def offer(self, scene: Scene) -> Offer | None:
        if self.session is None or not scene.data.size:
            return None
        if scene.attention.cut is not None:
            return Offer("Follow the run", partial(self.session.attend, cut=None))
        if (bias := self._better_bias(scene)) is None or self.session.playback.playing:
            return None
        settings = scene.problem.settings
        label = f"Cut at {settings.bias_symbol} = {number(bias * settings.bias_sign, 3, 5)}"
        return Offer(label, partial(self.session.attend, cut=bias))

    def hovered_row(self, pixel: Floats, scene: Scene) -> int | None:
        rows = self._drawn_rows(scene)
        distances = np.abs(self._halves(scene, rows) @ [*pixel, 1])
        return int(rows[distances.argmin()]) if distances.min() < 4 else None

    def _backdrop(self, scene: Scene) -> tuple[NDArray[np.uint32], list[tuple[int, Floats]]]:
        theme, rows = self.theme, self._drawn_rows(scene)
        halves, labels = self._halves(scene, rows), scene.experiment.points.labels[rows]
        inks = (mixed(theme.card, theme.shade, 0.62 * k / _SHADES) for k in range(_SHADES + 1))
        shades = self.memo("shades", None, lambda: np.array([colour(i).rgba() for i in inks], "u4"))
        table = shades[np.ceil(np.linspace(0, 1, len(rows) + 1) ** 0.8 * _SHADES).astype(np.intp)]
        lined = np.hypot(halves[:, 0], halves[:, 1]) > 0.5
        lines = [
            (int(k), _chords(halves[lined & (labels == k)], self.lens)) for k in np.unique(labels)
        ]
        return table[_count_wrong(halves, self.lens)], lines

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, data = self.theme, scene.data
        if not data.size:
            sketch.note(
                "Each point will draw a line here: weights on one side of it get that point right."
            )
            return
        picture, lines = self.memo("backdrop", self._rest(scene), lambda: self._backdrop(scene))
        sketch.image(picture, _CELL, opaque=True)
        region = clip(self._room(scene) or [], self.lens.walls())
        sketch.fill([region], theme.good_wash)
        keys = self._draw_generous(sketch, scene)
        for label, ends in lines:
            sketch.segments(
                ends, Stroke(theme.classes[label], alpha=0.6 if data.size < 30 else 0.3)
            )
        sketch.line([*region, *region[:1]], Stroke(theme.good, 1, alpha=0.6))
        for row, shaded in (scene.lit, False), (scene.attention.hover, True):
            if row is not None and data.trained[row]:
                half = self._halves(scene, np.array([row]))[0]
                ink = theme.classes[data.points.labels[row]]
                if shaded:
                    sketch.fill([clip(self.lens.frame, [-half])], theme.bad, 0.16)
                sketch.edge(half, Stroke(ink, 2.8))
        if not keys and (place := self._label_place(scene, region)) is not None:
            sketch.text(place, "every point right", theme.good, size=13)
        elif region:
            keys.append(solutions_key(theme))
        if self.figure:
            keys.append(
                (Marker("square", 11, mixed(theme.card, theme.shade, 0.5)), "shade: points wrong")
            )
        sketch.legend(self.draw_path(sketch, scene) + keys)

    def _label_place(self, scene: Scene, region: Polygon) -> Floats | None:
        """Where the region's name fits inside it, clear of the whole run's path."""
        if not region:
            return None
        corners, half = np.array(region), np.array([60, 11]) * self.theme.scale
        sides, middle = np.roll(corners, -1, axis=0) - corners, corners.mean(axis=0)
        path = self.lens.px(scene.analyses.path(scene.unit).weights[:200, weight_pair(scene)])
        needed = np.abs(sides[:, ::-1]) @ half
        for place in (middle, *(middle + (corners - middle) * 0.4)):
            away = place - corners
            inside = (np.abs(sides[:, 0] * away[:, 1] - sides[:, 1] * away[:, 0]) >= needed).all()
            if inside and not (np.abs(path - place) < half + np.array([8, 22])).all(axis=1).any():
                return np.asarray(place)
        return None

    def _draw_generous(self, sketch: Sketch, scene: Scene) -> list[Key]:
        theme = self.theme
        promise = scene.analyses.mistake_bound(scene.unit) if scene.attention.proof else None
        rows = scene.analyses.binding_rows(scene.unit) if promise else None
        if promise is None or rows is None:
            return []
        pair = weight_pair(scene)
        hulls = (
            scene.analyses.hulls(scene.unit) if scene.data.free == scene.data.width == 3 else None
        )
        if hulls and all(map(len, hulls)):
            # A slice through g can be that one point, so show the region's shadow along b.
            below, above = (scene.data.values[corners] for corners in hulls)
            gaps = minkowski_sum(above, -below)
            halves = np.column_stack([gaps, np.full(len(gaps), -2 * promise.room)])
            name = "generous at some b"
        else:
            halves = _in_slice(constraints(scene, rows), promise.generous, pair, promise.room)
            name = "generous"
        region = clip_many(self.lens.frame, self.lens.half(halves), _UNSEEN_PIXELS)
        sketch.hatch([region], Stroke(theme.good, alpha=0.5))
        sketch.line([*region, *region[:1]], Stroke(theme.good, 1.2, "dashed"))
        at = self.lens.px(promise.generous[pair])
        sketch.line(
            [self.lens.px(scene.weights[scene.unit, pair]), at], Stroke(theme.good, 1.2, "dotted")
        )
        sketch.markers(at, Marker("diamond", 12 * theme.scale, theme.good, theme.card))
        sketch.text(at + np.array([9, 0]), "g", theme.good, anchor=(0, 0.5), bold=True, plate=True)
        return [(Marker("hatch", 11 * theme.scale, "", theme.good), name)]
