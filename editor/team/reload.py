"""Reloading: the bar that offers it, and the merge of unsaved edits with the files on disk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.compare.merging import Merged
from editor.compare.places import Difference
from editor.compare.versions import ReloadMerge, share_equal_rows
from editor.document.document import Document
from editor.panels import BottomPanels
from editor.team.changes import ChangesPanel, Version
from editor.widgets.dialogs import Banner, choose, first_lines
from editor.widgets.jobs import run_job
from engine.model.project import Project
from formats.io.file_tracker import Stamp, stamp_of
from formats.phrases import counted
from formats.progress import Cancelled, Progress
from formats.source import Source

_MINE, _THEIRS = "Keep Mine", "Take Theirs"


class UnsavedMerge:
    """Merges unsaved edits into a reloaded file and asks about conflicts, as recovery does too."""

    def __init__(self, window: QWidget, panels: BottomPanels, changes: ChangesPanel) -> None:
        self._window, self._panels, self._changes = window, panels, changes

    def run(
        self,
        base: Project,
        edited: Project,
        source: Source,
        show: Callable[[Project], None],
        title: str = "Your unsaved work",
    ) -> bool:
        """Pass the merged project to `show`, and list how it differs from the edited one.

        Returns False if the user cancelled.
        """

        def merge(progress: Progress) -> tuple[Project, Merged[Project], Project]:
            reloading = ReloadMerge(base, edited, source)
            mine = reloading.merged()
            theirs = reloading.merged(prefers_disk=True) if mine.conflicts else mine
            return share_equal_rows(reloading.before, mine.value, progress), mine, theirs.value

        try:
            before, (mine, conflicts), theirs = run_job(self._window, "Merging", merge)
        except Cancelled:
            return False
        if answer := self._ask_about(conflicts) if conflicts else _MINE:
            show(mine if answer == _MINE else theirs)
            self._changes.compare_with(Version(title, before, conflicts))
            self._panels.show_panel(self._changes)
        return bool(answer)

    def _ask_about(self, conflicts: list[Difference]) -> str:
        question = (
            f"Your unsaved changes and those on disk have {counted(len(conflicts), 'conflict')}:"
            f"\n\n{first_lines(conflicts)}\n\n"
            "Which version should win these? Everything else is kept from both."
        )
        return choose(self._window, question, _MINE, _THEIRS)


class ReloadBar(Banner):
    def __init__(self, window: QWidget, document: Document, reload: Callable[[], object]) -> None:
        super().__init__("Changed on disk", window)
        self._document = document
        self._seen: dict[Path, Stamp | None] = {}
        self.reload = self.add_button("Reload", reload)
        self.later = self.add_button("Not Now", self.hide)
        document.opened.connect(self.reset)

    def reset(self) -> None:
        self._seen = {}
        self.hide()

    def check_disk(self) -> None:
        """Show the bar if the files on disk have changed again since the last check."""
        if (source := self._document.source) is None:
            return
        stamps = {file: stamp_of(file) for file in source.changed_on_disk()}
        if stamps != self._seen:
            self._seen = stamps
            files = f" ({counted(len(stamps), 'file')})" if source.path.is_dir() else ""
            promise = "Reloading keeps your unsaved changes, and can be undone."
            self.message.setText(f"{source.path.name} has changed on disk{files}. {promise}")
            self.setVisible(bool(stamps))
