"""Keeping unsaved work where the next start can find it."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer

from ..core.cancelling import Cancelled
from ..files.atomic import clear_drafts
from ..files.damage import set_aside
from ..files.errors import FileError
from ..files.snapshot import Snapshot, read_snapshot, write_snapshot
from .background.worker import Worker
from .document import Origin
from .preferences import home
from .session import Session

_DELAY_MS, _STALE_MS = 600, 30_000


def _lock(snapshot: Path) -> QLockFile | None:
    lock = QLockFile(str(snapshot.with_suffix(".lock")))
    # Qt cannot tell whether another machine's process has gone, so age must decide. A living
    # window's lock is safe at any age, as the system refuses to let it be removed.
    lock.setStaleLockTime(_STALE_MS)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    """A window's recovery copy, whose lock it holds for as long as it lives."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._path = home() / "recovery" / f"{uuid4().hex}.npz"
        self._held: QLockFile | None = None
        self._warned = False
        # Counts the copies asked for, so that one which a later one has overtaken is not begun.
        self._latest = 0
        self._closed = False
        # One thread, so that writing and removing happen in the order asked for.
        self._writer = Worker(self, threads=1)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        session.document.changed.connect(self._edited)

    def _edited(self) -> None:
        # The timer is not restarted, or a long drag would put off the snapshot for ever.
        if not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        """Bring the snapshot up to date, or remove it if nothing is unsaved."""
        unsaved = self._session.document.unsaved
        if unsaved is None:
            self._writer.submit(self._remove, lambda _: None)
            return
        experiment, origin = unsaved
        snapshot = Snapshot(experiment, origin.name, origin.path, origin.digest)
        self._latest = turn = self._latest + 1

        def write() -> str:
            if turn != self._latest:
                raise Cancelled
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._held = self._held or _lock(self._path)
                write_snapshot(self._path, snapshot, self._check)
            except (OSError, FileError) as error:
                return error.cause if isinstance(error, FileError) else str(error.strerror)
            return ""

        self._writer.submit(write, self._written)

    def _check(self) -> None:
        if self._closed:
            raise Cancelled

    def _written(self, failure: str) -> None:
        if failure and not self._warned:
            self._session.tell(f"No recovery copy can be kept ({failure}). Save your work.")
        self._warned = bool(failure)

    def _remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def recover(self) -> bool:
        """Reopen the work of a window that did not close, if there is any."""
        for snapshot in sorted(self._path.parent.glob("*.npz")):
            if (lock := _lock(snapshot)) is None or not snapshot.exists():
                continue
            clear_drafts(snapshot)
            try:
                found = read_snapshot(snapshot)
            except FileError:
                self._session.warn(f"A recovery copy was damaged. {set_aside(snapshot)}")
                continue
            if found.file:
                clear_drafts(found.file)
            origin = Origin(found.name, found.file, None, found.digest)
            if not self._session.document.reset(found.experiment, origin):
                continue
            self._path, self._held = snapshot, lock
            self._session.tell(
                "Recovered unsaved work from a window that did not close properly.", lasting=True
            )
            return True
        return False

    def others_wait(self) -> bool:
        """Whether there is more work to recover."""
        return any(_lock(snapshot) for snapshot in self._path.parent.glob("*.npz"))

    def close(self) -> None:
        """The user has saved or discarded the work."""
        self._timer.stop()
        self._closed = True
        self._writer.close(wait=True)
        self._remove()
        if self._held:
            self._held.unlock()
