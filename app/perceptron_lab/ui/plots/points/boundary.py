"""Drawing what the weights decide: the shaded sides, the line, its ghost and the arrow."""

from itertools import combinations

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import number, rounded
from ....core.numbers.polygons import chord
from ....core.training.dataset import Dataset
from ....state.scene import Scene
from ..drawing.markers import Marker
from ..drawing.sketch import Key, Sketch, Stroke
from .regions import Flat, Gated, Regions


def conditions(data: Dataset, weights: Floats) -> Floats:
    """One unit's weights as sums that are all at least 0 where it outputs class 1."""
    if data.fitting:
        return weights[None]
    bias, (low, *high) = np.eye(data.width)[-1], data.unit.levels
    # A whole region can tie, and must then be shaded as the tie rule says.
    nudge = (np.abs(weights).max() * 1e-13 or 1e-200) * (1 if any(data.unit.tie_outputs) else -1)
    return np.array([weights - bias * (low - nudge), *(bias * top - weights for top in high)])


def shade(sketch: Sketch, regions: Regions, scene: Scene, alone: bool) -> list[Key]:
    """Each class's region, and where no unit or several fire; or one unit's two sides `alone`."""
    theme, data, weights = sketch.theme, scene.data, scene.weights
    # Where every point ties and a tie is a mistake, neither class has any of the plane.
    if data.fitting or (data.unit.tie_is_mistake and data.units == 1 and not weights.any()):
        return []
    if data.units == 1 or alone:
        region = regions.region(conditions(data, weights[scene.unit]))
        sketch.fill([sketch.lens.frame], theme.side(0) if data.units == 1 else theme.card)
        sketch.fill(region, theme.side(data.unit_classes[scene.unit]))
        return []
    sketch.fill([sketch.lens.frame], theme.side(0))
    for unit in range(1, data.units):
        leads = weights[unit] - np.delete(weights, unit, axis=0)
        leads[:unit, -1] -= np.abs(weights).max() * 1e-13 or 1e-200
        sketch.fill(regions.region(leads), theme.side(unit))
    firing = np.array([conditions(data, own)[0] for own in weights])
    sketch.fill(regions.region(-firing), theme.card, 0.72)
    for pair in combinations(range(data.units), 2):
        sketch.hatch(regions.region(firing[list(pair)]), Stroke(theme.faint, alpha=0.45))
    return [
        (Marker("square", 11 * theme.scale, theme.card, theme.faint), "no unit fires"),
        (Marker("hatch", 11 * theme.scale, "", theme.muted), "several fire"),
    ]


def outline(
    sketch: Sketch, regions: Regions, data: Dataset, weights: Floats, stroke: Stroke
) -> None:
    """One unit's boundary."""
    for condition in conditions(data, weights):
        sketch.lines(regions.edge(condition), stroke)


def draw_lines(sketch: Sketch, regions: Regions, scene: Scene, alone: bool) -> None:
    """Every unit's line and the ghost of the one that has just moved; or one line `alone`."""
    theme, data, frame, unit = sketch.theme, scene.data, scene.frame, scene.unit
    if isinstance(regions, Gated):
        for name, half in zip(data.features.names, regions.halves, strict=True):
            sketch.edge(half, Stroke(theme.other, 1.6, "dashed"))
            if ends := chord(sketch.lens.frame, half):
                at = np.array(ends[0]) * 0.85 + np.array(ends[1]) * 0.15
                sketch.arrow(at, at + half[:2] * 26 * theme.scale, Stroke(theme.other, 1.4))
                sketch.text(at + half[:2] * 40 * theme.scale, name, theme.other, size=14, bold=True)
    if scene.has_ghost and not alone:
        outline(
            sketch, regions, data, frame.before.weights[unit], Stroke(theme.faint, 1.4, "dashed")
        )
    for other, weights in enumerate(scene.weights if data.units > 1 and not alone else ()):
        stroke = Stroke(theme.classes[other], 3.2 if other == unit else 1.4)
        outline(sketch, regions, data, weights, stroke)
    if data.units == 1 or alone:
        outline(sketch, regions, data, scene.weights[unit], Stroke(theme.ink, 2.8))


def _point_to_line(sketch: Sketch, half: Floats) -> None:
    lens = sketch.lens
    distance = float(half[:2] @ lens.middle + half[2])
    way = -np.sign(distance) * half[:2]
    tip = lens.middle + way / np.abs(way / (lens.middle - 8)).max()
    sketch.arrow(tip - way * 34, tip, Stroke(sketch.theme.ink, 2.4))
    away, equal = abs(distance) * lens.pixel[0], np.isclose(lens.pixel[0], lens.pixel[1], atol=0)
    far = f", {rounded(away, 2)} from the centre" if equal else ""
    anchor = (0.5 + float(way[0]) / 2, 0.5 + float(way[1]) / 2)
    sketch.text(
        tip - way * 40, f"The line is this way{far}", sketch.theme.ink, anchor=anchor, plate=True
    )


def draw_arrow(sketch: Sketch, regions: Regions, scene: Scene, longest: float) -> None:
    """w, standing on the line, with the old w and the step ± ηx; or where the line has gone.

    `longest` is the greatest length of w in the run, which sets the arrow's scale.
    """
    if not isinstance(regions, Flat):
        return
    lens, theme, data, frame = sketch.lens, sketch.theme, scene.data, scene.frame
    weights = scene.weights[scene.unit]
    half = regions.half(conditions(data, weights)[0])
    if np.hypot(*half[:2]) < 0.5:
        return
    if not (ends := chord(lens.frame, half)):
        _point_to_line(sketch, half)
        return
    if data.fitting:
        return
    reach = min(lens.width, lens.height) * 0.3
    first, along = np.array(ends[0]), np.subtract(ends[1], ends[0])
    origin = lens.px((0, 0))
    near = origin if lens.holds(origin, reach * 0.7) else lens.middle
    foot = first + along * np.clip((near - first) @ along / max(along @ along, 1), 0.2, 0.8)
    moments = frame.before.weights[scene.unit], weights, frame.after.weights[scene.unit]
    old, now, new = map(regions.slope, moments)
    size = max(np.hypot(*old), np.hypot(*new)) if scene.has_ghost else np.hypot(*now)
    share = min(np.hypot.reduce(weights[:-1]) / longest, 1.0) if longest else 1.0
    length = max(np.hypot(*now) * (1 - scene.glide) + size * scene.glide, size / 2)
    scale = reach * (0.45 + 0.55 * share) / length
    # Near an edge the arrows step off the line rather than out of sight.
    tips = np.array([now, old] if scene.has_ghost else [now]) * scale
    inset = 16 * theme.scale
    foot = foot + np.maximum(inset - foot - tips.min(axis=0), 0)
    foot = foot - np.maximum(foot + tips.max(axis=0) - lens.middle * 2 + inset, 0)
    if scene.has_ghost and not np.array_equal(old, new):
        batch = data.settings.rule.batch
        sketch.arrow(foot, foot + old * scale, Stroke(theme.faint, 1.5))
        ink = theme.classes[scene.experiment.points.labels[frame.point]]
        sketch.arrow(foot + old * scale, foot + now * scale, Stroke(ink, 2))
        if not (data.unit.linear or batch) and np.hypot(*(now - old)) * scale > 24:
            middle = (old + now) / 2 * scale
            away = np.array([new[1] - old[1], old[0] - new[0]]) / np.hypot(*(new - old))
            times = frame.row(scene.unit).multiple.item()
            name = f"{'+' if times > 0 else '−'}{'' if abs(times) == 1 else number(abs(times))}ηx"
            at = foot + middle + away * (1 if away @ middle > 0 else -1) * 20 * theme.scale
            sketch.text(at, name, theme.ink, plate=True)
    sketch.arrow(foot, foot + now * scale, Stroke(theme.ink, 2.2))
    # The name goes beside the shaft, on the side away from the old arrow and the step.
    side = np.array([half[1], -half[0]])
    side *= -1 if side @ (old - now) > 0 else 1
    sketch.text(
        foot + now * scale * 0.8 + side * 14 * theme.scale, "w", theme.ink, size=14, bold=True
    )
