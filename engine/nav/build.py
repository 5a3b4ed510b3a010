"""Building a level's pathfinding data: boxes, overlaps and zones.

Only the rooms near an edit are cut and joined again. Their boxes are then numbered together with
all the others, room by room in the order of their ids, which is done with arrays.
"""

import functools
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate

import numpy as np
import numpy.typing as npt

from engine.model.base import Id, Ints, Table, frozen
from engine.model.incremental import Steps, latest, per_row
from engine.model.level import Level
from engine.model.navigation import (
    NO_BOX,
    BoxArrays,
    BoxColumn,
    LinkOverride,
    Navigation,
    RoomBoxes,
    ZoneKind,
    Zones,
)
from engine.model.objects import Object
from engine.model.room import Cell, Room
from engine.nav.boxes import Cut, cut_into_boxes
from engine.nav.overlaps import BOX_BITS, Joins, joins_of
from engine.nav.zones import ZONE_STEPS, Numbers, join_groups, zone_numbers
from engine.terrain.doorways import blockable_cells

_Doorways = Mapping[Id, frozenset[Cell]]
_NO_PAIRS = np.zeros((0, 2), np.intp)


class NavigationBuild:
    """A navigation build in small steps, which an editor can fit between events."""

    def __init__(self, steps: Iterator[Navigation | None]) -> None:
        self._steps = steps
        self._result: Navigation | None = None
        self._lock = threading.Lock()  # An export may finish what the editor has begun.

    def steps(self) -> Iterator[None]:
        """Run the build, yielding after each step."""
        while self._step() is None:
            yield

    def finish(self) -> Navigation:
        """Run the remaining steps, and return the navigation."""
        while (result := self._step()) is None:
            pass
        return result

    def _step(self) -> Navigation | None:
        with self._lock:
            if self._result is None:
                self._result = next(self._steps)
            if self._result is not None:
                self._steps = iter(())  # The generator holds the level that this is kept for.
            return self._result


def navigation_of(level: Level, objects: Table[Object]) -> Navigation:
    """Return the navigation that a level was imported with, or else build it from its sectors."""
    return navigation_build(level, objects).finish()


def navigation_build(level: Level, objects: Table[Object]) -> NavigationBuild:
    """Return the cached step-by-step build of a level's navigation."""
    if level.navigation:
        return NavigationBuild(iter([level.navigation]))
    behaviours = [(obj.id, obj.behaviour) for obj in objects]
    blockable = latest(
        level,
        blockable_cells,
        (level.rooms, level.items, behaviours),
        lambda: blockable_cells(level, objects),
    )
    inputs = level.rooms, level.links, blockable
    return latest(level, _build, inputs, lambda: NavigationBuild(_build(level, blockable)))


def _build(level: Level, blockable: frozenset[tuple[Id, Cell]]) -> Iterator[Navigation | None]:
    """Build the navigation, yielding None after each step and the result at the end."""
    rooms = level.rooms
    ids = list(rooms.mapping)
    indexes = latest(level, _indexes, (ids,), lambda: _indexes(rooms))
    doorways = latest(level, _doorways, (ids, blockable), lambda: _doorways(ids, blockable))
    cuts = yield from per_row(level, _cut, _cut, rooms.mapping, doorways)
    joins = yield from _joins_by_state(level, doorways, indexes)

    in_order = [cuts[name].rows for name in indexes]
    rows = np.concatenate([np.zeros((0, len(BoxColumn)), np.int32), *in_order])
    rows.flags.writeable = False
    counts = np.fromiter(map(len, in_order), np.intp)
    # What turns a room's addresses into numbers. The last is for NO_BOX.
    shifts = np.append(counts.cumsum() - counts - (np.arange(len(counts)) << BOX_BITS), 0)

    def numbered(addresses: list[Numbers]) -> Numbers:
        every = np.concatenate(addresses)
        every += shifts[every >> BOX_BITS]
        return every

    # The normal state comes last, so that it is what a room of both states keeps.
    sectors = {name: it.of_sector for state in joins for name, it in state.items()}
    for name in rooms.mapping.keys() - sectors.keys():  # It is the flip room of a flip room.
        sectors[name] = indexes[name] << BOX_BITS | np.ravel(cuts[name].of_sector)
    grids = _room_boxes(rooms, numbered([_NO_PAIRS[:, 0], *map(sectors.__getitem__, ids)]))
    yield None
    pairs = numbered([_NO_PAIRS, *(it.pairs for state in joins for it in state.values())])
    forced, cut = overridden_pairs(level.links, grids)
    boxes = _with_overlaps(rows, np.concatenate([pairs, forced]), cut)
    yield None
    zones = []
    for flipped in (False, True):
        if level.alternates or not flipped:
            present = {room.id: room.water for room in level.layout(flipped).values()}
            wetness = np.array([present.get(name, -1) for name in indexes], np.int8).repeat(counts)
            of_kind = yield from _zones(boxes, wetness, forced)
        zones += [Zones(kind, flipped, of_box) for kind, of_box in of_kind.items()]
    yield Navigation(boxes, tuple(zones), grids)


def _indexes(rooms: Table[Room]) -> dict[Id, int]:
    return {room.id: index for index, room in enumerate(rooms.by_id())}


def _doorways(ids: list[Id], blockable: frozenset[tuple[Id, Cell]]) -> _Doorways:
    """Return the blockable cells of each room."""
    cells: dict[Id, set[Cell]] = defaultdict(set)
    for name, cell in blockable:
        cells[name].add(cell)
    found = {name: _interned(frozenset(each)) for name, each in cells.items()}
    return dict.fromkeys(ids, _interned(frozenset())) | found


@functools.lru_cache(maxsize=1 << 12)
def _interned(cells: frozenset[Cell]) -> frozenset[Cell]:
    """Return one object for equal sets, since `per_row` compares by identity."""
    return cells


def _cut(room: Room, doorways: _Doorways) -> Cut:
    return cut_into_boxes(room, doorways[room.id])


def _joins_by_state(
    level: Level, doorways: _Doorways, indexes: Mapping[Id, int]
) -> Steps[list[Mapping[Id, Joins]]]:
    """Return the joins of each room, by its own id, in the flipped state and then the normal."""

    def join(room: Room, layout: Mapping[Id, Room], doorways: _Doorways) -> Joins:
        return joins_of(room, layout, doorways, level.base_room_id(room.id), indexes)

    states = []
    for flipped in (True, False) if level.alternates else (False,):
        rooms = layout = level.layout(flipped)
        if flipped:
            rooms = {room.id: room for room in layout.values()}
        shared = indexes, level.flip_partners
        joins = per_row(level, (joins_of, flipped), join, rooms, layout, doorways, shared=shared)
        states.append((yield from joins))
    return states


def _room_boxes(rooms: Table[Room], numbers: Numbers) -> Table[RoomBoxes]:
    """Divide the box numbers of all the rooms' sectors into a grid for each room."""
    every, flags = frozen(numbers), [room.flags for room in rooms]
    ends = list(accumulate([grid.size for grid in flags]))
    grids = [
        every[end - grid.size : end].reshape(grid.shape)
        for grid, end in zip(flags, ends, strict=True)
    ]
    return Table(map(RoomBoxes, rooms.mapping, grids))


def overridden_pairs(
    links: Table[LinkOverride], grids: Table[RoomBoxes]
) -> tuple[Numbers, Numbers]:
    """Return the pairs of boxes that the designer has forced, and those cut. Later links win."""
    joins = {}
    for link in links.by_id():
        try:
            a, b = sorted(int(grids[room].of_sector[x, z]) for room, (x, z) in link.ends)
        except LookupError:
            continue
        if a not in (NO_BOX, b):
            joins[a, b] = link.joins
    pairs = np.array(list(joins), np.intp).reshape(-1, 2)
    is_forced = np.array(list(joins.values()), bool)
    return pairs[is_forced], pairs[~is_forced]


def _with_overlaps(rows: Ints, pairs: Numbers, cut: Numbers) -> BoxArrays:
    """Return the boxes with their overlaps, the smallest neighbour first."""
    # Of two ways through as many boxes, a search takes the first, and small boxes make less detour.
    west, east, south, north = rows.T[: BoxColumn.HEIGHT]
    sides = (east - west + north - south) >> 10
    by_size = np.argsort(sides.astype(np.int16), kind="stable")
    ranks = np.empty_like(by_size)
    ranks[by_size] = np.arange(len(rows))
    bits = len(rows).bit_length()

    def sort_keys(links: Numbers) -> Numbers:
        a, b = links.T
        return np.concatenate([a << bits | ranks[b], b << bits | ranks[a]])

    keys = np.sort(sort_keys(pairs).astype(np.min_scalar_type(1 << 2 * bits)))
    is_kept = np.ones(len(keys), bool)
    is_kept[1:] = keys[1:] != keys[:-1]
    kept = keys[is_kept].astype(np.intp)
    if cut.size:
        kept = kept[~np.isin(kept, sort_keys(cut))]
    starts = np.append(0, np.bincount(kept >> bits, minlength=len(rows)).cumsum())
    return BoxArrays(rows, frozen(starts), frozen(by_size[kept & (1 << bits) - 1]))


def _zones(
    boxes: BoxArrays, wetness: npt.NDArray[np.int8], forced: Numbers
) -> Steps[dict[ZoneKind, tuple[int, ...]]]:
    """Return each kind's zones. `wetness` is 1 in water, 0 out of it, and -1 for no such box."""
    leaders, exists = np.arange(len(boxes)), wetness >= 0
    a, b = leaders.repeat(np.diff(boxes.starts)), boxes.overlaps.astype(np.intp)
    once = np.flatnonzero(a < b)
    a, b = a[once], b[once]
    heights = boxes.rows[:, BoxColumn.HEIGHT].copy()
    steps, is_alike = np.abs(heights[a] - heights[b]), exists[a] & (wetness[a] == wetness[b])
    leaders = join_groups(leaders, *forced[exists[forced].all(axis=1)].T)
    zones, lower = {}, -1
    for kind, step in ZONE_STEPS.items():  # Each kind's zones are made of the last kind's.
        links = np.flatnonzero(is_alike & (lower < steps) & (steps <= step))
        leaders, lower = join_groups(leaders, a[links], b[links]), step
        zones[kind] = zone_numbers(leaders, exists)
        yield
    return zones
