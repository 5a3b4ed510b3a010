"""Putting changed sectors, faces and floor data back into a level's rooms."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import CLICK, SECTOR, Cell, Flag, Room, Side
from engine.model.trigger import Trigger
from engine.terrain.faces import room_mesh
from formats.source import Unstorable
from formats.tr1 import floor_data, layout
from formats.tr1.container import Sections
from formats.tr1.ids import DARKEST_SHADE, id_of, number_of
from formats.tr1.layout import NO_ROOM, ROOM_GEOMETRY, U16, WALL_HEIGHT
from formats.tr1.read_art import upright

Numbers = Callable[[Id], int]

_MOST_FLOOR_DATA = 1 << 16


def write_rooms(sections: Sections, before: Level, after: Level) -> None:
    """`sections.rooms` and their sectors must be the caller's own copies."""
    layouts = {flipped: after.layout(flipped) for flipped in (False, True)}
    for raw, room in _paired(sections, after):
        if room is not before.rooms[room.id]:
            _write_sectors(raw, room)
        neighbours = layouts[room.id in after.alternates]
        if (mesh := room_mesh(room, neighbours)) is not before.rooms[room.id].mesh:
            _write_mesh(raw, mesh)
            _stretch_portals(raw, room, neighbours)


def write_floor_data(
    sections: Sections, before: Level, after: Level, old_numbers: Numbers, numbers: Numbers
) -> None:
    """Runs that still mean the same keep their words, and all keep their order."""
    words = sections.floor_data.tolist()
    old_triggers, new_triggers = _triggers_by_cell(before), _triggers_by_cell(after)
    users: dict[tuple[int, tuple[int, ...]], list[tuple[Sections, int]]] = {}
    changed = False
    for raw, room in _paired(sections, after):
        starts = raw.sectors["floor_data"].tolist()
        old_entries = _entries(before.rooms[room.id], old_triggers)
        pairs = zip(old_entries, _entries(room, new_triggers), strict=True)
        for sector, (start, (old, new)) in enumerate(zip(starts, pairs, strict=True)):
            try:
                run = floor_data.encode(new, numbers)
            except Unstorable as error:
                if old != new:
                    raise Unstorable(f"in {room.name}, {error}") from None
                run = None
            if run is None or (old == new and run == floor_data.encode(old, old_numbers)):
                run = words[start : floor_data.decode(words, start)[1]]
            else:
                changed = True
            users.setdefault((start or len(words), tuple(run)), []).append((raw, sector))
    if not changed:
        return
    packed = words[:1] or [0]
    for key in sorted(users):
        if len(packed) + len(key[1]) > _MOST_FLOOR_DATA:
            raise Unstorable(f"it needs more than {_MOST_FLOOR_DATA} words of floor data")
        for raw, sector in users[key]:
            raw.sectors["floor_data"][sector] = len(packed) if key[1] else 0
        packed.extend(key[1])
    sections.floor_data = np.array(packed, U16)


def _paired(sections: Sections, level: Level) -> Iterator[tuple[Sections, Room]]:
    return ((raw, level.rooms[id_of("room", number)]) for number, raw in enumerate(sections.rooms))


def _room_number(room: Id) -> int:
    number = number_of("room", room)
    assert number is not None
    return number


def _triggers_by_cell(level: Level) -> dict[tuple[Id, Cell], Trigger]:
    bare = {t.id: replace(t, id="", room="", cells=()) for t in level.triggers}
    return {(t.room, cell): bare[t.id] for t in level.triggers.by_id() for cell in t.cells}


def _entries(
    room: Room, triggers: Mapping[tuple[Id, Cell], Trigger]
) -> Iterator[floor_data.Entries]:
    floors, ceilings = room.floor_slope.tolist(), room.ceiling_slope.tolist()
    for (x, z), flags in np.ndenumerate(room.flags):
        portal = room.leads_to[Side.WALL].get((x, z))
        yield floor_data.Entries(
            _room_number(portal) if portal else None,
            tuple(floors[x][z]),
            tuple(ceilings[x][z]),
            bool(flags & Flag.LAVA),
            triggers.get((room.id, (x, z))),
        )


def _write_sectors(raw: Sections, room: Room) -> None:
    sectors = raw.sectors.reshape(room.size)
    is_wall = room.flags & Flag.WALL != 0
    sectors["floor"] = np.where(is_wall, WALL_HEIGHT, -room.floor)
    sectors["ceiling"] = np.where(is_wall, WALL_HEIGHT, -room.ceiling)
    for side, field in ((Side.FLOOR, "below"), (Side.CEILING, "above")):
        sectors[field] = NO_ROOM
        for cell, other in room.leads_to[side].items():
            sectors[field][cell] = NO_ROOM if is_wall[cell] else _room_number(other)
    if not is_wall.all():
        raw.bottom = max(raw.bottom, -CLICK * int(room.floor[~is_wall].min()))
        raw.top = min(raw.top, -CLICK * int(room.ceiling[~is_wall].max()))


def _write_mesh(raw: Sections, mesh: Mesh) -> None:
    geometry = ROOM_GEOMETRY.parse(raw.geometry.tobytes())
    faces, sprites = mesh.faces.copy(), geometry.sprites.copy()
    # Vertices that no face or sprite uses any more are left out.
    used = np.unique(np.concatenate([faces[faces >= 0], sprites["vertex"]]))
    faces = np.where(faces < 0, -1, np.searchsorted(used, faces))
    sprites["vertex"] = np.searchsorted(used, sprites["vertex"])
    geometry.sprites = sprites
    geometry.vertices = np.zeros(len(used), layout.ROOM_VERTEX)
    geometry.vertices["position"] = upright(mesh.vertices[used])
    geometry.vertices["shade"] = np.minimum(DARKEST_SHADE - mesh.light[used], DARKEST_SHADE - 1)
    textures = np.array([number_of("tile", tile) or 0 for tile in mesh.tiles])
    for name, dtype, corners in (("quads", layout.QUAD, 4), ("triangles", layout.TRIANGLE, 3)):
        chosen = (faces >= 0).sum(axis=1) == corners
        geometry[name] = np.zeros(chosen.sum(), dtype)
        geometry[name]["corners"] = faces[chosen, :corners]
        geometry[name]["texture"] = textures[chosen]
    raw.geometry = np.frombuffer(ROOM_GEOMETRY.build(geometry), U16)


def _stretch_portals(raw: Sections, room: Room, neighbours: Mapping[Id, Room]) -> None:
    """The game draws the next room only within a portal's outline, so that must span the gap."""
    raw.portals = raw.portals.copy()
    for portal in raw.portals:
        other, corners = neighbours.get(id_of("room", portal["room"])), portal["corners"]
        if other is None or portal["normal"][1]:
            continue
        step = np.sign(portal["normal"])[[0, 2]]
        low, high = (np.round(edge(corners, axis=0)[[0, 2]] / SECTOR) for edge in (np.min, np.max))
        first = (low - (step < 0)).astype(int)
        for offset in np.ndindex(*np.maximum(high - low, 1).astype(int)):
            near = (int(first[0] + offset[0]), int(first[1] + offset[1]))
            far = other.cell_of(room, (near[0] - int(step[0]), near[1] - int(step[1])))
            if not (room.holds(near) and other.holds(far)):
                continue
            if (room.flags[near] | other.flags[far]) & Flag.RESHAPED:
                heights = corners[:, 1]
                is_low = heights > heights.mean()
                bottom = -CLICK * max(room.floor[near], other.floor[far])
                top = -CLICK * min(room.ceiling[near], other.ceiling[far])
                heights[:] = np.where(is_low, np.maximum(heights, bottom), np.minimum(heights, top))
