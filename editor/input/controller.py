"""Keyboard and gamepad input for the running game."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from editor.input.controls import Control
from editor.input.gamepads import gamepads

_SHORTEST_PRESS = 0.02
"""The least seconds that a key counts as held, since fighters do not read input every tick."""
_MODIFIERS = {"Shift", "Control", "Alt", "Meta"}
_Type = QEvent.Type
_KEY_EVENTS = (_Type.KeyPress, _Type.KeyRelease, _Type.ShortcutOverride)


def key_name(event: QKeyEvent) -> str:
    return QKeySequence(event.key()).toString()


class Controller(QObject):
    """Turns keys and gamepad inputs into game buttons, wherever in the window the focus is."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.game_widgets = [owner]
        """The widgets whose windows send their keys to the game."""
        self.controls: Sequence[Control] = ()
        self._is_listening = False
        self._keys: set[str] = set()
        self._pad_buttons: set[str] = set()
        self._tapped: dict[str, float] = {}
        """How many seconds each key that was lately pressed still counts for."""

    def listen(self, is_on: bool) -> None:
        if application := QApplication.instance():
            (application.installEventFilter if is_on else application.removeEventFilter)(self)
        self._is_listening = is_on
        self.release_all()

    def poll_pads(self) -> None:
        """Read the gamepads. Call it once a frame."""
        pads, is_ours = gamepads().held(), self._is_in_game_window(QApplication.activeWindow())
        self._pad_buttons = {
            control.button
            for control in (self.controls if is_ours and self._is_listening else ())
            if control.player < len(pads) and pads[control.player].intersection(control.pad)
        }

    @property
    def has_input(self) -> bool:
        """Return whether a game control is pressed. A modifier alone may begin a shortcut."""
        return bool(self._pad_buttons or (self._keys | self._tapped.keys()) - _MODIFIERS)

    def buttons(self, seconds: float) -> set[str]:
        """Return the buttons held for a tick of this length, including keys tapped before it."""
        keys = self._keys | self._tapped.keys()
        buttons = (
            {it.button for it in self.controls if not keys.isdisjoint(it.keys)} if keys else set()
        )
        self._tapped = {it: left - seconds for it, left in self._tapped.items() if left > seconds}
        return buttons | self._pad_buttons

    def forget_taps(self) -> None:
        self._tapped = {}

    def release_all(self) -> None:
        self._keys, self._tapped, self._pad_buttons = set(), {}, set()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.WindowDeactivate:
            self.release_all()
        if kind not in _KEY_EVENTS or not isinstance(watched, QWidget):
            return False
        assert isinstance(event, QKeyEvent)
        key = key_name(event)
        if kind == _Type.KeyRelease and not event.isAutoRepeat():
            self._keys.discard(key)
        is_bound = any(key in each.keys for each in self.controls)
        is_typing = isinstance(watched, QLineEdit | QAbstractSpinBox | QComboBox)
        is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier and len(key) == 1
        if not is_bound or is_typing or is_command or not self._is_in_game_window(watched):
            return False
        if kind == _Type.KeyPress and not event.isAutoRepeat():
            self._keys.add(key)
            self._tapped[key] = _SHORTEST_PRESS
        event.accept()  # which keeps the key from any shortcut too
        return True

    def _is_in_game_window(self, widget: QWidget | None) -> bool:
        return widget is not None and any(
            it.window() is widget.window() for it in self.game_widgets
        )
