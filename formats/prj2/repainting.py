"""Painting a room's new faces so that they look like the mesh that it had."""

import zlib
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Id, Table
from engine.model.heights import CORNER_PLACES, SECTOR
from engine.model.room import INVISIBLE, Cell, Paint, Surface
from engine.terrain.columns import Edge
from engine.terrain.paints import FLAT_SURFACES, SURFACES, RoomFaces, face_corners, face_places
from formats.prj2.face_chunks import Pixel, area_of

_CORNER_AT = {(x * SECTOR, z * SECTOR): n for n, (x, z) in enumerate(CORNER_PLACES.tolist())}


class _Vertex(NamedTuple):
    corner: int
    """The corner of its face's sector that it is at."""
    y: int
    tile_corner: int


class _Face(NamedTuple):
    tile: Id
    vertices: list[_Vertex]

    @property
    def missing_corner(self) -> int:
        """Return the sector's corner that half a floor or ceiling does not reach."""
        return 6 - sum(it.corner for it in self.vertices)

    def span_at(self, corner: int) -> tuple[_Vertex, _Vertex] | None:
        """Return its lowest and its highest vertex at one of the sector's corners."""
        # Where two are in one place, the even one is that of the triangle that is drawn.
        found = [it for it in self.vertices[::2] + self.vertices[1::2] if it.corner == corner]
        return (min(found, key=_height), max(found, key=_height)) if found else None


class OldFaces:
    """The faces of a mesh that run between the corners of a sector, by where they are."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.places: dict[tuple[Cell, Surface], list[_Face]] = {}
        rows = (face_places(mesh), face_corners(mesh), mesh.tile_corners, mesh.faces[:, 3] < 0)
        for tile, place, points, laid, is_triangle in zip(
            mesh.tiles, *(it.tolist() for it in rows), strict=True
        ):
            cell = place[0], place[1]
            if vertices := _vertices(cell, points[: 4 - is_triangle], laid):
                self.places.setdefault((cell, SURFACES[place[2]]), []).append(_Face(tile, vertices))

    def edges(self, cell: Cell, surface: Surface, side: int | None) -> Iterator[tuple[Edge, Edge]]:
        """Yield the bottom and the top of each upright face on a side, or on a diagonal."""
        for face in self.places.get((cell, surface), ()):
            ends = {it.corner for it in face.vertices} if side is None else (side, (side + 1) % 4)
            if len(spans := list(filter(None, map(face.span_at, ends)))) == 2:
                (low_left, high_left), (low_right, high_right) = spans
                yield (low_left.y, low_right.y), (high_left.y, high_right.y)

    def paints_for(self, new: RoomFaces, tiles: Table[Tile]) -> tuple[list[Paint], list[Tile]]:
        """Return a paint for each new face, and the tiles for those that are part of an old one."""
        paints, parts = [], []
        is_triangle = (new.mesh.faces[:, 3] < 0).tolist()
        for number, points in enumerate(new.unpainted_corners().tolist()):
            paint = new.paint_of(number)
            vertices = _vertices(paint.cell, points[: 4 - is_triangle[number]], range(4))
            if (old := self._face_under(paint, vertices)) is None:
                paints.append(replace(paint, tile=INVISIBLE))
            elif (tile := tiles.get(old.tile)) is None or not (tile.image and tile.corners):
                paints.append(replace(paint, tile=old.tile))
            else:
                paint, part = _laid(paint, tile, _pixels(old, tile, vertices))
                paints.append(paint)
                parts += [part] if part else []
        return paints, parts

    def _face_under(self, paint: Paint, vertices: list[_Vertex]) -> _Face | None:
        """Return the old face that has most in common with a new one."""
        near = self.places.get((paint.cell, paint.surface), ())
        measure = _likeness if paint.surface in FLAT_SURFACES else _overlap
        scores = [measure(face, _Face("", vertices)) for face in near]
        best = max(scores, default=0)
        return near[scores.index(best)] if best > 0 else None


def _height(vertex: _Vertex) -> int:
    return vertex.y


def _vertices(cell: Cell, points: list[list[int]], laid: Sequence[int]) -> list[_Vertex]:
    """Return a face's vertices, or none if any is not at a corner of its sector."""
    west, south = cell[0] * SECTOR, cell[1] * SECTOR
    corners = [_CORNER_AT.get((x - west, z - south), -1) for x, _, z in points]
    found = map(_Vertex, corners, (y for _, y, _ in points), laid)
    return [] if -1 in corners else list(found)


def _likeness(a: _Face, b: _Face) -> float:
    """Return more for floors or ceilings that share more corners, and nothing if they are apart."""
    if len(a.vertices) == len(b.vertices) == 3 and a.missing_corner ^ b.missing_corner == 2:
        return 0
    shared = {it[:2] for it in a.vertices} & {it[:2] for it in b.vertices}
    apart = abs(fmean(map(_height, a.vertices)) - fmean(map(_height, b.vertices)))
    return len(shared) + 1 - apart / SECTOR


def _overlap(a: _Face, b: _Face) -> float:
    """Return how much height two upright faces share, added up over their two ends."""
    total = 0
    for corner in {it.corner for it in b.vertices}:
        if (first := a.span_at(corner)) and (second := b.span_at(corner)):
            total += max(min(first[1].y, second[1].y) - max(first[0].y, second[0].y), 0)
    return total


def _pixels(old: _Face, tile: Tile, vertices: list[_Vertex]) -> list[Pixel]:
    """Return the place in the tile's image that the old face has at each vertex."""
    corners = (*tile.corners, *tile.corners[-1:] * 3)[:4]
    pixels = []
    for vertex in vertices:
        if (span := old.span_at(vertex.corner)) is None:
            pixels.append(corners[(6 - sum(it.tile_corner for it in old.vertices)) % 4])
            continue
        (low, high), (bottom, top) = span, (corners[it.tile_corner] for it in span)
        share = min(max((vertex.y - low.y) / max(high.y - low.y, 1), 0), 1)
        x, y = (round(a + (b - a) * share, 3) for a, b in zip(bottom, top, strict=True))
        pixels.append(bottom if share == 0 else top if share == 1 else (x, y))
    return pixels


def _laid(paint: Paint, tile: Tile, pixels: list[Pixel]) -> tuple[Paint, Tile | None]:
    """Return a paint that puts these pixels on a face's vertices, and its tile if that is new."""
    four = [*tile.corners, *tile.corners[-1:] * 3][:4]
    for turns in range(4):
        if pixels == [four[corner - turns] for corner in range(len(pixels))]:
            corners = (-turns % 4, (1 - turns) % 4, (2 - turns) % 4) if len(pixels) == 3 else None
            return replace(paint, tile=tile.id, turns=turns, corners=corners), None
    if not (area_of(*pixels[:3]) or area_of(pixels[0], *pixels[-2:])):
        return replace(paint, tile=tile.id), None
    name = f"{tile.id}-part-{zlib.crc32(np.array(pixels, np.float32).tobytes()):08x}"
    part = replace(tile, id=name, corners=tuple(pixels), next="")
    return replace(paint, tile=name, corners=(0, 1, 2) if len(pixels) == 3 else None), part
