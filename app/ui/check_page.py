"""Check my table: find the first slip in a calculation done by hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QPlainTextEdit,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
)

from ..core.homework import Finding, WorkedTable, check_table
from ..core.options import with_texts
from ..core.steps import step_columns
from ..files.errors import FileError
from ..files.worked_table import read_worked, worked_from_text
from ..state.preferences import Preferences
from ..state.scene import Scene
from ..state.session import Offer, Session
from .dialogs import Dialog, path_to_open
from .layouts import column, row
from .look import Look, colour
from .panel import Panel
from .widgets import Button, Label, Offers, restyle

_HELP = (
    "Put the exercise's points on the plane and set its rate and start. Then paste, open or type "
    "the table that you worked by hand.\n\n"
    "It needs a row of headings, with any of: step, epoch, point, x1, x2, target, z, output, "
    "error, w1, w2, b. Give one row a step, or one row an update."
)
_ROWS_SHOWN = 200


class CheckPage(Panel):
    """The table is checked again whenever the points or settings change."""

    title = "Check my table"

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self._table: WorkedTable | None = None
        self._checked: object = None
        self._typed = ""
        self.finding: Finding | None = None
        self.paste_button, self.open_button = (
            Button("Paste", self.paste),
            Button("Open…", self._open),
        )
        self.type_button = Button("Type…", self._type)
        self.cells = QTableWidget()
        self.cells.setTabKeyNavigation(False)
        self.cells.setAccessibleName("Your table")
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.cells.horizontalHeader().setMinimumSectionSize(20)
        self.cells.hide()
        self.outcome, self.text = Label(wrap=True), Label(_HELP, wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setProperty("kind", "page")
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(self.text)
        scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroll.setAccessibleName("The explanation")
        self.offers = Offers(kind="", stacked=True)
        layout = column(
            row(self.paste_button, self.open_button, self.type_button),
            self.cells,
            self.outcome,
            scroll,
            self.offers,
        )
        layout.setStretchFactor(self.cells, 1)
        layout.setStretchFactor(scroll, 1)
        self._layout = layout
        self.setLayout(layout)

    def paste(self) -> bool:
        self._read(
            partial(worked_from_text, QApplication.clipboard().text(), self.live.points.names)
        )
        return True

    def _type(self) -> None:
        """For a table that is on paper. It opens on the last one, so that a slip can be mended."""
        problem, table = self.live.scene.problem, self._table
        rows = (
            [table.headings, *table.rows]
            if table
            else [["step", *step_columns(problem)[-problem.width :]]]
        )
        text = self._typed or "".join(
            "\t".join(cell or "-" for cell in cells) + "\n" for cells in rows
        )
        editor = QPlainTextEdit(text)
        editor.setAccessibleName("Your table")
        editor.moveCursor(QTextCursor.MoveOperation.End)
        hint = Label("One line for each step or update, with spaces between the numbers.", "muted")
        dialog = Dialog(self, "Type Your Table", hint, editor)
        dialog.resize(560, 380)
        editor.setTabChangesFocus(True)
        editor.setFocus()
        if dialog.ask():
            typed = editor.toPlainText()
            self._read(partial(worked_from_text, typed.replace("\t", "  "), problem.points.names))
            self._typed = typed

    def _open(self) -> None:
        if path := path_to_open(self, "Open Your Table", Preferences().folder, "All files (*)"):
            self._read(partial(read_worked, path, self.live.points.names))

    def _read(self, read: Callable[[], WorkedTable]) -> None:
        self._typed = ""
        try:
            self._table = read()
        except FileError as error:
            self._table = self.finding = None
            self.cells.hide()
            self.offers.show_offers([])
            self._say(str(error), "error", _HELP)
            return
        self._checked = None
        self.show_scene(self.live.scene)
        self._go_to_step()

    def _go_to_step(self) -> None:
        if self.finding and self.finding.checked:
            if self.finding.unit != self.live.scene.unit:
                self.live.change_view("Choose Unit", unit=self.finding.unit + 1)
            self.live.playback.go(self.finding.step)

    def _say(self, outcome: str, kind: str, text: str) -> None:
        self.outcome.setText(outcome)
        restyle(self.outcome, "kind", kind)
        self.text.setText(text)

    def _switch(self, texts: dict[str, str]) -> None:
        self.live.document.edit("Switch Convention", settings=with_texts(self.live.settings, texts))
        self._go_to_step()

    def set_look(self, look: Look) -> None:
        super().set_look(look)
        self._checked = None

    def show_scene(self, scene: Scene) -> None:
        if self._table is None or scene.problem is self._checked:
            return
        self._checked = scene.problem
        self.finding = finding = check_table(
            scene.problem.points, scene.problem.settings, self._table, scene.unit
        )
        self._fill(self._table, finding)
        outcome = (
            "✓ Your table is right."
            if finding.ok
            else "✕ It cannot be checked against these points."
        )
        if finding.row is not None:
            outcome = (
                "It follows another convention."
                if finding.conventions
                else f"✕ The first slip is in row {finding.row}."
            )
        self._say(
            outcome,
            "good" if finding.ok else "error",
            finding.explanation,
        )
        offers = (
            [Offer("Switch to that convention", partial(self._switch, finding.switch))]
            if finding.switch
            else []
        )
        self.offers.show_offers(
            offers + ([Offer("Show that step", self._go_to_step)] if finding.row else [])
        )

    def _fill(self, table: WorkedTable, finding: Finding) -> None:
        first = max((finding.cell[0] if finding.cell else 0) - _ROWS_SHOWN // 2, 0)
        rows = table.rows[first : first + _ROWS_SHOWN]
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(table.headings))
        self.cells.setHorizontalHeaderLabels(table.headings)
        self.cells.setVerticalHeaderLabels([str(first + k + 1) for k in range(len(rows))])
        self.cells.verticalHeader().setDefaultSectionSize(self.look.px(22))
        for r, texts in enumerate(rows):
            for c, text in enumerate(texts):
                self.cells.setItem(r, c, QTableWidgetItem(text))
        self.cells.show()
        slip = self.cells.item(finding.cell[0] - first, finding.cell[1]) if finding.cell else None
        if slip:
            slip.setText(f"✕ {slip.text()}")
            slip.setFont(self.look.font(13, bold=True))
            slip.setForeground(colour(self.look.bad))
            slip.setBackground(colour(self.look.bad_wash))
        self.cells.resizeColumnsToContents()
        if slip:
            self._layout.activate()
            self.cells.scrollToItem(slip, QTableWidget.ScrollHint.PositionAtCenter)
