"""The arrows on the plane: w, and at an update the point's x, and ηx added to the old w."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import number, rounded
from ....core.numbers.polygons import chord
from ....core.wording.naming import in_own_names
from ....state.scene import Scene
from ..drawing.labels import Labels
from ..drawing.lens import Lens
from ..drawing.sketch import Arrow, Key, Sketch
from .boundary import conditions
from .regions import Flat

_ROUND_SCALES = np.array([1, 1.5, 2, 3, 4, 5, 7])
_INSET = 14
_NAME_SHARES = np.array([0.55, 0.7, 0.4, 0.85, 0.25])[:, None]


@dataclass(frozen=True)
class ArrowScale:
    """How many `times` as long the weights are drawn, and whether they fit at the origin."""

    times: float
    at_origin: bool


def _in_pixels(regions: Flat, lens: Lens, weights: Floats) -> Floats:
    return np.asarray(regions.vector(weights) / lens.pixel * [1, -1])


def choose_scale(regions: Flat, lens: Lens, scene: Scene) -> ArrowScale:
    """One round scale at which every w of the run stays in view, and ηx is no longer than x."""
    tips = _in_pixels(regions, lens, scene.analyses.framed_path(scene.unit))
    longest, side = float(np.hypot(*tips.T).max()), min(lens.width, lens.height)
    # On unequal scales, w could not be both at right angles to the line and a sum of steps ηx.
    if not (1e-100 < longest < 1e100 and lens.equal):
        return ArrowScale(0.0, False)
    origin, free = lens.px((0, 0)), 0.3 * side / longest
    room = np.where(tips > 0, lens.middle * 2 - origin, origin) - _INSET
    fitting = min(float((room / np.maximum(np.abs(tips), 1e-200)).min()), free * 1.5)
    at_origin = lens.holds(origin, _INSET) and fitting > free * 0.5
    most = fitting if at_origin else free
    if not scene.data.unit.linear:
        most = min(most, 1 / float(scene.problem.stride))
    power = 10.0 ** np.floor(np.log10(most))
    return ArrowScale(
        float(_ROUND_SCALES[_ROUND_SCALES * power <= most * 1.001][-1] * power), at_origin
    )


def point_to_line(sketch: Sketch, half: Floats) -> list[Key]:
    """An arrow at the edge of the plot, towards a line that is out of view."""
    lens, stroke = sketch.lens, Arrow(sketch.theme.ink, 2.4)
    distance = float(half[:2] @ lens.middle + half[2])
    way = -np.sign(distance) * half[:2]
    tip = lens.middle + way / np.abs(way / (lens.middle - 3)).max()
    sketch.arrow(tip - way * 22, tip, stroke)
    away = abs(distance) * lens.pixel[0]
    return [
        (
            stroke,
            "the line is out of view"
            + (f", {rounded(away, 2)} from the centre" if lens.equal else ""),
        )
    ]


def _on_line(lens: Lens, half: Floats, tips: Floats) -> Floats:
    """A place on the line for arrows to stand. Near an edge they step off it, not out of sight."""
    foot = np.mean(chord(lens.frame, half) or [tuple(lens.middle)], axis=0)
    foot = foot + np.maximum(_INSET - foot - tips.min(axis=0), 0)
    return np.asarray(foot - np.maximum(foot + tips.max(axis=0) - lens.middle * 2 + _INSET, 0))


class Arrows:
    """Draws the arrows of one scene. They are named afterwards, when all else has been drawn."""

    def __init__(self, sketch: Sketch, labels: Labels, regions: Flat, scene: Scene) -> None:
        self._sketch, self._labels, self._regions, self._scene = sketch, labels, regions, scene
        self._x = in_own_names(scene.data, "x")
        self._drawn: list[tuple[Floats, Floats, Floats, str, Arrow]] = []

    def _arrow(self, tail: Floats, tip: Floats, stroke: Arrow, name: str, rest: Floats) -> None:
        """The name will go on the side that is away from the `rest` of the picture."""
        if (length := np.hypot(*(tip - tail))) < 2:
            return
        self._sketch.arrow(tail, tip, stroke)
        self._labels.keep_line_clear([tail, tip])
        self._labels.keep_spot_clear(tip, 4)
        side = (tip - tail)[::-1] * [1, -1] / length
        self._drawn.append((tail, tip, side if side @ (tail - rest) >= 0 else -side, name, stroke))

    def name(self) -> list[Key]:
        """Name each arrow beside itself, or else in the key."""
        keys: list[Key] = []
        for tail, tip, side, name, stroke in reversed(self._drawn):
            # On its inner side, the name of an arrow in the triangle would seem to be another's.
            sides = (side, -side) if name == self._x or len(self._drawn) == 1 else (side,)
            along = tail + (tip - tail) * _NAME_SHARES
            places = [(at, way, 7.0) for way, at in product(sides, along)]
            ink, bold = (self._sketch.theme.muted, False) if name == "old w" else (stroke.ink, True)
            if not self._labels.put(name, places, ink, bold) and not self._labels.beside(
                (tail + tip) / 2, name, ink, way=side, gap=3, bold=bold, tries=slice(1, 3)
            ):
                keys.insert(0, (stroke, name))
        return keys

    def _draw_x(self, ink: str, rest: Floats) -> None:
        lens, scene = self._sketch.lens, self._scene
        assert scene.frame.point is not None
        origin, point = lens.px((0, 0)), lens.px(self._regions.projection.spots(scene.frame.point))
        if (length := float(np.hypot(*(point - origin)))) > 16 and lens.holds(point):
            way = (point - origin) / length
            room = np.where(way > 0, point, lens.middle * 2 - point) / np.maximum(np.abs(way), 1e-9)
            tail = origin if lens.holds(origin) else point - way * room.min()
            self._arrow(tail, point - way * 9, Arrow(ink, 1.4, "dashed"), self._x, rest)

    def _draw_shift(self, ink: str) -> None:
        """Only the bias has changed, so the line has slid."""
        lens, scene, settings = self._sketch.lens, self._scene, self._scene.problem.settings
        old, now = (weights[scene.unit] for weights in (scene.frame.before.weights, scene.weights))
        before, after = (self._regions.half(conditions(scene.data, w)[0]) for w in (old, now))
        if ends := chord(lens.frame, before):
            tail = np.array(ends[0]) * 0.62 + np.array(ends[1]) * 0.38
            tip = tail - after[:2] * (after[:2] @ tail + after[2])
            change = (scene.frame.after.weights[scene.unit, -1] - old[-1]) * settings.bias_sign
            name = f"{settings.bias_symbol} {'+' if change > 0 else '−'} {rounded(abs(change))}"
            self._arrow(tail, tip, Arrow(ink, 2), name, lens.middle)

    def draw(self, scale: ArrowScale) -> list[Key]:
        """w, and whatever this step has added to it."""
        scene, regions, theme, lens = (
            self._scene,
            self._regions,
            self._sketch.theme,
            self._sketch.lens,
        )
        data, frame, unit = scene.data, scene.frame, scene.unit
        moments = frame.before.weights[unit], scene.weights[unit], frame.after.weights[unit]
        old, now, new = _in_pixels(regions, lens, np.array(moments)) * scale.times
        if np.abs([old, now]).max() > 1e4:
            return []
        stepped = scene.has_ghost and bool((old != new).any())
        foot = lens.px((0, 0))
        if not scale.at_origin:
            half = regions.half(conditions(data, scene.weights[unit])[0])
            foot = _on_line(lens, half, np.array([now, old] if stepped else [now]))
        if len(regions.projection.columns) == 1:
            foot = foot - [0, 44 * theme.scale]
        # Only the inputs as they are drawn, one point at a time, make a step that lies along x.
        along_x = data.features.to_plain is None and not data.settings.rule.batch
        times = (
            frame.row(unit).multiple.item() if scene.lit is not None and not scene.concealed else 0
        )
        ink = theme.classes[data.points.labels[scene.lit]] if times else theme.ink
        if times and along_x and len(regions.projection.columns) == 2:
            self._draw_x(ink, foot + now)
        if stepped:
            # Arrows that lie along one another are moved a little apart.
            apart = np.zeros(2)
            if old.any() and abs(old[0] * new[1] - old[1] * new[0]) < 2 * np.hypot(*old):
                apart = old[::-1] * [1, -1] / np.hypot(*old) * 7 * theme.scale
            count = "" if abs(times) == 1 else number(abs(times))
            name = (
                "step"
                if data.unit.linear or not along_x
                else f"{'+' if times > 0 else '−'}{count}η{self._x}"
            )
            self._arrow(
                foot + apart, foot + old + apart, Arrow(theme.faint, 1.6), "old w", foot + now
            )
            if not old.any():
                name = f"w = {name.lstrip('+')}"
            tail, tip = foot + old + 2 * apart, foot + now + 2 * apart
            self._arrow(tail, tip, Arrow(ink, 2.6), name, foot)
        elif scene.has_ghost and np.array_equal(moments[0][:-1], moments[2][:-1]):
            self._draw_shift(ink)
        if not stepped or old.any():
            self._arrow(
                foot, foot + now, Arrow(theme.ink, 2.2), "w", foot + (old if stepped else 0)
            )
        if not scale.times and moments[1][:-1].any():
            return [((), "w is left out, as the axes have unequal scales")]
        if not (now.any() or stepped):
            return []
        what = f"w and η{self._x} are" if stepped and along_x and not data.unit.linear else "w is"
        size = "true to size" if scale.times == 1 else f"{rounded(scale.times)} times as long"
        return [((), f"{what} drawn {size}")]
