"""A card beside the plane for whatever needs more room: reasons, the points, or a check."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedLayout

from ..state.scene import Scene
from ..state.session import Session
from .layouts import STRETCH, column, row
from .look import Look
from .panel import Panel
from .style import icon
from .views import panel_class
from .widgets import Button, Label

PAGES = {
    "why": "verdict_page:VerdictPage",
    "points": "points_table:PointsTable",
    "check": "check_page:CheckPage",
}


class Drawer(QFrame):
    """Closed until asked for. `key` is empty while it is closed."""

    switched = Signal()

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._session, self._look = session, look
        self.pages: dict[str, Panel] = {}
        self.key = ""
        self._title = Label(kind="title")
        self._closer = Button("", lambda: self.open(""), "tab", "Close this panel")
        self._stack = QStackedLayout()
        layout = column(row(2, self._title, STRETCH, self._closer), gap=4, margin=8)
        layout.addLayout(self._stack, 1)
        self.setLayout(layout)
        self.hide()

    def set_look(self, look: Look) -> None:
        """Change theme or scale."""
        self._look = look
        self._closer.setIcon(icon("close", look.ink))
        for page in self.pages.values():
            page.set_look(look)

    def page(self, key: str) -> Panel:
        """A page, which is made when it is first needed."""
        if key not in self.pages:
            self.pages[key] = panel_class(PAGES[key])(self._session, self._look)
            self._stack.addWidget(self.pages[key])
        return self.pages[key]

    def open(self, key: str) -> None:
        """Show a page, or close for an empty key."""
        if key:
            self.page(key)
        self.key = key
        self.setVisible(bool(key))
        if key:
            self._stack.setCurrentWidget(self.pages[key])
            self._title.setText(self.pages[key].title)
            self.show_scene(self._session.scene)
        self.switched.emit()

    def toggle(self, key: str) -> None:
        """Open a page, or close it if it is open."""
        self.open("" if self.key == key else key)

    def show_scene(self, scene: Scene) -> None:
        """Pass the scene to the open page."""
        if self.key:
            self.pages[self.key].show_scene(scene)
