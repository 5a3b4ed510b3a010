"""The 3D views' marks on all of a level's trigger and lava sectors, kept room by room."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from editor.render.scene import Colour, Marks, floor_marks
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.incremental import finish, latest, per_row
from engine.model.level import Level
from engine.model.posing import Floats
from engine.model.room import Cell, Flag, Room
from engine.terrain.trigger_map import Place, trigger_map

_NO_COLOUR = (0, 0, 0, 0)
_LAVA = int(Flag.LAVA)


@identity_cache(keep=2)
def trigger_marks(level: Level, shown: frozenset[Id], colour: Colour) -> Marks:
    on = trigger_map(level).on
    cells = latest(level, _by_room, (on,), lambda: _by_room(on))

    def corners(room: Room) -> Floats | None:
        return _corners(room, cells.get(room.id, ()))

    of_room = per_row(level, trigger_marks, corners, level.rooms.mapping, shared=(cells,))
    return _joined(finish(of_room), shown, colour)


@identity_cache(keep=2)
def lava_marks(level: Level, shown: frozenset[Id], colour: Colour) -> Marks:
    def corners(room: Room) -> Floats | None:
        return _corners(room, [(x, z) for x, z in np.argwhere(room.flags & _LAVA).tolist()])

    return _joined(finish(per_row(level, lava_marks, corners, level.rooms.mapping)), shown, colour)


def _by_room(places: Iterable[Place]) -> dict[Id, list[Cell]]:
    cells = defaultdict(list)
    for room, cell in places:
        cells[room].append(cell)
    return dict(cells)


def _corners(room: Room, cells: Sequence[Cell]) -> Floats | None:
    return floor_marks([(room, cells)], _NO_COLOUR).corners if cells else None


def _joined(of_room: Mapping[Id, Floats | None], shown: frozenset[Id], colour: Colour) -> Marks:
    corners = [it for name, it in of_room.items() if it is not None and name in shown]
    return Marks(np.concatenate([np.zeros((0, 3)), *corners]), colour)
