"""Someone who has no idea what they are doing, and does a great deal of it."""

import random

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from editor.app.key_dialog import KeyDialog
from editor.widgets.jobs import JobDialog

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier

KEYS = [Key(code) for code in b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 +-[]"]
KEYS += [Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right] * 4
KEYS += [Key.Key_Escape, Key.Key_Delete, Key.Key_Return, Key.Key_Tab, Key.Key_Home, Key.Key_End]
MODIFIERS = [Modifier.NoModifier] * 5 + [Modifier.ShiftModifier, Modifier.ControlModifier]
BUTTONS = [Button.LeftButton] * 6 + [Button.RightButton, Button.MiddleButton]
TEXTS = ["", "0", "1", "-1", "7", "250", "-99999", "999999", "0.5", "wolf", "<b>a</b> & #b", "../x"]
LEAVING = ("quit", "new-", "sample-", "help")
"""Acts that would end the test, or swap its document."""


class Monkey:
    def __init__(self, user, seed):
        self.user, self.window, self.dice = user, user.window, random.Random(seed)
        self.done = []
        """What it did, for the report of a failure."""
        self._dismisser = QTimer(interval=5)
        self._dismisser.timeout.connect(self._deal_with_dialog)
        for act in self.window.registry:
            if act.id.startswith(LEAVING):
                self.window.registry[act.id].triggered.disconnect()

    def run(self, count, after_each=lambda: None):
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        moves = {self._act: 8, self._drag: 8, self._key: 4, self._edit_field: 4, self._scroll: 1}
        moves |= {self._double_click: 1, self._switch: 0.6, self._play: 1}
        self._dismisser.start()
        try:
            for move in self.dice.choices(list(moves), list(moves.values()), k=count):
                move()
                QApplication.processEvents()
                self._deal_with_dialog()
                after_each()
        finally:
            self._dismisser.stop()

    def start_playing_in(self, workspace):
        self._note("start playing in", workspace)
        self.window.registry["play"].trigger()
        self.window.play.session.set_paused(True)
        self.window.registry[f"show-{workspace}"].trigger()

    def _note(self, *words):
        self.done.append(" ".join(map(str, words)))

    def _act(self):
        acts = self.window.registry
        usable = [it.id for it in acts if acts[it.id].isEnabled() and acts[it.id].isVisible()]
        self._note("act", chosen := self.dice.choice(usable))
        acts[chosen].trigger()

    def _switch(self):
        self._note("go to", name := self.dice.choice(["level", "animate", "play"]))
        self.window.registry[f"show-{name}"].trigger()

    def _play(self):
        """The game is stepped, so that the machine's speed does not change what happens."""
        session, handle = self.window.play.session, self.window.windowHandle()
        if session.game is None:
            self.window.registry["play"].trigger()
        self._note("play, holding", key := self.dice.choice(KEYS[-22:-6]))
        QTest.keyPress(handle, key)
        for _ in range(self.dice.randrange(20)):
            self.window.registry["step"].trigger()
        QTest.keyRelease(handle, key)

    def _somewhere(self, widget=None):
        widget = widget or self.window.centralWidget()
        point = QPoint(self.dice.randint(0, widget.width()), self.dice.randint(0, widget.height()))
        return widget.mapTo(self.window, point)

    def _drag(self):
        """Now and then a command comes in the middle of it."""
        dice, handle = self.dice, self.window.windowHandle()
        at, button, held = self._somewhere(), dice.choice(BUTTONS), dice.choice(MODIFIERS)
        self._note("drag", type(self.window.childAt(at)).__name__, at.toTuple(), button, held)
        QTest.mousePress(handle, button, held, at)
        for _ in range(dice.choice([0, 0, 1, 3])):
            at += QPoint(dice.randint(-90, 90), dice.randint(-90, 90))
            QTest.mouseMove(handle, at)
            if dice.random() < 0.08:
                self._act()
        QTest.mouseRelease(handle, button, held, at)

    def _double_click(self):
        self._note("double click", (at := self._somewhere()).toTuple())
        QTest.mouseDClick(self.window.windowHandle(), Button.LeftButton, Modifier.NoModifier, at)

    def _scroll(self):
        at, held = QPointF(self._somewhere()), self.dice.choice(MODIFIERS)
        turn, phase = QPoint(0, 120 * self.dice.randint(-9, 9)), Qt.ScrollPhase.NoScrollPhase
        self._note("scroll", at.toTuple(), turn.y(), held)
        on_screen = self.window.mapToGlobal(at)
        event = QWheelEvent(at, on_screen, QPoint(), turn, Button.NoButton, held, phase, False)
        QApplication.sendEvent(self.window.windowHandle(), event)

    def _key(self):
        key, held = self.dice.choice(KEYS), self.dice.choice(MODIFIERS)
        self._note("key", key.name, held)
        QTest.keyClick(self.window.windowHandle(), key, held)

    def _edit_field(self, within=None):
        kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit)
        widgets = (within or self.window.inspector).findChildren(QWidget)
        usable = [
            it for it in widgets if isinstance(it, kinds) and it.isVisible() and it.isEnabled()
        ]
        if not usable:
            return
        field, text = self.dice.choice(usable), self.dice.choice(TEXTS)
        self._note("field", field.accessibleName(), type(field).__name__, repr(text))
        if isinstance(field, QAbstractButton):
            field.click()
        elif isinstance(field, QComboBox):
            QTest.keyClick(field, self.dice.choice([Key.Key_Up, Key.Key_Down, Key.Key_End]))
        else:
            field.selectAll()
            QTest.keyClicks(field, text)
            QTest.keyClick(field, Key.Key_Return)

    def _deal_with_dialog(self):
        """It picks no files, replaces none, and changes no key bindings."""
        if popup := QApplication.activePopupWidget():
            popup.close()
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, JobDialog):
            return
        is_met_before = dialog.property("met")
        dialog.setProperty("met", True)
        if is_met_before or isinstance(dialog, QFileDialog | KeyDialog | QMessageBox):
            dialog.reject()
        else:
            # From a timer of its own, so that this one can answer the dialog that may follow.
            QTimer.singleShot(0, dialog, lambda: self._edit_field(dialog))
