"""Dressing Qt's widgets in a look."""

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap

from ..files.bundled import RESOURCES
from .look import Look, mixed

_ICONS = RESOURCES / "icons"
# The same in every look, so the window takes it once.
FIXED_STYLE = """
    QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
    QSplitter::handle { background: transparent; }
"""


def icon(name: str, ink: str = "") -> QIcon:
    """A bundled icon, drawn in one colour, and large enough to be sharp at any scale."""
    text = (_ICONS / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", ink)
    pixmap = QPixmap()
    pixmap.loadFromData(QByteArray(text.replace("<svg ", '<svg width="96" height="96" ').encode()))
    return QIcon(pixmap)


def palette(look: Look) -> QPalette:
    """Qt's own dark palette is missing on bare X11, so both are set here."""
    role, made = QPalette.ColorRole, QPalette(QColor(look.card), QColor(look.window))
    for roles, name in (
        (
            (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
            look.ink,
        ),
        ((role.Base, role.ToolTipBase), look.card),
        ((role.AlternateBase,), look.window),
        ((role.Highlight,), look.chosen),
        ((role.Link, role.Accent), look.accent),
        ((role.PlaceholderText,), look.muted),
    ):
        for each in roles:
            made.setColor(each, QColor(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor(look.faint))
    return made


def style_sheet(look: Look) -> str:
    """The style sheet for a look."""
    px, hover = look.px, mixed(look.card, look.ink, 0.06)
    tones = "".join(
        f'QPushButton[kind="badge"][tone="{tone}"] {{ color: {ink}; background: {wash}; }}'
        for tone, ink, wash in (
            ("good", look.good, mixed(look.card, look.good_wash, 0.6)),
            ("bad", look.bad, look.bad_wash),
            ("warn", look.warn, look.warn_wash),
            ("plain", look.muted, look.window),
        )
    )
    return f"""
        * {{ font-size: {px(13)}px; }}
        QMenuBar {{ background: {look.window}; }}
        QMenuBar::item:selected {{ background: {look.chosen}; }}
        QFrame[kind="card"], QFrame[kind="popup"] {{
            background: {look.card}; border: 1px solid {look.border}; border-radius: 8px; }}
        QFrame[kind="popup"] {{ border-radius: 0; border-color: {look.faint}; }}
        QFrame[kind="banner"] {{
            background: {look.chosen}; border: 1px solid {look.accent}; border-radius: 8px; }}
        QLabel[kind="title"] {{ font-weight: bold; }}
        QLabel[kind="heading"] {{ font-weight: bold; font-size: {px(16)}px; }}
        QLabel[kind="muted"] {{ color: {look.muted}; }}
        QLabel[kind="error"] {{ color: {look.bad}; }}
        QLabel[kind="good"] {{ color: {look.good}; }}
        QPushButton, QLineEdit, QComboBox {{
            background: {look.card}; color: {look.ink}; border: 1px solid {look.border};
            border-radius: 6px; padding: {px(5)}px {px(9)}px; min-height: {px(18)}px; }}
        QLineEdit {{ padding: {px(5)}px {px(6)}px; }}
        QLineEdit[wrong="true"] {{ border-color: {look.bad}; background: {look.bad_wash}; }}
        QTableView QLineEdit {{ padding: 0; border-radius: 0; min-height: 0; }}
        QPushButton:hover, QComboBox:hover {{ background: {hover}; }}
        QPushButton:pressed, QPushButton:checked {{
            background: {look.chosen}; border-color: {look.accent}; }}
        QPushButton:disabled {{ color: {look.faint}; background: transparent; }}
        QPushButton::menu-indicator {{ width: 0; }}
        QComboBox {{ padding-right: 2px; }}
        QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
        QComboBox::down-arrow {{
            image: url("{(_ICONS / "caret.svg").as_posix()}"); width: {px(14)}px; }}
        QPushButton[kind="primary"] {{
            background: {look.ink}; color: {look.card}; border-color: {look.ink};
            font-weight: bold; }}
        QPushButton[kind="primary"]:disabled {{
            background: {look.faint}; border-color: {look.faint}; }}
        QPushButton[kind="tab"], QPushButton[kind="link"], QPushButton[kind="badge"] {{
            border: 1px solid transparent; background: transparent; color: {look.muted};
            padding: {px(2)}px {px(7)}px; }}
        QPushButton[kind="tab"]:hover, QPushButton[kind="link"]:hover {{ background: {hover}; }}
        QPushButton[kind="tab"]:checked {{ background: {look.chosen}; color: {look.ink}; }}
        QPushButton[kind="link"] {{
            color: {look.accent}; text-decoration: underline; padding: 0 {px(4)}px; }}
        QPushButton[kind="badge"] {{ border-radius: {px(11)}px; padding: {px(2)}px {px(11)}px; }}
        {tones}
        QPushButton:focus, QPushButton[kind]:focus, QLineEdit:focus, QComboBox:focus {{
            border: 2px solid {look.accent}; }}
        QLineEdit:focus {{ padding: {px(5) - 1}px {px(6) - 1}px; }}
        QSlider {{ border: 2px solid transparent; border-radius: 6px; min-height: {px(20)}px; }}
        QSlider:focus {{ border-color: {look.accent}; }}
        QSlider::groove:horizontal {{ height: 4px; background: {look.border}; border-radius: 2px; }}
        QSlider::sub-page:horizontal {{ background: {look.accent}; border-radius: 2px; }}
        QSlider::handle:horizontal {{
            background: {look.card}; border: 2px solid {look.accent}; width: 12px;
            margin: -6px 0; border-radius: 8px; }}
        QSlider::handle:horizontal:disabled {{ border-color: {look.border}; }}
        QCheckBox::indicator {{
            width: {px(14)}px; height: {px(14)}px; border: 1px solid {look.faint};
            border-radius: 3px; background: {look.card}; }}
        QCheckBox::indicator:checked {{
            background: #1f5fbf; image: url("{(_ICONS / "tick.svg").as_posix()}"); }}
        QCheckBox::indicator:focus {{ border: 2px solid {look.accent}; }}
        QTableView {{ border: 1px solid {look.border}; gridline-color: {look.window}; }}
        QTableView:focus {{ border-color: {look.accent}; }}
        QHeaderView::section, QTableCornerButton::section {{
            background: {look.window}; color: {look.muted}; border: none; padding: 2px 6px; }}
        QScrollArea, QScrollArea > QWidget > QWidget[kind="page"] {{
            background: {look.card}; border: none; }}
        QToolTip {{
            background: {look.card}; color: {look.ink}; border: 1px solid {look.faint};
            padding: 3px; }}
    """
