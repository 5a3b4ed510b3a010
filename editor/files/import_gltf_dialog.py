"""File > Import from glTF: the dialog that chooses how to import, and previews the result."""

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
from editor.edits.objects.gltf_import import (
    Imported,
    import_animations,
    import_object,
    import_scenery,
)
from editor.edits.paths import Refused, new_id
from editor.widgets.dialogs import WarningList, button_box, exec_and_delete, note_label
from editor.widgets.jobs import run_job
from engine.model.animation import Sprite
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.gltf.reader import ImportedModel
from formats.gltf.space import UNITS_PER_METRE
from formats.progress import Cancelled, Progress


class _ImportMode(NamedTuple):
    title: str
    edit: Callable[[Project, ImportedModel, Id, float], Imported]
    targets: dict[Id, str]
    """The objects or scenery that it can replace, by id. Empty if it makes something new."""


class ImportGltfDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, model: ImportedModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {model.name}")
        self.resize(620, 440)
        self._document, self._model = document, model
        self._modes = list(_import_modes(document.project))
        self._imported: Imported | None = None
        self._identifier, self._reviewed = "", document.project
        self.mode, self.target, self.report = QComboBox(), QComboBox(), WarningList()
        self.scale = QDoubleSpinBox(decimals=3, minimum=0.001, maximum=1000, singleStep=0.1)
        self.scale.setValue(1)
        self.scale.setKeyboardTracking(False)
        self._size = note_label()
        buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._form = form = QFormLayout()
        layout = QVBoxLayout(self)
        form.addRow("Import &as", self.mode)
        form.addRow("&For", self.target)
        form.addRow("&Scale", self.scale)
        form.addRow("", self._size)
        form.addRow("Result", self.report)
        layout.addLayout(form)
        layout.addWidget(buttons)
        self.accept_button.setDefault(True)
        self.mode.addItems([mode.title for mode in self._modes])
        self.mode.setCurrentIndex(self._default_mode())
        self.mode.currentIndexChanged.connect(self._list_targets)
        self.target.activated.connect(self._review)
        self.scale.valueChanged.connect(self._review)
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)

    def run(self) -> None:
        self._list_targets()
        exec_and_delete(self)

    def _target_named_like_file(self, mode: _ImportMode) -> Id:
        """Return the id of the target that has the file's name, or ""."""
        name = self._model.name.casefold()
        return next(
            (it for it, title in mode.targets.items() if name in (it, title.casefold())), ""
        )

    def _default_mode(self) -> int:
        named = (
            number for number, mode in enumerate(self._modes) if self._target_named_like_file(mode)
        )
        return next(named, 0 if self._model.clips else 1)

    def _list_targets(self) -> None:
        mode = self._modes[self.mode.currentIndex()]
        wanted = (
            self.target.currentData()
            or self._target_named_like_file(mode)
            or self._document.selection.object
        )
        self.target.clear()
        for identifier, name in mode.targets.items():
            self.target.addItem(name, identifier)
        self.target.setCurrentIndex(max(self.target.findData(wanted), 0))
        self._form.setRowVisible(self.target, bool(mode.targets))
        self._review()

    def _review(self) -> None:
        """Run the import without applying it, and list what it would change."""
        mode, size, reason = self._modes[self.mode.currentIndex()], self.scale.value(), ""
        sectors = self._model.size * size * UNITS_PER_METRE / SECTOR
        measures = "{:.2f} sectors wide, {:.2f} high and {:.2f} deep.".format(*sectors)
        self._size.setText(f"{measures} At a scale of 1, two metres are a sector.")
        prefix = "scenery" if mode.edit is import_scenery else "object"
        self._identifier, self._imported = self.target.currentData() or new_id(prefix), None
        self._reviewed = self._document.project
        edit = partial(mode.edit, self._reviewed, self._model, self._identifier, size)
        try:
            self._imported = run_job(
                self, "Converting it for the project…", partial(_run_cancellable, edit)
            )
        except (Refused, FormatError) as refusal:
            reason = str(refusal)
        except Cancelled:
            reason = "The preview was cancelled. Change a setting to try again."
        report = [*self._imported.report, *self._model.warnings] if self._imported else []
        self.report.show_warnings(report, reason, "Nothing is lost or changed.")
        self.accept_button.setEnabled(not reason)

    def _import(self) -> None:
        self.scale.interpretText()
        if self._reviewed is not self._document.project:  # A reload may come under a dialog.
            self._review()
        if imported := self._imported:
            self._document.apply(f"Import {self._model.name}", lambda _: imported.project)
            if self._identifier in imported.project.objects:
                self._document.select(object=self._identifier)
            if not self.target.count():
                self._document.status_message.emit("Imported. Place it from the palette in Level.")
            self.accept()


def _run_cancellable(edit: Callable[[], Imported], progress: Progress) -> Imported:
    """Run the import, then report progress so that a Cancel meanwhile drops its result."""
    imported = edit()
    progress("Done", 1, 1)
    return imported


def _import_modes(project: Project) -> Iterator[_ImportMode]:
    yield _ImportMode("A new object, with its animations", import_object, {})
    yield _ImportMode("A new static mesh", import_scenery, {})
    meshed = {obj.id: obj.name for obj in project.objects if not _has_sprites(obj)}
    rigged = {obj.id: obj.name for obj in project.objects if obj.bones}
    scenery = {each.id: each.name for each in project.scenery}
    replacements = (
        _ImportMode("New art for an object, which keeps its events", import_object, meshed),
        _ImportMode("Only animations, for an object", import_animations, rigged),
        _ImportMode("New art for a static mesh", import_scenery, scenery),
    )
    yield from (mode for mode in replacements if mode.targets)


def _has_sprites(obj: Object) -> bool:
    return any(isinstance(it.picture, Sprite) for each in obj.animations for it in each.frames)
