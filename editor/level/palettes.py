"""The Objects and Textures palettes: thumbnails to place and to paint with."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from operator import is_
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView

from editor.edits.level.placeables import Placeable, PlaceableKind, placeables_of
from editor.edits.trim_pages import OBJECT_PAGES
from editor.level import icons
from editor.level.toolbox import Toolbox
from editor.render.atlas import atlas_of
from editor.render.thumbnails import thumbnail, tile_thumbnail
from editor.widgets import theme
from editor.widgets.dialogs import plain_tooltip
from editor.widgets.outliner import NO_MATCH
from editor.widgets.theme import icon
from editor.widgets.viewport import draw_centred_text, to_qimage
from engine.model.art import MIRRORED, Tile
from engine.model.base import Id
from engine.model.level import SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.project import Project
from engine.model.room import INVISIBLE
from formats.images import Pixels

_Index = QModelIndex | QPersistentModelIndex
_ICONS = {
    PlaceableKind.LIGHT: icons.BY_TYPE[Light],
    PlaceableKind.CAMERA: icons.BY_TYPE[Viewpoint],
    PlaceableKind.CURRENT: "waves-arrow-right",
    PlaceableKind.SOUND: icons.BY_TYPE[SoundSource],
}


class _Entry(NamedTuple):
    value: Hashable
    label: str
    tip: str


class _Model(QAbstractListModel):
    """Palette entries. Each thumbnail is drawn when first shown, then cached."""

    def __init__(
        self, entries: Sequence[_Entry], picture: Callable[[Any], QIcon], size: QSize
    ) -> None:
        super().__init__()
        self.entries, self._picture, self._size = entries, cache(picture), size

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            return self._picture(entry.value)
        if role == Qt.ItemDataRole.SizeHintRole:
            return self._size
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(entry.tip)
        return entry.label or None if role == Qt.ItemDataRole.DisplayRole else None


class _Palette(QListView):
    def __init__(self, toolbox: Toolbox, grid: QSize, when_empty: str) -> None:
        super().__init__()
        self._toolbox, self._when_empty = toolbox, when_empty
        self._model = _Model((), icon, grid)
        self._made_from: tuple[object, ...] = ()
        self._search_words: list[str] = []
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMovement(QListView.Movement.Static)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUniformItemSizes(True)
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(44, 44))
        self.setGridSize(grid)

    def chosen(self) -> list[Any]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return [self._model.entries[row].value for row in rows]

    def search(self, text: str) -> None:
        self._search_words = text.lower().split()
        for row, entry in enumerate(self._model.entries):
            self.setRowHidden(row, not self._matches(entry))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not any(map(self._matches, self._model.entries)):
            text = NO_MATCH if self._model.entries else self._when_empty
            with QPainter(self.viewport()) as painter:
                draw_centred_text(painter, self.viewport(), text, theme.faint)

    def _matches(self, entry: _Entry) -> bool:
        return all(word in entry.tip.lower() for word in self._search_words)

    def _index_of(self, value: object) -> QModelIndex:
        rows = (row for row, entry in enumerate(self._model.entries) if entry.value == value)
        return self._model.index(next(rows, -1))

    def _is_stale(self, *parts: object) -> bool:
        """Return whether `parts` are other objects than at the last call, and remember them."""
        is_stale = len(parts) != len(self._made_from) or not all(map(is_, parts, self._made_from))
        self._made_from = parts
        return is_stale

    def _fill(self, entries: Sequence[_Entry], picture: Callable[[Any], QIcon]) -> None:
        model = _Model(entries, picture, self.gridSize())
        self.setModel(model)
        self._model = model
        if self._search_words:
            self.search(" ".join(self._search_words))

    def _select_value(self, value: object) -> None:
        if value and value not in self.chosen():
            self.selectionModel().select(
                self._index_of(value), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self.scrollTo(self._index_of(value))


class ObjectPalette(_Palette):
    """Lists what can be placed. A click selects the Place tool."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(
            toolbox, QSize(66, 78), "There is nothing to place. Add objects in Animate."
        )
        self.setStyleSheet(
            "* { font-size: 10px } ::item:selected { background: palette(highlight) }"
        )
        self.clicked.connect(self._on_clicked)

    def refresh(self) -> None:
        project = self._toolbox.document.project
        if self._is_stale(
            project.objects, project.scenery, atlas_of(project.tiles, project.assets)
        ):
            entries = [
                _Entry(placeable, placeable.name, placeable.name)
                for placeable in placeables_of(project)
            ]
            self._fill(entries, partial(_placeable_icon, project))
        self._select_value(self._toolbox.options.placeable)

    def _on_clicked(self, index: QModelIndex) -> None:
        self._toolbox.set_options(placeable=self._model.entries[index.row()].value)
        self._toolbox.set_tool("place")


class TexturePalette(_Palette):
    """Lists the room textures. A click selects the Paint tool."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(
            toolbox, QSize(50, 50), "Add textures with Level > Textures > Import Texture Sheet."
        )
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.clicked.connect(self._on_clicked)

    def refresh(self) -> None:
        project = self._toolbox.document.project
        if self._is_stale(atlas_of(project.tiles, project.assets)):
            entries = [
                _Entry(t.id, "", f"{t.id} (animated)" if t.next else t.id)
                for t in _room_tiles(project)
            ]
            hiding = [_Entry(INVISIBLE, "", "Invisible: hides a face")] if entries else []
            self._fill([*hiding, *entries], partial(_tile_icon, project))
        self._select_value(self._toolbox.options.tile)

    def _on_clicked(self) -> None:
        if chosen := self.chosen():
            self._toolbox.set_options(tile=chosen[0])
            self._toolbox.set_tool("paint")


def _as_icon(pixels: Pixels) -> QIcon:
    return QIcon(QPixmap.fromImage(to_qimage(pixels)))


def _tile_icon(project: Project, tile: Id) -> QIcon:
    return icon("eye-off-outline") if tile == INVISIBLE else _as_icon(tile_thumbnail(project, tile))


def _placeable_icon(project: Project, placeable: Placeable) -> QIcon:
    if placeable.kind in _ICONS:
        return icon(_ICONS[placeable.kind])
    return _as_icon(
        thumbnail(
            project,
            (project.objects if placeable.kind is PlaceableKind.ITEM else project.scenery)[
                placeable.resource_id
            ],
        )
    )


def _room_tiles(project: Project) -> list[Tile]:
    """Return one tile for each rectangle of an image, with those used only by objects last.

    Those that came with imported objects are left out.
    """
    meshes = [bone.mesh for obj in project.objects for bone in obj.bones]
    on_objects: set[Id] = {
        tile for mesh in (*meshes, *(s.mesh for s in project.scenery)) for tile in mesh.tiles
    }
    on_objects |= {billboard.tile for obj in project.objects for billboard in obj.billboards}
    on_objects -= {
        t for level in project.levels for room in level.rooms if room.mesh for t in room.mesh.tiles
    }
    patches: dict[object, Tile] = {}
    for tile in project.tiles:
        corners = frozenset((round(x), round(y)) for x, y in tile.corners)
        is_hidden = tile.id.endswith(MIRRORED) or tile.image.startswith(OBJECT_PAGES)
        is_rectangle = len(corners) == 4 and all(
            len(set(it)) == 2 for it in zip(*corners, strict=True)
        )
        if tile.image and is_rectangle and not is_hidden:
            patches.setdefault((tile.image, corners), tile)
    return sorted(patches.values(), key=lambda tile: tile.id in on_objects)
