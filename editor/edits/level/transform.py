"""Moves, rotates, mirrors and crops the data of a single room."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from editor.edits.level.sectors import mark_reshaped
from editor.edits.level.things import Thing
from engine.model.angles import QUARTER_TURN, wrap
from engine.model.art import Mesh
from engine.model.base import Ints, Point, frozen
from engine.model.level import Item
from engine.model.room import (
    CLICK,
    SECTOR,
    Cell,
    Decal,
    Flag,
    Paint,
    Prop,
    Rectangle,
    Room,
    Side,
    Surface,
    bounding_rectangle,
)
from engine.terrain.paints import SURFACES, face_places, only_faces

Positioned = TypeVar("Positioned", bound=Thing | Decal)

_COMPASS = SURFACES[:4]


@dataclass(frozen=True)
class RoomTransform:
    """Mirrors and rotates a room within its footprint, then moves it to `to` and `up` clicks."""

    room: Room
    to: Cell
    up: int = 0
    quarters: int = 0
    """Clockwise quarter turns, applied after mirroring."""
    mirrors: bool = False
    """Whether west and east are swapped."""

    def cell(self, cell: Cell) -> Cell:
        """Return the cell that a cell becomes."""
        return self._mirror_and_rotate(*cell, self.room.size[0] - 1, self.room.size[1] - 1)

    def cells(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(map(self.cell, cells)))

    def thing(self, thing: Positioned) -> Positioned:
        """Return a thing at its new position and rotation."""
        x, y, z = thing.position
        x, z = self._mirror_and_rotate(
            x - self.room.x * SECTOR, z - self.room.z * SECTOR, *self._extent
        )
        position: Point = (x + self.to[0] * SECTOR, y + self.up * CLICK, z + self.to[1] * SECTOR)
        if not isinstance(thing, Item | Prop):
            return replace(thing, position=position)
        yaw = (-thing.yaw if self.mirrors else thing.yaw) + QUARTER_TURN * self.quarters
        return replace(thing, position=position, yaw=wrap(yaw))

    def moved_room(self) -> Room:
        room = self.room
        return replace(
            room,
            x=self.to[0],
            z=self.to[1],
            floor=self._grid(room.floor + self.up),
            ceiling=self._grid(room.ceiling + self.up),
            floor_slope=self._slopes(room.floor_slope),
            ceiling_slope=self._slopes(room.ceiling_slope),
            flags=self._grid(room.flags),
            portals=tuple(replace(each, cells=self.cells(each.cells)) for each in room.portals),
            lights=tuple(map(self.thing, room.lights)),
            props=tuple(map(self.thing, room.props)),
            decals=tuple(map(self.thing, room.decals)),
            paints=tuple(map(self._paint, room.paints)),
            drawn_boxes=tuple(
                bounding_rectangle(self.cells([r[:2], r[2:]])) for r in room.drawn_boxes
            ),
            mesh=room.mesh and self._mesh(room.mesh),
        )

    @property
    def _extent(self) -> tuple[int, int]:
        return self.room.size[0] * SECTOR, self.room.size[1] * SECTOR

    def _mirror_and_rotate(self, x: Any, z: Any, width: int, depth: int) -> tuple[Any, Any]:
        x = width - x if self.mirrors else x
        for _ in range(self.quarters):
            x, z, width, depth = z, width - x, depth, width
        return x, z

    def _grid(self, grid: Ints) -> Ints:
        return frozen(np.rot90(grid[::-1] if self.mirrors else grid, -self.quarters))

    def _slopes(self, slopes: Ints) -> Ints:
        return self._grid(
            np.stack(self._mirror_and_rotate(slopes[..., 0], slopes[..., 1], 0, 0), axis=2)
        )

    def _paint(self, paint: Paint) -> Paint:
        if paint.surface not in _COMPASS:
            turns = paint.turns + self.quarters * (1 if paint.surface is Surface.FLOOR else -1)
            return replace(paint, cell=self.cell(paint.cell), turns=turns % 4)
        quarter = _COMPASS.index(paint.surface) * (-1 if self.mirrors else 1) + self.quarters
        surface, height = _COMPASS[quarter % 4], paint.height + self.up * CLICK
        return replace(paint, cell=self.cell(paint.cell), surface=surface, height=height)

    def _mesh(self, mesh: Mesh) -> Mesh:
        if not (self.up or self.quarters or self.mirrors):
            return mesh
        x, z = self._mirror_and_rotate(mesh.vertices[:, 0], mesh.vertices[:, 2], *self._extent)
        faces = mesh.faces
        if self.mirrors:  # Reverse the winding, or every face would be inside out.
            faces = np.where(faces[:, 3:] < 0, faces[:, [1, 0, 2, 3]], faces[:, [1, 0, 3, 2]])
        vertices = np.column_stack([x, mesh.vertices[:, 1] + self.up * CLICK, z])
        return replace(mesh, vertices=frozen(vertices), faces=frozen(faces))


def cropped(room: Room, inner: Rectangle) -> Room:
    """Return the room resized to `inner`. New cells copy the heights of the nearest old ones.

    Floor and ceiling portals stay where they are, and a wall portal if its wall does.
    """
    west, south, east, north = inner
    columns, rows = np.arange(west - 1, east + 2), np.arange(south - 1, north + 2)
    nearest = np.ix_(columns.clip(1, room.size[0] - 2), rows.clip(1, room.size[1] - 2))
    was_inner = (nearest[0] == columns[:, None]) & (nearest[1] == rows)
    is_inner = np.pad(np.ones((len(columns) - 2, len(rows) - 2), bool), 1)
    is_kept = was_inner & is_inner

    def local(cell: Cell) -> Cell:
        return cell[0] - west + 1, cell[1] - south + 1

    def has(cell: Cell) -> bool:
        return west <= cell[0] <= east and south <= cell[1] <= north

    def stands_inside(thing: Thing | Decal) -> bool:
        return has(room.cell_at(thing.position[0], thing.position[2]))

    def still_leads(side: Side, cell: Cell) -> bool:
        x, z = local(cell)
        return 0 <= x < len(columns) and 0 <= z < len(rows) and has(cell) == (side is not Side.WALL)

    portals = (
        replace(each, cells=tuple(local(c) for c in each.cells if still_leads(each.side, c)))
        for each in room.portals
    )
    changed = replace(
        room,
        x=room.x + west - 1,
        z=room.z + south - 1,
        floor=frozen(room.floor[nearest]),
        ceiling=frozen(room.ceiling[nearest]),
        floor_slope=frozen(room.floor_slope[nearest] * is_kept[..., None]),
        ceiling_slope=frozen(room.ceiling_slope[nearest] * is_kept[..., None]),
        flags=frozen(np.where(is_inner, room.flags[nearest] * is_kept, int(Flag.WALL))),
        portals=tuple(each for each in portals if each.cells),
        lights=tuple(filter(stands_inside, room.lights)),
        props=tuple(filter(stands_inside, room.props)),
        decals=tuple(filter(stands_inside, room.decals)),
        paints=tuple(replace(p, cell=local(p.cell)) for p in room.paints if has(p.cell)),
        drawn_boxes=tuple(
            (*local(r[:2]), *local(r[2:])) for r in room.drawn_boxes if has(r[:2]) and has(r[2:])
        ),
        mesh=room.mesh and _cropped_mesh(room.mesh, inner),
    )
    # Border cells that were already flagged as reshaped keep the flag.
    old_ring = np.ix_(columns.clip(0, room.size[0] - 1), rows.clip(0, room.size[1] - 1))
    return mark_reshaped(
        changed, (is_inner != was_inner) | (room.flags[old_ring] & Flag.RESHAPED != 0)
    )


def _cropped_mesh(mesh: Mesh, inner: Rectangle) -> Mesh:
    cells = face_places(mesh)[:, :2]
    kept = only_faces(mesh, np.asarray(((cells >= inner[:2]) & (cells <= inner[2:])).all(axis=1)))
    corner = np.array((inner[0] - 1, 0, inner[1] - 1)) * SECTOR
    return replace(kept, vertices=frozen(kept.vertices - corner))
