"""Room meshes, and the room mesh cache.

A mesh is generated from sectors, or imported and patched where the sectors changed.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.model.art import Mesh
from engine.model.base import Id, Ints, frozen
from engine.model.cache import room_cache
from engine.model.heights import SECTOR
from engine.model.posing import Floats
from engine.model.room import Cell, Flag, Room, Side
from engine.terrain.columns import Column, columns_of
from engine.terrain.lighting import levels_and_colours, light_on, rgb_at, rgb_of, with_rgb
from engine.terrain.paints import FaceNames, RoomFaces, face_middles, face_places, only_faces
from engine.terrain.polygons import WHOLE, Polygons

_WEIGHTS, _FAR = (1, 0.1, 1), 1e6
_LARGEST_BATCH = 1 << 16
_NONE = frozen([])
# Faces are shaded by their `Surface`, so that edges show.
_SHADES = np.array((0.84, 0.66, 0.84, 0.66, 1.0, 0.6, 0.75))
_KINDS = np.array((0, 0, 0, 0, 1, 2, 0))
"""For each `Surface`, whether it is a wall, a floor or a ceiling."""


def room_mesh(room: Room, layout: Mapping[Id, Room]) -> Mesh:
    """Return the mesh of a room's visible faces, measured from its cell (0, 0)."""
    return room_faces(room, layout).visible


def room_faces(room: Room, layout: Mapping[Id, Room]) -> RoomFaces:
    """Return all of a room's faces.

    This is the room mesh cache: they are built again only when the room, or a sector just behind
    one of its wall portals, has changed.
    """
    return _faces_with_neighbours(room, *(layout.get(portal.room) for portal in room.portals))


@room_cache
def _faces_with_neighbours(room: Room, *neighbours: Room | None) -> RoomFaces:
    """Return a room's faces, cached on only the sectors just behind its wall portals."""
    beyond, reshaped = {}, set()
    for portal, other in zip(room.portals, neighbours, strict=True):
        if other is None or portal.side is not Side.WALL:
            continue
        columns, (east, north) = columns_of(other), other.cell_of(room, (0, 0))
        for cell in portal.cells:
            x, z = cell[0] + east, cell[1] + north
            if 0 <= x < len(columns) and 0 <= z < len(columns[0]):
                beyond[cell] = columns[x][z]
                if room.mesh and other.flags[x, z] & Flag.RESHAPED:
                    reshaped.add(cell)
    return _room_faces(room, frozenset(beyond.items()), frozenset(reshaped))


@room_cache
def _room_faces(
    room: Room, beyond: frozenset[tuple[Cell, Column]], reshaped: frozenset[Cell]
) -> RoomFaces:
    if room.mesh is None:
        corners, names = _arrays(Polygons(room, dict(beyond)))
        mesh = _default_mesh(room, corners, names)
        return RoomFaces(mesh, room.paints, FaceNames.of_generated(names))
    stale = {*reshaped, *((x, z) for x, z in np.argwhere(room.flags & Flag.RESHAPED).tolist())}
    if not stale:
        return RoomFaces(room.mesh, room.paints)
    corners, names = _arrays(Polygons(room, dict(beyond), stale))
    kept = _without_cells(room.mesh, stale)
    if not (room.mesh.tiles and room.mesh.light.size):
        kept = with_rgb(kept, rgb_at(room, kept.vertices + room.origin))
        patch = _default_mesh(room, corners, names)
    else:
        patch = _mesh_like(room.mesh, corners, names)
    all_names = FaceNames.of_imported(kept).followed_by(FaceNames.of_generated(names))
    return RoomFaces(joined_meshes(kept, patch), room.paints, all_names)


def joined_meshes(first: Mesh, second: Mesh) -> Mesh:
    """Return a mesh of the faces of two, which must both have light."""
    faces = np.where(second.faces < 0, second.faces, second.faces + len(first.vertices))
    colours = [
        it.colours if it.colours.size else np.full(it.vertices.shape, 255) for it in (first, second)
    ]
    return Mesh(
        frozen(np.concatenate([first.vertices, second.vertices])),
        frozen(np.concatenate([first.faces, faces])),
        first.tiles + second.tiles,
        frozen(np.concatenate([first.light, second.light])),
        _NONE,
        colours=frozen(np.concatenate(colours) if first.colours.size + second.colours.size else []),
    )


def _arrays(polygons: Polygons) -> tuple[Ints, Ints]:
    """Return a row for each corner, and one for each face's name."""
    corners, names = (np.array(it, np.int32) for it in (polygons.corners, polygons.names))
    return corners.reshape(-1, 3), names.reshape(-1, 6)


def _default_mesh(room: Room, corners: Ints, names: Ints) -> Mesh:
    """Make a mesh in the room's default tiles and light."""
    finish, surfaces = room.finish, names[:, 2]
    defaults = finish.wall, finish.floor, finish.ceiling
    tiles = tuple([defaults[kind] for kind in _KINDS[surfaces].tolist()])
    if room.splits is not None:  # Tomb Editor lights a vertex once for all its faces.
        vertices, numbers = _unique_rows(corners)
        mesh = Mesh(frozen(vertices), _faces(numbers, names), tiles, _NONE, _NONE)
        return with_rgb(mesh, light_on(room, mesh, room.origin))
    a, b, c, d = corners.reshape(-1, 4, 3).astype(float).swapaxes(0, 1)
    rgb = np.floor(rgb_at(room, corners + room.origin, np.cross(c - a, d - b).repeat(4, axis=0)))
    return _lit_mesh(corners, names, tiles, np.floor(rgb * _SHADES[surfaces].repeat(4)[:, None]))


def _lit_mesh(corners: Ints, names: Ints, tiles: tuple[Id, ...], rgb: Floats) -> Mesh:
    """Make a mesh whose faces share the vertices that have the same light."""
    light, colours = levels_and_colours(rgb)
    lit, numbers = _unique_rows(np.column_stack([corners, light, *colours.T]))
    vertices, light, colours = frozen(lit[:, :3]), frozen(lit[:, 3]), frozen(lit[:, 4:])
    return Mesh(vertices, _faces(numbers, names), tiles, light, _NONE, colours=colours)


def _faces(vertex_numbers: npt.NDArray[np.intp], names: Ints) -> Ints:
    faces = vertex_numbers.reshape(-1, 4)
    faces[names[:, 5] != WHOLE, 3] = -1
    return frozen(faces)


def _unique_rows(rows: Ints) -> tuple[Ints, npt.NDArray[np.intp]]:
    """Return the unique rows and the inverse, as `np.unique` does but much faster."""
    order = np.lexsort(rows.T[::-1])
    rows, is_new = rows[order], np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    numbers = np.empty_like(order)
    numbers[order] = is_new.cumsum() - 1
    return rows[is_new], numbers


def _without_cells(mesh: Mesh, cells: set[Cell]) -> Mesh:
    # A wall stands on the line between two cells, so look a unit to either side of it.
    goes = [
        ((x + 1) // SECTOR, (z + 1) // SECTOR) in cells
        or ((x - 1) // SECTOR, (z - 1) // SECTOR) in cells
        for x, _, z in face_middles(mesh).tolist()
    ]
    return only_faces(mesh, ~np.array(goes, dtype=bool))


def _mesh_like(old: Mesh, corners: Ints, names: Ints) -> Mesh:
    """Make a mesh whose faces take their tiles and light from the nearest ones of `old`."""
    points, of_corner = _unique_rows(corners)
    rgb = rgb_of(old)[_nearest(points, old.vertices)][of_corner]
    # Height counts little, and a face of another kind is far off along a further axis.
    far = np.eye(3) * _FAR
    old_kinds = far[_KINDS[face_places(old)[:, 2]]] * (old.faces[:, 3:] >= 0)
    offered = np.column_stack([face_middles(old) * _WEIGHTS, old_kinds])
    centres = corners.reshape(-1, 4, 3).mean(axis=1)
    wanted = np.column_stack([centres * _WEIGHTS, far[_KINDS[names[:, 2]]]])
    return _lit_mesh(corners, names, tuple(old.tiles[n] for n in _nearest(wanted, offered)), rgb)


def _nearest(points: npt.NDArray[Any], among: npt.NDArray[Any]) -> list[int]:
    """Return the index in `among` of the nearest point to each of `points`."""
    among = among.astype(float)
    halved_squares = (among**2).sum(axis=1) / 2
    batches = np.array_split(points, 1 + len(points) * len(among) // _LARGEST_BATCH)
    return [n for it in batches for n in (halved_squares - it @ among.T).argmin(axis=1).tolist()]
