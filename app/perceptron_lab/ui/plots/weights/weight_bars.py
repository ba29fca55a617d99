"""The weights themselves, as bars: the picture for more of them than a space can show."""

from textwrap import fill

import numpy as np

from ....core.numbers.decimals import number
from ....core.numbers.polygons import box
from ....state.scene import Scene
from ..drawing.markers import swatch
from ..drawing.plot import Plot
from ..drawing.sketch import Key, Sketch, Stroke, text_size
from .trail import about_unit, generous_marker

_MOST_WRAPPED = 12


class WeightBars(Plot):
    """A bar for each weight that learns, on one scale for the whole run."""

    title = "The weights"

    def caption(self, scene: Scene) -> str:
        return about_unit(scene) or "A bar for each weight"

    def summary(self, scene: Scene) -> str:
        weights = scene.problem.settings.in_notation(scene.standing.weights[scene.unit])
        return ", ".join(number(w, 3, 5) for w in weights[: scene.data.free])

    def arrange(self, scene: Scene) -> None:
        data, path = scene.data, scene.analyses.path(scene.unit)
        promise = scene.promise

        def frame() -> None:
            names = scene.problem.unit_names[: data.free]
            # A few bars can all be named, if long names take several lines.
            wrapped = (fill(name, 8, break_long_words=False) for name in names)
            self.name_ticks(tuple(wrapped) if len(names) <= _MOST_WRAPPED else names)
            weights = np.vstack(
                [path.weights, np.zeros(data.width), *([promise.generous] if promise else [])]
            )
            shown = data.settings.in_notation(weights)[:, : data.free]
            room = float(np.ptp(shown) or 1.0) * 0.14
            self.frame((0.4, shown.min() - room), (data.free + 0.6, shown.max() + room))

        self.name_axes("", "weight")
        self.memo("framed", (path, promise), frame)

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        theme, lens, data = self.theme, self.lens, scene.data
        moments = scene.frame.before.weights[scene.unit], scene.weights[scene.unit]
        before, now = data.settings.in_notation(moments)[:, : data.free]
        places, half = np.arange(data.free) + 1, 0.33 / lens.pixel[0]
        (xs, tops), (_, olds) = (lens.px(np.column_stack([places, w])).T for w in (now, before))
        base = lens.px((0, 0))[1]
        sketch.fill(
            [box(x - half, base, x + half, y) for x, y in zip(xs, tops, strict=True)], theme.faint
        )
        sketch.line([(0, base), (lens.width, base)], Stroke(theme.muted))
        keys: list[Key] = [(swatch(theme, theme.faint), "now")]
        if scene.has_ghost:
            stroke = Stroke(theme.bad, 2)
            sketch.segments(
                np.column_stack([xs - half, olds, xs + half, olds])[before != now], stroke
            )
            keys.append((stroke, "before this step"))
        if promise := scene.promise:
            generous = data.settings.in_notation(promise.generous)[: data.free]
            sketch.markers(lens.px(np.column_stack([places, generous])), generous_marker(theme))
            keys.append((generous_marker(theme), "g"))
        if half > 14 * theme.scale and scene.glide in (0, 1):
            for x, top, old_top, old, weight in zip(xs, tops, olds, before, now, strict=True):
                text, beyond = number(weight, 3, 4), (min if weight >= 0 else max)(top, old_top)
                both = f"{number(old, 3, 4)} → {text}"
                if old != weight and text_size(both, theme.px(12))[0] < half * 3:
                    text = both
                # Far beyond its bar, the new value alone would seem to be the old mark's.
                end = beyond if text == both or abs(beyond - top) < theme.px(16) else top
                sketch.text((x, end), text, theme.ink, anchor=(0.5, weight >= 0))
        sketch.legend(keys)
