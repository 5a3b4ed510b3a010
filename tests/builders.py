"""Small levels and runs, so that a test states only what matters to it."""

from functools import cache

from msgspec.structs import replace

from editor.edits.level.sectors import reshape
from editor.edits.paths import in_level
from engine.model.angles import HALF_TURN, QUARTER_TURN
from engine.model.base import Table
from engine.model.heights import CLICK
from engine.model.level import Item, Level
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from engine.nav.build import navigation_of
from engine.play import play
from samples import load_sample
from samples.workshop.sector_maps import link_walls, room_from_map

NORTH, EAST, SOUTH, WEST = 0, QUARTER_TURN, -HALF_TURN, -QUARTER_TURN

starter = cache(lambda: load_sample("tomb"))


def room(plan, name="room", x=1, z=1, **fields):
    """North is up; see `room_from_map`. At the default place, the south-west sector is (1, 1)."""
    return room_from_map(name, x, z, plan, **fields)


def item(kind, at, facing=EAST, name=None, **fields):
    """`at` is a sector of the level. `project` finds its room and stands it on the floor."""
    return Item(name or kind, name or kind, kind, "", (at[0], 0, at[1]), facing, **fields)


def trigger(kind, at, *targets, **fields):
    """On one sector of the level. A target is an item's name or an Action."""
    actions = tuple(Action(ActionKind.ITEM, t) if isinstance(t, str) else t for t in targets)
    return Trigger(f"{kind}-{at[0]}-{at[1]}", TriggerKind(kind), "", (at,), actions, **fields)


def project(*parts):
    """Rooms, items and triggers as a level, with the tomb sample's objects."""
    rooms = link_walls(*(part for part in parts if not isinstance(part, Item | Trigger)))

    def find(x, z):
        home = next(each for each in rooms if each.is_inner((x - each.x, z - each.z)))
        return home, (x - home.x, z - home.z)

    items, triggers = [], []
    for part in parts:
        if isinstance(part, Item):
            home, cell = find(part.position[0], part.position[2])
            x, z = home.centre_of(cell)
            position = (x, int(home.floor[cell]) * CLICK, z)
            items.append(replace(part, room=home.id, position=position))
        elif isinstance(part, Trigger):
            home, cell = find(*part.cells[0])
            triggers.append(replace(part, room=home.id, cells=(cell,)))
    level = Level("level", "Level", Table(rooms), Table(items), Table(triggers))
    return replace(starter(), levels=Table([level]), recordings=Table())


def navigation(of):
    return navigation_of(of.levels.first(), of.objects)


def reshaped(of, change, cells, *arguments, room="room"):
    """The project after one of the functions of `editor.edits.level.sectors`."""

    def edit(level):
        return reshape(level, room, lambda old: change(old, cells, *arguments))

    return in_level(of.levels.first().id, edit)(of)


class Run:
    def __init__(self, *parts):
        self.world = play(project(*parts), "level")
        self.events = []

    def __getitem__(self, name):
        return self.world.state.entities[name]

    @property
    def hero(self):
        return self.world.state.hero

    def hold(self, ticks, *buttons):
        for _ in range(ticks):
            self.events += self.world.step(set(buttons))
        return self

    def until(self, condition, *buttons, limit=900):
        """Hold the buttons until the condition holds, and say how many ticks that took."""
        for ticks in range(limit):
            if condition():
                return ticks
            self.hold(1, *buttons)
        raise AssertionError(f"it did not happen within {limit} ticks")

    def blocked_boxes(self):
        graph = self.world.graph()
        return {number for number in range(graph.size) if graph.box(number).is_blocked}

    def sector_of(self, name):
        return int(self[name].x) // 1024, int(self[name].z) // 1024
