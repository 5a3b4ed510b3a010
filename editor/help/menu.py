"""The Help menu's actions. Their windows are built on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from editor.help.about import AboutBox
from editor.help.first_edit import FirstEdit
from editor.help.paths import FRONT_PAGE, KEYS_PAGE, TUTORIALS
from editor.help.welcome import Welcome
from editor.level.workspace import LevelWorkspace
from editor.locations import DEFAULT_SAMPLE
from editor.play.session import Session
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.dialogs import exec_and_delete
from editor.widgets.workspace import Workspace

if TYPE_CHECKING:
    from editor.help.manual_window import ManualWindow


class WindowHooks(NamedTuple):
    """What `HelpMenu` asks of the main window."""

    workspace: Callable[[], Workspace]
    show_workspace: Callable[[Workspace], None]
    open: Callable[[Path | str], bool]


class HelpMenu:
    """Shows the manual, the welcome and the guided first edit."""

    def __init__(
        self,
        window: QMainWindow,
        actions: ActionRegistry,
        level: LevelWorkspace,
        session: Session,
        hooks: WindowHooks,
    ) -> None:
        self._window, self._actions, self._hooks = window, actions, hooks
        self._document, self._level, self._session = level.document, level, session
        self.welcome: Welcome | None = None

    @cached_property
    def reader(self) -> ManualWindow:
        from editor.help.manual_window import ManualWindow

        return ManualWindow(self._window)

    @cached_property
    def first_edit(self) -> FirstEdit:
        window = self._window
        banner = FirstEdit(window, self._document, self._session, self._actions, self._open)
        window.addToolBarBreak()
        window.addToolBar(Qt.ToolBarArea.TopToolBarArea, banner)
        return banner

    def action_specs(self) -> Iterator[ActionSpec]:
        action = partial(ActionSpec, menu="Help")
        yield action(
            "help-workspace",
            "Help on This Workspace",
            lambda: self._open(self._hooks.workspace().manual_page),
            keys=("F1",),
            hint="Open the manual at the page of Level, Animate or Play.",
        )
        yield action(
            "help-manual",
            "Manual",
            partial(self._open, FRONT_PAGE),
            hint="Open the manual at its front page. It needs no network.",
        )
        yield action(
            "help-keys",
            "List of Keys",
            partial(self._open, KEYS_PAGE),
            hint="Open the manual at the keys of every command, and the game's controls.",
        )
        for number, (role, page) in enumerate(TUTORIALS.items()):
            yield ActionSpec(
                f"help-tutorial-{number}",
                f"Tutorial: {role}",
                partial(self._open, page),
                "Help",
                hint=f"Ten minutes of the {role.lower()}'s work, on a sample.",
                starts_group=number == 0,
            )
        yield action(
            "help-welcome",
            "Welcome",
            self.show_welcome,
            hint="The samples, recent files and places to begin.",
            starts_group=True,
        )
        yield action(
            "help-first-edit",
            "Try a First Edit",
            self._begin_first_edit,
            hint="Four steps, from raising a floor to changing the game while it runs.",
        )
        yield action(
            "help-about",
            "About Sectorsmith",
            lambda: exec_and_delete(AboutBox(self._window, self._open)),
            hint="The version and the licence.",
            starts_group=True,
        )

    def show_welcome(self) -> None:
        if self.welcome is None:
            self._session.set_paused(True)
            covered = self._window.centralWidget() or self._window
            self.welcome = welcome = Welcome(covered, self._actions, self._hooks.open)
            self._document.changed.connect(welcome.dismiss)
            welcome.dismissed.connect(self._on_welcome_dismissed)
            welcome.show()
            welcome.setFocus()

    def dismiss_welcome(self) -> None:
        if self.welcome:
            self.welcome.dismiss()

    def close(self) -> None:
        """Close the manual's window, if it was ever opened."""
        if "reader" in vars(self):
            self.reader.close()

    def _on_welcome_dismissed(self, had_focus: bool) -> None:
        self.welcome = None
        if had_focus:
            self._hooks.workspace().setFocus()

    def _open(self, page: str) -> None:
        self.reader.open_at(page)

    def _begin_first_edit(self) -> None:
        """Start the guided edit in the sample, never in the user's own project."""
        document = self._document
        is_untouched_sample = document.level and not document.source and not document.is_modified
        if is_untouched_sample or self._hooks.open(DEFAULT_SAMPLE):
            self._hooks.show_workspace(self._level)
            self._level.toolbox.set_tool("select")
            self.first_edit.begin()
            self._level.reset_cameras()
