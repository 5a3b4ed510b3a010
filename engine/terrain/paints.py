"""Locating the faces of a room's mesh, and applying painted tiles to them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Ints, frozen
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.room import Paint, Surface

SURFACES = list(Surface)

_NORTH, _EAST, _SOUTH, _WEST, _FLOOR, _CEILING = range(len(SURFACES))


def face_corners(mesh: Mesh) -> Ints:
    """Return four corners for each face. A triangle repeats its first."""
    return mesh.vertices[mesh.quads]


def face_middles(mesh: Mesh) -> Ints:
    corners = face_corners(mesh)
    return frozen((corners.min(axis=1) + corners.max(axis=1)) // 2)


@identity_cache(keep=512)
def face_places(mesh: Mesh) -> Ints:
    """Return each face's cell X and Z, its index in `SURFACES`, its bottom and its top."""
    corners = face_corners(mesh).astype(float)
    x, y, z = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]).T
    faces_that_way = [y > 0, y < 0, z < -abs(x), z > abs(x), x < 0]
    surface = np.select(faces_that_way, [_FLOOR, _CEILING, _NORTH, _SOUTH, _EAST], _WEST)
    inside = face_middles(mesh)[:, [0, 2]] + np.sign(np.column_stack([x, z])) * 2
    heights = corners[..., 1]
    return frozen(np.column_stack([inside // SECTOR, surface, heights.min(1), heights.max(1)]))


def paint_of(mesh: Mesh, face: int) -> Paint:
    """Return a `Paint` that identifies this face, with the tile that it has now."""
    x, z, surface, bottom, top = face_places(mesh)[face].tolist()
    height = (bottom + top) // 2 if surface < _FLOOR else 0
    return Paint((x, z), SURFACES[surface], mesh.tiles[face], height=height)


def covers(paint: Paint, place: list[int]) -> bool:
    """Return whether a paint applies to the face that this row of `face_places` describes."""
    x, z, surface, bottom, top = place
    is_there = paint.cell == (x, z) and paint.surface is SURFACES[surface]
    return is_there and (surface >= _FLOOR or bottom <= paint.height < top)


def apply_paints(mesh: Mesh, paints: Iterable[Paint]) -> Mesh:
    """Return the mesh with the paints applied. A tile turns by starting at another corner."""
    by_cell = defaultdict(list)
    for paint in paints:
        by_cell[paint.cell].append(paint)
    if not by_cell:
        return mesh
    faces, tiles = mesh.faces.copy(), list(mesh.tiles)
    for face, place in enumerate(face_places(mesh).tolist()):
        if found := [each for each in by_cell.get((place[0], place[1]), ()) if covers(each, place)]:
            if turns := found[-1].turns:
                corners = [vertex for vertex in faces[face].tolist() if vertex >= 0]
                turns %= len(corners)
                faces[face, : len(corners)] = corners[turns:] + corners[:turns]
            tiles[face] = found[-1].tile
    return replace(mesh, faces=frozen(faces), tiles=tuple(tiles))


def only_faces(mesh: Mesh, kept: npt.NDArray[np.bool_]) -> Mesh:
    """Return the mesh with only the faces that the mask keeps."""
    return replace(mesh, faces=frozen(mesh.faces[kept]), tiles=tuple(compress(mesh.tiles, kept)))
