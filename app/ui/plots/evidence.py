"""What the plane shows on request: hulls, the widest gap, other lines, and a conflict."""

from itertools import combinations

import numpy as np

from ...core.decimals import rounded
from ...core.frame import Standing
from ...core.problem import Problem
from ...state.scene import Scene
from .boundary import outline
from .crowd import Crowd
from .markers import Marker
from .projection import Projection
from .sketch import Key, Sketch, Stroke
from .terrain import Terrain


def _errors(scene: Scene, name: str, standing: Standing) -> str:
    if standing.problem.fitting or not (counts := scene.study.wrong_counts(name, standing)):
        return ""
    tested = f", {counts[1]:,} in test" if standing.problem.tested.any() else ""
    return f": {counts[0]:,} wrong{tested}"


def same_features(one: Problem, other: Problem) -> bool:
    """Whether the weights of two problems on the same points mean the same thing."""
    return (
        one.units == other.units
        and one.fitting == other.fitting
        and np.array_equal(one.values[:50], other.values[:50])
    )


def draw_other_lines(sketch: Sketch, terrain: Terrain, scene: Scene) -> list[Key]:
    """The least-squares, pocket, averaged and pinned lines, as far as they apply."""
    look, problem, view, study = sketch.look, scene.problem, scene.experiment.view, scene.study
    lines = []
    if (
        problem.rule.continuous
        and problem.size
        and (problem.fitting or problem.bowl.minimum[scene.unit, :-1].any())
    ):
        lines.append((problem.bowl.minimum, Stroke(look.good, 1.6, "dashed"), "least squares"))
    if view.pocket and not problem.fitting and (pocket := study.pocket()):
        best = pocket.at(scene.settled_step)
        name = "best of those tried" if pocket.sampled else "best so far"
        lines.append(
            (best.weights, Stroke(look.good, 2.2, "chain"), name + _errors(scene, name, best))
        )
    if view.averaged and (average := study.average()):
        mean = average.at(scene.settled_step)
        lines.append(
            (
                mean.weights,
                Stroke(look.accent, 2.4, "dotted"),
                "averaged" + _errors(scene, "averaged", mean),
            )
        )
    for weights, stroke, _ in lines:
        outline(sketch, terrain, problem, weights[scene.unit], stroke)
    keys: list[Key] = [(stroke, name) for _, stroke, name in lines]
    if (pinned := scene.pinned) and same_features(problem, pinned.problem):
        stroke = Stroke(look.other, 1.8, "dashed")
        outline(sketch, terrain, pinned.problem, pinned.run.weights[scene.unit], stroke)
        keys.append((stroke, "end of pinned run"))
    return keys


def draw_gap(sketch: Sketch, projection: Projection, crowd: Crowd, scene: Scene) -> list[Key]:
    """The two hulls, and the widest-gap line between its margins."""
    look, problem, verdict = sketch.look, scene.problem, scene.verdict
    if not scene.experiment.view.hulls or verdict is None or problem.features.to_inputs is None:
        return []
    hulls = scene.study.hulls(scene.unit) if problem.width == 3 else None
    inks = (
        look.classes[0] if problem.units == 1 else look.faint,
        look.classes[problem.unit_classes[scene.unit]],
    )
    for rows, ink in zip(hulls or (), inks, strict=False):
        corners = crowd.pixels(np.append(rows, rows[:1]))
        sketch.fill([corners], ink, 0.16)
        sketch.line(corners, Stroke(ink, 1.2))
    if verdict.widest is None or verdict.margin is None:
        return []
    line, stroke = projection.line(verdict.widest), Stroke(look.good, 2)
    for level in (-1, 1):
        sketch.edge(
            sketch.lens.half(line + np.array([0, 0, level])), Stroke(look.good, 1, "dashed")
        )
    sketch.edge(sketch.lens.half(line), stroke)
    return [(stroke, f"widest gap: margin {rounded(verdict.margin)}")]


def draw_conflict(sketch: Sketch, crowd: Crowd, scene: Scene) -> list[Key]:
    """Join and number the points that prove there is no line."""
    look, verdict = sketch.look, scene.verdict
    if verdict is None or not verdict.conflict or scene.problem.rule.learn is None:
        return []
    if scene.problem.settings.features == "polynomial":
        return []
    rows, wanted = list(verdict.conflict), scene.problem.everyone.wanted[scene.unit]
    if len(rows) <= 4 and scene.problem.features.to_inputs is not None:
        for side in (False, True):
            own = [row for row in rows if wanted[row] == side]
            ink = look.classes[scene.experiment.points.labels[own[0]]] if own else look.ink
            sketch.fill([crowd.pixels(own)], ink, 0.15)
            for pair in combinations(own, 2):
                sketch.line(crowd.pixels(list(pair)), Stroke(ink, 1.6))
    pixels = crowd.pixels(rows)
    for k, (row, pixel) in enumerate(zip(rows, pixels, strict=True)):
        twins = int((np.abs(pixels[:k] - pixel).max(axis=1) < 12).sum())
        if sketch.lens.holds(pixel) and len(rows) <= 8:
            at = pixel + np.array([13, -13 + 26 * twins]) * look.scale
            sketch.text(at, f"{row + 1:,}", look.ink, anchor=(0, 0.5), bold=True, plate=True)
    box = Marker("diamond", (crowd.size + 15) * look.scale, "", look.ink, 1.0)
    sketch.markers(pixels, box)
    straight = scene.problem.features.to_inputs is not None
    name = "these points rule out every line" if straight else "these points still conflict"
    return [(Marker("diamond", 11 * look.scale, "", look.ink), name)]
