"""Reading a level's rooms, and the triggers in their floor data."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import WHITE, Id, Ints, frozen
from engine.model.heights import CLICK, SECTOR, Corner
from engine.model.room import Cell, Decal, Flag, Portal, Room, Side
from engine.model.trigger import Trigger
from formats.tr.container import Sections
from formats.tr.floor_data import FloorData, decode
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.layout import NO_ROOM, WALL_HEIGHT, layout_of
from formats.tr.navigation import material_flags
from formats.tr.read_art import faces_of, read_billboard
from formats.tr.room_contents import read_lights, read_props
from formats.tr.sector_edits import CLIMBING, SectorEdit
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y, light_of
from formats.tr.surfaces import SIDES, SectorShape, read_sector

WATER = 1
_WORD = 1 << 16
PORTAL_FIELDS = {Side.FLOOR: "below", Side.CEILING: "above"}


def quicksand_flag(game: Game) -> int:
    """Return the room flag for quicksand, or 0 if the game has none."""
    return 0 if game in (Game.TR1, Game.TR2) else 0x80


def read_room(
    sections: Sections, number: int, floor_data: Sequence[int], edits: Mapping[Cell, SectorEdit]
) -> tuple[Room, list[Trigger]]:
    """Return a room and its triggers. `edits` are the TRXJ block's for its sectors."""
    raw, game = sections.rooms[number], sections.game
    if raw.x % SECTOR or raw.z % SECTOR:
        raise ValueError(f"room {number} does not lie on the sector grid")
    sectors = raw.sectors.reshape(raw.width, raw.depth)
    is_wall = sectors["floor"] == WALL_HEIGHT
    flags = np.where(is_wall, int(Flag.WALL), 0) | material_flags(sectors["box"], game)
    # A wall has no heights of its own. These are what it gets if it is opened up.
    floors = np.where(is_wall, -raw.bottom // CLICK, -frozen(sectors["floor"]))
    ceilings = np.where(is_wall, -raw.top // CLICK, -frozen(sectors["ceiling"]))
    corners = np.stack([floors, ceilings])[..., None].repeat(4, axis=-1)
    diagonals = np.zeros((2, *sectors.shape), np.int32)
    halves: dict[tuple[Side, Cell], Corner] = {}
    triggers: dict[Trigger, set[Cell]] = defaultdict(set)

    by_cell = _floor_data_by_cell(raw, floor_data, edits)
    for cell, entries in by_cell.items():
        flags[cell] |= entries.flags
        if entries.trigger:
            triggers[entries.trigger].add(cell)
        if entries.floor or entries.ceiling:
            shape = read_sector(
                floors.item(cell), entries.floor, ceilings.item(cell), entries.ceiling
            )
            flags[cell] |= Flag.HALF_WALL if shape.is_half_wall and not is_wall[cell] else 0
            for n, (side, it) in enumerate(zip(SIDES, (shape.floor, shape.ceiling), strict=True)):
                corners[n][cell], diagonals[n][cell] = it.corners, it.diagonal
                if it.open_half is not None:
                    halves[side, cell] = it.open_half

    mesh, decals = _read_geometry(sections, raw)
    room = Room(
        id_of("room", number),
        f"Room {number}",
        raw.x // SECTOR,
        raw.z // SECTOR,
        floor_corners=frozen(corners[0] * CLICK),
        ceiling_corners=frozen(corners[1] * CLICK),
        flags=frozen(flags),
        floor_diagonal=frozen(diagonals[0]),
        ceiling_diagonal=frozen(diagonals[1]),
        portals=tuple(
            Portal(
                side, to, tuple(at), tuple((c, halves[side, c]) for c in at if (side, c) in halves)
            )
            for (side, to), at in _portal_cells(raw, by_cell, edits).items()
        ),
        water=bool(raw.flags & WATER),
        quicksand=bool(raw.flags & quicksand_flag(game)),
        alternate=id_of("room", raw.alternate) if raw.alternate >= 0 else "",
        ambient=DARKEST_SHADE - raw.ambient,
        lights=tuple(read_lights(raw.lights, number, game)),
        props=tuple(read_props(raw.statics, number, game)),
        decals=decals,
        mesh=mesh,
    )
    open_floors = room.portal_rooms[Side.FLOOR].keys() - {cell for _, cell in room.open_halves}
    return room, [
        replace(
            trigger,
            id=f"trigger-{number}-{area[0][0]}-{area[0][1]}",
            room=room.id,
            cells=area,
            reaches_down=open_floors.isdisjoint(area),
        )
        for trigger, cells in triggers.items()
        for area in _connected_areas(cells)
    ]


def count_inexact_sectors(
    raw: Sections, floor_data: Sequence[int], edits: Mapping[Cell, SectorEdit]
) -> int:
    """Return how many of a room's sectors have a shape that is read as the nearest one."""
    entries = _floor_data_by_cell(raw, floor_data, edits)
    sectors = raw.sectors.reshape(raw.width, raw.depth)

    def shape(cell: Cell, it: FloorData) -> SectorShape:
        floor, ceiling = sectors[["floor", "ceiling"]][cell].tolist()
        return read_sector(-floor, it.floor, -ceiling, it.ceiling)

    return sum(not shape(*it).is_exact for it in entries.items() if it[1].floor or it[1].ceiling)


def _floor_data_by_cell(
    raw: Sections, floor_data: Sequence[int], edits: Mapping[Cell, SectorEdit]
) -> dict[Cell, FloorData]:
    """Return the floor data of each sector that has any, as the block's edits leave it."""
    starts = raw.sectors["floor_data"].reshape(raw.width, raw.depth)
    runs = {start: decode(floor_data, start)[0] for start in np.unique(starts).tolist()}
    found = {(x, z): runs[starts.item(x, z)] for x, z in np.argwhere(starts).tolist()}
    for (x, z), edit in edits.items():
        if x < raw.width and z < raw.depth:
            it = found.get((x, z), FloorData())
            found[x, z] = it._replace(
                floor=edit.floor or it.floor,
                ceiling=edit.ceiling or it.ceiling,
                flags=it.flags if edit.climbing is None else it.flags & ~CLIMBING | edit.climbing,
            )
    return found


def _portal_cells(
    raw: Sections, by_cell: Mapping[Cell, FloorData], edits: Mapping[Cell, SectorEdit]
) -> dict[tuple[Side, Id], list[Cell]]:
    """Return the cells that lead to each other room, by side."""
    found: dict[tuple[Side, Id], list[Cell]] = defaultdict(list)
    for cell, entries in by_cell.items():
        if entries.portal:
            found[Side.WALL, entries.portal].append(cell)
    for n, (side, field) in enumerate(PORTAL_FIELDS.items()):
        stored = raw.sectors[field].reshape(raw.width, raw.depth)
        beyond = np.where(stored == NO_ROOM, -1, stored.astype(int))
        for (x, z), edit in edits.items():
            if edit.neighbours and x < raw.width and z < raw.depth:
                beyond[x, z] = edit.neighbours[n]
        for x, z in np.argwhere(beyond >= 0).tolist():
            found[side, id_of("room", beyond.item(x, z))].append((x, z))
    return found


def _read_geometry(sections: Sections, raw: Sections) -> tuple[Mesh, tuple[Decal, ...]]:
    geometry = layout_of(sections.game).room_geometry.parse(raw.geometry.tobytes())
    vertices = _unwrapped(flip_y(geometry.vertices["position"]), raw)
    light, colours = light_of(geometry.vertices["shade"], sections.game)
    decals = tuple(
        Decal(
            read_billboard(sections, sprite),
            flip_point(flip_y(vertices[vertex]) + np.array((raw.x, 0, raw.z))),
            int(light[vertex]),
        )
        for vertex, sprite in geometry.sprites.tolist()
    )
    faces, tiles = faces_of(geometry.quads, geometry.triangles, sections.game)
    colours = frozen([]) if (colours == WHITE).all() else colours
    return Mesh(vertices, faces, tiles, light, frozen([]), colours=colours), decals


def _unwrapped(vertices: Ints, raw: Sections) -> Ints:
    """Return the vertices, with those past a room's 32nd sector put back from before its first.

    Past the 64th, 16 bits cannot tell them from those of the first sectors.
    """
    lengths = np.array([raw.width, 0, raw.depth]) * SECTOR
    return frozen(vertices + _WORD * ((vertices < 0) & (vertices + _WORD <= lengths)))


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
