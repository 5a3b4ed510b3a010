"""Building a level's pathfinding data: boxes, overlaps and zones."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id, Ints, Table, frozen
from engine.model.cache import room_cache
from engine.model.level import Level, room_layout
from engine.model.navigation import NO_BOX, LinkOverride, NavBox, Navigation, RoomBoxes, Zones
from engine.model.objects import Object
from engine.model.room import Cell, Room
from engine.nav.boxes import cut_into_boxes
from engine.nav.overlaps import joins_in
from engine.nav.zones import ZONE_STEPS, flood_zones
from engine.terrain.doorways import blockable_cells
from engine.terrain.trigger_map import Place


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
                self._steps = iter(())  # The generator holds the rooms that this is cached on.
            return self._result


def navigation_of(level: Level, objects: Table[Object]) -> Navigation:
    """Return the navigation that a level was imported with, or else build it from its sectors."""
    return navigation_build(level, objects).finish()


def navigation_build(level: Level, objects: Table[Object]) -> NavigationBuild:
    """Return the cached step-by-step build of a level's navigation."""
    if level.navigation:
        return NavigationBuild(iter([level.navigation]))
    return _cached_build(level.rooms, level.links, blockable_cells(level, objects))


@room_cache
def _cached_build(
    rooms: Table[Room], links: Table[LinkOverride], blockable: frozenset[Place]
) -> NavigationBuild:
    return NavigationBuild(_build(rooms, links, blockable))


def _build(
    rooms: Table[Room], links: Table[LinkOverride], blockable: frozenset[Place]
) -> Iterator[Navigation | None]:
    """Build the navigation, yielding None after each step and the result at the end."""
    blockable_in: dict[Id, set[Cell]] = defaultdict(set)
    for name, cell in blockable:
        blockable_in[name].add(cell)
    doorways = {room.id: frozenset(blockable_in[room.id]) for room in rooms}

    boxes: list[NavBox] = []
    owners: list[Room] = []
    numbers: dict[Id, range] = {}
    of_room: dict[Id, Ints] = {}
    for room in rooms.by_id():
        cut = cut_into_boxes(room, doorways[room.id])
        numbers[room.id] = range(len(boxes), len(boxes) + len(cut.boxes))
        of_room[room.id] = np.array([*numbers[room.id], NO_BOX])[cut.of_sector]
        boxes += cut.boxes
        owners += [room] * len(cut.boxes)
        yield None

    has_flips = any(room.alternate for room in rooms)
    layouts = {flipped: room_layout(rooms, flipped) for flipped in (True, False)}
    overlaps: list[set[int]] = [set() for _ in boxes]
    # The normal state comes last, so that it is what a room of both states keeps.
    for layout in layouts.values() if has_flips else [layouts[False]]:
        for room, joins in joins_in(layout, doorways):
            final = [*chain.from_iterable(numbers[each] for each in joins.rooms), NO_BOX]
            of_room[room.id] = np.array(final)[joins.of_sector]
            for a, b in joins.pairs:
                overlaps[final[a]].add(final[b])
                overlaps[final[b]].add(final[a])
            yield None
    forced = _apply_overrides(overlaps, links, of_room)
    linked = _with_overlaps(boxes, overlaps)

    zones, floods = [], {}
    for flipped in (False, True):
        present = {room.id: room.water for room in layouts[flipped].values()}
        is_wet = [present.get(room.id) for room in owners]
        for kind, step in ZONE_STEPS.items():
            if has_flips or not flipped:
                floods[kind] = flood_zones(linked, is_wet, step, forced)
            zones.append(Zones(kind, flipped, floods[kind]))
            yield None
    grids = Table(RoomBoxes(room.id, frozen(of_room[room.id])) for room in rooms)
    yield Navigation(linked, tuple(zones), grids)


def _with_overlaps(boxes: list[NavBox], overlaps: list[set[int]]) -> tuple[NavBox, ...]:
    """Return the boxes with their overlaps set, the smallest neighbour first."""
    # Of two ways through as many boxes, a search takes the first, and small boxes make less detour.
    by_size = [(b.max_x - b.min_x + b.max_z - b.min_z, number) for number, b in enumerate(boxes)]
    return tuple(
        replace(box, overlaps=tuple(sorted(others, key=by_size.__getitem__)))
        for box, others in zip(boxes, overlaps, strict=True)
    )


def _apply_overrides(
    overlaps: list[set[int]], links: Table[LinkOverride], of_room: Mapping[Id, Ints]
) -> set[tuple[int, int]]:
    """Apply the designer's forced and cut links to `overlaps`, and return the forced ones."""
    forced = set()
    for link in links.by_id():
        try:
            a, b = (int(of_room[room][x, z]) for room, (x, z) in link.ends)
        except LookupError:
            continue
        if NO_BOX in (a, b) or a == b:
            continue
        for here, there in ((a, b), (b, a)):
            if link.joins:
                overlaps[here].add(there)
                forced.add((here, there))
            else:
                overlaps[here].discard(there)
    return forced
