"""A room's faces as a level file has them."""

from collections.abc import Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Id, Table, frozen
from engine.model.cache import room_cache
from engine.model.level import Level
from engine.model.room import Room
from engine.terrain.paints import only_faces
from formats.tr.water import mesh_with_water

_FROM_CORNER = " from corner "


def mesh_to_write(room: Room, level: Level) -> Mesh:
    """Return a room's faces with its water, and with the tiles that `turned_tiles` makes."""
    return _for_file(room, mesh_with_water(room, level))


@room_cache
def _for_file(room: Room, mesh: Mesh) -> Mesh:
    if room.splits is not None and "" in mesh.tiles:
        # Tomb Editor leaves them out too, and its users leave hidden faces without a texture.
        mesh = only_faces(mesh, np.array(mesh.tiles) != "")
    if mesh.faces.min(initial=0) >= -1:
        return mesh
    firsts = zip(mesh.tiles, mesh.tile_corners[:, 0].tolist(), strict=True)
    tiles = tuple(f"{tile}{_FROM_CORNER}{first}" if first else tile for tile, first in firsts)
    return replace(mesh, faces=frozen(np.maximum(mesh.faces, -1)), tiles=tiles)


def turned_tiles(names: Iterable[Id], tiles: Table[Tile]) -> Iterator[Tile]:
    """Yield a tile for each triangle that starts at a later corner, as a level's never does."""
    seen = set()
    for name in names:
        original, is_turned, corner = name.rpartition(_FROM_CORNER)
        while is_turned and (original, corner) not in seen and (tile := tiles.get(original)):
            seen.add((original, corner))
            four, first = (*tile.corners, *tile.corners[-1:] * 3)[:4], int(corner)
            yield replace(
                tile,
                id=tile.id + _FROM_CORNER + corner,
                corners=four[first:] + four[:first],
                next=tile.next and tile.next + _FROM_CORNER + corner,
            )
            original = tile.next
