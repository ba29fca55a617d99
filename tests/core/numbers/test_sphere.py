"""The patch of the sphere that some half-spaces share."""

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_lab.core.numbers.sphere import shared_patch


def patch_of(normals, batch=5):
    names = np.arange(len(normals))
    return shared_patch((normals[k : k + batch], names[k : k + batch]) for k in names[::batch])


@pytest.mark.parametrize("seed", range(60))
def test_a_direction_is_in_the_patch_exactly_when_it_is_in_every_half_space(seed):
    # Small whole numbers give many planes that coincide, oppose, or meet in one line.
    rng = np.random.default_rng(seed)
    normals = rng.integers(-2, 3, (rng.integers(1, 12), 3)) * 1.0
    normals = normals[normals.any(axis=1)]
    if seed % 3:
        normals *= np.sign(normals @ rng.normal(size=3))[:, None]
    patch, probes = patch_of(normals), rng.normal(size=(3000, 3))
    room = linprog(np.zeros(3), -normals, -np.ones(len(normals)), bounds=(None, None))
    assert (patch is not None) == room.success
    if patch:
        inside = (probes @ normals.T > 0).all(axis=1)
        assert ((probes @ patch.walls.T > 0).all(axis=1) == inside).all()
        assert (normals @ patch.centre > 0).all()
        assert (normals @ patch.corners.T > -1e-12).all()
        for ends in patch.corners, np.roll(patch.corners, -1, axis=0):
            assert np.allclose((normals[patch.owners] * ends).sum(axis=1), 0)


@pytest.mark.parametrize("offset", [1, 1e3, 1e6])
def test_points_far_from_the_origin_still_leave_their_thin_patch(offset):
    rng = np.random.default_rng(0)
    spots = rng.uniform(-1, 1, (400, 2))
    spots = spots[np.abs(spots @ [1, 2]) > 0.2]
    normals = (
        np.column_stack([spots + offset, np.ones(len(spots))]) * np.sign(spots @ [1, 2])[:, None]
    )
    assert (normals @ patch_of(normals, 100).centre > 0).all()


def test_of_a_great_many_edges_those_that_are_left_out_make_no_visible_difference():
    turns = np.random.default_rng(0).uniform(0, 2 * np.pi, 20_000)
    normals = np.column_stack([np.cos(turns), np.sin(turns), np.ones(len(turns))])
    corners = patch_of(normals, 8192).corners
    assert len(corners) < 220
    assert np.allclose(corners[:, 2], np.sqrt(0.5), atol=1e-3)


def test_only_a_patch_of_many_corners_asks_whether_to_go_on():
    def checks(count):
        angles, asked = np.linspace(0, 2 * np.pi, count, endpoint=False), []
        normals = np.column_stack([np.cos(angles), np.sin(angles), np.ones(count)])
        shared_patch([(normals, np.arange(count))], lambda: asked.append(1))
        return len(asked)

    assert (checks(10), checks(100) > 70) == (0, True)
