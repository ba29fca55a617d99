"""Noticing that the window is busy, so that other work can let it go first.

Beside a busy job it would lose Python's lock at each of its hundreds of calls into numpy.
"""

from collections.abc import Callable
from threading import current_thread, main_thread
from time import perf_counter, sleep

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer
from shiboken6 import isValid

# Jobs work on through an ordinary frame, and they are never kept waiting for long.
_FRAME_SECONDS, _LONGEST_SECONDS = 0.015, 0.3
_BEAT_MS, _WATCH_SECONDS = 4, 0.5
# Once a turn of the event loop has lasted this long, whatever can wait is left for the next.
_LONG_TURN_SECONDS = 0.025


class Pulse:
    """A quick timer, which is late exactly when the window is busy. It stops when all is quiet."""

    def __init__(self) -> None:
        # The one clock of the window and its jobs, in seconds. Tests put their own here.
        self.now: Callable[[], float] = perf_counter
        self._timer: QTimer | None = None
        self._last: float | None = None
        self._until = 0.0
        # How many pictures are waiting for a turn. Play and training hold back for them.
        self.owed = 0

    def watch(self) -> None:
        """Something has begun. This is for the window's thread only."""
        self._until = self.now() + _WATCH_SECONDS
        if self._timer is None:
            self._timer = QTimer(QCoreApplication.instance(), timerType=Qt.TimerType.PreciseTimer)
            self._timer.timeout.connect(self._beat)
        if not self._timer.isActive():
            self._last = self.now()
            self._timer.start(_BEAT_MS)

    def idle(self) -> None:
        """The window's thread is only waiting for a job, which must not rest on its account."""
        self.watch()
        self._beat()

    def _beat(self) -> None:
        self._last = self.now()
        if self._timer is not None and self._last > self._until:
            self._last = None
            self._timer.stop()

    @property
    def late(self) -> float:
        """For how many seconds the window has been busy."""
        last = self._last
        return 0.0 if last is None else self.now() - last

    @property
    def crowded(self) -> bool:
        """Whether this turn of the event loop has gone on for long enough."""
        return self.late > _LONG_TURN_SECONDS

    def next_turn(self, owner: QObject, draw: Callable[[], None]) -> None:
        """Draw something once the window has had the chance to answer the user."""

        def now() -> None:
            self.owed -= 1
            if isValid(owner):
                draw()

        self.owed += 1
        QTimer.singleShot(1, now)

    def give_way(self) -> None:
        """For a job in the background to call often."""
        self._until = self.now() + _WATCH_SECONDS
        while _FRAME_SECONDS < self.late < _LONGEST_SECONDS and current_thread() != main_thread():
            sleep(0.003)


pulse = Pulse()
