"""Copying and pasting sectors and rooms, with what stands on them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.level.portals import with_openings
from editor.edits.level.sectors import area_of, reshape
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
from engine.model.room import GRIDS, Cell, Flag, Light, Prop, Room, Side, rectangle_round
from engine.model.trigger import Trigger
from engine.terrain.faces import room_mesh
from engine.terrain.paints import paint_of

_ID_PREFIXES = {
    Item: "item",
    Viewpoint: "viewpoint",
    SoundSource: "soundsource",
    Light: "light",
    Prop: "prop",
}


class Clip(NamedTuple):
    room: Room
    cells: tuple[Cell, ...]
    """Those of `room` that count. Empty if it is the whole room, as a room."""
    things: tuple[Thing, ...]
    triggers: tuple[Trigger, ...]

    def moved(self, to: Cell, quarters: int = 0, mirror: bool = False) -> "Clip":
        """`to` is where the south-west sector inside its border goes, in the level."""
        move = RoomTransform(self.room, (to[0] - 1, to[1] - 1), 0, quarters, mirror)
        return Clip(
            move.moved_room(),
            move.cells(self.cells),
            tuple(map(move.thing, self.things)),
            tuple(replace(trigger, cells=move.cells(trigger.cells)) for trigger in self.triggers),
        )


def copy_room(level: Level, name: Id) -> Clip:
    room = replace(with_openings(level.rooms[name], set()), alternate="", lights=(), props=())
    triggers = tuple(trigger for trigger in level.triggers if trigger.room == name)
    return Clip(room, (), tuple(contents_of(level, name)), triggers)


def copy_sectors(level: Level, name: Id, cells: Iterable[Cell]) -> Clip:
    room, chosen = level.rooms[name], set(cells)
    # Every face's tile goes along as a paint, since it may land in a room with other tiles.
    mesh = room_mesh(room, level.layout_round(name))
    paints = (*(paint_of(mesh, face) for face in range(len(mesh.tiles))), *room.paints)
    piece = cropped(replace(room, paints=paints, mesh=None, portals=()), rectangle_round(chosen))

    def local(some: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(piece.cell_of(room, cell) for cell in sorted(chosen.intersection(some)))

    triggers = (replace(t, cells=local(t.cells)) for t in level.triggers if t.room == name)
    things = (thing for thing in contents_of(level, name) if stands_on(thing, room, chosen))
    return Clip(piece, local(chosen), tuple(things), tuple(t for t in triggers if t.cells))


def paste_room(level: Level, clip: Clip, identifier: Id) -> Level:
    """East of all the others."""
    east = max((room.x + room.size[0] for room in level.rooms), default=0)
    clip = clip.moved((east + 1, clip.room.z + 1))
    name = free_name(clip.room.name, (each.name for each in level.rooms))
    room = replace(clip.room, id=identifier, name=name)
    level = replace(level, rooms=level.rooms.put(room), navigation=None)
    return _with_contents(level, identifier, _as_copies(level, clip))


def duplicate_room(level: Level, name: Id, identifier: Id) -> Level:
    return paste_room(level, copy_room(level, name), identifier)


def paste_sectors(level: Level, name: Id, clip: Clip) -> Level:
    """Where the clip lies now. What falls outside the room is left out."""
    return _stamped(level, name, _as_copies(level, clip))


def turn_sectors(
    level: Level, name: Id, cells: Iterable[Cell], quarters: int, mirror: bool
) -> Level:
    """In place, about the south-west corner. What stands on them keeps its id, and its triggers."""
    room, chosen = level.rooms[name], set(cells)
    clip = copy_sectors(level, name, chosen)
    clip = clip.moved((clip.room.x + 1, clip.room.z + 1), quarters, mirror)
    if not all(room.is_inner(room.cell_of(clip.room, cell)) for cell in clip.cells):
        raise Refused("Turned, these sectors would not fit into the room.")
    lifted = (
        replace(t, cells=tuple(c for c in t.cells if c not in chosen)) if t.room == name else t
        for t in level.triggers
    )
    return _stamped(replace(level, triggers=Table(lifted)), name, clip)


def turned_cells(
    room: Room, cells: Collection[Cell], quarters: int, mirror: bool
) -> frozenset[Cell]:
    """Where `turn_sectors` takes them."""
    piece = cropped(replace(room, mesh=None), rectangle_round(cells))
    move = RoomTransform(piece, (piece.x, piece.z), 0, quarters, mirror)
    return frozenset(room.cell_of(piece, move.cell(piece.cell_of(room, cell))) for cell in cells)


def contents_of(level: Level, name: Id) -> list[Thing]:
    shared = (t for t in things_in(level, level.known_as(name)) if not isinstance(t, Light | Prop))
    return [*shared, *level.rooms[name].lights, *level.rooms[name].props]


def _as_copies(level: Level, clip: Clip) -> Clip:
    """With new ids. Triggers point at their targets' copies, or else at what is still there."""
    things = _renamed(level, clip.things)
    there = {each: each for each in ("", *things_of(level))}
    there |= {old.id: new.id for old, new in zip(clip.things, things, strict=True)}
    triggers = (
        replace(
            trigger,
            id=new_id("trigger"),
            source=there.get(trigger.source, ""),
            actions=tuple(
                replace(a, target=there[a.target]) for a in trigger.actions if a.target in there
            ),
        )
        for trigger in clip.triggers
    )
    return clip._replace(things=tuple(things), triggers=tuple(triggers))


def _renamed(level: Level, things: Iterable[Thing]) -> list[Thing]:
    names, copies = [*(i.name for i in level.items), *(v.name for v in level.viewpoints)], []
    for thing in things:
        if isinstance(thing, Item | Viewpoint):
            names.append(free_name(thing.name, names))
            thing = replace(thing, name=names[-1])
        copies.append(replace(thing, id=new_id(_ID_PREFIXES[type(thing)])))
    return copies


def _stamped(level: Level, name: Id, clip: Clip) -> Level:
    def stamp(room: Room) -> Room:
        area = area_of(room, (room.cell_of(clip.room, cell) for cell in clip.cells), *Side)
        here = np.nonzero(area)
        there = (here[0] + room.x - clip.room.x, here[1] + room.z - clip.room.z)
        grids = {field: getattr(room, field).copy() for field in GRIDS}
        for field, grid in grids.items():
            grid[here] = getattr(clip.room, field)[there]
        grids["flags"] = grids["flags"] & ~int(Flag.RESHAPED) | room.flags & Flag.RESHAPED
        brought = (replace(p, cell=room.cell_of(clip.room, p.cell)) for p in clip.room.paints)
        paints = [p for p in room.paints if not (room.holds(p.cell) and area[p.cell])]
        paints += [p for p in brought if room.holds(p.cell) and area[p.cell]]
        return replace(room, paints=tuple(paints), **{f: frozen(grid) for f, grid in grids.items()})

    return _with_contents(reshape(level, name, stamp), name, clip)


def _with_contents(level: Level, name: Id, clip: Clip) -> Level:
    room = level.rooms[name]
    inside = (t for t in clip.things if room.is_inner(room.cell_at(t.position[0], t.position[2])))
    level = put_things(level, [Placed(thing, name) for thing in inside])
    triggers = level.triggers
    for trigger in clip.triggers:
        cells = set(filter(room.is_inner, (room.cell_of(clip.room, c) for c in trigger.cells)))
        cells.update(rest.cells if (rest := triggers.get(trigger.id)) else ())
        triggers = triggers.put(replace(trigger, room=name, cells=tuple(sorted(cells))))
    left_out = {thing.id for thing in clip.things} - things_of(level).keys()
    level = replace(level, triggers=Table(trigger for trigger in triggers if trigger.cells))
    return without_targets(level, left_out)


def duplicate_things(level: Level, names: Iterable[Id]) -> tuple[Level, list[Id]]:
    """Copies on the same spots, and their ids."""
    placed = [things_of(level)[name] for name in sorted(names)]
    copies = _renamed(level, [each.thing for each in placed])
    level = put_things(
        level, [Placed(copy, old.room) for copy, old in zip(copies, placed, strict=True)]
    )
    return level, [copy.id for copy in copies]
