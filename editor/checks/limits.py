"""What the real Tomb Raider 1 can hold."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from editor.checks.problem import Problem, Subject, Where
from editor.edits.looks import mesh_of
from engine.model.art import Tile
from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.memo import by_identity, by_room
from engine.model.navigation import Navigation
from engine.model.room import Flag, Room, Side
from engine.terrain.trigger_map import trigger_map
from formats.tr1.layout import NO_ROOM, PAGE_SIZE
from formats.tr1.write_floor_data import MOST_FLOOR_DATA
from formats.tr1.write_textures import MOST_PAGES, MOST_TEXTURES


class Counter(NamedTuple):
    name: str
    used: int
    limit: int
    room: Id = ""
    """For a limit on each room, the one that is nearest to it."""


@by_identity(keep=2)
def counters(level: Level, tiles: Table[Tile], navigation: Navigation) -> list[Counter]:
    """Pages and floor data are estimates, since they are packed only when a level is saved."""
    textures, pages = _textures(tiles)
    rooms = list(level.rooms)
    vertices = max(((len(mesh_of(level, r.id).vertices), r.id) for r in rooms), default=(0, ""))
    side = max(((max(room.size), room.id) for room in rooms), default=(0, ""))
    triggers = sum(3 + len(trigger.actions) for trigger in trigger_map(level).on.values())
    return [
        Counter("rooms", len(rooms), NO_ROOM),
        Counter("items", len(level.items), 256),
        Counter("overlaps", sum(len(box.overlaps) for box in navigation.boxes), 16384),
        Counter("words of floor data", triggers + sum(map(_floor_data, rooms)), MOST_FLOOR_DATA),
        Counter("textures", textures, MOST_TEXTURES),
        Counter("texture pages", pages, MOST_PAGES),
        Counter("vertices in one room", vertices[0], 1500, vertices[1]),
        Counter("sectors along one room", side[0], 32, side[1]),
    ]


def check(subject: Subject) -> Iterator[Problem]:
    if subject.project.rules != "tr1":
        return
    for name, count, limit, room in counters(
        subject.level, subject.project.tiles, subject.navigation
    ):
        if count > limit:
            message = f"The level has {count:,} {name}, and Tomb Raider 1 takes {limit:,}."
            yield Problem(message, Where(subject.level.id, room))


@by_room
def _floor_data(room: Room) -> int:
    slopes = room.floor_slope.any(axis=2).sum() + room.ceiling_slope.any(axis=2).sum()
    return int(2 * (slopes + len(room.leads_to[Side.WALL])) + (room.flags & Flag.LAVA != 0).sum())


@by_identity(keep=2)
def _textures(tiles: Table[Tile]) -> tuple[int, int]:
    reach: dict[Id, list[tuple[float, float]]] = {}
    patches = [tile for tile in tiles if tile.image and tile.corners]
    for tile in patches:
        reach.setdefault(tile.image, []).extend(tile.corners)
    area = sum(float(np.prod(np.max(corners, axis=0))) for corners in reach.values())
    return len(patches), ceil(area / PAGE_SIZE**2)
