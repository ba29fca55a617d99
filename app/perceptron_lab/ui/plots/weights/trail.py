"""The path of the weights, as every picture of weight space draws it."""

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.decimals import rate_text
from ....state.scene import Scene
from ..drawing.markers import Marker, dot
from ..drawing.sketch import Key, Sketch, Stroke
from ..points.overlays import same_features

_RECENT = 24
_MOST_OLDER = 400


def travelled(scene: Scene) -> Floats:
    """The (count, width) weights so far, ending where they are now."""
    path, frame = scene.analyses.path(scene.unit), scene.frame
    done = path.weights[: max(path.count_by(frame.step - 1), 1)]
    older = done[:-_RECENT]
    parts = [older[:: len(older) // _MOST_OLDER + 1], done[-_RECENT:]]
    for weights in (frame.before.weights[scene.unit], scene.weights[scene.unit]):
        if not np.array_equal(weights, parts[-1][-1]):
            parts.append(weights[None])
    return np.concatenate(parts)


def pinned_weights(scene: Scene) -> list[Floats]:
    """The pinned run's whole path, if there is one in the same space."""
    pinned = scene.pinned
    if pinned is None or not same_features(scene.data, pinned.data):
        return []
    weights = pinned.framed_path(scene.unit)
    later = weights[_MOST_OLDER:]
    return [np.concatenate([weights[:_MOST_OLDER], later[:: len(later) // 100 + 1], weights[-1:]])]


def pinned_name(scene: Scene) -> str:
    """What to call the pinned run in a legend."""
    pinned = scene.pinned
    assert pinned is not None
    if pinned.problem.settings.rule != scene.problem.settings.rule:
        return f"pinned: {pinned.problem.settings.rule.title.lower()}"
    return f"pinned: η = {rate_text(pinned.problem.rate)}"


def draw_trail(sketch: Sketch, pixels: Floats, pinned: list[Floats], scene: Scene) -> list[Key]:
    """The latest updates are drawn boldly, and older ones faintly."""
    theme, keys = sketch.theme, list[Key]()
    for other in pinned:
        sketch.line(other, Stroke(theme.other, 1.5))
        sketch.markers(other[:_RECENT], Marker("square", 5 * theme.scale, theme.other))
        sketch.markers(other[-1], Marker("square", 10 * theme.scale, theme.other, theme.card))
        keys.append((Marker("square", 9 * theme.scale, theme.other), pinned_name(scene)))
    # Separate segments are several times quicker to draw than one line that crosses itself.
    moves = np.stack([pixels[:-1], pixels[1:]], axis=1)
    sketch.segments(moves[:-_RECENT], Stroke(theme.ink, 1, alpha=0.75))
    sketch.segments(moves[-_RECENT:], Stroke(theme.ink, 1.4))
    sketch.markers(pixels[-_RECENT:-1], dot(theme, theme.ink, 4.5))
    sketch.markers(pixels[0], Marker("circle", 8 * theme.scale, theme.card, theme.ink, 1.5))
    if sketch.lens.holds(pixels[0]):
        below = len(pixels) > 1 and pixels[1, 1] < pixels[0, 1]
        sketch.text(
            pixels[0] + [0, 7 if below else -7], "start", theme.ink, anchor=(0.5, 0 if below else 1)
        )
    sketch.markers(pixels[-1], Marker("circle", 12 * theme.scale, theme.ink, theme.card, 1.2))
    return keys
