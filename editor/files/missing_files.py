"""The bar that names a document's missing libraries and textures, and the dialog to locate them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QVBoxLayout, QWidget

from editor.document.change import Change
from editor.document.document import Document
from editor.widgets import theme
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import Banner, button_box, exec_and_delete, note_label, showing_errors
from editor.widgets.item_model import Node
from editor.widgets.jobs import run_job
from editor.widgets.tree_list import TreeList
from formats.locating import search_folder
from formats.phrases import counted, first_few
from formats.source import MissingFile

_MAX_NAMED = 4
_Buttons = QDialogButtonBox.StandardButton


class MissingFilesBar(Banner):
    """Shows while placeholders stand in for files, and reloads when the user has located some."""

    def __init__(self, window: QWidget, document: Document, reload: Callable[[], object]) -> None:
        super().__init__("Missing files", window)
        self._window, self._document, self._reload = window, document, reload
        self._shown: list[MissingFile] = []
        self.locate = self.add_button("Locate…", self._locate)
        self.later = self.add_button("Not Now", self.hide)
        document.opened.connect(self.show_missing)
        document.changed.connect(self._show_if_changed)

    def action_specs(self) -> Iterator[ActionSpec]:
        yield ActionSpec(
            "locate-files",
            "Locate Missing Files…",
            self._locate,
            "File",
            hint="Choose the libraries and textures that a Tomb Editor project cannot find.",
            disabled_reason=lambda: "" if self._missing() else "No file is missing.",
        )

    def _missing(self) -> list[MissingFile]:
        return list(self._document.source.missing) if self._document.source else []

    def _show_if_changed(self, change: Change) -> None:
        if change.saved and self._missing() != self._shown:
            self.show_missing()

    def show_missing(self) -> None:
        self._shown = missing = self._missing()
        names = first_few((it.name for it in missing), _MAX_NAMED)
        self.message.setText(f"Missing: {names}. Placeholders stand in, and are never saved.")
        self.setVisible(bool(missing))

    def _locate(self) -> None:
        dialog = LocateDialog(self._window, self._missing(), self._document.folder)
        if exec_and_delete(dialog) and dialog.found and (source := self._document.source):
            with showing_errors(self._window, "located"):
                source.locate(dialog.found)
                self._reload()


class LocateDialog(QDialog):
    """Lists the missing files, and finds one by choosing it, or all by searching a folder."""

    def __init__(self, parent: QWidget, missing: list[MissingFile], folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Locate Missing Files")
        self._missing, self._folder = missing, folder
        self.found: dict[str, Path] = {}
        """The file for each written path."""
        self.files = TreeList(2)
        self.note = note_label("The project keeps its own paths. What you find is noted beside it.")
        buttons = button_box(_Buttons.Ok | _Buttons.Cancel)
        self.choose = buttons.addButton("Choose File…", QDialogButtonBox.ButtonRole.ResetRole)
        self.search = buttons.addButton("Search a Folder…", QDialogButtonBox.ButtonRole.ResetRole)
        self.ok = buttons.button(_Buttons.Ok)
        self.choose.clicked.connect(self._choose_file)
        self.files.doubleClicked.connect(self._choose_file)
        self.search.clicked.connect(self._search_folder)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (self.files, self.note, buttons):
            layout.addWidget(widget)
        self.resize(760, 320)
        self._show_files()

    def _show_files(self) -> None:
        def node(it: MissingFile) -> Node:
            if file := self.found.get(it.written):
                return Node(
                    (it.written,), it.name, "check", (), (str(file),), icon_colour=theme.good
                )
            detail = f"{it.written}: {it.cause}"
            return Node(
                (it.written,), it.name, "alert-outline", (), (detail,), icon_colour=theme.bad
            )

        self.files.show_nodes(map(node, self._missing))
        self.files.resizeColumnToContents(0)
        waiting = next(
            (it for it in self._missing if it.written not in self.found), self._missing[0]
        )
        self.files.select((waiting.written,))
        self.ok.setEnabled(bool(self.found))

    def _choose_file(self) -> None:
        chosen = self._missing[max(self.files.currentIndex().row(), 0)]
        title = f"Locate the {chosen.kind} {chosen.name}"
        if name := QFileDialog.getOpenFileName(self, title, str(self._folder))[0]:
            self.found[chosen.written], self._folder = Path(name), Path(name).parent
            self._show_files()

    def _search_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(self, "Search a folder", str(self._folder))
        if not name:
            return
        with showing_errors(self, "searched"):
            found = run_job(self, "Searching", partial(search_folder, self._missing, Path(name)))
            self.found |= found
            self.note.setText(f"Found {counted(len(found), 'file')} in {name} and below.")
            self._show_files()
