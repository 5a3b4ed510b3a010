"""A level needs one hero."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.edits.level.things import Placed, put_things, remove_things, standing_point
from editor.edits.paths import new_id
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.nav.boxes import solid_floor


def check_hero(subject: LevelContext) -> Iterator[Problem]:
    """Report a level with no rooms, no hero or more than one hero."""
    heroes = list(subject.items("explorer"))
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
