"""The Help menu's acts. What they show is built when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from editor.help.about import AboutBox
from editor.help.first_edit import FirstEdit
from editor.help.places import FRONT_PAGE, KEYS_PAGE, TUTORIALS
from editor.help.welcome import Welcome
from editor.locations import FIRST_SAMPLE
from editor.shell.actions import Act
from editor.shell.dialogs import run_once

if TYPE_CHECKING:
    from editor.help.reader import Reader
    from editor.shell.window import Window


class Help:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.welcome: Welcome | None = None

    @cached_property
    def reader(self) -> Reader:
        from editor.help.reader import Reader  # The start need not wait for a Markdown parser.

        reader = Reader(self._window)
        self._window.closed.connect(reader.close)
        return reader

    @cached_property
    def first_edit(self) -> FirstEdit:
        window = self._window
        banner = FirstEdit(window, window.document, window.play.session, window.acts, self._open)
        window.addToolBarBreak()
        window.addToolBar(Qt.ToolBarArea.TopToolBarArea, banner)
        return banner

    def acts(self) -> Iterator[Act]:
        act = partial(Act, menu="Help")
        yield act(
            "help-workspace",
            "Help on This Workspace",
            lambda: self._open(self._window.workspace.manual_page),
            keys=("F1",),
            hint="Open the manual at the page of Level, Animate or Play.",
        )
        yield act(
            "help-manual",
            "Manual",
            partial(self._open, FRONT_PAGE),
            hint="Open the manual at its front page. It needs no network.",
        )
        yield act(
            "help-keys",
            "List of Keys",
            partial(self._open, KEYS_PAGE),
            hint="Open the manual at the keys of every command, and the game's controls.",
        )
        for number, (role, page) in enumerate(TUTORIALS.items()):
            yield Act(
                f"help-tutorial-{number}",
                f"Tutorial: {role}",
                partial(self._open, page),
                "Help",
                hint=f"Ten minutes of the {role.lower()}'s work, on a sample.",
                starts_group=number == 0,
            )
        yield act(
            "help-welcome",
            "Welcome",
            self.show_welcome,
            hint="The samples, recent files and places to begin.",
            starts_group=True,
        )
        yield act(
            "help-first-edit",
            "Try a First Edit",
            self._begin_first_edit,
            hint="Four steps, from raising a floor to changing the game while it runs.",
        )
        yield act(
            "help-about",
            "About Sectorsmith",
            lambda: run_once(AboutBox(self._window, self._open)),
            hint="The version and the licence.",
            starts_group=True,
        )

    def show_welcome(self) -> None:
        window = self._window
        if self.welcome is None:
            window.play.session.set_paused(True)
            self.welcome = welcome = Welcome(window.panes, window.acts, window.filing.open)
            window.document.changed.connect(welcome.dismiss)
            window.switched.connect(welcome.dismiss)
            welcome.dismissed.connect(self._forget_welcome)
            welcome.show()
            welcome.setFocus()

    def _forget_welcome(self, had_keys: bool) -> None:
        self.welcome = None
        if had_keys:
            self._window.workspace.setFocus()

    def _open(self, page: str) -> None:
        self.reader.open_at(page)

    def _begin_first_edit(self) -> None:
        """It is made in the sample, and never in somebody's own work."""
        window, document = self._window, self._window.document
        is_untouched_sample = document.level and not document.source and not document.is_modified
        if is_untouched_sample or window.filing.open(FIRST_SAMPLE):
            window.show_workspace(window.level)
            window.level.toolbox.take("select")
            self.first_edit.begin()
            window.level.start_afresh()
