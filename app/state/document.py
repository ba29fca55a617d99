"""The open experiment, where it came from, and its undo history."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from ..core.experiment import Experiment

# The oldest edits are forgotten once the history holds this many coordinates.
_MOST_REMEMBERED = 30_000_000


@dataclass(frozen=True)
class Origin:
    """`path` is where Save writes, so it is never an imported table.

    `clean` is the experiment that could be closed without loss, or None if there is none.
    """

    name: str = "Untitled"
    path: Path | None = None
    clean: Experiment | None = field(default_factory=Experiment)

    @property
    def stem(self) -> str:
        """The beginning of a name for a file about this experiment."""
        return (
            re.sub(r'[<>:"/\\|?*]', "", re.sub(r"\.\w{1,5}$", "", self.name)).strip() or "Untitled"
        )


@dataclass(frozen=True)
class _Entry:
    text: str
    experiment: Experiment
    origin: Origin
    gesture: object = None

    @property
    def modified(self) -> bool:
        return self.experiment != self.origin.clean

    @property
    def precious(self) -> bool:
        """Whether it holds more than settings that were tried on points that are kept elsewhere."""
        points, clean = self.experiment.points, self.origin.clean
        own = self.origin.path is not None or clean is None or points != clean.points
        return len(points) > 0 and own and self.modified


@dataclass
class _History:
    entries: list[_Entry]
    at: int = 0

    @property
    def now(self) -> _Entry:
        return self.entries[self.at]

    @property
    def buried(self) -> int | None:
        """The latest unsaved work that another experiment has taken the place of."""
        entries = self.entries
        ends = (
            k for k in reversed(range(self.at)) if entries[k].origin is not entries[k + 1].origin
        )
        return next((k for k in ends if entries[k].precious), None)


class Document(QObject):
    """`changed` carries True when the experiment is a different one rather than an edited one."""

    changed = Signal(bool)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._history = _History([_Entry("", Experiment(), Origin())])
        self._aside: _History | None = None

    @property
    def experiment(self) -> Experiment:
        """What is open."""
        return self._history.now.experiment

    @property
    def origin(self) -> Origin:
        """Where it came from."""
        return self._history.now.origin

    @property
    def modified(self) -> bool:
        """Whether the open experiment differs from what is saved."""
        return self._history.now.modified

    @property
    def unsaved(self) -> tuple[Experiment, Origin] | None:
        """What closing would lose, the most precious first, even if it is buried or set aside."""
        for history in filter(None, (self._aside, self._history)):
            buried = None if history.now.precious else history.buried
            entry = history.now if buried is None else history.entries[buried]
            if entry.modified:
                return entry.experiment, entry.origin
        return None

    def unearth(self) -> bool:
        """Go back to unsaved work that an example took the place of, if there is any."""
        if (buried := self._history.buried) is not None:
            self._move(buried - self._history.at)
        return buried is not None

    def edit(self, text: str, gesture: object = None, fresh: bool = False, **changes: Any) -> None:
        """Change fields of the experiment. Edits with the same `gesture` are one undo step.

        A `fresh` edit replaces so much that it should be framed and played anew.
        """
        history, edited = self._history, replace(self.experiment, **changes)
        if edited == self.experiment:
            return
        if gesture is not None and history.now.gesture is gesture:
            history.at -= 1
        self._push(_Entry(text, edited, self.origin, gesture), fresh)

    def swap(self, text: str, experiment: Experiment, name: str) -> None:
        """Show a different experiment, as a step that can be undone."""
        self._push(_Entry(text, experiment, Origin(name, None, experiment)), fresh=True)

    def _push(self, entry: _Entry, fresh: bool) -> None:
        history = self._history
        del history.entries[history.at + 1 :]
        if fresh or entry.experiment != history.now.experiment:
            history.entries.append(entry)
        held, last = 0, None
        for index in reversed(range(len(history.entries) - 1)):
            coordinates = history.entries[index].experiment.points.coordinates
            held, last = held + coordinates.size * (coordinates is not last), coordinates
            if held > _MOST_REMEMBERED:
                del history.entries[:index]
                break
        history.at = len(history.entries) - 1
        self.changed.emit(fresh)

    def reset(self, experiment: Experiment, origin: Origin) -> None:
        """Begin again, with no history."""
        self._history = _History([_Entry("", experiment, origin)])
        self.changed.emit(True)

    def mark_saved(self, path: Path, experiment: Experiment) -> None:
        """Record that `experiment` is now in this file."""
        old, new = self.origin, Origin(path.name, path, experiment)
        entries = self._history.entries
        entries[:] = [
            replace(e, origin=new, gesture=None) if e.origin is old else e for e in entries
        ]
        self.changed.emit(False)

    def set_aside(self) -> None:
        """Keep the work and its history safe while something else borrows the window."""
        if self._aside is None:
            self._aside = self._history
            self._history = _History([_Entry("", self.experiment, Origin(clean=self.experiment))])

    def bring_back(self) -> None:
        """Return to the work that was set aside."""
        if self._aside is not None:
            self._history, self._aside = self._aside, None
            self.changed.emit(True)

    @property
    def undo_text(self) -> str:
        """The name of the edit that `undo` would take back, or nothing."""
        return self._history.now.text if self._history.at else ""

    @property
    def redo_text(self) -> str:
        """The name of the edit that `redo` would repeat, or nothing."""
        later = self._history.entries[self._history.at + 1 :][:1]
        return later[0].text if later else ""

    def undo(self) -> None:
        """Take back the last edit."""
        self._move(-1)

    def redo(self) -> None:
        """Repeat the last edit that was taken back."""
        self._move(1)

    def _move(self, by: int) -> None:
        history, origin = self._history, self.origin
        if 0 <= history.at + by < len(history.entries):
            history.at += by
            self.changed.emit(self.origin is not origin)
