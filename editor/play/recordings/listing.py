"""The tree of recordings with their notes, expectations and test results, and their icons."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView

from editor.play.recordings.actions import RecordingActions
from editor.play.recordings.looks import LOOKS, look_of, text_of
from editor.runs.wording import describe_time, fit_of
from editor.widgets.item_model import Key, Node
from editor.widgets.tree_list import TreeList
from engine.model.recording import Mark, Recording, Remark

_EMPTY = "Every run is listed here once it is over. Pin a note or an expectation to keep one."


class Listing(TreeList):
    def __init__(self, context: RecordingActions) -> None:
        super().__init__(3, _EMPTY)
        self._context = context
        self._listed: dict[Key, tuple[Recording, Mark | None]] = {}
        self.resetIndentation()
        self.setExpandsOnDoubleClick(False)
        self.setColumnWidth(0, 320)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.clicked.connect(lambda index: context.choose(*self._at(index)))
        self.doubleClicked.connect(lambda index: context.show(*self._at(index)))

    def refresh(self) -> None:
        self._listed = {}
        self.show_nodes(map(self._recording_node, self._context.shelf.every()))
        chosen = self._context.chosen, self._context.chosen_mark
        self.select(next((key for key, each in self._listed.items() if each == chosen), None))

    def _at(self, index: QModelIndex) -> tuple[Recording, Mark | None]:
        return self._listed[self.node(index).key]

    def _recording_node(self, recording: Recording) -> Node:
        store, project, setup = self._context.shelf, self._context.document.project, recording.setup
        fit, (verdict, is_current) = fit_of(project, recording), store.verdict_on(recording)
        if verdict and is_current:
            style, state = str(verdict.outcome), verdict.message or "Passed"
        elif not store.is_kept(recording):
            style, state = "loose", f"Not in the project. {fit.obstacle or fit.change}"
        else:
            style = "kept"
            untested = "Not tested yet" if recording.expectations else ""
            state = fit.obstacle or fit.change or untested
        length = describe_time(project, setup, recording.ticks)
        key = (recording.id,)
        self._listed[key] = recording, None
        node, marks = _node(key, style, recording.name, length, state), []
        for number, mark in enumerate(recording.marks):
            is_note, text = isinstance(mark, Remark), text_of(project, recording, mark)
            style = look_of(mark, verdict if is_current else None)
            when = describe_time(project, setup, mark.tick) if is_note else ""
            state = {"passed": "Met", "failed": "Missed"}.get(style, "")
            marks.append(_node((*key, str(number)), style, text, when, state))
            self._listed[marks[-1].key] = recording, mark
        return node._replace(children=tuple(marks))


def _node(key: Key, style: str, text: str, *details: str) -> Node:
    icon, colour = LOOKS[style]
    return Node(key, " ".join(text.split()), icon, details=details, icon_colour=colour)
