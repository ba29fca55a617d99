"""Figures for slides: the window's own plots, titled and without controls."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ..core.frame import Frame
from ..core.narration import position
from ..core.problem import Problem
from ..files.atomic import replacing
from ..files.progress import Progress, unwatched
from ..state.scene import Attention, Scene
from ..state.study import Study
from .look import LIGHT, colour
from .plots.plot import Plot
from .views import VIEWS, Slot, views_for

STILL_KINDS = {".png": "PNG picture", ".pdf": "PDF", ".svg": "SVG drawing"}
_LOOK = replace(LIGHT, scale=1.25)
_HEADER, _GAP = 54, 14
# An animation has at most three frames for each of this many updates.
_MOST_UPDATES = 40
_GIF_SCALE = 0.75


class Figure:
    """One plot, or the first beside a stack of the others."""

    def __init__(self, keys: Sequence[str], on_screen: Mapping[str, Plot]) -> None:
        self.size = QSize(1280, 720) if len(keys) > 1 else QSize(960, 680)
        page = QRectF(0, 0, self.size.width(), self.size.height()).adjusted(_GAP, 8, -_GAP, -8)
        split, others = page.width() * 0.56, max(len(keys) - 1, 1)
        self._places = [page.adjusted(0, 0, split - page.width(), 0) if len(keys) > 1 else page] + [
            QRectF(
                page.left() + split + _GAP,
                page.top() + k * page.height() / others,
                page.width() - split - _GAP,
                page.height() / others,
            )
            for k in range(len(keys) - 1)
        ]
        self._proof = "distance" in keys
        self._plots: list[tuple[Plot, Plot | None]] = []
        for key, place in zip(keys, self._places, strict=True):
            plot = VIEWS[key].kind(None, _LOOK)
            assert isinstance(plot, Plot)
            plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            plot.resize(int(place.width()), int(place.height()) - _HEADER)
            plot.show()
            self._plots.append((plot, on_screen.get(key)))

    def close(self) -> None:
        """Free the plots."""
        for plot, _ in self._plots:
            plot.hide()
            plot.deleteLater()

    def paint(self, device: QPaintDevice, scene: Scene, scale: float = 1.0) -> None:
        """Draw a scene on a page of `size` times `scale`."""
        scene = replace(scene, attention=Attention(proof=self._proof), concealed=False)
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(QRect(0, 0, self.size.width(), self.size.height()), colour(_LOOK.card))
            for index, ((plot, model), place) in enumerate(
                zip(self._plots, self._places, strict=True)
            ):
                plot.show_scene(scene)
                if model:
                    plot.copy_view(model)
                plot.paint_figure(
                    painter,
                    QRectF(place.left(), place.top() + _HEADER, plot.width(), plot.height()),
                )
                where = f"  ·  {position(scene.frame)}" if index == 0 and scene.run.steps else ""
                caption = plot.caption(scene).replace("drag to turn", "").strip(" ·")
                for top, text, ink, bold in (
                    (4, plot.title + where, _LOOK.ink, True),
                    (28, caption, _LOOK.muted, False),
                ):
                    painter.setFont(_LOOK.font(14 if bold else 12, bold))
                    painter.setPen(colour(ink))
                    fitted = painter.fontMetrics().elidedText(
                        text, Qt.TextElideMode.ElideRight, int(place.width())
                    )
                    painter.drawText(
                        QRectF(place.left(), place.top() + top, place.width(), 24),
                        Qt.TextFlag.TextSingleLine,
                        fitted,
                    )

    def image(self, scene: Scene, scale: float = 2.0) -> QImage:
        """The figure as a picture."""
        image = QImage(self.size * scale, QImage.Format.Format_RGB32)
        self.paint(image, scene, scale)
        return image

    def _still(self, scene: Scene, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".pdf":
            pdf = QPdfWriter(buffer)
            pdf.setResolution(96)
            pdf.setPageSize(
                QPageSize(
                    QSizeF(self.size) * 0.75,
                    QPageSize.Unit.Point,
                    "",
                    QPageSize.SizeMatchPolicy.ExactMatch,
                )
            )
            pdf.setPageMargins(QMarginsF())
            self.paint(pdf, scene)
        elif suffix == ".svg":
            # The default, SVG Tiny, cannot clip.
            svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            svg.setOutputDevice(buffer)
            svg.setSize(self.size)
            svg.setResolution(96)
            svg.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
            svg.setTitle("Perceptron Lab")
            self.paint(svg, scene)
        else:
            self.image(scene).save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def _animation(self, scene: Scene, progress: Progress) -> bytes:
        from PIL import Image

        def picture(step: int, glide: float) -> Image.Image:
            image = self.image(
                replace(scene, frame=Frame(scene.run, step), glide=glide), _GIF_SCALE
            )
            size = image.width(), image.height()
            return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")

        # With one palette for all frames, colours do not flicker and only changes are stored.
        moments, frames = _moments(scene), []
        samples = [picture(*moments[k][:2]) for k in (0, len(moments) // 2, -2, -1)]
        palette = Image.fromarray(
            np.vstack([np.asarray(sample) for sample in samples])[::2, ::2]
        ).quantize(255)
        for index, (step, glide, _) in enumerate(moments):
            progress(index / len(moments))
            frames.append(picture(step, glide).quantize(palette=palette, dither=Image.Dither.NONE))
        stream = io.BytesIO()
        durations = [milliseconds for *_, milliseconds in moments]
        frames[0].save(
            stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )
        return stream.getvalue()

    def write(self, path: Path, scene: Scene, progress: Progress = unwatched) -> None:
        """Write a file of the kind that its suffix names."""
        suffix = path.suffix.lower()
        content = (
            self._animation(scene, progress) if suffix == ".gif" else self._still(scene, suffix)
        )
        with replacing(path) as stream:
            stream.write(content)


def _moments(scene: Scene) -> list[tuple[int, float, int]]:
    """The step, glide and milliseconds of each frame: every update, or a spread of them."""
    run, steps = scene.run, list[int]()
    while len(steps) <= _MOST_UPDATES and (step := run.next_update(steps[-1] if steps else 0)):
        steps.append(step)
    if len(steps) > _MOST_UPDATES:
        early = steps[: _MOST_UPDATES // 2]
        later = (
            np.geomspace(early[-1], max(run.steps - 1, early[-1]), _MOST_UPDATES // 2)
            .astype(int)
            .tolist()
        )
        steps = sorted({*early, *(run.next_update(step) or run.steps for step in later)})
    beats = [
        (step, glide, ms) for step in steps for glide, ms in ((0.0, 450), (0.5, 80), (1.0, 450))
    ]
    return [(0, 1.0, 900), *beats, (run.steps, 1.0, 2500)]


def plots_for(problem: Problem) -> list[list[str]]:
    """For each card that has any, the keys of the plots that can be drawn, the usual one first."""
    cards = (
        [key for key in views_for(slot, problem) if issubclass(VIEWS[key].kind, Plot)]
        for slot in get_args(Slot)
    )
    return [keys for keys in cards if keys]


@contextmanager
def figure_of(keys: Sequence[str], on_screen: Mapping[str, Plot] | None = None) -> Iterator[Figure]:
    """A figure of these plots, framed as those `on_screen` are."""
    figure = Figure(keys, on_screen or {})
    try:
        yield figure
    finally:
        figure.close()


def complete(scene: Scene) -> Scene:
    """The same moment, with every fact worked out when asked for rather than left for later."""
    return replace(scene, study=Study(scene.run), glide=1.0)
