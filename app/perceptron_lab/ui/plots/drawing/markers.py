"""The shapes that stand for points."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from ...kit.theme import SHAPES, Theme, colour, font_of, mixed

_ARM, _END = 0.2, 0.58
_HOURGLASS = [(-0.5, -0.56), (0.5, -0.56), (0.14, 0), (0.5, 0.56), (-0.5, 0.56), (-0.14, 0)]
_CORNERS = {
    "triangle": [(0, -0.68), (0.62, 0.44), (-0.62, 0.44)],
    "down": [(0, 0.68), (0.62, -0.44), (-0.62, -0.44)],
    "square": [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)],
    "diamond": [(0, -0.64), (0.64, 0), (0, 0.64), (-0.64, 0)],
    "left": [(-0.68, 0), (0.44, 0.62), (0.44, -0.62)],
    "right": [(0.68, 0), (-0.44, 0.62), (-0.44, -0.62)],
    "bar": [(-0.66, -0.27), (0.66, -0.27), (0.66, 0.27), (-0.66, 0.27)],
    "hourglass": _HOURGLASS,
    "bowtie": [(y, x) for x, y in _HOURGLASS],
    "star": [
        (sin(k * pi / 5) * reach, -cos(k * pi / 5) * reach)
        for k, reach in enumerate([0.72, 0.34] * 5)
    ],
    "burst": [
        (cos(k * pi / 10) * reach, sin(k * pi / 10) * reach)
        for k, reach in enumerate([0.56, 0.38] * 10)
    ],
    "tooth": [
        (x * side, y)
        for side in (1, -1)
        for x, y in ((0.6, 0.34), (0.6, 0.16), (0.26, 0.16), (0, -0.4))[::side]
    ],
    "hatch": [(-0.5, 0), (0, -0.5), (0.5, -0.5), (-0.5, 0.5), (0, 0.5), (0.5, 0)],
    "plus": [
        (x * a - y * b, x * b + y * a)
        for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in ((-_ARM, -_ARM), (-_ARM, -_END), (_ARM, -_END))
    ],
}


@dataclass(frozen=True)
class Marker:
    """A shape about `size` pixels wide. An empty `fill` or `edge` is not drawn.

    A shape such as “×2” is drawn as that text.
    """

    shape: str
    size: float
    fill: str
    edge: str = ""
    edge_width: float = 1.0

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        """Draw it as a vector shape."""
        painter.setPen(QPen(colour(self.edge), self.edge_width) if self.edge else Qt.PenStyle.NoPen)
        painter.setBrush(colour(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(_outline(self.shape, self.size).translated(x, y))


def class_marker(theme: Theme, label: int, size: float = 13, hollow: bool = False) -> Marker:
    """A class's marker: solid for a training point, and hollow for a test point."""
    ink, size = theme.classes[label], size * theme.scale
    if hollow:
        return Marker(SHAPES[label], size * 0.85, theme.card, ink, 1.8 * theme.scale)
    return Marker(SHAPES[label], size, ink, theme.card)


def ring(theme: Theme, size: float = 13) -> Marker:
    """The ring round a point that is wrong."""
    return Marker("circle", (size * 1.5 + 4) * theme.scale, "", theme.bad, 1.7 * theme.scale)


def swatch(theme: Theme, ink: str, edge: str = "") -> Marker:
    """A square of colour, which stands in a key for an area."""
    return Marker("square", 13 * theme.scale, ink, edge or mixed(theme.border, theme.faint, 0.5))


def dot(theme: Theme, ink: str, size: float) -> Marker:
    """A plain disc."""
    return Marker("circle", size * theme.scale, ink)


@cache
def _outline(shape: str, size: float) -> QPainterPath:
    path = QPainterPath()
    if shape == "circle":
        path.addEllipse(QPointF(), size / 2, size / 2)
    elif shape.startswith("×"):
        path.addText(QPointF(), font_of(round(size / max(1, len(shape) / 2.6)), True), shape)
        path.translate(-path.boundingRect().center())
    else:
        path.addPolygon(QPolygonF([QPointF(x * size, y * size) for x, y in _CORNERS[shape]]))
        if shape != "hatch":
            path.closeSubpath()
    return path


@lru_cache(maxsize=256)
def stamp(marker: Marker, ratio: float) -> QPixmap:
    """The marker as a picture with `ratio` device pixels to each pixel."""
    side = 2 * round(
        (
            marker.size * (0.5 if marker.shape == "circle" else 0.9 if "×" in marker.shape else 0.7)
            + marker.edge_width
            + 1
        )
        * ratio
    )
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        marker.paint(painter, side / ratio / 2, side / ratio / 2)
    return pixmap


def class_icon(theme: Theme, label: int) -> QIcon:
    """A class's marker, for a button."""
    return QIcon(stamp(Marker(SHAPES[label], 14, theme.classes[label]), 4.0))
