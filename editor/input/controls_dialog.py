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
from editor.input.controls import IN_ROOMS, ON_STAGES, Scheme
from editor.input.gamepads import MISSING, gamepads
from editor.widgets.dialogs import button_box

_SCHEMES = (IN_ROOMS, ON_STAGES)
_DEVICES = {"keys": "Key", "pad": "Gamepad"}
_ADVICE = "Click a control, then press its new key or gamepad input."

_Slot = tuple[Scheme, str, str]
"""With a button and a device."""


class ControlsDialog(QDialog):
    def __init__(self, parent: QWidget, shown: Scheme) -> None:
        super().__init__(parent)
        self.setWindowTitle("Game Controls")
        self.resize(540, 560)
        self._slots: dict[_Slot, QPushButton] = {}
        self._asked: _Slot | None = None
        self._at_rest: set[str] = set()
        """Triggers rest at one end of their axes."""
        self._tabs = QTabWidget(documentMode=True)
        for scheme in _SCHEMES:
            self._tabs.addTab(self._page(scheme), scheme.title)
        self._tabs.setCurrentIndex(_SCHEMES.index(shown))
        self._note, self._pads = QLabel(_ADVICE), QLabel(textFormat=Qt.TextFormat.PlainText)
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
        if self._asked is None:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._ask(None)
        elif event.key() == Qt.Key.Key_Backspace:
            self._bind()
        elif self._asked[2] == "keys":
            self._bind(key_name(event))

    def _page(self, scheme: Scheme) -> QWidget:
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
                button.clicked.connect(partial(self._ask, slot))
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
                    self._slots[slot].setText("Press it…" if slot == self._asked else text)

    def _ask(self, slot: _Slot | None) -> None:
        self._asked, self._at_rest = slot, set().union(*gamepads().held())
        self._note.setText("Esc keeps it as it is, and Backspace clears it." if slot else _ADVICE)
        self.setFocus()
        self._show()

    def _bind(self, *inputs: str) -> None:
        assert self._asked is not None
        scheme, button, device = self._asked
        robbed = scheme.bind(button, device, inputs)
        self._ask(None)
        if robbed:
            self._note.setText(f"{' and '.join(it.title for it in robbed)} no longer has it.")

    def _reset(self) -> None:
        _SCHEMES[self._tabs.currentIndex()].reset()
        self._ask(None)

    def _poll(self) -> None:
        pads = gamepads()
        held = set[str]().union(*pads.held())
        found = "; ".join(f"Player {n}: {name}" for n, name in enumerate(pads.names(), 1))
        self._pads.setText((found or "No gamepad is plugged in.") if pads.is_possible else MISSING)
        if self._asked and self._asked[2] == "pad" and (pressed := held - self._at_rest):
            self._bind(min(pressed))
