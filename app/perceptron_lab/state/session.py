"""From each edit to a run, and from each move of the cursor to a scene."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core.analysis.first_start import livelier_seed
from ..core.cancelling import Cancelled
from ..core.experiment.experiment import Experiment, View
from ..core.experiment.points import Points
from ..core.experiment.settings import FeatureKind, Settings
from ..core.training.engine import Engine
from ..core.training.features import check_size
from ..core.training.problem import Problem
from ..core.training.run import Run
from ..files.progress import Wait, at_once
from .analyses import Analyses
from .background.preparing import prepared
from .background.pulse import pulse
from .background.trainer import Trainer
from .background.worker import Worker
from .document import Document
from .playback import Playback
from .scene import Attention, AttentionChanges, Scene

_FEW_NUMBERS = 10_000


@dataclass(frozen=True)
class Offer:
    """A button that goes with a message."""

    label: str
    accept: Callable[[], None]


@dataclass(frozen=True)
class Notice:
    """A message in plain text. A `lasting` banner stays until it is dismissed."""

    text: str
    offers: tuple[Offer, ...] = ()
    lasting: bool = False


class Session(QObject):
    """One window's experiment, run and cursor. `opened` precedes a new experiment's first scene."""

    changed = Signal(object)
    opened = Signal()
    noticed = Signal(object)
    # Trouble with the program's own files, which stays on show whatever is opened next.
    warned = Signal(str)
    why_asked = Signal()
    # An edit was called off, so a control that asked for it must show the old value again.
    refused = Signal()

    def __init__(self, parent: QObject, wait: Wait) -> None:
        super().__init__(parent)
        self.wait = wait
        self.document = Document(self, self._prepare)
        self._prepared: Engine | None = None
        self._preparing = False
        self.worker = Worker(self, threads=3)
        self.trainer = Trainer(self.worker, self)
        self._attention = Attention()
        # Whether the start is the user's own or has been watched, so that Play must leave it be.
        self.start_is_chosen = False
        run = self.trainer.start(Engine(Problem(self.points, self.settings)))
        self._analyses = Analyses(run, self.worker, self.publish)
        self.playback = Playback(run, self)
        self.scene = Scene(self.experiment, self._analyses, self.playback.frame)
        self.document.changed.connect(self._edited)
        self.trainer.grown.connect(self._grown)
        self.playback.moved.connect(self._moved)

    @property
    def experiment(self) -> Experiment:
        """What is open."""
        return self.document.experiment

    @property
    def points(self) -> Points:
        """Its points."""
        return self.document.experiment.points

    @property
    def settings(self) -> Settings:
        """Its settings."""
        return self.document.experiment.settings

    @property
    def view(self) -> View:
        """What is shown of it."""
        return self.document.experiment.view

    @property
    def busy(self) -> bool:
        """Whether anything is still being worked out or drawn."""
        return self.trainer.busy or self.worker.pending > 0 or pulse.owed > 0

    def publish(self) -> None:
        """Give every panel the present scene."""
        pulse.watch()
        playback = self.playback
        moment = playback.frame, playback.glide, playback.concealed
        self.scene = Scene(self.experiment, self._analyses, *moment, self._attention)
        self.changed.emit(self.scene)

    def attend(self, **changes: Unpack[AttentionChanges]) -> None:
        """Change what the user is pointing at."""
        old, new = self._attention, replace(self._attention, **changes)
        if any(not np.array_equal(getattr(old, name), getattr(new, name)) for name in changes):
            self._attention = new
            self.publish()

    def tell(self, text: str, *offers: Offer, lasting: bool = False) -> None:
        """Show a banner."""
        self.noticed.emit(Notice(text, offers, lasting))

    def warn(self, text: str) -> None:
        """Report trouble with the program's own files. This may be called from any thread."""
        self.warned.emit(text)

    def _wait_for(self, points: Points) -> Wait:
        """Work on a few points is over before another thread could begin it."""
        return at_once if points.coordinates.size < _FEW_NUMBERS else self.wait

    def change_points(
        self, text: str, edit: Callable[[Points], Points], gesture: object = None
    ) -> None:
        """Edit the points in a way that may take long."""
        points = self.points
        with suppress(Cancelled):
            edited = self._wait_for(points)(f"{text}…", lambda _progress: edit(points))
            self.document.edit(text, gesture, points=edited)

    def change(self, text: str, settings: Settings, gesture: object = None) -> None:
        """Use other settings."""
        self.document.edit(text, gesture, settings=settings)

    def change_view(self, text: str, view: View) -> None:
        """Change what is shown."""
        self.document.edit(text, view=view)

    def toggle_play(self) -> None:
        """Play or pause. The first Play makes sure that it has something to show."""
        if self.playback.playing:
            self.playback.pause()
            return
        if not self.start_is_chosen and not self.playback.step:
            data = self.scene.data
            try:
                seed = self.wait("Choosing a start…", lambda _progress: livelier_seed(data))
            except Cancelled:
                return
            if seed is not None:
                self.change("New Random Start", replace(self.settings, seed=seed))
                self.tell(
                    f"The random start was nearly right, so here is a worse one (seed {seed})."
                )
            self.start_is_chosen = len(self.points) > 0 and bool(np.ptp(self.points.labels))
        self.playback.play()

    def close(self) -> None:
        """Stop all work."""
        self.playback.pause()
        self.trainer.close()
        self._analyses.abandon()
        self.worker.close()

    def _prepare(self, experiment: Experiment) -> bool:
        """Make an experiment's problem while the old one is still on show."""
        points, settings, old = experiment.points, experiment.settings, self._analyses.problem
        if self._preparing:
            return False
        if points is old.points and settings == old.settings:
            self._prepared = self._analyses.run.engine
            return True
        if points is old.points:
            try:
                check_size(points, settings)
            except ValueError as error:
                self.tell(f"That cannot be done: {error}.")
                self.refused.emit()
                return False
        self._prepared, self._preparing = None, True
        try:
            with suppress(Cancelled):
                slow = settings.features is FeatureKind.POLYNOMIAL
                wait = self.wait if slow else self._wait_for(points)
                self._prepared = wait("Getting ready…", partial(prepared, points, settings))
        finally:
            self._preparing = False
        if self._prepared is None:
            self.refused.emit()
        return self._prepared is not None

    def _edited(self, fresh: bool) -> None:
        old, ready, self._prepared = self._analyses.problem, self._prepared, None
        points, settings = self.points, self.settings
        if fresh or len(points) < len(old.points):
            self._attention = Attention(proof=self._attention.proof)
        if points is not old.points or settings != old.settings or fresh:
            self._attention = replace(self._attention, hover=None, preview=None)
            if ready is None or ready.problem.points is not points:
                ready = Engine(Problem(points, settings))
            new_start = settings.start != old.settings.start
            if new_start or settings.seed != old.settings.seed:
                self.start_is_chosen = True
            if fresh or not len(points):
                self.start_is_chosen = self.document.origin.path is not None
            run = self.trainer.start(ready, None if fresh else self.playback.wanted)
            self._analyses.abandon()
            self._analyses = Analyses(run, self.worker, self.publish)
            self.playback.set_run(run, rewind=fresh or new_start)
        if fresh:
            self.opened.emit()
        self.publish()

    def _grown(self, run: Run) -> None:
        self._analyses.run = run
        self.playback.set_run(run)
        self.publish()

    def _moved(self) -> None:
        if self.playback.step != self.scene.frame.step and self._attention.cut is not None:
            self._attention = replace(self._attention, cut=None)
        self.publish()
