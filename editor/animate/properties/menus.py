"""Acts in a menu at the pointer."""

from collections.abc import Iterable

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu

from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import plain_tip


def pop_up(acts: Iterable[ActionSpec]) -> None:
    menu = QMenu(QApplication.activeWindow(), toolTipsVisible=True)
    # The lambda keeps the menu alive even if no window is active to own it.
    menu.aboutToHide.connect(lambda: menu.deleteLater())
    for act in acts:
        if act.starts_group:
            menu.addSeparator()
        action, obstacle = menu.addAction(act.title), act.disabled_reason()
        action.setEnabled(not obstacle)
        action.setToolTip(plain_tip(obstacle or act.hint))
        action.triggered.connect(lambda _=False, run=act.run: run())
    menu.popup(QCursor.pos())
