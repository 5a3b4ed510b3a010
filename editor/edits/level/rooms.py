"""Edits of whole rooms. A room and its flip room always have the same position and size."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress
from statistics import mode
from typing import Any

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from editor.edits.level import portals
from editor.edits.level.things import (
    Placed,
    free_name,
    put_things,
    remove_things,
    stands_on,
    things_in,
)
from editor.edits.level.transform import RoomTransform, cropped
from editor.edits.paths import Refused, new_id
from engine.model.base import NEUTRAL_LIGHT, Id, Table, frozen
from engine.model.heights import ceiling_planes, floor_planes
from engine.model.level import Item, Level, Viewpoint
from engine.model.navigation import LinkOverride
from engine.model.project import Project
from engine.model.room import (
    MAX_CLICKS,
    Cell,
    Finish,
    Flag,
    Rectangle,
    Room,
    Side,
    bounding_rectangle,
    cells_in,
)
from engine.model.soft_lock_keys import moved_keys
from engine.terrain.faces import room_mesh
from engine.terrain.lighting import relight
from engine.terrain.paints import face_places
from engine.terrain.polygons import CEILING, FLOOR

DEFAULT_HEIGHT = 12
MAX_ROOM_SIZE = 64
"""In sectors a side, limited as each edit rebuilds the room's mesh. Tomb Raider 1 allows 32."""


def draw_room(
    level: Level,
    identifier: Id,
    area: Rectangle,
    floor: int,
    finish: Finish,
    ambient: int = NEUTRAL_LIGHT,
) -> Level:
    """Add an empty room over an area given in level sectors."""
    west, south, east, north = area
    size = _require_size(area)
    floor = min(max(floor, -MAX_CLICKS), MAX_CLICKS - DEFAULT_HEIGHT)
    room = Room(
        identifier,
        free_name("Room", (each.name for each in level.rooms)),
        west - 1,
        south - 1,
        floor_planes(np.full(size, floor)),
        ceiling_planes(np.full(size, floor + DEFAULT_HEIGHT)),
        frozen(
            np.pad(np.zeros((east - west + 1, north - south + 1)), 1, constant_values=Flag.WALL)
        ),
        finish=finish,
        ambient=ambient,
    )
    return replace(level, rooms=level.rooms.put(room), navigation=None)


def stack_room(
    level: Level, room_id: Id, identifier: Id, side: Side, cells: Iterable[Cell]
) -> Level:
    """Add a room above or below these cells, with a portal to it."""
    room, cells = level.rooms[room_id], set(cells)
    west, south, east, north = bounding_rectangle(cells)
    floor = room.heights[1] if side is Side.CEILING else room.heights[0] - DEFAULT_HEIGHT
    if not -MAX_CLICKS <= floor <= MAX_CLICKS - DEFAULT_HEIGHT:
        raise Refused(f"Rooms stay within {MAX_CLICKS} clicks of height 0.")
    area = (room.x + west, room.z + south, room.x + east, room.z + north)
    level = draw_room(
        level, identifier, area, floor, _commonest_tiles(level, room), starting_ambient(room)
    )
    free = (cell for cell in cells if cell not in room.portal_rooms[side])
    return portals.open_portals(
        level, room_id, [portals.Opening(side, c, identifier) for c in free]
    )


def starting_ambient(like: Room | None) -> int:
    """Return a new room's ambient light: that of `like`, unless it relies on its lights."""
    return like.ambient if like and not like.lights else NEUTRAL_LIGHT


def starting_finish(project: Project, level: Level | None, like: Room | None) -> Finish:
    """Return a new room's default textures: those of `like`, or else the project's first."""
    if level and like:
        return _commonest_tiles(level, like)
    tiles = [tile.id for tile in project.tiles if tile.image] or [""]
    return Finish(tiles[0], *[tiles[1 % len(tiles)]] * 2)


def change_room(level: Level, room_id: Id, title: str = "", **fields: Any) -> Level:
    """Set a room's name (`title`) or other fields, such as water and ambient light."""
    old = level.rooms[room_id]
    new = relight(old, replace(old, name=title or old.name, **fields))
    if new == old:
        return level
    navigation = level.navigation if new.water == old.water else None
    return replace(level, rooms=level.rooms.put(new), navigation=navigation)


def _commonest_tiles(level: Level, room: Room) -> Finish:
    """Return the commonest floor, wall and ceiling tiles of a room."""
    if room.mesh is None:
        return room.finish
    mesh = room_mesh(room, level.layout_containing(room.id))
    is_floor, is_ceiling = (face_places(mesh)[:, 2] == it for it in (FLOOR, CEILING))

    def commonest(chosen: npt.NDArray[np.bool_]) -> Id:
        tiles = list(compress(mesh.tiles, chosen & (mesh.faces[:, 3] >= 0))) or mesh.tiles
        return mode(tiles) if tiles else ""

    return Finish(commonest(is_floor), commonest(~(is_floor | is_ceiling)), commonest(is_ceiling))


def move_room(
    level: Level,
    room_id: Id,
    by: Cell = (0, 0),
    up: int = 0,
    quarters: int = 0,
    mirror: bool = False,
) -> Level:
    """Move, rotate or mirror a room about its centre, with its contents and portals."""
    room = level.rooms[room_id]
    if by == (0, 0) and not (up or quarters or mirror):
        return level
    if not all(abs(height + up) <= MAX_CLICKS for height in room.heights):
        raise Refused(f"Rooms stay within {MAX_CLICKS} clicks of height 0.")
    offset = int((room.size[0] - room.size[1]) / 2) * (quarters % 2)
    to = (room.x + by[0] + offset, room.z + by[1] - offset)
    moves = {
        each.id: RoomTransform(each, to, up, quarters, mirror)
        for each in portals.room_and_flip_room(level, room_id)
    }
    carried = {thing.id for thing in things_in(level, level.base_room_id(room_id))}

    def carry(table: Table[Any]) -> Table[Any]:
        return table.put(*(moves[room_id].thing(each) for each in table if each.id in carried))

    level = replace(
        level,
        rooms=level.rooms.put(*(move.moved_room() for move in moves.values())),
        items=carry(level.items),
        viewpoints=carry(level.viewpoints),
        sound_sources=carry(level.sound_sources),
    )
    for each, move in moves.items():
        level = _remap_cells(level, each, move.cell)
    return portals.repair_portals(level, room_id)


def resize_room(level: Level, room_id: Id, inner: Rectangle) -> Level:
    """Resize a room to `inner`, given in its current cells. Whatever is cut off is deleted."""
    _require_size(inner)
    room = level.rooms[room_id]
    if inner == inner_rectangle(room):
        return level
    inside = things_in(level, level.base_room_id(room_id))
    lost = [thing.id for thing in inside if not stands_on(thing, room, cells_in(inner))]
    return _crop_room(remove_things(level, lost), room_id, inner)


def _crop_room(level: Level, room_id: Id, inner: Rectangle) -> Level:
    kept = cells_in(inner)

    def new_cell(cell: Cell) -> Cell | None:
        return (cell[0] - inner[0] + 1, cell[1] - inner[1] + 1) if cell in kept else None

    for each in portals.room_and_flip_room(level, room_id):
        level = replace(level, rooms=level.rooms.put(cropped(each, inner)))
        level = _remap_cells(level, each.id, new_cell)
    return portals.repair_portals(level, room_id)


def split_room(level: Level, room_id: Id, identifier: Id, part: Rectangle) -> Level:
    """Split a strip along one side into a new room, joined to the rest by a portal."""
    room = level.rooms[room_id]
    rest = cells_in(inner_rectangle(room)) - cells_in(part)
    if not rest or cells_in(bounding_rectangle(rest)) != rest:
        raise Refused("Select a strip that runs along one whole side of the room.")
    known_as, taken = level.base_room_id(room_id), cells_in(part)
    halves = {
        each.id: identifier if each.id == known_as else new_id("room")
        for each in portals.room_and_flip_room(level, room_id)
    }
    for old, new in halves.items():
        whole = level.rooms[old]
        title = free_name(whole.name, (each.name for each in level.rooms))
        half = replace(
            cropped(whole, part), id=new, name=title, alternate=halves.get(whole.alternate, "")
        )
        level = replace(level, rooms=level.rooms.put(half))
        level = _share_triggers_and_links(level, whole, half, taken)
    movers = (t for t in things_in(level, known_as) if isinstance(t, Item | Viewpoint))
    level = put_things(level, [Placed(t, identifier) for t in movers if stands_on(t, room, taken)])
    level = portals.repair_portals(_crop_room(level, room_id, bounding_rectangle(rest)), identifier)
    edge = cells_in(inner_rectangle(level.rooms[identifier]))
    openings = portals.possible_openings(level, identifier, edge, Side.WALL)
    return portals.open_portals(
        level, identifier, [opening for opening in openings if opening.to == known_as]
    )


def delete_room(level: Level, room_id: Id) -> Level:
    """Delete a room with its contents and flip room. Deleting a flip room keeps the normal one."""
    if room_id in level.alternates:
        gone = [room_id]
    else:
        gone = [each.id for each in portals.room_and_flip_room(level, room_id)]
        level = remove_things(level, [thing.id for thing in things_in(level, room_id)])
        level = portals.close_all_portals(level, room_id)
    for each in gone:
        level = _remap_cells(level, each, lambda cell: None)
    # In a real file either room of a pair may name the other, and so may a third.
    unpaired = (replace(room, alternate="") for room in level.rooms if room.alternate in gone)
    return replace(level, rooms=level.rooms.put(*unpaired).without(*gone), navigation=None)


def add_flip_room(level: Level, room_id: Id, identifier: Id) -> Level:
    """Add a flip room that is a copy of the room, with its triggers and links."""
    room = level.rooms[room_id]
    twin = replace(
        room,
        id=identifier,
        lights=tuple(replace(each, id=new_id("light")) for each in room.lights),
        props=tuple(replace(each, id=new_id("prop")) for each in room.props),
        markers=(),
    )
    copies = (
        replace(t, id=new_id("trigger"), room=identifier)
        for t in level.triggers
        if t.room == room_id
    )
    links = []
    for link in level.links:
        a, b = ((identifier if at == room_id else at, cell) for at, cell in link.ends)
        if (a, b) != link.ends:
            links.append(LinkOverride(new_id("link"), (a, b), link.joins))
    return replace(
        level,
        rooms=level.rooms.put(replace(room, alternate=identifier), twin),
        triggers=level.triggers.put(*copies),
        links=level.links.put(*links),
        navigation=None,
    )


def inner_rectangle(room: Room) -> Rectangle:
    """Return the room's cells without its border walls."""
    return 1, 1, room.size[0] - 2, room.size[1] - 2


def _require_size(inner: Rectangle) -> Cell:
    """Return the size with border walls, or raise Refused if it is too large."""
    size = inner[2] - inner[0] + 3, inner[3] - inner[1] + 3
    if max(size) > MAX_ROOM_SIZE + 2:
        raise Refused(f"A room is at most {MAX_ROOM_SIZE} sectors to a side.")
    return size


def _remap_cells(level: Level, room: Id, new_cell: Callable[[Cell], Cell | None]) -> Level:
    """Move a room's triggers and links to new cells, dropping those that map to None."""
    triggers, links = [], []
    for trigger in level.triggers:
        if trigger.room != room:
            triggers.append(trigger)
        elif cells := tuple(sorted(filter(None, map(new_cell, trigger.cells)))):
            triggers.append(replace(trigger, cells=cells))
    for link in level.links:
        (a, from_cell), (b, to_cell) = (
            (at, new_cell(c) if at == room else c) for at, c in link.ends
        )
        if from_cell and to_cell:
            links.append(LinkOverride(link.id, ((a, from_cell), (b, to_cell)), link.joins))
    meant = moved_keys(level.meant_soft_locks, room, lambda cell: (room, new_cell(cell)))
    return replace(
        level, triggers=Table(triggers), links=Table(links), navigation=None, meant_soft_locks=meant
    )


def _share_triggers_and_links(level: Level, whole: Room, half: Room, cells: set[Cell]) -> Level:
    """Give the new half of a split room the triggers and links on its cells."""
    shares = (
        replace(
            t,
            id=new_id("trigger"),
            room=half.id,
            cells=tuple(half.cell_of(whole, c) for c in t.cells if c in cells),
        )
        for t in level.triggers
        if t.room == whole.id and cells.intersection(t.cells)
    )

    def end(room: Id, cell: Cell) -> tuple[Id, Cell]:
        return (
            (half.id, half.cell_of(whole, cell))
            if room == whole.id and cell in cells
            else (room, cell)
        )

    links = (replace(link, ends=(end(*link.ends[0]), end(*link.ends[1]))) for link in level.links)
    meant = moved_keys(level.meant_soft_locks, whole.id, partial(end, whole.id))
    return replace(
        level, triggers=level.triggers.put(*shares), links=Table(links), meant_soft_locks=meant
    )
