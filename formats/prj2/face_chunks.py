"""The chunks of a sector's face textures, and which face each number means.

Tomb Editor gives a wall's face to the sector behind it, and a `Paint` to the one in front.
"""

import struct
from typing import NamedTuple, TypeAlias

from engine.model.heights import Corner, Diagonal
from engine.model.room import Cell, Surface
from formats.chunks import Chunk, chunk, leb, lebs

Pixel: TypeAlias = tuple[float, float]
Quad: TypeAlias = tuple[Pixel, Pixel, Pixel, Pixel]

FLOOR, CEILING = 25, 27
"""The numbers of a whole floor and ceiling, and of one half. The other half's is one more."""
MOST_SPLITS = 8
"""How many splits of a floor or of a ceiling have numbers for their faces."""
UNUSED_AREA = bytes(16)

_TEXTURE, _INVISIBLE, _TEXTURE_IN_AREA = b"\x10", b"\x11", b"\x12"
_CORNERS = struct.Struct("<8f")
_FARTHEST_PIXEL = 1 << 16
_WALLS = (
    (Surface.SOUTH, (0, 1)),
    (Surface.NORTH, (0, -1)),
    (Surface.EAST, (-1, 0)),
    (Surface.WEST, (1, 0)),
    (Surface.DIAGONAL, (0, 0)),
)
_FIRST_OF_BAND = {-1: 0, -2: 5, 0: 10, 1: 15, 2: 20} | {
    way * band: first + 10 * (band - 3)
    for way, first in ((-1, 29), (1, 34))
    for band in range(3, MOST_SPLITS + 2)
}

WALL_FACES = {
    first + place: (surface, band, step)
    for band, first in _FIRST_OF_BAND.items()
    for place, (surface, step) in enumerate(_WALLS)
}
"""Each upright face's surface and band, and the step to the cell that it is seen from."""
_WALL_NUMBERS = {(surface, band): (n, step) for n, (surface, band, step) in WALL_FACES.items()}


class FaceTexture(NamedTuple):
    """A part of a sheet, as it lies on a face. A triangle takes the first three corners."""

    sheet: int
    corners: Quad
    blend: int = 0
    double_sided: bool = False


HIDDEN = FaceTexture(-1, ((0, 0), (0, 0), (0, 0), (0, 0)))
"""The texture of an invisible face."""


def wall_face(cell: Cell, surface: Surface, band: int) -> tuple[Cell, int] | None:
    """Return the cell and the number under which a wall's paint is stored, if it has any."""
    if (found := _WALL_NUMBERS.get((surface, band))) is None:
        return None
    number, (east, north) = found
    return (cell[0] - east, cell[1] - north), number


def numbered_halves(diagonal: Diagonal) -> tuple[Corner, Corner]:
    """Return the halves of a floor or ceiling in the order of their numbers."""
    north, south = diagonal.halves
    return (south, north) if diagonal is Diagonal.FOLD_SW_NE else (north, south)


def face_chunks_in(stored: bytes) -> dict[int, bytes]:
    """Return a sector's chunk for each face number."""
    chunks = Chunk(b"TeS", stored, 0, 0, len(stored)).children()
    return {it.as_int(): stored[it.head : it.end] for it in chunks}


def read_face(stored: bytes) -> FaceTexture:
    """Return the texture in a face's chunk. One that covers no pixels hides its face."""
    (found,) = Chunk(b"TeS", stored, 0, 0, len(stored)).children()
    if found.name == _INVISIBLE:
        return HIDDEN
    cursor = found.fields()
    cursor.leb()
    corners = read_quad(cursor.take(_CORNERS.size))
    cursor.take(len(UNUSED_AREA) * (found.name != _TEXTURE))
    flags, sheet = cursor.lebs(2)
    return FaceTexture(sheet, corners, flags >> 1, bool(flags & 1)) if corners else HIDDEN


def read_quad(stored: bytes) -> Quad | None:
    """Return four stored corners, or None if they enclose nothing or are out of all range."""
    numbers = _CORNERS.unpack(stored)
    if not all(abs(it) <= _FARTHEST_PIXEL for it in numbers):
        return None
    a, b, c, d = zip(numbers[::2], numbers[1::2], strict=True)
    return (a, b, c, d) if area_of(a, b, c) + area_of(a, c, d) else None


def area_of(a: Pixel, b: Pixel, c: Pixel) -> float:
    """Return twice a triangle's area, which is negative if it runs anticlockwise in the image."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def quad_bytes(corners: Quad) -> bytes:
    return _CORNERS.pack(*(number for corner in corners for number in corner))


def write_face(number: int, texture: FaceTexture) -> bytes:
    """Return the chunk that gives a face a texture."""
    if texture == HIDDEN:
        return chunk(_INVISIBLE, leb(number)).raw
    ending = lebs(texture.blend << 1 | texture.double_sided, texture.sheet)
    return chunk(
        _TEXTURE_IN_AREA, leb(number), quad_bytes(texture.corners), UNUSED_AREA, ending
    ).raw


def laid_on_quad(corners: Quad, surface: Surface) -> Quad:
    """Return stored corners in the order of a generated quad's own."""
    a, b, c, d = corners
    return (a, d, c, b) if surface is Surface.CEILING else (b, c, d, a)


def triangle_of_quad(surface: Surface) -> tuple[int, int, int]:
    """Return which of the corners from `laid_on_quad` a generated triangle has, in its order."""
    return (2, 3, 0) if surface is Surface.CEILING else (3, 0, 1)


def stored_corners(laid: Quad, surface: Surface, is_triangle: bool) -> Quad:
    """Return a generated face's corners in their stored order. A triangle's fourth is spare."""
    a, b, c, d = laid
    if surface is Surface.CEILING:
        return (c, b, a, d) if is_triangle else (a, d, c, b)
    return laid if is_triangle else (d, a, b, c)
