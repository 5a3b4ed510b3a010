"""Colours and icons, dark or light.

A `Colour` is called when it is painted with: `painter.setPen(theme.faint())`. Every widget is
painted again when the theme changes, and icons follow by themselves, so only what keeps a colour
or a picture has to connect to `changed`.
"""

import functools
from enum import StrEnum
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from editor.widgets.icon_font import icon_pixmap

_Widget = TypeVar("_Widget", bound=QWidget)


class Theme(StrEnum):
    """The colour schemes of the View menu."""

    SYSTEM = "system"
    DARK = "dark"
    LIGHT = "light"


class _ThemeState(QObject):
    changed = Signal()
    choice: Theme | None = None
    is_dark = True
    style_sheet = ""


_current = _ThemeState()
changed = _current.changed


class Colour(NamedTuple):
    """A colour's value in each theme. Call it to get the current QColor."""

    dark: str
    light: str

    def __call__(self, alpha: int = 255) -> QColor:
        colour = QColor(str(self))
        colour.setAlpha(alpha)
        return colour

    def __str__(self) -> str:
        """Return the current hex value, for style sheets and markup."""
        return self.dark if _current.is_dark else self.light


# Surfaces
panel = Colour("#25272d", "#eff0f3")
field = Colour("#1c1e23", "#ffffff")
canvas = Colour("#16171b", "#e4e6ea")
button = Colour("#31343c", "#f8f9fb")
line = Colour("#383b44", "#cdd0d7")
accent = Colour("#217a8c", "#1b7486")
chosen = Colour("#24545f", "#bfdfe7")
found = Colour("#6b5312", "#ffe28a")
_under_black_icons = Colour("#9ba0ac", "#eff0f3")

# Text: each has a contrast of 4.5:1 or more on panel, field, canvas and button.
text = Colour("#dfe2e8", "#1d2026")
faint = Colour("#9ba0ac", "#565c68")
link = Colour("#6cc6dc", "#0d6679")
good = Colour("#5cc97f", "#17692f")
warning = Colour("#e8b04a", "#845400")
bad = Colour("#ff7d73", "#b3261e")

disabled = Colour("#6d717b", "#969ba5")
on_accent = Colour("#ffffff", "#ffffff")

# Views of the game's world have a dark background in both themes.
backdrop = Colour("#16171b", "#16171b")
on_backdrop = Colour("#dfe2e8", "#dfe2e8")
faint_on_backdrop = Colour("#9ba0ac", "#9ba0ac")


def choice() -> Theme | None:
    return _current.choice


def apply_theme(application: QApplication, wanted: Theme = Theme.SYSTEM) -> None:
    hints = application.styleHints()
    if _current.choice is None:
        application.setStyle("Fusion")
        hints.colorSchemeChanged.connect(lambda: _update_colours(application))
    _current.choice = wanted
    # The title bar and the system's own dialogs go by this.
    schemes = {Theme.DARK: Qt.ColorScheme.Dark, Theme.LIGHT: Qt.ColorScheme.Light}
    hints.setColorScheme(schemes.get(wanted, Qt.ColorScheme.Unknown))
    _update_colours(application)


def style_sheet() -> str:
    """Return the style sheet to set on a built window. On the application it slows start-up."""
    return _current.style_sheet


def _update_colours(application: QApplication) -> None:
    """Update the palette and style sheet. A desktop with no preference counts as dark."""
    if _current.choice is Theme.SYSTEM:
        _current.is_dark = application.styleHints().colorScheme() != Qt.ColorScheme.Light
    else:
        _current.is_dark = _current.choice is Theme.DARK
    if _current.style_sheet != (sheet := _style_sheet()):
        _current.style_sheet = sheet
        application.setPalette(_palette())
        changed.emit()


def _palette() -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(panel())
    colours = {
        role.Base: field,
        role.AlternateBase: panel,
        role.Button: button,
        role.Highlight: accent,
        role.Accent: accent,
        role.HighlightedText: on_accent,
        role.PlaceholderText: faint,
        role.Link: link,
        role.LinkVisited: link,
    }
    for each, colour in colours.items():
        palette.setColor(each, colour())
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(each, text())
        palette.setColor(QPalette.ColorGroup.Disabled, each, disabled())
    return palette


def _style_sheet() -> str:
    return f"""
QToolBar {{ border: none; border-bottom: 1px solid {line}; padding: 3px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 4px 6px; }}
QToolButton {{ border: none; border-radius: 4px; padding: 4px 6px; }}
QToolBar QToolButton {{ font-size: 10px; padding: 3px 4px 1px 4px; min-width: 32px; }}
QToolButton#qt_toolbar_ext_button {{ padding: 0; min-width: 0; }}
QToolButton::menu-indicator {{ image: none; }}
QTabBar::tab {{ padding: 4px 12px; background: {panel}; color: {faint}; border: none; }}
QTabBar::tab:selected {{ color: {text}; border-bottom: 2px solid {accent}; }}
QCheckBox::indicator:unchecked, QTreeView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {disabled};
}}
QMenu::separator {{ background: {line}; height: 1px; margin: 4px 8px; }}
QToolButton:hover {{ background: {line}; }}
QToolButton:checked {{ background: {chosen}; }}
QSplitter::handle {{ background: {line}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QTreeView, QListView, QScrollArea {{ border: none; }}
QComboBox QListView {{ border: 1px solid {disabled}; }}
QTreeView::item {{ padding: 2px 0; }}
QLabel#heading {{ font-weight: 600; padding: 8px 0 3px 0; qproperty-indent: 0; }}
QLabel#note {{ color: {faint}; }}
QLabel#title {{ font-size: 20px; font-weight: 600; }}
QToolBar QToolBar {{ border: none; padding: 0; }}
QToolBar#banner {{ background: {accent}; spacing: 6px; }}
QToolBar#banner QLabel {{ color: {on_accent}; }}
QFrame#card {{ background: {panel}; border: 1px solid {line}; border-radius: 10px; }}
QToolButton#cover {{ background: {field}; border: 1px solid {line}; padding: 4px 2px 6px 2px; }}
QPushButton#row {{
    border: 1px solid transparent; border-radius: 4px; padding: 4px; text-align: left;
}}
QPushButton#row:hover {{ background: {line}; }}
QToolButton#cover:hover, QToolButton#cover:focus, QPushButton#row:focus {{ border-color: {link}; }}
QPushButton#invitation {{
    color: {on_accent}; background: {accent}; border: 1px solid {accent}; border-radius: 4px;
    padding: 8px; font-weight: 600;
}}
QPushButton#invitation:hover, QPushButton#invitation:focus {{ border-color: {link}; }}
QPushButton#row, QPushButton#invitation {{ outline: none; }}
QTreeView#contents {{ background: {panel}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QFileDialog QToolButton {{ background: {_under_black_icons}; }}
QFileDialog QToolButton:hover, QFileDialog QToolButton:checked {{ background: {disabled}; }}
QToolTip {{ color: {text}; background: {field}; border: 1px solid {line}; padding: 4px; }}
"""


def styled(widget: _Widget, role: str) -> _Widget:
    """Give a widget a style sheet role, such as "note", and return it."""
    widget.setObjectName(role)
    return widget


@functools.cache
def icon(name: str, colour: Colour = text) -> QIcon:
    """Return the Material Design icon of this name, in a colour that follows the theme."""
    return QIcon(_ThemedIconEngine(name, colour))


class _ThemedIconEngine(QIconEngine):
    """An icon engine that looks up the theme's colour each time it draws."""

    def __init__(self, name: str, colour: Colour) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> QIconEngine:
        return _ThemedIconEngine(self._name, self._colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        special = {QIcon.Mode.Disabled: disabled, QIcon.Mode.Selected: on_accent}
        colour = special.get(mode, self._colour)
        return icon_pixmap(self._name, str(colour), size.width(), size.height())

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        size = rect.size() * painter.device().devicePixelRatio()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))
