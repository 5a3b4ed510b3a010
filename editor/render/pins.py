"""Markers on the sector map for items, cameras, sinks, sound sources, lights and static meshes."""

from typing import NamedTuple

from editor.render import legend
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.markers import RoomMarker
from engine.model.objects import Object
from engine.model.room import Prop, Room


class Pin(NamedTuple):
    """A marker on the map, positioned in sectors. One with a yaw shows its direction."""

    id: Id
    name: str
    x: float
    z: float
    yaw: int | None
    colour: legend.Rgb


def entity_pin(identifier: Id, name: str, behaviour: str, x: float, z: float, yaw: int) -> Pin:
    colour = legend.ITEMS.get(behaviour, legend.OTHER_ITEM)
    return Pin(identifier, name, x / SECTOR, z / SECTOR, yaw, colour)


@identity_cache(keep=2)
def item_pins(items: Table[Item], objects: Table[Object]) -> list[tuple[Id, Pin]]:
    """Return (room id, pin) for each item."""
    behaviours = {obj.id: obj.behaviour for obj in objects}
    return [
        (
            it.room,
            entity_pin(it.id, it.name, behaviours.get(it.object, ""), *it.position[::2], it.yaw),
        )
        for it in items
    ]


def non_item_pins(level: Level, current: Room | None) -> list[Pin]:
    """Return pins for cameras, sinks, sounds, and the current room's lights and static meshes."""
    return [
        *(_pin(each, each.name, legend.VIEWPOINT) for each in level.viewpoints),
        *(_pin(each, "Sound", legend.SOUND) for each in level.sound_sources),
        *(_pin(each, "", legend.LIGHT) for each in (current.lights if current else ())),
        *(_pin(each, "", legend.PROP) for each in (current.props if current else ())),
    ]


def marker_pin(marker: RoomMarker) -> Pin:
    """Return a pin for something that is only kept. It is drawn, but cannot be selected."""
    return _pin(marker, marker.name, legend.MARKER)


def _pin(
    thing: Viewpoint | SoundSource | Light | Prop | RoomMarker, name: str, colour: legend.Rgb
) -> Pin:
    x, _, z = thing.position
    return Pin(thing.id, name, x / SECTOR, z / SECTOR, None, colour)
