"""Placing, moving and selecting points, and setting the line by hand."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_lab.core.experiment.points import Points
from tests.driving import (
    PLAIN,
    RIGHT,
    SHIFT,
    at,
    click,
    drag,
    hover,
    load,
    press,
    settle,
    stroke,
)
from tests.make import AND, points


def rows(window):
    data = window.session.points
    return [
        (*spot, label)
        for spot, label in zip(data.coordinates.tolist(), data.labels.tolist(), strict=True)
    ]


def colour_at(plot, spot):
    picture = plot.grab().toImage()
    return picture.pixelColor(at(plot, spot) * picture.devicePixelRatio()).name()


def test_it_opens_empty_with_a_hint(window):
    assert rows(window) == []
    assert "Click" in window.stage.advice.text
    assert window.windowTitle().endswith("Perceptron Lab")


def test_left_and_right_clicks_place_the_two_classes_at_short_decimals(window):
    view = window.plane.lens
    click(window.plane, (1, 2))
    click(window.plane, (-2.5, 0.5), RIGHT)
    press(window, "0")
    click(window.plane, (3, -3))
    settle(window)
    assert rows(window) == [(1, 2, 1), (-2.5, 0.5, 0), (3, -3, 0)]
    assert window.session.playback.step == 0
    assert window.plane.lens == view


def test_a_shaky_click_and_a_double_click_each_place_their_point(window):
    start = at(window.plane, (1, 1))
    stroke(window.plane, [start, start + QPoint(3, 2), start + QPoint(4, -1)])
    QTest.mouseDClick(window.plane, RIGHT, PLAIN, at(window.plane, (2, 2)))
    QTest.mouseRelease(window.plane, RIGHT, PLAIN, at(window.plane, (2, 2)))
    assert rows(window) == [(1, 1, 1), (2, 2, 0)]


def test_a_click_on_an_axis_places_nothing(window):
    stroke(window.plane, [QPoint(8, 200)])
    assert rows(window) == []


def test_clicks_land_within_a_pixel_of_the_read_out_after_zoom_and_pan(window):
    plane, rng = window.plane, np.random.default_rng(0)
    for _ in range(8):
        where = QPointF(*rng.uniform(100, 500, 2))
        wheel = QWheelEvent(
            where,
            where,
            QPoint(),
            QPoint(0, 480),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(plane, wheel)
        stroke(plane, [QPoint(300, 300), QPoint(340, 320), QPoint(377, 331)])
        target = plane.lens.data(rng.uniform(50, 500, 2))
        hover(plane, target)
        read = window.stage.read_out.text
        click(plane, target)
        placed = window.session.points.coordinates[-1]
        assert (
            np.abs(np.subtract(plane.widget_position(placed), at(plane, target).toTuple())).max()
            <= 1
        )
        assert [
            float(part) for part in read.strip("()").replace("−", "-").split(",")
        ] == placed.tolist()
        press(window, "Ctrl+Z")
    assert plane.lens.right - plane.lens.left < 0.1


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_clicks_land_on_target_on_scaled_screens(scale, monkeypatch):
    monkeypatch.setenv("QT_SCALE_FACTOR", scale)
    test = f"{__file__}::test_clicks_land_within_a_pixel_of_the_read_out_after_zoom_and_pan"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test],
        capture_output=True,
        cwd=Path(__file__).parents[2],
    )
    assert done.returncode == 0, done.stdout


def test_a_drag_moves_a_point_as_one_undo_step(window):
    load(window, AND)
    drag(window.plane, (1, 1), (1.2, 1.1), (1.4, 1.3), (1.5, 0.5))
    assert rows(window)[3] == (1.5, 0.5, 1)
    press(window, "Ctrl+Z")
    assert window.session.points == AND
    assert not window.isWindowModified()
    press(window, "Ctrl+Shift+Z")
    assert rows(window)[3] == (1.5, 0.5, 1)


def test_a_box_selects_points_to_move_relabel_and_delete(window):
    load(window, AND)
    drag(window.plane, (-0.3, 1.3), (0.5, 0.9), (1.3, 0.7), modifier=SHIFT)
    drag(window.plane, (0, 1), (0.1, 1.1), (0.1, 1.2))
    press(window, "R")
    assert rows(window) == [(0, 0, 0), (0.1, 1.2, 1), (1, 0, 0), (1.1, 1.2, 0)]
    press(window, "Del")
    assert rows(window) == [(0, 0, 0), (1, 0, 0)]


def test_spraying_and_erasing_are_each_one_undo_step(window):
    path = [(x, 1) for x in np.linspace(-2, 2, 12)]
    press(window, "S")
    drag(window.plane, *path)
    sprayed = window.session.points
    assert len(sprayed) > 20
    press(window, "E")
    drag(window.plane, path[0], path[-1])
    assert rows(window) == []
    press(window, "Ctrl+Z")
    assert window.session.points == sprayed
    press(window, "Ctrl+Z")
    assert rows(window) == []


def test_snap_puts_a_point_on_the_grid(window):
    press(window, "G")
    click(window.plane, (1.2, -2.3))
    assert rows(window) == [(1, -2, 1)]


def test_clear_removes_points_that_are_out_of_view(window):
    load(window, points((0.5, 0.5, 0), (50, 50, 1)))
    window.plane.frame((0, 0), (1, 1), equal=True)
    window.menus.actions["clear"].trigger()
    assert rows(window) == []


def test_the_keyboard_alone_places_and_moves_points(window):
    press(window, "K", "Right", "Right", "Up", "Return", "Shift+Left", "Shift+Return", "Esc")
    assert rows(window) == [(1, 0.5, 1), (0, 0.5, 0)]
    press(window, "N", "Alt+Right", "Alt+Right", "Alt+Up")
    assert rows(window)[0] == (1.2, 0.6, 1)


def test_dragging_the_line_sets_the_start_and_rewinds(window):
    load(window, points((-3, -3, 0), (3, 3, 1), (3, -3, 0)), start="1,0,0")
    press(window, "End")
    weights = window.session.scene.weights[0]
    foot = -weights[:2] * weights[2] / (weights[:2] @ weights[:2])
    drag(window.plane, foot, (0.5, 0.5), (1, 2))
    moved = window.session.scene.weights[0]
    assert window.session.playback.step == 0
    assert moved[:2].tolist() == weights[:2].tolist()
    assert abs(moved @ [1, 2, 1]) / np.hypot(*moved[:2]) < 2 * window.plane.lens.pixel[0]


def test_dragging_the_end_of_the_line_turns_it_and_keeps_its_sides(window):
    load(window, points((-3, -3, 0), (3, 3, 1)), start="1,0,0")
    drag(window.plane, (0, 3.5), (-1, 3), (-2.5, 2.5))
    assert window.session.scene.weights[0] == pytest.approx([0.707, 0.707, 0], abs=0.02)
    press(window, "Ctrl+Z")
    assert window.session.scene.weights[0].tolist() == [1, 0, 0]


@pytest.mark.parametrize("labels", [("-1", "1"), ("1", "2"), ("7", "8"), ("no", "yes")])
def test_each_side_is_shaded_in_its_own_points_colour_however_labels_are_spelt(
    window, tmp_path, labels
):
    (path := tmp_path / "points.csv").write_text(
        "x1,x2,label\n3,1,{1}\n1,2,{0}\n0,3,{0}\n".format(*labels)
    )
    window.open(path)
    press(window, "End")
    settle(window)
    theme = window.appearance.theme
    assert window.session.points.labels.tolist() == [1, 0, 0]
    assert (colour_at(window.plane, (0, 3)), colour_at(window.plane, (0.1, 3.1))) == (
        theme.classes[0],
        theme.side(0),
    )
    assert (colour_at(window.plane, (3, 1)), colour_at(window.plane, (3.1, 0.9))) == (
        theme.classes[1],
        theme.side(1),
    )


@pytest.mark.parametrize(
    ("data", "texts", "x"),
    [
        (points((1, 0, 0), (3, 0, 1)), {}, 3),
        (points((0, 0, 0), (2, 0, 1)), {"rule": "delta", "rate": "auto"}, 1),
    ],
)
def test_a_vertical_line_is_drawn_where_it_belongs(window, data, texts, x):
    load(window, data, **texts)
    press(window, "End")
    assert f"x₁ = {x}" in window.stage.caption.text
    assert QColor(colour_at(window.plane, (x, 0.83))).lightness() < 110
    assert colour_at(window.plane, (x - 0.1, 0.83)) == window.appearance.theme.side(0)


def test_zero_weights_give_no_line_and_a_note(window):
    load(window, AND)
    assert "every point gets one class" in window.stage.caption.text
    assert colour_at(window.plane, (0.3, 0.3)) == window.appearance.theme.side(1)


def test_one_class_prompts_for_the_other(window):
    load(window, points((1, 1, 1), (2, 3, 1)))
    assert "other class" in window.stage.advice.text


def test_age_against_salary_shows_both_points_and_the_whole_path(window):
    load(window, points((20, 15000, 0), (60, 150000, 1)), epochs=5)
    first, second = window.plane.lens.px(window.session.points.coordinates)
    assert window.plane.lens.holds(first) and window.plane.lens.holds(second)
    assert np.abs(first - second).min() > 200
    window.show_tabs(["slice"])
    settle(window)
    lens = window.cards[1].panel.lens
    path = lens.px(window.session.scene.analyses.path(0).weights[:, :2])
    assert all(map(lens.holds, path))
    assert np.ptp(path, axis=0).max() > 50
    first, second = lens.half([(20, 15000, 0), (60, 150000, 0)])[:, :2]
    assert np.degrees(np.arccos(first @ second)) > 10


def test_a_lone_wrong_point_shows_in_a_crowd(window):
    spots = np.random.default_rng(0).uniform(-1, 1, (50_000, 2))
    load(window, Points.of(spots, spots[:, 0] >= 0).added([(0.5, 0.5)], 0), start="1,0,0", epochs=1)
    assert window.plane.cloud(window.session.scene).dense
    picture, centre = window.plane.grab().toImage(), at(window.plane, (0.5, 0.5))
    near = [picture.pixelColor(centre + QPoint(dx, 0)) for dx in range(-12, 13)]
    assert any(colour.red() > 150 and colour.green() < 70 for colour in near)


def test_a_question_point_shows_the_lines_answer_and_is_not_trained_on(window):
    load(window, AND)
    press(window, "?")
    click(window.plane, (1.5, 1.4))
    press(window, "End")
    scene = window.session.scene
    assert (scene.data.size, scene.standing.answers[4]) == (4, 1)
    assert scene.weights.tolist() == [[2, 1, -3]]
