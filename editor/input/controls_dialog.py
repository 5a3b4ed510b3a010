"""Rebinding the game's keys and gamepad inputs."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from editor.input.controller import key_name
from editor.input.controls import ROOM_CONTROLS, STAGE_CONTROLS, ControlScheme
from editor.input.gamepads import PYGAME_MISSING, gamepads
from editor.widgets.dialogs import button_box

_SCHEMES = (ROOM_CONTROLS, STAGE_CONTROLS)
_DEVICES = {"keys": "Key", "pad": "Gamepad"}
_PROMPT = "Click a control, then press its new key or gamepad input."

_Slot = tuple[ControlScheme, str, str]
"""A scheme, a button and a device."""


class ControlsDialog(QDialog):
    """The Game Controls dialog, in which the user binds keys and gamepad inputs to buttons."""

    def __init__(self, parent: QWidget, shown: ControlScheme) -> None:
        super().__init__(parent)
        self.setWindowTitle("Game Controls")
        self.resize(540, 560)
        self._slots: dict[_Slot, QPushButton] = {}
        self._awaited: _Slot | None = None
        self._at_rest: set[str] = set()
        """The inputs to ignore: a gamepad's triggers rest at one end of their axes."""
        self._tabs = QTabWidget(documentMode=True)
        for scheme in _SCHEMES:
            self._tabs.addTab(self._page(scheme), scheme.title)
        self._tabs.setCurrentIndex(_SCHEMES.index(shown))
        self._note, self._pads = QLabel(_PROMPT), QLabel(textFormat=Qt.TextFormat.PlainText)
        kinds = QDialogButtonBox.StandardButton
        buttons = button_box(kinds.RestoreDefaults | kinds.Close)
        buttons.rejected.connect(self.reject)
        buttons.button(kinds.RestoreDefaults).clicked.connect(self._reset)
        buttons.button(kinds.RestoreDefaults).setAutoDefault(False)
        self._pads.setObjectName("note")
        layout = QVBoxLayout(self)
        for widget in (self._tabs, self._note, self._pads, buttons):
            layout.addWidget(widget)
        timer = QTimer(self, interval=30)
        timer.timeout.connect(self._poll)
        timer.start()
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._awaited is None:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._await_input(None)
        elif event.key() == Qt.Key.Key_Backspace:
            self._bind()
        elif self._awaited[2] == "keys":
            self._bind(key_name(event))

    def _page(self, scheme: ControlScheme) -> QWidget:
        page, area = QWidget(), QScrollArea(widgetResizable=True)
        grid = QGridLayout(page)
        grid.setVerticalSpacing(3)
        for column, title in enumerate(("Control", *_DEVICES.values())):
            grid.addWidget(heading := QLabel(title), 0, column)
            heading.setObjectName("heading")
            grid.setColumnStretch(column, 1)
        for row, control in enumerate(scheme.controls(), 1):
            grid.addWidget(QLabel(control.title), row, 0)
            for column, (device, title) in enumerate(_DEVICES.items(), 1):
                slot = (scheme, control.button, device)
                button = self._slots[slot] = QPushButton(autoDefault=False)
                button.setAccessibleName(f"{control.title}: {title}")
                button.clicked.connect(partial(self._await_input, slot))
                grid.addWidget(button, row, column)
        grid.setRowStretch(grid.rowCount(), 1)
        area.setWidget(page)
        return area

    def _show(self) -> None:
        for scheme in _SCHEMES:
            for control in scheme.controls():
                for device in _DEVICES:
                    slot = (scheme, control.button, device)
                    text = ", ".join(getattr(control, device)).replace("&", "&&") or "None"
                    self._slots[slot].setText("Press it…" if slot == self._awaited else text)

    def _await_input(self, slot: _Slot | None) -> None:
        self._awaited, self._at_rest = slot, set().union(*gamepads().held())
        self._note.setText("Esc keeps it as it is, and Backspace clears it." if slot else _PROMPT)
        self.setFocus()
        self._show()

    def _bind(self, *inputs: str) -> None:
        assert self._awaited is not None
        scheme, button, device = self._awaited
        unbound = scheme.bind(button, device, inputs)
        self._await_input(None)
        if unbound:
            self._note.setText(
                f"{' and '.join(it.title for it in unbound)} no longer has this binding."
            )

    def _reset(self) -> None:
        _SCHEMES[self._tabs.currentIndex()].reset()
        self._await_input(None)

    def _poll(self) -> None:
        pads = gamepads()
        held = set[str]().union(*pads.held())
        found = "; ".join(f"Player {n}: {name}" for n, name in enumerate(pads.names(), 1))
        self._pads.setText(
            (found or "No gamepad is plugged in.") if pads.is_available else PYGAME_MISSING
        )
        if self._awaited and self._awaited[2] == "pad" and (pressed := held - self._at_rest):
            self._bind(min(pressed))
