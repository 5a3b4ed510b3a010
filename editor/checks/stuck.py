"""Items in walls, under floors and outside their rooms."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from editor.checks.problem import Fix, Problem, Subject
from editor.edits.level.sectors import Area
from editor.edits.level.things import Placed, put_things, room_at, standing_point
from engine.model.level import Item, Level
from engine.model.room import CLICK, Room
from engine.nav.boxes import solid_floor
from engine.terrain.sector import WALL


def check(subject: Subject) -> Iterator[Problem]:
    # Scenery is often sunk into the floor on purpose.
    walkers = {item.id for item in subject.items("explorer", "creature")}
    for item in subject.level.items:
        floor = subject.terrain.floor_at(*item.position, item.room)
        if floor == WALL or (item.id in walkers and floor - item.position[1] > CLICK):
            fix = Fix("Move it to the nearest floor", partial(to_nearest_floor, item=item))
            place = "in a wall" if floor == WALL else "under the floor"
            yield Problem(f"{item.name} is {place}.", subject.at_item(item), fix)


def to_nearest_floor(
    level: Level, item: Item, usable: Callable[[Room], Area] = solid_floor
) -> Level:
    room = (
        level.rooms.get(item.room)
        or level.rooms.get(room_at(level, item.position))
        or level.rooms.first()
    )
    floors = np.argwhere(usable(room)) if room else np.zeros(0, int)
    if room is None or not len(floors):
        return level
    distances = ((floors - room.cell_at(item.position[0], item.position[2])) ** 2).sum(axis=1)
    home, position = standing_point(
        level, room, *room.centre_of(floors[distances.argmin()].tolist())
    )
    return put_things(level, [Placed(replace(item, position=position), home)])
