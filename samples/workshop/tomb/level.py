"""The tomb's level: its items, triggers and fixed cameras."""

from collections.abc import Iterator

from engine.model.level import Level, Viewpoint
from engine.model.trigger import Action, ActionKind, TriggerKind
from samples.workshop.level_parts import (
    Part,
    build_level,
    camera_actions,
    item,
    source_trigger,
    trigger,
)
from samples.workshop.room_builder import EAST, SOUTH, WEST
from samples.workshop.tomb.lower_rooms import (
    BASIN,
    CHUTE,
    CISTERN,
    FLOODED_CISTERN,
    GROTTO,
    POOL,
    POOL_BED,
    RAMP,
    SHAFT,
    VAULT,
)
from samples.workshop.tomb.upper_rooms import COLONNADE, DEN, GALLERY, HALL, TERRACES, YARD

_ROOMS = (
    *(HALL, GALLERY, DEN, TERRACES, YARD, COLONNADE),
    *(CHUTE, POOL, POOL_BED, GROTTO, CISTERN, BASIN, RAMP, SHAFT, VAULT),
)


def level() -> Level:
    return build_level("Tomb", _ROOMS, [*_upper_parts(), *_lower_parts()])


def _upper_parts() -> Iterator[Part]:
    yield item("Hero", HALL, (5, 3))
    yield item("Small medipack 1", HALL, (1, 1))
    yield item("Lever 1", HALL, (4, 11))
    yield item("Door 1", HALL, (5, 11), SOUTH)
    yield source_trigger("lever-1", "first-door", HALL, (4, 11), "door-1")

    yield item("Bat 1", GALLERY, (3, 11), SOUTH, height=10, hidden=True)
    yield trigger("bat", GALLERY, [(x, 9) for x in range(1, 6)], "bat-1")

    # The wolves wake before the hero can see them, and cannot climb the ledge that it comes in on.
    yield item("Wolf 1", DEN, (6, 7), SOUTH)
    yield item("Wolf 2", DEN, (2, 5), EAST)
    yield trigger("ambush", GALLERY, GALLERY.cells("d"), "wolf-1", "wolf-2")
    yield item("Small medipack 2", DEN, (5.5, 8))

    # The climber gets up every terrace but the key's, and only the bats reach that.
    yield item("Climber 1", TERRACES, (12, 8), SOUTH, hidden=True)
    yield trigger("guardian", TERRACES, TERRACES.cells("6"), "climber-1")
    yield item("Key 1", TERRACES, (7, 9))
    yield item("Bat 2", TERRACES, (5, 2), height=12, hidden=True)
    yield item("Bat 3", TERRACES, (9, 2), height=13, hidden=True)
    yield source_trigger("key-1", "key-taken", TERRACES, (7, 9), "bat-2", "bat-3")
    yield item("Keyhole 1", TERRACES, (12, 4), EAST)
    yield item("Door 2", TERRACES, (12, 3), WEST)
    yield source_trigger("keyhole-1", "locked-door", TERRACES, (12, 4), "door-2")

    yield item("Push block 1", YARD, (4, 3))
    yield item("Door 3", YARD, (6, 1))
    yield trigger("weight", YARD, YARD.cells("*"), "door-3", kind=TriggerKind.HEAVY)
    yield item("Large medipack 1", YARD, (8, 3))

    yield item("Lever 2", COLONNADE, (1, 9), SOUTH)
    yield item("Door 4", COLONNADE, (3, 1))
    yield Viewpoint("far-door", "Far door", COLONNADE.at(3.4, 6, 6), COLONNADE.id)
    yield item("Camera target 1", COLONNADE, (3, 1.6), height=4)
    shown = camera_actions("far-door", "camera-target-1", seconds=2)
    yield source_trigger("lever-2", "timed-door", COLONNADE, (1, 9), "door-4", *shown, timer=16)


def _lower_parts() -> Iterator[Part]:
    yield item("Treasure 1", GROTTO, (4, 2))
    yield trigger("secret", GROTTO, [(3, 2)], Action(ActionKind.SECRET))

    yield item("Lever 3", CISTERN, (11, 5))
    yield item("Camera target 2", CISTERN, (6, 5), height=2)
    yield Viewpoint("sluices", "Sluices", CISTERN.at(10, 2, 8), CISTERN.id)
    flood = Action(ActionKind.FLIP_MAP), *camera_actions("sluices", "camera-target-2", seconds=3)
    # A room's triggers flip with it, so the lever needs one in each state.
    for name, room in (("flood", CISTERN), ("drain", FLOODED_CISTERN)):
        yield source_trigger("lever-3", name, room, (11, 5), *flood)
    yield item("Small medipack 3", BASIN, (6, 4))

    yield item("Boulder 1", RAMP, (2, 11), SOUTH)
    yield trigger("rockfall", RAMP, [(x, 4) for x in range(1, 4)], "boulder-1")

    # With a timer it comes down again, for whoever has fallen off.
    yield item("Lift 1", SHAFT, (5, 1))
    yield trigger("ascent", SHAFT, [(5, 1)], "lift-1", kind=TriggerKind.PAD, timer=2)

    yield trigger("exit", VAULT, VAULT.cells("x"), Action(ActionKind.END_LEVEL))
