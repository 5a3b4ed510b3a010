"""Keys as the game's buttons, wherever in the workspace the focus is."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from editor.play.session import Session


class Binding(NamedTuple):
    label: str
    does: str
    buttons: dict[int, str]


Key = Qt.Key
EXPLORER_KEYS = (
    Binding("↑  ↓", "Run, hop back", {Key.Key_Up: "forward", Key.Key_Down: "back"}),
    Binding("←  →", "Turn", {Key.Key_Left: "left", Key.Key_Right: "right"}),
    Binding("Space", "Jump", {Key.Key_Space: "jump"}),
    Binding("Shift", "Walk", {Key.Key_Shift: "walk"}),
    Binding("R", "Roll", {Key.Key_R: "roll"}),
    Binding("Z  X", "Sidestep", {Key.Key_Z: "step_left", Key.Key_X: "step_right"}),
)


class Keyboard(QObject):
    def __init__(self, session: Session, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._session, self._workspace = session, workspace
        self.bindings: tuple[Binding, ...] = EXPLORER_KEYS

    def listen(self, is_on: bool) -> None:
        if application := QApplication.instance():
            (application.installEventFilter if is_on else application.removeEventFilter)(self)
        self._session.release_all()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowDeactivate:
            self._session.release_all()
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget):
            return False
        button = next(
            (b.buttons[event.key()] for b in self.bindings if event.key() in b.buttons), ""
        )
        if kind == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._session.release(button)
        is_typing = isinstance(watched, QLineEdit | QAbstractSpinBox | QComboBox)
        is_shortcut = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() < 128
        if (
            not button
            or is_typing
            or is_shortcut
            or watched.window() is not self._workspace.window()
        ):
            return False
        if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._session.press(button)
        return kind != QEvent.Type.ShortcutOverride
