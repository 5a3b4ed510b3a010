"""What the export dialog offers to do about a format's losses."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.shell.document import Document
from formats.exporter import Cargo


class Remedy(NamedTuple):
    exporter: str
    title: str
    is_wanted: Callable[[Cargo], bool]
    run: Callable[[QWidget, Document], object]
    """It edits the document, and the dialog then lists the losses anew."""


REMEDIES: tuple[Remedy, ...] = ()
