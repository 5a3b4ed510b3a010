"""File > Import Objects: choosing what to copy from a level or a library, and what it replaces."""

from collections.abc import Iterable, Set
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
from editor.edits.import_objects import (
    import_objects,
    not_the_games_own,
    placeholders_in,
    room_textures,
    suggested_swaps,
)
from editor.files.file_filters import name_filter
from editor.importing import describe_import, donor_endings, open_donor
from editor.locations import Opened
from editor.render.thumbnails import thumbnail, tile_thumbnail
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import button_box, exec_and_delete, note_label, show_error
from editor.widgets.jobs import run_job
from editor.widgets.viewport import to_qimage
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind
from formats.errors import FormatError
from formats.images import Pixels
from formats.phrases import listed
from formats.progress import Cancelled, Progress, with_progress

TITLE = "Import Objects…"

_NAME, _REPLACES = 0, 1
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def import_objects_action(parent: QWidget, document: Document) -> ActionSpec:
    return ActionSpec(
        "take-objects",
        TITLE,
        partial(run_object_import, parent, document),
        "File",
        hint="Copy the heroine, enemies, doors and textures from a level, a .prj2 or a .wad2.",
        disabled_reason=lambda: (
            "" if document.project.is_for_rooms else "The project has no level of rooms."
        ),
    )


def run_object_import(parent: QWidget, document: Document) -> None:
    """Ask for a file and for what to import from it, and import that as one undo step."""
    levels = name_filter("Levels, Tomb Editor projects and libraries", donor_endings())
    name, _ = QFileDialog.getOpenFileName(parent, "Import from", str(document.folder), levels)
    if not name:
        return
    read = partial(_read, Opened(document.project, document.source), Path(name))
    try:
        level, thumbnails = run_job(parent, "Reading the objects…", read)
        placeholders = placeholders_in(document.project, document.source)
        dialog = ImportObjectsDialog(parent, document.project, level, thumbnails, placeholders)
        if exec_and_delete(dialog):
            project, arguments = (
                document.project,
                (level, dialog.checked_resources(), dialog.swaps(), placeholders),
            )
            imported = run_job(parent, "Importing…", lambda _: import_objects(project, *arguments))
            document.apply(f"Import from {level.name}", lambda _: imported)
            document.status_message.emit(describe_import(project, imported))
    except FormatError as error:
        show_error(parent, f"Nothing can be imported from it.\n\n{error}")
    except Cancelled:
        pass


class _SwapBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the list that holds this box."""
        event.ignore()


class ImportObjectsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        project: Project,
        level: Project,
        thumbnails: dict[Reference, Pixels],
        placeholders: Set[Id],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import from {level.name}")
        self.resize(560, 620)
        self._project, self._thumbnails = project, thumbnails
        self._placeholders = placeholders
        self.rows: dict[Reference, QTreeWidgetItem] = {}
        self.replaced: dict[Id, QComboBox] = {}
        self.tree, self.note = QTreeWidget(), note_label()
        buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out(buttons)
        self._fill(level)
        for ours, theirs in suggested_swaps(project, level, placeholders).items():
            self.replaced[theirs].setCurrentIndex(self.replaced[theirs].findData(ours))
        self.tree.itemChanged.connect(self._on_ticked)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._review()

    def checked_resources(self) -> list[Reference]:
        return [name for name, row in self.rows.items() if row.checkState(_NAME) == _ON]

    def swaps(self) -> dict[Id, Id]:
        """Return the id of the imported object that replaces each of the project's objects."""
        return {ours: name for name, it in self.replaced.items() if (ours := it.currentData())}

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        self.tree.setHeaderLabels(["Import", "Replaces"])
        self.tree.setIconSize(QSize(26, 26))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.tree.header().resizeSection(_REPLACES, 200)
        explanation = note_label(
            "Each object comes with its textures, its sounds and all else that the game needs. "
            "One that is replaced leaves the project, and its items become the new object."
        )
        layout = QVBoxLayout(self)
        for widget in (explanation, self.tree, self.note, buttons):
            layout.addWidget(widget)

    def _fill(self, level: Project) -> None:
        placed = {item.object for each in level.levels for item in each.items}
        in_use = [it for it in level.objects.by_id() if it.behaviour or it.id in placed]
        others = [it for it in level.objects.by_id() if not it.behaviour and it.id not in placed]
        self._add_group(
            "Room textures", ResourceKind.TILES, ((it.id, it.id) for it in room_textures(level))
        )
        statics = ((it.id, it.name) for it in level.scenery)
        self._add_group("Static meshes", ResourceKind.SCENERY, statics)
        self._add_group(
            "Objects", ResourceKind.OBJECTS, ((it.id, it.name) for it in in_use), is_open=True
        )
        self._add_group("Other objects", ResourceKind.OBJECTS, ((it.id, it.name) for it in others))
        for obj in level.objects:
            self._add_swap_box(obj)

    def _add_group(
        self,
        title: str,
        kind: ResourceKind,
        things: Iterable[tuple[Id, str]],
        is_open: bool = False,
    ) -> None:
        group = QTreeWidgetItem(self.tree)
        group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        for identifier, name in things:
            reference = Reference(kind, identifier)
            self.rows[reference] = row = QTreeWidgetItem(group, [name])
            row.setCheckState(_NAME, _OFF)
            row.setIcon(_NAME, QIcon(QPixmap.fromImage(to_qimage(self._thumbnails[reference]))))
        group.setText(_NAME, f"{title} ({group.childCount()})")
        group.setHidden(not group.childCount())
        group.setExpanded(is_open)

    def _add_swap_box(self, theirs: Object) -> None:
        self.replaced[theirs.id] = choice = _SwapBox()
        choice.setAccessibleName(f"{theirs.name} replaces")
        choice.addItem("Nothing", "")
        for ours in sorted(self._project.objects, key=lambda it: it.behaviour != theirs.behaviour):
            is_its_own = ours.id == theirs.id and ours.id in self._placeholders
            choice.addItem("Its placeholder" if is_its_own else ours.name, ours.id)
        choice.currentIndexChanged.connect(partial(self._on_swap_chosen, theirs.id))
        self.tree.setItemWidget(
            self.rows[Reference(ResourceKind.OBJECTS, theirs.id)], _REPLACES, choice
        )

    def _on_swap_chosen(self, theirs: Id, index: int) -> None:
        """Tick the object that was chosen as a replacement, and clear any rival choice."""
        if ours := self.replaced[theirs].currentData():
            self.rows[Reference(ResourceKind.OBJECTS, theirs)].setCheckState(_NAME, _ON)
            for name, other in self.replaced.items():
                if name != theirs and other.currentData() == ours:
                    other.setCurrentIndex(0)
        self._review()

    def _on_ticked(self, row: QTreeWidgetItem) -> None:
        choice = self.tree.itemWidget(row, _REPLACES)
        if isinstance(choice, QComboBox) and row.checkState(_NAME) == _OFF:
            choice.setCurrentIndex(0)
        self._review()

    def _review(self) -> None:
        swaps = self.swaps()
        own = not_the_games_own(self._project, self._placeholders)
        left = [obj.name for obj in own if obj.id not in swaps]
        self.note.setText(
            f"Placed, and still not the game's own: {listed(left)}."
            if left
            else "Every object that is placed will be the game's own."
        )
        self.note.setVisible(bool(self._project.levels))
        self.accept_button.setEnabled(bool(self.checked_resources()))


def _read(
    opened: Opened, path: Path, progress: Progress
) -> tuple[Project, dict[Reference, Pixels]]:
    level = open_donor(opened, path, progress)
    things = [
        Reference(it, row.id)
        for it in (ResourceKind.OBJECTS, ResourceKind.SCENERY)
        for row in it.table_in(level)
    ]
    thumbnails = {
        each: thumbnail(level, each.kind.table_in(level)[each.id])
        for each in with_progress(things, "Drawing its objects", progress)
    }
    return level, thumbnails | {it: tile_thumbnail(level, it.id) for it in room_textures(level)}
