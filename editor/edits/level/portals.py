"""Opens, closes and repairs portals, keeping both sides and both flip states consistent."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.level.sectors import mark_reshaped, with_corners, with_planes
from engine.model.base import Id, frozen
from engine.model.heights import Corner
from engine.model.level import Level
from engine.model.room import NEIGHBOURS, Cell, Flag, Opacity, Portal, Room, Side

OPPOSITE = {Side.WALL: Side.WALL, Side.FLOOR: Side.CEILING, Side.CEILING: Side.FLOOR}


class Opening(NamedTuple):
    """One sector of one side of a portal."""

    side: Side
    cell: Cell
    to: Id


def openings_of(room: Room) -> Iterator[Opening]:
    return (Opening(p.side, cell, p.room) for p in room.portals for cell in p.cells)


class PortalSector(NamedTuple):
    """All that a portal says of one of its sectors."""

    room: Id
    opacity: Opacity = Opacity.NONE
    half: Corner | None = None


def portal_sectors(room: Room) -> dict[tuple[Side, Cell], PortalSector]:
    return {
        (it.side, cell): PortalSector(it.room, it.opacity, room.open_halves.get((it.side, cell)))
        for it in room.portals
        for cell in it.cells
    }


def joined_portals(sectors: Mapping[tuple[Side, Cell], PortalSector]) -> tuple[Portal, ...]:
    """Return one portal for each side, room and opacity among these sectors."""
    halves: dict[tuple[Side, Id, Opacity], dict[Cell, Corner | None]] = defaultdict(dict)
    for (side, cell), it in sorted(sectors.items()):
        halves[side, it.room, it.opacity][cell] = it.half
    return tuple(
        Portal(side, to, tuple(of), tuple((c, h) for c, h in of.items() if h is not None), opacity)
        for (side, to, opacity), of in halves.items()
    )


def opposite_cell(room: Room, side: Side, cell: Cell, other: Room) -> Cell | None:
    """Return the cell of `other` on the far side of an opening, or None if none can be there."""
    there = other.cell_of(room, cell)
    if not other.is_inner(there):
        return None
    if side is Side.WALL:
        within = [
            c for c in ((cell[0] + i, cell[1] + k) for i, k in NEIGHBOURS) if room.is_inner(c)
        ]
        if room.is_inner(cell) or not within or other.is_inner(other.cell_of(room, within[0])):
            return None
        return other.cell_of(room, within[0])
    if not room.is_inner(cell) or room.is_wall(cell) or other.is_wall(there):
        return None
    if cell in room.portal_rooms[side] and there in other.portal_rooms[OPPOSITE[side]]:
        corner = room.open_halves.get((side, cell), 0)
        if room.corners(side)[cell][corner] == other.corners(OPPOSITE[side])[there][corner]:
            return there  # It still fits, however near the floors and ceilings come to it.
    sign = 1 if side is Side.FLOOR else -1
    is_beyond = sign * (room.floor[cell] - other.floor[there]) > 0
    return there if is_beyond and sign * (room.ceiling[cell] - other.ceiling[there]) > 0 else None


def possible_openings(
    level: Level, room_id: Id, cells: Iterable[Cell], side: Side
) -> list[Opening]:
    """Return the new openings that these cells can have, each into the nearest room on `side`."""
    room, found = level.rooms[room_id], []
    others = {n: r for n, r in level.layout_containing(room_id).items() if r is not room}
    for x, z in sorted(cells):
        for cell in [(x + i, z + k) for i, k in NEIGHBOURS] if side is Side.WALL else [(x, z)]:
            gaps = [
                (gap, other_name)
                for other_name, other in others.items()
                if opposite_cell(room, side, cell, other)
                and (gap := _gap(room, (x, z), other, other.cell_of(room, cell), side)) is not None
            ]
            if gaps and cell not in room.portal_rooms[side]:
                found.append(Opening(side, cell, min(gaps)[1]))
    return found


def open_portals(level: Level, room_id: Id, openings: Iterable[Opening]) -> Level:
    """Add openings to a room, with their opposite sides."""
    return _set_openings(level, room_id, lambda room: {*openings_of(room), *openings})


def close_portals(level: Level, room_id: Id, cells: Iterable[Cell]) -> Level:
    """Close the floor and ceiling portals of these cells, and the wall portals beside them."""
    chosen = set(cells)
    beside = {(x + i, z + k) for x, z in chosen for i, k in NEIGHBOURS}

    def kept(room: Room) -> set[Opening]:
        return {
            o
            for o in openings_of(room)
            if o.cell not in (beside if o.side is Side.WALL else chosen)
        }

    return _set_openings(level, room_id, kept)


def repair_portals(level: Level, room_id: Id) -> Level:
    """Rebuild a room's portals after it moved or was resized, closing those that no longer fit."""
    return _set_openings(level, room_id, lambda room: set(openings_of(room)))


def close_all_portals(level: Level, room_id: Id) -> Level:
    return _set_openings(level, room_id, lambda room: set(), is_gone=True)


def _gap(room: Room, cell: Cell, other: Room, there: Cell, side: Side) -> int | None:
    """Return the height gap between two sectors, or None if a wall portal would be impassable."""
    if side is Side.WALL:
        shared = min(room.ceiling[cell], other.ceiling[there]) - max(
            room.floor[cell], other.floor[there]
        )
        return (
            -int(shared)
            if shared > 0 and not (room.is_wall(cell) or other.is_wall(there))
            else None
        )
    if side is Side.FLOOR:
        return abs(int(room.floor[cell] - other.ceiling[there]))
    return abs(int(room.ceiling[cell] - other.floor[there]))


def _set_openings(
    level: Level, room_id: Id, wanted: Callable[[Room], set[Opening]], is_gone: bool = False
) -> Level:
    """Set a room's openings, and update the other rooms' portals into it to match."""
    known_as = level.base_room_id(room_id)
    back: dict[Id, set[Opening]] = defaultdict(set)
    rooms = {}
    for room in room_and_flip_room(level, room_id):
        openings = wanted(room)
        valid, one_way = set(), one_way_wall_portals(level, room, set(openings_of(room))) & openings
        for opening in openings - one_way:
            for other in room_and_flip_room(level, opening.to):
                cell = opposite_cell(room, opening.side, opening.cell, other)
                if (
                    cell
                    and other.portal_rooms[OPPOSITE[opening.side]].get(cell, known_as) == known_as
                ):
                    valid.add(opening)
                    back[other.id].add(Opening(OPPOSITE[opening.side], cell, known_as))
        rooms[room.id] = with_openings(
            room, valid | one_way_wall_portals(level, room, valid | one_way)
        )
    for other in level.rooms:
        if other.id not in rooms and (
            other.id in back or any(p.room == known_as for p in other.portals)
        ):
            kept = {opening for opening in openings_of(other) if opening.to != known_as}
            kept |= back[other.id]
            one_way = one_way_wall_portals(level, other, set(openings_of(other)))
            one_way = {each for each in one_way if each.to != known_as or not is_gone}
            kept -= one_way
            rooms[other.id] = with_openings(
                other, kept | one_way_wall_portals(level, other, kept | one_way)
            )
    changed = replace(level, rooms=level.rooms.put(*rooms.values()))
    met = changed.rooms.put(
        *(_align_ceiling_portals(changed.rooms[n], changed.layout_containing(n)) for n in rooms)
    )
    return level if met is level.rooms else replace(level, rooms=met, navigation=None)


def one_way_wall_portals(level: Level, room: Room, openings: Set[Opening]) -> set[Opening]:
    """Return the one-way wall portals that imported stacked rooms have to rooms above or below."""

    def is_shortcut(cell: Cell, other: Room | None) -> bool:
        # A portal that Sectorsmith made is on a wall.
        if other is None or room.is_wall(cell) or not other.is_inner(other.cell_of(room, cell)):
            return False
        return level.base_room_id(room.id) not in other.portal_rooms[Side.WALL].values()

    walls = [each for each in openings if each.side is Side.WALL]
    is_stacked = len(walls) < len(openings)
    return {o for o in walls if is_stacked and is_shortcut(o.cell, level.rooms.get(o.to))}


def room_and_flip_room(level: Level, room_id: Id) -> list[Room]:
    return [
        level.rooms[each]
        for each in (room_id, level.flip_partners.get(room_id, ""))
        if each in level.rooms
    ]


def with_openings(room: Room, openings: set[Opening]) -> Room:
    """Return the room with these openings. The rooms beyond are not updated."""
    changed = openings ^ set(openings_of(room))
    if not changed:
        return room
    touched, opened = np.zeros((2, *room.size), bool)
    flags = room.flags.copy()
    for side, cell, _ in changed:
        touched[cell] = True
        flags[cell] |= Flag.WALL * (side is Side.WALL)
        opened[cell] |= side is Side.FLOOR
        flags[cell] &= ~int(Flag.HALF_WALL)
    old = portal_sectors(room)
    sectors = {(side, cell): PortalSector(to) for side, cell, to in openings}
    sectors |= {key: it for key, it in old.items() if (*key, it.room) in openings}
    room = replace(room, portals=joined_portals(sectors), flags=frozen(flags))
    return mark_reshaped(with_planes(room, Side.FLOOR, opened, room.floor), touched)


def _align_ceiling_portals(room: Room, layout: Mapping[Id, Room]) -> Room:
    """Bring each ceiling portal to the height of the floor above it."""
    corners = room.ceiling_corners.copy()
    for cell, name in room.portal_rooms[Side.CEILING].items():
        if (above := layout.get(name)) and above.has_cell(there := above.cell_of(room, cell)):
            if (half := room.open_halves.get((Side.CEILING, cell))) is None:
                corners[cell] = above.floor_corners[there]
            else:
                corners[cell] += above.floor_corners[there][half] - corners[cell][half]
    moved = (corners != room.ceiling_corners).any(axis=2)
    room = with_corners(room, Side.CEILING, moved, corners)
    return mark_reshaped(room, moved)
