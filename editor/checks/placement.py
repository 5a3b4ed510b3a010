"""Checks of item placement: one hero, and no item in a wall, under the floor or in the air."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from editor.checks.footing import footings
from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation, is_later_game
from editor.edits.level.sectors import Area
from editor.edits.level.things import Placed, put_things, remove_things, standing_point
from editor.edits.paths import new_id
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Item, Level, room_at
from engine.model.objects import Object
from engine.model.room import Prop, Room
from engine.nav.boxes import solid_floor
from engine.terrain.sector import WALL

_STANDING = (
    "door",
    "lever",
    "keyhole",
    "puzzle slot",
    "pick-up",
    "push block",
    "boulder",
    "sliding pillar",
    "lava wedge",
    "spikes",
)
"""Behaviours that only work on a floor. Other objects are often hung or sunk on purpose."""
_PLATFORMS = (
    "bridge",
    "trapdoor",
    "drawbridge",
    "crumbling floor",
    "lift",
    "push block",
    "sliding pillar",
)
_TOLERANCE = CLICK // 2


def check_item_positions(subject: LevelContext) -> Iterator[Problem | None]:
    """Report items that are in a wall, under the floor or floating."""
    level = subject.level
    grounded = {
        obj.id
        for obj in subject.project.objects
        if obj.behaviour in ("explorer", "creature", *_STANDING)
    }
    normal, flipped = (yield from footings(level)), (yield from footings(level, flipped=True))
    for item, footing in zip(level.items, normal.values(), strict=True):
        floor, y = footing.floor, item.position[1]
        if y == floor != WALL:
            continue
        if item.room and item.room not in level.rooms:
            continue  # The check of references reports it.
        if subject.is_simplified(item):
            continue
        gaps = y - floor, y - flipped[item.id].floor
        if floor == WALL:
            fix = Fix("Move it to the nearest floor", partial(to_nearest_floor, item=item))
            yield Problem(f"{item.name} is in a wall.", subject.at_item(item), fix)
        elif item.object not in grounded or min(map(abs, gaps)) < _TOLERANCE:
            continue
        elif y < floor or not _may_float(subject, item):
            moved = Placed(
                replace(item, position=(item.position[0], floor, item.position[2])), item.room
            )
            fix = Fix("Put it on the floor", partial(put_things, placed=[moved]))
            place = "under the floor" if y < floor else "floating above the floor"
            yield Problem(f"{item.name} is {place}.", subject.at_item(item), fix)


def _may_float(subject: LevelContext, item: Item) -> bool:
    """Return whether it flies, swims or drops in at the start, or has something to stand on."""
    obj, (x, y, z) = subject.project.objects[item.object], item.position
    if obj.behaviour == "explorer" or (obj.species and (obj.species.fly or obj.species.swims)):
        return True
    if is_later_game(subject.project) and obj.behaviour in ("door", "boulder"):
        return True  # Their builders hang gates, and boulders that drop.
    room = subject.level.rooms.get(item.room)
    others = [
        it for it in subject.items(*_PLATFORMS) if it is not item and it.position[1] <= y + CLICK
    ]
    under: list[Item | Prop] = [*others, *(room.props if room else ())]
    return any(max(abs(it.position[0] - x), abs(it.position[2] - z)) < SECTOR for it in under)


def to_nearest_floor(
    level: Level, item: Item, usable: Callable[[Room], Area] = solid_floor
) -> Level:
    """Move an item to the nearest `usable` sector of its room."""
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


def check_hero(subject: LevelContext) -> Iterator[Problem]:
    """Report a level with no rooms, no hero or more than one hero."""
    heroes = subject.items("explorer")
    if not subject.level.rooms:
        yield Problem("The level has no rooms.", ProblemLocation(subject.level.id))
    if not heroes:
        obj = next((k for k in subject.project.objects if k.behaviour == "explorer"), None)
        fix = (
            Fix(f"Place {obj.name}", partial(_with_hero, obj))
            if obj and subject.level.rooms
            else None
        )
        yield Problem(
            "The level has no start: no hero is placed.", ProblemLocation(subject.level.id), fix
        )
    for spare in heroes[1:]:
        fix = Fix(f"Delete {spare.name}", partial(remove_things, names=[spare.id]))
        yield Problem(
            f"{spare.name} is a second hero, which nobody controls.", subject.at_item(spare), fix
        )


def _with_hero(obj: Object, level: Level) -> Level:
    for room in level.layout().values():
        if floors := [(x, z) for x, z in np.argwhere(solid_floor(room)).tolist()]:
            home, position = standing_point(level, room, *room.centre_of(floors[len(floors) // 2]))
            return put_things(
                level, [Placed(Item(new_id("item"), obj.name, obj.id, home, position), home)]
            )
    return level
