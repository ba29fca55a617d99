"""Letting the window go first when it has much to do.

Beside a busy job it would lose Python's lock at each of its hundreds of calls into numpy.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from time import perf_counter, sleep

# Jobs work on through an ordinary frame, and they are never kept waiting for long.
_FRAME_SECONDS, _LONGEST_SECONDS = 0.008, 0.3
# Pieces of the window's work that follow this closely are one stretch.
_PAUSE_SECONDS = 0.004


class Foreground:
    """The stretch of work that the window's thread is in."""

    def __init__(self) -> None:
        self._depth = 0
        self._began = self._ended = 0.0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        """Mark work that the user is waiting for."""
        if not self._depth and perf_counter() - self._ended > _PAUSE_SECONDS:
            self._began = perf_counter()
        self._depth += 1
        try:
            yield
        finally:
            self._depth, self._ended = self._depth - 1, perf_counter()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Mark a wait within such work, during which a job must not rest."""
        depth, self._depth, self._ended = self._depth, 0, 0.0
        try:
            yield
        finally:
            self._depth, self._began = depth, perf_counter()

    @property
    def seconds(self) -> float:
        """How long the present stretch has lasted, or 0 between stretches."""
        now = perf_counter()
        return now - self._began if self._depth or now - self._ended < _PAUSE_SECONDS else 0.0

    @property
    def pressed(self) -> bool:
        """Whether other work should wait."""
        return _FRAME_SECONDS < self.seconds < _LONGEST_SECONDS

    def give_way(self) -> None:
        """For a job in the background to call often."""
        while self.pressed and current_thread() is not main_thread():
            sleep(0.003)


foreground = Foreground()
