"""The tree of recordings with their notes, expectations and test results, and their icons."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView

from editor.play.recordings.actions import RecordingActions
from editor.runs.descriptions import compatibility_of, describe_expectation, describe_time
from editor.runs.verdicts import Verdict
from editor.widgets import theme
from editor.widgets.item_model import Key, Node
from editor.widgets.tree_list import TreeList
from engine.model.project import Project
from engine.model.recording import Mark, Recording, Remark

STATUS_ICONS = {
    "passed": ("check-circle", theme.good),
    "failed": ("close-circle", theme.bad),
    "crashed": ("bug", theme.bad),
    "unplayable": ("cancel", theme.bad),
    "kept": ("record-circle-outline", theme.link),
    "loose": ("history", theme.faint),
    "note": ("comment-text", theme.warning),
    "expected": ("flag-variant", theme.link),
}


def mark_status(mark: Mark, verdict: Verdict | None) -> str:
    if isinstance(mark, Remark):
        return "note"
    if verdict and mark in verdict.met:
        return "passed"
    return "failed" if verdict and mark == verdict.missed else "expected"


def mark_text(project: Project, recording: Recording, mark: Mark) -> str:
    if isinstance(mark, Remark):
        return mark.text
    return describe_expectation(project, recording.setup, mark)


_EMPTY = "Every run is listed here once it is over. Pin a note or an expectation to keep one."


class RecordingList(TreeList):
    def __init__(self, context: RecordingActions) -> None:
        super().__init__(3, _EMPTY)
        self._context = context
        self._listed: dict[Key, tuple[Recording, Mark | None]] = {}
        self.resetIndentation()
        self.setExpandsOnDoubleClick(False)
        self.setColumnWidth(0, 320)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.clicked.connect(lambda index: context.select(*self._at(index)))
        self.doubleClicked.connect(lambda index: context.show(*self._at(index)))

    def refresh(self) -> None:
        self._listed = {}
        self.show_nodes(map(self._recording_node, self._context.store.all_recordings()))
        chosen = self._context.selected, self._context.selected_mark
        self.select(next((key for key, each in self._listed.items() if each == chosen), None))

    def _at(self, index: QModelIndex) -> tuple[Recording, Mark | None]:
        return self._listed[self.node(index).key]

    def _recording_node(self, recording: Recording) -> Node:
        store, project, setup = self._context.store, self._context.document.project, recording.setup
        fit, (verdict, is_current) = (
            compatibility_of(project, recording),
            store.verdict_on(recording),
        )
        if verdict and is_current:
            style, state = str(verdict.outcome), verdict.message or "Passed"
        elif not store.is_in_project(recording):
            style, state = "loose", f"Not in the project. {fit.disabled_reason or fit.change}"
        else:
            style = "kept"
            untested = "Not tested yet" if recording.expectations else ""
            state = fit.disabled_reason or fit.change or untested
        length = describe_time(project, setup, recording.ticks)
        key = (recording.id,)
        self._listed[key] = recording, None
        node, marks = _node(key, style, recording.name, length, state), []
        for number, mark in enumerate(recording.marks):
            is_note, text = isinstance(mark, Remark), mark_text(project, recording, mark)
            style = mark_status(mark, verdict if is_current else None)
            when = describe_time(project, setup, mark.tick) if is_note else ""
            state = {"passed": "Met", "failed": "Missed"}.get(style, "")
            marks.append(_node((*key, str(number)), style, text, when, state))
            self._listed[marks[-1].key] = recording, mark
        return node._replace(children=tuple(marks))


def _node(key: Key, style: str, text: str, *details: str) -> Node:
    icon, colour = STATUS_ICONS[style]
    return Node(key, " ".join(text.split()), icon, details=details, icon_colour=colour)
