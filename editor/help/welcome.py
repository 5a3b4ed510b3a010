"""The welcome screen, which covers the workspace until the user does anything else."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.help.paths import TUTORIALS, sample_cover_path
from editor.widgets import preferences, theme
from editor.widgets.actions import ActionRegistry
from editor.widgets.dialogs import plain_tooltip
from editor.widgets.theme import styled

COVER = QSize(264, 149)

_SAMPLES = {
    "tomb": "Rooms, traps and wolves, in 3D",
    "temple": "Ladders, crawling and coloured light",
    "street": "A side-scrolling brawl",
}
_START_ACTIONS = {
    "new-room": "floor-plan",
    "new-stage": "panorama-outline",
    "open": "file-outline",
    "open-folder": "folder-outline",
}
_MAX_RECENT = 4
_SHADE_ALPHA = 150


class Welcome(QWidget):
    dismissed = Signal(bool)
    """Emitted with whether the welcome had the keyboard focus."""

    def __init__(
        self, over: QWidget, registry: ActionRegistry, open_file: Callable[[Path], object]
    ) -> None:
        super().__init__(over.window())
        self._over, self._registry, self._open_file = over, registry, open_file
        self.again = QCheckBox("Show this at every start")
        self.again.setChecked(bool(preferences.shows_welcome()))
        self.card = styled(QFrame(), "card")
        grid = QGridLayout(self.card)
        grid.setSpacing(15)
        grid.setContentsMargins(22, 18, 22, 16)
        grid.addLayout(self._header(), 0, 0, 1, 3)
        for column, name in enumerate(_SAMPLES):
            grid.addWidget(self._sample(name), 1, column)
        grid.addLayout(self._first_edit(), 2, 0, 1, 3)
        starts = (self._action_row(name, image) for name, image in _START_ACTIONS.items())
        grid.addLayout(_column("Start", starts), 3, 0)
        grid.addLayout(_column("Recent", self._recent_rows()), 3, 1)
        grid.addLayout(_column("Learn", self._learning_rows()), 3, 2)
        grid.addWidget(self.again, 4, 0, 1, 2)
        grid.addWidget(styled(QLabel("Reopen this with Help > Welcome."), "note"), 4, 2)
        QGridLayout(self).addWidget(self.card, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.setGeometry(over.geometry())
        over.installEventFilter(self)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._on_focus_changed)

    def dismiss(self) -> None:
        if self.isVisible():
            preferences.set_shows_welcome(self.again.isChecked())
            had_focus = self.isAncestorOf(self.window().focusWidget() or self)
            self.hide()
            self.deleteLater()
            self.dismissed.emit(had_focus)

    def event(self, event: QEvent) -> bool:
        """Keep plain keys, such as arrows, from triggering the workspace's shortcuts."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
            event.setAccepted(is_plain and not Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif is_return and isinstance(focused := self.focusWidget(), QAbstractButton):
            focused.click()

    def focusNextPrevChild(self, is_next: bool) -> bool:
        """Cycle Tab through the welcome's own buttons."""
        buttons = self.findChildren(QAbstractButton)
        here = next((place for place, each in enumerate(buttons) if each.hasFocus()), -1)
        buttons[(here + (1 if is_next else -1)) % len(buttons)].setFocus()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.backdrop(_SHADE_ALPHA))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self._over.geometry())
        return False

    def _on_focus_changed(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None and self._over.isAncestorOf(focused):
            self.dismiss()

    def _header(self) -> QLayout:
        image, close = QLabel(), QToolButton()
        close.setAccessibleName("Close")
        close.setToolTip("Close (Esc)")
        image.setPixmap(self.windowIcon().pixmap(QSize(48, 48), self.devicePixelRatio()))
        close.setIcon(theme.icon("close"))
        close.clicked.connect(self.dismiss)
        texts, row = QVBoxLayout(), QHBoxLayout()
        texts.setSpacing(0)
        texts.addWidget(styled(QLabel("Welcome to Sectorsmith"), "title"))
        texts.addWidget(styled(QLabel("Edit levels and animations while the game runs."), "note"))
        row.setSpacing(12)
        row.addWidget(image)
        row.addLayout(texts, 1)
        row.addWidget(close, alignment=Qt.AlignmentFlag.AlignTop)
        return row

    def _sample(self, name: str) -> QWidget:
        action = self._registry[f"sample-{name}"]
        button = styled(QToolButton(), "cover")
        button.setIconSize(COVER)
        button.setToolTip(action.statusTip())
        button.setText(f"The {name} sample\n{_SAMPLES[name]}")
        button.setIcon(QIcon(str(sample_cover_path(name))))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.clicked.connect(action.trigger)
        return button

    def _first_edit(self) -> QLayout:
        texts = (
            "Raise a floor in the tomb, play it, and raise it again under the hero's feet. "
            "It takes a minute, and a banner shows each step."
        )
        button = styled(QPushButton("Try a First Edit"), "invitation")
        button.clicked.connect(self._registry["help-first-edit"].trigger)
        self.setFocusProxy(button)
        row = QHBoxLayout()
        row.addWidget(styled(QLabel("New here?"), "heading"))
        row.addWidget(QLabel(texts, wordWrap=True), 1)
        row.addWidget(button)
        return row

    def _recent_rows(self) -> Iterable[QWidget]:
        paths = [path for path in preferences.recent_files() if path.exists()][:_MAX_RECENT]
        for path in paths:
            name = self.fontMetrics().elidedText(
                path.name, Qt.TextElideMode.ElideMiddle, COVER.width() - 40
            )
            image = "folder-outline" if path.is_dir() else "file-outline"
            yield _row(name, image, str(path), partial(self._open_file, path))
        if not paths:
            yield styled(QLabel("What you open or save will be here.", margin=4), "note")

    def _learning_rows(self) -> Iterable[QWidget]:
        for number, role in enumerate(TUTORIALS):
            title = f"{role.capitalize()}'s tutorial"
            yield self._action_row(f"help-tutorial-{number}", "school-outline", title)
        yield self._action_row("help-manual", "book-open-outline", "The manual")

    def _action_row(self, name: str, image: str, title: str = "") -> QWidget:
        action = self._registry[name]
        return _row(title or action.text(), image, action.toolTip(), action.trigger)


def _row(title: str, image: str, tip: str, run: Callable[[], object]) -> QWidget:
    button = QPushButton(theme.icon(image, theme.link), f" {title}".replace("&", "&&"))
    button.setObjectName("row")
    button.setToolTip(plain_tooltip(tip))
    button.clicked.connect(lambda: run())
    return button


def _column(heading: str, rows: Iterable[QWidget]) -> QLayout:
    column = QVBoxLayout()
    column.setSpacing(2)
    for widget in (styled(QLabel(heading), "heading"), *rows):
        column.addWidget(widget)
    column.addStretch()
    return column
