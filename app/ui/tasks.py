"""Long reading and writing, with progress and a way to cancel."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from ..files.progress import Cancelled, Progress
from .widgets import Label

T = TypeVar("T")
_PATIENCE_SECONDS = 0.25


@contextmanager
def watching(parent: QWidget, title: str) -> Iterator[Progress]:
    """A progress dialog for work that must stay on the window's thread."""
    dialog = QProgressDialog("", "Cancel", 0, 1000, parent, minimumDuration=0, autoReset=False)
    dialog.setLabel(Label(title))
    dialog.setWindowTitle("Perceptron Lab")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.show()

    def progress(share: float) -> None:
        dialog.setValue(round(share * 1000))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield progress
    finally:
        dialog.reset()
        dialog.hide()
        dialog.deleteLater()


def run_task(parent: QWidget, title: str, job: Callable[[Progress], T]) -> T:
    """Run a job on another thread. Quick work shows no dialog. Raises Cancelled if cancelled."""
    shares, cancelled = [0.0], Event()

    def report(share: float) -> None:
        shares[0] = share
        if cancelled.is_set():
            raise Cancelled

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(job, report)
        if not wait([future], _PATIENCE_SECONDS).done:
            with watching(parent, title) as progress:
                try:
                    while not wait([future], 0.02).done:
                        progress(shares[0])
                except Cancelled:
                    cancelled.set()
        return future.result()
