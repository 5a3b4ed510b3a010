"""Finding items that one side of a merge put on a floor that the other side moved."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.model.level import Item, Level
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL


def stranded_items(merged: Level, sides: Sequence[Level]) -> Iterator[Item]:
    """Yield each item that only the merge has left off the floor, put back onto it."""
    now, before = RoomTerrain(merged.layout()), [RoomTerrain(it.layout()) for it in sides]
    for item in merged.items:
        x, y, z = item.position
        floors = [
            terrain.floor_at(x, y, z, item.room)
            for side, terrain in zip(sides, before, strict=True)
            if (own := side.items.get(item.id)) and own.position == item.position
        ]
        if y in floors and (floor := now.floor_at(x, y, z, item.room)) not in (WALL, *floors):
            yield replace(item, position=(x, floor, z))
