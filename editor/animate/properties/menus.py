"""A pop-up menu of actions."""

from collections.abc import Iterable

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu

from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import plain_tooltip


def show_action_menu(specs: Iterable[ActionSpec]) -> None:
    """Show a menu of actions at the pointer."""
    menu = QMenu(QApplication.activeWindow(), toolTipsVisible=True)
    # The lambda keeps the menu alive even if no window is active to own it.
    menu.aboutToHide.connect(lambda: menu.deleteLater())
    for spec in specs:
        if spec.starts_group:
            menu.addSeparator()
        action, reason = menu.addAction(spec.title), spec.disabled_reason()
        action.setEnabled(not reason)
        action.setToolTip(plain_tooltip(reason or spec.hint))
        action.triggered.connect(lambda _=False, run=spec.run: run())
    menu.popup(QCursor.pos())
