"""What the plane says about the points: their classes, which are wrong, and which is shown."""

import numpy as np
import pytest

from perceptron_lab.state.scene import Attention
from perceptron_lab.ui.kit.theme import DARK, LIGHT, SHAPES
from tests.recording import CONVENTIONS, START, Case, fitted, numbers, same_spots, scattered

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = CONVENTIONS | {
    "three classes": {"classes": 3},
    "linear": {"rule": "delta", "rate": "0.05"},
    "linear ±1": {"rule": "delta", "rate": "0.05", "targets": "plus-minus"},
    "product": {"features": "product"},
    "hidden": {"features": "hidden", "hidden": "1,0.3,-0.4,-0.2,1,0.6"},
    "band": {"rule": "band", "band": "2", "start": "1,1,0.5"},
}


def rings(seen):
    return seen.spots("markers", edge=seen.theme.bad, fill="")


@pytest.mark.parametrize("name", KINDS)
def test_rings_are_on_exactly_the_points_that_are_wrong(name):
    case = scattered(6, flipped=2, tested=3, asked=2, **KINDS[name])
    for step, seen in case.film("plane", range(min(case.last, 20) + 1)):
        wrong = case.wrong(case.exact[step])
        assert same_spots(rings(seen), case.rows[wrong]), step
        assert any(name.startswith("wrong now") for name in seen.keys) == wrong.any()


@pytest.mark.parametrize(("tie", "ringed"), [("one", [0]), ("zero", [1]), ("mistake", [0, 1])])
def test_a_point_on_the_line_is_ringed_as_the_tie_rule_says(tie, ringed):
    # In doubles, neither of the first two sums would be 0.
    case = Case([(1, 1), (-1, 2), (3, 3)], [0, 1, 1], start="0.1,0.2,-0.3", tie=tie)
    assert same_spots(rings(case.draw("plane", 0)), case.rows[ringed])


def test_until_the_line_has_moved_the_rings_are_those_of_the_old_weights():
    case = scattered(6, flipped=2, **START)
    for step, seen in case.film("plane", case.updates(), glide=0.0):
        assert same_spots(rings(seen), case.rows[case.wrong(case.exact[step - 1])])


def test_the_lit_point_is_the_one_shown_and_none_is_lit_at_the_start_or_after_convergence():
    case = scattered(1, tested=3, asked=2, epochs="30", **START)
    assert case.size < case.last < 30 * case.size
    for step, seen in case.film("plane", range(case.last + 1)):
        lit = [case.steps[step].row] if 0 < step < case.last else []
        assert same_spots(seen.lit(), case.rows[lit]), step


@pytest.mark.parametrize(("theme", "classes"), [(LIGHT, 2), (DARK, 6)])
def test_a_point_has_its_classs_colour_and_shape_and_a_test_point_is_hollow(theme, classes):
    case = scattered(7, count=30, classes=classes, tested=12, epochs="1")
    seen = case.draw("plane", theme=theme)
    for label in range(classes):
        ink, shape, own = theme.classes[label], SHAPES[label], case.labels == label
        solid = seen.spots("markers", shape=shape, fill=ink, edge=theme.card)
        hollow = seen.spots("markers", shape=shape, fill=theme.card, edge=ink)
        assert same_spots(solid, case.rows[own & case.trained])
        assert same_spots(hollow, case.rows[own & case.tested])
        key = seen.keys[f"class {label}"]
        assert (key["shape"], key["fill"]) == (shape, ink)
    assert "hollow: test point" in seen.keys


@pytest.mark.parametrize("classes", [2, 3])
def test_a_point_with_no_label_is_given_the_units_answer(classes):
    case = scattered(8, classes=classes, asked=8, **START)
    asked = case.labels < 0
    for step, seen in case.film("plane", [0, 4, case.last]):
        answers = case.answers(case.exact[step])
        assert same_spots(seen.spots("text", text="?"), case.rows[asked])
        for label in range(classes):
            drawn = seen.spots("markers", shape=SHAPES[label], edge=LIGHT.classes[label])
            assert same_spots(drawn, case.rows[asked & (answers == label)])


def test_while_the_user_predicts_no_ring_or_count_gives_the_answer_away():
    case = scattered(8, asked=2, flipped=2, **START)
    seen = case.draw("plane", case.updates()[0], concealed=True, glide=0.0, figure=False)
    assert not len(rings(seen))
    assert "wrong" not in seen.caption
    assert same_spots(seen.spots("markers", edge=LIGHT.muted), case.rows[case.labels < 0])


def test_the_selection_and_the_point_under_the_pointer_are_marked():
    case = scattered(8, tested=2)
    seen = case.draw("plane", attention=Attention(np.array([1, 4]), hover=7), figure=False)
    assert same_spots(seen.spots("markers", edge=LIGHT.accent, shape="square"), case.rows[[1, 4]])
    assert same_spots(seen.spots("markers", edge=LIGHT.accent, shape="circle"), case.rows[[7]])


def test_the_screen_shows_the_same_marks_as_a_figure_with_a_shorter_legend():
    case = scattered(6, flipped=2, tested=3, **START)
    figure, screen = (case.draw("plane", case.updates()[2], figure=form) for form in (True, False))
    for one, other in zip(figure.marks, screen.marks, strict=True):
        assert one.kind == other.kind
        assert np.allclose(one.spots, other.spots)
    assert set(figure.keys) - set(screen.keys) == {"class 0", "class 1"}


def test_a_slice_draws_the_chosen_inputs_across_and_up():
    case = scattered(5, columns=4, start="1,-2,0.5,1,0.5")
    seen = case.draw("plane", 0, view={"across": 4, "up": 1})
    spots = case.rows[:, [3, 0]]
    assert same_spots(seen.points(1), spots[case.labels == 1])
    assert same_spots(rings(seen), spots[case.wrong(case.exact[0])])


@pytest.mark.parametrize("texts", [{}, {"standardise": "yes"}, {"features": "squares"}])
def test_a_residual_joins_each_training_point_to_its_fitted_value(texts):
    case = fitted(1, tested=2, asked=2, **texts)
    for step, seen in case.film("plane", [2, case.last]):
        outputs, asked = case.x @ case.weights[step, 0], case.labels < 0
        ends = np.column_stack([case.rows, case.rows[:, 0], outputs])
        drawn = seen.spots("segments", ink=seen.keys["residual"]["ink"])
        assert same_spots(drawn.reshape(-1, 4), ends[case.trained])
        printed = [numbers(text)[0] for text in seen.texts() if text.startswith("ŷ")]
        assert printed == pytest.approx(outputs[asked], rel=5e-3)
        assert not len(rings(seen))


def test_points_in_one_place_show_their_number():
    rows = [(1, 1), (1, 1.001), (-2, 0), (-2, 0), (-2, 0), (0, -2), (2, -1)]
    seen = Case(rows, [1, 1, 0, 0, 1, 0, 1]).draw("plane", 0)
    for text, place in ("×2", (1, 1)), ("×3", (-2, 0)):
        (spot,) = seen.spots("markers", shape=text)
        assert np.linalg.norm(seen.lens.px(spot) - seen.lens.px(place)) < 20
    assert "points in one place" in seen.keys
    assert "points in one place" not in scattered(0).draw("plane").keys


def clumps(counts):
    """Crowds on four spots, of which the last is on the wrong side of the starting line."""
    spots = np.array([(-2.03, 1.01), (1.52, 2.07), (2.51, -1.04), (-1.06, -2.02)])
    rows, labels = np.repeat(spots, counts, axis=0), np.repeat([0, 1, 1, 1], counts)
    return spots, Case(rows, labels, start="1,0,0", rate="0.001", epochs="1")


def painted(seen):
    """The spots of the picture's cells that are not clear, their RGB, and their opacity."""
    image = seen.one("image")
    used = image.style["argb"] > 0
    channels = image.style["argb"][used, None] >> np.array([24, 16, 8, 0]) & 255
    return image.spots[used], channels[:, 1:] / channels[:, :1] * 255, channels[:, 0]


def is_ink(colours, ink):
    return np.abs(colours - list(bytes.fromhex(ink[1:]))).max(axis=1) < 3


def test_a_dense_picture_has_each_classs_colour_in_its_points_cells_and_specks_where_wrong():
    spots, case = clumps([900, 1000, 5, 250])
    seen = case.draw("plane", 0, figure=False)
    cells, colours, opacity = painted(seen)
    # Each cell of four pixels is painted as four quarters, and a speck takes one of them.
    homes = np.floor(seen.lens.px(cells) / 4)
    owns = [(homes == np.floor(seen.lens.px(spot) / 4)).all(axis=1) for spot in spots]
    assert len(cells) == 16
    for own, label, specks in zip(owns, [0, 1, 1, 1], [0, 0, 0, 1], strict=True):
        assert is_ink(colours[own], LIGHT.classes[label]).sum() == 4 - specks
        assert is_ink(colours[own], LIGHT.bad).sum() == specks
    assert opacity[owns[1]].min() > opacity[owns[2]].max()
    assert not seen.all("markers")
    assert seen.keys["wrong now"]["fill"] == LIGHT.bad


def test_a_dense_picture_rings_a_few_wrong_points_and_draws_the_lit_one_on_top():
    spots, case = clumps([1000, 1000, 5, 3])
    seen = case.draw("plane", 1001)
    assert not is_ink(painted(seen)[1], LIGHT.bad).any()
    assert same_spots(rings(seen), spots[[3, 3, 3]])
    lit = seen.one("markers", fill=LIGHT.classes[1])
    assert same_spots(lit.spots, spots[[1]])
    assert seen.marks.index(lit) > seen.marks.index(seen.one("image"))
