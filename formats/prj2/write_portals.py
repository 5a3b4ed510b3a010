"""Writing portals: rectangles that agree on both sides and in both flip states."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.base import Id, Table, frozen
from engine.model.level import Level
from engine.model.room import Cell, Opacity, Rectangle, Room, Side
from formats.prj2 import portals
from formats.prj2.patching import Draft, Placement, rectangles
from formats.prj2.portals import CEILING, EAST, FLOOR, NORTH, SOUTH, WEST, FlipPairs, cells_of
from formats.prj2.reader import stored_flips
from formats.prj2.records import Kind, Record, new_record
from formats.prj2.sectors import FORCE_SOLID
from formats.tr.ids import id_of

_STEP_BACK = {SOUTH: (0, 1), WEST: (1, 0)}
"""From a wall portal's sector in the second room of a link to its sector in the first."""


class _Link(NamedTuple):
    """All the portals from one base room down, north or east to another, and back."""

    first: Id
    second: Id
    direction: int


class _End(NamedTuple):
    """One room's side of a link."""

    room: Id
    direction: int


_Cells: TypeAlias = dict[_End, dict[Cell, Opacity]]
"""Each end's sectors, in level coordinates that are the same for both sides of a wall."""


class PortalWriter:
    """Makes a level's portal records, keeping those of every link that they still describe."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._level = draft, draft.level
        self._wanted, self._was_open = _open_cells(draft.level), _open_cells(draft.before)
        self._stored: dict[_Link, list[tuple[_End, Rectangle, Record]]] = defaultdict(list)
        for room in draft.stored.rooms:
            base = draft.before.base_room_id(room.id)
            for record in room.of_kind(Kind.PORTAL):
                end = _End(room.id, record.get("direction"))
                to = draft.before.base_room_id(id_of("room", record.get("room")))
                offset = _offset(draft.before.rooms[room.id], end.direction)
                area = _moved(portals.area_of(record, room.size), offset)
                self._stored[_link(base, to, end.direction)].append((end, area, record))
        self._taken = {
            (end.room, portals.side_of(end.direction), cell): link
            for link, ends in self._wanted.items()
            for end, cells in ends.items()
            for cell in self._local(end, cells)
        }
        self.placements = list(self._placements())

    def with_solid_floors(self) -> Table[Room]:
        """Return the rooms, flagged solid wherever a floor portal's rectangle must stay closed."""
        rooms, stored = self._level.rooms, stored_flips(self._draft.stored)
        groups = {it.id: flip_group(it, stored) for it in rooms if it.alternate}
        floors = [it for it in self.placements if it.record.get("direction") == FLOOR]
        by_number = {number: room for room, number in self._draft.room_numbers.items()}
        for name, record, _ in floors:
            pairs, room = FlipPairs(rooms, groups), rooms[name]
            below = rooms.get(self._level.base_room_id(by_number.get(record.get("room"), "")))
            involved = [room, pairs.twin(room), below, below and pairs.twin(below)]
            if below is None or all(self._is_unedited(it) for it in filter(None, involved)):
                continue
            opened = {cell for it in room.portals if it.side is Side.FLOOR for cell in it.cells}
            cells, flags = cells_of(portals.area_of(record, room.size)), room.flags.copy()
            found = portals.openings(room, below, Side.FLOOR, cells, pairs)
            for cell, opening in zip(cells, found, strict=True):
                if cell in opened:
                    flags[cell] &= ~FORCE_SOLID
                elif opening is not None:
                    flags[cell] |= FORCE_SOLID
            rooms = rooms.put(replace(room, flags=frozen(flags)))
        return rooms

    def _is_unedited(self, room: Room) -> bool:
        return room is self._draft.before.rooms.get(room.id)

    def _placements(self) -> Iterator[Placement]:
        kept = [link for link in self._stored if self._still_fits(link)]
        for link in kept:
            for end, area, record in self._stored[link]:
                yield self._placement(link, end, area, self._with_opacity(link, end, area, record))
        for link in sorted(self._wanted.keys() - set(kept)):
            yield from self._anew(link)

    def _ends(self, level: Level, link: _Link) -> list[_End]:
        sides = ((link.first, link.direction), (link.second, link.direction + 1))
        rooms = (
            (room, way) for base, way in sides for room in (base, level.flip_partners.get(base))
        )
        return [_End(room, way) for room, way in rooms if room and room in level.rooms]

    def _still_fits(self, link: _Link) -> bool:
        ends, wanted = self._ends(self._level, link), self._wanted.get(link, {})
        if ends != self._ends(self._draft.before, link) or (link in self._was_open and not wanted):
            return False
        if all(self._is_unedited(self._level.rooms[end.room]) for end in ends):
            return True
        if not wanted and not all(self._draft.is_in_place(end.room) for end in ends):
            return False
        covered: _Cells = {end: {} for end in ends}
        for end, area, record in self._stored[link]:
            opacity = self._with_opacity(link, end, area, record).get("opacity")
            covered[end] |= dict.fromkeys(cells_of(area), portals.OPACITIES[opacity])
        for end, cells in covered.items():
            own = wanted.get(end, {})
            is_covered = own.items() <= cells.items() if link.direction == FLOOR else own == cells
            if not is_covered or not all(self._is_free(link, end, it) for it in cells):
                return False
        return True

    def _with_opacity(self, link: _Link, end: _End, area: Rectangle, record: Record) -> Record:
        """Return a stored portal with the new opacity that all its open sectors have, if any."""
        before, now = (
            {it.get(link, {}).get(end, {}).get(cell) for cell in cells_of(area)} - {None}
            for it in (self._was_open, self._wanted)
        )
        if now == before or len(now) != 1:
            return record
        return record.patched({"opacity": portals.OPACITIES.index(now.pop())})

    def _is_free(self, link: _Link, end: _End, cell: Cell) -> bool:
        """Return whether a link may have a sector of a room: it is there, and no other's."""
        (local,), side = self._local(end, [cell]), portals.side_of(end.direction)
        is_there = _direction(self._level.rooms[end.room], side, local) == end.direction
        return is_there and self._taken.get((end.room, side, local), link) == link

    def _anew(self, link: _Link) -> Iterator[Placement]:
        ends, wanted = self._ends(self._level, link), self._wanted[link]
        sides = [
            {cell for end, cells in wanted.items() if end.direction == way for cell in cells}
            for way in (link.direction, link.direction + 1)
        ]
        # Tomb Editor looks for a floor portal's other side in the base room, so twins share it.
        spare = Opacity.NONE if link.direction == FLOOR else None
        groups = defaultdict(list)
        for cell in sorted(sides[0] & sides[1]):
            own = (wanted.get(it, {}).get(cell, spare) for it in ends)
            free = (self._is_free(link, it, cell) for it in ends)
            groups[tuple(a if b else None for a, b in zip(own, free, strict=True))].append(cell)
        unused = list(self._stored.get(link, ()))
        for opacities, cells in groups.items():
            for area in rectangles(cells):
                for end, opacity in zip(ends, opacities, strict=True):
                    if opacity is not None:
                        record = self._template(unused, end, area)
                        values = {"opacity": portals.OPACITIES.index(opacity)}
                        yield self._placement(link, end, area, record.patched(values))

    def _template(
        self, unused: list[tuple[_End, Rectangle, Record]], end: _End, area: Rectangle
    ) -> Record:
        """Take a stored portal that lay here, for its mirror settings, or make a new one."""
        cells = set(cells_of(area))
        for each in unused:
            if each[0] == end and not cells.isdisjoint(cells_of(each[1])):
                unused.remove(each)
                return each[2]
        values = {"id": self._draft.new_id(), "room": -1, "direction": end.direction}
        return new_record(Kind.PORTAL, values)

    def _placement(self, link: _Link, end: _End, area: Rectangle, record: Record) -> Placement:
        x, z = _offset(self._level.rooms[end.room], end.direction)
        local, side = _moved(area, (-x, -z)), portals.side_of(end.direction)
        self._taken |= {(end.room, side, cell): link for cell in cells_of(local)}
        values = dict(zip(portals.AREA_FIELDS, local, strict=True))
        to = link.second if end.direction == link.direction else link.first
        named = id_of("room", record.get("room"))
        if to in self._level.rooms and self._level.base_room_id(named) != to:
            values["room"] = self._draft.room_numbers[to]
        follows = record.id if record.id in self._draft.stored.records else None
        return Placement(end.room, record.patched(values), follows)

    def _local(self, end: _End, cells: Iterable[Cell]) -> list[Cell]:
        x, z = _offset(self._level.rooms[end.room], end.direction)
        return [(cell[0] - x, cell[1] - z) for cell in cells]


def flip_group(room: Room, stored: dict[Id, tuple[Id, int]]) -> int:
    """Return the group that is written for a base room, although its game may not use it."""
    return stored.get(room.id, ("", 0))[1] if room.flip_group is None else room.flip_group


def _open_cells(level: Level) -> dict[_Link, _Cells]:
    found: dict[_Link, _Cells] = defaultdict(lambda: defaultdict(dict))
    for room in level.rooms:
        for portal in (it for it in room.portals if it.room in level.rooms):
            bases = level.base_room_id(room.id), level.base_room_id(portal.room)
            for cell in portal.cells:
                if (direction := _direction(room, portal.side, cell)) is not None:
                    x, z = _offset(room, direction)
                    cells = found[_link(*bases, direction)][_End(room.id, direction)]
                    cells[cell[0] + x, cell[1] + z] = portal.opacity
    return dict(found)


def _link(room: Id, to: Id, direction: int) -> _Link:
    return _Link(to, room, direction - 1) if direction % 2 else _Link(room, to, direction)


def _direction(room: Room, side: Side, cell: Cell) -> int | None:
    """Return the way that a portal in this sector leads, or None if none can be there."""
    if side is not Side.WALL:
        return (FLOOR if side is Side.FLOOR else CEILING) if room.is_inner(cell) else None
    inwards = {NORTH: (0, -1), SOUTH: (0, 1), EAST: (-1, 0), WEST: (1, 0)}
    ways = (way for way, (x, z) in inwards.items() if room.is_inner((cell[0] + x, cell[1] + z)))
    return None if room.is_inner(cell) else next(ways, None)


def _offset(room: Room, direction: int) -> Cell:
    x, z = _STEP_BACK.get(direction, (0, 0))
    return room.x + x, room.z + z


def _moved(area: Rectangle, by: Cell) -> Rectangle:
    return area[0] + by[0], area[1] + by[1], area[2] + by[0], area[3] + by[1]
