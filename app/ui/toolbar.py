"""The row above the plots: what to place on the left, and how to learn on the right."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from ..core.decimals import counted, rate_text, write_number
from ..core.models import MODELS, applicable, model_of
from ..core.options import options_of
from ..core.points import MAX_CLASSES
from ..core.settings import Settings
from ..state import edits
from ..state.scene import Scene
from ..state.session import Session
from ..state.tools import Tools
from .layouts import STRETCH, row
from .look import Look
from .more import MoreSettings
from .plots.markers import class_icon
from .style import icon
from .widgets import ActionButton, Button, Choice, Entry, Label, literal, tip

_OPTIONS = options_of(Settings)
_TOOLS = {"place": "Place", "spray": "Spray", "erase": "Erase"}
_KINDS = {"test": "Test points", "query": "“?” points"}


class Toolbar(QWidget):
    """Gives up labels, then controls, as the window narrows."""

    def __init__(
        self, session: Session, tools: Tools, actions: Mapping[str, QAction], examples: QMenu
    ) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self._shape: tuple[object, ...] = ()
        self._shown: object = None
        self._more: MoreSettings | None = None
        self.classes = [Button("", partial(tools.choose, label=k)) for k in range(MAX_CLASSES)]
        for button in self.classes:
            button.setCheckable(True)
        self._tool_buttons = {key: ActionButton(actions[key]) for key in _TOOLS}
        self._kind = Button(
            "", partial(tools.choose, kind="train"), name="Go back to placing training points"
        )
        self._kind.setCheckable(True)
        self.examples = Button("Examples", name="Ready-made points")
        self.examples.setMenu(examples)
        self.model = Choice(
            "Model", {k: m.title for k, m in MODELS.items()}, partial(edits.choose_model, session)
        )
        self.rate = Entry("Rate η", self._set_rate, _OPTIONS["rate"].help)
        self.start = Entry("Start", self._set_start, _OPTIONS["start"].help)
        self._start_menu = QMenu(self)
        self._start_menu.addActions(
            [actions[key] for key in ("start-random", "start-zero", "start-here")]
        )
        self._start_caret = self.start.addAction(
            icon("caret"), QLineEdit.ActionPosition.TrailingPosition
        )
        self._start_caret.setText("Other starts")
        self._start_caret.triggered.connect(
            lambda: self._start_menu.popup(self.start.mapToGlobal(self.start.rect().bottomLeft()))
        )
        self.order = Choice(
            "Order",
            dict(_OPTIONS["order"].choices),
            lambda key: session.change("Change Order", order=key),
        )
        self.more = ActionButton(actions["more"], "More…")
        self._labels = {
            name: Label(text)
            for name, text in (("rate", "Rate η"), ("start", "Start"), ("order", "Order"))
        }
        first, second, *others = self.classes
        self._row = row(
            second, first, *others, self._kind, 8, *self._tool_buttons.values(), 8,
            self.examples, STRETCH,
            self.model, 4, self._labels["rate"], self.rate, 4, self._labels["start"], self.start, 4,
            self._labels["order"], self.order, self.more, gap=5,
        )  # fmt: skip
        self.setLayout(self._row)
        tools.changed.connect(self._brush_changed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._row.sizeHint().height())

    def set_look(self, look: Look) -> None:
        """Change theme."""
        for label, button in enumerate(self.classes):
            button.setIcon(class_icon(look, label))
        self.examples.setIcon(icon("caret"))
        self.examples.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.rate.setFixedWidth(look.px(62))
        self.start.setFixedWidth(look.px(146))

    def open_more(self) -> None:
        """Show the other settings."""
        self._more = self._more or MoreSettings(self._session, self)
        self._more.open_under(self.more, {"order"} if self.order.isVisible() else set())

    def _set_rate(self, text: str) -> None:
        self._session.change(
            "Change Rate", rate=_OPTIONS["rate"].read(text.replace(",", ".").strip() or "auto")
        )

    def _set_start(self, text: str) -> None:
        start, problem = _OPTIONS["start"].read(text), self._session.scene.problem
        if not problem.takes_start(start):
            weights = counted(problem.width - 1, "weight")
            raise ValueError(f"it needs {weights}, then {problem.settings.bias_symbol}")
        if not isinstance(start, str):
            start = tuple(
                w * (problem.settings.bias_sign if (j + 1) % problem.width == 0 else 1)
                for j, w in enumerate(start)
            )
        self._session.start_is_chosen = True
        self._session.change("Change Start", start=start)

    def show_scene(self, scene: Scene) -> None:
        """Show the settings as they are in effect, the random start and automatic rate included."""
        problem, settings = scene.problem, scene.experiment.settings
        if problem is self._shown:
            return
        self._shown = problem
        self.model.show_key(model_of(settings))
        self.order.show_key(settings.order)
        self.rate.show_text(rate_text(problem.rate))
        shown = [
            [
                *w[:-1],
                *(
                    [w[-1] * settings.bias_sign]
                    if settings.bias != "none" or problem.units > 1
                    else []
                ),
            ]
            for w in problem.start
        ]
        self.start.show_text(
            "; ".join(", ".join(map(write_number, weights)) for weights in shown).replace("-", "−")
        )
        self._brush_changed()

    def _brush_changed(self) -> None:
        brush, problem = self._tools.brush, self._session.scene.problem
        for label, button in enumerate(self.classes):
            button.setChecked(label == min(brush.label, len(problem.points.classes) - 1))
        self._kind.setChecked(True)
        shape = problem.points.classes, problem.fitting, brush.kind, problem.rule, self.width()
        if shape != self._shape:
            self._shape = shape
            for squeeze in range(5):
                self._lay_out(squeeze)
                self._row.invalidate()
                if self._row.sizeHint().width() <= self.width():
                    break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._brush_changed()

    def _lay_out(self, squeeze: int) -> None:
        problem, kind = self._session.scene.problem, self._tools.brush.kind
        names = () if problem.fitting else problem.points.classes
        for label, button in enumerate(self.classes):
            button.setVisible(label < len(names))
            if label < len(names):
                name = f"Class {names[label]}" if names[label].isdigit() else names[label]
                button.setText(literal(name[:12] if squeeze < 3 else str(label)))
                button.setAccessibleName(f"Place {name}")
                button.setToolTip(tip(f"A left click places {name} ({label})"))
        for key, button in self._tool_buttons.items():
            button.setText(_TOOLS[key] if squeeze < 1 else "")
        self._kind.setVisible(kind != "train")
        self._kind.setText(f"{_KINDS.get(kind, '')}  ✕")
        applies = applicable(problem.settings)
        for name, control in ("rate", self.rate), ("start", self.start), ("order", self.order):
            shown = name in applies and (name != "order" or squeeze < 2)
            control.setVisible(shown)
            self._labels[name].setVisible(shown and squeeze < 4)
