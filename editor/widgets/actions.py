"""Actions: the commands behind menus, toolbar buttons and keyboard shortcuts."""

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
    """The declaration of one command, from which `ActionRegistry` makes a QAction."""

    id: str
    title: str
    run: Callable[[], object]
    menu: str
    """The menu's name, or a path such as "Level/Room" for a submenu."""
    keys: tuple[str, ...] = ()
    icon: str = ""
    """A Material Design icon name. A workspace's actions that have one are on its toolbar."""
    hint: str = ""
    disabled_reason: Callable[[], str] = str
    """Returns why the action is disabled, or "" if it is enabled."""
    is_checked: Callable[[], bool] | None = None
    is_shown: Callable[[], bool] = lambda: True
    """Returns False to hide the action from menus and toolbars."""
    detail: Callable[[], str] = str
    """Returns text to append to the title, as in "Undo Raise floor"."""
    starts_group: bool = False

    @property
    def menu_path(self) -> str:
        return self.menu.replace("/", " > ")


def shortcut_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class ActionRegistry:
    """Holds every QAction by id, with its enabled state and its rebindable shortcuts."""

    def __init__(self, owner: QObject, after_each: Callable[[], None]) -> None:
        self._owner, self._after_each = owner, after_each
        self._entries: dict[str, tuple[ActionSpec, QAction]] = {}
        self._workspaces: dict[str, set[str]] = {}
        self._states: dict[str, object] = {}

    def __getitem__(self, action_id: str) -> QAction:
        return self._entries[action_id][1]

    def __iter__(self) -> Iterator[ActionSpec]:
        return (spec for spec, _ in self._entries.values())

    def add(self, specs: Iterable[ActionSpec], *workspaces: str) -> None:
        """Register actions that are enabled only in these workspaces, so others may share keys."""
        rebound = preferences.rebound_keys()
        for spec in specs:
            self._workspaces.setdefault(spec.id, set()).update(workspaces)
            if spec.id not in self._entries:
                self._entries[spec.id] = (
                    spec,
                    self._create_action(spec, rebound.get(spec.id, spec.keys)),
                )

    def by_menu(self) -> list[ActionSpec]:
        """Return the actions in the order of the menu bar, with each submenu's together."""
        menus = list(dict.fromkeys([*MENUS, *(spec.menu for spec in self)]))
        return sorted(
            self, key=lambda it: (MENUS.index(it.menu.split("/")[0]), menus.index(it.menu))
        )

    def workspaces_of(self, spec: ActionSpec) -> set[str]:
        return self._workspaces[spec.id]

    def refresh(self, workspace: str, with_others: bool = True) -> None:
        """Update the actions of the shown workspace, and `with_others` the disabled rest too."""
        for spec, action in self._entries.values():
            is_here = workspace in self._workspaces[spec.id]
            if not (is_here or with_others):
                continue
            reason = (
                spec.disabled_reason()
                if is_here
                else f"Switch to the {min(self._workspaces[spec.id])} workspace first."
            )
            state = (reason, spec.detail(), spec.is_shown())
            if spec.is_checked:
                action.setChecked(spec.is_checked())
            if state != self._states.get(spec.id):
                self._states[spec.id] = state
                heading = (
                    f"{spec.title} ({keys})" if (keys := shortcut_text(action)) else spec.title
                )
                action.setText(f"{spec.title} {spec.detail()}".strip().replace("&", "&&"))
                action.setVisible(spec.is_shown())
                action.setEnabled(not reason)
                action.setToolTip(f"{heading}\n{reason or spec.hint}".strip())
                action.setStatusTip(reason or spec.hint)

    def rebind(self, action_id: str, keys: QKeySequence) -> list[str]:
        """Set an action's shortcut, and return the titles of the actions that lost that key."""
        unbound = []
        for spec, action in self._entries.values():
            can_conflict = (
                spec.id != action_id and self._workspaces[spec.id] & self._workspaces[action_id]
            )
            if can_conflict and keys in action.shortcuts():
                self._set_keys(spec.id, [each for each in action.shortcuts() if each != keys])
                unbound.append(spec.title)
        self._set_keys(action_id, [] if keys.isEmpty() else [keys])
        return unbound

    def reset_keys(self) -> None:
        preferences.reset_keys(self._entries)
        self._states.clear()
        for spec, action in self._entries.values():
            action.setShortcuts([QKeySequence(keys) for keys in spec.keys])

    def _set_keys(self, action_id: str, keys: list[QKeySequence]) -> None:
        self[action_id].setShortcuts(keys)
        self._states.pop(action_id, None)
        preferences.set_keys(action_id, [each.toString() for each in keys])

    def _create_action(self, spec: ActionSpec, keys: Iterable[str]) -> QAction:
        def run() -> None:
            spec.run()
            self._after_each()

        action = QAction(spec.title, self._owner)
        action.setShortcuts([QKeySequence(each) for each in keys])
        action.setCheckable(spec.is_checked is not None)
        action.setIconText(spec.title)
        if spec.icon:
            action.setIcon(icon(spec.icon))
        action.triggered.connect(run)
        return action


class UndoShortcutFilter(QObject):
    """Sends the undo and redo keys to the document, even while a text field has the focus."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and (any(map(event.matches, keys)) or QKeySequence(event.keyCombination()) == "Ctrl+Y")
        )

    def _on_focus_changed(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None and focused.window() is self._window:
            focused.installEventFilter(self)
