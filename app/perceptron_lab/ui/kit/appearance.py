"""The theme, motion and presentation mode."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from ...state.preferences import Preferences
from ...state.session import Session
from .theme import DARK, LIGHT, Theme

_PRESENTATION_SCALE = 1.5


class Appearance(QObject):
    """How the window looks. `scheme` is "system", "light" or "dark"."""

    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session)
        self._playback, self._preferences = session.playback, preferences
        self.scheme = preferences.get("theme", "system")
        self.presenting = False
        self._playback.motion = preferences.get("motion", True)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.changed)

    @property
    def theme(self) -> Theme:
        """The theme to use now."""
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.scheme == "dark" or (self.scheme != "light" and system_is_dark)
        return replace(
            DARK if dark else LIGHT, scale=_PRESENTATION_SCALE if self.presenting else 1.0
        )

    def set_scheme(self, theme: str) -> None:
        """Choose a theme, and remember it."""
        self.scheme = theme
        self._preferences.set("theme", theme)
        self.changed.emit()

    def toggle_motion(self) -> None:
        """With motion off, the line jumps rather than glides."""
        self._playback.motion = not self._playback.motion
        self._preferences.set("motion", self._playback.motion)

    def toggle_presenting(self) -> None:
        """Enter or leave presentation mode."""
        self.presenting = not self.presenting
        self.changed.emit()
