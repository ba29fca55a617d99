"""The main window: it lays the parts out, and hands each scene to all of them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QChildEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from ...files.bundled import Example
from ...state import edits, moves
from ...state.brush import Tools
from ...state.preferences import Preferences
from ...state.recovery import Recovery
from ...state.scene import Scene
from ...state.session import Session
from ..kit.layouts import column, framed, row
from ..kit.panel import Part, finish_typing
from ..kit.progress import Tasks
from ..kit.restyling import Restyler
from ..kit.style import icon
from ..panels.arithmetic import ArithmeticStrip
from ..panels.card import Card
from ..panels.drawer import PAGES, Drawer
from ..panels.stage import Stage
from ..plots.points.editing import Plane
from .appearance import Appearance
from .listings import attach_listings
from .menus import Menus
from .toolbar import Toolbar
from .transport import Transport

if TYPE_CHECKING:
    from ..flows.exporting import Exporting
    from ..flows.open_save import OpenSave
    from ..flows.prompts import Prompts
    from ..panels.lesson import LessonPanel
    from ..panels.predict import Predictor


class Window(QMainWindow):
    """Parts that the first screen does not need are made, and imported, on first use."""

    # Declared here because the table of commands refers to them.
    session: Session
    tools: Tools
    appearance: Appearance
    menus: Menus
    toolbar: Toolbar
    plane: Plane
    drawer: Drawer

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.tasks = Tasks(self)
        self._restyler = Restyler(self, self.tasks)
        self.session = Session(self, self.tasks.run)
        session = self.session
        self.recovery = Recovery(session)
        self.tools = Tools(self)
        self.appearance = Appearance(session, self.preferences)
        theme = self.appearance.theme
        self.menus = Menus(self)
        self.toolbar = Toolbar(
            session, self.tools, self.menus.actions, self.menus.menus["Examples"]
        )
        self.stage = Stage(session, theme, self.tools)
        self.plane = self.stage.plane
        self.cards: list[Card] = [
            self.stage,
            Card("upper", session, theme),
            Card("lower", session, theme),
        ]
        self.drawer = Drawer(session, theme)
        self.strip = ArithmeticStrip(theme)
        self.transport = Transport(session, self.menus.actions, theme)
        self._parts: list[Part] = [
            self.toolbar,
            *self.cards,
            self.drawer,
            self.strip,
            self.transport,
        ]
        self._named_tabs: list[str] = []
        self._menus_showed: tuple[object, ...] = ()
        self._state_before = Qt.WindowState.WindowNoState
        self._lay_out()
        self._connect()
        self._apply_theme()
        self._show_title()
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setFocus()
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            self.resize((self.screen().availableSize() - QSize(8, 40)).boundedTo(QSize(1440, 900)))
        if self.preferences.damage:
            session.warn(self.preferences.damage)

    def _lay_out(self) -> None:
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self._columns = QSplitter(childrenCollapsible=False, handleWidth=8)
        for splitter, parts, sizes in (
            (side, self.cards[1:], [560, 440]),
            (self._columns, [self.stage, side], [610, 390]),
        ):
            for part, size in zip(parts, sizes, strict=True):
                splitter.addWidget(part)
                splitter.setStretchFactor(splitter.count() - 1, size // 10)
            splitter.setSizes([size * 10 for size in sizes])
        self._left = row(self.drawer, gap=8)
        working = framed("card")
        self._working = column(self.strip, gap=2, margin=4)
        working.setLayout(self._working)
        middle = row(self._left, self._columns, gap=8)
        middle.setStretchFactor(self._columns, 1)
        page = column(self.toolbar, middle, working, self.transport, gap=8, margin=10)
        page.setContentsMargins(10, 4, 10, 8)
        page.setStretchFactor(middle, 1)
        central = QWidget()
        central.setLayout(page)
        self.setCentralWidget(central)
        self.setMinimumSize(900, 560)
        self._styled = [self.toolbar, *self.cards, self.drawer, working, self.transport]

    def _connect(self) -> None:
        self.session.changed.connect(self._show_scene)
        self.tasks.waiting.connect(self.session.trainer.hold)
        self.session.document.changed.connect(self._show_title)
        self.appearance.changed.connect(self._apply_theme)
        self.tools.changed.connect(self.menus.refresh)
        self.drawer.switched.connect(self._drawer_switched)
        self.cards[2].switched.connect(self._lower_tab_switched, Qt.ConnectionType.QueuedConnection)
        self.stage.badge.clicked.connect(lambda: self.drawer.toggle("why"))
        self.session.why_asked.connect(lambda: self.drawer.open("why"))
        self.session.opened.connect(partial(QTimer.singleShot, 0, self, self._show_hand_table))
        attach_listings(self)

    @cached_property
    def open_save(self) -> OpenSave:
        """Opening and saving."""
        from ..flows.open_save import OpenSave

        made = OpenSave(self, self.session, self.preferences, self.appearance, self.tasks)
        made.leaving.connect(self.close_lesson)
        return made

    @cached_property
    def exporting(self) -> Exporting:
        """Figures and tables out."""
        from ..flows.exporting import Exporting

        return Exporting(self, self.session, self.preferences, self.tasks)

    @cached_property
    def prompts(self) -> Prompts:
        """The small dialogs."""
        from ..flows.prompts import Prompts

        return Prompts(self, self.session, self.open_save)

    @cached_property
    def predictor(self) -> Predictor:
        """The row in which a step is predicted."""
        from ..panels.predict import Predictor

        made = Predictor(self.session)
        self._working.insertWidget(0, made)
        return made

    @cached_property
    def lessons(self) -> LessonPanel:
        """The panel that shows a lesson."""
        from ..panels.lesson import LessonPanel

        made = LessonPanel(self.session, self.appearance.theme, self.show_tabs)
        made.setStyleSheet(self._restyler.sheet)
        self._left.insertWidget(0, made)
        self._parts.append(made)
        self._styled.append(made)
        return made

    @property
    def in_lesson(self) -> bool:
        """Whether a lesson is open."""
        return "lessons" in vars(self) and self.lessons.active

    def _show_scene(self, scene: Scene) -> None:
        for part in self._parts:
            part.show_scene(scene)
        asking = self.session.playback.asking
        if asking or "predictor" in vars(self):
            self.predictor.show_scene(scene)
        state = id(scene.experiment), scene.run, len(scene.attention.selection), asking
        if state != self._menus_showed:
            self._menus_showed = state
            self.menus.refresh()

    def _show_title(self) -> None:
        document = self.session.document
        # Qt's own [*] would be confused by a file with that in its name.
        name = document.origin.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] - Perceptron Lab")
        self.setWindowModified(document.modified)
        self.menus.refresh()

    def _apply_theme(self) -> None:
        theme, presenting = self.appearance.theme, self.appearance.presenting
        switching = presenting != self.menuBar().isHidden()
        self.menus.set_theme(theme)
        # Only menus that have been shown have a style sheet. Dialogs come and go too quickly.
        shown = [menu for menu in self.menus.menus.values() if menu.styleSheet()]
        self._restyler.apply(theme, [*self._styled, self.menuBar(), *shown], self._parts)
        if switching:
            self.menuBar().setHidden(presenting)
            if presenting:
                self._state_before = self.windowState()
            self.setWindowState(
                Qt.WindowState.WindowFullScreen if presenting else self._state_before
            )
            self.tasks.let_window_run()
        if switching and presenting:
            self.session.tell("Page Down and Page Up step through. Esc leaves presentation mode.")
        self._share_room()
        self.session.publish()

    def childEvent(self, event: QChildEvent) -> None:
        if event.polished():
            self._restyler.style_new_window(event)

    def _drawer_switched(self) -> None:
        self.menus.refresh()
        self._share_room()
        (self.drawer.pages["points"] if self.drawer.key == "points" else self).setFocus()

    def _lower_tab_switched(self) -> None:
        self.session.attend(proof=self.cards[2].key == "distance")

    def _show_hand_table(self) -> None:
        if self.session.experiment.hand_table:
            # Making the page takes about as long as drawing the points, so each gets a turn.
            self.tasks.let_window_run()
            self.drawer.page("check")
            self.tasks.let_window_run()
            self.drawer.open("check")

    def show_example(self, example: Example) -> None:
        """Open one of the examples."""
        if not self.open_save.open_example(example.load(), example.title):
            return
        if example.tabs:
            self.show_tabs(example.tabs)
        if example.note:
            self.session.tell(example.note)

    def show_tabs(self, wanted: Iterable[str]) -> None:
        """Bring up these panels or drawer page, and the usual panel in each other card."""
        keys = list(wanted)
        self.drawer.open(next((key for key in keys if key in PAGES), ""))
        for card in self.cards:
            card.choose(next((key for key in (*keys, *card.keys) if key in card.keys), ""))
        self._named_tabs = keys
        self._share_room()
        self._lower_tab_switched()

    def _share_room(self) -> None:
        """Size the drawer. Where room is short, a lesson gets only the side plot that it names."""
        needed = self.in_lesson and self.lessons.needs_settings
        self.toolbar.setHidden(self.appearance.presenting and not needed)
        wide = self.drawer.key == "check"
        self.drawer.setFixedWidth(
            max(300, self.width() // 3 if wide else round(250 * self.appearance.theme.scale))
        )
        named = [card for card in self.cards[1:] if card.key in self._named_tabs]
        cramped = self.in_lesson and self.height() < self.appearance.theme.px(760)
        for card in self.cards[1:]:
            card.stand_aside(cramped and bool(named or self.drawer.key) and card not in named)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def open(self, path: Path) -> None:
        """Open an experiment or a table."""
        self.open_save.open(path)

    def open_lesson(self, path: Path) -> None:
        """Begin a lesson. The user's own work waits until it is closed."""
        from ...files.lessons import load_lesson
        from ..kit.messages import reporting

        with reporting(self):
            self.lessons.open_lesson(load_lesson(path))
        self.menus.refresh()

    def close_lesson(self) -> None:
        """Return to the user's own work."""
        if self.in_lesson:
            self.lessons.close_lesson()

    def paste(self) -> None:
        """Paste a table to be checked if that page is open, and points otherwise."""
        if not (self.drawer.key and self.drawer.pages[self.drawer.key].paste()):
            self.open_save.paste()

    def escape(self) -> None:
        """Drop the selection, or else leave the innermost mode."""
        if len(self.session.scene.attention.selection):
            edits.select(self.session, [])
        elif self.tools.brush.keyboard:
            self.tools.choose(keyboard=False)
        elif self.session.playback.asking:
            self.session.playback.set_asking(False)
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()
        self.stage.banner.dismiss()
        self.setFocus()

    def page(self, by: int) -> None:
        """What a clicker's two buttons do."""
        self.stage.banner.move_on()
        if self.in_lesson:
            self.lessons.page(by)
        else:
            (moves.step if by > 0 else moves.back)(self.session.playback)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would do the same, but it cuts the toolbar out of the Tab order.
        if self.session.scene.concealed:
            self.predictor.setFocus()
        elif self.plane.isVisible():
            self.plane.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # A dialog opened during the drop would freeze the program that the file came from.
        QTimer.singleShot(0, self, partial(self.open, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.tasks.active:
            self.tasks.cancel_and_close()
            event.ignore()
            return
        finish_typing(self)
        if self.session.document.unsaved and not self.open_save.may_discard():
            event.ignore()
            return
        if not self.appearance.presenting:
            self.preferences.set("geometry", self.saveGeometry())
        self.session.close()
        self.recovery.close()
