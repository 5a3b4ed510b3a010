"""Room meshes, and the room mesh cache.

A mesh is generated from sectors, or imported and patched where the sectors changed.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id, Ints, Point, frozen
from engine.model.cache import room_cache
from engine.model.room import CLICK, SECTOR, Cell, Flag, Room, Side
from engine.terrain.lighting import light_at
from engine.terrain.paints import apply_paints, face_middles, face_places, only_faces
from engine.terrain.sector import WALL, Sector, sectors_of

Edge: TypeAlias = tuple[int, int]
"""Heights at the left and right ends of a sector's side, seen from inside the sector."""

# For each neighbour, the corners at the left and right ends of the side that it shares.
_SIDES = {
    (0, 1): ((0, 1), (1, 1)),
    (1, 0): ((1, 1), (1, 0)),
    (0, -1): ((1, 0), (0, 0)),
    (-1, 0): ((0, 0), (0, 1)),
}
_FROM_ABOVE = ((0, 1), (1, 1), (1, 0), (0, 0))
_FROM_BELOW = _FROM_ABOVE[::-1]
_FLAT = (0, 0)
_WEIGHTS, _FAR = (1, 0.1, 1), 1e6
_LARGEST_BATCH = 1 << 16
_SOLID = Sector((0, 0))


class _Face(NamedTuple):
    side: Side
    cell: Cell
    corners: tuple[Point, ...]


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
        for cell in portal.cells:
            if other.has_cell(there := other.cell_of(room, cell)):
                beyond[cell] = sectors_of(other)[there[0]][there[1]]
                if room.mesh and other.flags[there] & Flag.RESHAPED:
                    reshaped.add(cell)
    return _room_mesh(room, frozenset(beyond.items()), frozenset(reshaped))


@room_cache
def _room_mesh(
    room: Room, beyond: frozenset[tuple[Cell, Sector]], reshaped: frozenset[Cell]
) -> Mesh:
    maker = _FaceMaker(room, dict(beyond))
    if room.mesh is None:
        mesh = _default_mesh(room, list(maker.faces(set(np.ndindex(*room.size)))))
    else:
        stale = {*reshaped, *((x, z) for x, z in np.argwhere(room.flags & Flag.RESHAPED).tolist())}
        mesh = _patch_mesh(room, room.mesh, stale, list(maker.faces(stale))) if stale else room.mesh
    return apply_paints(mesh, room.paints)


class _FaceMaker:
    def __init__(self, room: Room, beyond: Mapping[Cell, Sector]) -> None:
        self.sectors = sectors_of(room)
        self.beyond = beyond

    def faces(self, cells: set[Cell]) -> Iterator[_Face]:
        """Yield the cells' floors and ceilings, and the walls on both sides of their edges."""
        for column in self.sectors[1:-1]:
            for sector in column[1:-1]:
                if sector.floor == WALL or sector.beside:
                    continue
                x, z = sector.cell
                if sector.cell in cells:
                    yield from self._floor_and_ceiling(sector)
                for step in _SIDES:
                    if sector.cell in cells or (x + step[0], z + step[1]) in cells:
                        yield from self._walls(sector, step)

    def _floor_and_ceiling(self, sector: Sector) -> Iterator[_Face]:
        if not sector.below:
            lid = _flat_corners(
                sector, _FROM_ABOVE, sector.floor, sector.floor_slope, _floor_corner
            )
            yield _Face(Side.FLOOR, sector.cell, lid)
        if not sector.above:
            lid = _flat_corners(
                sector, _FROM_BELOW, sector.ceiling, sector.ceiling_slope, _ceiling_corner
            )
            yield _Face(Side.CEILING, sector.cell, lid)

    def _walls(self, sector: Sector, step: Cell) -> Iterator[_Face]:
        other = self._through(self.sectors[sector.cell[0] + step[0]][sector.cell[1] + step[1]])
        if _are_level(sector, other):
            return
        ends = _SIDES[step]
        floor, ceiling = _edges(sector, ends)
        if other.floor == WALL:
            yield from _wall(sector, ends, floor, ceiling)
            return
        its_floor, its_ceiling = _edges(other, tuple((x - step[0], z - step[1]) for x, z in ends))
        if not other.below:
            yield from _wall(sector, ends, floor, _each(min, its_floor, ceiling))
        if not other.above:
            yield from _wall(sector, ends, _each(max, its_ceiling, floor), ceiling)

    def _through(self, sector: Sector) -> Sector:
        return self.beyond.get(sector.cell, _SOLID) if sector.beside else sector


def _are_level(a: Sector, b: Sector) -> bool:
    """Return whether two sectors are flat and equally high, so that no wall is between them."""
    is_flat = a.floor_slope == b.floor_slope == a.ceiling_slope == b.ceiling_slope == _FLAT
    return is_flat and a.floor == b.floor and a.ceiling == b.ceiling


def _flat_corners(
    sector: Sector,
    corners: tuple[Cell, ...],
    height: int,
    slope: tuple[int, int],
    height_at: Callable[[Sector, Cell], int],
) -> tuple[Point, ...]:
    """Return the corners of a sector's floor or ceiling."""
    if slope != _FLAT:
        return tuple(_point(sector, corner, height_at(sector, corner)) for corner in corners)
    x, z = sector.cell
    return tuple([((x + east) * SECTOR, height, (z + north) * SECTOR) for east, north in corners])


def _floor_corner(sector: Sector, corner: Cell) -> int:
    x, z = sector.floor_slope
    highest = max(x, 0) + max(z, 0)
    return sector.floor + CLICK * (x * corner[0] + z * corner[1] - highest)


def _ceiling_corner(sector: Sector, corner: Cell) -> int:
    x, z = sector.ceiling_slope
    lowest = min(x, 0) + min(z, 0)
    return sector.ceiling + CLICK * (x * corner[0] + z * corner[1] - lowest)


def _edges(sector: Sector, ends: tuple[Cell, ...]) -> tuple[Edge, Edge]:
    left, right = ends
    return (
        (_floor_corner(sector, left), _floor_corner(sector, right)),
        (_ceiling_corner(sector, left), _ceiling_corner(sector, right)),
    )


def _each(pick: Callable[[int, int], int], a: Edge, b: Edge) -> Edge:
    return pick(a[0], b[0]), pick(a[1], b[1])


def _point(sector: Sector, corner: Cell, height: int) -> Point:
    return (sector.cell[0] + corner[0]) * SECTOR, height, (sector.cell[1] + corner[1]) * SECTOR


def _wall(sector: Sector, ends: tuple[Cell, Cell], bottom: Edge, top: Edge) -> Iterator[_Face]:
    """Yield a wall's faces, each at most one sector high so that its texture is not stretched."""
    if (top := _each(max, top, bottom)) == bottom:
        return
    joints = range((max(bottom) // SECTOR + 1) * SECTOR, min(top), SECTOR)
    left, right = ends
    for low, high in pairwise([bottom, *((height, height) for height in joints), top]):
        if low != high:
            corners = ((left, high[0]), (right, high[1]), (right, low[1]), (left, low[0]))
            yield _Face(Side.WALL, sector.cell, tuple(_point(sector, *c) for c in corners))


def _corners(faces: list[_Face]) -> Ints:
    numbers = chain.from_iterable(chain.from_iterable(face.corners for face in faces))
    return frozen(np.fromiter(numbers, np.int32)).reshape(-1, 3)


def _default_mesh(room: Room, faces: list[_Face], kept: Mesh | None = None) -> Mesh:
    """Make a mesh in the room's default tiles and light, shaded by direction so that edges show."""

    def shade(face: _Face) -> float:
        if face.side is Side.WALL:
            return 0.66 if face.corners[0][0] == face.corners[1][0] else 0.84
        return 1 if face.side is Side.FLOOR else 0.6

    made = _corners(faces)
    light = light_at(room, made + room.origin) * np.repeat([shade(face) for face in faces], 4)
    return _mesh_from_quads(
        made, [getattr(room.finish, face.side) for face in faces], frozen(light), kept
    )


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
    is_new = np.ones(len(rows), bool)
    is_new[1:] = np.diff(rows[order], axis=0).any(axis=1)
    numbers = np.empty_like(order)
    numbers[order] = is_new.cumsum() - 1
    return rows[order[is_new]], numbers


def _patch_mesh(room: Room, old: Mesh, stale: set[Cell], faces: list[_Face]) -> Mesh:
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
        return _default_mesh(room, faces, lit)
    made = _corners(faces)
    corners, of_corner = _unique_rows(made)
    light = old.light[_nearest(corners, old.vertices)][of_corner]
    # Height counts little, and a face of another kind is far off along a further axis.
    tiles, centres = [], made.reshape(-1, 4, 3).mean(axis=1)
    kinds = [[face.side == side for side in Side] for face in faces]
    old_kinds = (sides[:, None] == list(Side)) & (old.faces[:, 3:] >= 0)
    if faces:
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
