"""Play for many frames in a real window, and report the memory in use as it goes. Linux only.

Run it as `xvfb-run python -m benchmarks.soak [FRAMES]`.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from perceptron_lab.files.bundled import examples

from .driver import shown_window


def _megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def soak(frames: int) -> None:
    """Cycle through the examples and the side tabs, one painted frame at a time."""
    with shown_window() as window:
        playback, shows = window.session.playback, list(examples().values())
        for frame in range(frames):
            if frame % 500 == 0:
                window.session.document.undo()
                window.show_example(shows[frame // 500 % len(shows)])
            if frame % 125 == 0:
                window.cards[1 + frame // 125 % 2].choose_next()
            if not playback.playing:
                playback.play()
            playback.advance(1 / 30)
            window.session.publish()
            QApplication.processEvents()
            if (frame + 1) % (frames // 10) == 0:
                print(f"{frame + 1:,} frames: {_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PERCEPTRON_LAB_HOME"]:
        soak(int(sys.argv[1]) if sys.argv[1:] else 100_000)
