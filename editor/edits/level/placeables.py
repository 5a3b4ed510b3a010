"""The Objects palette's entries, and the edit that places one in a level."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.level.things import Placed, Thing, free_name, put_things, shifted, standing_point
from engine.model.base import Id
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.project import Project
from engine.model.room import CLICK, SECTOR, Cell, Light, Prop

_HEIGHTS = {"underwater lever": 2 * CLICK}
"""Height above the floor, by behaviour. A swimmer cannot reach a lever on the floor."""


class StockKind(StrEnum):
    ITEM = "item"
    PROP = "prop"
    LIGHT = "light"
    CAMERA = "camera"
    CURRENT = "current"
    SOUND = "sound"


class Placeable(NamedTuple):
    """An entry of the Objects palette."""

    kind: StockKind
    name: str
    of: Id = ""
    """The id of the object, static mesh or sound to place, if it needs one."""


def stock_of(project: Project) -> Iterator[Placeable]:
    yield from (Placeable(StockKind.ITEM, obj.name, obj.id) for obj in project.objects)
    if project.levels:
        yield from (Placeable(StockKind.PROP, each.name, each.id) for each in project.scenery)
        yield Placeable(StockKind.LIGHT, "Light")
        yield Placeable(StockKind.CAMERA, "Camera")
        yield Placeable(StockKind.CURRENT, "Sink")
        if sound := project.sounds.first():
            yield Placeable(StockKind.SOUND, "Sound source", sound.id)


def place_stock(
    project: Project,
    level: Level,
    placeable: Placeable,
    identifier: Id,
    room: Id,
    cell: Cell,
    yaw: int = 0,
) -> Level:
    """Place items and static meshes on the floor, the rest at half height. The hero is moved."""
    where = level.rooms[room]
    home, at = standing_point(level, where, *where.centre_of(cell))
    if placeable.kind is StockKind.ITEM:
        behaviour = project.objects[placeable.of].behaviour
        is_hero = behaviour == "explorer"
        if is_hero and (
            hero := next((item for item in level.items if item.object == placeable.of), None)
        ):
            return put_things(level, [Placed(replace(hero, position=at, yaw=yaw), home)])
        first = f"{placeable.name} 1"  # An object's own name can end in a number, which must stay.
        name = placeable.name if is_hero else free_name(first, (item.name for item in level.items))
        item = Item(identifier, name, placeable.of, home, at, yaw)
        return put_things(level, [Placed(shifted(item, 0, _HEIGHTS.get(behaviour, 0), 0), home)])
    if placeable.kind is StockKind.PROP:
        return put_things(level, [Placed(Prop(placeable.of, at, yaw, id=identifier), home)])

    name = free_name(placeable.name, (each.name for each in level.viewpoints))
    mid_air: dict[StockKind, Thing] = {
        StockKind.LIGHT: Light(at, strength=2500, reach=2 * SECTOR, id=identifier),
        StockKind.CAMERA: Viewpoint(identifier, name, at, room),
        StockKind.CURRENT: Viewpoint(identifier, name, at, strength=4),
        StockKind.SOUND: SoundSource(identifier, placeable.of, at),
    }
    half_way_up = int(where.floor[cell] + where.ceiling[cell]) * CLICK // 2
    return put_things(
        level, [Placed(shifted(mid_air[placeable.kind], 0, half_way_up - at[1], 0), room)]
    )
