"""Converting a floor or a ceiling between corner heights and a level's height and floor data.

A slant is one plane. A fold has a plane for each half: the two share four corner heights, and each
is then raised or lowered by itself, which makes diagonal steps and walls. Heights here are clicks.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.base import Ints, frozen
from engine.model.cache import room_cache
from engine.model.heights import CLICK, Corner, Diagonal, Heights, plane_of_half
from engine.model.room import Cell, Flag, Room, Side

Words: TypeAlias = tuple[int, ...]
"""One floor data function: its header, without the bit for the last, and its arguments."""

SIDES = (Side.FLOOR, Side.CEILING)
FUNCTION = 0x1F
"""The bits of a header that hold the function's number."""

_NW, _NE, _SE, _SW = Corner
_SLANTS = {Side.FLOOR: 2, Side.CEILING: 3}
_FOLDS: dict[tuple[Side, Corner, Corner | None], int] = {
    (Side.FLOOR, _SW, None): 7,
    (Side.FLOOR, _NW, None): 8,
    (Side.CEILING, _SW, None): 9,
    (Side.CEILING, _NW, None): 10,
    (Side.FLOOR, _SW, _SW): 11,
    (Side.FLOOR, _SW, _NE): 12,
    (Side.FLOOR, _NW, _NW): 13,
    (Side.FLOOR, _NW, _SE): 14,
    (Side.CEILING, _SW, _SW): 15,
    (Side.CEILING, _SW, _NE): 16,
    (Side.CEILING, _NW, _NW): 17,
    (Side.CEILING, _NW, _SE): 18,
}
"""The function for each side, western half, and half that is a portal."""
_FOLD_KINDS = {number: kind for kind, number in _FOLDS.items()}
SIDE_OF_FUNCTION = {number: side for side, number in _SLANTS.items()} | {
    number: kind[0] for number, kind in _FOLD_KINDS.items()
}
_INWARDS = {Side.FLOOR: 1, Side.CEILING: -1}
_CORNER_SHIFTS = {Side.FLOOR: (8, 12, 0, 4), Side.CEILING: (4, 0, 12, 8)}
"""Where each `Corner`'s four bits are in a fold's second word."""
_WEST_SHIFT, _EAST_SHIFT = 10, 5
_STEEPEST_FOLD, _STEEPEST_SLANT = 15, 127
_WALLS = int(Flag.WALL | Flag.HALF_WALL)


class Shape(NamedTuple):
    """A floor or a ceiling as the model has it."""

    corners: Heights
    diagonal: Diagonal = Diagonal.NONE
    open_half: Corner | None = None


class SectorShape(NamedTuple):
    """A sector's floor and ceiling as the model has them."""

    floor: Shape
    ceiling: Shape
    is_half_wall: bool = False
    is_exact: bool = True
    """False where both halves slope and do not meet, for which the model has only the nearest."""


class Stored(NamedTuple):
    """A floor or a ceiling as a level has it."""

    height: int
    slant: Words = ()
    """Its plane. For a fold, this is what the games without folds get."""
    fold: Words = ()
    is_exact: bool = True
    """False if the fold is steeper than its words can say."""


def is_fold(words: Words, side: Side) -> bool:
    """Return whether a function is a fold of this side."""
    return words[0] & FUNCTION in _FOLD_KINDS and SIDE_OF_FUNCTION[words[0] & FUNCTION] is side


@lru_cache(maxsize=1 << 14)
def read_sector(floor: int, floor_words: Words, ceiling: int, ceiling_words: Words) -> SectorShape:
    """Return the shape of a sector with these heights, which point up, and these functions."""
    ground = _read_halves(Side.FLOOR, floor, floor_words)
    roof = _read_halves(Side.CEILING, ceiling, ceiling_words)
    below, above = _open_half(floor_words), _open_half(ceiling_words)
    if (half := _half_beside_wall(ground, roof)) is not None:
        step = Diagonal.step(half)
        over = step if len(set(roof[half])) == 1 else Diagonal.fold(half)
        return SectorShape(Shape(ground[half], step, below), Shape(roof[half], over, above), True)
    lower, floor_error = _nearest_shape(Side.FLOOR, ground, below)
    upper, ceiling_error = _nearest_shape(Side.CEILING, roof, above)
    return SectorShape(lower, upper, is_exact=not (floor_error or ceiling_error))


def _read_halves(side: Side, height: int, words: Words) -> dict[Corner, Heights]:
    """Return the plane of each half, continued over the sector. A slant has only one."""
    header, word = words or (0, 0)
    inwards = _INWARDS[side]
    if header & FUNCTION not in _FOLD_KINDS:
        along_x, along_z = _signed(word, 8), inwards * _signed(word >> 8, 8)
        return {_NW: _reaching((along_z, along_x + along_z, along_x, 0), height, side)}
    _, west, _ = _FOLD_KINDS[header & FUNCTION]
    a, b, c, d = (inwards * (word >> shift & 0xF) for shift in _CORNER_SHIFTS[side])
    return {
        half: _reaching(
            plane_of_half((a, b, c, d), Diagonal.fold(half), half),
            height - _signed(header >> shift, 5),
            side,
        )
        for half, shift in ((west, _WEST_SHIFT), (west.opposite, _EAST_SHIFT))
    }


def _open_half(words: Words) -> Corner | None:
    kind = _FOLD_KINDS.get(words[0] & FUNCTION) if words else None
    return kind[2] if kind else None


def _half_beside_wall(ground: dict[Corner, Heights], roof: dict[Corner, Heights]) -> Corner | None:
    """Return the open half, if it is flat and the other half's floor is above its ceiling."""
    if len(ground) == 2 and ground.keys() == roof.keys():
        for half, floor in ground.items():
            wall = half.opposite
            is_closed = all(ground[wall][n] > roof[wall][n] for n in _corners_of(wall))
            if is_closed and max(floor) == min(floor) < max(roof[half]):
                return half
    return None


def _nearest_shape(
    side: Side, halves: dict[Corner, Heights], open_half: Corner | None
) -> tuple[Shape, int]:
    """Return the plane, fold or step that is nearest to these halves, and how far off it is."""
    if len(set(halves.values())) == 1 and open_half is None:
        return Shape(next(iter(halves.values()))), 0

    def shape(half: Corner, diagonal: Diagonal) -> Shape:
        corners = _with_corner(halves[half.opposite], half, halves[half][half])
        return Shape(corners, diagonal, open_half)

    def error(it: Shape) -> int:
        planes = {half: plane_of_half(it.corners, it.diagonal, half) for half in halves}
        return sum(abs(planes[h][n] - halves[h][n]) for h in halves for n in _corners_of(h))

    # Where both halves are flat, the outer one counts as the step's flat half.
    outer_first = sorted(halves, key=lambda half: _INWARDS[side] * halves[half][half])
    shapes = [shape(h, kind(h)) for kind in (Diagonal.fold, Diagonal.step) for h in outer_first]
    nearest = min(shapes, key=error)
    return nearest, error(nearest)


@lru_cache(maxsize=1 << 14)
def write_sector(shape: SectorShape) -> tuple[Stored, Stored]:
    """Return a sector's floor and ceiling as Tomb Editor compiles them."""
    floor, ceiling = shape.floor, shape.ceiling
    half = floor.diagonal.flat_half if shape.is_half_wall else None
    if half is None:
        return _stored(Side.FLOOR, floor), _stored(Side.CEILING, ceiling)
    if half not in ceiling.diagonal.halves or not ceiling.diagonal:
        ceiling = ceiling._replace(diagonal=Diagonal.fold(half))
    floor, ceiling = (
        it if it.open_half in (None, *floor.diagonal.halves) else it._replace(open_half=half)
        for it in (floor, ceiling)
    )
    # In the wall's half, the floor and the ceiling each come just over halfway to the other.
    ground, roof = _slant_corners(floor), _slant_corners(ceiling)
    up = max(abs(y - max(roof)) for y in ground) // 2 + 1
    down = max(abs(y - min(ground)) for y in roof) // 2 + 1
    wall = half.opposite
    return _stored(Side.FLOOR, floor, wall, up), _stored(Side.CEILING, ceiling, wall, -down)


def _stored(side: Side, shape: Shape, wall: Corner | None = None, wall_rise: int = 0) -> Stored:
    """Return one side. The half that is `wall` lies `wall_rise` clicks above the other."""
    inwards, west = _INWARDS[side], _western_half(shape)
    east, corners, rise = west.opposite, _slant_corners(shape), _step_rise(shape)
    joined = _with_corner(corners, east, corners[east] - rise)
    height = _innermost(joined, side)
    is_divided = bool(rise) or shape.open_half is not None or wall is not None
    if not is_divided and len(set(corners)) == 1:
        return Stored(height)
    along_x, along_z = corners[_SE] - corners[_SW], inwards * (corners[_NW] - corners[_SW])
    low, high = (_clamp(it, -_STEEPEST_SLANT, _STEEPEST_SLANT) & 0xFF for it in (along_x, along_z))
    slant = (_SLANTS[side], low | high << 8)
    if not is_divided and corners[_NW] + corners[_SE] == corners[_NE] + corners[_SW]:
        return Stored(height, slant)

    drops = {
        half: height - _innermost(plane_of_half(joined, Diagonal.fold(half), half), side)
        for half in (west, east)
    }
    drops[east] -= rise
    if wall is not None:
        drops[wall] = drops[wall.opposite] - wall_rise
    offsets = [_clamp(it, -_STEEPEST_FOLD - 1, _STEEPEST_FOLD) for it in drops.values()]
    header = _FOLDS[side, west, shape.open_half if shape.open_half in drops else None]
    header |= (offsets[0] & 0x1F) << _WEST_SHIFT | (offsets[1] & 0x1F) << _EAST_SHIFT
    outermost = min(inwards * y for y in joined)
    depths = [inwards * y - outermost for y in joined]
    shifts = _CORNER_SHIFTS[side]
    word = sum(min(it, _STEEPEST_FOLD) << n for it, n in zip(depths, shifts, strict=True))
    is_exact = offsets == list(drops.values()) and max(depths) <= _STEEPEST_FOLD
    return Stored(height, slant, (header, word), is_exact)


def _western_half(shape: Shape) -> Corner:
    diagonal = shape.diagonal
    if shape.open_half is not None and not _step_rise(shape):
        diagonal = Diagonal.fold(shape.open_half)
    return _SW if _SW in diagonal.halves else _NW


def _step_rise(shape: Shape) -> int:
    """Return how far a step's eastern half is above its western, at one end of the diagonal."""
    if (flat := shape.diagonal.flat_half) is None:
        return 0
    rise = shape.corners[flat] - shape.corners[flat - 1]
    return rise if flat in (_NE, _SE) else -rise


def _slant_corners(shape: Shape) -> Heights:
    """Return the corners, with the western half's heights at the ends of a step's diagonal."""
    flat = shape.diagonal.flat_half
    if flat is None or flat in (_NE, _SE):
        return shape.corners
    rise = _step_rise(shape)
    a, b, c, d = (y if n % 2 == flat % 2 else y - rise for n, y in enumerate(shape.corners))
    return a, b, c, d


class RoomSurfaces(NamedTuple):
    """A room's floors and ceilings as a level has them."""

    heights: dict[Side, Ints]
    shaped: dict[Cell, tuple[Stored, Stored]]
    """The floor and the ceiling of each sector in which either is not flat."""


@room_cache
def surfaces_of(room: Room) -> RoomSurfaces:
    """Return a room's floors and ceilings, with each corner rounded to the nearest click."""
    corners = {side: (room.corners(side) + CLICK // 2) // CLICK for side in SIDES}
    heights = {Side.FLOOR: room.floor.copy(), Side.CEILING: room.ceiling.copy()}
    is_shaped = room.flags & Flag.HALF_WALL != 0
    for side in SIDES:
        is_shaped |= (np.ptp(corners[side], axis=2) != 0) | (_open_halves(room, side) >= 0)
    is_shaped &= room.flags & Flag.WALL == 0

    def sector(cell: Cell) -> SectorShape:
        is_half_wall = bool(room.flags.item(cell) & Flag.HALF_WALL)
        beside_wall = Diagonal(room.floor_diagonal.item(cell)).flat_half if is_half_wall else None
        floor, ceiling = (
            Shape(
                tuple(corners[side][cell].tolist()),
                Diagonal(room.diagonals(side).item(cell)),
                room.open_halves.get((side, cell), beside_wall)
                if cell in room.portal_rooms[side]
                else None,
            )
            for side in SIDES
        )
        return SectorShape(floor, ceiling, is_half_wall)

    shaped = {(x, z): write_sector(sector((x, z))) for x, z in np.argwhere(is_shaped).tolist()}
    for cell, (floor, ceiling) in shaped.items():
        heights[Side.FLOOR][cell], heights[Side.CEILING][cell] = floor.height, ceiling.height
    return RoomSurfaces({side: frozen(grid) for side, grid in heights.items()}, shaped)


def too_steep_cells(room: Room) -> list[Cell]:
    """Return the sectors whose fold, step or diagonal wall is too steep or tall for a level."""
    shaped = surfaces_of(room).shaped
    return [cell for cell, sides in shaped.items() if not all(it.is_exact for it in sides)]


def unchanged_surfaces(old: Room | None, new: Room) -> dict[Side, npt.NDArray[np.bool_]]:
    """Return which floors and ceilings are as they were read, and so keep what the file has."""
    if old is None or old is new or old.size != new.size:
        return {side: np.full(new.size, old is new) for side in SIDES}
    floor, ceiling = (
        (old.corners(side) == new.corners(side)).all(axis=2)
        & (old.diagonals(side) == new.diagonals(side))
        & (_open_halves(old, side) == _open_halves(new, side))
        & ((old.flags ^ new.flags) & _WALLS == 0)
        for side in SIDES
    )
    are_apart = new.flags & Flag.HALF_WALL == 0
    return {Side.FLOOR: floor & (ceiling | are_apart), Side.CEILING: ceiling & (floor | are_apart)}


def _open_halves(room: Room, side: Side) -> Ints:
    """Return each sector's half that is a portal that can be passed, or -1."""
    halves = np.full(room.size, -1, np.int32)
    for (of_side, cell), half in room.open_halves.items():
        if of_side is side and cell in room.portal_rooms[side]:
            halves[cell] = half
    return halves


def _corners_of(half: Corner) -> list[Corner]:
    return [it for it in Corner if it is not half.opposite]


def _with_corner(corners: Heights, corner: Corner, y: int) -> Heights:
    a, b, c, d = (y if n == corner else old for n, old in enumerate(corners))
    return a, b, c, d


def _innermost(corners: Heights, side: Side) -> int:
    return max(corners) if side is Side.FLOOR else min(corners)


def _reaching(plane: Heights, height: int, side: Side) -> Heights:
    """Return a plane moved so that its innermost corner is at this height."""
    by = height - _innermost(plane, side)
    return plane[0] + by, plane[1] + by, plane[2] + by, plane[3] + by


def _signed(word: int, bits: int) -> int:
    sign = 1 << bits - 1
    return (word & 2 * sign - 1 ^ sign) - sign


def _clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
