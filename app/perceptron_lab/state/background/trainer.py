"""Keeping the run up to date without ever holding up the window."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from ...core.training.engine import Engine
from ...core.training.run import Run
from ...core.training.training import Training
from .pulse import pulse
from .worker import PAINT_FIRST_MS, Worker

_FIRST_SECONDS, _SLICE_SECONDS = 0.001, 0.005
_MOST_AT_ONCE = 20_000
_REPORT_SECONDS = 0.15
# Past this many multiplications, loading the compiler is worth its half second.
_WORTH_COMPILING = 60_000


class Trainer(QObject):
    """Trains in short slices. `start` gives the beginning of a run, and `grown` longer parts."""

    grown = Signal(object)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._training: Training | None = None
        self._compiling = self._held = self._yielded = False
        self._began = self._reported = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._carry_on)

    @property
    def busy(self) -> bool:
        """Whether the run is still growing."""
        return self._training is not None and not self._training.done

    def start(self, engine: Engine, needed: int | None = None) -> Run:
        """Drop any run in progress and begin this one, of which `needed` steps are wanted now."""
        self._training = training = Training(engine)
        self._began = self._reported = pulse.now()
        self._slice(training, _FIRST_SECONDS if training.data.size <= _MOST_AT_ONCE else 0)
        if needed is None or training.steps < needed:
            self._slice(training, _SLICE_SECONDS - _FIRST_SECONDS)
        # The edit is drawn before the rest is trained.
        self._timer.start(PAINT_FIRST_MS)
        return training.run()

    def stand_by(self, engine: Engine) -> Run:
        """Drop any run in progress, and give one that has yet to begin."""
        self._training = None
        return replace(Training(engine).run(), status="idle")

    @property
    def slow(self) -> bool:
        """Whether the run has been growing for long enough to be worth a word."""
        return self.busy and pulse.now() - self._began > _REPORT_SECONDS

    def stop(self) -> None:
        """End the run where it is."""
        if self._training and self.busy:
            self._training.stop()
            self.grown.emit(self._training.run())

    def hold(self, held: bool) -> None:
        """Rest while the user waits for something else, or carry on."""
        self._held = held
        if not held and self.busy:
            self._timer.start(PAINT_FIRST_MS)

    def close(self) -> None:
        """Do no more work."""
        self._training = None

    @staticmethod
    def _waits(training: Training) -> bool:
        return training.engine.must_compile and not training.engine.compiled

    def _slice(self, training: Training, seconds: float) -> None:
        deadline = pulse.now() + seconds
        while not (training.done or self._waits(training)) and pulse.now() < deadline:
            training.advance()

    def _compiled(self, _nothing: None) -> None:
        self._compiling = False
        self._timer.start(0)

    def _carry_on(self) -> None:
        if (training := self._training) is None or self._held:
            return
        if pulse.owed or (pulse.crowded and not self._yielded):
            self._yielded = True
            self._timer.start(1)
            return
        self._yielded = False
        engine, was_done = training.engine, training.done
        self._slice(training, _SLICE_SECONDS)
        wanted = engine.must_compile or training.work > _WORTH_COMPILING
        if wanted and engine.can_compile and not engine.compiled and not self._compiling:
            self._compiling = True
            self._worker.submit(engine.compile, self._compiled)
        if not (training.done or self._waits(training)):
            self._timer.start(0)
        # The more there is to draw, the less often a longer run is shown.
        interval = _REPORT_SECONDS + min(training.data.epoch_work / 1e7, 1.0)
        if not was_done and (training.done or pulse.now() - self._reported > interval):
            self.grown.emit(training.run())
            self._reported = pulse.now()
