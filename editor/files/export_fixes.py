"""What the export dialog offers to do about a format's losses."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.files.import_tr1_dialog import TITLE, take_objects
from formats.exporter import ExportJob
from formats.tr1.export import TR1_LEVEL, needs_objects


class ExportFix(NamedTuple):
    exporter: str
    title: str
    is_wanted: Callable[[ExportJob], bool]
    run: Callable[[QWidget, Document], object]
    """It edits the document, and the dialog then lists the losses anew."""


REMEDIES: tuple[ExportFix, ...] = (ExportFix(TR1_LEVEL.id, TITLE, needs_objects, take_objects),)
