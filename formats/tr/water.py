"""Making faces for the surface of water, which the game does not draw by itself.

The game has no translucency, so the surface is a texture of ripples with holes between them.
"""

from functools import cache

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Point, frozen
from engine.model.cache import room_cache
from engine.model.heights import CORNER_PLACES, SECTOR, Diagonal, plane_of_half
from engine.model.level import Level
from engine.model.room import Cell, Opacity, Room, Side
from engine.terrain.faces import joined_meshes, room_mesh
from engine.terrain.lighting import rgb_at, with_rgb
from formats.images import Pixels

RIPPLE_IMAGE = "(ripples)"
_SIDE, _PHASES = 64, 4
_SLOPE, _CREST = (70, 180, 190), (190, 235, 235)

RIPPLES = tuple(
    Tile(
        f"(ripples-{phase})",
        RIPPLE_IMAGE,
        tuple(((phase + x) * _SIDE, y * _SIDE) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))),
        cutout=True,
        next=f"(ripples-{(phase + 1) % _PHASES})",
    )
    for phase in range(_PHASES)
)
"""An animated texture. The brackets keep its ids apart from a project's own."""


@cache
def ripple_pixels() -> Pixels:
    """Return the ripple texture's frames side by side. Each tiles seamlessly."""
    y, x = np.mgrid[:_SIDE, : _SIDE * _PHASES]
    across, down, phase = (2 * np.pi * it for it in (x / _SIDE, y / _SIDE, x // _SIDE / _PHASES))
    wave = np.sin(3 * down + 1.2 * np.sin(2 * across + phase) + 0.8 * np.sin(across - down - phase))
    height = wave + 0.25 * np.sin(2 * across + down - phase)
    colours = np.where(height[..., None] > 1.05, _CREST, _SLOPE)
    return np.dstack([colours, 255 * (height > 0.75)]).astype(np.uint8)


def mesh_with_water(room: Room, level: Level) -> Mesh:
    """Return the room's faces with its side of any surface. Imported water has one already.

    A surface that a flip removes belongs, with both its sides, to the room that flips.
    """
    layout = level.layout_containing(room.id)
    after_flip = level.layout(room.id not in level.alternates)
    mesh = room_mesh(room, layout)
    inward: set[Cell] = set()
    outward: set[Cell] = set()
    for portal in room.portals:
        other = layout.get(portal.room)
        side = Side.CEILING if room.water else Side.FLOOR
        if not (other and portal.side is side and portal.opacity is Opacity.NONE):
            continue
        pairs = (room, other), (after_flip[level.base_room_id(room.id)], after_flip[portal.room])
        is_there, stays = (_has_surface(*(it if room.water else it[::-1])) for it in pairs)
        if is_there and (stays or room.id in level.flip_partners):
            inward.update(portal.cells)
        if is_there and not stays and other.id not in level.flip_partners:
            outward.update(portal.cells)
    return _with_surface(room, mesh, frozenset(inward), frozenset(outward)) if inward else mesh


def _has_surface(lower: Room, upper: Room) -> bool:
    """Return whether a surface is to be made. Imported rooms have the one that they were given."""
    return lower.water and lower.mesh is None and lower.splits is None and not upper.water


@room_cache
def _with_surface(
    room: Room, mesh: Mesh, inward: frozenset[Cell], outward: frozenset[Cell]
) -> Mesh:
    """Return the mesh with surface faces that look into the room, and out of it."""
    rings = [_surface(room, cell) for cell in sorted(inward)]
    rings += [_surface(room, cell)[::-1] for cell in sorted(outward, reverse=True)]
    points = [point for ring in rings for point in (*ring, ring[0])[:4]]
    corners, of_face = np.unique(points, axis=0, return_inverse=True)
    faces = of_face.reshape(-1, 4)
    faces[[len(ring) == 3 for ring in rings], 3] = -1
    if not mesh.light.size:
        mesh = replace(mesh, light=frozen(np.full(len(mesh.vertices), room.ambient)))
    tiles = (RIPPLES[0].id,) * len(rings)
    surface = Mesh(frozen(corners), frozen(faces), tiles, frozen([]), frozen([]))
    return joined_meshes(mesh, with_rgb(surface, rgb_at(room, corners + room.origin)))


def _surface(room: Room, cell: Cell) -> list[Point]:
    """Return the corners of a cell's surface, or of its open half, facing into the room."""
    side = Side.CEILING if room.water else Side.FLOOR
    heights = room.corners(side)[cell].tolist()
    corners = [0, 1, 2, 3]
    if (half := room.open_halves.get((side, cell))) is not None:
        a, b, c, d = heights
        heights = plane_of_half((a, b, c, d), Diagonal(room.diagonals(side)[cell]), half)
        corners = [half - 1, half, half - 3]
    places = (CORNER_PLACES[corners] + cell) * SECTOR
    ring = [(x, heights[it], z) for it, (x, z) in zip(corners, places.tolist(), strict=True)]
    return ring[::-1] if room.water else ring
