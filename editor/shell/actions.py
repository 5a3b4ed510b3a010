"""Everything that a menu, a button or a key can do, as data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from editor.shell.theme import icon


@dataclass(frozen=True)
class Act:
    id: str
    title: str
    run: Callable[[], object]
    menu: str
    keys: tuple[str, ...] = ()
    icon: str = ""
    """With an icon, a workspace's act is on its toolbar too."""
    hint: str = ""
    obstacle: Callable[[], str] = str
    """Why it cannot be done now, or nothing if it can."""
    is_on: Callable[[], bool] | None = None
    detail: Callable[[], str] = str
    """Follows the title, as in "Undo Raise floor"."""
    starts_group: bool = False


class Registry:
    def __init__(self, owner: QObject, after_each: Callable[[], None]) -> None:
        self._owner, self._after_each = owner, after_each
        self._entries: dict[str, tuple[Act, QAction]] = {}

    def __getitem__(self, identifier: str) -> QAction:
        return self._entries[identifier][1]

    def __iter__(self) -> Iterator[Act]:
        return (act for act, _ in self._entries.values())

    def add(self, acts: Iterable[Act]) -> None:
        for act in acts:
            if act.id not in self._entries:
                self._entries[act.id] = (act, self._action_for(act))

    def refresh(self, out_of_reach: Iterable[str]) -> None:
        """Acts of a workspace that is not shown are off, so that two may share a key."""
        hidden = set(out_of_reach)
        for act, action in self._entries.values():
            obstacle = "It belongs to another workspace." if act.id in hidden else act.obstacle()
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            heading = f"{act.title} ({keys})" if keys else act.title
            action.setText(f"{act.title} {act.detail()}".strip())
            action.setEnabled(not obstacle)
            action.setToolTip(f"{heading}\n{obstacle or act.hint}".strip())
            action.setStatusTip(obstacle or act.hint)
            action.setChecked(bool(act.is_on and act.is_on()))

    def _action_for(self, act: Act) -> QAction:
        def run() -> None:
            act.run()
            self._after_each()

        action = QAction(act.title, self._owner)
        action.setShortcuts([QKeySequence(keys) for keys in act.keys])
        action.setCheckable(act.is_on is not None)
        action.setIconText(act.title)
        if act.icon:
            action.setIcon(icon(act.icon))
        action.triggered.connect(run)
        return action


class UndoEverywhere(QObject):
    """Keeps text fields from taking the undo keys for themselves: undo belongs to the document."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and (any(map(event.matches, keys)) or QKeySequence(event.keyCombination()) == "Ctrl+Y")
        )

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None and focused.window() is self._window:
            focused.installEventFilter(self)
