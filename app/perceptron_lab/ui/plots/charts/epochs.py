"""The charts against epochs: mistakes, error, and each weight. A click goes to that epoch."""

from functools import partial

import numpy as np
from PySide6.QtGui import QMouseEvent

from ....core.experiment.settings import FeatureKind
from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import counted, number, rounded
from ....core.numbers.polygons import box
from ....core.training.problem import Problem
from ....core.training.standing import Scores
from ....state.analyses import Analyses
from ....state.scene import Scene
from ...kit.theme import SHAPES
from ..drawing.markers import Marker
from ..drawing.sketch import Key, Sketch, Stroke
from ..points.projection import column_name
from ..weights.trail import pinned_name
from .chart import Chart, binned

_FIRST_SPAN = 40
_MOST_BARS = 80
_MOST_WEIGHTS = 6


def _finished_epochs(scene: Scene) -> int:
    step = scene.settled_step
    return scene.run.epochs if step == scene.run.steps else step // max(scene.data.size, 1)


def _span(scene: Scene) -> int:
    """The epochs in view. A long run's axis widens in jumps, so that its first bars can be read."""
    run, pinned = scene.run, scene.pinned
    # A long run that is still growing will most likely reach its limit.
    own = run.problem.epoch_limit if run.status == "running" and run.epochs > 50 else run.epochs
    whole = max(own, pinned.run.epochs if pinned else 0, 3)
    span = _FIRST_SPAN
    while span < scene.frame.epoch:
        span *= 5
    return whole if scene.frame.at_end else min(whole, span)


class _EpochChart(Chart):
    def press(self, pixel: Floats, event: QMouseEvent) -> None:
        self.drag(pixel)

    def drag(self, pixel: Floats) -> None:
        run = self.live.scene.run
        epoch = min(max(round(float(self.lens.data(pixel)[0])), 0), run.epochs)
        self.live.playback.go(min(epoch * run.data.size, run.steps))


class Mistakes(_EpochChart):
    """A bar for each epoch's mistakes. With test points, the counts become percentages."""

    title = "Mistakes per epoch"

    def caption(self, scene: Scene) -> str:
        if not scene.data.size:
            return ""
        made = int(scene.mistakes.sum())
        whose = ", by all units" if scene.data.units > 1 else ""
        return f"{counted(made, 'mistake')} so far{whose}"

    def summary(self, scene: Scene) -> str:
        counts = scene.run.mistakes_per_epoch[: _finished_epochs(scene)][-10:]
        return f"{self.caption(scene)}. Latest epochs: {', '.join(map(str, counts)) or 'none'}."

    def _scale(self, scene: Scene, count: int) -> float:
        return 100 / max(count, 1) if len(scene.data.test) else 1.0

    def arrange(self, scene: Scene) -> None:
        data, curves, pinned = scene.data, scene.analyses.curves(), scene.pinned

        def highest() -> float:
            counts = [
                run.mistakes_per_epoch for run in (scene.run, *([pinned.run] if pinned else []))
            ]
            counts += [curves.train.wrong[1:]] if curves else []
            top = max(int(values.max(initial=1)) for values in counts) * self._scale(
                scene, data.size
            )
            tested = curves.test.wrong[1:].max(initial=0) if curves and curves.test else 0
            return float(max(top, tested * self._scale(scene, len(data.test))))

        self.axes["left"].whole = True
        self.name_axes("epoch", "per 100 points" if len(data.test) else "points")
        rows = 1 + (bool(pinned) or len(data.test) > 0)
        top = self.memo("top", (scene.run, curves, pinned), highest)
        self.frame_chart((0.4, _span(scene) + 0.6), (0, top), rows)

    def _draw_bars(self, sketch: Sketch, scene: Scene) -> None:
        theme, run, frame, span = self.theme, scene.run, scene.frame, _span(scene)
        counts = run.mistakes_per_epoch[: frame.epoch].astype(np.float64)
        if not len(counts):
            return
        counts[-1] = scene.mistakes.sum() - counts[:-1].sum()
        heights = counts * self._scale(scene, run.data.size)
        tops = self.lens.px(np.column_stack([np.arange(len(counts)) + 1, heights]))
        base, half = self.lens.px((0, 0))[1], max(0.32 / self.lens.pixel[0], 1.0)
        if span <= _MOST_BARS:
            bars = [box(x - half, base, x + half, min(y, base - 1.5)) for x, y in tops[:-1]]
            sketch.fill(bars, theme.faint, 0.75)
        elif len(tops) > 1:
            xs, highest, _, _ = binned(tops[:-1], 2)
            sketch.fill(
                [[(xs[0], base), *zip(xs, highest, strict=True), (xs[-1], base)]], theme.faint, 0.6
            )
        x, y = tops[-1]
        sketch.fill([box(x - half, base, x + half, min(y, base - 2))], theme.ink)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, data, curves = self.theme, scene.data, scene.analyses.curves()
        if not data.size:
            sketch.note("Press Space, and each pass through the points adds a bar here.")
            return
        self._draw_bars(sketch, scene)
        done, span, after = _finished_epochs(scene), _span(scene), Stroke(theme.bad, 1.6)
        keys: list[Key] = [(Marker("square", 11 * theme.scale, theme.faint), "mistakes during")]
        lines = [(curves and curves.train, data.size, after, "circle", "points wrong after")]
        if len(data.test):
            tested, stroke = curves and curves.test, Stroke(theme.accent, 1.6, "dashed")
            lines.append((tested, len(data.test), stroke, "diamond", "test points wrong"))
        for scores, count, stroke, shape, name in lines:
            keys.append(self.key(stroke, shape, name))
            if scores:
                wrong = scores.wrong[1 : done + 1] * self._scale(scene, count)
                self.series(sketch, np.arange(len(wrong)) + 1, wrong, stroke, shape, span)
        if pinned := scene.pinned:
            counts = pinned.run.mistakes_per_epoch[: span + 1] * self._scale(
                scene, pinned.data.size
            )
            stroke = Stroke(theme.other, 1.5)
            self.series(sketch, np.arange(len(counts)) + 1, counts, stroke, "square", span)
            keys.append(self.key(stroke, "square", f"{pinned_name(scene)}, mistakes"))
        sketch.legend(keys)


class Error(_EpochChart):
    """E after each epoch, on a scale of powers of ten."""

    title = "Error per epoch"

    def caption(self, scene: Scene) -> str:
        shared = " ÷ the points in each set" if len(scene.data.test) else ""
        summed = ", over all units" if scene.data.units > 1 else ""
        return f"½ Σ (target − ŷ)²{shared}{summed}" if scene.data.size else ""

    def _lines(self, scene: Scene) -> list[tuple[Floats, Stroke, str, str, bool]]:
        """Each series' powers of ten, how it is drawn, and whether it grows as the run plays."""
        theme, data, curves = self.theme, scene.data, scene.analyses.curves()
        if curves is None or not data.size:
            return []

        def powers(scores: Scores, count: int) -> Floats:
            share = count if len(data.test) else 1
            # Below this an error is as good as 0, which a scale of powers cannot show.
            return np.log10(np.maximum(scores.error, scene.problem.descent.tolerance) / share)

        values = powers(curves.train, data.size)
        lines = [(values, Stroke(theme.ink, 1.8), "circle", "training", True)]
        if curves.test:
            values = powers(curves.test, len(data.test))
            lines.append((values, Stroke(theme.accent, 1.6, "dashed"), "diamond", "test", True))
        pinned: Analyses | None = scene.pinned
        if pinned and pinned.data.unit.linear and (theirs := pinned.curves()):
            values = powers(theirs.train, max(pinned.data.size, 1))
            lines.append((values, Stroke(theme.other, 1.5), "square", pinned_name(scene), False))
        return lines

    def arrange(self, scene: Scene) -> None:
        values = np.concatenate([line[0] for line in self._lines(scene)] or [np.zeros(1)])
        self.axes["left"].powers = True
        self.name_axes("epoch", "E per point" if len(scene.data.test) else "E")
        powers = float(np.floor(values.min())), float(np.ceil(values.max() + 1e-9))
        self.frame_chart((-0.02 * _span(scene), _span(scene) * 1.02), powers)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        self.draw_grid(sketch)
        keys, data = [], scene.data
        for values, stroke, shape, name, grows in self._lines(scene):
            shown = values[: _finished_epochs(scene) + 1] if grows else values[: _span(scene) + 2]
            self.series(sketch, np.arange(len(shown)), shown, stroke, shape, _span(scene))
            keys.append(self.key(stroke, shape, name))
        if keys and (least := scene.problem.bowl.least) > 0:
            level = np.log10(least / (data.size if len(data.test) else 1))
            sketch.edge(
                self.lens.half((0, 1, -level)), stroke := Stroke(self.theme.good, 1.3, "dashed")
            )
            keys.append((stroke, "least possible"))
        sketch.legend(keys)


def _as_shown(problem: Problem, weights: Floats) -> Floats:
    return problem.settings.in_notation(problem.reported(weights))


class Weights(_EpochChart):
    """Each weight against time, beside the value at which it belongs."""

    title = "Weights over time"

    def _weight_names(self, scene: Scene) -> list[str]:
        data = scene.data
        names = data.settings.weight_names(data.width)
        if data.settings.features is FeatureKind.PLAIN:
            for j in range(data.width - 1):
                if not (own := column_name(data.points, j)).startswith("x"):
                    names[j] = own
        return names[: data.free]

    def caption(self, scene: Scene) -> str:
        reported = scene.problem.reported
        frame, best = scene.frame, reported(scene.problem.bowl.minimum[scene.unit])
        before, after = (
            np.abs(reported(at.weights[scene.unit]) - best) for at in (frame.before, scene.standing)
        )
        names, further = self._weight_names(scene), after > before + 1e-9 * np.abs(best).max()
        if worse := [name for j, name in enumerate(names) if further[j]]:
            return f"{', '.join(worse[:4])} got worse at this step"
        return "dashed: the least-squares values"

    def arrange(self, scene: Scene) -> None:
        path, problem = scene.analyses.path(scene.unit), scene.problem
        shown = slice(min(problem.data.free, _MOST_WEIGHTS))
        values = _as_shown(problem, np.vstack([path.weights, problem.bowl.minimum[scene.unit]]))
        values = values[:, shown]
        # The first steps matter most, so the time axis widens only as the run needs it.
        needed = 4 ** int(np.ceil(np.log(max(scene.frame.epoch, 1)) / np.log(4)))
        span = min(max(scene.run.epochs, 1), needed)
        self.name_axes("epoch", "weight")
        up = float(values.min()), float(values.max())
        self.frame_chart((-0.02 * span, span * 1.02), up, 1 + (shown.stop > 3))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        data, path = scene.data, scene.analyses.path(scene.unit)
        noted = partial(_as_shown, scene.problem)
        if not data.size:
            return
        count = max(path.count_by(scene.frame.step - 1), 1)
        times = (
            np.append(path.steps[:count], max(scene.frame.step - 1 + scene.glide, 0)) / data.size
        )
        values, keys = noted(np.vstack([path.weights[:count], scene.weights[scene.unit]])), []
        for j, name in enumerate(self._weight_names(scene)[:_MOST_WEIGHTS]):
            ink, best = self.theme.classes[j], noted(scene.problem.bowl.minimum)[scene.unit, j]
            sketch.edge(self.lens.half((0, 1, -best)), Stroke(ink, 1.2, "dashed"))
            self.series(sketch, times, values[:, j], Stroke(ink, 1.8), SHAPES[j], 30)
            now = noted(scene.standing.weights)[scene.unit, j]
            value = rounded(now) if abs(now) < 100 else number(round(now))
            keys.append(self.key(Stroke(ink), SHAPES[j], f"{name} {value}"))
        sketch.legend(keys)
