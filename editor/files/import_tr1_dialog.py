"""Take Objects from a Level: what to bring from a .PHD, and what it replaces."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.document.document import Document
from editor.edits.import_tr1_objects import room_textures, suggested_swaps, take_from_level
from editor.files.file_filters import name_filter
from editor.render.thumbnails import thumbnail, tile_thumbnail
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import button_box, complain, note_label, run_once
from editor.widgets.jobs import run_job
from editor.widgets.viewport import as_image
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, Shelf
from formats.errors import FormatError
from formats.images import Pixels
from formats.phrases import listed
from formats.progress import Cancelled, Progress, tracked
from formats.registry import room_format

TITLE = "Take Objects from a Level…"

_NAME, _REPLACES = 0, 1
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def taking_act(parent: QWidget, document: Document) -> ActionSpec:
    return ActionSpec(
        "take-objects",
        TITLE,
        partial(take_objects, parent, document),
        "File",
        hint="Bring the heroine, enemies, doors and textures from a Tomb Raider 1 level of yours.",
        disabled_reason=lambda: (
            "" if document.project.levels else "The project has no level of rooms."
        ),
    )


def take_objects(parent: QWidget, document: Document) -> None:
    levels = name_filter(room_format().title, room_format().endings)
    name, _ = QFileDialog.getOpenFileName(parent, "Take objects from", str(document.folder), levels)
    if not name:
        return
    try:
        level, pictures = run_job(parent, "Reading the level…", partial(_read, Path(name)))
        dialog = ImportTr1Dialog(parent, document.project, level, pictures)
        if run_once(dialog):
            project, order = document.project, (level, dialog.wanted(), dialog.swaps())
            taken = run_job(parent, "Taking them…", lambda _: take_from_level(project, *order))
            document.apply(f"Take from {level.name}", lambda _: taken)
            document.noted.emit(_outcome(project, taken))
    except FormatError as error:
        complain(parent, f"Nothing can be taken from it.\n\n{error}")
    except Cancelled:
        pass


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the list that it stands in."""
        event.ignore()


class ImportTr1Dialog(QDialog):
    def __init__(
        self, parent: QWidget, project: Project, level: Project, pictures: dict[Reference, Pixels]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Take from {level.name}")
        self.resize(560, 620)
        self._project, self._pictures = project, pictures
        self.rows: dict[Reference, QTreeWidgetItem] = {}
        self.replaced: dict[Id, QComboBox] = {}
        self.tree, self.note = QTreeWidget(), note_label()
        buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton("Take", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out(buttons)
        self._fill(level)
        for ours, theirs in suggested_swaps(project, level).items():
            self.replaced[theirs].setCurrentIndex(self.replaced[theirs].findData(ours))
        self.tree.itemChanged.connect(self._ticked)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._review()

    def wanted(self) -> list[Reference]:
        return [name for name, row in self.rows.items() if row.checkState(_NAME) == _ON]

    def swaps(self) -> dict[Id, Id]:
        return {ours: name for name, it in self.replaced.items() if (ours := it.currentData())}

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        self.tree.setHeaderLabels(["Take", "In place of"])
        self.tree.setIconSize(QSize(26, 26))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.tree.header().resizeSection(_REPLACES, 200)
        explanation = note_label(
            "Each object brings its textures, its sounds and what else the game needs for it. "
            "One that is replaced leaves the project, and its items become the new object."
        )
        layout = QVBoxLayout(self)
        for widget in (explanation, self.tree, self.note, buttons):
            layout.addWidget(widget)

    def _fill(self, level: Project) -> None:
        placed = {item.object for each in level.levels for item in each.items}
        acting = [it for it in level.objects.by_id() if it.behaviour or it.id in placed]
        others = [it for it in level.objects.by_id() if not it.behaviour and it.id not in placed]
        self._group("Room textures", Shelf.TILES, ((it.id, it.id) for it in room_textures(level)))
        self._group("Scenery", Shelf.SCENERY, ((it.id, it.name) for it in level.scenery))
        self._group("Objects", Shelf.OBJECTS, ((it.id, it.name) for it in acting), is_open=True)
        self._group("Other objects", Shelf.OBJECTS, ((it.id, it.name) for it in others))
        for obj in level.objects:
            self._offer_swap(obj)

    def _group(
        self, title: str, shelf: Shelf, things: Iterable[tuple[Id, str]], is_open: bool = False
    ) -> None:
        group = QTreeWidgetItem(self.tree)
        group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        for identifier, name in things:
            reference = Reference(shelf, identifier)
            self.rows[reference] = row = QTreeWidgetItem(group, [name])
            row.setCheckState(_NAME, _OFF)
            row.setIcon(_NAME, QIcon(QPixmap.fromImage(as_image(self._pictures[reference]))))
        group.setText(_NAME, f"{title} ({group.childCount()})")
        group.setHidden(not group.childCount())
        group.setExpanded(is_open)

    def _offer_swap(self, theirs: Object) -> None:
        self.replaced[theirs.id] = choice = _Choice()
        choice.setAccessibleName(f"{theirs.name} in place of")
        choice.addItem("Nothing", "")
        for ours in sorted(self._project.objects, key=lambda it: it.behaviour != theirs.behaviour):
            choice.addItem(ours.name, ours.id)
        choice.currentIndexChanged.connect(partial(self._chose, theirs.id))
        self.tree.setItemWidget(self.rows[Reference(Shelf.OBJECTS, theirs.id)], _REPLACES, choice)

    def _chose(self, theirs: Id, index: int) -> None:
        """What replaces something is taken, and nothing is replaced twice."""
        if ours := self.replaced[theirs].currentData():
            self.rows[Reference(Shelf.OBJECTS, theirs)].setCheckState(_NAME, _ON)
            for name, other in self.replaced.items():
                if name != theirs and other.currentData() == ours:
                    other.setCurrentIndex(0)
        self._review()

    def _ticked(self, row: QTreeWidgetItem) -> None:
        choice = self.tree.itemWidget(row, _REPLACES)
        if isinstance(choice, QComboBox) and row.checkState(_NAME) == _OFF:
            choice.setCurrentIndex(0)
        self._review()

    def _review(self) -> None:
        swaps = self.swaps()
        left = [obj.name for obj in room_format().stand_ins(self._project) if obj.id not in swaps]
        self.note.setText(
            f"Placed, and still not the game's own: {listed(left)}."
            if left
            else "Every object that is placed will be the game's own."
        )
        self.go.setEnabled(bool(self.wanted()))


def _read(path: Path, progress: Progress) -> tuple[Project, dict[Reference, Pixels]]:
    level = room_format().open(path, progress).project
    things = [
        Reference(it, row.id) for it in (Shelf.OBJECTS, Shelf.SCENERY) for row in it.of(level)
    ]
    pictures = {
        each: thumbnail(level, each.shelf.of(level)[each.id])
        for each in tracked(things, "Drawing its objects", progress)
    }
    return level, pictures | {it: tile_thumbnail(level, it.id) for it in room_textures(level)}


def _outcome(before: Project, after: Project) -> str:
    def new(shelf: Shelf) -> int:
        return sum(row is not shelf.of(before).get(row.id) for row in shelf.of(after))

    shelves = (Shelf.OBJECTS, Shelf.SCENERY, Shelf.TILES, Shelf.SOUNDS)
    parts = [f"{shelf} ({count})" for shelf in shelves if (count := new(shelf))]
    return f"Taken: {', '.join(parts)}." if parts else "The project has all of that already."
