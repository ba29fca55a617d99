"""Playing, stepping and changing settings."""

from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication

from perceptron_lab.core.experiment.points import Points
from tests.driving import (
    click,
    drag,
    enter,
    load,
    offered,
    press,
    push,
    ring,
    run_for,
    settle,
    stroke,
    until,
)
from tests.make import AND, XOR, points, settings


def strip(window):
    return [beat.text + beat.result for beat in window.strip.beats]


def test_a_step_shows_z_against_the_old_line_and_then_moves(window):
    load(window, points((2, 1, 1)), start="1,-3,0")
    press(window, "Right")
    scene = window.session.scene
    assert (scene.lit, scene.weights.tolist(), scene.standing.wrong.tolist()) == (
        0,
        [[1, -3, 0]],
        [True],
    )
    assert strip(window) == [
        "z = 1·2 + (−3)·1 + 0 = −1",
        "z < 0: output 0, target 1: mistake",
        "(1, −3, 0) + 1·(2, 1, 1) = (3, −2, 1)",
    ]
    run_for(window, 0.6)
    assert 1 < window.session.scene.weights[0, 0] < 3
    run_for(window, 0.4)
    assert window.session.scene.weights.tolist() == [[3, -2, 1]]


def test_with_motion_off_the_line_never_lies_between(window):
    load(window, points((2, 1, 1)), start="1,-3,0")
    window.menus.actions["motion"].trigger()
    press(window, "Right")
    seen = set()
    for _ in range(70):
        run_for(window, 1 / 60)
        seen.add(window.session.scene.weights[0, 0])
    assert seen == {1, 3}


def test_the_keys_move_the_cursor(window):
    load(window, AND)
    steps = []
    keys = "Right Right Left Shift+Right Shift+Right Shift+Left Ctrl+Right Ctrl+Left End Home"
    for key in keys.split():
        press(window, key)
        steps.append(window.session.playback.step)
    assert steps == [1, 2, 1, 4, 5, 4, 8, 4, 24, 0]


def test_the_keys_still_work_after_a_click_on_a_button_or_plot(window):
    load(window, AND)
    window.toolbar.rate.setFocus()
    push(window.transport.buttons["step"])
    press(window, "Right")
    window.toolbar.rate.setFocus()
    click(window.cards[2].panel, (3, 1))
    press(window, "Right")
    assert window.session.playback.step == 13


def test_a_click_on_the_timeline_goes_there(window):
    load(window, AND)
    timeline = window.transport.timeline
    stroke(timeline, [QPoint(timeline.width() // 2, 10)])
    assert window.transport.position.text == "Epoch 3 · point 4 of 4"


@pytest.mark.parametrize("speed", [1, 2, 10, 100])
def test_the_line_is_never_still_for_long(window, speed):
    spots = [(3, 0)] * 400 + [(-0.1, 0)]
    load(window, Points.of(spots, [1] * 400 + [0]), start="1,0,3", epochs=3)
    window.session.playback.set_speed(speed)
    press(window, "Space")
    seen = []
    while window.session.playback.playing:
        run_for(window, 1 / 60)
        seen.append(window.session.scene.weights.tobytes())
    assert max(len(list(same)) for _, same in groupby(seen)) / 60 < max(3.4 / speed, 0.8)
    assert len(set(seen)) >= 4


def test_the_top_speed_takes_thousands_of_steps_a_second(window):
    load(window, XOR, epochs=5000)
    press(window, *["]"] * 9, "Space")
    run_for(window, 1)
    assert window.session.playback.step == pytest.approx(10_000, rel=0.05)


def test_an_edit_keeps_the_cursors_place_and_the_end_stays_the_end(window):
    load(window, AND)
    press(window, "Ctrl+Right", "Right")
    drag(window.plane, (1, 1), (1.1, 1.1), (1.2, 1.2))
    assert window.session.playback.step == 5
    press(window, "End")
    drag(window.plane, (1.2, 1.2), (1, 1), (0.7, 0.7))
    settle(window)
    assert window.session.scene.frame.at_end
    assert window.session.scene.standing.wrong_counts == (0, 0)


def test_the_limit_is_not_taken_for_an_answer(window):
    load(window, points((10, 0, 0), (11, 0, 1)), epochs=100)
    press(window, "End")
    settle(window)
    assert window.stage.advice.text.startswith("Stopped at the limit")
    assert "Separable" in window.stage.badge.text()
    push(offered(window.stage.advice_offers)["Keep going"])
    settle(window)
    assert "123 epochs and 233 updates" in window.stage.advice.text


def test_a_cycle_is_stated_and_can_be_watched_further(window):
    load(window, XOR)
    press(window, "End")
    settle(window)
    assert window.stage.advice.text == (
        "Cycling for ever: epoch 3 ended where epoch 2 did. No line gets every point right. "
        "The best line met gets 2 of 4 wrong."
    )
    push(offered(window.stage.advice_offers)["Keep going"])
    assert window.session.playback.playing
    assert window.session.scene.run.epochs > 3


def test_rewinding_and_toggling_a_view_never_change_the_run(window):
    load(window, AND, start="random", order="shuffled", rate="0.1", seed=5)
    press(window, *["Right"] * 5)
    first = window.session.scene.frame.after.fractions
    window.menus.actions["hulls"].trigger()
    press(window, "Home", *["Right"] * 5)
    assert window.session.scene.frame.after.fractions == first


def test_start_from_these_weights_carries_on_exactly(window):
    load(window, AND, rate="1/3")
    press(window, "Ctrl+Right", "Ctrl+Right")
    here, end = window.session.scene.weights, window.session.scene.run.weights
    window.menus.actions["start-here"].trigger()
    assert window.session.playback.step == 0
    assert np.array_equal(window.session.scene.weights, here)
    assert np.array_equal(window.session.scene.run.weights, end)


def test_settings_are_typed_refused_when_wrong_and_undone(window):
    load(window, AND)
    enter(window.toolbar.rate, "0,1")
    assert window.session.scene.run.weights.tolist() == [[0.2, 0.1, -0.3]]
    enter(window.toolbar.start, "1, 2")
    assert "needs 3 numbers" in window.toolbar.start.accessibleDescription()
    press(window, "Esc", "Ctrl+Z")
    assert window.session.settings == settings()
    assert (window.toolbar.rate.text(), window.toolbar.start.text()) == ("1", "0, 0, 0")


def test_a_preset_changes_the_notation_of_the_start_the_strip_and_the_table(window):
    load(window, AND, start="0.3,-0.1,-0.2", rate="0.1")
    window.toolbar.open_more()
    presets = QApplication.activePopupWidget().presets
    presets.activated.emit(presets.findText("Fixed threshold θ"))
    QApplication.activePopupWidget().hide()
    window.show_tabs(["table"])
    window.session.playback.go(3)
    assert window.toolbar.start.text() == "0.3, −0.1, 0.2"
    assert strip(window)[0] == "z = 0.3·1 + (−0.1)·0 − 0.2 = 0.1"
    model = window.cards[2].panel.model
    assert (model.headerData(11, Qt.Orientation.Horizontal), model.index(2, 11).data()) == (
        "θ",
        "0.2",
    )


def test_a_learned_threshold_moves_against_an_input_of_minus_one(window):
    load(window, AND, notation="theta")
    press(window, "Right")
    assert strip(window)[2] == "(0, 0, 0) − 1·(0, 0, −1) = (0, 0, 1)"


def test_a_long_run_leaves_the_window_free_and_can_be_stopped(window):
    spots = np.random.default_rng(0).integers(-9, 10, (5000, 2))
    load(window, Points.of(spots, np.arange(5000) % 2), epochs=1)
    window.session.change("Limit", replace(window.session.settings, epochs=1_000_000))
    until(lambda: "Stop" in offered(window.stage.advice_offers))
    press(window, "Right")
    assert window.session.playback.step == 1
    push(offered(window.stage.advice_offers)["Stop"])
    press(window, "End")
    settle(window)
    assert window.stage.advice.text.startswith("Stopped by hand")


def test_play_follows_the_clock_and_an_idle_window_has_no_timer_running(window, clock):
    load(window, AND)
    ring(window.recovery)
    press(window, "Right")
    assert window.session.scene.glide == 0
    for _ in range(4):
        clock.advance(0.25)
        until(lambda: window.session.playback._ticked == clock())
    assert window.session.scene.glide == 1
    until(lambda: not any(timer.isActive() for timer in window.findChildren(QTimer)))


def test_a_passing_message_goes_and_a_lasting_one_stays(window):
    banner = window.stage.banner
    window.session.tell("Copied.")
    ring(banner)
    assert banner.isHidden()
    window.session.tell("Recovered.", lasting=True)
    banner.move_on()
    assert banner.label.text() == "Recovered."


def test_after_a_long_turn_the_side_cards_wait_and_then_show_the_latest_step(window, clock):
    load(window, AND)
    chart = window.cards[2]
    clock.advance(0.05)
    for step in 1, 4:
        window.session.playback.go(step)
    assert (window.plane.scene.frame.step, chart.panel.scene.frame.step) == (4, 0)
    settle(window)
    assert chart.panel.scene.frame.step == 4


def test_after_a_long_turn_a_replaced_panel_is_hidden_until_its_successor_comes(window, clock):
    load(window, AND)
    card, old = window.cards[1], window.cards[1].panel
    clock.advance(0.05)
    card.choose("unit")
    assert old.isHidden()
    card.choose("globe")
    settle(window)
    assert old.isVisible()


def test_a_picture_that_waits_keeps_the_old_one_up_and_is_then_painted(window, clock):
    load(window, AND)
    screen, plane = window.screen(), window.plane

    def shown():
        corner = plane.mapTo(window, QPoint())
        return screen.grabWindow(window.winId(), corner.x(), corner.y(), *plane.size().toTuple())

    before = shown().toImage()
    window.session.playback.go(None)
    clock.advance(0.05)
    plane.repaint()
    assert shown().toImage() == before
    settle(window)
    after = shown().toImage()
    assert after != before
    plane.repaint()
    assert shown().toImage() == after
