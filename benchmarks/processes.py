"""Whole processes: starting the window, training on a large file, and peak memory."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from perceptron_lab.files.tables import write_points

from .measure import Row, race, scattered

_OUR_WINDOW = (
    "import os, sys; from perceptron_lab.cli.main import program; "
    "from PySide6.QtWidgets import QApplication; "
    "QApplication.exec = lambda app: (app.processEvents(), os._exit(0)); program()"
)
_EMPTY_WINDOW = (
    "import os, PySide6.QtWidgets, pyqtgraph; app = pyqtgraph.mkQApp(); "
    "window = pyqtgraph.PlotWidget(); window.show(); app.processEvents(); os._exit(0)"
)
_THEIR_TRAINING = (
    "import sys, pandas; from sklearn.linear_model import Perceptron; "
    "table = pandas.read_csv(sys.argv[1]); "
    "Perceptron(max_iter=50, tol=None, shuffle=False).fit(table[['x1', 'x2']], table['label'])"
)
_PEAK = """
from perceptron_lab.core.experiment.experiment import Experiment
from perceptron_lab.core.experiment.settings import Settings
from benchmarks.driver import load, shown_window, step_time
from benchmarks.measure import scattered
with shown_window() as window:
    load(window, Experiment(scattered(1_000_000), Settings(epochs=100)))
    step_time(window)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def python(*arguments: object) -> str:
    """Run Python in the checkout, and return what it prints."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)


def rows(folder: Path) -> Iterator[Row]:
    """The first run of each is not counted, as it fills numba's cache."""
    # An installed program has its bytecode, as the rivals do.
    python("-m", "compileall", "-q", "app")
    write_points(table := folder / "million.csv", scattered(1_000_000, decimals=6))
    for work, ours, against, theirs, goal, rounds in (
        (
            "Start, until the window shows",
            ["-c", _OUR_WINDOW],
            "empty pyqtgraph window",
            ["-c", _EMPTY_WINDOW],
            1 / 1.5,
            11,
        ),
        (
            "`train`, 1,000,000 rows, 50 epochs",
            ["main.py", "train", table, "--epochs", 50],
            "pandas with scikit-learn",
            ["-c", _THEIR_TRAINING, table],
            2,
            7,
        ),
    ):
        python(*ours)
        mine, other = race(partial(python, *ours), partial(python, *theirs), rounds)
        yield Row(work, mine, against, other, goal)
    if sys.platform == "linux":
        peak = int(python("-c", _PEAK)) / 1024
        yield Row("Peak memory, window, 100,000,000 steps", peak, "limit", 600, 1, "MB")
