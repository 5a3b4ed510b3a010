"""Generated levels at the original game's largest size, and multiples of it."""

import math

import numpy as np
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.heights import CLICK
from engine.model.level import Item, Level
from engine.model.lights import Light
from engine.model.room import Finish
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from samples.workshop.sector_maps import link_walls, room_from_map
from tests.builders import starter

ROOMS, ITEMS, SIDE = 139, 210, 6
"""Rooms of 6 by 6 sectors and their borders make 8,896 sectors."""


def retail_size(times=1):
    """Rooms in a square, all joined. The hero is in the first, and the other items are asleep."""
    random = np.random.RandomState(1)
    count = ROOMS * times
    columns = math.ceil(math.sqrt(count))
    apart = [_room(number, *divmod(number, columns), random) for number in range(count)]
    rooms = [
        link_walls(
            room, *(apart[n + step] for step in (-columns, -1, 1, columns) if 0 <= n + step < count)
        )[0]
        for n, room in enumerate(apart)
    ]
    items, triggers = [], []
    for number in range(ITEMS * times):
        room, cell = rooms[number % count], (1 + number // count, 1)
        kind = "hero" if not number else "door" if number % 10 == 0 else "wolf"
        x, z = room.centre_of(cell)
        position = (x, int(room.floor[cell]) * CLICK, z)
        items.append(Item(f"item-{number}", f"{kind} {number}", kind, room.id, position))
        if number:
            wake = (Action(ActionKind.ITEM, items[-1].id),)
            triggers.append(
                Trigger(f"pad-{number}", TriggerKind.PAD, room.id, ((cell[0], 6),), wake)
            )
    level = Level("level", "Level", Table(rooms), Table(items), Table(triggers))
    return replace(starter(), levels=Table([level]))


def _room(number, column, row, random):
    marks = random.choice([".", "1", "2", "#"], (SIDE, SIDE), p=(0.83, 0.11, 0.02, 0.04))
    marks[[0, -1], :2] = "."
    x, z = 1 + column * SIDE, 1 + row * SIDE
    return room_from_map(
        f"room-{number}",
        x,
        z,
        "\n".join(" ".join(line) for line in marks),
        finish=Finish("flagstones", "sandstone", "slate"),
        ambient=2000,
        lights=(Light(((x + 3) * 1024, 2000, (z + 3) * 1024), 2500, 2500),),
    )
