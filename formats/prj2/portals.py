"""Reading portals: stored rectangles to the sectors and halves that are really open."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from typing import Final, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.base import Id, Ints, Table, frozen
from engine.model.heights import Corner, Diagonal
from engine.model.room import Cell, Flag, Opacity, Portal, Rectangle, Room, Side
from formats.chunks import DamagedChunk
from formats.prj2.records import Kind, Record
from formats.prj2.sectors import FORCE_SOLID
from formats.prj2.stored import StoredRoom
from formats.tr.ids import id_of

FLOOR, CEILING, NORTH, SOUTH, EAST, WEST = range(6)
OPACITIES = (Opacity.NONE, Opacity.SOLID, Opacity.PASSABLE)
AREA_FIELDS = ("west", "south", "east", "north")

WHOLE: Final = 4
Opening: TypeAlias = int | None
"""The `Corner` of a sector's open half, or `WHOLE`, or None where it is closed."""

_WALLS = int(Flag.WALL | Flag.HALF_WALL)
_HALF_ORDER = (Corner.NORTH_WEST, Corner.SOUTH_EAST, Corner.NORTH_EAST, Corner.SOUTH_WEST)


class _Surface(NamedTuple):
    corners: tuple[int, ...]
    diagonal: Diagonal
    flags: int

    @property
    def is_solid(self) -> bool:
        is_half = self.flags & Flag.HALF_WALL and self.diagonal.flat_half is not None
        return bool(self.flags & _WALLS) and not is_half

    def has_half(self, half: Corner) -> bool:
        """Return whether it can be divided so as to have this half, as a plane always can."""
        a, b, c, d = self.corners
        return (self.diagonal.flat_half is None and a + c == b + d) or half in self.diagonal.halves

    def reach(self, pick: Callable[[int, int], int]) -> list[int]:
        """Return the corners, picking one of the two heights at each end of a step."""
        corners = list(self.corners)
        if (flat := self.diagonal.flat_half) is not None:
            for end in (flat - 1, flat - 3):
                corners[end] = pick(corners[end], corners[flat])
        return corners


class FlipPairs:
    """The rooms of a level, and which of them take each other's place."""

    def __init__(self, rooms: Table[Room], groups: Mapping[Id, int]) -> None:
        """`groups` has each base room's stored flip group, which counts here in every game."""
        self.rooms, self._groups = rooms, groups
        self._base_of = {room.alternate: room for room in rooms if room.alternate in rooms}

    def base(self, room: Id) -> Id:
        """Return the id by which portals know a room."""
        return self._base_of[room].id if room in self._base_of else room

    def twin(self, room: Room) -> Room | None:
        return self._base_of.get(room.id) or self.rooms.get(room.alternate)

    def stacks(self, room: Room, other: Room, side: Side) -> list[tuple[Room, Room]]:
        """Return each lower and upper room that can meet at a portal from `room` to `other`."""
        mine, theirs = self.twin(room), self.twin(other)
        rooms, others = [room, *filter(None, [mine])], [other, *filter(None, [theirs])]
        if mine and theirs and self._groups.get(self.base(room.id)) == self._groups.get(other.id):
            rooms, others = [room], [theirs if room.id in self._base_of else other]
        lower, upper = (others, rooms) if side is Side.FLOOR else (rooms, others)
        return [(below, above) for above in upper for below in lower]


def side_of(direction: int) -> Side:
    return {FLOOR: Side.FLOOR, CEILING: Side.CEILING}.get(direction, Side.WALL)


def area_of(record: Record, size: Cell) -> Rectangle:
    """Return the rectangle of a portal or a trigger, cut down to its room."""
    west, south, east, north = map(record.get, AREA_FIELDS)
    return max(west, 0), max(south, 0), min(east, size[0] - 1), min(north, size[1] - 1)


def cells_of(area: Rectangle) -> list[Cell]:
    return [(x, z) for x in range(area[0], area[2] + 1) for z in range(area[1], area[3] + 1)]


def with_portals(pairs: FlipPairs, stored: Iterable[StoredRoom]) -> Table[Room]:
    """Return the rooms with their portals. A half-open plane gets the fold that divides it."""
    claims = {room.id: _claims(room, pairs) for room in stored}
    return Table(_with_portals(room, pairs, claims) for room in pairs.rooms)


def openings(
    room: Room, other: Room, side: Side, cells: Iterable[Cell], pairs: FlipPairs
) -> Iterator[Opening]:
    """Yield how far each cell of a floor or ceiling portal is open in all flip states."""
    stacks = pairs.stacks(room, other, side)
    for cell in cells:
        found = [
            _opening(
                _surface_at(below, Side.CEILING, below.cell_of(room, cell)),
                _surface_at(above, Side.FLOOR, above.cell_of(room, cell)),
            )
            for below, above in stacks
        ]
        yield reduce(lambda first, second: second if first in (second, WHOLE) else None, found)


_Claims: TypeAlias = dict[tuple[Side, Cell], tuple[Id, Opacity]]


def _claims(room: StoredRoom, pairs: FlipPairs) -> _Claims:
    """Return where each sector in a portal's rectangle leads."""
    claims: _Claims = {}
    for record in room.of_kind(Kind.PORTAL):
        direction, opacity = record.get("direction"), record.get("opacity")
        if direction > WEST or opacity >= len(OPACITIES):
            raise DamagedChunk(f"a portal of room {room.number} is of an unknown kind")
        side, to = side_of(direction), pairs.base(id_of("room", record.get("room")))
        if to in pairs.rooms:
            for cell in cells_of(area_of(record, room.size)):
                if (side, cell) in claims:
                    raise DamagedChunk(f"two portals of room {room.number} overlap")
                claims[side, cell] = to, OPACITIES[opacity]
    return claims


def _with_portals(room: Room, pairs: FlipPairs, claims: dict[Id, _Claims]) -> Room:
    groups = defaultdict(list)
    for (side, cell), (to, opacity) in sorted(claims[room.id].items()):
        groups[side, to, opacity].append(cell)
    portals = []
    changed: dict[str, Ints] = {}
    for (side, to, opacity), cells in sorted(groups.items()):
        other, halves = pairs.rooms[to], []
        if side is not Side.WALL:
            back = Side.CEILING if side is Side.FLOOR else Side.FLOOR
            cells = [it for it in cells if (back, other.cell_of(room, it)) in claims[to]]
            found = list(zip(cells, openings(room, other, side, cells, pairs), strict=True))
            cells = [cell for cell, opening in found if opening is not None]
            for cell, opening in found if side is Side.CEILING else ():
                if opening is None:
                    changed.setdefault("flags", room.flags.copy())[cell] |= Flag.UNDER_PORTAL
            halves = [(cell, Corner(it)) for cell, it in found if it is not None and it != WHOLE]
        for cell, half in halves:
            grid = changed.setdefault(f"{side}_diagonal", room.diagonals(side).copy())
            grid[cell] = grid[cell] or Diagonal.fold(half)
        if cells:
            portals.append(Portal(side, to, tuple(cells), tuple(halves), opacity))
    grids = {name: frozen(grid) for name, grid in changed.items()}
    return replace(room, portals=tuple(portals), **grids) if portals else room


def _surface_at(room: Room, side: Side, cell: Cell) -> tuple[int, ...] | None:
    """Return a sector's four corners, its diagonal and its flags, or None outside the room."""
    if not room.has_cell(cell):
        return None
    flags = int(room.flags[cell]) & (_WALLS | FORCE_SOLID)
    return *room.corners(side)[cell].tolist(), int(room.diagonals(side)[cell]), flags


@lru_cache(maxsize=4096)
def _opening(below: tuple[int, ...] | None, above: tuple[int, ...] | None) -> Opening:
    """Return what is open between a ceiling and the floor over it: wherever they meet exactly."""
    if not below or not above:
        return None
    ceiling, floor = (_Surface(it[:4], Diagonal(it[4]), it[5]) for it in (below, above))
    if floor.flags & FORCE_SOLID or floor.is_solid or ceiling.is_solid:
        return None
    halves = [half for half in _HALF_ORDER if floor.has_half(half) and ceiling.has_half(half)]
    if not halves:
        return None
    meets = [a == b for a, b in zip(ceiling.reach(max), floor.reach(min), strict=True)]
    if (floor.flags | ceiling.flags) & _WALLS:
        if floor.flags & _WALLS and ceiling.flags & _WALLS and floor.diagonal != ceiling.diagonal:
            return None
        step = floor if floor.diagonal.flat_half is not None else ceiling
        halves = [half for half in halves if half is step.diagonal.flat_half]
    elif all(meets):
        return WHOLE
    return next((it for it in halves if meets[it] and meets[it - 1] and meets[it - 3]), None)
