"""Where to look at the globe from, and how to magnify a tiny patch of it."""

import numpy as np

from ....core.numbers.arrays import Floats
from ....core.numbers.sphere import Patch, directions, plane_basis
from ..drawing.rotation import camera

CLOSE_UP_ZOOM = 4.0
_TURNS = np.arange(16) * np.pi / 8
_WATCHED, _FIRST_WEIGHTS, _LATER_WEIGHTS = 6, 30, 20
# Weights that face the viewer at least this squarely are as well seen as need be.
_WELL_SEEN = 0.55


def angles_of(direction: Floats) -> tuple[float, float]:
    """The yaw and pitch of a camera that faces these unit weights, with the third one up."""
    x, y, z = direction.tolist()
    return float(np.arctan2(x, -y)), float(np.arctan2(z, np.hypot(x, y)))


def _around(centre: Floats, degrees: tuple[float, ...]) -> Floats:
    ring = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) @ plane_basis(centre)
    away = np.radians(degrees)[:, None, None]
    return np.asarray((np.cos(away) * centre + np.sin(away) * ring).reshape(-1, 3))


# With no patch to face, any direction will do, and the usual three-quarter view breaks a tie.
_USUAL = camera(2.2, 0.45)[2]
_ANYWHERE = _around(_USUAL, tuple(range(0, 181, 15)))


def best_direction(
    patch: Patch | None, path: Floats, degrees: tuple[float, ...], present: Floats | None
) -> Floats:
    """A direction at one of these angles from the patch, from which most of the path is in front.

    The `present` one is kept if it is nearly as good, so that an edit leaves the picture still.
    """
    later = path[_FIRST_WEIGHTS:]
    # The first updates are the ones that are watched, so they and the end count several times.
    ends = np.vstack([path[:_WATCHED]] * 4 + [path[-1:]] * 4)
    seen = directions(
        np.vstack([ends, path[:_FIRST_WEIGHTS], later[:: len(later) // _LATER_WEIGHTS + 1]])
    )
    centre = _USUAL if patch is None else patch.centre
    tried = _ANYWHERE if patch is None else _around(centre, degrees)
    low, high = np.cos(np.radians([max(degrees) + 1.5, max(min(degrees) - 10, 0)]))
    stays = present is not None and (patch is None or low <= present @ centre <= high)
    if stays and present is not None:
        tried = np.vstack([tried, present])
    facing = tried @ seen.T
    scores = (np.minimum(facing, _WELL_SEEN) - 0.3 * (facing < 0)).sum(axis=1) / max(len(seen), 1)
    scores += (tried @ centre) * (0.01 if patch is None else 0.08)
    if patch is not None and len(path):
        # Weights at zero or on the far side, the start above all, should not show through green.
        through = np.where(
            seen.any(axis=1, keepdims=True),
            seen - 2 * facing[..., None] * tried[:, None],
            tried[:, None],
        )
        walls = patch.walls[:: len(patch.walls) // 20 + 1]
        shows = np.where(facing <= 0, (through @ walls.T).min(axis=2) > -0.06, False)
        scores -= 0.3 * shows[:, 0] + shows.mean(axis=1)
    scores[-1] += 0.06 * stays
    return np.asarray(tried[scores.argmax()])


def close_up(patch: Patch) -> tuple[Floats, tuple[float, float]]:
    """A porthole's matrix in which the patch is large and fat, and its stretch along and across."""
    rows = camera(*angles_of(patch.centre))
    seen = patch.corners @ rows.T
    flat = seen[:, :2] / np.maximum(seen[:, 2:], 0.3)
    axes = np.linalg.svd(flat, full_matrices=False)[2]
    along, across = 0.75 / CLOSE_UP_ZOOM / np.maximum(np.abs(flat @ axes.T).max(axis=0), 1e-300)
    across = max(across / 2, along) if across > 3 * along else along
    matrix = np.eye(3)
    matrix[:2, :2] = axes.T * [along, across] @ axes
    return matrix @ rows, (float(along), float(across))
