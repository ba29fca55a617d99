"""The strip that writes out a step's arithmetic: weigh, compare, update."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..core.working import Beat
from ..state.scene import Scene
from .look import Look, colour

_LARGEST, _SMALLEST = 16, 11
_GAP, _COLUMNS = 20, (0, 0.33, 0.6)
_RULE_IN_GENERAL = (
    Beat("Weigh", "z = w·x + b"),
    Beat("Compare", "is the output the target?"),
    Beat("Update", "if not, add or subtract η·x"),
)
_DELTA_IN_GENERAL = (
    Beat("Weigh", "ŷ = w·x + b"),
    Beat("Compare", "error = target − ŷ"),
    Beat("Update", "add η·error·x"),
)


def beats_of(scene: Scene) -> tuple[Beat, ...]:
    """The step's arithmetic, or the rule in general before there is a step to show."""
    rule, working = scene.problem.rule, scene.frame.working(scene.unit)
    if rule.learn is None:
        return Beat("Weigh", "z = w·x + b"), Beat(
            "Two thresholds", "the output is 1 only inside the band"
        )
    if working is None or scene.concealed:
        return _DELTA_IN_GENERAL if rule.continuous else _RULE_IN_GENERAL
    return rule.explain(working)


def _title(index: int, beat: Beat) -> str:
    words, bracket, names = beat.title.partition("(")
    return f"{index + 1} · {words.upper()}{bracket}{names}"


class Strip(QWidget):
    """The update stays faint until the line begins to move."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.beats: tuple[Beat, ...] = ()
        self._source: tuple[object, ...] = ()
        self._waiting = self._general = False
        self.setAccessibleName("This step's arithmetic")
        self.set_look(look)

    def set_look(self, look: Look) -> None:
        """Change theme or scale."""
        self._look = look
        self.setFixedHeight(look.px(44))

    def show_scene(self, scene: Scene) -> None:
        """Write out this step."""
        source = scene.frame, scene.unit, scene.concealed
        if source != self._source:
            self._source, self.beats = source, beats_of(scene)
            self._general = not scene.frame.step or scene.concealed
            self.setAccessibleDescription(
                ". ".join(f"{b.title}: {b.text}{b.result}" for b in self.beats)
            )
            self.update()
        if self._waiting != (scene.glide == 0):
            self._waiting = scene.glide == 0
            self.update()

    def _widths(self, beats: Sequence[Beat], size: int) -> list[float]:
        look = self._look
        plain, bold = QFontMetricsF(look.font(size)), QFontMetricsF(look.font(size, True))
        small = QFontMetricsF(look.font(11))
        return [
            max(
                plain.horizontalAdvance(beat.text) + bold.horizontalAdvance(beat.result),
                small.horizontalAdvance(_title(k, beat)),
            )
            for k, beat in enumerate(beats)
        ]

    def _fitted(self, room: float) -> tuple[list[Beat], int, list[float]]:
        """Shrink the type, but only so far; then cut the working, but never a result."""
        beats, size = list(self.beats), _LARGEST
        widths = self._widths(beats, size)
        if sum(widths) > room:
            size = max(int(size * room / sum(widths)), _SMALLEST)
            widths = self._widths(beats, size)
        if (excess := sum(widths) - room) > 0:
            metrics = QFontMetricsF(self._look.font(size))
            lengths = [metrics.horizontalAdvance(beat.text) for beat in beats]
            shares = [max(length - min(lengths), 1.0) for length in lengths]
            for k, beat in enumerate(beats):
                most = lengths[k] - excess * shares[k] / sum(shares) + 2
                beats[k] = replace(
                    beat, text=metrics.elidedText(beat.text, Qt.TextElideMode.ElideMiddle, most)
                )
            widths = self._widths(beats, size)
        return beats, size, widths

    def paintEvent(self, event: QPaintEvent) -> None:
        look, room, x = self._look, self.width() - 16, 8.0
        beats, size, widths = self._fitted(room - 2 * _GAP)
        inks = {"plain": look.ink, "good": look.good, "bad": look.bad}
        with QPainter(self) as painter:
            for k, beat in enumerate(beats):
                # Beats keep to fixed columns when they can, so that the eye need not follow them.
                latest = room - sum(widths[k:]) - _GAP * (len(widths) - k - 1)
                x = max(x, 8 + min(room * _COLUMNS[k], latest))
                painter.setFont(look.font(11))
                painter.setPen(colour(look.muted))
                painter.drawText(QPointF(x, look.px(15)), _title(k, beat))
                waiting = self._waiting and k == 2
                painter.setFont(look.font(size))
                painter.setPen(colour(look.muted if waiting or self._general else look.ink))
                painter.drawText(QPointF(x, look.px(35)), beat.text)
                after = x + QFontMetricsF(painter.font()).horizontalAdvance(beat.text)
                painter.setFont(look.font(size, True))
                painter.setPen(colour(look.muted if waiting else inks[beat.tone]))
                result = "…" if waiting and beat.result else beat.result
                painter.drawText(QPointF(after, look.px(35)), result)
                x += widths[k] + _GAP
