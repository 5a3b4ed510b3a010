"""The Objects palette's entries, and the edit that places one in a level."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.level.things import Placed, Thing, free_name, put_things, shifted, standing_point
from engine.model.base import Id
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.objects import Object, first_animation
from engine.model.project import Project
from engine.model.room import Cell, Prop
from formats.registry import room_format

_HIGHEST_SWORD = 11 * CLICK
"""A sword that hangs three sectors above the hero never drops."""
_HEIGHTS = {"underwater lever": 2 * CLICK}
"""Height above the floor, by behaviour. A swimmer cannot reach a lever on the floor."""
_DRAW_THEIR_PARTNER = ("explorer", "pick-up", "flame emitter", "lava fountain", "mist")


class PlaceableKind(StrEnum):
    """The kinds of thing that the Objects palette can place in a room."""

    ITEM = "item"
    PROP = "prop"
    LIGHT = "light"
    CAMERA = "camera"
    CURRENT = "current"
    SOUND = "sound"


class Placeable(NamedTuple):
    """An entry of the Objects palette."""

    kind: PlaceableKind
    name: str
    resource_id: Id = ""
    """The id of the object, static mesh or sound to place, if it needs one."""


def placeables_of(project: Project) -> Iterator[Placeable]:
    """Yield the palette's entries, leaving out objects that are only drawn as part of another."""
    parts = {part for obj in project.objects for part in _drawn_parts(obj)}
    parts |= {it.id for it in project.objects if room_format().is_never_placed(project, it)}
    for obj in project.objects:
        if obj.behaviour != "missile" and (obj.behaviour or obj.id not in parts):
            yield Placeable(PlaceableKind.ITEM, obj.name, obj.id)
    if project.levels:
        yield from (Placeable(PlaceableKind.PROP, each.name, each.id) for each in project.scenery)
        yield Placeable(PlaceableKind.LIGHT, "Light")
        yield Placeable(PlaceableKind.CAMERA, "Camera")
        yield Placeable(PlaceableKind.CURRENT, "Sink")
        loops = (it for it in project.sounds if it.again == "loop")
        if sound := next(loops, None) or project.sounds.first():
            yield Placeable(PlaceableKind.SOUND, "Sound source", sound.id)


def _drawn_parts(obj: Object) -> tuple[Id, ...]:
    """Return the objects that give this one its gun in the hands, flames, spray or extra moves."""
    row = obj.mechanism
    if row is None or obj.behaviour not in _DRAW_THEIR_PARTNER:
        return ()
    return row.partner, row.flame, row.extra_moves


def _working_height(obj: Object, headroom: int) -> int:
    """Return how far above the floor an object must be placed to work."""
    if obj.behaviour in ("falling ceiling", "falling sword"):
        keyframes = first_animation(obj).keyframes
        hanging = headroom - (round(int(keyframes.bounds[0, 3]) * obj.scale) if keyframes else 0)
        return max(min(hanging, _HIGHEST_SWORD) if obj.behaviour == "falling sword" else hanging, 0)
    if obj.behaviour in ("pedestal pick-up", "final relic") and obj.mechanism:
        return obj.mechanism.height
    return _HEIGHTS.get(obj.behaviour, 0)


def place_in_level(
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
    if placeable.kind is PlaceableKind.ITEM:
        obj = project.objects[placeable.resource_id]
        is_hero = obj.behaviour == "explorer"
        if is_hero and (
            hero := next(
                (item for item in level.items if item.object == placeable.resource_id), None
            )
        ):
            return put_things(level, [Placed(replace(hero, position=at, yaw=yaw), home)])
        first = f"{placeable.name} 1"  # An object's own name can end in a number, which must stay.
        name = placeable.name if is_hero else free_name(first, (item.name for item in level.items))
        item = Item(identifier, name, placeable.resource_id, home, at, yaw)
        over = level.rooms[home]
        headroom = int(over.ceiling[over.cell_at(at[0], at[2])]) * CLICK - at[1]
        return put_things(
            level, [Placed(shifted(item, 0, _working_height(obj, headroom), 0), home)]
        )
    if placeable.kind is PlaceableKind.PROP:
        return put_things(
            level, [Placed(Prop(placeable.resource_id, at, yaw, id=identifier), home)]
        )

    name = free_name(placeable.name, (each.name for each in level.viewpoints))
    light = Light(at, strength=2500, reach=2 * SECTOR, id=identifier)
    if where.splits is not None:  # Tomb Editor's rooms have its kind of light.
        light = replace(light, reach=5 * SECTOR, inner_reach=SECTOR)
    mid_air: dict[PlaceableKind, Thing] = {
        PlaceableKind.LIGHT: light,
        PlaceableKind.CAMERA: Viewpoint(identifier, name, at, room),
        PlaceableKind.CURRENT: Viewpoint(identifier, name, at, strength=4),
        PlaceableKind.SOUND: SoundSource(identifier, placeable.resource_id, at),
    }
    half_way_up = int(where.floor[cell] + where.ceiling[cell]) * CLICK // 2
    return put_things(
        level, [Placed(shifted(mid_air[placeable.kind], 0, half_way_up - at[1], 0), room)]
    )
