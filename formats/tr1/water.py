"""The surface of water. The editor tints it, but the game only draws the faces that it is given.

The game has nothing translucent either, so the surface is ripples with holes between them.
"""

from functools import cache

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Ints, frozen
from engine.model.level import Level
from engine.model.memo import by_room
from engine.model.room import CLICK, SECTOR, Cell, Room, Side
from engine.terrain.faces import room_mesh
from engine.terrain.lighting import light_at
from formats.images import Pixels

RIPPLE_IMAGE = "(ripples)"
_SIDE, _PHASES = 64, 4
_SLOPE, _CREST = (70, 180, 190), (190, 235, 235)
_FROM_ABOVE = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])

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
    """The phases side by side. Each joins itself at every edge."""
    y, x = np.mgrid[:_SIDE, : _SIDE * _PHASES]
    across, down, phase = (2 * np.pi * it for it in (x / _SIDE, y / _SIDE, x // _SIDE / _PHASES))
    wave = np.sin(3 * down + 1.2 * np.sin(2 * across + phase) + 0.8 * np.sin(across - down - phase))
    height = wave + 0.25 * np.sin(2 * across + down - phase)
    colours = np.where(height[..., None] > 1.05, _CREST, _SLOPE)
    return np.dstack([colours, 255 * (height > 0.75)]).astype(np.uint8)


def mesh_with_water(room: Room, level: Level) -> Mesh:
    """The room's faces, and its side of any surface. Imported water has a surface already."""
    layout = level.layout_round(room.id)
    mesh = room_mesh(room, layout)
    cells: set[Cell] = set()
    for portal in room.portals:
        other = layout.get(portal.room)
        if other and portal.side is (Side.CEILING if room.water else Side.FLOOR):
            wet, dry = (room, other) if room.water else (other, room)
            if wet.water and wet.mesh is None and not dry.water:
                cells.update(portal.cells)
    return _with_surface(room, mesh, frozenset(cells)) if cells else mesh


@by_room
def _with_surface(room: Room, mesh: Mesh, cells: frozenset[Cell]) -> Mesh:
    corners, of_face = np.unique(_surface(room, sorted(cells)), axis=0, return_inverse=True)
    light = mesh.light if mesh.light.size else np.full(len(mesh.vertices), room.ambient)
    return replace(
        mesh,
        vertices=frozen(np.concatenate([mesh.vertices, corners])),
        faces=frozen(np.concatenate([mesh.faces, of_face.reshape(-1, 4) + len(mesh.vertices)])),
        tiles=(*mesh.tiles, *[RIPPLES[0].id] * len(cells)),
        light=frozen(np.concatenate([light, light_at(room, corners + room.origin)])),
    )


def _surface(room: Room, cells: list[Cell]) -> Ints:
    """Four corners for each cell, facing into the room."""
    heights, square = (room.ceiling, _FROM_ABOVE[::-1]) if room.water else (room.floor, _FROM_ABOVE)
    return frozen(
        [
            (x * SECTOR, heights[cell] * CLICK, z * SECTOR)
            for cell in cells
            for x, z in square + cell
        ]
    )
