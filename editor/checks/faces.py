"""Faces without a texture."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.textures import mesh_of, paint_faces
from engine.model.art import Mesh, Tile
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.room import Paint
from engine.terrain.paints import paint_of
from formats.phrases import counted


def check_faces(subject: LevelContext) -> Iterator[Problem]:
    """Report faces without a texture."""
    tiles = subject.project.tiles
    for room in subject.level.rooms:
        mesh = mesh_of(subject.level, room.id)
        if bare := _untextured_faces(mesh, tiles):
            known = [
                name for name in (*mesh.tiles, *(t.id for t in tiles if t.image)) if name in tiles
            ]
            paints = [replace(paint, tile=known[0]) for paint in bare] if known else []
            yield Problem(
                f"{room.name} has {counted(len(bare), 'untextured face')}.",
                subject.at_cells(room.id, (paint.cell for paint in bare)),
                Fix("Texture them", partial(paint_faces, room_id=room.id, paints=paints))
                if paints
                else None,
            )


@identity_cache(keep=2048)
def _untextured_faces(mesh: Mesh, tiles: Table[Tile]) -> list[Paint]:
    return [paint_of(mesh, face) for face, name in enumerate(mesh.tiles) if name not in tiles]
