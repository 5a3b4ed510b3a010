"""Menu actions for textures: apply to many faces, rotate, mirror, animate and import."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from editor.edits.level import textures
from editor.edits.paths import in_level
from editor.level.toolbox import Toolbox
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import show_error
from engine.model.art import Asset, Blend, Tile
from engine.model.base import Id
from engine.model.project import Project
from engine.model.room import INVISIBLE, Paint, Surface
from formats.errors import FormatError
from formats.images import encode_png, texture_pixels
from formats.io.files import read_file
from formats.source import Feature

_WALLS = (Surface.NORTH, Surface.EAST, Surface.SOUTH, Surface.WEST, Surface.DIAGONAL)


class TextureActions:
    """The Level > Textures menu. `chosen_tiles` returns the palette's selection."""

    def __init__(
        self, toolbox: Toolbox, parent: QWidget, chosen_tiles: Callable[[], list[Id]]
    ) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._parent, self._chosen_tiles = parent, chosen_tiles

    def action_specs(self) -> Iterator[ActionSpec]:
        action = partial(
            ActionSpec, menu="Level/Textures", disabled_reason=self._texture_disabled_reason
        )
        hint = "Apply the chosen texture in the selected sectors, or else in the whole room."
        groups = (
            ("Floors", "T", (Surface.FLOOR,)),
            ("Ceilings", "V", (Surface.CEILING,)),
            ("Walls", "W", _WALLS),
        )
        for name, key, surfaces in groups:
            cover = partial(self._texture_surfaces, surfaces)
            yield action(
                f"texture-{name}", f"Texture {name}", cover, keys=(f"Ctrl+Alt+{key}",), hint=hint
            )
        yield action(
            "face-turn",
            "Rotate Texture",
            self._rotate,
            keys=("-",),
            hint="Rotate the selected face's texture by 90 degrees.",
            disabled_reason=self._face_disabled_reason,
        )
        yield action(
            "face-mirror",
            "Mirror Texture",
            lambda: self._repaint("Mirror texture", textures.mirrored),
            keys=("M", "_"),
            hint="Mirror the selected face's texture.",
            disabled_reason=self._face_disabled_reason,
        )
        yield action(
            "face-double-sided",
            "Toggle Double-Sided",
            self._toggle_double_sided,
            hint="Show the selected face from behind too, or stop showing it.",
            disabled_reason=self._face_disabled_reason,
        )
        yield action(
            "face-blend",
            "Set Blend Mode…",
            self._set_blend,
            hint="Choose how the selected face is combined with what is behind it.",
            disabled_reason=self._face_disabled_reason,
        )
        yield action(
            "texture-animate",
            "Animate Chosen Textures",
            lambda: self._document.apply(
                "Animate textures", partial(textures.animate_tiles, cycle=self._chosen_tiles())
            ),
            hint="Cycle through the textures chosen with Ctrl. Choose one to stop its animation.",
            starts_group=True,
        )
        yield action(
            "texture-import",
            "Import Texture Sheet…",
            self._import,
            hint="Cut an image into square tiles to paint with.",
            disabled_reason=lambda: "" if self._document.level else "Only rooms have textures.",
        )

    def _texture_disabled_reason(self) -> str:
        tile = self._toolbox.options.tile
        is_chosen = tile == INVISIBLE or tile in self._document.project.tiles
        return (
            self._toolbox.room_disabled_reason()
            if is_chosen
            else "Choose a texture on the left first."
        )

    def _face_disabled_reason(self) -> str:
        selection = self._document.selection
        return "" if selection.face or selection.cells else "Select a face first."

    def _selected_faces(self, surfaces: tuple[Surface, ...] = ()) -> list[Paint]:
        """Return the selected sectors' `surfaces`.

        Without any: the selected face, or the floors.
        """
        level, room, selection = self._document.level, self._document.room, self._document.selection
        assert level is not None and room is not None
        faces = textures.faces_of(level, room.id)
        if selection.face and not surfaces:
            return [faces.current_paint(face) for face in faces.faces_at(selection.face)]
        every = map(faces.current_paint, range(len(faces.mesh.tiles)))
        wanted = (paint for paint in every if paint.surface in (surfaces or (Surface.FLOOR,)))
        return [paint for paint in wanted if paint.cell in selection.cells or not selection.cells]

    def _paint(self, label: str, paints: list[Paint]) -> None:
        self._toolbox.apply(
            label,
            partial(textures.paint_faces, room_id=self._document.selection.room, paints=paints),
        )

    def _texture_surfaces(self, surfaces: tuple[Surface, ...]) -> None:
        tile = self._toolbox.options.tile
        faces = self._selected_faces(surfaces)
        self._paint(
            "Texture faces", [replace(it, tile=tile, turns=0, corners=None) for it in faces]
        )

    def _rotate(self) -> None:
        self._paint("Rotate texture", list(map(textures.rotated, self._selected_faces())))

    def _selected_tile(self) -> Tile:
        """Return the first selected face's tile, or a plain one."""
        tiles = (self._document.project.tiles.get(it.tile) for it in self._selected_faces())
        return next(filter(None, tiles), Tile(""))

    def _toggle_double_sided(self) -> None:
        change = partial(textures.restyled, double_sided=not self._selected_tile().double_sided)
        self._repaint("Toggle double-sided", change)

    def _set_blend(self) -> None:
        names, now = (
            [it.capitalize() for it in Blend],
            list(Blend).index(self._selected_tile().blend),
        )
        name, is_given = QInputDialog.getItem(
            self._parent, "Blend Mode", "Blend mode:", names, now, editable=False
        )
        if is_given:
            self._repaint("Set blend mode", partial(textures.restyled, blend=Blend(name.lower())))

    def _repaint(
        self, label: str, change: Callable[[Project, Paint], tuple[Project, Paint]]
    ) -> None:
        """Change each selected face's paint by a function that may add tiles."""
        selection, faces = self._document.selection, self._selected_faces()

        def edit(project: Project) -> Project:
            paints = []
            for paint in faces:
                project, paint = change(project, paint)
                paints.append(paint)
            return in_level(
                selection.level,
                partial(textures.paint_faces, room_id=selection.room, paints=paints),
            )(project)

        self._document.apply(label, edit)

    def _import(self) -> None:
        kinds = "Images (*.png *.tga *.bmp *.gif *.jpg *.jpeg *.pcx)"
        name, _ = QFileDialog.getOpenFileName(self._parent, "Import a texture sheet", filter=kinds)
        if not name:
            return
        try:
            pixels = texture_pixels(Asset.from_bytes(name, read_file(Path(name))))
        except FormatError as error:
            show_error(self._parent, f"It cannot be imported.\n\n{error}")
            return
        height, width, _ = pixels.shape
        warning = self._document.cannot_store(Feature.TRUE_COLOUR)
        question = f"The sheet is {width} by {height} pixels. {warning}\nTile size in pixels:"
        side, is_given = QInputDialog.getInt(
            self._parent, "Import", question, min(64, width, height), 1, 256
        )
        if is_given:
            stem = re.sub(r"[^\w-]+", "-", Path(name).stem.lower())
            sheet = partial(
                textures.add_sheet,
                name=f"sheet-{stem}",
                png=encode_png(pixels),
                size=(width, height),
                side=side,
            )
            self._document.apply("Import textures", sheet)
            self._toolbox.set_options(tile=f"sheet-{stem}-1")
            self._toolbox.set_tool("paint")
