"""The recordings, each over its notes and expectations, with how their last test went."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from editor.play.recordings.desk import Desk
from editor.play.recordings.looks import LOOKS, look_of, text_of
from editor.runs.wording import describe_time, fit_of
from editor.shell.rows import Rows
from editor.shell.theme import icon
from engine.model.recording import Mark, Recording, Remark

_EMPTY = "Every run is listed here once it is over. Pin a note or an expectation to keep one."


class Row(NamedTuple):
    recording: Recording
    mark: Mark | None
    look: str
    texts: tuple[str, str, str]


class Listing(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__(3, _EMPTY)
        self._desk = desk
        self._rows: list[tuple[Row, QTreeWidgetItem]] = []
        self.resetIndentation()
        self.setExpandsOnDoubleClick(False)
        self.setColumnWidth(0, 320)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemClicked.connect(lambda item: desk.choose(*self._row_of(item)[:2]))
        self.itemDoubleClicked.connect(lambda item: desk.show(*self._row_of(item)[:2]))

    def refresh(self) -> None:
        desk = self._desk
        rows = [row for recording in desk.shelf.every() for row in self._rows_of(recording)]
        if rows != [row for row, _ in self._rows]:
            self._fill(rows)
        chosen = desk.chosen, desk.chosen_mark
        item = next((item for row, item in self._rows if row[:2] == chosen), None)
        if item is None:
            self.clearSelection()
        elif not item.isSelected():
            self.setCurrentItem(item)
            item.setExpanded(True)
            self.scrollToItem(item)

    def _row_of(self, item: QTreeWidgetItem) -> Row:
        return next(row for row, each in self._rows if each is item)

    def _fill(self, rows: list[Row]) -> None:
        expanded = {row.recording.id for row, item in self._rows if item.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self._rows = []
        self.clear()
        parent = None
        for row in rows:
            item = self.add(row.texts, parent if row.mark else None)
            item.setIcon(0, icon(*LOOKS[row.look]))
            if row.mark is None:
                parent = item
                item.setExpanded(row.recording.id in expanded)
            self._rows.append((row, item))
        self.verticalScrollBar().setValue(scrolled)

    def _rows_of(self, recording: Recording) -> Iterator[Row]:
        shelf, project, setup = self._desk.shelf, self._desk.document.project, recording.setup
        fit, (verdict, is_current) = fit_of(project, recording), shelf.verdict_on(recording)
        if verdict and is_current:
            look, state = str(verdict.outcome), verdict.message or "Passed"
        elif not shelf.is_kept(recording):
            look, state = "loose", f"Not in the project. {fit.obstacle or fit.change}"
        else:
            look = "kept"
            untested = "Not tested yet" if recording.expectations else ""
            state = fit.obstacle or fit.change or untested
        length = describe_time(project, setup, recording.ticks)
        yield Row(recording, None, look, (_one_line(recording.name), length, state))
        for mark in recording.marks:
            is_note, text = isinstance(mark, Remark), text_of(project, recording, mark)
            look = look_of(mark, verdict if is_current else None)
            when = describe_time(project, setup, mark.tick) if is_note else ""
            state = {"passed": "Met", "failed": "Missed"}.get(look, "")
            yield Row(recording, mark, look, (_one_line(text), when, state))


def _one_line(text: str) -> str:
    return " ".join(text.split())
