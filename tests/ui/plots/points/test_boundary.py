"""What the plane says about the weights: the shading, the line now and before, and arrows."""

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
BOUNDARY = {"ink": LIGHT.ink, "pattern": "solid", "alpha": 1}
GHOST = {"ink": LIGHT.muted, "pattern": "dashed", "alpha": 1}
GAINED = np.array([LIGHT.side(label, gained=True) for label in range(6)])


@pytest.fixture(scope="module", params=STRAIGHT)
def straight(request, qapp):
    """A case, and the plane at each of its steps."""
    case = scattered(
        list(STRAIGHT).index(request.param) or 20, flipped=1, **STRAIGHT[request.param]
    )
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


def shades(case, step, spots):
    """The unit's output at each spot, in a deeper shade where this step has changed it."""
    before, now = (
        case.fires(case.features(spots) @ case.weights[k, 0]) for k in (max(step - 1, 0), step)
    )
    blank = case.given.tie == "mistake" and not case.weights[max(step - 1, 0)].any()
    return np.where((before != now) & (not blank), GAINED[now.astype(int)], SIDES[now.astype(int)])


def test_the_shading_is_the_units_output_and_is_deeper_where_that_has_just_changed(straight):
    case, film = straight
    for step, seen in film:
        if case.weights[step].any() or case.given.tie != "mistake":
            spots = seen.probes()
            assert (seen.fill_at(spots) == (inks := shades(case, step, spots))).all(), step
            assert set(inks) & set(GAINED) <= set(seen.key_inks.get("changed side", []))


def test_the_line_is_where_z_meets_the_level_and_the_ghost_is_the_line_before(straight):
    case, film = straight
    for step, seen in film:
        now, before = case.weights[[step, max(step - 1, 0)], 0]
        moved = step in case.updates()
        for style, weights, due in (BOUNDARY, now, True), (GHOST, before, moved):
            ends = seen.spots("line", **style)
            assert len(ends) == 2 * (due and crosses(case, seen, weights)), step
            assert np.allclose(case.features(ends) @ weights, case.level), step
        assert bool({"before", "the line before"} & {*seen.texts(), *seen.keys}) == bool(len(ends))


def test_the_words_now_and_before_are_each_nearest_to_their_own_line(straight):
    case, film = straight
    named = 0
    for step, seen in film:
        for k, name in enumerate(["before", "now"]):
            for spot in seen.spots("text", text=name):
                lines = case.weights[[step - 1, step], 0]
                slopes = [np.linalg.norm(uphill(case, w)) or 1e-9 for w in lines]
                gaps = np.abs(lines @ case.features([spot])[0] - case.level) / slopes
                gaps[np.array(slopes) == 1e-9] = np.inf
                assert gaps[k] <= gaps[1 - k] + seen.lens.pixel[0], step
                named += 1
    assert named


def drawn_scale(seen):
    """How many times as long the key says that w is drawn."""
    (words,) = (name for name in seen.keys if " drawn " in name)
    return 1 if "true to size" in words else numbers(words)[0]


def test_w_is_at_right_angles_to_the_line_at_the_one_scale_that_the_key_states(straight):
    case, film = straight
    scales = set()
    for step, seen in film:
        if (weights := case.weights[step, 0])[:-1].any() and case.weights[
            max(step - 1, 0), 0, :-1
        ].any():
            scales.add(scale := drawn_scale(seen))
            for arrow in seen.all("arrow", ink=LIGHT.ink, width=2.2):
                assert np.allclose(way(arrow), uphill(case, weights) * scale)
                assert seen.lens.holds(seen.lens.px(arrow.spots[1]))
                assert "w" in [*seen.texts(), *seen.keys]
                scales.add("seen")
    assert len(scales) == 2


def test_the_old_w_and_the_step_add_up_to_the_new_w(straight):
    case, film = straight
    added = 0
    for step, seen in film:
        before, after = (uphill(case, w) for w in case.weights[[max(step - 1, 0), step], 0])
        if step not in case.updates():
            assert not seen.all("arrow", ink=LIGHT.faint)
        elif (
            min(map(np.linalg.norm, (before, after, after - before))) > 0.1
            and abs(cosine(before, after)) < 0.99
        ):
            ink = LIGHT.classes[case.labels[case.steps[step].row]]
            old, change, new = (
                seen.one("arrow", ink=i, width=w)
                for i, w in ((LIGHT.faint, 1.6), (ink, 2.6), (LIGHT.ink, 2.2))
            )
            foot, scale = new.spots[0], drawn_scale(seen)
            assert np.allclose(old.spots, [foot, foot + before * scale])
            assert np.allclose(change.spots, [foot + before * scale, foot + after * scale])
            added += 1
    assert added or case.linear


@pytest.mark.parametrize(("targets", "size"), [("zero-one", ""), ("plus-minus", "2")])
def test_the_steps_label_says_whether_x_is_added_or_taken_away(targets, size):
    case, signs = scattered(3, flipped=2, targets=targets, **START), set()
    for step, seen in case.film("plane", case.updates()):
        row = case.steps[step].row
        for label in (text for text in seen.texts() if "η" in text):
            sign = 1 if case.labels[row] else -1
            assert label == f"{'+' if sign > 0 else '−'}{size}ηx"
            ink = LIGHT.classes[case.labels[row]]
            arrow, x = (seen.one("arrow", ink=ink, pattern=p) for p in ("solid", "dashed"))
            assert np.allclose(
                way(arrow), sign * float(case.stride) * case.rows[row] * drawn_scale(seen)
            )
            assert np.linalg.norm(way(arrow)) <= np.linalg.norm(case.rows[row]) + 1e-9
            assert np.allclose(x.spots, [(0, 0), case.rows[row]], atol=10 * seen.lens.pixel[0])
            signs.add(sign)
    assert signs == {1, -1}


def test_on_unequal_scales_w_is_left_out_and_the_key_says_so():
    case = Case([(0, 0), (100, 1), (30, 2), (80, -1)], [0, 1, 1, 0], start="0.02,1,-1.5")
    seen = case.draw("plane", 0)
    assert seen.lens.pixel[0] > 5 * seen.lens.pixel[1]
    assert not seen.all("arrow")
    assert "unequal scales" in seen.key("w is")[0]


def test_an_update_that_only_shortens_w_claims_no_movement_of_the_line():
    seen = Case([(-1, 2), (2, 1)], [0, 1], start="-1,2,0", rate="0.5", bias="none").draw("plane", 1)
    assert not seen.all("line", **GHOST)
    assert "changed side" not in seen.keys
    assert seen.key("the line has not moved")


def test_with_standardised_inputs_no_arrow_claims_to_be_along_x():
    case = scattered(3, flipped=2, standardise="yes", **START)
    for _, seen in case.film("plane", case.updates()):
        assert not seen.all("arrow", pattern="dashed")
        assert not any("η" in text for text in [*seen.texts(), *seen.keys])


@pytest.mark.parametrize(("notation", "words"), [("b", "b − 0.25"), ("theta", "θ + 0.25")])
def test_when_only_the_bias_moves_an_arrow_shows_the_shift(notation, words):
    case = Case(
        [(0, 0), (1, 1), (0, 1)], [0, 1, 0], start="1,0.5,0.1", rate="0.25", notation=notation
    )
    seen = case.draw("plane", 1)
    shift = seen.one("arrow", ink=LIGHT.classes[0])
    assert np.allclose((case.features(shift.spots) * case.weights[:2, 0]).sum(axis=1), 0)
    assert cosine(way(shift), [1, 0.5]) == pytest.approx(1)
    assert words in seen.texts()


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
    assert cosine(way(seen.one("arrow", width=2.4)), [3, 4]) == pytest.approx(-np.sign(bias))
    words = seen.key("the line is out of view")[0]
    assert numbers(words) == pytest.approx([abs(z) / 5], abs=0.5)


@pytest.mark.parametrize("name", BENT)
def test_with_extra_inputs_the_shading_and_the_curve_follow_the_output(name):
    case = scattered(4, flipped=2, **BENT[name])
    for step, seen in case.film("plane", [0, *case.updates()[:4]]):
        spots, weights = seen.probes(), case.weights[step, 0]
        z = case.features(spots) @ weights
        old = case.features(spots) @ case.weights[max(step - 1, 0), 0]
        sure = (np.minimum(np.abs(z), np.abs(old)) > 0.1) | (name == "hidden")
        assert (seen.fill_at(spots) == shades(case, step, spots))[sure].all()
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
    lines, arrows = (
        seen.all("line", **seen.keys["hidden units"]),
        seen.all("arrow", ink=LIGHT.other),
    )
    for gate, line, arrow, name in zip(gates, lines, arrows, ("h₁", "h₂"), strict=True):
        assert np.allclose(line.spots @ gate[:2], -gate[2])
        assert cosine(way(arrow), gate[:2]) == pytest.approx(1)
        label = seen.one("text", text=name).spots[0]
        assert cosine(label - arrow.spots[0], gate[:2]) > 0.5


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
        changed = (case.features(spots) @ case.weights[max(step - 1, 0), 1] >= 0) != (z[:, 1] >= 0)
        assert (seen.fill_at(spots) == SIDES[z.argmax(axis=1)])[~changed].all()
        assert set(seen.fill_at(spots)[changed]) <= set(seen.key_inks.get("changed side", []))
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
    assert cosine(way(seen.one("arrow", ink=LIGHT.ink, width=2.2)), after[:2]) == pytest.approx(1)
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


def test_by_default_many_inputs_are_seen_along_w_where_each_point_is_on_its_true_side():
    case = scattered(5, columns=4, start="1,-2,0.5,1,0.5", rate="0.1")
    for step, seen in case.film("plane", [0, 5, case.last]):
        weights, line = case.weights[step, 0], seen.one("line", **BOUNDARY).spots
        for label in 0, 1:
            spots = seen.points(label)
            z = case.x[case.labels == label] @ weights
            assert np.allclose(spots[:, :1] - line[:, 0], z[:, None] / np.linalg.norm(weights[:-1]))
            assert (seen.fill_at(spots) == SIDES[(z >= 0).astype(int)]).all()


@pytest.mark.parametrize(
    "texts", [{"features": "product"}, {"features": "squares"}, {"classes": 3}]
)
def test_along_w_the_rings_are_on_the_wrong_side_with_extra_inputs_or_classes_too(texts):
    case = scattered(5, count=14, columns=4, flipped=2, rate="0.1", **texts)
    unit = len(case.targets) - 1
    for step, seen in case.film("plane", case.updates(unit)[1:6], unit=unit):
        edge, wrong = seen.one("line", **BOUNDARY).spots[0, 0], 0
        for label in np.unique(case.labels):
            own, spots = case.labels == label, seen.points(label)
            z = case.x[own] @ case.weights[step, unit]
            assert np.allclose(
                spots[:, 0] - edge, z / np.linalg.norm(case.weights[step, unit, :-1])
            )
            wrong += ((z.round(9) >= 0) != case.wanted[unit, own]).sum()
        assert len(seen.spots("markers", edge=LIGHT.bad, fill="")) == wrong
        assert f"{wrong} of 14 wrong" in seen.caption
        before, row = case.weights[step - 1, unit], case.steps[step].row
        was = seen.one("markers", **seen.key("where it was")[1]).spots[0, 0]
        assert was - edge == pytest.approx(case.x[row] @ before / np.linalg.norm(before[:-1]))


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
