"""The tomb's level: its items, triggers and fixed cameras."""

from collections.abc import Iterable, Iterator

from engine.model.base import Id, Table
from engine.model.level import Item, Level, Viewpoint
from engine.model.room import Cell
from engine.model.trigger import Action, ActionKind, Shot, Trigger, TriggerKind
from formats.naming import slug
from samples.workshop.room_builder import RoomSpec, build_rooms
from samples.workshop.tomb.legend import EAST, NORTH, SOUTH, WEST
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


_KIND_OF = {"lever": TriggerKind.SWITCH, "keyhole": TriggerKind.KEY, "key": TriggerKind.PICKUP}


def level() -> Level:
    parts = [*_upper_parts(), *_lower_parts()]
    return Level(
        "tomb",
        "Tomb",
        Table(build_rooms(_ROOMS)),
        Table(part for part in parts if isinstance(part, Item)),
        Table(part for part in parts if isinstance(part, Trigger)),
        Table(part for part in parts if isinstance(part, Viewpoint)),
    )


def _upper_parts() -> Iterator[Item | Trigger | Viewpoint]:
    yield _item("Hero", HALL, (5, 3))
    yield _item("Small medipack 1", HALL, (1, 1))
    yield _item("Lever 1", HALL, (4, 11))
    yield _item("Door 1", HALL, (5, 11), SOUTH)
    yield _source_trigger("lever-1", "first-door", HALL, (4, 11), "door-1")

    yield _item("Bat 1", GALLERY, (3, 11), SOUTH, height=10, hidden=True)
    yield _trigger("bat", GALLERY, [(x, 9) for x in range(1, 6)], "bat-1")

    # The wolves wake before the hero can see them, and cannot climb the ledge that it comes in on.
    yield _item("Wolf 1", DEN, (6, 7), SOUTH)
    yield _item("Wolf 2", DEN, (2, 5), EAST)
    yield _trigger("ambush", GALLERY, GALLERY.cells("d"), "wolf-1", "wolf-2")
    yield _item("Small medipack 2", DEN, (5.5, 8))

    # The climber gets up every terrace but the key's, and only the bats reach that.
    yield _item("Climber 1", TERRACES, (12, 8), SOUTH, hidden=True)
    yield _trigger("guardian", TERRACES, TERRACES.cells("6"), "climber-1")
    yield _item("Key 1", TERRACES, (7, 9))
    yield _item("Bat 2", TERRACES, (5, 2), height=12, hidden=True)
    yield _item("Bat 3", TERRACES, (9, 2), height=13, hidden=True)
    yield _source_trigger("key-1", "key-taken", TERRACES, (7, 9), "bat-2", "bat-3")
    yield _item("Keyhole 1", TERRACES, (12, 4), EAST)
    yield _item("Door 2", TERRACES, (12, 3), WEST)
    yield _source_trigger("keyhole-1", "locked-door", TERRACES, (12, 4), "door-2")

    yield _item("Push block 1", YARD, (4, 3))
    yield _item("Door 3", YARD, (6, 1))
    yield _trigger("weight", YARD, YARD.cells("*"), "door-3", kind=TriggerKind.HEAVY)
    yield _item("Large medipack 1", YARD, (8, 3))

    yield _item("Lever 2", COLONNADE, (1, 9), SOUTH)
    yield _item("Door 4", COLONNADE, (3, 1))
    yield Viewpoint("far-door", "Far door", COLONNADE.at(3.4, 6, 6), COLONNADE.id)
    yield _item("Camera target 1", COLONNADE, (3, 1.6), height=4)
    shown = _camera_actions("far-door", "camera-target-1", seconds=2)
    yield _source_trigger("lever-2", "timed-door", COLONNADE, (1, 9), "door-4", *shown, timer=16)


def _lower_parts() -> Iterator[Item | Trigger | Viewpoint]:
    yield _item("Treasure 1", GROTTO, (4, 2))
    yield _trigger("secret", GROTTO, [(3, 2)], Action(ActionKind.SECRET))

    yield _item("Lever 3", CISTERN, (11, 5))
    yield _item("Camera target 2", CISTERN, (6, 5), height=2)
    yield Viewpoint("sluices", "Sluices", CISTERN.at(10, 2, 8), CISTERN.id)
    flood = Action(ActionKind.FLIP_MAP), *_camera_actions("sluices", "camera-target-2", seconds=3)
    # A room's triggers flip with it, so the lever needs one in each state.
    for name, room in (("flood", CISTERN), ("drain", FLOODED_CISTERN)):
        yield _source_trigger("lever-3", name, room, (11, 5), *flood)
    yield _item("Small medipack 3", BASIN, (6, 4))

    yield _item("Boulder 1", RAMP, (2, 11), SOUTH)
    yield _trigger("rockfall", RAMP, [(x, 4) for x in range(1, 4)], "boulder-1")

    # With a timer it comes down again, for whoever has fallen off.
    yield _item("Lift 1", SHAFT, (5, 1))
    yield _trigger("ascent", SHAFT, [(5, 1)], "lift-1", kind=TriggerKind.PAD, timer=2)

    yield _trigger("exit", VAULT, VAULT.cells("x"), Action(ActionKind.END_LEVEL))


def _item(
    name: str,
    room: RoomSpec,
    cell: tuple[float, float],
    yaw: int = NORTH,
    height: int | None = None,
    hidden: bool = False,
) -> Item:
    """Return an item of the object that `name`, without its number, names."""
    object_id = slug(name.rstrip("0123456789 "))
    return Item(slug(name), name, object_id, room.id, room.at(*cell, height), yaw, hidden=hidden)


def _trigger(
    name: Id,
    room: RoomSpec,
    cells: Iterable[Cell],
    *targets: Id | Action,
    kind: TriggerKind = TriggerKind.TRIGGER,
    source: Id = "",
    timer: int = 0,
) -> Trigger:
    actions = tuple(Action(ActionKind.ITEM, it) if isinstance(it, str) else it for it in targets)
    return Trigger(name, kind, room.id, tuple(cells), actions, source, timer)


def _source_trigger(
    source: Id, name: Id, room: RoomSpec, cell: Cell, *targets: Id | Action, timer: int = 0
) -> Trigger:
    kind = _KIND_OF[source.partition("-")[0]]
    return _trigger(name, room, [cell], *targets, kind=kind, source=source, timer=timer)


def _camera_actions(viewpoint: Id, subject: Id, seconds: int) -> tuple[Action, Action]:
    camera = Action(ActionKind.CAMERA, viewpoint, shot=Shot(seconds))
    return camera, Action(ActionKind.LOOK_AT, subject)
