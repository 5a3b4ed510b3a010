"""Checks of room geometry: one-way portals, illegal slopes and untextured faces."""

from collections.abc import Iterator
from functools import partial

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.portals import OPPOSITE, one_way_wall_portals, openings_of, repair_portals
from engine.model.level import Level
from engine.model.room import Portal, Room


def check_portals(subject: LevelContext) -> Iterator[Problem]:
    """Report portals that have no matching portal back."""
    level = subject.level
    for room in level.rooms:
        for portal in room.portals:
            other = level.layout_containing(room.id).get(portal.room)
            if other is None or not _leads_back(level, room, portal, other):
                ending = (
                    f"to {other.name} has no way back"
                    if other
                    else "leads to no room of its flip state"
                )
                yield Problem(
                    f"The {portal.side} portal from {room.name} {ending}.",
                    subject.at_cells(room.id, portal.cells),
                    Fix("Repair its portals", partial(repair_portals, room_id=room.id)),
                )


def _leads_back(level: Level, room: Room, portal: Portal, other: Room) -> bool:
    """Return whether `other` has the opposite portal, or the portal is one-way by design."""
    has_way_back = any(
        each.room == level.base_room_id(room.id) and each.side is OPPOSITE[portal.side]
        for each in other.portals
    )
    harmless = set() if has_way_back else one_way_wall_portals(level, room, set(openings_of(room)))
    return has_way_back or all((portal.side, c, portal.room) in harmless for c in portal.cells)
