"""New, Open, Save and Paste: nothing open is touched until the new thing has been read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from ...core.cancelling import Cancelled
from ...core.experiment.experiment import Experiment
from ...core.experiment.presets import MODELS
from ...core.experiment.settings import Settings
from ...core.numbers.decimals import counted
from ...files import tables
from ...files.atomic import digest
from ...files.errors import blaming
from ...files.progress import Progress
from ...files.saved import is_experiment, load_experiment, save_experiment
from ...state import edits
from ...state.document import Origin
from ...state.preferences import Preferences
from ...state.session import Offer, Session
from ..kit.appearance import Appearance
from ..kit.messages import Answer, choose, message, path_to_open, path_to_write, reporting
from ..kit.progress import Tasks
from .importing import ImportDialog

# In numbers. The clipboard takes its text in one piece, while the window waits.
MOST_COPIED = 500_000
_OPENS = (
    "Experiments and tables (*.json *.csv *.tsv *.txt *.dat *.data *.tab *.arff *.xlsx);;"
    "All files (*)"
)


class OpenSave(QObject):
    """Opens and saves a window's work. `leaving` asks a lesson to give that work back."""

    leaving = Signal()

    def __init__(
        self,
        window: QWidget,
        session: Session,
        preferences: Preferences,
        appearance: Appearance,
        tasks: Tasks,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self._appearance, self._tasks = appearance, tasks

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
        title, document, imported = f"Reading {path.name}…", self._session.document, None
        with reporting(self._window):
            if is_experiment(path):
                experiment, origin = self._tasks.run(title, partial(_load, path))
            else:
                imported = self._import(self._tasks.run(title, partial(tables.read_table, path)))
                experiment = _experiment_of(imported)
                origin = Origin(path.name, None, experiment)
            known = document.origin.digest
            if not self.may_discard():
                return
            if imported is None and document.origin.digest != known:
                # Answering Save may have changed this very file.
                experiment, origin = self._tasks.run(title, partial(_load, path))
            if document.reset(experiment, origin):
                self._preferences.remember(path)
                self._report(imported)

    def _extract(self, table: tables.Table, choice: tables.Choice) -> tables.Imported:
        return self._tasks.run(
            "Making the points…", lambda _progress: tables.extract(table, choice)
        )

    def _import(self, table: tables.Table) -> tables.Imported:
        choice, sure = self._tasks.run("Choosing the columns…", lambda _: tables.guess(table))
        if sure:
            return self._extract(table, choice)
        dialog = ImportDialog(self._window, self._appearance.theme, table, choice)
        if not dialog.ask() or dialog.imported is None:
            raise Cancelled
        return dialog.imported

    def _report(self, imported: tables.Imported | None) -> None:
        if imported and (notes := imported.notes()):
            lines = "\n".join(f"Line {line:,}: {reason}" for line, reason in imported.skipped)
            text = f"{counted(imported.skipped_count, 'row')} gave no point."
            listing = Offer("List them", lambda: self._list(text, lines))
            self._session.tell(
                " ".join(notes), *([listing] if imported.skipped_count > 5 else []), lasting=True
            )

    def _list(self, text: str, lines: str) -> None:
        message(self._window, text, QMessageBox.Icon.Information, details=lines)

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

    def paste(self) -> None:
        """Add a block from a spreadsheet to the points. One of another shape replaces them."""
        session, text = self._session, QApplication.clipboard().text()
        with reporting(self._window):
            table = self._tasks.run(
                "Reading the pasted text…", lambda _progress: tables.read_text(text)
            )
            points, fitting = session.points, session.scene.data.fitting
            width = len(table.names) - (table.set_column is not None)
            joins = len(points) > 0 and width == points.columns + (not fitting)
            if joins and not table.declaration and all(table.numeric[: width - 1]):
                imported = self._extract(
                    table, tables.Choice(tuple(range(width - 1)), width - 1, None, fitting)
                )
            else:
                imported = self._import(table)
            if (
                len(points)
                and imported.points.columns == points.columns
                and imported.values == fitting
            ):
                with blaming(table.source):
                    edits.append_points(session, imported.points)
            else:
                same_task = imported.values == fitting
                settings = session.settings if same_task else _experiment_of(imported).settings
                session.document.edit(
                    "Paste", fresh=True, points=imported.points, settings=settings
                )
            self._report(imported)


def _load(path: Path, progress: Progress) -> tuple[Experiment, Origin]:
    # The digest comes first, so that a change made during the reading is noticed later.
    before, experiment = digest(path), load_experiment(path, progress)
    return experiment, Origin(path.name, path.absolute(), experiment, before)


def _experiment_of(imported: tables.Imported) -> Experiment:
    if not imported.values:
        return Experiment(imported.points)
    settings = MODELS["fit"].applied(Settings(), imported.points)
    return Experiment(imported.points, settings)
