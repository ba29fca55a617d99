"""Everything else, at a usual size and ten times that, to show what grows too fast."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from perceptron_lab.core.experiment.experiment import Experiment, View
from perceptron_lab.core.experiment.settings import FeatureKind, Settings
from perceptron_lab.core.rules.delta import DELTA
from perceptron_lab.files.saved import load_experiment, save_experiment
from perceptron_lab.files.tables import write_points
from perceptron_lab.ui.flows.figures import figure_of
from perceptron_lab.ui.window.window import Window

from .driver import load, settle, shown_window, step_time
from .measure import Row, milliseconds, scattered
from .processes import python

_USUAL = 200
_DELTA, _CURVED = Settings(rule=DELTA), Settings(features=FeatureKind.POLYNOMIAL)
# For each tab: the settings, number of inputs and share of noise with which it has most to draw.
_TABS = {
    "slice": (Settings(), 2, 0.0),
    "bars": (Settings(), 8, 0.1),
    "cone": (Settings(), 2, 0.0),
    "distance": (Settings(), 2, 0.0),
    "unit": (Settings(), 2, 0.1),
    "table": (Settings(), 2, 0.1),
    "points": (Settings(), 2, 0.1),
    "why": (Settings(), 2, 0.1),
    "space": (Settings(), 3, 0.1),
    "hidden": (Settings(features=FeatureKind.HIDDEN), 2, 0.1),
    "contours": (_DELTA, 2, 0.1),
    "section": (_DELTA, 2, 0.1),
    "bowl": (_DELTA, 2, 0.1),
    "weights": (_DELTA, 2, 0.1),
    "degree": (_CURVED, 2, 0.1),
}


def _tab(window: Window, key: str, count: int) -> float:
    settings, inputs, noise = _TABS[key]
    load(window, Experiment(scattered(count, noise, inputs, 2), settings))
    window.show_tabs([key])
    settle(window)
    return step_time(window)


def _ready(
    window: Window, settings: Settings, view: View, inputs: int, tab: str, count: int
) -> float:
    def work() -> None:
        load(window, Experiment(scattered(count, 0.1, inputs, 2), settings, view))
        window.show_tabs([tab])
        settle(window)

    work()
    return milliseconds(work)


def _export(window: Window, path: Path, count: int) -> float:
    load(window, Experiment(scattered(count, decimals=2)))
    window.session.playback.go(None)
    settle(window)
    with figure_of(
        ["plane", "globe", "mistakes"], progress=lambda _share: QApplication.processEvents()
    ) as figure:
        return milliseconds(
            lambda: path.write_bytes(figure.content(path.suffix, window.session.scene))
        )


def _save_and_open(path: Path, count: int) -> float:
    experiment = Experiment(scattered(count * 100))
    saving = milliseconds(partial(save_experiment, path, experiment))
    return saving + milliseconds(partial(load_experiment, path))


def _command(folder: Path, arguments: str, count: int) -> float:
    write_points(path := folder / "points.csv", scattered(count, decimals=2))
    verb, *options = arguments.replace("OUT", str(folder / "out.png")).split()
    if verb == "check":
        (folder / "hand.csv").write_text(python("main.py", "trace", path, "--epochs", 2))
        options = [str(folder / "hand.csv")]
    return milliseconds(lambda: python("main.py", verb, path, *options))


def rows(folder: Path) -> Iterator[Row]:
    """Each row gives 200 points beside 2,000. A ratio above 10 would be worse than linear."""
    with shown_window() as window:
        jobs: dict[str, Callable[[int], float]] = {
            f"A step with the “{key}” view open": partial(_tab, window, key) for key in _TABS
        }
        for name, case in {
            "pocket and averaged lines": (Settings(), View(pocket=True, averaged=True), 2, ""),
            "errors at twelve degrees": (_CURVED, View(), 2, "degree"),
            "the verdict on 32 inputs": (Settings(), View(), 32, ""),
        }.items():
            jobs[f"Opening, until all is known: {name}"] = partial(_ready, window, *case)
        for suffix in ("png", "pdf", "svg", "gif"):
            jobs[f"Export as {suffix.upper()}"] = partial(
                _export, window, folder / f"figure.{suffix}"
            )
        jobs["Save and reopen, with 100 times the points"] = partial(
            _save_and_open, folder / "saved.json"
        )
        for arguments in (
            "train",
            "train --rule delta",
            "inspect",
            "trace --epochs 50",
            "check",
            "render -o OUT",
        ):
            jobs[f"`{arguments}`, whole process"] = partial(_command, folder, arguments)
        for work, job in jobs.items():
            yield Row(work, job(_USUAL), "at 2,000 points", job(10 * _USUAL))
