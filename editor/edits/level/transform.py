"""Moves, rotates, mirrors and crops the data of a single room."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from editor.edits.level.sectors import mark_reshaped
from editor.edits.level.things import Thing
from engine.model.angles import QUARTER_TURN, wrap
from engine.model.art import Mesh
from engine.model.base import Ints, Point, frozen
from engine.model.heights import CLICK, SECTOR, Corner, Diagonal, ceiling_planes, floor_planes
from engine.model.level import Item
from engine.model.lights import Light
from engine.model.markers import RoomMarker
from engine.model.room import (
    CLIMB_FLAGS,
    Cell,
    Decal,
    Flag,
    Paint,
    Portal,
    Prop,
    Rectangle,
    Room,
    Side,
    Surface,
    WallSplit,
    bounding_rectangle,
)
from engine.terrain.paints import FLAT_SURFACES, SURFACES, face_places, only_faces

Positioned = TypeVar("Positioned", bound=Thing | Decal | RoomMarker)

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
        if not isinstance(thing, Item | Prop | Light | RoomMarker):
            return replace(thing, position=position)
        yaw = (-thing.yaw if self.mirrors else thing.yaw) + QUARTER_TURN * self.quarters
        return replace(thing, position=position, yaw=wrap(yaw))

    def moved_room(self) -> Room:
        room = self.room
        return replace(
            room,
            x=self.to[0],
            z=self.to[1],
            floor_corners=self._grid(self._heights(room.floor_corners)),
            ceiling_corners=self._grid(self._heights(room.ceiling_corners)),
            floor_diagonal=self._diagonals(room.floor_diagonal),
            ceiling_diagonal=self._diagonals(room.ceiling_diagonal),
            flags=self._flags(room.flags),
            portals=tuple(map(self._portal, room.portals)),
            splits=room.splits and tuple(map(self._split, room.splits)),
            lights=tuple(map(self.thing, room.lights)),
            props=tuple(map(self.thing, room.props)),
            decals=tuple(map(self.thing, room.decals)),
            markers=tuple(map(self._marker, room.markers)),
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

    def _corner(self, corner: Corner) -> Corner:
        return Corner(((1 - corner if self.mirrors else corner) + self.quarters) % 4)

    def _compass(self, quarter: int) -> int:
        """Return the direction that one becomes, in quarter turns from north."""
        return ((-quarter if self.mirrors else quarter) + self.quarters) % 4

    def _heights(self, corners: npt.ArrayLike) -> Ints:
        came_from = np.argsort([self._corner(each) for each in Corner])
        return frozen(np.asarray(corners)[..., came_from] + self.up * CLICK)

    def _diagonals(self, diagonals: Ints) -> Ints:
        folds = (Diagonal.FOLD_NW_SE, Diagonal.FOLD_SW_NE)
        becomes = [Diagonal.NONE, *(Diagonal.fold(self._corner(it.halves[0])) for it in folds)]
        becomes += (Diagonal.step(self._corner(flat)) for flat in Corner)
        return self._grid(frozen(becomes)[diagonals])

    def _flags(self, flags: Ints) -> Ints:
        turned = flags & ~sum(CLIMB_FLAGS)
        for quarter, ladder in enumerate(CLIMB_FLAGS):
            turned |= (flags & ladder != 0) * int(CLIMB_FLAGS[self._compass(quarter)])
        return self._grid(turned)

    def _marker(self, marker: RoomMarker) -> RoomMarker:
        return replace(self.thing(marker), is_mirrored=marker.is_mirrored != self.mirrors)

    def _portal(self, portal: Portal) -> Portal:
        halves = sorted((self.cell(cell), self._corner(half)) for cell, half in portal.halves)
        return replace(portal, cells=self.cells(portal.cells), halves=tuple(halves))

    def _split(self, split: WallSplit) -> WallSplit:
        heights = tuple(self._heights(split.heights).tolist())
        return replace(split, cell=self.cell(split.cell), heights=heights)

    def _paint(self, paint: Paint) -> Paint:
        paint = replace(paint, cell=self.cell(paint.cell))
        if paint.surface in FLAT_SURFACES:
            turns = paint.turns + self.quarters * (1 if paint.surface is Surface.FLOOR else -1)
            half = None if paint.half is None else self._corner(paint.half)
            return replace(paint, turns=turns % 4, half=half)
        if paint.surface in _COMPASS:
            paint = replace(paint, surface=_COMPASS[self._compass(_COMPASS.index(paint.surface))])
        return replace(paint, height=paint.height + self.up * CLICK * (paint.band is None))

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

    def is_nearest(marker: RoomMarker) -> bool:
        # Flyby cameras are often outside their room, and go with the part that is nearest.
        x, z = room.cell_at(marker.position[0], marker.position[2])
        return has((min(max(x, 1), room.size[0] - 2), min(max(z, 1), room.size[1] - 2)))

    def still_leads(side: Side, cell: Cell) -> bool:
        x, z = local(cell)
        return 0 <= x < len(columns) and 0 <= z < len(rows) and has(cell) == (side is not Side.WALL)

    def corners(side: Side, level: Ints) -> Ints:
        return frozen(np.where(is_kept[..., None], room.corners(side)[nearest], level[nearest]))

    portals = (
        replace(
            each,
            cells=tuple(local(c) for c in each.cells if still_leads(each.side, c)),
            halves=tuple((local(c), half) for c, half in each.halves if has(c)),
        )
        for each in room.portals
    )
    changed = replace(
        room,
        x=room.x + west - 1,
        z=room.z + south - 1,
        floor_corners=corners(Side.FLOOR, floor_planes(room.floor)),
        ceiling_corners=corners(Side.CEILING, ceiling_planes(room.ceiling)),
        floor_diagonal=frozen(room.floor_diagonal[nearest] * is_kept),
        ceiling_diagonal=frozen(room.ceiling_diagonal[nearest] * is_kept),
        flags=frozen(np.where(is_inner, room.flags[nearest] * is_kept, int(Flag.WALL))),
        portals=tuple(each for each in portals if each.cells),
        lights=tuple(filter(stands_inside, room.lights)),
        props=tuple(filter(stands_inside, room.props)),
        decals=tuple(filter(stands_inside, room.decals)),
        markers=tuple(filter(is_nearest, room.markers)),
        paints=tuple(replace(p, cell=local(p.cell)) for p in room.paints if has(p.cell)),
        splits=room.splits
        and tuple(replace(s, cell=local(s.cell)) for s in room.splits if has(s.cell)),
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
