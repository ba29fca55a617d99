"""The path of the weights, as every picture of weight space draws it."""

import numpy as np

from ...core.arrays import Floats
from ...core.decimals import rate_text
from ...state.scene import Scene
from .evidence import same_features
from .markers import Marker, dot
from .sketch import Key, Sketch, Stroke

_RECENT = 24
_MOST_OLDER = 400


def travelled(scene: Scene) -> Floats:
    """The (count, width) weights so far, ending where they are now."""
    path, frame = scene.study.path(scene.unit), scene.frame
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
    if pinned is None or not same_features(scene.problem, pinned.problem):
        return []
    weights = pinned.framed_path(scene.unit)
    later = weights[_MOST_OLDER:]
    return [np.concatenate([weights[:_MOST_OLDER], later[:: len(later) // 100 + 1], weights[-1:]])]


def pinned_name(scene: Scene) -> str:
    """What to call the pinned run in a legend."""
    pinned = scene.pinned
    assert pinned is not None
    if pinned.problem.rule is not scene.problem.rule:
        return f"pinned: {pinned.problem.rule.title.lower()}"
    return f"pinned: η = {rate_text(pinned.problem.rate)}"


def draw_trail(sketch: Sketch, pixels: Floats, pinned: list[Floats], scene: Scene) -> list[Key]:
    """The latest updates are drawn boldly, and older ones faintly."""
    look, keys = sketch.look, list[Key]()
    for other in pinned:
        sketch.line(other, Stroke(look.other, 1.5))
        sketch.markers(other[:_RECENT], Marker("square", 5 * look.scale, look.other))
        sketch.markers(other[-1], Marker("square", 10 * look.scale, look.other, look.card))
        keys.append((Marker("square", 9 * look.scale, look.other), pinned_name(scene)))
    # Separate segments are several times quicker to draw than one line that crosses itself.
    moves = np.stack([pixels[:-1], pixels[1:]], axis=1)
    sketch.segments(moves[:-_RECENT], Stroke(look.ink, 1, alpha=0.75))
    sketch.segments(moves[-_RECENT:], Stroke(look.ink, 1.4))
    sketch.markers(pixels[-_RECENT:-1], dot(look, look.ink, 4.5))
    sketch.markers(pixels[0], Marker("circle", 8 * look.scale, look.card, look.ink, 1.5))
    if sketch.lens.holds(pixels[0]):
        below = len(pixels) > 1 and pixels[1, 1] < pixels[0, 1]
        sketch.text(
            pixels[0] + [0, 7 if below else -7], "start", look.ink, anchor=(0.5, 0 if below else 1)
        )
    sketch.markers(pixels[-1], Marker("circle", 12 * look.scale, look.ink, look.card, 1.2))
    return keys
