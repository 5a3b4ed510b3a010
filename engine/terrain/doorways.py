"""Which sectors a shut door or a push block fills."""

from collections.abc import Mapping
from operator import itemgetter

from engine.model.base import FULL_TURN, Id, Table
from engine.model.incremental import finish, per_row
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.model.room import Cell, Flag, Room, Side

_BEHIND = {0: (0, -1), FULL_TURN // 4: (-1, 0), FULL_TURN // 2: (0, 1)}


def doorway(door: Item, layout: Mapping[Id, Room]) -> list[tuple[Id, Cell]]:
    """Return the sector behind a door and, if that is a portal, the portal that leads back."""
    room = layout.get(door.room)
    if room is None:
        return []
    x, z = room.cell_at(door.position[0], door.position[2])
    step_x, step_z = _step_behind(door)
    behind = (x + step_x, z + step_z)
    beyond = room.portal_rooms[Side.WALL].get(behind)
    if beyond is None or beyond not in layout:
        return [(door.room, behind)]
    return [(door.room, behind), (beyond, layout[beyond].cell_of(room, (x, z)))]


def blockable_cells(level: Level, objects: Table[Object]) -> frozenset[tuple[Id, Cell]]:
    """Return the sectors that a door blocks or a push block starts on, in either flip state."""
    cells: set[tuple[Id, Cell] | None] = set()
    blocks = ("push block", "sliding pillar")
    for behaviours, place in ((("door",), _blocked_sector), (blocks, _sector_under)):
        object_ids = {obj.id for obj in objects if obj.behaviour in behaviours}
        items = {item.id: item for item in level.items if item.object in object_ids}
        for flipped in (False, True) if level.alternates else (False,):
            places = per_row(level, (place, flipped), place, items, level.layout(flipped))
            cells.update(finish(places).values())
    return frozenset(filter(None, cells))


def _sector_under(block: Item, layout: Mapping[Id, Room]) -> tuple[Id, Cell] | None:
    home = layout.get(block.room)
    return (home.id, home.cell_at(block.position[0], block.position[2])) if home else None


def _step_behind(door: Item) -> Cell:
    return _BEHIND.get(door.yaw % FULL_TURN, (1, 0))


def _blocked_sector(door: Item, layout: Mapping[Id, Room]) -> tuple[Id, Cell] | None:
    """Return the sector whose box a door blocks. At a portal, pick the side that hinders least."""
    step_x, step_z = _step_behind(door)
    floors = []
    for (name, cell), away in zip(doorway(door, layout), (1, -1), strict=False):
        room = layout[name]
        home = layout.get(room.portal_rooms[Side.WALL].get(cell, name), room)
        x, z = home.cell_of(room, cell)
        is_marked = home.has_cell((x, z)) and bool(home.flags[x, z] & Flag.BLOCKABLE)
        open_sides = sum(_is_open(home, (x + n * step_z, z + n * step_x)) for n in (1, -1))
        # A corridor that runs past the door would be cut in two.
        cuts = open_sides == 2 and not _is_open(home, (x + away * step_x, z + away * step_z))
        floors.append(((not is_marked, cuts, open_sides), (home.id, (x, z))))
    return min(floors, key=itemgetter(0))[1] if floors else None


def _is_open(room: Room, cell: Cell) -> bool:
    return cell in room.portal_rooms[Side.WALL] or (room.is_inner(cell) and not room.is_wall(cell))
