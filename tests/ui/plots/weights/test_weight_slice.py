"""Weight space for a perceptron: the points' lines, where all are right, and the path there."""

from itertools import combinations

import numpy as np
import pytest

from perceptron_lab.state.scene import Attention
from perceptron_lab.ui.kit.theme import LIGHT
from tests.make import CORNERS
from tests.recording import CONVENTIONS, START, Case, cosine, numbers, same_spots, scattered

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = CONVENTIONS | {"three classes": {"classes": 3}, "product": {"features": "product"}}


@pytest.fixture(scope="module", params=KINDS)
def sliced(request, qapp):
    """A case, the unit that is followed, and the slice at some of the steps."""
    texts = KINDS[request.param]
    case, unit = scattered(11, tested=2, asked=1, epochs="12", **texts), texts.get("classes", 1) - 1
    steps = [0, *case.updates(unit)[:4], case.last]
    return case, unit, case.film("slice", steps, unit=unit)


def through(weights, spots):
    """Whole weight vectors, for spots in a slice that is cut through these weights."""
    return np.column_stack([spots, np.tile(weights[2:], (len(spots), 1))])


def trail(seen):
    """The corners of the path, which must be joined end to end."""
    moves = seen.spots("segments", ink=LIGHT.ink).reshape(-1, 2, 2)
    assert np.allclose(moves[1:, 0], moves[:-1, 1])
    start = seen.one("markers", fill=LIGHT.card, edge=LIGHT.ink).spots
    corners = np.vstack([start, moves[:, 1]])
    assert np.allclose(moves[:, 0], corners[:-1])
    assert np.allclose(seen.one("markers", fill=LIGHT.ink, edge=LIGHT.card).spots, corners[-1])
    return corners


def test_the_green_region_is_exactly_where_every_point_is_right(sliced):
    case, unit, film = sliced
    for step, seen in film:
        spots = seen.probes(3000)
        right = (through(case.weights[step, unit], spots) @ case.signed(unit).T > 0).all(axis=1)
        assert ((seen.fill_at(spots) == LIGHT.good_wash) == right).all(), step
        assert not right.any() or "every point right" in [*seen.keys, *seen.texts()]
    assert right.any()


def test_each_training_point_has_a_line_of_its_colour_on_which_its_z_is_zero(sliced):
    case, unit, film = sliced
    for step, seen in film:
        weights = case.weights[step, unit]
        corners = through(weights, seen.lens.data(seen.lens.frame))
        for label in range(case.labels.max() + 1):
            x = case.x[case.trained & (case.labels == label)]
            ends = through(weights, seen.spots("segments", ink=LIGHT.classes[label]))
            on = np.isclose(ends @ x.T, 0, atol=1e-6).reshape(-1, 2, len(x)).all(axis=1)
            in_view = np.ptp(np.sign(corners @ x.T), axis=0) == 2
            assert on.any(axis=1).all()
            assert on.any(axis=0)[in_view].all()
        if 0 < step < case.last:
            row = case.steps[step].row
            bold = seen.spots("line", ink=LIGHT.classes[case.labels[row]])
            assert len(bold) or np.ptp(np.sign(corners @ case.x[row])) < 2
            assert np.allclose(through(weights, bold) @ case.x[row], 0)


def test_darker_means_more_points_wrong(sliced):
    case, unit, film = sliced
    for step, seen in film[::2]:
        image = seen.one("image")
        z = through(case.weights[step, unit], image.spots[::7]) @ case.signed(unit).T
        clear = (np.abs(z) > 1e-6).all(axis=1)
        counts, light = (z < 0).sum(axis=1)[clear], image.style["argb"][::7][clear] >> 8 & 255
        pairs = np.array(sorted(set(zip(counts.tolist(), light.tolist(), strict=True))))
        assert len(pairs) > 2
        assert (np.diff(pairs[:, 0]) > 0).all()
        assert (np.diff(pairs[:, 1]) < 0).all()


def test_the_path_goes_through_the_weights_after_each_update(sliced):
    case, unit, film = sliced
    for step, seen in film:
        assert np.allclose(trail(seen), case.path(step, unit)[:, :2]), step


def test_the_caption_says_at_what_bias_the_slice_is_cut(sliced):
    case, unit, film = sliced
    for step, seen in film:
        cut = seen.caption.split("  ·  ")[0]
        if case.given.bias == "none" or case.given.features != "plain":
            assert not numbers(cut)
        else:
            shown = case.weights[step, unit] * case.notation
            assert numbers(cut) == pytest.approx([shown[-1]], rel=5e-3)
            assert ("θ = " if case.given.notation == "theta" else "b = ") in cut


def test_a_long_path_keeps_its_older_updates():
    case = scattered(1, flipped=3, epochs="12", **START)
    assert len(case.updates()) > 30
    assert np.allclose(trail(case.draw("slice")), case.path(case.last)[:, :2])


@pytest.mark.parametrize("glide", [0, 0.5])
def test_the_dot_glides_along_the_update(glide):
    case = scattered(1, flipped=3, **START)
    step = case.updates()[2]
    before, after = case.weights[step - 1 : step + 1, 0, :2]
    seen = case.draw("slice", step, glide=glide, figure=False)
    assert np.allclose(trail(seen)[-1], before + (after - before) * glide)


def test_pointing_at_a_point_tints_the_weights_that_get_it_wrong():
    case = scattered(8, **START)
    for row in (case.labels.argmin(), case.labels.argmax()):
        seen = case.draw("slice", 0, attention=Attention(hover=int(row)), figure=False)
        spots = seen.probes()
        wrong = through(case.weights[0, 0], spots) @ case.signed()[row] < 0
        assert (seen.one("fill", ink=LIGHT.bad).covers(spots) == wrong).all()


def test_with_one_input_the_axes_are_the_weight_and_the_bias():
    case = Case([(-2,), (0.5,), (1,), (3,)], [1, 1, 0, 0], epochs="30")
    seen = case.draw("slice")
    right = ((spots := seen.probes(3000)) @ case.signed().T > 0).all(axis=1)
    assert right.any()
    assert ((seen.fill_at(spots) == LIGHT.good_wash) == right).all()
    assert np.allclose(trail(seen), case.path(case.last))


def test_the_slice_of_and_is_green_only_at_a_negative_bias_and_that_of_xor_never():
    case = Case(CORNERS, [0, 0, 0, 1], start="1,1,1", epochs="20")
    above, below = (case.draw("slice", 0, attention=Attention(cut=cut)) for cut in (None, -1.0))
    assert not above.all("fill")
    assert "solutions lie outside this slice" in above.caption
    assert same_spots(below.one("fill").spots, [(1, 0), (0, 1), (1, 1)])
    xor = Case(CORNERS, [0, 1, 1, 0]).draw("slice")
    assert not xor.all("fill")
    assert "no solution anywhere" in xor.caption


def test_a_pinned_runs_whole_path_is_drawn_too():
    case, other = scattered(8, **START), scattered(8, rate="0.25", start="1,1,1")
    seen = case.draw("slice", 0, pinned=other)
    assert np.allclose(seen.one("line", ink=LIGHT.other).spots[:-1], other.path(other.last)[:, :2])
    assert "pinned: η = 0.25" in seen.keys


@pytest.mark.parametrize("name", ["usual", "double steps", "fixed threshold", "no bias"])
def test_g_is_the_shortest_generous_vector_and_the_hatching_holds_all_such_vectors(name):
    case = scattered(8, **CONVENTIONS[name])
    seen, (g, room) = case.draw("slice", 3, attention=Attention(proof=True)), case.generous()
    assert np.allclose(seen.one("markers", shape="diamond").spots, g[:2])
    assert np.allclose(seen.one("line", pattern="dotted").spots, [case.weights[3, 0, :2], g[:2]])
    spots, rows = seen.probes(3000), case.signed()
    if case.given.bias == "learned":
        # Each point bounds b from one side, and some b must lie between all the bounds.
        slack = spots @ rows[:, :2].T - room
        generous = slack[:, rows[:, 2] > 0].min(axis=1) + slack[:, rows[:, 2] < 0].min(axis=1) > 0
    else:
        generous = (through(g, spots) @ rows.T > room).all(axis=1)
    assert generous.any()
    assert (seen.one("hatch").covers(spots) == generous).all()


def axes_of(seen):
    """The cone's tip, and where the three unit vectors are drawn from it."""
    arrows = np.array([arrow.spots for arrow in seen.all("arrow", ink=LIGHT.faint)])
    return arrows[0, 0], arrows[:, 1] - arrows[:, 0]


@pytest.mark.parametrize("seed", range(3))
def test_the_cones_edges_are_where_two_points_tie_and_all_the_rest_are_right(seed):
    case = scattered(seed, count=7, tested=2, **START)
    seen, rows = case.draw("cone", 0), case.signed()
    tip, axes = axes_of(seen)
    ways = [side * np.cross(*pair) for pair in combinations(rows, 2) for side in (1, -1)]
    edges = [way / np.linalg.norm(way) for way in ways if (rows @ way > -1e-9).all()]
    edges = np.unique(np.round(edges, 9), axis=0)
    drawn = seen.one("segments", ink=LIGHT.good).spots
    assert np.allclose(drawn[::2], tip)
    assert same_spots(drawn[1::2], tip + edges @ axes)
    for label in 0, 1:
        for rim in seen.all("line", ink=LIGHT.classes[label]):
            ends = [
                np.abs(tip + edges @ axes - end).sum(axis=1).argmin() for end in rim.spots[[0, -1]]
            ]
            tied = np.isclose(edges[ends] @ rows.T, 0, atol=1e-6).all(axis=0)
            assert list(case.labels[case.trained][tied]) == [label]


def test_the_path_into_the_cone_has_all_three_weights_and_the_lit_plane_faces_the_right_side():
    case = scattered(8, **START)
    for step, seen in case.film("cone", case.updates()[:6]):
        tip, axes = axes_of(seen)
        drawn, expected = trail(seen) - tip, case.path(step) @ axes
        assert np.allclose(drawn, expected * np.abs(drawn).sum() / np.abs(expected).sum())
        row = case.steps[step].row
        tail, head = seen.one("arrow", ink=LIGHT.classes[case.labels[row]]).spots
        assert cosine(head - tail, case.signed()[row] @ axes) == pytest.approx(1)
        assert seen.texts()[:3] == ["w₁", "w₂", "b"]


def test_there_is_no_cone_where_no_weights_get_every_point_right():
    case = Case(CORNERS, [0, 1, 1, 0])
    seen = case.draw("cone", 0)
    assert seen.caption.startswith("no cone")
    assert "every point right" not in seen.keys
    assert len(seen.all("fill")) == 4
