"""Mesh modelling: low-polygon solids in flat colours."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self, TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.art import Mesh
from engine.model.base import FULL_TURN, Id, Ints, frozen
from engine.model.posing import Floats, rotations

Vector: TypeAlias = tuple[float, float, float]
Section: TypeAlias = tuple[float, ...]
"""A cross-section: its height and width, and optionally its depth and forward offset."""


def rotation(degrees: npt.ArrayLike) -> Floats:
    return rotations(np.asarray(degrees) * FULL_TURN / 360)


def round_to_ints(numbers: npt.ArrayLike) -> Ints:
    """Round to integers, in two steps so that a half comes out the same on every processor."""
    return frozen(np.round(np.round(np.asarray(numbers, float), 5)))


class Solid(NamedTuple):
    corners: Floats
    """Four for each face. A triangle has one of them twice."""
    tiles: tuple[Id, ...]

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Self:
        return self._replace(corners=self.corners + np.array((x, y, z)))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> Self:
        return self._transformed(rotation((x, y, z)))

    def scaled(self, x: float, y: float, z: float) -> Self:
        return self._transformed(np.diag((x, y, z)))

    def repainted(self, **tiles: Id) -> Self:
        return self._replace(tiles=tuple(tiles.get(old, old) for old in self.tiles))

    def lying(self) -> Self:
        """Return the solid with height and depth swapped, so that it runs from back to front."""
        return self._transformed(np.eye(3)[[0, 2, 1]])

    def paired(self) -> "Solid":
        """Return the solid together with its mirror image in X."""
        return merged(self, self.scaled(-1, 1, 1))

    def radial(self, count: int) -> "Solid":
        """Return `count` copies, evenly spaced about the Y axis."""
        return merged(*(self.turned(y=360 * each / count) for each in range(count)))

    def _transformed(self, matrix: Floats) -> Self:
        corners = self.corners @ matrix.T
        return self._replace(corners=corners[:, ::-1] if np.linalg.det(matrix) < 0 else corners)


def merged(*solids: Solid) -> Solid:
    tiles = tuple(tile for solid in solids for tile in solid.tiles)
    return Solid(np.concatenate([solid.corners for solid in solids]), tiles)


def loft(sides: int, **bands: Sequence[Section]) -> Solid:
    """Return a solid through level sections. Each band is named by its tile and joins the last."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    across, along = (wave / np.abs(wave).max() / 2 for wave in (np.sin(angles), np.cos(angles)))

    def ring(height: float, width: float, depth: float | None = None, ahead: float = 0) -> Floats:
        depth = width if depth is None else depth
        return np.column_stack([across * width, [height] * sides, along * depth + ahead])

    rings = [ring(*section) for band in bands.values() for section in band]
    return _skin_rings(rings, [tile for tile, band in bands.items() for _ in band])


def box(tile: Id, width: float, height: float, depth: float) -> Solid:
    return loft(4, **{tile: [(-height / 2, width, depth), (height / 2, width, depth)]})


def plate(tile: Id, thickness: float, *outline: tuple[float, float]) -> Solid:
    """Return an upright extruded outline, all of which must be visible from its first point."""
    faces = [np.array([(x, y, side * thickness / 2) for x, y in outline]) for side in (-1, 1)]
    return _skin_rings(faces, [tile, tile])


def gem(tile: Id, width: float, height: float, sides: int = 4) -> Solid:
    return loft(sides, **{tile: [(-height / 2, 0), (0, width), (height / 2, 0)]})


def mesh_of(*solids: Solid) -> Mesh:
    solid, numbers = merged(*solids), dict[tuple[int, ...], int]()
    faces, tiles = [], []
    for corners, tile in zip(round_to_ints(solid.corners).tolist(), solid.tiles, strict=True):
        if len(distinct := dict.fromkeys(map(tuple, corners))) >= 3:
            face = [numbers.setdefault(corner, len(numbers)) for corner in distinct]
            faces.append([*face, -1][:4])
            tiles.append(tile)
    return Mesh(frozen(list(numbers)), frozen(faces), tuple(tiles), frozen([]), frozen([]))


def _skin_rings(rings: Sequence[Floats], tiles: Sequence[Id]) -> Solid:
    faces = [(face[::-1], tiles[0]) for face in _cap_faces(rings[0])]
    for (below, above), tile in zip(pairwise(rings), tiles[1:], strict=True):
        band = np.stack([below, np.roll(below, -1, 0), np.roll(above, -1, 0), above], axis=1)
        faces += [(face, tile) for face in band]
    faces += [(face, tiles[-1]) for face in _cap_faces(rings[-1])]
    corners = np.array([face for face, _ in faces])
    volume = np.linalg.det(corners[:, [(0, 1, 2), (0, 2, 3)]]).sum()
    return Solid(corners if volume > 0 else corners[:, ::-1], tuple(tile for _, tile in faces))


def _cap_faces(ring: Floats) -> Iterator[Floats]:
    for first in range(1, len(ring) - 1, 2):
        yield ring[[0, first, first + 1, min(first + 2, len(ring) - 1)]]
