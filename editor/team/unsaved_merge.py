"""Reloading: the bar that offers it, and the merge of unsaved edits with the files on disk."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from editor.compare.merging import Merged
from editor.compare.places import Difference
from editor.compare.versions import ReloadMerge, share_equal_rows
from editor.panels import BottomPanels
from editor.team.changes import ChangesPanel, Version
from editor.widgets.dialogs import choose, first_lines
from editor.widgets.jobs import run_job
from engine.model.project import Project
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
