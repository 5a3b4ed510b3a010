"""Comparing, reloading and setting up git, with their questions and messages."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFileDialog, QMainWindow

from editor.compare.git_setup import set_up_git
from editor.compare.versions import baseline
from editor.document.document import Document
from editor.files.file_actions import FileActions, commit_typing
from editor.files.file_filters import documents_filter
from editor.level.stage.view import StageView
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.panels import BottomPanels
from editor.team.changes import ChangesPanel, Version
from editor.team.marks import paint_changes, paint_stage_changes
from editor.team.reload import ReloadBar, UnsavedMerge
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import first_lines, show_error, show_message
from editor.widgets.jobs import run_job
from formats.errors import FormatError
from formats.progress import Cancelled
from formats.source import Source


class TeamActions:
    """The Team menu's actions, with the Changes panel and the reload bar."""

    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        file_actions: FileActions,
        panels: BottomPanels,
        level: LevelWorkspace,
    ) -> None:
        self._window, self._document, self._file_actions, self._panels = (
            window,
            document,
            file_actions,
            panels,
        )
        self.changes, self.bar = ChangesPanel(document), ReloadBar(window, document, self._reload)
        self.merge = UnsavedMerge(window, panels, self.changes)
        panels.addTab(self.changes, "Changes")
        self.changes.change_revealed.connect(panels.problem_revealed)
        self.changes.refreshed.connect(level.map.surface.update)
        self.changes.refreshed.connect(level.stage.viewport().update)
        level.map.overlay_painters.append(
            lambda *where: paint_changes(self.changes.visible_differences(), *where)
        )
        level.stage.overlay_painters.append(partial(self._paint_stage_changes, level.stage))
        file_actions.reload = self._reload

    def action_specs(self) -> Iterator[ActionSpec]:
        action = partial(ActionSpec, menu="Team")
        yield action(
            "compare-saved",
            "Compare with the Saved State",
            partial(self._show_changes, None),
            hint="List what has not been saved, and mark it on the map.",
        )
        hint = "List how this differs from another version, and mark it on the map."
        yield action("compare-file", "Compare with a File…", self._compare_with_file, hint=hint)
        yield action(
            "compare-folder", "Compare with a Folder…", self._compare_with_folder, hint=hint
        )
        for title, keys, by in (("Next", "F4", 1), ("Previous", "Shift+F4", -1)):
            yield action(
                f"change-{title.lower()}",
                f"{title} Change",
                partial(self._step_to_change, by),
                keys=(keys,),
                hint="Go to it on the map, or in its animation.",
                starts_group=by > 0,
            )
        yield action(
            "reload",
            "Reload from Disk",
            self._reload,
            hint="Merge the changes on disk with your unsaved changes.",
            disabled_reason=lambda: "" if self._document.source else "It has not been saved yet.",
            starts_group=True,
        )
        yield action(
            "set-up-git",
            "Set Up Merging in Git",
            self._set_up_git,
            hint="Have git merge this project sector by sector and frame by frame.",
            disabled_reason=self._git_disabled_reason,
        )

    def _paint_stage_changes(self, view: StageView, painter: QPainter) -> None:
        if stage := self._document.stage:
            paint_stage_changes(
                self.changes.visible_differences(),
                painter,
                view,
                stage,
                self.changes.baseline_project,
            )

    def _show_changes(self, version: Version | None) -> None:
        self.changes.compare_with(version)
        self._panels.show_panel(self.changes)

    def _step_to_change(self, by: int) -> None:
        self._panels.show_panel(self.changes)
        self.changes.step(by)

    def _compare_with_file(self) -> None:
        folder = str(self._document.folder)
        self._compare(
            QFileDialog.getOpenFileName(self._window, "Compare with", folder, documents_filter())[0]
        )

    def _compare_with_folder(self) -> None:
        folder = str(self._document.folder)
        self._compare(QFileDialog.getExistingDirectory(self._window, "Compare with", folder))

    def _compare(self, name: str) -> None:
        other = self._file_actions.read(Path(name)) if name else None
        if other is None or other.source is None or self._is_incomplete(other.source, "compared"):
            return
        current = Opened(self._document.project, self._document.source)
        try:
            project = run_job(self._window, "Comparing", partial(baseline, other, current))
        except Cancelled:
            return
        self._show_changes(Version(other.source.path.name, project))

    def _reload(self) -> bool:
        commit_typing()
        document = self._document
        opened = self._file_actions.read(document.source.path) if document.source else None
        source = opened.source if opened else None
        if source is None or self._is_incomplete(source, "reloaded yet"):
            return False
        rebase = partial(document.rebase, source, "Reload")
        is_done = self.merge.run(
            document.saved, document.project, source, rebase, "Before the reload"
        )
        if is_done:
            self.bar.reset()
        return is_done

    def _is_incomplete(self, source: Source, verb: str) -> bool:
        """Report newly unreadable files, whose contents would look deleted, and return if any."""
        own = self._document.source
        known = {it.file for it in own.unread} if own and own.path == source.path else set()
        broken = [f"{it.file}: {it.cause}" for it in source.unread if it.file not in known]
        if broken:
            show_error(
                self._window, f"It cannot be {verb}. Fix these first:\n\n{first_lines(broken)}"
            )
        return bool(broken)

    def _git_disabled_reason(self) -> str:
        source = self._document.source
        is_project = source and source.is_native
        return "" if is_project else "Only a project folder can be merged. Save it as one first."

    def _set_up_git(self) -> None:
        assert self._document.source
        try:
            advice = set_up_git(self._document.source.path)
        except FormatError as error:
            show_error(self._window, f"Git was not set up.\n\n{error}")
        else:
            show_message(self._window, "\n\n".join(advice))
