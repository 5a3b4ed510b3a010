"""File > Import from glTF: what the file is to become, and what that will change."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QVBoxLayout,
    QWidget,
)

from editor.document.document import Document
from editor.edits.objects.importing import (
    Imported,
    import_animations,
    import_object,
    import_scenery,
)
from editor.edits.paths import Refused, new_id
from editor.files.warning_list import WarningList
from editor.widgets.dialogs import button_box, note_label, run_once
from editor.widgets.jobs import run_job
from engine.model.animation import Sprite
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import SECTOR
from formats.errors import FormatError
from formats.gltf.reader import Figure
from formats.gltf.space import UNITS_PER_METRE
from formats.progress import Cancelled, Progress


class _Way(NamedTuple):
    title: str
    edit: Callable[[Project, Figure, Id, float], Imported]
    targets: dict[Id, str]
    """With none, it makes something new."""


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, figure: Figure) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {figure.name}")
        self.resize(620, 440)
        self._document, self._figure = document, figure
        self._ways = list(_ways(document.project))
        self._imported: Imported | None = None
        self._identifier, self._reviewed = "", document.project
        self.way, self.target, self.report = QComboBox(), QComboBox(), WarningList()
        self.scale = QDoubleSpinBox(decimals=3, minimum=0.001, maximum=1000, singleStep=0.1)
        self.scale.setValue(1)
        self.scale.setKeyboardTracking(False)
        self._size = note_label()
        buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._form = form = QFormLayout()
        layout = QVBoxLayout(self)
        form.addRow("Import &as", self.way)
        form.addRow("&For", self.target)
        form.addRow("&Scale", self.scale)
        form.addRow("", self._size)
        form.addRow("Result", self.report)
        layout.addLayout(form)
        layout.addWidget(buttons)
        self.go.setDefault(True)
        self.way.addItems([way.title for way in self._ways])
        self.way.setCurrentIndex(self._likeliest_way())
        self.way.currentIndexChanged.connect(self._list_targets)
        self.target.activated.connect(self._review)
        self.scale.valueChanged.connect(self._review)
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)

    def run(self) -> None:
        self._list_targets()
        run_once(self)

    def _namesake(self, way: _Way) -> Id:
        """What a file of this name was most likely exported from, or imported as."""
        name = self._figure.name.casefold()
        return next((it for it, title in way.targets.items() if name in (it, title.casefold())), "")

    def _likeliest_way(self) -> int:
        named = (number for number, way in enumerate(self._ways) if self._namesake(way))
        return next(named, 0 if self._figure.clips else 1)

    def _list_targets(self) -> None:
        way = self._ways[self.way.currentIndex()]
        wanted = self.target.currentData() or self._namesake(way) or self._document.selection.object
        self.target.clear()
        for identifier, name in way.targets.items():
            self.target.addItem(name, identifier)
        self.target.setCurrentIndex(max(self.target.findData(wanted), 0))
        self._form.setRowVisible(self.target, bool(way.targets))
        self._review()

    def _review(self) -> None:
        way, size, obstacle = self._ways[self.way.currentIndex()], self.scale.value(), ""
        sectors = self._figure.size * size * UNITS_PER_METRE / SECTOR
        measures = "{:.2f} sectors wide, {:.2f} high and {:.2f} deep.".format(*sectors)
        self._size.setText(f"{measures} At a scale of 1, two metres are a sector.")
        sort = "scenery" if way.edit is import_scenery else "object"
        self._identifier, self._imported = self.target.currentData() or new_id(sort), None
        self._reviewed = self._document.project
        edit = partial(way.edit, self._reviewed, self._figure, self._identifier, size)
        try:
            self._imported = run_job(self, "Fitting it to the project…", partial(_fitted, edit))
        except (Refused, FormatError) as refusal:
            obstacle = str(refusal)
        except Cancelled:
            obstacle = "You stopped it. Change a setting to try again."
        report = [*self._imported.report, *self._figure.remarks] if self._imported else []
        self.report.show_remarks(report, obstacle, "Nothing is different.")
        self.go.setEnabled(not obstacle)

    def _import(self) -> None:
        self.scale.interpretText()
        if self._reviewed is not self._document.project:  # A reload may come under a dialog.
            self._review()
        if imported := self._imported:
            self._document.apply(f"Import {self._figure.name}", lambda _: imported.project)
            if self._identifier in imported.project.objects:
                self._document.select(object=self._identifier)
            if not self.target.count():
                self._document.noted.emit("Imported. Place it from the palette in Level.")
            self.accept()


def _fitted(edit: Callable[[], Imported], progress: Progress) -> Imported:
    """The edit has no steps to stop between, so Cancel drops its result."""
    imported = edit()
    progress("Done", 1, 1)
    return imported


def _ways(project: Project) -> Iterator[_Way]:
    yield _Way("A new object, with its animations", import_object, {})
    yield _Way("New scenery", import_scenery, {})
    solid = {obj.id: obj.name for obj in project.objects if not _has_sprites(obj)}
    jointed = {obj.id: obj.name for obj in project.objects if obj.bones}
    scenery = {each.id: each.name for each in project.scenery}
    renewals = (
        _Way("New art for an object, which keeps its events", import_object, solid),
        _Way("Only animations, for an object", import_animations, jointed),
        _Way("A new mesh for scenery", import_scenery, scenery),
    )
    yield from (way for way in renewals if way.targets)


def _has_sprites(obj: Object) -> bool:
    return any(isinstance(it.picture, Sprite) for each in obj.animations for it in each.frames)
