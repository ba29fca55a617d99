"""Drawing what the weights decide: the shaded sides, the line, and where it was before."""

from itertools import combinations
from typing import Any

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.polygons import chord
from ....core.numbers.sphere import directions
from ....core.training.dataset import Dataset
from ....state.scene import Scene
from ...kit.theme import Theme, mixed
from ..drawing.labels import Labels
from ..drawing.markers import Marker, swatch
from ..drawing.sketch import Key, Sketch, Stroke
from .regions import Gated, Regions


def conditions(data: Dataset, weights: Floats) -> Floats:
    """One unit's weights as sums that are all at least 0 where it outputs class 1."""
    if data.fitting:
        return weights[None]
    bias, (low, *high) = np.eye(1, data.width, data.width - 1)[0], data.unit.levels
    # A whole region can tie, and must then be shaded as the tie rule says.
    nudge = (np.abs(weights).max() * 1e-13 or 1e-200) * (1 if any(data.unit.tie_outputs) else -1)
    return np.array([weights - bias * (low - nudge), *(bias * top - weights for top in high)])


def has_sides(data: Dataset, weights: Floats) -> bool:
    """Where every point ties and a tie is a mistake, neither class has any of the plane."""
    return not data.fitting and bool(weights.any() or not data.unit.tie_is_mistake)


def has_moved(scene: Scene) -> bool:
    """Whether this step has moved the line, and not merely scaled its weights."""
    if not scene.has_ghost or scene.data.unit.linear:
        return scene.has_ghost
    old, new = directions(
        np.array([at.weights[scene.unit] for at in (scene.frame.before, scene.frame.after)])
    )
    return bool((np.abs(old - new) > 1e-14 * np.abs(old)).any())


def old_line_stroke(theme: Theme) -> Stroke:
    """How the line is drawn as it was before this step."""
    return Stroke(theme.muted, 1.4, "dashed")


def shade(sketch: Sketch, regions: Regions, scene: Scene, alone: bool) -> list[Key]:
    """Each class's region, and where no unit or several fire; or one unit's two sides `alone`."""
    theme, data, weights = sketch.theme, scene.data, scene.weights
    if not has_sides(data, weights[scene.unit] if alone else weights):
        return []
    if data.units == 1 or alone:
        label = data.unit_classes[scene.unit]
        rest = theme.side(0) if data.units == 1 else theme.card
        sketch.fill([sketch.lens.frame], rest)
        sketch.fill(regions.region(conditions(data, weights[scene.unit])), theme.side(label))
        if data.units > 1:
            return [(swatch(theme, theme.side(label)), "this unit fires")]
        return [((swatch(theme, theme.side(1)), swatch(theme, rest)), "each class's side")]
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
        (swatch(theme, theme.card, theme.faint), "no unit fires"),
        (Marker("hatch", 11 * theme.scale, "", theme.muted), "several fire"),
    ]


def shade_change(sketch: Sketch, regions: Regions, scene: Scene) -> list[Key]:
    """Where this step has changed the followed unit's answer, in the shade of the new answer."""
    theme, data, unit = sketch.theme, scene.data, scene.unit
    moments = scene.frame.before.weights[unit], scene.weights[unit]
    if not all(has_sides(data, weights) for weights in moments):
        return []
    old, now = (conditions(data, weights)[0] for weights in moments)
    inks = theme.side(1, gained=True), theme.side(0, gained=True)
    if data.units > 1:
        inks = theme.side(unit, gained=True), mixed(theme.card, theme.faint, 0.35)
    marks = []
    for ink, both in zip(inks, ([now, -old], [-now, old]), strict=True):
        rings = regions.region(np.array(both))
        if any(map(len, rings)):
            sketch.fill(rings, ink)
            marks.append(swatch(theme, ink))
    return [(tuple(marks), "changed side")] if marks else []


def outline(
    sketch: Sketch, regions: Regions, data: Dataset, weights: Floats, stroke: Stroke
) -> list[Any]:
    """Draw one unit's boundary, and give its pieces."""
    pieces = [piece for side in conditions(data, weights) for piece in regions.edge(side)]
    sketch.lines(pieces, stroke)
    return pieces


def draw_gates(sketch: Sketch, labels: Labels, regions: Gated, data: Dataset) -> list[Key]:
    """The hidden units' lines, each with an arrow to the side where it fires."""
    theme, stroke = sketch.theme, Stroke(sketch.theme.other, 1.6, "dashed")
    for name, half in zip(data.features.names, regions.halves, strict=True):
        sketch.edge(half, stroke)
        if ends := chord(sketch.lens.frame, half):
            at = np.array(ends[0]) * 0.85 + np.array(ends[1]) * 0.15
            sketch.arrow(at, tip := at + half[:2] * 26 * theme.scale, Stroke(theme.other, 1.4))
            labels.beside(tip, name, theme.other, way=half[:2], gap=3, bold=True)
    return [(stroke, "hidden units")]


def draw_lines(sketch: Sketch, regions: Regions, scene: Scene, alone: bool) -> list[list[Any]]:
    """Draw every unit's line, or the followed one's `alone`, and give the pieces of each."""
    theme, data, unit = sketch.theme, scene.data, scene.unit
    if data.units == 1 or alone:
        return [outline(sketch, regions, data, scene.weights[unit], Stroke(theme.ink, 2.8))]
    return [
        outline(sketch, regions, data, weights, Stroke(theme.classes[k], 3.2 if k == unit else 1.4))
        for k, weights in enumerate(scene.weights)
    ]
