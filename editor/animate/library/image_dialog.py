"""The dialog that chooses one of an object's images by thumbnail, or an image file."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from posixpath import basename, splitext
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.animate.library.preview import image_icon
from editor.edits.objects.art import images_in_sprite_folders
from editor.render.sprites import remapped_image
from editor.widgets.dialogs import button_box, plain_tooltip
from editor.widgets.file_dialogs import choose_file
from editor.widgets.theme import icon
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from formats.sprites.reading import IMAGE_ENDINGS

_SIDE, _CELL = 72, QSize(104, 98)


class ImageDialog(QDialog):
    """Asks for a frame's sprite: one of the object's images, or an image file to import."""

    def __init__(
        self, parent: QWidget, title: str, project: Project, obj: Object, current: Id
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._images = ["", *images_in_sprite_folders(project, obj)]
        self._file: Path | None = None
        self.search = QLineEdit(placeholderText="Search images", clearButtonEnabled=True)
        self.pictures = QListWidget()
        self.pictures.setAccessibleName("Images")
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setIconSize(QSize(_SIDE, _SIDE))
        self.pictures.setGridSize(_CELL)
        self.pictures.setUniformItemSizes(True)
        for image in self._images:
            self.pictures.addItem(_Item(image, partial(_thumbnail, project, obj, image)))
        self.pictures.setCurrentRow(self._images.index(current) if current in self._images else 0)

        answers = QDialogButtonBox.StandardButton
        buttons = button_box(answers.Ok | answers.Cancel)
        self.from_file = buttons.addButton("From a File…", QDialogButtonBox.ButtonRole.ResetRole)
        column = QVBoxLayout(self)
        for widget in (self.search, self.pictures, buttons):
            column.addWidget(widget)
        self.resize(780, 560)
        self.search.textChanged.connect(self._filter)
        self.pictures.itemDoubleClicked.connect(self.accept)
        self.from_file.clicked.connect(self._browse)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

    def chosen(self) -> Id | Path:
        """Return the path of the chosen file, or the id of the chosen image."""
        return self._file or self._images[self.pictures.currentRow()]

    def _filter(self, text: str) -> None:
        matches = [text.strip().lower() in basename(it).lower() for it in self._images]
        for row, is_match in enumerate(matches):
            self.pictures.setRowHidden(row, not is_match)
        if any(matches) and not matches[self.pictures.currentRow()]:
            self.pictures.setCurrentRow(matches.index(True))

    def _browse(self) -> None:
        self._file = choose_file(self, self.windowTitle(), "Images", IMAGE_ENDINGS)
        if self._file:
            self.accept()


class _Item(QListWidgetItem):
    """A list item whose thumbnail is drawn when it first becomes visible."""

    def __init__(self, image: Id, draw: Callable[[], QIcon]) -> None:
        super().__init__(splitext(basename(image))[0] or "None")
        self._draw = cache(draw)
        self.setSizeHint(_CELL - QSize(4, 4))
        self.setToolTip(plain_tooltip(image))

    def data(self, role: int) -> Any:
        return self._draw() if role == Qt.ItemDataRole.DecorationRole else super().data(role)


def _thumbnail(project: Project, obj: Object, image: Id) -> QIcon:
    picture = remapped_image(project, obj, image)
    if picture is None or (edges := picture.getbbox()) is None:
        return icon("image-off-outline")
    square = ImageOps.pad(picture.crop(edges), (2 * _SIDE, 2 * _SIDE), Image.Resampling.NEAREST)
    return image_icon(np.asarray(square))
