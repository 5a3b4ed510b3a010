"""Comparing, reloading and setting up git, with their questions and messages."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFileDialog, QMainWindow

from editor.compare.git_setup import set_up
from editor.compare.versions import baseline
from editor.document.document import Document
from editor.files.file_actions import FileActions, commit_typing
from editor.files.file_filters import documents_filter
from editor.level.stage.view import StageView
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.panels import Lists
from editor.team.changes import ChangesPanel, Version
from editor.team.marks import paint_changes, paint_stage_changes
from editor.team.unsaved_merge import UnsavedMerge
from editor.team.watch import DiskBar
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import complain, first_lines, tell
from editor.widgets.jobs import run_job
from formats.errors import FormatError
from formats.progress import Cancelled
from formats.source import Source


class TeamActions:
    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        filing: FileActions,
        lists: Lists,
        level: LevelWorkspace,
    ) -> None:
        self._window, self._document, self._filing, self._lists = window, document, filing, lists
        self.changes, self.bar = ChangesPanel(document), DiskBar(window, document, self._reload)
        self._merge = UnsavedMerge(window, lists, self.changes)
        lists.addTab(self.changes, "Changes")
        self.changes.went_to.connect(lists.went_to)
        self.changes.refreshed.connect(level.map.surface.update)
        self.changes.refreshed.connect(level.stage.viewport().update)
        level.map.washes.append(lambda *where: paint_changes(self.changes.shown(), *where))
        level.stage.washes.append(partial(self._mark_stage, level.stage))
        filing.reload = self._reload

    def acts(self) -> Iterator[ActionSpec]:
        act = partial(ActionSpec, menu="Team")
        yield act(
            "compare-saved",
            "Compare with the Saved State",
            partial(self._show, None),
            hint="List what has not been saved, and mark it on the map.",
        )
        hint = "List how this differs from another version, and mark it on the map."
        yield act("compare-file", "Compare with a File…", self._compare_with_file, hint=hint)
        yield act("compare-folder", "Compare with a Folder…", self._compare_with_folder, hint=hint)
        for title, keys, by in (("Next", "F4", 1), ("Previous", "Shift+F4", -1)):
            yield act(
                f"change-{title.lower()}",
                f"{title} Change",
                partial(self._step, by),
                keys=(keys,),
                hint="Go to it on the map, or in its animation.",
                starts_group=by > 0,
            )
        yield act(
            "reload",
            "Reload from Disk",
            self._reload,
            hint="Take in what others have changed, and keep what you have not saved.",
            disabled_reason=lambda: "" if self._document.source else "It has not been saved yet.",
            starts_group=True,
        )
        yield act(
            "set-up-git",
            "Set Up Merging in Git",
            self._set_up_git,
            hint="Have git merge this project sector by sector and frame by frame.",
            disabled_reason=self._why_no_git,
        )

    def _mark_stage(self, view: StageView, painter: QPainter) -> None:
        if stage := self._document.stage:
            paint_stage_changes(self.changes.shown(), painter, view, stage, self.changes.earlier)

    def _show(self, version: Version | None) -> None:
        self.changes.compare_with(version)
        self._lists.bring_up(self.changes)

    def _step(self, by: int) -> None:
        self._lists.bring_up(self.changes)
        self.changes.step(by)

    def _compare_with_file(self) -> None:
        near = str(self._document.folder)
        self._compare(
            QFileDialog.getOpenFileName(self._window, "Compare with", near, documents_filter())[0]
        )

    def _compare_with_folder(self) -> None:
        near = str(self._document.folder)
        self._compare(QFileDialog.getExistingDirectory(self._window, "Compare with", near))

    def _compare(self, name: str) -> None:
        other = self._filing.read(Path(name)) if name else None
        if other is None or other.source is None or self._is_incomplete(other.source, "compared"):
            return
        current = Opened(self._document.project, self._document.source)
        try:
            project = run_job(self._window, "Comparing", partial(baseline, other, current))
        except Cancelled:
            return
        self._show(Version(other.source.path.name, project))

    def _reload(self) -> bool:
        commit_typing()
        document = self._document
        opened = self._filing.read(document.source.path) if document.source else None
        source = opened.source if opened else None
        if source is None or self._is_incomplete(source, "reloaded yet"):
            return False
        rebase = partial(document.rebase, source, "Reload")
        is_done = self._merge.run(
            document.saved, document.project, source, rebase, "Before the reload"
        )
        if is_done:
            self.bar.forget()
        return is_done

    def _is_incomplete(self, source: Source, deed: str) -> bool:
        """What a broken file holds would be taken for deleted, unless it was broken before."""
        own = self._document.source
        known = {it.file for it in own.unread} if own and own.path == source.path else set()
        broken = [f"{it.file}: {it.cause}" for it in source.unread if it.file not in known]
        if broken:
            complain(
                self._window, f"It cannot be {deed}. Mend these first:\n\n{first_lines(broken)}"
            )
        return bool(broken)

    def _why_no_git(self) -> str:
        source = self._document.source
        is_project = source and source.is_native
        return "" if is_project else "Only a project folder can be merged. Save it as one first."

    def _set_up_git(self) -> None:
        assert self._document.source
        try:
            advice = set_up(self._document.source.path)
        except FormatError as error:
            complain(self._window, f"Git was not set up.\n\n{error}")
        else:
            tell(self._window, "\n\n".join(advice))
