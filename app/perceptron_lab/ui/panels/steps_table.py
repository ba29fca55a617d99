"""The Table tab: every step, following the cursor."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from ...core.analysis.step_table import step_headings, step_values
from ...core.cancelling import Cancelled
from ...core.experiment.names import class_name
from ...core.numbers.decimals import counted, number
from ...core.training.run import Run
from ...core.wording.naming import labels_differ
from ...files.progress import Progress
from ...files.step_table import table_chunks
from ...state.scene import Scene
from ...state.session import Offer, Session
from ..kit.layouts import column
from ..kit.panel import Panel, return_focus
from ..kit.table_header import fit_headers
from ..kit.theme import Theme, colour
from ..plots.drawing.sketch import text_size
from ..plots.weights.trail import about_unit

# Qt measures a table in 32-bit pixels, so a longer run is shown one part at a time.
_PART = 1_000_000
_PAGE = 64
# Columns beyond these are not measured, but made wide enough for any number.
_MOST_MEASURED, _WIDEST_NUMBER = 40, "−0.000001234567"
MOST_COPIED, _MOST_COPIED_CHARACTERS = 100_000, 6_000_000
_DISPLAY, _FOREGROUND, _ALIGNMENT = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ForegroundRole,
    Qt.ItemDataRole.TextAlignmentRole,
)


def copy_steps(session: Session, kind: str) -> None:
    """Put the table on the clipboard as "csv", "markdown" or "latex"."""
    run = session.scene.run

    def job(progress: Progress) -> tuple[int, str]:
        # The clipboard takes its text in one piece, while the window waits.
        sample = "".join(table_chunks(run, kind, first=max(run.steps - 100, 0), named=True))
        last = min(run.steps, MOST_COPIED, _MOST_COPIED_CHARACTERS * 100 // len(sample))
        return last, "".join(table_chunks(run, kind, last=last, named=True, progress=progress))

    try:
        last, text = session.wait("Copying the steps…", job)
    except Cancelled:
        return
    QApplication.clipboard().setText(text)
    rest = f" Export the table to get all {run.steps:,}." if last < run.steps else ""
    session.tell(f"Copied {counted(last, 'step')}.{rest}")


def _text(value: float) -> str:
    return str(value) if isinstance(value, int) else number(value, 4, 7)


class _Model(QAbstractTableModel):
    """Rows are replayed a page at a time, as they scroll into view."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._panel = panel
        self._run: Run | None = None
        self.first = self._rows = self._unit = 0
        self._names: list[str] = []
        self._pages: dict[int, list[tuple[float, ...]]] = {}

    def show_part(self, run: Run, unit: int, first: int, last: int) -> bool:
        """List the steps after `first` up to `last`, and say whether that is a change."""
        listed = self._run and self._run.problem, self._unit, self.first, self._rows
        if (run.problem, unit, first, last - first) == listed:
            return False
        self.beginResetModel()
        self._run, self._unit, self.first, self._rows = run, unit, first, last - first
        self._names, self._pages = step_headings(run.problem), {}
        self.endResetModel()
        return True

    def page_texts(self, row: int) -> list[list[str]]:
        """For each column that is measured, what it shows in the rows of one page."""
        rows = range(row // _PAGE * _PAGE, min((row // _PAGE + 1) * _PAGE, self._rows))
        columns = zip(*(self._values(at)[:_MOST_MEASURED] for at in rows), strict=True)
        return [list(map(_text, set(column))) for column in columns]

    def _values(self, row: int) -> tuple[float, ...]:
        assert self._run is not None
        page, place = divmod(row, _PAGE)
        if page not in self._pages:
            if len(self._pages) > 20:
                self._pages.clear()
            first = self.first + page * _PAGE
            replay = self._run.replay(first, min(first + _PAGE, self._run.steps))
            columns = step_values(self._run.problem, replay.rows(self._unit))
            self._pages[page] = list(zip(*(values.tolist() for values in columns), strict=True))
        return self._pages[page][place]

    def rowCount(self, parent: object = None) -> int:
        return self._rows

    def columnCount(self, parent: object = None) -> int:
        return len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        named = role == _DISPLAY and section < len(self._names)
        return self._names[section] if named else None

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return _text(self._values(index.row())[index.column()])
        if role == _ALIGNMENT:
            return Qt.AlignmentFlag.AlignCenter
        if role == _FOREGROUND and not self._values(index.row())[self._names.index("error")]:
            return colour(self._panel.theme.muted)
        return None


class StepsTable(Panel):
    """The table of steps. A click on a row goes to that step."""

    title = "Every step"

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._following = False
        self._shape: object = None
        self._fitted: set[int] = set()
        self._widths: list[int] = []
        self.model = _Model(self)
        self.view = QTableView(wordWrap=False, showGrid=False)
        self.view.setTabKeyNavigation(False)
        self.view.setAccessibleName("Steps")
        self.view.setModel(self.model)
        fit_headers(self.view)
        self.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.verticalHeader().hide()
        self.view.horizontalHeader().setMinimumSectionSize(20)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.selectionModel().currentRowChanged.connect(self._jump)
        self.view.verticalScrollBar().valueChanged.connect(self._fit_columns)
        self.view.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.view.clicked.connect(lambda: return_focus(self))
        self.setLayout(column(self.view))
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._shape = None
        sheet = f"* {{ font-size: {theme.px(12)}px; }} QHeaderView::section {{ padding: 2px 0; }}"
        if sheet != self.view.styleSheet():
            self.view.setStyleSheet(sheet)
        self.view.verticalHeader().setMinimumSectionSize(10)
        self.view.verticalHeader().setDefaultSectionSize(theme.px(21))

    def _jump(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.live.playback.go(self.model.first + index.row() + 1)

    def caption(self, scene: Scene) -> str:
        if scene.data.features.to_plain is not None and scene.run.steps <= _PART:
            parts = about_unit(scene), "standardised inputs", "weights are after the step"
            return "  ·  ".join(filter(None, parts))
        if scene.run.steps <= _PART:
            data = scene.data
            targets = f"target 1: {class_name(data.points, 1)}" if labels_differ(data) else ""
            whose = about_unit(scene) or targets or counted(scene.run.steps, "step")
            return f"{whose}  ·  weights are after the step"
        first, count = self.model.first, self.model.rowCount()
        return f"steps {first + 1:,} to {first + count:,}  ·  scrub for others"

    def offer(self, scene: Scene) -> Offer | None:
        return Offer("Copy", lambda: copy_steps(self.live, "csv")) if scene.run.steps else None

    def _fit_columns(self) -> None:
        """Widen the columns for the pages in view. Qt's own way would replay a thousand rows."""
        if len(self._widths) != min(self.model.columnCount(), _MOST_MEASURED):
            return
        top = max(self.view.rowAt(0), 0)
        last = min(top + self.view.height() // self.theme.px(21), self.model.rowCount() - 1)
        pages = {top // _PAGE, max(last, 0) // _PAGE} - self._fitted
        self._fitted |= pages
        size, room = self.theme.px(12), self.theme.px(8)
        for page in pages:
            for j, texts in enumerate(self.model.page_texts(page * _PAGE)):
                longest = max(map(len, texts))
                likely = (text for text in texts if len(text) >= longest - 1)
                wide = max(text_size(text, size)[0] for text in likely)
                self._widths[j] = max(self._widths[j], int(wide) + room)
        # The step's own number is the one that can be spared, as the epoch and the point give it.
        crowded = sum(self._widths) > self.view.width() - self.theme.px(18)
        self.view.setColumnHidden(0, crowded)
        for j, width in list(enumerate(self._widths))[crowded:]:
            self.view.setColumnWidth(j, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        run, step = scene.run, scene.frame.step
        first = max(step - 1, 0) // _PART * _PART
        # While the user predicts, the table must not give the answer away.
        last = step - scene.concealed if self.live.playback.asking else run.steps
        self._following = True
        if self._shape is not run.problem:
            self._shape, self._fitted = run.problem, set()
            names, size = step_headings(run.problem), self.theme.px(12)
            gap = 4 if run.data.numbered else self.theme.px(12)
            self._widths = [int(text_size(name, size)[0]) + gap for name in names[:_MOST_MEASURED]]
            widest = text_size(max(*names, _WIDEST_NUMBER, key=len), size)[0]
            self.view.horizontalHeader().setDefaultSectionSize(int(widest) + self.theme.px(12))
        if (
            self.model.show_part(run, scene.unit, first, min(last, first + _PART))
            or not self._fitted
        ):
            self._fitted.clear()
            self._fit_columns()
        current = self.model.index(step - first - 1, max(self.view.currentIndex().column(), 0))
        if current.row() != self.view.currentIndex().row():
            self.view.setAutoScroll(False)
            self.view.setCurrentIndex(current)
            self._scroll_to(max(step - first - 1, 0))
        self._following = False

    def _scroll_to(self, row: int) -> None:
        across = self.view.horizontalScrollBar().value()
        self.view.scrollTo(self.model.index(min(row, self.model.rowCount() - 1), 0))
        self.view.horizontalScrollBar().setValue(across)
