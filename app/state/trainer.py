"""Keeping the run up to date without ever holding up the window."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.problem import Problem
from ..core.run import Run
from ..core.training import Training
from .worker import Worker

_SLICE_SECONDS = 0.005
_REPORT_SECONDS = 0.15
# Past this many multiplications, loading the compiler is worth its half second.
_WORTH_COMPILING = 60_000


class Trainer(QObject):
    """`start` gives as much of a run as one slice allows. `grown` then carries longer ones."""

    grown = Signal(object)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._training: Training | None = None
        self._compiling = False
        self._reported = 0.0
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._carry_on)

    @property
    def busy(self) -> bool:
        """Whether the run is still growing."""
        return self._training is not None and not self._training.done

    def start(self, problem: Problem) -> Run:
        """Drop any run in progress and begin this one."""
        self._training = training = Training(problem)
        self._slice(training)
        self._reported = perf_counter()
        return training.run()

    def stop(self) -> None:
        """End the run where it is."""
        if self._training and self.busy:
            self._training.stop()
            self.grown.emit(self._training.run())

    def close(self) -> None:
        """Do no more work."""
        self._training = None

    def _slice(self, training: Training) -> None:
        engine, deadline = training.engine, perf_counter() + _SLICE_SECONDS
        waiting = engine.must_compile and not engine.compiled
        while not (training.done or waiting) and perf_counter() < deadline:
            training.advance()
        wanted = waiting or training.work > _WORTH_COMPILING
        if wanted and engine.can_compile and not engine.compiled and not self._compiling:
            self._compiling = True
            self._worker.submit(engine.compile, self._compiled)
        if not (training.done or waiting):
            self._timer.start()

    def _compiled(self, _nothing: None) -> None:
        self._compiling = False
        self._timer.start()

    def _carry_on(self) -> None:
        if (training := self._training) and not training.done:
            self._slice(training)
            if training.done or perf_counter() - self._reported > _REPORT_SECONDS:
                self.grown.emit(training.run())
                self._reported = perf_counter()
