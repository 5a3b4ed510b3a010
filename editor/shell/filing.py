"""Opening and saving, with the questions and messages that go with them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox

from editor.locations import SAMPLE, open_location
from editor.shell.actions import Act
from editor.shell.document import Document
from formats.project.parts import INDEX
from formats.source import FormatError
from samples import sample_names

_LEVELS = "Tomb Raider 1 levels (*.phd *.PHD *.tub *.TUB)"
_OPENABLE = f"Projects, levels and models ({INDEX} *.phd *.PHD *.tub *.TUB *.txt);;All files (*)"

_Answer = QMessageBox.StandardButton


class Filing:
    def __init__(self, window: QMainWindow, document: Document) -> None:
        self._window, self._document = window, document

    def acts(self) -> Iterator[Act]:
        yield Act("open", "Open File…", self._choose_file, "File", ("Ctrl+O",))
        yield Act("open-folder", "Open Folder…", self._choose_folder, "File", ("Ctrl+Shift+O",))
        for name in sample_names():
            title = f"Open the {name.capitalize()} Sample"
            yield Act(f"sample-{name}", title, partial(self.open, SAMPLE + name), "File")
        yield Act("save", "Save", self.save, "File", ("Ctrl+S",), starts_group=True)
        yield Act("save-as", "Save As…", self._save_as, "File", ("Ctrl+Shift+S",))
        yield Act("quit", "Quit", self._window.close, "File", ("Ctrl+Q",), starts_group=True)

    def open(self, location: str | Path) -> None:
        """What is open stays open until the new file has been read."""
        try:
            opened = open_location(location)
            if self._document.is_modified:
                if not self.may_close():
                    return
                opened = open_location(location)  # Saving may just have changed it.
        except FormatError as error:
            self._complain("It cannot be opened.", error)
        else:
            self._document.load(opened)

    def save(self) -> bool:
        source = self._document.source
        return self._save_to(source.path) if source else self._save_as()

    def may_close(self) -> bool:
        _commit_typing()
        if not self._document.is_modified:
            return True
        box = self._box(
            QMessageBox.Icon.Question, f"Save the changes to {self._document.project.name}?"
        )
        box.setStandardButtons(_Answer.Save | _Answer.Discard | _Answer.Cancel)
        answer = box.exec()
        return self.save() if answer == _Answer.Save else answer == _Answer.Discard

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", self._near(), _OPENABLE)
        if name:
            self.open(Path(name))

    def _choose_folder(self) -> None:
        title = "Open a project or an OpenBOR module"
        if name := QFileDialog.getExistingDirectory(self._window, title, self._near()):
            self.open(Path(name))

    def _save_as(self) -> bool:
        source = self._document.source
        if source and source.path.is_file():
            name, _ = QFileDialog.getSaveFileName(
                self._window, "Save as", str(source.path), _LEVELS
            )
            name += source.path.suffix if name and not Path(name).suffix else ""
        else:
            suggestion = str(Path(self._near(), self._document.project.name))
            name, _ = QFileDialog.getSaveFileName(self._window, "Save as a new folder", suggestion)
        return bool(name) and self._save_to(Path(name))

    def _save_to(self, path: Path) -> bool:
        _commit_typing()
        try:
            self._document.save(path)
        except FormatError as error:
            self._complain("It was not saved. Your changes are still here.", error)
            return False
        self._window.statusBar().showMessage(f"Saved {path}", 4000)
        return True

    def _near(self) -> str:
        source = self._document.source
        return str(source.path.parent if source else Path.home())

    def _complain(self, outcome: str, error: FormatError) -> None:
        self._box(QMessageBox.Icon.Warning, f"{outcome}\n\n{error}").exec()

    def _box(self, icon: QMessageBox.Icon, text: str) -> QMessageBox:
        box = QMessageBox(icon, "Sectorsmith", text, parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        return box


def _commit_typing() -> None:
    """A field hands over its value when it loses the focus."""
    if widget := QApplication.focusWidget():
        widget.clearFocus()
        widget.setFocus()
