"""All that can be placed in a level."""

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
"""Over the floor, by behaviour. A swimmer pulls a lever that it is level with, and cannot get down
to the floor."""


class StockKind(StrEnum):
    ITEM = "item"
    PROP = "prop"
    LIGHT = "light"
    CAMERA = "camera"
    CURRENT = "current"
    SOUND = "sound"


class Placeable(NamedTuple):
    kind: StockKind
    name: str
    of: Id = ""
    """The object, the scenery or the sound."""


def stock_of(project: Project) -> Iterator[Placeable]:
    yield from (Placeable(StockKind.ITEM, obj.name, obj.id) for obj in project.objects)
    if project.levels:
        yield from (Placeable(StockKind.PROP, each.name, each.id) for each in project.scenery)
        yield from (
            Placeable(k, k.capitalize())
            for k in (StockKind.LIGHT, StockKind.CAMERA, StockKind.CURRENT)
        )
        if sound := project.sounds.first():
            yield Placeable(StockKind.SOUND, "Sound source", sound.id)


def place_stock(
    project: Project,
    level: Level,
    stock: Placeable,
    identifier: Id,
    room: Id,
    cell: Cell,
    yaw: int = 0,
) -> Level:
    """Items and scenery stand on the floor, and the rest hangs over it. A level's hero is moved."""
    where = level.rooms[room]
    home, at = standing_point(level, where, *where.centre_of(cell))
    if stock.kind is StockKind.ITEM:
        behaviour = project.objects[stock.of].behaviour
        is_hero = behaviour == "explorer"
        if is_hero and (
            hero := next((item for item in level.items if item.object == stock.of), None)
        ):
            return put_things(level, [Placed(replace(hero, position=at, yaw=yaw), home)])
        first = f"{stock.name} 1"  # An object's own name can end in a number, which must stay.
        name = stock.name if is_hero else free_name(first, (item.name for item in level.items))
        item = Item(identifier, name, stock.of, home, at, yaw)
        return put_things(level, [Placed(shifted(item, 0, _HEIGHTS.get(behaviour, 0), 0), home)])
    if stock.kind is StockKind.PROP:
        return put_things(level, [Placed(Prop(stock.of, at, yaw, id=identifier), home)])

    name = free_name(stock.name, (each.name for each in level.viewpoints))
    hanging: dict[StockKind, Thing] = {
        StockKind.LIGHT: Light(at, strength=2500, reach=2 * SECTOR, id=identifier),
        StockKind.CAMERA: Viewpoint(identifier, name, at, room),
        StockKind.CURRENT: Viewpoint(identifier, name, at, strength=4),
        StockKind.SOUND: SoundSource(identifier, stock.of, at),
    }
    half_way_up = int(where.floor[cell] + where.ceiling[cell]) * CLICK // 2
    return put_things(
        level, [Placed(shifted(hanging[stock.kind], 0, half_way_up - at[1], 0), room)]
    )
