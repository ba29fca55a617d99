"""The points in three dimensions, and as the output unit sees them behind two hidden units."""

from itertools import combinations, product

import numpy as np
import pytest

from perceptron_lab.ui.kit.theme import LIGHT, SHAPES
from tests.make import CORNERS
from tests.recording import Case, cosine, fitted, same_spots, scattered

pytestmark = pytest.mark.usefixtures("qapp")
START = {"start": "1,-0.5,0.7,0.3", "rate": "0.2"}


class Room:
    """How a 3D picture places any point, found from where it has put the training points."""

    def __init__(self, case, seen):
        rows, spots = [], []
        for label in np.unique(case.labels[case.trained]):
            own = case.rows[case.trained & (case.labels == label)]
            spots.append(seen.spots("markers", fill=LIGHT.classes[label], shape=SHAPES[label]))
            rows.append(own)
        self.axes = [arrow.spots[1] - arrow.spots[0] for arrow in seen.all("arrow")]
        # An axis's edge of the box is as long as the points' range, with the same room to spare.
        edges = np.diff(seen.all("segments")[0].spots.reshape(-1, 2, 2), axis=1)[:, 0]
        sides = [max(edges, key=lambda edge: cosine(edge, axis)) for axis in self.axes]
        self.middle = (case.rows.min(axis=0) + case.rows.max(axis=0)) / 2
        self.centre = seen.all("segments")[0].spots.mean(axis=0)
        shape = np.array(sides) / np.ptp(case.rows, axis=0)[:, None]
        spread = np.ptp(np.vstack(spots)[:, 0]) / np.ptp((np.vstack(rows) @ shape)[:, 0])
        self.matrix, self.half = shape * spread, np.ptp(case.rows, axis=0) / spread / 2

    def place(self, rows):
        return self.centre + (rows - self.middle) @ self.matrix

    def cut(self, function):
        """Where the box's edges meet the surface on which an affine function is 0."""
        signs, found = np.array(list(product((-1, 1), repeat=3))), []
        for one, other in combinations(signs, 2):
            ends = self.middle + self.half * np.array([one, other])
            low, high = function(ends)
            if (one != other).sum() == 1 and low * high < 0:
                found.append(ends[0] + (ends[1] - ends[0]) * low / (low - high))
        return self.place(np.array(found))


@pytest.mark.parametrize("classes", [2, 3])
def test_in_3d_each_point_lies_along_the_named_axes_with_its_class_ring_and_light(classes):
    case = scattered(1, count=12, columns=3, classes=classes, flipped=2, tested=4, **START)
    for step, seen in case.film("space", [1, 6, 17]):
        spots = Room(case, seen).place(case.rows)
        for label, ink in enumerate(LIGHT.classes[:classes]):
            own = case.labels == label
            assert same_spots(seen.spots("markers", fill=ink), spots[own & case.trained])
            assert same_spots(seen.spots("markers", edge=ink), spots[own & case.tested])
        wrong = case.wrong(case.exact[step])
        assert same_spots(seen.spots("markers", edge=LIGHT.bad), spots[wrong])
        assert same_spots(seen.lit(), spots[[case.steps[step].row]])
        for name, arrow in zip(("x₁", "x₂", "x₃"), seen.all("arrow"), strict=True):
            tail, tip = arrow.spots
            assert cosine(seen.one("text", text=name).spots[0] - tail, tip - tail) > 0.9999


@pytest.mark.parametrize(
    "texts", [{}, {"standardise": "yes"}, {"rule": "delta", "rate": "0.02"}], ids=str
)
def test_in_3d_the_plane_is_where_z_meets_the_level_and_the_ghost_is_the_one_before(texts):
    case = scattered(1, count=12, columns=3, flipped=2, **START | texts)
    for step, seen in case.film("space", case.updates()[:4]):
        for ink, weights in zip(
            (LIGHT.muted, LIGHT.ink), case.weights[[step - 1, step], 0], strict=True
        ):
            corners = Room(case, seen).cut(lambda x, w=weights: case.features(x) @ w - case.level)
            assert same_spots(seen.one("line", ink=ink, alpha=1).spots[:-1], corners)


def test_in_3d_a_fit_is_the_plane_of_the_units_outputs():
    case = fitted(3, inputs=2)
    seen = case.draw("space")
    corners = Room(case, seen).cut(lambda x: case.features(x) @ case.weights[-1, 0] - x[:, 2])
    assert same_spots(seen.one("line", ink=LIGHT.ink, alpha=1).spots[:-1], corners)


def test_the_plane_veils_the_points_that_lie_behind_it():
    # The view is from above, so a level plane hides those beneath it, whichever side fires.
    rows = [(0, 0, -1), (1, 2, -2), (2, 1, 1), (1, 1, 2)]
    for start in "0,0,1,0", "0,0,-1,0":
        seen = Case(rows, [0, 0, 1, 1], start=start).draw("space", 0)
        below, above = (seen.one("markers", fill=ink) for ink in LIGHT.classes[:2])
        order = [seen.marks.index(mark) for mark in (below, seen.one("fill"), above)]
        assert order == sorted(order)


@pytest.mark.parametrize("seed", range(2))
def test_in_hidden_space_points_gather_at_their_units_outputs_on_the_side_of_their_answer(seed):
    hidden = {"features": "hidden", "hidden": "1,0.3,-0.4,-0.2,1,0.6", "start": "1,-0.7,0.15"}
    case = scattered(seed, count=14, flipped=2, rate="0.2", **hidden)
    for step, seen in case.film("hidden", [0, *case.updates()[:6]]):
        weights, probes = case.weights[step, 0], seen.probes()
        inks = np.where(probes @ weights[:2] + weights[2] >= 0, LIGHT.side(1), LIGHT.side(0))
        assert (seen.fill_at(probes) == inks).all()
        assert np.allclose(seen.spots("line", ink=LIGHT.ink) @ weights[:2], -weights[2])
        wrong = []
        for label in 0, 1:
            spots, own = seen.spots("markers", fill=LIGHT.classes[label]), case.labels == label
            assert np.array_equal(spots.round(), case.x[own, :2])
            answers = case.answers(case.exact[step])[own]
            assert list(seen.fill_at(spots)) == [LIGHT.side(answer) for answer in answers]
            wrong.extend(spots[answers != label])
        assert same_spots(seen.spots("markers", edge=LIGHT.bad), wrong)
        if step:
            before, row = case.weights[step - 1, 0], case.steps[step].row
            assert np.allclose(seen.spots("line", ink=LIGHT.muted) @ before[:2], -before[2])
            assert same_spots(seen.spots("markers", shape="burst"), case.x[[row], :2])


@pytest.mark.parametrize(
    ("hidden", "opening"),
    [("1,1,-0.5,1,1,-1.5", "separable here"), ("1,0,-0.5,0,1,-0.5", "still not separable")],
)
def test_the_hidden_space_says_whether_xor_has_become_separable(hidden, opening):
    case = Case(CORNERS, [0, 1, 1, 0], features="hidden", hidden=hidden)
    assert case.draw("hidden").caption.startswith(opening)
