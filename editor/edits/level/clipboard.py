"""Copy, paste, duplicate and rotate for sectors and rooms, with their objects and triggers."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.level.portals import with_openings
from editor.edits.level.sectors import Area, area_of, reshape
from editor.edits.level.things import (
    Placed,
    Thing,
    free_name,
    put_things,
    stands_on,
    things_in,
    things_of,
    without_targets,
)
from editor.edits.level.transform import RoomTransform, cropped
from editor.edits.paths import Refused, new_id
from engine.model.base import Id, Table, frozen
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.room import GRIDS, Cell, Flag, Prop, Room, Side, WallSplit, bounding_rectangle
from engine.model.trigger import Trigger
from engine.terrain.faces import room_faces

_ID_PREFIXES = {
    Item: "item",
    Viewpoint: "viewpoint",
    SoundSource: "soundsource",
    Light: "light",
    Prop: "prop",
}


class CopiedArea(NamedTuple):
    """Clipboard data: some sectors or a whole room, with the objects and triggers there."""

    room: Room
    cells: tuple[Cell, ...]
    """The copied cells of `room`. Empty if it was copied as a whole room."""
    things: tuple[Thing, ...]
    triggers: tuple[Trigger, ...]

    def moved(self, to: Cell, quarters: int = 0, mirror: bool = False) -> "CopiedArea":
        """Return it rotated or mirrored, with its south-west inner sector at `to` in the level."""
        move = RoomTransform(self.room, (to[0] - 1, to[1] - 1), 0, quarters, mirror)
        return CopiedArea(
            move.moved_room(),
            move.cells(self.cells),
            tuple(map(move.thing, self.things)),
            tuple(replace(trigger, cells=move.cells(trigger.cells)) for trigger in self.triggers),
        )


def copy_room(level: Level, room_id: Id) -> CopiedArea:
    """Return a room's clipboard data, without its portals and flip room."""
    room = replace(with_openings(level.rooms[room_id], set()), alternate="", lights=(), props=())
    room = replace(room, markers=())  # Only their file has what they stand for, so no copy can.
    triggers = tuple(trigger for trigger in level.triggers if trigger.room == room_id)
    return CopiedArea(room, (), tuple(contents_of(level, room_id)), triggers)


def copy_sectors(level: Level, room_id: Id, cells: Iterable[Cell]) -> CopiedArea:
    room, chosen = level.rooms[room_id], set(cells)
    # Every face's tile goes along as a paint, since it may land in a room with other tiles.
    faces = room_faces(room, level.layout_containing(room_id))
    shown = map(faces.current_paint, range(len(faces.mesh.tiles)))
    paints = (*(paint for paint in room.paints if paint.band is None), *shown)
    piece = cropped(replace(room, paints=paints, mesh=None, portals=()), bounding_rectangle(chosen))

    def local(some: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(piece.cell_of(room, cell) for cell in sorted(chosen.intersection(some)))

    triggers = (replace(t, cells=local(t.cells)) for t in level.triggers if t.room == room_id)
    things = (thing for thing in contents_of(level, room_id) if stands_on(thing, room, chosen))
    return CopiedArea(piece, local(chosen), tuple(things), tuple(t for t in triggers if t.cells))


def paste_room(level: Level, copied: CopiedArea, identifier: Id) -> Level:
    """Add a copied room to the level, east of all other rooms."""
    east = max((room.x + room.size[0] for room in level.rooms), default=0)
    copied = copied.moved((east + 1, copied.room.z + 1))
    name = free_name(copied.room.name, (each.name for each in level.rooms))
    room = replace(copied.room, id=identifier, name=name)
    level = replace(level, rooms=level.rooms.put(room), navigation=None)
    return _add_contents(level, identifier, _with_new_ids(level, copied))


def duplicate_room(level: Level, room_id: Id, identifier: Id) -> Level:
    return paste_room(level, copy_room(level, room_id), identifier)


def paste_sectors(level: Level, room_id: Id, copied: CopiedArea) -> Level:
    """Paste copied sectors at their own position. Those outside the room are left out."""
    return _write_sectors(level, room_id, _with_new_ids(level, copied))


def rotate_sectors(
    level: Level, room_id: Id, cells: Iterable[Cell], quarters: int, mirror: bool
) -> Level:
    """Rotate or mirror sectors, keeping their south-west corner and their objects' ids."""
    room, chosen = level.rooms[room_id], set(cells)
    copied = copy_sectors(level, room_id, chosen)
    copied = copied.moved((copied.room.x + 1, copied.room.z + 1), quarters, mirror)
    if not all(room.is_inner(room.cell_of(copied.room, cell)) for cell in copied.cells):
        raise Refused("Turned, these sectors would not fit into the room.")
    lifted = (
        replace(t, cells=tuple(c for c in t.cells if c not in chosen)) if t.room == room_id else t
        for t in level.triggers
    )
    return _write_sectors(replace(level, triggers=Table(lifted)), room_id, copied)


def rotated_cells(
    room: Room, cells: Collection[Cell], quarters: int, mirror: bool
) -> frozenset[Cell]:
    """Return the cells that these sectors occupy after being rotated or mirrored."""
    piece = cropped(replace(room, mesh=None), bounding_rectangle(cells))
    move = RoomTransform(piece, (piece.x, piece.z), 0, quarters, mirror)
    return frozenset(room.cell_of(piece, move.cell(piece.cell_of(room, cell))) for cell in cells)


def contents_of(level: Level, room_id: Id) -> list[Thing]:
    """Return a room's lights and static meshes, and the objects it shares with its flip room."""
    shared = (
        t for t in things_in(level, level.base_room_id(room_id)) if not isinstance(t, Light | Prop)
    )
    return [*shared, *level.rooms[room_id].lights, *level.rooms[room_id].props]


def _with_new_ids(level: Level, copied: CopiedArea) -> CopiedArea:
    """Give the data new ids. Triggers target the copies, or else originals that still exist."""
    things = _renamed_copies(level, copied.things)
    there = {each: each for each in ("", *things_of(level))}
    there |= {old.id: new.id for old, new in zip(copied.things, things, strict=True)}
    triggers = (
        replace(
            trigger,
            id=new_id("trigger"),
            source=there.get(trigger.source, ""),
            actions=tuple(
                replace(a, target=there[a.target]) for a in trigger.actions if a.target in there
            ),
        )
        for trigger in copied.triggers
    )
    return copied._replace(things=tuple(things), triggers=tuple(triggers))


def _renamed_copies(level: Level, things: Iterable[Thing]) -> list[Thing]:
    names, copies = [*(i.name for i in level.items), *(v.name for v in level.viewpoints)], []
    for thing in things:
        if isinstance(thing, Item | Viewpoint):
            names.append(free_name(thing.name, names))
            thing = replace(thing, name=names[-1])
        copies.append(replace(thing, id=new_id(_ID_PREFIXES[type(thing)])))
    return copies


def _write_sectors(level: Level, room_id: Id, copied: CopiedArea) -> Level:
    """Write copied sectors and their contents into a room, skipping its portals."""

    def stamp(room: Room) -> Room:
        area = area_of(room, (room.cell_of(copied.room, cell) for cell in copied.cells), *Side)
        here = np.nonzero(area)
        there = (here[0] + room.x - copied.room.x, here[1] + room.z - copied.room.z)
        grids = {field: getattr(room, field).copy() for field in GRIDS}
        for field, grid in grids.items():
            grid[here] = getattr(copied.room, field)[there]
        grids["flags"] = grids["flags"] & ~int(Flag.RESHAPED) | room.flags & Flag.RESHAPED
        pasted = (replace(p, cell=room.cell_of(copied.room, p.cell)) for p in copied.room.paints)
        paints = [p for p in room.paints if not (room.has_cell(p.cell) and area[p.cell])]
        paints += [p for p in pasted if room.has_cell(p.cell) and area[p.cell]]
        room = replace(room, splits=_pasted_splits(room, copied.room, area))
        return replace(room, paints=tuple(paints), **{f: frozen(grid) for f, grid in grids.items()})

    return _add_contents(reshape(level, room_id, stamp), room_id, copied)


def _pasted_splits(room: Room, copied: Room, area: Area) -> tuple[WallSplit, ...] | None:
    if room.splits is None:
        return None
    pasted = (replace(it, cell=room.cell_of(copied, it.cell)) for it in copied.splits or ())
    kept = [it for it in room.splits if not area[it.cell]]
    return (*kept, *(it for it in pasted if room.has_cell(it.cell) and area[it.cell]))


def _add_contents(level: Level, room_id: Id, copied: CopiedArea) -> Level:
    """Add the copied objects and triggers that lie inside the room."""
    room = level.rooms[room_id]
    inside = (t for t in copied.things if room.is_inner(room.cell_at(t.position[0], t.position[2])))
    level = put_things(level, [Placed(thing, room_id) for thing in inside])
    triggers = level.triggers
    for trigger in copied.triggers:
        cells = set(filter(room.is_inner, (room.cell_of(copied.room, c) for c in trigger.cells)))
        cells.update(rest.cells if (rest := triggers.get(trigger.id)) else ())
        triggers = triggers.put(replace(trigger, room=room_id, cells=tuple(sorted(cells))))
    left_out = {thing.id for thing in copied.things} - things_of(level).keys()
    level = replace(level, triggers=Table(trigger for trigger in triggers if trigger.cells))
    return without_targets(level, left_out)


def duplicate_things(level: Level, names: Iterable[Id]) -> tuple[Level, list[Id]]:
    """Copy objects in place. Return the level and the copies' ids."""
    placed = [things_of(level)[name] for name in sorted(names)]
    copies = _renamed_copies(level, [each.thing for each in placed])
    level = put_things(
        level, [Placed(copy, old.room) for copy, old in zip(copies, placed, strict=True)]
    )
    return level, [copy.id for copy in copies]
