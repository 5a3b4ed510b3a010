"""Asking for art and sound files, starting where the last were found."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_NEAR = "artFolder"
"""A property of the window."""


def choose_files(parent: QWidget, title: str, what: str, endings: Sequence[str]) -> list[Path]:
    return _ask(parent, title, what, endings, QFileDialog.FileMode.ExistingFiles)


def choose_file(parent: QWidget, title: str, what: str, endings: Sequence[str]) -> Path | None:
    return next(iter(_ask(parent, title, what, endings, QFileDialog.FileMode.ExistingFile)), None)


def _ask(
    parent: QWidget, title: str, what: str, endings: Sequence[str], mode: QFileDialog.FileMode
) -> list[Path]:
    window = (parent.window().parentWidget() or parent).window()
    patterns = " ".join(f"*{it} *{it.upper()}" for it in endings)
    dialog = QFileDialog(parent, title, window.property(_NEAR) or "", f"{what} ({patterns})")
    dialog.setFileMode(mode)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        window.setProperty(_NEAR, str(paths[0].parent))
    return paths
