"""The plots: the only package that imports pyqtgraph."""

# pyqtgraph takes whichever Qt binding is already loaded, and would otherwise prefer PyQt6.
import PySide6.QtWidgets  # noqa: F401
