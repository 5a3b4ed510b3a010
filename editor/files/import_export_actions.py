"""The File menu's import and export actions."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from editor.document.document import Document
from editor.edits.starter_objects import add_starter_objects
from editor.files.export_dialog import ExportDialog
from editor.files.import_gltf_dialog import ImportGltfDialog
from editor.files.import_objects_dialog import import_objects_action
from editor.importing import describe_import
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import show_error
from editor.widgets.jobs import run_job
from formats.errors import FormatError
from formats.gltf.reader import read_figure
from formats.progress import Cancelled
from samples import load_sample


class ImportExportActions:
    """The File menu's Import and Export actions."""

    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self._last_import = ""

    def action_specs(self) -> Iterator[ActionSpec]:
        yield ActionSpec(
            "import-gltf",
            "Import from glTF…",
            self._import,
            "File",
            hint="Import an object, its animations or a static mesh, as Blender exports them.",
            disabled_reason=self._import_disabled_reason,
            starts_group=True,
        )
        yield import_objects_action(self._window, self._document)
        yield ActionSpec(
            "add-starter-objects",
            "Add Missing Starter Objects",
            self._add_starter_objects,
            "File",
            hint="Copy the tomb sample's enemies, traps and pick-ups that this project lacks.",
            disabled_reason=self._starter_disabled_reason,
        )
        yield ActionSpec(
            "export",
            "Export…",
            self._export,
            "File",
            ("Ctrl+E",),
            hint="Write a level, a module, a glTF file or a project. What is open stays open.",
        )

    def _export(self) -> None:
        (self._window.findChild(ExportDialog) or ExportDialog(self._window, self._document)).run()

    def _add_starter_objects(self) -> None:
        before = self._document.project
        after = add_starter_objects(before, load_sample("tomb"))
        self._document.apply("Add starter objects", lambda _: after)
        self._document.status_message.emit(describe_import(before, after))

    def _starter_disabled_reason(self) -> str:
        if not self._document.project.levels:
            return "The project has no level of rooms."
        source = self._document.source
        return "Export the level as a project first." if source and not source.is_native else ""

    def _import_disabled_reason(self) -> str:
        project = self._document.project
        is_flat = not project.is_for_rooms and (project.stages or project.rules != "tr1")
        return "Stages are drawn with sprites, and glTF holds meshes." if is_flat else ""

    def _import(self) -> None:
        start = self._last_import or str(self._document.folder)
        file_filter = "glTF 2.0 (*.glb *.gltf)"
        name, _ = QFileDialog.getOpenFileName(self._window, "Import from glTF", start, file_filter)
        if not name:
            return
        self._last_import = name
        try:
            model = run_job(self._window, "Reading…", partial(read_figure, Path(name)))
        except FormatError as error:
            show_error(self._window, f"It cannot be imported.\n\n{error}")
        except Cancelled:
            self._document.status_message.emit("The import was stopped.")
        else:
            ImportGltfDialog(self._window, self._document, model).run()
