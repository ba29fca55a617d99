"""What the plane says about the weights: the shading, the line, its ghost and the arrows."""

import numpy as np
import pytest

from perceptron_lab.state.scene import Attention
from perceptron_lab.ui.kit.theme import DARK, LIGHT
from tests.recording import CONVENTIONS, START, Case, cosine, fitted, numbers, scattered

pytestmark = pytest.mark.usefixtures("qapp")
SIDES = np.array([LIGHT.side(label) for label in range(6)])
LINEAR = {"rule": "delta", "rate": "0.05", "start": "0.3,-0.2,0.4"}
STRAIGHT = CONVENTIONS | {
    "linear": LINEAR,
    "linear ±1": LINEAR | {"targets": "plus-minus"},
    "batch": LINEAR | {"rule": "batch-delta", "rate": "0.01"},
}
HIDDEN = {"features": "hidden", "hidden": "1,0.3,-0.4,-0.2,1,0.6"}
BENT = {
    "product": {"features": "product", "start": "0.5,-1,1,0.3"},
    "squares": {"features": "squares", "start": "0.5,0,1,1,-4", "rate": "0.05"},
    "standardised": {"features": "product", "start": "0.5,-1,1,0.3", "standardise": "yes"},
    "hidden": HIDDEN | {"start": "1,1,-1.5"},
}
BOUNDARY = {"ink": LIGHT.ink, "pattern": "solid"}
GHOST = {"ink": LIGHT.faint, "pattern": "dashed"}


@pytest.fixture(scope="module", params=STRAIGHT)
def straight(request, qapp):
    """A case, and the plane at each of its steps."""
    case = scattered(list(STRAIGHT).index(request.param), flipped=1, **STRAIGHT[request.param])
    return case, case.film("plane", range(case.last + 1))


def way(arrow):
    return arrow.spots[1] - arrow.spots[0]


def uphill(case, weights):
    """The direction in the plane in which z grows."""
    z = case.features([(0, 0), (1, 0), (0, 1)]) @ weights
    return z[1:] - z[0]


def crosses(case, seen, weights):
    z = case.features(seen.lens.data(seen.lens.frame)) @ weights - case.level
    return z.min() < 0 < z.max()


def test_the_shading_is_the_units_output_everywhere(straight):
    case, film = straight
    for step, seen in film:
        if case.weights[step].any() or case.given.tie != "mistake":
            spots = seen.probes()
            outputs = case.fires(case.features(spots) @ case.weights[step, 0])
            assert (seen.fill_at(spots) == SIDES[outputs.astype(int)]).all(), step


def test_the_line_is_where_z_meets_the_level_and_the_ghost_is_the_line_before(straight):
    case, film = straight
    for step, seen in film:
        now, before = case.weights[[step, max(step - 1, 0)], 0]
        moved = step in case.updates()
        for style, weights, due in (BOUNDARY, now, True), (GHOST, before, moved):
            ends = seen.spots("line", **style)
            assert len(ends) == 2 * (due and crosses(case, seen, weights)), step
            assert np.allclose(case.features(ends) @ weights, case.level), step
        assert ("before this step" in seen.keys) == moved


def test_w_stands_at_right_angles_on_the_line_and_points_to_the_side_that_fires(straight):
    case, film = straight
    standing = 0
    for step, seen in film:
        if crosses(case, seen, weights := case.weights[step, 0]):
            arrow, line = seen.one("arrow", ink=LIGHT.ink), seen.one("line", **BOUNDARY)
            assert cosine(way(arrow), way(line)) == pytest.approx(0, abs=1e-6)
            assert cosine(way(arrow), uphill(case, weights)) == pytest.approx(1)
            assert "w" in seen.texts()
            standing += np.isclose(case.features(arrow.spots)[0] @ weights, case.level)
    assert standing > len(film) / 2


def test_the_old_w_and_the_step_add_up_to_the_new_w(straight):
    case, film = straight
    for step, seen in film:
        if step not in case.updates():
            assert len(seen.all("arrow")) <= 1
        elif crosses(case, seen, case.weights[step, 0]):
            before, after = (uphill(case, w) for w in case.weights[step - 1 : step + 1, 0])
            ink = LIGHT.classes[case.labels[case.steps[step].row]]
            old, change, new = (seen.one("arrow", ink=i) for i in (LIGHT.faint, ink, LIGHT.ink))
            foot, scale = new.spots[0], np.linalg.norm(way(new)) / np.linalg.norm(after)
            assert np.allclose(old.spots, [foot, foot + before * scale])
            assert np.allclose(change.spots, [foot + before * scale, foot + after * scale])


@pytest.mark.parametrize(("targets", "size"), [("zero-one", ""), ("plus-minus", "2")])
def test_the_steps_label_says_whether_x_is_added_or_taken_away(targets, size):
    case, signs = scattered(3, flipped=2, targets=targets, **START), set()
    for step, seen in case.film("plane", case.updates()):
        row = case.steps[step].row
        for label in (text for text in seen.texts() if "η" in text):
            sign = 1 if case.labels[row] else -1
            assert label == f"{'+' if sign > 0 else '−'}{size}ηx"
            arrow = seen.one("arrow", ink=LIGHT.classes[case.labels[row]])
            assert cosine(way(arrow), case.rows[row]) == pytest.approx(sign)
            signs.add(sign)
    assert signs == {1, -1}


def test_w_is_at_right_angles_on_the_screen_when_the_axes_have_unequal_scales():
    case = Case([(0, 0), (100, 1), (30, 2), (80, -1)], [0, 1, 1, 0], start="0.02,1,-1.5")
    seen = case.draw("plane", 0)
    assert seen.lens.pixel[0] > 5 * seen.lens.pixel[1]
    arrow, line = seen.one("arrow"), seen.one("line", **BOUNDARY)
    assert cosine(*(way(m) / seen.lens.pixel for m in (arrow, line))) == pytest.approx(0, abs=1e-6)
    assert way(arrow) @ [0.02, 1] > 0


@pytest.mark.parametrize(("glide", "share"), [(0, 0), (0.5, 0.5)])
def test_a_glide_carries_the_line_from_the_old_weights_to_the_new(glide, share):
    case = scattered(3, flipped=2, **START)
    for step, seen in case.film("plane", case.updates()[:4], glide=glide):
        weights = np.array([1 - share, share]) @ case.weights[step - 1 : step + 1, 0]
        assert np.allclose(case.features(seen.one("line", **BOUNDARY).spots) @ weights, 0)
        assert bool(seen.all("line", **GHOST)) == (glide > 0)


@pytest.mark.parametrize("bias", [50, -50])
def test_a_line_that_is_out_of_view_is_pointed_at(bias):
    seen = scattered(0, start=f"3,4,{bias * 5}").draw("plane", 0)
    z = seen.lens.data(seen.lens.middle) @ [3, 4] + bias * 5
    assert cosine(way(seen.one("arrow")), [3, 4]) == pytest.approx(-np.sign(bias))
    (words,) = seen.texts()
    assert numbers(words) == pytest.approx([abs(z) / 5], abs=0.5)


@pytest.mark.parametrize("name", BENT)
def test_with_extra_inputs_the_shading_and_the_curve_follow_the_output(name):
    case = scattered(4, flipped=2, **BENT[name])
    for step, seen in case.film("plane", [0, *case.updates()[:4]]):
        spots, weights = seen.probes(), case.weights[step, 0]
        z = case.features(spots) @ weights
        sure = (np.abs(z) > 0.02) | (name == "hidden")
        assert (seen.fill_at(spots) == SIDES[(z >= 0).astype(int)])[sure].all()
        lines = seen.all("line", **BOUNDARY)
        assert lines or len(set(z >= 0)) == 1
        for line in lines:
            if name == "hidden":
                aside = way(line)[::-1] * [1e-4, -1e-4]
                sides = case.features(line.spots.mean(axis=0) + np.array([aside, -aside]))
                assert (sides @ weights >= 0).sum() == 1
            else:
                assert np.abs(case.features(line.spots) @ weights).max() < 0.02


def test_each_hidden_units_line_has_an_arrow_to_the_side_where_it_fires():
    seen = scattered(4, **HIDDEN).draw("plane", 0)
    gates = np.array([[1, 0.3, -0.4], [-0.2, 1, 0.6]])
    lines, arrows = (seen.all(kind, ink=LIGHT.other) for kind in ("line", "arrow"))
    for gate, line, arrow, name in zip(gates, lines, arrows, ("h₁", "h₂"), strict=True):
        assert np.allclose(line.spots @ gate[:2], -gate[2])
        assert cosine(way(arrow), gate[:2]) == pytest.approx(1)
        label = seen.one("text", text=name).spots[0]
        assert cosine(label - arrow.spots[0], gate[:2]) == pytest.approx(1)


def test_a_band_is_shaded_between_its_two_lines():
    case = scattered(1, rule="band", band="2.5", start="1,-0.5,1")
    seen = case.draw("plane", theme=DARK, figure=False)
    z = case.features(spots := seen.probes()) @ [1, -0.5, 1]
    inks = np.where((z >= 0) & (z < 2.5), DARK.side(1), DARK.side(0))
    assert (seen.fill_at(spots) == inks).all()
    levels = case.features(seen.spots("line", ink=DARK.ink)) @ [1, -0.5, 1]
    assert np.allclose(sorted(levels), [0, 0, 2.5, 2.5])


@pytest.mark.parametrize("classes", [3, 4])
def test_of_several_classes_the_largest_z_wins_and_the_doubtful_places_are_marked(classes):
    case = scattered(2, count=12, classes=classes, rate="0.5")
    for step, seen in case.film("plane", range(0, case.last + 1, 3), unit=1):
        spots = seen.probes()
        z = case.features(spots) @ case.weights[step].T
        firing = (z >= 0).sum(axis=1)
        assert (seen.fill_at(spots) == SIDES[z.argmax(axis=1)]).all()
        for marks, expected in (
            (seen.all("fill", ink=LIGHT.card), firing == 0),
            (seen.all("hatch"), firing > 1),
        ):
            assert (np.any([mark.covers(spots) for mark in marks], axis=0) == expected).all()


@pytest.mark.parametrize("unit", range(3))
def test_each_units_line_has_its_colour_and_the_arrow_belongs_to_the_one_followed(unit):
    case = scattered(2, count=12, classes=3, start="1,0,0.2,0,1,0.3,-1,1,0.1", rate="0.1")
    step = case.updates(unit)[1]
    seen = case.draw("plane", step, unit=unit)
    widths = []
    for ink, weights in zip(LIGHT.classes, case.weights[step], strict=False):
        line = max(seen.all("line", ink=ink), key=lambda mark: np.linalg.norm(way(mark)))
        assert np.allclose(case.features(line.spots) @ weights, 0)
        widths.append(line.style["width"])
    assert np.argmax(widths) == unit
    before, after = case.weights[step - 1 : step + 1, unit]
    assert cosine(way(seen.one("arrow", ink=LIGHT.ink)), after[:2]) == pytest.approx(1)
    assert np.allclose(case.features(seen.one("line", **GHOST).spots) @ before, 0)


def test_a_step_that_pushes_a_unit_away_from_another_class_is_labelled_minus():
    seen = Case([(2, 1), (-1, 2), (0, -2)], [1, 0, 2], start="1,2,0").draw("plane", 1, unit=2)
    assert "−ηx" in seen.texts()


def test_with_one_input_the_boundary_is_an_upright_line_at_the_threshold():
    seen = Case([(-2,), (0,), (3,)], [1, 1, 0], start="-2,3").draw("plane", 0)
    assert np.allclose(seen.one("line", **BOUNDARY).spots[:, 0], 1.5)
    assert list(seen.fill_at([(1.4, 0), (1.6, 0)])) == [SIDES[1], SIDES[0]]


@pytest.mark.parametrize(("columns", "start"), [(3, "3,-2,0.5,0.5"), (4, "1,-2,0.5,1,0.5")])
def test_a_slice_holds_the_other_inputs_at_their_means(columns, start):
    case = scattered(5, columns=columns, start=start, rate="0.1")
    for step, seen in case.film("plane", [0, case.last], view={"across": 3, "up": 2}):
        rows = np.tile(case.rows.mean(axis=0), (400, 1))
        rows[:, [2, 1]] = spots = seen.probes()
        fires = case.features(rows) @ case.weights[step, 0] >= 0
        assert 0 < fires.sum() < len(fires)
        assert (seen.fill_at(spots) == SIDES[fires.astype(int)]).all()
        assert seen.caption.startswith("A slice")


def test_seen_along_w_each_point_is_its_true_distance_from_the_boundary():
    case = scattered(5, columns=4, start="1,-2,0.5,1,0.5", rate="0.1")
    for step, seen in case.film("plane", [0, 5, case.last], view={"projection": "along"}):
        weights, line = case.weights[step, 0], seen.one("line", **BOUNDARY).spots
        for label in 0, 1:
            spots = seen.spots("markers", fill=LIGHT.classes[label])
            z = case.x[case.labels == label] @ weights
            assert np.allclose(spots[:, :1] - line[:, 0], z[:, None] / np.linalg.norm(weights[:-1]))
            assert (seen.fill_at(spots) == SIDES[(z >= 0).astype(int)]).all()


@pytest.mark.parametrize("texts", [{}, {"standardise": "yes"}, {"features": "squares"}])
def test_a_fit_is_drawn_at_the_units_output_beside_the_least_squares_one(texts):
    case = fitted(0, **texts)
    for step, seen in case.film("plane", [3, case.last]):
        for style, weights in (
            (BOUNDARY, case.weights[step, 0]),
            (GHOST, case.weights[step - 1, 0]),
            (seen.keys["least squares"], case.least_squares()),
        ):
            spots = seen.spots("line", **style)
            assert len(spots)
            assert np.allclose(case.features(spots) @ weights, spots[:, 1], atol=1e-3)
        assert not seen.all("fill")


def test_weights_under_the_pointer_are_previewed_as_their_line():
    case, weights = scattered(0, **START), np.array([2.0, 1.0, -1.0])
    seen = case.draw("plane", 0, attention=Attention(preview=weights), figure=False)
    assert np.allclose(case.features(seen.one("line", ink=LIGHT.accent).spots) @ weights, 0)


def test_where_every_point_ties_and_a_tie_is_a_mistake_no_class_has_the_plane():
    case = Case([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 0, 1], tie="mistake")
    drawn = case.draw("plane", 0)
    assert not {mark.ink for mark in drawn.all("fill")} & set(SIDES)
    assert "every point is a tie, and so a mistake  ·  4 of 4 wrong" in drawn.caption
