"""Which sectors a shut door or a push block fills."""

from collections.abc import Mapping

from engine.model.base import FULL_TURN, Id, Table
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.model.room import Cell, Room, Side

_BEHIND = {0: (0, -1), FULL_TURN // 4: (-1, 0), FULL_TURN // 2: (0, 1)}


def doorway(door: Item, layout: Mapping[Id, Room]) -> list[tuple[Id, Cell]]:
    """The sector behind the door and, if that is a portal, the portal that leads back."""
    room = layout.get(door.room)
    if room is None:
        return []
    x, z = room.cell_at(door.position[0], door.position[2])
    step_x, step_z = _BEHIND.get(door.yaw % FULL_TURN, (1, 0))
    behind = (x + step_x, z + step_z)
    beyond = room.leads_to[Side.WALL].get(behind)
    if beyond is None or beyond not in layout:
        return [(door.room, behind)]
    return [(door.room, behind), (beyond, layout[beyond].cell_of(room, (x, z)))]


def blockable_cells(level: Level, objects: Table[Object]) -> frozenset[tuple[Id, Cell]]:
    """The floors that a door can wall off or a push block starts on, in either flip state."""

    def placed(behaviour: str) -> list[Item]:
        kinds = {kind.id for kind in objects if kind.behaviour == behaviour}
        return [item for item in level.items if item.object in kinds]

    doors, blocks = placed("door"), placed("push block")
    cells = set()
    for layout in (level.layout(), level.layout(flipped=True)):
        for name, cell in (place for door in doors for place in doorway(door, layout)):
            room = layout[name]
            beyond = layout.get(room.leads_to[Side.WALL].get(cell, name), room)
            cells.add((beyond.id, beyond.cell_of(room, cell)))
        for block in blocks:
            if home := layout.get(block.room):
                cells.add((home.id, home.cell_at(block.position[0], block.position[2])))
    return frozenset(cells)
