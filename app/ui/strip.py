"""The strip that writes out a step's arithmetic: weigh, compare, update."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..core.working import Beat
from ..state.scene import Scene
from .look import Look, colour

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

    def _widths(self, size: float) -> list[float]:
        plain, bold, small = (
            QFontMetricsF(self._look.font(*font)) for font in ((size,), (size, True), (11,))
        )
        return [
            max(
                plain.horizontalAdvance(b.text) + bold.horizontalAdvance(b.result),
                small.horizontalAdvance(f"3 · {b.title}") * 1.1,
            )
            for b in self.beats
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        look, room, gap, size = self._look, self.width() - 16, 22, 16
        needed = sum(widths := self._widths(size)) + 2 * gap
        if needed > room:
            size = max(int(size * room / needed), 9)
            widths = self._widths(size)
        inks = {"plain": look.ink, "good": look.good, "bad": look.bad}
        x = 8.0
        with QPainter(self) as painter:
            for k, beat in enumerate(self.beats):
                # Beats keep to fixed columns when they can, so that the eye need not follow them.
                x = max(
                    x,
                    min(
                        8 + room * (0, 0.33, 0.6)[k],
                        8 + room - sum(widths[k:]) - gap * (len(widths) - k - 1),
                    ),
                )
                first, _, rest = beat.title.partition(" ")
                painter.setFont(look.font(11))
                painter.setPen(colour(look.muted))
                title = f"{first.upper()} {rest if rest.startswith('(') else rest.upper()}"
                painter.drawText(QPointF(x, look.px(15)), f"{k + 1} · {title}")
                waiting = self._waiting and k == 2 and not self._general
                painter.setFont(look.font(size))
                painter.setPen(colour(look.muted if waiting or self._general else look.ink))
                text = painter.fontMetrics().elidedText(
                    beat.text, Qt.TextElideMode.ElideMiddle, int(room * 0.6)
                )
                painter.drawText(QPointF(x, look.px(35)), text)
                after = x + QFontMetricsF(painter.font()).horizontalAdvance(text)
                painter.setFont(look.font(size, True))
                painter.setPen(colour(look.muted if waiting else inks[beat.tone]))
                painter.drawText(
                    QPointF(after, look.px(35)), "…" if waiting and beat.result else beat.result
                )
                x += widths[k] + gap
