"""What is remembered from one start to the next."""

import os
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings, QStandardPaths

T = TypeVar("T")
_MOST_RECENT = 8


def home() -> Path:
    """The folder for preferences and recovery files."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("PERCEPTRON_LAB_HOME") or Path(usual, "perceptron-lab"))


class Preferences:
    """Each value has the type of its default."""

    def __init__(self) -> None:
        self._store = QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, name: str, default: T) -> T:
        """The stored value, or the default."""
        return cast(T, self._store.value(name, default, type=type(default)))

    def set(self, name: str, value: object) -> None:
        """Store a value at once, so that it survives a crash."""
        self._store.setValue(name, value)
        self._store.sync()

    @property
    def recent(self) -> list[Path]:
        """Files that were opened or saved, the latest first."""
        return [Path(str(name)) for name in self.get("recent", list[str]())]

    @property
    def folder(self) -> Path:
        """Where file dialogs begin."""
        return Path(self.get("folder", str(Path.cwd())))

    def remember(self, path: Path) -> None:
        """Note a file that was opened or saved."""
        path = path.absolute()
        others = [other for other in self.recent if other != path]
        self.set("recent", [str(entry) for entry in [path, *others][:_MOST_RECENT]])
        self.set("folder", str(path.parent))
