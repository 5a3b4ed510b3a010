"""Locating the faces of a room's mesh, and applying painted tiles to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Ints, frozen
from engine.model.cache import identity_cache
from engine.model.heights import CORNER_PLACES, SECTOR, Corner
from engine.model.room import INVISIBLE, Cell, Paint, Surface
from engine.terrain.polygons import CEILING, DIAGONAL, FLOOR, WHOLE
from engine.terrain.wall_bands import NO_BAND

SURFACES = list(Surface)
FLAT_SURFACES = (Surface.FLOOR, Surface.CEILING)

Place: TypeAlias = tuple[Cell, Surface]

_NORTH, _EAST, _SOUTH, _WEST = range(4)
_THREE, _FOUR = np.arange(3), np.arange(4)
_WALL_TRIANGLES = np.array([(3, 1, 2), (0, 2, 3), (0, 1, 3), (0, 1, 2)])
"""The corners of a quad that a wall's triangle has, by the one that it lacks."""


def face_corners(mesh: Mesh) -> Ints:
    """Return four corners for each face. A triangle repeats its first."""
    return mesh.vertices[mesh.quads]


def face_middles(mesh: Mesh) -> Ints:
    corners = face_corners(mesh)
    return frozen((corners.min(axis=1) + corners.max(axis=1)) // 2)


@identity_cache(keep=512)
def face_places(mesh: Mesh) -> Ints:
    """Return each face's cell X and Z, its index in `SURFACES`, its bottom and its top."""
    corners = face_corners(mesh).astype(float)
    x, y, z = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]).T
    faces_that_way = [y > 0, y < 0, (abs(x) == abs(z)) & (x != 0), z < -abs(x), z > abs(x), x < 0]
    surface = np.select(faces_that_way, [FLOOR, CEILING, DIAGONAL, _NORTH, _SOUTH, _EAST], _WEST)
    inside = face_middles(mesh)[:, [0, 2]] + np.sign(np.column_stack([x, z])) * 2
    heights = corners[..., 1]
    return frozen(np.column_stack([inside // SECTOR, surface, heights.min(1), heights.max(1)]))


def only_faces(mesh: Mesh, kept: npt.NDArray[np.bool_]) -> Mesh:
    """Return the mesh with only the faces that the mask keeps."""
    return replace(mesh, faces=frozen(mesh.faces[kept]), tiles=tuple(compress(mesh.tiles, kept)))


class FaceNames(NamedTuple):
    """What the faces of a mesh are known by, and how tiles lie on those that are triangles."""

    rows: Ints
    """Each face's cell X and Z, index in `SURFACES`, band and half."""
    quad_corners: Ints
    """The corners of a quad that each triangle has, or -1 if it is no known part of one."""
    tile_corners: Ints
    """The tile's corners that each triangle takes while it is not painted."""

    @classmethod
    def of_generated(cls, names: Ints) -> "FaceNames":
        """Make them from `Polygons.names`, with a row for each face."""
        missing, is_half = names[:, 5:], names[:, 4:5] != WHOLE
        corners = frozen(
            np.where(is_half, (missing + 1 + _THREE) % 4, _WALL_TRIANGLES[missing[:, 0]])
        )
        return cls(names[:, :5], corners, corners)

    @classmethod
    def of_imported(cls, mesh: Mesh) -> "FaceNames":
        """Work them out from where the faces are."""
        places = face_places(mesh)
        within = face_corners(mesh)[:, :3, ::2] - places[:, None, :2] * SECTOR
        is_at = (within[:, :, None] == CORNER_PLACES * SECTOR).all(axis=3)
        corners, surface = is_at.argmax(axis=2), places[:, 2]
        is_half = (is_at.any(axis=1).sum(axis=1) == 3) & (mesh.faces[:, 3] < 0)
        is_half &= (surface == FLOOR) | (surface == CEILING)
        half = np.where(is_half, -corners.sum(axis=1) % 4, WHOLE)
        corners = np.where(surface[:, None] == CEILING, 3 - corners, corners)
        return cls(
            frozen(np.column_stack([places[:, :3], np.full(len(half), NO_BAND), half])),
            frozen(np.where(is_half[:, None], corners, -1)),
            frozen(mesh.tile_corners[:, :3]),
        )

    def followed_by(self, others: "FaceNames") -> "FaceNames":
        return FaceNames(*(frozen(np.concatenate(it)) for it in zip(self, others, strict=True)))


class RoomFaces:
    """A room's faces with its paints on them, the invisible ones too."""

    def __init__(self, bare: Mesh, paints: Sequence[Paint], names: FaceNames | None = None) -> None:
        """Paint the faces of a mesh. An imported mesh has no `names`."""
        self._bare, self._paints, self._given_names = bare, paints, names
        self.mesh = self._painted_mesh() if paints or names else bare
        self.visible = self.mesh
        """The mesh without its invisible faces."""
        if paints and INVISIBLE in self.mesh.tiles:
            self.visible = only_faces(self.mesh, np.array(self.mesh.tiles) != INVISIBLE)

    @cached_property
    def names(self) -> FaceNames:
        return self._given_names or FaceNames.of_imported(self._bare)

    def paint_of(self, face: int) -> Paint:
        """Return a `Paint` that identifies a face, with the tile that it has now."""
        x, z, surface, band, half = self.names.rows[face].tolist()
        return Paint(
            (x, z),
            SURFACES[surface],
            self.mesh.tiles[face],
            height=0 if surface in (FLOOR, CEILING) else sum(self._spans[face]) // 2,
            band=None if band == NO_BAND else band,
            half=None if half == WHOLE else Corner(half),
        )

    def current_paint(self, face: int) -> Paint:
        """Return the `Paint` that gives a face the look that it has now."""
        if applied := self._applied[face]:
            return replace(self.paint_of(face), turns=applied.turns, corners=applied.corners)
        corners = self.names.tile_corners[face].tolist()
        if self._bare.faces[face, 3] >= 0 or corners == self.names.quad_corners[face].tolist():
            return self.paint_of(face)
        return replace(self.paint_of(face), corners=tuple(corners))

    def faces_at(self, paint: Paint) -> list[int]:
        """Return the faces that a paint refers to: both halves, if it is for a whole floor."""
        near = self._by_place.get((paint.cell, paint.surface), ())
        return [face for face in near if self.covers(paint, face)]

    def face_at(self, paint: Paint) -> int | None:
        """Return the first face that a paint refers to, or None."""
        return next(iter(self.faces_at(paint)), None)

    def covers(self, paint: Paint, face: int) -> bool:
        """Return whether a paint refers to a face, which must be of its cell and surface."""
        _, _, surface, band, half = self.names.rows[face].tolist()
        if surface in (FLOOR, CEILING):
            return half == WHOLE or paint.half in (None, half)
        if band != NO_BAND and paint.band is not None:
            return bool(band == paint.band)
        bottom, top = self._spans[face]
        return bottom <= paint.height < top

    def unpainted_corners(self) -> Ints:
        """Return `face_corners` from before the faces were turned to fit their tiles."""
        return face_corners(self._bare)

    @cached_property
    def _spans(self) -> list[list[int]]:
        """Return each face's bottom and top."""
        heights = self._bare.vertices[:, 1][self._bare.quads]
        spans: list[list[int]] = np.column_stack([heights.min(1), heights.max(1)]).tolist()
        return spans

    @cached_property
    def _by_place(self) -> dict[Place, list[int]]:
        found = defaultdict(list)
        for face, (x, z, surface) in enumerate(self.names.rows[:, :3].tolist()):
            found[(x, z), SURFACES[surface]].append(face)
        return found

    @cached_property
    def _applied(self) -> list[Paint | None]:
        """Return the paint that each face shows."""
        applied: list[Paint | None] = [None] * len(self._bare.tiles)
        if not self._paints:
            return applied
        by_place = paints_by_place(self._paints)
        for face, (x, z, surface, band, half) in enumerate(self.names.rows.tolist()):
            if near := by_place.get(((x, z), SURFACES[surface])):
                if surface in (FLOOR, CEILING):
                    applied[face] = _flat_paint(near, half)
                    continue
                for paint in near:
                    if band != NO_BAND and paint.band is not None:
                        if paint.band == band:
                            applied[face] = paint
                    elif self.covers(paint, face):
                        applied[face] = paint
        return applied

    def _painted_mesh(self) -> Mesh:
        """Return the mesh with its tiles. A tile turns by its face starting at another corner."""
        bare, laid = self._bare, self.laid_corners
        pairs = zip(self._applied, bare.tiles, strict=True)
        faces = np.take_along_axis(bare.faces, (_FOUR - laid[:, :1]) % 4, axis=1)
        if len(triangles := np.flatnonzero(bare.faces[:, 3] < 0)):
            # Three of a tile's corners are in a row, starting after the one that is left out.
            first = ((laid[triangles, :3] - laid[triangles, 3:]) % 4 == 1).argmax(axis=1)
            faces[triangles, :3] = bare.faces[triangles[:, None], (first[:, None] + _THREE) % 3]
            faces[triangles, 3] = -1 - laid[triangles, first]
        tiles = tuple([paint.tile if paint else tile for paint, tile in pairs])
        return replace(bare, faces=frozen(faces), tiles=tiles)

    @cached_property
    def laid_corners(self) -> Ints:
        """Return the tile's corner on each of `unpainted_corners`. A triangle's fourth is spare."""
        applied, names = self._applied, self.names
        turns = np.array([it.turns % 12 if it else 0 for it in applied], int)[:, None]
        laid = (_FOUR - turns) % 4
        if len(triangles := np.flatnonzero(self._bare.faces[:, 3] < 0)):
            of_quad, turns = names.quad_corners[triangles], turns[triangles]
            corners = np.where(of_quad < 0, (_THREE - turns) % 3, (of_quad - turns) % 4)
            for row, face in enumerate(triangles.tolist()):
                if (paint := applied[face]) is None:
                    corners[row] = names.tile_corners[face]
                elif paint.corners:
                    corners[row] = [corner % 4 for corner in paint.corners]
            laid[triangles] = np.column_stack([corners, (6 - corners.sum(axis=1)) % 4])
        return frozen(laid)


def paints_by_place(paints: Iterable[Paint]) -> dict[Place, list[Paint]]:
    found: dict[Place, list[Paint]] = defaultdict(list)
    for paint in paints:
        found[paint.cell, paint.surface].append(paint)
    return found


def _flat_paint(paints: list[Paint], half: int) -> Paint | None:
    """Return the paint of a floor, a ceiling or half of one.

    Without its own, it keeps the paint that it had before it was folded, flattened or refolded.
    """
    if len(paints) == 1 and paints[0].half is None:
        return paints[0]
    by_half: dict[int | None, Paint] = {paint.half: paint for paint in paints}
    wanted = (None, *Corner) if half == WHOLE else (half, None, half ^ 1)
    return next((by_half[each] for each in wanted if each in by_half), None)
