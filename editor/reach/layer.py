"""The Reach layer: what the search has found of each sector, as a small grid for each room."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.model.base import Id, Ints
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level, room_at
from engine.model.room import Flag, Room, Side
from engine.reach.memory import edited_sectors
from engine.reach.report import Place, Reached, Report
from engine.reach.spots import Posture
from engine.terrain.slopes import slides_in

_OFF_THE_FLOOR = (Posture.HANGING, Posture.ON_LADDER, Posture.SWINGING)
_NEAR = range(-3, 4)
"""The sectors round an edit for which an earlier search no longer counts."""


class Mark(IntEnum):
    """What a sector is shown as. `NEEDS + n` stands for the item `ReachLayer.needs[n]`."""

    NONE = 0
    UNREACHED = 1
    KILLS = 2
    SOFT_LOCK = 3
    REACHED = 4
    NEEDS = 5


class ReachLayer(NamedTuple):
    """The marks of one level's sectors."""

    level: Id
    needs: tuple[Id, ...]
    normal: Mapping[Id, Ints]
    """Each room's marks, by its own id."""
    flipped: Mapping[Id, Ints]

    def marks_in(self, room: Room, is_flipped: bool) -> Ints | None:
        """Return a room's marks, or None if it has been added or resized since."""
        marks = (self.flipped if is_flipped else self.normal).get(room.id)
        return marks if marks is not None and marks.shape == room.size else None


def layer_of(level: Level, report: Report) -> ReachLayer:
    needs = tuple(sorted({it.needs for it in report.reached} - {""}))
    passed = _passed_floors(level, report)
    normal = _marks(level.layout(), report, needs, passed, False)
    flipped = (
        _marks(level.layout(True), report, needs, passed, True) if level.alternates else normal
    )
    return ReachLayer(level.id, needs, normal, flipped)


def far_from_edits(reached: Iterable[Reached], old: Level, new: Level) -> list[Reached]:
    """Return those places of an earlier search that are shown until the next one is complete."""
    edited = set(edited_sectors(old, new))
    near = {(x + i, z + k) for x, z in edited for i, k in product(_NEAR, _NEAR)}
    points = ((it, it.place.point) for it in reached)
    return [it for it, (x, _, z) in points if (x // SECTOR, z // SECTOR) not in near]


def combined(earlier: Sequence[Reached], so_far: Iterable[Reached]) -> tuple[Reached, ...]:
    """Return the earlier places, which know what they need, and those that are new."""
    known = {it.place for it in earlier}
    return (*earlier, *(it for it in so_far if it.place not in known))


def _marks(
    layout: Mapping[Id, Room],
    report: Report,
    needs: Sequence[Id],
    passed: Sequence[Place],
    is_flipped: bool,
) -> dict[Id, Ints]:
    grids = {name: _unreached(room) for name, room in layout.items()}

    def mark(place: Place, value: int) -> None:
        if (room := layout.get(place.room)) and room.is_inner(place.cell):
            grids[place.room][place.cell] = value

    for place in report.deaths:
        mark(place, Mark.KILLS)
    values = {"": int(Mark.REACHED)} | {name: Mark.NEEDS + n for n, name in enumerate(needs)}
    # Of a sector's places, one that needs nothing is marked last.
    for it in sorted(report.reached, key=lambda it: not it.needs):
        if it.posture not in _OFF_THE_FLOOR and it.is_flipped in (None, is_flipped):
            mark(it.place, values[it.needs])
    _mark_passed(grids, passed)
    for lock in report.soft_locks:
        # Where an item is to blame, the sectors are harmless at other times.
        for place in () if lock.item else lock.places:
            mark(place, Mark.SOFT_LOCK)
    for name, room in sorted(layout.items(), key=lambda it: it[1].heights[0]):
        for cell, other in room.portal_rooms[Side.FLOOR].items():
            below = layout.get(other)
            is_empty = grids[name][cell] == Mark.UNREACHED
            if is_empty and below and below.has_cell(under := below.cell_of(room, cell)):
                grids[name][cell] = grids[other][under]
    return {layout[name].id: grid for name, grid in grids.items()}


def _passed_floors(level: Level, report: Report) -> list[Place]:
    """Return the floors that the route runs over, in order, but for those of rooms that flip."""
    places = []
    for x, y, z in (point for stretch in report.route for point in stretch.trail):
        room = level.rooms.get(room_at(level, (x, y + CLICK, z)))
        if room and room.id not in level.flip_partners:
            cell = room.cell_at(x, z)
            if abs(y - room.floor.item(cell) * CLICK) <= CLICK:
                places.append(Place(room.id, cell, (x, y, z)))
    return places


def _mark_passed(grids: Mapping[Id, Ints], passed: Sequence[Place]) -> None:
    """Mark floors where the hero never rests, such as a timed doorway, like those that follow."""
    marks = [grids[it.room].item(it.cell) for it in passed]
    last = next((it for it in reversed(marks) if it >= Mark.REACHED), int(Mark.REACHED))
    for place in reversed(passed):
        grid = grids[place.room]
        if grid[place.cell] == Mark.UNREACHED:
            grid[place.cell] = last
        elif grid[place.cell] >= Mark.REACHED:
            last = grid.item(place.cell)


def _unreached(room: Room) -> Ints:
    """Return a room's marks before any search. Nobody can stand on a slide, so it gets none."""
    grid = np.zeros(room.size, np.int32)
    grid[1:-1, 1:-1] = (room.flags[1:-1, 1:-1] & int(Flag.WALL) == 0) * Mark.UNREACHED
    for cell in slides_in(room):
        grid[cell] = Mark.NONE
    return grid
