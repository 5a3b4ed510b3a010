"""The overlaps and zones of grown boxes."""

from collections.abc import Container, Mapping, Sequence

import numpy as np

from engine.model.heights import CLICK
from engine.model.navigation import NO_ZONE, ZoneKind
from formats.tr.tomb_editor_nav.boxes import EAST, NORTH, SOUTH, WEST, Edge, GrownBox
from formats.tr.tomb_editor_nav.floors import Floors

Pair = tuple[int, int]

_HIGHEST_STEP = {
    ZoneKind.GROUND_1: CLICK,
    ZoneKind.GROUND_2: CLICK,
    ZoneKind.GROUND_3: CLICK,
    ZoneKind.GROUND_4: 4 * CLICK,
}


def overlaps_of(
    boxes: Sequence[GrownBox], floors: Floors, overrides: Mapping[Pair, bool]
) -> list[tuple[int, ...]]:
    """Return each box's neighbours by number, with those of the flipped state alone last."""
    west, south, east, north = np.array([box.area for box in boxes], int).reshape(-1, 4).T
    found = []
    for number, box in enumerate(boxes):
        is_near = (west <= box.area[EAST] + 1) & (east >= box.area[WEST] - 1)
        is_near &= (south <= box.area[NORTH] + 1) & (north >= box.area[SOUTH] - 1)
        near = {*np.flatnonzero(is_near).tolist(), *(b for a, b in overrides if a == number)}
        shared = ((box.flip_states & boxes[other].flip_states, other) for other in near - {number})
        in_order = sorted((min(states), other) for states, other in shared if states)
        found.append(
            tuple(
                other
                for _, other in in_order
                if overrides.get((number, other), _are_linked(box, boxes[other], floors))
            )
        )
    return found


def _are_linked(one: GrownBox, other: GrownBox, floors: Floors) -> bool:
    """Return whether two boxes share floor, or the higher has the lower all along their edge.

    Ceilings do not count.
    """
    upper, lower = (other, one) if other.floor.height > one.floor.height else (one, other)
    west, south = map(max, upper.area[:EAST], lower.area[:EAST])
    east, north = map(min, upper.area[EAST:], lower.area[EAST:])
    if west <= east and south <= north:
        return upper.floor.height == lower.floor.height
    if south <= north and west == east + 1:
        side = EAST if upper.area[EAST] == east else WEST
        edge = Edge(side, upper.area[side], south, north)
    elif west <= east and south == north + 1:
        side = NORTH if upper.area[NORTH] == north else SOUTH
        edge = Edge(side, upper.area[side], west, east)
    else:
        return False
    for inner, outer in edge.steps():
        room = floors.room_of(upper.room, inner)
        floor = floors.look(room, outer)[1] if room else None
        if floor is None or floor.height != lower.floor.height:
            return False
    return True


def zones_of(
    boxes: Sequence[GrownBox],
    overlaps: Sequence[Sequence[int]],
    is_wet: Sequence[bool],
    forced: Container[Pair],
    kind: ZoneKind,
    flipped: bool,
) -> tuple[int, ...]:
    """Return each box's zone. The first box without one gives a new one to all that it reaches.

    A slope can be left and not entered, so this cannot be done by joining groups.
    """

    def can_enter(source: int, target: int, began_wet: bool) -> bool:
        if flipped not in boxes[target].flip_states:
            return False
        if kind is ZoneKind.FLY or (source, target) in forced:
            return True
        here, there = boxes[source].floor, boxes[target].floor
        is_step = abs(here.height - there.height) <= _HIGHEST_STEP[kind]
        is_step |= kind is ZoneKind.GROUND_4 and there.has_monkey_swing
        swims = kind is ZoneKind.GROUND_3 and is_wet[target]
        return not there.is_barred and (swims or (is_step and is_wet[target] == began_wet))

    zones, count = [NO_ZONE] * len(boxes), 0
    visited: dict[bool, set[int]] = {False: set(), True: set()}
    for start, began_wet in enumerate(is_wet):
        if zones[start] != NO_ZONE:
            continue
        count, reached, seen = count + 1, [start], visited[began_wet]
        seen.add(start)
        for box in reached:
            zones[box] = count if zones[box] == NO_ZONE else zones[box]
            new = [it for it in overlaps[box] if it not in seen and can_enter(box, it, began_wet)]
            seen.update(new)
            reached += new
    return tuple(zones)
