"""The settings that do not earn a place on the first screen."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ...core.experiment.options import options_of, with_texts, with_values
from ...core.experiment.presets import CONVENTIONS, USUAL, applicable
from ...core.experiment.settings import FeatureKind, Settings, StartKind
from ...core.rules import RULES
from ...core.rules.conventions import Tie
from ...core.wording.naming import in_own_names
from ...state.session import Session
from ..kit.form import Form
from ..kit.layouts import column
from ..kit.widgets import Choice

_ELSEWHERE = ("task", "rate", "start")


class SettingsPopup(QFrame):
    """A pop-up form in which each change takes effect at once."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("kind", "popup")
        self.setAccessibleName("More settings")
        self._session = session
        self._hidden: set[str] = set()
        names = [name for name in options_of(Settings) if name not in _ELSEWHERE]
        self.form = Form(session.settings, names, self._change)
        self.presets = Choice("Convention", {name: name for name in CONVENTIONS}, self._preset)
        self.presets.setPlaceholderText("Custom")
        self.form.rows.insertRow(0, "Convention", self.presets)
        layout = column(self.form, margin=14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        session.document.changed.connect(self._refresh)
        session.refused.connect(self._refresh)

    def _change(self, name: str, value: Any) -> None:
        settings = self._session.settings
        # Typed weights belong to the features that they were typed for.
        stale = name in ("features", "degree") and not isinstance(settings.start, StartKind)
        if stale and value != getattr(settings, name):
            settings = replace(settings, start=StartKind.RANDOM)
        label = options_of(Settings)[name].label
        self._session.change(f"Change {label}", with_values(settings, {name: value}))

    def _preset(self, name: str) -> None:
        settings = with_texts(self._session.settings, CONVENTIONS[name])
        self._session.change("Change Convention", settings)

    def _refresh(self) -> None:
        settings, data = self._session.settings, self._session.scene.data
        shown = applicable(settings) - self._hidden
        kin = {rule: rule.title for rule in RULES.values() if rule.unit is settings.rule.unit}
        made = {kind: kind.title for kind in FeatureKind if kind is not FeatureKind.HIDDEN}
        for name, titles in ("rule", kin), ("features", made), ("tie", Tie.titles()):
            control = self.form.controls[name]
            assert isinstance(control, Choice)
            control.offer({key: in_own_names(data, title) for key, title in titles.items()})
        self.form.show_values(settings, shown | ({"rule"} if len(kin) > 1 else set()))
        self.form.rows.setRowVisible(self.presets, "tie" in shown)
        meant = {name: with_texts(settings, USUAL | texts) for name, texts in CONVENTIONS.items()}
        self.presets.show_key(next((name for name in meant if meant[name] == settings), None))

    def open_under(self, button: QWidget, hidden: set[str]) -> None:
        """Pop up, leaving out settings that are on the toolbar."""
        self._hidden = hidden
        self._refresh()
        self.adjustSize()
        self.move(button.mapToGlobal(QPoint(button.width() - self.width(), button.height() + 4)))
        self.show()
        self.focusNextChild()

    def hideEvent(self, event: QHideEvent) -> None:
        self.form.submit()
