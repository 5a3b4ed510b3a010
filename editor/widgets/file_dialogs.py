"""File dialogs for images and sounds, which start in the folder that was last used."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_LAST_FOLDER = "artFolder"
"""The name of the window's property that holds that folder."""


def choose_files(
    parent: QWidget, title: str, filter_name: str, endings: Sequence[str]
) -> list[Path]:
    return _run_dialog(parent, title, filter_name, endings, QFileDialog.FileMode.ExistingFiles)


def choose_file(
    parent: QWidget, title: str, filter_name: str, endings: Sequence[str]
) -> Path | None:
    return next(
        iter(_run_dialog(parent, title, filter_name, endings, QFileDialog.FileMode.ExistingFile)),
        None,
    )


def _run_dialog(
    parent: QWidget,
    title: str,
    filter_name: str,
    endings: Sequence[str],
    mode: QFileDialog.FileMode,
) -> list[Path]:
    window = (parent.window().parentWidget() or parent).window()
    patterns = " ".join(f"*{it} *{it.upper()}" for it in endings)
    dialog = QFileDialog(
        parent, title, window.property(_LAST_FOLDER) or "", f"{filter_name} ({patterns})"
    )
    dialog.setFileMode(mode)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        window.setProperty(_LAST_FOLDER, str(paths[0].parent))
    return paths
