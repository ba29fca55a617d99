"""What the window's pictures say, in the situations in which a picture could easily mislead."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from perceptron_lab.core.experiment.points import Points
from perceptron_lab.state import edits
from perceptron_lab.ui.kit.theme import LIGHT
from tests.driving import (
    drawn_text,
    example,
    hover,
    load,
    offered,
    press,
    push,
    recorded,
    run_for,
    settle,
    stroke,
    wheel,
)
from tests.make import AND, CLICKED, XOR
from tests.recording import numbers
from tests.ui.plots.weights.test_globe import Ball, unit

GREEN = 0xFF000000 | int(LIGHT.solved[1:], 16)


def go(window, *keys):
    press(window, *keys)
    run_for(window, 1)
    settle(window)


def green_cells(seen):
    return np.concatenate([image.style["argb"] == GREEN for image in seen.all("image")])


@pytest.mark.parametrize(
    ("columns", "texts", "tabs"),
    [
        (2, {}, ["globe", "cone", "slice", "unit"]),
        (3, {"bias": "none"}, ["globe", "cone", "slice", "unit"]),
        (1, {}, ["slice", "unit"]),
        (2, {"bias": "fixed"}, ["slice", "unit"]),
        (3, {"bias": "fixed"}, ["bars", "slice", "unit"]),
        (2, {"features": "product"}, ["bars", "slice", "unit"]),
    ],
)
def test_weight_space_opens_on_the_picture_that_is_true_for_that_many_weights(
    window, columns, texts, tabs
):
    load(window, Points.of(np.eye(4)[:, :columns], [0, 1, 1, 0]), **texts)
    assert (window.cards[1].keys, window.cards[1].key) == (tabs, tabs[0])


def test_on_and_the_target_is_still_and_every_update_starts_on_the_wrong_side(window):
    example(window, "and")
    globe = window.cards[1].panel
    target = green_cells(recorded(globe))
    assert target.sum() > 1000
    for _ in range(9):
        go(window, "Shift+Right")
        seen, scene = recorded(globe), window.session.scene
        assert np.array_equal(green_cells(seen), target)
        row = scene.lit
        normal = np.append(AND.coordinates[row], 1) * (1 if row == 3 else -1)
        assert (
            Ball(seen).weights(seen.spots("markers", **seen.keys["before this step"])) @ normal
            < 1e-6
        )
    assert "now: a solution" in seen.keys


def test_with_extra_inputs_no_mark_lies_in_the_green_unless_it_is_a_solution(window):
    example(window, "xor")
    edits.choose_model(window.session, "extra")
    go(window, "End")
    assert window.cards[1].key == "bars"
    window.show_tabs(["slice"])
    settle(window)
    seen = recorded(window.cards[1].panel)
    assert len(seen.spots("markers")) == 1
    assert "start" not in [*seen.texts(), *seen.keys]
    assert "now: a solution" in seen.keys


def test_at_the_end_of_a_narrow_gap_the_green_can_be_seen(open_window):
    window = open_window(1024, 640)
    load(window, CLICKED["a narrow gap"], start="random", rate="0.1")
    go(window, "End")
    assert window.stage.advice.text.startswith("Converged")
    assert green_cells(recorded(window.cards[1].panel)).sum() > 200


def test_in_the_cone_a_dot_that_is_just_outside_is_hollow_and_said_to_be(window):
    example(window, "narrow-gap")
    window.show_tabs(["cone"])
    go(window, *["Ctrl+Right"] * 4)
    words, style = recorded(window.cards[1].panel).key("now:")
    assert numbers(words) == [window.session.scene.standing.wrong_counts[0]] != [0]
    assert (style["fill"], window.cards[1].caption.text) == (
        LIGHT.card,
        "The weights are outside the cone",
    )


def test_after_a_step_the_plane_the_strip_and_the_sentence_all_say_mistake(window):
    example(window, "wide-gap")
    go(window, "Shift+Right")
    seen, row = recorded(window.plane), window.session.scene.lit
    assert window.strip.beats[1].result == "mistake"
    assert window.stage.advice.text.startswith(f"Point {row + 1} was on the wrong side")
    assert np.allclose(
        seen.one("markers", shape="burst").spots, window.session.points.coordinates[row]
    )
    assert {"before", "now", "x", "w", "old w"} <= set(seen.texts())
    assert {"this step's mistake", "changed side"} <= set(seen.keys)


def test_the_globe_turns_zooms_about_the_pointer_and_turns_back(window):
    load(window, AND, start="1,1,-1")
    globe = window.cards[1].panel
    first, middle = Ball(recorded(globe)), globe.portholes(globe.scene)[0].centre
    spot = QPoint(*(middle + np.array([-50, 60])).astype(int).tolist())
    stroke(globe, [spot, spot + QPoint(60, 0)])
    assert not np.allclose(Ball(recorded(globe)).rows, first.rows, atol=0.1)
    push(offered(window.cards[1].offers)["Turn back"])
    assert np.allclose(Ball(recorded(globe)).rows, first.rows)
    under = []
    for _ in range(2):
        hover(globe, globe.lens.data((spot + QPoint(1, 0)).toTuple()))
        hover(globe, globe.lens.data(spot.toTuple()))
        under.append(unit(window.session.scene.attention.preview))
        for _ in range(8):
            wheel(globe, spot, 120)
    assert globe.magnification > 10
    assert under[0] @ under[1] > 0.99
    assert window.session.document.undo_text == ""


def test_hovering_links_the_globe_and_the_plane_both_ways(window):
    load(window, AND, start="1,1,-1")
    globe = window.cards[1].panel
    hover(window.plane, (1, 0))
    seen = recorded(globe)
    edge = seen.one("line", **seen.keys["point 3's edge"]).spots
    assert np.allclose(Ball(seen).weights(edge) @ [1, 0, 1], 0, atol=1e-4)
    hover(globe, edge[6])
    assert window.session.scene.attention.hover == 2
    weights = Ball(seen).weights(edge[6:7])[0]
    preview = recorded(window.plane).one("line", ink=LIGHT.accent).spots
    assert np.allclose(preview @ weights[:2], -weights[2], atol=0.05)


def test_the_start_is_set_by_dragging_its_own_dot_on_the_globe(window):
    load(window, AND, start="1,1,-0.5")
    go(window, "End")
    globe = window.cards[1].panel
    ball, goal = Ball(recorded(globe)), unit(np.array([2, 2, -3]))
    ends = ball.pixels(np.array([unit(np.array([1, 1, -0.5])), goal]))
    stroke(globe, [QPoint(*end.round().astype(int).tolist()) for end in ends])
    scene = window.session.scene
    assert (scene.frame.step, scene.standing.wrong_counts[0]) == (0, 0)
    assert np.allclose(scene.weights[0], goal * 1.5, atol=0.03)


def test_with_three_classes_every_mistake_shows_a_unit_that_erred(window):
    example(window, "three-classes")
    followed = set()
    for _ in range(8):
        go(window, "Shift+Right")
        erred = window.session.scene.unit
        assert window.strip.beats[1].result == "mistake"
        for words in window.stage.advice.text, window.cards[1].caption.text:
            assert words.startswith(f"Unit for class {erred}")
        said = " ".join(drawn_text(window.plane))
        assert f"now: class {erred}" in said
        assert "unit on, should be off" in said or "unit off, should be on" in said
        followed.add(erred)
    assert len(followed) > 1


def test_iris_with_four_inputs_gives_one_account_in_a_projection_that_is_true(window):
    example(window, "iris-full")
    go(window, "End")
    assert window.stage.badge.property("tone") == "bad"
    assert "Converged" not in window.stage.advice.text
    for chosen in range(3):
        edits.follow_unit(window.session, chosen + 1)
        settle(window)
        seen = recorded(window.plane)
        edge = seen.one("line", ink=LIGHT.ink, width=2.8).spots[0, 0]
        sides = [seen.points(k)[:, 0] >= edge for k in range(3)]
        misplaced = sum((fires != (k == chosen)).sum() for k, fires in enumerate(sides))
        assert window.stage.caption.text.startswith(f"This unit: {misplaced} of 150 wrong")
        assert len(seen.spots("markers", edge=LIGHT.bad, fill="")) == misplaced


@pytest.mark.parametrize("width", [900, 1440])
def test_a_green_badge_says_by_what_the_points_are_separable(open_window, width):
    window = open_window(width, 700)
    for texts, means in (
        ({"features": "product"}, "with x₁·x₂"),
        ({"features": "hidden"}, "in the hidden space"),
        ({"features": "polynomial", "degree": 2}, "at degree 2"),
    ):
        load(window, XOR, **texts)
        assert window.stage.badge.text() == f"✓ Separable {means}"
    example(window, "noisy-moons")
    assert "at degree" in window.stage.badge.text()


@pytest.mark.parametrize(
    "points", [Points.of(AND.coordinates * 2 - 1, AND.labels), *CLICKED.values()]
)
def test_every_number_in_the_table_can_be_read(open_window, points):
    window = open_window(1366, 768)
    load(window, points, start="0.3,-0.1,0.2", rate="0.1", targets="plus-minus", epochs=12)
    window.show_tabs(["table"])
    table = window.cards[2].panel
    for step in 1, window.session.scene.run.steps // 2, None:
        window.session.playback.go(step)
        settle(window)
        view, first = table.view, table.view.rowAt(0)
        assert view.horizontalScrollBar().maximum() == 0
        for row in range(first, min(first + 6, table.model.rowCount())):
            for column in range(1, 12):
                text = table.model.index(row, column).data()
                assert view.fontMetrics().horizontalAdvance(text) + 6 <= view.columnWidth(column)


def test_the_iris_chart_is_tall_bars_with_their_values_ending_in_zero(open_window):
    window = open_window(1024, 640)
    example(window, "iris")
    go(window, "End")
    chart = window.cards[2].panel
    seen = recorded(chart)
    assert seen.texts() == ["2", "2", "3", "2", "1", "0"]
    assert seen.lens.top < 4.5
    assert not seen.all("line") + seen.all("markers")
    window.menus.actions["wrong_after"].trigger()
    settle(window)
    hover(chart, (1, 1))
    assert list(recorded(chart).keys) == ["Epoch 1: 2 mistakes, 50 wrong after it"]
    assert chart.lens.top < 4.5


@pytest.mark.parametrize(
    ("key", "tab", "across", "words"),
    [
        ("and", "distance", 1, "After 1 mistake: "),
        ("line-fit", "error", 2, "After epoch 2: training "),
        ("cashier", "weights", 0, "Step "),
        ("noisy-curve", "degree", 3, "Degree 3: training "),
    ],
)
def test_hovering_over_any_chart_gives_its_numbers(window, key, tab, across, words):
    example(window, key)
    window.show_tabs([tab])
    go(window, "End")
    chart = window.cards[2].panel
    hover(chart, (across, (chart.lens.top + chart.lens.bottom) / 2))
    (said,) = recorded(chart).keys
    assert said.startswith(words)
    assert len(numbers(said)) >= 2


def test_the_two_points_of_a_narrow_gap_that_coincide_show_their_number(window):
    example(window, "narrow-gap")
    seen = recorded(window.plane)
    count = seen.lens.px(seen.spots("markers", shape="×2"))
    twins = seen.lens.px(window.session.points.coordinates[[28, 38]])
    assert np.linalg.norm(count[:, None] - twins, axis=2).max(axis=1).min() < 22


def test_a_point_that_is_typed_out_of_view_is_pointed_at_and_fit_brings_it_back(window):
    load(window, AND)
    press(window, "Ctrl+T")
    model = window.drawer.pages["points"].model
    for column, text in enumerate(["-1", "10"]):
        model.setData(model.index(3, column), text)
    settle(window)
    seen = recorded(window.plane)
    tail, tip = seen.one("arrow", **seen.keys["1 point out of view: press Fit"]).spots
    assert np.allclose(unit(tip - tail), unit([-1, 10] - tip))
    push(window.stage.fitter)
    assert not any("out of view" in name for name in recorded(window.plane).keys)


def test_any_plot_can_be_enlarged_and_esc_shares_the_room_again(window):
    load(window, AND)
    sizes = [card.size() for card in window.cards]
    for card in window.cards:
        push(card.enlarger)
        settle(window)
        assert [other for other in window.cards if other.isVisible()] == [card]
        assert card.width() > 1400
        go(window, "Esc")
        assert [card.size() for card in window.cards] == sizes
    push(window.cards[2].enlarger)
    edits.choose_model(window.session, "band")
    assert window.stage.isVisible()


def test_a_message_covers_no_part_of_the_plot_and_a_step_does_not_move_the_plot(window):
    example(window, "wide-gap")
    lens = window.plane.lens
    window.session.tell("Copied.")
    settle(window)
    banner = window.stage.banner
    assert banner.isVisible()
    assert not banner.geometry().intersects(window.plane.geometry())
    assert window.plane.lens == lens
    go(window, "Shift+Right")
    assert (banner.isVisible(), window.stage.advice.isVisible()) == (False, True)
    assert window.plane.lens == lens
