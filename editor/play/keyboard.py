"""Keys as the game's buttons, wherever in the workspace the focus is."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from editor.play.session import Session


class Keyboard(QObject):
    def __init__(self, session: Session, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._session, self._workspace = session, workspace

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
        bindings = self._session.screen.bindings if self._session.screen else ()
        button = next((b.buttons[event.key()] for b in bindings if event.key() in b.buttons), "")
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
