"""The lines on the sector map: grid, boxes, zones, portals, slopes and triggers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress

import numpy as np

from editor.render import legend
from editor.render.map_features import feature_outlines
from editor.render.sector_map import Channel, Outline, SectorMap, Segment
from engine.model.base import Id, Ints, Table
from engine.model.cache import identity_cache, room_cache
from engine.model.heights import SECTOR
from engine.model.navigation import NO_BOX, BoxColumn, NavBox
from engine.model.room import NEIGHBOURS, Cell, Flag, Rectangle, Room, Side, cells_in
from engine.model.trigger import Trigger
from engine.terrain.slopes import illegal_slopes, slides_in

_Point = tuple[float, float]

_DETAIL_FROM, _GRID_FROM = 7, 12


def outlines(
    sector_map: SectorMap, window: Rectangle, scale: float = _GRID_FROM
) -> Iterator[Outline]:
    """Yield the lines inside `window` (in sectors), at `scale` pixels per sector."""
    in_detail = scale >= _DETAIL_FROM
    corner, sectors = sector_map.window(window)
    owners, boxes = sectors[..., Channel.OWNER], sectors[..., Channel.BOX]
    if scale >= _GRID_FROM:
        each_its_own = np.arange(owners.size, dtype=owners.dtype).reshape(owners.shape)
        yield Outline(_borders(np.where(owners < 0, -1, each_its_own), corner), legend.GRID, 1)
    if sector_map.layers.boxes and in_detail and not sector_map.layers.reach:
        yield Outline(_borders(boxes, corner), legend.BOX, 1)
    if sector_map.zones:
        edges = _borders(sector_map.zones.zone_of_box[boxes], corner)
        yield Outline(edges, legend.ZONE_EDGE, 2 if in_detail else 1)
    yield Outline(_borders(owners, corner), legend.ROOM, 2.5 if in_detail else 1)
    if not in_detail:
        return
    yield Outline(_hatching(sectors[..., Channel.FLAGS], corner), legend.HATCH, 1)
    rooms = sector_map.rooms_in(window)
    numbers = np.flatnonzero(np.bincount(boxes[boxes != NO_BOX])).tolist()
    yield from _slope_outlines(sector_map, rooms)
    yield from feature_outlines(sector_map, rooms)
    if current := sector_map.level.rooms.get(sector_map.current):
        yield Outline(list(_portal_lines(current)), legend.PORTAL, 2.5, dashed=True)
    if sector_map.layers.boxes:
        navigation = sector_map.navigation
        blockable = compress(numbers, navigation.arrays.rows[numbers, int(BoxColumn.BLOCKABLE)])
        yield from _box_override_outlines(
            sector_map, rooms, [navigation.boxes[n] for n in blockable]
        )
    if sector_map.layers.overlaps:
        every = sector_map.navigation.boxes
        links = {(min(a, b), max(a, b)) for a in numbers for b in every[a].overlaps if a != b}
        yield Outline(
            [(*_box_centre(every[a]), *_box_centre(every[b])) for a, b in links], legend.OVERLAP, 1
        )
    if sector_map.layers.triggers:
        yield from _trigger_outlines(sector_map, rooms)


def _box_centre(box: NavBox) -> _Point:
    return (box.min_x + box.max_x + 1) / 2 / SECTOR, (box.min_z + box.max_z + 1) / 2 / SECTOR


def centre_of(room: Room, cell: Cell) -> _Point:
    return room.x + cell[0] + 0.5, room.z + cell[1] + 0.5


def cross_at(point: _Point, reach: float = 0.25) -> list[Segment]:
    x, z = point
    return [(x - reach, z - side, x + reach, z + side) for side in (reach, -reach)]


def outline_of(room: Room, cells: Iterable[Cell], inset: float = 0) -> list[Segment]:
    """Return the outline of some cells, drawn `inset` inside them."""
    area = set(cells)
    segments = []
    for x, z in area:
        is_edge = [(x + i, z + k) not in area for i, k in NEIGHBOURS]
        north, east = room.z + z + 1 - inset * is_edge[0], room.x + x + 1 - inset * is_edge[1]
        south, west = room.z + z + inset * is_edge[2], room.x + x + inset * is_edge[3]
        corners = [(west, north), (east, north), (east, south), (west, south), (west, north)]
        segments += [(*corners[side], *corners[side + 1]) for side in range(4) if is_edge[side]]
    return segments


def _borders(regions: Ints, corner: Cell) -> list[Segment]:
    """Return the edges between cells that hold different numbers, joined into runs."""
    runs = []
    for grid, order in ((regions, [0, 1, 0, 2]), (regions.T, [1, 0, 2, 0])):
        padded = np.full((grid.shape[0] + 2, grid.shape[1] + 2), -1, grid.dtype)
        padded[1:-1, 1:-1] = grid
        is_edge = padded[1:] != padded[:-1]
        line, place = np.nonzero(is_edge[:, 1:] != is_edge[:, :-1])
        runs.append(np.column_stack([line[::2], place[::2], place[1::2]])[:, order])
    return list(zip(*(np.concatenate(runs) + corner * 2).T.tolist(), strict=True))


def _hatching(flags: Ints, corner: Cell) -> list[Segment]:
    """Return diagonal hatching: one direction for lava, the other for not walkable."""
    segments = []
    for flag, (start, end) in ((Flag.LAVA, (0, 1)), (Flag.UNWALKABLE, (1, 0))):
        for x, z in (np.argwhere(flags & int(flag | Flag.WALL) == int(flag)) + corner).tolist():
            segments.append((x, z + start, x + 1, z + end))
            segments += [(x, z + 0.5, x + 0.5, z + end), (x + 0.5, z + start, x + 1, z + 0.5)]
    return segments


def _portal_lines(room: Room) -> Iterator[Segment]:
    for x, z in room.portal_rooms[Side.WALL]:
        for i, k in NEIGHBOURS:
            if room.is_inner((x + i, z + k)):
                west, south = room.x + x + max(i, 0), room.z + z + max(k, 0)
                yield west, south, west + abs(k), south + abs(i)
    for side in (Side.FLOOR, Side.CEILING):
        yield from outline_of(room, room.portal_rooms[side], inset=0.04)


def _slope_outlines(sector_map: SectorMap, rooms: list[Room]) -> Iterator[Outline]:
    gentle, steep, illegal = list[Segment](), list[Segment](), list[Segment]()
    for room in filter(_has_slopes, rooms):
        slides = slides_in(room)
        for x, z in np.argwhere(room.floor_slope.any(axis=2)).tolist():
            point = centre_of(room, (x, z))
            if (
                (found := sector_map.sector_at(*point))
                and found[0] is room
                and not room.is_wall((x, z))
            ):
                downhill = slides.get((x, z)) or (-room.floor_slope[x, z]).tolist()
                (steep if (x, z) in slides else gentle).extend(_arrow_head(point, *downhill))
        illegal += outline_of(room, illegal_slopes(room), inset=0.06)
    yield Outline(gentle, legend.SLOPE, 1.5)
    yield Outline(steep, legend.SLIDE, 2.5)
    yield Outline(illegal, legend.ILLEGAL, 3)


@room_cache
def _has_slopes(room: Room) -> bool:
    return bool(room.floor_slope.any())


def _arrow_head(point: _Point, along_x: float, along_z: float) -> list[Segment]:
    """Return an arrow head near the sector's edge, clear of its height label."""
    length = (along_x**2 + along_z**2) ** 0.5
    i, k, (x, z) = along_x / length, along_z / length, point
    tip = (x + 0.43 * i, z + 0.43 * k)
    return [(x + 0.25 * i + side * k, z + 0.25 * k - side * i, *tip) for side in (0.2, -0.2)]


def _box_override_outlines(
    sector_map: SectorMap, rooms: list[Room], blockable: list[NavBox]
) -> Iterator[Outline]:
    crosses = (line for box in blockable for line in cross_at(_box_centre(box), 0.4))
    yield Outline(list(crosses), legend.BLOCKABLE, 1)
    yield Outline([line for room in rooms for line in _drawn_boxes(room)], legend.DRAWN_BOX, 2)
    shown = {room.id: room for room in rooms}
    for link in sector_map.level.links:
        if any(name in shown for name, _ in link.ends) and all(
            n in sector_map.level.rooms for n, _ in link.ends
        ):
            a, b = (centre_of(sector_map.level.rooms[name], cell) for name, cell in link.ends)
            cut = [] if link.joins else cross_at(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), 0.18)
            yield Outline([(*a, *b), *cut], legend.FORCED if link.joins else legend.CUT, 2.5)


@room_cache
def _drawn_boxes(room: Room) -> list[Segment]:
    marked = {(x, z) for x, z in np.argwhere(room.flags & Flag.BLOCKABLE).tolist()}
    areas = (marked, *map(cells_in, room.drawn_boxes))
    return [line for area in areas for line in outline_of(room, area, inset=0.06)]


def _trigger_outlines(sector_map: SectorMap, rooms: list[Room]) -> Iterator[Outline]:
    level, frames, target_lines = sector_map.level, list[Segment](), list[Segment]()
    in_room = _triggers_by_room(level.triggers)
    for room in _with_rooms_below(sector_map, rooms):
        for trigger in in_room.get(room.id, ()):
            frames += outline_of(room, trigger.cells, inset=0.12)
            start = centre_of(room, trigger.cells[len(trigger.cells) // 2])
            for name in (trigger.source, *(action.target for action in trigger.actions)):
                if target := level.items.get(name) or level.viewpoints.get(name):
                    target_lines.append(
                        (*start, target.position[0] / SECTOR, target.position[2] / SECTOR)
                    )
    yield Outline(frames, legend.ROOM, 4)  # Without red, magenta is lost on a blue zone.
    yield Outline(frames, legend.TRIGGER, 2.5)
    yield Outline(target_lines, legend.TRIGGER, 1.5, dashed=True)


def _with_rooms_below(sector_map: SectorMap, rooms: list[Room]) -> Iterable[Room]:
    """Return `rooms` and all below their floor portals, whose triggers also work above."""
    found, waiting = {}, list(rooms)
    while waiting:
        if (room := waiting.pop()).id not in found:
            found[room.id] = room
            below = (portal.room for portal in room.portals if portal.side is Side.FLOOR)
            waiting += filter(None, map(sector_map.shown.get, below))
    return found.values()


@identity_cache(keep=2)
def _triggers_by_room(triggers: Table[Trigger]) -> dict[Id, list[Trigger]]:
    in_room = defaultdict(list)
    for trigger in triggers:
        if trigger.cells:
            in_room[trigger.room].append(trigger)
    return in_room
