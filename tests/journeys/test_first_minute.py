"""From an empty plane to a line that has learned, and adding to it, with no surprises."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from perceptron_lab.core.analysis.first_start import lively_start
from perceptron_lab.core.experiment.options import with_texts
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.experiment.presets import MODELS
from perceptron_lab.core.experiment.settings import Settings, StartKind
from perceptron_lab.core.training.problem import Problem
from perceptron_lab.core.training.training import train
from perceptron_lab.files.saved import load_experiment
from perceptron_lab.state import edits
from tests.driving import (
    RIGHT,
    at,
    click,
    drag,
    drawn_text,
    enter,
    example,
    load,
    press,
    push,
    recorded,
    run_for,
    settle,
    stroke,
    wheel,
)
from tests.make import AND, CLICKED, XOR


def place(window, points=CLICKED["two clouds"]):
    for spot, label in zip(points.coordinates, points.labels, strict=True):
        click(window.plane, spot, *[RIGHT] * (1 - label))
    settle(window)


def line(window):
    return window.session.scene.standing.fractions


def finish(window):
    press(window, "End")
    settle(window)


def test_a_newcomer_sees_no_line_until_play_and_then_sees_it_learn(window, tmp_path):
    place(window)
    seen = recorded(window.plane)
    assert (
        not seen.all("line") + seen.all("fill") + seen.all("arrow") + seen.all("markers", fill="")
    )
    assert (window.toolbar.start.text(), window.stage.caption.text) == ("", "")
    assert "every point right" in drawn_text(window.cards[1].panel)
    press(window, "Space")
    start = window.session.settings.start
    assert [float(w) for w in start] == [
        float(w) for w in window.toolbar.start.text().replace("−", "-").split(",")
    ]
    assert window.session.scene.run.updates >= 4
    assert window.stage.banner.isHidden()
    run_for(window, 30)
    assert window.stage.advice.text.startswith("Converged")
    press(window, "Space")
    assert (window.session.playback.playing, window.session.settings.start) == (True, start)
    window.open_save.save_to(tmp_path / "work.json")
    assert load_experiment(tmp_path / "work.json").settings.start == start


def test_no_tab_gives_away_weights_that_have_not_been_chosen(window):
    place(window)
    for model in "perceptron", "hidden", "extra", "linear", "fit":
        edits.choose_model(window.session, model)
        for card in window.cards[1:]:
            for key in set(card.keys) - {"table"}:
                card.choose(key)
                settle(window)
                texts = [*drawn_text(card.panel), card.caption.text]
                assert not card.panel.can_show(window.session.scene) or not any(
                    "start" in text or " = " in text for text in texts
                ), (model, key)
    assert window.session.scene.run.steps == 0


@pytest.mark.parametrize("key", ["Right", "Shift+Right", "Ctrl+Right", "End", "PgDown", "Ctrl+D"])
def test_any_way_of_going_forwards_picks_the_same_start_as_play(window, key):
    place(window)
    expected = lively_start(Problem(window.session.points, Settings()))
    press(window, "Left", "Home")
    assert window.session.settings.start is StartKind.RANDOM
    press(window, key)
    assert window.session.settings.start == expected
    assert window.session.playback.step > 0


def test_the_start_for_casual_clicks_has_something_to_learn_and_lies_among_the_points():
    rng = np.random.default_rng(0)
    for _ in range(60):
        angle, middle = rng.uniform(0, 2 * np.pi), rng.uniform(-1, 1, 2)
        way = np.array([np.cos(angle), np.sin(angle)]) * rng.uniform(1.5, 2.5)
        spots = middle + np.repeat([way, -way], 4, axis=0) + rng.normal(0, 0.6, (8, 2))
        data = Points.of(spots.round(2), [1] * 4 + [0] * 4)
        run = train(data, Settings(start=lively_start(Problem(data, Settings()))))
        assert run.after_epoch(0).wrong_counts[0] >= 3
        assert 0 < run.after_epoch(0).answers.sum() < 8
        assert run.updates >= 4


def test_a_line_that_has_been_seen_changes_only_for_the_dice(window):
    place(window)
    press(window, "Right", "Home", "Ctrl+P")
    starts = [line(window)]
    click(window.plane, (0.5, 3))
    press(window, "Space", "Home")
    assert line(window) == starts[0] == window.session.experiment.pinned.start
    for _ in range(4):
        push(window.toolbar.dice)
        starts.append(line(window))
    assert len(set(starts)) == 5
    assert window.session.settings.seed == 0


@pytest.mark.parametrize("typed", ["1, 1, 0", "random", "zero"])
def test_a_typed_start_shows_its_line_at_once_and_play_leaves_it_alone(window, typed):
    place(window)
    enter(window.toolbar.start, typed)
    assert window.session.scene.has_line
    start = line(window)
    press(window, "Space")
    assert window.session.scene.run.after_epoch(0).fractions == start


def test_a_point_added_after_a_run_is_ringed_and_play_mends_the_line_from_there(window):
    place(window)
    finish(window)
    before, learned = window.session.experiment, line(window)
    click(window.plane, (-4.5, 3.5), RIGHT)
    scene = window.session.scene
    assert (line(window), scene.frame.step) == (learned, 0)
    assert np.flatnonzero(scene.standing.wrong).tolist() == [10]
    press(window, "Ctrl+Z")
    settle(window)
    assert (window.session.experiment, line(window)) == (before, learned)
    press(window, "Ctrl+Shift+Z", "Space")
    settle(window)
    assert window.session.scene.run.after_epoch(0).fractions == learned
    assert window.session.scene.run.updates > 0


@pytest.mark.parametrize(
    "texts", [{"standardise": "yes"}, {"features": "polynomial"}, {"rule": "delta"}], ids=str
)
def test_the_boundary_stays_even_where_the_features_follow_the_points(window, texts):
    place(window)
    window.session.change("Change", with_texts(window.session.settings, texts))
    finish(window)
    probes = np.random.default_rng(0).uniform(-3, 3, (20, 2))

    def sums():
        scene = window.session.scene
        return scene.data.features.apply(probes) @ scene.weights[0, :-1] + scene.weights[0, -1]

    learned = sums()
    click(window.plane, (-4.5, 3.5), RIGHT)
    assert (len(window.session.points), window.session.playback.step) == (11, 0)
    assert sums() == pytest.approx(learned, abs=1e-8)


@pytest.mark.parametrize("how", ["typed", "dragged", "example"])
def test_a_start_of_the_users_own_stays_and_the_run_rewinds_to_it(window, how):
    if how == "example":
        example(window, "wide-gap")
    else:
        place(window)
        enter(window.toolbar.start, "1, 0, 0")
    if how == "dragged":
        push(window.toolbar.dice)
        weights = window.session.scene.weights[0]
        spot = -weights[:2] * weights[2] / (weights[:2] @ weights[:2])
        drag(window.plane, spot, spot + weights[:2] / np.linalg.norm(weights[:2]))
        assert window.session.document.undo_text == "Move Line"
    start = line(window)
    finish(window)
    click(window.plane, (-1.5, 2.5), RIGHT)
    assert (line(window), window.session.playback.step) == (start, 0)


def test_a_point_added_on_its_right_side_is_not_followed_by_a_promise_of_learning(window):
    place(window)
    finish(window)
    click(window.plane, (-2.4, 1.6))
    settle(window)
    assert window.stage.advice.text.startswith("This line already gets every point right")


def test_a_test_point_changes_neither_the_start_nor_the_cursor(window):
    place(window)
    finish(window)
    start = window.session.settings.start
    press(window, "Shift+T")
    click(window.plane, (-4.5, 3.5), RIGHT)
    settle(window)
    assert (window.session.settings.start, window.session.scene.frame.at_end) == (start, True)


def test_clear_is_on_show_and_leaves_a_plane_with_no_line_again(window):
    place(window)
    finish(window)
    push(window.toolbar.clear)
    click(window.plane, (1, 1))
    assert (len(window.session.points), window.session.scene.has_line) == (1, False)


def noisy(count):
    rng = np.random.default_rng(0)
    return Points.of(rng.integers(-9, 10, (count, 2)), rng.integers(0, 2, count))


@pytest.mark.parametrize(
    ("points", "texts"),
    [
        (AND, {}),
        (CLICKED["all in one corner"], {"rate": "0.1", "start": "-0.5,1,0"}),
        (XOR, {"epochs": 1000}),
        (noisy(2000), {"epochs": 500}),
        (noisy(50), {"rule": "delta", "rate": "0.001", "epochs": 300}),
        (noisy(50), {"rule": "batch-delta", "rate": "0.0001", "epochs": 300}),
        (Points.of([(3, 0)] * 900 + [(-0.1, 0)], [1] * 900 + [0]), {"start": "1,0,40"}),
    ],
)
def test_at_the_automatic_speed_the_first_updates_can_be_followed_and_any_run_ends_in_30_seconds(
    window, points, texts
):
    load(window, points, **texts)
    playback, dwell = window.session.playback, {}
    playback.blockSignals(True)
    playback.play()
    for _ in range(30 * 30):
        playback.advance(1 / 30)
        dwell[playback.step] = dwell.get(playback.step, 0) + 1 / 30
    assert (playback.frame.at_end, playback.playing) == (True, False)
    step = 0
    for _ in range(3):
        assert dwell[step := playback.run.next_update(step)] > 0.75


def test_the_speed_keys_leave_the_automatic_speed_for_a_fixed_one(window):
    assert window.transport.speed.currentText() == "Speed: auto"
    press(window, "]")
    assert window.session.playback.speed == 5
    window.transport.speed.activated.emit(0)
    press(window, "[", "[")
    assert window.session.playback.speed == 1


def test_a_right_click_on_a_point_opens_its_menu_and_hides_no_twin(window):
    load(window, AND)
    click(window.plane, (1, 1), RIGHT)
    menu = QApplication.activePopupWidget()
    assert len(window.session.points) == 4
    actions = {action.text(): action for action in menu.actions() if action.isEnabled()}
    menu.hide()
    actions["&Relabel"].trigger()
    assert window.session.points.labels.tolist() == [0, 0, 0, 0]
    assert "&Delete" in actions


@pytest.mark.parametrize(
    ("tab", "texts"),
    [
        ("globe", {}),
        ("cone", {}),
        ("slice", {"bias": "none"}),
        ("contours", {"rule": "delta", "rate": "0.1"}),
    ],
)
def test_no_click_or_slip_in_weight_space_discards_the_run(window, tab, texts):
    load(window, AND, start="1,-1,0.5", **texts)
    window.show_tabs([tab])
    finish(window)
    panel, before = window.cards[1].panel, (window.session.experiment, window.session.playback.step)
    for x in range(20, panel.width() - 20, 16):
        for y in range(10, panel.height() - 40, 16):
            if (x + y) % 5 == 0 or tab == "globe":
                stroke(panel, [QPoint(x, y), QPoint(x + 8, y + 3)])
    assert (window.session.experiment, window.session.playback.step) == before


def test_a_click_that_slips_places_a_point_and_does_not_pan(window):
    lens, spot = window.plane.lens, at(window.plane, (1, 1))
    stroke(window.plane, [spot, spot + QPoint(8, 4)])
    assert window.session.points.coordinates.tolist() == [[1, 1]]
    assert window.plane.lens == lens


def test_the_wheel_over_a_drop_down_changes_nothing(window):
    load(window, AND)
    before = window.session.experiment
    for box in window.toolbar.model, window.toolbar.order, window.transport.speed:
        wheel(box, box.rect().center(), -120)
    assert (window.session.experiment, window.session.playback.speed) == (before, None)


@pytest.mark.parametrize("width", [1024, 1366])
def test_controls_keep_their_places_when_the_model_changes(open_window, width):
    window = open_window(width, 700)
    load(window, XOR)
    bar = window.toolbar
    controls = bar.clear, bar.examples, bar.model, bar.start, bar.more
    places = [control.geometry() for control in controls]
    for model in MODELS:
        edits.choose_model(window.session, model)
        settle(window)
        assert [control.geometry() for control in controls] == places, model
