"""Objects and animations on the system's clipboard, where another running editor finds them."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.edits.objects.pasting import parcel_of
from editor.widgets.jobs import run_job
from engine.model.base import Id
from engine.model.objects import Object
from formats.project.clipboard import MIME_TYPE, ClipboardData, pack, unpack


def put_parcel(parent: QWidget, document: Document, obj: Object, animation: Id) -> None:
    project, held = document.project, QMimeData()
    content = run_job(parent, "Copying", lambda _: pack(parcel_of(project, obj.id, animation)))
    held.setData(MIME_TYPE, content)
    QApplication.clipboard().setMimeData(held)


def take_parcel(parent: QWidget) -> ClipboardData | None:
    held = QApplication.clipboard().mimeData()
    if held is None or not held.hasFormat(MIME_TYPE):
        return None
    content = bytes(held.data(MIME_TYPE).data())
    return run_job(parent, "Pasting", lambda _: unpack(content))
