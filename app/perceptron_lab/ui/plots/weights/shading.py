"""How weight space shows the points: a shade for the number wrong, and one point's bold edge."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....core.numbers.arrays import Floats
from ....state.scene import Scene
from ...kit.theme import Theme, colour, mixed
from ..drawing.markers import Marker, swatch
from ..drawing.sketch import Key, Stroke

_SHADES = 64


@lru_cache(maxsize=4)
def _ramp(theme: Theme) -> NDArray[np.uint32]:
    inks = (mixed(theme.few_wrong, theme.all_wrong, k / _SHADES) for k in range(_SHADES + 1))
    return np.array([colour(ink).rgba() for ink in inks], dtype=np.uint32)


def shades(theme: Theme, count: int) -> NDArray[np.uint32]:
    """The colour for each number of points wrong, from none to all `count` of them."""
    return _ramp(theme)[np.ceil(np.linspace(0, 1, count + 1) ** 0.85 * _SHADES).astype(np.intp)]


def shade_keys(theme: Theme) -> list[Key]:
    """The key's entry for the two ends of the shading."""
    inks = (mixed(theme.few_wrong, theme.all_wrong, share) for share in (0.1, 0.9))
    return [(tuple(swatch(theme, ink) for ink in inks), "few, many wrong")]


def solutions_key(theme: Theme, scene: Scene) -> Key:
    """The key's entry for the weights that get every training point right."""
    name = "every point right" if scene.data.units == 1 else "this unit all right"
    return swatch(
        theme, theme.solved, theme.good
    ), "training all right" if scene.data.tested.any() else name


def bold_keys(theme: Theme, scene: Scene) -> list[Key]:
    """The entries for the edge of the point that is pointed at, or else lit."""
    for row in scene.singled_out[-1:]:
        ink = theme.classes[scene.data.points.labels[row]]
        tooth = Marker("tooth", 13 * theme.scale, ink)
        return [(Stroke(ink, 2.8), f"point {row + 1:,}'s edge"), (tooth, "to its good side")]
    return []


def teeth(theme: Theme, feet: Floats, ways: Floats) -> Floats:
    """(count, 3, 2) small triangles that stand on some pixels, and point in unit directions."""
    size = 4.5 * theme.scale
    along = ways[:, ::-1] * [size, -size]
    return np.stack([feet - along, feet + ways * size * 2, feet + along], axis=1)
