"""Room meshes, and the room mesh cache.

A mesh is generated from sectors, or imported and patched where the sectors changed.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id, Ints, frozen
from engine.model.cache import room_cache
from engine.model.heights import SECTOR
from engine.model.room import Cell, Flag, Room, Side
from engine.terrain.lighting import light_at
from engine.terrain.paints import apply_paints, face_middles, face_places, only_faces
from engine.terrain.quads import Quads
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import Sector

_WEIGHTS, _FAR = (1, 0.1, 1), 1e6
_LARGEST_BATCH = 1 << 16


def room_mesh(room: Room, layout: Mapping[Id, Room]) -> Mesh:
    """Return a room's mesh, measured from its cell (0, 0).

    This is the room mesh cache: it is built again only when the room, or a sector just behind one
    of its wall portals, has changed.
    """
    return _mesh_with_neighbours(room, *(layout.get(portal.room) for portal in room.portals))


@room_cache
def _mesh_with_neighbours(room: Room, *neighbours: Room | None) -> Mesh:
    """Return a room's mesh, cached on only the sectors just behind its wall portals."""
    beyond, reshaped = {}, set()
    for portal, other in zip(room.portals, neighbours, strict=True):
        if other is None or portal.side is not Side.WALL:
            continue
        sectors, (east, north) = sectors_of(other), other.cell_of(room, (0, 0))
        for cell in portal.cells:
            x, z = cell[0] + east, cell[1] + north
            if 0 <= x < len(sectors) and 0 <= z < len(sectors[0]):
                beyond[cell] = sectors[x][z]
                if room.mesh and other.flags[x, z] & Flag.RESHAPED:
                    reshaped.add(cell)
    return _room_mesh(room, frozenset(beyond.items()), frozenset(reshaped))


@room_cache
def _room_mesh(
    room: Room, beyond: frozenset[tuple[Cell, Sector]], reshaped: frozenset[Cell]
) -> Mesh:
    if (mesh := room.mesh) is None:
        mesh = _default_mesh(room, Quads(sectors_of(room), dict(beyond)))
    else:
        stale = {*reshaped, *((x, z) for x, z in np.argwhere(room.flags & Flag.RESHAPED).tolist())}
        if stale:
            mesh = _patch_mesh(room, mesh, stale, Quads(sectors_of(room), dict(beyond), stale))
    return apply_paints(mesh, room.paints)


def _corners(quads: Quads) -> Ints:
    return np.array(quads.numbers, np.int32).reshape(-1, 3)


def _default_mesh(room: Room, quads: Quads, kept: Mesh | None = None) -> Mesh:
    """Make a mesh in the room's default tiles and light."""
    made, finish = _corners(quads), room.finish
    light = light_at(room, made + room.origin) * np.array(quads.shades).repeat(4)
    tiles = {Side.FLOOR: finish.floor, Side.WALL: finish.wall, Side.CEILING: finish.ceiling}
    return _mesh_from_quads(made, [tiles[side] for side in quads.sides], frozen(light), kept)


def _mesh_from_quads(corners: Ints, tiles: list[Id], light: Ints, kept: Mesh | None = None) -> Mesh:
    """Make a mesh with shared vertices from quads' corners, after the faces of `kept`."""
    lit, number = _unique_rows(np.column_stack([corners, light]))
    vertices, faces, light = lit[:, :3], number.reshape(-1, 4), lit[:, 3]
    if kept is not None:
        faces = np.concatenate([kept.faces, faces + len(kept.vertices)])
        vertices = np.concatenate([kept.vertices, vertices])
        light = np.concatenate([kept.light, light])
        tiles = [*kept.tiles, *tiles]
    return Mesh(frozen(vertices), frozen(faces), tuple(tiles), frozen(light), frozen([]))


def _unique_rows(rows: Ints) -> tuple[Ints, npt.NDArray[np.intp]]:
    """Return the unique rows and the inverse, as `np.unique` does but much faster."""
    order = np.lexsort(rows.T[::-1])
    rows, is_new = rows[order], np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    numbers = np.empty_like(order)
    numbers[order] = is_new.cumsum() - 1
    return rows[is_new], numbers


def _patch_mesh(room: Room, old: Mesh, stale: set[Cell], quads: Quads) -> Mesh:
    """Replace the stale cells' faces. New ones take tiles and light from the nearest old ones."""
    middles, surfaces = face_middles(old), face_places(old)[:, 2]
    sides = np.array([Side.WALL] * 4 + [Side.FLOOR, Side.CEILING])[surfaces]
    # A wall stands on the line between two cells, so look a unit to either side of it.
    goes = [
        ((x + 1) // SECTOR, (z + 1) // SECTOR) in stale
        or ((x - 1) // SECTOR, (z - 1) // SECTOR) in stale
        for x, _, z in middles.tolist()
    ]
    stays = ~np.array(goes, dtype=bool)
    kept = only_faces(old, stays)

    if not old.tiles or not old.light.size:
        lit = replace(kept, light=light_at(room, old.vertices + room.origin))
        return _default_mesh(room, quads, lit)
    made = _corners(quads)
    corners, of_corner = _unique_rows(made)
    light = old.light[_nearest(corners, old.vertices)][of_corner]
    # Height counts little, and a face of another kind is far off along a further axis.
    tiles, centres = [], made.reshape(-1, 4, 3).mean(axis=1)
    kinds = [[each is side for side in Side] for each in quads.sides]
    old_kinds = (sides[:, None] == list(Side)) & (old.faces[:, 3:] >= 0)
    if quads.sides:
        wanted = np.column_stack([centres * _WEIGHTS, np.multiply(kinds, _FAR)])
        offered = np.column_stack([middles * _WEIGHTS, old_kinds * _FAR])
        tiles = [old.tiles[number] for number in _nearest(wanted, offered)]
    return _mesh_from_quads(made, tiles, light, kept)


def _nearest(points: npt.NDArray[Any], among: npt.NDArray[Any]) -> list[int]:
    """Return the index in `among` of the nearest point to each of `points`."""
    among = among.astype(float)
    halved_squares = (among**2).sum(axis=1) / 2
    batches = np.array_split(points, 1 + len(points) * len(among) // _LARGEST_BATCH)
    return [n for it in batches for n in (halved_squares - it @ among.T).argmin(axis=1).tolist()]
