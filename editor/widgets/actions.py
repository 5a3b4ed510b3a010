"""Everything that a menu, a button or a key can do, as data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from editor.widgets import preferences
from editor.widgets.theme import icon

MENUS = ("File", "Edit", "View", "Level", "Animate", "Play", "Team", "Help")


@dataclass(frozen=True)
class ActionSpec:
    id: str
    title: str
    run: Callable[[], object]
    menu: str
    """Such as "Level/Room" for a submenu."""
    keys: tuple[str, ...] = ()
    icon: str = ""
    """With an icon, a workspace's act is on its toolbar too."""
    hint: str = ""
    disabled_reason: Callable[[], str] = str
    """Why it cannot be done now, or nothing if it can."""
    is_on: Callable[[], bool] | None = None
    is_shown: Callable[[], bool] = lambda: True
    """False where it makes no sense at all, and is left out of menus and bars."""
    detail: Callable[[], str] = str
    """Follows the title, as in "Undo Raise floor"."""
    starts_group: bool = False

    @property
    def place(self) -> str:
        return self.menu.replace("/", " > ")


def keys_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class ActionRegistry:
    def __init__(self, owner: QObject, after_each: Callable[[], None]) -> None:
        self._owner, self._after_each = owner, after_each
        self._entries: dict[str, tuple[ActionSpec, QAction]] = {}
        self._places: dict[str, set[str]] = {}
        self._states: dict[str, object] = {}

    def __getitem__(self, identifier: str) -> QAction:
        return self._entries[identifier][1]

    def __iter__(self) -> Iterator[ActionSpec]:
        return (act for act, _ in self._entries.values())

    def add(self, acts: Iterable[ActionSpec], *workspaces: str) -> None:
        """Acts are off outside their workspaces, so two with none in common may share a key."""
        rebound = preferences.rebound_keys()
        for act in acts:
            self._places.setdefault(act.id, set()).update(workspaces)
            if act.id not in self._entries:
                self._entries[act.id] = (act, self._action_for(act, rebound.get(act.id, act.keys)))

    def by_menu(self) -> list[ActionSpec]:
        """In the order of the menu bar, with each submenu's together."""
        menus = list(dict.fromkeys([*MENUS, *(act.menu for act in self)]))
        return sorted(
            self, key=lambda it: (MENUS.index(it.menu.split("/")[0]), menus.index(it.menu))
        )

    def workspaces_of(self, act: ActionSpec) -> set[str]:
        return self._places[act.id]

    def refresh(self, workspace: str, with_others: bool = True) -> None:
        """Update the actions of the shown workspace, and `with_others` the disabled rest too."""
        for act, action in self._entries.values():
            is_here = workspace in self._places[act.id]
            if not (is_here or with_others):
                continue
            obstacle = (
                act.disabled_reason() if is_here else f"It belongs to {min(self._places[act.id])}."
            )
            state = (obstacle, act.detail(), act.is_shown())
            if act.is_on:
                action.setChecked(act.is_on())
            if state != self._states.get(act.id):
                self._states[act.id] = state
                heading = f"{act.title} ({keys})" if (keys := keys_text(action)) else act.title
                action.setText(f"{act.title} {act.detail()}".strip().replace("&", "&&"))
                action.setVisible(act.is_shown())
                action.setEnabled(not obstacle)
                action.setToolTip(f"{heading}\n{obstacle or act.hint}".strip())
                action.setStatusTip(obstacle or act.hint)

    def rebind(self, identifier: str, keys: QKeySequence) -> list[str]:
        """Gives the titles of the acts that had the key, and have lost it."""
        robbed = []
        for act, action in self._entries.values():
            is_rival = act.id != identifier and self._places[act.id] & self._places[identifier]
            if is_rival and keys in action.shortcuts():
                self._set_keys(act.id, [each for each in action.shortcuts() if each != keys])
                robbed.append(act.title)
        self._set_keys(identifier, [] if keys.isEmpty() else [keys])
        return robbed

    def reset_keys(self) -> None:
        preferences.reset_keys(self._entries)
        self._states.clear()
        for act, action in self._entries.values():
            action.setShortcuts([QKeySequence(keys) for keys in act.keys])

    def _set_keys(self, identifier: str, keys: list[QKeySequence]) -> None:
        self[identifier].setShortcuts(keys)
        self._states.pop(identifier, None)
        preferences.set_keys(identifier, [each.toString() for each in keys])

    def _action_for(self, act: ActionSpec, keys: Iterable[str]) -> QAction:
        def run() -> None:
            act.run()
            self._after_each()

        action = QAction(act.title, self._owner)
        action.setShortcuts([QKeySequence(each) for each in keys])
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
