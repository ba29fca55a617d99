"""Choosing the inputs, the target and the classes of a table, with a live preview."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ...core.cancelling import Cancelled
from ...core.experiment.points import MAX_CLASSES
from ...core.numbers.decimals import counted
from ...core.numbers.sampling import fair_sample
from ...files import tables
from ...files.errors import FileError
from ..kit.layouts import STRETCH, column, row
from ..kit.messages import Dialog
from ..kit.progress import Tasks
from ..kit.theme import Theme
from ..kit.widgets import Button, Choice, Label
from ..plots.points.preview import Preview

_MOST_LABELS = 100
_SAMPLE_ROWS = 30
_PREVIEW_POINTS = 1500


def _fill(widget: QListWidget, entries: dict[object, str], checked: object) -> None:
    widget.blockSignals(True)
    widget.clear()
    for key, text in entries.items():
        item = QListWidgetItem(text[:80], widget)
        item.setData(Qt.ItemDataRole.UserRole, key)
        item.setCheckState(Qt.CheckState.Checked if key in checked else Qt.CheckState.Unchecked)  # type: ignore[operator]
    widget.blockSignals(False)


def _checked(widget: QListWidget) -> tuple[object, ...]:
    items = map(widget.item, range(widget.count()))
    ticked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
    return tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked)


class ImportDialog(Dialog):
    """The dialog for choosing columns. `imported` is its result, or None if it has no points."""

    def __init__(
        self, parent: QWidget, theme: Theme, table: tables.Table, guess: tables.Choice
    ) -> None:
        self._table, self._choice = table, guess
        self.imported: tables.Imported | None = None
        sample = table.sample(_SAMPLE_ROWS)
        cells = QTableWidget(len(sample), len(table.names))
        cells.setAccessibleName("The first rows")
        cells.setHorizontalHeaderLabels([name[:40] for name in table.names])
        cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        cells.setTabKeyNavigation(False)
        cells.verticalHeader().setDefaultSectionSize(22)
        for r, texts in enumerate(sample):
            for c, text in enumerate(texts):
                cells.setItem(r, c, QTableWidgetItem(text[:80]))
        cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        cells.setMaximumHeight(170)
        self.inputs, self.classes = QListWidget(), QListWidget()
        self.target = Choice("Target", dict(enumerate(table.names)), self._retarget)
        self.values = QCheckBox("A value to fit, not a class")
        self.preview, self.status = Preview(theme), Label(wrap=True)
        for widget, name in (self.inputs, "Inputs"), (self.classes, "Classes"):
            widget.setAccessibleName(name)
            widget.setFixedWidth(200)
            widget.itemChanged.connect(self._update)
        self.values.clicked.connect(self._update)
        heading = row(Label("Inputs", "title"), STRETCH, Button("All", self._use_all, "link"))
        target = Label("Target", "title"), self.target, self.values
        answers = column(*target, Label("Classes", "title"), self.classes)
        choosers = row(column(heading, self.inputs), answers, self.preview, gap=12)
        choosers.setStretchFactor(self.preview, 1)
        super().__init__(parent, f"Open {table.source}", cells, choosers, self.status)
        self.resize(900, 580)
        self._tasks = Tasks(self)
        self._show(guess)

    def _use_all(self) -> None:
        self._show(replace(self._choice, inputs=tuple(range(len(self._table.names)))))

    def _retarget(self, target: int) -> None:
        many = self._table.numeric[target] and self._table.columns[target].has_more_labels_than(
            MAX_CLASSES
        )
        inputs = tuple(at for at in self._choice.inputs if at != target)
        self._show(replace(self._choice, inputs=inputs, target=target, classes=None, values=many))

    def _show(self, choice: tables.Choice) -> None:
        table, self._choice = self._table, choice
        usable = {
            at: name
            for at, name in enumerate(table.names)
            if table.numeric[at] and at != choice.target
        }
        _fill(self.inputs, dict(usable.items()), choice.inputs)
        few = not table.columns[choice.target].has_more_labels_than(_MOST_LABELS)
        counts = table.labels(choice.target) if few else {}
        entries: dict[object, str] = {k: f"{k}  ({n:,})" for k, n in counts.items()}
        _fill(self.classes, entries, choice.classes or list(counts)[:MAX_CLASSES])
        self.target.show_key(choice.target)
        self.values.setVisible(table.numeric[choice.target])
        self.values.setChecked(choice.values)
        self._update()

    def _update(self) -> None:
        values = self.values.isChecked()
        self.classes.setEnabled(not values)
        classes = (
            tuple(map(str, _checked(self.classes))) if self.classes.count() and not values else None
        )
        inputs = tuple(int(str(at)) for at in _checked(self.inputs))
        self._choice = replace(self._choice, inputs=inputs, classes=classes, values=values)
        table, choice = self._table, self._choice
        try:
            self.imported = self._tasks.run("Reading…", lambda _: tables.extract(table, choice))
        except (FileError, Cancelled) as error:
            self.imported = None
            self.status.setText(str(error) or "Cancelled. Change a choice to try again.")
            self.preview.show_points(None, values)
        else:
            points = self.imported.points
            self.status.setText(
                " ".join([f"{counted(len(points), 'point')}.", *self.imported.notes()])[:400]
            )
            self.preview.show_points(
                points.taken(fair_sample(points.labels, _PREVIEW_POINTS)), values
            )
        self.ok.setEnabled(self.imported is not None)
