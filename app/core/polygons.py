"""Convex polygons cut by half-planes. A half-plane (a, b, c) is where a·x + b·y + c ≥ 0."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from .arrays import Floats

Spot: TypeAlias = tuple[float, float]
Polygon: TypeAlias = list[Spot]
HalfPlane: TypeAlias = Sequence[float] | Floats


def box(left: float, bottom: float, right: float, top: float) -> Polygon:
    """A rectangle."""
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _cut(polygon: Polygon, half: HalfPlane) -> tuple[Polygon, Polygon]:
    a, b, c = map(float, half)
    heights = [a * x + b * y + c for x, y in polygon]
    kept, crossings = [], []
    for k, ((x, y), height) in enumerate(zip(polygon, heights, strict=True)):
        (x0, y0), before = polygon[k - 1], heights[k - 1]
        if (height >= 0) != (before >= 0):
            way = before / (before - height)
            crossings.append((x0 + way * (x - x0), y0 + way * (y - y0)))
            kept.append(crossings[-1])
        if height >= 0:
            kept.append((x, y))
    return kept, crossings


def clip(polygon: Polygon, halves: Iterable[HalfPlane]) -> Polygon:
    """The part of a polygon that lies in all of a few half-planes."""
    for half in halves:
        polygon = _cut(polygon, half)[0]
    return polygon


def chord(polygon: Polygon, half: HalfPlane) -> Polygon:
    """The two ends of a half-plane's edge within a polygon, or nothing if it passes by."""
    return _cut(polygon, half)[1][:2]


def clip_many(polygon: Polygon, halves: Floats) -> Polygon:
    """`clip` for many (count, 3) half-planes, of which few matter: the deepest cut comes first."""
    lengths = np.hypot(halves[:, 0], halves[:, 1])
    # An edge this far off is no edge at all: its half-plane is everything or nothing.
    edged = lengths > 1e-200 * np.abs(halves[:, 2])
    if (halves[~edged, 2] < 0).any():
        return []
    halves = halves[edged] / lengths[edged, None]
    while polygon and len(halves):
        depth = (halves[:, :2] @ np.array(polygon).T).min(axis=1) + halves[:, 2]
        deepest = int(depth.argmin())
        if depth[deepest] >= 0:
            break
        polygon = _cut(polygon, halves[deepest])[0]
        depth[deepest] = 0
        halves = halves[depth < 0]
    return polygon


def hull_corners(spots: Floats) -> list[int]:
    """Which of these (n, 2) spots are the corners of their convex hull, in order around it."""
    from scipy.spatial import ConvexHull, QhullError

    if len(spots) < 3:
        return list(range(len(spots)))
    spread = np.ptp(spots, axis=0)
    unit = (spots - spots[0]) / np.where(spread > 0, spread, 1.0)
    try:
        return [int(corner) for corner in ConvexHull(unit).vertices]
    except QhullError:
        # Qhull refuses spots that all lie on one line.
        along = unit[:, int(spread.argmax())]
        return [int(along.argmin()), int(along.argmax())]
