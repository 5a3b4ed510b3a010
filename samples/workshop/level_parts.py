"""Short ways to write a level's items and triggers, and to put a level together from them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from engine.model.base import Id, Table
from engine.model.level import Item, Level, Viewpoint
from engine.model.room import Cell
from engine.model.trigger import Action, ActionKind, Shot, Trigger, TriggerKind
from formats.naming import slug
from samples.workshop.room_builder import NORTH, RoomSpec, build_rooms

Part: TypeAlias = Item | Trigger | Viewpoint

_KIND_OF = {"lever": TriggerKind.SWITCH, "keyhole": TriggerKind.KEY, "key": TriggerKind.PICKUP}


def build_level(name: str, rooms: Sequence[RoomSpec], parts: Sequence[Part]) -> Level:
    return Level(
        slug(name),
        name,
        Table(build_rooms(rooms)),
        Table(part for part in parts if isinstance(part, Item)),
        Table(part for part in parts if isinstance(part, Trigger)),
        Table(part for part in parts if isinstance(part, Viewpoint)),
    )


def item(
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


def trigger(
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


def source_trigger(
    source: Id, name: Id, room: RoomSpec, cell: Cell, *targets: Id | Action, timer: int = 0
) -> Trigger:
    kind = _KIND_OF[source.partition("-")[0]]
    return trigger(name, room, [cell], *targets, kind=kind, source=source, timer=timer)


def camera_actions(viewpoint: Id, subject: Id, seconds: int) -> tuple[Action, Action]:
    camera = Action(ActionKind.CAMERA, viewpoint, shot=Shot(seconds))
    return camera, Action(ActionKind.LOOK_AT, subject)
