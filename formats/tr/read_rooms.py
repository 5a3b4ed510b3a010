"""Reading a level's rooms, and the triggers in their floor data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id, frozen
from engine.model.heights import CLICK, SECTOR, ceiling_planes, floor_planes
from engine.model.lights import Light
from engine.model.room import Cell, Decal, Flag, Portal, Prop, Room, Side
from engine.model.trigger import Trigger
from formats.tr.container import Sections
from formats.tr.floor_data import decode
from formats.tr.ids import id_of
from formats.tr.layout import NO_ROOM, WALL_HEIGHT, Records, layout_of
from formats.tr.read_art import faces_of, read_billboard
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y, light_of

WATER = 1


def read_room(
    sections: Sections, number: int, floor_data: Sequence[int]
) -> tuple[Room, list[Trigger]]:
    raw = sections.rooms[number]
    if raw.x % SECTOR or raw.z % SECTOR:
        raise ValueError(f"room {number} does not lie on the sector grid")
    sectors = raw.sectors.reshape(raw.width, raw.depth)
    is_wall = sectors["floor"] == WALL_HEIGHT
    flags = np.where(is_wall, int(Flag.WALL), 0)
    floor_slope, ceiling_slope = np.zeros((2, *sectors.shape, 2), np.int32)
    portals: dict[tuple[Side, Id], list[Cell]] = defaultdict(list)
    triggers: dict[Trigger, set[Cell]] = defaultdict(set)

    for x, z in np.argwhere(sectors["floor_data"]).tolist():
        entries, _ = decode(floor_data, int(sectors[x, z]["floor_data"]))
        floor_slope[x, z], ceiling_slope[x, z] = entries.floor_slope, entries.ceiling_slope
        if entries.lava:
            flags[x, z] |= Flag.LAVA
        if entries.portal:
            portals[Side.WALL, entries.portal].append((x, z))
        if entries.trigger:
            triggers[entries.trigger].add((x, z))
    for side, field in ((Side.FLOOR, "below"), (Side.CEILING, "above")):
        for x, z in np.argwhere(sectors[field] != NO_ROOM).tolist():
            portals[side, id_of("room", int(sectors[field][x, z]))].append((x, z))

    mesh, decals = _read_geometry(sections, raw)
    room = Room(
        id_of("room", number),
        f"Room {number}",
        raw.x // SECTOR,
        raw.z // SECTOR,
        # A wall has no heights of its own. These are what it gets if it is opened up.
        floor_corners=floor_planes(
            np.where(is_wall, -raw.bottom // CLICK, -frozen(sectors["floor"])), floor_slope
        ),
        ceiling_corners=ceiling_planes(
            np.where(is_wall, -raw.top // CLICK, -frozen(sectors["ceiling"])), ceiling_slope
        ),
        flags=frozen(flags),
        portals=tuple(
            Portal(side, other, tuple(cells)) for (side, other), cells in portals.items()
        ),
        water=bool(raw.flags & WATER),
        alternate=id_of("room", raw.alternate) if raw.alternate >= 0 else "",
        ambient=DARKEST_SHADE - raw.ambient,
        lights=tuple(_read_lights(raw.lights, number)),
        props=tuple(_read_props(raw.statics, number)),
        decals=decals,
        mesh=mesh,
    )
    return room, [
        replace(trigger, id=f"trigger-{number}-{area[0][0]}-{area[0][1]}", room=room.id, cells=area)
        for trigger, cells in triggers.items()
        for area in _connected_areas(cells)
    ]


def _read_geometry(sections: Sections, raw: Sections) -> tuple[Mesh, tuple[Decal, ...]]:
    geometry = layout_of(sections.game).room_geometry.parse(raw.geometry.tobytes())
    vertices = flip_y(geometry.vertices["position"])
    light, _ = light_of(geometry.vertices["shade"], sections.game)
    decals = tuple(
        Decal(
            read_billboard(sections, sprite),
            flip_point(geometry.vertices["position"][vertex] + np.array((raw.x, 0, raw.z))),
            int(light[vertex]),
        )
        for vertex, sprite in geometry.sprites.tolist()
    )
    return Mesh(
        vertices, *faces_of(geometry.quads, geometry.triangles, sections.game), light, frozen([])
    ), decals


def _read_lights(rows: Records, room: int) -> Iterator[Light]:
    for number, (position, strength, reach) in enumerate(
        rows[["position", "strength", "reach"]].tolist()
    ):
        yield Light(flip_point(position), strength, reach, f"light-{room}-{number}")


def _read_props(rows: Records, room: int) -> Iterator[Prop]:
    for number, (position, yaw, shade, *_, kind) in enumerate(rows.tolist()):
        scenery, light = id_of("scenery", kind), DARKEST_SHADE - shade
        yield Prop(scenery, flip_point(position), yaw, light, f"prop-{room}-{number}")


def _connected_areas(cells: set[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Yield the groups of adjacent cells, each of which becomes one trigger."""
    remaining = set(cells)
    while remaining:
        area = [min(remaining)]
        remaining.remove(area[0])
        for x, z in area:
            beside = {(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)} & remaining
            remaining -= beside
            area += beside
        yield tuple(sorted(area))
