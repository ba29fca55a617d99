"""Giving a window's parts a new theme, one at a time, as all at once would hold it up."""

from collections.abc import Iterable

from PySide6.QtCore import QChildEvent
from PySide6.QtWidgets import QApplication, QWidget

from .panel import Part
from .progress import Tasks
from .style import FIXED_STYLE, palette, style_sheet
from .theme import Theme


class Restyler:
    """Keeps the style sheet of the present theme, for whatever is made later."""

    def __init__(self, window: QWidget, tasks: Tasks) -> None:
        self.sheet = ""
        self._window, self._tasks = window, tasks
        window.setStyleSheet(FIXED_STYLE)

    def apply(self, theme: Theme, styled: Iterable[QWidget], parts: Iterable[Part]) -> None:
        """Give the `styled` widgets the style sheet, and tell the `parts` that draw themselves."""
        QApplication.setPalette(palette(theme))
        self.sheet = style_sheet(theme)
        for widget in styled:
            self._tasks.let_window_run()
            widget.setStyleSheet(self.sheet)
        for part in parts:
            self._tasks.let_window_run()
            part.set_theme(theme)
        self._window.update()

    def style_new_window(self, event: QChildEvent) -> None:
        """Style a menu or dialog that has just been polished for its first showing."""
        if isinstance(child := event.child(), QWidget) and child.isWindow():
            child.setStyleSheet(self.sheet)
