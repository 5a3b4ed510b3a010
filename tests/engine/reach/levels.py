"""Small levels whose answers are known."""

from engine.reach.level_reach import LevelReach
from tests.builders import item, project, room, trigger
from tests.engine.rigs import action, changed, level_with

NORTH, EAST, SOUTH, WEST = 0, 16384, -32768, -16384
HERO = item("hero", (1, 1))


def end_at(x, z=1):
    return trigger("pad", (x, z), action("end level"))


def course(plan, *parts, height=24, changes=()):
    """A room with the hero in its south-west sector, and the end in its south-east one."""
    width = len(plan.strip().splitlines()[-1].split())
    return changed(project(room(plan, height=height), HERO, end_at(width), *parts), changes)


def search(of):
    return LevelReach(of, "level").run()


def door(x, name="door", z=1):
    """A door that shuts the sector to the west of this one."""
    return item("door", (x + 1, z), EAST, name)


def with_room(change):
    return lambda of: level_with(rooms=[change(of.levels.first().rooms["room"])])(of)
