"""A real window, off screen at 1440×900, and the ways to time it."""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from PySide6.QtWidgets import QApplication

from perceptron_lab.core.experiment.experiment import Experiment
from perceptron_lab.state.background.pulse import pulse
from perceptron_lab.state.document import Origin
from perceptron_lab.ui.launch import application, tune_for_window
from perceptron_lab.ui.window.window import Window

from .measure import milliseconds


def _fail(_kind: object, error: BaseException, _trace: object) -> None:
    """An action that went wrong has not been timed."""
    traceback.print_exception(error)
    os._exit(1)


@contextmanager
def shown_window() -> Iterator[Window]:
    """A window that closes without asking."""
    application()
    sys.excepthook = _fail
    window = Window()
    window.resize(1440, 900)
    window.show()
    QApplication.processEvents()
    tune_for_window()
    yield window
    window.session.document.reset(Experiment(), Origin())
    window.close()


def settle(window: Window) -> None:
    """Wait until nothing is left to work out or paint."""
    QApplication.processEvents()
    while window.session.busy:
        time.sleep(0.0005)
        QApplication.processEvents()
    QApplication.processEvents()


def load(window: Window, experiment: Experiment) -> None:
    """Open an experiment on the first screen's tabs, and let it finish training."""
    window.session.document.reset(experiment, Origin(clean=experiment))
    window.show_tabs([])
    settle(window)


def until_drawn(
    window: Window, act: Callable[[int], object], repeats: int = 41, rest: bool = True
) -> float:
    """The median time from an action until its painting is done.

    With `rest`, background work is left to finish between actions, off the clock.
    """

    def draw(index: int) -> None:
        act(index)
        QApplication.processEvents()
        while pulse.owed:
            QApplication.processEvents()
            if not pulse.owed:
                # The timer that has just fired only asked for the picture.
                QApplication.processEvents()

    times = []
    for index in range(repeats):
        times.append(milliseconds(partial(draw, index)))
        if rest:
            settle(window)
    return median(times)


def step_time(window: Window) -> float:
    """One step that moves the line, so that every panel has something new to draw."""
    playback = window.session.playback
    playback.go(playback.run.steps // 3)
    steps = [playback.step]
    for _ in range(41):
        steps.append(playback.run.next_update(steps[-1]) or playback.run.next_update(0) or 0)
    return until_drawn(window, lambda index: playback.go(steps[index + 1]))
