"""A table's header that stays quick however many rows and columns there are."""

from PySide6.QtCore import QItemSelectionModel, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTableView


class Header(QHeaderView):
    """A table header of known size. Qt's would ask about hundreds of sections at every change.

    This one is a line of text high, and as wide as the `longest` text.
    """

    longest = ""

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.longest) + 16, metrics.height() + 6)


def fit_headers(view: QTableView) -> Header:
    """Give a view that has its model quick headers, and return the one beside the rows."""
    across, down = Header(Qt.Orientation.Horizontal, view), Header(Qt.Orientation.Vertical, view)
    view.setHorizontalHeader(across)
    view.setVerticalHeader(down)
    for header in (across, down):
        header.setSectionsClickable(True)
        # To paint itself, a header asks the model about every selected cell. These see none.
        header.setSelectionModel(QItemSelectionModel(view.model(), header))
    return down
