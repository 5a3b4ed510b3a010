"""Reading a room's `TeSecs`: each sector's flags, corners, diagonals and wall splits."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.model.base import Ints, frozen
from engine.model.heights import CLICK, Corner, Diagonal, Heights, is_plane
from engine.model.room import Cell, Flag, Side, WallSplit
from formats.chunks import Chunk, DamagedChunk

FLAGS = b"\0"
FACE_CHUNKS = (b"\x10", b"\x11", b"\x12")


class SideChunks(NamedTuple):
    """The names of the chunks that can hold a floor's or a ceiling's heights."""

    oldest: bytes
    """The corners and one split, in clicks."""
    in_clicks: bytes
    splits_in_clicks: bytes
    corners: bytes
    splits: bytes


SIDE_CHUNKS = {
    Side.FLOOR: SideChunks(b"\x01", b"\x03", b"\x05", b"\x07", b"\x09"),
    Side.CEILING: SideChunks(b"\x02", b"\x04", b"\x06", b"\x08", b"\x0a"),
}
_SIDE_OF = {name: side for side, names in enumerate(SIDE_CHUNKS.values()) for name in names}
_OLDEST = tuple(names.oldest for names in SIDE_CHUNKS.values())

STORED_WALL = 1
FLAG_BITS = {
    Flag.MONKEY: 1 << 2,
    Flag.BLOCKABLE: 1 << 3,
    Flag.LAVA: 1 << 4,
    Flag.MINE_CART_RIGHT: 1 << 7,
    Flag.MINE_CART_LEFT: 1 << 8,
    Flag.UNWALKABLE: 1 << 9,
    Flag.CLIMB_NORTH: 1 << 10,
    Flag.CLIMB_SOUTH: 1 << 11,
    Flag.CLIMB_EAST: 1 << 12,
    Flag.CLIMB_WEST: 1 << 13,
}
KEPT_SHIFT = 16
KEPT_BITS = 0xFF & ~STORED_WALL & ~sum(FLAG_BITS.values())
"""The stored bits that the model has no name for. They ride in `Room.flags`, shifted up."""
FORCE_SOLID = 2 << KEPT_SHIFT
"""In `Room.flags`: a floor portal is closed here although the two rooms meet."""

_MOST_SPLITS = 255
_FARTHEST = 1 << 24
_DEFAULT_SURFACES = ((0, 0, 0, 0, 0), (0, *[12 * CLICK] * 4))
_STEPS = frozen([Diagonal.NONE, *(Diagonal.step(corner.opposite) for corner in Corner)])
"""The step for each stored number, which names the corner opposite the flat half."""


class Sector(NamedTuple):
    """What one `TeS` holds. Heights are relative to the room."""

    numbers: tuple[int, ...]
    """The flags, then a diagonal's code and four corners for the floor and for the ceiling."""
    splits: tuple[tuple[Heights, ...], tuple[Heights, ...]]
    faces: bytes
    """The chunks of its faces' textures."""
    legacy: tuple[bool, bool]
    """Whether the floor and the ceiling are in the oldest chunks."""


class Sectors(NamedTuple):
    """A room's sectors as the model has them, with Y in the level."""

    grids: dict[str, Ints]
    splits: tuple[WallSplit, ...]
    faces: dict[Cell, bytes]
    legacy: tuple[bool, bool]


_EMPTY = Sector((0, *_DEFAULT_SURFACES[0], *_DEFAULT_SURFACES[1]), ((), ()), b"", (False, False))


def sector_chunks(stored: Chunk | None, size: Cell) -> dict[Cell, Chunk]:
    """Return the `TeS` of each cell that has one."""
    found, (width, depth) = {}, size
    for child in stored.children() if stored else ():
        if child.name == b"TeS":
            place = int.from_bytes(child.data[child.start : child.start + 4], "little")
            if place >= width * depth or child.end - child.start < 4:
                raise DamagedChunk(f"the sector at byte {child.head:,} lies outside its room")
            found[place % width, place // width] = child
    return found


def read_sectors(stored: Chunk | None, size: Cell, y: int, seen: dict[bytes, Sector]) -> Sectors:
    """Return a room's sectors. `seen` has those read so far by their bytes, since many repeat."""
    by_cell = {}
    for cell, child in sector_chunks(stored, size).items():
        content = child.data[child.start + 4 : child.end]
        by_cell[cell] = seen.get(content) or seen.setdefault(content, _read_sector(child))
    cells = [(x, z) for x in range(size[0]) for z in range(size[1])]
    sectors = [by_cell.get(cell, _EMPTY) for cell in cells]
    splits = [
        WallSplit(cell, side, (a + y, b + y, c + y, d + y))
        for cell, sector in zip(cells, sectors, strict=True)
        for side, lines in zip(SIDE_CHUNKS, sector.splits, strict=True)
        for a, b, c, d in lines
    ]
    has_oldest = {sector.legacy for sector in sectors}
    return Sectors(
        _grids(np.array([sector.numbers for sector in sectors]).reshape(*size, -1), y),
        tuple(splits),
        {cell: sector.faces for cell, sector in by_cell.items() if sector.faces},
        (any(floor for floor, _ in has_oldest), any(ceiling for _, ceiling in has_oldest)),
    )


def _read_sector(stored: Chunk) -> Sector:
    flags, faces = 0, []
    surfaces: list[tuple[int, ...]] = list(_DEFAULT_SURFACES)
    splits: list[tuple[Heights, ...]] = [(), ()]
    legacy = [False, False]
    for name, data, head, start, end in stored.children(4):
        if name in FACE_CHUNKS:
            faces.append(data[head:end])
        elif name == FLAGS:
            flags = _read_flags(data[start:end])
        elif (side := _SIDE_OF.get(name)) is not None:
            surface, lines = _read_heights(name, data[start:end])
            surfaces[side] = surface or surfaces[side]
            splits[side] += lines
            legacy[side] |= name in _OLDEST
    numbers = (flags, *surfaces[0], *surfaces[1])
    return Sector(numbers, (splits[0], splits[1]), b"".join(faces), (legacy[0], legacy[1]))


@lru_cache(maxsize=256)
def _read_flags(payload: bytes) -> int:
    return Chunk(FLAGS, payload, 0, 0, len(payload)).as_int() & 0x7FFF


@lru_cache(maxsize=1 << 14)
def _read_heights(name: bytes, payload: bytes) -> tuple[tuple[int, ...], tuple[Heights, ...]]:
    """Return the diagonal's code with the corners, and the splits, of any chunk of heights."""
    names = list(SIDE_CHUNKS.values())[_SIDE_OF[name]]
    unit = 1 if name in (names.corners, names.splits) else CLICK
    cursor = Chunk(name, payload, 0, 0, len(payload)).fields()

    def heights() -> Heights:
        a, b, c, d = (unit * height for height in cursor.lebs(4))
        if max(abs(a), abs(b), abs(c), abs(d)) > _FARTHEST:
            raise DamagedChunk("a sector has a height that is out of all range")
        return a, b, c, d

    first = cursor.leb()
    if name in (names.splits, names.splits_in_clicks):
        if not 0 <= first <= _MOST_SPLITS:
            raise DamagedChunk(f"a sector has {first:,} wall splits")
        return (), tuple(heights() for _ in range(first))
    if not 0 <= first >> 1 < len(_STEPS):
        raise DamagedChunk(f"a sector has a diagonal of the unknown kind {first >> 1}")
    return (first, *heights()), (heights(),) if name == names.oldest else ()


def _grids(numbers: Ints, y: int) -> dict[str, Ints]:
    stored, floor_code, ceiling_code = numbers[..., 0], numbers[..., 1], numbers[..., 6]
    floor, ceiling = numbers[..., 2:6] + y, numbers[..., 7:11] + y
    flags = (stored & KEPT_BITS) << KEPT_SHIFT
    for flag, bit in FLAG_BITS.items():
        flags |= (stored & bit != 0) * int(flag)
    is_border = np.ones(stored.shape, bool)
    is_border[1:-1, 1:-1] = False
    is_wall = (stored & STORED_WALL != 0) | is_border
    is_half = is_wall & ~is_border & (floor_code > 1)
    flags |= np.where(is_half, int(Flag.HALF_WALL), is_wall * int(Flag.WALL))
    return {
        "floor_corners": frozen(floor),
        "ceiling_corners": frozen(ceiling),
        "floor_diagonal": _diagonals(floor_code, floor),
        "ceiling_diagonal": _diagonals(ceiling_code, ceiling),
        "flags": frozen(flags),
    }


def _diagonals(codes: Ints, corners: Ints) -> Ints:
    folds = np.where(codes & 1, int(Diagonal.FOLD_SW_NE), int(Diagonal.FOLD_NW_SE))
    return frozen(np.where(codes > 1, _STEPS[codes >> 1], folds * ~is_plane(corners)))
