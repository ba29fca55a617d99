"""Cutting polygons by half-planes."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull, HalfspaceIntersection

from perceptron_lab.core.numbers.polygons import box, clip_many, hull_corners


@pytest.mark.parametrize("seed", range(5))
def test_many_cuts_leave_the_area_that_qhull_finds(seed):
    rng = np.random.default_rng(seed)
    halves = np.column_stack([rng.normal(size=(200, 2)), rng.uniform(0.5, 3, 200)])
    theirs = HalfspaceIntersection(-halves, np.zeros(2)).intersections
    assert ConvexHull(clip_many(box(-9, -9, 9, 9), halves)).volume == pytest.approx(
        ConvexHull(theirs).volume
    )


@pytest.mark.parametrize(("side", "corners"), [(1, 4), (-1, 0)])
def test_an_edge_too_far_off_to_represent_keeps_all_or_nothing(side, corners):
    assert len(clip_many(box(0, 0, 1, 1), np.array([[1e-300, 0, side * 1e15]]))) == corners


def test_a_hull_of_very_many_corners_is_thinned_but_looks_the_same():
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 50_000)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    corners = hull_corners(circle)
    assert len(corners) < 1100
    assert ConvexHull(circle[corners]).volume == pytest.approx(np.pi, rel=1e-4)
