"""Texturing many faces at once, turning and mirroring them, and bringing textures in."""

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
from editor.widgets.dialogs import complain
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.project import Project
from engine.model.room import Paint, Surface
from formats.errors import FormatError
from formats.images import encode_png, texture_pixels
from formats.io.files import read_file
from formats.source import Feature

_WALLS = (Surface.NORTH, Surface.EAST, Surface.SOUTH, Surface.WEST)


class TextureActions:
    def __init__(
        self, toolbox: Toolbox, parent: QWidget, chosen_tiles: Callable[[], list[Id]]
    ) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._parent, self._chosen_tiles = parent, chosen_tiles

    def acts(self) -> Iterator[ActionSpec]:
        act = partial(ActionSpec, menu="Level/Textures", disabled_reason=self._why_no_tile)
        hint = "Those of the selected sectors, or else of the whole room."
        groups = (
            ("Floors", "T", (Surface.FLOOR,)),
            ("Ceilings", "V", (Surface.CEILING,)),
            ("Walls", "W", _WALLS),
        )
        for name, key, surfaces in groups:
            cover = partial(self._cover, surfaces)
            yield act(
                f"texture-{name}", f"Texture {name}", cover, keys=(f"Ctrl+Alt+{key}",), hint=hint
            )
        yield act(
            "face-turn",
            "Turn Texture",
            self._turn,
            keys=("-",),
            hint="Turn the selected face's texture by a quarter.",
            disabled_reason=self._why_no_face,
        )
        yield act(
            "face-mirror",
            "Mirror Texture",
            self._mirror,
            keys=("M", "_"),
            hint="Mirror the selected face's texture.",
            disabled_reason=self._why_no_face,
        )
        yield act(
            "texture-animate",
            "Animate Chosen Textures",
            lambda: self._document.apply(
                "Animate textures", partial(textures.animate_tiles, cycle=self._chosen_tiles())
            ),
            hint="Several, chosen with Ctrl, follow each other. One alone stands still again.",
            starts_group=True,
        )
        yield act(
            "texture-import",
            "Import Texture Sheet…",
            self._import,
            hint="Cut an image into square tiles to paint with.",
            disabled_reason=lambda: "" if self._document.level else "Only rooms have textures.",
        )

    def _why_no_tile(self) -> str:
        is_chosen = self._toolbox.choices.tile in self._document.project.tiles
        return self._toolbox.why_no_room() if is_chosen else "Choose a texture on the left first."

    def _why_no_face(self) -> str:
        return (
            ""
            if self._document.selection.face or self._document.selection.cells
            else "Select a face first."
        )

    def _faces(self, surfaces: tuple[Surface, ...] = ()) -> list[Paint]:
        """With no surfaces: the selected face, or else the selected floors."""
        level, room, selection = self._document.level, self._document.room, self._document.selection
        assert level is not None and room is not None
        mesh = textures.mesh_of(level, room.id)
        if selection.face and not surfaces:
            face = textures.face_at(mesh, selection.face)
            return [] if face is None else [textures.current_paint(room, mesh, face)]
        every = (textures.current_paint(room, mesh, face) for face in range(len(mesh.tiles)))
        wanted = (paint for paint in every if paint.surface in (surfaces or (Surface.FLOOR,)))
        return [paint for paint in wanted if paint.cell in selection.cells or not selection.cells]

    def _paint(self, label: str, paints: list[Paint]) -> None:
        self._toolbox.apply(
            label, partial(textures.paint_faces, name=self._document.selection.room, paints=paints)
        )

    def _cover(self, surfaces: tuple[Surface, ...]) -> None:
        tile = self._toolbox.choices.tile
        self._paint(
            "Texture faces", [replace(paint, tile=tile, turns=0) for paint in self._faces(surfaces)]
        )

    def _turn(self) -> None:
        self._paint(
            "Turn texture", [replace(paint, turns=(paint.turns + 1) % 4) for paint in self._faces()]
        )

    def _mirror(self) -> None:
        selection, faces = self._document.selection, self._faces()

        def edit(project: Project) -> Project:
            paints = []
            for paint in faces:
                project, tile = textures.with_mirrored(project, paint.tile)
                paints.append(replace(paint, tile=tile))
            return in_level(
                selection.level, partial(textures.paint_faces, name=selection.room, paints=paints)
            )(project)

        self._document.apply("Mirror texture", edit)

    def _import(self) -> None:
        kinds = "Images (*.png *.tga *.bmp *.gif *.jpg *.jpeg *.pcx)"
        name, _ = QFileDialog.getOpenFileName(self._parent, "Import a texture sheet", filter=kinds)
        if not name:
            return
        try:
            pixels = texture_pixels(Asset.holding(name, read_file(Path(name))))
        except FormatError as error:
            complain(self._parent, f"It cannot be imported.\n\n{error}")
            return
        height, width, _ = pixels.shape
        warning = self._document.cannot_store(Feature.TRUE_COLOUR)
        question = f"The sheet is {width} by {height} pixels. {warning}\nPixels to a tile's side:"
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
            self._toolbox.choose(tile=f"sheet-{stem}-1")
            self._toolbox.take("paint")
