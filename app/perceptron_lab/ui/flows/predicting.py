"""The trained unit's answers for the “?” points, as a table to copy or save."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from ...core.analysis.predictions import Predictions, predict
from ...core.numbers.decimals import counted
from ...core.training.training import finish
from ...core.wording.narration import ending
from ...files import prediction_table, tables
from ...files.atomic import replacing
from ...files.progress import Progress
from ...state.session import Session
from ..kit.layouts import STRETCH, row
from ..kit.messages import Dialog, path_to_write, reporting
from ..kit.progress import Tasks
from ..kit.widgets import Button, Label
from .importing import Importing
from .open_save import MOST_COPIED

_Index = QModelIndex | QPersistentModelIndex
_DISPLAY = Qt.ItemDataRole.DisplayRole


class _Model(QAbstractTableModel):
    def __init__(self, found: Predictions, parent: QWidget) -> None:
        super().__init__(parent)
        self._count, self._headings = len(found.z), prediction_table.headings(found)
        self._row: Callable[[int], list[str]] = lru_cache(100)(
            lambda at: prediction_table.cells(found, slice(at, at + 1))[0]
        )

    def rowCount(self, parent: _Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        return self._headings[section] if orientation == Qt.Orientation.Horizontal else section + 1

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        return self._row(index.row())[index.column()] if role == _DISPLAY else None


class PredictionsDialog(Dialog):
    """The table of predictions, with Copy and Save."""

    def __init__(self, parent: QWidget, found: Predictions, about: str, suggestion: Path) -> None:
        self._found, self._suggestion = found, suggestion
        self.table, self.status = QTableView(), Label(kind="muted")
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Predictions")
        self.table.setModel(model := _Model(found, self.table))
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStretchLastSection(True)
        for at in range(found.inputs.shape[1], model.columnCount()):
            self.table.setColumnWidth(at, 160)
        self.copy, self.save = Button("Copy", self._copy), Button("Save…", self._save)
        self.copy.setVisible(len(found.z) * model.columnCount() <= MOST_COPIED)
        buttons = row(self.copy, self.save, self.status, STRETCH)
        parts = Label(about, wrap=True), self.table, buttons
        super().__init__(parent, "Predictions", *parts, cancels=False)
        self._tasks = Tasks(self)
        self.resize(640, 440)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # With many inputs, the answers would be out of sight.
        model = self.table.model()
        self.table.scrollTo(model.index(0, model.columnCount() - 1))

    def _copy(self) -> None:
        chunks = partial(prediction_table.text_chunks, self._found, "\t")
        with reporting(self):
            text = self._tasks.run("Copying…", lambda progress: "".join(chunks(progress)))
            QApplication.clipboard().setText(text)
            self.status.setText("Copied.")

    def _save(self) -> None:
        def job(path: Path, progress: Progress) -> None:
            chunks = prediction_table.text_chunks(self._found, ",", progress)
            with replacing(path) as stream:
                # Without its mark, Excel reads UTF-8 in the system's legacy encoding.
                stream.write(next(chunks).encode("utf-8-sig", "replace"))
                stream.writelines(chunk.encode(errors="replace") for chunk in chunks)

        if path := path_to_write(self, "Save Predictions", self._suggestion, {".csv": "CSV"}):
            with reporting(self):
                self._tasks.run(f"Writing {path.name}…", partial(job, path), writes=True)
                self.status.setText(f"Saved {path.name}.")


def show_predictions(
    window: QWidget, session: Session, folder: Path, first: int = 0, notes: str = ""
) -> None:
    """Go to the end of the run, and list its answers for the “?” points from row `first` on."""
    if not session.begin():
        return
    run = session.scene.run

    def job(progress: Progress) -> tuple[Predictions, str]:
        whole = finish(run.problem, lambda: progress(0))
        return predict(whole.final, first), ending(whole)

    with reporting(window):
        found, outcome = session.wait("Training to the end…", job)
        session.playback.go(None)
        count = counted(len(found.z), "“?” point")
        about = f"{outcome} The last weights give these answers for {count}. {notes}"
        suggestion = folder / f"{session.document.origin.stem}-predictions.csv"
        PredictionsDialog(window, found, about.strip()[:600], suggestion).ask()


def predict_file(window: QWidget, session: Session, importing: Importing) -> None:
    """Choose a file, add its rows as “?” points, and list the answers for them."""
    if path := importing.ask_for_table("Predict for a File"):
        with reporting(window):
            points = session.points
            job = partial(tables.rows_to_predict, path, points, importing.recipe)
            new = session.wait(f"Reading {path.name}…", job)
            if importing.add("Add “?” Points", path, new.points):
                show_predictions(window, session, path.parent, len(points), " ".join(new.notes()))
