"""File > Export: a format, what to write and where, and what will be left out."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from editor.document.document import Document
from editor.files.import_objects_dialog import TITLE, run_object_import
from editor.widgets.dialogs import Answer, WarningList, ask, button_box, note_label, show_error
from editor.widgets.jobs import run_job
from engine.model.project import only_level
from formats.errors import FormatError
from formats.exporter import Exporter, ExportJob
from formats.io.files import reporting_os_errors
from formats.outputs import require_separate
from formats.progress import Cancelled
from formats.registry import exporters, game_exporter, native_format


class ExportDialog(QDialog):
    """The export dialog. It is reused, so that repeating an export takes Ctrl+E and Return."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.resize(620, 440)
        self._document, self._suggestion = document, ""
        self.format, self.subject, self.path = QComboBox(), QComboBox(), QLineEdit()
        self.losses, self._hint = WarningList(), note_label()
        self.allow_hang = QCheckBox("Write it &although the game would hang or crash")
        self._take = QPushButton(TITLE, autoDefault=False)
        self._buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = self._buttons.addButton(
            "Export", QDialogButtonBox.ButtonRole.AcceptRole
        )
        for exporter in exporters():
            self.format.addItem(exporter.title, exporter.id)
        self._lay_out()
        self.format.currentIndexChanged.connect(self._list_subjects)
        self.subject.activated.connect(self._review)
        self.allow_hang.toggled.connect(
            lambda is_allowed: self.accept_button.setEnabled(is_allowed)
        )
        self._buttons.accepted.connect(self._export)
        self._buttons.rejected.connect(self.reject)
        document.opened.connect(self.path.clear)

    def run(self) -> None:
        if not self.path.text():
            self._suggest_format()
        self._list_subjects()
        self.accept_button.setDefault(True)
        self.exec()

    @property
    def _exporter(self) -> Exporter:
        return exporters()[self.format.currentData()]

    @property
    def _job(self) -> ExportJob:
        project, source = self._document.project, self._document.source
        level, object_id = self.subject.currentData() or ("", "")
        job = ExportJob(
            only_level(project, level) if level else project, source, object_id, bool(level)
        )
        return job._replace(allow_hang=self.allow_hang.isChecked())

    def _lay_out(self) -> None:
        browse = QPushButton("Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        place, form, layout = QHBoxLayout(), QFormLayout(), QVBoxLayout(self)
        place.addWidget(self.path)
        place.addWidget(browse)
        form.addRow("&Format", self.format)
        form.addRow("", self._hint)
        form.addRow("&What", self.subject)
        form.addRow("To", place)
        form.addRow("Left out", self.losses)
        form.addRow("", self.allow_hang)
        self.path.setAccessibleName("To")
        self._take.clicked.connect(self._take_objects)
        self._buttons.addButton(self._take, QDialogButtonBox.ButtonRole.ResetRole)
        layout.addLayout(form)
        layout.addWidget(self._buttons)

    def _subjects(self) -> Iterator[tuple[str, str, str]]:
        """Yield the label, level and object of each thing to export, the selected ones first."""
        project, selection = self._document.project, self._document.selection
        exporter = self._exporter
        places = [("Level", it.name, it.id) for it in project.levels]
        places += [("Stage", it.name, it.id) for it in project.stages]
        if not exporter.holds_one_level or not (places or exporter.holds_one_object):
            yield "Everything", "", ""
        if exporter.holds_one_level or len(places) > 1:
            for noun, name, level in sorted(places, key=lambda it: it[2] != selection.level):
                yield f"{noun}: {name}", level, ""
        if exporter.holds_one_object:
            for obj in sorted(project.objects, key=lambda it: it.id != selection.object):
                yield f"Object: {obj.name}", "", obj.id
            yield from ((f"Static mesh: {it.name}", "", it.id) for it in project.scenery)

    def _suggest_format(self) -> None:
        """Choose the game's format for a project, and the project format for a game's file."""
        project, source = self._document.project, self._document.source
        is_game_file = source and not source.is_native
        likely = native_format().exporters()[0] if is_game_file else game_exporter(project)
        with QSignalBlocker(self.format):
            self.format.setCurrentIndex(self.format.findData(likely.id))

    def _list_subjects(self) -> None:
        chosen = self.subject.currentText()
        self.subject.clear()
        for label, *subject in self._subjects():
            self.subject.addItem(label, subject)
        self.subject.setCurrentIndex(max(self.subject.findText(chosen), 0))
        self._review()

    def _review(self) -> None:
        """List what the export would leave out, and enable Export if it is possible."""
        self.allow_hang.setChecked(False)
        exporter, job = self._exporter, self._job
        self._hint.setText(exporter.hint)
        self._suggest_path()
        reason, losses = exporter.disabled_reason(job), list[str]()
        if not reason:
            try:
                losses = run_job(self, "Checking the export…", lambda _: exporter.review(job))
            except FormatError as error:
                reason = str(error)
        hang = "" if reason else exporter.hang(job)
        self.losses.show_warnings(losses, reason or hang, "Nothing.")
        self.allow_hang.setVisible(bool(hang))
        self.accept_button.setEnabled(not (reason or hang))
        self._take.setVisible(exporter.needs_objects(job))

    def _suggest_path(self) -> None:
        """Suggest a file name. A name that the user typed stays, with the format's extension."""
        source, typed, endings = self._document.source, self.path.text(), self._exporter.endings
        ending, path = endings[0] if endings else "", Path(typed)
        if typed != self._suggestion and path.name:
            known = {each for exporter in exporters() for each in exporter.endings}
            if path.suffix.lower() in known - {*endings}:
                self.path.setText(str(path.with_suffix(ending)))
            return
        folder = path.parent if typed else self._document.folder
        name = self.subject.currentText().partition(": ")[2] or self._document.project.name
        stem = re.sub(r"[^\w -]+", "_", name)
        is_source = source and source.path == folder / (stem + ending)
        self._suggestion = str(folder / f"{stem}{' export' if is_source else ''}{ending}")
        self.path.setText(self._suggestion)

    def _browse(self) -> None:
        exporter = self._exporter
        file_filter = ";;".join(f"{exporter.title} (*{ending})" for ending in exporter.endings)
        title = "Export to" if file_filter else "Export to a new folder"
        no_confirm = QFileDialog.Option.DontConfirmOverwrite
        name, _ = QFileDialog.getSaveFileName(
            self, title, self.path.text(), file_filter, options=no_confirm
        )
        if name:
            self.path.setText(name)

    def _take_objects(self) -> None:
        run_object_import(self, self._document)
        self._review()

    def _export(self) -> None:
        try:
            with reporting_os_errors(Path(self.path.text()), "written"):
                if (path := self._destination()) is None:
                    return
                run_job(self, "Exporting…", partial(self._exporter.write, self._job, path))
        except FormatError as error:
            show_error(self, f"Nothing was written.\n\n{error}")
        except Cancelled:
            self._document.status_message.emit("The export was stopped, and nothing was written.")
        else:
            self._document.status_message.emit(f"Exported {path}")
            self.accept()

    def _destination(self) -> Path | None:
        """Return the checked output path, or None if it is invalid or must not be replaced."""
        source, endings = self._document.source, self._exporter.endings
        path = Path(os.path.expanduser(self.path.text().strip()))  # noqa: PTH111 - it never raises
        if not path.is_absolute() or not path.name:
            show_error(self, "Enter the full path to export to, or use Browse.")
            return None
        if endings and path.suffix.lower() not in endings:
            path = path.with_name(path.name + endings[0])
        require_separate(path, source)
        if os.path.isfile(path if endings else path / native_format().index_name):  # noqa: PTH113
            question = f"{path.name} already exists. Replace it?"
            return path if ask(self, question, Answer.Yes | Answer.No) == Answer.Yes else None
        return path
