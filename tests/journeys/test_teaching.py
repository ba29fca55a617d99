"""Checking homework, predicting, presenting, and being usable by everyone."""

from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QTextBrowser,
)

from perceptron_lab.core.rules.conventions import Tie
from perceptron_lab.ui.kit.theme import DARK, LIGHT, SHAPES, mixed
from tests.driving import (
    answering,
    enter,
    example,
    load,
    offered,
    press,
    push,
    run_for,
    settle,
    write,
)
from tests.make import AND


def check(window, text):
    QApplication.clipboard().setText(text)
    press(window, "Ctrl+K", "Ctrl+V")
    settle(window)
    return window.drawer.pages["check"]


def test_the_first_slip_is_marked_and_its_step_shown(window):
    load(window, AND)
    page = check(window, "w1\tw2\tb\n0\t0\t-1\n0\t0\t-1\n0\t0\t-1\n1\t1\t1\n")
    assert page.cells.item(3, 2).text() == "✕ 1"
    assert window.session.playback.step == 4
    assert window.session.points == AND


def test_another_convention_is_offered_and_then_the_table_is_right(window):
    load(window, AND)
    page = check(window, "step,w1,w2,b\n1,0,0,0\n2,0,0,0\n3,0,0,0\n4,1,1,1\n")
    push(offered(page.offers)["Switch to that convention"])
    settle(window)
    assert window.session.settings.tie is Tie.ZERO
    assert page.outcome.text() == "✓ Your table is right so far."


def test_a_table_on_paper_is_typed_in_and_a_slip_behind_a_convention_is_found(window):
    load(window, AND)
    press(window, "Ctrl+K")
    page = window.drawer.pages["check"]

    def fill(dialog):
        rows = ["0 0 0"] * 3 + ["1 1 1", "1 1 0", "1 0 -1", "1 0 -1", "2 1 1"]
        dialog.findChild(QPlainTextEdit).insertPlainText(
            "".join(f"{k} {row}\n" for k, row in enumerate(rows, 1))
        )
        dialog.ok.click()

    with answering(window, fill):
        push(page.type_button)
    settle(window)
    assert page.finding.row == 1
    assert page.text.text().endswith("the first slip is in row 8, column b.")


def test_predicting_hides_the_outcome_until_it_is_answered(window):
    load(window, AND)
    press(window, "Ctrl+D")
    run_for(window, 2)
    assert (window.session.scene.lit, window.session.scene.weights.tolist()) == (0, [[0, 0, 0]])
    assert not any(beat.result for beat in window.strip.beats)
    assert "wrong" not in window.stage.caption.text
    write("1\n0\n0\n-1\n")
    run_for(window, 1)
    assert window.predictor.outcome.text() == "✓ All right"
    assert window.session.scene.weights.tolist() == [[0, 0, -1]]
    write("\n0\n0\n1\n-1\n")
    assert window.predictor.outcome.text() == "✕ Not quite: new w₂"
    press(window, "Esc")
    assert not window.predictor.isVisible()


def test_presentation_mode_is_large_and_driven_by_a_clicker(window):
    load(window, AND)
    press(window, "F5", "PgDown", "PgDown", "PgDown", "PgUp")
    assert window.isFullScreen()
    assert (window.plane.theme.scale, window.session.playback.step) == (1.5, 2)
    press(window, "Esc")
    assert not window.isFullScreen()
    assert window.toolbar.isVisible()


@pytest.mark.parametrize("key", ["wide-gap", "iris-full", "cashier", "noisy-curve"])
@pytest.mark.parametrize(("size", "presenting"), [((1024, 640), False), ((1280, 720), True)])
def test_nothing_is_squeezed_on_a_small_screen_or_a_projector(open_window, key, size, presenting):
    window = open_window(*size)
    if presenting:
        press(window, "F5")
        window.showNormal()
        window.resize(*size)
    example(window, key)
    press(window, "End")
    settle(window)
    assert window.size().toTuple() == size
    for control in [*window.findChildren(QPushButton), *window.findChildren(QComboBox)]:
        if control.isVisible():
            assert control.width() >= min(control.sizeHint().width(), control.maximumWidth()) - 1, (
                control.accessibleName() or control.text()
            )
    assert all(card.panel.lens.height > 80 for card in window.cards)


def luminance(name):
    parts = QColor(name).getRgbF()[:3]
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_enough_contrast_and_classes_differ_in_shape(theme):
    grounds = [theme.card, theme.window, theme.chosen, *map(theme.side, range(12))]
    pairs = [
        (ink, ground)
        for ink in (theme.ink, theme.muted, theme.accent, theme.good, theme.bad, theme.other)
        for ground in grounds
    ]
    pairs += [
        (theme.good, theme.good_wash),
        (theme.bad, theme.bad_wash),
        (theme.warn, theme.warn_wash),
    ]
    pairs += [(theme.ink, mixed(theme.card, theme.shade, 0.62))]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
    assert len(set(SHAPES)) == len(set(theme.classes)) == 12


# Machado, Oliveira and Fernandes's matrices for each dichromacy, and Ottosson's for Oklab.
SIGHTS = {
    "full": np.eye(3),
    "protan": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deutan": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritan": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]
OKLAB = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_the_later_classes_colours_stand_apart_from_all_others(theme, sight):
    parts = np.array([QColor(name).getRgbF()[:3] for name in theme.classes])
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(SIGHTS[sight]), 0, 1)
    places = np.cbrt(seen @ np.transpose(CONES)) @ np.transpose(OKLAB)
    apart = np.linalg.norm(places[:, None] - places, axis=2) + np.eye(len(places))
    # A difference of 0.02 can just be seen.
    assert apart[6:].min() > (0.09 if sight == "full" else 0.035)


def test_every_control_has_a_name_and_can_be_reached_by_tab(window):
    example(window, "iris-full")
    press(window, "Ctrl+E")
    reached = set()
    for _ in range(80):
        press(window, "Tab")
        reached.add(QApplication.focusWidget())
    for kind in (QPushButton, QComboBox, QLineEdit, QSlider, QAbstractItemView):
        for control in window.findChildren(kind):
            if control.isVisible() and control.isEnabled():
                assert control.accessibleName() or (
                    isinstance(control, QAbstractButton) and control.text()
                )
                assert control in reached, control.accessibleName()


def test_space_presses_a_button_that_was_reached_by_tab(window):
    load(window, AND)
    window.transport.buttons["end"].setFocus(Qt.FocusReason.TabFocusReason)
    press(window, "Space")
    assert (window.session.playback.step, window.session.playback.playing) == (24, False)


def test_no_key_has_two_meanings_and_the_sheet_lists_them(window):
    keys = Counter(
        key.toString() for action in window.menus.actions.values() for key in action.shortcuts()
    )
    assert max(keys.values()) == 1
    sheet = []
    with answering(
        window,
        lambda dialog: (
            sheet.append(dialog.findChild(QTextBrowser).toPlainText()),
            dialog.accept(),
        ),
    ):
        press(window, "F1")
    assert "Next Mistake" in sheet[0]
    assert "Shift+Right" in sheet[0]


def test_the_generator_dialog_takes_its_options(window):
    def fill(dialog):
        dialog.form.controls["shape"].activated.emit(3)
        enter(dialog.form.controls["count"], "25")

    with answering(window, fill):
        press(window, "Ctrl+G")
    assert len(window.session.points) == 25
    assert window.session.scene.verdict.separable is False


def test_noise_is_added_and_undone(window):
    example(window, "clouds")
    clean = window.session.points
    with answering(window, lambda dialog: dialog.ok.click()):
        window.menus.actions["noise"].trigger()
    assert (window.session.points.labels != clean.labels).sum() == 6
    press(window, "Ctrl+Z")
    assert window.session.points == clean


def test_a_new_theme_leaves_nothing_on_screen_in_the_old_colours(window):
    load(window, AND)
    window.menus.actions["theme-dark"].trigger()
    settle(window)
    shown = window.screen().grabWindow(window.winId()).toImage()
    window.repaint()
    assert shown == window.screen().grabWindow(window.winId()).toImage()
