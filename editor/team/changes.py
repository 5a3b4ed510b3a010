"""The Changes panel: the list of differences from another version."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from editor.compare.differences import differences
from editor.compare.places import ChangeKind, Difference
from editor.document.change import Change
from editor.document.document import Document
from editor.team.marks import COLOURS
from editor.widgets import theme
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList
from engine.model.project import Project

_MAX_LISTED = 500
_DEBOUNCE_MS = 150
"""Milliseconds without an edit before the list is updated."""
_ICONS = {
    ChangeKind.ADDED: "plus-circle",
    ChangeKind.REMOVED: "minus-circle",
    ChangeKind.CHANGED: "pencil-circle",
    ChangeKind.CONFLICT: "alert-circle",
}


class Version(NamedTuple):
    title: str
    project: Project
    conflicts: Sequence[Difference] = ()


class ChangesPanel(QWidget):
    refreshed = Signal()
    """Emitted when the result of `shown` changes."""
    change_revealed = Signal(bool)
    """Emitted when a change is selected, with whether it is in an object."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._other: Version | None = None
        self._compared: tuple[Project, Project] | None = None
        self._differences: list[Difference] = []
        self._timer = QTimer(self, interval=_DEBOUNCE_MS, singleShot=True)
        self._timer.timeout.connect(self._update)

        self.list = TreeList(
            2, "No changes. Edit something, or compare with another version in Team."
        )
        self.versions = QComboBox()
        self.versions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.list.clicked.connect(lambda index: self._go_to(index.row()))
        self.versions.addItem("The saved state")
        self.versions.setFixedWidth(180)
        self.versions.currentIndexChanged.connect(self._update)
        swatches = [f'<font color="{COLOURS[kind]}">■</font>&nbsp;{kind}' for kind in ChangeKind]
        side = QVBoxLayout()
        side.setContentsMargins(0, 4, 6, 0)
        side.setSpacing(2)
        side.addWidget(QLabel("Compared with"))
        side.addWidget(self.versions)
        side.addWidget(QLabel("{} &nbsp;{}<br>{} &nbsp;{}".format(*swatches)))
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list, 1)
        layout.addLayout(side)
        document.changed.connect(self._on_changed)
        document.opened.connect(lambda: self.compare_with(None))

    def compare_with(self, version: Version | None) -> None:
        """Compare with this version, or with the saved state if it is None."""
        self._other, self._compared = version, None
        with QSignalBlocker(self.versions):
            self.versions.removeItem(1)
            if version:
                self.versions.addItem(version.title)
            self.versions.setCurrentIndex(self.versions.count() - 1)
        self._update()

    def visible_differences(self) -> Sequence[Difference]:
        return self._differences if self.isVisible() else ()

    @property
    def baseline_project(self) -> Project:
        """Return the project that the document is compared with."""
        return self._compared[0] if self._compared else self._document.saved

    def step(self, by: int) -> None:
        """Go to the change `by` rows further on, wrapping round."""
        self._update()
        if count := min(len(self._differences), _MAX_LISTED):
            row = self.list.currentIndex().row()
            row = (row + by) % count if row >= 0 else min(by, 0) % count
            self.list.setCurrentIndex(self.list.model().index(row, 0))
            self._go_to(row)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()
        self.refreshed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.refreshed.emit()

    def _on_changed(self, change: Change) -> None:
        if change.edited or change.saved or change.everything:
            self._timer.start()

    def _update(self) -> None:
        document, other = self._document, self._other if self.versions.currentIndex() else None
        old, new = other.project if other else document.saved, document.project
        is_current = self._compared and self._compared[0] is old and self._compared[1] is new
        if is_current or document.is_dragging or not self.isVisible():
            return
        self._compared = old, new
        self._differences = [*(other.conflicts if other else ()), *differences(old, new)]
        self._fill()
        self.refreshed.emit()

    def _fill(self) -> None:
        nodes = [_node(each) for each in self._differences[:_MAX_LISTED]]
        if (rest := len(self._differences) - _MAX_LISTED) > 0:
            text = f"{rest:,} more. The command “sectorsmith diff” lists all."
            nodes.append(Node((), "", details=(text,), is_enabled=False))
        self.list.show_nodes(nodes)

    def _go_to(self, row: int) -> None:
        """Select what a row's change is about, or its sector if it was removed."""
        if not 0 <= row < min(len(self._differences), _MAX_LISTED):
            return
        change = self._differences[row]
        where = {field: value for field, value in change.where._asdict().items() if value}
        if change.frame is not None:
            where["frame"] = change.frame
        if where and self._document.reveal(**where):
            self.change_revealed.emit(bool(change.where.object))


def _node(change: Difference) -> Node:
    colour = COLOURS[change.kind]
    return Node(
        (change.heading, change.text, str(change.where)),
        f"{change.heading}  ",
        _ICONS[change.kind],
        details=(change.text,),
        icon_colour=theme.Colour(colour, colour),
    )
