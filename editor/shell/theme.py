"""Colours and icons."""

import functools

import qtawesome
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

CANVAS, PANEL, FIELD, LINE = "#16171b", "#25272d", "#1c1e23", "#383b44"
TEXT, FAINT, DISABLED, ACCENT = "#dfe2e8", "#979ca8", "#62666f", "#2f8fa3"
LINK = "#6cc6dc"

_STYLE = f"""
QToolBar {{ border: none; border-bottom: 1px solid {LINE}; padding: 3px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {LINE}; width: 1px; margin: 4px 6px; }}
QToolButton {{ border: none; border-radius: 4px; padding: 4px 6px; }}
QToolBar QToolButton {{ font-size: 10px; padding: 3px 4px 1px 4px; min-width: 32px; }}
QToolButton::menu-indicator {{ image: none; }}
QTabBar::tab {{ padding: 4px 12px; background: {PANEL}; color: {FAINT}; border: none; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom: 2px solid {ACCENT}; }}
QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; border: 1px solid {DISABLED}; }}
QToolButton:hover {{ background: {LINE}; }}
QToolButton:checked {{ background: #28606d; }}
QSplitter::handle {{ background: {LINE}; }}
QStatusBar {{ border-top: 1px solid {LINE}; }}
QStatusBar::item {{ border: none; }}
QTreeView, QListView, QScrollArea {{ border: none; }}
QTreeView::item {{ padding: 2px 0; }}
QLabel#heading {{ font-weight: 600; padding: 8px 0 3px 0; border-bottom: 1px solid {LINE}; }}
QLabel#note {{ color: {FAINT}; }}
QToolTip {{ color: {TEXT}; background: {FIELD}; border: 1px solid {LINE}; padding: 4px; }}
"""


def apply_theme(application: QApplication) -> None:
    role, palette = QPalette.ColorRole, QPalette(QColor(PANEL))
    colours = {
        role.Base: FIELD,
        role.Button: "#31343c",
        role.Highlight: ACCENT,
        role.HighlightedText: "#ffffff",
        role.PlaceholderText: FAINT,
    }
    for each, colour in colours.items():
        palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(each, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(DISABLED))
    application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)


@functools.cache
def icon(name: str) -> QIcon:
    """By its Material Design name."""
    return QIcon(qtawesome.icon(f"mdi6.{name}", color=TEXT, color_disabled=DISABLED))
