"""Copies objects and animations through the system clipboard, also between editor windows."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.edits.objects.pasting import clipboard_data_of
from editor.widgets.jobs import run_job
from engine.model.base import Id
from engine.model.objects import Object
from formats.format import ClipboardData
from formats.registry import native_format


def copy_to_clipboard(parent: QWidget, document: Document, obj: Object, animation: Id) -> None:
    project, mime_data = document.project, QMimeData()
    content = run_job(
        parent,
        "Copying",
        lambda _: native_format().to_clipboard(clipboard_data_of(project, obj.id, animation)),
    )
    mime_data.setData(native_format().clipboard_type, content)
    QApplication.clipboard().setMimeData(mime_data)


def read_clipboard(parent: QWidget) -> ClipboardData | None:
    mime_data = QApplication.clipboard().mimeData()
    if mime_data is None or not mime_data.hasFormat(native_format().clipboard_type):
        return None
    content = bytes(mime_data.data(native_format().clipboard_type).data())
    return run_job(parent, "Pasting", lambda _: native_format().from_clipboard(content))
