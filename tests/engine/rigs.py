"""What the tests of the tomb rules add to `tests.builders`."""

from functools import reduce

import numpy as np
from msgspec.structs import replace

from engine.model.base import Table, frozen
from engine.model.events import EventKind
from engine.model.heights import floor_planes
from engine.model.room import Flag
from engine.model.trigger import ALL_BITS, Action, ActionKind
from engine.play import play
from samples.workshop.sector_maps import link_floors
from tests.builders import Run, item, project, room, starter

FLAT = ". . . . . . . ."


class Game(Run):
    """`changes` are functions that edit the project before it is played."""

    def __init__(self, *parts, changes=()):
        self.world, self.events = play(changed(project(*parts), changes), "level"), []

    @classmethod
    def of(cls, ready, start):
        game = cls()
        game.world = play(ready, "level", start=start)
        return game

    def told(self, kind):
        return [event.subject for event in self.events if event.kind is EventKind(kind)]

    def reach(self, state, *buttons, limit=900):
        """Hold the buttons until the hero is in a state."""
        return self.until(lambda: self.hero.state == state, *buttons, limit=limit)

    def rest(self):
        self.until(lambda: self.hero.animation.name == "stand")
        return self

    def walk_up(self):
        """Run on until something stops the hero."""
        self.hold(3, "forward")
        self.until(lambda: self.hero.speed == 0, "forward")
        return self.rest()

    def use(self):
        """Press action, and wait until the hero has finished what that started."""
        return self.hold(1, "action").hold(2).rest().hold(2)

    def put(self, name, x, z):
        """Stand an entity in the middle of a sector of its room."""
        entity = self[name]
        entity.x, entity.z = x * 1024 + 512, z * 1024 + 512
        entity.y = self.world.terrain.floor_at(entity.x, entity.y + 2048, entity.z, entity.room)
        return self


def changed(of, changes):
    return reduce(lambda so_far, change: change(so_far), changes, of)


def action(kind, target="", **fields):
    return Action(ActionKind(kind), target, **fields)


def awake(kind, at, facing, **fields):
    """An item that is on from the start."""
    return item(kind, at, facing, bits=ALL_BITS, **fields)


def level_with(**tables):
    """A change that adds rows to the level's tables, or replaces those with the same ids."""

    def change(of):
        level = of.levels.first()
        grown = {name: getattr(level, name).put(*rows) for name, rows in tables.items()}
        return replace(of, levels=Table([replace(level, **grown)]))

    return change


def moved(name, up=0, **fields):
    def change(of):
        old = of.levels.first().items[name]
        x, y, z = old.position
        return level_with(items=[replace(old, position=(x, y + up, z), **fields)])(of)

    return change


def objects_with(*kinds):
    return lambda of: replace(of, objects=of.objects.put(*kinds))


def respecied(name, **fields):
    obj = starter().objects[name]
    return objects_with(replace(obj, species=replace(obj.species, **fields)))


def sloped(of, along_x, *columns):
    slope = np.array(of.floor_slope)
    slope[list(columns), :, 0] = along_x
    return replace(of, floor_corners=floor_planes(of.floor, slope))


def molten(of, *columns):
    flags = np.array(of.flags)
    flags[list(columns), 1:-1] |= Flag.LAVA
    return replace(of, flags=frozen(flags))


def pool(plan, x, depth=8, water=True):
    """A change that sinks a room under the floor of the first, from sector (x, 1) on."""
    basin = room(plan, "pool", x, 1, height=0, water=water)
    basin = replace(basin, floor_corners=floor_planes(basin.floor - depth))
    return lambda of: level_with(rooms=link_floors(of.levels.first().rooms["room"], basin))(of)


def alternate(name, change):
    """A change that gives a room an alternate: itself after `change`, with the same triggers."""

    def add(of):
        old = of.levels.first().rooms[name]
        other = replace(change(old), id=f"{name}-flipped")
        own = (each for each in of.levels.first().triggers if each.room == name)
        copies = [replace(each, id=f"{each.id}-flipped", room=other.id) for each in own]
        return level_with(rooms=[replace(old, alternate=other.id), other], triggers=copies)(of)

    return add
