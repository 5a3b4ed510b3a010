"""Where the editor's camera stands to show a room or a level well."""

from collections.abc import Iterable, Mapping
from itertools import product

from editor.render.camera import Position
from engine.model.base import Id
from engine.model.room import CLICK, SECTOR, Room


def room_corners(rooms: Iterable[Room]) -> list[Position]:
    return [
        ((room.x + x) * SECTOR, float(height) * CLICK, (room.z + z) * SECTOR)
        for room in rooms
        for x, height, z in product((1, room.size[0] - 1), room.heights, (1, room.size[1] - 1))
    ]


def uncovering(rooms: Mapping[Id, Room], current: Room | None) -> Mapping[Id, Room]:
    """Without those that lie on top of the current room, whose floors would hide it."""
    if current is None:
        return rooms
    return {name: room for name, room in rooms.items() if not _covers(room, current)}


def _covers(upper: Room, lower: Room) -> bool:
    return (
        upper.heights[0] > lower.heights[0]
        and max(upper.x, lower.x) + 2 < min(upper.x + upper.size[0], lower.x + lower.size[0])
        and max(upper.z, lower.z) + 2 < min(upper.z + upper.size[1], lower.z + lower.size[1])
    )
