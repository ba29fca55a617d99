"""What every test shares: no display, seeded examples and a private home for settings."""

import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep preferences and recovery files out of the user's own folders."""
    home = tmp_path / "home"
    monkeypatch.setenv("PERCEPTRON_LAB_HOME", str(home))
    return home


@pytest.fixture
def open_window(qtbot, private_home, monkeypatch):
    """Makes shown windows, and closes them without a question when the test ends."""
    from perceptron_lab.ui.window.window import Window
    from tests.driving import shut

    # Whether a progress dialog opens, or a picture waits a turn, must not depend on the machine.
    monkeypatch.setattr("perceptron_lab.ui.kit.progress._PATIENCE_SECONDS", float("inf"))
    monkeypatch.setattr("perceptron_lab.state.background.pulse._LONG_TURN_SECONDS", float("inf"))
    windows = []

    def make(width=1440, height=900):
        windows.append(window := Window())
        window.resize(width, height)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield make
    for window in windows:
        shut(window)


@pytest.fixture
def window(open_window):
    """An empty window."""
    return open_window()
