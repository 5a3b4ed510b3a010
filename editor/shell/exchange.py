"""The commands that take work to other programs, and bring it back."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from editor.shell.actions import Act
from editor.shell.document import Document
from editor.shell.export_dialog import ExportDialog


def exchange_acts(window: QWidget, document: Document) -> Iterator[Act]:
    def export() -> None:
        (window.findChild(ExportDialog) or ExportDialog(window, document)).run()

    yield Act(
        "export",
        "Export…",
        export,
        "File",
        ("Ctrl+E",),
        hint="Write a game's level or module, a glTF file or a project. What is open stays open.",
        starts_group=True,
    )
