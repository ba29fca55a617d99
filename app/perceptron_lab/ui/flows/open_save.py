"""New, Open, Save and Copy: nothing open is touched until the new thing has been read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from ...core.experiment.experiment import Experiment
from ...files import tables
from ...files.atomic import digest
from ...files.progress import Progress
from ...files.saved import is_experiment, load_experiment, save_experiment
from ...state.document import Origin
from ...state.preferences import Preferences
from ...state.session import Session
from ..kit.messages import Answer, choose, message, path_to_open, path_to_write, reporting
from ..kit.progress import Tasks
from .importing import Importing

# In numbers. The clipboard takes its text in one piece, while the window waits.
MOST_COPIED = 500_000
# Courses hand out tables with every suffix, and with none.
_OPENS = "Experiments and tables of any kind (*);;Experiments (*.json)"


class OpenSave(QObject):
    """Opens and saves a window's work. `leaving` asks a lesson to give that work back."""

    leaving = Signal()

    def __init__(
        self,
        window: QWidget,
        session: Session,
        preferences: Preferences,
        importing: Importing,
        tasks: Tasks,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self._importing, self._tasks = importing, tasks

    def may_discard(self) -> bool:
        """Ask about unsaved work, and say whether to go on."""
        self.leaving.emit()
        document = self._session.document
        if not document.unsaved:
            return True
        question = f"Save the changes to {document.origin.name}?"
        answers = Answer.Save | Answer.Discard | Answer.Cancel
        answer = message(self._window, question, QMessageBox.Icon.Question, answers)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def new(self) -> None:
        """An empty plane."""
        if self.may_discard():
            self._session.document.reset(Experiment(), Origin())

    def open_example(self, experiment: Experiment, name: str) -> bool:
        """Open ready-made points in place of the work, and say whether that was done."""
        origin = Origin(name, clean=experiment, example=True)
        return self.may_discard() and self._session.document.reset(experiment, origin)

    def ask_and_open(self) -> None:
        """Choose a file and open it."""
        if path := path_to_open(self._window, "Open", self._preferences.folder, _OPENS):
            self.open(path)

    def ask_for_lesson(self, begin: Callable[[Path], None]) -> None:
        """Choose a lesson file and hand it on."""
        if path := path_to_open(
            self._window, "Open a Lesson", self._preferences.folder, "Lessons (*.json)"
        ):
            begin(path)

    def open(self, path: Path) -> None:
        """Open an experiment or a table."""
        title, document = f"Reading {path.name}…", self._session.document
        imported = source = None
        with reporting(self._window):
            if is_experiment(path):
                experiment, origin = self._tasks.run(title, partial(_load, path))
            else:
                imported, source = self._importing.read(path.absolute())
                experiment = Experiment(imported.points, self._importing.settings_for(imported))
                origin = Origin(path.name, None, experiment)
            known = document.origin.digest
            if not self.may_discard():
                return
            if imported is None and document.origin.digest != known:
                # Answering Save may have changed this very file.
                experiment, origin = self._tasks.run(title, partial(_load, path))
            if document.reset(experiment, origin, source):
                self._preferences.remember(path)
                if imported:
                    self._importing.arrived(imported)

    def save(self) -> bool:
        """Save to the experiment's own file, and say whether that was done."""
        path = self._session.document.origin.path
        return self.save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        """Choose a file and save to it. It ends in .json, so it is never an imported table."""
        suggestion = self._preferences.folder / f"{self._session.document.origin.stem}.json"
        path = path_to_write(self._window, "Save", suggestion, {".json": "Experiment"})
        return path is not None and self.save_to(path)

    def _changed_on_disk(self, path: Path) -> bool:
        origin = self._session.document.origin
        if origin.path != path.absolute():
            return False
        now = self._tasks.run(f"Saving {path.name}…", lambda _progress: digest(path))
        return now not in (None, origin.digest)

    def save_to(self, path: Path) -> bool:
        """Save, and say whether that was done."""
        experiment = self._session.experiment

        def job(progress: Progress) -> str | None:
            save_experiment(path, experiment, progress)
            return digest(path)

        with reporting(self._window):
            if self._changed_on_disk(path):
                question = (
                    f"{path.name} has been changed by something else since it was opened or saved "
                    "here. Replacing it would lose that change."
                )
                answer = choose(self._window, question, "Save As…", "Replace")
                if answer != "Replace":
                    return answer is not None and self.save_as()
            written = self._tasks.run(f"Saving {path.name}…", job, writes=True)
            self._session.document.mark_saved(path.absolute(), experiment, written)
            self._preferences.remember(path)
            return True
        return False

    def copy(self) -> None:
        """Put the selected points, or all of them, on the clipboard as a spreadsheet would."""
        data, rows = self._session.scene.data, self._session.scene.attention.selection

        def job(progress: Progress) -> str:
            points = data.split_points.taken(rows) if len(rows) else data.split_points
            return tables.points_text(points, data.fitting, progress)

        if (len(rows) or len(data.points)) * data.points.columns > MOST_COPIED:
            self._session.tell("There are too many points for the clipboard. Use Export Points.")
            return
        with reporting(self._window):
            QApplication.clipboard().setText(self._tasks.run("Copying the points…", job))


def _load(path: Path, progress: Progress) -> tuple[Experiment, Origin]:
    # The digest comes first, so that a change made during the reading is noticed later.
    before, experiment = digest(path), load_experiment(path, progress)
    return experiment, Origin(path.name, path.absolute(), experiment, before)
